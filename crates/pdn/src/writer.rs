//! Writing a game to the standard.

use crownhead_rules::{Game, GameInfo, fen, notation};

use crate::comment;
use crate::game_type::{read_result, result_text};
use crate::tree::{GameTree, NodeId};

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

impl<G: Game> GameTree<G> {
    /// The game as PDN 3.0. It ends with an empty line, so that a file is its games joined. A tag
    /// that follows from the game, such as `Result`, keeps its spelling while it is still true.
    pub fn to_pdn(&self, game: &G) -> String {
        self.write(game, |page, ply| self.write_line(game, page, NodeId::START, ply))
    }

    /// The same with every line from the start as a variation, so that a problem stays a position
    /// with no moves, whatever has been tried in it.
    pub fn to_pdn_as_problem(&self, game: &G) -> String {
        let tried = self.branches(NodeId::START);
        self.write(game, |page, ply| self.write_variations(game, page, NodeId::START, tried, ply))
    }

    fn write(&self, game: &G, write_moves: impl FnOnce(&mut Page, usize)) -> String {
        let mut page = Page::default();
        self.write_tags(game, &mut page);
        page.comment(self.annotation(NodeId::START).comment.as_deref());
        write_moves(&mut page, first_ply(game, self.position(NodeId::START)));
        page.word("*");
        page.finish()
    }

    fn write_tags(&self, game: &G, page: &mut Page) {
        for (name, unknown) in ROSTER {
            page.tag(name, self.tags.get(name).unwrap_or(unknown));
        }
        let stated = self.tags.get("Result").filter(|text| read_result(game, text) == self.result);
        page.tag("Result", stated.unwrap_or(result_text(game, self.result)));
        let number = GameInfo::of(game).and_then(|info| info.pdn_game_types.first());
        if let Some(number) = number {
            page.tag("GameType", &number.to_string());
        }
        // Beside a number, a name that is no other game's misleads nobody.
        let is_harmless =
            |name: &&str| GameInfo::find(name).ok().is_none_or(|it| it.name == game.name());
        match number {
            None => page.tag("Variant", game.name()),
            Some(_) => self
                .tags
                .get("Variant")
                .filter(is_harmless)
                .into_iter()
                .for_each(|name| page.tag("Variant", name)),
        }
        if let Some(value) = self.tags.get("SetUp") {
            page.tag("SetUp", value);
        }
        let start = fen::write_for_file(game, self.position(NodeId::START));
        // No other program knows a variant's own start.
        let has_own_start = game.variant().is_some_and(|variant| variant.start.is_some());
        let is_stated = has_own_start || self.tags.get("FEN").is_some();
        if is_stated || start != fen::write_for_file(game, &game.start()) {
            page.tag("FEN", &start);
        }
        for (name, value) in self.tags.iter() {
            let mut written = ROSTER.iter().map(|&(name, _)| name).chain(DERIVED);
            if !written.any(|other| other.eq_ignore_ascii_case(name)) {
                page.tag(name, value);
            }
        }
    }

    /// All that follows a position, whose moves have this ply.
    fn write_line(&self, game: &G, page: &mut Page, from: NodeId, mut ply: usize) {
        let mut at = from;
        while let Some((&main, others)) = self.branches(at).split_first() {
            self.write_move(game, page, main, ply);
            self.write_variations(game, page, at, others, ply);
            at = main;
            ply += 1;
        }
        // A variation may go on with moves that cannot be played, but the main line may not.
        for (place, text) in self.annotation(at).unplayable.iter().enumerate() {
            match place {
                _ if from == NodeId::START => page.comment(Some(text)),
                0 => page.text(text),
                _ => page.variation(|page| page.text(text)),
            }
        }
    }

    /// These lines from a position, and those that cannot be played there, each in its brackets.
    fn write_variations(
        &self,
        game: &G,
        page: &mut Page,
        at: NodeId,
        lines: &[NodeId],
        ply: usize,
    ) {
        for &line in lines {
            page.variation(|page| {
                self.write_move(game, page, line, ply);
                self.write_line(game, page, line, ply + 1);
            });
        }
        for text in &self.annotation(at).unplayable {
            page.variation(|page| page.text(text));
        }
    }

    fn write_move(&self, game: &G, page: &mut Page, reached: NodeId, ply: usize) {
        let Some((before, played)) = self.parent(reached).zip(self.played(reached)) else { return };
        let annotation = self.annotation(reached);
        let mark = annotation.mark.map_or("", |mark| mark.symbol());
        page.comment(annotation.before.as_deref());
        page.numbered(ply, &(notation::write(game, self.position(before), played) + mark));
        annotation.glyphs.iter().for_each(|glyph| page.word(glyph));
        page.comment(annotation.comment.as_deref());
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

/// A game's tags, and the words of its moves.
#[derive(Default)]
struct Page {
    tags: String,
    words: Vec<String>,
    /// The brackets that wait for the next word.
    opening: String,
    /// Whether the last word is a move, after which a reply needs no number.
    follows_move: bool,
}

impl Page {
    fn tag(&mut self, name: &str, value: &str) {
        let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
        let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
        self.tags += &format!("[{name} \"{value}\"]\n");
    }

    fn numbered(&mut self, ply: usize, name: &str) {
        self.word(&numbered(ply, !self.follows_move, name));
        self.follows_move = true;
    }

    fn comment(&mut self, text: Option<&str>) {
        if let Some(braced) = text.map(comment::braced).filter(|braced| braced != "{}") {
            self.word(&braced);
        }
    }

    fn variation(&mut self, write: impl FnOnce(&mut Page)) {
        self.opening.push('(');
        self.follows_move = false;
        write(self);
        if self.opening.pop().is_none() {
            self.words.last_mut().into_iter().for_each(|last| last.push(')'));
        }
        self.follows_move = false;
    }

    /// Moves and comments that are PDN already.
    fn text(&mut self, text: &str) {
        let mut in_comment = false;
        let parts_words = |c: char| {
            in_comment = c == '{' || (in_comment && c != '}');
            c.is_whitespace() && !in_comment
        };
        text.split(parts_words).filter(|word| !word.is_empty()).for_each(|word| self.word(word));
    }

    fn word(&mut self, word: &str) {
        self.words.push(std::mem::take(&mut self.opening) + word);
        self.follows_move = false;
    }

    /// Wraps between words, of which a whole comment is one.
    fn finish(self) -> String {
        let mut text = self.tags + "\n";
        let mut column = 0;
        for word in self.words {
            let mut lengths = word.split('\n').map(|line| line.chars().count());
            let length = lengths.next().unwrap_or_default();
            if column > 0 {
                let fits = column + 1 + length <= WIDTH;
                text.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
            }
            text.push_str(&word);
            column = lengths.next_back().unwrap_or(column + length);
        }
        text + "\n\n"
    }
}
