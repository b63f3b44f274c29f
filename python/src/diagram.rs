//! A board as text, and as a picture for a notebook. White is at the bottom.

use crownhead::{Game, Grid, History, Piece, Side, Square};

/// The side of a square in the picture, in pixels.
const CELL: u32 = 40;

pub fn text<G: Game>(game: &G, position: &G::Position) -> String {
    let grid = game.grid();
    let setup = game.setup(position);
    let symbol = |square| match setup.piece_on(square) {
        Some(piece) => piece.letter(),
        None if grid.number(square).is_some() => '.',
        None => ' ',
    };
    let row = |rank| {
        let symbols = (0..grid.files()).flat_map(|file| [symbol(Square::new(file, rank)), ' ']);
        symbols.collect::<String>().trim_end().to_owned()
    };
    (0..grid.ranks()).rev().map(row).collect::<Vec<_>>().join("\n")
}

pub fn svg<G: Game>(game: &G, history: &History<G>) -> String {
    let grid = game.grid();
    let last_move = history.moves().split_last();
    let last_route =
        last_move.map(|(&played, earlier)| game.route(&history.positions()[earlier.len()], played));
    let marked = last_route.unwrap_or_default().squares;
    let squares = grid.squares().iter().map(|at| square(grid, *at, marked.contains(at)));
    let pieces = game.setup(history.position()).pieces.into_iter();
    let shapes: String = squares.chain(pieces.map(|(at, it)| piece(grid, at, it))).collect();
    let [width, height] = [grid.files(), grid.ranks()].map(|cells| CELL * u32::from(cells));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="8"><rect width="{width}" height="{height}" fill="#eedab6"/>{shapes}</svg>"##
    )
}

fn corner(grid: &Grid, square: Square) -> [u32; 2] {
    [square.file, grid.ranks() - 1 - square.rank].map(|cells| CELL * u32::from(cells))
}

fn square(grid: &Grid, at: Square, is_marked: bool) -> String {
    let is_dark = grid.has_numbers() || (at.file + at.rank).is_multiple_of(2);
    let fill = match (is_marked, is_dark) {
        (true, _) => "#c9b34a",
        (false, true) => "#ad7d55",
        (false, false) => "#eedab6",
    };
    let [x, y] = corner(grid, at);
    let name = grid.name(at);
    format!(
        r##"<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{fill}"/><text x="{x}" y="{y}" dx="1" dy="8" fill="#2b2826">{name}</text>"##
    )
}

fn piece(grid: &Grid, at: Square, piece: Piece) -> String {
    let [x, y] = corner(grid, at).map(|edge| edge + CELL / 2);
    let fill = if piece.side == Side::Black { "#33302d" } else { "#f8f1df" };
    let crown = if piece.king {
        format!(r##"<path d="M{x} {y}m-8 5l-1-10 5 4 4-6 4 6 5-4-1 10z" fill="#d9a521"/>"##)
    } else {
        String::new()
    };
    format!(r##"<circle cx="{x}" cy="{y}" r="14" fill="{fill}" stroke="#181615"/>{crown}"##)
}
