//! Where the games of a match begin.

mod file;
mod generate;

use crownhead_rules::{Game, History, Random};
use crownhead_search::Playable;
use crownhead_solver::Solver;

pub use file::OpeningsError;

/// The lines from whose ends games are played. There is at least one, and none is over.
#[derive(Clone, Debug)]
pub struct Openings<G: Game> {
    lines: Vec<History<G>>,
    /// Whether the lines were drawn at random, and not given.
    pub(crate) is_generated: bool,
}

/// Raise this whenever a seed comes to give other openings, as a new version of `rand` may make it.
/// A match's games record it, so that a match from before the change can still be resumed.
pub(crate) const GENERATOR_VERSION: &str = "2";

impl<G: Playable> Openings<G> {
    /// `count` roughly balanced openings of a few random moves, each to a position of its own, or
    /// fewer if the game has no more. The work is done on the current rayon pool.
    pub fn generate(game: &G, count: usize, seed: u64) -> Openings<G> {
        let lines = generate::balanced(game, count, seed);
        if lines.is_empty() {
            Openings::starts(game)
        } else {
            Openings { lines, is_generated: true }
        }
    }

    /// One opening of so many plies from `start`, drawn by lot from those that leave the sides
    /// about as even as most do; `None` if they all end the game or decide it.
    pub fn draw(
        game: &G,
        start: G::Position,
        plies: usize,
        random: &mut Random,
    ) -> Option<History<G>> {
        generate::drawn(game, start, plies, random)
    }
}

impl<G: Game> Openings<G> {
    /// The game's own starting positions, with no move made.
    pub fn starts(game: &G) -> Openings<G> {
        Openings::given(game.starts().into_iter().map(|start| History::new(game, start)).collect())
    }

    /// Those of the lines that are not over, if there are any.
    pub fn of(game: &G, lines: impl IntoIterator<Item = History<G>>) -> Option<Openings<G>> {
        let open: Vec<_> = lines.into_iter().filter(|line| line.outcome(game).is_none()).collect();
        (!open.is_empty()).then_some(Openings::given(open))
    }

    /// Up to `count` different endgames of exactly so many pieces, which the side to move wins
    /// within `max_plies` without a draw count running out; `None` if there is no such endgame.
    pub fn won_endgames(
        game: &G,
        solver: &Solver<G>,
        pieces: usize,
        max_plies: u16,
        count: usize,
        seed: u64,
    ) -> Option<Openings<G>> {
        let sample =
            solver.won_endgames(pieces..=pieces, ..=max_plies, count, &mut Random::new(seed));
        let openings =
            Openings::of(game, sample.into_iter().map(|start| History::new(game, start)))?;
        Some(Openings { is_generated: true, ..openings })
    }

    /// The lines.
    pub fn lines(&self) -> &[History<G>] {
        &self.lines
    }

    pub(crate) fn cycled(&self, index: usize) -> &History<G> {
        &self.lines[index % self.lines.len()]
    }

    fn given(lines: Vec<History<G>>) -> Openings<G> {
        Openings { lines, is_generated: false }
    }
}
