//! What a server waits for: the client's commands, and news of its own search.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Instant;

use crate::line::{Next, next_line};
use crate::{HubLine, ProtocolError};

/// A line from the client. Its first word is known even where the rest is malformed.
pub(crate) struct Command {
    pub word: String,
    pub line: Result<HubLine, ProtocolError>,
}

pub(crate) enum Event {
    Command(Command),
    Progress(HubLine),
    SearchEnded,
}

pub(crate) struct Inbox {
    sender: SyncSender<Event>,
    receiver: Receiver<Event>,
    /// Commands that came while a search was ending.
    waiting: VecDeque<Command>,
}

impl Inbox {
    /// Reads commands on a thread of its own. The end of the input counts as `quit`.
    pub fn reading(input: impl Read + Send + 'static) -> Inbox {
        let (sender, receiver) = mpsc::sync_channel(16);
        let commands = sender.clone();
        thread::spawn(move || {
            let mut input = BufReader::new(input);
            let quit = Command { word: "quit".to_owned(), line: Ok(HubLine::new("quit")) };
            std::iter::from_fn(|| next_command(&mut input))
                .chain([quit])
                .try_for_each(|command| commands.send(Event::Command(command)))
        });
        Inbox { sender, receiver, waiting: VecDeque::new() }
    }

    pub fn sender(&self) -> SyncSender<Event> {
        self.sender.clone()
    }

    /// The next event, or nothing once the deadline has passed.
    pub fn next(&mut self, deadline: Option<Instant>) -> Option<Event> {
        if let Some(command) = self.waiting.pop_front() {
            return Some(Event::Command(command));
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

    /// The search's next report, or nothing once it has ended. Commands wait their turn.
    pub fn next_progress(&mut self) -> Option<HubLine> {
        loop {
            match self.receiver.recv().ok()? {
                Event::Command(command) => self.waiting.push_back(command),
                Event::Progress(info) => return Some(info),
                Event::SearchEnded => return None,
            }
        }
    }
}

fn next_command(input: &mut impl BufRead) -> Option<Command> {
    match next_line(input) {
        Next::Text(text) => {
            let word = text.split_whitespace().next();
            Some(Command { word: word.unwrap_or_default().to_owned(), line: text.parse() })
        }
        Next::TooLong => {
            input.skip_until(b'\n').ok()?;
            // No other command grows with the game.
            Some(Command { word: "pos".to_owned(), line: Err(HubLine::too_long()) })
        }
        Next::End => None,
    }
}
