//! The game in the page: opening it, each frame, and what a visitor or an author asks of it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use beatwright_play::{Console, Play};
use beatwright_plugin::abi::{LoadedPlugin, PluginTable};
use beatwright_project::{InlineJobs, PlayerSetting, Problem, Project, SaveData, SlicedJobs};
use beatwright_render::View;
use beatwright_runtime::{Game, Playback, Progress, Registry, Replay, Setup};
use beatwright_time::Monotonic;
use epaint::{Pos2, Rect, vec2};
use serde::Deserialize;

use super::files::{Downloaded, Stored};
use super::page::{self, answer, text};
use super::screen::Screen;
use super::sockets::PageLink;
use super::speakers::Speakers;
use super::{errands, input, typing};

/// How much of a frame the plugins' jobs get while the game runs, and while it loads.
const JOB_TIME: [Duration; 2] = [Duration::from_millis(4), Duration::from_millis(40)];
const CONSOLE: Console = Console { now: page::elapsed, say: page::say };

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn set_fullscreen(is_wanted: bool);
}

/// What `beatwright.play` takes.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    scene: String,
    set: Vec<String>,
    autoplay: bool,
    /// A replay file's name and its text.
    replay: Option<(String, String)>,
}

struct Player {
    play: Play,
    registry: Rc<Registry>,
    jobs: Arc<SlicedJobs>,
    speakers: Speakers,
    view: View,
    is_fullscreen: bool,
}

thread_local! {
    static PLUGINS: RefCell<Registry> = RefCell::default();
    static PLAYER: RefCell<Option<Player>> = RefCell::default();
    static SCREEN: RefCell<Option<Screen>> = RefCell::default();
}

fn with_player<R>(act: impl FnOnce(&mut Player) -> R) -> R {
    PLAYER.with_borrow_mut(|player| act(player.as_mut().expect("the game is opened first")))
}

/// Says whether something has worked, and if not answers why.
fn has_worked(result: Result<(), Problem>) -> bool {
    result.map_err(|problem| answer(&text(&problem.to_string()))).is_ok()
}

fn playback(options: Options, registry: &Rc<Registry>, project: &mut Project) -> Result<Playback, Problem> {
    let mut game = match &options.replay {
        Some((name, text)) => Game::from_replay(Rc::clone(registry), Replay::parse(name, text)?),
        None => {
            let read = |text: &String| text.parse().map_err(|cause| Problem::error("", 0, format!("{text}: {cause}")));
            let overrides = options.set.iter().map(read).collect::<Result<_, _>>()?;
            let setup = Setup { scene: options.scene, overrides, ..Setup::default() };
            setup.scene(project, registry)?;
            setup.check_declared(project, registry)?;
            Game::new(Rc::clone(registry), setup)
        }
    };
    game.autoplay = options.autoplay;
    game.keep_no_steps();
    let mut playback = Playback::new(game);
    playback.unattended = options.autoplay;
    playback.use_link(Box::new(PageLink));
    Ok(playback)
}

impl Player {
    fn open(rate: u32) -> Result<Self, Problem> {
        let (listing, data, font) = (page::take_text(), page::take_bytes(), page::take_bytes());
        let listing = serde_json::from_str(&listing).map_err(|error| format!("game.json: {error}"));
        listing.and_then(|listing| Downloaded::keep(data, listing)).map_err(|cause| Problem::error("", 0, cause))?;
        if !font.is_empty() {
            beatwright_fonts::FALLBACK.get_or_init(|| font);
        }
        let (registry, jobs) = (Rc::new(PLUGINS.take()), Arc::<SlicedJobs>::default());
        let mut project = Project::open(Arc::new(Downloaded), jobs.clone())?;
        project.use_upgrades(registry.upgrades());
        project.decode_sounds_with(errands::decode_sound);
        let folder = format!("beatwright/{}", project.manifest().save_name());
        let mut saves = SaveData::open(Arc::new(Stored { folder: folder.clone() }), Arc::new(InlineJobs), &folder);
        // A page may fill the screen only on a gesture.
        saves.set_for_this_run(PlayerSetting::Fullscreen, 0.0);
        let mut playback = playback(Options::default(), &registry, &mut project)?;
        playback.forgetful = true;
        let (play, view) = (Play::new(project, saves, playback, CONSOLE), View::new(Rect::ZERO));
        Ok(Self { play, registry, jobs, speakers: Speakers::new(rate), view, is_fullscreen: false })
    }

    fn start_again(&mut self, options: &str) -> Result<(), Problem> {
        let options = serde_json::from_str(options).map_err(|error| Problem::error("", 0, error.to_string()))?;
        let playback = playback(options, &self.registry, &mut self.play.project)?;
        self.play.playback.finish(&mut self.speakers);
        self.play.start_again(playback);
        Ok(())
    }

    fn advance(&mut self, due: Monotonic) -> Duration {
        let is_loading = self.play.playback.progress() == Progress::Loading;
        let until = page::elapsed() + JOB_TIME[usize::from(is_loading)];
        self.play.project.refresh(Vec::new());
        let mut input = input::gather(due, &self.view);
        typing::exchange(&mut self.play.playback.game, &mut input);
        let stepping = self.play.advance(&mut self.speakers, &input);
        while self.jobs.work() && page::elapsed() < until {}
        let wants_fullscreen = self.play.saves.setting(PlayerSetting::Fullscreen) > 0.0;
        if std::mem::replace(&mut self.is_fullscreen, wants_fullscreen) != wants_fullscreen {
            set_fullscreen(wants_fullscreen);
        }
        stepping
    }
}

/// `table` is what a plugin's entry point has returned.
#[unsafe(no_mangle)]
extern "C" fn web_add_plugin(table: *const PluginTable) {
    // SAFETY: a plugin that has been linked into this module keeps the ABI's rules.
    PLUGINS.with_borrow_mut(|registry| registry.add(None, unsafe { LoadedPlugin::from_table(table) }));
}

/// Takes the list of files, the files and the fallback font. `rate` is the audio context's.
#[unsafe(no_mangle)]
extern "C" fn web_open(rate: u32) -> bool {
    has_worked(Player::open(rate).map(|player| PLAYER.set(Some(player))))
}

/// Takes the options as JSON.
#[unsafe(no_mangle)]
extern "C" fn web_start_again() -> bool {
    has_worked(with_player(|player| player.start_again(&page::take_text())))
}

/// For a new WebGL context.
#[unsafe(no_mangle)]
extern "C" fn web_screen(largest_texture: usize) {
    SCREEN.set(Some(Screen::new(largest_texture)));
}

/// Steps and paints. The size is in CSS pixels. Gives 0 while the game loads, 1 while it runs and 2 once it has ended.
#[unsafe(no_mangle)]
extern "C" fn web_frame(due: f64, width: f32, height: f32, pixels_per_point: f32) -> u32 {
    with_player(|player| {
        player.view = View::new(Rect::from_min_size(Pos2::ZERO, vec2(width, height)));
        player.play.playback.set_view(player.view.size());
        player.play.playback.resume();
        let stepping = player.advance(page::moment(due));
        let Player { play, view, .. } = player;
        play.draw(stepping);
        SCREEN.with_borrow_mut(|screen| {
            let list = play.playback.shown().drawn();
            screen.iter_mut().for_each(|screen| screen.paint(list, view, pixels_per_point, &play.project));
        });
        match play.playback.progress() {
            Progress::Loading => 0,
            Progress::Playing | Progress::Paused => 1,
            Progress::Ended => 2,
        }
    })
}

/// Holds the game and its sound still until the next frame, which a hidden page does not get.
#[unsafe(no_mangle)]
extern "C" fn web_hide() {
    with_player(|player| {
        player.advance(page::now());
        if player.play.playback.progress() == Progress::Playing {
            player.play.playback.pause();
            player.advance(page::now());
        }
        player.play.saves.flush();
    });
}

/// For when the browser has entered or left full screen, or has refused to.
#[unsafe(no_mangle)]
extern "C" fn web_fullscreen(is_fullscreen: bool) {
    with_player(|player| {
        player.is_fullscreen = is_fullscreen;
        player.play.saves.set_for_this_run(PlayerSetting::Fullscreen, f64::from(is_fullscreen));
    });
}

/// Answers with the report, as JSON.
#[unsafe(no_mangle)]
extern "C" fn web_report() {
    answer(&text(&with_player(|player| player.play.report().to_string())));
}
