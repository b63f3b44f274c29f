//! Cutting a file into tokens.

mod prose;
mod tags;

pub use prose::is_mistyped_move;

use std::io::Read;

use crownhead_rules::notation::{is_blank, latin};

use crate::error::excerpt;
use crate::limits;
use crate::source::Source;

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
        /// Without spaces, and with `-` or `x` between its squares.
        text: String,
        /// Some programs drop the braces and spaces of a remark: `8-11Redlostontime.`
        remark: Option<String>,
    },
    /// `...`
    Gap,
    /// A run of `!` and `?`, or `$7`.
    Mark(String),
    Comment(String),
    /// `/FEN "…"/`
    Setup(String),
    Open,
    Close,
    /// It parts variations that share their brackets.
    Semicolon,
    /// All that the open bracket holds, which has turned out to be no variation.
    Prose(String),
    /// `*`, or a result.
    End(String),
    /// What is wrong with a word that is no token, unless it is part of a heading or of prose.
    Word(String),
    /// What is wrong with any other text that is no token.
    Bad(String),
}

pub(crate) struct Tag {
    pub name: String,
    pub value: String,
    pub has_quotes: bool,
}

/// A token and where it stands.
pub(crate) struct Placed {
    pub token: Token,
    pub line: u64,
    pub opens_line: bool,
    pub after_empty_line: bool,
    /// Whether no blank parts it from the token before.
    pub is_joined: bool,
    /// How many characters there are up to the end of the token before.
    pub start: u64,
    /// How many there are before its own first.
    pub offset: u64,
}

pub(crate) struct Lexer<R> {
    pub source: Source<R>,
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

/// The plain form of a sign that joins two squares.
fn joint(c: char) -> Option<char> {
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
    pub fn next(&mut self) -> Option<Placed> {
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
                return Some(Placed {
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
            '/' if self.source.shows(1, "FEN") => self.setup(),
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
                "." => Token::Word("a stray dot: remove it".to_owned()),
                _ => Token::Gap,
            },
            _ => self.word(),
        })
    }

    fn single(&mut self, token: Token) -> Token {
        self.source.skip(1);
        token
    }

    /// Takes a whole run of such characters, and keeps one more than a word may have.
    fn run(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let taken = std::iter::from_fn(|| self.source.take_if(&wanted));
        let run = taken.take(limits::WORD + 1).collect();
        self.source.skip_while(wanted);
        run
    }

    /// A variation's bracket, or a mark in brackets.
    fn open(&mut self) -> Token {
        self.source.skip(1);
        let end = self.source.past(0, is_mark);
        if end == 0 || !self.source.shows(end, ")") {
            return Token::Open;
        }
        let mark = self.run(is_mark);
        self.single(Token::Mark(mark))
    }

    fn word(&mut self) -> Token {
        for draw in ["1/2-1/2", "½-½", "1/2–1/2", "½–½", "1/2:1/2", "½:½"] {
            if self.source.shows(0, draw) {
                self.source.skip(draw.chars().count());
                return Token::End("1/2-1/2".to_owned());
            }
        }
        let digits = self.source.past(0, is_digit);
        if digits > 0 && self.source.peek(digits).is_some_and(is_dot) {
            return self.number(digits);
        }
        if let Some(result) = self.colon_result() {
            return Token::End(result);
        }
        if self.source.shows(0, "pass") && !self.source.peek(4).is_some_and(char::is_alphanumeric) {
            self.source.skip("pass".len());
            return Token::Move { text: "pass".to_owned(), remark: None };
        }
        let text = self.start_file() + &self.squares();
        if RESULTS.contains(&text.as_str()) {
            return Token::End(text);
        }
        let is_cut_short = self.source.peek(0).is_some_and(|c| joint(c).is_some());
        if text.len() > limits::WORD {
            self.source.skip_while(is_in_word);
            Token::Bad(format!("a move has at most {} characters", limits::WORD))
        } else if text.chars().all(is_digit) || is_cut_short {
            self.unreadable(text)
        } else if self.source.peek(0).is_some_and(char::is_alphanumeric) {
            self.with_remark(text)
        } else {
            Token::Move { text, remark: None }
        }
    }

    /// A move and the letters that stick to it. A few, or any with a digit, are a slip.
    fn with_remark(&mut self, text: String) -> Token {
        let mut remark = Text::default();
        std::iter::from_fn(|| self.source.take_if(is_in_word)).for_each(|c| remark.push(c));
        if remark.length <= 3 || remark.kept.contains(is_digit) {
            return self.unreadable(text + &remark.kept);
        }
        let remark = remark.finish("a comment");
        remark.map_or_else(Token::Bad, |remark| Token::Move { text, remark: Some(remark) })
    }

    fn number(&mut self, digits: usize) -> Token {
        let is_one = self.source.shows(0, "1") && digits == 1;
        self.source.skip(digits);
        let dots = self.run(is_dot);
        let next = self.source.past(0, is_blank_in_line);
        Token::Number {
            is_one,
            is_for_reply: dots != "." || self.source.peek(next).is_some_and(is_dot),
        }
    }

    /// A result such as `0:1`, as Russian files have it.
    fn colon_result(&mut self) -> Option<String> {
        self.source.peek(1).filter(|&sign| sign == ':')?;
        let result = format!("{}-{}", self.source.peek(0)?, self.source.peek(2)?);
        let goes_on = self.source.peek(3).is_some_and(|c| is_digit(c) || joint(c).is_some());
        if goes_on || !RESULTS.contains(&result.as_str()) {
            return None;
        }
        self.source.skip(result.len());
        Some(result)
    }

    /// The start of a short move, such as the `a` of `ab4` or the `a:` of `a:c5`; or nothing.
    fn start_file(&mut self) -> String {
        let is_file = |c: &char| ('a'..='l').contains(c);
        let sign = self.source.peek(1).and_then(joint);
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
        Token::Word(not_a_move(&word))
    }

    /// As many joined squares as stand next.
    fn squares(&mut self) -> String {
        let mut text = String::new();
        let mut length = self.square_length(0);
        while length > 0 && text.len() <= limits::WORD {
            text.extend((0..length).filter_map(|_| self.source.take()).map(latin));
            let before = self.source.past(0, is_blank);
            length = match self.source.peek(before).and_then(joint) {
                Some(sign) => {
                    let after = self.source.past(before + 1, is_blank);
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

    /// The Latin letter that stands this far ahead, or that what stands there looks like.
    fn letter(&mut self, distance: usize) -> Option<char> {
        self.source.peek(distance).map(latin).filter(char::is_ascii_alphabetic)
    }

    /// The length of the square, such as `7`, `07` or `c3`, that stands this far ahead; or 0.
    fn square_length(&mut self, from: usize) -> usize {
        let letters = usize::from(self.letter(from).is_some());
        let length = self.source.past(from + letters, is_digit) - from;
        if (1..=2).contains(&(length - letters)) { length } else { 0 }
    }
}

/// A comment or a value, kept only as far as the limit.
#[derive(Default)]
struct Text {
    kept: String,
    length: usize,
}

impl Text {
    fn push(&mut self, c: char) {
        self.length = self.length.saturating_add(1);
        if self.length <= limits::TEXT {
            self.kept.push(c);
        }
    }

    fn finish(self, what: &str) -> Result<String, String> {
        if self.length > limits::TEXT {
            return Err(format!("{what} has at most {} characters", limits::TEXT));
        }
        Ok(self.kept)
    }
}
