//! Replaces the Unicode spaces, quotes and dashes of pasted text with their ASCII forms.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// Whether a character shows as a space or as nothing.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_invisible(character)
}

/// Whether this is a soft hyphen, a zero-width character, or a mark of the direction of writing.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}')
}

/// Makes spaces, quotes and dashes ASCII, and drops invisible characters.
pub fn normalise(text: &str) -> String {
    let to_ascii = |character| match character {
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' | '‚' => '\'',
        '\u{2010}'..='\u{2014}' | '\u{2212}' => '-',
        space if space.is_whitespace() && !space.is_ascii() => ' ',
        other => other,
    };
    text.chars().filter(|&character| !is_invisible(character)).map(to_ascii).collect()
}

/// Normalises TOML outside its strings and comments, since a path may hold any character. Line
/// numbers do not change.
pub fn normalise_toml(text: &str) -> String {
    let mut normalised = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(token) = Source::new(rest).lex().next().filter(|it| it.kind() != TokenKind::Eof)
    {
        let piece = &rest[token.span().start()..token.span().end()];
        // The lexer reads a string that follows a Unicode space as part of the same word, so the
        // word is cut at its first quote.
        let is_word = token.kind() == TokenKind::Atom;
        let end = piece.find(['"', '\'']).filter(|_| is_word).unwrap_or(piece.len());
        normalised += &if is_word { normalise(&piece[..end]) } else { piece.to_owned() };
        rest = &rest[token.span().start() + end..];
    }
    normalised
}
