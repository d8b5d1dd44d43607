//! Scenes, project files and save data.

use std::sync::Arc;

use beatwright_plugin::Value;
use beatwright_project::scene::Source;
use beatwright_project::{
    Files, InlineJobs, MANIFEST, Manifest, MemoryFiles, PlayerSetting, Project, SaveData, Scene, SceneEdit,
};
use beatwright_table::merge::{Format, Side, merge};

use super::versions::versions;
use super::{Bench, Target};

const SOURCES: &[&str] = &["app/project/src"];
pub const SCENE: Target = Target { name: "scene", check: check_scene, seeds: scenes, sources: SOURCES };
pub const SETTINGS: Target = Target { name: "settings", check: check_settings, seeds: settings, sources: SOURCES };

const PATH: &str = "Own.prefab";
const CARD: &str = "format = 1\n[entities.card]\n[entities.label]\nparent = \"card\"\n";
const LAYOUTS: [&str; 2] = [
    "format = 1\n\n# Left\n[entities.left]\nprefab = \"Card.prefab\"\n\n[entities.\"left/label\".components.\"a.b\"]\n\
     text = \"\"\"\n[entities.no]\n\"\"\"\n\n[entities.right]\nparent = \"left/label\"\nposition = [1, 2]\n# End\n",
    "format = 1\r\nentities.a = { name = \"A\", components = { \"a.b\" = { size = 1 } } }\r\nentities.b.parent = \"A\"\r\n",
];
const SAVED: &str = "format = 1\n[data]\nBest = 300\n[settings]\nNoteSpeed = 1.5\n[devices.\"a\"]\nAudioOffset = -20\n\
                     [sound]\ndevice = \"a\"\nbuffer = 512\n";

fn scenes(bench: &Bench) -> Vec<Vec<u8>> {
    let short = bench.texts(&["scene", "prefab"]).filter(|text| text.len() < 1500);
    short.chain(LAYOUTS.map(String::from)).map(String::into_bytes).collect()
}

fn settings(bench: &Bench) -> Vec<Vec<u8>> {
    bench.texts(&["toml"]).chain([SAVED.into()]).map(String::into_bytes).collect()
}

fn project_with(text: &str) -> (Arc<MemoryFiles>, Project) {
    let files = Arc::new(MemoryFiles::with(&[(MANIFEST, "format = 1"), ("Card.prefab", CARD), (PATH, text)]));
    (Arc::clone(&files), Project::open(files, Arc::new(InlineJobs)).unwrap())
}

fn check_scene(_: &Bench, input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    let [ancestor, ours, theirs] = versions(text);
    let (files, mut project) = project_with(&ancestor);
    let Ok(scene) = project.scene(PATH).cloned() else { return };
    assert!((0..).zip(&scene.entities).all(|(position, entity)| entity.parent < Some(position)));
    check_edit(&ancestor, input.len());

    files.write(PATH, ours.as_bytes()).unwrap();
    project.refresh(vec![PATH.into()]);
    let (_, fresh) = project_with(&ours);
    assert_eq!(project.problems(), fresh.problems());
    let Ok(changed) = fresh.scene(PATH) else { return };
    assert_eq!(project.scene(PATH), Ok(changed));

    let alone = merge(Format::Document, &ancestor, &ours, &ancestor).expect("scenes merge").marked;
    assert_eq!(meaning(&alone.text()), meaning(&ours));
    if Source::parse(PATH, &theirs).is_ok() {
        let merged = merge(Format::Document, &ancestor, &ours, &theirs).expect("scenes merge").marked;
        for settled in Side::BOTH.map(|side| merged.side(side)) {
            assert_eq!(Source::parse(PATH, &settled).err(), None, "{settled}");
        }
    }
}

/// What a scene says, in whatever order. A merge may gather headings that stood apart.
fn meaning(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for entity in Scene::parse(PATH, text).expect("a merge gives a scene").entities {
        lines.push(format!("{} {}", entity.id, entity.name));
        let settings = entity.all_settings();
        lines.extend(
            settings.map(|(owner, setting)| format!("{} {owner} {} {}", entity.id, setting.key, setting.value)),
        );
    }
    lines.sort();
    lines
}

fn check_edit(text: &str, choice: usize) {
    let before = Scene::parse(PATH, text).unwrap().entities;
    let Some(id) = before.get(choice % before.len().max(1)).map(|entity| &entity.id) else { return };
    let is_removal = choice.is_multiple_of(3);
    let edited = SceneEdit::apply(text, |edit| match is_removal {
        true => edit.remove_entity(id).map(drop),
        false => edit.set(id, Some("a.b"), "size", &Value::from("é\n")),
    });
    let after = Scene::parse(PATH, &edited.expect("a scene can be edited")).expect("an edit leaves a scene");
    assert_eq!(after.entities.len(), before.len() - usize::from(is_removal));
    let settings = after.entities.iter().find(|entity| entity.id == *id).and_then(|entity| entity.settings_of("a.b"));
    assert!(is_removal || settings.unwrap().iter().any(|setting| setting.value == "é\n".into()));
}

fn check_settings(_: &Bench, input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    if let Ok(manifest) = Manifest::parse(text) {
        assert!(manifest.save_name().chars().all(|letter| letter.is_alphanumeric() || letter == '-'));
        let titled = Manifest::text_with(text, "title", &"New".into()).expect("a project file can be edited");
        assert_eq!(Manifest::parse(&titled).map(|titled| titled.title), Ok("New".into()));
    }
    let open = |files: &Arc<MemoryFiles>| SaveData::open(files.clone(), Arc::new(InlineJobs), "");
    let files = Arc::new(MemoryFiles::with(&[("save.toml", text)]));
    let mut saves = open(&files);
    saves.use_device("a");
    assert!(PlayerSetting::ALL.iter().all(|setting| saves.setting(*setting).is_finite()));
    saves.set("Best", "é".into());
    saves.flush();
    assert!(!saves.problems().is_empty() || open(&files).get("Best") == "é".into());
}
