//! A relay on loopback that holds every byte back, as a long way does.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// It takes no more connections once it is dropped.
pub struct Relay {
    /// Where it listens.
    pub address: SocketAddr,
    is_over: Arc<AtomicBool>,
}

fn pass_on(mut from: TcpStream, mut to: TcpStream, delay: Duration) {
    let (sender, receiver) = mpsc::channel::<(Instant, Vec<u8>)>();
    thread::spawn(move || {
        let mut buffer = [0; 16 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer)
            && sender.send((Instant::now() + delay, buffer[..length].to_vec())).is_ok()
        {}
    });
    thread::spawn(move || {
        _ = receiver.into_iter().try_for_each(|(due, bytes)| {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            to.write_all(&bytes)
        });
        _ = to.shutdown(Shutdown::Write);
    });
}

impl Relay {
    /// To a port of this machine, with a delay each way.
    pub fn to(port: u16, delay: Duration) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("loopback has a free port");
        let relay = Self { address: listener.local_addr().expect("it is bound"), is_over: Arc::default() };
        let is_over = Arc::clone(&relay.is_over);
        thread::spawn(move || {
            for near in listener.incoming().map_while(Result::ok).take_while(|_| !is_over.load(Ordering::Relaxed)) {
                let Ok(far) = TcpStream::connect((Ipv4Addr::LOCALHOST, port)) else { continue };
                for (from, to) in [(&near, &far), (&far, &near)] {
                    to.set_nodelay(true).expect("an open stream takes options");
                    let [from, to] = [from, to].map(|stream| stream.try_clone().expect("a stream can be shared"));
                    pass_on(from, to, delay);
                }
            }
        });
        relay
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::Relaxed);
        // Only a connection wakes its thread.
        _ = TcpStream::connect(self.address);
    }
}
