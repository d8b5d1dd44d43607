//! From a file's text to a [`Score`].

use std::ops::RangeInclusive;

use beatwright_plugin::time::Fraction;
use beatwright_toml::{Entry, Fault, File, toml_edit};

use super::*;
use crate::music::{Anchor, Span};

const VOLUMES: RangeInclusive<f64> = 0.0..=4.0;
const BARS: RangeInclusive<f64> = 0.25..=100_000.0;
const MOST_LAYERS: usize = 32;
const ONE_BEAT: Location = Location::after(Span::beats(1.0));

impl Score {
    /// Reads a file. It says nothing of the other files that this names.
    pub fn read(text: &str) -> Result<Self, Fault> {
        const KEYS: [&str; 11] = [
            "format",
            "start",
            "preset",
            "presets_from",
            "tempo",
            "metre",
            "pieces",
            "playlists",
            "switches",
            "presets",
            "stingers",
        ];
        let file = File::parse(text, crate::FORMAT)?;
        let root = file.root().only("a music file", &KEYS)?;
        let usual = timing(root, &Piece::default())?;
        let nodes = [
            root.each("pieces", |entry| node(entry, NodeKind::Piece(piece(entry, &usual)?)))?,
            root.each("playlists", |entry| node(entry, NodeKind::Playlist(playlist(entry)?)))?,
            root.each("switches", |entry| node(entry, NodeKind::Switch(switch(entry)?)))?,
        ];
        let mut score = Self {
            start: String::new(),
            preset: root.read("preset", named)?,
            presets_from: root.read("presets_from", names)?.unwrap_or_default(),
            nodes: nodes.concat(),
            presets: root.each("presets", preset)?,
            stingers: root.each("stingers", stinger)?,
        };
        score.start = references::root_of(&score, root.read("start", named)?)?;
        Ok(score)
    }
}

fn named(entry: Entry<'_>) -> Result<Named, Fault> {
    Ok(Named { name: entry.text()?, line: entry.line })
}

fn names(entry: Entry<'_>) -> Result<Vec<Named>, Fault> {
    Ok(entry.texts()?.into_iter().map(|name| Named { name, line: entry.line }).collect())
}

fn location(entry: Entry<'_>) -> Result<Location, Fault> {
    if entry.item.is_integer() || entry.item.is_float() {
        return Err(entry.fault(format!("{} needs a unit, as in \"2 beats\", \"1 bar\" or \"0.5 s\"", entry.key)));
    }
    entry.text()?.parse().map_err(|cause: String| entry.fault(cause))
}

fn location_or(table: Entry<'_>, key: &str, default: &Location) -> Result<Location, Fault> {
    Ok(table.read(key, location)?.unwrap_or_else(|| default.clone()))
}

fn volume(table: Entry<'_>) -> Result<f64, Fault> {
    Ok(table.read("volume", |entry| entry.number(VOLUMES))?.unwrap_or(1.0))
}

fn sound(table: Entry<'_>) -> Result<String, Fault> {
    let path = if table.item.is_str() { Some(table.text()?) } else { table.read("sound", Entry::text)? };
    let path = path.filter(|path| !path.is_empty()).map(|path| path.replace('\\', "/"));
    path.ok_or_else(|| table.fault(format!("{} has no sound; give it one, as in \"Music/Drums.ogg\"", table.key)))
}

fn node(entry: Entry<'_>, kind: NodeKind) -> Result<Node, Fault> {
    let repeats = entry.read("repeats", |entry| match entry.item.as_integer().map(u32::try_from) {
        Some(Ok(times @ 1..)) => Ok(Repeats::Times(times)),
        _ => entry
            .choice(&[("forever", Repeats::Forever)])
            .map_err(|_| entry.fault("repeats must be how often it plays in all, from 1, or \"forever\"")),
    })?;
    Ok(Node { name: entry.key.into(), line: entry.line, repeats, kind })
}

/// A piece with only a table's tempo and metre, or else the usual ones.
fn timing(table: Entry<'_>, usual: &Piece) -> Result<Piece, Fault> {
    let tempo = table.read("tempo", |entry| entry.number(10.0..=1000.0))?.or(usual.tempo);
    let metre = table.read("metre", |entry| entry.number(1.0..=64.0))?.and_then(Fraction::from_f64).or(usual.metre);
    Ok(Piece { tempo, metre, ..Piece::default() })
}

fn piece(entry: Entry<'_>, usual: &Piece) -> Result<Piece, Fault> {
    entry.only("a piece", &["layers", "tempo", "metre", "bars", "repeats", "markers", "messages"])?;
    let layers = entry.each("layers", layer)?;
    if !(1..=MOST_LAYERS).contains(&layers.len()) {
        let name = entry.key;
        return Err(entry.fault(format!("{name} needs from 1 to {MOST_LAYERS} layers, under [pieces.{name}.layers]")));
    }
    let marker_table = entry.get("markers").filter(|markers| markers.item.is_str()).map(named).transpose()?;
    let markers = if marker_table.is_some() { Vec::new() } else { entry.each("markers", markers)?.concat() };
    let (bars, messages) = (entry.read("bars", |bars| bars.number(BARS))?, entry.each("messages", message)?);
    Ok(Piece { bars, layers, markers, marker_table, messages, ..timing(entry, usual)? })
}

fn layer(entry: Entry<'_>) -> Result<Layer, Fault> {
    if entry.item.is_table_like() {
        entry.only("a layer", &["sound", "stem", "volume", "bars"])?;
    }
    Ok(Layer {
        name: entry.key.into(),
        line: entry.line,
        sound: sound(entry)?,
        stem: entry.read("stem", Entry::texts)?.unwrap_or_default().join("+"),
        volume: volume(entry)?,
        bars: entry.read("bars", |bars| bars.number(BARS))?,
    })
}

fn markers(entry: Entry<'_>) -> Result<Vec<Marker>, Fault> {
    let values = entry.item.as_array().map_or_else(|| Vec::from_iter(entry.item.as_value()), Vec::from_iter);
    let marker = |value: &toml_edit::Value| {
        let exact = || value.as_str()?.parse().ok().map(Fraction::to_f64);
        let beat = value.as_float().or(value.as_integer().map(|whole| whole as f64)).or_else(exact)?;
        (beat.is_finite() && beat >= 0.0).then(|| Marker { name: entry.key.into(), beat, line: entry.line })
    };
    let markers = values.into_iter().map(marker).collect::<Option<Vec<_>>>().filter(|markers| !markers.is_empty());
    markers.ok_or_else(|| entry.fault(format!("{} must be a beat, counted from 0, or a list of them", entry.key)))
}

fn message(entry: Entry<'_>) -> Result<MusicMessage, Fault> {
    let at = location(entry)?;
    if at.anchor == Anchor::Now {
        return Err(entry.fault(format!("\"{at}\" is no fixed place; try \"at beat 8\", \"every 2 bars\" or \"end\"")));
    }
    Ok(MusicMessage { name: entry.key.into(), at, line: entry.line })
}

fn playlist(entry: Entry<'_>) -> Result<Playlist, Fault> {
    entry.only("a playlist", &["play", "order", "pick", "repeats"])?;
    let children = entry.read("play", names)?.filter(|children| !children.is_empty());
    let empty = || entry.fault(format!("{} plays nothing; give it a list, as in play = [\"Verse\"]", entry.key));
    Ok(Playlist {
        children: children.ok_or_else(empty)?,
        is_random: entry.read("order", |order| order.choice(&[("listed", false), ("random", true)]))? == Some(true),
        picks_one: entry.read("pick", |pick| pick.choice(&[("all", false), ("one", true)]))? == Some(true),
    })
}

fn transition(table: Entry<'_>, usual: &Transition) -> Result<Transition, Fault> {
    Ok(Transition {
        delay: location_or(table, "delay", &usual.delay)?,
        attack: location_or(table, "attack", &usual.attack)?,
        release: location_or(table, "release", &usual.release)?,
        sync: table.read("sync", Entry::truth)?.unwrap_or(usual.sync),
    })
}

fn switch(entry: Entry<'_>) -> Result<Switch, Fault> {
    const USUAL: Transition = Transition { delay: Location::BAR, attack: Location::NOW, release: ONE_BEAT, sync: true };
    entry.only("a switch", &["states", "start", "delay", "attack", "release", "sync"])?;
    let (name, usual) = (entry.key, transition(entry, &USUAL)?);
    let states = entry.each("states", |state| {
        let play = match state.item.is_table_like() {
            true => {
                state.only("a state", &["play", "delay", "attack", "release", "sync"])?.read("play", Entry::text)?
            }
            false => Some(state.text()?),
        };
        let (play, transition) = (play.unwrap_or_default(), transition(state, &usual)?);
        Ok(State { name: state.key.into(), line: state.line, play, transition })
    })?;
    let first =
        states.first().ok_or_else(|| entry.fault(format!("{name} needs states, under [switches.{name}.states]")))?;
    let start = entry.read("start", named)?.unwrap_or(Named { name: first.name.clone(), line: first.line });
    references::among(&start.name, start.line, "state", states.iter().map(|state| state.name.as_str()))?;
    Ok(Switch { start: start.name, states })
}

fn envelope(table: Entry<'_>, usual: &Envelope) -> Result<Envelope, Fault> {
    let sustain =
        |entry: Entry<'_>| entry.choice(&[("hold", ())]).map(|()| None).or_else(|_| location(entry).map(Some));
    Ok(Envelope {
        volume: volume(table)?,
        delay: location_or(table, "delay", &usual.delay)?,
        attack: location_or(table, "attack", &usual.attack)?,
        sustain: table.read("sustain", sustain)?.unwrap_or_else(|| usual.sustain.clone()),
        release: location_or(table, "release", &usual.release)?,
    })
}

impl Envelope {
    /// That of a layer for which a preset says nothing but that it plays.
    pub const USUAL: Self =
        Self { volume: 1.0, delay: Location::BEAT, attack: ONE_BEAT, sustain: None, release: ONE_BEAT };
}

fn preset(entry: Entry<'_>) -> Result<Preset, Fault> {
    entry.only("a preset", &["layers", "delay", "attack", "sustain", "release"])?;
    let usual = envelope(entry, &Envelope::USUAL)?;
    let layers = entry.each("layers", |layer| {
        let envelope = match layer.item.is_table_like() {
            true => envelope(layer.only("an envelope", &["volume", "delay", "attack", "sustain", "release"])?, &usual)?,
            false => Envelope { volume: layer.number(VOLUMES)?, ..usual.clone() },
        };
        Ok(PresetLayer { name: layer.key.into(), line: layer.line, envelope })
    })?;
    Ok(Preset { name: entry.key.into(), line: entry.line, delay: usual.delay, layers })
}

fn stinger(entry: Entry<'_>) -> Result<Stinger, Fault> {
    if entry.item.is_table_like() {
        entry.only("a stinger", &["sound", "volume", "delay"])?;
    }
    let (sound, volume, delay) = (sound(entry)?, volume(entry)?, location_or(entry, "delay", &Location::BEAT)?);
    Ok(Stinger { name: entry.key.into(), line: entry.line, sound, volume, delay })
}
