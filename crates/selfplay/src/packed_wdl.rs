//! Chances as records and samples store them.

use crownhead_net::Wdl;

/// A chance is stored as `round(chance × CHANCE_SCALE)`. Only the win and the loss are stored.
const CHANCE_SCALE: f32 = u16::MAX as f32;

/// The chances of a win and of a loss, out of 65,535.
#[inline]
pub fn pack(wdl: Wdl) -> [u16; 2] {
    [wdl.win, wdl.loss].map(|chance| (chance * CHANCE_SCALE + 0.5) as u16)
}

/// The chances that were [packed](pack).
#[inline]
pub fn unpack([win, loss]: [u16; 2]) -> Wdl {
    Wdl::from_win_loss(f32::from(win) / CHANCE_SCALE, f32::from(loss) / CHANCE_SCALE)
}
