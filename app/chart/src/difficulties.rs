//! Which difficulties a chart has, and which of them each row names.

use std::collections::HashMap;

use beatwright_notes::{Chart, ChartColumns};
use beatwright_plugin::Value;

use crate::note::folded;

/// One difficulty of the view that gave it. The default has only the notes that name none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Difficulty(pub(crate) Option<usize>);

/// A chart has few different difficulty cells, so each is taken apart once and rows refer to it by number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Difficulties {
    pub names: Vec<String>,
    /// Positions in `names`.
    pub lists: Vec<Vec<usize>>,
    by_name: HashMap<String, usize>,
    by_cell: HashMap<String, usize>,
}

impl Difficulties {
    /// The number of the list that a cell spells. Its names join the chart's.
    pub fn list_of(&mut self, cell: &str) -> usize {
        if let Some(list) = self.by_cell.get(cell) {
            return *list;
        }
        let one = vec![Value::from(1)];
        let columns =
            ChartColumns { beat: one.clone(), lane: one, difficulty: vec![cell.into()], ..Default::default() };
        let mut list = Vec::new();
        for name in Chart::read(&columns).difficulties() {
            list.push(*self.by_name.entry(folded(name)).or_insert_with(|| {
                self.names.push(name.to_owned());
                self.names.len() - 1
            }));
        }
        self.lists.push(list);
        self.by_cell.insert(cell.to_owned(), self.lists.len() - 1);
        self.lists.len() - 1
    }

    pub fn named(&self, name: &str) -> Difficulty {
        Difficulty(self.by_name.get(&folded(name)).copied())
    }

    pub fn includes(&self, list: usize, difficulty: Difficulty) -> bool {
        let has = |list: &Vec<usize>| list.is_empty() || difficulty.0.is_some_and(|index| list.contains(&index));
        self.lists.get(list).is_some_and(has)
    }
}
