//! A plugin need not be built with the program's compiler.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use beatwright_runtime::Registry;
use beatwright_tests::outside::{succeed, target_folder};
use beatwright_tests::program::library;
use beatwright_tests::simulation::{Simulation, files_of};

/// A compiler's release, and the hash by which the paths of its standard library's source name it.
fn identity(rustc: &Path) -> [String; 2] {
    let details = succeed(Command::new(rustc).args(["--version", "--verbose"]));
    ["release: ", "commit-hash: "]
        .map(|label| details.lines().find_map(|line| line.strip_prefix(label)).unwrap().into())
}

/// Two compilers that shared a folder would rebuild each other's work.
pub fn other_rust_target() -> PathBuf {
    target_folder().join("other-rust")
}

/// Cargo, about to build one of the workspace's packages without optimising it.
pub fn cargo_with_other_rust(rustc: &Path, package: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).env("RUSTC", rustc).env("CARGO_TARGET_DIR", other_rust_target());
    let quickly =
        ["profile.dev.opt-level=0", "profile.dev.package.'*'.opt-level=0"].map(|setting| format!("--config={setting}"));
    cargo.args(["build", "--offline", "--package", package]).args(quickly);
    cargo
}

fn played(rhythm: PathBuf) -> Simulation {
    let mut registry = Registry::default();
    for path in [library("basics"), rhythm] {
        registry.add(Some(path.display().to_string()), beatwright_platform::libraries::load(&path));
    }
    let mut game = Simulation::with_plugins(Rc::new(registry), files_of("lanes", &[]), &[]);
    game.playback.game.autoplay = true;
    game.playback.game.keep_snapshots();
    game.run_until(6.0);
    game.with(|playback, outside| playback.game.seek(330, outside));
    game
}

/// It fails without a second compiler, so that it is never passed over unseen.
#[test]
fn the_rhythm_plugin_plays_the_same_when_another_version_of_rust_builds_it() {
    let other = std::env::var_os("BEATWRIGHT_OTHER_RUST").expect(
        "BEATWRIGHT_OTHER_RUST names the folder of another version of Rust; ./dev test installs one and sets it",
    );
    let programs = Path::new(&other).join("bin");
    let ([ours, _], [theirs, hash]) =
        (identity(&Path::new(env!("CARGO")).with_file_name("rustc")), identity(&programs.join("rustc")));
    assert_ne!(ours, theirs, "BEATWRIGHT_OTHER_RUST is the version that built the tests");
    succeed(&mut cargo_with_other_rust(&programs.join("rustc"), "beatwright-rhythm"));
    let foreign = other_rust_target().join("debug").join(format!("{DLL_PREFIX}beatwright_rhythm{DLL_SUFFIX}"));
    let is_theirs = |path: &Path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(&hash);
    assert!(is_theirs(&foreign) && !is_theirs(&library("rhythm")));

    let [mut native, mut foreign] = [library("rhythm"), foreign].map(played);
    assert!(foreign.number("Note Lanes", "Score") > 0.0);
    assert_eq!(foreign.problems(), [""; 0]);
    assert_eq!(foreign.playback.game.log(), native.playback.game.log());
    assert_eq!(foreign.draw(), native.draw());
}
