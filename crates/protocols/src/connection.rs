use std::io::{self, Write};
use std::time::Duration;

use crate::inbox::{Command, Inbox};
use crate::{HubLevel, HubLine, ProtocolError};

/// The part of a server that stays at hand while its engine searches.
pub(crate) struct Connection<'a> {
    pub inbox: Inbox,
    pub level: HubLevel,
    output: &'a mut dyn Write,
}

impl Connection<'_> {
    pub fn new(inbox: Inbox, output: &mut dyn Write) -> Connection<'_> {
        Connection { inbox, level: first_level(), output }
    }

    /// Carries out a command that needs no engine, and ignores an unknown one.
    pub fn obey(&mut self, command: &Command) -> io::Result<()> {
        match command.word.as_str() {
            "ping" => self.say(&HubLine::new("pong")),
            "level" => {
                let level = command.line.clone().and_then(|line| HubLevel::from_line(&line));
                // The client that meant to set a limit will send no `stop`.
                if level.is_err() && self.level.is_infinite() {
                    self.level = first_level();
                }
                level.map(|level| self.level = level).or_else(|error| self.complain(&error))
            }
            _ => Ok(()),
        }
    }

    pub fn say(&mut self, line: &HubLine) -> io::Result<()> {
        self.output.write_all(format!("{line}\n").as_bytes())?;
        self.output.flush()
    }

    pub fn complain(&mut self, error: &ProtocolError) -> io::Result<()> {
        self.say(&HubLine::new("error").with("message", error))
    }
}

fn first_level() -> HubLevel {
    HubLevel { move_time: Some(Duration::from_secs(1)), ..HubLevel::default() }
}
