//! A sound system whose devices and time are in a test's hands.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use beatwright_time::{Micros, Monotonic};

use crate::speakers::DeviceInfo;
use crate::speakers::backend::{Backend, Routing};
use crate::speakers::connection::{Alarms, Connection};
use crate::speakers::feed::Feed;

pub const LATENCY: Micros = Micros::from_millis(20);

thread_local! {
    static NOW: Cell<Monotonic> = const { Cell::new(Monotonic(Micros(1_000_000))) };
}

pub fn now() -> Monotonic {
    NOW.get()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Behaviour {
    Plays,
    /// Makes no callbacks, and reports no error.
    Hangs,
    /// Takes sound a hundred times too fast.
    Races,
}

pub struct Device {
    pub id: &'static str,
    pub rate: u32,
    pub behaviour: Behaviour,
}

pub struct Stream {
    id: &'static str,
    rate: u32,
    frames: usize,
    feed: Feed,
    alarms: Arc<Alarms>,
    due: Monotonic,
}

#[derive(Default)]
pub struct System {
    /// The first is the default.
    pub devices: Vec<Device>,
    /// Whether it says where streams go, as a sound server does.
    pub is_server: bool,
    pub openings: u32,
    /// When each frame that was not silent was heard.
    pub heard: Vec<Monotonic>,
    streams: Vec<Weak<RefCell<Stream>>>,
}

impl System {
    pub fn plug(&mut self, id: &'static str, rate: u32) {
        self.devices.push(Device { id, rate, behaviour: Behaviour::Plays });
    }

    pub fn move_streams(&mut self, id: &'static str) {
        self.streams.iter().filter_map(Weak::upgrade).for_each(|stream| stream.borrow_mut().id = id);
    }

    pub fn open_streams(&self) -> usize {
        self.streams.iter().filter_map(Weak::upgrade).count()
    }

    pub fn pass_a_millisecond(&mut self) {
        NOW.set(now() + Micros::from_millis(1));
        for stream in self.streams.iter().filter_map(Weak::upgrade) {
            let stream = &mut *stream.borrow_mut();
            match self.devices.iter().find(|device| device.id == stream.id).map(|device| device.behaviour) {
                None => stream.alarms.gone.store(true, Relaxed),
                Some(Behaviour::Plays) if now() >= stream.due => self.heard.extend(stream.call_back()),
                Some(Behaviour::Races) => (0..10).for_each(|_| drop(stream.call_back())),
                Some(Behaviour::Plays | Behaviour::Hangs) => {}
            }
        }
    }
}

impl Stream {
    fn call_back(&mut self) -> Vec<Monotonic> {
        if now() > self.due + LATENCY {
            self.alarms.underruns.fetch_add(1, Relaxed);
            self.due = now();
        }
        let (mut buffer, start) = (vec![0.0_f32; self.frames], self.due + LATENCY);
        self.feed.fill(&mut buffer, 1, now(), start - now());
        self.due = self.due + Micros::from_frames(self.frames as i64, self.rate);
        let sounding = (0..).zip(buffer).filter(|(_, sample)| *sample > 0.5);
        sounding.map(|(frame, _)| start + Micros::from_frames(frame, self.rate)).collect()
    }
}

impl Device {
    fn info(&self) -> DeviceInfo {
        DeviceInfo { id: self.id.into(), name: format!("the {}", self.id) }
    }
}

impl Backend for Rc<RefCell<System>> {
    type Stream = Rc<RefCell<Stream>>;

    fn devices(&mut self) -> Vec<DeviceInfo> {
        self.borrow().devices.iter().map(Device::info).collect()
    }

    fn open(&mut self, id: Option<&str>, buffer_frames: Option<u32>) -> Result<(Self::Stream, Connection), String> {
        let system = &mut *self.borrow_mut();
        system.openings += 1;
        let device =
            system.devices.iter().find(|device| id.is_none_or(|id| id == device.id)).ok_or("nothing is plugged in")?;
        let (connection, feed) = Connection::new(device.info(), device.rate);
        let (frames, alarms) = (buffer_frames.unwrap_or(device.rate / 100) as usize, connection.alarms.clone());
        let stream =
            Rc::new(RefCell::new(Stream { id: device.id, rate: device.rate, frames, feed, alarms, due: now() }));
        system.streams.push(Rc::downgrade(&stream));
        Ok((stream, connection))
    }

    fn routing(&mut self, stream: &Self::Stream) -> Option<Routing> {
        let routing = Routing { destination: Some(stream.borrow().id.into()), devices: self.devices() };
        self.borrow().is_server.then_some(routing)
    }
}
