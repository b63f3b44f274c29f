//! Reads a file as characters for the lexer, whatever its encoding and line ends.

use std::collections::VecDeque;
use std::io::{self, Read};

use crownhead_storage::text::Stream;

use crate::limits;

/// Looking no further along a run than this bounds both memory and time.
const MAX_RUN_CHARS: usize = 64;

/// A stream of characters with lookahead, which also remembers the current game's text. Every line
/// ends in `\n`.
pub(crate) struct CharReader<R> {
    text: Stream<R>,
    lookahead: VecDeque<char>,
    /// The characters taken since the offset `history_start`, up to the size limit of a game.
    history: Vec<char>,
    history_start: u64,
    ended: bool,
    /// The error that ended the input early.
    pub failure: Option<io::Error>,
    /// The line of the next character.
    pub line: u64,
    /// How many characters have been taken.
    pub taken: u64,
}

impl<R: Read> CharReader<R> {
    pub fn new(text: Stream<R>) -> CharReader<R> {
        CharReader {
            text,
            lookahead: VecDeque::new(),
            history: Vec::new(),
            history_start: 0,
            ended: false,
            failure: None,
            line: 1,
            taken: 0,
        }
    }

    /// The character `distance` ahead, without taking it. The next one is at distance 0.
    #[inline]
    pub fn peek(&mut self, distance: usize) -> Option<char> {
        while self.lookahead.len() <= distance && !self.ended {
            self.read_block();
        }
        self.lookahead.get(distance).copied()
    }

    #[inline]
    pub fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let taken = self.peek(0).filter(|&next| wanted(next))?;
        self.lookahead.pop_front();
        if self.history.len() < limits::MAX_GAME_CHARS as usize {
            self.history.push(taken);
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

    /// The distance at which the run of `wanted` characters that starts at `from` ends. At most
    /// [`MAX_RUN_CHARS`] are examined.
    pub fn run_end(&mut self, from: usize, wanted: impl Fn(char) -> bool) -> usize {
        let horizon = from + MAX_RUN_CHARS;
        (from..horizon).find(|&at| !self.peek(at).is_some_and(&wanted)).unwrap_or(horizon)
    }

    /// Whether `text` starts at the distance `from`, ignoring ASCII case.
    pub fn has_at(&mut self, from: usize, text: &str) -> bool {
        let mut expected = text.chars().zip(from..);
        expected.all(|(c, at)| self.peek(at).is_some_and(|found| found.eq_ignore_ascii_case(&c)))
    }

    /// The text that has been taken, from the character at `offset` on.
    pub fn text_since(&self, offset: u64) -> String {
        let skipped = offset.saturating_sub(self.history_start) as usize;
        self.history.get(skipped..).unwrap_or_default().iter().collect()
    }

    /// Frees the remembered text before `offset`.
    pub fn discard_before(&mut self, offset: u64) {
        let is_whole = self.history_start + self.history.len() as u64 == self.taken;
        let offset = if is_whole { offset.max(self.history_start) } else { self.taken };
        self.history.drain(..self.history.len().min((offset - self.history_start) as usize));
        self.history_start = offset;
    }

    #[cold]
    fn read_block(&mut self) {
        match self.text.next_block() {
            Ok(Some(text)) => self.lookahead.extend(text.chars()),
            Err(error) => self.failure = Some(error),
            Ok(None) => self.ended = true,
        }
    }
}
