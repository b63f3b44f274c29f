//! A player with no limit of its own takes the time or clock of another.

use std::fmt;
use std::time::Duration;

use crownhead_protocols::HubLevel;
use crownhead_rules::Game;
use crownhead_search::Limits;
use crownhead_search::TimeControl;

use super::{Player, Strategy};

/// The time for a move of an outside engine, where no player of its match is given one.
pub(super) const ENGINE_TIME: Duration = Duration::from_millis(100);

/// Where a player's limits come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Timing {
    /// It does not search, or is limited by something other than time.
    Untimed,
    /// It searches, and was given no limit.
    Unlimited,
    Given(Allowance),
    Borrowed(Allowance),
}

/// A time for a move, a clock for the game, or both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Allowance {
    time: Option<Duration>,
    clock: Option<TimeControl>,
}

impl Timing {
    /// That of a player that has limits, of which these are about time.
    pub fn given(time: Option<Duration>, clock: Option<TimeControl>) -> Timing {
        match (time, clock) {
            (None, None) => Timing::Untimed,
            _ => Timing::Given(Allowance { time, clock }),
        }
    }
}

/// As a player's options: `time=0.1s,clock=75/60s`.
impl fmt::Display for Allowance {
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
            Timing::Given(allowance) => Some(allowance),
            _ => None,
        });
        let is_engine = |player: &Player<G>| matches!(player.strategy, Strategy::Hub { .. });
        let unlimited = players.iter_mut().filter(|player| player.timing == Timing::Unlimited);
        let (engines, others): (Vec<_>, Vec<_>) = unlimited.partition(|player| is_engine(player));
        match given {
            Some(allowance) => engines.into_iter().chain(others).for_each(|it| it.take(allowance)),
            None if engines.is_empty() => {}
            None => {
                let allowance = Allowance { time: Some(ENGINE_TIME), clock: None };
                others.into_iter().for_each(|player| player.take(allowance));
            }
        }
    }

    /// The options that it has taken from another player.
    pub(crate) fn borrowed_limit(&self) -> Option<String> {
        match self.timing {
            Timing::Borrowed(allowance) => Some(allowance.to_string()),
            _ => None,
        }
    }

    fn take(&mut self, allowance: Allowance) {
        match &mut self.strategy {
            Strategy::Search(_, limits) => {
                *limits = Limits::default();
                limits.time = allowance.time;
            }
            Strategy::Hub { level, .. } => {
                *level = HubLevel::default();
                level.move_time = allowance.time;
            }
            Strategy::Random | Strategy::Perfect(_) | Strategy::Dxp(..) => return,
        }
        self.clock = allowance.clock;
        self.timing = Timing::Borrowed(allowance);
    }
}
