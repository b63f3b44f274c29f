//! The players' clocks as PDN tags.

use std::time::Duration;

use crownhead_hub::Clock;
use crownhead_pdn::Tags;
use crownhead_rules::Side;

/// Sets `TimeControl` if both sides have one clock, and else `TimeControlWhite` and
/// `TimeControlBlack`. A clock that the standard cannot describe is `?` there, and is given in a
/// tag whose name has `Exact` in front.
pub(crate) fn write_tags(tags: &mut Tags, clocks: [(Side, Option<Clock>); 2]) {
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

/// The standard has whole seconds, and no increment beside a number of moves.
fn is_standard(Clock { time, increment, moves }: Clock) -> bool {
    let is_whole = |time: Duration| time.subsec_nanos() == 0;
    is_whole(time) && is_whole(increment) && (moves.is_none() || increment.is_zero())
}

fn in_seconds(clock: Clock) -> String {
    spelled(clock, |time| time.as_secs_f64().to_string())
}

/// `MOVES/TIME+INCREMENT`, without the parts that the clock lacks.
pub(crate) fn spelled(clock: Clock, spell: impl Fn(Duration) -> String) -> String {
    let moves = clock.moves.map(|moves| format!("{moves}/"));
    let increment = (!clock.increment.is_zero()).then(|| format!("+{}", spell(clock.increment)));
    [moves, Some(spell(clock.time)), increment].into_iter().flatten().collect()
}
