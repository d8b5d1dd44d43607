//! Packing, installing, updating and removing bundles.

use std::io::{Cursor, Write};

use beatwright_platform::libraries::this_platform;
use beatwright_platform::plugins::bundle::{Bundle, install};
use beatwright_runtime::catalog::Change;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::*;

const SKIN: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'><rect width='4' height='4'/></svg>";

type Zip = ZipWriter<Cursor<Vec<u8>>>;

fn add(zip: &mut Zip, name: &str, bytes: &[u8]) {
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(bytes).unwrap();
}

/// A bundle as another tool might make it: with a label of this text, a library under `top`, and whatever `more` adds.
fn zipped(top: &str, label: &str, library: (&str, &[u8]), more: impl FnOnce(&mut Zip)) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::default());
    add(&mut zip, &format!("{top}bundle.toml"), label.as_bytes());
    add(&mut zip, &format!("{top}libraries/{}/{}", library.0, file_of("drums")), library.1);
    more(&mut zip);
    zip.finish().unwrap().into_inner()
}

fn label(version: &str) -> String {
    format!("format = 1\nid = \"drums\"\nversion = \"{version}\"\n")
}

fn bundle(version: &str, more: impl FnOnce(&mut Zip)) -> Vec<u8> {
    zipped("", &label(version), (&this_platform(), &stub(version)), more)
}

fn names_in(shell: &Shell, bundle: &str) -> Vec<String> {
    let archive = ZipArchive::new(std::fs::File::open(shell.path(bundle)).unwrap()).unwrap();
    archive.file_names().map(|name| name.unwrap().into_owned()).collect()
}

#[test]
fn a_crate_is_packed_installed_used_with_its_assets_and_removed() {
    let shell =
        Shell::new(&[], "[entities.skin.components.\"basics.sprite\"]\nimage = \"Plugins/drums/assets/skin.svg\"");
    write_crate(&shell, "work");
    let unbuilt = shell.run(&["plugin", "pack", "work"]);
    assert!(unbuilt.status == 1 && unbuilt.stderr.contains("build it first"), "{unbuilt:?}");
    shell.write(&format!("work/target/release/{}", file_of("drums")), stub("1.0.0"));
    for file in ["assets/skin.svg", "src/lib.rs", "LICENSE", ".env", "dist/old.bwplugin"] {
        shell.write(&format!("work/{file}"), SKIN);
    }
    assert_eq!(shell.run(&["plugin", "pack", "work", "-o", "out"]).status, 0);
    let (file, library) = ("out/drums-1.0.0.bwplugin", format!("libraries/{}/{}", this_platform(), file_of("drums")));
    assert_eq!(
        names_in(&shell, file),
        ["bundle.toml", "Cargo.toml", "LICENSE", "assets/skin.svg", &library, "src/lib.rs"]
    );
    assert_eq!(Bundle::open(&shell.path(file)).unwrap().label.license, "MIT");

    let has_skin = || !shell.run(&["check", "game"]).stdout.contains("skin.svg");
    for place in [&[][..], &["--project", "game"]] {
        assert!(!has_skin());
        assert_eq!(shell.run(&[&["plugin", "install", file], place].concat()).status, 0);
        assert!(has_skin() && shell.path("game/Plugins/drums").exists() != place.is_empty());
        assert_eq!(shell.run(&[&["plugin", "remove", "drums"], place].concat()).status, 0);
    }
    assert!(tree(&shell.path(USERS)).is_empty() && tree(&shell.path("game/Plugins")).is_empty());
}

#[cfg(target_os = "linux")]
#[test]
fn a_plain_library_is_packed_with_those_of_other_platforms() {
    let shell = Shell::new(&[], "");
    shell.write("libdrums.so", stub("1.0.0"));
    shell.write("built/elsewhere/libdrums.so", super::refusals::foreign());
    shell.write("built/elsewhere/drums.pdb", "");
    let packed = shell.run(&["plugin", "pack", "libdrums.so", "--library", "built", "-o", "x.bwplugin"]);
    assert!(packed.status == 0 && packed.stderr.contains("no licence"), "{packed:?}");
    let platforms = Bundle::open(&shell.path("x.bwplugin")).unwrap().platforms();
    assert_eq!(platforms, ["linux-s390x".into(), this_platform()].into());
    shell.write("built/again/libdrums.so", super::refusals::foreign());
    assert!(
        shell.run(&["plugin", "pack", "libdrums.so", "--library", "built"]).stderr.contains("both for linux-s390x")
    );
}

#[test]
fn an_update_takes_the_place_of_every_old_file_while_the_plugin_runs() {
    let shell = Shell::new(&[], "");
    shell.write("1.bwplugin", bundle("1.0.0", |zip| add(zip, "assets\\old.svg", b"")));
    let typed = format!("\u{feff}{}", label("2.0.0").replace('\n', "\r\n"));
    let resource_fork = |zip: &mut Zip| add(zip, "__MACOSX/drums/._bundle.toml", b"");
    shell.write("2.bwplugin", zipped("drums/", &typed, (&this_platform(), &stub("2.0.0")), resource_fork));
    shell.write(&own("stranger"), stub("crash"));
    let mut plugins = Plugins::load(search(&shell));
    plugins.watch(|| {}).unwrap();
    for (file, wanted) in [("1.bwplugin", "1.0.0"), ("2.bwplugin", "2.0.0")] {
        install(&shell.path(file), true, &search(&shell)).unwrap();
        let news = wait_until(&mut plugins, |news| version(&news.registry) == Some(wanted));
        assert_eq!(news.assets, ["Plugins/drums/assets/old.svg"]);
        assert_eq!(statuses(&news.registry), ["Not trusted", "Running"]);
    }
    assert!(!shell.path("game/Plugins/drums/assets").exists());
    assert_eq!(shell.path("game/Plugins").read_dir().unwrap().count(), 2);
    assert!(
        plugins.apply(&Change::Remove("stranger".into())).is_err_and(|cause| cause.contains("not an installed bundle"))
    );
}

#[test]
fn a_bad_bundle_is_refused_and_changes_nothing() {
    let (shell, here) = (Shell::new(&[], ""), this_platform());
    let with = |name: &'static str| bundle("2.0.0", |zip| add(zip, name, b"x"));
    let labelled = |label: &str| zipped("", label, (&here, &stub("2.0.0")), |_| {});
    let whole = bundle("2.0.0", |_| {});
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 0xff;
    let link = |zip: &mut Zip| zip.add_symlink("assets", "..", SimpleFileOptions::default()).unwrap();
    let cases = [
        (with("../escaped"), "points outside"),
        (with("assets\\..\\..\\escaped"), "points outside"),
        (with("/escaped"), "points outside"),
        (with("C:/escaped"), "points outside"),
        (with(".git/config"), "git repository"),
        (with("Bundle.toml"), "one name"),
        (bundle("2.0.0", link), "is a link"),
        (bundle("2.0.0", |zip| add(zip, "zeros", &vec![0; 64 << 20])), "would unpack to 6"),
        (whole[..whole.len() - 30].to_vec(), "cut short"),
        (flipped, "libraries/"),
        (b"text".to_vec(), "no bundle"),
        (zipped("", &label("2.0.0"), ("plan9-mips", b""), |_| {}), "no library for this computer"),
        (zipped("", &label("2.0.0"), (&here, &stub("crash")), |_| {}), "crashed"),
        (labelled(&label("3.0.0")), "its library is drums 2.0.0"),
        (labelled(&label("2.0.0").replace("drums", "../drums")), "cannot name a folder"),
        (labelled(&label("2.0.0").replace("= 1", "= 2")), "newer Beatwright"),
        (labelled("format = 1\nid = drums"), "bundle.toml:2: "),
    ];
    shell.write("x.bwplugin", bundle("1.0.0", |_| {}));
    install(&shell.path("x.bwplugin"), false, &search(&shell)).unwrap();
    let before = [tree(&shell.path("game")), tree(&shell.path("home"))];
    for ((bytes, reason), into_project) in cases.into_iter().zip([false, true].into_iter().cycle()) {
        shell.write("x.bwplugin", bytes);
        let cause = install(&shell.path("x.bwplugin"), into_project, &search(&shell)).expect_err(reason);
        assert!(cause.contains("x.bwplugin is not installed") && cause.contains(reason), "{reason}: {cause}");
        assert!([tree(&shell.path("game")), tree(&shell.path("home"))] == before, "{reason}");
    }
}

#[test]
fn an_authors_own_crate_is_never_replaced_by_its_bundle() {
    let shell = Shell::new(&[], "");
    write_crate(&shell, "game/Plugins/drums");
    shell.write("game/Plugins/drums/bundle.toml", label("1.0.0"));
    shell.write("x.bwplugin", bundle("1.0.0", |_| {}));
    assert!(install(&shell.path("x.bwplugin"), true, &search(&shell)).unwrap_err().contains("is in the way"));
    assert!(shell.path("game/Plugins/drums/Cargo.toml").exists());
}
