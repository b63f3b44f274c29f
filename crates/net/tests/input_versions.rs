//! A game that has improved its inputs, and its models old and new.

use std::sync::Arc;

use crownhead_net::{
    Encoding, Inference, InputVersion, Inputs, LaterInputs, Layout, Model, Network, Planes,
    Provenance, Symmetry, Tower, Weights, Widths, conformance,
};
use crownhead_rules::conformance::explore;
use crownhead_rules::other_games::{InARow, SimpleMove, SimplePosition};
use crownhead_rules::{Game, Grid, Outcome, Route, Setup, SetupError, Side};

/// Tic-tac-toe with two later versions of its inputs.
#[derive(Clone)]
struct Improved {
    plain: InARow,
    has_a_mistake: bool,
}

fn improved() -> Improved {
    Improved { plain: InARow::tic_tac_toe(), has_a_mistake: false }
}

impl Game for Improved {
    type Position = SimplePosition;
    type Move = SimpleMove;

    fn name(&self) -> &str {
        self.plain.name()
    }

    fn grid(&self) -> &Grid {
        self.plain.grid()
    }

    fn start(&self) -> SimplePosition {
        self.plain.start()
    }

    fn to_move(&self, position: &SimplePosition) -> Side {
        self.plain.to_move(position)
    }

    fn generate(&self, position: &SimplePosition, moves: &mut Vec<SimpleMove>) {
        self.plain.generate(position, moves);
    }

    fn play(&self, position: &SimplePosition, played: SimpleMove) -> SimplePosition {
        self.plain.play(position, played)
    }

    fn final_outcome(&self, position: &SimplePosition) -> Outcome {
        self.plain.final_outcome(position)
    }

    fn key(&self, position: &SimplePosition) -> u64 {
        self.plain.key(position)
    }

    fn setup(&self, position: &SimplePosition) -> Setup {
        self.plain.setup(position)
    }

    fn position(&self, setup: &Setup) -> Result<SimplePosition, SetupError> {
        self.plain.position(setup)
    }

    fn route(&self, position: &SimplePosition, played: SimpleMove) -> Route {
        self.plain.route(position, played)
    }
}

impl Encoding for Improved {
    fn layout(&self) -> Layout {
        self.plain.layout()
    }

    fn inputs(&self, position: &SimplePosition, inputs: &mut Inputs) {
        self.plain.inputs(position, inputs);
    }

    fn policy_rows(&self, position: &SimplePosition, played: SimpleMove, row: impl FnMut(usize)) {
        self.plain.policy_rows(position, played, row);
    }

    fn later_inputs(&self) -> &[&dyn LaterInputs<Improved>] {
        &[&Reversed, &MenAlone]
    }
}

/// Version 2: the first inputs from last to first, so that only the version tells the two apart.
struct Reversed;

impl LaterInputs<Improved> for Reversed {
    fn layout(&self, game: &Improved) -> Layout {
        game.layout()
    }

    fn inputs(&self, game: &Improved, position: &SimplePosition, inputs: &mut Inputs) {
        let mut first = Inputs::new(game.layout());
        first.encode(game, position);
        first.active().for_each(|input| inputs.set(game.layout().inputs - 1 - input));
    }
}

/// Version 3: a plane for each side's men.
struct MenAlone;

impl LaterInputs<Improved> for MenAlone {
    fn layout(&self, game: &Improved) -> Layout {
        Layout::new(18, if game.has_a_mistake { 4 } else { 9 }, 9)
    }

    fn inputs(&self, game: &Improved, position: &SimplePosition, inputs: &mut Inputs) {
        let mover = game.to_move(position);
        inputs.set_plane(0, position.pieces(mover));
        inputs.set_plane(9, position.pieces(!mover));
    }

    fn symmetries(&self, game: &Improved) -> Vec<Symmetry> {
        let mirror = |index: usize| index / 3 * 3 + 2 - index % 3;
        vec![Symmetry::new(self.layout(game), mirror, mirror)]
    }

    fn planes(&self, game: &Improved) -> Option<Planes> {
        Some(Planes::new(2, game.grid().squares().iter().copied()))
    }
}

fn version(number: u32) -> InputVersion {
    InputVersion::new(number).unwrap()
}

fn untrained(number: u32) -> Weights {
    Weights::random(version(number).layout(&improved()).unwrap(), Widths::default(), 1)
}

fn file(weights: Weights) -> Vec<u8> {
    Model::new(&improved(), weights, Provenance::default()).to_bytes()
}

/// The chances and the logits that a stored model gives, through some random games.
fn outputs<G: Encoding>(file: &[u8], game: &G) -> Vec<f32> {
    let network = Network::new(&Model::from_bytes(file).unwrap(), game).unwrap();
    let mut inference = Inference::new(Arc::new(network));
    let mut outputs = Vec::new();
    explore(game, 5, 1, |history| {
        let moves = game.moves(history.position());
        let mut logits = vec![0.0; moves.len()];
        let chances = inference.evaluate(game, history.position(), &moves, &mut logits);
        outputs.extend(chances.to_array().into_iter().chain(logits));
        Ok(())
    })
    .unwrap();
    outputs
}

#[test]
fn an_old_model_is_untouched_by_later_inputs() {
    let old = Model::untrained(&InARow::tic_tac_toe(), Widths::default(), 1).to_bytes();
    assert_eq!(Model::from_bytes(&old).unwrap().weights().layout.version, InputVersion::FIRST);
    assert_eq!(outputs(&old, &improved()), outputs(&old, &InARow::tic_tac_toe()));
}

#[test]
fn each_model_is_given_the_inputs_that_its_file_names() {
    let game = improved();
    let by_the_first = outputs(&file(untrained(1)), &game);
    let mut second = untrained(2);
    assert_eq!(second.layers, untrained(1).layers);
    assert_ne!(outputs(&file(second.clone()), &game), by_the_first);

    // With its rows reversed as its inputs are, it is the same network again.
    let hidden = Widths::default().hidden;
    let rows = &mut second.layers[0][..game.layout().inputs * hidden];
    let reversed: Vec<f32> = rows.rchunks(hidden).flatten().copied().collect();
    rows.copy_from_slice(&reversed);
    assert_eq!(outputs(&file(second), &game), by_the_first);
}

#[test]
fn a_version_has_its_own_sizes_symmetries_and_planes() {
    let game = improved();
    assert!(InputVersion::all(&game).eq([1, 2, 3].map(version)));
    let newest = InputVersion::newest(&game);
    assert_eq!(newest.symmetries(&game).len(), 1);
    assert_eq!(InputVersion::FIRST.planes(&game), None);
    let tower = Tower::new(newest.planes(&game).unwrap(), 1, 16, 32);
    for weights in [untrained(3), Weights::random(newest.layout(&game).unwrap(), tower, 1)] {
        assert_eq!(weights.layout.inputs, 18);
        let file = file(weights.clone());
        assert_eq!(Model::from_bytes(&file).unwrap().weights(), &weights);
        assert!(outputs(&file, &game).iter().all(|output| output.is_finite()));
    }
}

#[test]
fn a_program_that_lacks_a_version_refuses_it_by_name() {
    let model = Model::from_bytes(&file(untrained(2))).unwrap();
    let error = Network::new(&model, &InARow::tic_tac_toe()).unwrap_err().to_string();
    assert_eq!(
        error,
        "the inputs of tic-tac-toe have no version 2 in this program, which knows up to 1: update it"
    );
    assert!(version(4).layout(&improved()).unwrap_err().to_string().contains("no version 4"));
}

#[test]
fn later_inputs_raise_the_format_and_are_under_the_checksum() {
    let mut file = file(untrained(2));
    let start = br#"{\"inputs\":2,\"form\":\"full\",\"format\":2,"#;
    let index = file.windows(start.len()).position(|window| window == start).unwrap();
    for other in b"013" {
        file[index + br#"{\"inputs\":"#.len()] = *other;
        assert!(Model::from_bytes(&file).unwrap_err().to_string().contains("damaged"));
    }
}

#[test]
fn serde_never_turns_later_inputs_into_the_first() {
    let json = serde_json::to_string(&Layout::new(3, 2, 1)).unwrap();
    assert_eq!(json, r#"{"inputs":3,"most_active":2,"policy_rows":1}"#);
    assert_eq!(serde_json::from_str::<Layout>(&json).unwrap(), Layout::new(3, 2, 1));
    assert!(serde_json::to_string(&untrained(2)).unwrap_err().to_string().contains("version 2"));
}

#[test]
fn every_version_is_held_to_conform() {
    conformance::check(&improved(), 20, 1).unwrap();
    let faulty = Improved { has_a_mistake: true, ..improved() };
    let error = conformance::check(&faulty, 20, 1).unwrap_err().to_string();
    assert!(error.contains("with version 3 of the inputs, its inputs"), "{error}");
}
