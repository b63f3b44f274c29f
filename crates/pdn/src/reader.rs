//! Splits a file into games, and recovers after a bad one.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crownhead_rules::Game;
use crownhead_storage::text::{Encoding, Stream};

use crate::char_reader::CharReader;
use crate::lexer::{Lexeme, Lexer, Tag, Token, is_mistyped_move, not_a_move};
use crate::parser::GameParser;
use crate::{Fault, GameTree, ReadError, Transcript, limits};

const STRAY_STAR: &str = "this `*` would end the game, but moves follow: remove it, or write `!`";

/// An iterator over the games of a file. After a bad game it continues with the next.
///
/// It detects the file's encoding, and does its own buffering.
pub struct Reader<R> {
    lexer: Lexer<R>,
    /// A token that has been peeked at, or that turned out to belong to the next game.
    peeked: Option<Lexeme>,
    game_count: u64,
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

    /// Reads a stream in the given encoding, or detects the encoding if there is none.
    pub fn with_encoding(input: R, encoding: Option<&'static Encoding>) -> Reader<R> {
        let source = CharReader::new(Stream::new(input, encoding));
        Reader { lexer: Lexer { source }, peeked: None, game_count: 0, is_by_lines: false }
    }

    /// Treats each line of moves that has neither move numbers nor tags as a game of its own, as in
    /// a list of openings.
    pub fn by_lines(self) -> Reader<R> {
        Reader { is_by_lines: true, ..self }
    }

    /// [Replays](Transcript::replay) each game under the rules of `game`.
    pub fn replayed<G: Game>(
        self,
        game: &G,
    ) -> impl Iterator<Item = Result<GameTree<G>, ReadError>> {
        self.map(|transcript| Ok(transcript?.replay(game)?))
    }

    /// How many characters the games so far have taken up.
    pub(crate) fn offset(&self) -> u64 {
        self.peeked.as_ref().map_or(self.lexer.source.taken, |next| next.start)
    }

    fn token(&mut self) -> Option<Lexeme> {
        self.peeked.take().or_else(|| self.lexer.next())
    }

    /// Reads one game. After a fault it still reads to the game's end, to find the next game.
    fn next_game(&mut self) -> Option<Result<Transcript, Fault>> {
        let mut parser = GameParser::default();
        let mut fault = None;
        let mut section = Section::Preamble;
        let start = self.lexer.source.taken;
        self.lexer.source.discard_before(self.offset());
        let mut last_line = 0;
        let mut brackets = Brackets::default();
        let mut section_outside_brackets = section;
        // Headings that no game follows are an error, which is reported at their first word.
        let mut first_word = None;
        while let Some(mut lexeme) = self.token() {
            if section == Section::Moves && is_remark_in_square_brackets(&lexeme) {
                lexeme.token = Token::Bad("put this remark in {braces}".to_owned());
            }
            let heading = self.lexer.rest_of_heading(&lexeme).filter(|_| !brackets.is_open());
            if opens_next_game(&lexeme, section, &parser) {
                if section == Section::Moves && fault.is_none() {
                    let line = lexeme.line;
                    fault = parser.end_at_next_tags(line).err().map(|cause| (line, cause));
                }
                self.peeked = Some(lexeme);
                break;
            }
            let may_end = section == Section::Moves && !brackets.is_open();
            let is_bare = !parser.is_numbered && parser.transcript.tag_lines.is_empty();
            if (fault.is_none() && restarts_numbering(&lexeme, &parser))
                || (may_end && self.ends_unmarked_game(&lexeme, heading, is_bare))
            {
                self.peeked = Some(lexeme);
                break;
            }
            let Lexeme { mut token, line, is_joined, offset, .. } = lexeme;
            if let Some(rest) = heading.filter(|_| section != Section::Moves) {
                let word = self.lexer.source.text_since(offset);
                first_word.get_or_insert((line, not_a_move(&word)));
                self.lexer.source.skip(rest);
                token = Token::Comment(self.lexer.source.text_since(offset));
            }
            match &token {
                Token::Open => brackets.open(offset + 1),
                Token::Close => drop(brackets.close()),
                Token::Semicolon if brackets.close().is_some() => brackets.open(offset + 1),
                Token::BadWord(_) if is_mistyped_move(&self.lexer.source.text_since(offset)) => {}
                Token::BadWord(_) if let Some(text) = brackets.close() => {
                    token = self.lexer.prose(text)
                }
                // A result within a variation or a remark does not end the game.
                Token::End(_) if brackets.is_open() && !self.game_may_follow() => continue,
                Token::End(end) if end == "*" && is_joined && self.moves_continue(line) => {
                    fault.get_or_insert_with(|| (line, STRAY_STAR.to_owned()));
                    continue;
                }
                _ => {}
            }
            let is_end = matches!(token, Token::End(_));
            if section == Section::Preamble {
                parser.transcript.line = line;
            }
            section = section.after(&token);
            if !brackets.is_open() {
                // Prose in brackets is a comment, so its `(` did not begin the moves after all.
                if matches!(token, Token::Prose(_)) {
                    section = section_outside_brackets;
                }
                section_outside_brackets = section;
            }
            last_line = line;
            if fault.is_none() {
                let added = self.check_size(start).and_then(|()| parser.add(token, line));
                fault = added.err().map(|cause| (line, cause));
            }
            if is_end {
                if let Some(remark) = self.lexer.closing_remark() {
                    parser.add_comment(&remark);
                }
                break;
            }
        }
        if section == Section::Preamble && fault.is_none() {
            fault = Some(first_word?);
        }
        self.game_count += 1;
        parser.transcript.number = self.game_count;
        parser.transcript.characters = self.lexer.source.taken - start;
        let fault = fault.or_else(|| parser.check_complete().err().map(|cause| (last_line, cause)));
        Some(match fault {
            Some((line, cause)) => Err(parser.transcript.fault(line, cause)),
            None => Ok(parser.transcript),
        })
    }

    /// Whether `next` ends a game that has no end mark, by starting the next game's heading or the
    /// next line of a list. `heading` is the length of the rest of the heading, if there is one.
    /// `is_bare` says that the game so far has neither tags nor move numbers.
    fn ends_unmarked_game(&mut self, next: &Lexeme, heading: Option<usize>, is_bare: bool) -> bool {
        let is_listed = self.is_by_lines && is_bare;
        match heading {
            Some(rest) => is_listed || (next.after_empty_line && self.lexer.game_follows(rest)),
            None => is_listed && next.opens_line && matches!(next.token, Token::Move { .. }),
        }
    }

    fn peek(&mut self) -> Option<&Lexeme> {
        self.peeked = self.token();
        self.peeked.as_ref()
    }

    /// Whether the next token could begin another game.
    fn game_may_follow(&mut self) -> bool {
        self.peek().is_none_or(|next| match next.token {
            Token::Close => false,
            Token::Tag(Ok(_)) | Token::Number { is_one: true, .. } => true,
            _ => next.after_empty_line,
        })
    }

    /// Whether the next token can only be a further move of the game whose last token is on `line`.
    fn moves_continue(&mut self, line: u64) -> bool {
        self.peek().is_some_and(|next| match next.token {
            Token::Move { .. } => next.line == line,
            Token::Number { is_one, .. } => !is_one && !next.after_empty_line,
            _ => false,
        })
    }

    fn check_size(&self, start: u64) -> Result<(), String> {
        if self.lexer.source.taken - start > limits::MAX_GAME_CHARS {
            return Err(format!("a game has at most {} characters", limits::MAX_GAME_CHARS));
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Transcript, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.next_game();
        let source = &mut self.lexer.source;
        // If reading failed, the last game may be cut short, so the error is returned instead.
        if source.failure.is_some() && source.peek(0).is_none() {
            self.peeked = None;
            return source.failure.take().map(|error| Err(error.into()));
        }
        Some(game?.map_err(ReadError::Fault))
    }
}

/// Whether something like `[See diagram]` among the moves is a remark. It counts as an unquoted tag
/// only where a game's first tag would stand.
fn is_remark_in_square_brackets(lexeme: &Lexeme) -> bool {
    let Token::Tag(Ok(Tag { name, has_quotes: false, .. })) = &lexeme.token else { return false };
    !(lexeme.after_empty_line || (lexeme.opens_line && name == "Event"))
}

/// Whether this token is the next game's first tag. After a game that has only tags and no end
/// mark, that is a repeated tag after an empty line.
fn opens_next_game(lexeme: &Lexeme, section: Section, parser: &GameParser) -> bool {
    match &lexeme.token {
        // Among the moves, a malformed tag starts a game only after an empty line.
        Token::Tag(Err(_)) => section == Section::Moves && lexeme.after_empty_line,
        Token::Tag(Ok(Tag { name, .. })) => {
            let repeats = parser.transcript.tags.get(name).is_some();
            section == Section::Moves || (repeats && lexeme.after_empty_line)
        }
        _ => false,
    }
}

/// Whether this token is the move number 1 of another game. Lists of openings often have no end
/// marks between their games.
fn restarts_numbering(lexeme: &Lexeme, parser: &GameParser) -> bool {
    match lexeme.token {
        Token::Number { is_one, is_for_reply } => {
            is_one && parser.is_new_game(is_for_reply || !lexeme.after_empty_line)
        }
        _ => false,
    }
}

/// The open round brackets. The reader counts them itself, because the parser stops at its first
/// fault.
#[derive(Default)]
struct Brackets {
    depth: usize,
    /// The offset at which each bracket's text begins, up to the nesting limit.
    offsets: Vec<u64>,
}

impl Brackets {
    fn is_open(&self) -> bool {
        self.depth > 0
    }

    fn open(&mut self, offset: u64) {
        self.depth += 1;
        if self.depth <= limits::MAX_VARIATION_DEPTH {
            self.offsets.push(offset);
        }
    }

    /// Closes the innermost bracket, and returns its offset unless it was past the nesting limit.
    fn close(&mut self) -> Option<u64> {
        self.depth = self.depth.checked_sub(1)?;
        if self.depth < limits::MAX_VARIATION_DEPTH { self.offsets.pop() } else { None }
    }
}

/// The section of a game that is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    /// Before the first tag or move. Comments alone do not make a game.
    Preamble,
    Tags,
    Moves,
}

impl Section {
    fn after(self, token: &Token) -> Section {
        match token {
            Token::Comment(_) => self,
            Token::Tag(_) if self != Section::Moves => Section::Tags,
            _ => Section::Moves,
        }
    }
}
