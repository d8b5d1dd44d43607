//! Serving an export to this computer's own browsers.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use beatwright_project::Problem;
use tiny_http::{Header, Request, Response, ResponseBox, Server};

use super::PAGE;
use crate::{fault, file_name, inside};

/// A browser keeps saves by the port, so each preview takes the first of these that is free.
const PORTS: std::ops::Range<u16> = 8340..8400;
/// Hosts put games in folders, so a preview does too.
const FOLDER: &str = "/game/";

/// The folder that a server gives out, unless it is idle.
type Served = Arc<Mutex<Option<PathBuf>>>;

/// Each server that has been started, with its address. None is ever stopped: a browser keeps its connections open, and
/// would send the next preview's requests down them to nobody.
static SERVERS: Mutex<Vec<(String, Served)>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One exported folder, which is served on loopback until this is dropped.
pub struct Preview {
    address: String,
    served: Served,
}

impl Preview {
    /// Starts serving.
    pub fn serve(folder: &Path) -> Result<Self, Problem> {
        if !folder.join(PAGE).is_file() {
            return Err(fault(format!("{} is not a folder with a web export in it", folder.display())));
        }
        let mut servers = lock(&SERVERS);
        let (address, served) = match servers.iter().find(|(_, served)| lock(served).is_none()) {
            Some(idle) => idle.clone(),
            None => servers.push_mut(start_server()?).clone(),
        };
        *lock(&served) = Some(folder.into());
        Ok(Self { address, served })
    }

    /// Where the game is.
    pub fn url(&self) -> String {
        format!("http://{}{FOLDER}", self.address)
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        *lock(&self.served) = None;
    }
}

fn start_server() -> Result<(String, Served), Problem> {
    let server = PORTS.into_iter().find_map(|port| Server::http((Ipv4Addr::LOCALHOST, port)).ok());
    let server = server.ok_or_else(|| fault(format!("no port from {} to {} is free", PORTS.start, PORTS.end - 1)))?;
    let (address, served) = (server.server_addr().to_string(), Served::default());
    let folder = Arc::clone(&served);
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let response =
                lock(&folder).as_ref().map_or_else(|| Response::empty(404).boxed(), |it| answer(&request, it));
            // A download that is slow, or has been given up, holds up no other.
            std::thread::spawn(move || request.respond(response));
        }
    });
    Ok((address, served))
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}

fn answer(request: &Request, folder: &Path) -> ResponseBox {
    // Another site can have its own name resolved to loopback, and would then read an unpublished game.
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let host = host.and_then(|host| host.value.as_str().split(':').next());
    if !matches!(host, Some("127.0.0.1" | "localhost")) {
        return Response::empty(403).boxed();
    }
    let path = request.url().split('?').next().unwrap_or_default();
    let Some(name) = path.strip_prefix(FOLDER).map(|name| if name.is_empty() { PAGE } else { name }) else {
        return Response::empty(302).with_header(header("Location", FOLDER)).boxed();
    };
    // An export has no folders, so a request names one of its files or nothing.
    let is_it = |path: &PathBuf| file_name(path) == name && !name.starts_with('.') && path.is_file();
    let Some(file) = inside(folder).into_iter().find(is_it).and_then(|path| File::open(path).ok()) else {
        return Response::empty(404).boxed();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        _ => "application/octet-stream",
    };
    Response::from_file(file).with_header(header("Content-Type", kind)).boxed()
}
