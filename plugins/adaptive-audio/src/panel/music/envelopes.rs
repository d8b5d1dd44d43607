//! A preset's envelopes, a lane for each layer, with a handle at the end of each stage.

use beatwright_plugin::editor::{Area, PointerPhase, Sketch, Ui, ink};
use beatwright_plugin::{Vec2, vec2};
use beatwright_toml::number;

use super::piece::Measure;
use super::{View, Work};
use crate::music::{Anchor, Envelope, Location, Preset, Span, Unit};
use crate::panel::HEADING_WIDTH;
use crate::panel::live::{lane, lane_heading};

/// The picture is so many bars long, or a multiple of that, and then has one for the release of what is held.
const PAGE_BARS: f32 = 4.0;

impl Measure {
    fn beats_in(&self, Span { count, unit }: Span) -> f32 {
        count as f32 * [1.0, self.bar, self.tempo / 60.0][unit as usize]
    }

    /// Where a location's anchor is in the picture, which has the event come just after a bar line, when the wait is
    /// longest. How far off a marker or the end is cannot be known, so each is shown a bar away.
    fn anchor_after(&self, from: f32, anchor: &Anchor) -> f32 {
        match anchor {
            Anchor::Now => from,
            Anchor::Every(span) => ((from / self.beats_in(*span) + 1e-4).floor() + 1.0) * self.beats_in(*span),
            _ => from + self.bar,
        }
    }

    fn end_of(&self, from: f32, location: &Location) -> f32 {
        (self.anchor_after(from, &location.anchor) + self.beats_in(location.offset)).max(from)
    }

    /// In whole bars if it is some, and else to half a beat.
    fn span_of(&self, beats: f32) -> Span {
        let beats = f64::from((beats * 2.0).round() / 2.0) + 0.0;
        let bars = beats / f64::from(self.bar);
        if bars.fract() == 0.0 { Span { count: bars, unit: Unit::Bars } } else { Span::beats(beats) }
    }

    /// A location that has been dragged. It keeps what it is measured from.
    fn dragged(&self, from: f32, location: &Location, to: f32) -> Location {
        let offset = self.span_of(to.max(from) - self.anchor_after(from, &location.anchor));
        Location { anchor: location.anchor.clone(), offset }
    }

    /// A delay that waits for a grid is dragged from one grid to the next, so that it stays in time with the music.
    fn dragged_delay(&self, delay: &Location, to: f32) -> Location {
        if delay.offset.count != 0.0 || !matches!(delay.anchor, Anchor::Now | Anchor::Every(_)) {
            return self.dragged(0.0, delay, to);
        }
        let grids = [1.0, 2.0, self.bar, 2.0 * self.bar, 4.0 * self.bar]
            .map(|beats| Location::on(Anchor::Every(self.span_of(beats))));
        let distance = |location: &Location| (self.end_of(0.0, location) - to).abs();
        grids.into_iter().fold(Location::NOW, |best, grid| if distance(&grid) < distance(&best) { grid } else { best })
    }

    /// Where each stage ends. One that is held ends at `held`.
    fn stages(&self, envelope: &Envelope, held: f32) -> [f32; 4] {
        let delay = self.end_of(0.0, &envelope.delay);
        let attack = self.end_of(delay, &envelope.attack);
        let sustain = envelope.sustain.as_ref().map_or(held.max(attack), |sustain| self.end_of(attack, sustain));
        [delay, attack, sustain, self.end_of(sustain, &envelope.release)]
    }
}

/// One layer's lane.
struct Lane<'a> {
    preset: &'a str,
    layer: &'a str,
    area: Area,
    /// Where the next preset is taken to come.
    held: f32,
}

impl Lane<'_> {
    /// Draws an envelope and follows its handles. Says whether one was touched.
    fn envelope(
        &self,
        envelope: &Envelope,
        measure: &Measure,
        is_selected: bool,
        work: &mut Work<'_>,
        sketch: &mut Sketch<'_>,
    ) -> bool {
        let (Area { min, max }, loudest) = (self.area, envelope.volume.ceil().max(1.0) as f32);
        let (stages, top) =
            (measure.stages(envelope, self.held), min.y + (max.y - min.y) * envelope.volume as f32 / loudest);
        let corners: [Vec2; 4] =
            std::array::from_fn(|stage| vec2(stages[stage].min(max.x), [min.y, top, top, min.y][stage]));
        let color = if is_selected { ink::ACCENT } else { ink::ACCENT.faded(0.7) };
        sketch.polygon(&corners, color.faded(0.22));
        sketch.line(&[&[min][..], &corners].concat(), color);

        let (path, mut is_touched) = (["presets", self.preset, "layers", self.layer], false);
        for (stage, key) in ["Delay", "Attack", "Sustain", "Release"].into_iter().enumerate() {
            let mut place = corners[stage];
            is_touched |= sketch.handle(&format!("{}/{key}", self.layer), &mut place).selected(is_selected).moved();
            if place == corners[stage] {
                continue;
            }
            let x = place.x.min(if stage == 3 { max.x } else { self.held });
            let (old, new) = match stage {
                0 => (Some(&envelope.delay), Some(measure.dragged_delay(&envelope.delay, x))),
                1 => (Some(&envelope.attack), Some(measure.dragged(stages[0], &envelope.attack, x))),
                2 => {
                    let timed = measure.dragged(stages[1], envelope.sustain.as_ref().unwrap_or(&Location::NOW), x);
                    (envelope.sustain.as_ref(), (x < self.held - 0.25).then_some(timed))
                }
                _ => (Some(&envelope.release), Some(measure.dragged(stages[2], &envelope.release, x))),
            };
            let [old, new] = [old, new.as_ref()].map(|location| location.map_or("hold".into(), ToString::to_string));
            let volume =
                (f64::from(((place.y - min.y) / (max.y - min.y)).clamp(0.0, 1.0) * loudest) * 20.0).round() / 20.0;
            if new != old {
                work.draft.expand(&path, "volume");
                work.draft.set(&[&path[..], &[&key.to_lowercase()]].concat(), new);
            }
            // A lane is low, so a drag along it would otherwise change the volume by accident.
            if stage == 1 && (volume - envelope.volume).abs() > 0.07 {
                work.draft.set_or_only(&path, "volume", number(volume));
            }
        }
        is_touched
    }
}

impl View {
    pub(super) fn envelopes(&mut self, preset: &Preset, work: &mut Work<'_>, ui: &mut Ui<'_>) {
        let piece = self.node(work.score).and_then(|node| work.piece_for(node)).map(|(_, piece)| piece);
        let (measure, mut layers) = (Measure::of(piece, ui), work.layer_names());
        layers.extend(Vec::from_iter(
            preset.layers.iter().map(|own| own.name.clone()).filter(|name| !layers.contains(name)),
        ));
        let longest = preset.layers.iter().map(|layer| measure.stages(&layer.envelope, 0.0)[2]).fold(1.0, f32::max);
        let held = (longest / (PAGE_BARS * measure.bar)).ceil() * PAGE_BARS * measure.bar;
        let area = Area::between(vec2(0.0, -(layers.len().max(4) as f32)), vec2(held + measure.bar, 0.0));
        ui.canvas("Envelopes", 0.0, area, |sketch| {
            sketch.leave_margins(vec2(HEADING_WIDTH, 6.0));
            let bottom = vec2(held, -(layers.len() as f32));
            sketch.rectangle(Area::between(bottom, area.max), ink::GRID.faded(0.35));
            measure.bar_lines(held, layers.len(), sketch);
            sketch.label(bottom, "next preset", ink::FAINT).stroke(10.0).starting_there().nudged(vec2(2.0, -7.0));
            for (index, layer) in layers.iter().enumerate() {
                let Area { min, max } = lane(index, 0.0, area.max.x);
                let area = Area::between(vec2(min.x, min.y + 0.08), vec2(max.x, max.y - 0.08));
                let own = preset.layers.iter().find(|own| own.name == *layer);
                let sound =
                    piece.and_then(|piece| piece.layers.iter().find(|own| own.name == *layer)).map(|own| own.path());
                let (level, is_selected) =
                    (work.live.level(&sound.unwrap_or_default()), self.layer.as_ref() == Some(layer));
                let color = if is_selected { ink::ACCENT } else { own.map_or(ink::FAINT, |_| ink::TEXT) };
                lane_heading(sketch, layer, level, (0.0, area.center().y), color);
                sketch.line(&[area.min, vec2(area.max.x, area.min.y)], ink::GRID).stroke(1.0);
                let lane = Lane { preset: &preset.name, layer, area, held };
                if own.is_some_and(|own| lane.envelope(&own.envelope, &measure, is_selected, work, sketch)) {
                    self.layer = Some(layer.clone());
                } else if own.is_none() {
                    sketch
                        .label(vec2(0.0, area.center().y), "off", ink::FAINT)
                        .stroke(11.0)
                        .starting_there()
                        .nudged(vec2(8.0, 0.0));
                }
            }
            if let Some(pointer) = sketch.pointer().filter(|pointer| pointer.phase == PointerPhase::Press) {
                self.layer = layers.get(-pointer.at.y as usize).cloned();
            }
        });
    }
}
