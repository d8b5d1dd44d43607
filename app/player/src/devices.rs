//! A window's input and the computer's sound output, as a game wants them.

use beatwright_platform::input::{Input, Inputs, Phase, Stamped};
use beatwright_platform::speakers::{SpeakerChoice, Speakers};
use beatwright_plugin::InputKind;
use beatwright_project::SaveData;
use beatwright_render::View;
use beatwright_runtime::{Deed, PlayerInput};
use eframe::egui::Pos2;

/// Where presses come from and sound goes.
pub struct Devices {
    /// Keys, buttons and fingers.
    pub inputs: Inputs,
    /// The sound output.
    pub speakers: Speakers,
}

fn choice(saves: &SaveData) -> SpeakerChoice {
    let (device, buffer_frames) = saves.sound_choice();
    SpeakerChoice { device, buffer_frames }
}

impl Devices {
    /// Starts opening the output that the player last chose.
    pub fn open(inputs: Inputs, saves: &SaveData) -> Self {
        Self { inputs, speakers: Speakers::open(choice(saves)) }
    }

    /// Has the output follow the player's choice, and their offsets follow the output.
    pub fn follow(&mut self, saves: &mut SaveData) {
        self.speakers.choose(choice(saves));
        if let Some(device) = self.speakers.device() {
            saves.use_device(&device.id);
        }
    }

    /// What the player has done since the last call, with pointers placed in what `view` shows.
    pub fn gather(&mut self, view: &View, pixels_per_point: f32) -> PlayerInput {
        let mut stamped = Vec::new();
        let complete_until = self.inputs.drain(&mut stamped);
        let deed = |Stamped { time, input }| match input {
            Input::Button { control, device, down } => (time, Deed::Button { control, device, down }),
            Input::Pointer { id, position, phase } => {
                let kind = match phase {
                    Phase::Down => InputKind::POINTER_DOWN,
                    Phase::Move => InputKind::POINTER_MOVE,
                    Phase::Up => InputKind::POINTER_UP,
                };
                (
                    time,
                    Deed::Pointer {
                        id,
                        position: view.world_from_screen(Pos2::from(position) / pixels_per_point),
                        kind,
                    },
                )
            }
        };
        let mut deeds: Vec<_> = stamped.into_iter().map(deed).collect();
        if let Some(lost) = self.inputs.take_focus_loss().map(|lost| lost.min(complete_until)) {
            deeds.insert(deeds.partition_point(|(time, _)| *time < lost), (lost, Deed::Interrupted));
        }
        PlayerInput { deeds, complete_until }
    }
}
