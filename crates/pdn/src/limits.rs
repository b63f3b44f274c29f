//! The most that the reader takes. A game past a limit is reported and skipped, so no file can make
//! the reader's memory grow.

/// Variations within one another.
pub const NESTING: usize = 256;
/// Characters in a move, a move number or the name of a tag.
pub const WORD: usize = 256;
/// Characters in a comment or the value of a tag.
pub const TEXT: usize = 65_536;
/// Characters in a heading after its first word.
pub const HEADING: usize = 1024;
/// Tags in a game.
pub const TAGS: usize = 256;
/// Moves in a game, those of its variations included.
pub const MOVES: usize = 20_000;
/// Characters in a game.
pub const GAME: u64 = 1_000_000;
/// Ways of reading a game that are followed at once, where its moves fit several captures.
pub const READINGS: usize = 8;
