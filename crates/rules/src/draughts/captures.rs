//! Finding every capture: a depth-first walk over jumps.

use rustc_hash::FxHashSet;

use super::{CapturePriority, Crowning, Draughts, Move, Position};
use crate::{Bitboard, Direction};

/// A capture under way. Two routes that reach the same state go on alike.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Progress<B> {
    pub from: u8,
    pub at: u8,
    pub captured: B,
    king: bool,
    /// Where jumped pieces are lifted at once: the way back, which is forbidden.
    barred: Option<Direction>,
    /// Where kings must be taken earliest: a bit for each piece taken, set for a king.
    order: u32,
}

impl<B: Bitboard> Progress<B> {
    #[inline]
    pub fn new(position: &Position<B>, from: u8) -> Progress<B> {
        let king = position.kings.has(from);
        Progress { from, at: from, captured: B::EMPTY, king, barred: None, order: 0 }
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
        let flyers = if self.rules.flying_kings { position.kings(side) } else { B::EMPTY };
        let candidates = self.jumpers(position, side) | flyers;
        candidates.any() && Walk::run(self, position, candidates, moves) != Found::Nothing
    }

    /// Whether the position has so many captures that only some of them are listed.
    pub(super) fn has_too_many_captures(&self, position: &Position<B>) -> bool {
        let movers = position.pieces(position.to_move);
        // Endgame tables set up millions of small positions, none of which can come near.
        position.occupied().count() > 8
            && Walk::run(self, position, movers, &mut Vec::new()) == Found::TooMany
    }

    /// Calls `visit` with the victim and the new state for each single jump that may come next.
    #[inline]
    pub(super) fn each_jump(
        &self,
        position: &Position<B>,
        progress: Progress<B>,
        mut visit: impl FnMut(u8, Progress<B>),
    ) {
        let rules = &self.rules;
        let side = position.to_move;
        let crowning = self.crowning_squares(side);
        if !progress.king && rules.crowning == Crowning::Stops && crowning.has(progress.at) {
            return;
        }
        let flies = progress.king && rules.flying_kings;
        for way in self.ways[side.index()].as_flattened() {
            let direction = way.direction;
            if !progress.king && !way.men_capture.any() {
                continue;
            }
            let Some((victim, first)) = self.jump(position, progress, direction) else { continue };
            let land = |at| Progress {
                from: progress.from,
                at,
                captured: progress.captured | B::single(victim),
                king: progress.king || (rules.crowning == Crowning::Continues && crowning.has(at)),
                barred: rules.lifts_at_once.then_some(direction.opposite()),
                order: match rules.priority {
                    CapturePriority::Italian => {
                        progress.order << 1 | u32::from(position.kings.has(victim))
                    }
                    _ => 0,
                },
            };
            if !flies {
                visit(victim, land(first));
                continue;
            }
            // A flying king must land where it can capture again, if it can anywhere.
            let landings = || self.ray(victim, direction, self.open(position, progress)).map(land);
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

    fn king_can_jump(&self, position: &Position<B>, progress: Progress<B>) -> bool {
        let mut directions = self.rules.king_captures.iter();
        directions.any(|&direction| self.jump(position, progress, direction).is_some())
    }

    /// The squares that the capturing piece may cross and land on.
    #[inline]
    fn open(&self, position: &Position<B>, progress: Progress<B>) -> B {
        let lifted = if self.rules.lifts_at_once { progress.captured } else { B::EMPTY };
        self.empty(position) | B::single(progress.from) | lifted
    }

    /// The victim of a jump in this direction, and the first square behind it.
    #[inline]
    fn jump(
        &self,
        position: &Position<B>,
        progress: Progress<B>,
        direction: Direction,
    ) -> Option<(u8, u8)> {
        let side = position.to_move;
        let open = self.open(position, progress);
        let prey =
            if progress.king { position.pieces(!side) } else { self.prey_of_men(position, side) };
        let mut before = progress.at;
        if progress.king && self.rules.flying_kings {
            before = self.ray(before, direction, open).last().unwrap_or(before);
        }
        let victim = self.board.step(B::single(before), direction) & prey & !progress.captured;
        if !(self.board.step(victim, direction) & open).any() || progress.barred == Some(direction)
        {
            return None;
        }
        let victim = self.board.ahead(before, direction);
        Some((victim, self.board.ahead(victim, direction)))
    }

    /// The move that a finished capture is.
    #[inline]
    pub(super) fn finish(&self, position: &Position<B>, progress: Progress<B>) -> Move<B> {
        let Progress { from, at: to, captured, king, .. } = progress;
        let crowned = king || self.crowning_squares(position.to_move).has(to);
        Move { from, to, captured, crowns: crowned && !position.kings.has(from), direction: None }
    }

    /// Only the captures of the highest rank are legal.
    #[inline]
    fn rank(&self, position: &Position<B>, progress: Progress<B>) -> u64 {
        let pieces = || u64::from(progress.captured.count());
        let kings = || u64::from((progress.captured & position.kings).count());
        let by_king = u64::from(position.kings.has(progress.from));
        match self.rules.priority {
            CapturePriority::Any => 0,
            CapturePriority::MostPieces => pieces(),
            CapturePriority::Czech => by_king,
            CapturePriority::Spanish => pieces() << 8 | kings(),
            CapturePriority::Italian => {
                pieces() << 48 | by_king << 40 | kings() << 32 | u64::from(progress.order)
            }
            CapturePriority::Frisian => (100 * pieces() + 99 * kings()) << 1 | by_king,
        }
    }
}

#[derive(PartialEq, Eq)]
enum Found {
    Nothing,
    All,
    TooMany,
}

struct Walk<'a, B> {
    game: &'a Draughts<B>,
    position: &'a Position<B>,
    moves: &'a mut Vec<Move<B>>,
    /// Where this position's moves begin in the list.
    first: usize,
    best_rank: u64,
    states: usize,
    seen: FxHashSet<Progress<B>>,
}

impl<B: Bitboard> Walk<'_, B> {
    /// Routes multiply much faster than states, so a walk that gets this long remembers its states.
    const LONG: usize = 256;
    /// A variant on a large board can be set up with more captures than any memory holds, so a
    /// walk gives up here. The worst positions known of the built-in games stay below.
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
        let mut walk = Walk { game, position, moves, first, best_rank: 0, states: 0, seen };
        for from in candidates.bits() {
            walk.extend(Progress::new(position, from));
        }
        if walk.states <= Self::LONG {
            return if moves.len() > first { Found::All } else { Found::Nothing };
        }
        let gave_up = walk.is_exhausted();
        let mut found = moves.split_off(first);
        found.sort_unstable();
        found.dedup();
        moves.append(&mut found);
        if gave_up { Found::TooMany } else { Found::All }
    }

    fn is_exhausted(&self) -> bool {
        self.seen.len() >= Self::MAX_STATES || self.moves.len() - self.first >= Self::MAX_MOVES
    }

    fn extend(&mut self, progress: Progress<B>) {
        self.states += 1;
        if self.states > Self::LONG && (self.is_exhausted() || !self.seen.insert(progress)) {
            return;
        }
        let mut goes_on = false;
        self.game.each_jump(self.position, progress, |_, next| {
            goes_on = true;
            self.extend(next);
        });
        if !goes_on && progress.captured.any() {
            self.record(progress);
        }
    }

    fn record(&mut self, progress: Progress<B>) {
        let rank = self.game.rank(self.position, progress);
        if rank > self.best_rank {
            self.best_rank = rank;
            self.moves.truncate(self.first);
        }
        let found = self.game.finish(self.position, progress);
        // A long walk drops its repeats at the end, by sorting.
        let long = self.states > Self::LONG;
        if rank == self.best_rank && (long || !self.moves[self.first..].contains(&found)) {
            self.moves.push(found);
        }
    }
}
