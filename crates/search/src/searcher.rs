//! The trait that every search implements.

use crownhead_rules::{Game, History, Random};

use crate::{Equipment, Limits, SearchResult};

/// Chooses moves. It may carry what it has learnt from one move of a game to the next.
pub trait Searcher<G: Game>: Send {
    /// Forgets all earlier searches.
    fn new_game(&mut self);

    /// Sets the threads, memory and endgame tables for later searches. It may be slow, so call it
    /// while the player's clock is not running. By default it does nothing.
    fn equip(&mut self, _equipment: &Equipment<G>) {}

    /// Searches the history's last position. There is an answer whenever there is a move, even
    /// where a draw rule has ended the game.
    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<SearchResult<G::Move>>;

    /// Searches like [`Searcher::search`], and gives `progress` the result so far now and then:
    /// alpha-beta after each depth but the last, and MCTS each time its simulations have doubled.
    /// By default it reports nothing.
    fn search_with_progress(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
        _progress: &mut dyn FnMut(&SearchResult<G::Move>),
    ) -> Option<SearchResult<G::Move>> {
        self.search(history, limits, random)
    }
}
