//! Notes and rows that are not there yet: those being dragged or repeated, or a take so far.

use beatwright_chart::{ChartNote, Placed};
use beatwright_session::panels::chart::Strip;
use beatwright_ui::colors;
use eframe::egui::{Color32, Mesh, Rangef, Ui};

use super::Scene;
use super::notes::figure;
use super::rows::{add_body, add_start, body_between, readable};
use super::shapes::{HEAD, opaque};

#[derive(Clone, Copy)]
pub struct Ghost {
    placed: Placed,
    kind: Option<usize>,
    /// What it is moved or copied from, whose colour and strip it has.
    original: Option<ChartNote>,
}

impl Ghost {
    pub fn new((placed, kind): (Placed, Option<usize>)) -> Self {
        Self { placed, kind, original: None }
    }

    pub fn of(original: &ChartNote, placed: Placed) -> Self {
        Self { placed, kind: original.kind, original: Some(*original) }
    }

    fn strip(self, scene: &Scene<'_>) -> usize {
        let (first, end) = (scene.areas.strip_of(self.placed.lane), scene.areas.strip_of(self.placed.lane + 1));
        let Some(original) = self.original.filter(|_| end > first + 1) else { return first };
        let time = scene.open.map().time_of(original.placed.beat).seconds();
        let has_it = |strip: &Strip| strip.between(time..time).iter().any(|mark| mark.note.row == original.row);
        first + scene.layer.strips.own[first..end].iter().position(has_it).unwrap_or(0)
    }
}

/// Without an outline they are faint, to show where a click would put one.
pub fn show(ui: &Ui, scene: &Scene<'_>, ghosts: impl IntoIterator<Item = Ghost>, outline: Option<Color32>) {
    let mut mesh = Mesh::default();
    for ghost @ Ghost { placed, kind, original } in ghosts {
        let (from, until) = (scene.x_of(placed.beat), scene.x_of(placed.end()));
        if !scene.areas.lanes.x_range().intersects(Rangef::new(from - HEAD, until + HEAD)) {
            continue;
        }
        let is_block = scene.layer.added.is_some() && (until > from || kind.is_none());
        let color = opaque(scene.layer.color_of(original.map(|note| note.row), kind, placed.lane));
        let color = if is_block { readable(color) } else { color };
        let color = if outline.is_some() { color } else { colors::WINDOW.lerp_to_gamma(color, 0.45) };
        if is_block {
            let body = body_between(scene, ghost.strip(scene), from, until);
            add_body(&mut mesh, body, color, outline);
            add_start(&mut mesh, body, color);
        } else {
            figure(scene, kind, ghost.strip(scene)).add(&mut mesh, from, until, color, outline);
        }
    }
    ui.painter_at(scene.areas.lanes).add(mesh);
}
