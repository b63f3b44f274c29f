//! The grammar of one game.

use crownhead_rules::fen;

use crate::lexer::Token;
use crate::transcript::{Step, WrittenMove};
use crate::{Transcript, limits};

/// The tags that decide what a game's moves mean, and so cannot have two values.
const DECISIVE: [&str; 3] = ["FEN", "GameType", "Variant"];

/// A game being read. Each method's error is the cause of a fault.
#[derive(Default)]
pub(crate) struct Draft {
    pub transcript: Transcript,
    /// The line on which each open variation began.
    variations: Vec<u64>,
    /// Whether the open variation is the first on its move.
    keeps_variation: bool,
    /// The line of a move number that still lacks its move.
    number: Option<u64>,
    moves: usize,
}

impl Draft {
    pub fn in_variation(&self) -> bool {
        !self.variations.is_empty()
    }

    pub fn add(&mut self, token: Token, line: u64) -> Result<(), String> {
        match token {
            Token::Bad(cause) | Token::Tag(Err(cause)) => return Err(cause),
            Token::Tag(Ok((name, value))) => self.add_tag(&name, value, line)?,
            Token::Number => {
                self.check_number()?;
                self.number = Some(line);
            }
            Token::Move(text) => self.add_move(text, line)?,
            Token::Gap => self.number = None,
            Token::Mark(mark) => {
                if let Some(last) = self.last_move().filter(|last| last.mark.is_none()) {
                    last.mark = mark;
                }
            }
            Token::Comment(text) => self.add_comment(&text),
            Token::Setup(fen) => self.add_setup(fen, line)?,
            Token::Open => self.open_variation(line)?,
            Token::Close => {
                self.check_number()?;
                self.variations.pop().ok_or("this `)` closes no variation")?;
            }
            Token::End(end) => {
                self.check_complete()?;
                self.transcript.end = Some(end);
            }
        }
        Ok(())
    }

    /// Whether the game may end here.
    pub fn check_complete(&self) -> Result<(), String> {
        self.check_number()?;
        self.variations.last().map_or(Ok(()), |line| {
            Err(format!("the variation that opens on line {line} is never closed: add `)`"))
        })
    }

    /// Why the next game's tags may not begin here.
    pub fn run_on(&self) -> String {
        let result = self.transcript.tags.get("Result");
        match (self.check_complete(), self.transcript.moves().last()) {
            (Err(cause), _) => cause,
            (_, Some(last)) if Some(last) == result => format!(
                "the result `{last}` reads as a move, so the game runs into the next one's tags: \
                 end it with `*`"
            ),
            _ => "the game runs into the next one's tags: end it with `*` or a result".to_owned(),
        }
    }

    fn check_number(&self) -> Result<(), String> {
        self.number.map_or(Ok(()), |line| {
            Err(format!("the move number on line {line} has no move: add one, or remove it"))
        })
    }

    fn add_tag(&mut self, name: &str, value: String, line: u64) -> Result<(), String> {
        let Transcript { tags, tag_lines, .. } = &mut self.transcript;
        if let Some(earlier) = tags.get(name) {
            let is_decisive = DECISIVE.iter().any(|decisive| decisive.eq_ignore_ascii_case(name));
            if is_decisive && earlier != value {
                return Err(format!("the game has two {name} tags that differ: remove one"));
            }
            return Ok(());
        }
        if tag_lines.len() == limits::TAGS {
            return Err(format!("a game has at most {} tags", limits::TAGS));
        }
        tags.set(name, value);
        tag_lines.push(line);
        match self.transcript.tag("FEN").filter(|_| name.eq_ignore_ascii_case("FEN")) {
            Some((text, _)) => fen::check_syntax(text).map_err(|error| error.to_string()),
            None => Ok(()),
        }
    }

    fn add_move(&mut self, text: String, line: u64) -> Result<(), String> {
        self.number = None;
        self.moves += 1;
        if self.moves > limits::MOVES {
            return Err(format!("a game has at most {} moves", limits::MOVES));
        }
        match (self.variations.len(), self.transcript.steps.last_mut()) {
            (0, _) => {
                let written = WrittenMove { text, line, ..WrittenMove::default() };
                self.transcript.steps.push(Step::Move(written));
            }
            (1, Some(Step::Move(last))) if self.keeps_variation => last.variation.push(text),
            _ => {}
        }
        Ok(())
    }

    fn add_comment(&mut self, text: &str) {
        if self.in_variation() || text.trim().is_empty() {
            return;
        }
        let comment = match self.transcript.steps.last_mut() {
            Some(Step::Move(last)) => &mut last.comment,
            _ => &mut self.transcript.comment,
        };
        let comment = comment.get_or_insert_default();
        for word in text.split_whitespace() {
            comment.extend([if comment.is_empty() { "" } else { " " }, word]);
        }
    }

    fn add_setup(&mut self, fen: String, line: u64) -> Result<(), String> {
        fen::check_syntax(&fen).map_err(|error| error.to_string())?;
        if !self.in_variation() {
            self.transcript.steps.push(Step::Setup { fen, line });
        }
        Ok(())
    }

    fn open_variation(&mut self, line: u64) -> Result<(), String> {
        self.check_number()?;
        if self.variations.len() == limits::NESTING {
            return Err(format!("variations nest at most {} deep", limits::NESTING));
        }
        if !self.in_variation() {
            self.keeps_variation = self.last_move().is_some_and(|last| last.variation.is_empty());
        }
        self.variations.push(line);
        Ok(())
    }

    /// The move of the main line that was just read.
    fn last_move(&mut self) -> Option<&mut WrittenMove> {
        match self.transcript.steps.last_mut() {
            Some(Step::Move(last)) if self.variations.is_empty() => Some(last),
            _ => None,
        }
    }
}
