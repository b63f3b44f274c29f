//! Adjudication: ending a game as soon as its result is clear.

use crownhead_rules::{Game, History, Outcome};
use crownhead_solver::{Exact, Tables};

use crate::move_comment::{MoveComment, MoveScore};

/// A game is won once both players give one side this score for `WINNING_PLIES` plies in a row.
const WINNING_SCORE: f32 = 0.9;
const WINNING_PLIES: usize = 6;
/// A game is drawn once both players give a draw this probability for `DRAWING_PLIES` in a row.
const DRAWING_PROBABILITY: f32 = 0.95;
const DRAWING_PLIES: usize = 20;
/// The players' scores cannot draw a game that has fewer plies than this.
const MIN_DRAW_PLIES: usize = 60;

#[derive(Clone, Debug)]
pub(crate) struct Adjudicator<G> {
    pub tables: Option<Tables<G>>,
}

impl<G: Game> Adjudicator<G> {
    /// The result and the grounds for it, if it is clear. `comments` ends with the last move's.
    pub fn decide(
        &self,
        game: &G,
        history: &History<G>,
        comments: &[MoveComment],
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
        // Each score is from its own player's side, and the last move was the mover's opponent's.
        let is_won_by = |side| {
            let signs = if side == mover { [-1.0, 1.0] } else { [1.0, -1.0] };
            agree(comments, WINNING_PLIES, |back, it| signs[back % 2] * it.value >= WINNING_SCORE)
        };
        let is_drawn = history.moves().len() >= MIN_DRAW_PLIES
            && agree(comments, DRAWING_PLIES, |_, it| it.draw >= Some(DRAWING_PROBABILITY));
        let won = [mover, !mover].into_iter().find(|&side| is_won_by(side)).map(Outcome::Win);
        Some((won.or(is_drawn.then_some(Outcome::Draw))?, "the players' scores"))
    }
}

/// Whether each of the last `plies` moves has a score that passes `test`, which is also given how
/// many plies ago the move was made. An outside engine's score never passes.
fn agree(comments: &[MoveComment], plies: usize, test: impl Fn(usize, MoveScore) -> bool) -> bool {
    let passes = |(back, comment): (usize, &MoveComment)| {
        comment.score.is_some_and(|score| !score.is_outside && test(back, score))
    };
    comments.len() >= plies && comments.iter().rev().take(plies).enumerate().all(passes)
}
