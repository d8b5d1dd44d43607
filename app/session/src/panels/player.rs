//! Player settings: the user's own offsets, volumes and sound output. They are save data, so they are in no project
//! file and no undo step.

use beatwright_plugin::Value;
use beatwright_project::{PlayerSetting, find_named};
use beatwright_time::Micros;

use super::{Properties, lines};
use crate::command::Outcome;
use crate::{Call, Command, Commands, Workspace};

/// The buffer sizes on offer, in frames.
pub const BUFFER_SIZES: [u32; 7] = [64, 128, 256, 512, 1024, 2048, 4096];

/// What the window knows about the sound output and the keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hardware {
    /// The id and the name of each output device.
    pub devices: Vec<(String, String)>,
    /// The name of the one that is playing.
    pub device: Option<String>,
    /// Its id, or empty.
    pub device_id: String,
    /// Its frames a second.
    pub rate: u32,
    /// The frames in its latest buffer.
    pub buffer_frames: u32,
    /// How long after it is mixed a sound is heard.
    pub latency: Micros,
    /// How unsteady its timing reports are, before the clock smooths them.
    pub jitter: Micros,
    /// How often it has run out of sound.
    pub underruns: u32,
    /// How key presses are stamped.
    pub key_source: &'static str,
}

pub(super) fn properties(workspace: &Workspace) -> Properties {
    let settings = PlayerSetting::ALL.iter().map(|&setting| (setting.into(), workspace.saves.setting(setting).into()));
    let (device, buffer) = workspace.saves.sound_choice();
    let sound = [
        ("Device", device.map_or(Value::Empty, Value::Text)),
        ("Buffer", buffer.map_or(Value::Empty, |frames| i64::from(frames).into())),
        ("Devices", lines(workspace.hardware.devices.iter().map(|(_, name)| name))),
    ];
    settings.chain(sound).collect()
}

fn set(workspace: &mut Workspace, call: &Call) -> Outcome {
    let setting = PlayerSetting::named(&call.text("setting"))?;
    let value = if *call.get("value") == Value::Empty { setting.default_value() } else { call.number("value")? };
    workspace.saves.set_setting(setting, setting.accept(value)?);
    Ok(())
}

fn choose_device(workspace: &mut Workspace, call: &Call) -> Outcome {
    let (devices, wanted) = (workspace.hardware.devices.iter(), call.text("device"));
    let by_name = || find_named(devices.clone(), |(_, name)| name, "output device", &wanted);
    let device = (!wanted.is_empty())
        .then(|| devices.clone().find(|(id, _)| *id == wanted).map_or_else(by_name, Ok))
        .transpose()?;
    workspace.saves.set_sound_choice(device.map(|(id, _)| id.as_str()), workspace.saves.sound_choice().1);
    Ok(())
}

fn choose_buffer(workspace: &mut Workspace, call: &Call) -> Outcome {
    let offered = |frames: f64| {
        let size = BUFFER_SIZES.into_iter().find(|&size| f64::from(size) == frames);
        size.ok_or_else(|| format!("the buffer cannot be {frames} frames; choose from {BUFFER_SIZES:?}"))
    };
    let frames = (*call.get("frames") != Value::Empty).then(|| offered(call.number("frames")?)).transpose()?;
    workspace.saves.set_sound_choice(workspace.saves.sound_choice().0.as_deref(), frames);
    Ok(())
}

pub(super) fn add_commands(commands: &mut Commands) {
    let doc = "Changes one of your own settings or, with no value, resets it.";
    commands.add(Command::new("Player.Set", doc, set).taking(&["setting", "value"]));
    let doc = "Sends the sound to a device or, with none, to the system's choice.";
    commands.add(Command::new("Player.ChooseDevice", doc, choose_device).taking(&["device"]));
    let doc = "Sets how many frames are mixed at a time or, with no number, goes back to the default.";
    commands.add(Command::new("Player.ChooseBuffer", doc, choose_buffer).taking(&["frames"]));
}
