//! Asking for a draft, and putting it into the chart.

use std::ops::Range;

use beatwright_audio::Alignment;
use beatwright_chart::{ChartNote, Edit, counted};
use beatwright_plugin::Value;
use beatwright_project::{alike, find_named};
use beatwright_time::{Fraction, Micros, SongTime};

use super::drafting::Drafter;
use super::timing::alignment_of_beats;
use super::{ChartPanel, Offer, has_song};
use crate::command::Outcome;
use crate::panels::chart::is_editable;
use crate::{Call, Command, Commands, Workspace};

/// Notes a second, by the difficulty that usually has about so many.
pub const DENSITIES: [(&str, f64); 4] = [("Easy", 1.5), ("Normal", 2.5), ("Hard", 4.0), ("Expert", 6.0)];
/// Beats that are further than this from the song's attacks are not the song's.
const FURTHEST_GRID: Micros = Micros::from_millis(25);
/// A game starts with its song, so a note sooner than this could not be seen coming.
const TIME_TO_GET_READY: Micros = Micros::from_millis(2000);

pub(super) struct Order {
    density: f64,
    /// What becomes of the notes that are there, if that has been said.
    replaces: Option<bool>,
}

impl ChartPanel {
    /// The notes a second that a draft is to have: as chosen, or else as suits the difficulty's name.
    pub fn density(&self) -> f64 {
        self.detection.density.or(density_named(&self.difficulty)).unwrap_or(DENSITIES[1].1)
    }

    /// The notes in the way of a draft: those that start in the range or, without one, all of this difficulty.
    pub fn notes_under_draft(&self) -> impl Iterator<Item = &ChartNote> {
        let is_under = |note: &&ChartNote| self.range.as_ref().is_none_or(|range| range.contains(&note.placed.beat));
        self.open.iter().flat_map(|open| open.notes()).filter(is_under)
    }

    fn check_room(&self, order: &Order) -> Outcome {
        match self.notes_under_draft().count() {
            count if count == 0 || order.replaces.is_some() => Ok(()),
            count => {
                Err(format!("the draft would go over {}; set existing to Keep or Replace", counted(count, "note")))
            }
        }
    }
}

fn density_named(name: &str) -> Option<f64> {
    DENSITIES.iter().find(|(other, _)| alike(other, name)).map(|&(_, density)| density)
}

fn density_in(call: &Call) -> Result<Option<f64>, String> {
    if *call.get("density") == Value::Empty {
        return Ok(None);
    }
    let density = density_named(&call.text("density")).or(call.number("density").ok());
    let advice = "the density is Easy, Normal, Hard, Expert, or from 0.1 to 16 notes a second";
    density.filter(|density| (0.1..=16.0).contains(density)).map(Some).ok_or_else(|| advice.into())
}

impl Workspace {
    /// Returns whether the chart was edited.
    pub(super) fn make_awaited_draft(&mut self) -> bool {
        let is_settled = self.chart.song.rhythm().is_some() || self.chart.song.progress().is_none();
        let Some(order) = self.chart.detection.awaited.take_if(|_| is_settled) else { return false };
        let Err(cause) = self.put_draft(&order) else { return true };
        self.chart.message = format!("There is no draft: {cause}");
        self.output.warn(self.chart.message.clone());
        false
    }

    fn put_draft(&mut self, order: &Order) -> Outcome {
        let (chart, open) = (&self.chart, self.open_chart()?);
        let (rhythm, map, end) = (chart.rhythm()?, open.map(), chart.song.end());
        chart.check_room(order)?;
        let fits = |beats: Alignment| beats.lateness.abs().max(beats.drift.unwrap_or_default().abs()) <= FURTHEST_GRID;
        if !open.has_own_tempo() && !alignment_of_beats(rhythm, map, end).is_some_and(fits) {
            return Err("the grid is not on the song's beats yet; choose Chart > Detect the tempo first".into());
        }
        let leaving = chart.notes_under_draft().filter(|_| order.replaces == Some(true));
        let mut remove: Vec<_> = leaving.map(|note| note.row).collect();
        remove.sort_unstable();
        let kept = open.notes().filter(|note| remove.binary_search(&note.row).is_err()).map(|note| note.placed);
        let first = chart.snap.nearest(map.beats_at(SongTime(TIME_TO_GET_READY)).ceil().max(0.0));
        let whole: Range<Fraction> = first..chart.snap.nearest(map.beats_at(end) + 1.0);
        let drafter = Drafter { rhythm, map, snap: chart.snap, lanes: open.lane_count(), density: order.density };
        let notes = drafter.notes(chart.range.clone().unwrap_or(whole), &kept.collect::<Vec<_>>());
        if notes.is_empty() {
            return Err("the song has no attacks on the free lines of the grid".into());
        }
        let message = format!("Drafted {} from the song, for you to tidy", counted(notes.len(), "note"));
        let add = notes.into_iter().map(Into::into).collect();
        self.edit_notes("Draft notes", &Edit { remove, add, ..Edit::default() })?;
        self.chart.message = message;
        self.chart.detection.offer.take_if(|offer| *offer == Offer::Draft);
        Ok(())
    }
}

fn draft(workspace: &mut Workspace, call: &Call) -> Outcome {
    let existing = Some(call.text("existing")).filter(|choice| !choice.is_empty());
    let choice = existing.map(|text| find_named(["Keep", "Replace"].into_iter(), |name| name, "choice", &text));
    let replaces = choice.transpose()?.map(|choice| choice == "Replace");
    let order = Order { density: density_in(call)?.unwrap_or(workspace.chart.density()), replaces };
    if workspace.chart.song.rhythm().is_some() {
        return workspace.put_draft(&order);
    }
    workspace.chart.check_room(&order)?;
    workspace.chart.detection.awaited = Some(order);
    Ok(())
}

fn offer(workspace: &mut Workspace, call: &Call) -> Outcome {
    workspace.chart.detection.density = density_in(call)?;
    workspace.offer(Offer::Draft)
}

pub(super) fn add_commands(commands: &mut Commands) {
    let can_draft = |workspace: &Workspace| has_song(workspace) && is_editable(workspace);
    let offer = Command::new("Chart.OfferDraft", "Shows the choices for a draft of notes.", offer).taking(&["density"]);
    commands.add(offer.when(can_draft).in_menu("Chart/Draft notes from the song…"));
    let doc = "Puts notes on the song's attacks, on the snap's grid, in the range or the whole song. density is Easy, \
               Normal, Hard, Expert or notes a second. Where there are notes, existing must be Keep or Replace.";
    commands.add(Command::new("Chart.Draft", doc, draft).taking(&["density", "existing"]).when(can_draft));
}
