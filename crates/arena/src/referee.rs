//! One game between two players.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crownhead_rules::{Game, History, Outcome, Random, Side};

use crate::adjudication::Adjudicator;
use crate::move_note::MoveNote;
use crate::played::{ADJUDICATED, Entrant, RESIGNS, Thinking, cut_short};
use crate::player::{NoMove, Seat, Unready};
use crate::{Forfeit, MatchGame, Stopwatch};
use crownhead_search::Clock;

/// One thread's place to play, with the first player's things first.
pub(crate) struct Board<G: Game> {
    pub seats: [Seat<G>; 2],
    pub entrants: [Entrant; 2],
    /// By how much each player may overrun its clock.
    pub grace: [Duration; 2],
    pub stopwatch: Stopwatch,
}

/// A game as it stands.
struct Progress<G: Game> {
    history: History<G>,
    clocks: [Option<Clock>; 2],
    thinking: [Thinking; 2],
    notes: Vec<MoveNote>,
}

enum Ending {
    ByTheRules(Outcome),
    /// With the grounds.
    Adjudicated(Outcome, &'static str),
    NoMove(Side, NoMove),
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
    pub adjudicator: Option<&'a Adjudicator<G>>,
    pub conditions: String,
    pub stop: &'a AtomicBool,
}

impl<G: Game> Fixture<'_, G> {
    /// Plays the game to its end, unless it is stopped.
    pub fn play(&self, board: &mut Board<G>) -> Option<MatchGame<G>> {
        let clock = |seat: usize| {
            let control = board.entrants[seat].clock?;
            Some(Clock { left: control.time + board.grace[seat], ..Clock::new(control) })
        };
        let mut progress = Progress {
            history: self.opening.clone(),
            clocks: [0, 1].map(clock),
            thinking: [Thinking::default(); 2],
            notes: Vec::new(),
        };
        let mut forfeit = None;
        let (outcome, termination) = match self.play_out(board, &mut progress)? {
            Ending::ByTheRules(outcome) => (Some(outcome), None),
            Ending::Adjudicated(outcome, grounds) => {
                (Some(outcome), Some(format!("{ADJUDICATED} {grounds}")))
            }
            Ending::NoMove(side, NoMove::Resigns) => {
                (Some(Outcome::Win(!side)), Some(format!("{side} {RESIGNS}")))
            }
            Ending::NoMove(_, NoMove::StopsAfter(moves, outcome)) => {
                (outcome, Some(cut_short(moves, outcome)))
            }
            Ending::NoMove(side, NoMove::Fault(fault)) => {
                let player = self.names[self.seat_of(side)].to_owned();
                let lost = forfeit.insert(Forfeit {
                    game: self.number,
                    player,
                    cause: format!("it {fault}"),
                });
                (Some(Outcome::Win(!side)), Some(lost.to_string()))
            }
        };
        let Progress { history, clocks, thinking, notes } = progress;
        for (seat, clock) in board.seats.iter_mut().zip(clocks) {
            seat.end(self.game, &history, outcome, clock);
        }
        Some(MatchGame {
            number: self.number,
            names: self.names.map(str::to_owned),
            side: self.side,
            history,
            opening_plies: self.opening.moves().len(),
            outcome,
            forfeit,
            is_resumed: false,
            termination,
            conditions: self.conditions.clone(),
            entrants: board.entrants.clone(),
            notes,
            thinking,
        })
    }

    fn play_out(&self, board: &mut Board<G>, progress: &mut Progress<G>) -> Option<Ending> {
        let Progress { history, clocks, thinking, notes } = progress;
        let mut random = Random::stream(self.seed, &[self.number as u64]);
        for side in Side::BOTH {
            match board.seats[self.seat_of(side)].begin(self.game, history, side) {
                Ok(()) => {}
                Err(Unready::Failed(error)) => {
                    return Some(Ending::NoMove(
                        side,
                        NoMove::Fault(format!("{error}, on its restart")),
                    ));
                }
                Err(Unready::Absent) => {
                    self.stop.store(true, Ordering::Relaxed);
                    return None;
                }
            }
        }
        loop {
            let legal = match history.turn(self.game) {
                Ok(legal) => legal,
                Err(outcome) => return Some(Ending::ByTheRules(outcome)),
            };
            let decision = self.adjudicator.and_then(|it| it.decide(self.game, history, notes));
            if let Some((outcome, grounds)) = decision {
                return Some(Ending::Adjudicated(outcome, grounds));
            }
            let mover = self.game.to_move(history.position());
            let seat = self.seat_of(mover);
            let started = board.stopwatch.now();
            let choice =
                board.seats[seat].choose(self.game, history, &legal, clocks[seat], &mut random);
            let spent = board.stopwatch.now() - started;
            // A search that was cut short has not played as the player would.
            if self.stop.load(Ordering::Relaxed) {
                return None;
            }
            let is_in_time = clocks[seat].as_mut().is_none_or(|clock| clock.charge(spent));
            let (played, opinion) = match choice {
                Ok(choice) if is_in_time => choice,
                Ok(_) => {
                    return Some(Ending::NoMove(mover, NoMove::Fault("ran out of time".into())));
                }
                Err(reason) => return Some(Ending::NoMove(mover, reason)),
            };
            history.play(self.game, played);
            thinking[seat].add_move(spent, legal.len());
            let clock =
                clocks[seat].map(|clock| clock.remaining().time.saturating_sub(board.grace[seat]));
            notes.push(MoveNote { opinion, time: spent, clock });
        }
    }

    fn seat_of(&self, side: Side) -> usize {
        usize::from(side != self.side)
    }
}
