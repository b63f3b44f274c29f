/// A verdict on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// The mark that a symbol such as `?!`, or a glyph such as `$6`, stands for.
    pub fn read(text: &str) -> Option<Mark> {
        match text.strip_prefix('$') {
            Some(number) => Mark::ALL.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied(),
            None => Mark::ALL.into_iter().find(|mark| mark.symbol() == text),
        }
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
