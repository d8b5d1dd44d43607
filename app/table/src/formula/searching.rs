//! The functions that look for values in a column. It is sorted once, so that each row of a large table can ask.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use beatwright_plugin::Value;

use super::criteria::{Criterion, Key};
use super::{Expression, Summary};
use crate::evaluate::{Address, Evaluator, Stop};

/// A different condition in each row can make the work grow with the square of the rows.
const MAX_CELLS_SUMMED: usize = 5_000_000;

/// A table's number, and a column's.
type Source = (usize, usize);

/// What the searches of one evaluation share.
#[derive(Default)]
pub(crate) struct Searches {
    sorted: HashMap<Source, Rc<Vec<(Key, usize)>>>,
    /// By the column that is searched, the stretch of its sorted rows, and the column that is summed.
    sums: HashMap<(Source, Range<usize>, usize), Summary>,
    cells_summed: usize,
}

/// The column that an argument names, once all its cells are worked out.
fn whole_column(argument: &Expression, cells: &mut Evaluator<'_>, here: Address) -> Result<Source, Stop> {
    match argument {
        Expression::Reference(column) if column.is_whole_column => {
            column.summary(cells, here)?;
            Ok(column.whole_column(cells, here)?)
        }
        _ => Err("a whole column is needed here, such as *.Lane or Enemies!*.Health".to_owned().into()),
    }
}

fn beside(argument: &Expression, source: Source, cells: &mut Evaluator<'_>, here: Address) -> Result<usize, Stop> {
    match argument {
        Expression::Reference(column) if column.is_whole_column => match column.whole_column(cells, here)? {
            (table, column) if table == source.0 => Ok(column),
            _ => Err("both columns must be of one table".to_owned().into()),
        },
        other => Ok(whole_column(other, cells, here)?.1),
    }
}

fn sorted((table, column): Source, cells: &mut Evaluator<'_>) -> Result<Rc<Vec<(Key, usize)>>, Stop> {
    if let Some(sorted) = cells.searches.sorted.get(&(table, column)) {
        return Ok(Rc::clone(sorted));
    }
    let key = |row| Ok((Key::of(cells.value(Address { table, row, column })?), row));
    let mut keys = (0..cells.table(table).row_count()).map(key).collect::<Result<Vec<_>, Stop>>()?;
    keys.sort_by(|(one, _), (other, _)| one.compare(other));
    Ok(Rc::clone(cells.searches.sorted.entry((table, column)).or_insert(Rc::new(keys))))
}

/// The stretches of sorted values that meet a condition.
fn stretches(keys: &[(Key, usize)], criterion: &Criterion) -> impl Iterator<Item = Range<usize>> + use<> {
    let Criterion { holds: [less, equal, greater], key: wanted, .. } = criterion;
    let edges = [
        0,
        keys.partition_point(|(key, _)| key.rank() < wanted.rank()),
        keys.partition_point(|(key, _)| key.compare(wanted).is_lt()),
        keys.partition_point(|(key, _)| key.compare(wanted).is_le()),
        keys.partition_point(|(key, _)| key.rank() <= wanted.rank()),
        keys.len(),
    ];
    let taken = [criterion.takes_other_sorts(), *less, *equal, *greater, criterion.takes_other_sorts()];
    (0..5).filter(move |index| taken[*index]).map(move |index| edges[index]..edges[index + 1])
}

pub(super) fn count_if(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    let keys = sorted(whole_column(&arguments[0], cells, here)?, cells)?;
    let criterion = Criterion::of(&arguments[1].value(cells, here)?);
    Ok((stretches(&keys, &criterion).map(|stretch| stretch.len()).sum::<usize>() as i64).into())
}

/// Sums up the last column in the rows where the first meets the condition.
pub(super) fn summary_if(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Summary, Stop> {
    let source = whole_column(&arguments[0], cells, here)?;
    let summed = arguments.get(2).unwrap_or(&arguments[0]);
    whole_column(summed, cells, here)?;
    let (column, keys) = (beside(summed, source, cells, here)?, sorted(source, cells)?);
    let mut all = Summary::default();
    for stretch in stretches(&keys, &Criterion::of(&arguments[1].value(cells, here)?)) {
        let place = (source, stretch.clone(), column);
        if !cells.searches.sums.contains_key(&place) {
            cells.searches.cells_summed += stretch.len();
            if cells.searches.cells_summed > MAX_CELLS_SUMMED {
                return Err(format!("the table's conditions sum up over {MAX_CELLS_SUMMED} cells, the limit").into());
            }
            let mut summary = Summary::default();
            for &(_, row) in &keys[stretch] {
                summary.add(cells.value(Address { table: source.0, row, column })?);
            }
            cells.searches.sums.insert(place.clone(), summary);
        }
        all.merge(cells.searches.sums[&place].clone());
    }
    Ok(all)
}

pub(super) fn look_up(arguments: &[Expression], cells: &mut Evaluator<'_>, here: Address) -> Result<Value, Stop> {
    let (wanted, source) = (arguments[0].value(cells, here)?, whole_column(&arguments[1], cells, here)?);
    let (column, keys) = (beside(&arguments[2], source, cells, here)?, sorted(source, cells)?);
    match (stretches(&keys, &Criterion::equal_to(&wanted)).flatten().next(), arguments.get(3)) {
        (Some(found), _) => cells.value(Address { table: source.0, row: keys[found].1, column }).cloned(),
        (None, Some(otherwise)) => otherwise.value(cells, here),
        (None, None) => {
            Err(format!("no row has \"{wanted}\" in column \"{}\"", cells.table(source.0).columns[source.1].name)
                .into())
        }
    }
}
