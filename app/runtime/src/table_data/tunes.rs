//! The tables that are made from a tune: its notes, and the Chart Writer's chart.

use std::sync::Arc;

use beatwright_plugin::{CHART_OF_TUNE, NOTES_OF_TUNE, Value};
use beatwright_project::{FileKind, Project};
use beatwright_synth::{Note, Tune};
use beatwright_table::{ColumnKind, Sheet, Table};

use super::{Recording, TableData};
use crate::facts::Fact;
use crate::world::handle;

type Make = fn(&str, &Tune) -> Result<TableData, String>;

/// The answer for a table's name, if that names one of a tune's.
pub(crate) fn tune_table(project: &Project, name: &str, before: Option<&Fact>) -> Option<Fact> {
    let makers: [(_, Make); 2] = [(NOTES_OF_TUNE, notes), (CHART_OF_TUNE, chart)];
    let (path, make) = makers.into_iter().find_map(|(suffix, make)| Some((name.strip_suffix(suffix)?, make)))?;
    let Some(document) = project.document(path).filter(|_| FileKind::of(path) == FileKind::Tune) else {
        return Some(Fact::Fault(format!("{path} is not a tune of the project")));
    };
    let revision = handle(document.text()).0;
    Some(match (before, document.tune()) {
        (Some(Fact::Table(data)), _) if data.revision == revision => Fact::Table(Arc::clone(data)),
        (_, None) => Fact::Broken,
        (_, Some(tune)) => match make(name, tune) {
            Ok(data) => Fact::Table(Arc::new(TableData { revision, ..data })),
            Err(cause) => Fact::Fault(format!("{path}: {cause}")),
        },
    })
}

fn notes(name: &str, tune: &Tune) -> Result<TableData, String> {
    let column = |name: &str, kind: ColumnKind, cell: &dyn Fn(&Note) -> Value| {
        ((name.to_owned(), tune.notes().iter().map(|note| Some(cell(note))).collect()), kind.to_string())
    };
    let columns = [
        column("Beat", ColumnKind::Number, &|note| note.beat.into()),
        column("Length", ColumnKind::Number, &|note| note.length.into()),
        column("Pitch", ColumnKind::Integer, &|note| note.pitch.map_or(Value::Empty, |pitch| i64::from(pitch).into())),
        column("Strength", ColumnKind::Number, &|note| beatwright_plugin::Field::to_value(&note.strength)),
        column("Part", ColumnKind::Text, &|note| tune.parts()[note.part].name.as_str().into()),
        column("Instrument", ColumnKind::Text, &|note| tune.parts()[note.part].instrument.to_string().into()),
    ];
    let (columns, types) = columns.into_iter().unzip();
    let rows = vec![(String::new(), 0); tune.notes().len()];
    Ok(Recording { path: name.into(), revision: 0, rows, columns, types }.into())
}

fn chart(name: &str, tune: &Tune) -> Result<TableData, String> {
    let table = Table::parse(&tune.chart()?).map_err(|error| error.cause)?;
    Ok(TableData::new(name, &Arc::new(Sheet::evaluate(Arc::new(table), &mut |_| None)), None))
}
