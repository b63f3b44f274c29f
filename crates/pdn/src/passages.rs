//! A file's games beside their own text, so that what is not changed can be saved as it was.

use std::io;

use crownhead_storage::text::{Stream, encoding_of};

use crate::{ReadError, Reader, Transcript};

/// One game of a file.
pub struct Passage {
    /// Its text, with an end mark if the game reads and had none.
    pub text: String,
    /// What that says.
    pub transcript: Result<Transcript, ReadError>,
}

/// The games of a file, one at a time.
pub struct Passages<'a> {
    reader: Reader<&'a [u8]>,
    text: String,
    /// The bytes of `text` that earlier games had.
    used: usize,
}

impl<'a> Passages<'a> {
    /// Reads a file's bytes, as a [`Reader`] does.
    pub fn new(file: &'a [u8]) -> Passages<'a> {
        let encoding = encoding_of(file);
        let text = io::read_to_string(Stream::new(file, Some(encoding)));
        let text = text.expect("bytes in memory are read whole, as UTF-8");
        Passages { reader: Reader::with_encoding(file, Some(encoding)), text, used: 0 }
    }

    /// What follows the games so far. After the last, it is comments at most.
    pub fn rest(&self) -> &str {
        self.text[self.used..].trim()
    }
}

impl Iterator for Passages<'_> {
    type Item = Passage;

    fn next(&mut self) -> Option<Passage> {
        let start = self.reader.offset();
        let transcript = self.reader.next()?;
        let rest = &self.text[self.used..];
        let own = rest.chars().take((self.reader.offset() - start) as usize);
        let length: usize = own.map(char::len_utf8).sum();
        let lacks_end = transcript.as_ref().is_ok_and(|it| !it.has_end_mark());
        let text = rest[..length].trim().to_owned() + if lacks_end { "\n*" } else { "" };
        self.used += length;
        Some(Passage { text, transcript })
    }
}
