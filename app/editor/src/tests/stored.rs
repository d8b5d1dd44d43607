//! What version 1 of the editor kept for itself. The files are never edited.

use beatwright_platform::disk::Folder;
use beatwright_session::PanelName;
use beatwright_session::panels::PanelKind::{self, Chart, Inspector, Output, Plugins, Tables, Timing};

use super::*;
use crate::dock::Dock;
use crate::preferences::Preferences;

fn stored() -> Preferences {
    let home = tempfile::tempdir().unwrap();
    let folder = Folder::new(home.path().into());
    folder.write("layout-1.json", include_bytes!("../../../../tests/fixtures/v1/user/layout-1.json")).unwrap();
    folder.write("recent-1.json", include_bytes!("../../../../tests/fixtures/v1/user/recent-1.json")).unwrap();
    Preferences::read(Some(folder))
}

/// Its user has pulled Timing out of its group, and brought Plugins and Tables to the front.
#[track_caller]
fn assert_is_the_stored_one(dock: &Dock) {
    assert_eq!(
        [Timing, Plugins, Tables, Inspector, Chart].map(|panel| dock.shows(panel)),
        [true, true, true, true, false]
    );
    let has = |panel| dock.layout().tiles.find_pane(&panel).is_some();
    assert!(PanelKind::ALL.into_iter().all(has) && has(PanelKind::Plugin(PanelName::of("Music"))));
}

#[test]
fn the_layout_and_the_recent_projects_open() {
    let Preferences { layout, recent, .. } = stored();
    assert_is_the_stored_one(&Dock::restored(layout));
    assert_eq!(recent, ["/games/Night Drive", "/games/夜"].map(std::path::PathBuf::from));
}

#[test]
fn a_layout_from_before_a_panel_existed_is_kept_and_gains_it() {
    let mut layout = stored().layout.unwrap();
    layout.remove_recursively(layout.tiles.find_pane(&Output).unwrap());
    assert_is_the_stored_one(&Dock::restored(Some(layout)));
}
