//! Ending a game as soon as its result is clear.

use crownhead_rules::{Game, History, Outcome};
use crownhead_solver::{Exact, Tables};

use crate::move_note::{MoveNote, Opinion};

/// A win takes this score, for the same side, from both players over so many plies.
const WINNING_SCORE: f32 = 0.9;
const WINNING_PLIES: usize = 6;
/// A draw takes this chance of one, from both players over so many plies.
const DRAWING_CHANCE: f32 = 0.95;
const DRAWING_PLIES: usize = 20;
/// The plies before which a level game is still open.
const EARLIEST_DRAW: usize = 60;

#[derive(Clone, Debug)]
pub(crate) struct Adjudicator<G> {
    pub tables: Option<Tables<G>>,
}

impl<G: Game> Adjudicator<G> {
    /// The result and the grounds for it. The notes are those of the last moves.
    pub fn decide(
        &self,
        game: &G,
        history: &History<G>,
        notes: &[MoveNote],
    ) -> Option<(Outcome, &'static str)> {
        let mover = game.to_move(history.position());
        let finding = self.tables.as_ref().and_then(|tables| tables.judge(game, history));
        if let Some(value) = finding.and_then(|finding| finding.certain()) {
            let outcome = match value {
                Exact::Win(_) => Outcome::Win(mover),
                Exact::Draw => Outcome::Draw,
                Exact::Loss(_) => Outcome::Win(!mover),
            };
            return Some((outcome, "the endgame tables"));
        }
        // The last move was the other side's.
        let is_won_by = |side| {
            let signs = if side == mover { [-1.0, 1.0] } else { [1.0, -1.0] };
            agree(notes, WINNING_PLIES, |back, it| signs[back % 2] * it.score >= WINNING_SCORE)
        };
        let is_drawn = history.moves().len() >= EARLIEST_DRAW
            && agree(notes, DRAWING_PLIES, |_, it| it.draw >= Some(DRAWING_CHANCE));
        let won = [mover, !mover].into_iter().find(|&side| is_won_by(side)).map(Outcome::Win);
        Some((won.or(is_drawn.then_some(Outcome::Draw))?, "the players' scores"))
    }
}

/// Whether each of the last so many moves has an opinion that passes a test, which is also told how
/// far back it lies. An outside engine's scores have no known scale.
fn agree(notes: &[MoveNote], plies: usize, test: impl Fn(usize, Opinion) -> bool) -> bool {
    let passes = |(back, note): (usize, &MoveNote)| {
        note.opinion.is_some_and(|opinion| !opinion.is_outside && test(back, opinion))
    };
    notes.len() >= plies && notes.iter().rev().take(plies).enumerate().all(passes)
}
