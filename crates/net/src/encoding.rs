//! The traits by which a game shows its positions and moves to a network.

use crownhead_rules::Game;

use crate::{Inputs, Layout, Planes, Symmetry};

/// How a network sees a game. Everything is from the side of the player to move.
///
/// This trait gives version 1 of the game's inputs. Stored models depend on them, so never change
/// them: add a [later version](Encoding::later_inputs).
///
/// [`conformance::check`](crate::conformance::check) tests an implementation.
pub trait Encoding: Game {
    /// How many inputs and policy rows there are.
    fn layout(&self) -> Layout;

    /// Switches on the inputs of a position. They start out all off.
    fn inputs(&self, position: &Self::Position, inputs: &mut Inputs);

    /// Calls `row` for each policy row of a legal move. A policy row is one output of the policy
    /// head, which stands for a feature of moves, such as a landing square. The move's logit is the
    /// sum of its rows, and no two moves of a position may have the same rows.
    fn policy_rows(&self, position: &Self::Position, played: Self::Move, row: impl FnMut(usize));

    /// The board's symmetries, other than the identity, which the learner applies at random.
    fn symmetries(&self) -> Vec<Symmetry> {
        Vec::new()
    }

    /// How the inputs and policy rows lie on the board. Pattern tables and the ResNet need this.
    fn planes(&self) -> Option<Planes> {
        None
    }

    /// The two planes that patterns are made of: the mover's men and the other side's.
    fn pattern_planes(&self) -> [usize; 2] {
        [0, 1]
    }

    /// Better inputs, as versions 2, 3 and so on. A model names its version and is always given
    /// that one, so only ever add to the end of this list.
    #[inline]
    fn later_inputs(&self) -> &[&dyn LaterInputs<Self>] {
        &[]
    }
}

/// A later version of a game's inputs. Each method replaces the [`Encoding`] method of the same
/// name. The [policy rows](Encoding::policy_rows) are the same in every version.
pub trait LaterInputs<G: Game> {
    /// How many inputs and policy rows there are.
    fn layout(&self, game: &G) -> Layout;

    /// Switches on the inputs of a position. They start out all off.
    fn inputs(&self, game: &G, position: &G::Position, inputs: &mut Inputs);

    /// The board's symmetries, other than the identity.
    fn symmetries(&self, _game: &G) -> Vec<Symmetry> {
        Vec::new()
    }

    /// How the inputs and policy rows lie on the board.
    fn planes(&self, _game: &G) -> Option<Planes> {
        None
    }
}

/// The policy rows of a move, lowest first.
pub fn sorted_rows<G: Encoding>(game: &G, position: &G::Position, played: G::Move) -> Vec<usize> {
    let mut rows = Vec::new();
    game.policy_rows(position, played, |row| rows.push(row));
    rows.sort_unstable();
    rows
}
