//! A panel: the Clappers of the open scene.

use beatwright_plugin::editor::{Outcome, Panel, Ui};
use serde::{Deserialize, Serialize};

const CLAPPER: &str = "my_plugin.clapper";

/// Any fields that a panel has are its state, which the editor keeps over a new build.
#[derive(Default, Serialize, Deserialize)]
pub struct Clappers {}

impl Panel for Clappers {
    fn show(&mut self, ui: &mut Ui<'_>) -> Outcome {
        let mut clappers = ui.scene("")?.entities;
        clappers.retain(|entity| entity.component(CLAPPER).is_some());
        if clappers.is_empty() {
            ui.placeholder("No Clapper in this scene", "Add one from the Entity menu.");
        }
        for entity in clappers {
            ui.section(&entity.name, |ui| {
                let score = ui.outputs(&entity.id).remove("Score").unwrap_or_default();
                ui.label(&format!("Score: {score}"));
                let stored = entity.setting(CLAPPER, "window");
                let mut window = stored.number().unwrap_or_default();
                let slider = ui.slider("Window", &mut window, 1.0..=250.0, 1.0);
                if slider.unit("ms").changed() {
                    // The whole drag is one undo step.
                    ui.set_setting(&entity.id, CLAPPER, "window", window);
                }
            });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use beatwright_plugin::editor::wire::{Effect, Question};
    use beatwright_plugin::editor::{ComponentData, EntityData, Rehearsal, SceneData};

    use super::*;

    #[test]
    fn the_slider_edits_the_scene() {
        let clapper = ComponentData {
            key: CLAPPER.into(),
            ..Default::default()
        };
        let entity = EntityData {
            name: "Left".into(),
            components: vec![clapper],
            ..Default::default()
        };
        let scene = SceneData {
            entities: vec![entity],
            ..Default::default()
        };
        let open_scene = Question::Scene { name: "".into() };
        let mut editor = Rehearsal::of_panel::<Clappers>().answering(open_scene, scene);
        editor.set("Left/Window", 90.0);
        let [Effect::Call { arguments, .. }] = &editor.effects[..] else {
            panic!("expected one edit, not {:?}", editor.effects);
        };
        assert_eq!(arguments["value"].number(), Some(90.0));
    }
}
