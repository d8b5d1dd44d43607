//! ID.

use beatwright_plugin::{Behavior, Component, Context, Severity};

use crate::vocabulary;

/// The keys of the component and of its setting.
pub const KEYS: [&str; 2] = ["level_events.id", "ids"];

/// Lets level events find this entity, and every copy that is spawned of it.
#[derive(Component)]
#[component(name = "ID")]
pub struct Id {
    /// A name and a number, such as Star 3, or several with commas between them.
    #[setting(name = "IDs")]
    ids: String,
    /// The last text that was found sound. Thousands of these are prepared after every edit.
    #[cache]
    checked: String,
}

impl Behavior for Id {
    fn prepare(&mut self, game: &Context<'_>) {
        if self.ids != self.checked {
            match vocabulary::Id::list(&self.ids) {
                Ok(_) => self.checked.clone_from(&self.ids),
                Err(cause) => game.report(Severity::ERROR, "ids", &cause),
            }
        }
    }
}
