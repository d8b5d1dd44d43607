//! Keeps a device playing: opens the chosen one, notices when it fails, and finds another.

use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::Duration;

use beatwright_time::{Micros, Monotonic};

use super::backend::Backend;
use super::connection::{Connection, Health};
use super::cpal_backend::CpalBackend;
use super::{DeviceInfo, SpeakerChoice, lock};

const STEP: Duration = Duration::from_millis(50);
/// While the device rests, the thread only has to notice that the board is gone.
const STEP_AT_REST: Duration = Duration::from_secs(10);
/// The time between tries at opening a device, and between listings.
const RETRY: Micros = Micros::from_millis(1_000);
/// The time between asking a sound server where the sound goes.
const ROUTING_INTERVAL: Micros = Micros::from_millis(150);
/// How long the game waits for a sound system that hangs.
const LONGEST_OPENING: Micros = Micros::from_millis(4_000);

#[derive(Clone)]
pub(super) enum Status {
    Opening,
    Playing(Arc<Connection>),
    /// Why, for the user.
    Silent(Arc<str>),
}

impl Status {
    fn silent(cause: &str) -> Self {
        Self::Silent(format!("No sound: {cause}. The game keeps time silently until a device works.").into())
    }

    pub fn connection(&self) -> Option<&Connection> {
        if let Self::Playing(connection) = self { Some(connection) } else { None }
    }
}

/// Where the game and the supervisor leave word for each other. Neither holds it while calling the sound system.
pub(super) struct Board {
    choice: SpeakerChoice,
    opening_since: Monotonic,
    /// Rises with each new choice, so that the outcome of an earlier one is not taken for its own.
    revision: u32,
    status: Status,
    devices: Vec<DeviceInfo>,
    wants_devices: bool,
    /// How long after the last reading the device is closed, if ever.
    pub rests_after: Option<Micros>,
    last_read: Monotonic,
    /// The supervisor's thread, while the device rests.
    sleeper: Option<Thread>,
}

impl Board {
    pub fn new(choice: SpeakerChoice, now: Monotonic) -> Self {
        Self {
            choice,
            opening_since: now,
            revision: 1,
            status: Status::Opening,
            devices: Vec::new(),
            wants_devices: true,
            rests_after: None,
            last_read: now,
            sleeper: None,
        }
    }

    pub fn choose(&mut self, choice: SpeakerChoice, now: Monotonic) {
        if choice != self.choice {
            (self.choice, self.opening_since, self.status) = (choice, now, Status::Opening);
            self.revision += 1;
        }
    }

    /// Says whether the device is to stay closed, because nobody has read its clock for a while.
    fn rest(&mut self, now: Monotonic) -> bool {
        if self.rests_after.is_some_and(|wait| now - self.last_read > wait) {
            self.sleeper = Some(thread::current());
            // Why there is no sound stays on show.
            if self.status.connection().is_some() {
                self.status = Status::Opening;
            }
        }
        self.sleeper.is_some()
    }

    /// Asking ends a rest.
    pub fn status(&mut self, now: Monotonic) -> Status {
        self.last_read = now;
        if let Some(sleeper) = self.sleeper.take() {
            self.opening_since = now;
            sleeper.unpark();
        }
        match &self.status {
            Status::Opening if now - self.opening_since > LONGEST_OPENING => {
                Status::silent("the sound system does not answer")
            }
            status => status.clone(),
        }
    }

    pub fn devices(&mut self) -> Vec<DeviceInfo> {
        self.wants_devices = true;
        self.devices.clone()
    }
}

/// Supervises real devices on a thread of its own, for as long as anyone else holds the board.
pub(super) fn spawn(board: &Arc<Mutex<Board>>) {
    let held = Arc::downgrade(board);
    let spawned = thread::Builder::new().name("speakers".into()).spawn(move || {
        let backend = CpalBackend::new();
        #[cfg(target_os = "linux")]
        let backend = super::pulse::PulseBackend::new(backend);
        let mut supervisor = Supervisor::new(backend);
        while let Some(wait) = held.upgrade().map(|board| supervisor.step(&board, crate::clock::now)) {
            thread::park_timeout(wait);
        }
    });
    if let Err(error) = spawned {
        lock(board).status = Status::silent(&format!("its thread could not start ({error})"));
    }
}

struct Opened<Stream> {
    /// Declared first, so that the device stops before its mixer's handle goes.
    stream: Stream,
    connection: Arc<Connection>,
    /// Whether it only stands in for the chosen device.
    is_fallback: bool,
}

pub(super) struct Supervisor<B: Backend> {
    backend: B,
    choice: SpeakerChoice,
    revision: u32,
    playing: Option<Opened<B::Stream>>,
    /// The game sees a device only once its clock has settled, so that one which fails at once interrupts nothing.
    starting: Option<Opened<B::Stream>>,
    /// Those that a sound server last reported.
    routed_devices: Vec<DeviceInfo>,
    next_try: Monotonic,
    next_routing: Monotonic,
    next_listing: Monotonic,
}

impl<B: Backend> Supervisor<B> {
    pub fn new(backend: B) -> Self {
        Self {
            backend,
            choice: SpeakerChoice::default(),
            revision: 0,
            playing: None,
            starting: None,
            routed_devices: Vec::new(),
            next_try: Monotonic::EARLIEST,
            next_routing: Monotonic::EARLIEST,
            next_listing: Monotonic::EARLIEST,
        }
    }

    /// Takes the clock and not a time, since any part of it can block. Gives the time until the next step.
    pub fn step(&mut self, board: &Mutex<Board>, now: fn() -> Monotonic) -> Duration {
        if lock(board).rest(now()) {
            self.start_over();
            return STEP_AT_REST;
        }
        self.take_up_choice(board);
        self.watch_playing(board, now());
        self.read_queues();
        if now() >= self.next_routing {
            self.watch_routing(board, now);
            self.next_routing = now() + ROUTING_INTERVAL;
        }
        let wants_another = self.playing.as_ref().is_none_or(|playing| playing.is_fallback);
        if wants_another && self.starting.is_none() && now() >= self.next_try {
            self.start(board, false);
            self.next_try = now() + RETRY;
        }
        self.watch_starting(board, now());
        if now() >= self.next_listing && std::mem::take(&mut lock(board).wants_devices) {
            let devices = self.backend.devices();
            lock(board).devices = devices;
            self.next_listing = now() + RETRY;
        }
        STEP
    }

    fn take_up_choice(&mut self, board: &Mutex<Board>) {
        let board = lock(board);
        if board.revision != self.revision {
            (self.choice, self.revision) = (board.choice.clone(), board.revision);
            drop(board);
            self.start_over();
        }
    }

    fn start_over(&mut self) {
        // Closed before the next is opened, since some devices can be opened only once at a time.
        (self.playing, self.starting, self.next_try) = (None, None, Monotonic::EARLIEST);
    }

    /// A stream that was moved is opened afresh, since its new device has its own rate, latency and offsets.
    fn watch_routing(&mut self, board: &Mutex<Board>, now: fn() -> Monotonic) {
        let Some(playing) = &self.playing else { return };
        let Some(routing) = self.backend.routing(&playing.stream) else { return };
        if routing.devices != self.routed_devices {
            lock(board).devices.clone_from(&routing.devices);
            self.routed_devices = routing.devices;
            // The chosen device may be back.
            self.next_try = Monotonic::EARLIEST;
        }
        if routing.destination.is_some_and(|id| id != playing.connection.device.id) {
            lock(board).opening_since = now();
            self.publish(board, Status::Opening);
            self.start_over();
        }
    }

    fn read_queues(&mut self) {
        for opened in self.playing.iter().chain(&self.starting) {
            if let Some(reading) = self.backend.read_queue(&opened.stream) {
                opened.connection.with_clock(|clock| clock.observe_queue(reading));
            }
        }
    }

    fn watch_playing(&mut self, board: &Mutex<Board>, now: Monotonic) {
        if let Some(playing) = &self.playing
            && let Health::Failed(how) = playing.connection.check(now)
        {
            self.publish(board, Status::silent(&format!("{} {how}", playing.connection.device.name)));
            self.playing = None;
        }
    }

    fn watch_starting(&mut self, board: &Mutex<Board>, now: Monotonic) {
        let Some(starting) = self.starting.take() else { return };
        match starting.connection.check(now) {
            Health::Starting => self.starting = Some(starting),
            Health::Playing => {
                self.publish(board, Status::Playing(starting.connection.clone()));
                self.playing = Some(starting);
                lock(board).wants_devices = true;
            }
            Health::Failed(how) => {
                let (cause, was_fallback) =
                    (format!("{} {how}", starting.connection.device.name), starting.is_fallback);
                drop(starting);
                self.next_try = now + RETRY;
                self.give_up(board, was_fallback, &cause);
            }
        }
    }

    fn start(&mut self, board: &Mutex<Board>, is_fallback: bool) {
        let id = self.choice.device.as_deref().filter(|_| !is_fallback);
        match self.backend.open(id, self.choice.buffer_frames) {
            Ok((stream, connection)) => {
                self.starting = Some(Opened { stream, connection: Arc::new(connection), is_fallback });
            }
            Err(cause) => self.give_up(board, is_fallback, &cause),
        }
    }

    fn give_up(&mut self, board: &Mutex<Board>, was_fallback: bool, cause: &str) {
        if self.playing.is_some() {
            return;
        }
        if self.choice.device.is_some() && !was_fallback {
            self.start(board, true);
        } else {
            self.publish(board, Status::silent(cause));
        }
    }

    fn publish(&self, board: &Mutex<Board>, status: Status) {
        let mut board = lock(board);
        if board.revision == self.revision {
            board.status = status;
        }
    }
}
