//! Detects which game a file holds, when its tags name none.

use std::cmp::Reverse;

use crownhead_rules::Game;

use crate::Transcript;

/// Detection looks at no more than this many of a file's games.
pub(crate) const MAX_SAMPLE: usize = 500;
/// One game in this many may have a typo that happens to be legal under the wrong rules.
const GAMES_PER_TYPO: usize = 50;
/// One position without moves in this many may have a typo that only the wrong rules accept.
const POSITIONS_PER_TYPO: usize = 4;

/// How far a game is legal under some rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    /// The whole main line is legal.
    Legal,
    /// Only this many steps are legal. A step is a move or a FEN.
    IllegalAfter(usize),
}

impl Transcript {
    /// How far the main line is legal under these rules.
    pub fn legality<G: Game>(&self, game: &G) -> Legality {
        self.check(game)
            .map_or_else(|error| Legality::IllegalAfter(error.legal_steps), |_| Legality::Legal)
    }
}

/// The evidence for one candidate.
#[derive(Default)]
struct Score {
    /// The legal games that have moves.
    games: usize,
    /// The legal games that are only a position.
    positions: usize,
    /// The total of the legal steps in the illegal games.
    steps: usize,
}

/// The index in `candidates` of the rules that best fit those `games` whose tags name no rules.
/// `legality` tries a game under the candidate with a given index.
///
/// Of the candidates that fit about as many games as the best does, one that other games of the
/// file name is preferred, and then the first. If none fits any game, the one that gets furthest
/// wins.
pub fn detect_game<'a>(
    candidates: &[&str],
    games: impl Iterator<Item = &'a Transcript> + Clone,
    legality: impl Fn(usize, &Transcript) -> Legality,
) -> Option<usize> {
    let is_evidence = |game: &&Transcript| !game.is_empty() && game.named_game() == Ok(None);
    let sample: Vec<_> = games.clone().filter(is_evidence).take(MAX_SAMPLE).collect();
    let named: Vec<_> = games.take(MAX_SAMPLE).filter_map(|game| game.named_game().ok()?).collect();
    let count = |index| {
        let mut score = Score::default();
        for transcript in &sample {
            match legality(index, transcript) {
                Legality::Legal if transcript.moves().next().is_some() => score.games += 1,
                Legality::Legal => score.positions += 1,
                Legality::IllegalAfter(steps) => score.steps += steps,
            }
        }
        (index, score)
    };
    let mut scores: Vec<_> = (0..candidates.len()).map(count).collect();
    keep_near_best(&mut scores, |score| score.games, GAMES_PER_TYPO);
    keep_near_best(&mut scores, |score| score.positions, POSITIONS_PER_TYPO);
    let rank = |(index, score): &(usize, Score)| {
        let steps = if score.games + score.positions == 0 { score.steps } else { 0 };
        (Reverse(steps), !named.contains(&candidates[*index]))
    };
    scores.into_iter().min_by_key(rank).map(|(index, _)| index)
}

/// Keeps the candidates whose `count` is at least `best - best / per_typo`.
fn keep_near_best(scores: &mut Vec<(usize, Score)>, count: fn(&Score) -> usize, per_typo: usize) {
    let best = scores.iter().map(|(_, score)| count(score)).max().unwrap_or_default();
    scores.retain(|(_, score)| count(score) >= best - best / per_typo);
}
