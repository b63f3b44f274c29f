//! A match, in which a Python function may be a player.

use std::path::PathBuf;
use std::sync::Arc;

use crownhead::arena::{OpeningsError, PlayerSpec, SearchOptions};
use crownhead::{History, Limits, Playable, Player, Random, SearchResult, Searcher};
use crownhead::{commands, with_game};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::board::{PyBoard, read_move};
use crate::errors;
use crate::long_call::{self, Caller};
use crate::model::PyModel;
use crate::rules::InternedGame;

enum Entrant {
    Named(Box<PlayerSpec>),
    Model(Py<PyModel>),
    Function(Arc<Py<PyAny>>),
}

impl Entrant {
    fn read(player: Bound<'_, PyAny>) -> PyResult<Entrant> {
        if let Ok(model) = player.cast::<PyModel>() {
            return Ok(Entrant::Model(model.clone().unbind()));
        }
        if player.is_callable() {
            return Ok(Entrant::Function(Arc::new(player.unbind())));
        }
        let text: String = player.extract()?;
        let spec = player.py().detach(|| text.parse()).map_err(errors::input)?;
        Ok(Entrant::Named(Box::new(spec)))
    }

    fn spec(&self) -> Option<&PlayerSpec> {
        match self {
            Entrant::Named(spec) => Some(spec),
            _ => None,
        }
    }

    fn rules(&self) -> Option<PyResult<&'static InternedGame>> {
        match self {
            Entrant::Named(spec) => {
                Some(spec.model()?.game().map(InternedGame::intern).map_err(errors::input))
            }
            Entrant::Model(model) => Some(Ok(model.get().rules)),
            Entrant::Function(_) => None,
        }
    }

    fn player<G: Playable>(
        &self,
        name: &str,
        rules: &'static InternedGame,
        game: &'static G,
        caller: &Caller,
    ) -> PyResult<Player<G>> {
        Ok(match self {
            Entrant::Named(spec) => Player::new(spec, game).map_err(errors::input)?.named(name),
            Entrant::Model(model) => {
                let model = model.get();
                model.check_rules(rules)?;
                Player::network(name, game, model.network.clone(), &SearchOptions::default())
            }
            Entrant::Function(function) => {
                let agent =
                    Agent { rules, game, function: function.clone(), caller: caller.clone() };
                Player::searching(name, Limits::default(), move || Box::new(agent.clone()))
            }
        })
    }
}

/// A Python function from a board to a move, as a searcher.
#[derive(Clone)]
struct Agent<G: 'static> {
    rules: &'static InternedGame,
    game: &'static G,
    function: Arc<Py<PyAny>>,
    caller: Caller,
}

impl<G: Playable> Searcher<G> for Agent<G> {
    fn new_game(&mut self) {}

    fn search(
        &mut self,
        history: &History<G>,
        _limits: &Limits,
        _random: &mut Random,
    ) -> Option<SearchResult<G::Move>> {
        let Agent { rules, game, function, .. } = self.clone();
        let history = history.clone();
        self.caller.ask(move |py| {
            let answer =
                function.bind(py).call1((PyBoard::from_history(rules, history.clone()),))?;
            let Ok(text) = answer.extract::<String>() else {
                let given = answer.repr()?;
                let cause = format!("a player must return one of board.legal_moves, not {given}");
                return Err(PyTypeError::new_err(cause));
            };
            read_move(game, &history, &text).map(SearchResult::new)
        })
    }
}

/// The keyword arguments of `crownhead.match`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct MatchRequest {
    game: Option<PathBuf>,
    games: Option<usize>,
    openings: Option<PathBuf>,
    plies: Option<usize>,
    seed: u64,
    threads: Option<usize>,
}

/// Plays a match, and returns the result as JSON.
#[pyfunction]
pub fn play_match(
    py: Python<'_>,
    players: [Bound<'_, PyAny>; 2],
    names: [String; 2],
    request: MatchRequest,
) -> PyResult<String> {
    let [first, second] = players.map(Entrant::read);
    let entrants = [first?, second?];
    let rules = match &request.game {
        Some(name) => InternedGame::named(name)?,
        None => entrants.iter().find_map(Entrant::rules).unwrap_or_else(|| {
            let specs = entrants.iter().filter_map(Entrant::spec);
            let implied = py.detach(|| commands::implied_game(request.openings.as_deref(), specs));
            implied.map(InternedGame::intern).map_err(errors::input)
        })?,
    };
    // A function that keeps state, or uses random numbers, must see one game after another.
    let has_function = entrants.iter().any(|entrant| matches!(entrant, Entrant::Function(_)));
    let threads = if has_function { Some(1) } else { request.threads };
    long_call::run(py, threads, move |caller| {
        with_game!(&rules.game, game => {
            let [first, second] =
                [0, 1].map(|seat| entrants[seat].player(&names[seat], rules, game, caller));
            play(game, &[first?, second?], &request, caller)
        })
    })
}

fn play<G: Playable>(
    game: &G,
    players: &[Player<G>; 2],
    request: &MatchRequest,
    caller: &Caller,
) -> PyResult<String> {
    let openings = request.openings.as_deref();
    let MatchRequest { plies, games, seed, .. } = *request;
    let arena = commands::arena(game, openings, plies, games, commands::DEFAULT_GAMES, seed);
    let refuse =
        |error: OpeningsError| errors::input(error.to_string().replace("--plies ", "plies="));
    let arena = arena.map_err(refuse)?.with_stop(caller.stop.clone());
    arena.notes(players).into_iter().for_each(|note| log(caller, "info", note));
    let players = players.each_ref();
    let tally = arena.play(players).map_err(errors::input)?;
    if let Some(cause) = players.into_iter().find_map(Player::disconnection) {
        return Err(errors::failure(cause));
    }
    let names = players.map(Player::name);
    if let Some(warning) = tally.warning_of_repeats(names) {
        log(caller, "warning", warning);
    }
    commands::match_json(game.name(), names, &tally, arena.openings(), seed)
        .map_err(errors::failure)
}

/// Logs the text at `level` with Python's logger `crownhead`.
fn log(caller: &Caller, level: &'static str, text: String) {
    caller.ask(move |py| {
        let logger = py.import("logging")?.call_method1("getLogger", ("crownhead",))?;
        logger.call_method1(level, (text,)).map(drop)
    });
}
