//! The result of probing endgame tables.

use crate::Exact;

/// What the tables say of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProbeResult {
    /// The value for the mover, ignoring draw counts.
    pub value: Exact,
    /// Whether the value also holds with the position's current draw counts. If not, a win or a
    /// loss may still end as a draw.
    pub is_certain: bool,
}

impl ProbeResult {
    /// The value, if it is certain.
    #[inline]
    pub fn certain(self) -> Option<Exact> {
        self.is_certain.then_some(self.value)
    }

    /// Orders results from worst to best: certain loss, uncertain loss, draw, uncertain win,
    /// certain win.
    pub(super) fn sort_key(self) -> impl Ord {
        let weight = 1 + i8::from(self.is_certain);
        (weight * self.value.cmp(&Exact::Draw) as i8, self.value)
    }
}
