//! Where the games of a match begin.

mod file;
mod generate;

use crownhead_rules::{Game, History, Random};
use crownhead_solver::Solver;

pub use file::OpeningsError;

/// The opening lines of a match. There is at least one, and no line ends the game.
#[derive(Clone, Debug)]
pub struct Openings<G: Game> {
    lines: Vec<History<G>>,
    /// Whether the lines were generated from a seed, and not given by the user.
    pub(crate) is_generated: bool,
}

/// Raise this whenever the openings for a seed change, as they may with a new version of `rand`.
/// Games record it, so that a match from before the change can still be resumed.
pub(crate) const GENERATOR_VERSION: &str = "2";

impl<G: Game> Openings<G> {
    /// The game's own starting positions, with no move made.
    pub fn starts(game: &G) -> Openings<G> {
        Openings::given(game.starts().into_iter().map(|start| History::new(game, start)).collect())
    }

    /// The given lines, without those that end the game. `None` if no line is left.
    pub fn new(game: &G, lines: impl IntoIterator<Item = History<G>>) -> Option<Openings<G>> {
        let open: Vec<_> = lines.into_iter().filter(|line| line.outcome(game).is_none()).collect();
        (!open.is_empty()).then_some(Openings::given(open))
    }

    /// Up to `count` different endgames of exactly `pieces` pieces, which the side to move wins
    /// within `max_plies` before any draw rule applies; `None` if there is no such endgame.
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
            Openings::new(game, sample.into_iter().map(|start| History::new(game, start)))?;
        Some(Openings { is_generated: true, ..openings })
    }

    /// The opening lines, in the order in which they are played.
    pub fn lines(&self) -> &[History<G>] {
        &self.lines
    }

    /// The opening whose turn it is, when they are taken in turn from 0.
    pub(crate) fn only(&self, turn: usize) -> Openings<G> {
        Openings::given(vec![self.lines[turn % self.lines.len()].clone()])
    }

    fn given(lines: Vec<History<G>>) -> Openings<G> {
        Openings { lines, is_generated: false }
    }
}
