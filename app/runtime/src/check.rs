//! Finding everything that is wrong in a project.

use std::rc::Rc;

use beatwright_project::{FileKind, Problem, Project, SaveData};

use crate::{Game, Outside, Registry, Setup};

/// Every problem in a project's files and in each of its scenes, in the order of files and lines. The project's jobs
/// must run inline, so that its sounds and images are decoded by the time it returns.
pub fn check(project: &mut Project, registry: &Rc<Registry>) -> Vec<Problem> {
    let mut problems: Vec<_> = project.scene("").err().into_iter().collect();
    let scenes: Vec<_> = project.paths(|kind| kind == FileKind::Scene).map(str::to_owned).collect();
    for scene in scenes {
        let mut outside = Outside { project, saves: &mut SaveData::default() };
        let game = Game::preview(Rc::clone(registry), Setup { scene, ..Setup::default() }, &mut outside);
        problems.extend(game.problems().cloned());
    }
    problems.extend(project.problems());
    problems.extend_from_slice(registry.problems());
    problems.sort();
    problems.dedup();
    problems
}
