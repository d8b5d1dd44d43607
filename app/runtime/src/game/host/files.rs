//! The project's tables, text files, images and fonts.

use beatwright_plugin::abi::{FileHost, HostedColumn, HostedTable, Phase};
use beatwright_plugin::{FileStatus, Value};

use super::Call;
use crate::facts::{Fact, Question};

impl FileHost for Call<'_, '_> {
    fn table(&mut self, name: &str) -> FileStatus {
        self.ask(Question::Table(name.into())).status()
    }

    fn table_headings(&mut self, name: &str) -> Value {
        match self.ask(Question::Table(name.into())) {
            Fact::Table(data) => {
                let columns = data.column_names.iter().zip(&data.column_types);
                Value::List(columns.flat_map(<[_; 2]>::from).map(|text| text.as_str().into()).collect())
            }
            Fact::Fault(cause) => cause.into(),
            _ => format!("{name} cannot be read until its file is fixed").into(),
        }
    }

    fn table_row_names(&mut self, name: &str) -> Value {
        let Some(data) = self.table_data(name) else { return Value::Empty };
        Value::List((0..).map_while(|row| data.row(row)).map(|(name, _)| name.into()).collect())
    }

    fn table_column(&mut self, name: &str, column: &str) -> HostedColumn {
        let data = self.table_data(name)?;
        let column = data.column_named(column)?;
        Some((data, column))
    }

    fn cell(&mut self, table: &str, row: &str, column: &str) -> Value {
        self.table_data(table).and_then(|data| data.cell(row, column)).unwrap_or_default()
    }

    fn file(&mut self, path: &str, kept: bool) -> FileStatus {
        self.text_file(path, kept).status()
    }

    fn file_text(&mut self, path: &str, kept: bool) -> Value {
        if let Fact::Text(_, text) = self.text_file(path, kept) { Value::from(&*text) } else { Value::Empty }
    }

    fn keep_file(&mut self, path: &str) {
        if let (Phase::PREPARE, fact @ Fact::Text(..)) = (self.phase, self.text_file(path, false))
            && self.text_file(path, true).status() != fact.status()
        {
            self.shared.state.kept_files.insert(path.into(), fact);
            self.shared.incidents.retain(|incident| incident.problem.file != path);
        }
    }

    fn image_size(&mut self, path: &str) -> Value {
        self.look(Question::Image(path.into()))
    }

    fn font_status(&mut self, path: &str) -> Value {
        self.look(Question::Font(path.into()))
    }
}

impl Call<'_, '_> {
    fn text_file(&mut self, path: &str, kept: bool) -> Fact {
        match kept {
            true => self.shared.state.kept_files.get(path).cloned().unwrap_or(Fact::Missing),
            false => self.ask(Question::Text(path.into())),
        }
    }

    fn look(&mut self, question: Question) -> Value {
        let status = self.ask_value(question);
        self.note_loading(status == Value::Empty);
        status
    }
}
