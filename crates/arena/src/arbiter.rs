//! Judges a game that was stopped before its end, as at a DXP move limit.

use std::sync::Arc;

use crownhead_net::Network;
use crownhead_rules::{AnyGame, Game, History, Outcome, Random};
use crownhead_search::{Limits, Method, Playable, Searcher};

const NODES: u64 = 200_000;
/// A result counts as clear if the search gives it at least this probability.
const MIN_CHANCE: f32 = 0.8;

/// Judges a position by a search with the game's bundled model, without asking either player. In a
/// game that has no bundled model, only a forced win counts as clear.
#[derive(Clone)]
pub struct Arbiter<G: Game> {
    game: G,
    make_searcher: Arc<dyn Fn() -> Box<dyn Searcher<G>> + Send + Sync>,
}

impl<G: Playable> Arbiter<G> {
    /// The arbiter of this game.
    pub fn new(game: &G) -> Arbiter<G> {
        let built_in = AnyGame::named(game.name()).ok();
        let model = built_in.and_then(|it| crownhead_models::find(&it)?.model().ok());
        // `Network::new` fails for a user's variant that only has the name of a built-in game.
        let network = model.and_then(|model| Network::new(&model, game).ok()).map(Arc::new);
        let own = game.clone();
        let make_searcher = move || match network.clone() {
            Some(network) => crownhead_search::network(&own, network, Method::AlphaBeta),
            None => crownhead_search::baseline(&own),
        };
        Arbiter { game: game.clone(), make_searcher: Arc::new(make_searcher) }
    }
}

impl<G: Game> Arbiter<G> {
    /// The result of a game that the rules have not ended, if it is clear.
    pub fn judge(&self, history: &History<G>) -> Option<Outcome> {
        let limits = Limits { nodes: Some(NODES), thorough: true, ..Limits::default() };
        let result = (self.make_searcher)().search(history, &limits, &mut Random::new(0))?;
        let mover = self.game.to_move(history.position());
        if let Some(plies) = result.proven_plies {
            return Some(Outcome::Win(if plies > 0 { mover } else { !mover }));
        }
        let wdl = result.wdl?;
        let chances = [
            (wdl.win, Outcome::Win(mover)),
            (wdl.draw, Outcome::Draw),
            (wdl.loss, Outcome::Win(!mover)),
        ];
        chances.into_iter().find(|&(chance, _)| chance >= MIN_CHANCE).map(|(_, outcome)| outcome)
    }
}
