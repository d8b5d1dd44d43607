//! The Chart Writer: three difficulties for four lanes, from a tune's own notes.
//!
//! `ear` picks out what a charter would hear, `charter` decides what of it each difficulty plays, `fingering` gives
//! the melody its lanes, and `board` keeps every note fair.

mod board;
mod charter;
mod ear;
mod fingering;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, Edit, new_chart};
use beatwright_table::{Sheet, Table};

use self::charter::{DIFFICULTIES, chart};
use self::ear::Heard;
use crate::Tune;
use crate::dice::checksum;

/// The first line of a written chart ends in a checksum of the rest, which shows whether anyone has edited it since.
const MARK: &str = "# From the Chart Writer, which asks before replacing any edits. Checksum ";

impl Tune {
    /// The text of a chart for it, at Easy, Normal and Hard, or why it can have none.
    pub fn chart(&self) -> Result<String, String> {
        if self.is_effect() {
            return Err("a sound effect has no notes to chart".into());
        }
        let heard = Heard::of(self);
        let names = DIFFICULTIES.map(|difficulty| difficulty.name);
        let mut text = new_chart(&Columns::default(), &names, (self.beats.floor() / self.metre()) as usize);
        for difficulty in &DIFFICULTIES {
            let notes = chart(&heard, difficulty);
            if notes.is_empty() {
                let (name, beat) = (difficulty.name, heard.first_beat);
                return Err(format!(
                    "it plays nothing for {name} from beat {beat}, once the player has had time to get ready"
                ));
            }
            let table = Table::parse(&text).map_err(|error| error.to_string())?;
            let view = ChartView::read(&Arc::new(Sheet::evaluate(Arc::new(table), &mut |_| None)), &Columns::default());
            let edit = Edit { add: notes.into_iter().map(Into::into).collect(), ..Edit::default() };
            view.edit(difficulty.name, &self.tempo_map, &edit)?.apply(&mut text);
        }
        Ok(format!("{MARK}{}\n{text}", fingerprint(&text)))
    }
}

/// Whether a table is just as the Chart Writer left it, so that writing it again loses nobody's work.
pub fn is_written_chart(text: &str) -> bool {
    let marked = text.trim_start_matches('\u{feff}').strip_prefix(MARK).and_then(|rest| rest.split_once('\n'));
    marked.is_some_and(|(sum, rest)| sum.trim() == fingerprint(rest))
}

/// Git may change the line endings.
fn fingerprint(text: &str) -> String {
    format!("{:08x}", checksum(text.bytes().filter(|&byte| byte != b'\r')) >> 32)
}
