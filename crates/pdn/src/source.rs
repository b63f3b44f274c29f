//! A file as characters, whatever its encoding and line ends.

use std::collections::VecDeque;
use std::io::{self, Read};

use crownhead_storage::text::Stream;

use crate::limits;

/// Characters with a short view ahead, and a view back over the game so far. Every line ends in `\n`.
pub(crate) struct Source<R> {
    text: Stream<R>,
    ahead: VecDeque<char>,
    /// What has been taken from `behind_start` on, as far as a game may reach.
    behind: Vec<char>,
    behind_start: u64,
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
        Source {
            text,
            ahead: VecDeque::new(),
            behind: Vec::new(),
            behind_start: 0,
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
        if self.behind.len() < limits::GAME as usize {
            self.behind.push(taken);
        }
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

    /// The text that has been taken since there were `offset` characters.
    pub fn since(&self, offset: u64) -> String {
        let skipped = offset.saturating_sub(self.behind_start) as usize;
        self.behind.get(skipped..).unwrap_or_default().iter().collect()
    }

    /// Lets go of the text before `offset`.
    pub fn forget(&mut self, offset: u64) {
        let is_whole = self.behind_start + self.behind.len() as u64 == self.taken;
        let offset = if is_whole { offset.max(self.behind_start) } else { self.taken };
        self.behind.drain(..self.behind.len().min((offset - self.behind_start) as usize));
        self.behind_start = offset;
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
