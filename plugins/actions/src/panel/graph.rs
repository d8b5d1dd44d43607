//! The graph of transitions.

use std::collections::BTreeSet;

use beatwright_plugin::Choice;
use beatwright_plugin::editor::{Outcome, PointerPhase, Sketch, Ui, ink};
use glam::{Vec2, vec2};

use super::drafts::Drafts;
use super::stage::area;
use super::{Actions, is, part};
use crate::data::{Cause, Transition, Trigger};
use crate::engine::Bounds;
use crate::moveset::{Move, Moveset};

/// The canvas counts columns to the right, and points of the screen downwards from 0.
const ROW: f32 = 46.0;
const NODE: Vec2 = vec2(0.62, 36.0);
const SMALL: f32 = 10.0;

/// A trigger in a few words.
fn caption(trigger: &Trigger) -> String {
    let cause = trigger.on.name().to_lowercase();
    match trigger.on {
        Cause::Always => Vec::from_iter(trigger.when.iter().map(|each| each.name().to_lowercase())).join(" "),
        Cause::Message => trigger.message.to_string(),
        on if on.is_input() => format!("{cause} {}", trigger.input),
        _ => cause,
    }
}

/// Where each move stands. One that a transition leads to stands to the right of the first that leads there.
fn layout(set: &Moveset) -> Vec<Vec2> {
    fn place(set: &Moveset, position: usize, column: f32, row: &mut f32, places: &mut [Option<Vec2>]) {
        places[position] = Some(vec2(column + 0.5, -(*row + 0.5) * ROW));
        let own_row = *row;
        for next in set.moves[position].transition.iter().filter_map(|each| set.position(&each.to)) {
            if places[next].is_none() {
                place(set, next, column + 1.0, row, places);
            }
        }
        *row = row.max(own_row + 1.0);
    }
    let leads_to =
        |from: &Move, to: &Move| from.name != to.name && from.transition.iter().any(|each| each.to == to.name);
    let mut order = Vec::from_iter(0..set.moves.len());
    order.sort_by_key(|&position| set.moves.iter().any(|from| leads_to(from, &set.moves[position])));
    let (mut places, mut row) = (vec![None; set.moves.len()], 0.0);
    for position in order {
        if places[position].is_none() {
            place(set, position, 0.0, &mut row, &mut places);
        }
    }
    places.into_iter().flatten().collect()
}

/// The line from one node to another. One that leads back runs below them.
fn route(from: Vec2, to: Vec2) -> Vec<Vec2> {
    let (side, under) = (vec2(NODE.x / 2.0, 0.0), vec2(0.0, -NODE.y / 2.0));
    if to.x > from.x {
        return vec![from + side, vec2(from.x + side.x + 0.06, to.y), to - side];
    }
    let (start, end, dip) = (from + under + side * 0.6, to + under - side * 0.6, vec2(0.0, -6.0));
    vec![start, start + dip, end + dip, end]
}

impl Actions {
    fn node(&self, sketch: &mut Sketch<'_>, action: &Move, at: Vec2, is_rest: bool) {
        let (bounds, is_selected) = (area(Bounds::around(at, NODE)), *action.name == *self.action);
        sketch.rectangle(bounds, ink::RAISED).rounded(5.0);
        sketch.rectangle(bounds, if is_selected { ink::ACCENT } else { ink::GRID }).rounded(5.0).stroke(1.0);
        let starts =
            is_rest.then(|| "rest".to_owned()).into_iter().chain(action.start.iter().map(|each| caption(each)));
        let starts = Vec::from_iter(starts).join(", ");
        let lift = if starts.is_empty() { 0.0 } else { 7.0 };
        sketch
            .label((at + vec2(0.0, lift)).into(), &format!("{} · {}", action.name, action.priority), ink::TEXT)
            .within(NODE.x * 0.94);
        sketch.label((at - vec2(0.0, 8.0)).into(), &starts, ink::LIVE).stroke(SMALL).within(NODE.x * 0.94);
    }

    fn edges(&self, sketch: &mut Sketch<'_>, set: &Moveset, places: &[Vec2]) {
        let mut edges = Vec::new();
        for (action, &from) in set.moves.iter().zip(places) {
            for (transition, to) in action.transition.iter().filter_map(|each| Some((each, set.position(&each.to)?))) {
                let is_chosen = self.part.is_none() || is(&self.part, "transition", &transition.name);
                let (line, is_lit) = (route(from, places[to]), *action.name == *self.action && is_chosen);
                let at = line[1].midpoint(line[2]) + vec2(0.0, if line.len() == 3 { 8.0 } else { -5.0 });
                edges.push((at, is_lit, line, caption(&transition.trigger)));
            }
        }
        // Arrows that end together share a caption, which is that of the lit ones if there are any.
        edges.sort_by_key(|(at, is_lit, ..)| (at.to_array().map(f32::to_bits), *is_lit));
        for together in edges.chunk_by(|one, next| one.0 == next.0) {
            let color_of = |is_lit| if is_lit { ink::ACCENT } else { ink::FAINT };
            for (_, is_lit, line, _) in together {
                sketch.arrow(&Vec::from_iter(line.iter().map(|&point| point.into())), color_of(*is_lit)).stroke(1.2);
            }
            let (at, is_lit, ..) = together[together.len() - 1];
            let words = BTreeSet::from_iter(together.iter().filter(|edge| edge.1 == is_lit).map(|edge| &*edge.3));
            let words = Vec::from_iter(words).join(", ");
            sketch.label(at.into(), &words, color_of(is_lit)).stroke(SMALL).within(1.0 - NODE.x);
        }
    }

    /// The selected action's ways in and out, with those that lead to no node.
    pub(super) fn ways(&mut self, ui: &mut Ui<'_>, action: &Move) {
        let starts = action.start.iter().map(|each| ("start", &each.name, format!("Starts on {}", caption(each))));
        let transitions = action.transition.iter().map(|each| {
            let outcome = if each.to.is_empty() { "Ends".into() } else { format!("To {}", each.to) };
            ("transition", &each.name, format!("{outcome} on {}", caption(&each.trigger)))
        });
        if action.start.is_empty() && action.transition.is_empty() {
            ui.note("It has no starts and no transitions.");
        }
        for (group, name, label) in starts.chain(transitions) {
            let is_selected = is(&self.part, group, name);
            if ui.item(&label).selected(is_selected).clicked() {
                self.part = part(group, name).filter(|_| !is_selected);
            }
        }
    }

    pub(super) fn graph(&mut self, ui: &mut Ui<'_>, set: &Moveset, drafts: &mut Drafts) -> Outcome {
        ui.toolbar(|ui| {
            let deleted = self.delete_button(ui, set, drafts);
            ui.note("Drag from one action to another to join them.");
            deleted
        })?;
        let places = layout(set);
        let far =
            places.iter().fold(vec2(2.0, 0.0), |far, at| vec2(far.x.max(at.x + 0.5), far.y.min(at.y - ROW * 0.7)));
        let whole = Bounds { min: vec2(0.15, far.y), max: vec2(far.x - 0.15, 0.0) };
        let stroke = ui.canvas("Graph", -far.y + 16.0, area(whole), |sketch| {
            self.edges(sketch, set, &places);
            for (position, action) in set.moves.iter().enumerate() {
                self.node(sketch, action, places[position], position == set.rest);
            }
            if let Some((from, to)) = self.joining_from.zip(self.joining_from.and_then(|_| sketch.hover())) {
                sketch.arrow(&[from, to], ink::LIVE);
            }
            sketch.pointer()
        });
        let node_at = |point| places.iter().position(|&at| area(Bounds::around(at, NODE)).contains(point));
        if let Some((pointer, from)) = stroke.and_then(|pointer| Some((pointer, &set.moves[node_at(pointer.start)?]))) {
            self.joining_from = (pointer.phase == PointerPhase::Drag).then_some(pointer.start);
            if pointer.phase == PointerPhase::Press {
                self.select(&from.name);
            }
            let to = node_at(pointer.at).map(|to| &set.moves[to]).filter(|to| to.name != from.name);
            if let Some((to, action)) =
                to.filter(|_| pointer.phase == PointerPhase::Release).zip(drafts.action(ui, from)?)
            {
                let on = if from.duration.given().is_some() { Cause::End } else { Cause::Press };
                self.add_to(&mut action.record, "transition", &to.name.to_lowercase());
                let record = Transition {
                    trigger: Trigger { on, ..Trigger::default() },
                    to: to.name.clone(),
                    ..Transition::default()
                };
                action.record.transition.last_mut().into_iter().for_each(|new| new.record = record.clone());
            }
        }
        Ok(())
    }
}
