//! Pairs each game of a file with its original text, so that an unchanged game is saved as it was.

use std::io;

use crownhead_storage::text::{Stream, encoding_of};

use crate::{ReadError, Reader, Transcript};

/// One game of a file, both as text and parsed.
pub struct GameText {
    /// The game's text. A `*` is added if the game parses and has no end mark.
    pub text: String,
    /// The parsed game.
    pub transcript: Result<Transcript, ReadError>,
}

/// An iterator over the games of a file, each with its text.
pub struct GameTexts<'a> {
    reader: Reader<&'a [u8]>,
    text: String,
    /// How many bytes of `text` belong to the games so far.
    used: usize,
}

impl<'a> GameTexts<'a> {
    /// Reads a file's bytes, and detects their encoding.
    pub fn new(file: &'a [u8]) -> GameTexts<'a> {
        let encoding = encoding_of(file);
        let text = io::read_to_string(Stream::new(file, Some(encoding)));
        let text = text.expect("bytes in memory are read whole, as UTF-8");
        GameTexts { reader: Reader::with_encoding(file, Some(encoding)), text, used: 0 }
    }

    /// The text after the games so far. After the last game it can only be comments.
    pub fn rest(&self) -> &str {
        self.text[self.used..].trim()
    }
}

impl Iterator for GameTexts<'_> {
    type Item = GameText;

    fn next(&mut self) -> Option<GameText> {
        let start = self.reader.offset();
        let transcript = self.reader.next()?;
        let rest = &self.text[self.used..];
        let own = rest.chars().take((self.reader.offset() - start) as usize);
        let length: usize = own.map(char::len_utf8).sum();
        let lacks_end = transcript.as_ref().is_ok_and(|it| !it.has_end_mark());
        let text = rest[..length].trim().to_owned() + if lacks_end { "\n*" } else { "" };
        self.used += length;
        Some(GameText { text, transcript })
    }
}
