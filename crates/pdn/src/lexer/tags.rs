//! Reads tags and `/FEN "…"/`, and tolerates the common mistakes in their quotes.

use std::io::Read;

use super::{Lexer, Tag, TextBuffer, Token, is_blank, is_blank_in_line, is_in_name};
use crate::limits::MAX_WORD_CHARS;

const UNQUOTED: &str = "the value must stand in double quotes";

impl<R: Read> Lexer<R> {
    pub(super) fn setup(&mut self) -> Token {
        self.source.skip("/FEN".len());
        let fen = self.quoted('/');
        fen.map_or_else(|cause| Token::Bad(format!("{cause}, as in /FEN \"…\"/")), Token::Setup)
    }

    pub(super) fn tag(&mut self) -> Result<Tag, String> {
        self.source.skip(1);
        self.source.skip_while(is_blank_in_line);
        let name = self.run(is_in_name);
        let gap = self.source.run_end(0, is_blank_in_line);
        // Without quotes, only the capital letter that the standard demands tells a tag from a
        // remark in square brackets.
        let has_quotes = matches!(self.source.peek(gap), Some('"' | '“'));
        let is_bare = !has_quotes && gap > 0 && name.starts_with(|c: char| c.is_ascii_uppercase());
        let value = if is_bare { self.unquoted() } else { self.quoted(']') };
        let value = value.map_err(|cause| format!("{cause}, as in [Event \"…\"]"))?;
        if name.is_empty() || name.chars().count() > MAX_WORD_CHARS {
            return Err(format!("a tag starts with a name of 1 to {MAX_WORD_CHARS} characters"));
        }
        Ok(Tag { name, value, has_quotes })
    }

    /// If a tag opens at the distance `bracket`, the distance of its value's opening quote.
    pub(super) fn quote_of_tag(&mut self, bracket: usize) -> Option<usize> {
        self.source.peek(bracket).filter(|&c| c == '[')?;
        let name_end = self.source.run_end(bracket + 1, is_in_name);
        self.source.has_at(name_end, " \"").then_some(name_end + 1)
    }

    /// Reads a value without quotes, as Toernooibase writes it, up to the closing `]` on its line.
    fn unquoted(&mut self) -> Result<String, String> {
        let mut text = TextBuffer::default();
        let mut depth = 0usize;
        while let Some(c) = self.source.take_if(|c| c != '\n') {
            match c {
                ']' if depth == 0 => return Ok(unquote(&text.finish("a tag's value")?).to_owned()),
                ']' => depth -= 1,
                '[' => depth += 1,
                _ => {}
            }
            text.push(c);
        }
        Err(UNQUOTED.to_owned())
    }

    /// Reads a quoted value and the character `close` that ends its tag. People leave quotes within
    /// a value unescaped, so only a quote before `close` ends the value.
    fn quoted(&mut self, close: char) -> Result<String, String> {
        self.source.skip_while(is_blank_in_line);
        let Some(open) = self.source.take_if(|c| matches!(c, '"' | '“')) else {
            self.source.skip_while(|c| c != close && c != '\n');
            self.source.take_if(|c| c == close);
            return Err(UNQUOTED.to_owned());
        };
        let mut text = TextBuffer::default();
        let mut depth = 0usize;
        while let Some(c) = self.value_character() {
            match c {
                '"' | '”' if c == '"' || open == '“' => {
                    let after = self.source.run_end(0, is_blank);
                    if self.source.peek(after) == Some(close) {
                        self.source.skip(after + 1);
                        return text.finish("a tag's value");
                    }
                }
                // The closing quote has been forgotten.
                ']' if close == ']' && depth == 0 && self.tag_may_end() => {
                    return text.finish("a tag's value");
                }
                ']' => depth = depth.saturating_sub(1),
                '[' => depth += 1,
                _ => {}
            }
            // A backslash just before the tag's end belongs to a Windows path, and is no escape.
            let escapes = c == '\\' && !(self.source.has_at(0, "\"]") && self.ends_line(2));
            let escaped = self.source.take_if(|next| escapes && matches!(next, '"' | '\\'));
            text.push(escaped.unwrap_or(c));
        }
        Err(format!("the value must end with a quote and `{close}`"))
    }

    /// Whether the line ends here, or another tag follows.
    fn tag_may_end(&mut self) -> bool {
        let next = self.source.run_end(0, is_blank_in_line);
        self.ends_line(0)
            || self.quote_of_tag(next).is_some_and(|quote| !self.source.has_at(quote, "\"]"))
    }

    /// Takes the next character of a value. A value may continue on the next line, unless that line
    /// is empty or starts a tag.
    fn value_character(&mut self) -> Option<char> {
        if self.source.peek(0)? != '\n' {
            return self.source.take();
        }
        let next_line = self.source.run_end(1, is_blank_in_line);
        self.source.peek(next_line).filter(|c| !matches!(c, '\n' | '['))?;
        self.source.skip(next_line);
        Some(' ')
    }

    /// Whether the line has only blanks from the distance `from` on.
    fn ends_line(&mut self, from: usize) -> bool {
        let after = self.source.run_end(from, is_blank_in_line);
        matches!(self.source.peek(after), None | Some('\n'))
    }
}

/// Strips other kinds of quotes from around a value, or a closing quote that nothing opens.
fn unquote(value: &str) -> &str {
    let value = value.trim_matches(is_blank);
    let within = |(open, close)| value.strip_prefix(open)?.strip_suffix(close);
    let unopened = || value.strip_suffix('"').filter(|rest| !rest.contains('"'));
    let pairs = [('\'', '\''), ('‘', '’'), ('„', '“'), ('„', '”'), ('”', '”'), ('«', '»')];
    pairs.into_iter().find_map(within).or_else(unopened).unwrap_or(value)
}
