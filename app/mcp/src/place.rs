//! What an agent has picked in the panels. It goes along when an editor opens or closes, so that the next take still lands
//! in the chart and the difficulty that were picked for it.

use beatwright_project::PlayerSetting;
use beatwright_session::{Call, Workspace};
use serde::{Deserialize, Serialize};

use crate::turn::Turn;

/// A command and its arguments.
type Pick = (String, Vec<(String, String)>);

#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    picks: Vec<Pick>,
    audio_offset: f64,
}

fn pick(command: &str, arguments: &[(&str, &str)]) -> Pick {
    (command.into(), arguments.iter().map(|&(name, value)| (name.into(), value.into())).collect())
}

impl Place {
    pub fn of(workspace: &Workspace) -> Self {
        let chart = workspace.chart();
        let selected = workspace.selected().map_or("", |entity| &entity.id);
        let opened = [
            ("Hierarchy.OpenScene", "scene", workspace.scene_path()),
            ("Hierarchy.Select", "entity", selected),
            ("Tables.Open", "table", workspace.table_path()),
            ("Chart.Open", "chart", &chart.path),
        ];
        let settings = [
            ("Difficulty", chart.difficulty.clone()),
            ("Snap", chart.snap.to_string()),
            ("RecordMode", if chart.replaces { "Replace" } else { "Overdub" }.into()),
            ("Playhead", chart.playhead.to_string()),
            ("Rate", (chart.rate() * 100.0).to_string()),
        ];
        let opened = opened.into_iter().filter(|(.., value)| !value.is_empty());
        let settings = settings.iter().filter(|_| chart.open.is_some());
        let picks = opened.map(|(command, argument, value)| pick(command, &[(argument, value)]));
        let picks =
            picks.chain(settings.map(|(name, value)| pick("Chart.Set", &[("property", name), ("value", value)])));
        Self { picks: picks.collect(), audio_offset: workspace.saves.setting(PlayerSetting::AudioOffset) }
    }

    /// Picks the same again. What cannot be picked is told, rather than failing the call.
    pub fn resume(self, turn: &mut Turn<'_>) -> Result<(), String> {
        for pick in self.picks {
            if !Self::of(turn.workspace()?).picks.contains(&pick) {
                let call = pick.1.into_iter().fold(Call::to(&pick.0), |call, (name, value)| call.with(&name, value));
                if let Err(cause) = turn.run(call) {
                    turn.note(cause);
                }
            }
        }
        let has_window = turn.host.window().is_some();
        let saves = &mut turn.workspace()?.saves;
        let offset = saves.setting(PlayerSetting::AudioOffset);
        // Each sound output keeps an offset of its own, and the user's is not the agent's to change unasked.
        if offset != self.audio_offset && has_window {
            turn.note(format!("AudioOffset is {offset} ms now, which is that of the editor's sound output."));
        } else if offset != self.audio_offset {
            saves.set_for_this_run(PlayerSetting::AudioOffset, self.audio_offset);
        }
        let change = if has_window { "opened" } else { "closed" };
        turn.note(format!("The user has {change} the editor. Earlier steps cannot be undone, and nothing is playing."));
        Ok(())
    }
}
