//! The events that a server waits for: the client's commands, and reports from its own search.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use super::line::{LineRead, next_line};
use crate::{HubLine, ProtocolError};

/// A line from the client. Its first word is known even where the rest is malformed.
pub(crate) struct Command {
    pub word: String,
    pub line: Result<HubLine, ProtocolError>,
}

pub(crate) enum ServerEvent {
    Command(Command),
    Progress(HubLine),
    SearchEnded,
}

pub(crate) struct EventQueue {
    pub sender: SyncSender<ServerEvent>,
    receiver: Receiver<ServerEvent>,
    /// Commands that came while a search was ending.
    waiting: VecDeque<Command>,
}

impl EventQueue {
    /// Reads commands on a thread of its own. The end of the input counts as `quit`.
    pub fn new(input: impl Read + Send + 'static) -> EventQueue {
        let (sender, receiver) = mpsc::sync_channel(16);
        let commands = sender.clone();
        thread::spawn(move || {
            let mut input = BufReader::new(input);
            let quit = Command { word: "quit".to_owned(), line: Ok(HubLine::new("quit")) };
            std::iter::from_fn(|| next_command(&mut input))
                .chain([quit])
                .try_for_each(|command| commands.send(ServerEvent::Command(command)))
        });
        EventQueue { sender, receiver, waiting: VecDeque::new() }
    }

    /// The next event, or nothing once the deadline has passed.
    pub fn next(&mut self, deadline: Option<Instant>) -> Option<ServerEvent> {
        if let Some(command) = self.waiting.pop_front() {
            return Some(ServerEvent::Command(command));
        }
        match deadline {
            Some(deadline) => {
                self.receiver.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()
            }
            None => self.receiver.recv().ok(),
        }
    }

    /// Makes a command the next event again.
    pub fn put_back(&mut self, command: Command) {
        self.waiting.push_front(command);
    }

    /// Waits for a search that has been told to stop, and returns its last `info` lines. Commands
    /// that arrive meanwhile are kept for later.
    pub fn last_reports(&mut self) -> Vec<HubLine> {
        let mut reports = Vec::new();
        loop {
            match self.receiver.recv() {
                Ok(ServerEvent::Command(command)) => self.waiting.push_back(command),
                Ok(ServerEvent::Progress(info)) => reports.push(info),
                Ok(ServerEvent::SearchEnded) | Err(_) => return reports,
            }
        }
    }
}

fn next_command(input: &mut impl BufRead) -> Option<Command> {
    match next_line(input) {
        LineRead::Text(text) => {
            let word = text.split_whitespace().next();
            Some(Command { word: word.unwrap_or_default().to_owned(), line: text.parse() })
        }
        LineRead::TooLong => {
            input.skip_until(b'\n').ok()?;
            // Only `pos` grows with the game, so an overlong line is taken for a `pos`.
            Some(Command { word: "pos".to_owned(), line: Err(HubLine::too_long()) })
        }
        LineRead::End => None,
    }
}
