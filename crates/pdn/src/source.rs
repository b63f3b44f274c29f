//! A file as characters, whatever its encoding and line ends.

use std::collections::VecDeque;
use std::io::{self, Read};

use crownhead_files::text::Stream;

/// Characters with a short view ahead. Every line ends in `\n`.
pub(crate) struct Source<R> {
    text: Stream<R>,
    ahead: VecDeque<char>,
    ended: bool,
    /// The error that ended the input early.
    pub failure: Option<io::Error>,
    /// The line of the next character.
    pub line: u64,
    /// How many characters have been taken.
    pub taken: u64,
}

impl<R: Read> Source<R> {
    pub fn new(text: Stream<R>) -> Source<R> {
        Source { text, ahead: VecDeque::new(), ended: false, failure: None, line: 1, taken: 0 }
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
        match self.text.next_block() {
            Ok(Some(text)) => self.ahead.extend(text.chars()),
            Err(error) => self.failure = Some(error),
            Ok(None) => self.ended = true,
        }
    }
}
