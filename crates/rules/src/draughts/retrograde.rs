//! What endgame tables need from the rules: building positions, and generating moves backwards.

use super::endings::{Endings, holds_diagonal};
use super::king_runs::KingRun;
use super::{Draughts, Move, Position, Rules};
use crate::{Bitboard, Side};

impl<B: Bitboard> Draughts<B> {
    /// A text of every rule that affects endgames. It is the key of stored tables, so it must not
    /// change for any existing game.
    pub fn endgame_rules(&self) -> String {
        let Rules { size, pattern, corner_to_corner, goal, draw_plies, endings, .. } = self.rules;
        let Rules { men_step_sideways, men_capture, men_take_kings, crowning, .. } = self.rules;
        let Rules { king_steps, king_captures, flying_kings, limits_king_runs, .. } = self.rules;
        let Rules { compulsory_capture, priority, lifts_at_once, .. } = self.rules;
        format!(
            "{size} {pattern:?} {corner_to_corner} {goal:?} {draw_plies} {endings:?} \
             {men_step_sideways} {men_capture:?} {men_take_kings} {crowning:?} \
             {king_steps:?} {king_captures:?} {flying_kings} {limits_king_runs} \
             {compulsory_capture} {priority:?} {lifts_at_once}"
        )
    }

    /// The position with these pieces, Black's first, and White to move. Nothing is checked.
    #[inline]
    pub fn position_from_sets(&self, pieces: [B; 2], kings: B) -> Position<B> {
        Position::new(Side::White, pieces, kings)
    }

    /// The position with the board rotated by 180 degrees and the colours swapped.
    #[inline]
    pub fn flipped(&self, position: &Position<B>) -> Position<B> {
        let [black, white] = position.pieces;
        let [black_run, white_run] = position.king_runs;
        let flip_set = |set: B| set.reversed(usize::from(self.last_bit) + 1);
        let flip_run = |run: KingRun| match run.moves {
            0 => run,
            moves => KingRun { square: self.last_bit - run.square, moves },
        };
        Position {
            pieces: [flip_set(white), flip_set(black)],
            kings: flip_set(position.kings),
            to_move: !position.to_move,
            king_runs: [flip_run(white_run), flip_run(black_run)],
            ..*position
        }
    }

    /// Visits each position from which a step leads to `position`, with whether that step is
    /// reversible. Steps that crown are left out, and steps that a compulsory capture forbids are
    /// not.
    ///
    /// White is to move in `position`, and each predecessor is flipped so that White is to move in
    /// it too.
    #[inline]
    pub fn for_each_predecessor(
        &self,
        position: &Position<B>,
        mut visit: impl FnMut(&Position<B>, bool),
    ) {
        let reached = Position { to_move: Side::White, ..self.flipped(position) };
        let men = reached.men(Side::White);
        let kings = reached.kings(Side::White);
        let empty = self.empty(&reached);
        for masks in self.directions[Side::White.index()].all() {
            let back = masks.direction.opposite();
            for to in masks.arrivals(men, kings, empty).bits() {
                let reach = if self.rules.flying_kings && kings.has(to) { usize::MAX } else { 1 };
                for from in self.slide(to, back, empty).take(reach) {
                    let undone = reached.with_pieces_moved(Move::step(to, from, back, false));
                    let origin = Position { to_move: Side::White, ..undone };
                    let step = Move::step(from, to, masks.direction, false);
                    let is_reversible = self.reversible_plies_after(&origin, step) > 0;
                    if self.rules.limits_king_runs {
                        self.with_each_king_run(&origin, step, |it| visit(it, is_reversible));
                    } else {
                        visit(&origin, is_reversible);
                    }
                }
            }
        }
    }

    /// Visits `origin` with each king run that White may have had before `step`. The run that
    /// `origin` comes with is the one after the step.
    fn with_each_king_run(
        &self,
        origin: &Position<B>,
        step: Move<B>,
        mut visit: impl FnMut(&Position<B>),
    ) {
        let men = origin.men(Side::White).count();
        let kings = origin.kings(Side::White).count();
        for number in 0..self.king_run_states(men, kings) {
            let candidate = self.with_king_run(origin, Side::White, number);
            let barred: B = candidate.king_runs[Side::White.index()].barred_king();
            if !barred.has(step.from) && self.king_runs_after(&candidate, step) == origin.king_runs
            {
                visit(&candidate);
            }
        }
    }

    /// The number of states that Frisian's king count can be in for a side with these pieces: one
    /// for no run, and three for each king. It is 1 where the rule does not apply.
    #[inline]
    pub fn king_run_states(&self, men: u32, kings: u32) -> u32 {
        let is_limited = self.rules.limits_king_runs && men > 0;
        1 + u32::from(is_limited) * kings * u32::from(KingRun::MAX_MOVES)
    }

    /// The state of a side's king count, as a number below [`Draughts::king_run_states`]. It is 0
    /// for no run.
    #[inline]
    pub fn king_run_number(&self, position: &Position<B>, side: Side) -> u32 {
        let KingRun { square, moves } = position.king_runs[side.index()];
        if moves == 0 {
            return 0;
        }
        let kings_before = position.kings(side).bits().take_while(|&king| king < square).count();
        kings_before as u32 * u32::from(KingRun::MAX_MOVES) + u32::from(moves)
    }

    /// The position with a side's king count set from its [number](Draughts::king_run_number).
    #[inline]
    pub fn with_king_run(&self, position: &Position<B>, side: Side, number: u32) -> Position<B> {
        let max_moves = u32::from(KingRun::MAX_MOVES);
        let run = number.checked_sub(1).and_then(|number| {
            let square = position.kings(side).bits().nth((number / max_moves) as usize)?;
            Some(KingRun { square, moves: (number % max_moves) as u8 + 1 })
        });
        let mut counted = *position;
        counted.king_runs[side.index()] = run.unwrap_or(KingRun::NONE);
        counted
    }

    /// The plies that the strictest rule for limited endings allows here, counting from zero.
    #[inline]
    pub fn ending_limit(&self, position: &Position<B>) -> Option<u8> {
        let endings = self.rules.endings;
        if endings == Endings::Unlimited {
            return None;
        }
        let is_held = endings == Endings::Russian && holds_diagonal(position, self.long_diagonal);
        let limits = [
            endings.limit(position),
            endings.material_limit(position),
            is_held.then_some(Endings::DIAGONAL_LIMIT),
        ];
        limits.into_iter().flatten().min()
    }
}
