//! What is noted of each move of a match, and how a PDN comment has it.

use std::fmt;
use std::time::Duration;

use crownhead_search::SearchResult;

/// What a player made of its own move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opinion {
    /// From −1 to 1, or for an outside engine in its own units.
    pub score: f32,
    pub proven_plies: Option<i32>,
    /// The chance of a draw, if the player has one.
    pub draw: Option<f32>,
    pub depth: u32,
    pub is_outside: bool,
}

impl Opinion {
    pub fn of<M>(verdict: &SearchResult<M>) -> Opinion {
        let &SearchResult { value: score, proven_plies, wdl, depth, .. } = verdict;
        Opinion { score, proven_plies, draw: wdl.map(|wdl| wdl.draw), depth, is_outside: false }
    }

    pub fn of_engine((score, depth): (f32, u32)) -> Opinion {
        Opinion { score, proven_plies: None, draw: None, depth, is_outside: true }
    }
}

/// It is written as `+0.12/14 [%emt 0:00:00.019870] [%clk 0:00:00.980130]`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveNote {
    pub opinion: Option<Opinion>,
    pub time: Duration,
    /// What is left on the player's clock, if it has one.
    pub clock: Option<Duration>,
}

impl MoveNote {
    /// The time that a comment gives its move.
    pub fn time_in(comment: &str) -> Option<Duration> {
        let (_, rest) = comment.split_once("[%emt")?;
        let (time, _) = rest.split_once(']')?;
        let add_part = |total: f64, part: &str| Some(60.0 * total + part.parse::<f64>().ok()?);
        Duration::try_from_secs_f64(time.trim().split(':').try_fold(0.0, add_part)?).ok()
    }
}

impl fmt::Display for MoveNote {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Opinion { score, proven_plies, depth, .. }) = self.opinion {
            match proven_plies {
                Some(plies @ 0..) => write!(formatter, "+M{plies}/{depth} ")?,
                Some(plies) => write!(formatter, "-M{}/{depth} ", -plies)?,
                None => write!(formatter, "{score:+.2}/{depth} ")?,
            }
        }
        write!(formatter, "[%emt {}]", on_a_clock(self.time))?;
        self.clock.map_or(Ok(()), |left| write!(formatter, " [%clk {}]", on_a_clock(left)))
    }
}

fn on_a_clock(time: Duration) -> String {
    let seconds = time.as_secs();
    let [hours, minutes, seconds] = [seconds / 3600, seconds / 60 % 60, seconds % 60];
    format!("{hours}:{minutes:02}:{seconds:02}.{:06}", time.subsec_micros())
}
