//! The draughts games: one bitboard move generator, driven by each game's `Rules`.
//!
//! This file generates steps, and `captures.rs` generates captures. `variant.rs`, in the folder
//! above, lists what it takes to add a rule option.

mod captures;
mod directions;
mod draws;
mod endings;
mod king_runs;
mod position;
mod presentation;
mod resolve;
mod retrograde;
mod route;
pub(crate) mod rules;
mod rules_text;
mod search_hints;
mod start;

pub use position::{Move, Position};
pub use resolve::VariantError;
pub(crate) use rules::Rules;

pub use crate::variant::{CapturePriority, Crowning, Goal, MenCapture, Variant};

use crate::{
    Bitboard, Board, Direction, Game, Grid, Outcome, Presentation, Route, SearchHints, Setup,
    SetupError, Side, Square, mix,
};
use directions::Directions;
use king_runs::KingRun;
use position::Counts;

/// A draughts game on bitboards of type `B`. [`AnyGame`](crate::AnyGame) makes them.
#[derive(Clone, Debug)]
pub struct Draughts<B> {
    name: String,
    rules: Rules,
    variant: Option<Variant>,
    board: Board<B>,
    start: Position<B>,
    /// The squares on which each side's men are crowned.
    crowning: [B; 2],
    alternate_rows: [B; 2],
    long_diagonal: B,
    /// The highest bit that is a square.
    last_bit: u8,
    directions: [Directions<B>; 2],
    max_pieces: u32,
}

impl<B: Bitboard> Draughts<B> {
    pub(crate) fn new(name: String, rules: Rules, variant: Option<Variant>) -> Draughts<B> {
        let board = Board::<B>::new(Grid::new(rules.size, rules.pattern));
        let directions = Side::BOTH.map(|side| Directions::new(&rules, &board, side));
        let rows = |rows: std::ops::Range<u8>| {
            Side::BOTH.map(|side| board.select(|square| rows.contains(&rules.row(side, square))))
        };
        let men = rows(rules.empty_rows..rules.empty_rows + rules.rows);
        let crowning = rows(rules.size - 1..rules.size);
        let alternate_rows =
            Side::BOTH.map(|side| board.select(|square| rules.row(side, square).is_multiple_of(2)));
        let start = Position::new(rules.first, men, B::EMPTY);
        let max_pieces = start.pieces(Side::White).count();
        let long_diagonal = board.select(|square| square.file == square.rank);
        let last_bit = board.all().bits().last().unwrap_or_default();
        Draughts {
            name,
            rules,
            variant,
            board,
            start,
            crowning,
            alternate_rows,
            long_diagonal,
            last_bit,
            directions,
            max_pieces,
        }
    }

    /// The layout of the squares.
    #[inline]
    pub fn board(&self) -> &Board<B> {
        &self.board
    }

    /// What a side plays for.
    #[inline]
    pub fn goal(&self) -> Goal {
        self.rules.goal
    }

    /// Whether kings move any distance.
    #[inline]
    pub fn kings_fly(&self) -> bool {
        self.rules.flying_kings
    }

    /// The directions in which any piece steps.
    #[inline]
    pub fn step_directions(&self) -> &[Direction] {
        self.rules.king_steps
    }

    /// How many plies without progress draw the game.
    #[inline]
    pub fn draw_plies(&self) -> u16 {
        self.rules.draw_plies
    }

    /// The number of plies without progress at which a network's input for that count is at its
    /// maximum. It is the draw limit that the game was first released with, so that stored networks
    /// keep the inputs that they were trained on.
    #[inline]
    pub fn reversible_plies_scale(&self) -> u16 {
        self.rules.former_draw_plies.unwrap_or(self.rules.draw_plies)
    }

    /// The most pieces that a side can have: those that it starts with.
    #[inline]
    pub fn max_pieces(&self) -> u32 {
        self.max_pieces
    }

    /// How many forward steps a square lies from a side's own end of the board.
    pub fn row(&self, side: Side, square: Square) -> u8 {
        self.rules.row(side, square)
    }

    /// The squares on which a side's men are crowned.
    #[inline]
    pub fn crowning_squares(&self, side: Side) -> B {
        self.crowning[side.index()]
    }

    /// A side's back row and every second row from it: the "system" that players count pieces in
    /// to see who has the opposition.
    #[inline]
    pub fn alternate_rows(&self, side: Side) -> B {
        self.alternate_rows[side.index()]
    }

    /// The pieces of `side` that could jump a piece next to them, were it their turn.
    #[inline(always)]
    pub fn jumpers(&self, position: &Position<B>, side: Side) -> B {
        let men = position.men(side);
        let kings = position.kings(side);
        let empty = self.empty(position);
        let enemies = position.pieces(!side);
        if !self.rules.men_take_kings && position.kings(!side).any() {
            return self.jumpers_sparing_kings(position, side);
        }
        self.directions[side.index()].union(|_, it| it.jumpers(men, kings, enemies, empty))
    }

    /// [`Draughts::jumpers`], where men may not capture kings.
    #[inline(never)]
    fn jumpers_sparing_kings(&self, position: &Position<B>, side: Side) -> B {
        let empty = self.empty(position);
        self.directions[side.index()].union(|_, it| {
            it.jumpers(position.men(side), B::EMPTY, position.men(!side), empty)
                | it.jumpers(B::EMPTY, position.kings(side), position.pieces(!side), empty)
        })
    }

    /// The enemy pieces that a side's men may capture.
    #[inline]
    fn targets_of_men(&self, position: &Position<B>, side: Side) -> B {
        if self.rules.men_take_kings { position.pieces(!side) } else { position.men(!side) }
    }

    #[inline]
    fn empty(&self, position: &Position<B>) -> B {
        self.board.all() & !position.occupied()
    }

    /// The mover's kings, without one that Frisian's three-move rule forbids to step.
    #[inline]
    fn stepping_kings(&self, position: &Position<B>) -> B {
        let side = position.to_move;
        position.kings(side) & !position.king_runs[side.index()].barred_king::<B>()
    }

    /// Appends the moves that capture nothing.
    #[inline]
    fn generate_steps(&self, position: &Position<B>, moves: &mut Vec<Move<B>>) {
        let side = position.to_move;
        let men = position.men(side);
        let empty = self.empty(position);
        let kings = self.stepping_kings(position);
        let crowning = self.crowning_squares(side);
        for masks in self.directions[side.index()].all() {
            let direction = masks.direction;
            for from in masks.steppers(men, kings, empty).bits() {
                let to = self.board.ahead(from, direction);
                moves.push(Move::step(from, to, direction, men.has(from) & crowning.has(to)));
                if self.rules.flying_kings && kings.has(from) {
                    let beyond = self.slide(to, direction, empty);
                    moves.extend(beyond.map(|to| Move::step(from, to, direction, false)));
                }
            }
        }
    }

    /// The empty squares after `from`, up to the first piece or the edge, nearest first.
    #[inline]
    fn slide(&self, from: u8, direction: Direction, empty: B) -> impl Iterator<Item = u8> {
        let next =
            move |&bit: &u8| self.board.neighbour(bit, direction).filter(|&to| empty.has(to));
        std::iter::successors(next(&from), next)
    }
}

impl<B: Bitboard> Game for Draughts<B> {
    type Position = Position<B>;
    type Move = Move<B>;

    fn name(&self) -> &str {
        &self.name
    }

    fn grid(&self) -> &Grid {
        self.board.grid()
    }

    fn start(&self) -> Position<B> {
        self.start
    }

    #[inline]
    fn to_move(&self, position: &Position<B>) -> Side {
        position.to_move
    }

    #[inline]
    fn generate(&self, position: &Position<B>, moves: &mut Vec<Move<B>>) {
        if self.rules.goal == Goal::FirstKing && position.kings.any() {
            return;
        }
        if !self.generate_captures(position, moves) || !self.rules.compulsory_capture {
            self.generate_steps(position, moves);
        }
    }

    #[inline(always)]
    fn play(&self, position: &Position<B>, played: Move<B>) -> Position<B> {
        // No reference to `next` is taken, so the compiler can build it in registers. Copying it
        // from memory just after its small fields were written would stall store forwarding.
        let mut next = position.with_pieces_moved(played);
        next.reversible_plies = self.reversible_plies_after(position, played);
        // Endings are limited only once there is a king, and a crowning starts their counts.
        next.counts = match position.kings.any() || played.crowns {
            true => self.ending_counts_after(position, played),
            false => Counts::default(),
        };
        if self.rules.limits_king_runs {
            next.king_runs = self.king_runs_after(position, played);
        }
        next
    }

    fn final_outcome(&self, position: &Position<B>) -> Outcome {
        let mover = position.to_move;
        Outcome::Win(match self.rules.goal {
            Goal::GiveAway => mover,
            Goal::FirstKing if position.kings(mover).any() => mover,
            _ => !mover,
        })
    }

    #[inline]
    fn key(&self, position: &Position<B>) -> u64 {
        let [black, white] = position.king_runs.map(KingRun::packed);
        let state = position.to_move as u64 | black << 8 | white << 24;
        // Each set is hashed independently, so that the processor can overlap the multiplications.
        let hash =
            |salt: u64, set: B| set.words().iter().fold(salt << 32, |hash, &word| mix(hash, word));
        let [black, white] = position.pieces;
        hash(0x51, black)
            ^ hash(0x1a7, white)
            ^ hash(0xe3, position.kings)
            ^ state.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    fn setup(&self, position: &Position<B>) -> Setup {
        self.board.setup(position.to_move, position.pieces, position.kings)
    }

    fn position(&self, setup: &Setup) -> Result<Position<B>, SetupError> {
        setup.check(self.grid(), self.max_pieces() as usize)?;
        let pieces = Side::BOTH.map(|side| self.board.occupied(setup, |piece| piece.side == side));
        let kings = self.board.occupied(setup, |piece| piece.king);
        let position = Position::new(setup.to_move, pieces, kings);
        for side in Side::BOTH {
            if let Some(bit) = (position.men(side) & self.crowning_squares(side)).pop() {
                let name = self.grid().name(self.board.square(bit));
                return Err(SetupError::new(format!(
                    "{side}'s man on {name} would have been crowned: write K{name}"
                )));
            }
        }
        if self.has_too_many_captures(&position) {
            let message = "there are too many captures to list: take some pieces off";
            return Err(SetupError::new(message));
        }
        Ok(position)
    }

    fn route(&self, position: &Position<B>, played: Move<B>) -> Route {
        let direct = || Route::over([played.from, played.to].map(|bit| self.board.square(bit)));
        self.find_routes(position, played, &[], 1).pop().unwrap_or_else(direct)
    }

    fn routes(
        &self,
        position: &Position<B>,
        played: Move<B>,
        via: &[Square],
        limit: usize,
    ) -> Vec<Route> {
        if via.is_empty() && !played.captured.any() {
            return vec![self.route(position, played)];
        }
        self.find_routes(position, played, via, limit)
    }

    fn ends(&self, _position: &Position<B>, played: Move<B>) -> Option<(Square, Square)> {
        Some((self.board.square(played.from), self.board.square(played.to)))
    }

    #[inline(always)]
    fn is_drawn_by_count(&self, position: &Position<B>) -> bool {
        position.reversible_plies >= self.rules.draw_plies || self.ending_has_run_out(position)
    }

    #[inline]
    fn ending_plies_left(&self, position: &Position<B>) -> Option<u8> {
        self.plies_left_in_ending(position)
    }

    #[inline]
    fn reversible_plies(&self, position: &Position<B>) -> usize {
        usize::from(position.reversible_plies)
    }

    fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref()
    }

    #[inline]
    fn search_hints(&self) -> &impl SearchHints<Self> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Self> {
        self
    }
}
