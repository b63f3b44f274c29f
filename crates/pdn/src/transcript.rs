//! The syntax tree of one game.

use crate::{Annotation, Fault, Tags};

/// A game as its file has it. The syntax is valid, but the moves are not checked against any rules.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// The game's number in its file, from 1.
    pub(crate) number: u64,
    pub(crate) line: u64,
    /// How many characters of the file the game takes up.
    pub(crate) characters: u64,
    pub(crate) tags: Tags,
    /// The line of each tag.
    pub(crate) tag_lines: Vec<u64>,
    pub(crate) main: WrittenLine,
    /// `*` or a result.
    pub(crate) end: Option<String>,
    /// The line of the next game's tags, if no end mark comes before them.
    pub(crate) next_tags_line: Option<u64>,
}

/// The main line, or a variation.
#[derive(Clone, Debug, Default)]
pub(crate) struct WrittenLine {
    /// The comment before the first move.
    pub comment: Option<String>,
    /// The variations that follow no move, such as those before the first.
    pub variations: Vec<WrittenLine>,
    pub steps: Vec<Step>,
}

/// A move, or a `/FEN "…"/` that sets up a new position.
#[derive(Clone, Debug)]
pub(crate) enum Step {
    Move(WrittenMove),
    Setup { fen: String, line: u64 },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct WrittenMove {
    pub text: String,
    pub line: u64,
    pub annotation: Annotation,
    pub variations: Vec<WrittenLine>,
}

impl Transcript {
    /// The line on which the game begins, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The tags.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The moves of the main line, without their marks and spaces.
    pub fn moves(&self) -> impl Iterator<Item = &str> {
        self.written_moves().map(|written| written.text.as_str())
    }

    pub(crate) fn written_moves(&self) -> impl Iterator<Item = &WrittenMove> {
        self.main.steps.iter().filter_map(|step| match step {
            Step::Move(written) => Some(written),
            Step::Setup { .. } => None,
        })
    }

    /// Whether the game has neither moves nor a position, as after a forfeit.
    pub fn is_empty(&self) -> bool {
        self.main.steps.is_empty() && self.tag("FEN").is_none()
    }

    /// Whether the game ends with `*` or a result.
    pub fn has_end_mark(&self) -> bool {
        self.end.is_some()
    }

    /// Refuses a game that runs into the next one's tags with no end mark. The standard forbids
    /// that, though the reader accepts it.
    pub fn check_end(&self) -> Result<(), Fault> {
        let cause = "the game runs into the next one's tags: end it with `*` or a result";
        self.next_tags_line.map_or(Ok(()), |line| Err(self.fault(line, cause)))
    }

    /// A copy of the game with only the first `plies` moves of its main line.
    pub fn cut(&self, plies: usize) -> Transcript {
        let mut cut = self.clone();
        let steps = self.main.steps.iter().enumerate();
        if let Some((end, _)) = steps.filter(|(_, step)| matches!(step, Step::Move(_))).nth(plies) {
            cut.main.steps.truncate(end);
        }
        cut
    }

    /// The value and the line of a tag, unless the value is empty or a placeholder (`?` or `-`).
    pub(crate) fn tag(&self, name: &str) -> Option<(&str, u64)> {
        let mut tags = self.tags.iter().zip(&self.tag_lines);
        let ((_, value), &line) = tags.find(|((known, _), _)| known.eq_ignore_ascii_case(name))?;
        Some((value.trim(), line)).filter(|(value, _)| !matches!(*value, "" | "?" | "-"))
    }

    pub(crate) fn fault(&self, line: u64, message: impl ToString) -> Fault {
        Fault { game: self.number, line, message: message.to_string() }
    }
}
