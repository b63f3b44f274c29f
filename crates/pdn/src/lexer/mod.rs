//! Splits a file into tokens.

mod prose;
mod tags;

pub use prose::is_mistyped_move;

use std::io::Read;

use crownhead_rules::notation::{is_blank, latin};

use crate::char_reader::CharReader;
use crate::error::excerpt;
use crate::limits;

const RESULTS: [&str; 6] = ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0"];

pub(crate) enum Token {
    /// A tag, or why these square brackets hold none.
    Tag(Result<Tag, String>),
    /// A move's number.
    Number {
        is_one: bool,
        /// Whether more dots follow, as in `1...`.
        is_for_reply: bool,
    },
    Move {
        /// The move without spaces, and with `-` or `x` between its squares.
        text: String,
        /// Some programs drop the braces and spaces of a remark: `8-11Redlostontime.`
        remark: Option<String>,
    },
    /// `...`
    Ellipsis,
    /// A run of `!` and `?`, or `$7`.
    Mark(String),
    Comment(String),
    /// `/FEN "…"/`
    Setup(String),
    Open,
    Close,
    /// A `;`, which separates variations that share one pair of brackets.
    Semicolon,
    /// The whole text of a round bracket that turned out to hold words and not a variation.
    Prose(String),
    /// `*`, or a result.
    End(String),
    /// An unknown word, with its error message. It is allowed in a heading or in prose.
    BadWord(String),
    /// Any other invalid text, with its error message.
    Bad(String),
}

pub(crate) struct Tag {
    pub name: String,
    pub value: String,
    pub has_quotes: bool,
}

/// A token and its position in the file.
pub(crate) struct Lexeme {
    pub token: Token,
    pub line: u64,
    pub opens_line: bool,
    pub after_empty_line: bool,
    /// Whether it follows the previous token with no blank between.
    pub is_joined: bool,
    /// The offset, in characters, of the end of the previous token.
    pub start: u64,
    /// The offset, in characters, of the token's own start.
    pub offset: u64,
}

pub(crate) struct Lexer<R> {
    pub source: CharReader<R>,
}

fn is_blank_in_line(c: char) -> bool {
    c != '\n' && is_blank(c)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn is_dot(c: char) -> bool {
    matches!(c, '.' | '…')
}

fn is_mark(c: char) -> bool {
    matches!(c, '!' | '?')
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-')
}

fn is_in_word(c: char) -> bool {
    !is_blank(c) && !"[{}()*%".contains(c)
}

/// The plain form, `-` or `x`, of a character that separates the squares of a move.
fn separator(c: char) -> Option<char> {
    match latin(c) {
        '-' | '–' | '—' | '‑' | '−' => Some('-'),
        'x' | 'X' | ':' | '×' => Some('x'),
        _ => None,
    }
}

pub(crate) fn not_a_move(word: &str) -> String {
    format!("`{}` is not a move: mend it, or put it in {{braces}}", excerpt(word))
}

impl<R: Read> Lexer<R> {
    /// The next token, after any blanks and `%` comment lines.
    pub fn next(&mut self) -> Option<Lexeme> {
        let mut after_empty_line = false;
        let start = self.source.taken;
        let start_line = self.source.line;
        loop {
            let line = self.source.line;
            self.source.skip_while(is_blank);
            after_empty_line |= self.source.line > line + 1;
            if self.source.peek(0)? != '%' {
                let line = self.source.line;
                let offset = self.source.taken;
                return Some(Lexeme {
                    token: self.token()?,
                    line,
                    opens_line: start == 0 || line > start_line,
                    after_empty_line,
                    is_joined: offset == start,
                    start,
                    offset,
                });
            }
            self.source.skip_while(|c| c != '\n');
        }
    }

    fn token(&mut self) -> Option<Token> {
        let first = self.source.peek(0)?;
        Some(match first {
            '[' => Token::Tag(self.tag()),
            '{' => self.comment().map_or_else(Token::Bad, Token::Comment),
            '/' if self.source.has_at(1, "FEN") => self.setup(),
            '!' | '?' => Token::Mark(self.run(is_mark)),
            '$' if self.source.peek(1).is_some_and(is_digit) => {
                self.source.skip(1);
                Token::Mark(format!("${}", self.run(is_digit)))
            }
            '(' => self.open(),
            ')' => self.single(Token::Close),
            ';' => self.single(Token::Semicolon),
            '*' => self.single(Token::End("*".to_owned())),
            '}' => self.single(Token::Bad(
                "this `}` closes nothing: a comment cannot have braces inside".to_owned(),
            )),
            '.' | '…' => match self.run(is_dot).as_str() {
                "." => Token::BadWord("a stray dot: remove it".to_owned()),
                _ => Token::Ellipsis,
            },
            _ => self.word(),
        })
    }

    fn single(&mut self, token: Token) -> Token {
        self.source.skip(1);
        token
    }

    /// Takes a whole run of `wanted` characters. It keeps at most one more than a word may have, so
    /// that the caller can tell that the run was too long.
    fn run(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let taken = std::iter::from_fn(|| self.source.take_if(&wanted));
        let run = taken.take(limits::MAX_WORD_CHARS + 1).collect();
        self.source.skip_while(wanted);
        run
    }

    /// Reads the `(` of a variation, or a mark in brackets such as `(?!)`.
    fn open(&mut self) -> Token {
        self.source.skip(1);
        let end = self.source.run_end(0, is_mark);
        if end == 0 || !self.source.has_at(end, ")") {
            return Token::Open;
        }
        let mark = self.run(is_mark);
        self.single(Token::Mark(mark))
    }

    /// Reads a result, a move number or a move.
    fn word(&mut self) -> Token {
        for draw in ["1/2-1/2", "½-½", "1/2–1/2", "½–½", "1/2:1/2", "½:½"] {
            if self.source.has_at(0, draw) {
                self.source.skip(draw.chars().count());
                return Token::End("1/2-1/2".to_owned());
            }
        }
        let digits = self.source.run_end(0, is_digit);
        if digits > 0 && self.source.peek(digits).is_some_and(is_dot) {
            return self.number(digits);
        }
        if let Some(result) = self.colon_result() {
            return Token::End(result);
        }
        if self.source.has_at(0, "pass") && !self.source.peek(4).is_some_and(char::is_alphanumeric)
        {
            self.source.skip("pass".len());
            return Token::Move { text: "pass".to_owned(), remark: None };
        }
        let text = self.start_file() + &self.squares();
        if RESULTS.contains(&text.as_str()) {
            return Token::End(text);
        }
        let is_cut_short = self.source.peek(0).is_some_and(|c| separator(c).is_some());
        if text.len() > limits::MAX_WORD_CHARS {
            self.source.skip_while(is_in_word);
            Token::Bad(format!("a move has at most {} characters", limits::MAX_WORD_CHARS))
        } else if text.chars().all(is_digit) || is_cut_short {
            self.unreadable(text)
        } else if self.source.peek(0).is_some_and(char::is_alphanumeric) {
            self.with_remark(text)
        } else {
            Token::Move { text, remark: None }
        }
    }

    /// Reads the letters that are attached to the move `text` as a remark. They are a typo instead
    /// if there are at most three, or if they include a digit.
    fn with_remark(&mut self, text: String) -> Token {
        let mut remark = TextBuffer::default();
        std::iter::from_fn(|| self.source.take_if(is_in_word)).for_each(|c| remark.push(c));
        if remark.length <= 3 || remark.kept.contains(is_digit) {
            return self.unreadable(text + &remark.kept);
        }
        let remark = remark.finish("a comment");
        remark.map_or_else(Token::Bad, |remark| Token::Move { text, remark: Some(remark) })
    }

    fn number(&mut self, digits: usize) -> Token {
        let is_one = self.source.has_at(0, "1") && digits == 1;
        self.source.skip(digits);
        let dots = self.run(is_dot);
        let next = self.source.run_end(0, is_blank_in_line);
        Token::Number {
            is_one,
            is_for_reply: dots != "." || self.source.peek(next).is_some_and(is_dot),
        }
    }

    /// Reads a result such as `0:1`, as Russian files write it.
    fn colon_result(&mut self) -> Option<String> {
        self.source.peek(1).filter(|&sign| sign == ':')?;
        let result = format!("{}-{}", self.source.peek(0)?, self.source.peek(2)?);
        let continues = self.source.peek(3).is_some_and(|c| is_digit(c) || separator(c).is_some());
        if continues || !RESULTS.contains(&result.as_str()) {
            return None;
        }
        self.source.skip(result.len());
        Some(result)
    }

    /// Reads the start of a short move, such as the `a` of `ab4` or the `a:` of `a:c5`, if any.
    fn start_file(&mut self) -> String {
        let is_file = |c: &char| ('a'..='l').contains(c);
        let sign = self.source.peek(1).and_then(separator);
        let square = 1 + usize::from(sign.is_some());
        let has_square =
            self.letter(square).is_some_and(|c| is_file(&c)) && self.square_length(square) > 0;
        let Some(file) = self.letter(0).filter(|c| has_square && is_file(c)) else {
            return String::new();
        };
        self.source.skip(square);
        std::iter::once(file).chain(sign).collect()
    }

    fn unreadable(&mut self, start: String) -> Token {
        let word = start + &self.run(is_in_word);
        if word.contains('\0') {
            let cause = "this is not text, or is UTF-16 with no byte-order mark: save it as UTF-8";
            return Token::Bad(cause.to_owned());
        }
        Token::BadWord(not_a_move(&word))
    }

    /// Reads a sequence of squares with their separators, such as `c3xe5xg7`.
    fn squares(&mut self) -> String {
        let mut text = String::new();
        let mut length = self.square_length(0);
        while length > 0 && text.len() <= limits::MAX_WORD_CHARS {
            text.extend((0..length).filter_map(|_| self.source.take()).map(latin));
            let before = self.source.run_end(0, is_blank);
            length = match self.source.peek(before).and_then(separator) {
                Some(sign) => {
                    let after = self.source.run_end(before + 1, is_blank);
                    let length = self.square_length(after);
                    if length > 0 {
                        self.source.skip(after);
                        text.push(sign);
                    }
                    length
                }
                None => self.square_length(0),
            };
        }
        text
    }

    /// The letter at `distance`. A Cyrillic letter counts as the Latin one that it looks like.
    fn letter(&mut self, distance: usize) -> Option<char> {
        self.source.peek(distance).map(latin).filter(char::is_ascii_alphabetic)
    }

    /// The length of the square, such as `7`, `07` or `c3`, at the distance `from`, or else 0.
    fn square_length(&mut self, from: usize) -> usize {
        let letters = usize::from(self.letter(from).is_some());
        let length = self.source.run_end(from + letters, is_digit) - from;
        if (1..=2).contains(&(length - letters)) { length } else { 0 }
    }
}

/// A comment or a tag's value. Characters past the length limit are counted but not kept.
#[derive(Default)]
struct TextBuffer {
    kept: String,
    length: usize,
}

impl TextBuffer {
    fn push(&mut self, c: char) {
        self.length = self.length.saturating_add(1);
        if self.length <= limits::MAX_TEXT_CHARS {
            self.kept.push(c);
        }
    }

    fn finish(self, what: &str) -> Result<String, String> {
        if self.length > limits::MAX_TEXT_CHARS {
            return Err(format!("{what} has at most {} characters", limits::MAX_TEXT_CHARS));
        }
        Ok(self.kept)
    }
}
