//! What the open file is doing: in the audition, or in the game that is being played.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use beatwright_plugin::editor::{Area, Icon, Sketch, Ui, ink};
use beatwright_plugin::{Color, Value, vec2};
use beatwright_toml::toml_edit;
use serde::{Deserialize, Serialize};

/// The level at which a meter is empty.
const QUIETEST_DB: f32 = -54.0;

/// The component that plays a kind of file, and its setting that names one.
#[derive(Clone, Copy)]
pub struct Player(pub &'static str, pub &'static str);

/// The file that was looked for in the scene of the game that is being played, and the id of the entity that plays it.
#[derive(Default, Serialize, Deserialize)]
pub struct Found(Option<(String, Option<String>)>);

pub struct Live<'a> {
    path: &'a str,
    player: Player,
    pub is_auditioned: bool,
    /// An audition would end the game.
    pub is_game_on: bool,
    outputs: BTreeMap<String, Value>,
    peaks: BTreeMap<String, f32>,
}

/// The id of a file's entity in its audition. That of another file has another.
fn id_of(path: &str) -> String {
    let mut hasher = DefaultHasher::new();
    path.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

impl<'a> Live<'a> {
    pub fn of(path: &'a str, player: Player, found: &mut Found, ui: &Ui<'_>) -> Self {
        let state = ui.inspect("Game").ok().and_then(|mut game| game.remove("State"));
        let is_game_on = state.is_some_and(|state| state.text() != Some("Stopped"));
        // Reading a whole scene in every frame would slow the game.
        found.0.take_if(|(sought, _)| !is_game_on || sought != path);
        let in_game = is_game_on.then(|| {
            let find = || {
                let mut entities = ui.scene("").ok()?.entities.into_iter();
                Some(entities.find(|entity| entity.setting(player.0, player.1).text() == Some(path))?.id)
            };
            found.0.get_or_insert_with(|| (path.into(), find())).1.as_ref().map(|entity| ui.outputs(entity))
        });
        let auditioned = ui.audition_outputs(&id_of(path));
        let (is_auditioned, outputs) = (auditioned.is_some(), auditioned.or(in_game.flatten()).unwrap_or_default());
        let peaks = if is_auditioned || is_game_on { ui.levels() } else { BTreeMap::new() };
        Self { path, player, is_auditioned, is_game_on, outputs, peaks }
    }

    pub fn output(&self, name: &str) -> &Value {
        self.outputs.get(name).unwrap_or(&Value::Empty)
    }

    pub fn text(&self, name: &str) -> &str {
        self.output(name).text().unwrap_or_default()
    }

    /// How far a sound fills a meter, from 0 to 1 by decibels.
    pub fn level(&self, sound: &str) -> f32 {
        let peak = self.peaks.get(sound).copied().unwrap_or(0.0);
        (1.0 - 20.0 * peak.log10() / QUIETEST_DB).clamp(0.0, 1.0)
    }

    /// Starts the audition afresh. `settings` are further lines for its component.
    pub fn start(&self, settings: &str, ui: &Ui<'_>) {
        let (id, Player(component, setting), path) = (id_of(self.path), self.player, toml_edit::Value::from(self.path));
        let entity = format!("[entities.{id}]\nname = \"Audition\"\n[entities.{id}.components.\"{component}\"]");
        ui.audition(&format!("format = 1\n{entity}\n{setting} = {path}\n{settings}"));
    }

    pub fn act(&self, action: &str, argument: impl Into<Value>, ui: &Ui<'_>) {
        ui.audition_act(&id_of(self.path), action, argument);
    }

    /// The button that starts and stops the audition. Says whether it is to start.
    pub fn transport(&self, ui: &mut Ui<'_>) -> bool {
        let help = match (self.is_game_on, self.is_auditioned) {
            (true, _) => "The panel follows the game while that is being played.",
            (_, true) => "Stop.",
            _ => "Hear this file without playing the game.",
        };
        let icon = if self.is_auditioned { Icon::STOP } else { Icon::PLAY };
        let button = ui.button("Audition").icon(icon).keys("Space").help(help).enabled(!self.is_game_on);
        let is_clicked = button.selected(self.is_auditioned).clicked();
        if is_clicked && self.is_auditioned {
            ui.stop_audition();
        }
        is_clicked && !self.is_auditioned
    }
}

/// For a file that cannot be read, whose audition plays on as it last was.
pub fn stop_button(path: &str, ui: &mut Ui<'_>) {
    if ui.audition_outputs(&id_of(path)).is_some()
        && ui.button("Audition").icon(Icon::STOP).help("Stop.").selected(true).clicked()
    {
        ui.stop_audition();
    }
}

/// Draws a meter in the margin to the left of `x`, beside a lane whose middle is at `y`.
pub fn lane_heading(sketch: &mut Sketch<'_>, name: &str, level: f32, (x, y): (f32, f32), color: Color) {
    const WIDTH: f32 = super::HEADING_WIDTH - 10.0;
    const PIPS: u8 = 14;
    let short: String = name.chars().take(12).collect();
    sketch.label(vec2(x, y), &short, color).starting_there().nudged(vec2(-super::HEADING_WIDTH, 4.0));
    // A margin has no units, so the meter is made of dots, which are sized and moved in points.
    for pip in 0..PIPS {
        let along = (f32::from(pip) + 0.5) / f32::from(PIPS);
        let lit = if along > 0.9 { ink::WARNING } else { ink::LIVE };
        let dot = sketch.dots(&[vec2(x, y)], 4.0, if level >= along { lit } else { ink::GRID });
        dot.nudged(vec2(along * WIDTH - super::HEADING_WIDTH, -8.0));
    }
}

/// The area of a lane, counted from the top, each one unit high.
pub fn lane(index: usize, from: f32, until: f32) -> Area {
    Area::between(vec2(from, -(index as f32) - 0.92), vec2(until, -(index as f32) - 0.08))
}
