//! From changed records back to text. Only the values that differ are touched, so comments and layout stay.

use beatwright_plugin::Choice;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::{File, Record, Slot, Unit};

/// A record as it would be written.
#[derive(PartialEq)]
enum Node {
    /// Its TOML, or none if it has its default and is left out.
    Value(Option<String>),
    Record(Members),
    Group(Members),
}

type Members = Vec<(String, Node)>;

fn list(items: impl IntoIterator<Item = Value>) -> Value {
    Array::from_iter(items).into()
}

/// By way of its digits, so that 0.1 does not become 0.10000000149, nor 2 become 2.0.
fn number(number: f32) -> Value {
    (number + 0.0).to_string().parse().unwrap_or_else(|_| 0.into())
}

/// Without quotes if it is a whole number.
fn words(text: impl ToString) -> Value {
    text.to_string().parse::<i64>().map_or_else(|_| text.to_string().into(), Value::from)
}

fn value_of(slot: Slot<'_>) -> Option<Value> {
    let pair = |point: &glam::Vec2| list([point.x, point.y].map(number));
    Some(match slot {
        Slot::Switch(on) => (*on).into(),
        Slot::Number(own) => number(*own),
        Slot::Whole(whole) => i64::from(*whole).into(),
        Slot::Point(point) => pair(point),
        Slot::Span(span) => list([span.0, span.1].map(number)),
        Slot::Name(name) => (**name).into(),
        Slot::Paths(paths) => list(paths.iter().map(|path| (**path).into())),
        Slot::Numbers(numbers) => list(numbers.map(number)),
        Slot::Color(color) => (*color)?.to_string().into(),
        Slot::Length(length) if length.unit == Unit::Frames => number(length.amount as f32),
        Slot::Length(length) => words(length),
        Slot::Frames(frames) => words(frames),
        Slot::Cells(cells) => words(cells),
        Slot::Curve(curve) => curve.name().map_or_else(|| list(curve.points.iter().map(pair)), Value::from),
        Slot::Conditions(all) => Vec::from_iter(all.iter().map(|each| each.name().to_lowercase())).join(", ").into(),
        Slot::Choice(choice) => choice.picked().to_lowercase().into(),
        Slot::Record(..) | Slot::Group(_) => return None,
    })
}

fn members_of(record: &mut dyn Record) -> Members {
    let mut members = Members::new();
    record.fields(&mut |about, slot| {
        let member = |(name, record): (super::Name, _)| (name.to_string(), Node::Record(members_of(record)));
        let node = match slot {
            Slot::Record(_, record) => Node::Record(members_of(record)),
            Slot::Group(group) => Node::Group(group.members().into_iter().map(member).collect()),
            slot => Node::Value(value_of(slot).filter(|_| !about.is_default).map(|value| value.to_string())),
        };
        members.push((about.key.into(), node));
    });
    members
}

fn is_blank(node: &Node) -> bool {
    match node {
        Node::Value(text) => text.is_none(),
        Node::Record(members) => members.iter().all(|(_, member)| is_blank(member)),
        Node::Group(members) => members.is_empty(),
    }
}

/// The sheet, the sprites and each action have a heading. Each part of an action is one line.
fn empty_item(path: &[&str], node: &Node) -> Item {
    let mut table = Table::new();
    match (path, node) {
        (["actions"], _) => table.set_implicit(true),
        ([_] | ["actions", _], _) => {}
        (_, Node::Group(_)) => table.set_dotted(true),
        _ => return Item::Value(InlineTable::new().into()),
    }
    Item::Table(table)
}

/// Keeps the spaces and the comment around the value that was there.
fn set_value(table: &mut dyn TableLike, key: &str, text: &str) {
    let Ok(mut value) = text.parse::<Value>() else { return };
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(key, Item::Value(value)),
    }
}

/// Spaces an inline table's keys evenly again, unless it runs over several lines and so may have comments.
fn tidy(item: &mut Item) {
    if let Some(table) = item.as_inline_table_mut().filter(|table| !table.to_string().trim_end().contains('\n')) {
        table.fmt();
    }
}

fn update(table: &mut dyn TableLike, path: &[&str], before: &[(String, Node)], after: &Members, is_group: bool) {
    for (key, _) in before.iter().filter(|(key, _)| after.iter().all(|(other, _)| other != key)) {
        table.remove(key);
    }
    for (key, node) in after {
        let old = before.iter().find(|(other, _)| other == key).map(|(_, old)| old);
        match node {
            _ if old == Some(node) => {}
            _ if is_blank(node) && !is_group && !(path.is_empty() && old.is_some() && key == "sheet") => {
                _ = table.remove(key)
            }
            Node::Value(text) => set_value(table, key, text.as_deref().unwrap_or_default()),
            Node::Record(members) | Node::Group(members) => {
                let path = [path, &[key]].concat();
                let item = table.entry(key).or_insert_with(|| empty_item(&path, node));
                let old = if let Some(Node::Record(old) | Node::Group(old)) = old { &old[..] } else { &[] };
                let Some(inner) = item.as_table_like_mut() else { continue };
                let keys = |table: &dyn TableLike| Vec::from_iter(table.iter().map(|(key, _)| key.to_owned()));
                let had = keys(inner);
                update(inner, &path, old, members, matches!(node, Node::Group(_)));
                if keys(inner) != had {
                    tidy(item);
                }
            }
        }
    }
}

/// A file's text, with whatever differs between its records as they were read and as they are now.
pub fn rewritten(text: &str, before: &mut File, after: &mut File) -> Result<String, toml_edit::TomlError> {
    let mut document: DocumentMut = text.parse()?;
    update(document.as_table_mut(), &[], &members_of(before), &members_of(after), false);
    Ok(document.to_string())
}

/// A file's text, with another name for one member of the group at a path. It keeps its place and its comment.
pub fn renamed(text: &str, group: &[&str], old: &str, new: &str) -> Result<String, toml_edit::TomlError> {
    let mut document: DocumentMut = text.parse()?;
    let table = group.iter().try_fold(document.as_item_mut(), |item, key| item.as_table_like_mut()?.get_mut(key));
    if let Some(table) = table.and_then(Item::as_table_like_mut) {
        let keys = Vec::from_iter(table.iter().filter_map(|(key, _)| table.key(key).cloned()));
        for key in keys {
            let Some(item) = table.remove(&key) else { continue };
            let other = || Key::new(new).with_leaf_decor(key.leaf_decor().clone());
            table.entry_format(&if key.get() == old { other() } else { key.clone() }).or_insert(item);
        }
    }
    Ok(document.to_string())
}
