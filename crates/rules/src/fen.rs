//! Positions as text: `B:W21-32:B1-12` is the side to move, then each side's squares.
//!
//! Reading accepts what other programs write: ranges, algebraic squares, leading zeros, a final
//! dot, quotes, spaces, lower case, Cyrillic letters that look like Latin ones, an empty or missing
//! list, a whole `[FEN "…"]` tag, py-draughts' doubled side to move, and lidraughts' trailing
//! `:H0:F1:+0+0`.

use crate::names::excerpt;
use crate::notation::{is_blank, with_latin_squares};
use crate::{Game, Grid, Piece, Presentation, Setup, SetupError, Side, Square};

/// The most bytes that a FEN may have.
pub const MAX_BYTES: usize = 4096;

/// The position as a FEN of plain lists, in the order of the squares' numbers.
pub fn write<G: Game>(game: &G, position: &G::Position) -> String {
    let grid = game.grid();
    write_lists(grid, &game.setup(position), |square| match grid.number(square) {
        Some(number) if grid.has_numbers() => number.to_string(),
        _ => square.to_string(),
    })
}

/// The position as a FEN of plain lists, followed by Frisian's king counts if there are any.
pub fn write_with_counts<G: Game>(game: &G, position: &G::Position) -> String {
    write(game, position) + &game.presentation().fen_suffix(position)
}

/// The FEN for a game file: it names squares as the moves do, and has Frisian's king counts.
pub fn write_for_file<G: Game>(game: &G, position: &G::Position) -> String {
    let grid = game.grid();
    let lists = write_lists(grid, &game.setup(position), |square| grid.name(square));
    lists + &game.presentation().fen_suffix(position)
}

fn write_lists(grid: &Grid, setup: &Setup, name: impl Fn(Square) -> String) -> String {
    let list = |side: Side| {
        let entries = grid.squares().iter().filter_map(|&square| {
            let piece = setup.piece_on(square).filter(|piece| piece.side == side)?;
            Some(if piece.king { format!("K{}", name(square)) } else { name(square) })
        });
        entries.collect::<Vec<_>>().join(",")
    };
    let to_move = if setup.to_move == Side::White { 'W' } else { 'B' };
    format!("{to_move}:W{}:B{}", list(Side::White), list(Side::Black))
}

/// The position that a FEN describes, with all draw counts at zero.
pub fn read<G: Game>(game: &G, text: &str) -> Result<G::Position, SetupError> {
    let setup = read_setup(game, text)?;
    let mut position = game.position(&setup)?;
    for (side, run) in Side::BOTH.into_iter().zip(split(text)?.king_runs) {
        if !run.starts_with('0') {
            game.presentation().read_fen_count(&mut position, side, &run)?;
        }
    }
    Ok(position)
}

/// The pieces that a FEN lists, whether or not they are a position of the game.
pub fn read_setup<G: Game>(game: &G, text: &str) -> Result<Setup, SetupError> {
    let FenParts { to_move, entries, .. } = split(text)?;
    let unknown = || SetupError::new("the side to move is `?`: write W or B to play from here");
    let mut setup = Setup { to_move: to_move.ok_or_else(unknown)?, pieces: Vec::new() };
    let grid = game.grid();
    let algebraic = entries.iter().any(|(_, entry)| {
        let square = entry.strip_prefix(['k', 'K']).unwrap_or(entry);
        square.starts_with(|c: char| c.is_ascii_alphabetic())
    });
    for (side, entry) in &entries {
        let (king, squares) = strip_king_prefix(grid, entry, algebraic);
        let squares = expand_range(grid, squares).map_err(SetupError::new)?;
        let piece = Piece { side: *side, king };
        setup.pieces.extend(squares.into_iter().map(|square| (square, piece)));
    }
    setup.check(grid, usize::MAX)?;
    Ok(setup)
}

/// Checks that the text has the form of a FEN, whatever its game.
pub fn check_syntax(text: &str) -> Result<(), SetupError> {
    split(text).map(drop)
}

/// A FEN split into its parts, which needs no knowledge of the game.
struct FenParts {
    /// The side to move, or `None` for `?`.
    to_move: Option<Side>,
    /// Each item of the two lists, such as `K7` or `21-32`.
    entries: Vec<(Side, String)>,
    /// Frisian's king counts, Black's first.
    king_runs: [String; 2],
}

fn split(text: &str) -> Result<FenParts, SetupError> {
    if text.len() > MAX_BYTES {
        return Err(SetupError::new(format!("a FEN has at most {MAX_BYTES} bytes")));
    }
    let malformed = |cause: &str| {
        SetupError::new(format!("`{}` is no FEN: {cause}, as in B:W21-32:B1-12", excerpt(text)))
    };
    let text = with_latin_squares(text);
    let mut fields = strip_wrapping(&text).split(':').map(str::trim);
    // py-draughts writes `W:`, or the side to move, and then a whole FEN.
    let is_list = |field: &str| field.starts_with(['W', 'w', 'B', 'b']);
    let head: Vec<_> = fields.clone().take(4).collect();
    if let ["W", "W" | "B", first, second] | ["B", "B", first, second] = head[..]
        && is_list(first)
        && is_list(second)
    {
        fields.next();
    }
    let mut king_runs = ["0"; 2].map(str::to_owned);
    let to_move = match fields.next().unwrap_or_default() {
        "W" | "w" => Some(Side::White),
        "B" | "b" => Some(Side::Black),
        "?" => None,
        _ => return Err(malformed("it starts with the side to move")),
    };
    // Problem collections have `W::` for an empty board.
    if fields.clone().eq(["", ""]) {
        return Ok(FenParts { to_move, entries: Vec::new(), king_runs });
    }
    let mut entries = Vec::new();
    let mut listed = [false; 2];
    for field in fields.filter(|field| !field.is_empty()) {
        let (letter, list) = field.split_at_checked(1).unwrap_or_default();
        let side = match letter {
            "W" | "w" => Side::White,
            "B" | "b" => Side::Black,
            "H" | "h" | "F" | "f" if list.bytes().all(|byte| byte.is_ascii_digit()) => continue,
            "+" => {
                let is_run = |run: &str| {
                    (1..=4).contains(&run.len()) && run.chars().all(|c| c.is_ascii_alphanumeric())
                };
                let runs = list.split_once('+').map(<[_; 2]>::from);
                let runs = runs.filter(|runs| runs.iter().all(|run| is_run(run)));
                let runs = runs.ok_or_else(|| malformed("its king counts are not like +0+0"))?;
                king_runs = runs.map(str::to_owned);
                continue;
            }
            _ => return Err(malformed("each list of squares starts with W or B")),
        };
        if std::mem::replace(&mut listed[side.index()], true) {
            return Err(malformed("each side has one list"));
        }
        for entry in list.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let stripped = strip_spaces(entry).ok_or_else(|| {
                SetupError::new(format!("`{}` is not a square or a range", excerpt(entry)))
            })?;
            entries.push((side, stripped));
        }
    }
    if listed == [false; 2] {
        return Err(malformed("it lists each side's squares"));
    }
    Ok(FenParts { to_move, entries, king_runs })
}

/// A FEN without its quotes, its final dot, and the tag around it.
fn strip_wrapping(text: &str) -> &str {
    let padding = |c: char| is_blank(c) || "\"'“”‘’.".contains(c);
    let text = text.trim_matches(padding);
    let tag = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    match tag.and_then(|tag| tag.trim_start().split_at_checked("FEN".len())) {
        Some((name, value)) if name.eq_ignore_ascii_case("FEN") => value.trim_matches(padding),
        _ => text,
    }
}

/// Removes the spaces from an item of a list, or returns `None` if the item is malformed. A space
/// within a number is refused, since `1 2` may be a missing comma.
fn strip_spaces(entry: &str) -> Option<String> {
    let end = |end: &str| {
        let digits = end.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c.is_whitespace());
        let letters: String = end[..end.len() - digits.len()].split_whitespace().collect();
        let digits = digits.trim_end();
        let number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        (number && letters.len() <= 2).then(|| letters + digits)
    };
    match entry.split_once('-') {
        Some((first, last)) => Some(format!("{}-{}", end(first)?, end(last)?)),
        None => end(entry),
    }
}

/// Splits the `K` of a king from an item, and says whether there was one. On a board with a k-file,
/// `k5` is a square in a FEN of algebraic squares, and a king in a FEN of numbers.
fn strip_king_prefix<'a>(grid: &Grid, entry: &'a str, algebraic: bool) -> (bool, &'a str) {
    let Some(rest) = entry.strip_prefix(['k', 'K']) else { return (false, entry) };
    let on_k_file = grid.files() > 10
        && rest.starts_with(|c: char| c.is_ascii_digit())
        && (!grid.has_numbers() || (algebraic && entry.starts_with('k')));
    if on_k_file { (false, entry) } else { (true, rest) }
}

/// The squares of an item, which is one square or a range.
fn expand_range(grid: &Grid, entry: &str) -> Result<Vec<Square>, String> {
    let Some((first, last)) = entry.split_once('-') else { return Ok(vec![grid.read(entry)?]) };
    // In `K1-K11` the second K marks a king, like the first, and is not the k-file.
    let in_numbers = first.starts_with(|c: char| c.is_ascii_digit());
    let last = last.strip_prefix(['k', 'K']).filter(|_| in_numbers).unwrap_or(last);
    let number = |name| grid.read(name).map(|square| grid.number(square).unwrap_or_default());
    let numbers = number(first)?..=number(last)?;
    if numbers.is_empty() {
        return Err(format!("the range {} runs backwards", excerpt(entry)));
    }
    Ok(numbers.filter_map(|number| grid.numbered(number)).collect())
}
