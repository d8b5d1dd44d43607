//! `plugin new`, and the tutorial that starts from it.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use beatwright_tests::outside::{build, cargo, succeed, target_folder};
use beatwright_tests::program::beatwright;
use serde_json::Value as Json;

use crate::engine::shell::Shell;

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");

/// The same one in every run, since Cargo keeps a build for each path that a crate has had.
fn fresh_folder(name: &str) -> PathBuf {
    let folder = target_folder().join("authors").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    // An author has the default style, and rustfmt would find ours when the target folder is in the checkout.
    fs::write(folder.join(".rustfmt.toml"), "").unwrap();
    folder
}

fn run(folder: &Path, arguments: &[&str]) -> String {
    succeed(beatwright(&folder.join("home")).current_dir(folder).args(arguments))
}

fn play(folder: &Path, options: &[&str]) -> Json {
    run(folder, &[&["play", "game", "--headless", "--report", "report.json"], options].concat());
    serde_json::from_slice(&fs::read(folder.join("report.json")).unwrap()).unwrap()
}

fn blocks(language: &str) -> Vec<&'static str> {
    TUTORIAL.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

fn passes_its_own_checks(plugin: &Path, tests: usize) {
    let printed = succeed(cargo(plugin).arg("test"));
    assert!(printed.contains(&format!("ok. {tests} passed")), "{printed}");
    succeed(cargo(plugin).args(["clippy", "--all-targets", "--", "-D", "warnings"]));
    succeed(cargo(plugin).args(["fmt", "--check"]));
}

/// One crate goes through all of it, so that the SDK is built once.
#[test]
fn a_new_crate_builds_is_released_and_becomes_the_tutorials_genre() {
    let folder = fresh_folder("tutorial");
    let plugin = folder.join("game/Plugins/shield");
    run(&folder, &["new", "game", "--template", "lanes"]);
    run(&folder, &["plugin", "new", "game/Plugins/shield"]);
    let library = build(&plugin, "shield");
    let shown = library.to_str().unwrap();
    passes_its_own_checks(&plugin, 3);
    run(&folder, &["plugin", "check", shown]);

    let libraries = plugin.join(format!("libraries/{OS}-{ARCH}"));
    let git = "git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm Start";
    succeed(Command::new("sh").args(["-c", git]).current_dir(&plugin));
    fs::create_dir_all(&libraries).unwrap();
    fs::copy(&library, libraries.join(library.file_name().unwrap())).unwrap();
    let bundle = succeed(Command::new("bash").arg(".github/bundle.sh").current_dir(&plugin));
    let stranger = Shell::new(&[], "[entities.Clapper.components.\"shield.clapper\"]");
    assert_eq!(stranger.run(&["plugin", "install", bundle.trim()]).status, 0);
    stranger
        .write("presses.table", crate::engine::stage::table(&["Action", "Down"], &["Action = 'Clap', Down = 1.02"]));
    assert_eq!(stranger.play(&["--presses", "presses.table"])["outputs"]["Clapper"]["Score"], 1);

    for made in ["libraries", "dist", "src"] {
        fs::remove_dir_all(plugin.join(made)).unwrap();
    }
    let code = blocks("rust");
    let lines = code[..code.len() - 1].iter().flat_map(|block| block.lines()).count();
    assert!(lines <= 105, "the tutorial's genre has grown to {lines} lines");
    fs::create_dir(plugin.join("src")).unwrap();
    fs::write(plugin.join("src/lib.rs"), code.join("\n")).unwrap();
    for (place, file) in [("Music", "Groove.tune"), ("Tables", "Groove.table")] {
        fs::copy(folder.join("game").join(place).join(file), plugin.join("src").join(file)).unwrap();
    }
    for scene in [plugin.join("src/shield.scene"), folder.join("game/Scenes/Shield.scene")] {
        fs::write(scene, blocks("toml")[0]).unwrap();
    }
    build(&plugin, "shield");
    passes_its_own_checks(&plugin, 1);
    run(&folder, &["plugin", "check", shown]);
    let report = play(&folder, &["--plugin", shown, "--scene", "Shield", "--autoplay", "--until", "Song Complete"]);
    let shield = &report["outputs"]["Shield"];
    assert!(shield["Notes"].as_i64().unwrap() > 50, "{shield}");
    assert_eq!((&shield["Accuracy"], &shield["Played"]), (&100.0.into(), &shield["Notes"]));
    assert_eq!(shield["Score"], 300 * shield["Perfects"].as_i64().unwrap());
}

#[test]
fn an_id_comes_from_the_folder_and_a_bad_one_makes_nothing() {
    let shell = Shell::new(&[], "");
    shell.write("Big Drums/.gitignore", "mine");
    assert_eq!(shell.run(&["plugin", "new", "Big Drums"]).status, 0);
    let read = |path| fs::read_to_string(shell.path(path)).unwrap();
    assert!(read("Big Drums/src/lib.rs").contains("\"big_drums.clapper\""));
    assert!(read("Big Drums/.github/workflows/release.yml").contains("big_drums.dll"));
    assert_eq!(read("Big Drums/.gitignore"), "mine");
    for (folder, cause) in [("太鼓", "--id"), ("4keys", "must start with a letter"), ("rhythm", "is taken")] {
        let outcome = shell.run(&["plugin", "new", folder]);
        assert!(outcome.status == 1 && outcome.stderr.contains(cause), "{outcome:?}");
        assert!(!shell.path(folder).exists());
    }
    assert_eq!(shell.run(&["plugin", "new", "太鼓", "--id", "drums"]).status, 0);
    assert!(shell.run(&["plugin", "new", "game"]).stderr.contains("the folder is not empty"));
}

#[test]
fn updating_the_sdk_keeps_the_one_before() {
    let shell = Shell::new(&[], "");
    shell.run(&["plugin", "new", "drums"]);
    shell.write("drums/sdk/src/lib.rs", "changed");
    let outcome = shell.run(&["plugin", "update-sdk", "drums"]);
    let before = outcome.stdout.trim_end().trim_end_matches('.').rsplit(' ').next().unwrap();
    assert_eq!(fs::read_to_string(shell.path(before).join("src/lib.rs")).unwrap(), "changed");
    assert!(fs::read_to_string(shell.path("drums/sdk/src/lib.rs")).unwrap().contains("pub mod abi"));
    assert!(shell.run(&["plugin", "update-sdk", "game"]).stderr.contains("it has no sdk folder"));
}
