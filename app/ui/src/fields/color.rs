//! A colour, picked by eye or typed.
//!
//! egui's own picker has controls without names, and does not tell when a drag ends.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Mesh, Popup, PopupCloseBehavior, Pos2, Rect, Role, Sense, Stroke, Ui, vec2};

use super::slider::held_place;
use super::{Edit, TextField};
use crate::{colors, paint, sizes};

const PICKER_WIDTH: f32 = 208.0;
const STRIP_HEIGHT: f32 = 12.0;

/// A swatch that opens a picker, and the colour as `text`. `rgba` is sRGB, not premultiplied. The swatch is named
/// "Pick", followed by the label.
pub fn color_field(ui: &mut Ui, label: &str, rgba: [u8; 4], text: &str) -> Option<Edit<[u8; 4]>> {
    let (rect, field) = paint::allocate_row(ui, sizes::ROW, Sense::hover());
    let typed = TextField::new(label, text).show_in(ui, rect, sizes::ROW - sizes::GAP, 0.0);
    let swatch = ui.interact(rect.with_max_x(rect.left() + sizes::ROW), field.id.with("swatch"), Sense::click());
    paint::name(&swatch, Role::ColorWell, &format!("Pick {label}"));
    paint::surface(ui, &swatch, swatch.rect, sizes::RADIUS, Color32::TRANSPARENT);
    let chip = swatch.rect.shrink(sizes::GAP);
    ui.painter().rect_filled(chip, 3.0, color(rgba));
    paint::outline(ui, chip, 3.0, colors::BORDER);

    let popup = Popup::menu(&swatch).gap(sizes::GAP).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.show(|ui| egui::Frame::new().inner_margin(6).show(ui, |ui| color_picker(ui, rgba)).inner);
    picked.and_then(|popup| popup.inner).or(typed.map(Edit::Typed))
}

/// Hue, saturation, brightness and opacity, each from 0 to 1, worked out on sRGB values as other editors do.
#[derive(Clone, Copy)]
struct Mix {
    hue: f32,
    saturation: f32,
    brightness: f32,
    opacity: f32,
}

impl Mix {
    fn from_rgba(rgba: [u8; 4]) -> Self {
        let [red, green, blue, opacity] = rgba.map(|channel| f32::from(channel) / 255.0);
        let (hue, saturation, brightness) = hsv_from_rgb([red, green, blue]);
        Self { hue, saturation, brightness, opacity }
    }

    fn pure(hue: f32) -> Self {
        Self { hue, saturation: 1.0, brightness: 1.0, opacity: 1.0 }
    }

    fn rgba(self) -> [u8; 4] {
        let [red, green, blue] = rgb_from_hsv((self.hue, self.saturation, self.brightness));
        [red, green, blue, self.opacity].map(|channel| (channel * 255.0).round() as u8)
    }
}

/// A square and two strips to pick a colour by eye. `rgba` is sRGB, not premultiplied.
pub fn color_picker(ui: &mut Ui, rgba: [u8; 4]) -> Option<Edit<[u8; 4]>> {
    // Greys have no hue of their own, so the last mix is kept for as long as it gives the colour shown.
    let id = ui.make_persistent_id("mix");
    let kept = ui.data(|data| data.get_temp::<Mix>(id)).filter(|mix| mix.rgba() == rgba);
    let mut mix = kept.unwrap_or_else(|| Mix::from_rgba(rgba));
    ui.set_width(PICKER_WIDTH);
    ui.spacing_mut().item_spacing.y = sizes::PADDING;

    let mut finished = None;
    let mut pad = |ui: &mut Ui, label, height| {
        let (rect, response) = ui.allocate_exact_size(vec2(PICKER_WIDTH, height), Sense::CLICK | Sense::DRAG);
        paint::name(&response, Role::Slider, label);
        let held = held_place(ui, &response, rect);
        finished = finished.or(held.map(|(_, finished)| finished));
        (rect, held.map(|(place, _)| place))
    };
    let (square, shade) = pad(ui, "Saturation and brightness", 140.0);
    let (hues, hue) = pad(ui, "Hue", STRIP_HEIGHT);
    let (opacities, opacity) = pad(ui, "Opacity", STRIP_HEIGHT);
    if let Some(place) = shade {
        (mix.saturation, mix.brightness) = (place.x, 1.0 - place.y);
    }
    mix.hue = hue.map_or(mix.hue, |place| place.x);
    mix.opacity = opacity.map_or(mix.opacity, |place| place.x);
    ui.data_mut(|data| data.insert_temp(id, mix));

    let (pure, opaque) = (color(Mix::pure(mix.hue).rgba()), color(Mix { opacity: 1.0, ..mix }.rgba()));
    gradient(ui, square, &[[Color32::WHITE; 2], [pure; 2]]);
    gradient(ui, square, &[[Color32::TRANSPARENT, Color32::BLACK]; 2]);
    gradient(ui, hues, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|sixth| [color(Mix::pure(sixth / 6.0).rgba()); 2]));
    gradient(ui, opacities, &[[colors::WINDOW; 2], [opaque; 2]]);
    knob(ui, square.lerp_inside([mix.saturation, 1.0 - mix.brightness]), opaque);
    knob(ui, hues.lerp_inside([mix.hue, 0.5]), pure);
    knob(ui, opacities.lerp_inside([mix.opacity, 0.5]), opaque);
    Edit::from_drag(mix.rgba(), &rgba, finished?)
}

/// Each of the evenly spread `stops` is a colour at the top and one at the bottom.
fn gradient(ui: &Ui, rect: Rect, stops: &[[Color32; 2]]) {
    let mut mesh = Mesh::default();
    for (index, &[top, bottom]) in (0..).zip(stops) {
        let along = index as f32 / (stops.len() - 1) as f32;
        mesh.colored_vertex(rect.lerp_inside([along, 0.0]), top);
        mesh.colored_vertex(rect.lerp_inside([along, 1.0]), bottom);
        if index > 0 {
            mesh.indices.extend([0, 1, 2, 1, 2, 3].map(|corner| 2 * (index - 1) + corner));
        }
    }
    ui.painter().add(mesh);
}

fn knob(ui: &Ui, center: Pos2, fill: Color32) {
    ui.painter().circle_filled(center, 9.0, colors::SHADOW);
    ui.painter().circle(center, 6.0, fill, Stroke::new(2.0, colors::TEXT_STRONG));
}

fn color([red, green, blue, alpha]: [u8; 4]) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}
