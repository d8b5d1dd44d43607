//! `chart convert`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use beatwright_chart::{counted, tempo_text};
use beatwright_cli::PluginOptions;
use beatwright_formats::{Format, MidiOptions, MidiUse, Song, tables_of};
use beatwright_player::write_file;
use beatwright_plugin::TimelineInfo;
use beatwright_project::{FileKind, Problem};

use super::reading::{Read, fault_in, plugins_for, read};
use super::warnings;
use crate::commands::{complain, print};
use crate::exchange::files::keep_replaced;

/// A file to write, and what to say that it holds.
struct Made {
    path: PathBuf,
    bytes: Vec<u8>,
    summary: String,
}

pub fn convert(
    input: &Path,
    output: &Path,
    chart: Option<u32>,
    mut midi: MidiOptions,
    plugins: &PluginOptions,
) -> Result<ExitCode, Problem> {
    let (source, target) = (input.display().to_string(), output.display().to_string());
    let (kind, format) = (FileKind::of(&target), Format::of(&target).filter(|format| Format::WRITTEN.contains(format)));
    if !kind.is_table() && format.is_none() {
        let cause =
            "charts are written as .table, .tempo, .osu, .sm, .ssc, .chart or .mid; end the name in one of those";
        return Err(Problem::error(&target, 0, cause));
    }
    if kind == FileKind::Tempo && midi.purpose == MidiUse::Notes && Format::of(&source) == Some(Format::Midi) {
        midi.purpose = MidiUse::Tempo;
    }
    let Read { mut song, genre } = read(input, &midi, &|| plugins_for(plugins, &[input, output]))?;
    chart.map(|number| song.keep_chart(number as usize)).transpose().map_err(fault_in(&source))?;
    let (files, problems) = match format {
        Some(format) => {
            let read = warnings(&source, &song.remarks);
            let written = format.write(song).map_err(fault_in(&source))?;
            let made = Made { path: output.into(), bytes: written.bytes, summary: format!("for {}", format.name()) };
            (vec![made], [read, warnings(&target, &written.remarks)].concat())
        }
        None if kind == FileKind::Tempo => (vec![tempo(&mut song, &source, output)?], warnings(&source, &song.remarks)),
        None => (tables(&mut song, genre.as_ref(), &source, output)?, warnings(&source, &song.remarks)),
    };
    print(&save(&files, input)?)?;
    Ok(complain(&problems))
}

fn tempo(song: &mut Song, source: &str, output: &Path) -> Result<Made, Problem> {
    let map = &song.charts.first().ok_or_else(|| Problem::error(source, 0, "it has no chart"))?.map;
    if song.charts.iter().any(|chart| chart.map != *map) {
        song.remarks.add(0, "its charts differ in timing, and the first one's is taken; --chart picks another");
    }
    let text = tempo_text(None, map).map_err(|cause| Problem::error(source, 0, cause))?;
    Ok(Made { path: output.into(), bytes: text.into(), summary: counted(map.changes().len(), "change") })
}

fn tables(song: &mut Song, genre: Option<&TimelineInfo>, source: &str, output: &Path) -> Result<Vec<Made>, Problem> {
    let (name, mut files) = (output.file_stem().unwrap_or_default().to_string_lossy(), Vec::<Made>::new());
    for table in tables_of(song, genre).map_err(fault_in(source))? {
        let further = table.names(&name).skip(1).map(|name| output.with_file_name(name + ".table"));
        let path = [output.into()].into_iter().chain(further).find(|path| files.iter().all(|made| made.path != *path));
        let (path, summary) = (path.unwrap_or_default(), table.summary());
        let tempo =
            Made { path: path.with_extension("tempo"), bytes: table.tempo_text.into(), summary: "its tempo".into() };
        files.extend([Made { path, bytes: table.text.into(), summary }, tempo]);
    }
    Ok(files)
}

/// Nothing is written until all that it would replace has been kept.
fn save(files: &[Made], input: &Path) -> Result<String, Problem> {
    let mut report = String::new();
    for Made { path, bytes, summary } in files {
        let shown = path.display().to_string();
        if path.is_dir() || path.canonicalize().is_ok_and(|path| input.canonicalize().is_ok_and(|input| input == path))
        {
            return Err(Problem::error(&shown, 0, "it is a folder or the input itself; give the output another name"));
        }
        report += &format!("Wrote {shown}: {summary}.");
        let earlier = path.is_file().then(|| beatwright_platform::disk::read_file(path)).transpose();
        let earlier = earlier.map_err(|error| Problem::error(&shown, 0, format!("it cannot be replaced: {error}")))?;
        if let Some(earlier) = earlier.filter(|earlier| earlier != bytes && !earlier.is_empty()) {
            report += &format!(" The file as it was is in {}.", keep_replaced(path, &earlier)?.display());
        }
        report.push('\n');
    }
    files.iter().try_for_each(|made| write_file(&made.path, &made.bytes)).map(|()| report)
}
