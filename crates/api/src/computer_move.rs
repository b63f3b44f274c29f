//! The route `move`: the computer's move in a position.

use std::num::NonZero;
use std::time::Duration;

use crownhead_arena::Level;
use crownhead_pdn::GameTree;
use crownhead_search::Playable;
use crownhead_session::{Computer, Session, SessionOptions, StopFlag, TableTimeControl};
use serde::Deserialize;

use crate::host::Host;
use crate::moves::MoveJson;
use crate::scoresheet::Scoresheet;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    pub sheet: Scoresheet,
    level: Option<String>,
    /// The time control's seconds for each move, if there is a clock.
    move_seconds: Option<NonZero<u32>>,
    /// The longest that the computer may think. This overrides `move_seconds`.
    milliseconds: Option<u64>,
}

/// The level of this name, or else the default level.
pub fn read_level(name: Option<&str>) -> anyhow::Result<Level> {
    name.map_or(Ok(Level::default()), str::parse).map_err(anyhow::Error::msg)
}

/// Chooses the computer's move. At the top level the computer is returned too, so that its next
/// move can reuse the search. At other levels it is dropped, because a seed must give the same move
/// whatever was asked before.
pub fn choose<G: Playable>(
    computer: Computer<G>,
    request: MoveRequest,
    host: &Host,
    stop: &StopFlag,
) -> anyhow::Result<(MoveJson, Option<Computer<G>>)> {
    let by_move = request.move_seconds.map(|seconds| Duration::from_secs(seconds.get().into()));
    // The computer thinks for half of the time for a move, so `milliseconds` is doubled.
    let per_move = request.milliseconds.map(|most| Duration::from_millis(most) * 2).or(by_move);
    let time_control =
        per_move.map(|per_move| TableTimeControl::EachMove { per_move, grace: Duration::ZERO });
    let level = read_level(request.level.as_deref())?;
    let options = SessionOptions { level, time_control, ..SessionOptions::default() };
    let game = computer.opponent().game();
    let history = request.sheet.history(game)?;
    let mut random = host.random(history.moves().len());
    let tree = GameTree::from_history(game, &history);
    let mut session = Session::new(computer, tree, options, Duration::ZERO);
    let played = session.computer_move(&mut random, Some(stop))?;
    let played = MoveJson::new(session.game(), session.position(), played);
    Ok((played, (level == Level::TOP).then(|| session.into_computer())))
}
