//! Following an event's file and its sounds, in a game and in `check`.

use beatwright_plugin::editor::{Checked, Outcome};
use beatwright_plugin::{Availability, Context, Severity, SoundStatus};
use beatwright_toml::Fault;

use super::{Event, Layer};

/// An event that is ready to play.
pub struct Loaded {
    pub event: Event,
    /// That of each layer.
    pub sounds: Vec<SoundStatus>,
}

fn missing(layer: &Layer) -> String {
    format!("{} is not in the project", layer.sound)
}

impl Loaded {
    /// The event that the setting `event` names. While its file is broken, it is as it last was.
    pub fn of(path: &str, game: &Context<'_>) -> Option<Self> {
        let Some(text) = Some(path).filter(|path| !path.is_empty()).and_then(|path| game.file_text(path)) else {
            match path {
                "" => game.report(Severity::NOTE, "event", "Pick a sound event. Assets > New makes one"),
                _ => game.report(Severity::ERROR, "event", &format!("{path} is not in the project")),
            }
            return None;
        };
        let event = match Event::read(&text) {
            Ok(event) => {
                game.keep_file(path);
                event
            }
            Err(Fault { line, cause }) => {
                game.report_line(Severity::ERROR, path, line, &cause);
                Event::read(&game.kept_file_text(path)?).ok()?
            }
        };
        let load = |layer: &Layer| {
            let status = game.voice_status(&layer.sound);
            if status.availability == Availability::MISSING && !layer.sound.is_empty() {
                game.report_line(Severity::ERROR, path, layer.line, &missing(layer));
            }
            status
        };
        Some(Self { sounds: event.layers.iter().map(load).collect(), event })
    }
}

pub fn check(file: &Checked<'_>) -> Outcome {
    let event = match Event::read(&file.text(file.path)?) {
        Ok(event) => event,
        Err(Fault { line, cause }) => {
            file.error(line, cause);
            return Ok(());
        }
    };
    let files = file.files("");
    for layer in &event.layers {
        if layer.sound.is_empty() {
            file.warning(layer.line, format!("{} has no sound", layer.name));
        } else if !files.contains(&layer.sound) {
            file.error(layer.line, missing(layer));
        }
    }
    for curve in event.layers.iter().map(|layer| &layer.mix).chain([&event.mix]).flat_map(|mix| &mix.curves) {
        let parameter = &event.parameters[curve.parameter];
        if let Some(point) = curve.shape.points().iter().find(|point| parameter.held(point.x) != point.x) {
            let (name, min, max) = (&parameter.name, parameter.min, parameter.max);
            file.warning(
                curve.line,
                format!("{name} goes from {min} to {max}, so it never reaches this curve's {}", point.x),
            );
        }
    }
    Ok(())
}
