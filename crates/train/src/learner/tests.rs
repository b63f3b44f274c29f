//! Tests that the learner agrees with inference, and that threads and slices do not change its
//! steps.

use std::sync::atomic::AtomicBool;

use crownhead_net::math::softmax;
use crownhead_net::{Encoding, Inference, Network, Patterns, Simd, Tower, Widths};
use crownhead_rules::other_games::InARow;
use crownhead_rules::{AnyGame, with_game};
use crownhead_selfplay::{GameRecord, Job};

use super::*;

use crate::encoded_games::EncodedGames;

static NO_STOP: AtomicBool = AtomicBool::new(false);

fn shapes<G: Encoding>(game: &G) -> [Shape; 3] {
    let widths = Widths::default();
    let planes = game.planes().unwrap();
    let patterns = Patterns::new(widths, &planes, game.pattern_planes(), 6).unwrap();
    [widths.into(), patterns.into(), Tower::new(planes, 2, 16, 32).into()]
}

/// Some games, and a learner that has trained on them until its outputs are far from flat.
fn trained<G: Encoding>(game: &G, shape: Shape) -> (Vec<GameRecord>, ReplayBuffer, Learner) {
    let mut settings = crownhead_config::Settings::default();
    settings.learner.batch_size = 32;
    settings.learner.slice_size = 12;
    settings.learner.lambda = 1.0;
    settings.search.inner_nodes = 1;
    let sparse = Weights::random(game.layout(), Widths::default(), 1);
    let mut inference = Inference::new(Arc::new(Network::from_weights(&sparse).unwrap()));
    let output = Job::new(1, 8, settings.search, Default::default())
        .play(game, &mut inference, &NO_STOP)
        .unwrap();
    let encoded = EncodedGames::new(game, game.layout(), output.games, &settings).unwrap();
    assert!(encoded.samples.len() > encoded.samples.roots());
    let mut buffer = ReplayBuffer::default();
    buffer.push(1, &encoded.samples, u64::MAX);
    let state = LearnerState::new(Weights::random(game.layout(), shape, 1));
    let mut learner =
        Learner::new(&state, &settings.learner, game.symmetries(), Device::Cpu).unwrap();
    // Every pass draws the same batches, or chance would hide the policy's small gain.
    let pass = || {
        let mut sum = Losses::default();
        let mut random = Random::new(1);
        (0..10).for_each(|_| sum += learner.step(&buffer, 0.004, &mut random, &NO_STOP).unwrap().0);
        sum
    };
    let passes: Vec<_> = std::iter::repeat_with(pass).take(20).collect();
    let first = &passes[0];
    let last = &passes[19];
    assert!(last.value < 0.7 * first.value && last.policy < first.policy, "{first:?} {last:?}");
    (encoded.games, buffer, learner)
}

fn outputs_agree<G: Encoding>(game: &G, shape: Shape) {
    // Only the ResNet is not rounded to integers.
    let (max_worst, max_mean) =
        if let Shape::Resnet(_) = shape { (1e-4, 1e-5) } else { (0.03, 0.005) };
    let (records, buffer, learner) = trained(game, shape);
    let samples = buffer.rounds().next().unwrap().1.unpacked();
    let samples: Vec<_> = samples.iter().filter(|sample| sample.is_root()).collect();
    let output = learner.model.forward(&learner.model.batch(&samples));
    let [_, slots] = output.policy.dims();
    let policies = to_floats(output.policy.exp());
    let values = to_floats(output.value.exp());

    // With tracked gradients, the hidden layer is clipped by another formula.
    let mut tracked = learner.model.tracked();
    tracked.tables = learner.model.tables.clone();
    let tracked = tracked.forward(&tracked.batch(&samples));
    let tracked_values = to_floats(tracked.value.exp());
    assert!(tracked_values.iter().zip(&values).all(|(one, other)| (one - other).abs() < 1e-4));

    for simd in Simd::available() {
        let network = Network::from_weights(&learner.weights()).unwrap().with_simd(simd);
        let mut inference = Inference::new(Arc::new(network));
        let mut burns = policies.chunks(slots).zip(values.chunks(3));
        let mut errors = Vec::new();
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
        let worst = errors.iter().copied().fold(0.0, f32::max);
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        assert!(
            worst < max_worst && mean < max_mean,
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
        let (_, buffer, mut learner) = trained(&game, shape);
        let mut restored =
            Learner::new(&learner.state(), &learner.settings, game.symmetries(), Device::Cpu)
                .unwrap();
        for (learner, threads) in [(&mut learner, 1), (&mut restored, 3)] {
            let pool = crate::pool::start(threads).unwrap();
            pool.install(|| learner.step(&buffer, 0.004, &mut Random::new(2), &NO_STOP));
        }
        assert_eq!(learner.state(), restored.state());
    }
}

#[test]
fn slices_by_rows_take_the_step_of_the_whole_batch_on_burn() {
    let game = InARow::goban();
    for shape in shapes(&game) {
        let (_, buffer, mut sliced) = trained(&game, shape);
        let before = sliced.state();
        let mut whole = sliced.clone();
        let Learner { model, settings, steps, .. } = &whole;
        let moments = whole.optimiser.moments();
        whole.optimiser = Optimiser::new(&model.layers, &moments, *steps, settings, usize::MAX);
        whole.is_on_cpu = false;
        let [sliced, whole] = [&mut sliced, &mut whole].map(|learner| {
            learner.step(&buffer, 0.004, &mut Random::new(2), &NO_STOP);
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

#[test]
fn a_widened_learner_keeps_its_moments_and_trains_its_new_units() {
    let game = InARow::goban();
    let shape = |hidden| -> Shape {
        let widths = Widths { hidden, policy: hidden / 2, ..Widths::default() };
        Patterns::new(widths, &game.planes().unwrap(), game.pattern_planes(), 6).unwrap().into()
    };
    let (_, buffer, narrow) = trained(&game, shape(128));
    let state = narrow.state().widened(Weights::random(game.layout(), shape(256), 2)).unwrap();
    let nonzero = |state: &LearnerState| -> Vec<f32> {
        state.moments.iter().flatten().flatten().copied().filter(|&it| it != 0.0).collect()
    };
    assert_eq!(nonzero(&state), nonzero(&narrow.state()));

    let wide = Learner::new(&state, &narrow.settings, game.symmetries(), Device::Cpu).unwrap();
    let [before, after] = [narrow, wide].map(|mut learner| {
        let (losses, _) = learner.step(&buffer, 0.004, &mut Random::new(2), &NO_STOP).unwrap();
        (losses, to_floats(learner.model.parts().1[0].clone()))
    });
    assert_eq!(before.0, after.0);
    assert!(after.1[before.1.len()..].iter().any(|weight| weight.abs() > 1e-3));
}

#[test]
fn a_run_learns_from_no_more_inner_nodes_than_it_asks_for() {
    let game = InARow::goban();
    let (games, ..) = trained(&game, Widths::default().into());
    let samples =
        EncodedGames::new(&game, game.layout(), games, &Default::default()).unwrap().samples;
    assert_eq!(samples.len(), samples.roots());
}
