//! The PDN comment on each move of a match: the player's score, its depth and its time.

use std::fmt;
use std::time::Duration;

use crownhead_search::SearchResult;

/// The score that a player's search gave its own move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveScore {
    /// From −1 to 1, or for an outside engine in its own units.
    pub value: f32,
    pub proven_plies: Option<i32>,
    /// The probability of a draw, if the player estimates one.
    pub draw: Option<f32>,
    pub depth: u32,
    /// Whether the score is from an outside engine, and so has no known scale.
    pub is_outside: bool,
}

impl MoveScore {
    pub fn from_search<M>(result: &SearchResult<M>) -> MoveScore {
        let &SearchResult { value, proven_plies, wdl, depth, .. } = result;
        MoveScore { value, proven_plies, draw: wdl.map(|wdl| wdl.draw), depth, is_outside: false }
    }

    pub fn from_engine((value, depth): (f32, u32)) -> MoveScore {
        MoveScore { value, proven_plies: None, draw: None, depth, is_outside: true }
    }
}

/// One move's comment, written as `+0.12/14 [%emt 0:00:00.019870] [%clk 0:00:00.980130]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveComment {
    pub score: Option<MoveScore>,
    pub time: Duration,
    /// What is left on the player's clock, if it has one.
    pub clock: Option<Duration>,
}

impl MoveComment {
    /// Reads the elapsed move time (`%emt`) from a comment's text.
    pub fn parse_time(comment: &str) -> Option<Duration> {
        let (_, rest) = comment.split_once("[%emt")?;
        let (time, _) = rest.split_once(']')?;
        let add_part = |total: f64, part: &str| Some(60.0 * total + part.parse::<f64>().ok()?);
        Duration::try_from_secs_f64(time.trim().split(':').try_fold(0.0, add_part)?).ok()
    }
}

impl fmt::Display for MoveComment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(MoveScore { value, proven_plies, depth, .. }) = self.score {
            match proven_plies {
                Some(plies @ 0..) => write!(formatter, "+M{plies}/{depth} ")?,
                Some(plies) => write!(formatter, "-M{}/{depth} ", -plies)?,
                None => write!(formatter, "{value:+.2}/{depth} ")?,
            }
        }
        write!(formatter, "[%emt {}]", format_time(self.time))?;
        self.clock.map_or(Ok(()), |left| write!(formatter, " [%clk {}]", format_time(left)))
    }
}

fn format_time(time: Duration) -> String {
    let seconds = time.as_secs();
    let [hours, minutes, seconds] = [seconds / 3600, seconds / 60 % 60, seconds % 60];
    format!("{hours}:{minutes:02}:{seconds:02}.{:06}", time.subsec_micros())
}
