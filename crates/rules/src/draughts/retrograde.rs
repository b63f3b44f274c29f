//! What endgame tables need of the rules: positions by their sets, and steps taken back.

use super::endings::{Endings, holds_diagonal};
use super::king_runs::KingRun;
use super::{Draughts, Move, Position, Rules};
use crate::{Bitboard, Side};

impl<B: Bitboard> Draughts<B> {
    /// A text that two games share if all their endgames go alike. Stored tables are found by it.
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
    pub fn arranged(&self, pieces: [B; 2], kings: B) -> Position<B> {
        Position::new(Side::White, pieces, kings)
    }

    /// The same position from across the board, with the colours swapped.
    #[inline]
    pub fn turned(&self, position: &Position<B>) -> Position<B> {
        let [black, white] = position.pieces;
        let [black_run, white_run] = position.king_runs;
        let turn_set = |set: B| set.reversed(usize::from(self.last_bit) + 1);
        let turn_run = |run: KingRun| match run.moves {
            0 => run,
            moves => KingRun { square: self.last_bit - run.square, moves },
        };
        Position {
            pieces: [turn_set(white), turn_set(black)],
            kings: turn_set(position.kings),
            to_move: !position.to_move,
            king_runs: [turn_run(white_run), turn_run(black_run)],
            ..*position
        }
    }

    /// Visits each position from which a step that crowns nobody leads here, even where a capture
    /// forbids it, and says whether the step can be taken back. All have White to move.
    #[inline]
    pub fn each_origin(&self, position: &Position<B>, mut visit: impl FnMut(&Position<B>, bool)) {
        let reached = Position { to_move: Side::White, ..self.turned(position) };
        let men = reached.men(Side::White);
        let kings = reached.kings(Side::White);
        let empty = self.empty(&reached);
        for way in self.ways[Side::White.index()].as_flattened() {
            let back = way.direction.opposite();
            let steppers = (men & way.men_step) | (kings & way.kings_step);
            for to in (steppers & self.board.step(empty, way.direction)).bits() {
                let reach = if self.rules.flying_kings && kings.has(to) { usize::MAX } else { 1 };
                for from in self.ray(to, back, empty).take(reach) {
                    let undone = reached.with_pieces_moved(Move::step(to, from, back, false));
                    let origin = Position { to_move: Side::White, ..undone };
                    let step = Move::step(from, to, way.direction, false);
                    let is_reversible = self.quiet_plies_after(&origin, step) > 0;
                    if self.rules.limits_king_runs {
                        self.with_each_king_run(&origin, step, |it| visit(it, is_reversible));
                    } else {
                        visit(&origin, is_reversible);
                    }
                }
            }
        }
    }

    /// Gives White each run of king's moves that the step turns into the one that `origin` has.
    fn with_each_king_run(
        &self,
        origin: &Position<B>,
        step: Move<B>,
        mut visit: impl FnMut(&Position<B>),
    ) {
        let men = origin.men(Side::White).count();
        let kings = origin.kings(Side::White).count();
        for number in 0..self.king_run_states(men, kings) {
            let candidate = self.with_king_run_number(origin, Side::White, number);
            let rests = candidate.king_runs[Side::White.index()].resting::<B>().has(step.from);
            if !rests && self.king_runs_after(&candidate, step) == origin.king_runs {
                visit(&candidate);
            }
        }
    }

    /// How many runs of king's moves a side with these pieces may be in, counting none as one.
    #[inline]
    pub fn king_run_states(&self, men: u32, kings: u32) -> u32 {
        let is_limited = self.rules.limits_king_runs && men > 0;
        1 + u32::from(is_limited) * kings * u32::from(KingRun::LONGEST)
    }

    /// Which of those states a side is in, 0 for no run.
    #[inline]
    pub fn king_run_number(&self, position: &Position<B>, side: Side) -> u32 {
        let KingRun { square, moves } = position.king_runs[side.index()];
        if moves == 0 {
            return 0;
        }
        let kings_before = position.kings(side).bits().take_while(|&king| king < square).count();
        kings_before as u32 * u32::from(KingRun::LONGEST) + u32::from(moves)
    }

    /// The position with a side in the state of this number.
    #[inline]
    pub fn with_king_run_number(
        &self,
        position: &Position<B>,
        side: Side,
        number: u32,
    ) -> Position<B> {
        let longest = u32::from(KingRun::LONGEST);
        let run = number.checked_sub(1).and_then(|number| {
            let square = position.kings(side).bits().nth((number / longest) as usize)?;
            Some(KingRun { square, moves: (number % longest) as u8 + 1 })
        });
        let mut counted = *position;
        counted.king_runs[side.index()] = run.unwrap_or(KingRun::NONE);
        counted
    }

    /// The shortest limit of an ending that applies here, if its count were to begin now.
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
