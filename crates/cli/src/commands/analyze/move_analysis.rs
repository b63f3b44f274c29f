//! A move with its evaluation, as `analyze` prints it.

use crownhead_arena::analysis::{Candidate, Evaluation};
use crownhead_rules::{Game, notation};
use serde::Serialize;

/// A move, its principal variation, and its evaluation for the side that makes it.
#[derive(Serialize)]
pub struct MoveAnalysis {
    #[serde(rename = "move")]
    pub name: String,
    value: f32,
    win: Option<f32>,
    draw: Option<f32>,
    loss: Option<f32>,
    proven_plies: Option<i32>,
    pub line: Vec<String>,
    #[serde(skip)]
    pub evaluation: Evaluation,
}

impl MoveAnalysis {
    pub fn new<G: Game>(
        game: &G,
        position: &G::Position,
        candidate: &Candidate<G::Move>,
    ) -> MoveAnalysis {
        let evaluation = candidate.evaluation;
        let line = notation::write_line(game, position, &candidate.line);
        MoveAnalysis {
            name: line[0].clone(),
            value: evaluation.value,
            win: evaluation.wdl.map(|wdl| wdl.win),
            draw: evaluation.wdl.map(|wdl| wdl.draw),
            loss: evaluation.wdl.map(|wdl| wdl.loss),
            proven_plies: evaluation.proven_plies,
            line,
            evaluation,
        }
    }
}
