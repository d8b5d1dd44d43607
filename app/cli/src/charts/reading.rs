//! Reading any file that holds charts: another game's, a plugin's, or a table of ours.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_cli::PluginOptions;
use beatwright_formats::{Format, MidiOptions, Remark, Remarks, Song, charts_in_sheet, exported_audio, unknown_ending};
use beatwright_player::read_sheet;
use beatwright_plugin::time::TempoMap;
use beatwright_plugin::{Timeline, TimelineInfo};
use beatwright_project::{Document, FileKind, Problem, Project, SaveData, stem};
use beatwright_runtime::extensions::importers;
use beatwright_runtime::{Game, OtherChart, Outside, Registry, Setup};
use beatwright_table::MAX_IMPORTED_BYTES;

use crate::exchange::files::{place_in_project, project_around, read_up_to};

/// What Note Lanes have unless they are told otherwise.
const USUAL_LANES: u32 = 4;

pub struct Read {
    pub song: Song,
    /// The genre whose columns its tables get, if a plugin has read it.
    pub genre: Option<TimelineInfo>,
}

pub fn fault_in(file: &str) -> impl Fn(Remark) -> Problem {
    move |remark| Problem::error(file, remark.line, remark.text)
}

/// Loads the plugins, which most files have no need of.
type Plugins<'a> = &'a dyn Fn() -> Result<Rc<Registry>, Problem>;

/// Those that are asked for, with those of the first project that one of the files is in.
pub fn plugins_for(options: &PluginOptions, files: &[&Path]) -> Result<Rc<Registry>, Problem> {
    let folder = files.iter().find_map(|file| place_in_project(file)).map(|(folder, _)| folder);
    Ok(options.load(folder.as_deref())?.registry())
}

pub fn read(file: &Path, midi: &MidiOptions, plugins: Plugins<'_>) -> Result<Read, Problem> {
    let shown = file.display().to_string();
    let format = Format::of(&shown);
    midi.check_for(format).map_err(fault_in(&shown))?;
    if FileKind::of(&shown) == FileKind::Table {
        return Ok(Read { song: table_song(file, &shown, plugins)?, genre: None });
    }
    if let Some(format) = format {
        let song = format.read(&read_up_to(file, format.most_bytes())?, midi).map_err(fault_in(&shown))?;
        return Ok(Read { song, genre: None });
    }
    let (registry, bytes) = (plugins()?, read_up_to(file, MAX_IMPORTED_BYTES)?);
    let importer = importers(&registry).find(|importer| importer.takes(&shown));
    let others = || importers(&registry).flat_map(|importer| importer.info.extensions).chain(["table".into()]);
    let importer = importer.ok_or_else(|| fault_in(&shown)(unknown_ending(others())))?;
    let song = importer.read(&shown, &bytes)?.try_into().map_err(fault_in(&shown))?;
    Ok(Read { song, genre: importer.timeline.cloned() })
}

fn table_song(file: &Path, shown: &str, plugins: Plugins<'_>) -> Result<Song, Problem> {
    let (sheet, mut remarks) = (read_sheet(file)?, Remarks::default());
    let timeline =
        project_around(file).map(|(project, path)| timeline_of(project, &path, plugins()?)).transpose()?.flatten();
    let map = match (tempo_beside(file)?, &timeline) {
        (Some(map), _) => map,
        (None, Some(timeline)) => timeline.tempo.map.clone(),
        (None, None) => {
            remarks.add(0, "no .tempo file is beside it and no project plays it, so it is taken to be at 120 BPM");
            TempoMap::default()
        }
    };
    let lanes = timeline.as_ref().map_or(USUAL_LANES, |timeline| timeline.lanes.len() as u32);
    let mut charts = charts_in_sheet(&sheet, &Arc::new(map), lanes).map_err(fault_in(shown))?;
    let song = timeline.map(|timeline| timeline.song).filter(|song| !song.is_empty()).or_else(|| sound_beside(file));
    let audio = exported_audio(&song.unwrap_or_else(|| format!("{}.ogg", stem(shown))));
    charts.iter_mut().for_each(|chart| chart.audio.clone_from(&audio));
    Song::of(stem(shown), charts, remarks).map_err(fault_in(shown))
}

fn sound_beside(table: &Path) -> Option<String> {
    let mut sounds = ["ogg", "mp3", "wav", "flac"].into_iter().map(|ending| table.with_extension(ending));
    Some(sounds.find(|sound| sound.exists())?.file_name()?.to_string_lossy().into())
}

fn tempo_beside(table: &Path) -> Result<Option<TempoMap>, Problem> {
    let file = table.with_extension("tempo");
    file.exists().then(|| Document::tempo_map_in(&file.display().to_string(), &read_sheet(&file)?)).transpose()
}

/// How the game plays a chart: as the scene that names it does, or else as the first that plays any would.
fn timeline_of(mut project: Project, path: &str, registry: Rc<Registry>) -> Result<Option<Timeline>, Problem> {
    let timelines = |project: &mut Project, scene: &str, chart: Option<OtherChart>| {
        let setup = Setup { scene: scene.into(), chart, ..Setup::default() };
        let game =
            Game::preview(Rc::clone(&registry), setup, &mut Outside { project, saves: &mut SaveData::default() });
        let all: Vec<_> = game.timelines().map(|(.., timeline)| timeline.clone()).collect();
        (!all.is_empty(), all.into_iter().find(|own| project.find(FileKind::Table, &own.chart) == Ok(path)))
    };
    let (mut playing, mut found) = (None, None);
    for scene in project.paths(|kind| kind == FileKind::Scene).map(str::to_owned).collect::<Vec<_>>() {
        let (plays_any, own) = timelines(&mut project, &scene, None);
        (playing, found) = (playing.or(plays_any.then_some(scene)), own);
        if found.is_some() {
            break;
        }
    }
    let found = found.or_else(|| {
        let chart = OtherChart::of(&project, &registry, path)?;
        timelines(&mut project, &playing.unwrap_or_default(), Some(chart)).1
    });
    // The game plays on without a tempo that cannot be read, but its times are then not the chart's.
    let song = found.as_ref().map_or("", |timeline| &timeline.song);
    let sources = [format!("{}.tempo", song.rsplit_once('.').map_or(song, |(stem, _)| stem)), song.into()];
    let is_in_use = |source: &&String| found.as_ref().is_some_and(|found| found.tempo.source != **source);
    let skipped = sources.iter().take_while(is_in_use).filter(|_| !project.has(&path.replace(".table", ".tempo")));
    match skipped.filter_map(|source| project.document(source)?.problems().iter().find(|fault| fault.is_error())).next()
    {
        Some(problem) => Err(problem.clone()),
        None => Ok(found),
    }
}
