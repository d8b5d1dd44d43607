//! What a table's columns mean to the timeline.

use beatwright_plugin::{NoteKind, TableLanes, TimelineInfo};
use beatwright_table::{Column, ColumnKind};
use beatwright_time::Fraction;

use crate::Placed;

/// The names of the columns that make a row a note. An empty name is a column that there is not.
#[derive(Clone, Debug, PartialEq)]
pub struct Columns {
    /// When it is to be hit.
    pub beat: String,
    /// Its lane, from 1. Without it there is one lane.
    pub lane: String,
    /// How many beats it is held.
    pub length: String,
    /// The difficulties that it is in.
    pub difficulty: String,
    /// Which of `kinds` it is.
    pub kind: String,
    /// The kinds of note, if there are several.
    pub kinds: Vec<NoteKind>,
    /// What the lane column holds for each lane, if not its number.
    pub lane_names: Vec<String>,
    /// Other spellings of those, each with the name that it stands for.
    pub lane_spellings: Vec<(String, String)>,
    /// Whether rows may share a beat and a lane. Otherwise one that lands on another replaces it.
    pub stacks: bool,
    /// What rows without a difficulty are named after.
    pub row_name: String,
}

impl Default for Columns {
    fn default() -> Self {
        Self {
            beat: "Beat".into(),
            lane: "Lane".into(),
            length: "Hold".into(),
            difficulty: "Difficulty".into(),
            kind: String::new(),
            kinds: Vec::new(),
            lane_names: Vec::new(),
            lane_spellings: Vec::new(),
            stacks: false,
            row_name: "Note".into(),
        }
    }
}

impl From<&TimelineInfo> for Columns {
    fn from(info: &TimelineInfo) -> Self {
        let TimelineInfo { beat_column: beat, lane_column: lane, length_column: length, kinds, .. } = info.clone();
        let (difficulty, kind) = (info.difficulty_column.clone(), info.kind_column.clone());
        Self { beat, lane, length, difficulty, kind, kinds, ..Self::default() }
    }
}

impl From<&TableLanes> for Columns {
    fn from(lanes: &TableLanes) -> Self {
        Self {
            beat: lanes.beat_column.clone(),
            lane: lanes.lane_column.clone(),
            length: lanes.length_column.clone(),
            difficulty: String::new(),
            kind: lanes.kind_column.clone(),
            kinds: lanes.kinds.clone(),
            lane_names: lanes.lanes.iter().filter(|_| lanes.names_lanes).map(|lane| lane.name.clone()).collect(),
            lane_spellings: lanes.lane_spellings.clone(),
            stacks: true,
            row_name: lanes.name.clone(),
        }
    }
}

/// Whether two names differ in no more than letter case, spaces, hyphens and underscores.
pub fn is_spelt_like(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars()
            .filter(|letter| !letter.is_whitespace() && !matches!(letter, '-' | '_'))
            .flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}

impl Columns {
    /// Beat, lane, length and difficulty, in that order.
    pub(crate) fn names(&self) -> [&str; 4] {
        [&self.beat, &self.lane, &self.length, &self.difficulty]
    }

    /// The beat, lane, length and difficulty columns as a new chart has them.
    pub fn declared(&self, difficulties: &[&str]) -> [Column; 4] {
        let options = difficulties.iter().map(|name| (*name).to_owned()).collect();
        [
            Column::new(&self.beat, ColumnKind::Number),
            Column::new(&self.lane, if self.lane_names.is_empty() { ColumnKind::Integer } else { ColumnKind::Text }),
            Column::new(&self.length, ColumnKind::Number),
            Column { options, ..Column::new(&self.difficulty, ColumnKind::Choices) },
        ]
    }

    /// The kind column as a new chart has it.
    pub(crate) fn declared_kind(&self) -> Column {
        let options = self.kinds.iter().map(|kind| kind.name.clone()).collect();
        Column { options, ..Column::new(&self.kind, ColumnKind::Choice) }
    }

    /// What a lane's cell holds.
    pub(crate) fn lane_text(&self, lane: i64) -> String {
        let name = usize::try_from(lane - 1).ok().and_then(|index| self.lane_names.get(index));
        name.cloned().unwrap_or_else(|| lane.to_string())
    }

    /// The lane that a name means, where lanes have names.
    pub(crate) fn lane_named(&self, name: &str) -> Option<i64> {
        let exact = self.lane_names.iter().position(|known| known == name);
        let respelt = || self.lane_spellings.iter().find(|(other, _)| is_spelt_like(other, name));
        let alike = |name: &str| self.lane_names.iter().position(|known| is_spelt_like(known, name));
        exact.or_else(|| alike(name)).or_else(|| alike(&respelt()?.1)).map(|at| at as i64 + 1)
    }

    /// The kind that a cell means for a note, or `None` if there are no kinds.
    pub(crate) fn kind_meant(&self, cell: &str, placed: Placed) -> Result<Option<usize>, String> {
        let meant = || NoteKind::meant_by(&self.kinds, cell, placed.lane, placed.length != Fraction::ZERO);
        (!self.kinds.is_empty()).then(meant).transpose()
    }

    /// Why a note of a kind cannot be somewhere, if it cannot.
    pub fn check_kind(&self, kind: Option<usize>, placed: Placed) -> Result<(), String> {
        let has_length = placed.length != Fraction::ZERO;
        if has_length && self.length.is_empty() {
            return Err("nothing here has a length".into());
        }
        let Some(kind) = kind.and_then(|kind| self.kinds.get(kind)) else { return Ok(()) };
        kind.check(placed.lane, has_length).map_err(|cause| format!("on beat {}, {cause}", placed.beat))
    }

    /// The cell that gives a new note a kind, to go among its other columns.
    pub fn kind_cell(&self, kind: Option<usize>) -> Option<(String, String)> {
        Some((self.kind.clone(), self.kinds.get(kind?)?.name.clone())).filter(|_| !self.kind.is_empty())
    }

    /// A new note as near to `placed` as the kinds allow, with the first of `wanted` that can be there. Its length is
    /// dropped, or made `least_length`, only if no kind takes it as it is. `None` if none may be in its lane.
    pub fn fitted(&self, placed: Placed, wanted: &[usize], least_length: Fraction) -> Option<(Placed, Option<usize>)> {
        let kinds: Vec<_> = match self.kinds.len() {
            0 => vec![None],
            count => wanted.iter().copied().chain(0..count).map(Some).collect(),
        };
        let places = [placed.length, Fraction::ZERO, least_length].map(|length| Placed { length, ..placed });
        let mut pairs = places.into_iter().flat_map(|placed| kinds.iter().map(move |kind| (placed, *kind)));
        pairs.find(|(placed, kind)| self.check_kind(*kind, *placed).is_ok())
    }
}
