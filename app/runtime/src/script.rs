//! Presses read from a table, for tests and for trying a game without hands.

use std::collections::VecDeque;

use beatwright_plugin::{InputEvent, InputKind, Music, Value, Vec2};
use beatwright_project::{Problem, alike, find_named};
use beatwright_table::Sheet;
use beatwright_time::{GameTime, Micros, SongTime};

use crate::Bindings;

/// Keeps scripted sources apart from autoplay's, which are small, and from pointers'.
const FIRST_SOURCE: u64 = 1 << 40;

/// Scripted input.
#[derive(Default)]
pub struct Script {
    on_music: Vec<(Micros, InputEvent)>,
    /// How many of those this scene has had.
    taken: usize,
    on_game: VecDeque<(Micros, InputEvent)>,
    /// How many presses it has been given, so that each has a source of its own.
    presses: u64,
}

/// One press of a script.
pub struct ScriptedPress {
    /// The input action.
    pub action: String,
    /// When it goes down.
    pub down: Micros,
    /// When it is let go.
    pub up: Micros,
    /// Whether those count from the start of the game rather than from that of the music.
    pub on_game: bool,
}

impl Script {
    /// Reads a table with the columns `Action`, `Down`, `Up` and, if wanted, `Clock`. Without an `Up`, a press is a tap.
    pub fn read(path: &str, sheet: &Sheet, bindings: &Bindings) -> Result<Self, Problem> {
        let table = sheet.table();
        if let Some(problem) = sheet.problems().into_iter().find(|problem| problem.is_error) {
            return Err(Problem::error(path, problem.line, problem.message));
        }
        if let Some(missing) = ["Action", "Down"].into_iter().find(|name| table.column(name).is_none()) {
            return Err(Problem::error(path, 1, format!("a table of presses has no {missing} column")));
        }
        let rows = (0..table.row_count()).filter(|&row| !sheet.is_blank(row));
        let read =
            |row| read_row(sheet, row, bindings).map_err(|cause| Problem::error(path, table.row_line(row), cause));
        let mut script = Self::default();
        script.add(rows.map(read).collect::<Result<_, _>>()?);
        Ok(script)
    }

    /// Adds presses to those that are still to come, and forgets those that have been made.
    pub fn add(&mut self, presses: Vec<ScriptedPress>) {
        self.on_music.drain(..std::mem::take(&mut self.taken));
        let mut events = Vec::new();
        for ScriptedPress { action, down, up, on_game } in presses {
            let source = FIRST_SOURCE + self.presses;
            self.presses += 1;
            let event = |kind| InputEvent {
                time: GameTime::ZERO,
                kind,
                source,
                action: action.clone(),
                position: Vec2::default(),
            };
            // At one moment, earlier presses are let go before new ones start.
            events.push((down, 1, on_game, event(InputKind::DOWN)));
            events.push((up, if up == down { 2 } else { 0 }, on_game, event(InputKind::UP)));
        }
        events.sort_by_key(|&(time, rank, ..)| (time, rank));
        for (time, _, on_game, event) in events {
            if on_game { self.on_game.push_back((time, event)) } else { self.on_music.push((time, event)) }
        }
        self.on_music.sort_by_key(|(time, _)| *time);
        self.on_game.make_contiguous().sort_by_key(|(time, _)| *time);
    }

    /// Has the presses that go by the music come again, so that a title's theme does not use up those meant for a song.
    pub(crate) fn start_over(&mut self) {
        self.taken = 0;
    }

    /// Takes out the events that have happened by `until`.
    pub(crate) fn take_due(&mut self, music: &Music, until: GameTime) -> Vec<InputEvent> {
        let mut due = Vec::new();
        while let Some((time, event)) = self.on_game.pop_front_if(|(time, _)| GameTime(*time) <= until) {
            due.push(InputEvent { time: GameTime(time), ..event });
        }
        let reached = |time: Micros| music.serial > 0 && SongTime(time) <= music.position_at(until);
        while let Some((time, event)) = self.on_music.get(self.taken).filter(|(time, _)| reached(*time)) {
            due.push(InputEvent { time: music.moment_of(SongTime(*time)), ..event.clone() });
            self.taken += 1;
        }
        due
    }
}

fn read_row(sheet: &Sheet, row: usize, bindings: &Bindings) -> Result<ScriptedPress, String> {
    let cell =
        |name| sheet.table().column(name).and_then(|column| sheet.value(row, column).ok()).unwrap_or(&Value::Empty);
    let moment = |name| match cell(name) {
        Value::Empty => Ok(None),
        value => match value.to_fraction() {
            Ok(seconds) => Ok(Some(Micros::from_exact_seconds(seconds))),
            Err(error) => Err(format!("{name}: {error}")),
        },
    };
    let (action, _) = find_named(bindings.iter(), |(name, _)| name, "input action", cell("Action").to_string().trim())?;
    let down = moment("Down")?.ok_or("this press has no Down")?;
    let up = moment("Up")?.unwrap_or(down);
    if up < down {
        return Err(format!("Up, {}, is before Down, {}", up.seconds(), down.seconds()));
    }
    let clock = cell("Clock").to_string();
    if !["", "music", "game"].iter().any(|known| alike(known, &clock)) {
        return Err(format!("Clock is \"{clock}\"; it can be game, music or empty"));
    }
    Ok(ScriptedPress { action: action.clone(), down, up, on_game: alike(&clock, "game") })
}
