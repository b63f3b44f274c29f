//! Capture generation: a depth-first search over sequences of jumps.

use rustc_hash::FxHashSet;

use super::{CapturePriority, Crowning, Draughts, Move, Position};
use crate::{Bitboard, Direction};

/// The state of a capture after some of its jumps. Two routes that reach equal states have the same
/// continuations.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PartialCapture<B> {
    pub from: u8,
    /// The square that the capturing piece has reached.
    pub at: u8,
    pub captured: B,
    /// Whether the capturing piece moves as a king from here on.
    king: bool,
    /// The direction straight back, which is forbidden in games that remove jumped pieces at once.
    barred: Option<Direction>,
    /// For the Italian priority rule: a bit for each piece taken, set for a king, the earliest
    /// highest.
    order: u32,
}

impl<B: Bitboard> PartialCapture<B> {
    #[inline]
    pub fn new(position: &Position<B>, from: u8) -> PartialCapture<B> {
        let king = position.kings.has(from);
        PartialCapture { from, at: from, captured: B::EMPTY, king, barred: None, order: 0 }
    }
}

impl<B: Bitboard> Draughts<B> {
    /// Appends the captures that the priority rule allows, and says whether there are any.
    #[inline]
    pub(super) fn generate_captures(
        &self,
        position: &Position<B>,
        moves: &mut Vec<Move<B>>,
    ) -> bool {
        let side = position.to_move;
        // `jumpers` sees only adjacent victims, so every flying king is searched.
        let flyers = if self.rules.flying_kings { position.kings(side) } else { B::EMPTY };
        let candidates = self.jumpers(position, side) | flyers;
        candidates.any() && CaptureSearch::run(self, position, candidates, moves) != Found::Nothing
    }

    /// Whether the position has so many captures that the generator lists only some of them.
    pub(super) fn has_too_many_captures(&self, position: &Position<B>) -> bool {
        let movers = position.pieces(position.to_move);
        // Positions of up to eight pieces never have too many, and endgame tables set up millions
        // of them, so they are not searched.
        position.occupied().count() > 8
            && CaptureSearch::run(self, position, movers, &mut Vec::new()) == Found::TooMany
    }

    /// Calls `visit` with the victim and the new state for each single jump that may come next.
    #[inline]
    pub(super) fn for_each_jump(
        &self,
        position: &Position<B>,
        partial: PartialCapture<B>,
        mut visit: impl FnMut(u8, PartialCapture<B>),
    ) {
        let rules = &self.rules;
        let side = position.to_move;
        let crowning = self.crowning_squares(side);
        if !partial.king && rules.crowning == Crowning::Stops && crowning.has(partial.at) {
            return;
        }
        let flies = partial.king && rules.flying_kings;
        for masks in self.directions[side.index()].as_flattened() {
            let direction = masks.direction;
            if !partial.king && !masks.men_capture.any() {
                continue;
            }
            let Some((victim, first)) = self.jump(position, partial, direction) else { continue };
            let land = |at| PartialCapture {
                from: partial.from,
                at,
                captured: partial.captured | B::single(victim),
                king: partial.king || (rules.crowning == Crowning::Continues && crowning.has(at)),
                barred: rules.lifts_at_once.then_some(direction.opposite()),
                order: match rules.priority {
                    CapturePriority::Italian => {
                        partial.order << 1 | u32::from(position.kings.has(victim))
                    }
                    _ => 0,
                },
            };
            if !flies {
                visit(victim, land(first));
                continue;
            }
            // A flying king must land where it can capture again, if it can anywhere.
            let passable = self.passable(position, partial);
            let landings = || self.ray(victim, direction, passable).map(land);
            let mut goes_on = false;
            for next in landings().filter(|&next| self.king_can_jump(position, next)) {
                goes_on = true;
                visit(victim, next);
            }
            if !goes_on {
                landings().for_each(|next| visit(victim, next));
            }
        }
    }

    fn king_can_jump(&self, position: &Position<B>, partial: PartialCapture<B>) -> bool {
        let mut directions = self.rules.king_captures.iter();
        directions.any(|&direction| self.jump(position, partial, direction).is_some())
    }

    /// The squares that the capturing piece may cross and land on.
    #[inline]
    fn passable(&self, position: &Position<B>, partial: PartialCapture<B>) -> B {
        let lifted = if self.rules.lifts_at_once { partial.captured } else { B::EMPTY };
        self.empty(position) | B::single(partial.from) | lifted
    }

    /// The victim of a jump in this direction and the first square behind it, if there is such a
    /// jump.
    #[inline]
    fn jump(
        &self,
        position: &Position<B>,
        partial: PartialCapture<B>,
        direction: Direction,
    ) -> Option<(u8, u8)> {
        let side = position.to_move;
        let passable = self.passable(position, partial);
        let targets =
            if partial.king { position.pieces(!side) } else { self.targets_of_men(position, side) };
        let mut before = partial.at;
        if partial.king && self.rules.flying_kings {
            before = self.ray(before, direction, passable).last().unwrap_or(before);
        }
        let victim = self.board.step(B::single(before), direction) & targets & !partial.captured;
        let can_land = (self.board.step(victim, direction) & passable).any();
        if !can_land || partial.barred == Some(direction) {
            return None;
        }
        let victim = self.board.ahead(before, direction);
        Some((victim, self.board.ahead(victim, direction)))
    }

    /// The move for a capture that has made its last jump.
    #[inline]
    pub(super) fn finish(&self, position: &Position<B>, partial: PartialCapture<B>) -> Move<B> {
        let PartialCapture { from, at: to, captured, king, .. } = partial;
        let crowned = king || self.crowning_squares(position.to_move).has(to);
        Move { from, to, captured, crowns: crowned && !position.kings.has(from), direction: None }
    }

    /// A capture's rank under the game's priority rule, with the most important criterion in the
    /// highest bits. Only the captures of the highest rank are legal.
    #[inline]
    fn rank(&self, position: &Position<B>, partial: PartialCapture<B>) -> u64 {
        let pieces = || u64::from(partial.captured.count());
        let kings = || u64::from((partial.captured & position.kings).count());
        let by_king = u64::from(position.kings.has(partial.from));
        match self.rules.priority {
            CapturePriority::Any => 0,
            CapturePriority::MostPieces => pieces(),
            CapturePriority::Czech => by_king,
            CapturePriority::Spanish => pieces() << 8 | kings(),
            CapturePriority::Italian => {
                pieces() << 48 | by_king << 40 | kings() << 32 | u64::from(partial.order)
            }
            CapturePriority::Frisian => (100 * pieces() + 99 * kings()) << 1 | by_king,
        }
    }
}

/// What a search for captures found.
#[derive(PartialEq, Eq)]
enum Found {
    Nothing,
    All,
    TooMany,
}

/// The search for all the legal captures of one position.
struct CaptureSearch<'a, B> {
    game: &'a Draughts<B>,
    position: &'a Position<B>,
    moves: &'a mut Vec<Move<B>>,
    /// The index in `moves` of this position's first move.
    first: usize,
    best_rank: u64,
    /// The number of states visited.
    states: usize,
    /// The states that a long search has already expanded.
    seen: FxHashSet<PartialCapture<B>>,
}

impl<B: Bitboard> CaptureSearch<'_, B> {
    /// A search that visits more states than this remembers them, so as not to expand one twice.
    /// Routes multiply much faster than distinct states.
    const LONG_SEARCH: usize = 256;
    /// A variant on a large board can have more captures than fit in memory, so a search gives up
    /// at these limits. The worst known positions of the built-in games stay below them.
    const MAX_STATES: usize = 3_000_000;
    const MAX_MOVES: usize = 50_000;

    fn run(
        game: &Draughts<B>,
        position: &Position<B>,
        candidates: B,
        moves: &mut Vec<Move<B>>,
    ) -> Found {
        let first = moves.len();
        let seen = FxHashSet::default();
        let mut search =
            CaptureSearch { game, position, moves, first, best_rank: 0, states: 0, seen };
        for from in candidates.bits() {
            search.extend(PartialCapture::new(position, from));
        }
        if search.states <= Self::LONG_SEARCH {
            return if moves.len() > first { Found::All } else { Found::Nothing };
        }
        let gave_up = search.is_exhausted();
        let mut found = moves.split_off(first);
        found.sort_unstable();
        found.dedup();
        moves.append(&mut found);
        if gave_up { Found::TooMany } else { Found::All }
    }

    fn is_exhausted(&self) -> bool {
        self.seen.len() >= Self::MAX_STATES || self.moves.len() - self.first >= Self::MAX_MOVES
    }

    /// Tries every jump from this state, and records the capture if there is none.
    fn extend(&mut self, partial: PartialCapture<B>) {
        self.states += 1;
        if self.states > Self::LONG_SEARCH && (self.is_exhausted() || !self.seen.insert(partial)) {
            return;
        }
        let mut goes_on = false;
        self.game.for_each_jump(self.position, partial, |_, next| {
            goes_on = true;
            self.extend(next);
        });
        if !goes_on && partial.captured.any() {
            self.record(partial);
        }
    }

    /// Keeps a finished capture unless it is outranked, and drops those that it outranks.
    fn record(&mut self, partial: PartialCapture<B>) {
        let rank = self.game.rank(self.position, partial);
        if rank > self.best_rank {
            self.best_rank = rank;
            self.moves.truncate(self.first);
        }
        let found = self.game.finish(self.position, partial);
        // A long search removes its duplicates at the end, by sorting.
        let is_long = self.states > Self::LONG_SEARCH;
        if rank == self.best_rank && (is_long || !self.moves[self.first..].contains(&found)) {
            self.moves.push(found);
        }
    }
}
