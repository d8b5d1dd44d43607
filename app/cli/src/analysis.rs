//! `audio analyze`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use beatwright_audio::{Candidate, Rhythm, Sound, decode};
use beatwright_platform::disk::read_file;
use beatwright_project::{FileKind, Problem, check_fetched, text_of};
use beatwright_synth::Tune;
use serde_json::json;

use crate::commands::{complain, print};

#[derive(clap::Subcommand)]
pub enum Analysis {
    /// Print up to three tempos that a song may have, the likeliest first, as JSON
    Analyze {
        /// A WAV, FLAC, Ogg Vorbis or MP3 file, or a tune
        file: PathBuf,
    },
}

impl Analysis {
    pub fn run(self) -> Result<ExitCode, Problem> {
        let Self::Analyze { file } = self;
        analyze(&file)
    }
}

fn sound_of(name: &str, bytes: Vec<u8>) -> Result<Sound, Problem> {
    if FileKind::of(name) == FileKind::Tune {
        let tune =
            Tune::parse(&text_of(name, bytes)?).map_err(|error| Problem::error(name, error.line, error.cause))?;
        return Ok(Sound::new(beatwright_synth::RATE, tune.render()));
    }
    let decoded = check_fetched(&bytes).and_then(|()| decode(bytes).map_err(|error| error.to_string()));
    decoded.map_err(|cause| Problem::error(name, 0, cause))
}

fn analyze(file: &Path) -> Result<ExitCode, Problem> {
    let name = file.display().to_string();
    let bytes = read_file(file).map_err(|error| Problem::error(&name, 0, format!("it cannot be read: {error}")))?;
    let candidates = Rhythm::of(&sound_of(&name, bytes)?).tempos();
    let entry = |&Candidate { bpm, first_beat, confidence, .. }: &Candidate| json!({"bpm": bpm, "first_beat": first_beat.seconds(), "confidence": (confidence * 1000.0).round() / 1000.0});
    print(&format!("{:#}\n", json!({"candidates": candidates.iter().map(entry).collect::<Vec<_>>()})))?;
    let doubt = match candidates.first() {
        None => Some("no beat was found; that takes at least four seconds of sound with a pulse"),
        Some(best) if !best.is_steady() => Some("the tempo drifts or changes, so no one grid fits the whole song"),
        Some(_) => None,
    };
    Ok(complain(doubt.map(|doubt| Problem::warning(&name, 0, doubt)).as_slice()))
}
