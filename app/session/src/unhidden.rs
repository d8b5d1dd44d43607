//! Showing the selected entity in the preview although it starts hidden, so that a menu is not edited blind.

use std::rc::Rc;

use beatwright_project::Scene;
use beatwright_project::scene::Entity;
use beatwright_runtime::{ENTITY_INFO, Game, Outside, Override, Setup};

use crate::Workspace;

/// A second preview, with some entities shown.
pub(crate) struct Unhidden {
    names: Vec<String>,
    pub preview: Game,
}

pub(crate) fn starts_hidden(entity: &Entity) -> bool {
    entity.settings.iter().any(|setting| setting.key == "hidden" && setting.value == true.into())
}

/// Overrides go by name, so an entity that shares its own with another is left hidden.
fn has_own_name(scene: &Scene, entity: &Entity) -> bool {
    scene.entities.iter().filter(|other| beatwright_project::alike(&other.name, &entity.name)).count() == 1
}

impl Workspace {
    /// The names of the selected entity and of those above it, where they start hidden.
    fn hiding_the_selection(&self) -> Vec<String> {
        let Some((scene, selected)) = self.scene().zip(self.selected()) else { return Vec::new() };
        let lineage = std::iter::successors(Some(selected), |entity| Some(&scene.entities[entity.parent?]));
        let hidden = lineage.filter(|entity| starts_hidden(entity) && has_own_name(scene, entity));
        hidden.map(|entity| entity.name.clone()).collect()
    }

    pub(crate) fn follow_unhidden(&mut self) {
        let (names, scene) = (self.hiding_the_selection(), &self.preview.setup().scene);
        let outside = &mut Outside { project: &mut self.project, saves: &mut self.saves };
        match &mut self.unhidden {
            _ if names.is_empty() => self.unhidden = None,
            Some(kept) if kept.names == names && kept.preview.setup().scene == *scene => kept.preview.follow(outside),
            _ => {
                let shown = |name| format!("{name}.{}.Hidden=false", ENTITY_INFO.name).parse::<Override>().ok();
                let overrides = names.iter().filter_map(shown).collect();
                let setup = Setup { overrides, ..self.preview.setup().clone() };
                self.unhidden =
                    Some(Unhidden { names, preview: Game::preview(Rc::clone(&self.registry), setup, outside) });
            }
        }
    }
}
