//! The running totals of a match.

use std::collections::HashSet;
use std::time::Duration;

use crownhead_rules::{Game, Side, mix};

use crate::match_game::{Forfeit, MatchGame, ThinkingTime};
use crate::statistics::{Estimate, Pentanomial, bin};

/// Games won, drawn and lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Results {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Results {
    /// The number of games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }
}

impl std::fmt::Display for Results {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(&format!("+{} ={} -{}", self.wins, self.draws, self.losses))
    }
}

/// The results of games between two players, from the first one's side.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    by_side: [Results; 2],
    pairs: Pentanomial,
    /// The pentanomial counts without the games whose partner has no result.
    whole_pairs: [u64; 5],
    /// A hash of the positions of each game that has a result, to detect repeated games.
    fingerprints: HashSet<u64>,
    thinking: [ThinkingTime; 2],
    forfeits: Vec<Forfeit>,
    adjudicated: u64,
    unfinished: u64,
    resumed: u64,
}

impl Tally {
    /// The number of games, the unfinished ones included.
    pub fn games(&self) -> u64 {
        self.results().games() + self.unfinished
    }

    /// The results of all games.
    pub fn results(&self) -> Results {
        let [black, white] = self.by_side;
        Results {
            wins: black.wins + white.wins,
            draws: black.draws + white.draws,
            losses: black.losses + white.losses,
        }
    }

    /// The results of the games in which the first player had this side.
    pub fn results_as(&self, side: Side) -> Results {
        self.by_side[side.index()]
    }

    /// The results for the statistics, in which a repeated game adds no further evidence.
    pub fn pairs(&self) -> Pentanomial {
        let finished = self.results().games().max(1);
        self.pairs.with_distinct_share(self.distinct_games() as f64 / finished as f64)
    }

    /// How many pairs of finished games gave 0, ½, 1, 1½ and 2 points.
    pub fn pair_counts(&self) -> [u64; 5] {
        self.whole_pairs
    }

    /// The score, from 0 to 1, with its interval.
    pub fn score(&self) -> Estimate {
        self.pairs().score()
    }

    /// The Elo difference with its interval; any of the three figures may be infinite.
    pub fn elo(&self) -> Estimate {
        self.score().to_elo()
    }

    /// How many of the finished games differ in their start or their moves.
    pub fn distinct_games(&self) -> u64 {
        self.fingerprints.len() as u64
    }

    /// What to tell the user, if over a quarter of the games between these players are repeats.
    pub fn warning_of_repeats(&self, [first, second]: [&str; 2]) -> Option<String> {
        let distinct = self.distinct_games();
        let games = self.results().games();
        (4 * distinct < 3 * games).then(|| {
            format!(
                "only {distinct} of the {games} games of {first} against {second} differ. A repeat \
                 shows nothing new, so the intervals count {distinct}: use more openings"
            )
        })
    }

    /// Each player's mean time for the moves at which it had a choice.
    pub fn time_per_move(&self) -> [Duration; 2] {
        self.thinking.map(|thinking| thinking.time.div_f64(thinking.moves.max(1) as f64))
    }

    /// The games that a player lost by failing to move. They count among the results.
    pub fn forfeits(&self) -> &[Forfeit] {
        &self.forfeits
    }

    /// How many games were ended early, since their result was clear.
    pub fn adjudicated(&self) -> u64 {
        self.adjudicated
    }

    /// How many games were cut short with no clear result. They are not among the results.
    pub fn unfinished(&self) -> u64 {
        self.unfinished
    }

    /// How many games were read from the records of a resumed match.
    pub fn resumed(&self) -> u64 {
        self.resumed
    }

    pub(crate) fn add_pair<G: Game>(&mut self, games: &[MatchGame<G>; 2]) {
        match games.each_ref().map(MatchGame::score) {
            [Some(first), Some(second)] => {
                self.pairs.add_pair([first, second]);
                self.whole_pairs[bin([first, second])] += 1;
            }
            scores => scores.into_iter().flatten().for_each(|score| self.pairs.add_half(score)),
        }
        games.iter().for_each(|played| self.add_game(played));
    }

    pub(crate) fn add_game<G: Game>(&mut self, played: &MatchGame<G>) {
        let results = &mut self.by_side[played.side.index()];
        match played.score() {
            Some(1.0) => results.wins += 1,
            Some(0.0) => results.losses += 1,
            Some(_) => results.draws += 1,
            None => self.unfinished += 1,
        }
        if played.outcome.is_some() {
            self.fingerprints.insert(played.history.keys().iter().copied().fold(0, mix));
        }
        for (total, game) in self.thinking.iter_mut().zip(played.thinking) {
            total.time += game.time;
            total.moves += game.moves;
        }
        self.forfeits.extend(played.forfeit.clone());
        self.adjudicated += u64::from(played.is_adjudicated());
        self.resumed += u64::from(played.is_resumed);
    }
}
