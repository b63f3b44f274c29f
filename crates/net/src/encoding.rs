use crownhead_rules::{Bitboard, Game};
use serde::{Deserialize, Serialize};

use crate::Planes;

/// How a network sees a game. Everything is from the side of the player to move.
///
/// [`conformance::check`](crate::conformance::check) tests an implementation.
pub trait Encoding: Game {
    /// How many inputs and policy rows there are.
    fn layout(&self) -> Layout;

    /// Switches on the inputs of a position. They start out all off.
    fn inputs(&self, position: &Self::Position, inputs: &mut Inputs);

    /// Calls `row` for each policy row of a legal move. The move's logit is their sum, and no two
    /// moves of a position may have the same rows.
    fn policy_rows(&self, position: &Self::Position, played: Self::Move, row: impl FnMut(usize));

    /// The board's symmetries, other than the identity, which the learner applies at random.
    fn symmetries(&self) -> Vec<Symmetry> {
        Vec::new()
    }

    /// How the inputs and policy rows lie on the board. Only a ResNet needs to know.
    fn planes(&self) -> Option<Planes> {
        None
    }
}

/// The sizes of an [`Encoding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layout {
    /// How many inputs there are.
    pub inputs: usize,
    /// The most that are on at once. Integer weights are scaled so that this many cannot overflow.
    pub most_active: usize,
    /// How many policy rows there are.
    pub policy_rows: usize,
}

impl Layout {
    /// The most inputs, and the most policy rows, that an encoding may have.
    pub const LARGEST: usize = 1 << 14;

    /// A layout with these sizes.
    pub fn new(inputs: usize, most_active: usize, policy_rows: usize) -> Layout {
        Layout { inputs, most_active, policy_rows }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let fits = |count| (1..=Layout::LARGEST).contains(&count);
        if fits(self.inputs) && fits(self.policy_rows) && self.most_active <= self.inputs {
            return Ok(());
        }
        Err(format!(
            "an encoding has 1 to {} inputs and policy rows, not {self:?}",
            Layout::LARGEST
        ))
    }
}

/// The inputs that are on in a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Inputs {
    /// With one to spare, so that a plane may be written across a boundary without a test.
    words: Vec<u64>,
}

impl Inputs {
    /// All off.
    pub fn new(layout: Layout) -> Inputs {
        Inputs { words: vec![0; layout.inputs.div_ceil(64) + 1] }
    }

    /// Switches one input on.
    #[inline]
    pub fn set(&mut self, input: usize) {
        self.words[input / 64] |= 1 << (input % 64);
    }

    /// Switches on input `first + n` for each bit n of the plane.
    #[inline]
    pub fn set_plane(&mut self, first: usize, plane: impl Bitboard) {
        for (&bits, word) in plane.words().iter().zip(first / 64..) {
            if let Some([low, high]) = self.words.get_mut(word..word + 2) {
                let spread = u128::from(bits) << (first % 64);
                *low |= spread as u64;
                *high |= (spread >> 64) as u64;
            }
        }
    }

    /// Makes these the inputs of a position.
    #[inline]
    pub fn encode<G: Encoding>(&mut self, game: &G, position: &G::Position) {
        self.words.fill(0);
        game.inputs(position, self);
    }

    /// The inputs that are on, lowest first.
    pub fn active(&self) -> impl Iterator<Item = usize> + '_ {
        let words = self.words.iter().zip((0..).step_by(64));
        words.flat_map(|(word, first)| word.bits().map(move |bit| first + usize::from(bit)))
    }

    /// Input n is bit n % 64 of word n / 64.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words[..self.words.len() - 1]
    }
}

/// A reflection or rotation that leaves the game the same, as what it does to an encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symmetry {
    /// Where each input goes.
    pub inputs: Vec<usize>,
    /// Where each policy row goes.
    pub policy_rows: Vec<usize>,
}

impl Symmetry {
    /// The symmetry that sends inputs and policy rows where these two functions say.
    pub fn new(
        layout: Layout,
        input: impl Fn(usize) -> usize,
        row: impl Fn(usize) -> usize,
    ) -> Symmetry {
        Symmetry {
            inputs: (0..layout.inputs).map(input).collect(),
            policy_rows: (0..layout.policy_rows).map(row).collect(),
        }
    }
}
