//! What version 1 kept in the user's own folders.

use beatwright_plugin::Value;
use beatwright_project::{InlineJobs, PlayerSetting, SaveData};
use beatwright_session::Memento;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::studio::Studio;

use super::*;
use crate::engine::shell::Shell;
use crate::loading::stub;

const CHOICES: &str = "home/data/beatwright/plugins.toml";

fn saves(files: &Arc<MemoryFiles>) -> SaveData {
    SaveData::open(files.clone(), Arc::new(InlineJobs), "saves")
}

#[test]
fn save_data_has_every_value_and_keeps_every_line() {
    let files = files_in("user");
    let mut saves = saves(&files);
    let data =
        ["Best.Written.Normal", "Best.Written.Normal.Grade", "Name", "Seen", "Distance"].map(|key| saves.get(key));
    assert_eq!(data, [Value::from(900), "B".into(), "夜".into(), true.into(), 12.5.into()]);
    let setting = |saves: &SaveData, name| saves.setting(PlayerSetting::named(name).unwrap());
    let names = ["AudioOffset", "VisualOffset", "NoteSpeed", "MusicVolume", "EffectsVolume", "Fullscreen"];
    assert_eq!(names.map(|name| setting(&saves, name)), [20.0, -8.0, 1.5, 0.75, 0.5, 1.0]);
    assert_eq!(saves.sound_choice(), (Some("alsa:headphones".into()), Some(512)));
    saves.use_device("alsa:headphones");
    assert_eq!([setting(&saves, "AudioOffset"), setting(&saves, "VisualOffset")], [180.0, -8.0]);
    saves.set("Best.Written.Normal", 1200.into());
    saves.flush();
    assert_eq!(files.read("save.toml").unwrap(), text_of("user/save.toml").replace("900", "1200").as_bytes());
}

#[test]
fn newer_save_data_is_named_and_left_alone() {
    let newer = of_format_2(&text_of("user/save.toml"));
    let files = Arc::new(MemoryFiles::with(&[("save.toml", &newer)]));
    let mut saves = saves(&files);
    saves.set("Name", "Other".into());
    saves.flush();
    assert!(saves.problems()[0].to_string().starts_with("saves/save.toml:1: this is format 2"));
    assert_eq!(files.read("save.toml").unwrap(), newer.as_bytes());
}

#[test]
fn edits_that_could_not_be_saved_are_recovered() {
    let mut studio = Studio::with_plugins(shared_plugins(), files_in("project"));
    let memento: Memento = serde_json::from_str(&text_of("user/work-1.json")).unwrap();
    studio.session.workspace_mut().unwrap().recall(memento);
    assert_eq!(studio.workspace().scene_path(), "Scenes/Cave.scene");
    assert_eq!(studio.file("Scenes/New.scene"), "format = 1\n\n[entities.a]\n");
}

#[test]
fn a_step_that_was_cut_short_is_finished() {
    let files = [
        ("beatwright.toml", "format = 1\n"),
        ("Scenes/Main.scene", "format = 1\n"),
        ("Scripts/Old.rhai", "// Moved\n"),
        ("Scripts/Spare.rhai", "// Deleted\n"),
        ("Scripts/First.rhai", "// Saved\n"),
        ("Scripts/Second.rhai", "// Before\n"),
    ];
    let mut studio = Studio::with_plugins(shared_plugins(), Arc::new(MemoryFiles::with(&files)));
    studio.session.workspace_mut().unwrap().keep_journal_in(files_in("user"));
    let scripts = studio
        .files()
        .into_iter()
        .filter_map(|(path, text)| Some(format!("{}: {}", path.strip_prefix("Scripts/")?, text.trim())));
    assert_eq!(
        Vec::from_iter(scripts),
        ["First.rhai: // Saved", "Made.rhai: // Made", "New.rhai: // Moved", "Second.rhai: // After"]
    );
}

/// With the stub installed for the user as version 1 installed a bundle.
fn with_installed_plugin(label: &str) -> Shell {
    let (shell, folder) = (Shell::new(&[], ""), "home/data/beatwright/plugins/drums");
    let library = format!("{}drums{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
    shell.write(&format!("{folder}/bundle.toml"), label);
    shell.write(
        &format!("{folder}/libraries/{}/{library}", beatwright_platform::libraries::this_platform()),
        stub("1.0.0"),
    );
    shell
}

#[test]
fn an_installed_bundle_runs_unless_it_is_newer() {
    let label = text_of("user/bundle.toml");
    let listed = with_installed_plugin(&label).run(&["plugin", "list"]);
    assert!(listed.status == 0 && listed.stdout.contains("drums") && listed.stdout.contains("1.0.0"), "{listed:?}");
    let listed = with_installed_plugin(&of_format_2(&label)).run(&["plugin", "list"]);
    assert!(listed.status == 1 && (listed.stdout + &listed.stderr).contains("format 2, from a newer Beatwright"));
}

#[test]
fn the_choices_of_plugins_hold_and_are_kept_unless_they_are_newer() {
    let (shell, choices) = (Shell::new(&[], ""), text_of("user/plugins.toml"));
    let stored = || std::fs::read_to_string(shell.path(CHOICES)).unwrap();
    shell.write(CHOICES, &choices);
    let listed = shell.run(&["plugin", "list"]).stdout;
    assert!(listed.lines().any(|line| line.contains("network") && line.contains("off")), "{listed}");
    for switch in ["disable", "enable"] {
        assert_eq!(shell.run(&["plugin", switch, "scripting"]).status, 0);
    }
    assert_eq!(stored(), choices);
    shell.write(CHOICES, of_format_2(&choices));
    let refused = shell.run(&["plugin", "disable", "scripting"]);
    assert!(refused.status == 1 && refused.stderr.contains("plugins.toml:1: this is format 2"), "{refused:?}");
    assert_eq!(stored(), of_format_2(&choices));
}
