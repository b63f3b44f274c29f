use crownhead_arena::analysis::{Candidate, Prospect};
use crownhead_rules::{Game, notation};
use serde::Serialize;

/// A move and its prospect, from the side that makes it.
#[derive(Serialize)]
pub struct Opinion {
    #[serde(rename = "move")]
    pub name: String,
    value: f32,
    win: Option<f32>,
    draw: Option<f32>,
    loss: Option<f32>,
    proven_plies: Option<i32>,
    pub line: Vec<String>,
    #[serde(skip)]
    pub prospect: Prospect,
}

impl Opinion {
    pub fn new<G: Game>(
        game: &G,
        position: &G::Position,
        candidate: &Candidate<G::Move>,
    ) -> Opinion {
        let prospect = candidate.prospect;
        let line = notation::write_line(game, position, &candidate.line);
        Opinion {
            name: line[0].clone(),
            value: prospect.value,
            win: prospect.wdl.map(|wdl| wdl.win),
            draw: prospect.wdl.map(|wdl| wdl.draw),
            loss: prospect.wdl.map(|wdl| wdl.loss),
            proven_plies: prospect.proven_plies,
            line,
            prospect,
        }
    }
}
