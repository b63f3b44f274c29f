//! The kinds of network. Each is a folder, whose type of sizes implements
//! [`Architecture`](crate::architecture::Architecture).
//!
//! A new kind needs that type, a `Stored` type with its keys in a model's description, which are
//! frozen once released, and a `Runner`. It also needs three lines here: its `mod`, the `pub use`
//! of its sizes, and its entry in the list. A kind that needs the board keeps the game's `Planes`
//! among its sizes, as the ResNet does.

mod dispatch;
mod patterns;
mod resnet;
mod sparse;

pub use patterns::Patterns;
pub use resnet::Tower;
pub use sparse::Widths;

// Binary formats store a `Shape` by its index in this list, so add new kinds at the end.
dispatch::kinds! {
    /// One wide layer over the inputs, like an NNUE. It is the fastest kind.
    Sparse(Widths),
    /// AlphaZero's tower of convolutions.
    Resnet(Tower),
    /// The sparse network with tables of the patterns that the men make. It is the strongest kind.
    Patterns(Patterns),
}
