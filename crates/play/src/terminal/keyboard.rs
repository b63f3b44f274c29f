//! Standard input, read by a thread of its own so that a wait can time out for the game's clock.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use console::style;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::command::UserCommand;

/// The most bytes that a typed line may have.
const MAX_LINE_BYTES: usize = 4096;

/// What came of waiting for a player.
pub enum KeyboardInput {
    Command(UserCommand),
    Timeout,
    End,
}

pub struct Keyboard {
    prompts: Sender<String>,
    commands: Receiver<io::Result<Option<UserCommand>>>,
    /// Whether a person is at a terminal, where a line can be edited and earlier ones recalled.
    is_interactive: bool,
    /// Whether the thread is still waiting for a line that was asked for earlier.
    is_reading: bool,
}

impl Keyboard {
    pub fn new() -> io::Result<Keyboard> {
        let is_interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        let config = Config::builder().auto_add_history(true).build();
        let editor = is_interactive.then(|| DefaultEditor::with_config(config));
        let mut editor = editor.transpose().map_err(io::Error::other)?;
        let (prompts, asked) = mpsc::channel::<String>();
        let (sender, commands) = mpsc::channel();
        thread::spawn(move || {
            asked.into_iter().try_for_each(|prompt| {
                sender.send(editor.as_mut().map_or_else(read_piped, |it| read_typed(it, &prompt)))
            })
        });
        Ok(Keyboard { prompts, commands, is_interactive, is_reading: false })
    }

    pub fn ask(&mut self, prompt: &str, timeout: Option<Duration>) -> io::Result<KeyboardInput> {
        let mut output = io::stdout();
        // The line editor prints the prompt when it starts a line. In any other case it is printed
        // here.
        if self.is_reading || !self.is_interactive {
            let end = if self.is_interactive { ' ' } else { '\n' };
            write!(output, "{}{end}", style(prompt).bold())?;
            output.flush()?;
        }
        if !std::mem::replace(&mut self.is_reading, true) {
            let _ = self.prompts.send(format!("{prompt} "));
        }
        match self.commands.recv_timeout(timeout.unwrap_or(Duration::MAX)) {
            Ok(command) => {
                self.is_reading = false;
                Ok(command?.map_or(KeyboardInput::End, KeyboardInput::Command))
            }
            Err(RecvTimeoutError::Timeout) if self.is_interactive => {
                writeln!(output).map(|()| KeyboardInput::Timeout)
            }
            Err(RecvTimeoutError::Timeout) => Ok(KeyboardInput::Timeout),
            Err(RecvTimeoutError::Disconnected) => Ok(KeyboardInput::End),
        }
    }
}

/// The next line, unless the player leaves.
fn read_typed(editor: &mut DefaultEditor, prompt: &str) -> io::Result<Option<UserCommand>> {
    match editor.readline(prompt) {
        Ok(line) if line.len() > MAX_LINE_BYTES => Ok(Some(UserCommand::TooLong)),
        Ok(line) => Ok(Some(UserCommand::parse(&line))),
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        // Input that is not UTF-8 discards the line, but does not end the game.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Some(UserCommand::parse("\u{fffd}")))
        }
        Err(error) => Err(io::Error::other(error)),
    }
}

/// The next line, unless the input has ended.
fn read_piped() -> io::Result<Option<UserCommand>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    if length > MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(UserCommand::TooLong));
    }
    Ok((length > 0).then(|| UserCommand::parse(&crownhead_storage::text::decode(&line))))
}
