//! Reading another game's chart and its song. The slow part needs no workspace, so a window does it on a thread.

use beatwright_formats::{
    Archive, ChartTable, Format, MidiOptions, MidiUse, Neighbors, Recording, Remark, Song, is_guitar_song, tables_of,
    unknown_ending,
};
use beatwright_plugin::{TimelineInfo, Value};
use beatwright_project::{FileKind, Project, check_fetched, find_named, stem};
use beatwright_runtime::extensions::importers;

use crate::command::Outcome;
use crate::panels::assets::{folder_of, joined, name_of};
use crate::{Call, Command, Commands, Request, Workspace};

const PARAMETERS: &[&str] = &["path", "name", "song", "chart", "track", "lanes"];

enum Source {
    Unread(Format),
    /// A file for each difficulty.
    Set(Format, Vec<String>),
    /// A plugin is called only on the editor's own thread, so it has read its file already.
    Read(Box<Song>, Option<Box<TimelineInfo>>),
}

/// An import that has begun.
pub struct ChartImport {
    /// The chart's name among its neighbours.
    file: String,
    source: Source,
    midi: MidiOptions,
    chart: Option<usize>,
    name: String,
    /// One of the project's songs, in place of the chart's own.
    song: Option<String>,
}

/// All that an import adds, for [`Workspace::finish_chart_import`].
pub struct Imported {
    pub(super) file: String,
    /// Its charts are now in `tables`, unless only its tempo is wanted.
    pub(super) song: Song,
    pub(super) name: String,
    pub(super) tables: Vec<ChartTable>,
    pub(super) recordings: Vec<Recording>,
    pub(super) own_song: Option<String>,
    pub(super) chart_suffix: String,
}

impl ChartImport {
    /// Has it take these files among its neighbours as one song, if there are several. Its own is one of them.
    #[must_use]
    pub fn of_set(mut self, files: Vec<String>) -> Self {
        if let (Source::Unread(format), [_, others @ ..]) = (&self.source, &files[..])
            && !others.is_empty()
        {
            self.file = format!("{} and {} more", self.file, others.len());
            self.source = Source::Set(*format, files);
        }
        self
    }

    /// Reads the chart, and finds or mixes its song.
    pub fn run(self, neighbors: &mut dyn Neighbors) -> Result<Imported, String> {
        let file = self.file.clone();
        self.read(neighbors).map_err(|fault| fault.in_file(&file))
    }

    fn read(self, neighbors: &mut dyn Neighbors) -> Result<Imported, Remark> {
        let Self { file, source, midi, chart, name, song: own_song } = self;
        let mut bytes = Vec::new();
        let mut fetched = |file: &str| neighbors.read(file).and_then(|bytes| check_fetched(&bytes).map(|()| bytes));
        let (mut song, format, genre) = match source {
            Source::Read(song, genre) => (*song, None, genre),
            Source::Set(format, files) => (format.read_set(&files, fetched)?, Some(format), None),
            Source::Unread(format) => {
                bytes = fetched(&file).map_err(Remark::whole)?;
                (format.read(&bytes, &midi)?, Some(format), None)
            }
        };
        chart.map(|number| song.keep_chart(number)).transpose()?;
        let (mut tables, mut recordings) = (Vec::new(), Vec::new());
        if midi.purpose.gives_charts() {
            match format {
                _ if own_song.is_some() => song.charts.iter_mut().for_each(|chart| chart.audio.clear()),
                Some(Format::Osz) => recordings = song.recordings(format, &file, &mut Archive::open(&bytes)?)?,
                _ => recordings = song.recordings(format, &file, neighbors)?,
            }
            tables = tables_of(&mut song, genre.as_deref())?;
        }
        let name = [&*name, &song.title, stem(&file)].into_iter().find(|name| !name.trim().is_empty());
        let (name, chart_suffix) = (name.unwrap_or("Song").into(), genre.map(|genre| genre.chart_suffix));
        Ok(Imported { file, song, name, tables, recordings, own_song, chart_suffix: chart_suffix.unwrap_or_default() })
    }
}

/// One of the project's own folders.
struct ProjectFolder<'a>(&'a Project, &'a str);

impl Neighbors for ProjectFolder<'_> {
    fn list(&self, folder: &str) -> Vec<String> {
        let inner = self.0.paths(|_| true).filter_map(|path| path.strip_prefix(&joined(self.1, "")));
        inner.filter(|path| folder_of(path).eq_ignore_ascii_case(folder)).map(Into::into).collect()
    }

    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        self.0.read(&joined(self.1, path)).map_err(|problem| problem.text)
    }
}

fn midi_use(call: &Call) -> MidiUse {
    match call.command.as_str() {
        "Chart.ImportTempo" => MidiUse::Tempo,
        "Chart.ImportBeats" => MidiUse::Beats,
        _ => MidiUse::Notes,
    }
}

impl Workspace {
    /// The endings of the files that a call to import a chart or a tempo takes, the plugins' included.
    pub fn chart_endings(&self, call: &Call) -> Vec<String> {
        let is_for_notes = midi_use(call) == MidiUse::Notes;
        let own = Format::ALL.into_iter().filter(|format| is_for_notes || *format == Format::Midi);
        let others = importers(&self.registry).filter(|_| is_for_notes).flat_map(|importer| importer.info.extensions);
        own.flat_map(Format::endings).map(|ending| (*ending).to_owned()).chain(others).collect()
    }

    /// Checks a call to import a file, which is given by its name among its neighbours.
    pub fn begin_chart_import(
        &self,
        call: &Call,
        file: &str,
        neighbors: &mut dyn Neighbors,
    ) -> Result<ChartImport, String> {
        let count = |name| {
            let given = (*call.get(name) != Value::Empty).then(|| call.integer(name)).transpose()?;
            given.map(|number| u32::try_from(number).map_err(|_| format!("{name} cannot be {number}"))).transpose()
        };
        let track = count("track")?.map(|track| track as usize);
        let (mut midi, format) =
            (MidiOptions { purpose: midi_use(call), track, lanes: count("lanes")? }, Format::of(file));
        midi.check_for(format).map_err(|fault| fault.in_file(file))?;
        if format == Some(Format::Midi) && midi == MidiOptions::default() && is_guitar_song(neighbors) {
            midi.purpose = MidiUse::Frets;
        }
        let songs = self.project.paths(FileKind::is_sound);
        let song = Some(call.text("song")).filter(|song| !song.is_empty()).map(|wanted| {
            let exact = songs.clone().find(|path| *path == wanted);
            exact.map_or_else(|| find_named(songs, |path| stem(path), "song", &wanted), Ok).map(str::to_owned)
        });
        Ok(ChartImport {
            file: file.into(),
            source: format.map_or_else(|| self.read_by_plugin(file, neighbors), |format| Ok(Source::Unread(format)))?,
            midi,
            chart: count("chart")?.map(|number| number as usize),
            name: call.text("name"),
            song: song.transpose()?,
        })
    }

    fn read_by_plugin(&self, file: &str, neighbors: &mut dyn Neighbors) -> Result<Source, String> {
        let others = importers(&self.registry).flat_map(|importer| importer.info.extensions);
        let importer = importers(&self.registry).find(|importer| importer.takes(file));
        let importer = importer.ok_or_else(|| unknown_ending(others).in_file(file))?;
        let bytes = neighbors.read(file).map_err(|cause| format!("{file}: {cause}"))?;
        let song = importer.read(file, &bytes).map_err(|problem| problem.to_string())?;
        let song = Song::try_from(song).map_err(|fault| fault.in_file(file))?;
        Ok(Source::Read(Box::new(song), importer.timeline.cloned().map(Box::new)))
    }

    /// Says in the panel what is being waited for.
    pub fn note_chart_import(&mut self, file: &str) {
        self.chart.message = format!("Importing {file}…");
    }
}

/// A file in the project is imported at once, so that the caller learns what came of it. Any other is the window's to
/// reach.
fn import(workspace: &mut Workspace, call: &Call) -> Outcome {
    let path = call.text("path").replace('\\', "/");
    if !workspace.project.paths(|_| true).any(|own| own == path) {
        workspace.requests.push(Request::ImportChart(call.clone()));
        return Ok(());
    }
    let folder = &mut ProjectFolder(&workspace.project, folder_of(&path));
    let imported = workspace.begin_chart_import(call, name_of(&path), folder)?.run(folder);
    workspace.finish_chart_import(imported)
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Imports the charts and the song of an .osu, .osz, .sm, .ssc, .chart, .qua, .bms, .bme, .bml or .mid file, \
               or of one that a plugin reads. `song` is one of the project's, in place of the file's own; `chart` picks \
               one by number; `track` and `lanes` are for MIDI.";
    commands.add(Command::new("Chart.Import", doc, import).taking(PARAMETERS).in_menu("Chart/Import/Chart…"));
    for (id, doc, menu) in [
        ("Chart.ImportTempo", "Gives the open chart a MIDI file's tempo changes and metres.", "Tempo map from MIDI…"),
        ("Chart.ImportBeats", "Gives the open chart a beat on each note of a MIDI file.", "Beats from MIDI…"),
    ] {
        let command = Command::new(id, doc, import).taking(&["path", "track"]).when(super::super::has_chart);
        commands.add(command.in_menu(&format!("Chart/Import/{menu}")));
    }
}
