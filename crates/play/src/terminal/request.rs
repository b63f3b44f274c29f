//! What a player types.

use std::io::{self, BufRead, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

/// The most bytes that a typed line may have.
const LONGEST: u64 = 4096;

pub const HELP: &str = "\
Type a move as its start and end, such as 11-15 or c3-d4. Where two captures
share them, add the squares landed on. To place a piece, type its square.
A king is drawn as a crown or a capital letter. The commands are:
  moves           list the legal moves
  hint            ask what the computer would play at full strength
  undo            take back your last move
  touch SQUARE    pick a piece up and see its moves; its square alone does too
  arrange SQUARE  handle a piece, having said that you are only arranging it
  board           draw the board again, with its FEN
  save [FILE]     add the game to a PDN file
  resign          give the game up
  quit            leave
  help            show this";

pub enum Request {
    /// Text that is no command, and so is meant as a move.
    Move(String),
    Touch(String),
    /// "Only arranging", with the square if one is given.
    Arrange(String),
    Moves,
    Hint,
    Undo,
    Board,
    Save(Option<PathBuf>),
    Resign,
    Help,
    Quit,
    Nothing,
    TooLong,
}

/// What came of waiting for a player.
pub enum Heard {
    Request(Request),
    Silence,
    End,
}

/// Standard input. A thread of its own reads it, so that a wait can end when the clock says.
pub struct Keyboard(Receiver<io::Result<Request>>);

impl Keyboard {
    pub fn new() -> Keyboard {
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            iter::from_fn(|| Request::read(&mut input).transpose())
                .try_for_each(|request| sender.send(request))
        });
        Keyboard(receiver)
    }

    pub fn listen(&self, patience: Option<Duration>) -> io::Result<Heard> {
        match self.0.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(request) => request.map(Heard::Request),
            Err(RecvTimeoutError::Timeout) => Ok(Heard::Silence),
            Err(RecvTimeoutError::Disconnected) => Ok(Heard::End),
        }
    }
}

impl Request {
    /// The next line of the input, unless that has ended.
    fn read(input: &mut impl BufRead) -> io::Result<Option<Request>> {
        let mut line = Vec::new();
        let length = input.take(LONGEST + 1).read_until(b'\n', &mut line)? as u64;
        if length > LONGEST && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            return Ok(Some(Request::TooLong));
        }
        Ok((length > 0).then(|| Request::parse(&String::from_utf8_lossy(&line))))
    }

    fn parse(line: &str) -> Request {
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Request::Nothing,
            ("touch", square) => Request::Touch(square.to_owned()),
            ("arrange" | "arranging" | "adjust" | "j'adoube", square) => {
                Request::Arrange(square.to_owned())
            }
            ("only", rest) if rest.to_lowercase().starts_with("arranging") => Request::parse(rest),
            ("moves", "") => Request::Moves,
            ("hint", "") => Request::Hint,
            ("undo", "") => Request::Undo,
            ("board", "") => Request::Board,
            ("save", "") => Request::Save(None),
            ("save", path) => Request::Save(Some(typed_path(path))),
            ("resign", "") => Request::Resign,
            ("help" | "?", _) => Request::Help,
            ("quit" | "exit", "") => Request::Quit,
            _ => Request::Move(line.to_owned()),
        }
    }
}

/// People type a path here as they would in a shell, with quotes or `~/`.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']);
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}
