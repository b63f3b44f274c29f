//! The record of a self-play game, and the training targets that it gives.

use crownhead_net::Wdl;
use crownhead_rules::{Game, History, Outcome, Side, fen};
use serde::{Deserialize, Serialize};

use crate::InnerNode;
use crate::packed_wdl::{pack, unpack};

/// A self-play game: its moves and what the search made of them. It holds no encodings, so a
/// network with other inputs can learn from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    /// The FEN of the first position, unless that is the usual start.
    pub start: Option<String>,
    /// Every ply from there.
    pub plies: Vec<Ply>,
    /// The result; for a game that was cut short, the likeliest one.
    pub outcome: Outcome,
    /// Whether the game was stopped before the rules ended it.
    pub cut_short: bool,
}

/// One move of a [`GameRecord`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ply {
    /// The move's index among the legal moves.
    pub played: u32,
    /// What the search found before this move. Forced moves and the opening's random moves have no
    /// search, and give no training sample.
    pub search: Option<SearchTargets>,
}

/// What the search of one position gives to training, rounded for storage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchTargets {
    /// The policy target: `round(255 × p / largest p)` for each legal move, where p is the move's
    /// share in the search's policy. Divide by their sum to get probabilities.
    pub policy: Vec<u8>,
    /// [`SearchTargets::search_wdl`], as the chances of a win and of a loss out of 65,535.
    pub packed_search_wdl: [u16; 2],
    /// [`SearchTargets::network_wdl`], as the chances of a win and of a loss out of 65,535.
    pub packed_network_wdl: [u16; 2],
    /// The most visited positions of the search that the game did not go on to.
    pub inner_nodes: Vec<InnerNode>,
}

impl SearchTargets {
    pub(crate) fn new(policy: &[f32], search_wdl: Wdl, network_wdl: Wdl) -> SearchTargets {
        let scale = f32::from(u8::MAX) / policy.iter().copied().fold(0.0, f32::max);
        let policy = policy.iter().map(|share| (share * scale + 0.5) as u8).collect();
        SearchTargets {
            policy,
            packed_search_wdl: pack(search_wdl),
            packed_network_wdl: pack(network_wdl),
            inner_nodes: Vec::new(),
        }
    }

    /// The mover's chances by the search, from which [`GameRecord::value_targets`] starts.
    pub fn search_wdl(&self) -> Wdl {
        unpack(self.packed_search_wdl)
    }

    /// The mover's chances by the network alone. They serve only to measure its accuracy.
    pub fn network_wdl(&self) -> Wdl {
        unpack(self.packed_network_wdl)
    }
}

/// The error for a record whose start, moves or policies do not fit the rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a game record is not valid: {0}")]
pub struct BadRecord(pub(crate) String);

impl GameRecord {
    /// Makes a record of a game that was not self-play, for supervised learning. Each policy target
    /// is the move that was played, and each value is the game's result.
    pub fn from_history<G: Game>(game: &G, history: &History<G>, outcome: Outcome) -> GameRecord {
        let mut plies = unsearched_plies(game, history);
        for (ply, position) in plies.iter_mut().zip(history.positions()) {
            let mut policy = vec![0.0; game.moves(position).len()];
            policy[ply.played as usize] = 1.0;
            let result = Wdl::from_outcome(outcome, game.to_move(position));
            ply.search = (policy.len() > 1).then(|| SearchTargets::new(&policy, result, result));
        }
        GameRecord { start: start_fen(game, history), plies, outcome, cut_short: false }
    }

    /// Plays the game through, checking each move, and shows `visit` every searched position with
    /// its legal moves.
    pub fn replay<G: Game>(
        &self,
        game: &G,
        mut visit: impl FnMut(&G::Position, &[G::Move], &SearchTargets),
    ) -> Result<History<G>, BadRecord> {
        let start = self.start.as_ref().map_or(Ok(game.start()), |start| fen::read(game, start));
        let mut history = History::new(game, start.map_err(|error| BadRecord(error.to_string()))?);
        let mut moves = Vec::new();
        for (ply, number) in self.plies.iter().zip(1..) {
            moves.clear();
            game.generate(history.position(), &mut moves);
            let search_fits = ply.search.as_ref().is_none_or(|search| {
                search.policy.len() == moves.len() && search.policy.contains(&u8::MAX)
            });
            let Some(played) = moves.get(ply.played as usize).filter(|_| search_fits) else {
                return Err(BadRecord(format!("ply {number} does not fit its position")));
            };
            if let Some(search) = &ply.search {
                visit(history.position(), &moves, search);
            }
            history.play(game, *played);
        }
        Ok(history)
    }

    /// Each search in turn, with its root. `history` is the game's [replay](GameRecord::replay).
    pub fn searches<'a, G: Game>(
        &'a self,
        history: &'a History<G>,
    ) -> impl Iterator<Item = (&'a SearchTargets, &'a G::Position)> {
        let plies = self.plies.iter().zip(history.positions());
        plies.filter_map(|(ply, root)| Some((ply.search.as_ref()?, root)))
    }

    /// The value target of each searched ply, in order and from its mover's side. It is the
    /// λ-return of TD(λ), which is worked out backwards from the end of the game:
    ///
    /// ```text
    /// G[end] = the result, for the side `last` that is to move at the end
    /// B[t]   = G[t + 1], with win and loss swapped and both multiplied by `discount`
    /// G[t]   = (1 − λ) × S[t] + λ × B[t]   if ply t was searched, with the search_wdl S[t]
    /// G[t]   = B[t]                        if it was not
    /// ```
    ///
    /// With λ = 1 the target is the game's result, as in AlphaZero, and with λ = 0 it is the
    /// search's own estimate. A game that was cut short has no result, so its last search has
    /// `G = S`.
    pub fn value_targets(&self, last: Side, lambda: f32, discount: f32) -> Vec<Wdl> {
        // `later` is the return G of the next ply, if there is one.
        let mut later = (!self.cut_short).then(|| Wdl::from_outcome(self.outcome, last));
        let mut targets = Vec::new();
        for ply in self.plies.iter().rev() {
            later = later.map(|later| later.a_ply_earlier(discount));
            if let Some(search) = &ply.search {
                let target = later
                    .map_or(search.search_wdl(), |later| search.search_wdl().lerp(later, lambda));
                targets.push(target);
                later = Some(target);
            }
        }
        targets.reverse();
        targets
    }
}

/// A game's moves, with no searches.
pub(crate) fn unsearched_plies<G: Game>(game: &G, history: &History<G>) -> Vec<Ply> {
    let ply = |(position, played)| {
        let index = game.moves(position).iter().take_while(|&other| other != played).count();
        Ply { played: index as u32, search: None }
    };
    history.positions().iter().zip(history.moves()).map(ply).collect()
}

/// The FEN of the game's first position, unless that is the usual start.
pub(crate) fn start_fen<G: Game>(game: &G, history: &History<G>) -> Option<String> {
    let start = &history.positions()[0];
    (*start != game.start()).then(|| fen::write(game, start))
}

#[cfg(test)]
mod tests {
    use crownhead_rules::other_games::InARow;
    use crownhead_rules::{AnyGame, notation, with_game};

    use super::*;

    fn record(searched: &[bool], cut_short: bool) -> GameRecord {
        let search = SearchTargets::new(&[1.0], Wdl::DRAW, Wdl::DRAW);
        let ply = |&searched: &bool| Ply { played: 0, search: searched.then(|| search.clone()) };
        let plies = searched.iter().map(ply).collect();
        GameRecord { start: None, plies, outcome: Outcome::Win(Side::Black), cut_short }
    }

    fn values(record: &GameRecord, lambda: f32, discount: f32) -> Vec<f32> {
        record.value_targets(Side::White, lambda, discount).into_iter().map(Wdl::value).collect()
    }

    #[test]
    fn targets_are_from_the_movers_side_across_forced_moves() {
        // Black makes the first, third and last plies, and wins.
        let won = record(&[true, true, true, false, true], false);
        assert_eq!(values(&won, 1.0, 1.0), [1.0, -1.0, 1.0, 1.0]);
        assert_eq!(values(&won, 0.5, 1.0), [0.0625, -0.125, 0.25, 0.5]);
        assert_eq!(values(&won, 1.0, 0.5), [0.03125, -0.0625, 0.125, 0.5]);
    }

    #[test]
    fn a_game_cut_short_learns_from_its_searches_alone() {
        assert_eq!(values(&record(&[true, true, true], true), 1.0, 1.0), [0.0; 3]);
    }

    #[test]
    fn a_record_that_ran_past_a_draw_is_whole() {
        with_game!(&AnyGame::named("russian").unwrap(), game => {
            let mut history = History::new(game, fen::read(game, "W:WKc1,Ke1,h2:BKh8").unwrap());
            for text in "c1-a3 h8-g7 e1-f2 g7-a1 a3-c1 a1-f6 f2-g1 f6-h8 h2-g3 h8-g7 g3-h4".split(' ') {
                history.play(game, notation::read(game, history.position(), text).unwrap());
            }
            assert_eq!(history.outcome(game), Some(Outcome::Draw));
            let stored = GameRecord::from_history(game, &history, Outcome::Draw);
            assert_eq!(stored.replay(game, |_, _, _| {}).unwrap().moves(), history.moves());
        });
    }

    #[test]
    fn inner_nodes_are_reached_from_their_own_root() {
        let game = InARow::tic_tac_toe();
        let position = |line: &[u32]| {
            let mut record = record(&[false, true], true);
            let search = record.plies[1].search.as_mut().unwrap();
            search.policy = vec![u8::MAX; 8];
            search.inner_nodes.push(InnerNode::new((line.to_vec(), Wdl::DRAW)));
            let history = record.replay(&game, |_, _, _| {}).unwrap();
            let (search, root) = record.searches(&history).next().unwrap();
            search.inner_nodes[0].position(&game, root, &mut Vec::new())
        };
        let play = |position, index: usize| game.play(&position, game.moves(&position)[index]);
        assert_eq!(position(&[7, 2]), Ok([0, 7, 2].into_iter().fold(game.start(), play)));
        assert!(position(&[7, 7]).unwrap_err().to_string().contains("inner node"));
    }

    #[test]
    fn a_record_that_breaks_the_rules_is_refused() {
        let replay =
            |record: &GameRecord| record.replay(&InARow::tic_tac_toe(), |_, _, _| {}).map(drop);
        assert_eq!(replay(&record(&[false; 7], false)), Ok(()));
        assert!(replay(&record(&[false; 8], false)).unwrap_err().to_string().contains("ply 8"));
        assert!(replay(&record(&[true], false)).unwrap_err().to_string().contains("ply 1"));
    }
}
