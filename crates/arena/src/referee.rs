//! One game between two players.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crownhead_pdn::Record;
use crownhead_rules::{Game, History, Outcome, Random, Side};

use crate::player::Seat;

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
    pub(crate) thinking: [Thinking; 2],
}

/// A game lost by an engine that crashed, hung or moved illegally.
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

impl<G: Game> Played<G> {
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
            .with_tag("Black", name(Side::Black));
        record.result = Some(self.outcome);
        if let Some(last) = self.opening_plies.checked_sub(1) {
            record.note(last).comment = Some("end of the opening".to_owned());
        }
        match &self.forfeit {
            Some(forfeit) => record.with_tag("Termination", forfeit),
            None => record,
        }
    }
}

/// A game to be played.
pub(crate) struct Fixture<'a, G: Game> {
    pub game: &'a G,
    pub opening: &'a History<G>,
    pub number: usize,
    pub names: [&'a str; 2],
    /// The first player's side.
    pub side: Side,
    pub seed: u64,
    pub stop: &'a AtomicBool,
}

impl<G: Game> Fixture<'_, G> {
    /// Plays the game to its end, unless it is stopped.
    pub fn play(&self, seats: &mut [Seat<G>; 2]) -> Option<Played<G>> {
        let (mut history, mut thinking) = (self.opening.clone(), [Thinking::default(); 2]);
        let ending = self.play_out(seats, &mut history, &mut thinking)?;
        let (outcome, forfeit) = match ending {
            Ok(outcome) => (outcome, None),
            Err((culprit, cause)) => {
                let player = self.names[self.seat_of(culprit)].to_owned();
                (Outcome::Win(!culprit), Some(Forfeit { game: self.number, player, cause }))
            }
        };
        Some(Played {
            number: self.number,
            names: self.names.map(str::to_owned),
            side: self.side,
            history,
            opening_plies: self.opening.moves().len(),
            outcome,
            forfeit,
            thinking,
        })
    }

    /// The result by the rules, or else the side that failed and how.
    fn play_out(
        &self,
        seats: &mut [Seat<G>; 2],
        history: &mut History<G>,
        thinking: &mut [Thinking; 2],
    ) -> Option<Result<Outcome, (Side, String)>> {
        let mut random = Random::stream(self.seed, &[self.number as u64]);
        for side in Side::BOTH {
            if let Err(error) = seats[self.seat_of(side)].new_game() {
                return Some(Err((side, format!("on its restart it {error}"))));
            }
        }
        loop {
            let legal = match history.turn(self.game) {
                Ok(legal) => legal,
                Err(outcome) => return Some(Ok(outcome)),
            };
            let mover = self.game.to_move(history.position());
            let (seat, started) = (self.seat_of(mover), Instant::now());
            let choice = seats[seat].choose(history, &legal, &mut random);
            // A search that was cut short has not played as the player would.
            if self.stop.load(Ordering::Relaxed) {
                return None;
            }
            match choice {
                Ok(played) => history.play(self.game, played),
                Err(cause) => return Some(Err((mover, format!("it {cause}")))),
            }
            if legal.len() > 1 {
                thinking[seat].time += started.elapsed();
                thinking[seat].moves += 1;
            }
        }
    }

    fn seat_of(&self, side: Side) -> usize {
        usize::from(side != self.side)
    }
}
