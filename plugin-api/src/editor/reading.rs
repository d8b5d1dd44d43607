//! Reading the project.

use serde::de::DeserializeOwned;

use super::wire::{Answer, Question};
use super::{SceneData, TableData};
use crate::{Vec2, vec2};

/// The project's files as they are when the call begins. A panel or a check is run again when what it has read changes.
pub struct Project<'a> {
    /// Gives an [`Answer`] as JSON.
    pub(super) host: &'a dyn Fn(&Question) -> String,
}

impl Project<'_> {
    pub(super) fn ask<T: DeserializeOwned>(&self, question: Question) -> Result<T, String> {
        match serde_json::from_str(&(self.host)(&question)) {
            Ok(Answer::Answer(answer)) => Ok(answer),
            Ok(Answer::Error(cause)) => Err(cause),
            Err(error) => Err(format!("the host's answer cannot be read: {error}")),
        }
    }

    /// The sorted paths of the files that have an extension, or with an empty one of all files.
    pub fn files(&self, extension: &str) -> Vec<String> {
        self.ask(Question::Files { extension: extension.into() }).unwrap_or_default()
    }

    /// A file's text, without a byte-order mark and with `\n` between its lines.
    pub fn text(&self, path: &str) -> Result<String, String> {
        self.ask(Question::Text { path: path.into() })
    }

    /// An image's width and height in pixels, once it is decoded. Asking starts that.
    pub fn image_size(&self, path: &str) -> Option<Vec2> {
        let size: Option<[f32; 2]> = self.ask(Question::ImageSize { path: path.into() }).ok()?;
        size.map(|[width, height]| vec2(width, height))
    }

    /// Whether two parts of an image cannot be told apart, once it is decoded. They are given in pixels, by their top
    /// left corners and their size.
    pub fn looks_the_same(&self, path: &str, corners: [Vec2; 2], size: Vec2) -> bool {
        let whole = |point: Vec2| [point.x, point.y].map(|pixels| pixels.round() as u32);
        let question = Question::LooksTheSame { path: path.into(), corners: corners.map(whole), size: whole(size) };
        self.ask(question).unwrap_or_default()
    }

    /// A table by its name or path.
    pub fn table(&self, name: &str) -> Result<TableData, String> {
        self.ask(Question::Table { name: name.into() })
    }

    /// A scene by its name or path. With neither it is the open one or, in a check, the one that the game starts in.
    pub fn scene(&self, name: &str) -> Result<SceneData, String> {
        self.ask(Question::Scene { name: name.into() })
    }
}
