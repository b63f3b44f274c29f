//! Moves as text: `11-15`, `15x22`, `c3-d4`, `d4` or `pass`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::names::excerpt;
use crate::{Game, Grid, Presentation, Route, SearchHints, Square};

/// The most bytes that a move's text may have.
const MAX_MOVE_BYTES: usize = 512;
/// The most moves that an error message lists.
const MAX_LISTED: usize = 12;
const CAPTURE_SIGNS: [char; 4] = ['x', 'X', ':', '×'];

/// Why a text names no legal move. The messages are worded for the player who typed it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The text does not name squares of this board.
    #[error("{0}")]
    Unreadable(String),
    /// The move breaks a rule.
    #[error("{0}")]
    Illegal(String),
    /// Several captures match the text. The list has their full names.
    #[error("that could be {}: give every square landed on", .0.join(" or "))]
    Ambiguous(Vec<String>),
}

/// The name of a legal move: its start and end. If another legal move has the same start and end,
/// the name gives every square landed on.
pub fn write<G: Game>(game: &G, position: &G::Position, played: G::Move) -> String {
    write_route(game.grid(), game.route(position, played), |route| {
        let has_same_ends = |other| other != played && game.ends(position, other) == route.ends();
        game.moves(position).into_iter().any(has_same_ends)
    })
}

/// Every legal move with its [name](write()). Where captures are many, this is much quicker than
/// naming each in turn.
pub fn write_all<G: Game>(game: &G, position: &G::Position) -> Vec<(G::Move, String)> {
    let moves = game.moves(position);
    let mut moves_per_ends = FxHashMap::<_, usize>::default();
    for &played in &moves {
        *moves_per_ends.entry(game.ends(position, played)).or_default() += 1;
    }
    let named = |played| {
        let route = game.route(position, played);
        (played, write_route(game.grid(), route, |route| moves_per_ends[&route.ends()] > 1))
    };
    moves.into_iter().map(named).collect()
}

/// The names of the moves of a line that starts from `position`.
pub fn write_line<G: Game>(game: &G, position: &G::Position, line: &[G::Move]) -> Vec<String> {
    let mut position = *position;
    let name_and_play = |&played: &G::Move| {
        let name = write(game, &position, played);
        position = game.play(&position, played);
        name
    };
    line.iter().map(name_and_play).collect()
}

/// Writes a route, leaving out its intermediate squares unless another move has the same ends.
fn write_route(grid: &Grid, mut route: Route, is_ambiguous: impl FnOnce(&Route) -> bool) -> String {
    if route.squares.len() > 2 && !is_ambiguous(&route) {
        route.squares.drain(1..route.squares.len() - 1);
    }
    join_squares(grid, &route)
}

fn join_squares(grid: &Grid, route: &Route) -> String {
    if route.squares.is_empty() {
        return "pass".to_owned();
    }
    let names: Vec<_> = route.squares.iter().map(|&square| grid.name(square)).collect();
    names.join(if route.captured.is_empty() { "-" } else { "x" })
}

/// The legal move that a text names. Draw counts are ignored.
///
/// Squares may be numbers or algebraic, joined by `-`, `x`, `:`, spaces or nothing (`a3b4`). A
/// capture may give any of its landings, and a start may be its file alone (`ab4`, `a:c5`).
pub fn read<G: Game>(game: &G, position: &G::Position, text: &str) -> Result<G::Move, MoveError> {
    let grid = game.grid();
    let text = &with_latin_squares(text);
    let (file, rest) = split_off_file(text);
    let squares = read_squares(grid, rest)?;
    let mut matching: Vec<_> = match file {
        None => resolve(game, position, &squares),
        Some(file) => {
            let starts = grid.squares().iter().filter(|start| start.file == file);
            starts
                .flat_map(|&start| resolve(game, position, &[&[start], &*squares].concat()))
                .collect()
        }
    };
    // Where capturing is optional, a king's step and a capture may have the same start and end.
    let captures = |(_, route): &(G::Move, Route)| !route.captured.is_empty();
    if text.contains(CAPTURE_SIGNS) && matching.iter().any(captures) {
        matching.retain(captures);
    }
    // A text that gives a complete route means that move, even if a longer route also matches.
    let exact = matching.iter().find(|(_, route)| file.is_none() && route.squares == squares);
    match (exact, matching.as_slice()) {
        (Some(&(played, _)), _) | (None, &[(played, _)]) => Ok(played),
        (None, []) => {
            let given = file.is_none().then_some(&*squares);
            Err(MoveError::Illegal(why_illegal(game, position, given)))
        }
        (None, _) => {
            let names = matching.iter().map(|(_, route)| join_squares(grid, route));
            Err(MoveError::Ambiguous(names.take(MAX_LISTED).collect()))
        }
    }
}

/// The legal moves that start on the first of `squares`, end on the last, and land on the others in
/// order.
fn resolve<G: Game>(game: &G, position: &G::Position, squares: &[Square]) -> Vec<(G::Move, Route)> {
    let ends = squares.first().copied().zip(squares.last().copied());
    let via = squares.get(1..squares.len().saturating_sub(1)).unwrap_or_default();
    let with_route = |played| {
        if game.ends(position, played) != ends {
            return None;
        }
        let route = game.routes(position, played, via, 1).pop()?;
        (route.squares.len().min(2) == squares.len().min(2)).then_some((played, route))
    };
    game.moves(position).into_iter().filter_map(with_route).collect()
}

/// Splits a short move such as `ab4`, which Russian books use, into the file of its start and the
/// rest. Other texts have no file.
fn split_off_file(text: &str) -> (Option<u8>, &str) {
    let text = text.trim();
    let is_file = |c: char| c.is_ascii_lowercase() && !is_separator(c);
    match text.strip_prefix(is_file).map(|rest| rest.trim_start_matches(is_separator)) {
        Some(rest) if matches!(rest.as_bytes(), [b'a'..=b'w', b'0'..=b'9', ..]) => {
            (Some(text.as_bytes()[0] - b'a'), rest)
        }
        _ => (None, text),
    }
}

/// Whether a character is white space, or an invisible one left by pasting text or joining files.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The Latin letter that a Cyrillic one looks like, as in a move typed on a Russian keyboard. Any
/// other character stays as it is.
pub fn latin(c: char) -> char {
    if c.is_ascii() {
        return c;
    }
    let mut alike = "аАвВсСеЕнНкКхХ".chars().zip("aAbBcCeEhHkKxX".chars());
    alike.find(|&(cyrillic, _)| cyrillic == c).map_or(c, |(_, latin)| latin)
}

/// Replaces Cyrillic letters with the Latin ones that they look like. A text with any other
/// non-Latin letter is left alone, so that an error quotes it as it was typed.
pub(crate) fn with_latin_squares(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.chars().map(latin).any(|c| c.is_alphabetic() && !c.is_ascii()) {
        return text.into();
    }
    text.chars().map(latin).collect()
}

/// Whether a character may stand between two squares of a move.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || "-–".contains(c) || CAPTURE_SIGNS.contains(&c)
}

/// The squares that a move's text gives, whether or not it is legal; none for `pass`.
fn read_squares(grid: &Grid, text: &str) -> Result<Vec<Square>, MoveError> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("pass") {
        return Ok(Vec::new());
    }
    let mut rest = text.trim_start_matches(is_separator);
    if text.len() > MAX_MOVE_BYTES || !rest.contains(|c: char| c.is_ascii_digit()) {
        return Err(MoveError::Unreadable(format!("`{}` is not a move", excerpt(text))));
    }
    let mut squares = Vec::new();
    while !rest.is_empty() {
        let digits = rest.trim_start_matches(|c: char| !c.is_ascii_digit() && !is_separator(c));
        let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        squares.push(grid.read(&rest[..rest.len() - after.len()]).map_err(MoveError::Unreadable)?);
        rest = after.trim_start_matches(is_separator);
    }
    Ok(squares)
}

/// Tells the player why a move is illegal. `squares` is `None` for a short move such as `ab4`.
fn why_illegal<G: Game>(game: &G, position: &G::Position, squares: Option<&[Square]>) -> String {
    let grid = game.grid();
    let setup = game.setup(position);
    let moves = game.moves(position);
    let list = |moves: &[G::Move]| {
        let names = moves.iter().take(MAX_LISTED).map(|&played| write(game, position, played));
        let more = (moves.len() > MAX_LISTED).then(|| "…".to_owned());
        names.chain(more).collect::<Vec<_>>().join(", ")
    };
    let Some(&first) = moves.first() else { return "the game is over".to_owned() };
    let from = squares.and_then(<[Square]>::first);
    let rule = from.and_then(|&from| game.presentation().rule_against(position, from));
    let must_capture = game.search_hints().is_compulsory_capture(first);
    if let Some(rule) = rule.or(must_capture.then_some("you must capture")) {
        return format!("{rule}: {}", list(&moves));
    }
    let is_placement = game.route(position, first).squares.len() == 1;
    match squares {
        Some([]) => format!("you may not pass while you can move: {}", list(&moves)),
        Some(&[square]) if is_placement && setup.piece_on(square).is_some() => {
            format!("{} is taken", grid.name(square))
        }
        Some(&[from, ..]) if !is_placement => {
            let starts_here =
                |played: &G::Move| game.route(position, *played).squares.starts_with(&[from]);
            let own: Vec<_> = moves.iter().copied().filter(starts_here).collect();
            let from_name = grid.name(from);
            match setup.piece_on(from) {
                None => format!("there is no piece on {from_name}"),
                Some(piece) if piece.side != setup.to_move => {
                    format!("the piece on {from_name} is {}'s", piece.side)
                }
                Some(_) if own.is_empty() => format!("the piece on {from_name} cannot move"),
                Some(_) => format!("the piece on {from_name} can only play {}", list(&own)),
            }
        }
        _ => format!("the legal moves are {}", list(&moves)),
    }
}
