//! The editor's frames without a window, to measure them.

use std::rc::Rc;

use beatwright_platform::input::Inputs;
use beatwright_runtime::Registry;
use beatwright_session::Session;
use eframe::App;
use eframe::egui::{ClippedPrimitive, Context, Event, Pos2, RawInput, Rect, Vec2};

use crate::editor::Editor;

/// The whole editor in its first layout, with no window, graphics card or keyboard. It opens the sound output as usual.
pub struct Offscreen {
    context: Context,
    editor: Editor,
    screen: Rect,
}

impl Offscreen {
    /// At the start screen, so many points wide and high.
    pub fn new(registry: Rc<Registry>, size: Vec2) -> Self {
        let context = Context::default();
        let editor = Editor::new(&context, None, Inputs::none(), registry);
        Self { context, editor, screen: Rect::from_min_size(Pos2::ZERO, size) }
    }

    /// What it shows.
    pub fn session(&mut self) -> &mut Session {
        &mut self.editor.session
    }

    /// Runs a frame as the window would, up to the triangles that a graphics card would be given.
    pub fn frame(&mut self, events: Vec<Event>) -> Vec<ClippedPrimitive> {
        let (input, mut frame) =
            (RawInput { screen_rect: Some(self.screen), events, ..RawInput::default() }, eframe::Frame::_new_kittest());
        let mut output = self.context.run_ui(input, |ui| {
            self.editor.logic(ui.ctx(), &mut frame);
            self.editor.ui(ui, &mut frame);
        });
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, output.pixels_per_point)
    }
}
