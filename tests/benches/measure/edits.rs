//! From an edit of one note of a 50,000-note chart to the preview having it, checks included.

use std::sync::Arc;
use std::time::Instant;

use beatwright_platform::disk::Threads;
use beatwright_project::{Project, SaveData};
use beatwright_runtime::{Game, Outside, Setup};
use beatwright_tests::program::shared_plugins;
use beatwright_tests::simulation::files_of;

use crate::figures::{heading, median, millis, row};
use crate::inputs::{CHART, chart};

const NOTES: usize = 50_000;

pub fn run(edits: usize) {
    let files = files_of("lanes", &[(CHART, &chart(NOTES))]);
    let project = &mut Project::open(files, Arc::new(Threads)).expect("the project opens");
    let saves = &mut SaveData::default();
    let mut game = Game::preview(shared_plugins(), Setup::default(), &mut Outside { project, saves });
    let (mut in_project, mut in_game) = (Vec::new(), Vec::new());
    for edit in 0..edits {
        let sheet = project.document(CHART).and_then(|document| document.sheet()).expect("the chart loads");
        let splice = sheet.table().set_cell(NOTES / 2, 0, &(NOTES + edit).to_string()).expect("a beat is a number");
        let start = Instant::now();
        project.edit(CHART, &splice).expect("the chart can be edited");
        let edited = Instant::now();
        game.follow(&mut Outside { project, saves });
        in_game.push(edited.elapsed().as_secs_f64());
        in_project.push((edited - start).as_secs_f64());
        project.flush();
    }
    heading(&format!("Moving one of {NOTES} notes:"), &["Work", "Median, ms"]);
    row("The project reads and works out the table", [millis(median(&in_project))]);
    row("The lanes read and check the chart", [millis(median(&in_game))]);
}
