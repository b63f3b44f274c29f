//! The players' clocks as PDN tags.

use std::time::Duration;

use crownhead_pdn::Tags;
use crownhead_rules::Side;
use crownhead_search::TimeControl;

/// Sets `TimeControl` if both sides have the same clock, and otherwise `TimeControlWhite` and
/// `TimeControlBlack`. A clock that the PDN standard cannot describe is written as `?`, and is
/// given in full in a second tag, such as `ExactTimeControl`.
pub(crate) fn write_tags(tags: &mut Tags, clocks: [(Side, Option<TimeControl>); 2]) {
    let is_shared = clocks[0].1 == clocks[1].1;
    for (side, clock) in clocks {
        let Some(clock) = clock else { continue };
        let name = if is_shared { "TimeControl".to_owned() } else { format!("TimeControl{side}") };
        if is_standard(clock) {
            tags.set(&name, in_seconds(clock));
        } else {
            tags.set(&name, "?");
            tags.set(&format!("Exact{name}"), in_seconds(clock));
        }
    }
}

/// The PDN standard allows only whole seconds, and no increment together with a number of moves.
fn is_standard(TimeControl { time, increment, moves }: TimeControl) -> bool {
    let is_whole = |time: Duration| time.subsec_nanos() == 0;
    is_whole(time) && is_whole(increment) && (moves.is_none() || increment.is_zero())
}

fn in_seconds(clock: TimeControl) -> String {
    clock.spelled(|time| time.as_secs_f64().to_string())
}
