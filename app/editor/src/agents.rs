//! Agents at work in the window.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use beatwright_mcp::{Door, Host, Window};
use beatwright_plugin::Severity;
use beatwright_session::{Request, Session};
use eframe::egui::{ColorImage, Context};
use image::RgbaImage;

use crate::editor::Editor;

#[derive(Default)]
pub struct Agents {
    /// The folder of the project that the door was opened for.
    folder: Option<PathBuf>,
    door: Option<Door>,
    picture: Option<Receiver<Arc<ColorImage>>>,
}

impl Agents {
    /// How many are connected.
    pub fn count(&self) -> usize {
        self.door.as_ref().map_or(0, Door::guests)
    }
}

struct Visit<'a> {
    editor: &'a mut Editor,
    context: &'a Context,
}

impl Host for Visit<'_> {
    fn session(&mut self) -> &mut Session {
        &mut self.editor.session
    }

    fn advance(&mut self) {
        self.editor.advance(self.context);
    }

    fn carry_out(&mut self, request: Request) {
        self.editor.carry_out(self.context, request);
    }

    fn window(&mut self) -> Option<&mut dyn Window> {
        Some(self)
    }
}

impl Window for Visit<'_> {
    fn ask_for_picture(&mut self) {
        let (sender, receiver) = channel();
        self.editor.agents.picture = Some(receiver);
        self.context.request_screenshot(move |picture| _ = sender.send(picture));
    }

    fn take_picture(&mut self) -> Option<RgbaImage> {
        let picture = self.editor.agents.picture.as_ref()?.try_recv().ok()?;
        let bytes = picture.pixels.iter().flat_map(|pixel| pixel.to_opaque().to_array()).collect();
        RgbaImage::from_raw(picture.width() as u32, picture.height() as u32, bytes)
    }
}

impl Editor {
    /// Keeps a door open to the open project, and does what has come through it.
    pub fn serve_agents(&mut self, context: &Context) {
        self.follow_project(context);
        let Some(mut door) = self.agents.door.take() else { return };
        if door.serve(&mut Visit { editor: self, context }) {
            context.request_repaint();
        }
        self.agents.door = Some(door);
    }

    fn follow_project(&mut self, context: &Context) {
        let folder = self.folder.as_ref().map(|(folder, _)| folder).filter(|_| self.session.workspace().is_some());
        if self.agents.folder.as_ref() == folder {
            return;
        }
        self.agents = Agents { folder: folder.cloned(), ..Agents::default() };
        let Some((folder, workspace)) = self.agents.folder.as_ref().zip(self.session.workspace_mut()) else { return };
        let waker = context.clone();
        match Door::open(folder, move || waker.request_repaint()) {
            Ok(door) => self.agents.door = Some(door),
            Err(error) => workspace.tell(Severity::WARNING, format!("Agents cannot join this window: {error}")),
        }
    }
}
