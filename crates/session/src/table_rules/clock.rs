//! A game clock, with the time of both sides.
//!
//! Time that has passed is never given back. What a move earns, such as an increment, is taken away
//! again if the move is undone. People and the computer are timed alike.

use std::time::Duration;

use crownhead_rules::Side;
use crownhead_search::Clock;

use super::time_control::TableTimeControl;

/// What the mover's clock shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClockReading {
    /// There is no hurry yet.
    Running {
        /// The time that is left, without any grace.
        left: Duration,
        /// How soon the warning is due.
        warning_in: Duration,
    },
    /// Time is nearly up: the mover forfeits the game when this much more has passed.
    Warning(Duration),
    /// All of the time has run out.
    Forfeit,
}

/// The part of a clock that changes. The web board keeps it between its requests.
#[derive(Clone, Copy, Debug)]
pub struct ClockState {
    /// Black's and White's time, with any grace, when the clock last started or stopped.
    pub left: [Duration; 2],
    /// The plies that had been played when the clock last started or stopped.
    pub plies: usize,
    /// When the mover's time began to run, or `None` if the clock is stopped.
    pub running_since: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TableClock {
    pub state: ClockState,
    time_control: TableTimeControl,
    /// The ply at which the clock was set up, and the side to move at that ply.
    first: (usize, Side),
}

impl TableClock {
    /// A stopped clock with full time, for a game in which `mover` is to move after `plies` plies.
    pub fn new(time_control: TableTimeControl, plies: usize, mover: Side) -> TableClock {
        let state = ClockState { left: [time_control.full(); 2], plies, running_since: None };
        TableClock { state, time_control, first: (plies, mover) }
    }

    /// The index of the side to move after `plies` plies. The sides always alternate.
    fn mover(&self, plies: usize) -> usize {
        let (first, side) = self.first;
        (if plies.abs_diff(first).is_multiple_of(2) { side } else { !side }).index()
    }

    /// The number of moves that the side to move after `plies` plies has made on this clock.
    fn moves_made(&self, plies: usize) -> u32 {
        (plies.saturating_sub(self.first.0) / 2) as u32
    }

    /// The mover's time, with any grace.
    pub fn left(&self, now: Duration) -> Duration {
        let ClockState { left, plies, running_since } = self.state;
        left[self.mover(plies)].saturating_sub(now.saturating_sub(running_since.unwrap_or(now)))
    }

    pub fn read(&self, now: Duration) -> ClockReading {
        let left = self.left(now);
        let grace = self.time_control.grace();
        match left.saturating_sub(self.time_control.warning()) {
            _ if left.is_zero() => ClockReading::Forfeit,
            Duration::ZERO => ClockReading::Warning(left),
            warning_in => ClockReading::Running { left: left - grace, warning_in },
        }
    }

    /// How long the computer may safely think, if its turn has just begun.
    pub fn thinking_time(&self) -> Duration {
        let ClockState { left, plies, .. } = self.state;
        let left = left[self.mover(plies)];
        let share = match self.time_control {
            TableTimeControl::EachMove { per_move, .. } => per_move / 2,
            TableTimeControl::WholeGame(control) => {
                Clock { control, left, moves_made: self.moves_made(plies) }.thinking_time()
            }
        };
        share.min(left / 2)
    }

    pub fn start(&mut self, now: Duration) {
        self.state.running_since.get_or_insert(now);
    }

    pub fn stop(&mut self, now: Duration) {
        self.state.left[self.mover(self.state.plies)] = self.left(now);
        self.state.running_since = None;
    }

    /// Ends the turn after a move. A time for each move is renewed only here, and not by an undo.
    pub fn press(&mut self, now: Duration) {
        self.go_to(self.state.plies + 1, now);
        if let TableTimeControl::EachMove { .. } = self.time_control {
            self.state.left = [self.time_control.full(); 2];
        }
    }

    /// Follows the game forward or back to `plies` plies, adding or taking away what the moves in
    /// between earn. The clock stops unless it is at that ply already.
    pub fn go_to(&mut self, plies: usize, now: Duration) {
        let before = self.state.plies;
        if plies == before {
            return;
        }
        self.stop(now);
        for ply in before.min(plies)..before.max(plies) {
            let earned = self.earned(ply);
            let left = &mut self.state.left[self.mover(ply)];
            // A side that has run out of time gains none.
            if !left.is_zero() {
                *left = if plies > before { *left + earned } else { left.saturating_sub(earned) };
            }
        }
        self.state.plies = plies;
    }

    /// Whether both sides would have time left if the game went to `plies` plies.
    pub fn allows(mut self, plies: usize, now: Duration) -> bool {
        self.go_to(plies, now);
        !self.state.left.contains(&Duration::ZERO)
    }

    /// The time that the move after `plies` plies adds to its side's clock.
    fn earned(&self, plies: usize) -> Duration {
        let TableTimeControl::WholeGame(control) = self.time_control else { return Duration::ZERO };
        control.earned_by(self.moves_made(plies) + 1)
    }
}
