//! Writing a record to the standard.

use crownhead_rules::{Game, fen, notation};

use crate::game_type::result_text;
use crate::{Record, game_type};

const WIDTH: usize = 80;

/// The tags that every game opens with, and the value that stands for "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The tags whose values follow from the game.
const DERIVED: [&str; 5] = ["Result", "GameType", "Variant", "SetUp", "FEN"];

impl<G: Game> Record<G> {
    /// The game as PDN 3.0. It ends with an empty line, so that a file is its games joined.
    pub fn to_pdn(&self, game: &G) -> String {
        let mut page = Page::default();
        self.write_tags(game, &mut page);
        page.text.push('\n');
        self.write_moves(game, &mut page);
        page.word("*");
        page.text + "\n\n"
    }

    fn write_tags(&self, game: &G, page: &mut Page) {
        for (name, unknown) in ROSTER {
            page.tag(name, self.tags.get(name).unwrap_or(unknown));
        }
        page.tag("Result", result_text(game, self.result));
        match game_type(game.name()) {
            Some(number) => page.tag("GameType", &number.to_string()),
            None => page.tag("Variant", game.name()),
        }
        let start = fen::write(game, &self.history.positions()[0]);
        if start != fen::write(game, &game.start()) {
            page.tag("FEN", &start);
        }
        for (name, value) in self.tags.iter() {
            let mut written = ROSTER.iter().map(|&(name, _)| name).chain(DERIVED);
            if !written.any(|other| other.eq_ignore_ascii_case(name)) {
                page.tag(name, value);
            }
        }
    }

    fn write_moves(&self, game: &G, page: &mut Page) {
        let positions = self.history.positions();
        let skipped = first_ply(game, &positions[0]);
        if let Some(comment) = &self.comment {
            page.comment(comment);
        }
        let mut resumes = true;
        for (ply, (position, &played)) in positions.iter().zip(self.history.moves()).enumerate() {
            let note = self.notes.get(&ply);
            let mark = note.and_then(|note| note.mark).map_or("", |mark| mark.symbol());
            let name = notation::write(game, position, played) + mark;
            page.word(&numbered(ply + skipped, resumes, &name));
            resumes = false;
            let Some(note) = note else { continue };
            if let Some(comment) = &note.comment {
                page.comment(comment);
                resumes = true;
            }
            if !note.variation.is_empty() {
                let names = notation::write_line(game, position, &note.variation);
                let number = |(index, name): (usize, &String)| {
                    numbered(ply + skipped + index, index == 0, name)
                };
                page.bracketed('(', names.iter().enumerate().map(number).collect(), ')');
                resumes = true;
            }
        }
    }
}

/// 1 if play starts with the side that replies, whose first move is then `1...`.
pub(crate) fn first_ply<G: Game>(game: &G, start: &G::Position) -> usize {
    usize::from(game.to_move(start) != game.to_move(&game.start()))
}

/// A move with its number, which a reply needs only where the line starts or resumes.
pub(crate) fn numbered(ply: usize, resumes: bool, name: &str) -> String {
    let number = ply / 2 + 1;
    match (ply % 2, resumes) {
        (0, _) => format!("{number}. {name}"),
        (_, true) => format!("{number}... {name}"),
        (_, false) => name.to_owned(),
    }
}

/// Text that wraps between words.
#[derive(Default)]
struct Page {
    text: String,
    column: usize,
}

impl Page {
    fn tag(&mut self, name: &str, value: &str) {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
        self.text += &format!("[{name} \"{value}\"]\n");
    }

    /// Comments have no escapes, so braces within one become brackets.
    fn comment(&mut self, text: &str) {
        let text = text.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
        self.bracketed('{', text.split_whitespace().map(str::to_owned).collect(), '}');
    }

    fn bracketed(&mut self, open: char, words: Vec<String>, close: char) {
        let count = words.len();
        for (index, mut word) in words.into_iter().enumerate() {
            if index == 0 {
                word.insert(0, open);
            }
            if index + 1 == count {
                word.push(close);
            }
            self.word(&word);
        }
    }

    fn word(&mut self, word: &str) {
        let length = word.chars().count();
        if self.column > 0 {
            // At the start of a line, a comment's square bracket could pass for a tag.
            let fits = self.column + 1 + length <= WIDTH || word.starts_with('[');
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.push_str(word);
        self.column += length;
    }
}
