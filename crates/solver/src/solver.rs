use std::fmt;
use std::ops::RangeBounds;
use std::path::Path;
use std::sync::Arc;

use crownhead_rules::{Game, Random, Side};

use crate::endgames::{Endgame, Tables};
use crate::whole::{self, Memo};
use crate::{Exact, cache};

/// All that is known exactly about a game. Clones share their knowledge, also between threads.
///
/// Values take no account of a position's history: its repetitions and its count towards a draw.
#[derive(Clone)]
pub struct Solver<G> {
    game: G,
    knowledge: Arc<Knowledge>,
}

enum Knowledge {
    Whole(Memo),
    Endgames(Box<Tables>),
}

impl<G: Game> Solver<G> {
    /// The solver for tic-tac-toe, Fox and Geese or English checkers; none for any other game.
    ///
    /// English endgames take a few seconds the first time. They are then kept in the user's cache
    /// folder, or in the one that the environment variable `CROWNHEAD_CACHE` names.
    pub fn for_game(game: &G) -> Option<Solver<G>> {
        Solver::with_cache(game, cache::folder().as_deref())
    }

    /// As [`Solver::for_game`], with this cache folder or with none.
    pub fn with_cache(game: &G, folder: Option<&Path>) -> Option<Solver<G>> {
        let knowledge = match game.name() {
            _ if game.variant().is_some() => return None,
            "english" => Knowledge::Endgames(Box::new(Tables::obtain(folder))),
            name if whole::GAMES.contains(&name) => {
                // Solved now, so that no player pays for it on the clock.
                let memo = Memo::default();
                for start in game.starts() {
                    memo.value(game, &start);
                }
                Knowledge::Whole(memo)
            }
            _ => return None,
        };
        Some(Solver { game: game.clone(), knowledge: Arc::new(knowledge) })
    }

    /// Whether every position has a value, and not only the endgames.
    pub fn solves_whole_game(&self) -> bool {
        matches!(*self.knowledge, Knowledge::Whole(_))
    }

    /// The value for the side to move, unless the position has too many pieces.
    pub fn value(&self, position: &G::Position) -> Option<Exact> {
        match &*self.knowledge {
            Knowledge::Whole(memo) => Some(memo.value(&self.game, position)),
            Knowledge::Endgames(tables) => tables.value(Endgame::of(&self.game.setup(position))),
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
    /// `plies`. All such endgames are equally likely, and so are the colours.
    ///
    /// The list is shorter if there are no more, and empty for a game that is solved whole.
    pub fn won_endgames(
        &self,
        pieces: impl RangeBounds<usize>,
        plies: impl RangeBounds<u16>,
        count: usize,
        random: &mut Random,
    ) -> Vec<G::Position> {
        let Knowledge::Endgames(tables) = &*self.knowledge else { return Vec::new() };
        let wanted = |endgame: Endgame, value| {
            pieces.contains(&endgame.pieces())
                && matches!(value, Exact::Win(length) if plies.contains(&length))
        };
        let endgames = tables.sample(&wanted, count, random);
        let position =
            |endgame: Endgame| self.game.position(&endgame.setup(random.pick(&Side::BOTH))).ok();
        endgames.into_iter().filter_map(position).collect()
    }
}

impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").field("game", &self.game.name()).finish_non_exhaustive()
    }
}
