//! The draughts games: one bitboard generator, and a table of rules for each game.

mod captures;
mod draws;
mod position;
mod route;
mod rules;
mod variant;

pub use position::{Move, Position};
pub(crate) use rules::Rules;
pub use rules::{CapturePriority, Crowning, Goal, MenCapture};
pub use variant::{Variant, VariantError};

use crate::{
    Bitboard, Board, Direction, Game, Grid, Outcome, Random, Route, Setup, SetupError, Side,
    Square, mix,
};
use position::KingRun;

/// A draughts game on bitboards of type `B`. [`AnyGame`](crate::AnyGame) makes them.
#[derive(Clone, Debug)]
pub struct Draughts<B> {
    name: String,
    rules: Rules,
    variant: Option<Variant>,
    board: Board<B>,
    start: Position<B>,
    crowning: [B; 2],
    alternate_rows: [B; 2],
    /// By side: every direction that its kings capture in, and what else may go that way.
    ways: [Vec<Way<B>>; 2],
}

/// A direction and its uses. Each mask is all squares or none, which saves a branch.
#[derive(Clone, Copy, Debug)]
struct Way<B> {
    direction: Direction,
    men_step: B,
    men_capture: B,
    kings_step: B,
}

impl<B: Bitboard> Draughts<B> {
    pub(crate) fn new(name: String, rules: Rules, variant: Option<Variant>) -> Draughts<B> {
        let board = Board::<B>::new(Grid::new(rules.size, rules.pattern));
        let mask = |allowed| if allowed { board.all() } else { B::EMPTY };
        let ways = Side::BOTH.map(|side| {
            let way = |&direction: &Direction| Way {
                direction,
                men_step: mask(rules.man_steps(direction.seen_by(side))),
                men_capture: mask(rules.man_captures(direction.seen_by(side))),
                kings_step: mask(rules.king_steps.contains(&direction)),
            };
            rules.king_captures.iter().map(way).collect()
        });
        let rows = |rows: std::ops::Range<u8>| {
            Side::BOTH.map(|side| board.select(|square| rows.contains(&rules.row(side, square))))
        };
        let army = rows(rules.empty_rows..rules.empty_rows + rules.rows);
        let crowning = rows(rules.size - 1..rules.size);
        let alternate_rows =
            Side::BOTH.map(|side| board.select(|square| rules.row(side, square).is_multiple_of(2)));
        let start = Position::new(rules.first, army, B::EMPTY);
        Draughts { name, rules, variant, board, start, crowning, alternate_rows, ways }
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

    /// The directions in which anything steps.
    #[inline]
    pub fn step_directions(&self) -> &[Direction] {
        self.rules.king_steps
    }

    /// How many plies without progress draw the game.
    #[inline]
    pub fn draw_plies(&self) -> u16 {
        self.rules.draw_plies
    }

    /// How many pieces each side starts with.
    #[inline]
    pub fn army(&self) -> u32 {
        self.start.pieces(Side::White).count()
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
    #[doc(hidden)]
    pub fn alternate_rows(&self, side: Side) -> B {
        self.alternate_rows[side.index()]
    }

    /// The pieces of `side` that could jump a piece next to them, were it their turn.
    #[inline]
    #[doc(hidden)]
    pub fn jumpers(&self, position: &Position<B>, side: Side) -> B {
        let (men, kings) = (position.men(side), position.kings(side));
        let empty = self.empty(position);
        let enemies = position.pieces(!side);
        let prey_of_men = self.prey_of_men(position, side);
        self.ways[side.index()].iter().fold(B::EMPTY, |jumpers, way| {
            let exposed = self.board.step_back(empty, way.direction);
            let before = |prey: B| self.board.step_back(prey & exposed, way.direction);
            jumpers | (men & way.men_capture & before(prey_of_men)) | (kings & before(enemies))
        })
    }

    #[inline]
    fn prey_of_men(&self, position: &Position<B>, side: Side) -> B {
        if self.rules.men_take_kings { position.pieces(!side) } else { position.men(!side) }
    }

    #[inline]
    fn empty(&self, position: &Position<B>) -> B {
        self.board.all() & !position.occupied()
    }

    #[inline]
    fn generate_steps(&self, position: &Position<B>, moves: &mut Vec<Move<B>>) {
        let side = position.to_move;
        let (men, empty) = (position.men(side), self.empty(position));
        let kings = position.kings(side) & !position.king_runs[side.index()].resting::<B>();
        let crowning = self.crowning_squares(side);
        for way in &self.ways[side.index()] {
            let direction = way.direction;
            let steppers = (men & way.men_step) | (kings & way.kings_step);
            for from in (steppers & self.board.step_back(empty, direction)).bits() {
                let to = self.board.ahead(from, direction);
                moves.push(Move::step(from, to, direction, men.has(from) & crowning.has(to)));
                if self.rules.flying_kings && kings.has(from) {
                    let beyond = self.ray(to, direction, empty);
                    moves.extend(beyond.map(|to| Move::step(from, to, direction, false)));
                }
            }
        }
    }

    /// The empty squares after `from`, up to the first piece or the edge.
    #[inline]
    fn ray(&self, from: u8, direction: Direction, empty: B) -> impl Iterator<Item = u8> {
        let next =
            move |&bit: &u8| self.board.neighbour(bit, direction).filter(|&to| empty.has(to));
        std::iter::successors(next(&from), next)
    }

    /// Frisian: counts a king's quiet moves in a row, while its side has a man.
    fn count_king_runs(&self, before: &Position<B>, played: Move<B>, after: &mut Position<B>) {
        let side = before.to_move;
        let run = &mut after.king_runs[side.index()];
        let quiet_king_move = before.kings.has(played.from) && !played.captured.any();
        *run = if quiet_king_move { run.after(played.from, played.to) } else { KingRun::NONE };
        for side in Side::BOTH {
            let king = after.king_runs[side.index()].square;
            if !after.men(side).any() || !after.kings(side).has(king) {
                after.king_runs[side.index()] = KingRun::NONE;
            }
        }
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
        if !self.generate_captures(position, moves) {
            self.generate_steps(position, moves);
        }
    }

    #[inline]
    fn play(&self, position: &Position<B>, played: Move<B>) -> Position<B> {
        let side = position.to_move;
        let (from, to) = (B::single(played.from), B::single(played.to));
        let was_king = (position.kings & from).any();
        let crown = if was_king || played.crowns { to } else { B::EMPTY };
        let moved =
            |pieces: B, own| if own { pieces & !from | to } else { pieces & !played.captured };
        let mut next = Position {
            pieces: Side::BOTH.map(|owner| moved(position.pieces(owner), owner == side)),
            kings: position.kings & !(from | played.captured) | crown,
            to_move: !side,
            ..*position
        };
        self.count_towards_draws(position, played, &mut next);
        if self.rules.limits_king_runs {
            self.count_king_runs(position, played, &mut next);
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
        // Each set is mixed apart from the others, so that the multiplications overlap.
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
        setup.check(self.grid(), self.army() as usize)?;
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
            return Err(SetupError::new(
                "there are too many captures to list: take some pieces off",
            ));
        }
        Ok(position)
    }

    fn route(&self, position: &Position<B>, played: Move<B>) -> Route {
        let direct = || Route::over([played.from, played.to].map(|bit| self.board.square(bit)));
        self.trace(position, played, &[]).unwrap_or_else(direct)
    }

    fn ends(&self, _position: &Position<B>, played: Move<B>) -> Option<(Square, Square)> {
        Some((self.board.square(played.from), self.board.square(played.to)))
    }

    fn route_via(&self, position: &Position<B>, played: Move<B>, via: &[Square]) -> Option<Route> {
        if via.is_empty() {
            Some(self.route(position, played))
        } else {
            self.trace(position, played, via)
        }
    }

    #[inline]
    fn is_drawn_by_count(&self, position: &Position<B>) -> bool {
        position.quiet_plies >= self.rules.draw_plies || self.ending_has_run_out(position)
    }

    #[inline]
    fn reversible_plies(&self, position: &Position<B>) -> usize {
        usize::from(position.quiet_plies)
    }

    #[inline]
    fn is_capture(&self, played: Move<B>) -> bool {
        played.captured.any()
    }

    fn has_hidden_state(&self, position: &Position<B>) -> bool {
        position.king_runs != [KingRun::NONE; 2]
    }

    fn random_endgame(&self, random: &mut Random) -> Option<Position<B>> {
        let mut squares: Vec<u8> = self.board.all().bits().collect();
        random.shuffle(&mut squares);
        let most = (self.army() as usize).min(4);
        let first = 1 + random.below(most);
        // Sides that differ by more than a piece teach little.
        let second = (first + random.below(3)).saturating_sub(1).clamp(1, most);
        let king_share = if self.rules.goal == Goal::FirstKing { 0.0 } else { random.uniform() };
        let (mut pieces, mut kings) = ([B::EMPTY; 2], B::EMPTY);
        for (side, count) in Side::BOTH.into_iter().zip([first, second]) {
            for bit in squares.drain(..count) {
                pieces[side.index()] = pieces[side.index()] | B::single(bit);
                if random.chance(king_share) || self.crowning_squares(side).has(bit) {
                    kings = kings | B::single(bit);
                }
            }
        }
        Some(Position::new(random.pick(&Side::BOTH), pieces, kings))
    }

    fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref()
    }
}
