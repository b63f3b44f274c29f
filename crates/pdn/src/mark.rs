/// A verdict on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// `!!`
    Brilliant,
    /// `!`
    Good,
    /// `!?`
    Interesting,
    /// `?!`
    Dubious,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Mark {
    /// In the order of their glyphs, `$1` to `$6`.
    const ALL: [Mark; 6] = [
        Mark::Good,
        Mark::Mistake,
        Mark::Brilliant,
        Mark::Blunder,
        Mark::Interesting,
        Mark::Dubious,
    ];

    pub(crate) fn from_symbol(symbol: &str) -> Option<Mark> {
        Mark::ALL.into_iter().find(|mark| mark.symbol() == symbol)
    }

    pub(crate) fn from_glyph(number: &str) -> Option<Mark> {
        Mark::ALL.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied()
    }

    /// The mark as it follows a move.
    pub fn symbol(self) -> &'static str {
        match self {
            Mark::Brilliant => "!!",
            Mark::Good => "!",
            Mark::Interesting => "!?",
            Mark::Dubious => "?!",
            Mark::Mistake => "?",
            Mark::Blunder => "??",
        }
    }
}
