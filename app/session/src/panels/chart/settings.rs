//! The panel's properties: reading them, and setting those that can be set.

use beatwright_chart::{ChartNote, Placed, counted};
use beatwright_plugin::Value;
use beatwright_project::{PlayerSetting, alike, find_named};
use beatwright_time::Fraction;

use super::{ChartPanel, Layer, Marks, has_chart};
use crate::command::Outcome;
use crate::panels::{Properties, lines};
use crate::{Call, Command, Commands, Workspace};

/// The playback speeds on offer, in percent. Any between the first and the last can be set.
pub const RATES: [u32; 8] = [25, 33, 50, 75, 100, 125, 150, 200];

/// A layer with more rows lists only this many, from the playhead on.
const MOST_ROW_LINES: usize = 2000;

/// A property that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    /// A click on every beat.
    Metronome,
    /// A tick on every note.
    Ticks,
    /// Playing goes round the range.
    Loop,
    /// The song is drawn as a spectrogram rather than as a waveform.
    Spectrogram,
    /// Notes are coloured by where in the beat they fall rather than by lane.
    SubdivisionColors,
    /// Entering a note from the keyboard moves the playhead on.
    StepEntry,
}

const SWITCHES: [(Switch, &str); 6] = [
    (Switch::Metronome, "Metronome"),
    (Switch::Ticks, "Ticks"),
    (Switch::Loop, "Loop"),
    (Switch::Spectrogram, "Spectrogram"),
    (Switch::SubdivisionColors, "SubdivisionColors"),
    (Switch::StepEntry, "StepEntry"),
];
const OTHER_SETTABLE: [&str; 9] =
    ["Difficulty", "Kind", "Layer", "Search", "Snap", "RecordMode", "AudioOffset", "Playhead", "Rate"];

pub(super) struct Settings {
    on: Vec<Switch>,
    percent: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { on: vec![Switch::Ticks], percent: 100.0 }
    }
}

impl ChartPanel {
    /// Whether a switch is on.
    pub fn is_on(&self, switch: Switch) -> bool {
        self.settings.on.contains(&switch)
    }

    /// How fast the song plays: 1 is as it was made.
    pub fn rate(&self) -> f64 {
        self.settings.percent / 100.0
    }

    /// The chart in a line.
    pub fn summary(&self) -> String {
        let Some(open) = &self.open else { return "No chart".into() };
        let ((notes, holds), tempo) = (open.strips.counts, open.map().tempo_at(self.playhead.to_f64()));
        let (notes, holds) = (counted(notes, "note"), counted(holds, "hold"));
        format!("{notes}, {holds}, at {} BPM", (tempo * 1000.0).round() / 1000.0)
    }
}

pub(in crate::panels) fn properties(workspace: &Workspace) -> Properties {
    let chart = &workspace.chart;
    let line = |layer: Layer<'_>, note: &ChartNote| {
        let Placed { beat, lane, length } = note.placed;
        let hold = (length != Fraction::ZERO).then(|| format!("hold {length}"));
        let kind = layer.kind_of(note).filter(|_| layer.has_kinds()).map(|kind| format!("kind {}", kind.name));
        let label = Some(layer.label_of(note.row)).filter(|label| !label.is_empty());
        [Some(format!("beat {beat}, lane {lane}")), hold, kind, label]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    };
    let lines_of = |layer: Option<Layer<'_>>| {
        lines(layer.into_iter().flat_map(|layer| layer.notes().map(move |note| line(layer, note))))
    };
    let edited = chart.edited();
    let rows = edited.filter(|layer| layer.added.is_some()).map_or(Vec::new(), |layer| {
        let count = layer.strips.counts.0;
        let from = (count > MOST_ROW_LINES).then_some(chart.playhead);
        let mut rows: Vec<_> = layer.starting(from, None).take(MOST_ROW_LINES).map(|row| line(layer, row)).collect();
        rows.extend(
            from.map(|from| format!("and {} more; these are from beat {from} on", count.saturating_sub(rows.len()))),
        );
        rows
    });
    let kinds = chart.picking().map_or(&[][..], Layer::kinds);
    let picked = chart.picking().and_then(|layer| kinds.get(chart.picked_kind(layer)?));
    let marks = |marks: &Marks| format!("{}: {}", marks.described.name, counted(marks.described.marks.len(), "mark"));
    let state =
        chart.listening.as_ref().map_or("Stopped", |_| if chart.is_recording() { "Recording" } else { "Playing" });
    let mut properties = vec![
        ("Chart", chart.path.as_str().into()),
        ("Song", chart.open.as_ref().map_or(Value::Empty, |open| open.timeline.song.as_str().into())),
        ("TempoSource", chart.open.as_ref().map_or(Value::Empty, |open| open.timeline.tempo.source.as_str().into())),
        ("Difficulty", chart.difficulty.as_str().into()),
        ("Snap", chart.snap.to_string().into()),
        ("RecordMode", if chart.replaces { "Replace" } else { "Overdub" }.into()),
        ("AudioOffset", workspace.saves.setting(PlayerSetting::AudioOffset).into()),
        ("Playhead", chart.playhead.into()),
        ("Rate", chart.settings.percent.into()),
        ("State", state.into()),
        ("Selected", (chart.selected().len() as i64).into()),
        ("NoteLines", lines_of(chart.layers().next())),
        ("Lanes", lines(edited.iter().flat_map(|layer| layer.lanes).map(|lane| lane.name.clone()))),
        ("Kind", picked.map_or(Value::Empty, |kind| kind.name.as_str().into())),
        ("Kinds", lines(kinds.iter().map(|kind| kind.name.clone()))),
        ("Layer", edited.map_or(Value::Empty, |layer| layer.name.into())),
        ("Layers", lines(chart.layers().map(|layer| layer.name.to_owned()))),
        ("Search", chart.search.as_str().into()),
        ("Fields", lines(super::cells::field_lines(chart))),
        ("RowLines", lines(rows.into_iter())),
        ("MarkLanes", lines(chart.added.marks.iter().map(marks))),
        ("Bookmarks", lines(workspace.bookmarks().into_iter().map(|(beat, name)| format!("beat {beat}: {name}")))),
        ("Summary", chart.summary().into()),
        ("Message", chart.message.as_str().into()),
    ];
    properties.extend(SWITCHES.map(|(switch, name)| (name, chart.is_on(switch).into())));
    properties.extend(super::detection::properties(workspace));
    properties
}

impl Workspace {
    /// Moves the playhead, and whatever is playing with it. A take that is under way goes on as it was.
    pub(super) fn move_playhead(&mut self, beat: Fraction) {
        if !self.chart.is_recording() {
            self.chart.playhead = beat.max(Fraction::ZERO);
            self.listen_again(None);
        }
    }

    fn switch(&mut self, switch: Switch, on: bool) {
        self.chart.settings.on.retain(|other| *other != switch);
        self.chart.settings.on.extend(on.then_some(switch));
        if switch == Switch::Loop {
            self.listen_on();
        }
    }
}

fn set(workspace: &mut Workspace, call: &Call) -> Outcome {
    let names = OTHER_SETTABLE.into_iter().chain(SWITCHES.map(|(_, name)| name));
    let (property, text) =
        (find_named(names, |name| name, "property to set", &call.text("property"))?, call.text("value"));
    match property {
        "Difficulty" if workspace.chart.is_recording() => return Err("stop the take first".into()),
        "Difficulty" if text.contains([',', ';']) => return Err("a difficulty's name has no commas".into()),
        "Difficulty" => {
            let known = workspace.open_chart()?.view.difficulties().iter().find(|name| alike(name, &text)).cloned();
            workspace.chart.difficulty = known.unwrap_or_else(|| text.trim().into());
            workspace.chart.selection.clear();
            workspace.chart.results.clear();
        }
        "Kind" => workspace.chart.pick_kind(&text)?,
        "Layer" => {
            let name = workspace.chart.layer(&text)?.name.to_owned();
            workspace.chart.select_in(&name, Default::default());
        }
        "Search" => workspace.chart.search = text,
        "Snap" => workspace.chart.snap = text.parse()?,
        "RecordMode" => {
            workspace.chart.replaces =
                find_named(["Overdub", "Replace"].into_iter(), |mode| mode, "mode", &text)? == "Replace";
        }
        "AudioOffset" => {
            let offset = PlayerSetting::AudioOffset.accept(call.number("value")?)?;
            workspace.saves.set_setting(PlayerSetting::AudioOffset, offset);
        }
        "Playhead" => workspace.move_playhead(call.fraction("value")?),
        "Rate" => {
            let percent = Value::from(text.trim().trim_end_matches('%'))
                .to_fraction()
                .map_err(|error| error.to_string())?
                .to_f64();
            if !(25.0..=200.0).contains(&percent) {
                return Err(format!("the speed goes from 25% to 200%, so it cannot be {percent}%"));
            }
            workspace.chart.settings.percent = percent;
            workspace.listen_on();
        }
        name => {
            for (switch, _) in SWITCHES.into_iter().filter(|(_, other)| *other == name) {
                workspace.switch(switch, call.truth("value")?.unwrap_or(!workspace.chart.is_on(switch)));
            }
        }
    }
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Sets one of the panel's properties. A switch with no value is flipped.";
    commands.add(Command::new("Chart.Set", doc, set).taking(&["property", "value"]).when(has_chart));
    macro_rules! flipping {
        ($switch:ident, $menu:literal, $doc:literal) => {{
            let flip = |workspace: &mut Workspace, _: &Call| {
                workspace.switch(Switch::$switch, !workspace.chart.is_on(Switch::$switch));
                Ok(())
            };
            let command = Command::new(concat!("Chart.", stringify!($switch)), $doc, flip).when(has_chart);
            command.ticked(|workspace| workspace.chart.is_on(Switch::$switch)).in_menu(concat!("Chart/", $menu))
        }};
    }
    commands.add(flipping!(Metronome, "Options/Metronome", "Clicks on every beat."));
    commands.add(flipping!(Ticks, "Options/Tick on each note", "Ticks on every note while the song plays."));
    commands.add(flipping!(Loop, "Options/Loop the range", "Plays the range round and round."));
    commands.add(flipping!(StepEntry, "Options/Step entry", "Moves the playhead on after each note that is typed."));
    commands.add(flipping!(Spectrogram, "Options/Spectrogram", "Draws the song by pitch rather than by loudness."));
    commands.add(flipping!(
        SubdivisionColors,
        "Options/Color notes by subdivision",
        "Colours notes by where in the beat they fall."
    ));
}
