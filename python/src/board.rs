//! `crownhead.Board`. Its doc comments are Python's docstrings.

use std::any::Any;
use std::path::PathBuf;

use crownhead::{Game, History, Outcome, Side, Square, fen, notation, with_game};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::diagram;
use crate::errors::{self, IllegalMoveError};
use crate::rules::Rules;

/// The most ways of making one move that an environment offers.
const MAX_ROUTES: usize = 64;

/// A game in progress: a position, and the moves that led to it.
///
/// `game` is a game's name, a config's path, or a model or a run for its rules. `fen` is the
/// position to start from. Two boards are equal if their rules and their positions are.
#[pyclass(module = "crownhead")]
pub struct Board {
    pub rules: &'static Rules,
    /// A `History` of the game inside the rules.
    history: Box<dyn Any + Send + Sync>,
}

/// A move's name, the squares that it stands on and those that it captures on, as places in
/// `Board.squares`.
type Route = (String, Vec<usize>, Vec<usize>);

impl Board {
    pub fn of<G: Game>(rules: &'static Rules, history: History<G>) -> Board {
        Board { rules, history: Box::new(history) }
    }

    fn starting(rules: &'static Rules, text: Option<&str>) -> PyResult<Board> {
        with_game!(&rules.game, game => {
            let start = text.map_or(Ok(game.start()), |text| fen::read(game, text));
            Ok(Board::of(rules, History::new(game, start.map_err(errors::input)?)))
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
impl Board {
    #[new]
    #[pyo3(signature = (game = PathBuf::from("english"), fen = None))]
    #[pyo3(text_signature = "(game='english', fen=None)")]
    fn new(game: PathBuf, fen: Option<&str>) -> PyResult<Board> {
        Board::starting(Rules::named(&game)?, fen)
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
        word(with_game!(&self.rules.game, game => game.to_move(self.history(game).position())))
    }

    /// The winner, "black" or "white"; or "draw"; or None while the game goes on.
    #[getter]
    fn result(&self) -> Option<&'static str> {
        Some(match with_game!(&self.rules.game, game => self.history(game).outcome(game))? {
            Outcome::Win(side) => word(side),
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
            self.rules.name_all(py, game, history.position(), &moves, &mut names);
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
        let places = PyDict::new(py);
        for &square in grid.squares() {
            places.set_item(grid.name(square), (square.file, square.rank))?;
        }
        Ok(places)
    }

    /// The piece on each square that has one: "b" or "w" for a man, "B" or "W" for a king.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        with_game!(&self.rules.game, game => {
            for (square, piece) in game.setup(self.history(game).position()).pieces {
                pieces.set_item(game.grid().name(square), diagram::letter(piece))?;
            }
        });
        Ok(pieces)
    }

    /// Whether the game has ended, by any rule.
    fn is_game_over(&self) -> bool {
        self.result().is_some()
    }

    /// Plays a move, such as "11-15". Raises IllegalMoveError, and changes nothing, if it is not legal.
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
            let played = history.undo().ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
            Ok(notation::write(game, history.position(), played))
        })
    }

    /// A board of its own, with the same moves.
    fn copy(&self) -> Board {
        with_game!(&self.rules.game, game => Board::of(self.rules, self.history(game).clone()))
    }

    fn _starting_from(&self, fen: Option<&str>) -> PyResult<Board> {
        Board::starting(self.rules, fen)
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

    fn __eq__(&self, other: &Board) -> bool {
        self.rules == other.rules
            && with_game!(&self.rules.game, game => {
                self.history(game).position() == other.history(game).position()
            })
    }

    fn __copy__(&self) -> Board {
        self.copy()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Board {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickled)> {
        let restore = py.import("crownhead._native")?.getattr("restore_board")?;
        let start = with_game!(&self.rules.game, game => {
            fen::write_whole(game, &self.history(game).positions()[0])
        });
        Ok((restore, (self.rules.stored()?, start, self.move_stack())))
    }
}

/// The arguments of [`restore_board`]. Users keep pickles, so neither may change.
type Pickled = (String, String, Vec<String>);

#[pyfunction]
pub fn restore_board(rules: &str, start: &str, moves: Vec<String>) -> PyResult<Board> {
    let mut board = Board::starting(Rules::restore(rules)?, Some(start))?;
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

fn word(side: Side) -> &'static str {
    match side {
        Side::Black => "black",
        Side::White => "white",
    }
}

fn routes<G: Game>(game: &G, history: &History<G>) -> Vec<Route> {
    if history.outcome(game).is_some() {
        return Vec::new();
    }
    let place = |&square: &Square| game.grid().number(square).map(|number| number - 1);
    let places = |squares: &[Square]| squares.iter().filter_map(place).collect();
    let mut all = Vec::new();
    for (played, name) in notation::write_all(game, history.position()) {
        for route in game.routes(history.position(), played, &[], MAX_ROUTES) {
            all.push((name.clone(), places(&route.squares), places(&route.captured)));
        }
    }
    all
}
