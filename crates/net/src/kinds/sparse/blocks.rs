//! The aligned blocks of weights and activations that a SIMD kernel takes at once.

/// The number of hidden units that are summed together, in registers.
pub const TILE: usize = 128;
/// The number of head units that are summed together.
pub const HEAD_BLOCK: usize = 32;
/// The number of hidden units in one dot product with a policy row.
pub const POLICY_BLOCK: usize = 64;
/// The integer that stands for an activation of 1. At seven bits, the sum of two products with `i8`
/// weights fits in an `i16`, as x86's `maddubs` needs.
pub const MAX_ACTIVATION: i16 = 127;

/// One input's weights, or the accumulated sums, for a tile of hidden units.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Tile(pub [i16; TILE]);

/// The activations of a tile of hidden units, from 0 to [`MAX_ACTIVATION`].
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Activations(pub [u8; TILE]);

impl Activations {
    pub const ZERO: Activations = Activations([0; TILE]);
}

/// For each unit of a head block, its weights from four consecutive hidden units.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct HeadQuad(pub [[i8; 4]; HEAD_BLOCK]);

/// A policy row's weights from one block of hidden units.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct PolicyBlock(pub [i8; POLICY_BLOCK]);

/// A pattern's weights for a head block.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct TableBlock(pub [i8; HEAD_BLOCK]);
