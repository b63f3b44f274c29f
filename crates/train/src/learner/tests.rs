use std::sync::atomic::AtomicBool;

use crownhead_net::math::softmax;
use crownhead_net::{Encoding, Inference, Network, Simd, Tower, Widths};
use crownhead_rules::booklet::InARow;
use crownhead_rules::{AnyGame, with_game};
use crownhead_selfplay::{GameRecord, Job, Settings};

use super::*;
use crate::Config;
use crate::samples::{Samples, Survey};

static NEVER: AtomicBool = AtomicBool::new(false);

fn shapes<G: Encoding>(game: &G) -> [Shape; 2] {
    [Widths::default().into(), Tower::new(game.planes().unwrap(), 2, 16, 32).into()]
}

/// Some games, and a learner that has trained on them until its outputs are far from flat.
fn trained<G: Encoding>(game: &G, shape: Shape) -> (Vec<GameRecord>, Window, Learner) {
    let mut config = Config::default();
    (config.learner.batch_size, config.learner.slice_size, config.learner.lambda) = (32, 12, 1.0);
    let sparse = Weights::random(game.layout(), Widths::default(), 1);
    let mut inference = Inference::new(Arc::new(Network::from_weights(&sparse).unwrap()));
    let harvest = Job::new(1, 8, Settings::default()).play(game, &mut inference, &NEVER).unwrap();
    let (mut samples, mut window) = (Samples::default(), Window::default());
    for record in &harvest.games {
        samples.add_game(game, record, &config, &mut Survey::default()).unwrap();
    }
    window.push(1, samples, u64::MAX);
    let state = LearnerState::fresh(Weights::random(game.layout(), shape, 1));
    let mut learner =
        Learner::new(&state, &config.learner, game.symmetries(), Device::Cpu).unwrap();
    // Every pass draws the same batches, or chance would hide the policy's small gain.
    let pass = || {
        let (mut sum, mut random) = (Losses::default(), Random::new(1));
        (0..10).for_each(|_| sum += learner.step(&window, 0.004, &mut random, &NEVER).unwrap().0);
        sum
    };
    let passes: Vec<_> = std::iter::repeat_with(pass).take(20).collect();
    let (first, last) = (&passes[0], &passes[19]);
    assert!(last.value < 0.7 * first.value && last.policy < first.policy, "{first:?} {last:?}");
    (harvest.games, window, learner)
}

fn outputs_agree<G: Encoding>(game: &G, shape: Shape) {
    // Only the sparse network is rounded to integers.
    let (most_worst, most_mean) =
        if let Shape::Sparse(_) = shape { (0.03, 0.005) } else { (1e-4, 1e-5) };
    let (records, window, learner) = trained(game, shape);
    let (_, samples) = window.rounds().next().unwrap();
    let samples: Vec<_> = (0..samples.len()).map(|index| samples.get(index)).collect();
    let output = learner.model.forward(&learner.model.batch(&samples));
    let [_, slots] = output.policy.dims();
    let (policies, values) = (numbers(&output.policy.exp()), numbers(&output.value.exp()));

    // The pass that is trained clips by other means.
    let tracked = learner.model.tracked();
    let tracked = tracked.forward(&tracked.batch(&samples));
    assert!(
        numbers(&tracked.value.exp())
            .iter()
            .zip(&values)
            .all(|(one, other)| (one - other).abs() < 1e-4)
    );

    for simd in Simd::available() {
        let network = Network::from_weights(&learner.weights()).unwrap().with_simd(simd);
        let mut inference = Inference::new(Arc::new(network));
        let (mut burns, mut errors) = (policies.chunks(slots).zip(values.chunks(3)), Vec::new());
        for record in &records {
            let compare = |position: &G::Position, moves: &[G::Move], _: &_| {
                let mut policy = vec![0.0; moves.len()];
                let value = inference.evaluate(game, position, moves, &mut policy).to_array();
                softmax(&mut policy);
                let (burn_policy, burn_value) = burns.next().unwrap();
                let pairs = policy.iter().zip(burn_policy).chain(value.iter().zip(burn_value));
                errors.push(pairs.map(|(own, burns)| (own - burns).abs()).fold(0.0, f32::max));
            };
            record.replay(game, compare).unwrap();
        }
        assert_eq!(errors.len(), samples.len());
        let (worst, mean) = (
            errors.iter().copied().fold(0.0, f32::max),
            errors.iter().sum::<f32>() / errors.len() as f32,
        );
        assert!(
            worst < most_worst && mean < most_mean,
            "{} on {simd}: worst {worst}, mean {mean}",
            game.name()
        );
    }
}

#[test]
fn every_simd_path_gives_burns_probabilities() {
    for name in ["english", "international", "goban"] {
        with_game!(&AnyGame::named(name).unwrap(), game => shapes(game).map(|shape| outputs_agree(game, shape)));
    }
}

#[test]
fn a_restored_learner_takes_the_same_steps_on_any_number_of_threads() {
    let game = InARow::tic_tac_toe();
    for shape in shapes(&game) {
        let (_, window, mut learner) = trained(&game, shape);
        let mut restored =
            Learner::new(&learner.state(), &learner.settings, game.symmetries(), Device::Cpu)
                .unwrap();
        for (learner, threads) in [(&mut learner, 1), (&mut restored, 3)] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| learner.step(&window, 0.004, &mut Random::new(2), &NEVER));
        }
        assert_eq!(learner.state(), restored.state());
    }
}

#[test]
fn slices_and_pieces_take_the_step_of_the_whole_batch() {
    let game = InARow::goban();
    for shape in shapes(&game) {
        let (_, window, mut sliced) = trained(&game, shape);
        let (before, mut whole) = (sliced.state(), sliced.clone());
        whole.optimiser = Optimiser::new(&whole.model.layers, &before, &whole.settings, usize::MAX);
        whole.shares_work = false;
        let [sliced, whole] = [&mut sliced, &mut whole].map(|learner| {
            learner.step(&window, 0.004, &mut Random::new(2), &NEVER);
            learner.weights().layers.concat()
        });
        let distance = |one: &[f32], other: &[f32]| {
            one.iter().zip(other).map(|(one, other)| (one - other).abs()).sum::<f32>()
        };
        assert!(
            distance(&sliced, &whole) < 1e-3 * distance(&whole, &before.weights.layers.concat())
        );
    }
}
