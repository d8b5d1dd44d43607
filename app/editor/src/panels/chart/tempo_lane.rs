//! The tempo lane: the first beat, and each change of tempo, stop and metre.

use beatwright_session::Call;
use beatwright_time::{Fraction, Micros, SongTime, TempoChange};
use beatwright_ui::{Button, Edit, MenuItem, NumberField, Property, TextField, colors, icons, sizes, theme};
use eframe::egui::{
    Align2, CursorIcon, Key, Popup, PopupCloseBehavior, Rect, Response, RichText, Sense, Ui, pos2, vec2,
};

use super::Scene;

#[derive(Default)]
pub struct TempoLane {
    /// The beat whose change is being typed.
    editing: Option<Fraction>,
    /// How many seconds after the first beat its flag was taken hold of.
    grip: f64,
    /// Where in the song the lane was last right-clicked, in seconds.
    aim: f64,
}

fn words(change: &TempoChange) -> String {
    let parts = [
        change.tempo.map(|tempo| format!("{} BPM", (tempo * 1000.0).round() / 1000.0)),
        change.metre.map(|metre| format!("{metre} a bar")),
        (change.stop > Micros::ZERO).then(|| format!("stop {} s", change.stop.seconds())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// The tempo whose flag has scrolled away, unless a flag would hide a part of the number.
fn show_in_force(ui: &Ui, scene: &Scene<'_>, flags: &[Rect]) {
    let (lane, map) = (scene.areas.tempo, scene.open.map());
    let at_left = map.beats_at(SongTime::from_seconds(scene.scale.times().start));
    let in_force = words(&TempoChange { tempo: Some(map.tempo_at(at_left)), ..TempoChange::default() });
    let label = ui.painter().layout_no_wrap(in_force, theme::SMALL, colors::TEXT_FAINT);
    let place = Align2::LEFT_CENTER.anchor_size(lane.left_center() + vec2(6.0, 0.0), label.size());
    if at_left > 0.0 && !flags.iter().any(|flag| flag.intersects(place)) {
        ui.painter_at(lane).galley(place.min, label, colors::TEXT_FAINT);
    }
}

impl TempoLane {
    pub fn is_editing(&self) -> bool {
        self.editing.is_some()
    }

    pub fn show(&mut self, ui: &Ui, scene: &Scene<'_>) {
        let (lane, map) = (scene.areas.tempo, scene.open.map());
        let response = super::part(ui, lane, "Tempo lane", Sense::CLICK);
        let response = response.on_hover_text_at_pointer(
            "Click to add a tempo change, a stop or a metre. Right-click to fit the grid to the song.",
        );
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.secondary_clicked()) {
            self.aim = scene.scale.time(pointer.x);
        }
        Popup::context_menu(&response).show(|ui| fitting(ui, scene, self.aim));
        if let Some(pointer) = response.hover_pos() {
            let guide = lane.top()..=scene.areas.lanes.bottom();
            ui.painter().vline(pointer.x.round() + 0.5, guide, (1.0, colors::ACCENT_TEXT.gamma_multiply(0.6)));
        }
        let was_editing = self.editing.is_some();
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked() && !scene.has_popup) {
            self.editing = Some(scene.snapped(pointer.x));
        }
        let first = TempoChange { tempo: Some(map.tempo_at(0.0)), ..TempoChange::default() };
        let has_first = map.changes().first().is_some_and(|change| change.beat == Fraction::ZERO);
        let start = map.changes().partition_point(|change| scene.x_of(change.beat) < lane.left() - 200.0);
        let (mut room_from, mut flags) = (f32::MIN, Vec::new());
        for change in (!has_first).then_some(&first).into_iter().chain(&map.changes()[start..]) {
            let x = scene.x_of(change.beat).round();
            if x > lane.right() {
                break;
            }
            if x >= room_from {
                flags.push(self.flag(ui, scene, change, x));
                room_from = x + 6.0;
            }
        }
        show_in_force(ui, scene, &flags);
        if let Some(beat) = self.editing {
            let (mut is_open, anchor) = (true, pos2(lane.x_range().clamp(scene.x_of(beat)), lane.bottom()));
            let is_done = ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Escape));
            let closing =
                if was_editing { PopupCloseBehavior::CloseOnClickOutside } else { PopupCloseBehavior::IgnoreClicks };
            let popup = Popup::new(ui.make_persistent_id("tempo editor"), ui.ctx().clone(), anchor, ui.layer_id());
            popup
                .frame(super::form_frame(ui))
                .open_bool(&mut is_open)
                .close_behavior(closing)
                .show(|ui| ui.push_id(beat, |ui| editor(ui, scene, beat)));
            self.editing = (is_open && !is_done).then_some(beat);
        }
    }

    fn flag(&mut self, ui: &Ui, scene: &Scene<'_>, change: &TempoChange, x: f32) -> Rect {
        let (lane, is_first) = (scene.areas.tempo, change.beat == Fraction::ZERO);
        let painter = ui.painter_at(lane.union(scene.areas.lanes));
        let label = painter.layout_no_wrap(words(change), theme::SMALL, colors::ACCENT_TEXT);
        let flag = Rect::from_min_size(pos2(x, lane.top() + 1.0), vec2(label.size().x + 12.0, lane.height() - 3.0));
        let name = format!("Tempo at beat {}", change.beat);
        let response = super::part(ui, flag.intersect(lane), &name, Sense::CLICK | Sense::DRAG);
        let hint = if is_first {
            "The first beat. Drag it onto the song, or click to type."
        } else {
            "Drag to move it, or click to type."
        };
        let response = response.on_hover_text(hint).on_hover_cursor(CursorIcon::ResizeHorizontal);
        let stop = scene.scale.x(scene.open.map().time_of(change.beat).seconds() + change.stop.seconds());
        painter.rect_filled(
            Rect::from_x_y_ranges(x..=stop.max(x), scene.areas.lanes.y_range()),
            0.0,
            colors::wash(colors::ACCENT_TEXT),
        );
        painter.rect_filled(
            flag,
            3.0,
            colors::RAISED.blend(if response.hovered() { colors::SELECTION } else { colors::HOVER }),
        );
        painter.vline(x + 0.5, lane.top()..=scene.areas.lanes.bottom(), (1.0, colors::ACCENT_TEXT));
        painter.galley(flag.center() - label.size() / 2.0, label, colors::ACCENT_TEXT);
        if response.clicked() || response.secondary_clicked() {
            self.editing = Some(change.beat);
        }
        self.drag(ui, scene, change, &response);
        flag
    }

    fn drag(&mut self, ui: &Ui, scene: &Scene<'_>, change: &TempoChange, response: &Response) {
        let (lane, is_first) = (scene.areas.tempo, change.beat == Fraction::ZERO);
        let painter = ui.painter_at(lane.union(scene.areas.lanes));
        let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped())
        else {
            return;
        };
        if response.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            self.grip = scene.scale.time(origin.x) - scene.open.map().time_of(change.beat).seconds();
        }
        let time = scene.scale.time(pointer.x) - self.grip;
        if is_first {
            return scene.sink.send(first_beat_at(time).with("dragging", response.dragged()));
        }
        // Moving a change moves the grid after it, so it is shown against the grid as it is until it is let go.
        let to_beat = scene.snapped(scene.scale.x(time));
        painter.vline(
            scene.x_of(to_beat).round() + 0.5,
            lane.top()..=scene.areas.lanes.bottom(),
            (2.0, colors::TEXT_STRONG),
        );
        if response.drag_stopped() && to_beat != change.beat {
            scene.sink.send(Call::to("Chart.MoveTempo").with("beat", change.beat).with("to_beat", to_beat));
        }
    }
}

fn first_beat_at(time: f64) -> Call {
    Call::to("Chart.SetFirstBeat").with("seconds", (time * 1000.0).round() / 1000.0)
}

/// The two ways to bring the grid onto a sound: by moving all of it, or by stretching it from the last change before.
fn fitting(ui: &mut Ui, scene: &Scene<'_>, time: f64) {
    if ui.add(MenuItem::new("Put the first beat here")).clicked() {
        scene.sink.send(first_beat_at(time));
    }
    let map = scene.open.map();
    let beat = map.beats_at(SongTime::from_seconds(time)).round();
    let anchor = map.changes().iter().rfind(|change| change.beat.to_f64() < beat).copied().unwrap_or_default();
    let seconds = time - (map.time_of(anchor.beat) + anchor.stop).seconds();
    let tempo = ((beat - anchor.beat.to_f64()) * 60.0 / seconds * 1000.0).round() / 1000.0;
    if beat > 0.0
        && seconds > 0.0
        && ui.add(MenuItem::new(&format!("Stretch beat {beat} to here: {tempo} BPM"))).clicked()
    {
        scene.sink.send(Call::to("Chart.SetTempo").with("beat", anchor.beat).with("tempo", tempo));
    }
}

fn editor(ui: &mut Ui, scene: &Scene<'_>, beat: Fraction) {
    let (map, is_first) = (scene.open.map(), beat == Fraction::ZERO);
    let change = map.changes().iter().find(|change| change.beat == beat);
    let TempoChange { tempo, stop, metre, .. } = change.copied().unwrap_or_default();
    ui.set_width(270.0);
    ui.horizontal(|ui| {
        ui.add_space(sizes::PADDING);
        ui.label(RichText::new(format!("From beat {beat}")).font(theme::bold(13.0)).color(colors::TEXT_STRONG));
    });
    let count = beat.to_f64();
    let rows = [
        ("Tempo", "tempo", tempo.map(|tempo| tempo.to_string()), format!("{} BPM", map.tempo_at(count))),
        ("Beats a bar", "metre", metre.map(|metre| metre.to_string()), map.bar_at(count).metre.to_string()),
        ("Stop", "stop", (stop > Micros::ZERO).then(|| stop.seconds().to_string()), "0 seconds".into()),
    ];
    for (label, argument, value, hint) in rows {
        let value = value.unwrap_or_default();
        let field = TextField::new(label, &value).hint(&hint);
        let field = if argument == "tempo" { field.autofocus() } else { field };
        if let Some(typed) = Property::new(label).show(ui, |ui| field.show(ui)).inner {
            scene.sink.send(Call::to("Chart.SetTempo").with("beat", beat).with(argument, typed));
        }
    }
    if is_first {
        let field = NumberField::new("First beat", map.first_beat().seconds()).unit("s").step(0.001);
        let call = Call::to("Chart.SetFirstBeat");
        match Property::new("First beat").show(ui, |ui| field.show(ui)).inner {
            Some(Edit::Dragging(seconds)) => scene.sink.send(call.with("seconds", seconds).with("dragging", true)),
            Some(Edit::Finished(seconds)) => scene.sink.send(call.with("seconds", seconds)),
            Some(Edit::Typed(text)) => scene.sink.send(call.with("seconds", text)),
            None => {}
        }
    } else if change.is_some() && ui.add(Button::new("Remove").icon(icons::DELETE)).clicked() {
        scene.sink.send(Call::to("Chart.RemoveTempo").with("beat", beat));
        ui.close();
    }
    crate::panels::inspector::note(
        ui,
        &format!("The tempo is from {}.", scene.open.timeline.tempo.source),
        colors::TEXT_FAINT,
    );
}
