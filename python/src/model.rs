//! The compiled part of `crownhead.Model`: loading, evaluating and searching.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use crownhead::arena::analysis::Analyst;
use crownhead::arena::{PlayerError, SearchOptions};
use crownhead::net::Inference;
use crownhead::{History, Model, Network, Playable, Player, commands, models, with_game};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};

use crate::batch::BoardBatch;
use crate::board::PyBoard;
use crate::rules::InternedGame;
use crate::{errors, long_call};

/// Boards are evaluated this many at a time without the GIL, with a check for Ctrl-C in between.
const BATCH_SIZE: usize = 512;

#[pyclass(name = "Model", frozen, module = "crownhead._native")]
pub struct PyModel {
    pub rules: &'static InternedGame,
    pub network: Arc<Network>,
    /// The model as a file, for pickles. The file that it was read from may have changed since.
    file: Cow<'static, [u8]>,
}

/// Each board's chances as three `f32`s, and its policy.
type Evaluations<'py> = (Bound<'py, PyByteArray>, Vec<Bound<'py, PyDict>>);

#[pymethods]
impl PyModel {
    /// Loads a model. A model on disk takes precedence over a bundled one of the same name.
    #[new]
    fn load(py: Python<'_>, name: PathBuf) -> PyResult<PyModel> {
        py.detach(|| {
            let is_config = name.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
            let is_a_word = name.components().count() == 1 && name.extension().is_none();
            let is_model = name.is_file() || name.join(Model::FILE_NAME).exists();
            if is_config || (is_a_word && !is_model) {
                let game = &InternedGame::named(&name)?.game;
                let missing = || errors::input(PlayerError::NotBundled(name.display().to_string()));
                return PyModel::read(models::find(game).ok_or_else(missing)?.bytes().into());
            }
            let model = Model::load(&name).map_err(errors::input)?;
            PyModel::from_model(&model, model.to_bytes().into())
        })
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, file: &[u8]) -> PyResult<PyModel> {
        py.detach(|| PyModel::read(file.to_vec().into()))
    }

    fn to_bytes(&self) -> &[u8] {
        &self.file
    }

    #[getter]
    fn game(&self) -> &'static str {
        self.rules.game.name()
    }

    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        boards: Vec<Bound<'py, PyBoard>>,
    ) -> PyResult<Evaluations<'py>> {
        with_game!(&self.rules.game, game => self.evaluate_as(py, game, &boards))
    }

    /// The best lines as JSON. The options are a player's, and `has_tables` says whether they ask
    /// for endgame tables.
    fn search(
        &self,
        board: &Bound<'_, PyBoard>,
        options: &str,
        lines: usize,
        has_tables: bool,
    ) -> PyResult<String> {
        let options: SearchOptions = options.parse().map_err(errors::input)?;
        // Only solving tables uses the thread pool, and a large pool starts slower than a short
        // search runs.
        let threads = if has_tables { None } else { Some(1) };
        with_game!(&self.rules.game, game => {
            let history = self.borrow_board(board)?.history(game).clone();
            search(board.py(), game, self.network.clone(), history, options, lines, threads)
        })
    }
}

impl PyModel {
    fn read(file: Cow<'static, [u8]>) -> PyResult<PyModel> {
        PyModel::from_model(&Model::from_bytes(&file).map_err(errors::input)?, file)
    }

    fn from_model(model: &Model, file: Cow<'static, [u8]>) -> PyResult<PyModel> {
        let rules = InternedGame::intern(model.game().map_err(errors::input)?);
        let network = with_game!(&rules.game, game => Network::new(model, game));
        Ok(PyModel { rules, network: Arc::new(network.map_err(errors::input)?), file })
    }

    fn borrow_board<'py>(&self, board: &Bound<'py, PyBoard>) -> PyResult<PyRef<'py, PyBoard>> {
        let board = board.try_borrow()?;
        self.check_rules(board.rules)?;
        Ok(board)
    }

    pub fn check_rules(&self, rules: &InternedGame) -> PyResult<()> {
        if rules == self.rules {
            return Ok(());
        }
        let (own, other) = (self.game(), rules.game.name());
        Err(errors::input(if own == other {
            format!("the model plays {own} by other rules")
        } else {
            format!("the model plays {own}, not {other}")
        }))
    }

    fn evaluate_as<'py, G: Playable>(
        &self,
        py: Python<'py>,
        game: &G,
        boards: &[Bound<'py, PyBoard>],
    ) -> PyResult<Evaluations<'py>> {
        let mut inference = Inference::new(self.network.clone());
        let mut chances = Vec::with_capacity(size_of::<[f32; 3]>() * boards.len());
        let mut policies = Vec::with_capacity(boards.len());
        for boards in boards.chunks(BATCH_SIZE) {
            let mut batch = self.gather(game, boards)?;
            py.detach(|| batch.run(game, &mut inference, &mut chances));
            self.add_policies(py, game, &batch, &mut policies)?;
            py.check_signals()?;
        }
        Ok((PyByteArray::new(py, &chances), policies))
    }

    fn gather<G: Playable>(
        &self,
        game: &G,
        boards: &[Bound<'_, PyBoard>],
    ) -> PyResult<BoardBatch<G>> {
        let boards =
            boards.iter().map(|board| self.borrow_board(board)).collect::<PyResult<Vec<_>>>()?;
        let histories: Vec<_> = boards.iter().map(|board| board.history(game)).collect();
        Ok(BoardBatch::new(game, &histories))
    }

    fn add_policies<'py, G: Playable>(
        &self,
        py: Python<'py>,
        game: &G,
        batch: &BoardBatch<G>,
        policies: &mut Vec<Bound<'py, PyDict>>,
    ) -> PyResult<()> {
        let mut names = Vec::new();
        for (position, moves, probabilities) in batch.policies() {
            self.rules.append_move_names(py, game, position, moves, &mut names);
            let policy = PyDict::new(py);
            for (name, probability) in names.drain(..).zip(probabilities) {
                policy.set_item(name, probability)?;
            }
            policies.push(policy);
        }
        Ok(())
    }
}

fn search<G: Playable>(
    py: Python<'_>,
    game: &'static G,
    network: Arc<Network>,
    history: History<G>,
    options: SearchOptions,
    count: usize,
    threads: Option<usize>,
) -> PyResult<String> {
    long_call::run(py, threads, move |caller| {
        let player = Player::network("the model", game, network, &options);
        let analyst = Analyst::new(game, player).map_err(errors::input)?;
        let lines = analyst.lines(&history, count, &caller.stop, &mut |_| {});
        let lines = lines.map_err(errors::input)?;
        commands::lines_json(game, history.position(), &lines).map_err(errors::failure)
    })
}
