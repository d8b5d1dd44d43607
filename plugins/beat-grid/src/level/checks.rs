//! Whether a level can be finished.

use std::collections::BTreeSet;

use beatwright_plugin::same_name;

use super::{DIRECTIONS, Level, Role, Spot, Terrain};
use crate::faults::{Faults, Place};

impl Level {
    /// Warns if no goal can be reached. A door is passed once a key for it is within reach or, since an action may open
    /// it, if the level has none at all.
    pub(super) fn check_goals(&self, goals: &[(usize, Spot)], faults: &mut Faults) {
        let (Some(start), Some((row, _))) = (self.start, goals.first()) else { return };
        let mut terrain = Terrain::new(self, &BTreeSet::new());
        let mut doors: Vec<_> = self.all(Role::Door).collect();
        let keys: Vec<_> = self.all(Role::Pickup).filter(|(_, kind)| !kind.key.is_empty()).collect();
        let mut unfound = keys.clone();
        loop {
            terrain.flood(start, None);
            if goals.iter().any(|(_, goal)| terrain.distance(*goal).is_some()) {
                return;
            }
            let found: Vec<_> = unfound.extract_if(.., |(spot, _)| terrain.distance(*spot).is_some()).collect();
            let [found, all] = [&found, &keys].map(|keys| BTreeSet::from_iter(keys.iter().map(|(_, kind)| &kind.key)));
            let fits = |keys: &BTreeSet<&String>, wanted: &str| keys.iter().any(|key| same_name(key, wanted));
            let opened: Vec<_> =
                doors.extract_if(.., |(_, door)| fits(&found, &door.key) || !fits(&all, &door.key)).collect();
            if opened.is_empty() {
                break;
            }
            opened.into_iter().for_each(|(spot, _)| terrain.open(spot));
        }
        let is_met = |door: Spot| DIRECTIONS.iter().any(|way| terrain.distance(door.beside(*way)).is_some());
        let cause = match doors.iter().find(|(spot, _)| is_met(*spot)) {
            Some((spot, door)) => format!(", nor can a {} key for the door at {spot}", door.key),
            None => String::new(),
        };
        faults.warning(Place::Row(*row), format!("the goal cannot be reached from the start{cause}"));
    }
}
