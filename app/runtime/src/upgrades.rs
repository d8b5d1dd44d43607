//! What the loaded plugins know of their own past.

use beatwright_project::scene::Upgrades;

use crate::Registry;

impl Registry {
    /// The former names and the migrations of every kind, for [`beatwright_project::Project::use_upgrades`].
    pub fn upgrades(&self) -> Upgrades {
        let mut upgrades = Upgrades::default();
        for kind in self.kinds() {
            let id = kind.key.split('.').next();
            if let Some(plugin) = self.plugins().iter().find(|plugin| Some(plugin.info.id.as_str()) == id) {
                upgrades.add(&plugin.info, &kind.info, kind.code);
            }
        }
        upgrades
    }

    /// The key that a kind of component has here, given the one that it had in an older build of its plugin.
    pub fn current_key(&self, key: &str) -> String {
        if self.kind(key).is_some() { key.into() } else { self.upgrades().present_key(key).into() }
    }
}
