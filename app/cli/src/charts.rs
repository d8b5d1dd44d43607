//! `chart notes` and `chart convert`.

mod convert;
mod reading;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use beatwright_cli::PluginOptions;
use beatwright_formats::{MOST_LANES, MidiOptions, MidiUse, Remarks, Song};
use beatwright_plugin::time::SongTime;
use beatwright_project::Problem;
use clap::{Args, Subcommand};

use crate::commands::{complain, print};

#[derive(Subcommand)]
pub enum Charts {
    /// Print every note's time and lane as JSON
    Notes {
        /// A .table, or an .osu, .osz, .sm, .ssc, .chart, .qua, .bms, .bme, .bml or .mid file
        file: PathBuf,
        #[command(flatten)]
        midi: Midi,
        #[command(flatten)]
        plugins: PluginOptions,
    },
    /// Turn a chart into another format, by the files' endings
    Convert {
        /// Any file that `chart notes` reads
        input: PathBuf,
        /// A .table, .tempo, .osu, .sm, .ssc, .chart or .mid file. One that exists is first kept in .replaced
        output: PathBuf,
        /// Only this chart, counting from 1 in the order of `chart notes`
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
        chart: Option<u32>,
        #[command(flatten)]
        midi: Midi,
        #[command(flatten)]
        plugins: PluginOptions,
    },
}

#[derive(Args)]
pub struct Midi {
    /// What a MIDI file is: notes, a guitar game's chart (frets), a tempo map (tempo), or a note on each beat (beats)
    #[arg(long = "as", value_name = "USE")]
    purpose: Option<MidiUse>,
    /// Only this track of a MIDI file, counting from 1
    #[arg(long, value_name = "N")]
    track: Option<usize>,
    /// How many lanes a MIDI file's pitches are spread over
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MOST_LANES)))]
    lanes: Option<u32>,
}

impl From<Midi> for MidiOptions {
    fn from(Midi { purpose, track, lanes }: Midi) -> Self {
        Self { purpose: purpose.unwrap_or_default(), track, lanes }
    }
}

impl Charts {
    pub fn run(self) -> Result<ExitCode, Problem> {
        match self {
            Self::Notes { file, midi, plugins } => {
                let song = reading::read(&file, &midi.into(), &|| reading::plugins_for(&plugins, &[&file]))?.song;
                print(&notes_json(&song))?;
                Ok(complain(&warnings(&file.display().to_string(), &song.remarks)))
            }
            Self::Convert { input, output, chart, midi, plugins } => {
                convert::convert(&input, &output, chart, midi.into(), &plugins)
            }
        }
    }
}

fn warnings(file: &str, remarks: &Remarks) -> Vec<Problem> {
    remarks.list().map(|remark| Problem::warning(file, remark.line, remark.text)).collect()
}

/// A line a note, by time and then lane.
fn notes_json(song: &Song) -> String {
    let seconds = |json: &mut String, time: SongTime| {
        let micros = time.0.0;
        let _ = write!(
            json,
            "{}{}.{:06}",
            if micros < 0 { "-" } else { "" },
            micros.abs() / 1_000_000,
            micros.abs() % 1_000_000
        );
    };
    let mut json = String::from("{\"charts\": [");
    for (index, chart) in song.charts.iter().enumerate() {
        let (comma, difficulty) = (if index == 0 { "" } else { "," }, serde_json::Value::from(&*chart.difficulty));
        let _ = write!(json, "{comma}\n{{\"difficulty\": {difficulty}, \"lanes\": {}, \"notes\": [", chart.lanes);
        let mut notes: Vec<_> = chart.notes.iter().collect();
        notes.sort_by_key(|note| (note.start.time, note.lane));
        for (index, note) in notes.into_iter().enumerate() {
            json += if index == 0 { "\n{\"time\": " } else { ",\n{\"time\": " };
            seconds(&mut json, note.start.time);
            let _ = write!(json, ", \"lane\": {}, \"end\": ", note.lane);
            match note.end {
                Some(end) => seconds(&mut json, end.time),
                None => json += "null",
            }
            json.push('}');
        }
        json += "\n]}";
    }
    json + "\n]}\n"
}
