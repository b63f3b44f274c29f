//! The `level` command, which sets the limits of a search.

use std::time::Duration;

use crownhead_search::TimeControl;

use crate::error::excerpt;
use crate::{HubLine, ProtocolError};

/// The limits of a search, as a `level` line gives them. The first one reached ends the search;
/// with none it is infinite.
///
/// ```
/// use crownhead_protocols::HubLevel;
///
/// let move_time = Some(std::time::Duration::from_millis(20));
/// let level = HubLevel { move_time, ..HubLevel::default() };
/// assert_eq!(level.to_line().to_string(), "level move-time=0.02");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HubLevel {
    /// The depth in plies.
    pub depth: Option<u32>,
    /// The number of positions.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub move_time: Option<Duration>,
    /// The time for the game, which the engine shares out.
    pub clock: Option<TimeControl>,
}

/// A longer time is cut to this, which keeps sums of times far from overflow.
const MAX_TIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

impl HubLevel {
    /// The limits of a `level` line.
    pub fn from_line(line: &HubLine) -> Result<HubLevel, ProtocolError> {
        let count = |key| Ok(number(line, key)?.map(|count| count.max(1.0) as u64));
        let small = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
        let duration = |time: f64| Duration::from_secs_f64(time.clamp(0.0, MAX_TIME.as_secs_f64()));
        let increment = number(line, "inc")?.unwrap_or_default().max(0.0);
        let moves = number(line, "moves")?.filter(|&moves| moves >= 1.0).map(|moves| moves as u32);
        // pydraughts takes the increment off the time, which may make the time negative.
        let clock = number(line, "time")?.map(|time| TimeControl {
            time: duration(time),
            increment: duration(increment + time.min(0.0)),
            moves,
        });
        let level = HubLevel {
            depth: count("depth")?.map(small),
            nodes: count("nodes")?,
            move_time: number(line, "move-time")?.map(duration),
            clock,
        };
        if level.is_infinite() && !line.has("infinite") {
            let needs = "a level needs depth, nodes, move-time, time or infinite";
            return Err(ProtocolError(needs.to_owned()));
        }
        Ok(level)
    }

    /// The `level` line for these limits.
    pub fn to_line(&self) -> HubLine {
        let seconds = |time: Duration| time.as_secs_f64().to_string();
        let pairs = [
            ("depth", self.depth.map(|depth| depth.to_string())),
            ("nodes", self.nodes.map(|nodes| nodes.to_string())),
            ("move-time", self.move_time.map(seconds)),
            ("moves", self.clock.and_then(|clock| clock.moves).map(|moves| moves.to_string())),
            ("time", self.clock.map(|clock| seconds(clock.time))),
            ("inc", self.clock.map(|clock| seconds(clock.increment))),
        ];
        let given = pairs.into_iter().filter_map(|(key, value)| Some((key, value?)));
        let line = given.fold(HubLine::new("level"), |line, (key, value)| line.with(key, value));
        if self.is_infinite() { line.flag("infinite") } else { line }
    }

    /// Whether only `stop` ends the search.
    pub fn is_infinite(&self) -> bool {
        *self == HubLevel::default()
    }

    /// How long to think about this move, if time is limited.
    pub fn thinking_time(&self) -> Option<Duration> {
        self.move_time.into_iter().chain(self.clock.map(TimeControl::time_for_move)).min()
    }

    /// The most time that the move may take, if time is limited.
    pub(crate) fn max_time(&self) -> Option<Duration> {
        self.move_time.into_iter().chain(self.clock.map(TimeControl::available)).min()
    }
}

fn number(line: &HubLine, key: &str) -> Result<Option<f64>, ProtocolError> {
    if !line.has(key) {
        return Ok(None);
    }
    let text = line.get(key).unwrap_or_default();
    // The Hub GUI writes a decimal comma where its user's locale has one.
    let is_seconds = matches!(key, "time" | "inc" | "move-time");
    let plain = text.replacen(',', ".", usize::from(is_seconds));
    let number = plain.parse().ok().filter(|number: &f64| number.is_finite());
    number
        .map(Some)
        .ok_or_else(|| ProtocolError(format!("{key} is `{}`: give a number", excerpt(text))))
}
