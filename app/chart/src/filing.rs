//! Puts rows that were typed or pasted as cells under the comment line of their difficulty and bar.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use beatwright_table::{Anchor, Sheet};
use beatwright_time::{Fraction, TempoMap};

use crate::edit::{Arrival, Origin, Plan};
use crate::headings::{bar_number, read_heading};
use crate::note::folded;
use crate::{ChartNote, ChartView, Placed, placement};

/// Where one of the rows belongs.
pub struct Filed<'t> {
    /// Which of the rows it is.
    pub index: usize,
    /// Its place.
    pub anchor: Anchor<'t>,
    /// A comment line that has to go above it.
    pub heading: Option<String>,
}

impl ChartView {
    /// Places for rows that will be as those of `trial` are, in the order in which to put them there. `rows` says which
    /// of the chart's each one is, unless it is new. Left out are those that have no beat, those that keep their bar
    /// and difficulty, and all if the chart has no such comments or has formulas that go by the order of rows.
    pub fn file(&self, map: &TempoMap, trial: &Sheet, rows: &[Option<usize>]) -> Vec<Filed<'_>> {
        let has_moved = |(index, row): &(usize, &Option<usize>)| {
            let home = |sheet, row| self.home(sheet, row).map(|(placed, names)| (bar_number(map, placed.beat), names));
            home(trial, *index).is_some_and(|now| row.and_then(|row| home(self.sheet(), row)) != Some(now))
        };
        let moved: Vec<_> = rows.iter().enumerate().filter(has_moved).collect();
        if moved.is_empty() || self.sheet().depends_on_order() || trial.depends_on_order() {
            return Vec::new();
        }
        let lines = self.sheet().table().comment_lines();
        let headings: Vec<_> =
            lines.iter().filter_map(|line| Some((read_heading(line.text)?, line.next_row))).collect();
        let mut groups: BTreeMap<String, Vec<(Placed, usize)>> = BTreeMap::new();
        for (index, row) in moved.into_iter().filter(|_| !headings.is_empty()) {
            let Some((placed, names)) = self.home(trial, index) else { continue };
            // A row of several difficulties, or of all, stays with the one that it is under.
            let above = row.and_then(|row| headings.partition_point(|(_, next_row)| *next_row <= row).checked_sub(1));
            let ((under, _), _) = headings[above.unwrap_or(0)];
            let stays = names.is_empty() || above.is_some() && names.iter().any(|name| folded(name) == folded(under));
            let is_by_bar_alone = headings[0].0.0.is_empty() && under.is_empty();
            let name = if stays || is_by_bar_alone { under } else { &names[0] };
            groups.entry(name.to_owned()).or_default().push((placed, index));
        }
        let mut filed = Vec::new();
        for (name, mut group) in groups {
            group.sort();
            // Standing nowhere, each counts as having moved.
            let nowhere =
                |row| ChartNote { row, placed: Placed { lane: i64::MIN, ..group[0].0 }, kind: None, depth: 0, list: 0 };
            let notes: Vec<_> = group.iter().map(|(_, index)| rows[*index].map(nowhere)).collect();
            let origins = notes.iter().map(|note| note.as_ref().map_or(Origin::New(&[]), Origin::Own));
            let arrivals = group
                .iter()
                .zip(origins)
                .map(|(&(placed, _), origin)| Arrival { placed, origin, kind: None })
                .collect();
            let (leaving, cells) = (BTreeSet::new(), BTreeMap::new());
            let plan = Plan { difficulty: self.difficulty(&name), leaving, arrivals, cells };
            let mut new_bars = HashSet::new();
            for (place, &(placed, index)) in placement::places(self, &name, map, &plan).into_iter().zip(&group) {
                let bar = bar_number(map, placed.beat);
                new_bars.extend(place.heading.is_some().then_some(bar));
                let heading = place.heading;
                filed.extend(place.anchor.map(|anchor| (new_bars.contains(&bar), Filed { index, anchor, heading })));
            }
        }
        // Where a new comment line shares its place with the end of another section, that section's rows come first.
        filed.sort_by_key(|(is_under_new_line, _)| *is_under_new_line);
        filed.into_iter().map(|(_, filed)| filed).collect()
    }

    /// Where a row's note is, as far as it says, and the difficulties that it names.
    fn home(&self, sheet: &Sheet, row: usize) -> Option<(Placed, Vec<String>)> {
        let value = |name: &str| sheet.value(row, sheet.table().column(name)?).ok();
        let beat = value(&self.columns.beat)?.to_fraction().ok().filter(|beat| *beat >= Fraction::ZERO)?;
        let lane = value(&self.columns.lane).and_then(|lane| lane.integer()).unwrap_or(0);
        let named = value(&self.columns.difficulty).map(ToString::to_string).unwrap_or_default();
        let names = named.split([',', ';']).map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
        Some((Placed { beat, lane, length: Fraction::ZERO }, names.collect()))
    }
}
