//! The two dials of a game's clock.
//!
//! Time that has passed is never given back. What a move earns, such as an increment, stays on the
//! dial for as long as the move stands. People and the computer are timed alike.

use std::time::Duration;

use crownhead_rules::Side;
use crownhead_search::Clock;

use super::time_control::TableTimeControl;

/// What the mover's dial shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClockReading {
    /// There is no hurry yet.
    Running {
        /// The time that is left, without any grace.
        left: Duration,
        /// How soon the warning is due.
        warning_in: Duration,
    },
    /// The game is forfeit in so much time.
    Warning(Duration),
    /// All of the time has run out.
    Forfeit,
}

/// How the dials stand. A page keeps this between its requests.
#[derive(Clone, Copy, Debug)]
pub struct ClockState {
    /// Black's and White's time, with any grace, when the clock last started or stopped.
    pub left: [Duration; 2],
    /// The plies that had been played then.
    pub plies: usize,
    /// When the mover's dial began to run, unless it stands still.
    pub running_since: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TableClock {
    pub setting: ClockState,
    clock: TableTimeControl,
    /// The plies that were played before the clock was set, and the side that moved next.
    first: (usize, Side),
}

impl TableClock {
    /// Full dials that stand still, with this side to move after so many plies.
    pub fn new(clock: TableTimeControl, plies: usize, mover: Side) -> TableClock {
        let setting = ClockState { left: [clock.full(); 2], plies, running_since: None };
        TableClock { setting, clock, first: (plies, mover) }
    }

    /// The side that moves after so many plies. The sides always alternate.
    fn mover(&self, plies: usize) -> usize {
        let (first, side) = self.first;
        (if plies.abs_diff(first).is_multiple_of(2) { side } else { !side }).index()
    }

    /// The moves that the side to move after so many plies has made on this clock.
    fn moves_made(&self, plies: usize) -> u32 {
        (plies.saturating_sub(self.first.0) / 2) as u32
    }

    /// The mover's time, with any grace.
    pub fn left(&self, now: Duration) -> Duration {
        let ClockState { left, plies, running_since } = self.setting;
        left[self.mover(plies)].saturating_sub(now.saturating_sub(running_since.unwrap_or(now)))
    }

    pub fn read(&self, now: Duration) -> ClockReading {
        let left = self.left(now);
        match left.saturating_sub(self.clock.warning()) {
            _ if left.is_zero() => ClockReading::Forfeit,
            Duration::ZERO => ClockReading::Warning(left),
            warning_in => ClockReading::Running { left: left - self.clock.grace(), warning_in },
        }
    }

    /// The most that keeps the computer well inside the clock, if its turn has just begun.
    pub fn thinking_time(&self) -> Duration {
        let ClockState { left, plies, .. } = self.setting;
        let left = left[self.mover(plies)];
        let share = match self.clock {
            TableTimeControl::EachMove { per_move, .. } => per_move / 2,
            TableTimeControl::WholeGame(control) => {
                Clock { control, left, moves_made: self.moves_made(plies) }.thinking_time()
            }
        };
        share.min(left / 2)
    }

    pub fn start(&mut self, now: Duration) {
        self.setting.running_since.get_or_insert(now);
    }

    pub fn stop(&mut self, now: Duration) {
        self.setting.left[self.mover(self.setting.plies)] = self.left(now);
        self.setting.running_since = None;
    }

    /// Ends the turn with a move. Nothing else renews a time for each move.
    pub fn press(&mut self, now: Duration) {
        self.go_to(self.setting.plies + 1, now);
        if let TableTimeControl::EachMove { .. } = self.clock {
            self.setting.left = [self.clock.full(); 2];
        }
    }

    /// Follows the game forward or back to so many plies. If that is a change, the clock stops.
    pub fn go_to(&mut self, plies: usize, now: Duration) {
        let before = self.setting.plies;
        if plies == before {
            return;
        }
        self.stop(now);
        for ply in before.min(plies)..before.max(plies) {
            let earned = self.earned(ply);
            let left = &mut self.setting.left[self.mover(ply)];
            // A flag that has fallen stays down.
            if !left.is_zero() {
                *left = if plies > before { *left + earned } else { left.saturating_sub(earned) };
            }
        }
        self.setting.plies = plies;
    }

    /// Whether both sides would have time left at so many plies.
    pub fn allows(mut self, plies: usize, now: Duration) -> bool {
        self.go_to(plies, now);
        !self.setting.left.contains(&Duration::ZERO)
    }

    /// What the move that follows so many plies adds to its side's time.
    fn earned(&self, plies: usize) -> Duration {
        let TableTimeControl::WholeGame(control) = self.clock else { return Duration::ZERO };
        control.earned_by(self.moves_made(plies) + 1)
    }
}
