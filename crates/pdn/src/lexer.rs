//! Cutting a file into tokens.

use std::io::Read;

use crownhead_rules::notation::is_blank;

use crate::error::excerpt;
use crate::limits;
use crate::source::Source;

const RESULTS: [&str; 6] = ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0"];

pub(crate) enum Token {
    /// A name and a value, or why they are none.
    Tag(Result<(String, String), String>),
    /// A move's number.
    Number {
        is_one: bool,
        /// Whether more dots follow, as in `1...`.
        is_for_reply: bool,
    },
    /// Without spaces, and with `-` or `x` between its squares.
    Move(String),
    /// `...`
    Gap,
    /// A run of `!` and `?`, or `$7`.
    Mark(String),
    Comment(String),
    /// `/FEN "…"/`
    Setup(String),
    Open,
    Close,
    /// `*`, or a result.
    End(String),
    /// What is wrong with text that is no token.
    Bad(String),
}

/// A token and where it stands.
pub(crate) struct Placed {
    pub token: Token,
    pub line: u64,
    pub after_empty_line: bool,
    /// Whether no blank parts it from the token before.
    pub is_joined: bool,
    /// How many characters there are up to the end of the token before.
    pub start: u64,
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
    match c {
        '-' | '–' | '—' | '‑' | '−' => Some('-'),
        'x' | 'X' | ':' | '×' => Some('x'),
        _ => None,
    }
}

impl<R: Read> Lexer<R> {
    pub fn next(&mut self) -> Option<Placed> {
        let mut after_empty_line = false;
        let start = self.source.taken;
        loop {
            let line = self.source.line;
            self.source.skip_while(is_blank);
            after_empty_line |= self.source.line > line + 1;
            if self.source.peek(0)? != '%' {
                let line = self.source.line;
                let is_joined = self.source.taken == start;
                return Some(Placed {
                    token: self.token()?,
                    line,
                    after_empty_line,
                    is_joined,
                    start,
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
            '*' => self.single(Token::End("*".to_owned())),
            '}' => self.single(Token::Bad(
                "this `}` closes nothing: a comment cannot have braces inside".to_owned(),
            )),
            '.' | '…' => match self.run(is_dot).as_str() {
                "." => Token::Bad("a stray dot: remove it".to_owned()),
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
            return Token::Move("pass".to_owned());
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
            // Some programs drop the braces and spaces of a remark: `8-11Redlostontime.`
            let rest = self.run(is_in_word);
            let is_remark = rest.len() > 3 && !rest.contains(is_digit);
            if is_remark { Token::Move(text) } else { self.unreadable(text + &rest) }
        } else {
            Token::Move(text)
        }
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
            self.source.peek(square).is_some_and(|c| is_file(&c)) && self.square_length(square) > 0;
        let Some(file) = self.source.peek(0).filter(|c| has_square && is_file(c)) else {
            return String::new();
        };
        self.source.skip(square);
        std::iter::once(file).chain(sign).collect()
    }

    fn unreadable(&mut self, start: String) -> Token {
        let word = start + &self.run(is_in_word);
        Token::Bad(if word.contains('\0') {
            "this is not text, or is UTF-16 with no byte-order mark: save it as UTF-8".to_owned()
        } else {
            format!("`{}` is not a move: mend it, or put it in {{braces}}", excerpt(&word))
        })
    }

    /// As many joined squares as stand next.
    fn squares(&mut self) -> String {
        let mut text = String::new();
        let mut length = self.square_length(0);
        while length > 0 && text.len() <= limits::WORD {
            text.extend((0..length).filter_map(|_| self.source.take()));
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

    /// The length of the square, such as `7`, `07` or `c3`, that stands this far ahead; or 0.
    fn square_length(&mut self, from: usize) -> usize {
        let letters = usize::from(self.source.peek(from).is_some_and(|c| c.is_ascii_alphabetic()));
        let length = self.source.past(from + letters, is_digit) - from;
        if (1..=2).contains(&(length - letters)) { length } else { 0 }
    }

    fn comment(&mut self) -> Result<String, String> {
        self.source.skip(1);
        let mut text = Text::default();
        // Left to run, a comment with no end would hide the games after it.
        while !self.next_game_follows() {
            match self.source.take() {
                Some('}') => return text.finish("a comment"),
                Some(c) => text.push(c),
                None => break,
            }
        }
        Err("the comment that opens here is never closed: add `}`".to_owned())
    }

    /// Whether this line ends here and a tag follows, after an empty line unless it is `Event`.
    fn next_game_follows(&mut self) -> bool {
        if self.source.peek(0) != Some('\n') {
            return false;
        }
        let next_line = self.source.past(1, is_blank_in_line);
        let bracket = self.source.past(next_line, is_blank);
        let name_end = self.source.past(bracket + 1, is_in_name);
        self.source.shows(bracket, "[")
            && self.source.shows(name_end, " \"")
            && (bracket > next_line || self.source.shows(bracket, "[Event "))
    }

    fn setup(&mut self) -> Token {
        self.source.skip("/FEN".len());
        let fen = self.quoted('/');
        fen.map_or_else(|cause| Token::Bad(format!("{cause}, as in /FEN \"…\"/")), Token::Setup)
    }

    fn tag(&mut self) -> Result<(String, String), String> {
        self.source.skip(1);
        self.source.skip_while(is_blank_in_line);
        let name = self.run(is_in_name);
        let value = self.quoted(']').map_err(|cause| format!("{cause}, as in [Event \"…\"]"))?;
        if name.is_empty() || name.chars().count() > limits::WORD {
            return Err(format!("a tag starts with a name of 1 to {} characters", limits::WORD));
        }
        Ok((name, value))
    }

    /// A value in quotes, and the sign that closes its tag. People leave the quotes within a value
    /// unescaped, so only one before that sign ends it.
    fn quoted(&mut self, close: char) -> Result<String, String> {
        self.source.skip_while(is_blank_in_line);
        let Some(open) = self.source.take_if(|c| matches!(c, '"' | '“')) else {
            self.source.skip_while(|c| c != close && c != '\n');
            self.source.take_if(|c| c == close);
            return Err("the value must stand in double quotes".to_owned());
        };
        let mut text = Text::default();
        while let Some(c) = self.value_character() {
            if c == '"' || (open, c) == ('“', '”') {
                let after = self.source.past(0, is_blank);
                if self.source.peek(after) == Some(close) {
                    self.source.skip(after + 1);
                    return text.finish("a tag's value");
                }
            }
            let escapes = c == '\\' && !self.ends_tag_and_line();
            let escaped = self.source.take_if(|next| escapes && matches!(next, '"' | '\\'));
            text.push(escaped.unwrap_or(c));
        }
        Err(format!("the value must end with a quote and `{close}`"))
    }

    /// The next character of a value, which may be wrapped, but not over an empty line or a tag.
    fn value_character(&mut self) -> Option<char> {
        if self.source.peek(0)? != '\n' {
            return self.source.take();
        }
        let next_line = self.source.past(1, is_blank_in_line);
        self.source.peek(next_line).filter(|c| !matches!(c, '\n' | '['))?;
        self.source.skip(next_line);
        Some(' ')
    }

    /// A backslash before this is the end of a folder's name, not an escape.
    fn ends_tag_and_line(&mut self) -> bool {
        self.source.shows(0, "\"]") && {
            let after = self.source.past(2, is_blank_in_line);
            matches!(self.source.peek(after), None | Some('\n'))
        }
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
