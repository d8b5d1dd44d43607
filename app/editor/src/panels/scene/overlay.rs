//! What the Scene view draws over the scene: the grid, the frame, markers and handles.

use beatwright_plugin::VIEW_SIZE;
use beatwright_session::Workspace;
use beatwright_session::panels::scene::{Bounds, Gesture, Handle, SceneView, SelectionBox};
use beatwright_ui::{colors, sizes, theme};
use eframe::egui::{Align2, Color32, Painter, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::{Affine2, Vec2};

use super::Lens;

/// The grid leaves out lines that would be closer than this many points.
const CLOSEST_LINES: f32 = 12.0;
/// More outlines or markers than this are only noise.
const MOST_MARKS: usize = 500;
const GUIDE: Color32 = Color32::from_rgb(0xff, 0x5c, 0xa8);

struct Overlay {
    painter: Painter,
    lens: Lens,
}

/// `hovered` is the entity that a click would select.
pub(super) fn paint(ui: &Ui, lens: Lens, workspace: &Workspace, hovered: Option<usize>) {
    let (overlay, view) = (Overlay { painter: ui.painter_at(lens.rect), lens }, workspace.scene_view());
    let (stage, changes, selection) = (&view.stage, view.changes(), workspace.selection());
    let change_of = |position: usize| changes.as_ref().map_or(Affine2::IDENTITY, |changes| changes[position]);
    overlay.grid(view);
    overlay.frame(view);
    let markers = stage.markers().map(|(position, place)| lens.on_screen(change_of(position).transform_point2(place)));
    for place in markers.filter(|place| lens.rect.contains(*place)).take(MOST_MARKS) {
        let diamond = [vec2(4.0, 0.0), vec2(0.0, 4.0), vec2(-4.0, 0.0), vec2(0.0, -4.0)].map(|corner| place + corner);
        overlay.painter.add(Shape::convex_polygon(diamond.into(), colors::SHADOW, (1.0, colors::TEXT_FAINT)));
    }
    let outlined =
        |position: usize| stage.family_extent(position).padded(Vec2::splat(2.0 / lens.viewport.points_per_unit()));
    if (2..=MOST_MARKS).contains(&selection.len()) {
        for &position in selection.iter() {
            overlay.outline(outlined(position).corners(change_of(position)), Stroke::new(1.0, colors::ACCENT));
        }
    }
    if let Some(position) = hovered.filter(|position| selection.binary_search(position).is_err()) {
        overlay.outline(outlined(position).corners(Affine2::IDENTITY), Stroke::new(1.0, colors::TEXT_FAINT));
    }
    if workspace.scene_tool().is_none() {
        view.selection().into_iter().for_each(|selection| overlay.handles(selection));
    }
    let beat = workspace.scene_moment().zip(workspace.chart().open.as_ref()).map(|(at, open)| open.map().beats_at(at));
    let moment = beat.map(|beat| format!("At beat {beat:.2}")).unwrap_or_default();
    let note = match &view.gesture {
        Some(Gesture::Selecting { from, to, .. }) => {
            let area = Rect::from_two_pos(lens.on_screen(*from), lens.on_screen(*to));
            overlay.painter.rect(
                area,
                0.0,
                colors::wash(colors::ACCENT_TEXT),
                (1.0, colors::ACCENT_TEXT),
                StrokeKind::Inside,
            );
            ""
        }
        Some(Gesture::Transforming(moving)) => {
            let [x, y] = moving.guides.map(|line| line.map(|line| lens.on_screen(Vec2::splat(line))));
            x.map(|place| overlay.painter.vline(place.x, lens.rect.y_range(), (1.0, GUIDE)));
            y.map(|place| overlay.painter.hline(lens.rect.x_range(), place.y, (1.0, GUIDE)));
            &moving.reading
        }
        None if stage.scene.entities.is_empty() => {
            "Add something from the Entity menu, or drag a file here from Assets."
        }
        None => hovered.map_or(moment.as_str(), |position| &stage.scene.entities[position].name),
    };
    overlay.note(note);
}

impl Overlay {
    fn outline(&self, corners: [Vec2; 4], stroke: Stroke) {
        self.painter.add(Shape::closed_line(corners.map(|corner| self.lens.on_screen(corner)).into(), stroke));
    }

    fn grid(&self, view: &SceneView) {
        let Lens { rect, viewport, .. } = self.lens;
        let doublings = (CLOSEST_LINES / (view.snapping.step * viewport.points_per_unit())).log2().ceil().max(0.0);
        let (step, shown) = (view.snapping.step * doublings.exp2(), viewport.shown());
        for axis in 0..2 {
            for line in (shown.min[axis] / step).ceil() as i64..=(shown.max[axis] / step).floor() as i64 {
                let strength = if line == 0 {
                    20
                } else if view.snapping.to_grid {
                    12
                } else {
                    6
                };
                let (place, stroke) = (
                    self.lens.on_screen(Vec2::splat(line as f32 * step)),
                    (1.0, Color32::from_rgba_premultiplied(strength, strength, strength, strength)),
                );
                match axis {
                    0 => self.painter.vline(place.x.round() + 0.5, rect.y_range(), stroke),
                    _ => self.painter.hline(rect.x_range(), place.y.round() + 0.5, stroke),
                };
            }
        }
    }

    /// What every window shows: the 16 by 9 frame, and the camera's if that is elsewhere.
    fn frame(&self, view: &SceneView) {
        let strength = if view.stage.camera.is_some() { colors::BORDER } else { colors::TEXT_FAINT };
        self.outline(Bounds::centered(VIEW_SIZE.into()).corners(Affine2::IDENTITY), Stroke::new(1.0, strength));
        view.stage.camera.into_iter().for_each(|corners| self.outline(corners, Stroke::new(1.0, colors::EARLY)));
    }

    fn handles(&self, selection: SelectionBox) {
        let (points_per_unit, edge) = (self.lens.viewport.points_per_unit(), Stroke::new(1.0, colors::ACCENT_TEXT));
        let shown = selection.shown(points_per_unit);
        // Dark beneath, to be seen on a bright scene too.
        for stroke in [Stroke::new(3.0, colors::SHADOW), edge] {
            self.outline(shown.corners(selection.world_from_box), stroke);
        }
        for (handle, place) in selection.handles(points_per_unit) {
            let place = self.lens.on_screen(place);
            match handle {
                Handle::Stretch(_) => {
                    self.painter.rect(
                        Rect::from_center_size(place, vec2(7.0, 7.0)),
                        1.0,
                        colors::TEXT_STRONG,
                        (1.0, colors::ACCENT),
                        StrokeKind::Outside,
                    );
                }
                Handle::Turn => {
                    let top = selection.world_from_box.transform_point2(shown.towards(Vec2::Y));
                    self.painter.line_segment([self.lens.on_screen(top), place], edge);
                    self.painter.circle(place, 4.5, colors::TEXT_STRONG, (1.0, colors::ACCENT));
                }
                Handle::Move => _ = self.painter.circle(place, 3.5, colors::ACCENT, (1.5, colors::TEXT_STRONG)),
            }
        }
    }

    fn note(&self, text: &str) {
        if !text.is_empty() {
            let galley = self.painter.layout_no_wrap(text.into(), theme::SMALL, colors::TEXT);
            let place =
                Align2::LEFT_BOTTOM.align_size_within_rect(galley.size(), self.lens.rect.shrink(sizes::PADDING));
            self.painter.rect_filled(place.expand2(vec2(sizes::INSET, sizes::GAP)), sizes::RADIUS, colors::RAISED);
            self.painter.galley(place.min, galley, colors::TEXT);
        }
    }
}
