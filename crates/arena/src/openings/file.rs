//! Openings from a file: PDN games, or on each line a FEN or some moves.

use std::path::{Path, PathBuf};

use crownhead_pdn::{Fault, Reader, Transcript};
use crownhead_rules::notation::is_blank;
use crownhead_rules::{Game, History, fen};

use super::Openings;

const MAX_MEBIBYTES: usize = 32;
const MAX_OPENINGS: usize = 500_000;
/// A longer line is taken for a whole game and refused, unless the user gives a length.
const MAX_PLIES: usize = 30;

/// Why a file gives no openings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read openings from {}: {cause}", path.display())]
pub struct OpeningsError {
    path: PathBuf,
    cause: String,
}

impl<G: Game> Openings<G> {
    /// Reads the openings of a file of at most 32 MiB, in their order. The file holds PDN games, or
    /// on each line some moves or a FEN. Each opening is cut to `plies` if that is given; otherwise
    /// one of more than 30 plies is an error. One bad opening is an error for the whole file.
    pub fn read(
        game: &G,
        path: impl AsRef<Path>,
        plies: Option<usize>,
    ) -> Result<Openings<G>, OpeningsError> {
        let path = path.as_ref();
        let refuse = |cause: String| OpeningsError { path: path.to_owned(), cause };
        let text = crownhead_storage::text::read(path, MAX_MEBIBYTES)
            .map_err(|error| refuse(error.to_string()))?;
        let lines = if holds_fens(&text) {
            collect(game, fen_lines(&text).map(|line| read_fen(game, line)))
        } else {
            collect(game, read_games(game, &text, plies))
        };
        lines.map(Openings::given).map_err(refuse)
    }
}

fn read_games<G: Game>(
    game: &G,
    text: &str,
    plies: Option<usize>,
) -> impl Iterator<Item = Result<(u64, History<G>), String>> {
    // A file that marks where its games end may wrap them over lines.
    let first = Reader::new(text.as_bytes()).next();
    let has_end_marks = matches!(first, Some(Ok(first)) if first.has_end_mark());
    let reader = Reader::new(text.as_bytes());
    let reader = if has_end_marks { reader } else { reader.by_lines() };
    // A collection of games may hold forfeits, which have no moves to take an opening from.
    let games =
        reader.filter(move |it| plies.is_none() || !it.as_ref().is_ok_and(|it| it.is_empty()));
    games.map(move |transcript| {
        let transcript = transcript.map_err(|error| error.to_string())?;
        let line = transcript.line();
        let opening = first_moves(game, &transcript, plies.unwrap_or(usize::MAX));
        let opening = opening.map_err(|fault| fault.to_string())?;
        let length = opening.moves().len();
        if plies.is_none() && length > MAX_PLIES {
            let advice = "give --plies N to take the first N plies of each game";
            return Err(format!(
                "line {line}: {length} plies are a game, not an opening: {advice}"
            ));
        }
        Ok((line, opening))
    })
}

/// The first `plies` moves of a game. Later moves need not be legal, and are replayed only to tell
/// which of two captures was meant.
fn first_moves<G: Game>(
    game: &G,
    transcript: &Transcript,
    plies: usize,
) -> Result<History<G>, Fault> {
    let cut = transcript.cut(plies);
    let tree = cut.replay_as_tagged(game);
    let tree = tree.or_else(|fault| transcript.replay_as_tagged(game).map_err(|_| fault))?;
    Ok(cut.played(game, &tree))
}

/// The lines that are not blank, with their numbers and without their comments.
fn fen_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = text
        .lines()
        .map(|line| line.split(['#', '%']).next().unwrap_or_default().trim_matches(is_blank));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Whether the file is a list of FENs, judged by its first lines. A title or a bad FEN may be among
/// them.
fn holds_fens(text: &str) -> bool {
    let opens_like_a_fen = |line: &str| {
        let side = line.split_once(':').map(|(side, _)| side.trim_matches([' ', '"', '\'']));
        matches!(side, Some("W" | "w" | "B" | "b" | "?")) || fen::check_syntax(line).is_ok()
    };
    let mut head = fen_lines(text).take(8).take_while(|(_, line)| !line.contains(['[', '{']));
    let is_a_fen_tag = |line: &str| line.starts_with('[') && fen::check_syntax(line).is_ok();
    head.any(|(_, line)| opens_like_a_fen(line))
        || fen_lines(text).all(|(_, line)| is_a_fen_tag(line))
}

fn read_fen<G: Game>(game: &G, (line, text): (u64, &str)) -> Result<(u64, History<G>), String> {
    let position = fen::read(game, text).map_err(|error| {
        let is_text = fen::check_syntax(text).is_err();
        let advice =
            if is_text { " (give one FEN a line, and start a comment with #)" } else { "" };
        format!("line {line}: {error}{advice}")
    })?;
    Ok((line, History::new(game, position)))
}

/// Collects openings that come with their line numbers, and refuses any whose game is over.
fn collect<G: Game>(
    game: &G,
    entries: impl Iterator<Item = Result<(u64, History<G>), String>>,
) -> Result<Vec<History<G>>, String> {
    let mut openings = Vec::new();
    for entry in entries {
        let (line, opening) = entry?;
        if let Some(outcome) = opening.outcome(game) {
            let or_cut = if opening.moves().is_empty() {
                ""
            } else {
                ", or stop short of its end with --plies N"
            };
            return Err(format!(
                "line {line}: this game is over ({outcome}), so take it out{or_cut}"
            ));
        }
        if openings.len() == MAX_OPENINGS {
            return Err(format!("it holds more than {MAX_OPENINGS} openings"));
        }
        openings.push(opening);
    }
    if openings.is_empty() {
        return Err("it holds neither a PDN game nor a FEN".to_owned());
    }
    Ok(openings)
}
