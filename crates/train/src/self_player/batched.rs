//! Self-play whose leaves go through burn in batches, one leaf from each of many games.
//!
//! Each game has a thread, which only holds its place in the search: it sleeps while the batch runs.
//! A batch is every unfinished game in order, so the result does not depend on their timing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{panic, thread};

use crownhead_net::{Encoding, Layout, Wdl};
use crownhead_rules::Random;
use crownhead_search::mcts::Evaluator;
use crownhead_selfplay::{Job, JobOutput};

use crate::learner::BurnModel;
use crate::samples::Samples;
use crate::tensors::numbers;

struct Answer {
    chances: Wdl,
    logits: Vec<f32>,
}

/// A game's end of the line to the network.
struct BatchEvaluator {
    layout: Layout,
    leaves: Sender<Samples>,
    answers: Receiver<Answer>,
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
        let sent = self.leaves.send(Samples::of_leaf(game, self.layout, position, moves)).ok();
        // No answer comes once the job has been given up, and the search then runs out quickly.
        let Some(answer) = sent.and_then(|()| self.answers.recv().ok()) else {
            logits.fill(0.0);
            return Wdl::DRAW;
        };
        logits.copy_from_slice(&answer.logits[..moves.len()]);
        answer.chances
    }
}

/// The job's games, and how many leaves were evaluated.
pub fn play<G: Encoding>(
    model: &BurnModel,
    game: &G,
    job: &Job,
    stop: &AtomicBool,
) -> Option<(JobOutput, u64)> {
    thread::scope(|scope| {
        let start = |part: Job| {
            let (leaves, asked) = mpsc::channel();
            let (answering, answers) = mpsc::channel();
            let mut evaluator = BatchEvaluator { layout: model.layout, leaves, answers };
            let player = scope.spawn(move || part.play(game, &mut evaluator, stop));
            (player, (asked, answering))
        };
        let (players, lines): (Vec<_>, Vec<_>) = job.split().into_iter().map(start).unzip();
        let evaluations = answer(model, lines, stop);
        let mut output = JobOutput::default();
        for player in players {
            let part = player.join().unwrap_or_else(|payload| panic::resume_unwind(payload))?;
            output.games.extend(part.games);
            output.tally += part.tally;
        }
        Some((output, evaluations?))
    })
}

/// Evaluates batches until every game has ended, unless `stop` is set first.
fn answer(
    model: &BurnModel,
    mut lines: Vec<(Receiver<Samples>, Sender<Answer>)>,
    stop: &AtomicBool,
) -> Option<u64> {
    let mut evaluations = 0;
    while !stop.load(Ordering::Relaxed) {
        let mut leaves = Vec::new();
        lines.retain(|(asked, _)| asked.recv().map(|leaf| leaves.push(leaf)).is_ok());
        if leaves.is_empty() {
            return Some(evaluations);
        }
        evaluations += leaves.len() as u64;
        let samples: Vec<_> = leaves.iter().map(|leaf| leaf.get(0)).collect();
        let output = model.forward(&model.batch(&samples));
        let policies = numbers(output.policy);
        let values = numbers(output.value.exp());
        let outputs = policies.chunks(policies.len() / lines.len()).zip(values.chunks(3));
        for ((_, answering), (policy, value)) in lines.iter().zip(outputs) {
            let chances = Wdl::decided(value[0], value[2]);
            drop(answering.send(Answer { chances, logits: policy.to_vec() }));
        }
    }
    None
}
