//! A window's input and the computer's sound output, as a game wants them.

use beatwright_platform::input::Inputs;
use beatwright_platform::speakers::{SpeakerChoice, Speakers};
use beatwright_project::SaveData;
use beatwright_render::View;
use beatwright_runtime::PlayerInput;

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
        self.inputs.gather(view, pixels_per_point)
    }
}
