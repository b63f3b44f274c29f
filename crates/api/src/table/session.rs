//! A [`Session`] as JSON, without its tree.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Context;
use crownhead_pdn::GameTree;
use crownhead_rules::{Outcome, Side};
use crownhead_search::{Playable, TimeControl};
use crownhead_session::{
    ClockState, Computer, Ending, Session, SessionOptions, TableTimeControl, Touched,
};
use serde::{Deserialize, Serialize};

use super::tree::NodeIndices;
use crate::computer_move::read_level;
use crate::scoresheet::{Winner, check_length};

/// A game in progress. Times are in milliseconds, on the page's own clock.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SessionJson {
    /// The index of the game's current node. The default is the end of the main line.
    pub end: Option<usize>,
    pub humans: Vec<Side>,
    pub is_watching: bool,
    pub is_practice: bool,
    pub level: Option<String>,
    pub clock: Option<TimeControlJson>,
    pub touch_and_move: bool,
    pub drawn_plies: usize,
    pub result: Option<Winner>,
    pub ending: Option<Ending>,
    /// The square of the piece in hand.
    pub touched: Option<String>,
    /// When the mover's clock began to run. Without it, the clock starts now if it should run.
    pub turn_began: Option<u64>,
    /// Black's and White's time at `turn_began`, with any grace.
    pub times_left: Option<[u64; 2]>,
    /// The plies that had been played at `turn_began`. The default is the plies up to `end`.
    pub clock_plies: Option<usize>,
    /// When the page stopped the clock. The time since then is not charged to the mover.
    #[serde(skip_serializing)]
    pub stopped_at: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "a clock is move_seconds and grace_seconds, or game_seconds and increment_seconds"
)]
pub enum TimeControlJson {
    EachMove { move_seconds: NonZero<u32>, grace_seconds: u32 },
    WholeGame { game_seconds: NonZero<u32>, increment_seconds: u32 },
}

impl From<TimeControlJson> for TableTimeControl {
    fn from(times: TimeControlJson) -> TableTimeControl {
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        match times {
            TimeControlJson::EachMove { move_seconds, grace_seconds } => {
                let per_move = seconds(move_seconds.get());
                TableTimeControl::EachMove { per_move, grace: seconds(grace_seconds) }
            }
            TimeControlJson::WholeGame { game_seconds, increment_seconds } => {
                let (time, increment) = (seconds(game_seconds.get()), seconds(increment_seconds));
                TableTimeControl::WholeGame(TimeControl { time, increment, moves: None })
            }
        }
    }
}

impl SessionJson {
    /// Rebuilds the session. Returns `None` if its node has been deleted from `tree` since
    /// `indices` were taken.
    pub fn restore<G: Playable>(
        &self,
        computer: Computer<G>,
        tree: &GameTree<G>,
        indices: &NodeIndices,
        now: Duration,
    ) -> anyhow::Result<Option<Session<G>>> {
        let end = self.end.map_or(Ok(tree.end()), |index| indices.node(index))?;
        if NodeIndices::new(tree).index_of(end).is_none() {
            return Ok(None);
        }
        let options = SessionOptions {
            humans: Side::BOTH.into_iter().filter(|side| self.humans.contains(side)).collect(),
            is_watching: self.is_watching,
            is_practice: self.is_practice,
            level: read_level(self.level.as_deref())?,
            time_control: self.clock.map(TableTimeControl::from),
            touch_and_move: self.touch_and_move,
            drawn_plies: self.drawn_plies,
        };
        let mut session = Session::at(computer, tree.clone(), end, options, now);
        if let (Some(result), Some(ending)) = (self.result, self.ending) {
            session.set_result(Some(Outcome::from(result)), Some(ending), now);
        }
        if let Some(fresh) = session.clock_state() {
            let state = ClockState {
                left: self.times_left.map_or(fresh.left, |times| times.map(Duration::from_millis)),
                plies: self.clock_plies.unwrap_or(fresh.plies),
                running_since: self.turn_began.map(Duration::from_millis),
            };
            check_length(state.plies)?;
            session.set_clock(state, self.stopped_at.map(Duration::from_millis), now);
        }
        if let Some(name) = &self.touched {
            let grid = session.game().grid();
            let square = grid.squares().iter().copied().find(|&square| grid.name(square) == *name);
            session.touch(square.context("`touched` names no square")?)?;
        }
        Ok(Some(session))
    }

    /// Copies in all that play in `session` may have changed.
    pub fn updated<G: Playable>(self, session: &Session<G>) -> SessionJson {
        let milliseconds = |time: Duration| time.as_millis() as u64;
        let clock = session.clock_state();
        SessionJson {
            end: NodeIndices::new(session.tree()).index_of(session.end()),
            is_watching: session.options().is_watching,
            result: session.result().map(Winner::from),
            ending: session.ending(),
            touched: session.held().map(|Touched(square)| session.game().grid().name(square)),
            turn_began: clock.and_then(|clock| clock.running_since).map(milliseconds),
            times_left: clock.map(|clock| clock.left.map(milliseconds)),
            clock_plies: clock.map(|clock| clock.plies),
            ..self
        }
    }
}
