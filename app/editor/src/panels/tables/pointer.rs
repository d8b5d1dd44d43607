//! Selecting with the pointer, and dragging selected rows and columns to another place.

use std::collections::BTreeMap;

use beatwright_session::Call;
use beatwright_session::panels::tables::Place;
use beatwright_ui::colors;
use eframe::egui::{CursorIcon, Rangef, Response, Stroke, Ui};

use super::cells::Seen;
use super::{Shown, TablesPanel, at};

/// What the pointer can be on.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Cell(Place),
    Row(usize),
    Column(usize),
}

#[derive(Clone, Copy)]
pub struct Drag {
    from: Part,
    /// Whether it began on a heading that was selected already, and so carries that along.
    is_move: bool,
}

impl Part {
    fn selecting(self) -> Call {
        match self {
            Self::Cell(place) => at("Tables.Select", place),
            Self::Row(position) => Call::to("Tables.Select").at("row", position).with("whole", "rows"),
            Self::Column(column) => Call::to("Tables.Select").at("column", column).with("whole", "columns"),
        }
    }
}

/// The row or column at a coordinate. Past an edge of `view` it is one that is out of sight, so that the grid scrolls.
fn under(spans: &BTreeMap<usize, Rangef>, view: Rangef, at: f32) -> Option<usize> {
    const POINTS_A_STEP: f32 = 16.0;
    let inside = view.clamp(at);
    let (&nearest, _) = spans.iter().find(|(_, span)| inside < span.max).or(spans.last_key_value())?;
    let beyond = (at - inside) / POINTS_A_STEP;
    Some(nearest.saturating_add_signed((beyond.abs().ceil() * beyond.signum()) as isize))
}

impl TablesPanel {
    /// Acts on a press on a cell or a heading.
    pub(super) fn point(&mut self, ui: &Ui, Shown { sink, grid, .. }: Shown<'_>, response: &Response, part: Part) {
        let (primary, secondary, held) =
            ui.input(|input| (input.pointer.primary_pressed(), input.pointer.secondary_pressed(), input.modifiers));
        let is_on_it = response.is_pointer_button_down_on() || response.clicked() || response.secondary_clicked();
        if !is_on_it || !primary && !secondary {
            return;
        }
        if let (Some(draft), Part::Cell(place)) = (self.draft.as_mut().filter(|draft| draft.is_pointing), part) {
            return draft.refer_to(&grid, place);
        }
        let selection = grid.selection();
        let (has_row, columns) = (|position| selection.has_position(position, grid.size().0), grid.selected_columns());
        let is_selected = match part {
            Part::Cell((position, column)) => has_row(position) && columns.contains(&column),
            Part::Row(position) => selection.whole_rows && !selection.whole_columns && has_row(position),
            Part::Column(column) => selection.whole_columns && !selection.whole_rows && columns == (column..column + 1),
        };
        let is_move = is_selected && held.is_none() && !matches!(part, Part::Cell(_));
        let is_in_block = matches!(part, Part::Column(column) if selection.whole_columns && columns.contains(&column));
        if primary && !is_move || secondary && !is_selected && !is_in_block {
            let call = match part {
                Part::Column(_) if !held.shift => part.selecting().at("row", self.top.min(grid.size().0)),
                _ => part.selecting(),
            };
            let toggles = held.command && !matches!(part, Part::Column(_));
            sink.send(call.with(
                "mode",
                if held.shift {
                    "extend"
                } else if toggles {
                    "toggle"
                } else {
                    ""
                },
            ));
        }
        // After the selection, which then follows its rows if this moves one. A refusal stands too.
        self.commit_draft(sink);
        (self.keys.wanted, self.drag) = (primary, (primary && !held.command).then_some(Drag { from: part, is_move }));
    }

    pub(super) fn follow_drag(&mut self, ui: &Ui, Shown { sink, grid, .. }: Shown<'_>, seen: &Seen) {
        let Some(Drag { from, is_move }) = self.drag else { return };
        let (pointer, is_down, is_dragged) = ui.input(|input| {
            (input.pointer.interact_pos(), input.pointer.primary_down(), input.pointer.is_decidedly_dragging())
        });
        if !is_down {
            (self.drag, self.keys.wanted) = (None, self.picker.is_none());
        }
        let ((rows, columns), far) = (grid.size(), grid.selection().far);
        let place = pointer.and_then(|at| {
            let position = under(&seen.rows, seen.body.y_range(), at.y)?.min(rows.saturating_sub(1));
            Some((position, under(&seen.columns, seen.body.x_range(), at.x)?.min(columns - 1)))
        });
        let Some((position, column)) = place.filter(|_| is_dragged) else {
            if is_move && !is_down {
                sink.send(from.selecting());
            }
            return;
        };
        let (to, is_there) = match from {
            Part::Cell((start, _)) if start >= rows && position + 1 >= rows => return,
            Part::Cell(_) => (Part::Cell((position, column)), far == (position, column)),
            Part::Row(_) => (Part::Row(position), far.0 == position),
            Part::Column(_) => (Part::Column(column), far.1 == column),
        };
        if !is_move && !is_there {
            sink.send(to.selecting().with("mode", "extend"));
        }
        if !is_move || to == from {
            return;
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        let (painter, stroke) = (ui.painter_at(seen.body), Stroke::new(2.0, colors::ACCENT_TEXT));
        let side = |span: &Rangef, is_before| if is_before { span.min } else { span.max };
        let call = match from {
            Part::Column(start) => {
                seen.columns
                    .get(&column)
                    .map(|span| painter.vline(side(span, column < start), seen.body.y_range(), stroke));
                Call::to("Tables.MoveColumn").at("column", start).at("to", column)
            }
            Part::Row(start) | Part::Cell((start, _)) => {
                seen.rows
                    .get(&position)
                    .map(|span| painter.hline(seen.body.x_range(), side(span, position < start), stroke));
                Call::to("Tables.MoveRows").at("past", position)
            }
        };
        if !is_down {
            sink.send(call);
        }
    }
}
