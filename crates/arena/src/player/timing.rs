//! A player with no limit of its own takes the time or clock of another.

use std::fmt;
use std::time::Duration;

use crownhead_protocols::HubLevel;
use crownhead_rules::Game;
use crownhead_search::{Limits, TimeControl};

use super::{Player, Strategy};

/// An outside engine's time for a move, if no player of its match has a time limit.
pub(super) const ENGINE_TIME: Duration = Duration::from_millis(100);

/// Where a player's limits come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Timing {
    /// The player does not search, or is limited by something other than time.
    Untimed,
    /// The player searches, and was given no limit.
    Unlimited,
    /// The player's options give its time limit.
    Given(TimeLimit),
    /// The player has taken another player's time limit.
    Borrowed(TimeLimit),
}

/// A time for a move, a clock for the game, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TimeLimit {
    time: Option<Duration>,
    clock: Option<TimeControl>,
}

impl Timing {
    /// The timing of a player that has limits of its own, which may include a time or a clock.
    pub fn given(time: Option<Duration>, clock: Option<TimeControl>) -> Timing {
        match (time, clock) {
            (None, None) => Timing::Untimed,
            _ => Timing::Given(TimeLimit { time, clock }),
        }
    }
}

/// Writes the limit in the form of a player's options: `time=0.1s,clock=75/60s`.
impl fmt::Display for TimeLimit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |time: Duration| format!("{}s", time.as_secs_f64());
        let time = self.time.map(|time| format!("time={}", spell(time)));
        let clock = self.clock.map(|it| format!("clock={}", it.spelled(spell)));
        formatter.pad(&time.into_iter().chain(clock).collect::<Vec<_>>().join(","))
    }
}

impl<G: Game> Player<G> {
    /// Gives each player that has no limit the time or clock of the first that has one.
    pub(crate) fn share_time(players: &mut [Player<G>]) {
        let given = players.iter().find_map(|player| match player.timing {
            Timing::Given(limit) => Some(limit),
            _ => None,
        });
        let is_engine = |player: &Player<G>| matches!(player.strategy, Strategy::Hub { .. });
        let unlimited = players.iter_mut().filter(|player| player.timing == Timing::Unlimited);
        let (engines, others): (Vec<_>, Vec<_>) = unlimited.partition(|player| is_engine(player));
        match given {
            Some(limit) => engines.into_iter().chain(others).for_each(|it| it.borrow_limit(limit)),
            None if engines.is_empty() => {}
            None => {
                let limit = TimeLimit { time: Some(ENGINE_TIME), clock: None };
                others.into_iter().for_each(|player| player.borrow_limit(limit));
            }
        }
    }

    /// The time limit that the player has taken from another, written as options.
    pub(crate) fn borrowed_limit(&self) -> Option<String> {
        match self.timing {
            Timing::Borrowed(limit) => Some(limit.to_string()),
            _ => None,
        }
    }

    fn borrow_limit(&mut self, limit: TimeLimit) {
        match &mut self.strategy {
            Strategy::Search(_, limits) => {
                *limits = Limits { time: limit.time, ..Limits::default() };
            }
            Strategy::Hub { level, .. } => {
                *level = HubLevel { move_time: limit.time, ..HubLevel::default() };
            }
            Strategy::Random | Strategy::Perfect(_) | Strategy::Dxp(..) => return,
        }
        self.clock = limit.clock;
        self.timing = Timing::Borrowed(limit);
    }
}
