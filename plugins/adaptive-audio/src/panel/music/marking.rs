//! A piece's markers, whether its music file has them or a table.

use beatwright_plugin::Value;
use beatwright_plugin::editor::{Editor, Icon, Outcome, TableData, Ui};
use beatwright_plugin::time::Fraction;
use beatwright_toml::{Draft, number, toml_edit};

use super::{View, Work};
use crate::music::Piece;
use crate::panel::form::renamed;
use crate::panel::markers::SUFFIX;

const EMPTY_TABLE: &str = "format = 1\n\ncolumns = [\n  { name = \"Beat\", type = \"number\" },\n  \
    { name = \"Name\", type = \"text\" },\n  { name = \"Message\", type = \"text\" },\n]\n\nrows = [\n]\n";

pub struct Markers<'a> {
    piece: &'a str,
    table: Option<TableData>,
    /// Each name and beat, in the order of the file or the table. A row without a beat has one that is no number.
    pub all: Vec<(String, f64)>,
}

fn exact(beat: f64) -> Value {
    Fraction::from_f64(beat).map_or(beat.into(), Value::from)
}

impl<'a> Markers<'a> {
    /// `None` if its table cannot be read.
    pub fn of(name: &'a str, piece: &Piece, editor: &Editor<'_>) -> Option<Self> {
        let table = piece.marker_table.as_ref().map(|table| editor.table(&table.name)).transpose().ok()?;
        let rows = table.iter().flat_map(|table| (0..table.rows.len()).map(move |row| (table, row)));
        let rows = rows.map(|(table, row)| {
            (table.cell(row, "Name").to_string(), table.cell(row, "Beat").number().unwrap_or(f64::NAN))
        });
        let all = piece.markers.iter().map(|marker| (marker.name.clone(), marker.beat)).chain(rows).collect();
        Some(Self { piece: name, table, all })
    }

    /// Changes the marker at a position, adds one after the last or, with none, removes it.
    pub fn put(&self, index: usize, marker: Option<(&str, f64)>, draft: &mut Draft, editor: &Editor<'_>) {
        match (&self.table, self.all.get(index), marker) {
            (Some(table), Some((_, old)), Some((_, beat))) if *old != beat => {
                editor.set_cell(table, index, "Beat", exact(beat))
            }
            (Some(table), Some(_), Some((name, _))) => editor.set_cell(table, index, "Name", name),
            (Some(table), None, Some((name, beat))) => {
                editor.add_row(table, "Marker 1", &[("Beat", exact(beat)), ("Name", name.into())]);
            }
            (Some(table), _, None) => editor.remove_row(table, index),
            (None, old, _) => {
                let mut all = Vec::from_iter(self.all.iter().map(|(name, beat)| (name.as_str(), *beat)));
                all.splice(index..all.len().min(index + 1), marker);
                for name in old.map(|(name, _)| name.as_str()).into_iter().chain(marker.map(|(name, _)| name)) {
                    let path = ["pieces", self.piece, "markers", name];
                    match &Vec::from_iter(all.iter().filter(|(own, _)| *own == name).map(|(_, beat)| number(beat)))[..]
                    {
                        [] => draft.remove(&path),
                        [beat] => draft.set(&path, beat),
                        beats => draft.set(&path, toml_edit::Value::from_iter(beats)),
                    }
                }
            }
        }
    }

    /// Opens them in the Chart panel. Those that the music file has first move to a table that is named after the song.
    fn open_on_timeline(&self, piece: &Piece, draft: &mut Draft, editor: &Editor<'_>) {
        let path = self.table.as_ref().map(|table| table.path.clone()).unwrap_or_else(|| {
            let song = piece.layers.first().and_then(|layer| layer.sound.rsplit('/').next()).unwrap_or_default();
            let name = format!("{} {SUFFIX}", song.rsplit_once('.').map_or(song, |(title, _)| title));
            let table = editor.table(&name).unwrap_or_else(|_| {
                let path = format!("Tables/{name}.table");
                editor.write_file(&path, EMPTY_TABLE);
                TableData { path, ..TableData::default() }
            });
            for (name, beat) in &self.all {
                editor.add_row(&table, "Marker 1", &[("Beat", exact(*beat)), ("Name", name.as_str().into())]);
            }
            // A path follows when the table, or the song that it is named after, is renamed. A bare name would not.
            draft.set(&["pieces", self.piece, "markers"], &table.path);
            table.path
        });
        editor.call("Chart.Open", &[("chart", path.into())]);
    }

    pub fn timeline_button(&self, piece: &Piece, draft: &mut Draft, ui: &mut Ui<'_>) {
        let help = "Edit this piece's markers in the Chart panel, over its waveform. They are then kept in a table.";
        if ui.button("Markers on the timeline").icon(Icon::FLAG).help(help).clicked() {
            self.open_on_timeline(piece, draft, ui);
        }
    }
}

impl View {
    fn picked_marker<'a>(&self, work: &Work<'a>, ui: &Ui<'_>) -> Option<(Markers<'a>, usize)> {
        let (index, (node, piece)) = (self.marker?, work.piece(&self.node(work.score)?.name)?);
        Markers::of(&node.name, piece, ui).filter(|markers| index < markers.all.len()).map(|markers| (markers, index))
    }

    /// Says whether one was picked.
    pub(super) fn delete_marker(&mut self, work: &mut Work<'_>, ui: &Ui<'_>) -> bool {
        let Some((markers, index)) = self.picked_marker(work, ui) else { return false };
        markers.put(index, None, &mut work.draft, ui);
        self.marker = None;
        true
    }

    pub(super) fn marker_details(&mut self, work: &mut Work<'_>, ui: &mut Ui<'_>) -> Outcome {
        let Some((markers, index)) = self.picked_marker(work, ui) else { return Ok(()) };
        let (name, mut beat) = markers.all[index].clone();
        ui.section("Marker", |ui| {
            if let Some(name) = renamed(ui, &name, |_| false)? {
                markers.put(index, Some((&name, beat)), &mut work.draft, ui);
                // The file lists them by name, so this one may now be elsewhere in it.
                self.marker.take_if(|_| markers.table.is_none());
            }
            if ui.field("Beat", &mut beat).range(0.0..=1e6).help("From 0, at the piece's start.").changed() {
                markers.put(index, Some((&name, beat)), &mut work.draft, ui);
            }
            if let Some(table) = &markers.table {
                let mut message = table.cell(index, "Message").to_string();
                if ui
                    .field("Message", &mut message)
                    .help("Sent to the game each time that the music passes it.")
                    .changed()
                {
                    ui.set_cell(table, index, "Message", message);
                }
            }
            Ok(())
        })
    }
}
