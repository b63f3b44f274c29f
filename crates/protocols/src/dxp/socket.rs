//! Messages over a TCP connection, each ended by a zero byte.

use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use super::{DxpError, DxpMessage};
use crate::error::excerpt;
use crate::timeout::{POLL_INTERVAL, charge_wait};

/// The protocol allows only 127 bytes, but a longer chat message does no harm.
const MAX_BYTES: usize = 1024;
/// pydraughts reads messages that arrive together as one, so sends are kept this far apart.
const SEND_INTERVAL: Duration = Duration::from_millis(50);
const WRITE_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct Socket {
    stream: TcpStream,
    unread: Vec<u8>,
    /// When the last message was sent, unless one has come since.
    sent_at: Option<Instant>,
}

impl Socket {
    pub fn new(stream: TcpStream) -> io::Result<Socket> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(POLL_INTERVAL))?;
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        Ok(Socket { stream, unread: Vec::new(), sent_at: None })
    }

    pub fn send(&mut self, message: &DxpMessage) -> Result<(), DxpError> {
        if let Some(sent_at) = self.sent_at {
            thread::sleep(SEND_INTERVAL.saturating_sub(sent_at.elapsed()));
        }
        self.sent_at = Some(Instant::now());
        self.stream.write_all(format!("{message}\0").as_bytes()).map_err(|_| DxpError::Disconnected)
    }

    /// The next message, or `None` if there is none in time. The wait is taken off `time_left`.
    pub fn receive(&mut self, time_left: &mut Duration) -> Result<Option<DxpMessage>, DxpError> {
        while !time_left.is_zero() {
            let started = Instant::now();
            let message = self.take_message()?;
            if message.is_none() {
                self.read_more()?;
            }
            charge_wait(time_left, started);
            if message.is_some() {
                self.sent_at = None;
                return Ok(message);
            }
        }
        Ok(None)
    }

    fn take_message(&mut self) -> Result<Option<DxpMessage>, DxpError> {
        let refuse = |text: &str, cause| DxpError::BadMessage { text: excerpt(text), cause };
        match self.unread.iter().take(MAX_BYTES).position(|&byte| byte == 0) {
            Some(end) => {
                let text = printable(&self.unread[..end]);
                self.unread.drain(..=end);
                text.parse().map(Some).map_err(|cause| refuse(&text, cause))
            }
            None if self.unread.len() < MAX_BYTES => Ok(None),
            None => {
                Err(refuse(&printable(&self.unread), format!("has no end in {MAX_BYTES} bytes")))
            }
        }
    }

    fn read_more(&mut self) -> Result<(), DxpError> {
        let mut bytes = [0; MAX_BYTES];
        match self.stream.read(&mut bytes) {
            Ok(count @ 1..) => self.unread.extend(&bytes[..count]),
            Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
            _ => return Err(DxpError::Disconnected),
        }
        Ok(())
    }
}

/// Replaces what is not printable ASCII. Fields are counted in bytes, so each byte stays one
/// character.
fn printable(bytes: &[u8]) -> String {
    let character = |&byte: &u8| match byte {
        _ if byte.is_ascii_graphic() => char::from(byte),
        _ if byte.is_ascii_whitespace() => ' ',
        _ => '?',
    };
    bytes.iter().map(character).collect()
}
