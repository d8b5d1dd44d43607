//! Slicing a sheet into sprites.

use beatwright_plugin::editor::{Icon, Outcome, PointerPhase, Sketch, Ui, ink};
use beatwright_toml::unused;
use glam::{Vec2, vec2};

use super::drafts::Drafts;
use super::fields::Choices;
use super::stage::{area, dragged, snapped};
use super::{Actions, FIELDS_WIDTH, LIST_WIDTH, show_faults};
use crate::data::{Cells, Hint, Named, Place, Record, Sheet, Slot, Sprite};
use crate::engine::Bounds;
use crate::look::HURTBOX;
use crate::moveset::{Moveset, Strip};

const FIGURE_HEIGHT: f32 = 170.0;

/// The whole image with its grid. A drag over cells makes them the sprite's, and with Shift adds them.
fn slice(sketch: &mut Sketch<'_>, strip: &Strip, pixels: Vec2, sprite: Option<&mut Sprite>) {
    sketch.keep_shape();
    sketch.image(area(Bounds { min: vec2(0.0, -pixels.y), max: vec2(pixels.x, 0.0) }), &strip.image);
    let bounds = |cell| strip.region(cell, || Some(pixels)).map(|corner| corner * pixels * vec2(1.0, -1.0));
    let cells = Vec::from_iter((1..=strip.grid.element_product()).map(|cell| (cell, bounds(cell))));
    for &(cell, [start, end]) in &cells {
        let (own, is_used) = (area(Bounds { min: start, max: end }), sprite.is_some() && strip.cells.contains(&cell));
        sketch.rectangle(own, ink::ACCENT.faded(if is_used { 0.22 } else { 0.0 }));
        sketch.rectangle(own, if is_used { ink::ACCENT } else { ink::GRID }).stroke(1.0);
        if is_used && strip.grid.max_element() <= 16 {
            let number = sketch.label(start.into(), &cell.to_string(), ink::TEXT);
            number.stroke(9.0).starting_there().nudged(vec2(2.0, -6.0).into());
        }
    }
    let cell_at = |at| cells.iter().find(|(_, [min, max])| area(Bounds { min: *min, max: *max }).contains(at));
    let Some((pointer, sprite)) = sketch.pointer().zip(sprite) else { return };
    let Some(((first, _), (last, _))) = cell_at(pointer.start).zip(cell_at(pointer.at)) else { return };
    let run = format!("{first}-{last}").parse::<Cells>().unwrap_or_default();
    match pointer.shift {
        false => sprite.cells = run,
        true if pointer.phase == PointerPhase::Release => sprite.cells = Cells([&strip.cells[..], &run.0].concat()),
        true => {}
    }
}

/// One cell, in the world's units from its bottom left corner, with handles for the feet and the body.
fn figure(sketch: &mut Sketch<'_>, strip: &Strip, sheet: &mut Sheet) {
    sketch.keep_shape();
    let (cell, feet) = (area(Bounds { min: Vec2::ZERO, max: sheet.size }), sheet.feet * sheet.size);
    let [start, end] = strip.region(strip.cell(1), || sketch.image_size(&strip.image).map(Vec2::from));
    sketch.rectangle(cell, ink::GRID).stroke(1.0);
    sketch.image(cell, &strip.image).cropped(start.into(), end.into());
    let body = Bounds::around(feet + vec2(0.0, sheet.body.y / 2.0), sheet.body);
    sketch.rectangle(area(body), HURTBOX).stroke(1.5);
    if let (_, Some(to)) = dragged(sketch, "Body", body.max, None) {
        sheet.body = snapped((to - feet) * vec2(2.0, 1.0), 20.0, Hint::SIZE);
    }
    if let (_, Some(to)) = dragged(sketch, "Feet", feet, None) {
        sheet.feet = snapped(to / sheet.size, 100.0, Hint::SHARE);
    }
}

impl Actions {
    fn sprite_list(&mut self, ui: &mut Ui<'_>, path: &str, set: &Moveset, drafts: &mut Drafts) -> Outcome {
        let selected = set.sprites.iter().find(|sprite| *sprite.name == *self.sprite);
        let (adds, deletes) = ui.toolbar(|ui| {
            let adds = ui.button("New sprite").icon(Icon::ADD).clicked();
            (adds, ui.button("Delete").icon(Icon::DELETE).keys("Delete").enabled(selected.is_some()).clicked())
        });
        if adds {
            // The actions say which sprites are still wanted.
            let wanted =
                set.moves.iter().find(|each| each.strip.is_none()).map(|each| crate::moveset::Move::sprite_of(each));
            self.sprite = unused(wanted.map_or("Sprite", |name| name), |name| set.strip(name).is_some());
            let record = Sprite { cells: Cells(vec![1]), ..Sprite::default() };
            drafts.file(ui, path)?.sprites.push(Named {
                name: self.sprite.as_str().into(),
                place: Place::default(),
                record,
            });
        }
        if let Some(selected) = selected.filter(|_| deletes) {
            drafts.file(ui, &selected.place.file)?.sprites.retain(|sprite| sprite.name != selected.name);
        }
        ui.scope("Sprite list", |ui| {
            for sprite in &set.sprites {
                if ui
                    .item(&sprite.name)
                    .detail(&sprite.cells.to_string())
                    .selected(*sprite.name == *self.sprite)
                    .clicked()
                {
                    self.sprite = sprite.name.to_string();
                }
            }
        });
        Ok(())
    }

    pub(super) fn sheet_view(&mut self, ui: &mut Ui<'_>, path: &str, set: &Moveset, drafts: &mut Drafts) -> Outcome {
        let selected = set.sprites.iter().find(|sprite| *sprite.name == *self.sprite).or(set.sprites.first());
        self.sprite = selected.map(|sprite| sprite.name.to_string()).unwrap_or_default();
        ui.column(LIST_WIDTH, |ui| self.sprite_list(ui, path, set, drafts))?;
        let strip = Strip::of(selected.map_or(&Sprite::default(), |sprite| sprite), &set.sheet);
        let (mut sheet, mut sprite) = (set.sheet.record.clone(), selected.map(|sprite| sprite.record.clone()));
        ui.column(0.0, |ui| match ui.image_size(&strip.image).map(Vec2::from) {
            None => ui.placeholder("No image to slice", "Pick the sheet's image, and give its columns and rows."),
            Some(pixels) => {
                ui.note("Drag over a sprite's cells. Shift adds more.");
                let image = area(Bounds { min: vec2(0.0, -pixels.y), max: vec2(pixels.x, 0.0) });
                ui.canvas("Cells", 0.0, image, |sketch| slice(sketch, &strip, pixels, sprite.as_mut()));
            }
        });
        let (choices, mut name) = (Choices { set, frames: 1 }, self.sprite.clone());
        let is_renamed = ui.column(FIELDS_WIDTH, |ui| -> Result<bool, Box<dyn std::error::Error>> {
            let mut is_renamed = false;
            if let Some((selected, sprite)) = selected.zip(sprite.as_mut()) {
                show_faults(ui, &set.faults, &format!("sprites.{}", selected.name));
                ui.section("Sprite", |ui| {
                    is_renamed = ui.field("Name", &mut name).changed();
                    choices.show(ui, sprite)
                })?;
            }
            ui.section("Sheet", |ui| choices.show(ui, &mut sheet))?;
            if !strip.image.is_empty() {
                let cell = area(Bounds { min: Vec2::ZERO, max: sheet.size });
                ui.canvas("Figure", FIGURE_HEIGHT, cell, |sketch| figure(sketch, &strip, &mut sheet));
            }
            let (file, mut outcome) = (drafts.file(ui, path)?, Ok(()));
            ui.section("Whole file", |ui| {
                file.fields(&mut |about, slot| {
                    if !matches!(slot, Slot::Record(..)) && outcome.is_ok() {
                        outcome = choices.field(ui, about, slot);
                    }
                });
            });
            outcome.map(|()| is_renamed)
        })?;
        let owner = if set.sheet.place.line > 0 { &set.sheet.place.file } else { path };
        drafts.file(ui, owner)?.sheet.record = sheet;
        let Some((selected, sprite)) = selected.zip(sprite) else { return Ok(()) };
        let own = drafts.file(ui, &selected.place.file)?.sprites.iter_mut().find(|own| own.name == selected.name);
        own.into_iter().for_each(|own| own.record = sprite.clone());
        if is_renamed {
            drafts.rename_sprite(ui, set, &selected.place.file, &selected.name, name.trim())?;
            self.sprite = name.trim().into();
        }
        Ok(())
    }
}
