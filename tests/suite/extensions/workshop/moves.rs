//! A panel that edits an asset with every kind of widget, and one that watches the editor.

use std::cell::Cell;

use beatwright_plugin::editor::{Area, Icon, Outcome, Panel, PointerPhase, Sketch, Ui, ink};
use beatwright_plugin::{Choice, Color, FieldKind, Vec2, serde_json, vec2};
use serde::{Deserialize, Serialize};

thread_local! {
    /// How often the editor of moves has been asked for its widgets.
    pub static SHOWINGS: Cell<usize> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Default, PartialEq, Choice, Serialize, Deserialize)]
enum Ending {
    #[default]
    Hold,
    Loop,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Hitbox {
    center: Vec2,
    size: Vec2,
    damage: i32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Move {
    pub sprite: String,
    pub frames: u32,
    speed: f64,
    ending: Ending,
    next: String,
    tint: Color,
    cancels: bool,
    peak: Vec2,
    hitboxes: Vec<Hitbox>,
}

impl Default for Move {
    fn default() -> Self {
        let (sprite, next, hitboxes, ending) = Default::default();
        Self {
            sprite,
            frames: 4,
            speed: 1.0,
            ending,
            next,
            tint: Color::WHITE,
            cancels: false,
            peak: vec2(0.3, 0.8),
            hitboxes,
        }
    }
}

impl Move {
    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).unwrap() + "\n"
    }

    fn draw_frame(&self, sketch: &mut Sketch<'_>, area: Area, frame: u32) {
        let [left, right] = [frame, frame + 1].map(|edge| edge as f32 / self.frames as f32);
        sketch.image(area, &self.sprite).cropped(vec2(left, 0.0), vec2(right, 1.0)).color = self.tint;
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct MoveEditor {
    pub frame: u32,
    hitbox: Option<usize>,
    is_playing: bool,
    shows_text: bool,
}

impl MoveEditor {
    fn tools(&mut self, ui: &mut Ui<'_>, edited: &mut Move) {
        self.is_playing ^= ui.button("Preview").icon(Icon::PLAY).selected(self.is_playing).keys("Space").clicked();
        ui.divider();
        if ui.button("Add a hitbox").icon(Icon::ADD).clicked() {
            self.hitbox = Some(edited.hitboxes.len());
            edited.hitboxes.push(Hitbox { center: vec2(0.25, 0.0), size: vec2(0.5, 0.25), damage: 1 });
        }
        if ui.button("Remove the hitbox").icon(Icon::DELETE).keys("Delete").enabled(self.hitbox.is_some()).clicked() {
            edited.hitboxes.remove(self.hitbox.take().unwrap_or(0));
        }
        ui.divider();
        ui.field("As text", &mut self.shows_text);
    }

    fn stage(&mut self, ui: &mut Ui<'_>, edited: &mut Move) {
        let shown =
            if self.is_playing { (ui.seconds() * 8.0 * edited.speed) as u32 } else { self.frame } % edited.frames;
        ui.canvas("Strip", 56.0, Area::between(vec2(0.0, 0.0), vec2(edited.frames as f32, 1.0)), |strip| {
            strip.keep_shape();
            if let Some(pointer) = strip.pointer().filter(|pointer| pointer.phase != PointerPhase::Release) {
                self.frame = (pointer.at.x as u32).min(edited.frames - 1);
            }
            for frame in 0..edited.frames {
                let area = Area::around(vec2(frame as f32 + 0.5, 0.5), vec2(0.95, 1.0));
                edited.draw_frame(strip, area, frame);
                strip.rectangle(area, if frame == shown { ink::ACCENT } else { ink::GRID }).stroke(1.0);
            }
        });
        let whole = Area::around(vec2(0.0, 0.0), vec2(2.0, 2.0));
        ui.canvas("Sprite", 0.0, whole, |sketch| {
            sketch.keep_shape();
            edited.draw_frame(sketch, whole, shown);
            sketch.label(vec2(-1.0, 0.95), &format!("Frame {}", shown + 1), ink::FAINT).starting_there();
            for (index, Hitbox { center, size, .. }) in edited.hitboxes.iter_mut().enumerate() {
                if sketch.handle(&format!("Hitbox {}", index + 1), center).covering(*size).moved() {
                    self.hitbox = Some(index);
                }
                let mut corner = Area::around(*center, *size).max;
                if sketch
                    .handle(&format!("Corner {}", index + 1), &mut corner)
                    .selected(self.hitbox == Some(index))
                    .moved()
                {
                    *size = Area::between(*center, vec2(2.0 * corner.x - center.x, 2.0 * corner.y - center.y)).size();
                }
                sketch.rectangle(Area::around(*center, *size), ink::ERROR.faded(0.3));
                sketch.rectangle(Area::around(*center, *size), ink::ERROR).stroke(1.0);
            }
        });
    }

    fn fields(&mut self, ui: &mut Ui<'_>, edited: &mut Move) {
        ui.picker("Picture", &mut edited.sprite, FieldKind::Image);
        ui.field("Frames", &mut edited.frames).range(1.0..=32.0).help("How many the picture has, side by side.");
        ui.slider("Speed", &mut edited.speed, 0.25..=4.0, 0.25).unit("×");
        ui.field("Ending", &mut edited.ending);
        ui.file_picker("Next", &mut edited.next, "move");
        ui.field("Tint", &mut edited.tint);
        ui.field("Cancels", &mut edited.cancels);
        if let Some(hitbox) = self.hitbox.map(|index| &mut edited.hitboxes[index]) {
            ui.section("Hitbox", |ui| {
                ui.field("Damage", &mut hitbox.damage);
                ui.field("Size", &mut hitbox.size);
            });
        }
        ui.canvas("Push", 80.0, Area::between(vec2(0.0, 0.0), vec2(1.0, 1.0)), |curve| {
            curve.handle("Peak", &mut edited.peak);
            edited.peak = vec2(edited.peak.x.clamp(0.0, 1.0), edited.peak.y.clamp(0.0, 1.0));
            let points = [vec2(0.0, 0.0), edited.peak, vec2(1.0, 0.0)];
            curve.polygon(&points, ink::ACCENT.faded(0.15));
            curve.arrow(&points, ink::ACCENT);
        });
    }

    fn list(&mut self, ui: &mut Ui<'_>, path: &str, edited: &Move) {
        for other in ui.files("move") {
            let name = other.rsplit('/').next().unwrap_or(&other);
            let count = if other == path { edited.hitboxes.len() } else { 0 };
            let branch = ui.branch(name, |ui| {
                for index in 0..count {
                    if ui.item(&format!("Hitbox {}", index + 1)).selected(self.hitbox == Some(index)).clicked() {
                        self.hitbox = Some(index);
                    }
                }
            });
            if branch.icon(Icon::SWORD).selected(other == path && self.hitbox.is_none()).clicked() {
                self.hitbox = None;
                ui.call("Assets.Open", &[("path", other.into())]);
            }
        }
    }
}

impl Panel for MoveEditor {
    fn show(&mut self, ui: &mut Ui<'_>) -> Outcome {
        SHOWINGS.set(SHOWINGS.get() + 1);
        let Some(path) = ui.opened_file() else {
            ui.placeholder("No move is open", "Open one in the Assets panel.");
            return Ok(());
        };
        let mut text = ui.text(&path)?;
        let read = serde_json::from_str::<Move>(&text).ok();
        let mut edited = read.clone().unwrap_or_default();
        self.hitbox.take_if(|index| *index >= edited.hitboxes.len());
        ui.toolbar(|ui| self.tools(ui, &mut edited));
        self.shows_text |= read.is_none();
        if self.shows_text && ui.text_area("Text", &mut text).changed() {
            ui.write_file(&path, &text);
        } else if !self.shows_text {
            ui.columns(|ui| {
                ui.column(150.0, |ui| self.list(ui, &path, &edited));
                ui.column(0.0, |ui| self.stage(ui, &mut edited));
                ui.column(300.0, |ui| self.fields(ui, &mut edited));
            });
        }
        if read.is_some_and(|read| read != edited) {
            ui.write_file(&path, &edited.text());
        }
        Ok(())
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Watch {
    note: String,
    output: String,
}

impl Panel for Watch {
    fn show(&mut self, ui: &mut Ui<'_>) -> Outcome {
        ui.field("Note", &mut self.note);
        assert!(self.note != "explode", "the note blew up");
        ui.note(&format!("Zoom {}", ui.inspect("Scene")?["Zoom"]));
        let Some(id) = ui.selection().entities.pop() else { return Ok(()) };
        ui.heading(&ui.scene("")?.entity(&id).ok_or("it is gone")?.name);
        let (outputs, place) = (ui.outputs(&id), ui.placement(&id)?.origin);
        ui.label(&format!("At {}, {}", place.x, place.y));
        ui.dropdown("Output", &mut self.output, &Vec::from_iter(outputs.keys()));
        ui.meter("Level", outputs.get(&self.output).and_then(|value| value.number()).unwrap_or(0.0) / 10.0);
        ui.row(|ui| {
            for command in ["Play", "Stop"] {
                if ui.button(command).clicked() {
                    ui.call(&format!("Game.{command}"), &[]);
                }
            }
        });
        Ok(())
    }
}
