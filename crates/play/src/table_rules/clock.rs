//! The clock: a time for each move, then a grace, then the game is forfeit.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crownhead_pdn::Record;
use crownhead_rules::{Game, Outcome, Side};
use humantime::{format_duration, parse_duration};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub per_move: Duration,
    pub grace: Duration,
}

/// What the clock shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Running { left: Duration },
    Grace { left: Duration },
    Forfeit,
}

impl Clock {
    pub const TOURNAMENT: Clock =
        Clock { per_move: Duration::from_secs(5 * 60), grace: Duration::from_secs(60) };

    /// The reading when a move has taken this long.
    pub fn read(self, elapsed: Duration) -> Reading {
        if elapsed < self.per_move {
            Reading::Running { left: self.per_move - elapsed }
        } else if elapsed < self.per_move + self.grace {
            Reading::Grace { left: self.per_move + self.grace - elapsed }
        } else {
            Reading::Forfeit
        }
    }

    /// As much of the time that the computer wants as keeps it well inside the clock.
    pub fn thinking_time(self, wanted: Duration) -> Duration {
        wanted.min(self.per_move / 2)
    }
}

impl FromStr for Clock {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Clock, &'static str> {
        let text = text.trim().to_lowercase();
        if text == "tournament" {
            return Ok(Clock::TOURNAMENT);
        }
        let time = |text: &str, allowed: RangeInclusive<Duration>| {
            parse_duration(text.trim()).ok().filter(|time| allowed.contains(time))
        };
        let read = || {
            let mut parts = text.splitn(2, ',');
            let per_move = time(parts.next()?, Duration::from_millis(100)..=DAY)?;
            let grace = match parts.next() {
                Some(option) => time(option.trim().strip_prefix("grace=")?, Duration::ZERO..=DAY)?,
                None => per_move / 5,
            };
            Some(Clock { per_move, grace })
        };
        read().ok_or(
            "a clock is `tournament`, or a time for each move from 100ms to 24h, \
             as in 30s or 2m,grace=10s",
        )
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} a move, ", format_duration(self.per_move))?;
        match self.grace {
            Duration::ZERO => write!(formatter, "with no grace"),
            grace => write!(formatter, "then {} of grace", format_duration(grace)),
        }
    }
}

/// Ends the game against the side whose time has run out.
pub fn forfeit<G: Game>(record: &mut Record<G>, loser: Side) {
    record.result = Some(Outcome::Win(!loser));
    record.tags.set("Termination", "time forfeit");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tournament_clock_gives_five_minutes_and_one_of_grace() {
        let clock: Clock = " Tournament".parse().unwrap();
        let at = |seconds| clock.read(Duration::from_secs(seconds));
        assert_eq!(at(299), Reading::Running { left: Duration::from_secs(1) });
        assert_eq!(at(300), Reading::Grace { left: Duration::from_secs(60) });
        assert_eq!(at(359), Reading::Grace { left: Duration::from_secs(1) });
        assert_eq!(at(360), Reading::Forfeit);
    }

    #[test]
    fn other_times_can_be_set() {
        let words = |text: &str| text.parse::<Clock>().map(|clock| clock.to_string());
        assert_eq!(words("30s").unwrap(), "30s a move, then 6s of grace");
        assert_eq!(words("2m, grace=10s").unwrap(), "2m a move, then 10s of grace");
        assert_eq!(words("1m,grace=0").unwrap(), "1m a move, with no grace");
        for wrong in ["", "30", "0s", "25h", "1m,10s", "1m,grace=", "1m,grace=2days"] {
            assert!(words(wrong).is_err(), "{wrong}");
        }
    }
}
