//! The stretches of weights and units that a kernel takes at once.

/// Hidden units that are summed together, in registers.
pub const TILE: usize = 128;
/// Head units that are summed together.
pub const HEAD_BLOCK: usize = 32;
/// Hidden units in one stretch of a policy row.
pub const POLICY_BLOCK: usize = 64;
/// A fully active hidden unit. With seven bits, two byte products cannot overflow sixteen.
pub const ONE: i16 = 127;

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Tile(pub [i16; TILE]);

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Activations(pub [u8; TILE]);

impl Activations {
    pub const ZERO: Activations = Activations([0; TILE]);
}

/// For each unit of a head block, its weights from four hidden units in a row.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct HeadQuad(pub [[i8; 4]; HEAD_BLOCK]);

#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct PolicyBlock(pub [i8; POLICY_BLOCK]);

/// A pattern's weights for a head block.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub struct TableBlock(pub [i8; HEAD_BLOCK]);
