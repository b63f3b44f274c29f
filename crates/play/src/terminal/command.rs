//! The commands that a player types.

use std::path::PathBuf;

pub const HELP: &str = "\
Type a move as its start and end, such as 11-15 or c3-d4. Where two captures
share them, add the squares landed on. To place a piece, type its square.
A king is drawn as a crown or a capital letter. The commands are:
  moves           list the legal moves
  list            list the moves that have been played
  hint            ask what the computer would play at full strength
  undo            take back your last move
  touch SQUARE    pick a piece up and see its moves; its square alone does too
  arrange SQUARE  handle a piece, having said that you are only arranging it
  board           draw the board again, with its FEN
  flip            turn the board round
  rules           show the rules of this game
  save [FILE]     add the game to a PDN file
  draw            offer a draw
  resign          give the game up
  quit            leave
  help            show this";

pub enum UserCommand {
    /// Text that is no command, and so is meant as a move.
    Move(String),
    Touch(String),
    /// "Only arranging", with the square if one is given.
    Arrange(String),
    Moves,
    List,
    Hint,
    Undo,
    Board,
    Flip,
    Rules,
    Save(Option<PathBuf>),
    Draw,
    Resign,
    Help,
    Quit,
    Nothing,
    TooLong,
}

impl UserCommand {
    pub fn parse(line: &str) -> UserCommand {
        let line = line.trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Self::Nothing,
            ("touch", square) => Self::Touch(square.to_owned()),
            ("arrange" | "arranging" | "adjust" | "j'adoube", square) => {
                Self::Arrange(square.to_owned())
            }
            ("only", rest) if rest.to_lowercase().starts_with("arranging") => Self::parse(rest),
            ("moves", "") => Self::Moves,
            ("list" | "history", "") => Self::List,
            ("hint", "") => Self::Hint,
            ("undo", "") => Self::Undo,
            ("board", "") => Self::Board,
            ("flip", "") => Self::Flip,
            ("rules", "") => Self::Rules,
            ("draw", "") => Self::Draw,
            ("save", "") => Self::Save(None),
            ("save", path) => Self::Save(Some(typed_path(path))),
            ("resign", "") => Self::Resign,
            ("help" | "?", _) => Self::Help,
            ("quit" | "exit", "") => Self::Quit,
            _ => Self::Move(line.to_owned()),
        }
    }
}

/// People type a path here as they would in a shell, with quotes or `~/`.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']);
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| text.into())
}
