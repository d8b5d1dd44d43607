//! The JSON that the manual shows to authors of C plugins.

use beatwright_plugin::editor::wire::{Answer, EditorInfo, Effect, Question, Reply, Request, WidgetKind};
use serde_json::{from_str, json};

#[test]
fn the_manual_has_what_the_host_writes_and_reads() {
    let lines = include_str!("../../../docs/editor-plugins.md").lines().filter(|line| line.starts_with("{\""));
    let [info, run, question, answer, told, show, shown, click, clicked] = Vec::from_iter(lines)[..] else {
        panic!("the manual has other examples");
    };
    for request in [run, show, click] {
        assert_eq!(json!(from_str::<Request>(request).unwrap()), from_str::<serde_json::Value>(request).unwrap());
    }
    assert_eq!(from_str::<EditorInfo>(info).unwrap().panels[0].title, "Counter");
    assert_eq!(from_str::<Question>(question).unwrap(), Question::Files { extension: "scene".into() });
    assert_eq!(from_str::<Answer<[&str; 1]>>(answer).unwrap(), Answer::Answer(["Scenes/Play.scene"]));
    let [told, shown, clicked] = [told, shown, clicked].map(|reply| from_str::<Reply>(reply).unwrap());
    assert_eq!(told.effects, [Effect::Tell { text: "1 scene".into() }]);
    assert_eq!((shown.widgets[1].kind, clicked.state), (WidgetKind::Button, json!(1)));
}

#[test]
fn what_is_newer_than_the_reader_is_passed_over() {
    let reply: Reply =
        from_str(r#"{"mood": 1, "widgets": [{"kind": "dial", "children": [{"kind": "label"}]}]}"#).unwrap();
    assert_eq!((reply.widgets[0].kind, reply.widgets[0].children[0].kind), (WidgetKind::Group, WidgetKind::Label));
    assert_eq!(from_str::<Request>(r#"{"request": "dance", "style": 2}"#).unwrap(), Request::Unknown);
}
