//! Merges TOML files that are tables within tables, such as scenes, key by key.

use std::cell::RefCell;
use std::collections::VecDeque;

use foldhash::HashMap;
use toml_edit::{Decor, DocumentMut, Item, Key, RawString, Table, TableLike, Value};

use super::{Marked, Merged, Side, Unmergeable, changed_and_deleted, order, styled_like, two_values, winner};
use crate::compare::Weight;
use crate::{FORMAT, TableError, line_at};

/// From this depth on a table is a thing, such as an entity, and not a heading for things.
const THING_DEPTH: usize = 2;

pub(super) fn is_without_columns(text: &str) -> bool {
    // A table names its columns near its top, and is too large to be read twice for this.
    let has_columns = |line: &str| line.starts_with("columns = [") || line.starts_with("[[columns]]");
    !text.lines().any(has_columns) && read(text, None).is_ok_and(|document| !document.contains_key("columns"))
}

fn read(text: &str, side: Option<Side>) -> Result<DocumentMut, Unmergeable> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let fault = |at, cause| Unmergeable { side, error: TableError { line: line_at(&text, at), cause } };
    let parsed = text.parse::<DocumentMut>();
    let document = parsed.map_err(|error| fault(error.span().unwrap_or_default().start, error.message().into()))?;
    match document.get("format").and_then(Item::as_integer).filter(|format| *format > FORMAT as i64) {
        Some(newer) => Err(fault(text.find("format").unwrap_or(0), crate::parse::newer_format(newer as u64))),
        None => Ok(document),
    }
}

pub(super) fn merge(ancestor: &str, ours: &str, theirs: &str) -> Result<Merged, Unmergeable> {
    let sides = [read(ours, Some(Side::Ours))?, read(theirs, Some(Side::Theirs))?];
    let ancestor = read(ancestor, None)?;
    let settle = |way| {
        let (mut merger, mut document) =
            (Merger { way, path: Vec::new(), conflicts: VecDeque::new() }, sides[0].clone());
        merger.tables(Some(ancestor.as_table()), document.as_table_mut(), sides[1].as_table(), false);
        let endings = [&ancestor, &sides[0], &sides[1]].map(|document| Some(document.trailing()));
        document.set_trailing(comments(endings).unwrap_or_default());
        number_in_order(document.as_table_mut(), &mut 0);
        (styled_like(&document.to_string(), ours).into_owned(), merger.conflicts)
    };
    let (our_way, conflicts) = settle(Side::Ours);
    if conflicts.is_empty() {
        let mut marked = Marked::default();
        *marked.agreed() = our_way;
        return Ok(Merged { marked, notes: Vec::new(), table: None });
    }
    // The lines that differ come in the order of the conflicts, and have their keys.
    let waiting = RefCell::new(conflicts);
    let cause = |lines: &[String; 2]| {
        let (mut keys, mut causes) = (Vec::new(), Vec::new());
        let is_here =
            |keys: &[String], key: &String| !keys.contains(key) && lines.iter().any(|side| side.contains(key));
        while let Some((key, cause)) = waiting.borrow_mut().pop_front_if(|(key, _)| is_here(&keys, key)) {
            keys.push(key);
            causes.push(cause);
        }
        if causes.is_empty() { "both sides changed these lines".into() } else { causes.join("; ") }
    };
    Ok(Merged { marked: Marked::between([&our_way, &settle(Side::Theirs).0], cause), notes: Vec::new(), table: None })
}

/// Tables are written by their positions, and those that came from their side have that side's.
fn number_in_order(table: &mut Table, next: &mut isize) {
    table.set_position(Some(*next));
    *next += 1;
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => number_in_order(inner, next),
            Item::ArrayOfTables(inners) => inners.iter_mut().for_each(|inner| number_in_order(inner, next)),
            _ => {}
        }
    }
}

/// One text for all ways of writing a value.
fn meaning(item: &Item) -> String {
    fn of_table(table: &dyn TableLike) -> String {
        let mut pairs: Vec<_> = table.iter().map(|(key, item)| format!("{key} = {}", meaning(item))).collect();
        pairs.sort_unstable();
        format!("{{{}}}", pairs.join(", "))
    }
    fn of_value(value: &Value) -> String {
        match value {
            Value::String(text) => format!("{:?}", text.value()),
            Value::Integer(number) => number.value().to_string(),
            Value::Float(number) => number.value().to_string(),
            Value::Boolean(truth) => truth.value().to_string(),
            Value::Datetime(moment) => moment.value().to_string(),
            Value::Array(values) => format!("[{}]", values.iter().map(of_value).collect::<Vec<_>>().join(", ")),
            Value::InlineTable(table) => of_table(table),
        }
    }
    match item {
        Item::None => String::new(),
        Item::Value(value) => of_value(value),
        Item::Table(table) => of_table(table),
        Item::ArrayOfTables(tables) => tables.iter().map(|table| of_table(table)).collect(),
    }
}

fn decor_of(item: &Item) -> Option<&Decor> {
    item.as_value().map(Value::decor).or_else(|| item.as_table().map(Table::decor))
}

/// Every comment on a key, on its value and within that.
fn remarks(key: &Key, item: &Item) -> Vec<String> {
    let decors = [Some(key.leaf_decor()), decor_of(item)].into_iter().flatten();
    let lines = decors.flat_map(|decor| [decor.prefix(), decor.suffix()]).flatten().filter_map(RawString::as_str);
    let own = lines.flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned);
    let inner =
        item.as_table_like().into_iter().flat_map(|table| table.iter().filter_map(|(key, _)| table.get_key_value(key)));
    own.chain(inner.flat_map(|(key, item)| remarks(key, item))).collect()
}

/// The spaces and comments in one place, from the ancestor, ours and theirs. Where both have changed them, both stay.
fn comments(versions: [Option<&RawString>; 3]) -> Option<String> {
    let [ancestor, ours, theirs] = versions.map(|text| text.and_then(RawString::as_str));
    let Some(side) = winner(Some(ancestor), ours, theirs) else {
        let (ancestor, ours) = (ancestor.unwrap_or(""), ours.unwrap_or(""));
        let is_new = |line: &&str| !ours.contains(line.trim()) && !ancestor.contains(line.trim());
        let new: String = theirs.unwrap_or("").split_inclusive('\n').filter(is_new).collect();
        let end = if new.ends_with('\n') { ours.rfind('\n').map_or(0, |at| at + 1) } else { ours.len() };
        return Some([&ours[..end], &new, &ours[end..]].concat());
    };
    [ours, theirs][side as usize].map(str::to_owned)
}

fn merge_decor(ancestor: Option<&Decor>, ours: Option<&Decor>, theirs: Option<&Decor>, into: &mut Decor) {
    let versions = [ancestor, ours, theirs];
    into.clear();
    comments(versions.map(|decor| decor?.prefix())).into_iter().for_each(|text| into.set_prefix(text));
    comments(versions.map(|decor| decor?.suffix())).into_iter().for_each(|text| into.set_suffix(text));
}

type Keyed<'d> = Option<(&'d Key, &'d Item)>;

struct Merger {
    /// The side that wins conflicts.
    way: Side,
    /// The keys that lead here, or the names of the things that have them.
    path: Vec<String>,
    /// Each with its key.
    conflicts: VecDeque<(String, String)>,
}

impl Merger {
    fn tables(
        &mut self,
        ancestor: Option<&dyn TableLike>,
        ours: &mut dyn TableLike,
        theirs: &dyn TableLike,
        is_inline: bool,
    ) {
        let (mut keys, mut ids) = (Vec::new(), HashMap::default());
        let mut number = |table: &dyn TableLike| -> Vec<_> {
            let id = |key: &str| {
                *ids.entry(key.to_owned()).or_insert_with_key(|key| (keys.push(key.clone()), keys.len() - 1).1)
            };
            table.iter().map(|(key, _)| key).map(id).collect()
        };
        let inherited = ancestor.map_or(0, |ancestor| number(ancestor).len());
        let order = order::merge([&number(ours), &number(theirs)], inherited, |_, _| Weight::Untouched, order::in_turn);
        // What an instance of a prefab changes in one of its parts stands under both their ids, with a slash between.
        let mut deleters = HashMap::default();
        for (instance, part) in keys.iter().filter_map(|key| Some((key.split_once('/')?.0, key))) {
            let Some(ancestor) = ancestor.filter(|ancestor| ancestor.contains_key(instance)) else { continue };
            for (deleter, deleting, other) in [(Side::Ours, &*ours, theirs), (Side::Theirs, theirs, &*ours)] {
                let is_edited = other.get(part).is_some_and(|it| ancestor.get(part).map(meaning) != Some(meaning(it)));
                deleters.extend((is_edited && !deleting.contains_key(instance)).then_some((instance, deleter)));
            }
        }
        let mut merged = Vec::new();
        for key in order.ids.into_iter().map(|id| &keys[id]) {
            let versions =
                [ancestor.and_then(|it| it.get_key_value(key)), ours.get_key_value(key), theirs.get_key_value(key)];
            let name = versions.iter().flatten().find_map(|(_, item)| item.get("name")?.as_str());
            self.path.push(name.map_or_else(|| key.clone(), |name| format!("\"{name}\"")));
            match deleters.get(key.split('/').next().unwrap_or(key)) {
                Some(&deleter) => {
                    let way = if key.contains('/') {
                        self.way
                    } else {
                        self.conflict(key, |it| changed_and_deleted(it, deleter))
                    };
                    merged.extend(versions[way as usize + 1].map(|(key, item)| (key.clone(), item.clone())));
                }
                None => merged.extend(self.items(key, versions)),
            }
            self.path.pop();
        }
        ours.clear();
        for (key, mut item) in merged {
            if is_inline {
                item.make_value();
            }
            ours.entry_format(&key).or_insert(item);
        }
    }

    fn conflict(&mut self, key: &str, cause: impl FnOnce(&str) -> String) -> Side {
        let words: Vec<_> =
            self.path.iter().map(String::as_str).filter(|it| !["entities", "components"].contains(it)).collect();
        self.conflicts.push_back((key.to_owned(), cause(&words.join(" > "))));
        self.way
    }

    fn items(&mut self, key: &str, [ancestor, ours, theirs]: [Keyed<'_>; 3]) -> Option<(Key, Item)> {
        let owned = |(key, item): (&Key, &Item)| (key.clone(), item.clone());
        let (ours, theirs) = match (ancestor, ours, theirs) {
            (_, Some(ours), Some(theirs)) => (ours, theirs),
            (None, ours, theirs) => return ours.or(theirs).map(owned),
            (Some(before), ours, theirs) => {
                let (kept, deleter) = (ours.or(theirs)?, if ours.is_none() { Side::Ours } else { Side::Theirs });
                // A heading that is not written goes with the last thing under it, and means nothing by that.
                if let Some(heading) = kept.1.as_table().filter(|table| table.is_implicit()) {
                    let mut empty = heading.clone();
                    empty.clear();
                    let empty = Item::Table(empty);
                    let [ours, theirs] = [ours, theirs].map(|side| side.or(Some((kept.0, &empty))));
                    return self.items(key, [ancestor, ours, theirs]);
                }
                let inherited = remarks(before.0, before.1);
                let is_edited = meaning(before.1) != meaning(kept.1)
                    || remarks(kept.0, kept.1).iter().any(|remark| !inherited.contains(remark));
                let is_kept = is_edited && self.conflict(key, |what| changed_and_deleted(what, deleter)) != deleter;
                return is_kept.then(|| owned(kept));
            }
        };
        let before = ancestor.map(|(_, item)| item);
        let is_new_thing =
            before.is_none() && self.path.len() >= THING_DEPTH && !ours.1.as_table().is_some_and(Table::is_implicit);
        let (mut merged_key, mut merged) = owned(ours);
        match (merged.as_table_like_mut(), theirs.1.as_table_like()) {
            (Some(table), Some(their_table)) if !is_new_thing => {
                self.tables(before.and_then(Item::as_table_like), table, their_table, ours.1.is_inline_table());
            }
            _ => {
                let [our_value, their_value] = [ours.1, theirs.1].map(meaning);
                let side = winner(before.map(meaning).as_ref(), &our_value, &their_value)
                    .unwrap_or_else(|| self.conflict(key, |what| two_values(what, &our_value, &their_value)));
                (merged_key, merged) = owned([ours, theirs][side as usize]);
            }
        }
        // A comment above a heading cannot go before a value, nor the other way round.
        if ours.1.is_value() == theirs.1.is_value() {
            let key_decors = [ancestor, Some(ours), Some(theirs)].map(|version| Some(version?.0.leaf_decor()));
            merge_decor(key_decors[0], key_decors[1], key_decors[2], merged_key.leaf_decor_mut());
            let decor = match &mut merged {
                Item::Value(value) => Some(value.decor_mut()),
                other => other.as_table_mut().map(Table::decor_mut),
            };
            decor
                .into_iter()
                .for_each(|it| merge_decor(before.and_then(decor_of), decor_of(ours.1), decor_of(theirs.1), it));
        }
        Some((merged_key, merged))
    }
}
