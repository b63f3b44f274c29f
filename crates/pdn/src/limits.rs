//! The reader's size limits. A game that exceeds one is reported and skipped, so the reader's
//! memory is bounded for any file.

/// The depth to which variations may nest.
pub const MAX_VARIATION_DEPTH: usize = 256;
/// The length of a move, a move number or the name of a tag.
pub const MAX_WORD_CHARS: usize = 256;
/// The length of a comment or the value of a tag.
pub const MAX_TEXT_CHARS: usize = 65_536;
/// The length of a heading after its first word.
pub const MAX_HEADING_CHARS: usize = 1024;
/// The number of tags in a game.
pub const MAX_TAGS: usize = 256;
/// The number of moves in a game, including its variations.
pub const MAX_MOVES: usize = 20_000;
/// The length of a game's text.
pub const MAX_GAME_CHARS: u64 = 1_000_000;
/// The number of interpretations of a game's ambiguous captures that are followed at once.
pub const MAX_READINGS: usize = 8;
