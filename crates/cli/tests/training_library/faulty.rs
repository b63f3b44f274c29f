//! Connect Four with the mistakes that a user might make.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead::net::LaterInputs;
use crownhead::train::export_samples_of;
use crownhead::{Encoding, Event, Game, GameCheckError, Grid, Heuristic, Inputs, Layout, Model};
use crownhead::{Outcome, Planes, Route, Setup, SetupError, Side, Square, Training, check_game};

use crate::connect_four::game::{ConnectFour, Position};
use crate::quick_config;

#[derive(Clone)]
pub enum Mistake {
    /// The encoding panics once the flag is set.
    Panics(Arc<AtomicBool>),
    KeyIgnoresTheBoard,
    /// This is a mistake only if games were stored with the moves in their first order.
    ListsMovesBackwards,
    /// This is a mistake only if a model was trained with the first policy rows.
    MirrorsThePolicy,
    MovesShareARow,
    EstimatesForWhite,
    /// The game has a second version of the inputs. With `breaks_the_first`, the first one panics.
    LaterInputs {
        breaks_the_first: bool,
    },
}

#[derive(Clone)]
pub struct Faulty(pub ConnectFour, pub Mistake);

impl Game for Faulty {
    type Position = Position;
    type Move = Square;

    fn name(&self) -> &str {
        self.0.name()
    }

    fn grid(&self) -> &Grid {
        self.0.grid()
    }

    fn start(&self) -> Position {
        self.0.start()
    }

    fn to_move(&self, position: &Position) -> Side {
        self.0.to_move(position)
    }

    fn generate(&self, position: &Position, moves: &mut Vec<Square>) {
        let start = moves.len();
        self.0.generate(position, moves);
        if matches!(self.1, Mistake::ListsMovesBackwards) {
            moves[start..].reverse();
        }
    }

    fn play(&self, position: &Position, square: Square) -> Position {
        self.0.play(position, square)
    }

    fn final_outcome(&self, position: &Position) -> Outcome {
        self.0.final_outcome(position)
    }

    fn key(&self, position: &Position) -> u64 {
        if matches!(self.1, Mistake::KeyIgnoresTheBoard) { 0 } else { self.0.key(position) }
    }

    fn setup(&self, position: &Position) -> Setup {
        self.0.setup(position)
    }

    fn position(&self, setup: &Setup) -> Result<Position, SetupError> {
        self.0.position(setup)
    }

    fn route(&self, position: &Position, square: Square) -> Route {
        self.0.route(position, square)
    }
}

impl Encoding for Faulty {
    fn layout(&self) -> Layout {
        self.0.layout()
    }

    fn inputs(&self, position: &Position, inputs: &mut Inputs) {
        if let Mistake::Panics(flag) = &self.1 {
            assert!(!flag.load(Ordering::Relaxed), "a slip in the inputs");
        }
        assert!(!matches!(self.1, Mistake::LaterInputs { breaks_the_first: true }));
        self.0.inputs(position, inputs);
    }

    fn later_inputs(&self) -> &[&dyn LaterInputs<Faulty>] {
        if matches!(self.1, Mistake::LaterInputs { .. }) { &[&Shifted] } else { &[] }
    }

    fn policy_rows(&self, position: &Position, square: Square, mut row: impl FnMut(usize)) {
        match self.1 {
            Mistake::MovesShareARow => row(square.rank.into()),
            Mistake::MirrorsThePolicy => {
                self.0.policy_rows(position, Square { file: 6 - square.file, ..square }, row);
            }
            _ => self.0.policy_rows(position, square, row),
        }
    }
}

impl Heuristic for Faulty {
    fn estimate(&self, position: &Position) -> i32 {
        match (&self.1, self.to_move(position)) {
            (Mistake::EstimatesForWhite, Side::Black) => -self.0.estimate(position),
            _ => self.0.estimate(position),
        }
    }
}

const PLANE: usize = 56;

/// The second version of the inputs: a plane that is never on, and then the first version.
struct Shifted;

impl LaterInputs<Faulty> for Shifted {
    fn layout(&self, game: &Faulty) -> Layout {
        let first = game.layout();
        Layout::new(PLANE + first.inputs, first.most_active, first.policy_rows)
    }

    fn inputs(&self, game: &Faulty, position: &Position, inputs: &mut Inputs) {
        let mut first = Inputs::new(game.layout());
        first.encode(&game.0, position);
        first.active().for_each(|input| inputs.set(PLANE + input));
    }

    fn planes(&self, _: &Faulty) -> Option<Planes> {
        Some(Planes::new(6, (0..PLANE as u8).map(|bit| Square { file: bit / 8, rank: bit % 8 })))
    }
}

#[test]
fn the_check_names_a_mistake_in_each_trait() {
    let fault = |mistake| check_game(&Faulty(ConnectFour::default(), mistake), 5).unwrap_err();
    assert!(fault(Mistake::KeyIgnoresTheBoard).to_string().contains("shares its key"));
    assert!(fault(Mistake::MovesShareARow).to_string().contains("policy rows of another move"));
    assert_eq!(fault(Mistake::EstimatesForWhite), GameCheckError::BackwardHeuristic(Side::Black));
}

#[test]
fn a_workers_panic_ends_the_run_with_its_last_round_saved() {
    let (folder, panics) = (tempfile::tempdir().unwrap(), Arc::<AtomicBool>::default());
    let game = Faulty(ConnectFour::default(), Mistake::Panics(panics.clone()));
    let config = quick_config(&game, &["run.games=400", "storage.save_every=1h"]);
    let training = |run| Training::new(&game, &config, folder.path().join(run));
    let model = |run| Model::load(folder.path().join(run)).unwrap();

    let outcome = training("upset").run(|event| {
        if let Event::Round { metrics, .. } = event {
            panics.store(metrics.round == 3, Ordering::Relaxed);
        }
    });
    let error = outcome.unwrap_err();
    for words in ["a worker failed: a slip in the inputs", "state is saved"] {
        assert!(error.to_string().contains(words), "{error}");
    }
    assert!(!error.is_input() && model("upset").provenance().round == 3);

    panics.store(false, Ordering::Relaxed);
    // A run that is stopped before it has loaded still reports its saved round.
    let stopped = training("upset").with_stop(Arc::new(true.into())).run(|_| {}).unwrap();
    assert!(!stopped.finished && stopped.metrics.round == 3);
    for run in ["upset", "calm"] {
        assert!(training(run).run(|_| {}).unwrap().finished);
    }
    assert!(model("upset") == model("calm"));
}

#[test]
fn stored_games_are_never_read_in_another_order_of_moves() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|run| folder.path().join(run));
    let first = ConnectFour::default();
    let config = |changes: &[&str]| quick_config(&first, changes);
    Training::new(&first, &config(&["run.games=20"]), &old).run(|_| {}).unwrap();

    // Each stored game would replay without a fault, as its own mirror image.
    let later = Faulty(first.clone(), Mistake::ListsMovesBackwards);
    let longer = config(&["run.games=30"]);
    let borrowing = config(&["run.games=4", &format!("run.learn_from={}", old.display())]);
    for refused in [
        Training::new(&later, &longer, &old).run(|_| {}).unwrap_err(),
        Training::new(&later, &borrowing, &new).run(|_| {}).unwrap_err(),
        export_samples_of(&later, &old, &folder.path().join("samples"), &mut drop).unwrap_err(),
    ] {
        assert!(
            refused.is_input() && refused.to_string().contains("in another order"),
            "{refused}"
        );
    }
    assert_eq!(Training::new(&first, &longer, &old).run(|_| {}).unwrap().metrics.games, 30);
}

#[test]
fn a_model_is_never_given_inputs_that_have_changed_their_meaning() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|run| folder.path().join(run));
    let first = ConnectFour::default();
    let config = |changes: &[&str]| quick_config(&first, changes);
    Training::new(&first, &config(&["run.games=20"]), &old).run(|_| {}).unwrap();
    let model = Model::load(&old).unwrap();
    model.check_game(&first).unwrap();
    model.check_game(&Faulty(first.clone(), Mistake::ListsMovesBackwards)).unwrap();

    let later = Faulty(first.clone(), Mistake::MirrorsThePolicy);
    let longer = config(&["run.games=30"]);
    for refusal in [
        model.check_game(&later).unwrap_err().to_string(),
        Model::from_bytes(&model.to_small_bytes())
            .unwrap()
            .check_game(&later)
            .unwrap_err()
            .to_string(),
        Training::new(&later, &longer, &old).run(|_| {}).unwrap_err().to_string(),
    ] {
        assert!(refusal.contains("have changed since the model was trained"), "{refusal}");
    }
    let inheriting = config(&["run.games=4", &format!("run.start_from={}", old.display())]);
    Training::new(&later, &inheriting, &new).run(|_| {}).unwrap();
    Model::load(&new).unwrap().check_game(&later).unwrap();
}
