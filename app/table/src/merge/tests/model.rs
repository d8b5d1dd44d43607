//! Random edits on two sides, held against a model that knows which row and which column is which.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::*;

const CASES: u64 = 1500;

#[derive(Clone, PartialEq)]
struct Row {
    id: u32,
    name: String,
    cells: BTreeMap<u32, u32>,
}

#[derive(Clone)]
struct Model {
    columns: Vec<(u32, String)>,
    rows: Vec<Row>,
}

/// Every value and every name is used once, so that each can be looked for.
struct Editor {
    random: Rng,
    last: u32,
}

impl Editor {
    fn fresh(&mut self) -> u32 {
        self.last += 1;
        self.last
    }

    fn row(&mut self, model: &Model, name: String) -> Row {
        Row { id: self.fresh(), name, cells: model.columns.iter().map(|(id, _)| (*id, self.fresh())).collect() }
    }

    fn start(&mut self, first_column: &str) -> Model {
        let columns = [first_column, "B", "C"].map(|name| (self.fresh(), name.to_owned())).into();
        let mut model = Model { columns, rows: Vec::new() };
        model.rows = (0..self.random.u32(8..14)).map(|number| self.row(&model, format!("Old {number}"))).collect();
        model
    }

    /// With `is_clear`, no row or column is both renamed and edited, which nobody could tell from replacing it.
    fn edited(&mut self, start: &Model, is_clear: bool, names_collide: bool) -> Model {
        let (mut model, mut touched) = (start.clone(), BTreeSet::new());
        for step in 0..self.random.u32(1..5) {
            let (row, column) = (self.random.usize(..model.rows.len()), self.random.usize(..model.columns.len()));
            let ((row_id, column_id), fresh) = ((model.rows[row].id, model.columns[column].0), self.fresh());
            let mut claim = |id| touched.insert(id) || !is_clear;
            match self.random.u8(..12) {
                0..=2 if claim(row_id) => _ = model.rows[row].cells.insert(column_id, fresh),
                3 if claim(row_id) => _ = model.rows[row].cells.remove(&column_id),
                4 => _ = model.rows.remove(row),
                5 | 6 => {
                    let new = self.row(&model, format!("New {}", if names_collide { step } else { fresh }));
                    model.rows.insert(row, new);
                }
                7 if claim(row_id) => model.rows[row].name = format!("Named{fresh}x"),
                8 => self.random.shuffle(&mut model.rows),
                9 => model.columns.insert(column.max(1), (fresh, format!("Added{fresh}"))),
                10 if column > 0 && claim(0) => model.columns[column].1 = format!("Renamed{fresh}"),
                11 if column > 0 && claim(0) => {
                    model.columns.remove(column);
                    model.rows.iter_mut().for_each(|row| row.cells.retain(|id, _| *id != column_id));
                }
                _ => {}
            }
        }
        model
    }
}

impl Model {
    fn text(&self, has_sections: bool) -> String {
        let columns =
            self.columns.iter().map(|(_, name)| vec![format!("name = \"{name}\""), "type = \"number\"".into()]);
        let rows = self.rows.iter().map(|row| {
            let cells = self.columns.iter().filter_map(|(id, name)| Some(format!("{name} = {}", row.cells.get(id)?)));
            [format!("_name = \"{}\"", row.name)].into_iter().chain(cells).collect()
        });
        let write = |key: &str, records: Vec<Vec<String>>| match has_sections {
            true => records.iter().map(|pairs| format!("\n[[{key}]]\n{}\n", pairs.join("\n"))).collect(),
            false => format!(
                "{key} = [\n{}]\n",
                records.iter().map(|it| format!("  {{ {} }},\n", it.join(", "))).collect::<String>()
            ),
        };
        ["format = 1\n".into(), write("columns", columns.collect()), write("rows", rows.collect())].concat()
    }

    fn column(&self, id: u32) -> Option<&String> {
        self.columns.iter().find(|column| column.0 == id).map(|column| &column.1)
    }

    fn row(&self, id: u32) -> Option<&Row> {
        self.rows.iter().find(|row| row.id == id)
    }
}

/// Each row's cells by their columns' names, and its name.
type Contents = BTreeSet<(BTreeMap<String, String>, String)>;

/// `Err` is a conflict.
fn pick<T: PartialEq>(start: T, ours: T, theirs: T) -> Result<T, ()> {
    if ours == theirs || start == theirs {
        Ok(ours)
    } else if start == ours {
        Ok(theirs)
    } else {
        Err(())
    }
}

fn expected(all @ [start, ours, theirs]: [&Model; 3]) -> Result<Contents, ()> {
    let mut columns = BTreeMap::new();
    for (id, _) in all.iter().flat_map(|model| &model.columns) {
        columns.insert(*id, pick(start.column(*id), ours.column(*id), theirs.column(*id))?);
    }
    let mut contents = Contents::new();
    for id in all.iter().flat_map(|model| &model.rows).map(|row| row.id).collect::<BTreeSet<_>>() {
        let before = start.row(id);
        // A side that has deleted a column has not touched its cells.
        let [one, other] = [ours, theirs].map(|side| {
            let mut row = side.row(id)?.clone();
            row.cells
                .extend(before.iter().flat_map(|it| &it.cells).filter(|(column, _)| side.column(**column).is_none()));
            Some(row)
        });
        let row = match (before, &one, &other) {
            (Some(before), Some(one), Some(other)) => {
                let cell = |id: &u32| {
                    Ok(pick(before.cells.get(id), one.cells.get(id), other.cells.get(id))?.map(|it| (*id, *it)))
                };
                let cells = columns.keys().map(cell).filter_map(Result::transpose).collect::<Result<_, ()>>()?;
                Some(Row { id, name: pick(&before.name, &one.name, &other.name)?.clone(), cells })
            }
            _ => pick(before, one.as_ref(), other.as_ref())?.cloned(),
        };
        let Some(row) = row else { continue };
        let mut cells = BTreeMap::new();
        for (column, value) in &row.cells {
            match columns[column] {
                Some(name) => _ = cells.insert(name.clone(), value.to_string()),
                None if before.and_then(|before| before.cells.get(column)) == Some(value) => {}
                None => return Err(()),
            }
        }
        contents.insert((cells, if row.name.starts_with("New") { String::new() } else { row.name }));
    }
    Ok(contents)
}

fn contents(table: &Table) -> Contents {
    let row = |row| {
        let cells = table.column_names().enumerate().map(|(column, name)| (name.to_owned(), table.source(row, column)));
        let name = Some(table.row_name(row)).filter(|name| !name.starts_with("New")).unwrap_or_default();
        (cells.filter(|(_, value)| !value.is_empty()).collect(), name.to_owned())
    };
    (0..table.row_count()).map(row).collect()
}

#[test]
fn no_edit_is_lost_and_only_real_conflicts_are_called_so() {
    let mut outcomes = [0; 2];
    for seed in 0..CASES {
        let mut editor = Editor { random: Rng::with_seed(seed), last: 100_000 };
        let (has_beats, is_clear, has_sections) = (editor.random.bool(), seed % 4 > 0, seed % 5 == 0);
        let start = editor.start(if has_beats { "Beat" } else { "A" });
        let first_new = editor.last;
        let [ours, theirs] = [(); 2].map(|()| editor.edited(&start, is_clear, has_beats));
        let texts = [&start, &ours, &theirs].map(|model| model.text(has_sections));
        let marked = merged(&texts[0], &texts[1], &texts[2]).marked;
        let (text, is_clean) = (marked.text(), marked.conflicts().is_empty());
        let story = || format!("seed {seed}\n{}\n{text}", texts.join("\n"));
        let ways = Side::BOTH
            .map(|side| Table::parse(&marked.side(side)).unwrap_or_else(|error| panic!("{error}, {}", story())));
        for (side, way) in [&ours, &theirs].into_iter().zip(&ways) {
            let values = side.rows.iter().flat_map(|row| row.cells.values()).filter(|value| **value > first_new);
            let names = side.rows.iter().map(|row| &row.name).chain(side.columns.iter().map(|column| &column.1));
            for made in values.map(u32::to_string).chain(names.filter(|name| name.contains("amed")).cloned()) {
                assert!(way.text().contains(&made), "{made} is lost, {}", story());
            }
            let problems = crate::Sheet::evaluate(way.clone().into(), &mut |_| None).problems();
            assert!(problems.is_empty(), "{problems:?}, {}", story());
        }
        if is_clear {
            let result = if is_clean { Ok(contents(&ways[0])) } else { Err(()) };
            assert_eq!(result, expected([&start, &ours, &theirs]), "{}", story());
            outcomes[usize::from(is_clean)] += 1;
        }
    }
    assert!(outcomes[0] > CASES / 20 && outcomes[1] > CASES / 2, "{outcomes:?}");
}
