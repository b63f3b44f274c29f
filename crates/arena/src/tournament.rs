//! Round-robin tournaments.

use crownhead_rules::Game;

use crate::statistics::{Estimate, MatchResult, fit_ratings};
use crate::{Arena, Player, PlayerError, Results, Tally, Watcher};

/// The results of a round robin.
#[derive(Clone, Debug)]
pub struct Tournament {
    /// The players' names.
    pub names: Vec<String>,
    /// For each match, its two players' indices in `names`, and its tally.
    pub matches: Vec<([usize; 2], Tally)>,
}

impl<G: Game> Arena<G> {
    /// Plays a match between every two of the players, all over the same openings.
    pub fn round_robin(
        &self,
        players: &[Player<G>],
        watcher: Watcher<G>,
    ) -> Result<Tournament, PlayerError> {
        // One rating fits a player only if it has the same limit in all its matches.
        let players = &self.with_shared_time(players);
        // An engine that does not start is better found now than after the others' matches.
        for player in players {
            player.instantiate(&self.game, None)?;
        }
        let mut matches = Vec::new();
        // Neighbours meet first, so that a tournament that is stopped early links everyone.
        let pairings = (1..players.len()).flat_map(|gap| (0..).zip(gap..players.len()));
        for (one, other) in pairings {
            let tally = self.play_watched([&players[one], &players[other]], watcher)?;
            // Only a match that was stopped has no games.
            if tally.games() == 0 {
                break;
            }
            matches.push(([one, other], tally));
        }
        let names = players.iter().map(|player| player.name().to_owned()).collect();
        Ok(Tournament { names, matches })
    }
}

impl Tournament {
    /// Each player's Elo, as [`fit_ratings`] gives it.
    pub fn ratings(&self, anchor: Option<usize>) -> Option<Vec<Estimate>> {
        let result =
            |(players, tally): &(_, Tally)| MatchResult { players: *players, pairs: tally.pairs() };
        let results: Vec<_> = self.matches.iter().map(result).collect();
        fit_ratings(self.names.len(), &results, anchor)
    }

    /// A player's results in all its matches.
    pub fn results(&self, player: usize) -> Results {
        let mut total = Results::default();
        for (players, tally) in self.matches.iter().filter(|(players, _)| players.contains(&player))
        {
            let Results { wins, draws, losses } = tally.results();
            let (wins, losses) = if players[0] == player { (wins, losses) } else { (losses, wins) };
            total.wins += wins;
            total.draws += draws;
            total.losses += losses;
        }
        total
    }
}
