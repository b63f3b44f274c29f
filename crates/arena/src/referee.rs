//! Plays one game between two players, and keeps their clocks.

use std::sync::atomic::Ordering;

use crownhead_rules::{Game, History, Outcome, Random, Side};
use crownhead_search::Clock;

use crate::match_game::{ADJUDICATED, RESIGNS, ThinkingTime, cut_short};
use crate::move_comment::MoveComment;
use crate::player::{BeginError, Instance, NoMove};
use crate::{Arena, Forfeit, MatchGame, Player, Stopwatch};

/// What one thread needs to play games of a match. In each array, index 0 is the first player.
pub(crate) struct GameSlot<G: Game> {
    pub instances: [Instance<G>; 2],
    pub stopwatch: Stopwatch,
}

/// A game in progress. In each array, index 0 is the first player.
struct GameProgress<G: Game> {
    history: History<G>,
    clocks: [Option<Clock>; 2],
    thinking: [ThinkingTime; 2],
    comments: Vec<MoveComment>,
}

enum Ending {
    ByTheRules(Outcome),
    /// The result, and the grounds for it.
    Adjudicated(Outcome, &'static str),
    NoMove(Side, NoMove),
}

pub(crate) struct Referee<'a, G: Game> {
    pub arena: &'a Arena<G>,
    pub players: [&'a Player<G>; 2],
    pub opening: &'a History<G>,
    pub number: usize,
    /// The first player's side.
    pub side: Side,
}

impl<G: Game> Referee<'_, G> {
    /// Plays the game to its end, unless it is stopped.
    pub fn play(&self, slot: &mut GameSlot<G>) -> Option<MatchGame<G>> {
        let clock = |player: &Player<G>| {
            let control = player.clock?;
            Some(Clock { left: control.time + player.grace, ..Clock::new(control) })
        };
        let mut progress = GameProgress {
            history: self.opening.clone(),
            clocks: self.players.map(clock),
            thinking: [ThinkingTime::default(); 2],
            comments: Vec::new(),
        };
        let mut forfeit = None;
        let (outcome, termination) = match self.play_out(slot, &mut progress)? {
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
                let player = self.players[self.player_index(side)].name().to_owned();
                let cause = format!("it {fault}");
                let lost = forfeit.insert(Forfeit { game: self.number, player, cause });
                (Some(Outcome::Win(!side)), Some(lost.to_string()))
            }
        };
        let GameProgress { history, clocks, thinking, comments } = progress;
        for (player, clock) in slot.instances.iter_mut().zip(clocks) {
            player.end(&self.arena.game, &history, outcome, clock);
        }
        Some(MatchGame {
            number: self.number,
            names: self.players.map(|player| player.name().to_owned()),
            side: self.side,
            history,
            opening_plies: self.opening.moves().len(),
            outcome,
            forfeit,
            is_resumed: false,
            termination,
            conditions: self.arena.conditions(),
            player_tags: self.players.map(Player::player_tags),
            comments,
            thinking,
        })
    }

    fn play_out(&self, slot: &mut GameSlot<G>, progress: &mut GameProgress<G>) -> Option<Ending> {
        let GameProgress { history, clocks, thinking, comments } = progress;
        let Arena { game, seed, stop, adjudicator, .. } = self.arena;
        let mut random = Random::stream(*seed, &[self.number as u64]);
        for side in Side::BOTH {
            match slot.instances[self.player_index(side)].begin(game, history, side) {
                Ok(()) => {}
                Err(BeginError::RestartFailed(error)) => {
                    let fault = NoMove::Fault(format!("{error}, on its restart"));
                    return Some(Ending::NoMove(side, fault));
                }
                Err(BeginError::Disconnected) => {
                    stop.store(true, Ordering::Relaxed);
                    return None;
                }
            }
        }
        loop {
            let legal = match history.turn(game) {
                Ok(legal) => legal,
                Err(outcome) => return Some(Ending::ByTheRules(outcome)),
            };
            let decision = adjudicator.as_ref().and_then(|it| it.decide(game, history, comments));
            if let Some((outcome, grounds)) = decision {
                return Some(Ending::Adjudicated(outcome, grounds));
            }
            let mover = game.to_move(history.position());
            let index = self.player_index(mover);
            let started = slot.stopwatch.now();
            let player = &mut slot.instances[index];
            let choice = player.choose(game, history, &legal, clocks[index], &mut random);
            let spent = slot.stopwatch.now() - started;
            // A stopped search may have chosen a weaker move, so the game is dropped.
            if stop.load(Ordering::Relaxed) {
                return None;
            }
            let is_in_time = clocks[index].as_mut().is_none_or(|clock| clock.charge(spent));
            let (played, score) = match choice {
                Ok(choice) if is_in_time => choice,
                Ok(_) => {
                    return Some(Ending::NoMove(mover, NoMove::Fault("ran out of time".into())));
                }
                Err(reason) => return Some(Ending::NoMove(mover, reason)),
            };
            history.play(game, played);
            thinking[index].add_move(spent, legal.len());
            let grace = self.players[index].grace;
            let clock = clocks[index].map(|clock| clock.remaining().time.saturating_sub(grace));
            comments.push(MoveComment { score, time: spent, clock });
        }
    }

    fn player_index(&self, side: Side) -> usize {
        usize::from(side != self.side)
    }
}
