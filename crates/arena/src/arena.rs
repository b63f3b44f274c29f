//! Plays a match between two players, on several threads.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_rules::{Game, History, Side};
use crownhead_solver::Tables;

use crate::adjudication::Adjudicator;
use crate::referee::{GameSlot, Referee};
use crate::statistics::Sprt;
use crate::{MatchGame, Openings, Player, PlayerError, Stopwatch, Tally, parallel};

/// The conditions of a match: the game, the openings, the number of games and the seed.
///
/// Games are played on the current rayon pool. Unless a player has a time limit, the results are
/// the same on any number of threads. A player with no limit of its own takes the time or clock of
/// the first player that has one.
#[derive(Clone, Debug)]
pub struct Arena<G: Game> {
    pub(crate) game: G,
    pub(crate) openings: Openings<G>,
    pairs: usize,
    pub(crate) seed: u64,
    sprt: Option<Sprt>,
    pub(crate) stop: Arc<AtomicBool>,
    pub(crate) adjudicator: Option<Adjudicator<G>>,
    /// Whether a player with no limit takes another player's time limit. It is false only in a
    /// resumed match whose earlier games were played without that rule.
    pub(crate) shares_time: bool,
    /// Whether some resumed game lacks the checksum of a model's weights.
    pub(crate) has_unknown_weights: bool,
    /// The resumed games, by their players' names and their number. They are not played again.
    pub(crate) resumed_games: HashMap<([String; 2], usize), MatchGame<G>>,
    /// The openings of resumed games that came from another version of the generator, by index.
    pub(crate) recorded_openings: HashMap<usize, History<G>>,
}

/// A callback that receives each game, in the order of their numbers, and the tally so far.
pub type Watcher<'a, G> = &'a mut (dyn FnMut(&MatchGame<G>, &Tally) + Send);

impl<G: Game> Arena<G> {
    /// An arena in which each opening is played twice, with the colours swapped.
    pub fn new(game: &G, openings: Openings<G>) -> Arena<G> {
        let pairs = openings.lines().len();
        Arena {
            game: game.clone(),
            openings,
            pairs,
            seed: 0,
            sprt: None,
            stop: Arc::default(),
            adjudicator: None,
            shares_time: true,
            has_unknown_weights: false,
            resumed_games: HashMap::new(),
            recorded_openings: HashMap::new(),
        }
    }

    /// Sets the number of games, rounded up to whole pairs. Openings are reused if need be.
    pub fn with_games(self, games: usize) -> Arena<G> {
        Arena { pairs: games.div_ceil(2), ..self }
    }

    /// Seeds the players' random choices.
    pub fn with_seed(self, seed: u64) -> Arena<G> {
        Arena { seed, ..self }
    }

    /// Ends a match as soon as the test decides.
    pub fn with_sprt(self, sprt: Sprt) -> Arena<G> {
        Arena { sprt: Some(sprt), ..self }
    }

    /// Ends play when the flag is set. The tally then holds the pairs that were finished.
    pub fn with_stop(self, stop: Arc<AtomicBool>) -> Arena<G> {
        Arena { stop, ..self }
    }

    /// Ends a game as soon as these tables know its result, or both players' scores agree on it.
    pub fn with_adjudication(self, tables: Option<Tables<G>>) -> Arena<G> {
        Arena { adjudicator: Some(Adjudicator { tables }), ..self }
    }

    /// What a user should be told before a match between these players.
    pub fn notes(&self, players: &[Player<G>]) -> Vec<String> {
        let borrowed = self.with_shared_time(players).into_iter().filter_map(|player| {
            let limit = player.borrowed_limit()?;
            Some(format!("`{}` has no limit of its own, so it plays with {limit}", player.name()))
        });
        let unknown = "some resumed games do not record their models' weights, which are taken to \
                       be unchanged";
        borrowed.chain(self.has_unknown_weights.then(|| unknown.to_owned())).collect()
    }

    /// Copies of the players, in which those with no limit have taken another's time limit.
    pub(crate) fn with_shared_time<'a>(
        &self,
        players: impl IntoIterator<Item = &'a Player<G>>,
    ) -> Vec<Player<G>> {
        let mut players: Vec<_> = players.into_iter().cloned().collect();
        if self.shares_time {
            Player::share_time(&mut players);
        }
        players
    }

    /// The `Conditions` tag of the match's games.
    pub(crate) fn conditions(&self) -> String {
        let adjudication = if self.adjudicator.is_some() { ", adjudicated" } else { "" };
        format!("{}, seed {}{adjudication}", self.game.name(), self.seed)
    }

    /// The number of games in a match that is not ended early.
    pub fn games(&self) -> usize {
        2 * self.pairs
    }

    /// The number of openings.
    pub fn openings(&self) -> usize {
        self.openings.lines().len()
    }

    /// Plays a match. It fails only if an outside engine cannot be started.
    pub fn play(&self, players: [&Player<G>; 2]) -> Result<Tally, PlayerError> {
        self.play_watched(players, &mut |_, _| {})
    }

    /// Plays a match, and tells the watcher of each game.
    pub fn play_watched(
        &self,
        players: [&Player<G>; 2],
        watcher: Watcher<G>,
    ) -> Result<Tally, PlayerError> {
        let timed = self.with_shared_time(players);
        let players = [&timed[0], &timed[1]];
        let opener = self.game.to_move(&self.game.start());
        let mut tally = Tally::default();
        parallel::run_in_order(
            self.pairs,
            concurrency(players),
            || self.new_slot(players),
            |slot, pair| {
                let first = self.play_game(slot, players, pair, 2 * pair + 1, opener)?;
                let second = self.play_game(slot, players, pair, 2 * pair + 2, !opener);
                // Half a pair is dropped, unless an engine has disconnected and cannot replay it.
                let has_gone = players.iter().any(|player| player.disconnection().is_some());
                (second.is_some() || has_gone).then_some((first, second))
            },
            |(first, second)| {
                let Some(second) = second else {
                    tally.add_game(&first);
                    watcher(&first, &tally);
                    return ControlFlow::Break(());
                };
                let games = [first, second];
                tally.add_pair(&games);
                games.iter().for_each(|played| watcher(played, &tally));
                match self.sprt.and_then(|sprt| sprt.decide(&tally.pairs())) {
                    Some(_) => ControlFlow::Break(()),
                    None => ControlFlow::Continue(()),
                }
            },
        )?;
        Ok(tally)
    }

    /// Plays each opening once, with the first player as the side to move. There are no pairs of
    /// games, so the tally has no pair counts, score or Elo.
    pub fn play_as_mover(
        &self,
        players: [&Player<G>; 2],
        watcher: Watcher<G>,
    ) -> Result<Tally, PlayerError> {
        let timed = self.with_shared_time(players);
        let players = [&timed[0], &timed[1]];
        let mut tally = Tally::default();
        parallel::run_in_order(
            self.openings.lines().len(),
            concurrency(players),
            || self.new_slot(players),
            |slot, index| {
                let mover = self.game.to_move(self.opening(index).position());
                self.play_game(slot, players, index, index + 1, mover)
            },
            |played| {
                tally.add_game(&played);
                watcher(&played, &tally);
                ControlFlow::Continue(())
            },
        )?;
        Ok(tally)
    }

    pub(crate) fn opening(&self, index: usize) -> &History<G> {
        let lines = self.openings.lines();
        self.recorded_openings.get(&index).unwrap_or(&lines[index % lines.len()])
    }

    fn new_slot(&self, players: [&Player<G>; 2]) -> Result<GameSlot<G>, PlayerError> {
        let stop = Some(&self.stop);
        let instances =
            [players[0].instantiate(&self.game, stop)?, players[1].instantiate(&self.game, stop)?];
        let no_thread = |error| PlayerError::Unavailable(format!("cannot start a thread: {error}"));
        let stopwatch = Stopwatch::starting_at(0.0).map_err(no_thread)?;
        Ok(GameSlot { instances, stopwatch })
    }

    /// Plays the game with this number, unless it was resumed. `None` if the match is stopped.
    fn play_game(
        &self,
        slot: &mut GameSlot<G>,
        players: [&Player<G>; 2],
        opening: usize,
        number: usize,
        side: Side,
    ) -> Option<MatchGame<G>> {
        let names = players.map(|player| player.name().to_owned());
        if let Some(played) = self.resumed_games.get(&(names, number)) {
            return Some(played.clone());
        }
        Referee { arena: self, players, opening: self.opening(opening), number, side }.play(slot)
    }
}

/// How many games are played at once.
fn concurrency<G: Game>(players: [&Player<G>; 2]) -> usize {
    let threads = players[0].threads().max(players[1].threads());
    let most = (rayon::current_num_threads() / threads).max(1);
    if players.into_iter().all(Player::can_play_in_parallel) { most } else { 1 }
}
