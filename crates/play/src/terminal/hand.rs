//! A person's hand during one turn: the piece in it, and whether that piece must move.

use crownhead_rules::notation::{self, MoveError};
use crownhead_rules::{Game, Grid, Square};

use crate::table_rules::Touched;

pub struct Hand<'a, G: Game> {
    game: &'a G,
    position: G::Position,
    /// Whether touch and move is in force.
    is_strict: bool,
    held: Option<Touched>,
    /// Whether "only arranging" has been said of the next touch.
    is_arranging: bool,
}

impl<'a, G: Game> Hand<'a, G> {
    pub fn new(game: &'a G, position: G::Position, is_strict: bool) -> Hand<'a, G> {
        Hand { game, position, is_strict, held: None, is_arranging: false }
    }

    /// The moves that are still open.
    pub fn moves(&self) -> Vec<G::Move> {
        match self.bound() {
            Some(touched) => touched.moves(self.game, &self.position),
            None => self.game.moves(&self.position),
        }
    }

    /// The move that a text makes, or else the answer to it. A piece's square alone touches the
    /// piece, and so does a move that it cannot make.
    pub fn attempt(&mut self, text: &str) -> Result<G::Move, String> {
        let read = |text: &str| notation::read(self.game, &self.position, text);
        let (start, rest) = first_square(self.game.grid(), text);
        let from_hand = self.held.filter(|_| rest.is_empty()).and_then(|Touched(held)| {
            read(&format!("{}-{text}", self.game.grid().name(held))).ok()
        });
        match from_hand.map_or_else(|| read(text), Ok) {
            Ok(played) => {
                let check = |touched: Touched| touched.check(self.game, &self.position, played);
                self.bound().map_or(Ok(()), check).map(|()| played).map_err(sorry)
            }
            Err(MoveError::Unreadable(cause)) => {
                Err(format!("Sorry, {cause}. Try moves, or help."))
            }
            Err(cause) => Err(match (self.bound(), start.and_then(|start| self.piece(start))) {
                (Some(bound), piece) if piece != Some(bound) => sorry(self.duty(bound)),
                (_, Some(_)) if rest.is_empty() => self.touch(text),
                (None, Some(piece)) if self.is_strict => {
                    format!("{}\n{}", sorry(cause), self.take(piece))
                }
                _ => sorry(cause),
            }),
        }
    }

    /// Picks up the piece on a square, and says what follows from that.
    pub fn touch(&mut self, text: &str) -> String {
        let (Some(square), "") = first_square(self.game.grid(), text) else {
            return sorry("that needs the square of one of your pieces");
        };
        match (self.bound(), self.piece(square)) {
            (Some(bound), _) => sorry(self.duty(bound)),
            (None, Some(piece)) => self.take(piece),
            (None, None) => {
                self.is_arranging = false;
                format!("You have no piece on {} that can move.", self.game.grid().name(square))
            }
        }
    }

    /// Says "only arranging" of the piece on a square, or with no square, of the next one touched.
    pub fn arrange(&mut self, text: &str) -> String {
        if let Some(bound) = self.bound() {
            return sorry(format_args!("that must be said beforehand: {}", self.duty(bound)));
        }
        self.is_arranging = true;
        match text {
            "" => "Only arranging: the next piece that you touch need not move.".to_owned(),
            square => self.touch(square),
        }
    }

    fn take(&mut self, piece: Touched) -> String {
        let (square, moves) =
            (self.game.grid().name(piece.0), piece.names(self.game, &self.position));
        if std::mem::take(&mut self.is_arranging) {
            return format!("You only arrange the piece on {square}. It could play {moves}.");
        }
        self.held = Some(piece);
        if self.is_strict {
            format!("Touch and move: {}", self.duty(piece))
        } else {
            format!("The piece on {square} can play {moves}.")
        }
    }

    fn piece(&self, square: Square) -> Option<Touched> {
        Touched::new(self.game, &self.position, square)
    }

    fn bound(&self) -> Option<Touched> {
        self.held.filter(|_| self.is_strict)
    }

    fn duty(&self, touched: Touched) -> String {
        touched.duty(self.game, &self.position)
    }
}

fn sorry(cause: impl std::fmt::Display) -> String {
    format!("Sorry, {cause}")
}

/// The square that a text opens with, by number or algebraically, and the rest of the text.
fn first_square<'t>(grid: &Grid, text: &'t str) -> (Option<Square>, &'t str) {
    let digits = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let name = &text[..text.len() - rest.len()];
    let square = match name.parse() {
        Ok(number) => grid.numbered(number).filter(|_| grid.has_numbers()),
        Err(_) => {
            grid.squares().iter().copied().find(|at| at.to_string().eq_ignore_ascii_case(name))
        }
    };
    (square, rest)
}
