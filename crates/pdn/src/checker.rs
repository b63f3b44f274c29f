//! Checking a file's games, and finding out which game they are.

use std::cmp::Reverse;
use std::fmt;

use crownhead_rules::{AnyGame, GAMES, with_game};

use crate::{Fault, Transcript};

/// Replays the games of one file, and keeps count of the rules that they fit.
#[derive(Clone, Debug)]
pub struct Checker {
    candidates: Vec<Candidate>,
    is_told: bool,
    legal: u64,
}

#[derive(Clone, Debug)]
struct Candidate {
    game: AnyGame,
    /// How many of the games so far are legal under these rules.
    fits: u64,
    /// How many are legal under no earlier candidate.
    fits_first: u64,
}

/// A game that passed its check.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Legal<'a> {
    /// The rules under which it is legal.
    pub game: &'a AnyGame,
    /// A move of this finished game that fits two captures, both of them legal to the end.
    pub warning: Option<Fault>,
}

/// Which rules the legal games of a file follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit<'a> {
    /// Each of these fits them all. The first is the one to take.
    All(Vec<&'a str>),
    /// No rules fit them all: here is how many games each was the first to fit.
    Mixed(Vec<(&'a str, u64)>),
}

impl fmt::Display for Fit<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fit::All(names) => match names.split_first() {
                Some((first, [])) => write!(formatter, "read as {first}"),
                Some((first, others)) => {
                    write!(formatter, "read as {first} (also fits {})", others.join(", "))
                }
                None => Ok(()),
            },
            Fit::Mixed(counts) => {
                let counts = counts.iter().map(|(name, count)| format!("{count} as {name}"));
                write!(
                    formatter,
                    "read {} (no one game fits all: --game shows why)",
                    Vec::from_iter(counts).join(", ")
                )
            }
        }
    }
}

impl Checker {
    /// Checks every game under these rules, whatever its tags say.
    pub fn of(game: AnyGame) -> Checker {
        Checker::among([game], true)
    }

    /// Checks a game under the rules that its tags name, or else under each built-in game's.
    pub fn detecting() -> Checker {
        Checker::among(GAMES.iter().filter_map(|entry| AnyGame::named(entry.name).ok()), false)
    }

    fn among(games: impl IntoIterator<Item = AnyGame>, is_told: bool) -> Checker {
        let candidate = |game| Candidate { game, fits: 0, fits_first: 0 };
        Checker { candidates: games.into_iter().map(candidate).collect(), is_told, legal: 0 }
    }

    /// Finds the first game under which the main line is legal. If there is none, the fault is
    /// that of the likeliest game: the one that fits the file best so far, unless it fails at once.
    pub fn check(&mut self, transcript: &Transcript) -> Result<Legal<'_>, Fault> {
        let named = if self.is_told { None } else { transcript.named_game()? };
        let mut fitting = Vec::new();
        let mut stops = Vec::new();
        for (index, candidate) in self.candidates.iter().enumerate() {
            if named.is_none_or(|name| name == candidate.game.name()) {
                match with_game!(&candidate.game, game => transcript.check(game)) {
                    Ok(doubt) => fitting.push((index, doubt)),
                    Err(stop) => stops.push((candidate.fits, stop)),
                }
            }
        }
        let Some((first, warning)) = fitting.first().cloned() else {
            let others = if stops.len() > 1 { "; no other built-in game fits either" } else { "" };
            let (_, likeliest) = stops
                .into_iter()
                .min_by_key(|(fits, stop)| Reverse((stop.progress > 1, *fits, stop.progress)))
                .expect("a game that tags name is among the candidates");
            return Err(transcript.fault(likeliest.fault.line, likeliest.fault.message + others));
        };
        self.legal += 1;
        self.candidates[first].fits_first += 1;
        for (index, _) in fitting {
            self.candidates[index].fits += 1;
        }
        Ok(Legal { game: &self.candidates[first].game, warning })
    }

    /// Which rules fit the legal games so far, if there were any.
    pub fn fit(&self) -> Option<Fit<'_>> {
        if self.legal == 0 {
            return None;
        }
        let fitting_all = self.candidates.iter().filter(|candidate| candidate.fits == self.legal);
        let names: Vec<_> = fitting_all.map(|candidate| candidate.game.name()).collect();
        if !names.is_empty() {
            return Some(Fit::All(names));
        }
        let taken = self.candidates.iter().filter(|candidate| candidate.fits_first > 0);
        Some(Fit::Mixed(taken.map(|taken| (taken.game.name(), taken.fits_first)).collect()))
    }
}
