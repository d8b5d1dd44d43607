//! Writing the protocol to a file without holding up the reading of it.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::pin::Pin;
use std::sync::mpsc::{Sender, channel};
use std::task::{Context, Poll};
use std::thread::JoinHandle;

use tokio::io::AsyncWrite;

/// A thread does the writing, since a client may send much before it reads anything.
pub struct Output(Sender<Vec<u8>>);

impl Output {
    /// The thread ends once this is dropped and all is written.
    pub fn to(mut file: File) -> (Self, JoinHandle<io::Result<()>>) {
        let (sender, pieces) = channel::<Vec<u8>>();
        (Self(sender), std::thread::spawn(move || pieces.iter().try_for_each(|piece| file.write_all(&piece))))
    }
}

impl AsyncWrite for Output {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(self.0.send(bytes.to_vec()).map(|()| bytes.len()).map_err(|_| ErrorKind::BrokenPipe.into()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
