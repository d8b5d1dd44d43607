//! A network in memory, on a clock that the test moves.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::rc::Rc;

use beatwright_net::{SocketEvent, SocketId, Sockets};
use beatwright_time::{Micros, Monotonic};

#[derive(Default)]
struct Air {
    now: Micros,
    delay: Micros,
    machines: usize,
    listener: Option<usize>,
    /// The guest and the host of each connection, which has one id at both ends.
    connections: BTreeMap<SocketId, [usize; 2]>,
    last_id: SocketId,
    /// Each with its arrival and its machine.
    under_way: Vec<(Micros, usize, SocketId, SocketEvent)>,
    unplugged: Vec<usize>,
    randomness: u64,
}

impl Air {
    fn post(&mut self, to: usize, socket: SocketId, event: SocketEvent) {
        self.under_way.push((self.now + self.delay, to, socket, event));
    }

    fn peer(&self, machine: usize, socket: SocketId) -> Option<usize> {
        self.connections.get(&socket)?.iter().copied().find(|&end| end != machine)
    }
}

/// The network itself, on which one machine at a time can listen.
#[derive(Clone, Default)]
pub struct Ether(Rc<RefCell<Air>>);

/// One machine's sockets. Its clock is hours from every other's.
#[derive(Clone)]
pub struct EtherSockets {
    ether: Ether,
    machine: usize,
}

impl Ether {
    /// One on which everything takes so many milliseconds each way.
    pub fn with_delay(millis: i64) -> Self {
        Self(Rc::new(RefCell::new(Air { delay: Micros::from_millis(millis), ..Air::default() })))
    }

    /// Adds a machine.
    pub fn sockets(&self) -> EtherSockets {
        let mut air = self.0.borrow_mut();
        air.machines += 1;
        EtherSockets { ether: self.clone(), machine: air.machines }
    }

    /// Moves the clock.
    pub fn set_time(&self, now: Micros) {
        self.0.borrow_mut().now = now;
    }

    /// Whether some machine listens.
    pub fn is_listened_on(&self) -> bool {
        self.0.borrow().listener.is_some()
    }
}

impl EtherSockets {
    /// Pulls the machine's cable, which loses what is under way and tells only that machine, or puts it back.
    pub fn unplug(&self, is_unplugged: bool) {
        let air = &mut *self.ether.0.borrow_mut();
        air.unplugged.retain(|&machine| machine != self.machine);
        if is_unplugged {
            air.unplugged.push(self.machine);
            for (socket, _) in
                air.connections.extract_if(.., |_, ends| ends.contains(&self.machine)).collect::<Vec<_>>()
            {
                air.under_way.retain(|(_, _, on, _)| *on != socket);
                air.post(self.machine, socket, SocketEvent::Closed("the cable is out".into()));
            }
        }
    }

    fn clock_at(&self, time: Micros) -> Monotonic {
        Monotonic(time + Micros::from_seconds(7777.7 * self.machine as f64))
    }
}

impl Sockets for EtherSockets {
    fn now(&self) -> Monotonic {
        self.clock_at(self.ether.0.borrow().now)
    }

    fn connect(&mut self, _: &str) -> SocketId {
        let air = &mut *self.ether.0.borrow_mut();
        air.last_id += 1;
        let socket = air.last_id;
        match air.listener.filter(|_| !air.unplugged.contains(&self.machine)) {
            Some(host) => {
                air.connections.insert(socket, [self.machine, host]);
                [host, self.machine].into_iter().for_each(|end| air.post(end, socket, SocketEvent::Opened));
            }
            None => air.post(self.machine, socket, SocketEvent::Closed("nobody is hosting there".into())),
        }
        socket
    }

    fn send(&mut self, socket: SocketId, text: &str) {
        let air = &mut *self.ether.0.borrow_mut();
        if let Some(peer) = air.peer(self.machine, socket) {
            air.post(peer, socket, SocketEvent::Text(text.into(), Monotonic::ZERO));
        }
    }

    fn close(&mut self, socket: SocketId) {
        let air = &mut *self.ether.0.borrow_mut();
        air.under_way.retain(|(_, to, on, _)| (*to, *on) != (self.machine, socket));
        if let Some(peer) = air.peer(self.machine, socket) {
            air.connections.remove(&socket);
            air.post(peer, socket, SocketEvent::Closed("it closed the connection".into()));
        }
    }

    fn poll(&mut self) -> Vec<(SocketId, SocketEvent)> {
        let Air { now, under_way, .. } = &mut *self.ether.0.borrow_mut();
        let arrived = under_way.extract_if(.., |(arrival, to, ..)| arrival <= now && *to == self.machine);
        let stamped = |(arrival, _, socket, event)| match event {
            SocketEvent::Text(text, _) => (socket, SocketEvent::Text(text, self.clock_at(arrival))),
            other => (socket, other),
        };
        arrived.map(stamped).collect()
    }

    fn listen(&mut self, _: &str) -> Result<SocketAddrV4, String> {
        self.ether.0.borrow_mut().listener = Some(self.machine);
        Ok(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 7420))
    }

    fn stop_listening(&mut self) {
        self.ether.0.borrow_mut().listener = None;
    }

    fn random(&mut self) -> u64 {
        let air = &mut *self.ether.0.borrow_mut();
        air.randomness += 1;
        fastrand::Rng::with_seed(air.randomness).u64(..)
    }
}
