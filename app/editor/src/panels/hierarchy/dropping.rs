//! Dropping entities between and onto rows, and files onto them.

use beatwright_session::Call;
use beatwright_ui::{colors, sizes};
use eframe::egui::{Rect, Ui, style::ScrollAnimation, vec2};

use super::Tree;
use crate::panels::dragging::{self, Dragged, Placing, as_list};

/// The share of a row's height, at its top and at its bottom, that means between rows.
const EDGE: f32 = 0.28;

fn line(ui: &Ui, left: f32, rect: Rect, y: f32) {
    ui.painter().hline(left..=rect.right() - sizes::GAP, y, (2.0, colors::ACCENT_TEXT));
}

/// `left` is where the row's label begins.
pub(super) fn on_row(ui: &Ui, tree: &Tree<'_>, index: usize, rect: Rect, left: f32, placing: &mut Placing) {
    let (Some((dragged, pointer, is_dropped)), Some(scene)) =
        (dragging::over(ui, rect.with_max_y(rect.bottom() - 0.01)), tree.workspace.scene())
    else {
        return;
    };
    let (row, id_of) = (&tree.rows[index], |position: usize| scene.entities[position].id.as_str());
    let ids = match &*dragged {
        Dragged::Entities(ids, _) => ids,
        Dragged::Asset(path) => {
            if dragging::target(ui, rect, |_| Placing::takes(tree.workspace, path).then_some(())).is_some() {
                let place = Call::to("Hierarchy.Place").with("path", path.as_str()).with("parent", id_of(row.position));
                placing.begin(tree.sink, tree.workspace, place, pointer);
            }
            return;
        }
    };
    if scene.lineage(row.position).any(|above| ids.iter().any(|id| id == id_of(above))) {
        return;
    }
    let (call, share) =
        (Call::to("Hierarchy.Reparent").with("entity", as_list(ids)), (pointer.y - rect.top()) / rect.height());
    let call = if share < EDGE {
        line(ui, left, rect, rect.top());
        call.with("before", id_of(row.position))
    } else if share > 1.0 - EDGE {
        let first_child = tree.rows.get(index + 1).filter(|below| below.depth > row.depth).map(|child| child.position);
        let next = Some(scene.family(row.position).end);
        let sibling =
            next.filter(|&next| scene.entities.get(next).is_some_and(|next| next.parent == row.entity.parent));
        line(ui, left + first_child.map_or(0.0, |_| sizes::ICON), rect, rect.bottom());
        match first_child.or(sibling) {
            Some(before) => call.with("before", id_of(before)),
            None => call.with("parent", row.entity.parent.map_or("", id_of)),
        }
    } else {
        dragging::target(ui, rect, |_| Some(()));
        call.with("parent", id_of(row.position))
    };
    if is_dropped {
        tree.sink.send(call);
    }
}

/// Below the last row is the end of the top level.
pub(super) fn at_the_end(ui: &Ui, tree: &Tree<'_>, rect: Rect, placing: &mut Placing) {
    let Some((dragged, pointer, is_dropped)) = dragging::over(ui, rect) else { return };
    match &*dragged {
        Dragged::Asset(path) if !Placing::takes(tree.workspace, path) => return,
        Dragged::Asset(path) if is_dropped => {
            placing.begin(tree.sink, tree.workspace, Call::to("Hierarchy.Place").with("path", path.as_str()), pointer)
        }
        Dragged::Entities(ids, _) if is_dropped => {
            tree.sink.send(Call::to("Hierarchy.Reparent").with("entity", as_list(ids)))
        }
        _ => {}
    }
    line(ui, rect.left() + sizes::PADDING, rect, rect.top() + 1.0);
}

pub(super) fn scroll_near_the_edges(ui: &Ui, area: Rect) {
    let Some((_, pointer, _)) = dragging::over(ui, area) else { return };
    let inner = area.shrink(sizes::ROW / 2.0).y_range();
    let beyond = pointer.y - pointer.y.max(inner.min).min(inner.max);
    if beyond != 0.0 {
        ui.scroll_with_delta_animation(vec2(0.0, -beyond), ScrollAnimation::none());
        ui.request_repaint();
    }
}
