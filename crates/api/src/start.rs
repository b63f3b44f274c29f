//! The route `start`: the first position of a new game, and the person's side.

use anyhow::Result;
use crownhead_pdn::NodeId;
use crownhead_rules::Side;
use crownhead_search::Playable;
use crownhead_session::{Animal, SideChoice, StartOptions};
use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::scoresheet::Scoresheet;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartRequest {
    pub game: String,
    seat: Option<SideChoice>,
    fen: Option<String>,
    #[serde(default)]
    opening: bool,
    fox: Option<u8>,
    starts: Option<Animal>,
}

#[derive(Serialize)]
pub struct StartResponse {
    sheet: Scoresheet,
    /// The person's side.
    side: Side,
    wins_toss: Option<bool>,
}

pub fn start<G: Playable>(game: &G, request: StartRequest, host: &Host) -> Result<StartResponse> {
    let StartRequest { seat, fen, opening, fox, starts, .. } = request;
    let mut random = host.random(0);
    let start = StartOptions { fen, opening, fox, starts };
    let tree = start.tree(game, &(host.today)(), &mut random)?;
    let first = game.to_move(tree.position(NodeId::START));
    let side = seat.unwrap_or(SideChoice::First).side(first, &mut random);
    let wins_toss = (seat == Some(SideChoice::Toss)).then_some(side == first);
    Ok(StartResponse { sheet: Scoresheet::from_tree(game, &tree), side, wins_toss })
}
