//! What a position is searched with: its depth, its window and its place in the tree.

/// A node with less depth than this is a leaf.
pub const HORIZON: f32 = 0.5;

/// The depth, window and place of one position in the search. It is kept to 16 bytes, since every
/// call copies it.
#[derive(Clone, Copy)]
pub struct Node {
    /// The plies that are left. With a network, it may be a fraction, and below zero.
    pub depth: f32,
    /// The plies from the root.
    pub ply: u8,
    /// Only a score between alpha and beta needs to be exact.
    pub alpha: i32,
    pub beta: i32,
    /// Whether some move is expected to reach beta.
    pub is_cut: bool,
}

impl Node {
    pub fn root(depth: f32, alpha: i32, beta: i32) -> Node {
        Node { depth, ply: 0, alpha, beta, is_cut: false }
    }

    /// Whether the node is on the principal variation, and so has more than a null window.
    #[inline]
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    #[inline]
    pub fn is_leaf(self) -> bool {
        self.depth < HORIZON
    }

    /// The node after a move that costs `plies` of the depth.
    #[inline]
    pub fn child(self, plies: f32) -> Node {
        Node {
            depth: self.depth - plies,
            ply: self.ply + 1,
            alpha: -self.beta,
            beta: -self.alpha,
            is_cut: !self.is_cut & !self.is_pv(),
        }
    }
}

/// `f32::max` in one instruction, for numbers that cannot be NaN.
#[inline]
pub fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// `f32::min` in one instruction, for numbers that cannot be NaN.
#[inline]
pub fn smaller(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}
