//! `crownhead.Board`. Its doc comments are Python's docstrings.

use std::any::Any;
use std::path::PathBuf;

use crownhead::{Game, History, Outcome, Side, Square, fen, notation, with_game};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::diagram;
use crate::errors::{self, IllegalMoveError};
use crate::rules::InternedGame;

/// The PettingZoo environment offers at most this many routes for one move.
const MAX_ROUTES: usize = 64;

/// A game in progress: a position, and the moves that led to it.
///
/// `game` is a game's name, a config's path, or a model or a run for its rules. `fen` is the
/// position to start from. Two boards are equal if their rules and their positions are.
#[pyclass(name = "Board", module = "crownhead")]
pub struct PyBoard {
    pub rules: &'static InternedGame,
    /// A `History<G>` of the game in `rules`. Its type is erased, since a class cannot be generic.
    history: Box<dyn Any + Send + Sync>,
}

/// A move's name, the squares that it visits and those that it captures on. Squares are indices
/// into `Board.squares`.
type Route = (String, Vec<usize>, Vec<usize>);

impl PyBoard {
    pub fn from_history<G: Game>(rules: &'static InternedGame, history: History<G>) -> PyBoard {
        PyBoard { rules, history: Box::new(history) }
    }

    fn from_fen(rules: &'static InternedGame, text: Option<&str>) -> PyResult<PyBoard> {
        with_game!(&rules.game, game => {
            let start = text.map_or(Ok(game.start()), |text| fen::read(game, text));
            Ok(PyBoard::from_history(rules, History::new(game, start.map_err(errors::input)?)))
        })
    }

    pub fn history<G: Game>(&self, _game: &G) -> &History<G> {
        self.history.downcast_ref().expect("the history is of the rules' game")
    }

    fn history_mut<G: Game>(&mut self, _game: &G) -> &mut History<G> {
        self.history.downcast_mut().expect("the history is of the rules' game")
    }
}

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (game = PathBuf::from("english"), fen = None))]
    #[pyo3(text_signature = "(game='english', fen=None)")]
    fn new(game: PathBuf, fen: Option<&str>) -> PyResult<PyBoard> {
        PyBoard::from_fen(InternedGame::named(&game)?, fen)
    }

    /// The game's name.
    #[getter]
    fn game(&self) -> &'static str {
        self.rules.game.name()
    }

    /// The position as a FEN.
    #[getter]
    fn fen(&self) -> String {
        with_game!(&self.rules.game, game => fen::write(game, self.history(game).position()))
    }

    /// "black" or "white".
    #[getter]
    fn to_move(&self) -> &'static str {
        side_name(with_game!(&self.rules.game, game => game.to_move(self.history(game).position())))
    }

    /// The winner, "black" or "white"; or "draw"; or None while the game goes on.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        Some(match with_game!(&self.rules.game, game => self.history(game).outcome(game))? {
            Outcome::Win(side) => side_name(side),
            Outcome::Draw => "draw",
        })
    }

    /// The names of the legal moves, and none once the game is over.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> Vec<Bound<'py, PyString>> {
        let mut names = Vec::new();
        with_game!(&self.rules.game, game => {
            let history = self.history(game);
            let moves = history.turn(game).unwrap_or_default();
            self.rules.append_move_names(py, game, history.position(), &moves, &mut names);
        });
        names
    }

    /// The moves that have been played, in order.
    #[getter]
    fn move_stack(&self) -> Vec<String> {
        with_game!(&self.rules.game, game => {
            let history = self.history(game);
            notation::write_line(game, &history.positions()[0], history.moves())
        })
    }

    /// Each played square's name, with its file and its rank, counted from 0 at the bottom left.
    #[getter]
    fn squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let grid = with_game!(&self.rules.game, game => game.grid());
        let coordinates = PyDict::new(py);
        for &square in grid.squares() {
            coordinates.set_item(grid.name(square), (square.file, square.rank))?;
        }
        Ok(coordinates)
    }

    /// The piece on each square that has one: "b" or "w" for a man, "B" or "W" for a king.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        with_game!(&self.rules.game, game => {
            for (square, piece) in game.setup(self.history(game).position()).pieces {
                pieces.set_item(game.grid().name(square), piece.letter())?;
            }
        });
        Ok(pieces)
    }

    /// Whether the game has ended, by any rule.
    fn is_game_over(&self) -> bool {
        self.result().is_some()
    }

    /// Plays a move, such as "11-15". An illegal move raises IllegalMoveError, and changes nothing.
    fn push(&mut self, r#move: &str) -> PyResult<()> {
        with_game!(&self.rules.game, game => {
            let history = self.history_mut(game);
            history.play(game, read_move(game, history, r#move)?);
        });
        Ok(())
    }

    /// Takes back the last move, and returns it. Raises IndexError if there is none.
    fn pop(&mut self) -> PyResult<String> {
        with_game!(&self.rules.game, game => {
            let history = self.history_mut(game);
            let empty = || PyIndexError::new_err("no move has been played");
            let played = history.undo().ok_or_else(empty)?;
            Ok(notation::write(game, history.position(), played))
        })
    }

    /// An independent copy of the board, with the same moves.
    fn copy(&self) -> PyBoard {
        let rules = self.rules;
        with_game!(&rules.game, game => PyBoard::from_history(rules, self.history(game).clone()))
    }

    fn _starting_from(&self, fen: Option<&str>) -> PyResult<PyBoard> {
        PyBoard::from_fen(self.rules, fen)
    }

    fn _routes(&self) -> Vec<Route> {
        with_game!(&self.rules.game, game => routes(game, self.history(game)))
    }

    fn _repr_svg_(&self) -> String {
        with_game!(&self.rules.game, game => diagram::svg(game, self.history(game)))
    }

    fn __str__(&self) -> String {
        with_game!(&self.rules.game, game => diagram::text(game, self.history(game).position()))
    }

    fn __repr__(&self) -> String {
        format!("Board('{}', fen='{}')", self.game(), self.fen())
    }

    fn __eq__(&self, other: &PyBoard) -> bool {
        self.rules == other.rules
            && with_game!(&self.rules.game, game => {
                self.history(game).position() == other.history(game).position()
            })
    }

    fn __copy__(&self) -> PyBoard {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> PyBoard {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let restore = py.import("crownhead._native")?.getattr("restore_board")?;
        let start = with_game!(&self.rules.game, game => {
            fen::write_with_counts(game, &self.history(game).positions()[0])
        });
        Ok((restore, (self.rules.stored()?, start, self.move_stack())))
    }
}

/// The arguments of [`restore_board`]. Users keep pickles, so its name and these must not change.
type Pickled = (String, String, Vec<String>);

#[pyfunction]
pub fn restore_board(rules: &str, start: &str, moves: Vec<String>) -> PyResult<PyBoard> {
    let mut board = PyBoard::from_fen(InternedGame::restore(rules)?, Some(start))?;
    moves.iter().try_for_each(|played| board.push(played))?;
    Ok(board)
}

pub fn read_move<G: Game>(game: &G, history: &History<G>, text: &str) -> PyResult<G::Move> {
    let refuse = |cause: String| {
        let shown: String = text.escape_debug().take(40).collect();
        let position = fen::write(game, history.position());
        IllegalMoveError::new_err(format!("cannot play '{shown}' in {position}: {cause}"))
    };
    if let Some(outcome) = history.outcome(game) {
        return Err(refuse(format!("the game is over: {outcome}")));
    }
    notation::read(game, history.position(), text).map_err(|error| refuse(error.to_string()))
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Black => "black",
        Side::White => "white",
    }
}

fn routes<G: Game>(game: &G, history: &History<G>) -> Vec<Route> {
    if history.outcome(game).is_some() {
        return Vec::new();
    }
    let index = |&square: &Square| game.grid().number(square).map(|number| number - 1);
    let indices = |squares: &[Square]| squares.iter().filter_map(index).collect();
    let mut all = Vec::new();
    for (played, name) in notation::write_all(game, history.position()) {
        for route in game.routes(history.position(), played, &[], MAX_ROUTES) {
            all.push((name.clone(), indices(&route.squares), indices(&route.captured)));
        }
    }
    all
}
