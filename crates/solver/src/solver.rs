//! Perfect play, from a fully solved game or from endgame tables.

use std::fmt;
use std::ops::RangeBounds;
use std::path::Path;
use std::sync::Arc;

use crownhead_rules::{Game, GameInfo, Random, Solved};

use crate::minimax::MinimaxCache;
use crate::{Exact, TableBuilder, Tables, cache_folder};

/// The pieces, of both sides together, in the endgame tables that are solved without being asked
/// for, as by [`Solver::for_game`].
pub const DEFAULT_TABLE_PIECES: usize = 4;

/// Gives exact values and best moves. Clones share their data, also between threads.
///
/// Values take no account of repetitions or draw counts.
#[derive(Clone)]
pub struct Solver<G> {
    game: G,
    backend: Backend<G>,
}

#[derive(Clone)]
enum Backend<G> {
    Minimax(Arc<MinimaxCache>),
    Endgames(Tables<G>),
}

impl<G: Game> Solver<G> {
    /// The solver for tic-tac-toe, Fox and Geese or English checkers; none for any other game.
    ///
    /// English endgames take a few seconds the first time. They are then kept in the user's cache
    /// folder, or in the one that the environment variable `CROWNHEAD_CACHE` names.
    pub fn for_game(game: &G) -> Option<Solver<G>> {
        Solver::with_cache(game, cache_folder().as_deref())
    }

    /// The solver for a game that [`Solver::for_game`] knows, with its endgame tables kept in
    /// `folder`, or only in memory.
    pub fn with_cache(game: &G, folder: Option<&Path>) -> Option<Solver<G>> {
        let backend = match GameInfo::of(game)?.solved {
            Solved::Endgames => {
                Backend::Endgames(TableBuilder::obtain(game, DEFAULT_TABLE_PIECES, folder).ok()?)
            }
            Solved::Whole => {
                // The game is solved at once, so that the time does not come off a player's clock.
                let minimax = MinimaxCache::default();
                for start in game.starts() {
                    minimax.value(game, &start);
                }
                Backend::Minimax(Arc::new(minimax))
            }
            Solved::No => return None,
        };
        Some(Solver { game: game.clone(), backend })
    }

    /// The solver that answers from these tables.
    pub fn from_tables(game: &G, tables: Tables<G>) -> Solver<G> {
        Solver { game: game.clone(), backend: Backend::Endgames(tables) }
    }

    /// The endgame tables. A game that is fully solved has none.
    pub fn tables(&self) -> Option<&Tables<G>> {
        match &self.backend {
            Backend::Minimax(_) => None,
            Backend::Endgames(tables) => Some(tables),
        }
    }

    /// The value for the side to move, unless the position has too many pieces.
    pub fn value(&self, position: &G::Position) -> Option<Exact> {
        match &self.backend {
            Backend::Minimax(minimax) => Some(minimax.value(&self.game, position)),
            Backend::Endgames(tables) => Some(tables.probe(position)?.value),
        }
    }

    /// Each legal move with its value for the mover, best first, if the position has a value.
    pub fn move_values(&self, position: &G::Position) -> Option<Vec<(G::Move, Exact)>> {
        self.value(position)?;
        let valued =
            |played| Some((played, self.value(&self.game.play(position, played))?.before()));
        let mut moves: Vec<_> =
            self.game.moves(position).into_iter().map(valued).collect::<Option<_>>()?;
        moves.sort_by_key(|&(_, value)| std::cmp::Reverse(value));
        Some(moves)
    }

    /// All the moves that win fastest, hold the draw or lose latest, if the position has a value.
    /// The list is empty once the game is over.
    pub fn best_moves(&self, position: &G::Position) -> Option<Vec<G::Move>> {
        let moves = self.move_values(position)?;
        let best = moves.iter().take_while(|(_, value)| *value == moves[0].1);
        Some(best.map(|&(played, _)| played).collect())
    }

    /// `count` different random endgames that the side to move wins before any draw count runs out.
    /// Their numbers of pieces lie in `pieces`, and the lengths of their wins in `plies`. All such
    /// endgames are equally likely, and so are both colours.
    ///
    /// The list is shorter if there are too few, and empty for a game that is fully solved.
    pub fn won_endgames(
        &self,
        pieces: impl RangeBounds<usize>,
        plies: impl RangeBounds<u16>,
        count: usize,
        random: &mut Random,
    ) -> Vec<G::Position> {
        let Some(tables) = self.tables() else { return Vec::new() };
        let sizes: Vec<_> = (2..=tables.pieces()).filter(|size| pieces.contains(size)).collect();
        tables.won_endgames(&sizes, &|length| plies.contains(&length), count, random)
    }
}

impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("game", &self.game.name()).finish_non_exhaustive()
    }
}
