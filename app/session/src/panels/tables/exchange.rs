//! Importing spreadsheets, and exporting the open table.

use beatwright_chart::{Song, counted, import_table};
use beatwright_plugin::Value;
use beatwright_project::{FileKind, Media, alike, stem};
use beatwright_table::import::{DateOrder, EXTENSIONS, Mark, Options};

use super::sorting::items;
use super::{Question, has_grid};
use crate::command::Outcome;
use crate::history::FileEdit;
use crate::{Call, Command, Commands, FileOffered, FileWanted, Request, Workspace};

/// Something that settles how a file is read.
pub struct ImportOption {
    /// The argument of `Tables.Import` and `Tables.FinishImport`.
    pub argument: &'static str,
    /// What the dialog calls it.
    pub label: &'static str,
    /// What it can be. With none, it is typed.
    pub choices: &'static [&'static str],
    /// What to type, if it is typed.
    pub hint: &'static str,
    /// What the importer's messages call it.
    flag: &'static str,
}

const fn option(
    argument: &'static str,
    label: &'static str,
    flag: &'static str,
    choices: &'static [&'static str],
) -> ImportOption {
    ImportOption { argument, label, choices, hint: "", flag }
}

const fn typed(argument: &'static str, label: &'static str, flag: &'static str, hint: &'static str) -> ImportOption {
    ImportOption { argument, label, choices: &[], hint, flag }
}

/// All of them.
pub const IMPORT_OPTIONS: [ImportOption; 10] = [
    typed("sheet", "Sheet", "--sheet", "Its name or its number"),
    option("separator", "Separator", "--separator", &["comma", "semicolon", "tab"]),
    option("decimal", "Decimal mark", "--decimal", &["point", "comma"]),
    option("dates", "Dates", "--dates", &["day-first", "month-first"]),
    typed("encoding", "Encoding", "--encoding", "UTF-8, or one such as windows-1252"),
    typed("header_line", "Header line", "--header-line", "The line that names the columns, from 1"),
    typed("last_line", "Last line", "--last-line", "The number of the last line to take"),
    typed("skip_lines", "Skip lines", "--skip-line", "Lines to leave out, as in 2, 7"),
    option("short_rows", "Short rows", "--short-rows", &["yes", "no"]),
    typed("text", "Text columns", "--text", "Columns to keep as text, as in Code, Date"),
];

const PARAMETERS: &[&str] = &[
    "path",
    "name",
    "replace",
    "sheet",
    "separator",
    "decimal",
    "dates",
    "encoding",
    "header_line",
    "last_line",
    "skip_lines",
    "short_rows",
    "text",
];

/// A file that has been read, and waits for the user to say how to take it.
pub(super) struct Importing {
    file: String,
    bytes: Vec<u8>,
}

fn options_in(call: &Call) -> Result<Options, String> {
    fn chosen<T: Copy>(call: &Call, name: &str, values: &[T]) -> Result<Option<T>, String> {
        let names =
            IMPORT_OPTIONS.iter().find(|option| option.argument == name).map_or(&[][..], |option| option.choices);
        match (call.text(name), names.iter().position(|choice| *choice == call.text(name))) {
            (given, _) if given.is_empty() => Ok(None),
            (_, Some(index)) => Ok(Some(values[index])),
            (given, None) => Err(format!("{name} is one of {}, not \"{given}\"", names.join(", "))),
        }
    }
    let text = |name| Some(call.text(name).trim().to_owned()).filter(|text| !text.is_empty());
    let line = |text: String| text.parse::<usize>().map_err(|_| format!("\"{text}\" is not a line's number"));
    Ok(Options {
        separator: chosen(call, "separator", &[',', ';', '\t'])?,
        decimal: chosen(call, "decimal", &[Mark::Point, Mark::Comma])?,
        dates: chosen(call, "dates", &[DateOrder::DayFirst, DateOrder::MonthFirst])?,
        encoding: text("encoding"),
        sheet: text("sheet"),
        header_line: text("header_line").map(line).transpose()?,
        last_line: text("last_line").map(line).transpose()?,
        skipped_lines: items(call.get("skip_lines")).into_iter().map(line).collect::<Result<_, _>>()?,
        short_rows: call.truth("short_rows")? == Some(true),
        text_columns: items(call.get("text")),
    })
}

impl Workspace {
    fn song_named(&mut self, table: &str) -> Song {
        let song =
            self.project.paths(FileKind::is_sound).find(|song| alike(stem(song), stem(table))).map(str::to_owned);
        let length = song.as_ref().and_then(|song| match self.project.sound(song) {
            Media::Ready(sound) => Some(sound.length()),
            _ => None,
        });
        Song { map: self.project.tempo(&song.unwrap_or_default(), table).map(|tempo| tempo.map), length }
    }

    fn import(&mut self, Importing { file, bytes }: &Importing, call: &Call) -> Outcome {
        let file = file.rsplit(['/', '\\']).next().unwrap_or(file);
        let name = if *call.get("name") == Value::Empty { stem(file).into() } else { call.text("name") };
        let existing = self.project.find(FileKind::Table, name.trim()).ok().map(str::to_owned);
        let path = match existing {
            Some(path) if call.truth("replace")? == Some(true) => path,
            Some(path) => return Err(format!("{path} exists; replace its rows, or give another name")),
            None => format!("Tables/{}.table", self.free_table_name(&name, "")?),
        };
        let song = self.song_named(&path);
        let written = import_table(bytes, &options_in(call)?, self.table_sheet(&path).map(|sheet| &**sheet), || song);
        let in_dialog = |remark: String| {
            IMPORT_OPTIONS.iter().fold(format!("{file}: {remark}"), |text, option| {
                text.replace(option.flag, &format!("[{}]", option.label))
            })
        };
        let written = written.map_err(|remark| in_dialog(remark.to_string()))?;
        let edit = FileEdit::between(self.project.document(&path).map(|document| document.text()), Some(&written.text));
        self.change_files(&format!("Import {file}"), &Vec::from_iter(edit.map(|edit| (path.clone(), edit))))?;
        written.remarks.iter().for_each(|remark| self.output.tell(in_dialog(remark.to_string())));
        self.show_table(&path);
        let remarks = if written.remarks.is_empty() { "" } else { "; Output says what was made of the file" };
        self.tables.message = format!("Imported {}{remarks}", counted(written.row_count, "row"));
        Ok(())
    }

    /// A file that is refused is kept, and the user is asked how to go on.
    fn try_import(&mut self, importing: Importing, call: &Call) -> Outcome {
        let outcome = self.import(&importing, call);
        if outcome.is_err() {
            self.ask_in_tables(Question::Import(stem(&importing.file).into()))?;
            self.tables.importing = Some(importing);
        }
        outcome
    }
}

fn export(workspace: &mut Workspace, call: &Call, format: &str) -> Outcome {
    let grid = workspace.open_grid()?;
    let bytes = grid.sheet.to_file(format).map_err(|problems| {
        let first = problems.first().map(|problem| format!("{}:{}: {}", grid.path, problem.line, problem.message));
        format!("a table with an error is not exported: {}", first.unwrap_or_default())
    })?;
    let files = vec![(format!("{}.{format}", stem(grid.path)), bytes)];
    workspace.requests.push(Request::WriteFile(FileOffered { call: call.clone(), title: "Export the table", files }));
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let import =
        Command::new("Tables.Import", "Makes a table from a CSV file, a TSV file or a workbook.", |workspace, call| {
            let then = |workspace: &mut Workspace, call: &Call, file: &str, bytes| {
                workspace.try_import(Importing { file: file.into(), bytes }, call)
            };
            let wanted = FileWanted { call: call.clone(), title: "Import a table", extensions: &EXTENSIONS, then };
            workspace.requests.push(Request::ReadFile(wanted));
            Ok(())
        });
    commands.add(import.taking(PARAMETERS).in_menu("Data/Import table…").starting_group());
    let finish = Command::new("Tables.FinishImport", "Goes on with an import that was refused.", |workspace, call| {
        let importing = workspace.tables.importing.take().ok_or("no file is being imported")?;
        workspace.try_import(importing, call)
    });
    commands.add(finish.taking(&PARAMETERS[1..]).when(|workspace| workspace.tables.importing.is_some()));
    for (name, title) in [("Xlsx", "Workbook"), ("Csv", "CSV"), ("Tsv", "TSV"), ("Json", "JSON")] {
        let doc = "Writes every row of the open table to a file, with its formulas worked out.";
        let command = Command::new(&format!("Tables.Export{name}"), doc, move |workspace, call| {
            export(workspace, call, &name.to_lowercase())
        });
        commands.add(command.taking(&["path"]).when(has_grid).in_menu(&format!("Data/Export/{title}…")));
    }
}
