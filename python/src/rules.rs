//! Interns games, so that all the boards and models of a game share one copy of its rules.

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crownhead::{AnyGame, Game, SearchHints, Square, commands, notation};
use pyo3::prelude::*;
use pyo3::types::PyString;
use rustc_hash::FxHashMap;

use crate::errors;

static INTERNED: Mutex<Vec<&'static InternedGame>> = Mutex::new(Vec::new());

/// A game that is never freed, with a cache of its moves' names as Python strings.
pub struct InternedGame {
    pub game: AnyGame,
    names: Mutex<FxHashMap<NameKey, Py<PyString>>>,
}

/// All that a move's name depends on, unless another move has the same ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct NameKey {
    ends: Option<(Square, Square)>,
    captures: bool,
}

impl InternedGame {
    pub fn intern(game: AnyGame) -> &'static InternedGame {
        let mut known = lock(&INTERNED);
        if let Some(rules) = known.iter().find(|rules| rules.game == game) {
            return rules;
        }
        let rules = Box::leak(Box::new(InternedGame { game, names: Mutex::default() }));
        known.push(rules);
        rules
    }

    /// Reads a GAME as the commands do: a name, a config, a model file or a run folder.
    pub fn named(name: &Path) -> PyResult<&'static InternedGame> {
        let is_built_in = |rules: &&InternedGame| {
            rules.game.variant().is_none() && name.as_os_str() == rules.game.name()
        };
        let known = lock(&INTERNED).iter().copied().find(is_built_in);
        if let Some(rules) = known {
            return Ok(rules);
        }
        commands::game(&name.to_string_lossy()).map(InternedGame::intern).map_err(errors::input)
    }

    /// The rules as a pickle holds them: a built-in game's name, or a variant as JSON.
    pub fn stored(&self) -> PyResult<String> {
        match self.game.variant() {
            Some(variant) => serde_json::to_string(variant).map_err(errors::failure),
            None => Ok(self.game.name().to_owned()),
        }
    }

    pub fn restore(stored: &str) -> PyResult<&'static InternedGame> {
        let game = if stored.starts_with('{') {
            let variant = serde_json::from_str(stored).map_err(errors::input)?;
            AnyGame::from_variant(&variant).map_err(errors::input)?
        } else {
            AnyGame::named(stored).map_err(errors::input)?
        };
        Ok(InternedGame::intern(game))
    }

    /// Appends the names of all the legal `moves` of a position. Making a string takes longer than
    /// finding a move, so each is made once.
    pub fn append_move_names<'py, G: Game>(
        &self,
        py: Python<'py>,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        names: &mut Vec<Bound<'py, PyString>>,
    ) {
        let captures = |played| {
            game.search_hints().is_compulsory_capture(played)
                || game.search_hints().is_optional_capture(played)
        };
        let mut known = lock(&self.names);
        // Captures come first in the list, and only they share their ends with another move.
        let may_share_ends = moves.first().is_some_and(|&first| captures(first));
        if may_share_ends && has_moves_with_same_ends(game, position, moves) {
            let named = notation::write_all(game, position);
            return names.extend(named.iter().map(|(_, name)| PyString::new(py, name)));
        }
        names.extend(moves.iter().map(|&played| {
            let key = NameKey { ends: game.ends(position, played), captures: captures(played) };
            let write = || PyString::intern(py, &notation::write(game, position, played)).unbind();
            known.entry(key).or_insert_with(write).bind(py).clone()
        }));
    }
}

impl PartialEq for InternedGame {
    fn eq(&self, other: &InternedGame) -> bool {
        std::ptr::eq(self, other)
    }
}

fn has_moves_with_same_ends<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> bool {
    let ends = |&played: &G::Move| game.ends(position, played);
    let repeats_earlier_ends =
        |(index, played)| moves[..index].iter().any(|earlier| ends(earlier) == ends(played));
    moves.iter().enumerate().any(repeats_earlier_ends)
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
