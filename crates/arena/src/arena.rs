use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_rules::{Game, Side};

use crate::player::Seat;
use crate::referee::Fixture;
use crate::statistics::Sprt;
use crate::{Openings, Played, Player, PlayerError, Tally, workers};

/// The conditions of a match: the game, the openings, the number of games and the seed.
///
/// Games are played on the current rayon pool. Unless a player has a time limit, the results are
/// the same on any number of threads.
#[derive(Clone, Debug)]
pub struct Arena<G: Game> {
    pub(crate) game: G,
    openings: Openings<G>,
    pairs: usize,
    seed: u64,
    sprt: Option<Sprt>,
    pub(crate) stop: Arc<AtomicBool>,
}

/// Hears of each game in the order of their numbers, with the tally of its match so far.
pub type Watcher<'a, G> = &'a mut (dyn FnMut(&Played<G>, &Tally) + Send);

impl<G: Game> Arena<G> {
    /// An arena in which each opening is played twice, with the colours swapped.
    pub fn new(game: &G, openings: Openings<G>) -> Arena<G> {
        let pairs = openings.lines().len();
        Arena { game: game.clone(), openings, pairs, seed: 0, sprt: None, stop: Arc::default() }
    }

    /// Plays this many games instead, rounded up to whole pairs, reusing openings if need be.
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

    /// The number of games in a match that is not ended early.
    pub fn games(&self) -> usize {
        2 * self.pairs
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
        let opener = self.game.to_move(&self.game.start());
        let mut tally = Tally::default();
        workers::in_order(
            self.pairs,
            || self.seat(players),
            |seats, pair| {
                let first = self.fixture(players, pair, 2 * pair + 1, opener).play(seats)?;
                Some([first, self.fixture(players, pair, 2 * pair + 2, !opener).play(seats)?])
            },
            |games| {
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

    /// Plays each opening once, the first player taking the side to move. Of the tally, the pairs
    /// and what follows from them stay empty.
    pub fn play_as_mover(
        &self,
        players: [&Player<G>; 2],
        watcher: Watcher<G>,
    ) -> Result<Tally, PlayerError> {
        let mut tally = Tally::default();
        workers::in_order(
            self.openings.lines().len(),
            || self.seat(players),
            |seats, index| {
                let mover = self.game.to_move(self.openings.cycled(index).position());
                self.fixture(players, index, index + 1, mover).play(seats)
            },
            |played| {
                tally.add_game(&played);
                watcher(&played, &tally);
                ControlFlow::Continue(())
            },
        )?;
        Ok(tally)
    }

    fn seat(&self, players: [&Player<G>; 2]) -> Result<[Seat<G>; 2], PlayerError> {
        Ok([players[0].seat(&self.game, &self.stop)?, players[1].seat(&self.game, &self.stop)?])
    }

    fn fixture<'a>(
        &'a self,
        players: [&'a Player<G>; 2],
        opening: usize,
        number: usize,
        side: Side,
    ) -> Fixture<'a, G> {
        let (opening, names) = (self.openings.cycled(opening), players.map(Player::name));
        Fixture {
            game: &self.game,
            opening,
            number,
            names,
            side,
            seed: self.seed,
            stop: &self.stop,
        }
    }
}
