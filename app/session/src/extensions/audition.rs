//! A scene of a plugin's making, which runs unseen so that its panel can have an asset heard.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use beatwright_audio::Output;
use beatwright_plugin::Value;
use beatwright_project::Scene;
use beatwright_runtime::{Deed, Game, Outside, Playback, PlayerInput, Progress, Setup};

use crate::Workspace;
use crate::command::Outcome;

/// What a plugin has asked of its audition.
pub(super) enum Prompt {
    Act { entity: String, action: String, argument: Value },
    Send { message: String, data: Value },
}

pub(super) struct Audition {
    playback: Playback,
    scene: Arc<Scene>,
    /// They wait until its sounds have loaded.
    prompts: Vec<Prompt>,
}

impl Workspace {
    /// Whether a plugin's panel is playing something.
    pub fn is_auditioning(&self) -> bool {
        self.extensions.audition.is_some()
    }

    pub(super) fn start_audition(&mut self, text: &str) -> Outcome {
        if text.is_empty() {
            self.stop_audition();
            return Ok(());
        }
        let scene = Arc::new(Scene::parse("Audition", text).map_err(|problem| problem.to_string())?);
        self.stop_listening();
        self.stop_asset_preview();
        self.stop_sound_maker();
        self.stop();
        let game = Game::new(Rc::clone(&self.registry), Setup { given: Some(Arc::clone(&scene)), ..Setup::default() });
        self.extensions.audition = Some(Audition { playback: Playback::new(game), scene, prompts: Vec::new() });
        Ok(())
    }

    pub(crate) fn stop_audition(&mut self) {
        self.game.stopped.extend(self.extensions.audition.take().map(|audition| audition.playback));
    }

    pub(super) fn prompt_audition(&mut self, prompt: Prompt) -> Outcome {
        self.extensions.audition.as_mut().ok_or("nothing is being auditioned")?.prompts.push(prompt);
        Ok(())
    }

    pub(super) fn audition_outputs(&self, entity: &str) -> Option<BTreeMap<String, Value>> {
        let audition = self.extensions.audition.as_ref().filter(|audition| audition.scene.find(entity).is_some())?;
        Some(audition.playback.shown().outputs(entity).flat_map(|(_, info, value)| info.entries(value)).collect())
    }

    pub(super) fn levels(&self) -> BTreeMap<String, f32> {
        let auditioned = self.extensions.audition.as_ref().map(|audition| &audition.playback);
        auditioned.or(self.playback()).map(Playback::levels).unwrap_or_default()
    }

    pub(super) fn advance_audition(&mut self, output: &mut dyn Output, input: &PlayerInput) {
        let is_outdated = |audition: &Audition| !Rc::ptr_eq(audition.playback.game.registry(), &self.registry);
        if self.chart.listening.is_some() || self.extensions.audition.as_ref().is_some_and(is_outdated) {
            self.stop_audition();
        }
        let Some(Audition { playback, prompts, .. }) = &mut self.extensions.audition else { return };
        let mut unattended = PlayerInput { deeds: Vec::new(), complete_until: input.complete_until };
        for prompt in prompts.extract_if(.., |_| playback.progress() == Progress::Playing).collect::<Vec<_>>() {
            match prompt {
                Prompt::Act { entity, action, argument } => {
                    unattended.deeds.push((input.complete_until, Deed::action(&entity, &action, argument)));
                }
                Prompt::Send { message, data } => playback.game.send_unrecorded(&message, data),
            }
        }
        playback.advance(&mut Outside { project: &mut self.project, saves: &mut self.saves }, output, &unattended);
    }
}
