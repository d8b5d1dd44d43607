//! What is wrong in a merged file although nothing was wrong with either side.

use std::collections::HashSet;

use beatwright_notes::{Chart, ChartColumns, Check, Rules};
use beatwright_plugin::time::TempoMap;
use beatwright_plugin::{AsCell, Cell};
use beatwright_project::{Problem, Scene};
use beatwright_table::{Sheet, Table, TableError};

/// More lanes than any game has.
const MOST_LANES: i64 = 256;

/// Something wrong, and what stays the same about it while rows and names change around it.
struct Fault {
    essence: String,
    line: usize,
    text: String,
}

/// A warning for each fault that neither side has. The sides are looked at only if there are any.
fn new_among(name: &str, mut faults: Vec<Fault>, sides: [&str; 2], found: impl Fn(&str) -> Vec<Fault>) -> Vec<Problem> {
    for side in sides {
        if !faults.is_empty() {
            let known: HashSet<_> = found(side).into_iter().map(|fault| fault.essence).collect();
            faults.retain(|fault| !known.contains(&fault.essence));
        }
    }
    faults.into_iter().map(|fault| Problem::warning(name, fault.line, fault.text)).collect()
}

/// Only a result that cannot be read at all is an error.
pub fn in_merged_table(name: &str, merged: Result<Table, TableError>, sides: [&str; 2]) -> Vec<Problem> {
    match merged {
        Ok(merged) => new_among(name, in_table(merged), sides, |side| Table::parse(side).map_or(Vec::new(), in_table)),
        Err(error) => vec![Problem::error(name, error.line, format!("the merged file needs mending: {}", error.cause))],
    }
}

pub fn in_merged_scene(name: &str, merged: &str, sides: [&str; 2]) -> Vec<Problem> {
    new_among(name, in_scene(merged, sides), sides, |side| in_scene(side, sides))
}

/// Cells that do not fit or cannot be worked out, and notes that clash.
fn in_table(table: Table) -> Vec<Fault> {
    let sheet = Sheet::evaluate(table.into(), &mut |_| None);
    let table = sheet.table();
    let errors = sheet.problems().into_iter().filter(|problem| problem.is_error).map(|problem| {
        let cause = problem.message.split_once("\": ").map_or(&*problem.message, |(_, cause)| cause);
        Fault { essence: cause.to_owned(), line: problem.line, text: format!("after the merge, {}", problem.message) }
    });
    let cells = |name: &str| {
        let values = sheet.grid().column(table.column(name)?);
        Some(values.map(|value| value.map_or(Cell::Number(f64::NAN), AsCell::as_cell)).collect())
    };
    let chart = ChartColumns::fetch(cells).map(|columns| Chart::read(&columns)).unwrap_or_default();
    let lanes = chart.notes.iter().map(|note| note.lane).max().unwrap_or(0).clamp(0, MOST_LANES) as usize;
    let mut findings = chart.check(&Rules { lanes, ..Rules::default() }, &TempoMap::default());
    let clashes = findings.0.remove(&Check::Overlap).unwrap_or_default().listed.into_iter().map(|clash| {
        let text = format!("the two sides' notes clash: {}", clash.cause);
        Fault { essence: clash.cause, line: table.row_line(clash.row), text }
    });
    errors.chain(clashes).collect()
}

/// Loops of parents, and references to an entity that only one of the sides still has.
fn in_scene(text: &str, sides: [&str; 2]) -> Vec<Fault> {
    let Ok(scene) = Scene::parse("", text) else { return Vec::new() };
    let sides: Vec<_> = sides.into_iter().filter_map(|side| Scene::parse("", side).ok()).collect();
    let (present, indexes) = (scene.index(), sides.iter().map(|side| (side, side.index())).collect::<Vec<_>>());
    let mut faults: Vec<_> = scene.problems.iter().map(|problem| (problem.line, problem.text.clone())).collect();
    for entity in &scene.entities {
        for setting in entity.components.iter().flat_map(|component| &component.settings) {
            let id = setting.value.text().filter(|id| !present.contains_key(id));
            let lost = id.and_then(|id| indexes.iter().find_map(|(side, index)| Some(&side.entities[*index.get(id)?])));
            let cause = |name| format!("{}: its {} is \"{name}\", which is not in the scene", entity.name, setting.key);
            faults.extend(lost.filter(|lost| Some(&*lost.id) == id).map(|lost| (setting.line, cause(&lost.name))));
        }
    }
    let fault = |(line, cause)| Fault { text: format!("after the merge, {cause}"), essence: cause, line };
    faults.into_iter().map(fault).collect()
}
