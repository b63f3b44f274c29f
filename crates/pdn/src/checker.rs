//! Checking a file's games, and finding out which game they are.

use std::cmp::Reverse;
use std::fmt;

use crownhead_rules::{AnyGame, GAMES, GameInfo, with_game};

use crate::replay::Stop;
use crate::vote::VOTERS;
use crate::{Fault, ReadError, Transcript, usual_game};

/// The most characters of games that a survey holds back, which bounds its memory.
const MAX_HELD: u64 = 2_000_000;

/// Replays the games of one file, and keeps count of the rules that they fit.
#[derive(Clone, Debug)]
pub struct Checker {
    candidates: Vec<Candidate>,
    is_told: bool,
    /// The candidate for the games that name no rules, once the file has been surveyed.
    usual: Option<usize>,
    legal: u64,
}

#[derive(Clone, Debug)]
struct Candidate {
    game: AnyGame,
    /// How many of the games so far are legal under these rules.
    fits: u64,
    /// How many were read under them.
    taken: u64,
}

/// A game that passed its check.
#[derive(Clone, Debug)]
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
    /// No rules fit them all: here is how many games were read under each.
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

    /// Checks a game under the rules that its tags name, or else under the built-in game that
    /// fits the file: see [`Checker::survey`].
    pub fn detecting() -> Checker {
        Checker::among(GAMES.iter().map(GameInfo::game), false)
    }

    fn among(games: impl IntoIterator<Item = AnyGame>, is_told: bool) -> Checker {
        let candidate = |game| Candidate { game, fits: 0, taken: 0 };
        Checker {
            candidates: games.into_iter().map(candidate).collect(),
            is_told,
            usual: None,
            legal: 0,
        }
    }

    /// Reads a file's first games to settle the rules of all that name none, so that a slip in one
    /// is a fault and not another game. Gives back all the file's games. Without this, each game is
    /// taken for a file of its own.
    pub fn survey<I>(&mut self, games: I) -> impl Iterator<Item = I::Item> + use<I>
    where
        I: Iterator<Item = Result<Transcript, ReadError>>,
    {
        let mut games = games.fuse();
        let mut held = Vec::new();
        let mut size = 0;
        while !self.is_told && held.len() < VOTERS && size < MAX_HELD {
            let Some(game) = games.next() else { break };
            size += game.as_ref().map_or(0, |transcript| transcript.characters);
            held.push(game);
        }
        self.usual = Some(self.usual_for(held.iter().flatten()));
        held.into_iter().chain(games)
    }

    fn usual_for<'a>(&self, games: impl Iterator<Item = &'a Transcript> + Clone) -> usize {
        let names = Vec::from_iter(self.candidates.iter().map(|candidate| candidate.game.name()));
        let reach = |place: usize, transcript: &Transcript| with_game!(&self.candidates[place].game, game => transcript.reach(game));
        usual_game(&names, games, reach).expect("there is a candidate")
    }

    /// Replays the main line under the rules that the game has in its file.
    pub fn check(&mut self, transcript: &Transcript) -> Result<Legal<'_>, Fault> {
        let named = if self.is_told { None } else { transcript.named_game()? };
        let place_of = |name| self.candidates.iter().position(|it| it.game.name() == name);
        let own = match (named.and_then(place_of), self.usual) {
            _ if self.is_told => 0,
            (Some(place), _) | (None, Some(place)) => place,
            (None, None) => self.usual_for(std::iter::once(transcript)),
        };
        let check =
            |place: usize| with_game!(&self.candidates[place].game, game => transcript.check(game));
        let is_guessed = !self.is_told && named.is_none();
        let others = (0..self.candidates.len()).filter(|&place| is_guessed && place != own);
        let fitting: Vec<_> = others.filter(|&place| check(place).is_ok()).collect();
        let warning = check(own).map_err(|Stop { fault, .. }| {
            let hint = match fitting.first().map(|&place| self.candidates[place].game.name()) {
                Some(name) => format!("; if the file is {name}, in which it is legal, give --game"),
                None if is_guessed => "; no other built-in game fits either".to_owned(),
                None => String::new(),
            };
            transcript.fault(fault.line, fault.message + &hint)
        })?;
        self.legal += 1;
        self.candidates[own].taken += 1;
        for place in fitting.into_iter().chain([own]) {
            self.candidates[place].fits += 1;
        }
        Ok(Legal { game: &self.candidates[own].game, warning })
    }

    /// Which rules fit the legal games so far, if there were any.
    pub fn fit(&self) -> Option<Fit<'_>> {
        if self.legal == 0 {
            return None;
        }
        let mut fitting_all =
            Vec::from_iter(self.candidates.iter().filter(|it| it.fits == self.legal));
        fitting_all.sort_by_key(|candidate| Reverse(candidate.taken));
        let names: Vec<_> = fitting_all.iter().map(|candidate| candidate.game.name()).collect();
        if !names.is_empty() {
            return Some(Fit::All(names));
        }
        let taken = self.candidates.iter().filter(|candidate| candidate.taken > 0);
        Some(Fit::Mixed(taken.map(|candidate| (candidate.game.name(), candidate.taken)).collect()))
    }
}
