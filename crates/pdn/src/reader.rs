//! Cutting a file into games.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crownhead_rules::Game;
use crownhead_storage::text::{Encoding, Stream};

use crate::draft::Draft;
use crate::lexer::{Lexer, Placed, Tag, Token, is_mistyped_move, not_a_move};
use crate::source::Source;
use crate::{Fault, GameTree, ReadError, Transcript, limits};

const STRAY_STAR: &str = "this `*` would end the game, but moves follow: remove it, or write `!`";

/// The games of a file, one at a time. After a bad game it goes on with the next.
///
/// It finds the encoding, and does its own buffering.
pub struct Reader<R> {
    lexer: Lexer<R>,
    /// A token that was read and turned out to belong to what follows.
    held: Option<Placed>,
    games: u64,
    is_by_lines: bool,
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
    pub fn with_encoding(input: R, encoding: Option<&'static Encoding>) -> Reader<R> {
        let source = Source::new(Stream::new(input, encoding));
        Reader { lexer: Lexer { source }, held: None, games: 0, is_by_lines: false }
    }

    /// Takes each line of moves with neither numbers nor tags for a game of its own, as in a list
    /// of openings.
    pub fn by_lines(self) -> Reader<R> {
        Reader { is_by_lines: true, ..self }
    }

    /// Each game [replayed](Transcript::replay) under the rules of `game`.
    pub fn replayed<G: Game>(
        self,
        game: &G,
    ) -> impl Iterator<Item = Result<GameTree<G>, ReadError>> {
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
        self.lexer.source.forget(self.offset());
        let mut last_line = 0;
        let mut brackets = Brackets::default();
        let mut part_outside_brackets = part;
        // Text that no game follows is refused for its first word.
        let mut first_word = None;
        while let Some(mut placed) = self.token() {
            if part == Part::Moves && is_remark_in_square_brackets(&placed) {
                placed.token = Token::Bad("put this remark in {braces}".to_owned());
            }
            let heading = self.lexer.rest_of_heading(&placed).filter(|_| !brackets.is_open());
            if opens_next_game(&placed, part, &draft) {
                if part == Part::Moves && fault.is_none() {
                    fault = draft.run_on(placed.line).err().map(|cause| (placed.line, cause));
                }
                self.held = Some(placed);
                break;
            }
            let may_end = part == Part::Moves && !brackets.is_open();
            if (fault.is_none() && restarts_the_count(&placed, &draft))
                || (may_end && self.ends_unmarked_game(&placed, heading, &draft))
            {
                self.held = Some(placed);
                break;
            }
            let Placed { mut token, line, is_joined, offset, .. } = placed;
            if let Some(rest) = heading.filter(|_| part != Part::Moves) {
                let word = self.lexer.source.since(offset);
                first_word.get_or_insert((line, not_a_move(&word)));
                self.lexer.source.skip(rest);
                token = Token::Comment(self.lexer.source.since(offset));
            }
            match &token {
                Token::Open => brackets.open(offset + 1),
                Token::Close => drop(brackets.close()),
                Token::Semicolon if brackets.close().is_some() => brackets.open(offset + 1),
                Token::Word(_) if is_mistyped_move(&self.lexer.source.since(offset)) => {}
                Token::Word(_) if let Some(text) = brackets.close() => {
                    token = self.lexer.prose(text)
                }
                // Annotators give results in their variations and remarks.
                Token::End(_) if brackets.is_open() && !self.game_may_follow() => continue,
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
            if !brackets.is_open() {
                // Prose is a comment, so its bracket has not begun the moves.
                part = if matches!(token, Token::Prose(_)) { part_outside_brackets } else { part };
                part_outside_brackets = part;
            }
            last_line = line;
            if fault.is_none() {
                let added = self.check_size(start).and_then(|()| draft.add(token, line));
                fault = added.err().map(|cause| (line, cause));
            }
            if is_end {
                if let Some(remark) = self.lexer.closing_remark() {
                    draft.add_comment(&remark);
                }
                break;
            }
        }
        if part == Part::Preamble && fault.is_none() {
            fault = Some(first_word?);
        }
        self.games += 1;
        draft.transcript.number = self.games;
        draft.transcript.characters = self.lexer.source.taken - start;
        Some(match fault.or_else(|| Some((last_line, draft.check_complete().err()?))) {
            Some((line, cause)) => Err(draft.transcript.fault(line, cause)),
            None => Ok(draft.transcript),
        })
    }

    /// Whether this is the heading of the next game, or the next line of a list.
    fn ends_unmarked_game(&mut self, next: &Placed, heading: Option<usize>, draft: &Draft) -> bool {
        let is_listed =
            self.is_by_lines && !draft.is_numbered && draft.transcript.tag_lines.is_empty();
        match heading {
            Some(rest) => is_listed || (next.after_empty_line && self.lexer.game_follows(rest)),
            None => is_listed && next.opens_line && matches!(next.token, Token::Move { .. }),
        }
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
            Token::Move { .. } => next.line == line,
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

/// Among the moves, a tag with no quotes is one only where a game's first tag would stand.
fn is_remark_in_square_brackets(placed: &Placed) -> bool {
    let Token::Tag(Ok(Tag { name, has_quotes: false, .. })) = &placed.token else { return false };
    !(placed.after_empty_line || (placed.opens_line && name == "Event"))
}

/// A game that is only tags needs no end mark: the next one repeats a tag after an empty line.
fn opens_next_game(placed: &Placed, part: Part, draft: &Draft) -> bool {
    match &placed.token {
        // Square brackets that hold no tag are a slip among the moves.
        Token::Tag(Err(_)) => part == Part::Moves && placed.after_empty_line,
        Token::Tag(Ok(Tag { name, .. })) => {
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

/// The open round brackets. They are counted here since the draft stops at its first fault.
#[derive(Default)]
struct Brackets {
    depth: usize,
    /// Where the text of each begins, as deep as variations may nest.
    offsets: Vec<u64>,
}

impl Brackets {
    fn is_open(&self) -> bool {
        self.depth > 0
    }

    fn open(&mut self, offset: u64) {
        self.depth += 1;
        if self.depth <= limits::NESTING {
            self.offsets.push(offset);
        }
    }

    /// Where the text of the innermost began, if one is open and not too deep.
    fn close(&mut self) -> Option<u64> {
        self.depth = self.depth.checked_sub(1)?;
        if self.depth < limits::NESTING { self.offsets.pop() } else { None }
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
