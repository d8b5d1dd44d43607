//! Sorting and filtering rows without changing the table. `None` for a column stands for the rows' names.

use std::cmp::Ordering;

use beatwright_plugin::Value;

use crate::formula::{Criterion, Key};
use crate::number::Number;
use crate::{Sheet, names};

impl Sheet {
    /// Sorts rows by one column, and keeps the order of those that are equal in it. Choices go in the order of their
    /// options, `Note 9` comes before `Note 10`, and empty and faulty cells are last either way.
    pub fn sort_rows(&self, rows: &mut [usize], column: Option<usize>, descending: bool) {
        let mut keyed: Vec<_> = rows.iter().map(|row| (self.sort_key(*row, column), *row)).collect();
        keyed.sort_by(|(one, _), (other, _)| ordered(one, other, descending));
        rows.iter_mut().zip(keyed).for_each(|(place, (_, row))| *place = row);
    }

    /// How [`Self::sort_rows`] orders two rows.
    pub fn compare_rows(&self, one: usize, other: usize, column: Option<usize>, descending: bool) -> Ordering {
        ordered(&self.sort_key(one, column), &self.sort_key(other, column), descending)
    }

    /// A test of rows by a condition such as `>=4`, `<>Easy` or `=`. Text without an operator is looked for anywhere in
    /// the cell.
    pub fn condition(&self, column: Option<usize>, condition: &str) -> impl Fn(usize) -> bool + use<'_> {
        let (criterion, part) = (Criterion::of(&condition.into()), names::folded(condition));
        move |row| {
            let accepts = |value: &Value| match value {
                Value::Text(text) if criterion.is_bare => names::folded(text).contains(&part),
                other => criterion.accepts(&Key::of(other)),
            };
            match column {
                None => accepts(&self.table.row_name(row).into()),
                Some(column) => self.value(row, column).is_ok_and(accepts),
            }
        }
    }

    fn sort_key(&self, row: usize, column: Option<usize>) -> Key {
        let Some(column) = column else { return Key::Text(padded(self.table.row_name(row))) };
        let Ok(value) = self.value(row, column) else { return Key::Empty };
        let options = &self.table.columns[column].options;
        let first = value.text().and_then(|text| text.split(", ").next());
        match (options.iter().position(|option| Some(&**option) == first), Key::of(value)) {
            (Some(option), _) => Key::Number(Number::whole(option as i64)),
            (None, Key::Text(text)) => Key::Text(padded(&text)),
            (None, key) => key,
        }
    }
}

fn ordered(one: &Key, other: &Key, descending: bool) -> Ordering {
    let has_empty = matches!(one, Key::Empty) || matches!(other, Key::Empty);
    if descending && !has_empty { other.compare(one) } else { one.compare(other) }
}

/// Folded, with each run of digits filled up with zeros so that it sorts as its number.
fn padded(text: &str) -> String {
    const DIGITS: usize = 12;
    let (mut padded, folded) = (String::new(), names::folded(text));
    let mut rest = folded.as_str();
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let digits = rest[start..].bytes().take_while(u8::is_ascii_digit).count();
        padded.push_str(&rest[..start]);
        padded.extend(std::iter::repeat_n('0', DIGITS.saturating_sub(digits)));
        padded.push_str(&rest[start..start + digits]);
        rest = &rest[start + digits..];
    }
    padded + rest
}
