//! How long a native export takes, and how large it is, beside Godot's export of a project with the same pictures.

use std::fs;
use std::path::Path;
use std::process::Command;

use beatwright_platform::disk::Folder;
use beatwright_project::Files;
use beatwright_tests::outside::succeed;
use beatwright_tests::program::beatwright;

use crate::figures::{heading, median_seconds, millis, row};

const MANY_PICTURES: usize = 2000;
/// Debian has no export templates, but its runner is the same program.
const GODOT_PRESET: &str = r#"[preset.0]
name="Linux"
platform="Linux/X11"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="/usr/bin/godot3-runner"
"#;

fn megabytes(path: &Path) -> String {
    let inside = Folder::new(path.into()).list().into_iter().map(|file| path.join(file));
    let files = if path.is_file() { vec![path.into()] } else { Vec::from_iter(inside) };
    format!("{:.1}", files.iter().map(|file| file.metadata().expect("it was listed").len()).sum::<u64>() as f64 / 1e6)
}

/// Each run replaces the export before it. The first is not counted, since Godot imports the pictures in it.
fn measure(name: &str, runs: usize, command: &mut Command, output: &Path) {
    succeed(command);
    let seconds = median_seconds(runs, |_| succeed(command));
    row(name, [millis(seconds), megabytes(output)]);
}

/// Pictures of noise, 16 kB each, and a script that can name any of them.
fn add_pictures(project: &Folder) {
    let mut random = fastrand::Rng::with_seed(1);
    project.write("Scripts/Cards.rhai", b"fn card(number) { `Cards/${number}.png` }\n").expect("it can be written");
    fs::create_dir(project.root().join("Cards")).expect("it is new");
    for number in 0..MANY_PICTURES {
        let picture = image::RgbaImage::from_fn(64, 64, |_, _| random.u32(..).to_le_bytes().into());
        picture.save(project.root().join(format!("Cards/{number}.png"))).expect("it can be written");
    }
}

pub fn run(runs: usize) {
    let home = tempfile::tempdir().expect("there is a folder for temporary files");
    let path = |name: &str| home.path().join(name);
    succeed(beatwright(home.path()).args(["new", "--template", "rhythm"]).arg(path("ours")));
    let [ours, godots] = ["ours", "godots"].map(|name| Folder::new(path(name)));
    godots.write("project.godot", b"config_version=4\n").expect("it can be written");
    godots.write("export_presets.cfg", GODOT_PRESET.as_bytes()).expect("it can be written");
    fs::create_dir(path("godot-game")).expect("it is new");

    let compare = |caption: &str| {
        heading(caption, &["Export", "Median ms", "MB"]);
        for (name, output) in [("Beatwright, a folder", path("game")), ("Beatwright, a zip", path("game.zip"))] {
            measure(name, runs, beatwright(home.path()).arg("export").arg(ours.root()).arg("-o").arg(&output), &output);
        }
        for picture in ours.list().iter().filter(|file| file.ends_with(".svg") || file.ends_with(".png")) {
            ours.read(picture).and_then(|bytes| godots.write(picture, &bytes)).expect("it can be copied");
        }
        let mut godot = Command::new("godot3-server");
        godot.env("HOME", home.path()).arg("--path").arg(godots.root()).args(["--export", "Linux"]);
        measure("Godot 3, a folder", runs, godot.arg(path("godot-game/game")), &path("godot-game"));
    };
    compare("From starting `export` on Neon Pulse to its end. Godot's project has only the pictures:");
    add_pictures(&ours);
    compare(&format!("With {MANY_PICTURES} more pictures:"));
}
