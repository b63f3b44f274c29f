//! Capture generation: a depth-first search over sequences of jumps.

use rustc_hash::FxHashSet;

use super::{CapturePriority, Crowning, Draughts, Move, Position};
use crate::{Bitboard, Direction, Side};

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
    /// A bit for the index of the direction straight back, in games that remove jumped pieces at
    /// once. It is forbidden there.
    barred: u8,
    /// For the Italian priority rule: a bit for each piece taken, set for a king, the earliest
    /// highest.
    order: u32,
}

impl<B: Bitboard> PartialCapture<B> {
    #[inline]
    pub fn new(position: &Position<B>, from: u8) -> PartialCapture<B> {
        let king = position.kings.has(from);
        PartialCapture { from, at: from, captured: B::EMPTY, king, barred: 0, order: 0 }
    }
}

impl<B: Bitboard> Draughts<B> {
    /// Appends the captures that the priority rule allows, and says whether there are any.
    #[inline(always)]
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

    /// Whether `side` could capture, were it its turn.
    #[inline(always)]
    pub(super) fn can_capture(&self, position: &Position<B>, side: Side) -> bool {
        self.jumpers(position, side).any()
            || (self.rules.flying_kings
                && position.kings(side).any()
                && self.flying_king_can_capture(position, side))
    }

    #[inline(never)]
    fn flying_king_can_capture(&self, position: &Position<B>, side: Side) -> bool {
        let (targets, empty) = (position.pieces(!side), self.empty(position));
        position.kings(side).bits().any(|king| self.flying_jumps(side, king, targets, empty).any())
    }

    /// The set of the indices of the directions in which a capture can jump next.
    #[inline(always)]
    pub(super) fn next_jumps(&self, position: &Position<B>, partial: PartialCapture<B>) -> u64 {
        let side = position.to_move;
        let passable = self.passable(position, partial);
        let targets =
            if partial.king { position.pieces(!side) } else { self.targets_of_men(position, side) };
        let targets = targets & !partial.captured;
        if partial.king && self.rules.flying_kings {
            return self.flying_jumps(side, partial.at, targets, passable)
                & !u64::from(partial.barred);
        }
        let piece = B::single(partial.at);
        let (mut man, king) = if partial.king { (B::EMPTY, piece) } else { (piece, B::EMPTY) };
        if self.rules.crowning == Crowning::Stops {
            man = man & !self.crowning_squares(side);
        }
        self.directions[side.index()]
            .union(|index, it| u64::from(it.jumpers(man, king, targets, passable).any()) << index)
    }

    /// The set of the indices of the directions in which a flying king can jump one of `targets`.
    #[inline]
    fn flying_jumps(&self, side: Side, king: u8, targets: B, passable: B) -> u64 {
        self.directions[side.index()].union(|index, it| {
            let victim = self.first_in_the_way(king, index, it.direction, passable) & targets;
            u64::from((self.board.step(victim, it.direction) & passable).any()) << index
        })
    }

    /// The nearest square in a direction that is not `passable`, as a set.
    #[inline(always)]
    fn first_in_the_way(&self, from: u8, index: u8, direction: Direction, passable: B) -> B {
        let in_the_way = self.board.ray(from, direction) & !passable;
        // Of every four directions, the first two lead to lower bits.
        if index % 4 < 2 { in_the_way.highest() } else { in_the_way.lowest() }
    }

    /// Calls `visit` with the victim and the new state for each of the
    /// [next jumps](Draughts::next_jumps).
    #[inline(always)]
    pub(super) fn for_each_jump(
        &self,
        position: &Position<B>,
        partial: PartialCapture<B>,
        jumps: u64,
        mut visit: impl FnMut(u8, PartialCapture<B>),
    ) {
        let side = position.to_move;
        for index in jumps.bits() {
            if partial.king && self.rules.flying_kings {
                let (victim, landings) = self.flying_jump(position, partial, index);
                for at in landings {
                    visit(victim, self.land(position, partial, index, victim, at));
                }
            } else {
                let shift = self.directions[side.index()].get(index).shift as u8;
                let victim = partial.at.wrapping_add(shift);
                visit(
                    victim,
                    self.land(position, partial, index, victim, victim.wrapping_add(shift)),
                );
            }
        }
    }

    /// The victim of a flying king's jump, and the squares on which it may land, nearest first. It
    /// must land where it can capture again, if it can anywhere.
    #[inline]
    fn flying_jump(
        &self,
        position: &Position<B>,
        partial: PartialCapture<B>,
        index: u8,
    ) -> (u8, impl Iterator<Item = u8>) {
        let direction = self.directions[position.to_move.index()].get(index).direction;
        let passable = self.passable(position, partial);
        let victim = self.first_in_the_way(partial.at, index, direction, passable).pop();
        let victim = victim.expect("there is a jump in this direction");
        let landings = move || self.slide(victim, direction, passable);
        let goes_on = B::from_bits(landings().filter(|&at| {
            self.next_jumps(position, self.land(position, partial, index, victim, at)).any()
        }));
        (victim, landings().filter(move |&at| goes_on.has(at) || !goes_on.any()))
    }

    /// The state after a jump over `victim` to `at`, in the direction with this index.
    #[inline(always)]
    fn land(
        &self,
        position: &Position<B>,
        partial: PartialCapture<B>,
        index: u8,
        victim: u8,
        at: u8,
    ) -> PartialCapture<B> {
        let rules = &self.rules;
        let crowns = rules.crowning == Crowning::Continues
            && self.crowning_squares(position.to_move).has(at);
        PartialCapture {
            from: partial.from,
            at,
            captured: partial.captured | B::single(victim),
            king: partial.king || crowns,
            // Opposite directions have indices that differ in their two low bits.
            barred: u8::from(rules.lifts_at_once) << (index ^ 3),
            order: match rules.priority {
                CapturePriority::Italian => {
                    partial.order << 1 | u32::from(position.kings.has(victim))
                }
                _ => 0,
            },
        }
    }

    /// The squares that the capturing piece may cross and land on.
    #[inline]
    fn passable(&self, position: &Position<B>, partial: PartialCapture<B>) -> B {
        let lifted = if self.rules.lifts_at_once { partial.captured } else { B::EMPTY };
        self.empty(position) | B::single(partial.from) | lifted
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

    #[inline(never)]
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
    #[inline(always)]
    fn extend(&mut self, partial: PartialCapture<B>) {
        self.states += 1;
        if self.states > Self::LONG_SEARCH && !self.is_worth_expanding(partial) {
            return;
        }
        let jumps = self.game.next_jumps(self.position, partial);
        if jumps.any() {
            self.make_jumps(partial, jumps);
        } else if partial.captured.any() {
            self.record(partial);
        }
    }

    /// The recursion has a function of its own, so that the last jump of a capture costs no call.
    #[inline(never)]
    fn make_jumps(&mut self, partial: PartialCapture<B>, jumps: u64) {
        self.game.for_each_jump(
            self.position,
            partial,
            jumps,
            #[inline(always)]
            |_, next| self.extend(next),
        );
    }

    #[cold]
    fn is_worth_expanding(&mut self, partial: PartialCapture<B>) -> bool {
        !self.is_exhausted() && self.seen.insert(partial)
    }

    /// Keeps a finished capture unless it is outranked, and drops those that it outranks.
    #[inline(always)]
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
