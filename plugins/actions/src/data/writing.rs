//! From changed records back to text. Only the values that differ are touched, so comments and layout stay.

use beatwright_plugin::Choice;
use beatwright_toml::toml_edit::{Array, Value};
use beatwright_toml::{Draft, number};

use super::curve::name_of;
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
        Slot::Curve(curve) => {
            name_of(curve).map_or_else(|| list(curve.points().iter().map(|&point| pair(&point.into()))), Value::from)
        }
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
fn make_table(draft: &mut Draft, path: &[&str], node: &Node) {
    match (path, node) {
        (["actions"], _) => {}
        ([_] | ["actions", _], _) => draft.heading(path),
        (_, Node::Group(_)) => draft.dotted(path),
        _ => draft.inline(path),
    }
}

fn update(draft: &mut Draft, above: &[&str], before: &[(String, Node)], after: &Members, is_group: bool) {
    for (key, _) in before.iter().filter(|(key, _)| after.iter().all(|(other, _)| other != key)) {
        draft.remove(&[above, &[key]].concat());
    }
    for (key, node) in after {
        let (old, path) = (before.iter().find(|(other, _)| other == key).map(|(_, old)| old), [above, &[key]].concat());
        match node {
            _ if old == Some(node) => {}
            // A file without a sheet of its own has that of a file that it uses.
            _ if is_blank(node) && !is_group && path != ["sheet"] => draft.remove(&path),
            Node::Value(text) => {
                text.iter().flat_map(|text| text.parse::<Value>()).for_each(|new| draft.set(&path, new))
            }
            Node::Record(members) | Node::Group(members) => {
                let old = if let Some(Node::Record(old) | Node::Group(old)) = old { &old[..] } else { &[] };
                make_table(draft, &path, node);
                update(draft, &path, old, members, matches!(node, Node::Group(_)));
            }
        }
    }
}

/// Whatever differs between a file's records as they were read and as they are now.
pub fn changes(before: &mut File, after: &mut File) -> Draft {
    let mut draft = Draft::default();
    if before != after {
        update(&mut draft, &[], &members_of(before), &members_of(after), false);
    }
    draft
}
