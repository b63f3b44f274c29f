//! The route `table/open`: putting a game of a PDN file on the table.

use anyhow::Context;
use crownhead_arena::Level;
use crownhead_pdn::{NodeId, Reader};
use crownhead_rules::{Game, Outcome, Side};
use crownhead_session::HUMAN;
use serde::Deserialize;

use super::COMPUTER;
use super::session::SessionJson;
use super::state::TableState;
use super::tree::{Study, TreeJson};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OpenRequest {
    pub game: String,
    pdn: String,
    level: Option<String>,
}

/// Opens a game. The user solves a problem against the computer, and resumes an unfinished game of
/// their own. Any other game is opened for study, with nobody playing.
pub fn open<G: Game>(game: &G, request: &OpenRequest) -> anyhow::Result<TableState> {
    let transcript = Reader::new(request.pdn.as_bytes()).next().context("there is no game")??;
    let tree = transcript.replay(game)?;
    let mover = game.to_move(tree.position(tree.end()));
    let is_human = |side: &Side| tree.tags.get(&side.to_string()) == Some(HUMAN);
    let is_computer =
        tree.tags.get(&mover.to_string()).is_some_and(|name| name.starts_with(COMPUTER));
    let is_own = is_human(&mover) || (is_computer && is_human(&!mover));
    // Earlier attempts at a problem are variations, so a problem has no main line.
    let is_problem = !transcript.is_empty() && transcript.moves().next().is_none() && !is_own;
    let play = if is_problem {
        let solver = match tree.result {
            Some(Outcome::Win(winner)) => winner,
            _ => game.to_move(tree.position(NodeId::START)),
        };
        let level = Some(Level::TOP.name().to_owned());
        let humans = vec![solver];
        Some(SessionJson { end: Some(0), humans, is_practice: true, level, ..Default::default() })
    } else if tree.result.is_none() && is_own {
        let humans = [mover, !mover].into_iter().filter(is_human).collect();
        Some(SessionJson { humans, level: request.level.clone(), ..SessionJson::default() })
    } else {
        None
    };
    let study = Study { is_problem, ..tree.into() };
    Ok(TableState { tree: Some(TreeJson::new(game, &study)?), sheet: None, cursor: None, play })
}
