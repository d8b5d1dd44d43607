//! The Scene view.

mod overlay;
mod pointer;
mod tool;

use std::cell::RefCell;
use std::rc::Rc;

use beatwright_player::Screen;
use beatwright_plugin::Value;
use beatwright_session::panels::PanelKind;
use beatwright_session::panels::scene::{Ruler, Viewport};
use beatwright_session::{Call, Workspace};
use beatwright_ui::{
    Button, Icon, NumberField, Playback, colors, empty_state, icons, sizes, theme, toolbar, toolbar_divider,
};
use eframe::egui::{
    Align, Key, Label, Layout, Modifiers, Pos2, Rect, RichText, Role, Sense, Ui, WidgetInfo, pos2, vec2,
};
use glam::{Affine2, Vec2};

use super::Keys;
use super::dragging::Placing;
use super::extension::{ExtensionPanels, Presenter};
use super::fields::Change;
use super::hierarchy::read_entity_keys;
use crate::sink::Sink;

const GRID: Icon = Icon('\u{e296}');
const GUIDES: Icon = Icon('\u{e680}');
const FRAME_SELECTION: Icon = Icon('\u{e1d6}');
const FOLLOW_PLAYHEAD: Icon = Icon('\u{e792}');
const FRAME_GAME: Icon = Icon('\u{e626}');

#[derive(Default)]
pub struct ScenePanel {
    pub(super) keys: Keys,
    /// Shared with the model, which measures text with it.
    screen: Rc<RefCell<Screen>>,
    placing: Placing,
    /// The last call of the drag that is under way, so that a pointer at rest makes none.
    last_drag: Option<Call>,
}

/// Where the world lies in the window.
#[derive(Clone, Copy)]
struct Lens {
    rect: Rect,
    viewport: Viewport,
    screen_from_world: Affine2,
}

impl Lens {
    fn new(rect: Rect, viewport: Viewport) -> Self {
        let viewport = Viewport { size: Vec2::new(rect.width(), rect.height()).max(Vec2::ONE), ..viewport };
        let screen_from_world =
            Affine2::from_translation(Vec2::new(rect.left(), rect.top())) * viewport.screen_from_world();
        Self { rect, viewport, screen_from_world }
    }

    fn on_screen(&self, world: Vec2) -> Pos2 {
        let Vec2 { x, y } = self.screen_from_world.transform_point2(world);
        pos2(x, y)
    }

    fn in_world(&self, Pos2 { x, y }: Pos2) -> Vec2 {
        self.screen_from_world.inverse().transform_point2(Vec2::new(x, y))
    }
}

fn point(point: Vec2) -> Value {
    Value::Vec2(point.into())
}

impl ScenePanel {
    pub(super) fn ruler(&self) -> Box<Ruler> {
        let screen = Rc::clone(&self.screen);
        Box::new(move |list, item, project| screen.borrow_mut().text_size(list, item, project))
    }

    pub fn show(&mut self, ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace, shared: &mut ExtensionPanels) {
        toolbar(ui, "scene", |ui| tools(ui, sink, workspace));
        if workspace.scene().is_none() {
            if empty_state(ui, icons::SCENE, "No scene is open", "A game is made of scenes.", Some("Create a scene…"))
            {
                sink.send(Call::to("Scene.New"));
            }
            return;
        }
        // Its tab has only just been clicked.
        if !workspace.is_scene_laid_out() {
            return ui.request_repaint();
        }
        let mut tool = workspace.scene_tool().map(|tool| {
            let has_keys = Keys::are_held_by(ui, PanelKind::Scene);
            (Presenter { name: tool.name, has_keys, sink, workspace, shared }, workspace.plugin_view(tool.name))
        });
        tool.iter_mut().for_each(|(tool, shown)| tool::show_options(ui, tool, shown));
        let (rect, view) = (ui.available_rect_before_wrap(), workspace.scene_view());
        let lens = Lens::new(rect, view.viewport);
        if lens.viewport != view.viewport {
            sink.send(Call::to("Scene.Resize").with("size", point(lens.viewport.size)));
        }
        if view.gesture.is_some() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
            sink.send(Call::to("Scene.Cancel"));
        }
        if self.keys.hold(ui, rect, PanelKind::Scene) && view.gesture.is_none() && !tool::is_stroking(workspace) {
            crate::menus::read_panel_shortcuts(ui, sink, "Scene.");
            read_entity_keys(ui, sink);
            nudge(ui, sink);
        }
        let response = ui.interact(rect, ui.make_persistent_id("canvas"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Scene canvas"));
        self.screen.borrow_mut().paint(ui, rect, &view.picture(), &workspace.project);
        let is_panning = self.follow_view(ui, &response, lens, sink, workspace);
        if let Some((tool, shown)) = &mut tool {
            overlay::paint(ui, lens, workspace, None);
            tool::work(ui, tool, shown, lens, (!is_panning).then_some(&response));
        } else {
            let hovered = if is_panning { None } else { self.follow_pointer(ui, &response, lens, sink, workspace) };
            overlay::paint(ui, lens, workspace, hovered);
            response.context_menu(|ui| crate::menus::items_of(ui, sink, "Entity"));
        }
        self.placing.show(ui, sink, workspace);
    }
}

fn nudge(ui: &Ui, sink: &Sink<'_>) {
    let arrows = [
        (Key::ArrowLeft, Vec2::NEG_X),
        (Key::ArrowRight, Vec2::X),
        (Key::ArrowDown, Vec2::NEG_Y),
        (Key::ArrowUp, Vec2::Y),
    ];
    for (key, direction) in arrows {
        for (modifiers, steps) in [(Modifiers::SHIFT, 10.0), (Modifiers::NONE, 1.0)] {
            if ui.input_mut(|input| input.consume_key(modifiers, key)) {
                sink.send_if_enabled(Call::to("Scene.Nudge").with("steps", point(direction * steps)));
            }
        }
    }
}

fn tools(ui: &mut Ui, sink: &Sink<'_>, workspace: &Workspace) {
    let view = workspace.scene_view();
    tool::choose(ui, sink, workspace);
    sink.icon_button(ui, "Scene.Guides", GUIDES, "Snap to other entities");
    sink.icon_button(ui, "Scene.Grid", GRID, "Snap to the grid");
    let step = NumberField::new("Grid step", view.snapping.step.into()).step(0.05).range(0.05..=100.0);
    if let Some(edit) = ui.allocate_ui(vec2(48.0, sizes::ROW), |ui| step.show(ui)).inner {
        sink.send(Call::to("Scene.GridStep").with("units", Change::of(edit, Value::Number).value));
    }
    toolbar_divider(ui);
    sink.icon_button(ui, "Scene.FrameSelection", FRAME_SELECTION, "Frame the selection");
    sink.icon_button(ui, "Scene.FrameGame", FRAME_GAME, "Frame the game");
    sink.icon_button(ui, "Scene.FollowPlayhead", FOLLOW_PLAYHEAD, "Follow the playhead");
    if super::game::transport(ui, sink, workspace) == Playback::Stopped && workspace.is_in_prefab() {
        ui.add_space(sizes::PADDING);
        sink.button(ui, "Hierarchy.LeavePrefab", Button::new("Close the prefab").outlined());
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add_space(sizes::GAP);
        let zoom = RichText::new(format!("{:.0}%", view.viewport.zoom * 100.0));
        ui.add(Label::new(zoom.font(theme::SMALL).color(colors::TEXT_FAINT)).truncate());
    });
}
