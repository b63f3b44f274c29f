//! Openings from a file: PDN games, or one FEN a line.

use std::path::{Path, PathBuf};

use crownhead_pdn::Reader;
use crownhead_rules::notation::is_blank;
use crownhead_rules::{Game, History, fen};

use super::Openings;

const MOST_MEBIBYTES: usize = 32;
const MOST_OPENINGS: usize = 500_000;

/// Why a file gives no openings.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read openings from {}: {cause}", path.display())]
pub struct OpeningsError {
    path: PathBuf,
    cause: String,
}

impl<G: Game> Openings<G> {
    /// The openings of a file of at most 32 MiB, in its order: the main line of each PDN game, or a
    /// FEN on each line, where `#` or `%` starts a comment. One bad opening refuses the file.
    pub fn read(game: &G, path: impl AsRef<Path>) -> Result<Openings<G>, OpeningsError> {
        let path = path.as_ref();
        let refuse = |cause: String| OpeningsError { path: path.to_owned(), cause };
        let text = crownhead_files::text::read(path, MOST_MEBIBYTES)
            .map_err(|error| refuse(error.to_string()))?;
        let lines = if holds_fens(&text) {
            collect(game, fen_lines(&text).map(|line| read_fen(game, line)))
        } else {
            collect(
                game,
                Reader::new(text.as_bytes()).map(|transcript| {
                    let transcript = transcript.map_err(|error| error.to_string())?;
                    let record =
                        transcript.replay_as_tagged(game).map_err(|fault| fault.to_string())?;
                    Ok((transcript.line(), record.history))
                }),
            )
        };
        lines.map(Openings).map_err(refuse)
    }
}

/// The lines that say something, with their numbers and without their comments.
fn fen_lines(text: &str) -> impl Iterator<Item = (u64, &str)> {
    let lines = text
        .lines()
        .map(|line| line.split(['#', '%']).next().unwrap_or_default().trim_matches(is_blank));
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Whether the file is FENs. Its first lines tell, even if a title or a bad FEN is among them.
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

fn collect<G: Game>(
    game: &G,
    entries: impl Iterator<Item = Result<(u64, History<G>), String>>,
) -> Result<Vec<History<G>>, String> {
    let mut openings = Vec::new();
    for entry in entries {
        let (line, opening) = entry?;
        if let Some(outcome) = opening.outcome(game) {
            return Err(format!("line {line}: this game is over ({outcome}), so take it out"));
        }
        if openings.len() == MOST_OPENINGS {
            return Err(format!("it holds more than {MOST_OPENINGS} openings"));
        }
        openings.push(opening);
    }
    if openings.is_empty() {
        return Err("it holds neither a PDN game nor a FEN".to_owned());
    }
    Ok(openings)
}
