//! Standard input. A thread of its own reads it, so that a wait can end when the clock says.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use console::style;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::request::Request;

/// The most bytes that a typed line may have.
const LONGEST: usize = 4096;

/// What came of waiting for a player.
pub enum Heard {
    Request(Request),
    Silence,
    End,
}

pub struct Keyboard {
    prompts: Sender<String>,
    requests: Receiver<io::Result<Option<Request>>>,
    /// Whether a person is at a terminal, where a line can be edited and earlier ones recalled.
    is_typed: bool,
    /// Whether a line that was asked for earlier has still to come.
    is_reading: bool,
}

impl Keyboard {
    pub fn new() -> io::Result<Keyboard> {
        let is_typed = io::stdin().is_terminal() && io::stdout().is_terminal();
        let config = Config::builder().auto_add_history(true).build();
        let editor = is_typed.then(|| DefaultEditor::with_config(config));
        let mut editor = editor.transpose().map_err(io::Error::other)?;
        let (prompts, asked) = mpsc::channel::<String>();
        let (sender, requests) = mpsc::channel();
        thread::spawn(move || {
            asked.into_iter().try_for_each(|prompt| {
                sender.send(editor.as_mut().map_or_else(read_piped, |it| read_typed(it, &prompt)))
            })
        });
        Ok(Keyboard { prompts, requests, is_typed, is_reading: false })
    }

    pub fn ask(&mut self, prompt: &str, patience: Option<Duration>) -> io::Result<Heard> {
        let mut output = io::stdout();
        // The editor shows the prompt with which a line begins.
        if self.is_reading || !self.is_typed {
            write!(output, "{}{}", style(prompt).bold(), if self.is_typed { ' ' } else { '\n' })?;
            output.flush()?;
        }
        if !std::mem::replace(&mut self.is_reading, true) {
            let _ = self.prompts.send(format!("{prompt} "));
        }
        match self.requests.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(request) => {
                self.is_reading = false;
                Ok(request?.map_or(Heard::End, Heard::Request))
            }
            Err(RecvTimeoutError::Timeout) if self.is_typed => {
                writeln!(output).map(|()| Heard::Silence)
            }
            Err(RecvTimeoutError::Timeout) => Ok(Heard::Silence),
            Err(RecvTimeoutError::Disconnected) => Ok(Heard::End),
        }
    }
}

/// The next line, unless the player leaves.
fn read_typed(editor: &mut DefaultEditor, prompt: &str) -> io::Result<Option<Request>> {
    match editor.readline(prompt) {
        Ok(line) if line.len() > LONGEST => Ok(Some(Request::TooLong)),
        Ok(line) => Ok(Some(Request::parse(&line))),
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        // A key that is not UTF-8 costs the line, and not the game.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Some(Request::parse("\u{fffd}")))
        }
        Err(error) => Err(io::Error::other(error)),
    }
}

/// The next line, unless the input has ended.
fn read_piped() -> io::Result<Option<Request>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let length = input.by_ref().take(LONGEST as u64 + 1).read_until(b'\n', &mut line)?;
    if length > LONGEST && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Request::TooLong));
    }
    Ok((length > 0).then(|| Request::parse(&crownhead_storage::text::decode(&line))))
}
