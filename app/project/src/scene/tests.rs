use std::sync::Arc;

use beatwright_plugin::{Value, vec2};
use beatwright_table::Splice;
use fastrand::Rng;

use super::*;
use crate::{InlineJobs, MemoryFiles, Project};

const SCENE: &str = "\u{feff}format = 1\r\n\r\n[entities.child]\r\nparent = \"top\"\r\n\r\n# The boss.\r\n[entities.top]\r\nname = \"夜\"\r\n\
    rotation = 5 # tilted\r\n\r\n[entities.top.components.\"absent.thing\"]\r\nnested = { when = 2027-01-01 }\r\n";

#[test]
fn a_scene_edit_keeps_comments_line_endings_and_a_missing_plugins_data() {
    let edited = SceneEdit::apply(SCENE, |edit| edit.set("top", None, "rotation", &7.5.into())).unwrap();
    assert_eq!(edited, SCENE.replace("5 #", "7.5 #"));
    let moved = SceneEdit::apply(SCENE, |edit| edit.set("child", None, "position", &vec2(0.1, -2.0).into())).unwrap();
    assert_eq!(moved, SCENE.replace("\"top\"\r\n", "\"top\"\r\nposition = [0.1, -2]\r\n"));
    assert_eq!(SceneEdit::apply(&moved, |edit| edit.set("child", None, "position", &Value::Empty)).unwrap(), SCENE);
}

#[test]
fn entities_follow_their_parents_and_a_loop_of_parents_loses_none() {
    let scene = Scene::parse("A.scene", SCENE).unwrap();
    let outline: Vec<_> =
        scene.entities.iter().map(|entity| (entity.name.as_str(), entity.parent, entity.line)).collect();
    assert_eq!((outline, scene.family(0)), (vec![("夜", None, 7), ("child", Some(0), 3)], 0..2));

    let looped = Scene::parse("A.scene", &SCENE.replace("rotation = 5", "parent = \"child\"")).unwrap();
    assert_eq!(looped.entities.len(), 2);
    assert_eq!(looped.problems[0].to_string(), "A.scene:3: child: its parent \"top\" is part of a loop of parents");
}

/// Valid TOML that a cut by lines would get wrong.
const AWKWARD: &str = "format = 1\n\n# One\n[entities.a]\nlist = [\n[1],\n]\n[entities.a.components.\"x.y\"]\ntext = \"\"\"\n\
    [entities.no]\n\"\"\"\n\n  [ entities . 'b c' ] # Two\nparent = \"a\"\n\n[entities.d]\nname = \"D\"\n# The end\n";

#[test]
fn a_spliced_scene_is_the_one_that_the_whole_file_gives() {
    let scraps =
        ["", "\n", "#", "\"\"\"", "[", "]", "x = 1\n", "\n[entities.a]\n", "\n[entities.e]\n", "\n[other]\n", "1"];
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..150 {
        let mut source = Source::parse("", AWKWARD).unwrap();
        for _ in 0..20 {
            let start = rng.usize(..=source.text.len());
            let end = (start + rng.choice([0, 0, 1, 30]).unwrap()).min(source.text.len());
            let splice = Splice { range: start..end, text: rng.choice(scraps).unwrap().into() };
            // A heading that is no entity's has the file read as one block.
            let text = splice.applied_to(&source.text);
            let whole = Scene::parse("", &format!("{text}\n[whole]\n")).map(|scene| scene.entities);
            let spliced = source.spliced("", &splice);
            let entities = spliced.as_ref().ok().map(|source| source.arranged("", source.listed()).entities);
            assert_eq!(entities, whole.ok(), "{text}");
            if let Ok(spliced) = spliced {
                (source, accepted) = (spliced, accepted + 1);
            }
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn entities_are_added_moved_and_removed_with_their_comments_in_any_layout() {
    let tidy = "format = 1\n\n# First\n[entities.a]\n\n[entities.b]\nname = \"B\"\n# The end";
    let apart = "format = 1\n# First\n[entities.a]\n[entities.b]\nname = \"B\"\n[entities.a.components.\"x.y\"]\n";
    let dotted = "format = 1\n[entities]\na.name = \"a\"\nb = { name = \"B\" }";
    let inline = "format = 1\nentities = { a = {}, b = { name = \"B\" } }\n";
    for text in [tidy, apart, dotted, inline] {
        let edited = SceneEdit::apply(text, |edit| {
            edit.add(EntityText::new("c", "C"), None)?;
            let moved = edit.remove_entity("b")?.unwrap();
            edit.add(moved, Some("a"))
        });
        let edited = edited.unwrap();
        let names: Vec<_> = Scene::parse("", &edited).unwrap().entities.into_iter().map(|entity| entity.name).collect();
        assert_eq!(names, ["B", "a", "C"], "{edited}");
        assert_eq!(edited.contains("# First\n[entities.a]"), text.contains("# First"), "{edited}");
        assert_eq!(edited.ends_with("# The end"), text.ends_with("# The end"), "{edited}");
    }
}

const CARD: &str = "format = 1\n[entities.card]\nname = \"Card\"\nposition = [5, 5]\nrotation = 9\n\
    [entities.label]\nname = \"Label\"\nparent = \"card\"\ncomponents.\"x.y\" = { track = \"Card\", size = 1, bold = true }\n";

fn project(files: &[(&str, &str)]) -> Project {
    let files = MemoryFiles::with(&[files, &[("beatwright.toml", "format = 1\n")]].concat());
    Project::open(Arc::new(files), Arc::new(InlineJobs)).unwrap()
}

fn outline(project: &Project) -> Vec<String> {
    let settings = |entity: &Entity| -> String {
        let shown = |setting: &Setting| format!(" {}={}", setting.key, entity.reference(&setting.value.to_string()));
        entity.all_settings().map(|(_, setting)| shown(setting)).collect()
    };
    let entities = project.scene("").unwrap().entities.iter();
    entities.map(|entity| format!("{} {}{}", entity.id, entity.name, settings(entity))).collect()
}

#[test]
fn instances_follow_their_prefab_and_keep_their_overrides_and_their_own_references() {
    let hand = "format = 1\n[entities.hand]\n[entities.left]\nparent = \"hand\"\nprefab = \"Card.prefab\"\n";
    let scene = "format = 1\n[entities.a]\nprefab = \"Card.prefab\"\n[entities.b]\nprefab = \"Hand.prefab\"\n\
        [entities.\"b/left/label\".components.\"x.y\"]\nsize = 3\n[entities.\"a/gone\"]\nlayer = 1\n";
    let mut project = project(&[("A.scene", scene), ("Card.prefab", CARD), ("Hand.prefab", hand)]);
    project
        .edit("Card.prefab", &Splice::between(CARD, &CARD.replace("size = 1, bold = true", "size = 2, bold = false")))
        .unwrap();
    let expected = [
        "a Card rotation=9",
        "a/label Label track=a size=2 bold=false",
        "b hand",
        "b/left Card rotation=9",
        "b/left/label Label track=b/left bold=false size=3",
    ];
    assert_eq!((outline(&project), project.problems()), (expected.map(String::from).to_vec(), vec![]));
}

#[test]
fn a_prefab_that_is_missing_or_inside_itself_is_named() {
    let holding = |prefab| format!("format = 1\n\n[entities.a]\nprefab = \"{prefab}\"\n");
    let project = project(&[("A.scene", &holding("Gone.prefab")), ("B.prefab", &holding("B.prefab"))]);
    let expected = [
        "A.scene:3: a: its prefab Gone.prefab cannot be used: it is not in the project",
        "B.prefab:3: a: its prefab B.prefab cannot be used: it would be inside itself",
    ];
    assert_eq!(project.problems().iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
}
