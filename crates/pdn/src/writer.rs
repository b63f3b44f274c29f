//! Writes a game as standard PDN.

use crownhead_rules::{Game, GameInfo, fen, notation};

use crate::comment;
use crate::game_type::{read_result, result_text};
use crate::tree::{GameTree, NodeId};

const MAX_LINE_CHARS: usize = 80;

/// The tags that every game opens with, and the value that stands for "unknown".
const STANDARD_TAGS: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

/// The tags whose values follow from the game.
const DERIVED_TAGS: [&str; 5] = ["Result", "GameType", "Variant", "SetUp", "FEN"];

impl<G: Game> GameTree<G> {
    /// The game as PDN 3.0. It ends with an empty line, so games can be concatenated into a file. A
    /// tag that follows from the game, such as `Result`, keeps its spelling while it is still true.
    pub fn to_pdn(&self, game: &G) -> String {
        self.write(game, |out, ply| self.write_line(game, out, NodeId::START, ply))
    }

    /// The game as PDN in which every line from the start is a variation. A problem thus stays a
    /// position with no moves, whatever has been tried in it.
    pub fn to_pdn_as_problem(&self, game: &G) -> String {
        let tried = self.branches(NodeId::START);
        self.write(game, |out, ply| self.write_variations(game, out, NodeId::START, tried, ply))
    }

    fn write(&self, game: &G, write_moves: impl FnOnce(&mut PdnWriter, usize)) -> String {
        let mut out = PdnWriter::default();
        self.write_tags(game, &mut out);
        out.comment(self.annotation(NodeId::START).comment.as_deref());
        write_moves(&mut out, first_ply(game, self.position(NodeId::START)));
        out.word("*");
        out.finish()
    }

    fn write_tags(&self, game: &G, out: &mut PdnWriter) {
        for (name, unknown) in STANDARD_TAGS {
            out.tag(name, self.tags.get(name).unwrap_or(unknown));
        }
        let stated = self.tags.get("Result").filter(|text| read_result(game, text) == self.result);
        out.tag("Result", stated.unwrap_or(result_text(game, self.result)));
        let number = GameInfo::of(game).and_then(|info| info.pdn_game_types.first());
        if let Some(number) = number {
            out.tag("GameType", &number.to_string());
        }
        // A `Variant` tag is kept beside a `GameType`, unless it names another built-in game.
        let is_harmless =
            |name: &&str| GameInfo::find(name).ok().is_none_or(|it| it.name == game.name());
        if number.is_none() {
            out.tag("Variant", game.name());
        } else if let Some(name) = self.tags.get("Variant").filter(is_harmless) {
            out.tag("Variant", name);
        }
        if let Some(value) = self.tags.get("SetUp") {
            out.tag("SetUp", value);
        }
        let start = fen::write_for_file(game, self.position(NodeId::START));
        // No other program knows a variant's own start.
        let has_own_start = game.variant().is_some_and(|variant| variant.start.is_some());
        let is_stated = has_own_start || self.tags.get("FEN").is_some();
        if is_stated || start != fen::write_for_file(game, &game.start()) {
            out.tag("FEN", &start);
        }
        for (name, value) in self.tags.iter() {
            let mut written = STANDARD_TAGS.iter().map(|&(name, _)| name).chain(DERIVED_TAGS);
            if !written.any(|other| other.eq_ignore_ascii_case(name)) {
                out.tag(name, value);
            }
        }
    }

    /// Writes all moves and variations after the node `from`, whose own moves are at `ply`.
    fn write_line(&self, game: &G, out: &mut PdnWriter, from: NodeId, mut ply: usize) {
        let mut at = from;
        while let Some((&main, others)) = self.branches(at).split_first() {
            self.write_move(game, out, main, ply);
            self.write_variations(game, out, at, others, ply);
            at = main;
            ply += 1;
        }
        // A variation may continue with unplayable moves. The main line keeps them as comments.
        for (index, text) in self.annotation(at).unplayable.iter().enumerate() {
            match index {
                _ if from == NodeId::START => out.comment(Some(text)),
                0 => out.text(text),
                _ => out.variation(|out| out.text(text)),
            }
        }
    }

    /// Writes `lines`, and the unplayable lines of the node `at`, each in brackets.
    fn write_variations(
        &self,
        game: &G,
        out: &mut PdnWriter,
        at: NodeId,
        lines: &[NodeId],
        ply: usize,
    ) {
        for &line in lines {
            out.variation(|out| {
                self.write_move(game, out, line, ply);
                self.write_line(game, out, line, ply + 1);
            });
        }
        for text in &self.annotation(at).unplayable {
            out.variation(|out| out.text(text));
        }
    }

    fn write_move(&self, game: &G, out: &mut PdnWriter, reached: NodeId, ply: usize) {
        let Some((before, played)) = self.parent(reached).zip(self.played(reached)) else { return };
        let annotation = self.annotation(reached);
        let mark = annotation.mark.map_or("", |mark| mark.symbol());
        out.comment(annotation.before.as_deref());
        out.numbered(ply, &(notation::write(game, self.position(before), played) + mark));
        annotation.glyphs.iter().for_each(|glyph| out.word(glyph));
        out.comment(annotation.comment.as_deref());
    }
}

/// The ply of the first move: 0, or 1 if the second side is to move, which is written `1...`.
pub(crate) fn first_ply<G: Game>(game: &G, start: &G::Position) -> usize {
    usize::from(game.to_move(start) != game.to_move(&game.start()))
}

/// A move with its number. The second side's move has one only if a line `resumes` there.
pub(crate) fn numbered(ply: usize, resumes: bool, name: &str) -> String {
    let number = ply / 2 + 1;
    match (ply % 2, resumes) {
        (0, _) => format!("{number}. {name}"),
        (_, true) => format!("{number}... {name}"),
        (_, false) => name.to_owned(),
    }
}

/// Collects a game's tags and the words of its moves, and lays them out in lines.
#[derive(Default)]
struct PdnWriter {
    tags: String,
    words: Vec<String>,
    /// The opening brackets that will be put before the next word.
    pending_brackets: String,
    /// Whether the last word is a move, after which a reply needs no number.
    follows_move: bool,
}

impl PdnWriter {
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

    fn variation(&mut self, write: impl FnOnce(&mut PdnWriter)) {
        self.pending_brackets.push('(');
        self.follows_move = false;
        write(self);
        // If the `(` is still pending, the variation was empty, and is left out.
        if self.pending_brackets.pop().is_none()
            && let Some(last) = self.words.last_mut()
        {
            last.push(')');
        }
        self.follows_move = false;
    }

    /// Adds moves and comments that are already PDN.
    fn text(&mut self, text: &str) {
        let mut in_comment = false;
        let is_gap = |c: char| {
            in_comment = c == '{' || (in_comment && c != '}');
            c.is_whitespace() && !in_comment
        };
        text.split(is_gap).filter(|word| !word.is_empty()).for_each(|word| self.word(word));
    }

    fn word(&mut self, word: &str) {
        self.words.push(std::mem::take(&mut self.pending_brackets) + word);
        self.follows_move = false;
    }

    /// Wraps the words into lines. A comment counts as one word, so it is never wrapped.
    fn finish(self) -> String {
        let mut text = self.tags + "\n";
        let mut column = 0;
        for word in self.words {
            let mut lengths = word.split('\n').map(|line| line.chars().count());
            let length = lengths.next().unwrap_or_default();
            if column > 0 {
                let fits = column + 1 + length <= MAX_LINE_CHARS;
                text.push(if fits { ' ' } else { '\n' });
                column = if fits { column + 1 } else { 0 };
            }
            text.push_str(&word);
            column = lengths.next_back().unwrap_or(column + length);
        }
        text + "\n\n"
    }
}
