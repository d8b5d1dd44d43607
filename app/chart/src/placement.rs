//! Where in the file a note's row belongs.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use beatwright_table::{Anchor, CommentLine};
use beatwright_time::TempoMap;

use crate::edit::{Arrival, Origin, Plan};
use crate::headings::{bar_number, heading, read_heading};
use crate::note::folded;
use crate::{ChartNote, ChartView};

/// Where one arrival goes.
pub(crate) struct Place<'t> {
    /// `None` for a row that is where it belongs already.
    pub anchor: Option<Anchor<'t>>,
    /// A comment line that has to go above it.
    pub heading: Option<String>,
}

/// A heading and the rows up to the next.
struct Section<'t> {
    line: CommentLine<'t>,
    rows: Range<usize>,
}

impl<'t> Section<'t> {
    fn end(&self) -> Anchor<'t> {
        if self.rows.is_empty() { Anchor::Under(self.line) } else { Anchor::before(self.rows.end) }
    }
}

/// A place for each of a plan's arrivals.
pub(crate) fn places<'t>(view: &'t ChartView, difficulty: &str, map: &TempoMap, plan: &Plan) -> Vec<Place<'t>> {
    if plan.arrivals.iter().all(keeps_spot) {
        return plan.arrivals.iter().map(|_| Place { anchor: None, heading: None }).collect();
    }
    let moving: HashSet<_> = plan.arrivals.iter().filter(|arrival| !keeps_spot(arrival)).filter_map(own_row).collect();
    let stays = |note: &ChartNote| !moving.contains(&note.row);
    let Some((sections, end)) = sections(view, difficulty) else { return after_earlier_notes(view, plan, stays) };
    let bar_of = |arrival: &Arrival| bar_number(map, arrival.placed.beat);
    let mut places = Vec::new();
    for arrivals in plan.arrivals.chunk_by(|one, next| bar_of(one) == bar_of(next)) {
        let bar = bar_of(&arrivals[0]);
        if let Some(section) = sections.get(&bar) {
            let mut marks: Vec<_> =
                section.rows.clone().filter_map(|row| view.note(row)).filter(|note| stays(note)).collect();
            marks.sort_by_key(|note| note.placed.spot());
            let anchor = |arrival: &Arrival| {
                let earlier = &marks[..marks.partition_point(|note| note.placed.spot() <= arrival.placed.spot())];
                earlier.last().map_or(Anchor::Under(section.line), |note| Anchor::After(note.row))
            };
            places.extend(settled(arrivals, &arrivals.iter().map(anchor).collect::<Vec<_>>(), section.rows.clone()));
        } else {
            let below_earlier = sections.range(..bar).next_back().map(|(_, earlier)| earlier.end());
            let above_later = || sections.values().next().map(|later| Anchor::Above(later.line));
            let anchor = below_earlier.or_else(above_later).unwrap_or(end);
            let mut missing = Some(heading(difficulty, bar));
            places.extend(arrivals.iter().map(|arrival| match keeps_spot(arrival) {
                true => Place { anchor: None, heading: None },
                false => Place { anchor: Some(anchor), heading: missing.take() },
            }));
        }
    }
    places
}

/// The places in a file that has no headings.
fn after_earlier_notes<'t>(view: &ChartView, plan: &Plan, stays: impl Fn(&ChartNote) -> bool) -> Vec<Place<'t>> {
    let (notes, row_count) = (view.notes(), view.sheet().table().row_count());
    let mut anchor = Anchor::before(view.notes_in(plan.difficulty).next().map_or(row_count, |first| first.row));
    let (mut anchors, mut passed) = (Vec::new(), 0);
    for arrival in &plan.arrivals {
        let reached = notes.partition_point(|note| note.placed.spot() <= arrival.placed.spot());
        let since = &notes[std::mem::replace(&mut passed, reached)..reached];
        if let Some(earlier) = since.iter().rfind(|note| view.is_in(note, plan.difficulty) && stays(note)) {
            anchor = Anchor::After(earlier.row);
        }
        anchors.push(anchor);
    }
    settled(&plan.arrivals, &anchors, 0..row_count)
}

fn keeps_spot(arrival: &Arrival) -> bool {
    matches!(arrival.origin, Origin::Own(note) if note.placed.spot() == arrival.placed.spot())
}

fn own_row(arrival: &Arrival) -> Option<usize> {
    if let Origin::Own(note) = arrival.origin { Some(note.row) } else { None }
}

/// Leaves rows alone that would be put back where they are, so that a nudged note stays below a person's comment.
fn settled<'t>(arrivals: &[Arrival], anchors: &[Anchor<'t>], section: Range<usize>) -> Vec<Place<'t>> {
    let mut places = Vec::new();
    for same in anchors.chunk_by(PartialEq::eq) {
        let group = &arrivals[places.len()..][..same.len()];
        let next_row = if let Anchor::After(row) = same[0] { row + 1 } else { section.start };
        let is_in_order = group.iter().zip(next_row..).all(|(arrival, row)| own_row(arrival) == Some(row));
        let is_settled = is_in_order && next_row + group.len() <= section.end;
        let anchor = |arrival| Some(same[0]).filter(|_| !is_settled && !keeps_spot(arrival));
        places.extend(group.iter().map(|arrival| Place { anchor: anchor(arrival), heading: None }));
    }
    places
}

/// A difficulty's sections by bar, and the end of the file's last section. `None` if the file has no headings.
fn sections<'t>(view: &'t ChartView, difficulty: &str) -> Option<(BTreeMap<i64, Section<'t>>, Anchor<'t>)> {
    let (table, wanted) = (view.sheet().table(), folded(difficulty));
    let (mut sections, mut end, mut next_row) = (BTreeMap::new(), None, table.row_count());
    let mut last_name = (difficulty, true);
    for line in table.comment_lines().into_iter().rev() {
        let Some((name, bar)) = read_heading(line.text) else { continue };
        let section = Section { line, rows: line.next_row..std::mem::replace(&mut next_row, line.next_row) };
        end.get_or_insert(section.end());
        if name != last_name.0 {
            last_name = (name, folded(name) == wanted);
        }
        if last_name.1 {
            sections.insert(bar, section);
        }
    }
    Some((sections, end?))
}
