use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_pdn::GameTree;
use crownhead_rules::{Game, History, Side};
use crownhead_solver::Tables;

use crate::adjudication::Adjudicator;
use crate::referee::{Board, Fixture};
use crate::resumption::{Match, lacks_weights, was_without_shared_time};
use crate::statistics::Sprt;
use crate::{MatchGame, Openings, Player, PlayerError, ResumeError, Stopwatch, Tally, workers};

/// The conditions of a match: the game, the openings, the number of games and the seed.
///
/// Games are played on the current rayon pool. Unless a player has a time limit, the results are
/// the same on any number of threads. A player with no limit of its own takes the time or clock of
/// the first player that has one.
#[derive(Clone, Debug)]
pub struct Arena<G: Game> {
    pub(crate) game: G,
    openings: Openings<G>,
    pairs: usize,
    seed: u64,
    sprt: Option<Sprt>,
    stop: Arc<AtomicBool>,
    adjudicator: Option<Adjudicator<G>>,
    /// Whether a player with no limit takes another's time. It does not in a resumed match whose
    /// games were played without that.
    shares_time: bool,
    /// Whether a model has resumed games whose records do not name its weights.
    has_unknown_weights: bool,
    /// Games that need no playing, by their players and their number.
    earlier: HashMap<([String; 2], usize), MatchGame<G>>,
    /// By their index, the openings of resumed games that today's generator would not give.
    recorded_openings: HashMap<usize, History<G>>,
}

/// Hears of each game in the order of their numbers, with the tally of its match so far.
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
            earlier: HashMap::new(),
            recorded_openings: HashMap::new(),
        }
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

    /// Ends a game as soon as these tables are certain of its result, or both players are.
    pub fn with_adjudication(self, tables: Option<Tables<G>>) -> Arena<G> {
        Arena { adjudicator: Some(Adjudicator { tables }), ..self }
    }

    /// Takes over the [records](MatchGame::record) of an earlier try at the same match or round robin,
    /// and so plays only the games that are missing. Each opening has 2 games, or 1 for
    /// [`Arena::play_as_mover`]. Call this once all else is set.
    pub fn resuming(
        mut self,
        records: Vec<GameTree<G>>,
        players: &[Player<G>],
        games_an_opening: NonZeroUsize,
    ) -> Result<Arena<G>, ResumeError> {
        self.shares_time = !was_without_shared_time(&records, &self.timed(players));
        let players = &self.timed(players);
        self.has_unknown_weights = lacks_weights(&records, players);
        let mut this_match = Match {
            game: &self.game,
            players,
            conditions: self.conditions(),
            openings: &self.openings,
            games_an_opening: games_an_opening.get(),
            recorded_openings: HashMap::new(),
        };
        for record in records {
            let played = this_match.recall(record)?;
            // A later game with the same tags is a copy that someone has made.
            self.earlier.entry((played.names.clone(), played.number)).or_insert(played);
        }
        self.recorded_openings = this_match.recorded_openings;
        Ok(self)
    }

    /// What a user should be told before these players meet.
    pub fn notes(&self, players: &[Player<G>]) -> Vec<String> {
        let borrowed = self.timed(players).into_iter().filter_map(|player| {
            let limit = player.borrowed_limit()?;
            Some(format!("`{}` has no limit of its own, so it plays with {limit}", player.name()))
        });
        let unknown = "some resumed games do not record their models' weights, which are taken to \
                       be unchanged";
        borrowed.chain(self.has_unknown_weights.then(|| unknown.to_owned())).collect()
    }

    /// The players with the limits that they have here.
    pub(crate) fn timed<'a>(
        &self,
        players: impl IntoIterator<Item = &'a Player<G>>,
    ) -> Vec<Player<G>> {
        let mut players: Vec<_> = players.into_iter().cloned().collect();
        if self.shares_time {
            Player::share_time(&mut players);
        }
        players
    }

    fn conditions(&self) -> String {
        let adjudication = if self.adjudicator.is_some() { ", adjudicated" } else { "" };
        format!("{}, seed {}{adjudication}", self.game.name(), self.seed)
    }

    /// The number of games in a match that is not ended early.
    pub fn games(&self) -> usize {
        2 * self.pairs
    }

    /// How many openings there are to play them from.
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
        let timed = self.timed(players);
        let players = [&timed[0], &timed[1]];
        let opener = self.game.to_move(&self.game.start());
        let mut tally = Tally::default();
        workers::in_order(
            self.pairs,
            boards(players),
            || self.seat(players),
            |board, pair| {
                let first = self.game_at(board, players, pair, 2 * pair + 1, opener)?;
                let second = self.game_at(board, players, pair, 2 * pair + 2, !opener);
                // An engine that has gone cannot play its last game again, so that one is kept.
                let has_gone = players.iter().any(|player| player.absence().is_some());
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

    /// Plays each opening once, the first player taking the side to move. Of the tally, the pairs
    /// and what follows from them stay empty.
    pub fn play_as_mover(
        &self,
        players: [&Player<G>; 2],
        watcher: Watcher<G>,
    ) -> Result<Tally, PlayerError> {
        let timed = self.timed(players);
        let players = [&timed[0], &timed[1]];
        let mut tally = Tally::default();
        workers::in_order(
            self.openings.lines().len(),
            boards(players),
            || self.seat(players),
            |board, index| {
                let mover = self.game.to_move(self.opening(index).position());
                self.game_at(board, players, index, index + 1, mover)
            },
            |played| {
                tally.add_game(&played);
                watcher(&played, &tally);
                ControlFlow::Continue(())
            },
        )?;
        Ok(tally)
    }

    fn opening(&self, index: usize) -> &History<G> {
        self.recorded_openings.get(&index).unwrap_or(self.openings.cycled(index))
    }

    fn seat(&self, players: [&Player<G>; 2]) -> Result<Board<G>, PlayerError> {
        let stop = Some(&self.stop);
        let seats = [players[0].seat(&self.game, stop)?, players[1].seat(&self.game, stop)?];
        let no_thread = |error| PlayerError::Absent(format!("cannot start a thread: {error}"));
        let stopwatch = Stopwatch::starting_at(0.0).map_err(no_thread)?;
        let grace = players.map(|player| player.grace);
        Ok(Board { seats, entrants: players.map(Player::entrant), grace, stopwatch })
    }

    /// The game of this number: as it was played before, or else played now, unless it is stopped.
    fn game_at(
        &self,
        board: &mut Board<G>,
        players: [&Player<G>; 2],
        opening: usize,
        number: usize,
        side: Side,
    ) -> Option<MatchGame<G>> {
        let names = players.map(Player::name);
        if let Some(played) = self.earlier.get(&(names.map(str::to_owned), number)) {
            return Some(played.clone());
        }
        let fixture = Fixture {
            game: &self.game,
            opening: self.opening(opening),
            number,
            names,
            side,
            seed: self.seed,
            adjudicator: self.adjudicator.as_ref(),
            conditions: self.conditions(),
            stop: &self.stop,
        };
        fixture.play(board)
    }
}

/// How many games are played at once.
fn boards<G: Game>(players: [&Player<G>; 2]) -> usize {
    let threads = players[0].threads().max(players[1].threads());
    let most = (rayon::current_num_threads() / threads).max(1);
    if players.into_iter().all(Player::has_copies) { most } else { 1 }
}
