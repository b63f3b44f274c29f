//! Chances as a record stores them.

use crownhead_net::Wdl;

/// A chance is stored as `round(chance × CHANCE_SCALE)`. Only the win and the loss are stored.
const CHANCE_SCALE: f32 = u16::MAX as f32;

pub fn pack(wdl: Wdl) -> [u16; 2] {
    [wdl.win, wdl.loss].map(|chance| (chance * CHANCE_SCALE + 0.5) as u16)
}

pub fn unpack([win, loss]: [u16; 2]) -> Wdl {
    Wdl::from_win_loss(f32::from(win) / CHANCE_SCALE, f32::from(loss) / CHANCE_SCALE)
}
