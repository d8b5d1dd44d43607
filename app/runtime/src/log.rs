//! What has happened in a game, for reports and panels.

use beatwright_plugin::network::SharedMessage;
use beatwright_plugin::{InputEvent, InputKind, Message, Music, Value};
use beatwright_time::{GameTime, Micros, SongTime};

/// A press that was made while music played.
#[derive(Clone, Debug, PartialEq)]
pub struct Press {
    /// The input action.
    pub action: String,
    /// Where the music was at the speakers, before the player's audio offset.
    pub down: SongTime,
    /// Likewise, once it has been let go.
    pub up: Option<SongTime>,
    source: u64,
    /// When it was made, and which music played then.
    made: (GameTime, u64),
}

/// How far from its note a judged press was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// When it was made.
    pub time: GameTime,
    /// Where the music was.
    pub position: SongTime,
    /// How late it was: negative if early.
    pub error: Micros,
    /// The audio offset that it was judged with.
    pub audio_offset: Micros,
}

/// How one note was played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoteMark {
    /// Where the note is in the song.
    pub position: SongTime,
    /// Its lane, from 1.
    pub lane: u32,
    /// How late it was pressed, if it was.
    pub error: Option<Micros>,
}

/// Something that a component has printed.
#[derive(Clone, Debug, PartialEq)]
pub struct Printed {
    /// The step's moment.
    pub time: GameTime,
    /// The name of its entity.
    pub from: String,
    /// What it says.
    pub text: String,
}

impl std::fmt::Display for Printed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}: {}", self.from, self.text)
    }
}

/// What has happened in a game so far. A rewind takes the later part back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    /// Every message, in the order sent.
    pub messages: Vec<Message>,
    /// The name of each message's sender, which may be gone by now. It is empty for the game itself.
    pub senders: Vec<String>,
    /// Every message that a network game's host has sent to everybody.
    pub shared: Vec<SharedMessage>,
    /// Every press made while music played.
    pub presses: Vec<Press>,
    /// Every judged press.
    pub timings: Vec<Timing>,
    /// Every note that has been hit or missed.
    pub marks: Vec<NoteMark>,
    /// Every line that components have printed.
    pub printed: Vec<Printed>,
    /// Those of the printed lines, and of what the messages carry.
    text_bytes: usize,
    /// The positions among the presses of those that are still down.
    down: Vec<usize>,
}

/// How long a log was.
#[derive(Clone, Default)]
pub(crate) struct LogMark {
    lengths: [usize; 7],
    down: Vec<usize>,
}

impl Log {
    /// Notes the events of one deed. A key that presses several actions is one press, of the first that `is_used`.
    pub(crate) fn note_deed(&mut self, events: &[InputEvent], music: &Music, is_used: impl Fn(&str) -> bool) {
        let used = events.iter().find(|event| events.len() == 1 || is_used(&event.action));
        let Some(event) = used.or(events.first()) else { return };
        let position = music.position_at(event.time);
        if event.kind == InputKind::UP {
            for press in
                self.down.extract_if(.., |&mut press| self.presses[press].source == event.source).collect::<Vec<_>>()
            {
                // Other music, or another lap, has positions of its own.
                let (Press { down, up, made: (time, serial), .. }, now) = (&mut self.presses[press], event.time);
                *up = Some(if *serial == music.serial { position } else { *down + (now - *time) });
            }
        } else if event.kind == InputKind::DOWN && music.playing && music.runs_at(event.time) {
            self.down.push(self.presses.len());
            let (action, made) = (event.action.clone(), (event.time, music.serial));
            self.presses.push(Press { action, down: position, up: None, source: event.source, made });
        }
    }

    pub(crate) fn note_message(&mut self, message: Message, sender: String) {
        fn bytes_in(value: &Value) -> usize {
            match value {
                Value::List(items) => size_of_val(items.as_slice()) + items.iter().map(bytes_in).sum::<usize>(),
                single => single.text().map_or(0, str::len),
            }
        }
        self.text_bytes = self.text_bytes.saturating_add(message.name.len() + bytes_in(&message.data) + sender.len());
        self.senders.push(sender);
        self.messages.push(message);
    }

    /// Keeps a line, within limits that stop a runaway loop from using up the memory.
    pub(crate) fn print(&mut self, time: GameTime, from: &str, text: &str) {
        const MOST_A_STEP: usize = 100;
        const LONGEST: usize = 1000;
        let text: String = match self.printed.iter().rev().take_while(|line| line.time == time).count() {
            ..MOST_A_STEP => text.chars().take(LONGEST).collect(),
            MOST_A_STEP => format!("a step prints at most {MOST_A_STEP} lines, so the rest of this one's are left out"),
            _ => return,
        };
        self.text_bytes = self.text_bytes.saturating_add(size_of::<Printed>() + from.len() + text.len());
        self.printed.push(Printed { time, from: from.into(), text });
    }

    /// Roughly the memory that it takes.
    pub(crate) fn bytes(&self) -> usize {
        /// With the texts that it points to.
        const AN_ENTRY: usize = 160;
        let entries =
            [self.messages.len(), self.shared.len(), self.presses.len(), self.timings.len(), self.marks.len()];
        entries.iter().sum::<usize>() * AN_ENTRY + self.text_bytes
    }

    /// Drops what only a report or the editor would read, and the first so many printed lines.
    pub(crate) fn forget_the_past(&mut self, printed: usize) {
        /// Components read the latest. This is many minutes of the fastest play.
        const TIMINGS_KEPT: usize = 10_000;
        self.printed.drain(..printed.min(self.printed.len()));
        self.messages.clear();
        self.senders.clear();
        self.shared.clear();
        self.marks.clear();
        if self.timings.len() > 2 * TIMINGS_KEPT {
            self.timings.drain(..self.timings.len() - TIMINGS_KEPT);
        }
        if self.down.is_empty() {
            self.presses.clear();
        }
    }

    pub(crate) fn mark(&self) -> LogMark {
        LogMark {
            lengths: [
                self.messages.len(),
                self.presses.len(),
                self.timings.len(),
                self.marks.len(),
                self.printed.len(),
                self.shared.len(),
                self.text_bytes,
            ],
            down: self.down.clone(),
        }
    }

    pub(crate) fn go_back_to(&mut self, LogMark { lengths, down }: &LogMark) {
        let [messages, presses, timings, marks, printed, shared, text_bytes] = lengths;
        self.text_bytes = *text_bytes;
        self.shared.truncate(*shared);
        self.printed.truncate(*printed);
        self.messages.truncate(*messages);
        self.senders.truncate(*messages);
        self.presses.truncate(*presses);
        self.timings.truncate(*timings);
        self.marks.truncate(*marks);
        self.down.clone_from(down);
        for &press in down {
            self.presses[press].up = None;
        }
    }
}
