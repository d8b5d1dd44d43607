//! Works out cells in the order in which they need each other.
//!
//! A formula that meets an unfinished cell stops and is run again after it. The waiting cells are on a list and not on
//! the call stack, so a chain may be as long as the table.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use beatwright_plugin::Value;

use crate::formula::{Expression, Searches, Summary};
use crate::table::{Role, Shape};
use crate::{ColumnKind, Table, names};

/// How many cells of a cycle its message names.
const CYCLE_CELLS_NAMED: usize = 4;
/// A column's formula is written once and worked out for every row, so a small file could take minutes and gigabytes.
const MAX_FORMULA_BYTES_RUN: usize = 256 << 20;
const MAX_RESULT_BYTES: usize = 64 << 20;
/// What a failure takes beside its text.
const FAILURE_BYTES: usize = 64;

/// Why a cell has no value.
#[derive(Debug)]
pub(crate) struct Failure {
    pub cause: String,
    /// Whether `cause` says which cell is at fault, so that the cells that read this one can share it.
    names_its_cell: bool,
}

/// Why a formula did not finish.
pub(crate) enum Stop {
    Needs(Address),
    Failed(Arc<Failure>),
}

impl From<String> for Stop {
    fn from(cause: String) -> Self {
        Self::Failed(Arc::new(Failure { cause, names_its_cell: false }))
    }
}

/// A cell of one of the tables that are open. Table 0 is the one that is being worked out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Address {
    pub table: usize,
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Waiting,
    Started,
    Done,
}

pub(crate) type Outcome = Result<Value, Arc<Failure>>;
type Parsed = Rc<Result<Expression, String>>;

struct OpenTable {
    name: String,
    table: Arc<Table>,
    values: Vec<Outcome>,
    progress: Vec<Progress>,
    column_formulas: Vec<Option<Parsed>>,
}

impl OpenTable {
    /// Reads every cell that needs no other, in one pass.
    fn new(name: &str, table: Arc<Table>) -> Self {
        let width = table.columns.len();
        let mut values = vec![Ok(Value::Empty); table.row_count() * width];
        let when_empty = table.columns.iter().map(|column| match column.formula {
            Some(_) => Progress::Waiting,
            None => Progress::Done,
        });
        let mut progress = when_empty.collect::<Vec<_>>().repeat(table.row_count());
        for row in 0..table.row_count() {
            for cell in table.cells_of(row) {
                let Role::Column(column) = cell.role else { continue };
                let (index, column) = (row * width + usize::from(column), &table.columns[usize::from(column)]);
                let source = column.significant(table.source_of(cell));
                let value = match (cell.shape, column.kind) {
                    (Shape::Scalar, _) | (Shape::List, ColumnKind::Choices) if source.is_empty() => continue,
                    (Shape::Scalar, _) if source.starts_with('=') => {
                        progress[index] = Progress::Waiting;
                        continue;
                    }
                    (Shape::Scalar, _) | (Shape::List, ColumnKind::Choices) => column.read(source),
                    _ => Err(format!("a {} cell holds one value, not a list or a table", column.kind)),
                };
                let names_a_row = column.kind == ColumnKind::Row && value.is_ok();
                progress[index] = if names_a_row { Progress::Waiting } else { Progress::Done };
                values[index] = value.map_err(|cause| Arc::new(Failure { cause, names_its_cell: false }));
            }
        }
        Self { name: name.to_owned(), table, values, progress, column_formulas: vec![None; width] }
    }

    fn index(&self, address: Address) -> usize {
        address.row * self.table.columns.len() + address.column
    }
}

/// A table, worked out.
pub(crate) struct Evaluation {
    /// Row after row.
    pub values: Vec<Outcome>,
    /// The names of the other tables that were asked for, in order, each with the table that it gave.
    pub reads: BTreeMap<String, Option<Weak<Table>>>,
    /// Whether each row would come out the same in any place, among any other rows, while those tables stay the same.
    pub rows_stand_alone: bool,
    pub depends_on_order: bool,
}

pub(crate) struct Evaluator<'o> {
    others: &'o mut dyn FnMut(&str) -> Option<Arc<Table>>,
    open: Vec<OpenTable>,
    /// Every name that `others` was asked for, with the table that it gave.
    asked: HashMap<String, Option<usize>>,
    /// By table and column, as far as each has got.
    pub summaries: HashMap<(usize, usize), Summary>,
    pub searches: Searches,
    /// Whether a formula has read a row by where it is.
    depends_on_order: bool,
    rows_stand_alone: Cell<bool>,
    /// Of the texts and the causes that formulas have given.
    result_bytes: usize,
    /// Once the table is past a limit: what every cell that is still to be worked out gets.
    refusal: Option<Arc<Failure>>,
}

impl<'o> Evaluator<'o> {
    pub fn run(table: Arc<Table>, others: &'o mut dyn FnMut(&str) -> Option<Arc<Table>>) -> Evaluation {
        let width = table.columns.len();
        let open = vec![OpenTable::new("", table)];
        let mut evaluator = Self {
            others,
            open,
            asked: HashMap::new(),
            summaries: HashMap::new(),
            searches: Searches::default(),
            depends_on_order: false,
            rows_stand_alone: true.into(),
            result_bytes: 0,
            refusal: None,
        };
        evaluator.check_work(0);
        let mut started = Vec::new();
        for index in 0..evaluator.open[0].values.len() {
            if evaluator.open[0].progress[index] == Progress::Waiting {
                started.push(evaluator.start(Address { table: 0, row: index / width, column: index % width }));
                evaluator.finish_all(&mut started);
            }
        }
        let rows_stand_alone =
            evaluator.rows_stand_alone.get() && !evaluator.asked.values().any(|found| *found == Some(0));
        let weak = |found: usize| Arc::downgrade(&evaluator.open[found].table);
        let reads = evaluator.asked.into_iter().map(|(name, found)| (name, found.map(weak))).collect();
        Evaluation {
            values: evaluator.open.swap_remove(0).values,
            reads,
            rows_stand_alone,
            depends_on_order: evaluator.depends_on_order,
        }
    }

    fn check_work(&mut self, table: usize) {
        let table = self.table(table);
        let each_row: usize = table.columns.iter().filter_map(|column| column.formula.as_ref()).map(String::len).sum();
        if each_row.saturating_mul(table.row_count()) > MAX_FORMULA_BYTES_RUN {
            self.refuse("the columns' formulas, once for each row, are", MAX_FORMULA_BYTES_RUN);
        }
    }

    fn refuse(&mut self, what: &str, most_bytes: usize) {
        let cause = format!("{what} over the limit of {} MiB", most_bytes >> 20);
        self.refusal.get_or_insert(Arc::new(Failure { cause, names_its_cell: true }));
        self.rows_stand_alone.set(false);
    }

    /// Whatever makes a cell depend on other rows of a table, or on where its own row is, must call this.
    pub fn look_beyond_row(&self, table: usize) {
        if table == 0 {
            self.rows_stand_alone.set(false);
        }
    }

    /// As [`Self::look_beyond_row`], for what goes by the order of the rows.
    pub fn go_by_order(&mut self, table: usize) {
        self.look_beyond_row(table);
        self.depends_on_order |= table == 0;
    }

    pub fn table(&self, table: usize) -> &Arc<Table> {
        &self.open[table].table
    }

    pub fn table_named(&mut self, name: &str) -> Result<usize, String> {
        if !self.asked.contains_key(name) {
            let found = (self.others)(name).map(|table| {
                self.open.iter().position(|open| Arc::ptr_eq(&open.table, &table)).unwrap_or_else(|| {
                    self.open.push(OpenTable::new(name, table));
                    self.check_work(self.open.len() - 1);
                    self.open.len() - 1
                })
            });
            self.asked.insert(name.to_owned(), found);
        }
        self.asked[name].ok_or_else(|| format!("there is no table \"{name}\", or it does not load"))
    }

    pub fn column_named(&self, table: usize, name: &str) -> Result<usize, String> {
        let columns = self.table(table);
        columns.column(name).ok_or_else(|| {
            format!(
                "there is no column \"{name}\"{}{}",
                self.place(table),
                names::suggestion(columns.column_names(), name)
            )
        })
    }

    /// The first row of that name.
    pub fn row_named(&self, table: usize, name: &str) -> Result<usize, String> {
        let rows = self.table(table);
        rows.row(name).ok_or_else(|| {
            let suggestion = names::suggestion(rows.row_names(), name);
            format!("there is no row \"{name}\"{}{suggestion}", self.place(table))
        })
    }

    pub fn value(&self, address: Address) -> Result<&Value, Stop> {
        let open = &self.open[address.table];
        match (open.progress[open.index(address)], &open.values[open.index(address)]) {
            (Progress::Done, Ok(value)) => Ok(value),
            (Progress::Done, Err(failure)) if failure.names_its_cell => Err(Stop::Failed(Arc::clone(failure))),
            (Progress::Done, Err(failure)) => {
                let cause = format!("it depends on {}, where {}", self.label(address), failure.cause);
                Err(Stop::Failed(Arc::new(Failure { cause, names_its_cell: true })))
            }
            _ => Err(Stop::Needs(address)),
        }
    }

    fn place(&self, table: usize) -> String {
        if table == 0 { String::new() } else { format!(" in table \"{}\"", self.open[table].name) }
    }

    fn label(&self, Address { table, row, column }: Address) -> String {
        // A row without a name goes by its number.
        if self.table(table).row_name(row).is_empty() {
            self.look_beyond_row(table);
        }
        self.table(table).cell_label(row, &self.table(table).columns[column].name) + &self.place(table)
    }

    fn start(&mut self, address: Address) -> (Address, Option<Parsed>) {
        let open = &mut self.open[address.table];
        let index = open.index(address);
        open.progress[index] = Progress::Started;
        let formula = open.table.formula(address.row, address.column).map(|(text, is_own)| {
            let parse = || Rc::new(Expression::parse(text));
            if is_own { parse() } else { Rc::clone(open.column_formulas[address.column].get_or_insert_with(parse)) }
        });
        (address, formula)
    }

    fn finish_all(&mut self, started: &mut Vec<(Address, Option<Parsed>)>) {
        while let Some((address, formula)) = started.last() {
            let outcome = match self.attempt(*address, formula.as_deref()) {
                Ok(value) => Ok(value),
                Err(Stop::Failed(failure)) => Err(failure),
                Err(Stop::Needs(needed)) => {
                    let open = &self.open[needed.table];
                    if open.progress[open.index(needed)] == Progress::Waiting {
                        started.push(self.start(needed));
                    } else {
                        let first = started.iter().rposition(|(address, _)| *address == needed).unwrap_or(0);
                        let cycle: Vec<_> = started.drain(first..).map(|(address, _)| address).collect();
                        self.fail_cycle(&cycle);
                    }
                    continue;
                }
            };
            self.settle(*address, outcome);
            started.pop();
        }
    }

    fn attempt(&mut self, address: Address, formula: Option<&Result<Expression, String>>) -> Result<Value, Stop> {
        if let Some(refusal) = self.refusal.as_ref().filter(|_| formula.is_some()) {
            return Err(Stop::Failed(Arc::clone(refusal)));
        }
        let table = Arc::clone(self.table(address.table));
        let column = &table.columns[address.column];
        let value = match formula {
            Some(parsed) => column.fit(parsed.as_ref().map_err(String::clone)?.value(self, address)?)?,
            None => column.read(table.source(address.row, address.column).trim())?,
        };
        match (&value, &column.table) {
            (Value::Text(name), Some(target)) if column.kind == ColumnKind::Row => {
                let target = self.table_named(target)?;
                Ok(self.table(target).row_name(self.row_named(target, name)?).into())
            }
            _ => Ok(value),
        }
    }

    fn fail_cycle(&mut self, cycle: &[Address]) {
        let mut labels: Vec<_> = cycle.iter().take(CYCLE_CELLS_NAMED).map(|address| self.label(*address)).collect();
        if cycle.len() > CYCLE_CELLS_NAMED {
            labels.push(format!("{} more", cycle.len() - CYCLE_CELLS_NAMED));
        }
        let cause = format!("formulas form a cycle: {} → {}", labels.join(" → "), labels[0]);
        let failure = Arc::new(Failure { cause, names_its_cell: true });
        for address in cycle {
            self.settle(*address, Err(Arc::clone(&failure)));
        }
    }

    fn settle(&mut self, address: Address, outcome: Outcome) {
        self.result_bytes += match &outcome {
            Ok(Value::List(values)) => values.iter().map(|value| size_of_val(value) + text_bytes(value)).sum(),
            Ok(value) => text_bytes(value),
            Err(shared) if Arc::strong_count(shared) > 1 => 0,
            Err(failure) => FAILURE_BYTES + failure.cause.len(),
        };
        if self.result_bytes > MAX_RESULT_BYTES && self.refusal.is_none() {
            self.refuse("the texts and errors that the table's formulas give are", MAX_RESULT_BYTES);
        }
        let open = &mut self.open[address.table];
        let index = open.index(address);
        (open.values[index], open.progress[index]) = (outcome, Progress::Done);
    }
}

fn text_bytes(value: &Value) -> usize {
    value.text().map_or(0, str::len)
}
