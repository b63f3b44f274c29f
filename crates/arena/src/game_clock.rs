//! A player's clock for a whole game.

use std::time::Duration;

use crownhead_hub::{Clock, Level};

const LONGEST: Duration = Duration::from_secs(24 * 3600);
const MOST_MOVES: u32 = 1000;
/// A tenth of the time, and no more than this, is kept against a machine that stalls.
const LARGEST_RESERVE: Duration = Duration::from_secs(1);

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    control: Clock,
    left: Duration,
    moves_made: u32,
}

impl GameClock {
    pub fn new(control: Clock) -> GameClock {
        GameClock { control, left: control.time, moves_made: 0 }
    }

    /// A clock that has so much time left, after so many moves.
    pub fn resumed(control: Clock, left: Duration, moves_made: u32) -> GameClock {
        GameClock { control, left, moves_made }
    }

    /// The time control that a text such as `60s+0.5s` or `75/5m` gives.
    pub fn read_control(text: &str) -> Result<Clock, String> {
        let control = || {
            let (moves, times) = match text.split_once('/') {
                Some((moves, times)) => (Some(moves.trim().parse().ok()?), times),
                None => (None, text),
            };
            let (time, increment) = times.split_once('+').unwrap_or((times, "0s"));
            let [time, increment] =
                [time, increment].map(|part| humantime::parse_duration(part.trim()).ok());
            Some(Clock { time: time?, increment: increment?, moves })
        };
        let is_in_range = |control: &Clock| {
            (Duration::from_millis(1)..=LONGEST).contains(&control.time)
                && control.increment <= LONGEST
                && control.moves.is_none_or(|moves| (1..=MOST_MOVES).contains(&moves))
        };
        control().filter(is_in_range).ok_or_else(|| {
            let forms = "as in 5m, 60s+0.5s or 75/5m";
            format!("a clock is 1ms to 24h for the game or for up to {MOST_MOVES} moves, {forms}, not `{text}`")
        })
    }

    /// What it shows before a move.
    pub fn shown(&self) -> Clock {
        let moves = self.control.moves.map(|moves| moves - self.moves_made % moves);
        Clock { time: self.left, moves, ..self.control }
    }

    /// The most that the next move may take.
    pub fn available(&self) -> Duration {
        self.left + self.control.increment
    }

    /// How long a search should take for it.
    pub fn thinking_time(&self) -> Duration {
        let reserve = (self.control.time / 10).min(LARGEST_RESERVE);
        let mut level = Level::default();
        level.clock = Some(Clock { time: self.left.saturating_sub(reserve), ..self.shown() });
        level.thinking_time().unwrap_or_default()
    }

    /// Counts a move, and says whether it was made in time.
    pub fn charge(&mut self, spent: Duration) -> bool {
        let is_in_time = spent <= self.available();
        self.left = self.available().saturating_sub(spent);
        self.moves_made += 1;
        if self.control.moves.is_some_and(|moves| self.moves_made.is_multiple_of(moves)) {
            self.left += self.control.time;
        }
        is_in_time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(text: &str) -> GameClock {
        GameClock::new(GameClock::read_control(text).unwrap())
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
            (clock.shown().time.as_secs(), clock.shown().moves)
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
