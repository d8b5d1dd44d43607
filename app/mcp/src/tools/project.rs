//! The project as a whole: what it holds, what is wrong with it, and its history.

use std::rc::Rc;

use beatwright_project::{FileKind, Problem};
use serde_json::json;

use super::{LIMIT, OFFSET, Tool};
use crate::arguments::Arguments;
use crate::names;
use crate::turn::{Outcome, Turn, reply, then};

const USUAL_LINES: usize = 200;

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "project_overview",
        doc: "The place to start: the project's files, scenes, charts and input actions, what is open, the panels, and \
              whether the user has the editor open.",
        only_reads: true,
        parameters: &[OFFSET, LIMIT],
        run: overview,
    },
    Tool {
        name: "check",
        doc: "Every error and warning in all scenes, tables, charts and scripts, as `file:line: message`. What goes wrong \
              only during play is in the results of game_step.",
        only_reads: true,
        parameters: &[OFFSET, LIMIT],
        run: check,
    },
    Tool {
        name: "undo",
        doc: "Takes back the last change to any file, whether it was yours or the user's. project_overview names it.",
        only_reads: false,
        parameters: &[],
        run: |turn, _| {
            let step = turn.workspace()?.undo_label().map(str::to_owned);
            turn.invoke("Edit.Undo", json!({})).and_then(|()| reply(json!({ "undone": step })))
        },
    },
    Tool {
        name: "redo",
        doc: "Makes the last undone change again.",
        only_reads: false,
        parameters: &[],
        run: |turn, _| {
            let step = turn.workspace()?.redo_label().map(str::to_owned);
            turn.invoke("Edit.Redo", json!({})).and_then(|()| reply(json!({ "redone": step })))
        },
    },
];

fn overview(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let (is_joined, panels) = (turn.host.window().is_some(), names::panels(turn.session()));
    let plugins: Vec<_> = turn.session().registry().plugins().iter().map(|plugin| plugin.info.id.clone()).collect();
    let workspace = &*turn.workspace()?;
    let (project, actions) = (&workspace.project, workspace.bindings());
    let files: Vec<_> = project.paths(|_| true).collect();
    let page = arguments.page(files.len(), USUAL_LINES)?;
    reply(json!({
        "title": project.manifest().title,
        "editor_is_open": is_joined,
        "first_scene": workspace.first_scene(),
        "open_scene": workspace.scene_path(),
        "open_chart": workspace.chart().open.as_ref().map(|_| &workspace.chart().path),
        "scenes": project.paths(|kind| kind == FileKind::Scene).take(USUAL_LINES).collect::<Vec<_>>(),
        "charts": workspace.charts().take(USUAL_LINES).collect::<Vec<_>>(),
        "files": files[page.range.clone()],
        "more": page.more("files"),
        "input_actions": actions.iter().map(|(name, _)| name).collect::<Vec<_>>(),
        "plugins": plugins,
        "panels": panels,
        "problems": workspace.problems().len(),
        "next_undo": workspace.undo_label(),
    }))
}

/// Checking starts the decoding of sounds and images, so it is done again until that has nothing left to tell.
fn check(turn: &mut Turn<'_>, arguments: Arguments) -> Outcome {
    let registry = Rc::clone(turn.session().registry());
    let project = &mut turn.workspace()?.project;
    // The check reads files as the game does.
    project.set_fence(None);
    let problems = beatwright_runtime::check(project, &registry);
    if project.is_loading() {
        return then(|turn| check(turn, arguments));
    }
    let (errors, page) =
        (problems.iter().filter(|problem| problem.is_error()).count(), arguments.page(problems.len(), USUAL_LINES)?);
    let lines: Vec<_> = problems[page.range.clone()].iter().map(Problem::to_string).collect();
    reply(
        json!({ "errors": errors, "warnings": problems.len() - errors, "problems": lines, "more": page.more("problems") }),
    )
}
