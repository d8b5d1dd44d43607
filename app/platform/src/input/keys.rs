//! Naming keys by their position.

use beatwright_project::{Control, Key};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::scancode::PhysicalKeyExtScancode;

use super::KEYBOARD_AND_MOUSE;
use super::Report;

/// The report for a key, unless it has no name.
pub(super) fn key_report(key: PhysicalKey, down: bool) -> Option<Report> {
    let key = match key {
        PhysicalKey::Code(KeyCode::SuperLeft) => Key::MetaLeft,
        PhysicalKey::Code(KeyCode::SuperRight) => Key::MetaRight,
        // Apart from those two, both libraries take their names from the same standard.
        PhysicalKey::Code(code) => format!("{code:?}").parse().ok()?,
        PhysicalKey::Unidentified(_) => return None,
    };
    Some(Report::Button { control: Control::Key(key), device: KEYBOARD_AND_MOUSE, down })
}

/// The report for a key that the system gives by number.
pub(super) fn scancode_report(scancode: u32, down: bool) -> Option<Report> {
    key_report(PhysicalKey::from_scancode(scancode), down)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_the_system_knows_has_a_name() {
        let known = (0..256).map(PhysicalKey::from_scancode).filter(|key| matches!(key, PhysicalKey::Code(_)));
        let reports: Vec<_> = known.map(|key| key_report(key, true).unwrap_or_else(|| panic!("{key:?}"))).collect();
        assert!(reports.contains(&Report::Button { control: "D".parse().unwrap(), device: 0, down: true }));
    }
}
