//! The options of `play`, which an exported game takes too.

use std::path::PathBuf;

use beatwright_player::RunOptions;
use beatwright_plugin::Value;
use beatwright_plugin::network::NetworkOrder;
use beatwright_plugin::time::GameTime;
use beatwright_project::PlayerSetting;
use beatwright_runtime::{Ending, Override, Setup};
use clap::Args;

use crate::PluginOptions;

/// How a game is to be played.
#[derive(Args)]
pub struct PlayOptions {
    /// Start here instead of the project's first scene
    #[arg(long, value_name = "NAME")]
    scene: Option<String>,
    /// No window and no sound device: simulated time, as fast as it can
    #[arg(long)]
    pub headless: bool,
    /// The frame rate of a headless run
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    fps: u32,
    /// The size of the window or the screenshot [default: the project's window_size, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// End when this message is sent
    #[arg(long, value_name = "MESSAGE")]
    until: Option<String>,
    /// End after so long
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<GameTime>,
    /// Press every note on time
    #[arg(long)]
    autoplay: bool,
    /// Scripted input: a table with the columns Action, Down, Up and, if wanted, Clock
    #[arg(long, value_name = "FILE.table")]
    presses: Option<PathBuf>,
    /// Override a setting, by the names that the Inspector shows
    #[arg(long = "set", value_name = "Entity.Component.Field=VALUE")]
    overrides: Vec<Override>,
    /// A player setting for this run: AudioOffset, VisualOffset, NoteSpeed, MusicVolume or EffectsVolume
    #[arg(long = "setting", value_name = "NAME=VALUE", value_parser = player_setting)]
    settings: Vec<(PlayerSetting, f64)>,
    /// Where save data lives. A headless run without it reads and writes none
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// Write outputs, messages, presses, warnings and frame times at the end
    #[arg(long, value_name = "FILE.json")]
    report: Option<PathBuf>,
    /// Write the last frame
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Write everything that was mixed
    #[arg(long, value_name = "FILE.wav")]
    render_audio: Option<PathBuf>,
    /// Write a replay of this run
    #[arg(long, value_name = "FILE.replay")]
    record: Option<PathBuf>,
    /// Play a replay back
    #[arg(long, value_name = "FILE.replay", conflicts_with_all = ["scene", "autoplay", "presses", "overrides"])]
    replay: Option<PathBuf>,
    /// Host a network game from the start, at an address such as 127.0.0.1 or :7420 [default: the local network]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    #[arg(conflicts_with_all = ["join", "replay"])]
    host: Option<String>,
    /// Join the network game that has this code
    #[arg(long, value_name = "CODE", conflicts_with = "replay")]
    join: Option<String>,
    /// The player's name, for --host or --join
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    player: String,
    /// The plugins to play it with.
    #[command(flatten)]
    pub plugins: PluginOptions,
}

impl From<PlayOptions> for RunOptions {
    fn from(play: PlayOptions) -> Self {
        let name = || play.player.clone();
        let hosting = play.host.map(|address| NetworkOrder::Host { name: name(), address, most_players: u32::MAX });
        Self {
            network: hosting.or(play.join.map(|code| NetworkOrder::Join { name: name(), code })),
            setup: Setup { scene: play.scene.unwrap_or_default(), overrides: play.overrides, ..Setup::default() },
            headless_fps: play.headless.then_some(play.fps),
            size: play.size.unwrap_or_default(),
            ending: Ending { message: play.until, time: play.seconds },
            autoplay: play.autoplay,
            presses: play.presses,
            replay: play.replay,
            settings: play.settings,
            save_folder: play.save_dir,
            report: play.report,
            screenshot: play.screenshot,
            audio: play.render_audio,
            record: play.record,
        }
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    const LONGEST_SIDE: u32 = 8192;
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("write it like 1280x720, with each side from 1 to {LONGEST_SIDE}"))
}

fn number(text: &str) -> Result<f64, String> {
    Value::from(text).to_fraction().map(|number| number.to_f64()).map_err(|error| error.to_string())
}

fn seconds(text: &str) -> Result<GameTime, String> {
    const A_WEEK: f64 = 7.0 * 24.0 * 3600.0;
    let seconds = Some(number(text)?).filter(|seconds| (0.0..=A_WEEK).contains(seconds));
    seconds.map(GameTime::from_seconds).ok_or_else(|| format!("it goes from 0 to {A_WEEK}"))
}

fn player_setting(text: &str) -> Result<(PlayerSetting, f64), String> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    let setting = PlayerSetting::named(name)?;
    Ok((setting, setting.accept(number(value)?)?))
}
