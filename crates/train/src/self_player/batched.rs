//! Self-play whose leaves burn evaluates in batches, with one leaf from each of many games.
//!
//! Each game has a thread, which serves as a coroutine: it sleeps while the batch is evaluated. A
//! batch has a leaf of every unfinished game, in order, so the result does not depend on timing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{panic, thread};

use crownhead_net::{Encoding, Layout, Wdl};
use crownhead_rules::Random;
use crownhead_search::mcts::Evaluator;
use crownhead_selfplay::{Job, JobOutput};

use crate::learner::BurnModel;
use crate::samples::Samples;
use crate::tensors::to_floats;

struct LeafEvaluation {
    chances: Wdl,
    logits: Vec<f32>,
}

/// A game's evaluator, which sends each leaf to the batch and waits for the answer.
struct BatchEvaluator {
    layout: Layout,
    leaves: Sender<Samples>,
    answers: Receiver<LeafEvaluation>,
}

impl<G: Encoding> Evaluator<G> for BatchEvaluator {
    fn evaluate(
        &mut self,
        game: &G,
        position: &G::Position,
        moves: &[G::Move],
        logits: &mut [f32],
        _: &mut Random,
    ) -> Wdl {
        let sent = self.leaves.send(Samples::from_leaf(game, self.layout, position, moves)).ok();
        // No answer comes once the job is aborted. A dummy value lets the search end quickly.
        let Some(answer) = sent.and_then(|()| self.answers.recv().ok()) else {
            logits.fill(0.0);
            return Wdl::DRAW;
        };
        logits.copy_from_slice(&answer.logits[..moves.len()]);
        answer.chances
    }
}

/// Plays a job, unless `stop` is set first. Also returns how many leaves were evaluated.
pub fn play<G: Encoding>(
    model: &BurnModel,
    game: &G,
    job: &Job,
    stop: &AtomicBool,
) -> Option<(JobOutput, u64)> {
    thread::scope(|scope| {
        let start = |part: Job| {
            let (leaves, requests) = mpsc::channel();
            let (replies, answers) = mpsc::channel();
            let mut evaluator = BatchEvaluator { layout: model.layout, leaves, answers };
            let player = scope.spawn(move || part.play(game, &mut evaluator, stop));
            (player, (requests, replies))
        };
        let (players, channels): (Vec<_>, Vec<_>) = job.split().into_iter().map(start).unzip();
        let evaluations = evaluate_batches(model, channels, stop);
        let mut output = JobOutput::default();
        for player in players {
            let part = player.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?;
            output.games.extend(part.games);
            output.counts += part.counts;
        }
        Some((output, evaluations?))
    })
}

/// Evaluates batches until every game has ended, and returns the number of leaves. Returns `None`
/// if `stop` is set first.
fn evaluate_batches(
    model: &BurnModel,
    mut channels: Vec<(Receiver<Samples>, Sender<LeafEvaluation>)>,
    stop: &AtomicBool,
) -> Option<u64> {
    let mut evaluations = 0;
    while !stop.load(Ordering::Relaxed) {
        let mut leaves = Vec::new();
        channels.retain(|(requests, _)| requests.recv().map(|leaf| leaves.push(leaf)).is_ok());
        if leaves.is_empty() {
            return Some(evaluations);
        }
        evaluations += leaves.len() as u64;
        let samples: Vec<_> = leaves.iter().map(|leaf| leaf.get(0)).collect();
        let output = model.forward(&model.batch(&samples));
        let policies = to_floats(output.policy);
        let values = to_floats(output.value.exp());
        let outputs = policies.chunks(policies.len() / channels.len()).zip(values.chunks(3));
        for ((_, replies), (policy, value)) in channels.iter().zip(outputs) {
            let chances = Wdl::from_win_loss(value[0], value[2]);
            drop(replies.send(LeafEvaluation { chances, logits: policy.to_vec() }));
        }
    }
    None
}
