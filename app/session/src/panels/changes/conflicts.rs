//! Files with conflict markers: what each side has, and what has been chosen.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use beatwright_chart::{ChartView, Columns, Placed};
use beatwright_project::{FileKind, Project};
use beatwright_table::merge::{Choice, Format, Marked, Side, merge};
use beatwright_table::{Sheet, Table};
use beatwright_time::Fraction;

use super::State;
use crate::command::Outcome;
use crate::panels::PanelKind;
use crate::panels::tables::Namer;
use crate::{Request, Workspace};

/// How many beats on either side of a conflict are shown and heard with it.
const CONTEXT_BEATS: i64 = 4;

/// One side of a conflict.
#[derive(Default)]
pub struct SideView {
    /// Its lines in the file.
    pub text: String,
    /// The rows that those are, in that side's table.
    pub rows: Vec<usize>,
    /// The notes near it, each with whether it is one of those rows.
    pub notes: Vec<(Placed, bool)>,
}

/// One thing to decide. It may be in several places in the file, as a column's name is.
#[derive(Default)]
pub struct Dispute {
    /// What the sides disagree on.
    pub cause: String,
    /// Ours and theirs.
    pub sides: [SideView; 2],
    /// The part of the song that it is in, if it is about anything with a beat.
    pub beats: Option<Range<Fraction>>,
    /// The difficulty that its notes are in.
    pub difficulty: Option<String>,
    /// What has been chosen.
    pub choice: Option<Choice>,
    /// The numbers of its conflicts.
    places: Vec<usize>,
}

impl Dispute {
    pub(super) fn summary(&self) -> String {
        let chosen =
            self.choice.map_or("open", |choice| if let Choice::Only(side) = choice { side.name() } else { "both" });
        format!("{} ({chosen})", self.cause)
    }
}

/// A conflicted file on its way to being whole.
pub struct Resolution {
    /// What there is to decide.
    pub disputes: Vec<Dispute>,
    /// Our table and theirs, where they can be read.
    pub sheets: [Option<Arc<Sheet>>; 2],
    /// What the user should know about how it was merged.
    pub notes: Vec<String>,
    /// The side of a dispute that the editor shows and plays in place of what is chosen.
    pub tried: Option<(usize, Side)>,
    marked: Marked,
    /// The file as it was found.
    found: Arc<String>,
    /// The document's revision once the choices are saved. Until it is edited, they can be made again.
    saved: Option<u64>,
}

impl Resolution {
    fn new(project: &Project, path: &str, found: Arc<String>) -> Option<Self> {
        let marked = Marked::read(&found).ok().filter(|marked| !marked.conflicts().is_empty())?;
        let is_table = FileKind::of(path).is_table();
        let (marked, notes) = merged_again(project, path, &marked).unwrap_or((marked, Vec::new()));
        let sheets = Side::BOTH.map(|side| {
            let table = is_table.then(|| Table::parse(&marked.side(side)).ok())??;
            Some(Arc::new(Sheet::evaluate(Arc::new(table), &mut |_| None)))
        });
        let (mut disputes, mut by_cause) = (Vec::<Dispute>::new(), HashMap::new());
        let lines = marked.lines_of(Side::Ours).zip(marked.lines_of(Side::Theirs));
        for (number, (conflict, lines)) in marked.conflicts().iter().zip(lines).enumerate() {
            let unexplained = || format!("both sides changed the lines at line {}", conflict.line);
            let cause = Some(conflict.cause.clone()).filter(|cause| !cause.is_empty()).unwrap_or_else(unexplained);
            let dispute = *by_cause.entry(cause.clone()).or_insert(disputes.len());
            disputes.extend((dispute == disputes.len()).then(|| Dispute { cause, ..Dispute::default() }));
            disputes[dispute].places.push(number);
            for (side, lines) in [lines.0, lines.1].into_iter().enumerate() {
                let view = &mut disputes[dispute].sides[side];
                view.text += &conflict.sides[side];
                let tables = sheets[side].iter().map(|sheet| sheet.table());
                view.rows.extend(tables.flat_map(|table| table.rows_above(lines.start)..table.rows_above(lines.end)));
            }
        }
        let charts = sheets.each_ref().map(|sheet| Some(ChartView::read(sheet.as_ref()?, &Columns::default())));
        disputes.iter_mut().for_each(|dispute| place_in_song(dispute, &charts));
        Some(Self { disputes, sheets, notes, tried: None, marked, found, saved: None })
    }

    /// Whether the choices are in the file.
    pub fn is_saved(&self) -> bool {
        self.saved.is_some()
    }

    /// How many disputes have no choice yet.
    pub fn open_count(&self) -> usize {
        self.disputes.iter().filter(|dispute| dispute.choice.is_none()).count()
    }

    /// The file as chosen so far, with our side for the rest.
    fn text(&self) -> String {
        let mut choices = vec![Choice::Only(Side::Ours); self.marked.conflicts().len()];
        for (number, dispute) in self.disputes.iter().enumerate() {
            let tried = self.tried.filter(|(tried, _)| *tried == number).map(|(_, side)| Choice::Only(side));
            if let Some(choice) = tried.or(dispute.choice) {
                dispute.places.iter().for_each(|place| choices[*place] = choice);
            }
        }
        let text = self.marked.settled(|conflict| choices[conflict]);
        self.renumbered(&text).unwrap_or(text)
    }

    /// With a name of its own for the second of two rows that were one, and are both kept.
    fn renumbered(&self, text: &str) -> Option<String> {
        let theirs = self.sheets[1].as_ref()?.table();
        let doubled = self.disputes.iter().filter(|dispute| dispute.choice == Some(Choice::Both));
        let names = HashSet::<_>::from_iter(doubled.flat_map(|it| &it.sides[1].rows).map(|&row| theirs.row_name(row)));
        let table = (!names.is_empty()).then(|| Table::parse(text).ok())??;
        let (mut batch, mut namer) = (table.batch(), Namer::new(&table, HashSet::new()));
        for (row, _) in table.namesakes().into_iter().filter(|&(row, _)| names.contains(table.row_name(row))) {
            batch.rename(row, &namer.name_like(table.row_name(row))).ok()?;
        }
        Some(batch.finish().ok()?.applied_to(text))
    }
}

/// Git's own markers enclose changes that are not in dispute too, which choosing a side would throw away.
fn merged_again(project: &Project, path: &str, marked: &Marked) -> Option<(Marked, Vec<String>)> {
    marked
        .conflicts()
        .iter()
        .find(|conflict| conflict.cause.is_empty())
        .filter(|_| FileKind::of(path) != FileKind::Tune)?;
    let ancestor = String::from_utf8(project.repository()?.ancestor_of(path).ok()?).ok()?;
    let format = if FileKind::of(path).is_table() { Format::Table } else { Format::Document };
    let merged = merge(format, &ancestor, &marked.side(Side::Ours), &marked.side(Side::Theirs)).ok()?;
    let note = "Git merged this file by line. Whatever is not really in dispute is merged here.".to_owned();
    Some((merged.marked, [note].into_iter().chain(merged.notes).collect()))
}

/// A row's beat, and the first difficulty that it names.
pub(super) fn place_of(sheet: &Sheet, row: usize) -> (Option<Fraction>, Option<String>) {
    let cell = |name| sheet.value(row, sheet.table().column(name)?).ok();
    let difficulty = cell("Difficulty").and_then(|names| Some(names.text()?.split(',').next()?.to_owned()));
    (cell("Beat").and_then(|beat| beat.fraction()), difficulty)
}

fn place_in_song(dispute: &mut Dispute, charts: &[Option<ChartView>; 2]) {
    let rows = || (0..2).flat_map(|side| dispute.sides[side].rows.iter().map(move |row| (side, *row)));
    let ends = rows().filter_map(|(side, row)| Some(charts[side].as_ref()?.note(row)?.placed.end()));
    let places = || rows().filter_map(|(side, row)| Some(place_of(charts[side].as_ref()?.sheet(), row)));
    let beats: Vec<_> = places().filter_map(|(beat, _)| beat).chain(ends).collect();
    let Some((first, last)) = beats.iter().min().zip(beats.iter().max()) else { return };
    let first = Fraction::from(first.floor().saturating_sub(CONTEXT_BEATS).max(0));
    let beats = first..last.floor().saturating_add(CONTEXT_BEATS).into();
    let difficulty = places().find_map(|(_, difficulty)| difficulty);
    for (view, chart) in dispute.sides.iter_mut().zip(charts).filter_map(|(view, chart)| Some((view, chart.as_ref()?)))
    {
        let (notes, played) = (chart.notes(), chart.difficulty(difficulty.as_deref().unwrap_or_default()));
        let near = notes[notes.partition_point(|note| note.placed.beat < beats.start)..].iter();
        let near = near
            .take_while(|note| note.placed.beat <= beats.end)
            .map(|note| (note, view.rows.binary_search(&note.row).is_ok()));
        view.notes = near
            .filter(|(note, is_own)| *is_own || chart.is_in(note, played))
            .map(|(note, own)| (note.placed, own))
            .collect();
    }
    (dispute.beats, dispute.difficulty) = (Some(beats), difficulty);
}

impl State {
    /// The files that still have conflict markers.
    pub fn conflicted(&self) -> impl Iterator<Item = &str> {
        self.resolutions.iter().filter(|(_, resolution)| !resolution.is_saved()).map(|(path, _)| path.as_str())
    }

    /// A file's conflicts, also just after they have been settled.
    pub fn resolution(&self, path: &str) -> Option<&Resolution> {
        self.resolutions.get(path)
    }
}

impl Workspace {
    /// Whether a file has conflict markers that the Changes panel can settle.
    pub fn is_conflicted(&self, path: &str) -> bool {
        self.changes.resolution(path).is_some_and(|resolution| !resolution.is_saved())
    }

    pub(super) fn follow_conflicts(&mut self) {
        let (state, project) = (&mut self.changes, &self.project);
        let unreadable: Vec<_> = project.unreadable().collect();
        state.resolutions.retain(|path, resolution| match unreadable.iter().find(|(other, _)| other == path) {
            Some((_, text)) => Arc::ptr_eq(text, &resolution.found),
            None => resolution.is_saved() && resolution.saved == project.document(path).map(|it| it.revision()),
        });
        let had_any = state.conflicted().next().is_some();
        // A file that is broken in some other way is looked through once, and not in every frame.
        let before =
            std::mem::replace(&mut state.looked_through, unreadable.iter().map(|(_, text)| Arc::clone(text)).collect());
        let unseen = unreadable.into_iter().filter(|(_, text)| !before.iter().any(|seen| Arc::ptr_eq(seen, text)));
        let found = unseen.filter_map(|(path, text)| Some((path.to_owned(), Resolution::new(project, path, text)?)));
        let mut stand_ins = Vec::new();
        for (path, resolution) in found {
            // Without a last good text, the other panels would say that there is no such file.
            let is_blank = project.document(&path).is_some_and(|document| document.text().is_empty());
            stand_ins.extend(is_blank.then(|| (path.clone(), resolution.text())));
            state.resolutions.insert(path, resolution);
        }
        let first = state.conflicted().next().filter(|_| !had_any).map(str::to_owned);
        for (path, text) in stand_ins {
            // If our side cannot be read either, its lines can still be chosen from.
            let _ = self.project.stand_in(&path, text);
        }
        if let Some(path) = first {
            self.changes.file = path;
            // A game or a take that is under way keeps the keys.
            if self.playback().is_none() && !self.chart.is_recording() {
                self.requests.push(Request::Show(PanelKind::Changes));
            }
        }
    }

    /// Changes what is chosen or tried, and has the editor show and play the file so. A choice that would leave the file
    /// unreadable is refused.
    pub(super) fn choose(&mut self, change: impl FnOnce(&mut Resolution) -> Outcome) -> Outcome {
        let path = self.changes.file.clone();
        let resolution = self.changes.resolutions.get_mut(&path).ok_or_else(|| format!("{path} has no conflict"))?;
        let before: Vec<_> = resolution.disputes.iter().map(|dispute| dispute.choice).collect();
        resolution.tried = None;
        change(resolution)?;
        let text = resolution.text();
        let outcome = match resolution.is_saved() {
            true => self.rewrite("Choose again", &path, false, |_| Ok(text)),
            false => {
                self.history.note_outside_change(&path, None);
                self.project.stand_in(&path, text).map_err(|problem| problem.text)
            }
        };
        let Some(resolution) = self.changes.resolutions.get_mut(&path) else { return outcome };
        resolution.saved = resolution.saved.and(self.project.document(&path).map(|document| document.revision()));
        outcome.map_err(|cause| {
            resolution.disputes.iter_mut().zip(before).for_each(|(dispute, choice)| dispute.choice = choice);
            resolution.tried = None;
            format!("{path} could not be read then: {cause}")
        })
    }

    /// Writes the file as chosen.
    pub(super) fn save_choices(&mut self) -> Outcome {
        let path = self.changes.file.clone();
        let resolution = self.changes.resolutions.get_mut(&path).ok_or_else(|| format!("{path} has no conflict"))?;
        resolution.tried = None;
        self.project.mend(&path, resolution.text()).map_err(|problem| problem.to_string())?;
        resolution.saved = self.project.document(&path).map(|document| document.revision());
        self.history.note_outside_change(&path, None);
        self.output.tell(format!("{path} has no conflict now. To finish the merge, add it in git and commit."));
        Ok(())
    }
}
