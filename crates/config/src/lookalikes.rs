//! The spaces, quotes and dashes that web pages and word processors put in place of a keyboard's.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Whether a character shows as a space or as nothing.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// A soft hyphen, a character of no width, or a mark of the direction of writing.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// The text as a keyboard would have typed it.
pub fn as_typed(text: &str) -> String {
    let typed = |character| match character {
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' | '‚' => '\'',
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        space if space.is_whitespace() && !space.is_ascii() => ' ',
        other => other,
    };
    text.chars().filter(|&character| !is_invisible(character)).map(typed).collect()
}

/// TOML as a keyboard would have typed it. Strings and comments stay as they are, since a path may
/// hold any character, and so do the lines' numbers.
pub fn toml_as_typed(text: &str) -> String {
    let mut typed = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(token) = Source::new(rest).lex().next().filter(|it| it.kind() != TokenKind::Eof)
    {
        let piece = &rest[token.span().start()..token.span().end()];
        // The lexer takes a string that follows a lookalike for more of the same word.
        let is_word = token.kind() == TokenKind::Atom;
        let end = piece.find(['"', '\'']).filter(|_| is_word).unwrap_or(piece.len());
        typed += &if is_word { as_typed(&piece[..end]) } else { piece.to_owned() };
        rest = &rest[token.span().start() + end..];
    }
    typed
}
