//! Asking for a line, against the clock if there is one.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use console::style;

use super::command::UserCommand;
use super::keyboard::{Keyboard, KeyboardInput};

pub fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// Asks for a move or a command. The prompt shows `left`, the time on the player's clock.
pub fn ask_for_move(
    keyboard: &mut Keyboard,
    left: Option<Duration>,
    timeout: Option<Duration>,
) -> io::Result<KeyboardInput> {
    let time = left.map(|left| format!(" ({} left)", in_seconds(left))).unwrap_or_default();
    keyboard.ask(&format!("Your move{time}:"), timeout)
}

/// Tells the player that the time is nearly up.
pub fn warn(left: Duration) -> io::Result<()> {
    let warning = format!("Time! Move within {}, or you forfeit the game.", in_seconds(left));
    let bell = if io::stdout().is_terminal() { "\u{7}" } else { "" };
    say(format_args!("{bell}{}", style(warning).red().bold()))
}

/// Asks for a command once the game is over.
pub fn ask_afterwards(keyboard: &mut Keyboard, can_undo: bool) -> io::Result<KeyboardInput> {
    let commands = if can_undo { "save or undo" } else { "save" };
    Ok(match keyboard.ask(&format!("Type {commands}, or press Enter to leave:"), None)? {
        KeyboardInput::Command(UserCommand::Nothing) => KeyboardInput::End,
        input => input,
    })
}

/// Formats a time in whole seconds, rounded up so that a full clock shows as full.
fn in_seconds(time: Duration) -> humantime::FormattedDuration {
    humantime::format_duration(Duration::from_secs(time.as_secs_f64().ceil() as u64))
}
