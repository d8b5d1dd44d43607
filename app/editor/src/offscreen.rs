//! The editor's frames without a window, to measure and to test them.

use std::rc::Rc;

use beatwright_platform::input::Inputs;
use beatwright_project::{Project, SaveData};
use beatwright_runtime::Registry;
use beatwright_session::{Request, Session};
use eframe::App;
use eframe::egui::{ClippedPrimitive, Color32, Context, Event, Pos2, RawInput, Rect, Vec2};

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

    /// The memory of the letters that have been drawn, which egui empties whenever it is full.
    pub fn glyph_bytes(&self) -> usize {
        self.context.fonts(|fonts| fonts.font_image_size().iter().product::<usize>()) * size_of::<Color32>()
    }

    /// Gives the window another size.
    pub fn resize(&mut self, size: Vec2) {
        self.screen = Rect::from_min_size(Pos2::ZERO, size);
    }

    /// Lays out a frame that reaches no disk, device, dialog or other program, whatever is clicked in it, and gives the
    /// requests that would. The caller advances the session, by a clock of its own.
    pub fn sealed_frame(&mut self, events: Vec<Event>) -> Vec<Request> {
        use Request::{Ask, Copy, Palette, RenameEntity, ResetLayout, Show, ToggleMaximized};
        let input = RawInput { screen_rect: Some(self.screen), events, ..RawInput::default() };
        self.context.run_ui(input, |ui| self.editor.show_work(ui)).textures_delta.clear();
        let (inside, outside): (Vec<_>, _) = self.editor.session.take_requests().into_iter().partition(|request| {
            matches!(request, Ask(_) | Copy(_) | Palette | RenameEntity | ResetLayout | Show(_) | ToggleMaximized)
        });
        inside.into_iter().for_each(|request| self.editor.carry_out(&self.context, request));
        outside
    }

    /// Opens a project in place of the one that is open, with panels that know nothing of that one.
    pub fn open(&mut self, project: Project, saves: SaveData) -> Result<(), String> {
        self.editor.session.open(project, saves)?;
        (self.editor.panels, self.editor.prompt) = Default::default();
        Ok(())
    }
}
