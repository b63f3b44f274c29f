//! One answer for a whole file to which game it holds, where its tags name none.

use std::cmp::Reverse;

use crownhead_rules::Game;

use crate::Transcript;

/// So many of a file's games decide.
pub(crate) const VOTERS: usize = 500;
/// One game in so many may have a slip that happens to be legal under other rules.
const GAMES_TO_A_SLIP: usize = 50;
/// The same for bare positions. A slip in one is common, and fits only the wrong rules.
const POSITIONS_TO_A_SLIP: usize = 4;

/// How far a game is legal under some rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// To its end.
    Whole,
    /// For so many moves.
    Steps(usize),
}

impl Transcript {
    /// How far the main line is legal under these rules.
    pub fn reach<G: Game>(&self, game: &G) -> Reach {
        self.check(game).map_or_else(|stop| Reach::Steps(stop.progress), |_| Reach::Whole)
    }

    fn is_voter(&self) -> bool {
        !self.is_empty() && self.named_game() == Ok(None)
    }
}

#[derive(Default)]
struct Votes {
    games: usize,
    positions: usize,
    /// The good steps of the games that are not legal.
    steps: usize,
}

/// The place, among the names of the `candidates`, of the rules for those of a file's games that
/// name none. It is the first candidate that fits about as many as any does, though one that the
/// file's other games name comes before the rest. `reach` tries a game under the rules at a place.
pub fn usual_game<'a>(
    candidates: &[&str],
    games: impl Iterator<Item = &'a Transcript> + Clone,
    reach: impl Fn(usize, &Transcript) -> Reach,
) -> Option<usize> {
    let voters: Vec<_> = games.clone().filter(|game| game.is_voter()).take(VOTERS).collect();
    let named: Vec<_> = games.take(VOTERS).filter_map(|game| game.named_game().ok()?).collect();
    let count = |place| {
        let mut votes = Votes::default();
        for voter in &voters {
            match reach(place, voter) {
                Reach::Whole if voter.moves().next().is_some() => votes.games += 1,
                Reach::Whole => votes.positions += 1,
                Reach::Steps(steps) => votes.steps += steps,
            }
        }
        (place, votes)
    };
    let mut field: Vec<_> = (0..candidates.len()).map(count).collect();
    keep_the_best(&mut field, |votes| votes.games, GAMES_TO_A_SLIP);
    keep_the_best(&mut field, |votes| votes.positions, POSITIONS_TO_A_SLIP);
    let rank = |(place, votes): &(usize, Votes)| {
        let steps = if votes.games + votes.positions == 0 { votes.steps } else { 0 };
        (Reverse(steps), !named.contains(&candidates[*place]))
    };
    field.into_iter().min_by_key(rank).map(|(place, _)| place)
}

fn keep_the_best(field: &mut Vec<(usize, Votes)>, count: fn(&Votes) -> usize, to_a_slip: usize) {
    let most = field.iter().map(|(_, votes)| count(votes)).max().unwrap_or_default();
    field.retain(|(_, votes)| count(votes) >= most - most / to_a_slip);
}
