//! A plugin's own tests, with no editor.

use beatwright_plugin::editor::wire::{Effect, RowChange};
use beatwright_plugin::editor::{Check, Rehearsal, TableData};
use beatwright_plugin::vec2;

use super::workshop::moves::MoveEditor;
use super::workshop::painter::Painter;
use super::*;

#[test]
fn a_panel_edits_its_file() {
    let mut panel = Rehearsal::of_panel::<MoveEditor>().with_opened_file(SLASH, "{}");
    assert!(panel.widget("Remove the hitbox").disabled);
    panel.press("Add a hitbox");
    panel.set("Hitbox/Damage", 7_i64);
    panel.stroke("Strip", &[vec2(0.5, 0.5), vec2(2.5, 0.5)]);
    assert!(panel.files[SLASH].contains("\"damage\": 7"));
    assert_eq!(panel.state::<MoveEditor>().frame, 2);
    let length = Check::of_files("move", |file| {
        file.error(file.text(file.path)?.lines().count(), "ends");
        Ok(())
    });
    assert_eq!(panel.with_file("A.move", "{\n}\n").check(length, "A.move"), ["A.move:2: ends"]);
}

#[test]
fn a_tool_lists_its_edits() {
    let mut tool = Rehearsal::of_tool::<Painter>().with_table("Tiles", TableData::default());
    tool.stroke("World", &[vec2(2.5, 0.5)]);
    let [Effect::EditTable { changes, .. }] = &tool.effects[..] else { panic!("{:?}", tool.effects) };
    assert!(matches!(&changes[..], [RowChange::Add { cells, .. }] if cells["X"] == 2.into()));
    assert_eq!(tool.texts(), ["1 painted"]);
}

#[test]
#[should_panic(expected = "there is no widget \"Sped\"; choose from Preview")]
fn a_wrong_name_lists_the_right_ones() {
    Rehearsal::of_panel::<MoveEditor>().with_opened_file(SLASH, "{}").set("Sped", 2.0);
}
