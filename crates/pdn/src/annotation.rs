//! The marks and comments of a move.

/// The marks and comments of a move in a [`GameTree`](crate::GameTree), or of the tree's start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// A comment that opens the move's variation.
    pub before: Option<String>,
    /// How good the move is.
    pub mark: Option<Mark>,
    /// Further marks and numeric annotation glyphs, as they were written, such as `$14`.
    pub glyphs: Vec<String>,
    /// A comment that follows the move.
    pub comment: Option<String>,
    /// The PDN text of variations that start after this move but cannot be played there.
    pub unplayable: Vec<String>,
}

impl Annotation {
    pub(crate) fn add_mark(&mut self, text: String) {
        match Mark::read(&text) {
            Some(mark) if self.mark.is_none() => self.mark = Some(mark),
            _ => self.glyphs.push(text),
        }
    }
}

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
    /// The marks in the order of their numeric annotation glyphs, `$1` to `$6`.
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

    /// The symbol that is written after the move.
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
