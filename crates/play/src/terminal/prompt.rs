//! Asking for a line, against the clock if there is one.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use console::style;

use super::request::{Heard, Keyboard, Request};
use crate::table_rules::{Clock, Reading};

/// A move that is being waited for.
pub struct Turn {
    clock: Option<Clock>,
    begun: Instant,
    is_warned: bool,
}

impl Turn {
    pub fn begin(clock: Option<Clock>) -> Turn {
        Turn { clock, begun: Instant::now(), is_warned: false }
    }

    /// The player's next request. Silence means that the game is forfeit.
    pub fn ask(&mut self, keyboard: &Keyboard) -> io::Result<Heard> {
        let Some(clock) = self.clock else { return ask(keyboard, "Your move:", None) };
        loop {
            let left = match clock.read(self.begun.elapsed()) {
                Reading::Running { left } => left,
                Reading::Grace { left } => {
                    self.warn(left)?;
                    left
                }
                Reading::Forfeit => return Ok(Heard::Silence),
            };
            let prompt = format!("Your move ({} left):", in_seconds(left));
            match ask(keyboard, &prompt, Some(left))? {
                Heard::Silence => {}
                heard => return Ok(heard),
            }
        }
    }

    fn warn(&mut self, left: Duration) -> io::Result<()> {
        if std::mem::replace(&mut self.is_warned, true) {
            return Ok(());
        }
        let warning = format!("Time! Move within {}, or you forfeit the game.", in_seconds(left));
        let bell = if io::stdout().is_terminal() { "\u{7}" } else { "" };
        writeln!(io::stdout(), "{bell}{}", style(warning).red().bold())
    }
}

/// The request after the game is over.
pub fn ask_afterwards(keyboard: &Keyboard, can_undo: bool) -> io::Result<Heard> {
    let commands = if can_undo { "save or undo" } else { "save" };
    Ok(match ask(keyboard, &format!("Type {commands}, or press Enter to leave:"), None)? {
        Heard::Request(Request::Nothing) => Heard::End,
        heard => heard,
    })
}

fn ask(keyboard: &Keyboard, prompt: &str, patience: Option<Duration>) -> io::Result<Heard> {
    let is_typed = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut output = io::stdout();
    write!(output, "{}{}", style(prompt).bold(), if is_typed { ' ' } else { '\n' })?;
    output.flush()?;
    let heard = keyboard.listen(patience)?;
    if is_typed && !matches!(heard, Heard::Request(_)) {
        writeln!(output)?;
    }
    Ok(heard)
}

/// Rounded up, so that a full clock shows as full.
fn in_seconds(time: Duration) -> humantime::FormattedDuration {
    humantime::format_duration(Duration::from_secs(time.as_secs_f64().ceil() as u64))
}
