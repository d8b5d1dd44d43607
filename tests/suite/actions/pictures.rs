//! The warning for something that appears while the picture stays, where two cells hold one picture.

use beatwright_session::panels::PanelKind;
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::{Simulation, files_of};
use beatwright_tests::studio::Studio;

const MOVES: &str = "format = 1\n[sheet]\nimage = 'Dots.svg'\ncolumns = 3\nmargin = 2\nspacing = 3\n[sprites]\nIdle = {}\n\
                     [actions.Idle]\nhitbox.early = { frames = 2 }\nhitbox.late = { frames = 3 }\n";
const WARNING: &str = "Idle: hitbox.late: frame 3 shows the same picture as frame 2";

/// Three cells of 20 pixels, with a dot in each.
fn sheet(radii: [f32; 3]) -> String {
    let dot = |cell: usize| format!("<circle cx='{}.3' cy='12' r='{}' fill='red'/>", 12 + 23 * cell, radii[cell]);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='70' height='24'>{}</svg>",
        String::from_iter((0..3).map(dot))
    )
}

#[test]
fn check_compares_the_pixels_of_two_cells() {
    let files = [("Dots.actions", MOVES), ("Dots.svg", &sheet([7.0, 8.0, 8.0]))];
    let mut game = Simulation::new(files_of("empty", &files), &[]);
    let found = beatwright_runtime::check(&mut game.project, &shared_plugins());
    assert!(found.len() == 1 && found[0].to_string().contains(WARNING), "{found:?}");
    assert_eq!(found[0].line, 11);
}

#[test]
fn the_warning_goes_once_the_cell_is_redrawn() {
    let mut studio = Studio::open("empty", &[("Dots.actions", MOVES), ("Dots.svg", &sheet([7.0, 8.0, 8.0]))]);
    studio.wait(0.1);
    assert!(studio.shows(PanelKind::Output, "Problems").contains(WARNING));
    studio.save_file("Dots.svg", &sheet([7.0, 8.0, 9.0]));
    studio.wait(0.5);
    assert_eq!(studio.shows(PanelKind::Output, "Problems"), "");
}
