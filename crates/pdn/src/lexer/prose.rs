//! Reads free text: comments in braces, remarks in round brackets, and headings above a game.

use std::io::Read;
use std::ops::Range;

use crownhead_rules::notation::is_blank;

use super::{Lexeme, Lexer, RESULTS, TextBuffer, Token, is_blank_in_line, is_digit, separator};
use crate::{comment, limits};

impl<R: Read> Lexer<R> {
    pub(super) fn comment(&mut self) -> Result<String, String> {
        self.source.skip(1);
        let mut ahead = (0..=limits::MAX_TEXT_CHARS).map_while(|at| self.source.peek(at));
        let is_closed = ahead.find(|c| matches!(c, '{' | '}')) == Some('}');
        let mut text = TextBuffer::default();
        // An unclosed comment stops at the next game's tags, or it would swallow that game.
        while is_closed || !self.tags_follow() {
            match self.source.take() {
                Some('}') => return text.finish("a comment"),
                Some(c) => text.push(comment::unescaped(c)),
                None => break,
            }
        }
        Err("the comment that opens here is never closed: add `}`".to_owned())
    }

    /// Takes the rest of a round bracket, and returns its whole text, which begins at `offset`.
    pub fn prose(&mut self, offset: u64) -> Token {
        let mut text = TextBuffer::default();
        self.source.text_since(offset).chars().for_each(|c| text.push(c));
        let mut depth = 0usize;
        while !self.tags_follow() && !self.source.has_at(0, "\n\n1.") {
            let Some(c) = self.source.take() else { break };
            match c {
                ')' if depth == 0 => {
                    return text.finish("a comment").map_or_else(Token::Bad, Token::Prose);
                }
                ')' => depth -= 1,
                '(' => depth += 1,
                _ => {}
            }
            text.push(c);
        }
        Token::Bad("the bracket around these words is never closed: add `)`".to_owned())
    }

    /// If the token `last` begins a heading, the number of the heading's characters that remain. A
    /// heading has words and no moves, and runs to the end of its line or to the first move.
    pub fn rest_of_heading(&mut self, last: &Lexeme) -> Option<usize> {
        if !last.opens_line || !matches!(last.token, Token::BadWord(_) | Token::Semicolon) {
            return None;
        }
        let length = (0..=limits::MAX_HEADING_CHARS).find(|&at| {
            matches!(self.source.peek(at), None | Some('\n' | '{' | '}'))
                || self.quote_of_tag(at).is_some()
                || (self.source.peek(at).is_some_and(is_blank) && self.is_first_move(at + 1))
        })?;
        let mut heading = self.source.text_since(last.offset);
        heading.extend((0..length).filter_map(|at| self.source.peek(at)));
        is_prose(&heading).then_some(length)
    }

    /// Takes the paragraph after a game's end mark, if it is a remark on that game. It is one if it
    /// ends the file, or is nearer to that game than to the next.
    pub fn closing_remark(&mut self) -> Option<String> {
        let start = self.source.run_end(0, is_blank);
        self.source.peek(start).filter(|first| first.is_alphabetic())?;
        let gap_before = self.line_ends(0..start);
        let mut end = start;
        loop {
            let next = self.source.run_end(end, is_blank);
            match self.source.peek(next) {
                None => break,
                _ if self.line_ends(end..next) > gap_before && gap_before < 2 => break,
                Some('[' | '{' | '}') => return None,
                _ if next > limits::MAX_HEADING_CHARS => return None,
                _ => end = next + 1,
            }
        }
        let remark: String = (start..end).filter_map(|at| self.source.peek(at)).collect();
        // The next game may have only short moves, such as `cd4`.
        let may_be_a_move = |it: &str| it.contains(is_digit) && it.contains(char::is_alphabetic);
        (is_prose(&remark) && !remark.split(is_blank).any(may_be_a_move)).then(|| {
            self.source.skip(end);
            remark
        })
    }

    fn line_ends(&mut self, ahead: Range<usize>) -> usize {
        ahead.filter(|&at| self.source.peek(at) == Some('\n')).count()
    }

    /// Whether a game begins, or the file ends, after the blanks at the distance `from`.
    pub fn game_follows(&mut self, from: usize) -> bool {
        let next = self.source.run_end(from, is_blank);
        matches!(self.source.peek(next), None | Some('[')) || self.is_first_move(next)
    }

    /// Whether `1.` and a square are at the distance `at`.
    fn is_first_move(&mut self, at: usize) -> bool {
        self.source.has_at(at, "1.") && {
            let square = self.source.run_end(at + 2, is_blank_in_line);
            let length = self.square_length(square);
            let is_short_move = self.letter(square).is_some() && self.square_length(square + 1) > 0;
            is_short_move || (length > 0 && self.source.peek(square + length) != Some('.'))
        }
    }

    /// Whether the line ends here and a game's tags follow: an `Event` tag, or any tag after an
    /// empty line.
    fn tags_follow(&mut self) -> bool {
        if self.source.peek(0) != Some('\n') {
            return false;
        }
        let next_line = self.source.run_end(1, is_blank_in_line);
        let bracket = self.source.run_end(next_line, is_blank);
        self.source.has_at(bracket, "[Event ")
            || (bracket > next_line && self.quote_of_tag(bracket).is_some())
    }
}

/// Whether the text has words, and no moves.
fn is_prose(text: &str) -> bool {
    let has_words = text.split(|c: char| !c.is_alphabetic()).any(|it| it.chars().count() > 1);
    let is_text = !text.contains(|c: char| c.is_control() && !is_blank(c));
    let mut words = text.split(is_blank).map(|it| it.trim_end_matches([',', '.', '!', '?']));
    has_words && is_text && !words.any(is_like_a_move)
}

fn is_square(text: &str) -> bool {
    let digits = text.strip_prefix(char::is_alphabetic).unwrap_or(text);
    (1..=2).contains(&digits.len()) && digits.chars().all(is_digit)
}

/// Whether a word is a move with a typo in one square, such as `25-2z`.
pub fn is_mistyped_move(word: &str) -> bool {
    let is_nearly_a_square = |text: &str| {
        let is_short = text.chars().count() <= 3 && text.chars().all(char::is_alphanumeric);
        is_short && text.contains(is_digit) && !is_square(text)
    };
    word.split_once('-').is_some_and(|(from, to)| {
        (is_square(from) && is_nearly_a_square(to)) || (is_nearly_a_square(from) && is_square(to))
    })
}

/// Whether a word is two squares and a separator. Results, times and dates are not moves.
fn is_like_a_move(word: &str) -> bool {
    let is_result = RESULTS.contains(&word.replace(':', "-").as_str());
    let is_time = word.contains(':') && !word.contains(char::is_alphabetic);
    let ends = word.split_once(|c| separator(c).is_some());
    !is_result && !is_time && ends.is_some_and(|(from, to)| is_square(from) && is_square(to))
}
