use crate::Exact;

/// What the tables say of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The value for the mover, if no count could draw the game.
    pub value: Exact,
    /// Whether that holds under the game's draw counts too, as they stand. If not, a win or a loss
    /// may still end as a draw.
    pub is_certain: bool,
}

impl Finding {
    /// The value, if it is certain.
    #[inline]
    pub fn certain(self) -> Option<Exact> {
        self.is_certain.then_some(self.value)
    }

    /// The better finding has the greater merit. A doubt brings a win or a loss nearer to a draw.
    pub fn merit(self) -> impl Ord {
        let weight = 1 + i8::from(self.is_certain);
        (weight * self.value.cmp(&Exact::Draw) as i8, self.value)
    }
}
