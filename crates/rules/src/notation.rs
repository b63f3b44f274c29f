//! Moves as text: `11-15`, `15x22`, `c3-d4`, `d4` or `pass`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::names::excerpt;
use crate::{Game, Grid, Presentation, Route, SearchHints, Square};

/// The most bytes that a move's text may have.
const LONGEST: usize = 512;
const CAPTURE_SIGNS: [char; 4] = ['x', 'X', ':', '×'];

/// Why a text names no legal move. The messages are worded for the player who typed it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The text is no move on this board.
    #[error("{0}")]
    Unreadable(String),
    /// The move breaks a rule.
    #[error("{0}")]
    Illegal(String),
    /// Several captures fit; these are their full names.
    #[error("that could be {}: give every square landed on", .0.join(" or "))]
    Ambiguous(Vec<String>),
}

/// The name of a legal move: its start and end, and every landing if another move shares those.
pub fn write<G: Game>(game: &G, position: &G::Position, played: G::Move) -> String {
    name(game.grid(), game.route(position, played), |route| {
        let twin = |other| other != played && game.ends(position, other) == route.ends();
        game.moves(position).into_iter().any(twin)
    })
}

/// Every legal move with its [name](write()). Where captures are many, this is much quicker than
/// naming each in turn.
pub fn write_all<G: Game>(game: &G, position: &G::Position) -> Vec<(G::Move, String)> {
    let moves = game.moves(position);
    let mut sharing = FxHashMap::<_, usize>::default();
    for &played in &moves {
        *sharing.entry(game.ends(position, played)).or_default() += 1;
    }
    let named = |played| {
        let route = game.route(position, played);
        (played, name(game.grid(), route, |route| sharing[&route.ends()] > 1))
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

fn name(grid: &Grid, mut route: Route, has_twin: impl FnOnce(&Route) -> bool) -> String {
    if route.squares.len() > 2 && !has_twin(&route) {
        route.squares.drain(1..route.squares.len() - 1);
    }
    spell(grid, &route)
}

fn spell(grid: &Grid, route: &Route) -> String {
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
    let mut fits: Vec<_> = match file {
        None => fitting(game, position, &squares),
        Some(file) => {
            let starts = grid.squares().iter().filter(|start| start.file == file);
            starts
                .flat_map(|&start| fitting(game, position, &[&[start], &*squares].concat()))
                .collect()
        }
    };
    // Where capturing is optional, a king's step may have the ends of a capture.
    let captures = |(_, route): &(G::Move, Route)| !route.captured.is_empty();
    if text.contains(CAPTURE_SIGNS) && fits.iter().any(captures) {
        fits.retain(captures);
    }
    // A whole route has no longer spelling, so it means its own move even inside a longer one.
    let whole = fits.iter().find(|(_, route)| file.is_none() && route.squares == squares);
    match (whole, fits.as_slice()) {
        (Some(&(played, _)), _) | (None, &[(played, _)]) => Ok(played),
        (None, []) => {
            let given = file.is_none().then_some(&*squares);
            Err(MoveError::Illegal(explain(game, position, given)))
        }
        (None, _) => Err(MoveError::Ambiguous(
            fits.iter().take(LISTED).map(|(_, route)| spell(grid, route)).collect(),
        )),
    }
}

/// The legal moves that start and end as these squares do, and land on those between.
fn fitting<G: Game>(game: &G, position: &G::Position, squares: &[Square]) -> Vec<(G::Move, Route)> {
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

/// The file of a short move's start, as Russian books give it, and the squares after it.
fn split_off_file(text: &str) -> (Option<u8>, &str) {
    let text = text.trim();
    let is_file = |c: char| c.is_ascii_lowercase() && !joins(c);
    match text.strip_prefix(is_file).map(|rest| rest.trim_start_matches(joins)) {
        Some(rest) if matches!(rest.as_bytes(), [b'a'..=b'w', b'0'..=b'9', ..]) => {
            (Some(text.as_bytes()[0] - b'a'), rest)
        }
        _ => (None, text),
    }
}

/// White space, and the unseen characters that pasting or joining files leaves within a text.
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

/// A word of another script is left alone, so that an error quotes it as it was typed.
pub(crate) fn with_latin_squares(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.chars().map(latin).any(|c| c.is_alphabetic() && !c.is_ascii()) {
        return text.into();
    }
    text.chars().map(latin).collect()
}

fn joins(c: char) -> bool {
    c.is_whitespace() || "-–".contains(c) || CAPTURE_SIGNS.contains(&c)
}

/// The squares that a move's text gives, whether or not it is legal; none for `pass`.
fn read_squares(grid: &Grid, text: &str) -> Result<Vec<Square>, MoveError> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("pass") {
        return Ok(Vec::new());
    }
    let mut rest = text.trim_start_matches(joins);
    if text.len() > LONGEST || !rest.contains(|c: char| c.is_ascii_digit()) {
        return Err(MoveError::Unreadable(format!("`{}` is not a move", excerpt(text))));
    }
    let mut squares = Vec::new();
    while !rest.is_empty() {
        let digits = rest.trim_start_matches(|c: char| !c.is_ascii_digit() && !joins(c));
        let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        squares.push(grid.read(&rest[..rest.len() - after.len()]).map_err(MoveError::Unreadable)?);
        rest = after.trim_start_matches(joins);
    }
    Ok(squares)
}

/// How many moves an error lists.
const LISTED: usize = 12;

/// A short move has no `squares`.
fn explain<G: Game>(game: &G, position: &G::Position, squares: Option<&[Square]>) -> String {
    let grid = game.grid();
    let setup = game.setup(position);
    let moves = game.moves(position);
    let list = |moves: &[G::Move]| {
        let names = moves.iter().take(LISTED).map(|&played| write(game, position, played));
        let more = (moves.len() > LISTED).then(|| "…".to_owned());
        names.chain(more).collect::<Vec<_>>().join(", ")
    };
    let Some(&first) = moves.first() else { return "the game is over".to_owned() };
    let from = squares.and_then(<[Square]>::first);
    let rule = from.and_then(|&from| game.presentation().rule_against(position, from));
    if let Some(rule) = rule.or(game.search_hints().is_capture(first).then_some("you must capture"))
    {
        return format!("{rule}: {}", list(&moves));
    }
    let places = game.route(position, first).squares.len() == 1;
    match squares {
        Some([]) => format!("you may not pass while you can move: {}", list(&moves)),
        Some(&[square]) if places && setup.piece_on(square).is_some() => {
            format!("{} is taken", grid.name(square))
        }
        Some(&[from, ..]) if !places => {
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
