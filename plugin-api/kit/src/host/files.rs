//! The project's tables, text files, images and fonts.

use beatwright_plugin::abi::{FileHost, HostedColumn, HostedTable};
use beatwright_plugin::{Availability, FileStatus, Value};

use super::list;
use crate::world::World;

fn status(revision: Option<u64>) -> FileStatus {
    revision.map_or_else(FileStatus::default, |revision| FileStatus { availability: Availability::READY, revision })
}

impl World {
    fn text_file(&self, path: &str, kept: bool) -> Option<&(u64, String)> {
        if kept { &self.kept_files } else { &self.files }.get(path)
    }
}

impl FileHost for World {
    fn table(&mut self, name: &str) -> FileStatus {
        status(self.tables.get(name).map(|table| table.revision))
    }

    fn table_headings(&mut self, name: &str) -> Value {
        let missing = || format!("there is no table \"{name}\"").into();
        self.tables.get(name).map_or_else(missing, |table| list(table.column_names_and_types()))
    }

    fn table_row_names(&mut self, name: &str) -> Value {
        self.tables.get(name).map_or(Value::Empty, |table| list(table.row_names()))
    }

    fn table_column(&mut self, name: &str, column: &str) -> HostedColumn {
        let table = self.tables.get(name)?;
        Some((table.clone(), table.column_named(column)?))
    }

    fn cell(&mut self, table: &str, row: &str, column: &str) -> Value {
        self.tables.get(table).and_then(|table| table.cell(row, column)).cloned().unwrap_or_default()
    }

    fn file(&mut self, path: &str, kept: bool) -> FileStatus {
        status(self.text_file(path, kept).map(|(revision, _)| *revision))
    }

    fn file_text(&mut self, path: &str, kept: bool) -> Value {
        self.text_file(path, kept).map_or(Value::Empty, |(_, text)| text.as_str().into())
    }

    fn keep_file(&mut self, path: &str) {
        self.kept_files.extend(self.files.get(path).map(|file| (path.into(), file.clone())));
    }

    fn image_size(&mut self, path: &str) -> Value {
        self.images.get(path).map_or_else(|| format!("{path} is not in the project").into(), |&size| size.into())
    }

    fn font_status(&mut self, _: &str) -> Value {
        true.into()
    }
}
