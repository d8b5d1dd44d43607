//! Panels and tools while their plugin is rebuilt or missing.

use beatwright_plugin::editor::{Icon, Outcome, Panel, Place, Ui};
use serde::{Deserialize, Serialize};

use super::*;

/// A later build of the workshop's Watch, in which one field has another type.
#[derive(Default, Serialize, Deserialize)]
struct LaterWatch {
    note: String,
    output: u32,
    is_new: bool,
}

impl Panel for LaterWatch {
    fn show(&mut self, ui: &mut Ui<'_>) -> Outcome {
        ui.label(&format!("{} {} {}", self.note, self.output, self.is_new));
        Ok(())
    }
}

#[test]
fn a_panel_keeps_its_state_and_its_file_over_a_rebuild_and_a_missing_plugin() {
    let (mut studio, editor) = (studio(), panel("Move Editor"));
    studio.run("Assets.Open", &[("path", SLASH)]);
    studio.run("MoveEditor.Point", &[("canvas", "Strip"), ("at", "1.5, 0.5")]);
    studio.run("MoveEditor.Set", &[("property", "Speed"), ("value", "2")]);
    studio.run("View.PaintTiles", &[]);
    let (shown, files) = (studio.session.inspect(editor), studio.files());
    studio.session.use_plugins(registry_with([]), Vec::new());
    studio.wait(0.05);
    assert_eq!(studio.session.panels(), PanelKind::ALL);
    assert_eq!(studio.shows(editor, "Error"), "its plugin is not loaded");
    assert_eq!(studio.property(PanelKind::Scene, "Tool"), Value::Empty);
    assert!(studio.refused("MoveEditor.Reset", &[]).starts_with("there is no command"));
    studio.session.use_plugins(registry_with([workshop()]), Vec::new());
    studio.wait(0.05);
    assert_eq!((studio.session.inspect(editor), studio.files()), (shown, files));
    assert_eq!(studio.shows(PanelKind::Scene, "Tool"), "Paint tiles");
    undo(&mut studio, "Set Speed");
}

#[test]
fn new_code_gets_the_fields_that_still_fit() {
    let (mut studio, watch) = (studio(), panel("Watch"));
    studio.run("Watch.Set", &[("property", "Note"), ("value", "kept")]);
    assert_eq!(studio.shows(watch, "Note"), "kept");
    let later =
        PluginBuilder::new("work_shop", "Workshop", "2.0.0").panel::<LaterWatch>("Watch", Icon::CURVE, Place::Side);
    studio.session.use_plugins(registry_with([later]), Vec::new());
    studio.wait(0.05);
    assert_eq!(studio.lines(watch, "Texts"), ["kept 0 false"]);
}
