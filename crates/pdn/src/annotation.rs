use crate::Mark;

/// What is said about a move of a [`GameTree`](crate::GameTree), or about its start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotation {
    /// A comment that opens the move's variation.
    pub before: Option<String>,
    /// How good the move is.
    pub mark: Option<Mark>,
    /// Further marks, as they were written: `$14`.
    pub glyphs: Vec<String>,
    /// A comment that follows the move.
    pub comment: Option<String>,
    /// Variations from the position reached that cannot be played there, as PDN.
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
