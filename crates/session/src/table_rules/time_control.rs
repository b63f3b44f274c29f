//! The time controls of a casual game: a time for each move, or a time for the whole game.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use crownhead_search::TimeControl;
use humantime::{format_duration, parse_duration};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Without a grace period, the warning comes when a fifth of the time is left, or this much if that
/// is less.
const MAX_WARNING: Duration = Duration::from_secs(30);

const FORMS: &str = "a clock is `tournament`; or up to 24h for the game, as in 5m, 5m+3s or 40/1h; \
    or 100ms to 24h for each move, as in 30s/move or 2m/move,grace=10s";

/// The time control of a casual game. It reads from text such as `5m`, `5m+3s`, `30s/move` or
/// `2m/move,grace=10s`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableTimeControl {
    /// Each move has a time of its own.
    EachMove {
        /// The time for one move.
        per_move: Duration,
        /// The grace period: extra time that follows `per_move`, after a warning.
        grace: Duration,
    },
    /// Each side has one time for all of its moves.
    WholeGame(TimeControl),
}

impl TableTimeControl {
    /// The time for each move under `tournament`.
    pub const TOURNAMENT_MOVE: Duration = Duration::from_secs(5 * 60);
    /// The grace under `tournament`.
    pub const TOURNAMENT_GRACE: Duration = Duration::from_secs(60);

    /// The time that a side starts with, its grace included.
    pub(crate) fn full(self) -> Duration {
        match self {
            TableTimeControl::EachMove { per_move, grace } => per_move + grace,
            TableTimeControl::WholeGame(control) => control.time,
        }
    }

    pub(crate) fn grace(self) -> Duration {
        match self {
            TableTimeControl::EachMove { grace, .. } => grace,
            TableTimeControl::WholeGame(_) => Duration::ZERO,
        }
    }

    /// How long before a forfeit the player is warned.
    pub fn warning(self) -> Duration {
        match self.grace() {
            Duration::ZERO => (self.full() / 5).min(MAX_WARNING),
            grace => grace,
        }
    }
}

impl FromStr for TableTimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TableTimeControl, String> {
        let text = text.trim().to_lowercase();
        if text == "tournament" {
            let (per_move, grace) = (Self::TOURNAMENT_MOVE, Self::TOURNAMENT_GRACE);
            return Ok(Self::EachMove { per_move, grace });
        }
        if !text.contains("/move") && !text.contains(',') {
            return text.parse().map(TableTimeControl::WholeGame).map_err(|_| FORMS.to_owned());
        }
        let time = |text: &str, allowed: RangeInclusive<Duration>| {
            parse_duration(text.trim()).ok().filter(|time| allowed.contains(time))
        };
        let read = || {
            let mut parts = text.splitn(2, ',');
            let per_move = parts.next()?.trim_end().trim_end_matches("/move");
            let per_move = time(per_move, Duration::from_millis(100)..=DAY)?;
            let grace = match parts.next() {
                Some(option) => time(option.trim().strip_prefix("grace=")?, Duration::ZERO..=DAY)?,
                None => per_move / 5,
            };
            Some(TableTimeControl::EachMove { per_move, grace })
        };
        read().ok_or_else(|| FORMS.to_owned())
    }
}

impl fmt::Display for TableTimeControl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::EachMove { per_move, grace } => {
                let [time, extra] = [per_move, grace].map(format_duration);
                if grace.is_zero() {
                    return write!(formatter, "{time} a move, with no grace");
                }
                write!(formatter, "{time} a move, then {extra} of grace")
            }
            Self::WholeGame(TimeControl { time, increment, moves }) => {
                let span = moves.map_or("the game".to_owned(), |n| format!("every {n} moves"));
                let more = format!(", and {} more for each move", format_duration(increment));
                let more = if increment.is_zero() { "" } else { &more };
                write!(formatter, "{} for {span}{more}", format_duration(time))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tournament_clock_gives_five_minutes_and_one_of_grace() {
        let clock: TableTimeControl = " Tournament".parse().unwrap();
        let seconds = [clock.full(), clock.grace(), clock.warning()].map(|time| time.as_secs());
        assert_eq!(seconds, [360, 60, 60]);
    }

    #[test]
    fn other_times_can_be_set() {
        let words = |text: &str| text.parse::<TableTimeControl>().map(|clock| clock.to_string());
        assert_eq!(words("30s/move").unwrap(), "30s a move, then 6s of grace");
        assert_eq!(words("2m/move, grace=10s").unwrap(), "2m a move, then 10s of grace");
        assert_eq!(words("1m,grace=0").unwrap(), "1m a move, with no grace");
        assert_eq!(words("5m").unwrap(), "5m for the game");
        assert_eq!(words("5m+3s").unwrap(), "5m for the game, and 3s more for each move");
        assert_eq!(words("40/1h").unwrap(), "1h for every 40 moves");
        for wrong in
            ["5m+", "", "30", "0s", "25h", "50ms/move", "1m,10s", "1m,grace=", "1m,grace=2days"]
        {
            assert!(words(wrong).is_err(), "{wrong}");
        }
    }
}
