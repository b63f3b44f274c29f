//! Cutting a file into games.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crownhead_files::text::{Encoding, Stream};
use crownhead_rules::Game;

use crate::draft::Draft;
use crate::lexer::{Lexer, Placed, Token};
use crate::source::Source;
use crate::{Fault, ReadError, Record, Transcript, limits};

const STRAY_STAR: &str = "this `*` would end the game, but moves follow: remove it, or write `!`";

/// The games of a file, one at a time. After a bad game it goes on with the next.
///
/// It finds the encoding, and does its own buffering.
pub struct Reader<R> {
    lexer: Lexer<R>,
    /// A token that was read and turned out to belong to what follows.
    held: Option<Placed>,
    games: u64,
}

impl Reader<File> {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Reader<File>> {
        File::open(path).map(Reader::new)
    }
}

impl<R: Read> Reader<R> {
    /// Reads any stream of bytes.
    pub fn new(input: R) -> Reader<R> {
        Reader::with_encoding(input, None)
    }

    /// Reads a stream in this encoding, if one is given.
    #[doc(hidden)]
    pub fn with_encoding(input: R, encoding: Option<&'static Encoding>) -> Reader<R> {
        let source = Source::new(Stream::new(input, encoding));
        Reader { lexer: Lexer { source }, held: None, games: 0 }
    }

    /// Each game [replayed](Transcript::replay) under the rules of `game`.
    pub fn records<G: Game>(self, game: &G) -> impl Iterator<Item = Result<Record<G>, ReadError>> {
        self.map(|transcript| Ok(transcript?.replay(game)?))
    }

    /// How many characters the games so far have taken up.
    pub(crate) fn offset(&self) -> u64 {
        self.held.as_ref().map_or(self.lexer.source.taken, |next| next.start)
    }

    fn token(&mut self) -> Option<Placed> {
        self.held.take().or_else(|| self.lexer.next())
    }

    fn game(&mut self) -> Option<Result<Transcript, Fault>> {
        let mut draft = Draft::default();
        let mut fault = None;
        let mut part = Part::Preamble;
        let start = self.lexer.source.taken;
        let mut last_line = 0;
        // The draft stops counting at its first fault.
        let mut brackets = 0usize;
        while let Some(placed) = self.token() {
            if opens_next_game(&placed, part, &draft) {
                if part == Part::Moves {
                    fault.get_or_insert_with(|| (placed.line, draft.run_on()));
                }
                self.held = Some(placed);
                break;
            }
            if fault.is_none() && restarts_the_count(&placed, &draft) {
                self.held = Some(placed);
                break;
            }
            let Placed { token, line, is_joined, .. } = placed;
            match &token {
                Token::Open => brackets += 1,
                Token::Close => brackets = brackets.saturating_sub(1),
                // Annotators give results in their variations and remarks.
                Token::End(_) if brackets > 0 && !self.game_may_follow() => continue,
                Token::End(end) if end == "*" && is_joined && self.moves_go_on(line) => {
                    fault.get_or_insert_with(|| (line, STRAY_STAR.to_owned()));
                    continue;
                }
                _ => {}
            }
            let is_end = matches!(token, Token::End(_));
            if part == Part::Preamble {
                draft.transcript.line = line;
            }
            part = part.after(&token);
            last_line = line;
            if fault.is_none() {
                let added = self.check_size(start).and_then(|()| draft.add(token, line));
                fault = added.err().map(|cause| (line, cause));
            }
            if is_end {
                break;
            }
        }
        if part == Part::Preamble && fault.is_none() {
            return None;
        }
        self.games += 1;
        draft.transcript.number = self.games;
        Some(match fault.or_else(|| Some((last_line, draft.check_complete().err()?))) {
            Some((line, cause)) => Err(draft.transcript.fault(line, cause)),
            None => Ok(draft.transcript),
        })
    }

    fn peek(&mut self) -> Option<&Placed> {
        self.held = self.token();
        self.held.as_ref()
    }

    fn game_may_follow(&mut self) -> bool {
        self.peek().is_none_or(|next| match next.token {
            Token::Close => false,
            Token::Tag(Ok(_)) | Token::Number { is_one: true, .. } => true,
            _ => next.after_empty_line,
        })
    }

    /// Whether what follows can only be more of the game that stands on this line.
    fn moves_go_on(&mut self, line: u64) -> bool {
        self.peek().is_some_and(|next| match next.token {
            Token::Move(_) => next.line == line,
            Token::Number { is_one, .. } => !is_one && !next.after_empty_line,
            _ => false,
        })
    }

    fn check_size(&self, start: u64) -> Result<(), String> {
        if self.lexer.source.taken - start > limits::GAME {
            return Err(format!("a game has at most {} characters", limits::GAME));
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Transcript, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.game();
        let source = &mut self.lexer.source;
        // Where the input broke off, the last game may lack its end.
        if source.failure.is_some() && source.peek(0).is_none() {
            self.held = None;
            return source.failure.take().map(|error| Err(error.into()));
        }
        Some(game?.map_err(ReadError::Fault))
    }
}

/// A game that is only tags needs no end mark: the next one repeats a tag after an empty line.
fn opens_next_game(placed: &Placed, part: Part, draft: &Draft) -> bool {
    match &placed.token {
        // Square brackets that hold no tag are a slip among the moves.
        Token::Tag(Err(_)) => part == Part::Moves && placed.after_empty_line,
        Token::Tag(Ok((name, _))) => {
            let repeats = draft.transcript.tags.get(name).is_some();
            part == Part::Moves || (repeats && placed.after_empty_line)
        }
        _ => false,
    }
}

/// Lists of openings often have no end marks.
fn restarts_the_count(placed: &Placed, draft: &Draft) -> bool {
    match placed.token {
        Token::Number { is_one, is_for_reply } => {
            is_one && draft.is_restarted(is_for_reply || !placed.after_empty_line)
        }
        _ => false,
    }
}

/// How far a game has been read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// Comments between games are no game of their own.
    Preamble,
    Tags,
    Moves,
}

impl Part {
    fn after(self, token: &Token) -> Part {
        match token {
            Token::Comment(_) => self,
            Token::Tag(_) if self != Part::Moves => Part::Tags,
            _ => Part::Moves,
        }
    }
}
