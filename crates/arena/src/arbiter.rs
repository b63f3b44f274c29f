//! The result of a game that was cut short.

use std::sync::Arc;

use crownhead_net::Network;
use crownhead_rules::{AnyGame, Game, History, Outcome, Random};
use crownhead_search::{Limits, Method, Playable, Searcher};

const NODES: u64 = 200_000;
/// A result counts once the search gives it this chance.
const CLEAR_CHANCE: f32 = 0.8;

/// Judges a position by a search of the game's bundled model, and asks neither player. In a game
/// that has no such model, only a forced win counts.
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
        // This refuses a user's variant that has the name of a built-in game.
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
        let mut limits = Limits::default();
        limits.nodes = Some(NODES);
        limits.thorough = true;
        let verdict = (self.make_searcher)().search(history, &limits, &mut Random::new(0))?;
        let mover = self.game.to_move(history.position());
        if let Some(plies) = verdict.proven_plies {
            return Some(Outcome::Win(if plies > 0 { mover } else { !mover }));
        }
        let wdl = verdict.wdl?;
        let chances = [
            (wdl.win, Outcome::Win(mover)),
            (wdl.draw, Outcome::Draw),
            (wdl.loss, Outcome::Win(!mover)),
        ];
        chances.into_iter().find(|&(chance, _)| chance >= CLEAR_CHANCE).map(|(_, outcome)| outcome)
    }
}
