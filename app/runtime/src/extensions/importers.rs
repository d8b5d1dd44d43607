//! The plugins' readers of other chart formats.

use beatwright_plugin::TimelineInfo;
use beatwright_plugin::editor::ImportedSong;
use beatwright_plugin::editor::wire::{ImporterInfo, Request};
use beatwright_project::Problem;

use super::{Extension, extensions};
use crate::Registry;

/// A plugin's reader of a chart format.
pub struct Importer<'a> {
    /// What it says about itself.
    pub info: ImporterInfo,
    /// The columns that its charts are to have, if it names a component that plays charts.
    pub timeline: Option<&'a TimelineInfo>,
    extension: Extension,
    position: usize,
}

/// Those of every plugin.
pub fn importers(registry: &Registry) -> impl Iterator<Item = Importer<'_>> {
    extensions(registry).into_iter().flat_map(move |extension| {
        extension.editor.info.importers.clone().into_iter().enumerate().map(move |(position, info)| {
            let kind = registry.kind(&format!("{}.{}", extension.id, info.component));
            let timeline = kind.and_then(|kind| kind.info.timeline.as_ref());
            Importer { info, timeline, extension: extension.clone(), position }
        })
    })
}

impl Importer<'_> {
    /// Whether a file has one of its extensions.
    pub fn takes(&self, path: &str) -> bool {
        path.rsplit_once('.').is_some_and(|(_, extension)| self.info.extensions.contains(&extension.to_lowercase()))
    }

    /// What a file holds, or where and why it cannot be read.
    pub fn read(&self, path: &str, bytes: &[u8]) -> Result<ImportedSong, Problem> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path).into();
        let request = Request::Import { importer: self.position, name };
        let reply = self.extension.editor.request(&request, bytes, &|_| Err("an importer reads only its file".into()));
        match (reply.error, reply.song, reply.findings.into_iter().next()) {
            (None, Some(song), _) => Ok(song),
            (.., Some(finding)) => Err(Problem::error(path, finding.line, finding.text)),
            (cause, ..) => {
                let cause = cause.unwrap_or_else(|| "it found no song".into());
                Err(Problem::error(path, 0, format!("{}: {cause}", self.extension.name)))
            }
        }
    }
}
