//! The grammar of one game.

use crownhead_rules::fen;

use crate::lexer::{Tag, Token, not_a_move};
use crate::transcript::{Step, WrittenLine, WrittenMove};
use crate::{Transcript, limits};

/// The tags that decide what a game's moves mean, and so cannot have two values.
const DECISIVE: [&str; 3] = ["FEN", "GameType", "Variant"];

/// A game being read. Each method's error is the cause of a fault.
#[derive(Default)]
pub(crate) struct Draft {
    pub transcript: Transcript,
    /// Each open variation, and the line on which it began.
    variations: Vec<(WrittenLine, u64)>,
    /// The line of a move number that still lacks its move.
    number: Option<u64>,
    /// Whether any move has had a number.
    pub is_numbered: bool,
    moves: usize,
}

impl Draft {
    fn in_variation(&self) -> bool {
        !self.variations.is_empty()
    }

    pub fn add(&mut self, token: Token, line: u64) -> Result<(), String> {
        match token {
            Token::Bad(cause) | Token::Word(cause) | Token::Tag(Err(cause)) => return Err(cause),
            Token::Tag(Ok(Tag { name, value, .. })) => self.add_tag(&name, value, line)?,
            Token::Number { .. } => {
                self.check_number()?;
                self.number = Some(line);
                self.is_numbered = true;
            }
            Token::Move { text, remark } => {
                self.add_move(text, line)?;
                self.add_comment(&remark.unwrap_or_default());
            }
            Token::Gap => self.number = None,
            Token::Mark(text) => match self.open_line().steps.last_mut() {
                Some(Step::Move(last)) => last.annotation.add_mark(text),
                _ => self.add_comment(&text),
            },
            Token::Comment(text) => self.add_comment(&text),
            Token::Setup(fen) => self.add_setup(fen, line)?,
            Token::Open => self.open_variation(line)?,
            Token::Close => self.close_variation()?,
            Token::Semicolon if !self.in_variation() => return Err(not_a_move(";")),
            Token::Semicolon => {
                self.close_variation()?;
                self.open_variation(line)?;
            }
            Token::Prose(text) => {
                self.number = None;
                self.variations.pop();
                self.add_comment(&text);
            }
            Token::End(end) => {
                self.check_complete()?;
                self.transcript.end = Some(end);
            }
        }
        Ok(())
    }

    /// Whether a move number of 1 starts the count again, and so another game.
    pub fn is_restarted(&self, may_be_the_replys: bool) -> bool {
        match &self.transcript.main.steps[..] {
            _ if self.in_variation() => false,
            [.., Step::Move(_), Step::Move(_)] => true,
            // Some files number each reply too.
            [.., Step::Move(_)] => !may_be_the_replys,
            _ => false,
        }
    }

    /// Whether the game may end here.
    pub fn check_complete(&self) -> Result<(), String> {
        self.check_number()?;
        self.variations.last().map_or(Ok(()), |(_, line)| {
            Err(format!("the variation that opens on line {line} is never closed: add `)`"))
        })
    }

    /// Ends the game at the next one's tags, which stand on this line.
    pub fn run_on(&mut self, line: u64) -> Result<(), String> {
        self.check_complete()?;
        let result = self.transcript.tags.get("Result");
        if let Some(last) = self.transcript.moves().last().filter(|&last| Some(last) == result) {
            return Err(format!(
                "the result `{last}` reads as a move, so the game runs into the next one's tags: \
                 end it with `*`"
            ));
        }
        self.transcript.runs_on_at = Some(line);
        Ok(())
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
        let steps = &mut self.open_line().steps;
        match steps.last_mut() {
            Some(Step::Move(last)) if goes_on(&last.text, &text) => join(&mut last.text, &text),
            _ => steps.push(Step::Move(WrittenMove { text, line, ..WrittenMove::default() })),
        }
        Ok(())
    }

    pub fn add_comment(&mut self, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        let open = self.open_line();
        let comment = match open.steps.last_mut() {
            Some(Step::Move(last)) => &mut last.annotation.comment,
            _ => &mut open.comment,
        };
        let comment = comment.get_or_insert_default();
        comment.extend([if comment.is_empty() { "" } else { " " }, text.trim()]);
    }

    fn add_setup(&mut self, fen: String, line: u64) -> Result<(), String> {
        fen::check_syntax(&fen).map_err(|error| error.to_string())?;
        self.open_line().steps.push(Step::Setup { fen, line });
        Ok(())
    }

    fn open_variation(&mut self, line: u64) -> Result<(), String> {
        self.check_number()?;
        if self.variations.len() == limits::NESTING {
            return Err(format!("variations nest at most {} deep", limits::NESTING));
        }
        self.variations.push((WrittenLine::default(), line));
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), String> {
        self.check_number()?;
        let (closed, _) = self.variations.pop().ok_or("this `)` closes no variation")?;
        if closed.steps.is_empty() && closed.variations.is_empty() && closed.comment.is_none() {
            return Ok(());
        }
        let open = self.open_line();
        match open.steps.last_mut() {
            Some(Step::Move(last)) => last.variations.push(closed),
            _ => open.variations.push(closed),
        }
        Ok(())
    }

    fn open_line(&mut self) -> &mut WrittenLine {
        self.variations.last_mut().map_or(&mut self.transcript.main, |(open, _)| open)
    }
}

/// Whether a jump starts where a capture ended, as PlayStrategy writes a capture of several pieces.
/// No reply can start there.
fn goes_on(capture: &str, jump: &str) -> bool {
    let end = capture.rsplit_once('x').map(|(_, end)| end);
    end.is_some() && end == jump.split_once('x').map(|(start, _)| start)
}

fn join(capture: &mut String, jump: &str) {
    capture.extend(jump.chars().skip_while(|&c| c != 'x'));
}
