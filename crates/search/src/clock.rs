//! Time controls, and how much of its time a player spends on a move.

use std::str::FromStr;
use std::time::Duration;

const MAX_TIME: Duration = Duration::from_secs(24 * 3600);
const MAX_MOVES: u32 = 1000;
/// Time is shared out as if at most this many moves were still to come.
const MOVE_HORIZON: u32 = 30;
/// This much stays on the clock, for the move to reach the opponent.
const MOVE_OVERHEAD: Duration = Duration::from_millis(50);
/// A tenth of the time, up to this much, is held back in case the machine stalls.
const MAX_RESERVE: Duration = Duration::from_secs(1);

/// One side's time for a game. It reads from text such as `5m`, `60s+0.5s` or `75/5m`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The time for the whole game, or for each period of `moves` moves.
    pub time: Duration,
    /// The time that each move adds (a Fischer increment). The move itself may use it.
    pub increment: Duration,
    /// The number of moves after which `time` is added again, if it ever is.
    pub moves: Option<u32>,
}

impl TimeControl {
    /// The most that the next move may take.
    pub fn available(self) -> Duration {
        self.time.saturating_add(self.increment)
    }

    /// The time to spend on the next move: `time / moves + increment`, but at most three quarters
    /// of what is available.
    pub fn time_for_move(self) -> Duration {
        let moves = self.moves.unwrap_or(MOVE_HORIZON).clamp(1, MOVE_HORIZON);
        let even_share = (self.time / moves).saturating_add(self.increment);
        even_share.min(self.available().saturating_sub(MOVE_OVERHEAD) / 4 * 3)
    }

    /// The time that a side's move adds to its clock. Moves are numbered from 1.
    pub fn earned_by(self, move_number: u32) -> Duration {
        let ends_period = self.moves.is_some_and(|moves| move_number.is_multiple_of(moves));
        self.increment + if ends_period { self.time } else { Duration::ZERO }
    }

    /// `MOVES/TIME+INCREMENT`, without the parts that it lacks. `write` spells each time.
    pub fn spelled(self, write: impl Fn(Duration) -> String) -> String {
        let moves = self.moves.map(|moves| format!("{moves}/"));
        let increment = (!self.increment.is_zero()).then(|| format!("+{}", write(self.increment)));
        [moves, Some(write(self.time)), increment].into_iter().flatten().collect()
    }
}

impl FromStr for TimeControl {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeControl, String> {
        let read = || {
            let (moves, times) = match text.split_once('/') {
                Some((moves, times)) => (Some(moves.trim().parse().ok()?), times),
                None => (None, text),
            };
            let (time, increment) = times.split_once('+').unwrap_or((times, "0s"));
            let [time, increment] =
                [time, increment].map(|part| humantime::parse_duration(part.trim()).ok());
            Some(TimeControl { time: time?, increment: increment?, moves })
        };
        let is_in_range = |control: &TimeControl| {
            (Duration::from_millis(1)..=MAX_TIME).contains(&control.time)
                && control.increment <= MAX_TIME
                && control.moves.is_none_or(|moves| (1..=MAX_MOVES).contains(&moves))
        };
        read().filter(is_in_range).ok_or_else(|| {
            let forms = "as in 5m, 60s+0.5s or 75/5m";
            format!("a clock is 1ms to 24h for the game or for up to {MAX_MOVES} moves, {forms}, not `{text}`")
        })
    }
}

/// One side's clock during a game.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// The time control that the game began with.
    pub control: TimeControl,
    /// The time on the clock, without the next move's increment.
    pub left: Duration,
    /// The moves that this side has made.
    pub moves_made: u32,
}

impl Clock {
    /// A full clock.
    pub fn new(control: TimeControl) -> Clock {
        Clock { control, left: control.time, moves_made: 0 }
    }

    /// The time that is left, and the moves for which it must last.
    pub fn remaining(&self) -> TimeControl {
        let moves = self.control.moves.map(|moves| moves - self.moves_made % moves);
        TimeControl { time: self.left, moves, ..self.control }
    }

    /// How long a search should take for the next move.
    pub fn thinking_time(&self) -> Duration {
        let reserve = (self.control.time / 10).min(MAX_RESERVE);
        TimeControl { time: self.left.saturating_sub(reserve), ..self.remaining() }.time_for_move()
    }

    /// Charges a move's time to the clock, and returns whether the move was made in time.
    pub fn charge(&mut self, spent: Duration) -> bool {
        let available = self.remaining().available();
        self.moves_made += 1;
        self.left = self.left + self.control.earned_by(self.moves_made) - spent.min(available);
        spent <= available
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(text: &str) -> Clock {
        Clock::new(text.parse().unwrap())
    }

    #[test]
    fn an_increment_comes_before_each_move() {
        let mut clock = clock("2s+0.5s");
        let in_time = [2500, 500, 501].map(|spent| clock.charge(Duration::from_millis(spent)));
        assert_eq!(in_time, [true, true, false]);
    }

    #[test]
    fn the_time_is_added_again_after_its_moves() {
        let mut clock = clock("2/1m");
        let shown = [20, 30, 5].map(|spent| {
            assert!(clock.charge(Duration::from_secs(spent)));
            (clock.remaining().time.as_secs(), clock.remaining().moves)
        });
        assert_eq!(shown, [(40, Some(1)), (70, Some(2)), (65, Some(1))]);
    }

    #[test]
    fn a_player_that_overruns_each_share_a_little_still_has_time() {
        for text in ["1s+0.01s", "1s", "40/1s", "1/100ms", "75/1m"] {
            let mut clock = clock(text);
            for _ in 0..200 {
                assert!(clock.charge(clock.thinking_time() + Duration::from_micros(500)), "{text}");
            }
        }
    }
}
