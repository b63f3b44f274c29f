//! The kinds of network. Each is a folder whose sizes implement [`Kind`](crate::kind::Kind), and
//! nothing outside this file names it.
//!
//! A new folder has a type for its sizes, a `Kind::Stored` with its keys in a model's description,
//! which are frozen once released, and a `Runner`. It needs three lines here: its `mod`, the
//! `pub use` of its sizes, and its entry in the list. A kind that needs the board keeps the game's
//! `Planes` among its sizes, as the ResNet does.

mod dispatch;
mod patterns;
mod resnet;
mod sparse;

pub use patterns::Patterns;
pub use resnet::Tower;
pub use sparse::Widths;

// serde knows a `Shape` by its place in this list, so add to the end.
dispatch::kinds! {
    /// One wide layer over the inputs: the fast one.
    Sparse(Widths),
    /// AlphaZero's tower of convolutions.
    Resnet(Tower),
    /// The sparse network, and tables of the patterns that the men make: the strong one.
    Patterns(Patterns),
}
