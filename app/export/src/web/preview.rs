//! Serving an export to this computer's own browsers.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use beatwright_project::Problem;
use tiny_http::{Header, Request, Response, ResponseBox, Server};

use super::PAGE;
use crate::{fault, file_name, inside};

/// A browser keeps saves by the port, so each preview takes the first of these that is free.
const PORTS: std::ops::Range<u16> = 8340..8400;
/// Hosts put games in folders, so a preview does too.
const FOLDER: &str = "/game/";

/// A web server on loopback for one exported folder. It stops when it is dropped.
pub struct Preview {
    server: Arc<Server>,
}

impl Preview {
    /// Starts serving.
    pub fn serve(folder: &Path) -> Result<Self, Problem> {
        if !folder.join(PAGE).is_file() {
            return Err(fault(format!("{} is not a folder with a web export in it", folder.display())));
        }
        let server = PORTS.into_iter().find_map(|port| Server::http((Ipv4Addr::LOCALHOST, port)).ok());
        let server =
            server.ok_or_else(|| fault(format!("no port from {} to {} is free", PORTS.start, PORTS.end - 1)))?;
        let (server, folder) = (Arc::new(server), folder.to_owned());
        let serving = Arc::clone(&server);
        std::thread::spawn(move || {
            for request in serving.incoming_requests() {
                let response = answer(&request, &folder);
                // A download that is slow, or has been given up, holds up no other.
                std::thread::spawn(move || request.respond(response));
            }
        });
        Ok(Self { server })
    }

    /// Where the game is.
    pub fn url(&self) -> String {
        format!("http://{}{FOLDER}", self.server.server_addr())
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.server.unblock();
    }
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
