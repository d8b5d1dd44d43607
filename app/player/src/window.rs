//! A run in a window.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use beatwright_audio::Output;
use beatwright_platform::disk::{Watcher, user_folder};
use beatwright_project::Problem;
use beatwright_render::View;
use beatwright_runtime::Progress;
use eframe::egui::{self, ViewportCommand};

use crate::dressing::Dressing;
use crate::tape::{Tape, Tapped};
use crate::{Devices, Pacer, Run, Screen};

/// A window's first frames compile shaders and fill the font atlas, which would stall a song that had started.
const WARM_UP_FRAMES: u64 = 5;

struct GameWindow {
    /// Shared with the caller, which finishes the run once the window has closed.
    state: Rc<RefCell<(Run, Tape)>>,
    devices: Devices,
    watcher: Option<Watcher>,
    dressing: Dressing,
    screen: Screen,
    pacer: Pacer,
    stepping: Duration,
}

impl eframe::App for GameWindow {
    fn logic(&mut self, context: &egui::Context, frame: &mut eframe::Frame) {
        self.pacer.request_frame(context, frame);
        let (run, tape) = &mut *self.state.borrow_mut();
        run.play.project.refresh(self.watcher.as_mut().map(Watcher::changed).unwrap_or_default());
        run.follow_plugins();
        self.dressing.follow(context, &mut run.play.project, &mut run.play.saves);
        let mut input = self.devices.gather(self.screen.view(), context.pixels_per_point());
        if run.play.playback.game.is_typing() {
            crate::add_typing(context, &mut input);
        }
        run.play.playback.game.take_copied().into_iter().for_each(|text| context.copy_text(text));
        self.devices.speakers.reading();
        self.devices.follow(&mut run.play.saves);
        if context.cumulative_frame_nr() >= WARM_UP_FRAMES {
            self.stepping = match tape.is_recording() {
                true => run.play.advance(&mut Tapped { device: &mut self.devices.speakers, tape }, &input),
                false => run.play.advance(&mut self.devices.speakers, &input),
            };
        }
        if run.play.playback.progress() == Progress::Ended {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let (run, _) = &mut *self.state.borrow_mut();
        run.play.playback.set_view(View::new(ui.ctx().viewport_rect()).size());
        run.play.draw(self.stepping);
        self.screen.paint(ui, ui.ctx().viewport_rect(), run.play.playback.shown().drawn(), &run.play.project);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        self.screen.background().to_normalized_gamma_f32()
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}

pub(crate) fn play(run: Run, tape: Tape) -> Result<(), Problem> {
    let dressing = Dressing::new(&run.play.project, &run.play.saves);
    let viewport = dressing.viewport().with_inner_size(run.options.size.map(|side| side as f32));
    // Nothing is stored there, but without a path eframe would make a folder for each title.
    let persistence_path = user_folder().map(|folder| folder.join("player.ron"));
    let options = eframe::NativeOptions { viewport, persist_window: false, persistence_path, ..Default::default() };
    let state = Rc::new(RefCell::new((run, tape)));
    let opened = beatwright_platform::window::run("Beatwright Player", options, |creation, inputs| {
        // The keys that would zoom an ordinary window may be the game's.
        creation.egui_ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let (run, _) = &mut *state.borrow_mut();
        let watcher = run.plugins.search().project.as_ref().map(|folder| Watcher::new(folder, || {}));
        let watcher =
            watcher.and_then(|watcher| watcher.inspect_err(|error| anstream::eprintln!("warning: {error}")).ok());
        run.plugins.watch(|| {}).unwrap_or_else(|cause| anstream::eprintln!("warning: {cause}"));
        let (devices, screen, pacer) = (Devices::open(inputs, &run.play.saves), Screen::default(), Pacer::default());
        Box::new(GameWindow {
            state: Rc::clone(&state),
            devices,
            watcher,
            dressing,
            screen,
            pacer,
            stepping: Duration::ZERO,
        })
    });
    opened.map_err(|error| Problem::error("", 0, format!("{error}; --headless runs without one")))?;
    let (run, tape) = &mut *state.borrow_mut();
    run.finish(tape)
}
