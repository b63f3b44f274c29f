use std::fmt;
use std::ops::RangeBounds;
use std::path::Path;
use std::sync::Arc;

use crownhead_rules::{Game, GameInfo, Random, Solved};

use crate::whole::Memo;
use crate::{Exact, Plan, Tables, cache_folder};

/// The most pieces, of both sides together, that [`Solver::for_game`] knows English endgames of.
pub const MAX_PIECES: usize = 4;

/// All that is known exactly about a game. Clones share their knowledge, also between threads.
///
/// Values take no account of a position's history: its repetitions and its count towards a draw.
#[derive(Clone)]
pub struct Solver<G> {
    game: G,
    knowledge: Knowledge<G>,
}

#[derive(Clone)]
enum Knowledge<G> {
    Whole(Arc<Memo>),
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

    /// As [`Solver::for_game`], with this cache folder or with none.
    pub fn with_cache(game: &G, folder: Option<&Path>) -> Option<Solver<G>> {
        let knowledge = match GameInfo::of(game)?.solved {
            Solved::Endgames => Knowledge::Endgames(Plan::obtain(game, MAX_PIECES, folder).ok()?),
            Solved::Whole => {
                // Solved now, so that no player pays for it on the clock.
                let memo = Memo::default();
                for start in game.starts() {
                    memo.value(game, &start);
                }
                Knowledge::Whole(Arc::new(memo))
            }
            Solved::No => return None,
        };
        Some(Solver { game: game.clone(), knowledge })
    }

    /// The solver that knows these tables.
    pub fn of_tables(game: &G, tables: Tables<G>) -> Solver<G> {
        Solver { game: game.clone(), knowledge: Knowledge::Endgames(tables) }
    }

    /// Its tables, unless it solves the whole game.
    pub fn tables(&self) -> Option<&Tables<G>> {
        match &self.knowledge {
            Knowledge::Whole(_) => None,
            Knowledge::Endgames(tables) => Some(tables),
        }
    }

    /// The value for the side to move, unless the position has too many pieces.
    pub fn value(&self, position: &G::Position) -> Option<Exact> {
        match &self.knowledge {
            Knowledge::Whole(memo) => Some(memo.value(&self.game, position)),
            Knowledge::Endgames(tables) => Some(tables.probe(position)?.value),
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

    /// `count` different endgames of so many `pieces`, which the side to move wins in so many
    /// `plies`, before any draw count runs out. All such endgames are equally likely, and so are the colours.
    ///
    /// The list is shorter if there are no more, and empty for a game that is solved whole.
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
