//! Messages over a TCP connection, each ended by a zero byte.

use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use super::{DxpError, Message};
use crate::line::brief;
use crate::process::GLANCE;

/// The protocol allows 127 bytes. A longer chat does no harm.
const LONGEST: usize = 1024;
/// pydraughts takes messages that arrive together for one, so ours keep this far apart.
const GAP: Duration = Duration::from_millis(50);
const WRITING_TIME: Duration = Duration::from_secs(5);

pub struct Socket {
    stream: TcpStream,
    unread: Vec<u8>,
    /// When the last message was sent, unless one has come since.
    sent_at: Option<Instant>,
}

impl Socket {
    pub fn new(stream: TcpStream) -> io::Result<Socket> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(GLANCE))?;
        stream.set_write_timeout(Some(WRITING_TIME))?;
        Ok(Socket { stream, unread: Vec::new(), sent_at: None })
    }

    pub fn send(&mut self, message: &Message) -> Result<(), DxpError> {
        if let Some(sent_at) = self.sent_at {
            thread::sleep(GAP.saturating_sub(sent_at.elapsed()));
        }
        self.sent_at = Some(Instant::now());
        self.stream.write_all(format!("{message}\0").as_bytes()).map_err(|_| DxpError::Vanished)
    }

    /// The next message, or nothing if there is none in time. The wait is taken off `patience`, but
    /// for any time in which this program was suspended.
    pub fn receive(&mut self, patience: &mut Duration) -> Result<Option<Message>, DxpError> {
        while !patience.is_zero() {
            let started = Instant::now();
            let message = self.take_message()?;
            if message.is_none() {
                self.read_more()?;
            }
            *patience = patience.saturating_sub(started.elapsed().min(2 * GLANCE));
            if message.is_some() {
                self.sent_at = None;
                return Ok(message);
            }
        }
        Ok(None)
    }

    fn take_message(&mut self) -> Result<Option<Message>, DxpError> {
        let refuse = |text: &str, cause| DxpError::Rubbish { text: brief(text), cause };
        match self.unread.iter().take(LONGEST).position(|&byte| byte == 0) {
            Some(end) => {
                let text = printable(&self.unread[..end]);
                self.unread.drain(..=end);
                text.parse().map(Some).map_err(|cause| refuse(&text, cause))
            }
            None if self.unread.len() < LONGEST => Ok(None),
            None => Err(refuse(&printable(&self.unread), format!("has no end in {LONGEST} bytes"))),
        }
    }

    fn read_more(&mut self) -> Result<(), DxpError> {
        let mut bytes = [0; LONGEST];
        match self.stream.read(&mut bytes) {
            Ok(count @ 1..) => self.unread.extend(&bytes[..count]),
            Err(error) if matches!(error.kind(), WouldBlock | TimedOut | Interrupted) => {}
            _ => return Err(DxpError::Vanished),
        }
        Ok(())
    }
}

/// Fields are counted in bytes, so each byte stays one character.
fn printable(bytes: &[u8]) -> String {
    let character = |&byte: &u8| match byte {
        _ if byte.is_ascii_graphic() => char::from(byte),
        _ if byte.is_ascii_whitespace() => ' ',
        _ => '?',
    };
    bytes.iter().map(character).collect()
}
