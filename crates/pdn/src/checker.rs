//! Checks that a file's games are legal, and reports which rules they follow.

use std::cmp::Reverse;
use std::fmt;

use crownhead_rules::{AnyGame, GAMES, GameInfo, with_game};

use crate::detection::MAX_SAMPLE;
use crate::replay::ReplayError;
use crate::{Fault, ReadError, Transcript, detect_game};

/// A survey buffers at most this many characters of games, which bounds its memory.
const MAX_SURVEY_CHARS: u64 = 2_000_000;

/// Replays the games of one file, and keeps count of the rules that they fit.
#[derive(Clone, Debug)]
pub struct Checker {
    candidates: Vec<Candidate>,
    /// Whether the caller chose the rules, so that tags are ignored and nothing is detected.
    is_fixed: bool,
    /// The index of the candidate for games whose tags name no rules. A survey sets it.
    detected: Option<usize>,
    legal_games: u64,
}

/// A set of rules that the file may follow.
#[derive(Clone, Debug)]
struct Candidate {
    game: AnyGame,
    /// How many of the games so far are legal under these rules.
    fitting: u64,
    /// How many of the games so far were read under these rules.
    chosen_for: u64,
}

/// A game that passed its check.
#[derive(Clone, Debug)]
pub struct LegalGame<'a> {
    /// The rules under which it is legal.
    pub game: &'a AnyGame,
    /// An ambiguous capture in a finished game, if the later moves are legal either way.
    pub warning: Option<Fault>,
}

/// Which rules the legal games of a file follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fit<'a> {
    /// Each of the named rules fits every game. The first is the best guess.
    All(Vec<&'a str>),
    /// No rules fit every game. Each name comes with the number of games read under it.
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
                let counts = Vec::from_iter(counts).join(", ");
                write!(formatter, "read {counts} (no one game fits all: --game shows why)")
            }
        }
    }
}

impl Checker {
    /// Checks every game under these rules, whatever its tags say.
    pub fn new(game: AnyGame) -> Checker {
        Checker::with_candidates([game], true)
    }

    /// Checks a game under the rules that its tags name, or else under the built-in game that
    /// fits the file: see [`Checker::survey`].
    pub fn detecting() -> Checker {
        Checker::with_candidates(GAMES.iter().map(GameInfo::game), false)
    }

    fn with_candidates(games: impl IntoIterator<Item = AnyGame>, is_fixed: bool) -> Checker {
        let candidate = |game| Candidate { game, fitting: 0, chosen_for: 0 };
        let candidates = games.into_iter().map(candidate).collect();
        Checker { candidates, is_fixed, detected: None, legal_games: 0 }
    }

    /// Detects from a file's first games the rules of all games whose tags name none, so that a
    /// typo in one game is reported as a fault and not read under other rules. Returns all of
    /// `games`. Without a survey, the rules are detected for each game separately.
    pub fn survey<I>(&mut self, games: I) -> impl Iterator<Item = I::Item> + use<I>
    where
        I: Iterator<Item = Result<Transcript, ReadError>>,
    {
        let mut games = games.fuse();
        let mut buffered = Vec::new();
        let mut size = 0;
        while !self.is_fixed && buffered.len() < MAX_SAMPLE && size < MAX_SURVEY_CHARS {
            let Some(game) = games.next() else { break };
            size += game.as_ref().map_or(0, |transcript| transcript.characters);
            buffered.push(game);
        }
        self.detected = Some(self.detect(buffered.iter().flatten()));
        buffered.into_iter().chain(games)
    }

    fn detect<'a>(&self, games: impl Iterator<Item = &'a Transcript> + Clone) -> usize {
        let names = Vec::from_iter(self.candidates.iter().map(|candidate| candidate.game.name()));
        let legality = |index: usize, transcript: &Transcript| {
            let candidate = &self.candidates[index];
            with_game!(&candidate.game, game => transcript.legality(game))
        };
        detect_game(&names, games, legality).expect("there is a candidate")
    }

    /// Replays the main line under the chosen, tagged or detected rules.
    pub fn check(&mut self, transcript: &Transcript) -> Result<LegalGame<'_>, Fault> {
        let named = if self.is_fixed { None } else { transcript.named_game()? };
        let index_of = |name| self.candidates.iter().position(|it| it.game.name() == name);
        let chosen = match (named.and_then(index_of), self.detected) {
            _ if self.is_fixed => 0,
            (Some(index), _) | (None, Some(index)) => index,
            (None, None) => self.detect(std::iter::once(transcript)),
        };
        let check =
            |index: usize| with_game!(&self.candidates[index].game, game => transcript.check(game));
        let is_guessed = !self.is_fixed && named.is_none();
        let others = (0..self.candidates.len()).filter(|&index| is_guessed && index != chosen);
        let fitting: Vec<_> = others.filter(|&index| check(index).is_ok()).collect();
        let warning = check(chosen).map_err(|ReplayError { fault, .. }| {
            let hint = match fitting.first().map(|&index| self.candidates[index].game.name()) {
                Some(name) => format!("; if the file is {name}, in which it is legal, give --game"),
                None if is_guessed => "; no other built-in game fits either".to_owned(),
                None => String::new(),
            };
            transcript.fault(fault.line, fault.message + &hint)
        })?;
        self.legal_games += 1;
        self.candidates[chosen].chosen_for += 1;
        for index in fitting.into_iter().chain([chosen]) {
            self.candidates[index].fitting += 1;
        }
        Ok(LegalGame { game: &self.candidates[chosen].game, warning })
    }

    /// Which rules fit the legal games so far, if there were any.
    pub fn fit(&self) -> Option<Fit<'_>> {
        if self.legal_games == 0 {
            return None;
        }
        let mut fitting_all =
            Vec::from_iter(self.candidates.iter().filter(|it| it.fitting == self.legal_games));
        fitting_all.sort_by_key(|candidate| Reverse(candidate.chosen_for));
        let names: Vec<_> = fitting_all.iter().map(|candidate| candidate.game.name()).collect();
        if !names.is_empty() {
            return Some(Fit::All(names));
        }
        let used = self.candidates.iter().filter(|candidate| candidate.chosen_for > 0);
        Some(Fit::Mixed(used.map(|it| (it.game.name(), it.chosen_for)).collect()))
    }
}
