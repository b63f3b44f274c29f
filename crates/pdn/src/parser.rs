//! Parses the tokens of one game into a transcript.

use crownhead_rules::fen;

use crate::lexer::{Tag, Token, not_a_move};
use crate::transcript::{Step, WrittenLine, WrittenMove};
use crate::{Transcript, limits};

/// The tags that decide what a game's moves mean, and so cannot have two values.
const UNIQUE_TAGS: [&str; 3] = ["FEN", "GameType", "Variant"];

/// Builds a [`Transcript`] token by token. Its errors are the messages of [`Fault`](crate::Fault)s.
#[derive(Default)]
pub(crate) struct GameParser {
    pub transcript: Transcript,
    /// Each open variation, and the line on which it began.
    variations: Vec<(WrittenLine, u64)>,
    /// The line of a move number that still lacks its move.
    pending_number_line: Option<u64>,
    /// Whether any move has had a number.
    pub is_numbered: bool,
    move_count: usize,
}

impl GameParser {
    fn in_variation(&self) -> bool {
        !self.variations.is_empty()
    }

    pub fn add(&mut self, token: Token, line: u64) -> Result<(), String> {
        match token {
            Token::Bad(why) | Token::BadWord(why) | Token::Tag(Err(why)) => return Err(why),
            Token::Tag(Ok(Tag { name, value, .. })) => self.add_tag(&name, value, line)?,
            Token::Number { .. } => {
                self.check_no_pending_number()?;
                self.pending_number_line = Some(line);
                self.is_numbered = true;
            }
            Token::Move { text, remark } => {
                self.add_move(text, line)?;
                self.add_comment(&remark.unwrap_or_default());
            }
            Token::Ellipsis => self.pending_number_line = None,
            Token::Mark(text) => match self.current_line().steps.last_mut() {
                Some(Step::Move(last)) => last.annotation.add_mark(text),
                _ => self.add_comment(&text),
            },
            Token::Comment(text) => self.add_comment(&text),
            Token::Setup(fen) => {
                fen::check_syntax(&fen).map_err(|error| error.to_string())?;
                self.current_line().steps.push(Step::Setup { fen, line });
            }
            Token::Open => self.open_variation(line)?,
            Token::Close => self.close_variation()?,
            Token::Semicolon if !self.in_variation() => return Err(not_a_move(";")),
            Token::Semicolon => {
                self.close_variation()?;
                self.open_variation(line)?;
            }
            Token::Prose(text) => {
                self.pending_number_line = None;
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

    /// Whether the move number 1 at this point starts another game. `may_number_reply` says that it
    /// could instead belong to the second side's first move.
    pub fn is_new_game(&self, may_number_reply: bool) -> bool {
        match &self.transcript.main.steps[..] {
            _ if self.in_variation() => false,
            [.., Step::Move(_), Step::Move(_)] => true,
            // Some files number each reply too.
            [.., Step::Move(_)] => !may_number_reply,
            _ => false,
        }
    }

    /// Refuses to end the game within a variation, or after a move number with no move.
    pub fn check_complete(&self) -> Result<(), String> {
        self.check_no_pending_number()?;
        self.variations.last().map_or(Ok(()), |(_, line)| {
            Err(format!("the variation that opens on line {line} is never closed: add `)`"))
        })
    }

    /// Ends a game that has no end mark. The next game's tags begin on `line`.
    pub fn end_at_next_tags(&mut self, line: u64) -> Result<(), String> {
        self.check_complete()?;
        let result = self.transcript.tags.get("Result");
        if let Some(last) = self.transcript.moves().last().filter(|&last| Some(last) == result) {
            return Err(format!(
                "the result `{last}` reads as a move, so the game runs into the next one's tags: \
                 end it with `*`"
            ));
        }
        self.transcript.next_tags_line = Some(line);
        Ok(())
    }

    fn check_no_pending_number(&self) -> Result<(), String> {
        self.pending_number_line.map_or(Ok(()), |line| {
            Err(format!("the move number on line {line} has no move: add one, or remove it"))
        })
    }

    fn add_tag(&mut self, name: &str, value: String, line: u64) -> Result<(), String> {
        let Transcript { tags, tag_lines, .. } = &mut self.transcript;
        if let Some(earlier) = tags.get(name) {
            let is_unique = UNIQUE_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name));
            if is_unique && earlier != value {
                return Err(format!("the game has two {name} tags that differ: remove one"));
            }
            return Ok(());
        }
        if tag_lines.len() == limits::MAX_TAGS {
            return Err(format!("a game has at most {} tags", limits::MAX_TAGS));
        }
        tags.set(name, value);
        tag_lines.push(line);
        match self.transcript.tag("FEN").filter(|_| name.eq_ignore_ascii_case("FEN")) {
            Some((text, _)) => fen::check_syntax(text).map_err(|error| error.to_string()),
            None => Ok(()),
        }
    }

    fn add_move(&mut self, text: String, line: u64) -> Result<(), String> {
        self.pending_number_line = None;
        self.move_count += 1;
        if self.move_count > limits::MAX_MOVES {
            return Err(format!("a game has at most {} moves", limits::MAX_MOVES));
        }
        let steps = &mut self.current_line().steps;
        match steps.last_mut() {
            Some(Step::Move(last)) if continues_capture(&last.text, &text) => {
                last.text.extend(text.chars().skip_while(|&c| c != 'x'));
            }
            _ => steps.push(Step::Move(WrittenMove { text, line, ..WrittenMove::default() })),
        }
        Ok(())
    }

    pub fn add_comment(&mut self, text: &str) {
        if text.trim().is_empty() {
            return;
        }
        let open = self.current_line();
        let comment = match open.steps.last_mut() {
            Some(Step::Move(last)) => &mut last.annotation.comment,
            _ => &mut open.comment,
        };
        let comment = comment.get_or_insert_default();
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(text.trim());
    }

    fn open_variation(&mut self, line: u64) -> Result<(), String> {
        self.check_no_pending_number()?;
        if self.variations.len() == limits::MAX_VARIATION_DEPTH {
            return Err(format!("variations nest at most {} deep", limits::MAX_VARIATION_DEPTH));
        }
        self.variations.push((WrittenLine::default(), line));
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), String> {
        self.check_no_pending_number()?;
        let (closed, _) = self.variations.pop().ok_or("this `)` closes no variation")?;
        if closed.steps.is_empty() && closed.variations.is_empty() && closed.comment.is_none() {
            return Ok(());
        }
        let open = self.current_line();
        match open.steps.last_mut() {
            Some(Step::Move(last)) => last.variations.push(closed),
            _ => open.variations.push(closed),
        }
        Ok(())
    }

    /// The innermost open variation, or else the main line.
    fn current_line(&mut self) -> &mut WrittenLine {
        self.variations.last_mut().map_or(&mut self.transcript.main, |(open, _)| open)
    }
}

/// Whether `jump` starts on the square where `capture` ended. PlayStrategy writes a multi-jump as
/// separate jumps, and the opponent's reply could not start on that square.
fn continues_capture(capture: &str, jump: &str) -> bool {
    let end = capture.rsplit_once('x').map(|(_, end)| end);
    end.is_some() && end == jump.split_once('x').map(|(start, _)| start)
}
