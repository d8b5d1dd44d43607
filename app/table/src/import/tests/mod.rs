//! Importing, from a file's bytes to a table's values.

mod again;
mod round_trip;
mod text_files;
mod workbooks;

use std::sync::Arc;

use super::{Imported, Options, Remark, Written};
use crate::{Sheet, Table};

fn import(bytes: impl AsRef<[u8]>, options: &Options, earlier: Option<&Sheet>) -> Result<Written, Remark> {
    Imported::read(bytes.as_ref(), options, earlier)?.write_in_order()
}

fn sheet(text: &str) -> Sheet {
    Sheet::evaluate(Arc::new(Table::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"))), &mut |_| None)
}

#[track_caller]
fn text(bytes: impl AsRef<[u8]>) -> String {
    let shown = String::from_utf8_lossy(bytes.as_ref());
    import(&bytes, &Options::default(), None).unwrap_or_else(|fault| panic!("{fault} in\n{shown}")).text
}

#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    import(bytes, &Options::default(), None).unwrap_err().to_string()
}

/// A column's type and values, as in `number: 1 | 1.5`.
#[track_caller]
fn column(text: &str, name: &str) -> String {
    let sheet = sheet(text);
    let index = sheet.table().columns().iter().position(|column| column.name == name).expect(text);
    let values: Vec<_> = sheet.grid().column(index).map(|value| value.unwrap().to_string()).collect();
    format!("{}: {}", sheet.table().columns()[index].kind, values.join(" | "))
}
