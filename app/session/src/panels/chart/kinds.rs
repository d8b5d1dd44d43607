//! Picking the kind of note that is placed, and changing the kinds of those that are there.

use beatwright_chart::{Edit, NewNote, Placed, counted};
use beatwright_plugin::{NoteKind, NoteLength};
use beatwright_time::Fraction;

use super::{ChartPanel, Layer};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

impl ChartPanel {
    /// The layer whose kinds the picker shows: the one being edited if that has any, or else the notes if they have.
    pub fn picking(&self) -> Option<Layer<'_>> {
        self.edited().into_iter().chain(self.layers().next()).find(|layer| layer.has_kinds())
    }

    /// The place among a layer's kinds of the one that new notes get, if it has any.
    pub fn picked_kind(&self, layer: Layer<'_>) -> Option<usize> {
        let picked = self.picked_kinds.get(layer.name).and_then(|name| NoteKind::named(layer.kinds(), name).ok());
        picked.or((!layer.kinds().is_empty()).then_some(0))
    }

    /// What a click or a drag makes: a note of the picked kind or, where that cannot be, of the first that can. One
    /// that needs a length and is given none lasts a beat.
    pub fn drawn(&self, layer: Layer<'_>, placed: Placed) -> Option<(Placed, Option<usize>)> {
        let picked = self.picked_kind(layer);
        let needs_length = |kind: &NoteKind| kind.length == NoteLength::Always && kind.allows_lane(placed.lane);
        let is_too_short =
            placed.length == Fraction::ZERO && picked.is_some_and(|kind| needs_length(&layer.kinds()[kind]));
        let length = if is_too_short { 1.into() } else { placed.length };
        layer.view.columns().fitted(Placed { length, ..placed }, picked.as_slice(), 1.into())
    }

    /// A note of the kind that is named, exactly where it is asked for. With no name it is as [`Self::drawn`].
    pub(super) fn new_note(&self, layer: Layer<'_>, placed: Placed, kind: &str) -> Result<NewNote, String> {
        layer.check_lane(placed.lane)?;
        let (placed, kind) = match kind {
            "" => self.drawn(layer, placed).ok_or_else(|| format!("no kind of note goes in lane {}", placed.lane))?,
            name => (placed, Some(named_kind(layer, name)?)),
        };
        let mut extra = layer.added.map(|added| added.new_cells.clone()).unwrap_or_default();
        extra.extend(self.new_cells(layer, placed.lane));
        extra.splice(..0, layer.view.columns().kind_cell(kind));
        Ok(NewNote { placed, extra })
    }

    /// Picks one of the kinds that the picker shows, by its name.
    pub(super) fn pick_kind(&mut self, name: &str) -> Outcome {
        let layer = self.picking().map_or_else(|| self.edited_layer(), Ok)?;
        let (layer, kind) = (layer.name.to_owned(), layer.kinds()[named_kind(layer, name)?].name.clone());
        self.picked_kinds.insert(layer, kind);
        Ok(())
    }
}

fn named_kind(layer: Layer<'_>, name: &str) -> Result<usize, String> {
    match layer.has_kinds() {
        true => NoteKind::named(layer.kinds(), name),
        false => Err(format!("the {}s of {} have no kinds", layer.noun(), layer.path)),
    }
}

impl Layer<'_> {
    /// Whether there are kinds to choose between.
    pub fn has_kinds(self) -> bool {
        !self.kinds().is_empty() && !self.view.columns().kind.is_empty()
    }
}

fn pick_next(workspace: &mut Workspace, _: &Call) -> Outcome {
    let (chart, layer) = (&workspace.chart, workspace.chart.picking().ok_or("there are no kinds to pick from")?);
    let next = layer.kinds().iter().cycle().nth(chart.picked_kind(layer).map_or(0, |kind| kind + 1));
    let name = next.map(|kind| kind.name.clone()).unwrap_or_default();
    workspace.chart.pick_kind(&name)
}

/// Notes lose or gain a length as the kind needs. Those in a lane that it cannot be in are left alone.
fn set_kind(workspace: &mut Workspace, call: &Call) -> Outcome {
    let chart = &workspace.chart;
    let (layer, notes) = workspace.items_in(call)?;
    let kind = match (call.text("kind").as_str(), chart.picked_kind(layer).filter(|_| layer.has_kinds())) {
        ("", Some(picked)) => picked,
        (name, _) => named_kind(layer, name)?,
    };
    let (wanted, first) = (&layer.kinds()[kind], notes[0]);
    let mut edit = Edit::default();
    for note in notes.iter().filter(|note| wanted.allows_lane(note.placed.lane)) {
        let length = match wanted.length {
            NoteLength::Never => Fraction::ZERO,
            NoteLength::Always if note.placed.length == Fraction::ZERO => 1.into(),
            _ => note.placed.length,
        };
        edit.change.push((note.row, Placed { length, ..note.placed }));
        edit.kinds.push((note.row, kind));
    }
    if edit.kinds.is_empty() {
        return wanted.check(first.placed.lane, false);
    }
    let left = match notes.len() - edit.kinds.len() {
        0 => String::new(),
        count => format!("; {count} left alone, in a lane that it cannot be in"),
    };
    let message = format!("Made {} {}{left}", counted(edit.kinds.len(), layer.noun()), wanted.name);
    let name = layer.name.to_owned();
    workspace.edit_and_select(&name, "Change the kind of notes", &edit)?;
    workspace.chart.message = message;
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let has_kinds = |workspace: &Workspace| workspace.chart.picking().is_some();
    let next = Command::new("Chart.NextKind", "Picks the next kind for new notes.", pick_next).when(has_kinds);
    commands.add(next.in_menu("Chart/Kinds/Pick the next kind").panel_keys(&["N"]));
    let doc = "Makes one note, or else the selected ones, of a kind or of the one that is picked.";
    let set = Command::new("Chart.SetKind", doc, set_kind).taking(&["kind", "beat", "lane", "layer", "nth"]);
    let set = set.when(|workspace| workspace.chart.layers().any(Layer::has_kinds));
    commands.add(set.in_menu("Chart/Kinds/Give the selection the picked kind").panel_keys(&["K"]));
}
