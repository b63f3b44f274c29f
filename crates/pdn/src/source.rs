//! A file as characters, whatever its encoding and line ends.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const BLOCK: usize = 8192;

/// Characters with a short view ahead. Every line ends in `\n`.
///
/// Collections are pasted together from many files, so the choice between UTF-8 and Latin-1 is
/// made character by character.
pub(crate) struct Source<R> {
    bytes: DecodeReaderBytes<R, Vec<u8>>,
    /// The start of a character that the last block cut short.
    undecoded: Vec<u8>,
    ahead: VecDeque<char>,
    after_return: bool,
    ended: bool,
    /// The error that ended the input early.
    pub failure: Option<io::Error>,
    /// The line of the next character.
    pub line: u64,
    /// How many characters have been taken.
    pub taken: u64,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        Source {
            bytes: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            undecoded: Vec::new(),
            ahead: VecDeque::new(),
            after_return: false,
            ended: false,
            failure: None,
            line: 1,
            taken: 0,
        }
    }

    /// The character this far ahead; 0 is the next.
    #[inline]
    pub fn peek(&mut self, distance: usize) -> Option<char> {
        while self.ahead.len() <= distance && !self.ended {
            self.read_block();
        }
        self.ahead.get(distance).copied()
    }

    #[inline]
    pub fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let taken = self.peek(0).filter(|&next| wanted(next))?;
        self.ahead.pop_front();
        self.taken += 1;
        self.line += u64::from(taken == '\n');
        Some(taken)
    }

    pub fn take(&mut self) -> Option<char> {
        self.take_if(|_| true)
    }

    pub fn skip(&mut self, count: usize) {
        for _ in 0..count {
            self.take();
        }
    }

    pub fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        while self.take_if(&wanted).is_some() {}
    }

    /// The distance at which a run of such characters, starting `from` ahead, ends. Looks only a
    /// little way, to keep memory and time bounded.
    pub fn past(&mut self, from: usize, wanted: impl Fn(char) -> bool) -> usize {
        let horizon = from + 64;
        (from..horizon).find(|&at| !self.peek(at).is_some_and(&wanted)).unwrap_or(horizon)
    }

    /// Whether `text` stands this far ahead, in any letter case.
    pub fn shows(&mut self, from: usize, text: &str) -> bool {
        let mut expected = text.chars().zip(from..);
        expected.all(|(c, at)| self.peek(at).is_some_and(|found| found.eq_ignore_ascii_case(&c)))
    }

    #[cold]
    fn read_block(&mut self) {
        let mut block = std::mem::take(&mut self.undecoded);
        match (&mut self.bytes).take(BLOCK as u64).read_to_end(&mut block) {
            Ok(count) => self.ended = count < BLOCK,
            Err(error) => (self.ended, self.failure) = (true, Some(error)),
        }
        let mut chunks = block.utf8_chunks().peekable();
        while let Some(chunk) = chunks.next() {
            self.push(chunk.valid());
            if chunks.peek().is_none() && !self.ended {
                self.undecoded = chunk.invalid().to_vec();
            } else {
                self.push(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            }
        }
    }

    fn push(&mut self, text: &str) {
        for c in text.chars() {
            let after_return = std::mem::replace(&mut self.after_return, c == '\r');
            match c {
                '\n' if after_return => {}
                '\r' => self.ahead.push_back('\n'),
                _ => self.ahead.push_back(c),
            }
        }
    }
}
