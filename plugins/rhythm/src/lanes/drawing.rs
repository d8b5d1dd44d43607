//! How the lanes look.

use beatwright_notes::Judgment;
use beatwright_plugin::time::{GameTime, Micros, SongTime};
use beatwright_plugin::{Canvas, Color, Shape, Transform, vec2};

use super::NoteLanes;
use super::layout::Layout;
use super::track::TimedNote;

const MISSED: Color = Color::hex(0x6b7085);
const INK: Color = Color::hex(0x10121c);
const FLASH_SECONDS: f32 = 0.22;
const POP_SECONDS: f32 = 0.7;
/// More beat lines than this would only be a grey smear.
const MOST_BEAT_LINES: usize = 64;

fn color_of(judgment: Judgment) -> Color {
    Color::hex(match judgment {
        Judgment::Perfect => 0xffe27a,
        Judgment::Great => 0x6ff2b0,
        Judgment::Good => 0x7cc4ff,
        Judgment::Miss => 0xff6b7d,
    })
}

/// Which part of the song is in view.
#[derive(Clone, Copy)]
struct Scroll {
    layout: Layout,
    shown: SongTime,
    speed: f32,
}

impl Scroll {
    fn along(&self, time: SongTime) -> f32 {
        (time - self.shown).seconds() as f32 * self.speed
    }

    fn time(&self, along: f32) -> SongTime {
        self.shown + Micros::from_seconds((along / self.speed).into())
    }

    /// Things fade in and out at the ends, so nothing sticks out past them.
    fn opacity(&self, along: f32) -> f32 {
        let (Layout { near, far, lane_width, .. }, edge) = (self.layout, self.layout.lane_width * 0.15);
        ((far - edge - along).min(along - near - edge) / (lane_width * 0.4))
            .clamp(0.0, 1.0)
            .max(f32::from(along == 0.0))
    }
}

fn age(canvas: &Canvas<'_>, since: GameTime) -> f32 {
    (canvas.now() - since).seconds().max(0.0) as f32
}

impl NoteLanes {
    pub(super) fn draw_lanes(&self, canvas: &mut Canvas<'_>) {
        canvas.order = self.order;
        let layout = self.layout();
        let speed = self.speed * canvas.player_setting("NoteSpeed").unwrap_or(1.0) as f32;
        let shown = match self.run {
            Some(_) => Some(canvas.clock(&self.loaded.tempo.map).shown(canvas.now()).position()),
            // A preview shows the chart's opening, so that there are notes to judge the look by.
            None if canvas.times().previewing => {
                Some(self.loaded.track.start() - Micros::from_seconds((layout.lane_width / speed).into()))
            }
            None => None,
        };
        let scroll = shown.map(|shown| Scroll { layout, shown, speed });
        self.draw_field(canvas, layout);
        if let Some(scroll) = scroll {
            self.draw_beat_lines(canvas, scroll);
        }
        for lane in 0..self.lane_count() {
            self.draw_pad(canvas, layout, lane);
            if let Some(scroll) = scroll {
                self.draw_notes(canvas, scroll, lane);
            }
        }
        self.draw_flashes(canvas, layout);
        self.draw_words(canvas, layout);
    }

    pub(super) fn color_of_lane(&self, lane: usize) -> Color {
        self.colors.iter().copied().cycle().nth(lane).unwrap_or(Color::WHITE)
    }

    fn draw_field(&self, canvas: &mut Canvas<'_>, layout: Layout) {
        let (middle, unit) = ((layout.near + layout.far) / 2.0, layout.lane_width);
        let size = layout.size(layout.width() + unit * 0.16, self.length);
        canvas.rectangle(vec2(0.0, 0.0), size, unit * 0.2, self.lane_color);
        canvas.rectangle(vec2(0.0, 0.0), size, unit * 0.2, Color::WHITE.faded(0.1)).outline = unit * 0.014;
        for boundary in 1..self.lane_count() {
            let center = layout.point_across(boundary as f32 * unit - layout.width() / 2.0, middle);
            canvas.rectangle(center, layout.size(unit * 0.012, self.length), 0.0, Color::WHITE.faded(0.06));
        }
        canvas.rectangle(
            layout.point_across(0.0, 0.0),
            layout.size(layout.width(), unit * 0.03),
            0.0,
            Color::WHITE.faded(0.55),
        );
    }

    fn draw_beat_lines(&self, canvas: &mut Canvas<'_>, scroll: Scroll) {
        let (map, layout) = (&self.loaded.tempo.map, scroll.layout);
        let beats =
            map.whole_beat_at(scroll.shown).saturating_add(1).max(0)..=map.whole_beat_at(scroll.time(layout.far));
        for beat in beats.take(MOST_BEAT_LINES).map(|beat| beat as f64) {
            let along = scroll.along(map.time_at(beat));
            let strength = if map.bar_at(beat).beats_in == 0.0 { 0.2 } else { 0.06 };
            let size = layout.size(layout.width(), layout.lane_width * 0.016);
            canvas.rectangle(
                layout.point_across(0.0, along),
                size,
                0.0,
                Color::WHITE.faded(strength * scroll.opacity(along)),
            );
        }
    }

    fn draw_pad(&self, canvas: &mut Canvas<'_>, layout: Layout, lane: usize) {
        let (color, unit, lit) = (self.color_of_lane(lane), layout.lane_width, self.is_held(lane));
        let (center, size) = (layout.point(lane, 0.0), layout.size(unit * 0.88, unit * 0.36));
        if lit {
            let reach = (unit * 3.0).min(layout.far);
            let beam = canvas.rectangle(center, vec2(unit * 0.96, reach), 0.0, color.faded(0.3));
            beam.top_color = color.faded(0.0);
            beam.transform = Transform::new(layout.point(lane, reach / 2.0), layout.turn(), vec2(1.0, 1.0));
            canvas.rectangle(center, size, unit * 0.12, color.faded(0.6)).softness = unit * 0.4;
        }
        canvas.rectangle(
            center,
            size,
            unit * 0.12,
            if lit { color.mixed(Color::WHITE, 0.35) } else { INK.mixed(color, 0.14) },
        );
        canvas.rectangle(center, size, unit * 0.12, color.faded(0.9)).outline = unit * 0.03;
        let prompt = self.action_of(lane).and_then(|action| canvas.prompt(action));
        if let Some(prompt) = prompt.filter(|_| -layout.near > unit * 0.7) {
            let size = unit * (1.3 / prompt.chars().count() as f32).min(0.3);
            canvas.text(
                layout.point(lane, -unit * 0.56),
                size,
                true,
                Color::WHITE.faded(if lit { 1.0 } else { 0.55 }),
                &prompt,
            );
        }
    }

    fn draw_notes(&self, canvas: &mut Canvas<'_>, scroll: Scroll, lane: usize) {
        let (judge, color) = (self.run.as_ref().map(|run| &run.judge), self.color_of_lane(lane));
        for (_, note) in self.feedback.missed.iter().filter(|(missed_in, _)| *missed_in == lane) {
            draw_note(canvas, scroll, lane, note, scroll.along(note.time), MISSED.faded(0.7));
        }
        let done = judge.map_or(SongTime::EARLIEST, |judge| judge.done_until(lane));
        let in_view = scroll.time(scroll.layout.near)..scroll.time(scroll.layout.far);
        for note in self.loaded.track.within(lane, done, in_view) {
            draw_note(canvas, scroll, lane, note, scroll.along(note.time), color);
        }
        for hold in judge.map_or(&[][..], |judge| judge.holding(lane)) {
            draw_note(canvas, scroll, lane, hold, 0.0, color.mixed(Color::WHITE, 0.35));
        }
    }

    fn draw_flashes(&self, canvas: &mut Canvas<'_>, layout: Layout) {
        for (&lane, &(judgment, since)) in self.feedback.flashes.range(..self.lane_count()) {
            let spent = age(canvas, since) / FLASH_SECONDS;
            if spent < 1.0 {
                let (center, unit, color) = (layout.point(lane, 0.0), layout.lane_width, color_of(judgment));
                let spread = 1.0 - (1.0 - spent) * (1.0 - spent);
                canvas.circle(center, unit * (0.6 + 0.3 * spread), color.faded(0.75 * (1.0 - spent))).softness =
                    unit * 0.6;
                let ring = layout.size(unit * (0.88 + 0.5 * spread), unit * (0.36 + 0.5 * spread));
                canvas.rectangle(center, ring, unit * (0.12 + 0.25 * spread), color.faded(1.0 - spent)).outline =
                    unit * 0.04;
            }
        }
    }

    /// The count-in, or else the last judgment with the combo under it.
    fn draw_words(&self, canvas: &mut Canvas<'_>, layout: Layout) {
        let center = layout.point_across(0.0, layout.far * 0.42);
        let words = |canvas: &mut Canvas<'_>, below: f32, size: f32, swell: f32, color: Color, text: &str| {
            let place = |drop: f32| Transform::new(vec2(center.x, center.y - below - drop), 0.0, vec2(swell, swell));
            let shadow = INK.faded(f32::from(color.0[3]) / 255.0 * 0.8);
            canvas.shape(Shape::BOLD_TEXT, center, vec2(0.0, size), shadow, text).transform = place(size * 0.05);
            canvas.shape(Shape::BOLD_TEXT, center, vec2(0.0, size), color, text).transform = place(0.0);
        };
        if let Some(left) = self.run.as_ref().and_then(|run| run.count_in.beats_left(canvas.now())) {
            let number = left.ceil().min(self.count_in as f32);
            words(canvas, 0.0, 1.5, 1.0, Color::WHITE.faded(0.35 + left - (number - 1.0)), &number.to_string());
        } else if let Some((judgment, since)) = self.feedback.pop.filter(|_| self.pop_size > 0.0) {
            let age = age(canvas, since);
            let (swell, opacity) = (1.0 + 0.25 * (1.0 - age / 0.1).max(0.0), (POP_SECONDS - age) / 0.2);
            if opacity > 0.0 {
                words(canvas, 0.0, self.pop_size, swell, color_of(judgment).faded(opacity), judgment.name());
                if self.combo > 1 {
                    let size = self.pop_size * 0.7;
                    words(
                        canvas,
                        self.pop_size * 1.05,
                        size,
                        1.0,
                        Color::WHITE.faded(opacity),
                        &self.combo.to_string(),
                    );
                }
            }
        }
    }
}

/// A note whose head is at `head`, with its tail if it is a hold.
fn draw_note(canvas: &mut Canvas<'_>, scroll: Scroll, lane: usize, note: &TimedNote, head: f32, color: Color) {
    let (layout, unit, part) = (scroll.layout, scroll.layout.lane_width, note.row as u32 + 1);
    if let Some(end) = note.end {
        let (from, until) = (head.max(layout.near), scroll.along(end).min(layout.far));
        if until > from {
            let center = layout.point(lane, (from + until) / 2.0);
            canvas.rectangle(center, layout.size(unit * 0.44, until - from), unit * 0.1, color.faded(0.5)).part = part;
        }
        let cap = color.faded(scroll.opacity(scroll.along(end)));
        canvas
            .rectangle(
                layout.point(lane, scroll.along(end).max(head)),
                layout.size(unit * 0.56, unit * 0.12),
                unit * 0.06,
                cap,
            )
            .part = part;
    }
    let opacity = scroll.opacity(head);
    if opacity > 0.0 {
        let (center, size) = (layout.point(lane, head), layout.size(unit * 0.84, unit * 0.3));
        let glow = canvas.rectangle(center, size, unit * 0.1, color.faded(0.35 * opacity));
        (glow.softness, glow.part) = (unit * 0.3, part);
        let body = canvas.rectangle(center, size, unit * 0.1, color.faded(opacity));
        (body.top_color, body.part) = (color.mixed(Color::WHITE, 0.35).faded(opacity), part);
    }
}
