use std::sync::atomic::AtomicBool;

use crownhead_net::math::softmax;
use crownhead_net::{Encoding, Inference, Network, Simd, Widths};
use crownhead_rules::{AnyGame, with_game};
use crownhead_selfplay::{GameRecord, Job, Settings};

use super::*;
use crate::Config;
use crate::samples::{Samples, Survey};

/// Some games, and a learner that has trained on them until its outputs are far from flat.
fn trained<G: Encoding>(game: &G) -> (Vec<GameRecord>, Window, Learner) {
    let mut config = Config::default();
    (config.learner.batch_size, config.learner.lambda) = (64, 1.0);
    let weights = Weights::random(game.layout(), Widths::default(), 1);
    let mut inference = Inference::new(Arc::new(Network::from_weights(&weights).unwrap()));
    let harvest = Job::new(1, 8, Settings::default())
        .play(game, &mut inference, &AtomicBool::new(false))
        .unwrap();
    let (mut samples, mut window) = (Samples::default(), Window::default());
    for record in &harvest.games {
        samples.add_game(game, record, &config, &mut Survey::default()).unwrap();
    }
    window.push(1, samples, u64::MAX);
    let mut learner =
        Learner::new(&LearnerState::fresh(weights), &config.learner, game.symmetries());
    let mut random = Random::new(1);
    let losses: Vec<_> = (0..150).map(|_| learner.step(&window, 0.004, &mut random)).collect();
    assert!(losses[149].value < 0.7 * losses[0].value && losses[149].policy < losses[0].policy);
    (harvest.games, window, learner)
}

fn outputs_agree<G: Encoding>(game: &G) {
    let (records, window, learner) = trained(game);
    let (_, samples) = window.rounds().next().unwrap();
    let samples: Vec<_> = (0..samples.len()).map(|index| samples.get(index)).collect();
    let batch =
        |device: &Device| Batch::new(&samples, game.layout(), &[], &mut Random::new(1), device);
    let output = learner.model.forward(&batch(&cpu()));
    let [_, slots] = output.policy.dims();
    let (policies, values) = (numbers(&output.policy.exp()), numbers(&output.value.exp()));

    // The pass that is trained clips by other means.
    let tracked =
        BurnModel::new(&learner.weights(), &cpu().autodiff()).forward(&batch(&cpu().autodiff()));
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
            worst < 0.03 && mean < 0.005,
            "{} on {simd}: worst {worst}, mean {mean}",
            game.name()
        );
    }
}

#[test]
fn every_simd_path_gives_burns_probabilities() {
    for name in ["english", "international", "goban"] {
        with_game!(&AnyGame::named(name).unwrap(), game => outputs_agree(game));
    }
}

#[test]
fn a_restored_learner_takes_the_same_steps() {
    let game = crownhead_rules::booklet::InARow::tic_tac_toe();
    let (_, window, mut learner) = trained(&game);
    let mut restored = Learner::new(&learner.state(), &learner.settings, game.symmetries());
    for learner in [&mut learner, &mut restored] {
        learner.step(&window, 0.004, &mut Random::new(2));
    }
    assert_eq!(learner.state(), restored.state());
}
