//! Encodings, kernels and the model file.

use std::sync::Arc;

use crownhead_net::{
    Encoding, Inference, Model, Network, Patterns, Provenance, Shape, Simd, Tower, Weights, Widths,
    conformance,
};
use crownhead_rules::conformance::explore;
use crownhead_rules::draughts::Variant;
use crownhead_rules::other_games::InARow;
use crownhead_rules::{AnyGame, GAMES, Random, with_game};
use rand::RngExt;

#[test]
fn every_encoding_conforms() {
    for entry in GAMES {
        with_game!(&AnyGame::named(entry.name).unwrap(), game => conformance::check(game, 30, 2))
            .unwrap();
    }
    for (base, size) in
        [("english", 7), ("corner", 9), ("gothic", 12), ("russian", 12), ("italian", 6)]
    {
        let variant = Variant { size: Some(size), ..Variant::new(base) };
        with_game!(&AnyGame::from_variant(&variant).unwrap(), game => conformance::check(game, 6, 2)).unwrap();
    }
}

#[test]
fn symmetric_boards_have_their_symmetries() {
    let count = |name| with_game!(&AnyGame::named(name).unwrap(), game => game.symmetries().len());
    let games = ["english", "corner", "gothic", "turkish", "goban", "tic-tac-toe"];
    assert_eq!(games.map(count), [0, 1, 1, 1, 7, 7]);
}

/// Weights so large that units saturate at both ends. Windows have up to `squares` squares, and
/// with 0 there are no patterns.
fn large_weights<G: Encoding>(game: &G, widths: Widths, squares: usize) -> Weights {
    let patterns = Patterns::new(widths, &game.planes().unwrap(), game.pattern_planes(), squares);
    let shape = patterns.map_or(widths.into(), Shape::from);
    let mut weights = Weights::random(game.layout(), shape, 3);
    weights.layers.iter_mut().flatten().for_each(|weight| *weight *= 5.0);
    if squares > 0 {
        let mut random = Random::new(1);
        weights.layers[0].fill_with(|| random.random::<f32>() - 0.5);
    }
    weights
}

fn kernels_agree<G: Encoding>(game: &G, widths: Widths, squares: usize) {
    let network = Network::from_weights(&large_weights(game, widths, squares)).unwrap();
    let on = |simd| Inference::new(Arc::new(network.clone().with_simd(simd)));
    let unused_portable = on(Simd::available()[0]);
    let mut paths: Vec<_> = Simd::available().into_iter().map(|simd| (simd, on(simd))).collect();
    explore(game, 4, 5, |history| {
        let moves = game.moves(history.position());
        let run = |inference: &mut Inference| {
            let mut logits = vec![0.0; moves.len()];
            (inference.evaluate(game, history.position(), &moves, &mut logits), logits)
        };
        let from_scratch = run(&mut unused_portable.clone());
        for (simd, inference) in &mut paths {
            assert_eq!(run(inference), from_scratch, "{simd}");
        }
        Ok(())
    })
    .unwrap();
}

#[test]
fn every_simd_path_updates_to_the_bits_that_the_portable_one_gets_from_scratch() {
    let wide = Widths { hidden: 384, head: 64, policy: 192 };
    for (name, widths) in [("english", Widths::default()), ("canadian", wide), ("goban", wide)] {
        for squares in [0, 6] {
            with_game!(&AnyGame::named(name).unwrap(), game => kernels_agree(game, widths, squares));
        }
    }
}

#[test]
fn weights_that_would_overflow_are_refused() {
    let mut weights = Weights::random(InARow::goban().layout(), Widths::default(), 1);
    weights.layers[0].fill(50.0);
    assert!(Network::from_weights(&weights).unwrap_err().to_string().contains("too large"));
}

fn load(bytes: &[u8]) -> Result<Model, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(Model::FILE_NAME), bytes).unwrap();
    Model::load(folder.path()).map_err(|error| error.to_string())
}

fn small_model() -> Model {
    Model::untrained(&InARow::tic_tac_toe(), Widths::default(), 1)
}

#[test]
fn a_model_file_carries_its_rules() {
    let variant = Variant { size: Some(6), ..Variant::new("pool") };
    let any = AnyGame::from_variant(&variant).unwrap();
    let provenance = Provenance { seconds: Some(0.1 + 0.2), ..Provenance::default() };
    let model = with_game!(&any, game => {
        Model::new(game, Weights::random(game.layout(), Widths::default(), 1), provenance)
    });
    let loaded = load(&model.to_bytes()).unwrap();
    assert_eq!(loaded, model);
    assert_eq!(loaded.game().unwrap(), any);
    let error = Network::new(&loaded, &InARow::goban()).unwrap_err();
    assert_eq!(error.to_string(), "the model plays pool-variant, not goban");
}

#[test]
fn a_resnet_is_stored_like_any_model() {
    let game = InARow::goban();
    let model = Model::untrained(&game, Tower::new(game.planes().unwrap(), 2, 16, 32), 1);
    let bytes = model.to_bytes();
    assert_eq!(load(&bytes).unwrap(), model);
    assert_eq!(Model::from_bytes(&bytes).unwrap(), model);
    let error = Model::from_bytes(&bytes[..bytes.len() - 4]).unwrap_err().to_string();
    assert!(error.contains("the model is damaged"), "{error}");
}

#[test]
fn the_small_form_rounds_each_weight_to_a_step_of_its_column() {
    let game = InARow::goban();
    let model =
        Model::new(&game, large_weights(&game, Widths::default(), 4), Provenance::default());
    assert_eq!(load(&model.to_bytes()).unwrap(), model);
    // Release 0.1.0 refuses a later format by name, but a later kind of network as damage.
    assert!(String::from_utf8_lossy(&model.to_bytes()).contains(r#"format\":2"#));
    let bytes = model.to_small_bytes();
    assert!(3 * bytes.len() < model.to_bytes().len());
    let small = load(&bytes).unwrap();
    assert_eq!(small.weights().shape, model.weights().shape);
    for (full, rounded) in model.weights().layers.iter().zip(&small.weights().layers) {
        let half_step = full.iter().map(|weight| weight.abs()).fold(1e-6, f32::max) / 253.0;
        assert_eq!(full.len(), rounded.len());
        assert!(full.iter().zip(rounded).all(|(one, other)| (one - other).abs() < half_step));
    }
}

#[test]
fn a_model_of_the_wrong_length_is_refused_by_name() {
    for bytes in [small_model().to_bytes(), small_model().to_small_bytes()] {
        for length in [20, 700, bytes.len() / 2, bytes.len() - 1, bytes.len() + 1, 9 * bytes.len()]
        {
            let mut resized = bytes.clone();
            resized.resize(length, 0);
            let error = load(&resized).unwrap_err();
            assert!(error.contains("model.safetensors: the model is damaged"), "{error}");
        }
    }
}

#[test]
fn no_flipped_bit_goes_unnoticed() {
    for bytes in [small_model().to_bytes(), small_model().to_small_bytes()] {
        for index in (0..900).chain((900..bytes.len()).step_by(997)) {
            let mut flipped = bytes.clone();
            flipped[index] ^= 1 << (index % 8);
            assert!(load(&flipped).is_err(), "byte {index}");
        }
    }
}

#[test]
fn foreign_and_newer_files_are_told_apart() {
    let mut other_safetensors = 2u64.to_le_bytes().to_vec();
    other_safetensors.extend(b"{}");
    for foreign in [&b""[..], b"[Event \"a game\"] 1. 11-15 *", &[0xff; 100], &other_safetensors] {
        assert!(load(foreign).unwrap_err().ends_with("this is not a Crownhead model"));
    }
    let mut newer = small_model().to_bytes();
    let marker = br#"format\":2"#;
    let index = newer.windows(marker.len()).position(|window| window == marker).unwrap();
    newer[index + marker.len() - 1] = b'7';
    assert!(load(&newer).unwrap_err().contains("format 7 and this Crownhead reads up to 2"));
}
