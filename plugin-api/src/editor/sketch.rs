//! Free drawing, on a panel's canvas or over the Scene view.

use std::ops::Deref;

use super::ui::Showing;
use super::wire::{Drawing, Event, Figure, Question, Widget, WidgetKind};
use super::{Area, Control, Editor, Mark, Pointer};
use crate::{Color, Vec2};

const LINE_WIDTH: f32 = 1.5;
const TEXT_SIZE: f32 = 12.0;

/// Takes what a canvas shows, from back to front, and tells what the pointer has done on it. Places are in the canvas's
/// own units with y upwards, and the widths of lines, dots and letters are in points of the screen.
pub struct Sketch<'a> {
    showing: &'a Showing<'a>,
    widget: Widget,
    drawing: Drawing,
    pointer: Option<Pointer>,
}

impl<'a> Deref for Sketch<'a> {
    type Target = Editor<'a>;
    fn deref(&self) -> &Editor<'a> {
        self.showing.editor
    }
}

/// A handle that has just been listed.
pub struct Grip<'a>(Control<'a>);

impl Grip<'_> {
    /// Whether the user has pressed or dragged it. Its point is then where it has been taken.
    pub fn moved(&self) -> bool {
        self.0.changed()
    }

    /// Shows no knob, and takes the pointer anywhere within this size around its point, as a box or a node does.
    pub fn covering(self, size: Vec2) -> Self {
        self.0.widget.covers = Some(size).filter(|size| glam::Vec2::from(*size).is_finite());
        self
    }

    /// With a knob that is lit while `is_selected`.
    pub fn selected(self, is_selected: bool) -> Self {
        Self(self.0.selected(is_selected))
    }
}

impl<'a> Sketch<'a> {
    pub(super) fn new(showing: &'a Showing<'a>, widget: Widget, event: Option<&Event>, area: Area) -> Self {
        let (drawing, pointer) = (Drawing { area, ..Drawing::default() }, event.and_then(|event| event.pointer));
        Self { showing, widget, drawing, pointer }
    }

    pub(super) fn finish(mut self) -> Widget {
        self.drawing.marks.retain(|mark| mark.points.iter().all(|&point| glam::Vec2::from(point).is_finite()));
        Widget { drawing: Some(self.drawing), ..self.widget }
    }

    /// Has a unit be as high as it is wide, as a picture needs. More than the area then shows along one axis.
    pub fn keep_shape(&mut self) {
        self.drawing.keeps_shape = true;
    }

    /// Leaves so many points of the screen free to the left of the area and below it, for labels.
    pub fn leave_margins(&mut self, points: Vec2) {
        self.drawing.margins = points;
    }

    /// What the user has done with the pointer, away from any handle. The edits of a stroke are one undo step.
    pub fn pointer(&self) -> Option<Pointer> {
        self.pointer
    }

    /// The point that the pointer is over, if it is over this canvas.
    pub fn hover(&self) -> Option<Vec2> {
        self.ask(Question::Hover { canvas: self.widget.id.clone() }).ok().flatten()
    }

    /// A point that the user can drag, and an agent can set by its label. Later ones lie over earlier ones.
    pub fn handle(&mut self, label: &str, point: &mut Vec2) -> Grip<'_> {
        let (widget, event) = self.showing.widget(WidgetKind::Handle, &self.widget.id, label);
        Grip(Control { widget: self.widget.children.push_mut(widget), event }.holding(point))
    }

    fn mark(&mut self, figure: Figure, points: &[Vec2], color: Color) -> &mut Mark {
        self.drawing.marks.push_mut(Mark { figure, points: points.into(), color, ..Mark::default() })
    }

    /// A line through some points.
    pub fn line(&mut self, points: &[Vec2], color: Color) -> &mut Mark {
        self.mark(Figure::Line, points, color).stroke(LINE_WIDTH)
    }

    /// A line with a head at its last point.
    pub fn arrow(&mut self, points: &[Vec2], color: Color) -> &mut Mark {
        self.mark(Figure::Arrow, points, color).stroke(LINE_WIDTH)
    }

    /// A filled convex figure.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) -> &mut Mark {
        self.mark(Figure::Polygon, corners, color)
    }

    /// A filled rectangle.
    pub fn rectangle(&mut self, area: Area, color: Color) -> &mut Mark {
        self.mark(Figure::Rectangle, &[area.min, area.max], color)
    }

    /// A filled ellipse.
    pub fn ellipse(&mut self, area: Area, color: Color) -> &mut Mark {
        self.mark(Figure::Ellipse, &[area.min, area.max], color)
    }

    /// A circle at each of some points, so many points of the screen across.
    pub fn dots(&mut self, points: &[Vec2], across: f32, color: Color) -> &mut Mark {
        self.mark(Figure::Dots, points, color).stroke(across)
    }

    /// Text around a point.
    pub fn label(&mut self, at: Vec2, text: &str, color: Color) -> &mut Mark {
        let mark = self.mark(Figure::Text, &[at], color).stroke(TEXT_SIZE);
        mark.text = text.into();
        mark
    }

    /// An image of the project, stretched over an area.
    pub fn image(&mut self, area: Area, path: &str) -> &mut Mark {
        let mark = self.mark(Figure::Image, &[area.min, area.max], Color::WHITE);
        mark.text = path.into();
        mark
    }
}
