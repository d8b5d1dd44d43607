//! The window: eframe, with input seen and stamped on its way in.

#[cfg(target_os = "linux")]
mod software_gl;

use std::cell::OnceCell;

use eframe::{App, CreationContext, EframeWinitApplication, NativeOptions, UserEvent};
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use crate::input::{Inputs, Listener};

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// There is no desktop to connect to.
    #[error("there is no display to open a window on: {0}")]
    NoDisplay(String),
    /// There is a desktop, but nothing to draw with.
    #[error("cannot open a window that draws with OpenGL; check that a graphics driver is installed")]
    NoOpenGl,
    /// The desktop went away, or this program has had its window already.
    #[error("the window failed: {0}")]
    Failed(#[from] EventLoopError),
}

/// Opens a window and runs an app in it until it closes. A program can do so once, on its main thread.
pub fn run(
    title: &str,
    mut options: NativeOptions,
    make_app: impl FnOnce(&CreationContext, Inputs) -> Box<dyn App>,
) -> Result<(), WindowError> {
    let mut builder = EventLoop::with_user_event();
    if let Some(adjust) = options.event_loop_builder.take() {
        adjust(&mut builder);
    }
    let event_loop = builder.build().map_err(|error| match error {
        EventLoopError::Os(error) => {
            // winit starts its message with a place in its own source.
            let message = error.to_string();
            WindowError::NoDisplay(message.split_once(": ").map_or(&*message, |(_, cause)| cause).to_owned())
        }
        other => other.into(),
    })?;

    let listener = OnceCell::new();
    let create: eframe::AppCreator = Box::new(|creation| {
        #[cfg(target_os = "linux")]
        software_gl::spare_a_core();
        let (started, inputs) = Listener::start(creation);
        _ = listener.set((creation.winit_window().map(|window| window.id()), started));
        Ok(make_app(creation, inputs))
    });
    let eframe = eframe::create_native(title, options, create, &event_loop);
    event_loop.run_app(&mut Listening { eframe, listener: &listener })?;
    // Run like this, eframe only logs a failure to start.
    listener.get().map(drop).ok_or(WindowError::NoOpenGl)
}

/// Passes everything on to eframe, after showing the main window's events to the listener.
struct Listening<'a> {
    eframe: EframeWinitApplication<'a>,
    /// The main window and its listener, once eframe has opened it.
    listener: &'a OnceCell<(Option<WindowId>, Listener)>,
}

impl ApplicationHandler<UserEvent> for Listening<'_> {
    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        if let Some((Some(main_window), listener)) = self.listener.get()
            && *main_window == window
        {
            listener.window_event(&event);
        }
        self.eframe.window_event(event_loop, window, event);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.eframe.new_events(event_loop, cause);
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.resumed(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.eframe.user_event(event_loop, event);
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, device: DeviceId, event: DeviceEvent) {
        self.eframe.device_event(event_loop, device, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.about_to_wait(event_loop);
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.suspended(event_loop);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.exiting(event_loop);
    }

    fn memory_warning(&mut self, event_loop: &ActiveEventLoop) {
        self.eframe.memory_warning(event_loop);
    }
}
