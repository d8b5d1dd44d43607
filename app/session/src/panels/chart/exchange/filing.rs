//! Adding what has been imported to the project, as one step and under names that nothing else has.

use beatwright_formats::Recording;
use beatwright_plugin::chart_name;
use beatwright_project::{FileKind, alike, stem};

use super::Imported;
use super::listing::Listed;
use crate::command::Outcome;
use crate::history::{FileEdit, FileEdits};
use crate::panels::PanelKind;
use crate::panels::assets::safe_name;
use crate::{Request, Workspace};

/// Leaves room in a file's name for what tells a song's charts apart.
const LONGEST_TITLE: usize = 150;

impl Workspace {
    /// Adds an import's files and opens its first chart, or gives the open chart its tempo.
    pub fn finish_chart_import(&mut self, imported: Result<Imported, String>) -> Outcome {
        self.chart.message.clear();
        let mut imported = imported?;
        let label = format!("Import {}", imported.file);
        let done = match imported.song.charts.pop() {
            Some(timing) => {
                self.edit_tempo(&label, false, |first_beat, changes| {
                    (*first_beat, *changes) = (timing.map.first_beat(), timing.map.changes().to_vec());
                    Ok(())
                })?;
                format!("Imported the tempo of {}", imported.file)
            }
            None => self.file_charts(&label, &mut imported)?,
        };
        self.report_exchange(&imported.file, done, &imported.song.remarks);
        self.requests.push(Request::Show(PanelKind::Chart));
        self.follow();
        Ok(())
    }

    fn file_charts(&mut self, label: &str, imported: &mut Imported) -> Result<String, String> {
        let first = imported.recordings.iter().find(|recording| recording.audio == imported.tables[0].audio);
        let (title, known_song) = match &imported.own_song {
            Some(song) => (stem(song).to_owned(), Some(song.clone())),
            None => self.title_for(&imported.name, first),
        };
        let mut songs = Vec::from_iter(known_song.map(|song| (imported.tables[0].audio.clone(), song)));
        let (mut edits, mut listed) = (FileEdits::new(), Vec::<Listed>::new());
        for table in &mut imported.tables {
            let song = songs.iter().find(|(audio, _)| *audio == table.audio).map(|(_, song)| song.clone());
            let is_free = |name: &String| {
                let chart = chart_name(name, &imported.chart_suffix);
                let is_its_song = song.as_ref().is_some_and(|song| stem(song) == name);
                !self.has_named(&chart, |kind| kind == FileKind::Table)
                    && (is_its_song || !self.has_named(name, FileKind::is_sound))
                    && !self.project.has(&format!("Tables/{chart}.tempo"))
                    && listed.iter().all(|other| other.chart != chart)
            };
            let name = table.names(song.as_deref().map_or(&title, stem)).find(is_free).unwrap_or_default();
            let chart = chart_name(&name, &imported.chart_suffix);
            let recording = imported.recordings.extract_if(.., |recording| recording.audio == table.audio).next();
            let song = song.or_else(|| {
                let Recording { audio, ending, bytes } = recording?;
                let path = format!("Music/{name}.{ending}");
                edits.push((path.clone(), FileEdit::CreateMedia(bytes.into())));
                Some(songs.push_mut((audio, path)).1.clone())
            });
            edits.push((format!("Tables/{chart}.tempo"), FileEdit::Create(std::mem::take(&mut table.tempo_text))));
            edits.push((format!("Tables/{chart}.table"), FileEdit::Create(std::mem::take(&mut table.text))));
            let about = [imported.song.artist.clone(), format!("{} lanes", table.lanes)];
            listed.push(Listed {
                song,
                title: name,
                chart,
                about: about.join(" · ").trim_start_matches([' ', '·']).into(),
            });
        }
        edits.extend(self.listing_edits(&listed, &imported.chart_suffix, &mut imported.song.remarks));
        self.change_files(label, &edits)?;
        for (table, Listed { chart, .. }) in imported.tables.iter().zip(&listed) {
            self.output.tell(format!("Tables/{chart}.table: {}.", table.summary()));
        }
        let path = format!("Tables/{}.table", listed[0].chart);
        self.open_table_at(&path, 0);
        self.choose_chart(path);
        let charts = imported.tables.iter().map(|table| table.difficulties.len()).sum();
        Ok(format!("Imported {} of {title}", beatwright_chart::counted(charts, "chart")))
    }

    fn has_named(&self, name: &str, is_wanted: fn(FileKind) -> bool) -> bool {
        self.project.paths(is_wanted).any(|path| alike(stem(path), name))
    }

    /// A name that no song or table has or, with its path, that of the project's song which is this very recording.
    fn title_for(&self, wanted: &str, recording: Option<&Recording>) -> (String, Option<String>) {
        let wanted = safe_name(&wanted[..wanted.floor_char_boundary(LONGEST_TITLE)]);
        let mut titles = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted} {number}")));
        let is_it =
            |path: &&str| recording.is_some_and(|new| self.project.read(path).is_ok_and(|old| old == new.bytes));
        let found = titles.find_map(|title| {
            let same = self.project.paths(FileKind::is_sound).filter(|path| alike(stem(path), &title)).find(is_it);
            let is_free = !self.has_named(&title, |kind| kind.is_sound() || kind.is_table());
            same.map(|song| (stem(song).into(), Some(song.into()))).or(is_free.then_some((title, None)))
        });
        found.unwrap_or_default()
    }
}
