//! The dialogs that answer the panel's questions.

use beatwright_plugin::Value;
use beatwright_project::{FileKind, stem};
use beatwright_session::panels::tables::{MISFITS, Question};
use beatwright_session::{Call, Workspace};
use beatwright_table::{Column, ColumnKind};
use beatwright_ui::{Answer, Dialog, TextField, colors, dropdown_at, sizes, switch};
use eframe::egui::{Align, Key, Layout, Popup, RichText, TextEdit, Ui, vec2};

use super::TablesPanel;
use super::import_form::ImportForm;
use crate::sink::Sink;

/// In the order of [`ColumnKind::ALL`].
const KINDS: [&str; 9] =
    ["Text", "Number", "Whole number", "Tick box", "One choice", "Several choices", "Colour", "File", "Row of a table"];

/// What has been filled in so far.
pub struct Form {
    question: Question,
    /// Of a table, only the name counts.
    column: Column,
    /// One a line.
    options: String,
    import: ImportForm,
    is_chart: bool,
    keeps_misfits: bool,
    has_been_sent: bool,
}

pub(super) fn labelled<R>(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(vec2(96.0, sizes::ROW), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(vec2(96.0, sizes::ROW));
            ui.label(RichText::new(label).color(colors::TEXT_WEAK));
        });
        field(ui)
    });
    row.inner
}

pub(super) fn text_row(ui: &mut Ui, label: &str, hint: &str, text: &mut String) {
    let field = TextField::new(label, text).hint(hint);
    if let Some(typed) = labelled(ui, label, |ui| if label == "Name" { field.autofocus() } else { field }.show(ui)) {
        *text = typed;
    }
}

impl TablesPanel {
    pub(super) fn show_dialog(&mut self, ui: &Ui, sink: &Sink<'_>, workspace: &Workspace) {
        let Some(question) = workspace.table_question() else {
            return self.keys.wanted |= self.form.take().is_some();
        };
        self.form.take_if(|form| form.question != *question);
        let is_new = self.form.is_none();
        let form = self.form.get_or_insert_with(|| Form::new(question, workspace));
        if is_new {
            self.commit_draft(sink);
            return ui.request_repaint();
        }
        self.keys.wanted = false;
        let refusal = sink.refusal_of("Tables.").filter(|_| form.has_been_sent).map(|refusal| refusal.cause.as_str());
        // Taken before the name can change in this frame, so that only a button that says so replaces a table.
        let replaces = form.replaced(workspace).is_some();
        let deleting = format!("Delete {}.table?", stem(workspace.table_path()));
        let dialog = match question {
            Question::NewTable => Dialog::new("New table", "Create"),
            Question::RenameTable => Dialog::new("Rename the table", "Rename"),
            Question::DeleteTable => Dialog::new(&deleting, "Delete").destructive(),
            Question::NewColumn(_) => Dialog::new("New column", "Add"),
            Question::Column(_) => Dialog::new("Change the column", "Change"),
            Question::Import(_) => Dialog::new("Import a table", if replaces { "Replace" } else { "Import" }),
        };
        // A field that has the focus would keep Escape to itself.
        let is_called_off = !Popup::is_any_open(ui) && ui.input(|input| input.key_pressed(Key::Escape));
        match dialog.show(ui.ctx(), |ui| form.show(ui, workspace, refusal)).or(is_called_off.then_some(Answer::Cancel))
        {
            Some(Answer::Confirm) => {
                form.has_been_sent = true;
                sink.send(form.call(workspace, replaces));
            }
            Some(Answer::Cancel) => sink.send(Call::to("Tables.Dismiss")),
            None => {}
        }
    }
}

impl Form {
    fn new(question: &Question, workspace: &Workspace) -> Self {
        let column = match question {
            Question::Column(column) => {
                workspace.grid().and_then(|grid| grid.declared(*column)).cloned().unwrap_or_default()
            }
            Question::RenameTable => Column::new(stem(workspace.table_path()), ColumnKind::Text),
            Question::Import(name) => Column::new(name, ColumnKind::Text),
            _ => Column::default(),
        };
        let (question, options) = (question.clone(), column.options.join("\n"));
        let (import, has_been_sent) = (ImportForm::default(), matches!(question, Question::Import(_)));
        Self { question, column, options, import, is_chart: false, keeps_misfits: false, has_been_sent }
    }

    /// The table that an import under this name would replace.
    fn replaced<'w>(&self, workspace: &'w Workspace) -> Option<&'w str> {
        workspace.project.find(FileKind::Table, self.column.name.trim()).ok()
    }

    fn show(&mut self, ui: &mut Ui, workspace: &Workspace, refusal: Option<&str>) {
        let note = |ui: &mut Ui, text: &str| _ = ui.label(RichText::new(text).color(colors::TEXT_FAINT));
        if self.question != Question::DeleteTable {
            text_row(ui, "Name", "", &mut self.column.name);
        }
        match self.question {
            Question::DeleteTable => _ = ui.label("Undo brings it back until the project is closed."),
            Question::RenameTable => note(ui, "Formulas and scenes that name it follow, and so does a chart's song."),
            Question::NewTable => {
                let chosen =
                    labelled(ui, "Kind", |ui| dropdown_at(ui, "Kind", Ok(self.is_chart.into()), &["Data", "Chart"]));
                self.is_chart = chosen.map_or(self.is_chart, |index| index == 1);
                if self.is_chart {
                    note(ui, "A chart is played with the song that has its name.");
                }
            }
            Question::NewColumn(_) | Question::Column(_) => self.column_fields(ui, workspace),
            Question::Import(_) => self.import.show(ui, refusal.unwrap_or_default()),
        }
        if let Some(cause) = refusal {
            ui.label(RichText::new(cause).color(colors::ERROR));
        }
        if refusal.is_some_and(|cause| cause.starts_with(MISFITS)) {
            ui.horizontal(|ui| {
                let label = "Change it anyway, and mark those cells as errors";
                self.keeps_misfits = switch(ui, label, self.keeps_misfits).unwrap_or(self.keeps_misfits);
                ui.label(label);
            });
        }
    }

    fn column_fields(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let column = &mut self.column;
        let kind = ColumnKind::ALL.iter().position(|kind| *kind == column.kind).ok_or("");
        if let Some(index) = labelled(ui, "Type", |ui| dropdown_at(ui, "Type", kind, &KINDS)) {
            column.kind = ColumnKind::ALL[index];
            if let (Question::Column(at), Some(grid), true) =
                (&self.question, workspace.grid(), self.options.is_empty())
            {
                let values = grid.values_of(*at, 50).filter(|_| column.kind == ColumnKind::Choice).unwrap_or_default();
                self.options = values.join("\n").trim().into();
            }
        }
        if matches!(column.kind, ColumnKind::Choice | ColumnKind::Choices) {
            let field = TextEdit::multiline(&mut self.options)
                .hint_text("One a line")
                .desired_width(f32::INFINITY)
                .margin(sizes::GAP);
            labelled(ui, "Options", |ui| ui.add(field).accessible_name("Options"));
        }
        if column.kind == ColumnKind::Row {
            let names: Vec<_> = workspace.project.paths(|kind| kind == FileKind::Table).map(stem).collect();
            let now = column.table.as_deref().unwrap_or("Choose a table");
            let now = names.iter().position(|name| *name == now).ok_or(now);
            if let Some(index) = labelled(ui, "Rows of", |ui| dropdown_at(ui, "Rows of", now, &names)) {
                column.table = Some(names[index].into());
            }
        }
        text_row(ui, "Formula", "Fills empty cells, as in =Bar * 4 + Step", column.formula.get_or_insert_default());
    }

    fn call(&self, workspace: &Workspace, replaces: bool) -> Call {
        let Column { name, kind, formula, table, .. } = self.column.clone();
        let has_options = matches!(kind, ColumnKind::Choice | ColumnKind::Choices);
        let options = Value::List(self.options.lines().filter(|_| has_options).map(Value::from).collect());
        let call = match self.question {
            Question::NewTable => {
                return Call::to("Tables.New")
                    .with("name", name)
                    .with("kind", if self.is_chart { "chart" } else { "data" });
            }
            Question::Import(_) => return self.import.call().with("name", name).with("replace", replaces),
            Question::RenameTable => return Call::to("Tables.Rename").with("name", name),
            Question::DeleteTable => return Call::to("Tables.Delete").with("table", workspace.table_path()),
            Question::NewColumn(place) if workspace.grid().is_some_and(|grid| place < grid.size().1) => {
                Call::to("Tables.AddColumn").at("before", place)
            }
            Question::NewColumn(_) => Call::to("Tables.AddColumn"),
            Question::Column(column) => {
                Call::to("Tables.ChangeColumn").at("column", column).with("keep", self.keeps_misfits)
            }
        };
        let call = call.with("name", name).with("type", kind.name()).with("options", options);
        call.with("formula", formula.unwrap_or_default()).with("table", table.unwrap_or_default())
    }
}
