//! A piece from its start to its end: a ruler with markers to drag, and a lane with a meter for each layer.

use beatwright_plugin::editor::{Area, PointerPhase, Sketch, Ui, ink};
use beatwright_plugin::time::Fraction;
use beatwright_plugin::vec2;
use beatwright_toml::unused;

use super::marking::Markers;
use super::{Picked, View, Work};
use crate::music::{Layer, Node, Piece};
use crate::panel::HEADING_WIDTH;
use crate::panel::live::{lane, lane_heading};

/// The ruler's height, in lanes.
const RULER: f32 = 0.9;
/// A few lanes are no higher than so many would be.
const LEAST_LANES: usize = 4;

/// A piece's tempo and lengths, as far as they are known before it plays.
pub struct Measure {
    pub tempo: f32,
    pub bar: f32,
    pub beats: f32,
    /// After how many beats each layer starts over.
    laps: Vec<f32>,
}

impl Measure {
    pub fn of(piece: Option<&Piece>, ui: &Ui<'_>) -> Self {
        let layers = piece.map_or(&[][..], |piece| &piece.layers);
        let facts = Vec::from_iter(layers.iter().map(|layer| ui.sound_facts(&layer.sound).unwrap_or_default()));
        let tempo =
            piece.and_then(|piece| piece.tempo).or(facts.first().and_then(|first| first.tempo)).unwrap_or(120.0);
        let metre = piece.and_then(|piece| piece.metre).map(Fraction::to_f64);
        let bar = metre.or(facts.first().and_then(|first| first.beats_per_bar)).unwrap_or(4.0);
        let lap = |(layer, seconds): (&Layer, f64)| layer.bars.map_or(seconds * tempo / 60.0, |bars| bars * bar) as f32;
        let laps = Vec::from_iter(layers.iter().zip(facts.iter().map(|facts| facts.seconds)).map(lap));
        let longest = laps.iter().copied().reduce(f32::max).filter(|longest| *longest > 0.0).unwrap_or(16.0);
        let beats = piece.and_then(|piece| piece.bars).map_or(longest, |bars| (bars * bar) as f32);
        Self { tempo: tempo as f32, bar: bar as f32, beats, laps }
    }

    /// Draws a line at each bar, or at each few, and numbers them from 1.
    pub fn bar_lines(&self, until: f32, lanes: usize, sketch: &mut Sketch<'_>) {
        let every = ((until / self.bar / 16.0).ceil().max(1.0) as u32).next_power_of_two();
        for bar in (0..(until / self.bar - 0.01).ceil() as u32).step_by(every as usize) {
            let x = bar as f32 * self.bar;
            sketch.line(&[vec2(x, 0.0), vec2(x, -(lanes as f32))], ink::GRID).stroke(1.0);
            let number = sketch.label(vec2(x, -(lanes as f32)), &(bar + 1).to_string(), ink::FAINT);
            number.stroke(10.0).starting_there().nudged(vec2(2.0, -7.0));
        }
    }

    /// The beat nearest to a place, or its nearest quarter where there is room for those.
    fn snapped(&self, x: f32) -> f64 {
        let parts = if self.beats <= 16.0 { 4.0 } else { 1.0 };
        f64::from((x * parts).round().clamp(0.0, ((self.beats * parts).ceil() - 1.0).max(0.0)) / parts) + 0.0
    }
}

impl View {
    fn markers(
        &mut self,
        (node, piece): (&Node, &Piece),
        measure: &Measure,
        work: &mut Work<'_>,
        sketch: &mut Sketch<'_>,
    ) {
        let Some(markers) = Markers::of(&node.name, piece, sketch) else { return };
        let (bottom, y) = (-(piece.layers.len() as f32), RULER / 2.0);
        let is_picked = self.picked == Some(Picked::Node(node.name.clone()));
        let mut touched = None;
        for (index, (name, beat)) in markers.all.iter().enumerate().filter(|(_, (_, beat))| beat.is_finite()) {
            let was = vec2((*beat as f32).clamp(0.0, measure.beats), y);
            let (mut place, is_selected) = (was, is_picked && self.marker == Some(index));
            sketch.line(&[was, vec2(was.x, bottom)], ink::WARNING.faded(0.7)).stroke(1.0);
            let label = sketch.label(was, name, ink::WARNING).stroke(11.0);
            match was.x > measure.beats * 0.85 {
                true => label.ending_there().nudged(vec2(-9.0, 0.0)),
                false => label.starting_there().nudged(vec2(9.0, 0.0)),
            };
            if sketch.handle(&format!("Marker {}", index + 1), &mut place).selected(is_selected).moved() {
                touched = Some(index);
                if place != was && measure.snapped(place.x) != *beat {
                    markers.put(index, Some((name, measure.snapped(place.x))), &mut work.draft, sketch);
                }
            }
        }
        if let Some(pointer) =
            sketch.pointer().filter(|pointer| pointer.phase == PointerPhase::Release && pointer.at.y > 0.0)
        {
            match markers.all.iter().position(|(_, beat)| (*beat as f32 - pointer.at.x).abs() <= pointer.reach.x) {
                Some(index) if pointer.secondary => {
                    markers.put(index, None, &mut work.draft, sketch);
                    self.marker = None;
                }
                None if !pointer.secondary => {
                    let name = unused("Marker", |name| markers.all.iter().any(|(other, _)| other == name));
                    markers.put(
                        markers.all.len(),
                        Some((&name, measure.snapped(pointer.at.x))),
                        &mut work.draft,
                        sketch,
                    );
                    touched = Some(markers.all.len());
                }
                _ => {}
            }
        }
        if markers.all.is_empty() {
            sketch.label(vec2(measure.beats / 2.0, y), "Click here to add a marker", ink::FAINT).stroke(11.0);
        }
        if touched.is_some() {
            self.pick(Picked::Node(node.name.clone()));
            self.marker = touched;
        }
    }

    pub(super) fn piece_picture(&mut self, node: &Node, piece: &Piece, work: &mut Work<'_>, ui: &mut Ui<'_>) {
        let (measure, lanes) = (Measure::of(Some(piece), ui), piece.layers.len());
        let is_playing = work.playing.last() == Some(&node.name);
        let area = Area::between(vec2(0.0, -(lanes.max(LEAST_LANES) as f32)), vec2(measure.beats, RULER));
        ui.canvas("Piece", 0.0, area, |sketch| {
            sketch.leave_margins(vec2(HEADING_WIDTH, 6.0));
            let title: String = node.name.chars().take(12).collect();
            sketch
                .label(vec2(0.0, RULER / 2.0), &title, ink::ACCENT)
                .starting_there()
                .nudged(vec2(-HEADING_WIDTH, 0.0));
            sketch.rectangle(Area::between(vec2(0.0, 0.08), area.max), ink::RAISED).rounded(3.0);
            for (index, (layer, &lap)) in piece.layers.iter().zip(&measure.laps).enumerate() {
                let is_selected = self.layer.as_ref() == Some(&layer.name);
                let level = work.live.output(&format!("Level:{}", layer.name)).number().unwrap_or(0.0) as f32;
                let fill = if is_playing {
                    ink::RAISED.mixed(ink::LIVE, 0.02 + 0.18 * level)
                } else {
                    ink::RAISED.mixed(ink::ACCENT, 0.16)
                };
                let lap = if lap > measure.beats / 64.0 { lap } else { measure.beats };
                for start in (0..(measure.beats / lap - 0.01).ceil() as u32).map(|count| count as f32 * lap) {
                    let clip = lane(index, start, (start + lap).min(measure.beats) - measure.beats / 400.0);
                    sketch.rectangle(clip, fill).rounded(3.0);
                }
                let whole = lane(index, 0.0, measure.beats);
                if is_selected {
                    sketch.rectangle(whole, ink::ACCENT).stroke(1.0).rounded(3.0);
                }
                let (middle, path) = (whole.center().y, layer.path());
                let name = path.rsplit('/').next().unwrap_or_default().replace('#', "  ·  ");
                sketch
                    .label(vec2(0.0, middle), &name, ink::TEXT.faded(0.75))
                    .stroke(11.0)
                    .starting_there()
                    .nudged(vec2(8.0, 0.0));
                lane_heading(sketch, &layer.name, work.live.level(&path), (0.0, middle), ink::TEXT);
            }
            measure.bar_lines(measure.beats, lanes, sketch);
            self.markers((node, piece), &measure, work, sketch);
            if let Some(beat) = work.live.output("Piece Beat").number().filter(|_| is_playing) {
                let x = (beat as f32).clamp(0.0, measure.beats);
                sketch.line(&[vec2(x, RULER), vec2(x, -(lanes as f32))], ink::LIVE);
            }
            if let Some(pointer) =
                sketch.pointer().filter(|pointer| pointer.phase == PointerPhase::Press && pointer.at.y < 0.0)
            {
                self.pick(Picked::Node(node.name.clone()));
                self.layer = piece.layers.get(-pointer.at.y as usize).map(|layer| layer.name.clone());
            }
        });
    }
}
