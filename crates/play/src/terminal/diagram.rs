//! The board, drawn in colour or in plain text.

use std::fmt;

use console::Style;
use crownhead_rules::{Game, Grid, History, Piece, Route, Setup, Side, Square};
use crownhead_session::has_red_pieces;

/// Indices into the standard palette of 256 terminal colours.
mod colour {
    pub const BLACK: u8 = 16;
    pub const WHITE: u8 = 231;
    pub const RED: u8 = 160;
    pub const NAME: u8 = 238;
    pub const UNUSED: u8 = 230;
    pub const DARK: u8 = 108;
    pub const LIGHT: u8 = 144;
    pub const LAST_MOVE: u8 = 179;
}

pub struct Diagram<'a> {
    grid: &'a Grid,
    setup: Setup,
    last_move: Route,
    is_turned: bool,
    white: u8,
}

impl<'a> Diagram<'a> {
    /// The position now, as `viewer` sees it from behind their own pieces.
    pub fn new<G: Game>(game: &'a G, history: &History<G>, viewer: Side) -> Diagram<'a> {
        let last = history.moves().iter().zip(history.positions()).next_back();
        let sides_have_ends = !game.setup(&game.start()).pieces.is_empty();
        Diagram {
            grid: game.grid(),
            setup: game.setup(history.position()),
            last_move: last.map(|(&played, before)| game.route(before, played)).unwrap_or_default(),
            is_turned: viewer == Side::Black && sides_have_ends,
            white: if has_red_pieces(game) { colour::RED } else { colour::WHITE },
        }
    }

    /// Turns the board round if `is_turned` is set.
    pub fn turned(self, is_turned: bool) -> Diagram<'a> {
        Diagram { is_turned: self.is_turned != is_turned, ..self }
    }

    /// How a piece of this side looks.
    pub fn legend(&self, side: Side) -> String {
        let piece = self.setup.pieces_of(side).next().map_or(Piece::man(side), |(_, piece)| piece);
        if console::colors_enabled() {
            let style = Style::new().on_color256(colour::DARK).color256(self.foreground(side));
            style.apply_to(format!(" {} ", symbol(piece))).to_string()
        } else {
            format!("({})", piece.letter())
        }
    }

    fn foreground(&self, side: Side) -> u8 {
        if side == Side::White { self.white } else { colour::BLACK }
    }

    /// The squares, row by row from the top left.
    fn rows(&self) -> Vec<Vec<Square>> {
        let order = |length: u8, backwards: bool| {
            (0..length).map(move |index| if backwards { length - 1 - index } else { index })
        };
        let row = |rank| {
            order(self.grid.files(), self.is_turned).map(|file| Square::new(file, rank)).collect()
        };
        order(self.grid.ranks(), !self.is_turned).map(row).collect()
    }

    fn name(&self, square: Square) -> Option<String> {
        self.grid.number(square).map(|_| self.grid.name(square))
    }

    /// Draws a row without colour: the pieces, and beside them the names of the squares.
    fn plain_row(&self, row: &[Square]) -> String {
        let piece = |&square: &Square| {
            let empty = if self.name(square).is_some() { '.' } else { ' ' };
            format!(" {}", self.setup.piece_on(square).map_or(empty, Piece::letter))
        };
        let width = if self.grid.ranks() > 9 && !self.grid.writes_numbers() { 4 } else { 3 };
        let name = |&square: &Square| format!("{:>width$}", self.name(square).unwrap_or_default());
        let pieces: String = row.iter().map(piece).collect();
        let names: String = row.iter().map(name).collect();
        format!("  |{pieces} |  {names}").trim_end().to_owned()
    }

    /// Draws a row as two lines, which makes the cells about square. Each cell has its name above
    /// its piece.
    fn coloured_row(&self, row: &[Square]) -> String {
        let paint = |square, foreground, text: String| {
            let style = Style::new().on_color256(self.background(square)).color256(foreground);
            style.apply_to(text).to_string()
        };
        let name = |&square: &Square| {
            paint(square, colour::NAME, format!("{:5}", self.name(square).unwrap_or_default()))
        };
        let piece = |&square: &Square| {
            let empty = if self.last_move.captured.contains(&square) { '×' } else { ' ' };
            let piece = self.setup.piece_on(square);
            let foreground = piece.map_or(colour::NAME, |piece| self.foreground(piece.side));
            paint(square, foreground, format!("{:^5}", piece.map_or(empty, symbol)))
        };
        let names: String = row.iter().map(name).collect();
        let pieces: String = row.iter().map(piece).collect();
        format!("  {names}\n  {pieces}")
    }

    fn background(&self, square: Square) -> u8 {
        if self.grid.number(square).is_none() {
            colour::UNUSED
        } else if self.last_move.squares.contains(&square) {
            colour::LAST_MOVE
        } else if self.grid.has_numbers() || (square.file + square.rank).is_multiple_of(2) {
            colour::DARK
        } else {
            colour::LIGHT
        }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let draw = if console::colors_enabled() { Self::coloured_row } else { Self::plain_row };
        self.rows().iter().try_for_each(|row| writeln!(formatter, "{}", draw(self, row)))
    }
}

fn symbol(piece: Piece) -> char {
    if piece.king { '♛' } else { '●' }
}
