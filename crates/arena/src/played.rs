//! A finished game of a match, and its record.

use std::fmt;
use std::time::Duration;

use crownhead_hub::Clock;
use crownhead_pdn::Record;
use crownhead_rules::{Game, History, Outcome, Side};

use crate::move_note::MoveNote;

/// The tag that says what else a match must share with a game to take it over.
pub(crate) const CONDITIONS: &str = "Conditions";
pub(crate) const TERMINATION: &str = "Termination";
/// How that tag begins for a game that was ended early.
pub(crate) const ADJUDICATED: &str = "adjudicated by";

/// The comment on the opening's last move.
pub(crate) const END_OF_OPENING: &str = "end of the opening";

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played<G: Game> {
    /// Its place in the match, counted from 1.
    pub number: usize,
    /// The two players' names, the first player's first.
    pub names: [String; 2],
    /// The side that the first player had.
    pub side: Side,
    /// The moves, those of the opening included.
    pub history: History<G>,
    /// How many plies the opening has.
    pub opening_plies: usize,
    /// The result.
    pub outcome: Outcome,
    /// Why the game ended before the rules ended it, if it did.
    pub forfeit: Option<Forfeit>,
    /// Whether it was played in an earlier try at the match.
    pub is_resumed: bool,
    /// How it ended, if not by the rules.
    pub(crate) termination: Option<String>,
    pub(crate) conditions: String,
    /// The first player's first.
    pub(crate) controls: [Option<Clock>; 2],
    /// For the moves after the opening.
    pub(crate) notes: Vec<MoveNote>,
    pub(crate) thinking: [Thinking; 2],
}

/// A game lost by an engine that crashed, hung or moved illegally, or by any player on time.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// The game's place in the match, counted from 1.
    pub game: usize,
    /// The name of the player at fault.
    pub player: String,
    /// What it did.
    pub cause: String,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} forfeits game {}: {}", self.player, self.game, self.cause)
    }
}

/// The time that a player took over the moves at which it had a choice.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Thinking {
    pub time: Duration,
    pub moves: u64,
}

impl Thinking {
    pub fn add_move(&mut self, time: Duration, legal_moves: usize) {
        if legal_moves > 1 {
            self.time += time;
            self.moves += 1;
        }
    }
}

impl<G: Game> Played<G> {
    /// Whether it was ended early, since its result was clear.
    pub fn is_adjudicated(&self) -> bool {
        self.termination.as_ref().is_some_and(|termination| termination.starts_with(ADJUDICATED))
    }

    /// What the first player got: 1, ½ or 0.
    pub fn score(&self) -> f64 {
        self.outcome.score(self.side)
    }

    /// The game as it goes into a PDN file.
    pub fn record(&self, game: &G) -> Record<G> {
        let name = |side| &self.names[usize::from(side != self.side)];
        let mut record = Record::new(game, self.history.clone())
            .with_tag("Event", "Crownhead match")
            .with_tag("Date", crownhead_pdn::today())
            .with_tag("Round", self.number)
            .with_tag("White", name(Side::White))
            .with_tag("Black", name(Side::Black))
            .with_tag(CONDITIONS, &self.conditions);
        record.result = Some(self.outcome);
        if let Some(last) = self.opening_plies.checked_sub(1) {
            record.note(last).comment = Some(END_OF_OPENING.to_owned());
        }
        for (note, ply) in self.notes.iter().zip(self.opening_plies..) {
            record.note(ply).comment = Some(note.to_string());
        }
        for (control, side) in self.controls.into_iter().zip([self.side, !self.side]) {
            let is_shared = self.controls[0] == self.controls[1];
            let whose = if is_shared { String::new() } else { side.to_string() };
            if let Some(control) = control {
                record.tags.set(&format!("{whose}TimeControl"), time_control(control));
            }
        }
        if let Some(termination) = &self.termination {
            record.tags.set(TERMINATION, termination);
        }
        record
    }
}

/// As the PDN standard has it, in seconds.
fn time_control(Clock { time, increment, moves }: Clock) -> String {
    let moves = moves.map(|moves| format!("{moves}/"));
    let increment = (!increment.is_zero()).then(|| format!("+{}", increment.as_secs_f64()));
    format!("{}{}{}", moves.unwrap_or_default(), time.as_secs_f64(), increment.unwrap_or_default())
}
