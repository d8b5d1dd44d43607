//! Finding everything that is wrong in a project.

use std::collections::HashSet;
use std::rc::Rc;

use beatwright_project::{FileKind, Problem, Project, SaveData, stem};

use crate::extensions::Checks;
use crate::{Game, OtherChart, Outside, Registry, Setup};

/// Every problem in a project's files, scenes and charts, in the order of files and lines. The project's jobs must run
/// inline, so that its sounds and images are decoded by the time it returns.
pub fn check(project: &mut Project, registry: &Rc<Registry>) -> Vec<Problem> {
    project.use_upgrades(registry.upgrades());
    let preview = |project: &mut Project, scene: &str, chart| {
        let setup = Setup { scene: scene.into(), chart, ..Setup::default() };
        Game::glimpse(Rc::clone(registry), setup, &mut Outside { project, saves: &mut SaveData::default() })
    };
    let paths =
        |project: &Project, wanted| -> Vec<_> { project.paths(|kind| kind == wanted).map(str::to_owned).collect() };
    let mut problems: Vec<_> = project.scene("").err().into_iter().collect();
    let (mut played, mut playing) = (HashSet::new(), Vec::new());
    for scene in paths(project, FileKind::Scene) {
        let game = preview(project, &scene, None);
        problems.extend(game.problems().cloned());
        played.extend(
            game.timelines()
                .filter_map(|(.., timeline)| project.find(FileKind::Table, &timeline.chart).ok().map(str::to_owned)),
        );
        playing.extend(game.timelines().next().map(|_| scene));
    }
    // A chart that no scene names may still be picked by a menu, so it is held to the scene that suits it best.
    if playing.is_empty() {
        playing.push(String::new());
    }
    for path in paths(project, FileKind::Table).into_iter().filter(|path| !played.contains(path)) {
        let Some(chart) = OtherChart::of(project, registry, &path) else { continue };
        // Tables such as `Groove Events` come with their chart.
        let companion = format!("{} ", stem(&path));
        let in_scene = |scene: &String| -> Vec<_> {
            preview(project, scene, Some(chart.clone()))
                .problems()
                .filter(|problem| {
                    problem.file == path
                        || FileKind::of(&problem.file).is_table() && stem(&problem.file).starts_with(&companion)
                })
                .cloned()
                .collect()
        };
        problems.extend(playing.iter().map(in_scene).min_by_key(Vec::len).unwrap_or_default());
    }
    let mut checks = Checks::of(registry);
    checks.follow(project, registry);
    problems.extend(checks.problems().cloned());
    problems.extend(project.problems());
    problems.extend_from_slice(registry.problems());
    problems.extend(registry.unmet_needs(&project.manifest()));
    let mut problems = project.with_portability(problems);
    problems.sort();
    problems.dedup();
    problems
}
