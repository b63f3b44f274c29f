//! A [`Session`] as JSON, but for its tree.

use std::num::NonZero;
use std::time::Duration;

use anyhow::Context;
use crownhead_pdn::GameTree;
use crownhead_rules::{Outcome, Side};
use crownhead_search::{Playable, TimeControl};
use serde::{Deserialize, Serialize};

use super::tree::Places;
use crate::opinions::read_level;
use crate::scoresheet::{Winner, check_length};
use crownhead_session::Computer;
use crownhead_session::Ending;
use crownhead_session::{ClockState, TableTimeControl, Touched};
use crownhead_session::{Session, SessionOptions};

/// Times are milliseconds, on the page's own clock.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    /// The node at which the game stands; without it, the end of the main line.
    pub end: Option<usize>,
    pub humans: Vec<Side>,
    pub is_watching: bool,
    pub is_practice: bool,
    pub level: Option<String>,
    pub clock: Option<Times>,
    pub touch_and_move: bool,
    pub drawn_plies: usize,
    pub result: Option<Winner>,
    pub ending: Option<Ending>,
    /// The square of the piece in hand.
    pub touched: Option<String>,
    /// When the mover's clock began to run. Without it, the clock starts now if it should run.
    pub turn_began: Option<u64>,
    /// Black's and White's time at that moment, with any grace.
    pub times_left: Option<[u64; 2]>,
    /// The plies that had been played then; without it, those up to `end`.
    pub clock_plies: Option<usize>,
    /// When the page stopped the clock, which is not charged from then until now.
    #[serde(skip_serializing)]
    pub stopped_at: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = "a clock is move_seconds and grace_seconds, or game_seconds and increment_seconds"
)]
pub enum Times {
    EachMove { move_seconds: NonZero<u32>, grace_seconds: u32 },
    WholeGame { game_seconds: NonZero<u32>, increment_seconds: u32 },
}

impl From<Times> for TableTimeControl {
    fn from(times: Times) -> TableTimeControl {
        let seconds = |seconds: u32| Duration::from_secs(seconds.into());
        match times {
            Times::EachMove { move_seconds, grace_seconds } => TableTimeControl::EachMove {
                per_move: seconds(move_seconds.get()),
                grace: seconds(grace_seconds),
            },
            Times::WholeGame { game_seconds, increment_seconds } => {
                TableTimeControl::WholeGame(TimeControl {
                    time: seconds(game_seconds.get()),
                    increment: seconds(increment_seconds),
                    moves: None,
                })
            }
        }
    }
}

impl Play {
    /// None if the position at which the game stood has been removed since `places` were taken.
    pub fn restore<G: Playable>(
        &self,
        computer: Computer<G>,
        tree: &GameTree<G>,
        places: &Places,
        now: Duration,
    ) -> anyhow::Result<Option<Session<G>>> {
        let end = self.end.map_or(Ok(tree.end()), |place| places.node(place))?;
        if Places::of(tree).place(end).is_none() {
            return Ok(None);
        }
        let terms = SessionOptions {
            humans: Side::BOTH.into_iter().filter(|side| self.humans.contains(side)).collect(),
            is_watching: self.is_watching,
            is_practice: self.is_practice,
            level: read_level(self.level.as_deref())?,
            clock: self.clock.map(TableTimeControl::from),
            touch_and_move: self.touch_and_move,
            drawn_plies: self.drawn_plies,
        };
        let mut session = Session::at(computer, tree.clone(), end, terms, now);
        if let (Some(result), Some(ending)) = (self.result, self.ending) {
            session.conclude(Some(Outcome::from(result)), Some(ending), now);
        }
        if let Some(fresh) = session.clock_setting() {
            let setting = ClockState {
                left: self.times_left.map_or(fresh.left, |times| times.map(Duration::from_millis)),
                plies: self.clock_plies.unwrap_or(fresh.plies),
                running_since: self.turn_began.map(Duration::from_millis),
            };
            check_length(setting.plies)?;
            session.set_clock(setting, self.stopped_at.map(Duration::from_millis), now);
        }
        if let Some(name) = &self.touched {
            let grid = session.game().grid();
            let square = grid.squares().iter().copied().find(|&square| grid.name(square) == *name);
            session.touch(square.context("`touched` names no square")?)?;
        }
        Ok(Some(session))
    }

    pub fn updated<G: Playable>(self, session: &Session<G>) -> Play {
        let terms = session.terms();
        let milliseconds = |time: Duration| time.as_millis() as u64;
        let clock = session.clock_setting();
        Play {
            end: Places::of(session.tree()).place(session.end()),
            is_watching: terms.is_watching,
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
