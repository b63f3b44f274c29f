//! A game, made once for all its boards and models, with its moves' names as Python strings.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crownhead::SearchHints;
use crownhead::{AnyGame, Game, Square, commands, notation};
use pyo3::prelude::*;
use pyo3::types::PyString;
use rustc_hash::FxHashMap;

use crate::errors;

static KNOWN: Mutex<Vec<&'static Rules>> = Mutex::new(Vec::new());

pub struct Rules {
    pub game: AnyGame,
    names: Mutex<FxHashMap<Spelling, Py<PyString>>>,
}

/// All that a move's name depends on, unless another move has the same ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Spelling {
    ends: Option<(Square, Square)>,
    captures: bool,
}

impl Rules {
    pub fn of(game: AnyGame) -> &'static Rules {
        let mut known = lock(&KNOWN);
        if let Some(rules) = known.iter().find(|rules| rules.game == game) {
            return rules;
        }
        let rules = Box::leak(Box::new(Rules { game, names: Mutex::default() }));
        known.push(rules);
        rules
    }

    /// A GAME, as the commands take it.
    pub fn named(name: &Path) -> PyResult<&'static Rules> {
        let is_built_in = |rules: &&Rules| {
            rules.game.variant().is_none() && name.as_os_str() == rules.game.name()
        };
        let known = lock(&KNOWN).iter().copied().find(is_built_in);
        match known {
            Some(rules) => Ok(rules),
            None => Ok(Rules::of(commands::game(&name.to_string_lossy()).map_err(errors::input)?)),
        }
    }

    /// The rules as a pickle holds them: a built-in game's name, or a variant as JSON.
    pub fn stored(&self) -> PyResult<String> {
        match self.game.variant() {
            Some(variant) => serde_json::to_string(variant).map_err(errors::failure),
            None => Ok(self.game.name().to_owned()),
        }
    }

    pub fn restore(stored: &str) -> PyResult<&'static Rules> {
        let game = if stored.starts_with('{') {
            let variant = serde_json::from_str(stored).map_err(errors::input)?;
            AnyGame::from_variant(&variant).map_err(errors::input)?
        } else {
            AnyGame::named(stored).map_err(errors::input)?
        };
        Ok(Rules::of(game))
    }

    /// Appends the names of all the legal `moves` of a position. Making a string takes longer than
    /// finding a move, so each is made once.
    pub fn name_all<'py, G: Game>(
        &self,
        py: Python<'py>,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        names: &mut Vec<Bound<'py, PyString>>,
    ) {
        let captures = |played| {
            game.search_hints().is_capture(played)
                || game.search_hints().is_optional_capture(played)
        };
        let mut known = lock(&self.names);
        // Captures come first in the list, and only they share their ends with another move.
        let may_have_twins = moves.first().is_some_and(|&first| captures(first));
        if may_have_twins && has_twins(game, position, moves) {
            let named = notation::write_all(game, position);
            return names.extend(named.iter().map(|(_, name)| PyString::new(py, name)));
        }
        names.extend(moves.iter().map(|&played| {
            let spelling =
                Spelling { ends: game.ends(position, played), captures: captures(played) };
            let write = || PyString::intern(py, &notation::write(game, position, played)).unbind();
            known.entry(spelling).or_insert_with(write).bind(py).clone()
        }));
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        std::ptr::eq(self, other)
    }
}

fn has_twins<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> bool {
    let ends = |&played: &G::Move| game.ends(position, played);
    let has_earlier_twin =
        |(place, played)| moves[..place].iter().any(|earlier| ends(earlier) == ends(played));
    moves.iter().enumerate().any(has_earlier_twin)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
