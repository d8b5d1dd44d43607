//! Answering a plugin's questions about the editor, and knowing when the answers have changed.

use std::cell::RefCell;
use std::collections::BTreeMap;

use beatwright_plugin::Transform;
use beatwright_plugin::editor::wire::{Question, Reply, Request};
use beatwright_plugin::editor::{Playhead, Selection, SoundFacts};
use beatwright_project::scene::new_id;
use beatwright_project::{Document, Project, find_named};
use beatwright_runtime::extensions::{Extension, Reading, json_of};

use super::PanelName;
use crate::Workspace;
use crate::panels::PanelKind;
use crate::panels::hierarchy::position_of;

/// What one call of a plugin has asked.
#[derive(Default)]
pub(super) struct Asked {
    /// The panel that the call is for.
    panel: Option<PanelName>,
    project: Reading,
    /// These answers are small, so they are simply worked out again.
    editor: RefCell<BTreeMap<Question, Result<String, String>>>,
}

impl Asked {
    pub fn by(panel: PanelName) -> Self {
        Self { panel: Some(panel), ..Self::default() }
    }

    pub fn request(&self, workspace: &Workspace, extension: &Extension, request: &Request) -> Reply {
        extension.editor.request(request, &[], &|question| self.answer(workspace, question))
    }

    fn answer(&self, workspace: &Workspace, question: &Question) -> Result<String, String> {
        let of_project = |question| self.project.answer(&workspace.project, &workspace.registry, question);
        match question {
            Question::NewId => json_of(new_id()),
            Question::Scene { name } if name.is_empty() => {
                of_project(&Question::Scene { name: workspace.scene_path().into() })
            }
            _ => match workspace.answer(self.panel, question) {
                Some(answer) => self.editor.borrow_mut().entry(question.clone()).or_insert(answer).clone(),
                None => of_project(question),
            },
        }
    }

    pub fn wants_time(&self) -> bool {
        self.editor.borrow().contains_key(&Question::Seconds)
    }

    pub fn is_project_the_same(&self, project: &Project) -> bool {
        self.project.is_current(project)
    }

    pub fn is_editor_the_same(&self, workspace: &Workspace) -> bool {
        let answers = self.editor.borrow();
        answers.iter().all(|(question, answer)| workspace.answer(self.panel, question).as_ref() == Some(answer))
    }

    /// Has the project follow the texts that were read, and read the images and sounds that were asked about.
    pub fn fetch(&self, project: &mut Project) {
        self.project.fetch(project);
        for question in self.editor.borrow().keys() {
            match question {
                Question::SoundFacts { path } if project.tune_length(path).is_none() => drop(project.source(path)),
                _ => {}
            }
        }
    }
}

impl Workspace {
    /// `None` if the question is about the project's files.
    fn answer(&self, panel: Option<PanelName>, question: &Question) -> Option<Result<String, String>> {
        let state = &self.extensions;
        Some(match question {
            Question::SoundFacts { path } => json_of(self.sound_facts(path)),
            Question::Selection => {
                json_of(Selection { entities: self.selected_ids(), asset: self.selected_asset().unwrap_or("").into() })
            }
            Question::Placement { entity } => position_of(self.preview.scene(), entity).and_then(|position| {
                let Transform { x_axis, y_axis, origin } = self.placement(Some(position)).into();
                json_of([x_axis, y_axis, origin])
            }),
            Question::Playhead => json_of(self.playhead()),
            Question::Timeline { entity } => {
                json_of(self.preview.timelines().find(|(id, ..)| id == entity).map(|(.., timeline)| timeline))
            }
            Question::SelectedRows => json_of(Vec::from_iter(self.chart.selected_items().iter().map(|item| item.row))),
            Question::Outputs { entity } => {
                let game = self.shown();
                let by_id = game.outputs(entity).next().is_some();
                let named = game.entities().find(|(_, name)| !by_id && name == entity);
                let outputs = game.outputs(entity).chain(named.into_iter().flat_map(|(id, _)| game.outputs_of(id)));
                json_of(BTreeMap::from_iter(outputs.flat_map(|(_, info, value)| info.entries(value))))
            }
            Question::AuditionOutputs { entity } => json_of(self.audition_outputs(entity)),
            Question::Levels => json_of(self.levels()),
            // Only the editor's own, since looking at a plugin's panel would call that plugin.
            Question::Inspect { panel } => {
                let named = PanelKind::ALL.map(|panel| (panel.name(), panel));
                find_named(named.iter(), |(name, _)| name, "panel", panel)
                    .and_then(|(_, panel)| json_of(BTreeMap::from_iter(panel.properties(self))))
            }
            Question::OpenedFile => json_of(panel.and_then(|panel| self.file_in_panel(panel))),
            Question::Hover { canvas } => {
                let hover = state.hover.as_ref().filter(|(over, id, _)| Some(*over) == panel && id == canvas);
                json_of(hover.map(|(.., point)| point))
            }
            Question::Seconds => json_of(state.seconds),
            _ => return None,
        })
    }

    fn sound_facts(&self, path: &str) -> Option<SoundFacts> {
        let (tune, map) = (self.project.document(path).and_then(Document::tune), self.project.tempo(path, ""));
        Some(SoundFacts {
            seconds: self.project.known_length(path)?.seconds(),
            tempo: map.as_ref().map(|tempo| tempo.map.tempo_at(0.0)),
            beats_per_bar: map.map(|tempo| tempo.map.bar_at(0.0).metre),
            stems: tune.iter().flat_map(|tune| tune.stems()).map(|stem| stem.name).collect(),
        })
    }

    fn playhead(&self) -> Option<Playhead> {
        let (chart, map) = (self.chart(), self.chart().open.as_ref()?.map());
        let (beat, time) = match self.chart_position() {
            Some(time) => (map.beats_at(time), time),
            None => (chart.playhead.to_f64(), map.time_at(chart.playhead.to_f64())),
        };
        Some(Playhead {
            chart: chart.path.clone(),
            difficulty: chart.difficulty.clone(),
            beat,
            seconds: time.0.seconds(),
            edited: chart.edited()?.path.into(),
            has_selection: !chart.selected().is_empty(),
        })
    }
}
