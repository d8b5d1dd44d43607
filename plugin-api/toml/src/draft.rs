//! Changing a TOML file by its keys. Whatever is not changed stays as it was written, comments and all.

use beatwright_plugin::Vec2;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, TomlError, Value};

/// The first of `name`, `name 2` and so on that is not taken.
pub fn unused(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// A number as a person would write it: 2 and not 2.0, and an `f32`'s 0.1 and not 0.10000000149.
pub fn number(number: impl ToString) -> Value {
    let text = number.to_string();
    text.parse::<i64>().map_or_else(|_| text.parse::<f64>().unwrap_or_default().into(), Value::from)
}

/// A list of pairs of numbers, as a curve is.
pub fn points(points: &[Vec2]) -> Value {
    points.iter().map(|point| Array::from_iter([number(point.x), number(point.y)])).collect()
}

enum Change {
    Set(Value),
    /// Sets this key of a table, or the plain value that stands for such a table.
    SetWithin(&'static str, Value),
    Remove,
    Rename(String),
    /// Has a plain value be a table that holds it under this key.
    Expand(&'static str),
    /// Makes an empty table, unless there is one.
    Make(Layout),
}

/// How a new table is written, where the table above it allows that.
#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Heading,
    /// Only in the headings of the tables under it.
    Implied,
    Dotted,
    Inline,
}

/// The changes that one click or drag makes, each at a path of keys.
#[derive(Default)]
pub struct Draft(Vec<(Vec<String>, Change)>);

impl Draft {
    fn add(&mut self, path: &[&str], change: Change) {
        self.0.push((path.iter().map(ToString::to_string).collect(), change));
    }

    /// Sets a value, and makes the tables above it. The spaces and the comment around an old one stay.
    pub fn set(&mut self, path: &[&str], value: impl Into<Value>) {
        self.add(path, Change::Set(value.into()));
    }

    /// Sets `key` in the table at `path`. A shorthand stays one, and is what a new entry gets.
    pub fn set_or_only(&mut self, path: &[&str], key: &'static str, value: impl Into<Value>) {
        self.add(path, Change::SetWithin(key, value.into()));
    }

    /// Takes a value or a table out.
    pub fn remove(&mut self, path: &[&str]) {
        self.add(path, Change::Remove);
    }

    /// Gives the last key another name. It keeps its place and its comment.
    pub fn rename(&mut self, path: &[&str], name: &str) {
        self.add(path, Change::Rename(name.into()));
    }

    /// Spells out a shorthand, such as `Pad = 1` for `Pad = { volume = 1 }`.
    pub fn expand(&mut self, path: &[&str], key: &'static str) {
        self.add(path, Change::Expand(key));
    }

    /// Makes a table under a heading of its own, unless there is one.
    pub fn heading(&mut self, path: &[&str]) {
        self.add(path, Change::Make(Layout::Heading));
    }

    /// Makes a table whose entries are written as `table.key = ...`, unless there is one.
    pub fn dotted(&mut self, path: &[&str]) {
        self.add(path, Change::Make(Layout::Dotted));
    }

    /// Makes a table that is written as `table = { ... }`, unless there is one.
    pub fn inline(&mut self, path: &[&str]) {
        self.add(path, Change::Make(Layout::Inline));
    }

    /// The text with the changes made, if there are any.
    pub fn applied_to(self, text: &str) -> Result<Option<String>, TomlError> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let mut document: DocumentMut = text.parse()?;
        for (path, change) in self.0 {
            if let Some((key, above)) = path.split_last()
                && let Some(table) = table_at(
                    document.as_item_mut(),
                    above,
                    matches!(change, Change::Set(_) | Change::SetWithin(..) | Change::Make(_)),
                )
            {
                apply(table, key, change);
            }
        }
        Ok(Some(document.to_string()))
    }
}

fn table_at<'a>(mut item: &'a mut Item, path: &[String], makes_it: bool) -> Option<&'a mut Item> {
    for key in path {
        if makes_it && item.get(key).is_none() {
            make(item, key, Layout::Implied);
        }
        item = item.as_table_like_mut()?.get_mut(key)?;
    }
    Some(item)
}

fn make(above: &mut Item, key: &str, layout: Layout) {
    let mut table = Table::new();
    table.set_implicit(layout != Layout::Heading);
    table.set_dotted(layout == Layout::Dotted);
    let is_inline = layout == Layout::Inline || !above.is_table();
    insert(above, key, if is_inline { InlineTable::new().into() } else { table.into() });
}

/// Spaces an inline table's keys evenly again, unless it runs over several lines and so may have comments.
fn tidy(item: &mut Item) {
    let is_one_line = |table: &&mut InlineTable| !table.to_string().trim_end().contains('\n');
    item.as_inline_table_mut().filter(is_one_line).into_iter().for_each(InlineTable::fmt);
}

fn insert(table: &mut Item, key: &str, item: Item) {
    if let Some(table) = table.as_table_like_mut() {
        table.insert(key, item);
    }
    tidy(table);
}

fn replace(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

fn apply(item: &mut Item, key: &str, change: Change) {
    let Some(table) = item.as_table_like_mut() else { return };
    match (change, table.get_mut(key)) {
        (Change::SetWithin(inner, value), Some(table)) if table.is_table_like() => {
            apply(table, inner, Change::Set(value))
        }
        (Change::SetWithin(_, value), _) => apply(item, key, Change::Set(value)),
        (Change::Set(value), Some(Item::Value(old))) => replace(old, value),
        (Change::Set(value), _) => {
            // Its key may have been a heading's, which has no space after it.
            table.remove(key);
            insert(item, key, value.into());
        }
        (Change::Expand(inner), Some(Item::Value(old))) if !old.is_inline_table() => {
            replace(old, InlineTable::from_iter([(inner, old.clone().decorated(" ", " "))]).into());
            old.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
        }
        (Change::Make(layout), None) => make(item, key, layout),
        (Change::Remove, Some(_)) => {
            table.remove(key);
            tidy(item);
        }
        (Change::Rename(name), Some(_)) => rename(table, key, &name),
        _ => {}
    }
}

/// The entries from it on are taken out and put back, which keeps their order.
fn rename(table: &mut dyn TableLike, old: &str, new: &str) {
    let names = table.iter().map(|(name, _)| name).skip_while(|name| *name != old);
    for key in Vec::from_iter(names.filter_map(|name| table.key(name).cloned())) {
        let Some(item) = table.remove(&key) else { continue };
        let key = if key.get() == old { Key::new(new).with_leaf_decor(key.leaf_decor().clone()) } else { key };
        table.entry_format(&key).or_insert(item);
    }
}
