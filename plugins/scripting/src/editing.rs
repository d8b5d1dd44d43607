//! Scripts in the editor: a kind of asset, its check, and a panel to type in.

use beatwright_plugin::editor::{AssetKind, Checked, Icon, Outcome, Panel, Ui};
use serde::{Deserialize, Serialize};

use crate::program::Program;

pub const PANEL: &str = "Script";

pub fn asset_kind() -> AssetKind {
    let kind = AssetKind::new("Script", "rhai").icon(Icon::CODE).folder("Scripts");
    kind.starting_with(include_str!("../starter.rhai")).opening_in(PANEL).checked_by(check)
}

fn check(file: &Checked<'_>) -> Outcome {
    // The project itself reports a file that is not text.
    if let Ok(Err(fault)) = file.text(file.path).map(|text| Program::compile(&text)) {
        file.error(fault.line, fault.text);
    }
    Ok(())
}

/// The text of the script that was opened last.
#[derive(Default, Serialize, Deserialize)]
pub struct ScriptPanel {}

impl Panel for ScriptPanel {
    fn show(&mut self, ui: &mut Ui<'_>) -> Outcome {
        let Some(path) = ui.opened_file() else {
            ui.placeholder("No script open", "Double-click a script in Assets, or make one with Assets > New.");
            return Ok(());
        };
        let mut text = ui.text(&path)?;
        // One row either way, so that the text does not jump while it is typed.
        ui.toolbar(|ui| match Program::compile(&text) {
            Ok(_) => ui.note(&path),
            Err(fault) => ui.label(&format!("{path}:{}: {}", fault.line, fault.text)),
        });
        if ui.text_area("Source", &mut text).changed() {
            ui.write_file(&path, &text);
        }
        Ok(())
    }
}
