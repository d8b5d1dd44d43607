//! Restyling what others draw, and saying why.

use crate::{Canvas, EntityId, Explanation, Restyle, Scope, Style};

impl Scope<'_> {
    /// While drawing: the style of one of an entity's parts or, for part 0, of the entity with those above it. The host
    /// applies all of it but `pace` and `stillness`. It is of this frame for a component of a later stage than its giver.
    pub fn style_of(&self, entity: EntityId, part: u32) -> Style {
        self.host.style_of(entity, part)
    }

    /// Whether any of an entity's parts has a style of its own.
    pub fn has_restyled_parts(&self, entity: EntityId) -> bool {
        self.host.has_restyled_parts(entity)
    }
}

impl Canvas<'_> {
    /// Gives styles to any entities, to their parts or to the view. Each stands until this component gives another or is
    /// next prepared, so only what has changed need be said.
    pub fn restyle(&self, styles: &[Restyle]) {
        self.host.restyle(self.entity(), styles);
    }

    /// The entity that the editor wants explained in this frame, if any.
    pub fn inspected(&self) -> Option<EntityId> {
        Some(self.host.inspected()).filter(|&entity| entity != EntityId::NONE)
    }

    /// Tells the Inspector which row of a table has changed something of the [`Self::inspected`] entity.
    pub fn explain(&self, explanation: &Explanation) {
        if let Ok(json) = serde_json::to_string(explanation) {
            self.host.explain(&json);
        }
    }
}
