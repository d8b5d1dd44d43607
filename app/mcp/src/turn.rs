//! What a tool works with, and how it gives its result.

use beatwright_session::{Group, Request, Session, Workspace};
use image::RgbaImage;
use serde_json::Value as Json;

use crate::bounds::Bounds;
use crate::message::Reply;

/// Whoever has the project open.
pub trait Host {
    /// The editor's state.
    fn session(&mut self) -> &mut Session;

    /// Takes in finished jobs and moves the game on, as a frame does.
    fn advance(&mut self);

    /// Does what a command asks of a window, such as bringing a panel to the front.
    fn carry_out(&mut self, request: Request);

    /// Its window, if it has one.
    fn window(&mut self) -> Option<&mut dyn Window>;
}

/// The editor's window.
pub trait Window {
    /// Has a picture taken of the next frame.
    fn ask_for_picture(&mut self);

    /// That picture, once it has been taken.
    fn take_picture(&mut self) -> Option<RgbaImage>;
}

/// What one call leaves for its later stages and its reply.
#[derive(Default)]
pub struct Progress {
    /// What the agent should know besides the result.
    pub notes: Vec<String>,
    /// The name of the undo step, if the call makes several changes.
    pub label: Option<String>,
    /// The steps of this stage.
    pub group: Option<Group>,
    /// Whether a command has been run.
    pub has_acted: bool,
    /// Whether the game is to stand still as soon as it has started.
    pub holds_game: bool,
}

/// One stage of a call, during which the user does nothing.
pub struct Turn<'a> {
    pub host: &'a mut dyn Host,
    pub bounds: &'a Bounds,
    pub progress: &'a mut Progress,
}

pub type Stage = Box<dyn FnOnce(&mut Turn<'_>) -> Outcome>;

/// How a call goes on.
pub enum Next {
    Reply(Reply),
    /// Once all that has been started is finished.
    Stage(Stage),
    /// In a later frame.
    Frame(Stage),
}

pub type Outcome = Result<Next, String>;

pub fn reply(facts: Json) -> Outcome {
    Ok(Next::Reply(facts.into()))
}

pub fn then(stage: impl FnOnce(&mut Turn<'_>) -> Outcome + 'static) -> Outcome {
    Ok(Next::Stage(Box::new(stage)))
}

impl Turn<'_> {
    pub fn session(&mut self) -> &mut Session {
        self.host.session()
    }

    pub fn workspace(&mut self) -> Result<&mut Workspace, String> {
        self.host.session().workspace_mut().ok_or_else(|| "the project has been closed".into())
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.progress.notes.push(text.into());
    }
}
