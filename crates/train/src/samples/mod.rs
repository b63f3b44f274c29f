//! Samples: positions with their targets. The learner sees only these, and never the game.
//!
//! The root of a search has a value target and a policy target. An inner node has only a value
//! target, and so lists no moves.

mod packed;

use crownhead_config::Settings;
use crownhead_net::math::ln;
use crownhead_net::{Encoding, Inputs, Layout, Wdl};
use crownhead_rules::{Game, Outcome, Square};
use crownhead_selfplay::{BadRecord, GameRecord, packed_wdl};

pub use packed::PackedSamples;

/// A position with more legal moves is left out, since it would widen its whole batch.
const MAX_MOVES: usize = 256;

/// Samples, stored end to end. The words of each are:
///
/// - the value target: the probabilities of a win and of a loss;
/// - the number of active inputs, and then their indices;
/// - for each legal move, a word with its policy weight in the high byte and its number of policy
///   rows in the low byte, and then the rows. The move's logit is the sum of its rows' outputs.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    words: Vec<u16>,
    /// Where each sample ends in `words`.
    ends: Vec<u32>,
}

/// One of [`Samples`].
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    targets: &'a [u16],
    /// The indices of the inputs that are 1.
    pub inputs: &'a [u16],
    moves: &'a [u16],
}

/// Totals over some games, gathered while they are encoded.
#[derive(Clone, Debug, Default)]
pub struct GameStatistics {
    pub draws: u64,
    pub plies: u64,
    /// The hash key of each root's position.
    pub keys: Vec<u64>,
    /// The summed value loss of the network that played the games, which had not trained on them.
    pub value_loss: f64,
    /// The roots at which the result that the network thought likeliest came true. For a game
    /// that was cut short, the result is the search's own guess.
    pub correct_predictions: u64,
    /// A checksum of the legal moves of every searched position, in their order. A record stores a
    /// move as its index among the legal moves, so it replays correctly only while this is
    /// unchanged.
    pub move_digest: u64,
}

impl Samples {
    /// A single sample of a position that a search wants evaluated. Its targets are placeholders.
    pub fn from_leaf<G: Encoding>(
        game: &G,
        layout: Layout,
        position: &G::Position,
        moves: &[G::Move],
    ) -> Samples {
        let mut samples = Samples::default();
        let mut inputs = Inputs::new(layout);
        inputs.encode(game, position);
        samples.push(game, position, &inputs, moves, &vec![1; moves.len()]);
        samples
    }

    /// Replays a game, and adds a sample for each search's root and for its inner nodes.
    pub fn add_game<G: Encoding>(
        &mut self,
        game: &G,
        layout: Layout,
        record: &GameRecord,
        settings: &Settings,
        statistics: &mut GameStatistics,
    ) -> Result<(), BadRecord> {
        let mut inputs = Inputs::new(layout);
        // Value targets are computed backwards from the game's end, so they are filled in later.
        let mut target_slots = Vec::new();
        let history = record.replay(game, |position, moves, search| {
            statistics.add_digest(move_digest(game, position, moves));
            let kept = moves.len() <= MAX_MOVES;
            target_slots.push(kept.then_some((self.words.len(), search.network_wdl())));
            if kept {
                inputs.encode(game, position);
                self.push(game, position, &inputs, moves, &search.policy);
                statistics.keys.push(game.key(position));
                let result = Wdl::from_outcome(record.outcome, game.to_move(position)).to_array();
                let prediction = search.network_wdl().to_array();
                let chance: f32 = prediction
                    .iter()
                    .zip(result)
                    .map(|(prediction, result)| prediction * result)
                    .sum();
                statistics.correct_predictions +=
                    u64::from(prediction.iter().all(|&other| other <= chance));
            }
        })?;
        let last = game.to_move(history.position());
        let targets = record.value_targets(last, settings.learner.lambda, settings.search.discount);
        for (slot, &target) in target_slots.into_iter().zip(&targets) {
            let Some((start, evaluation)) = slot else { continue };
            self.set_value(start, target);
            let pairs = target.to_array().into_iter().zip(evaluation.to_array());
            statistics.value_loss -= f64::from(
                pairs.map(|(target, predicted)| target * ln(predicted.max(1e-5))).sum::<f32>(),
            );
        }
        statistics.draws += u64::from(record.outcome == Outcome::Draw);
        statistics.plies += record.plies.len() as u64;
        let correction = settings.learner.inner_correction;
        let mut moves = Vec::new();
        for ((search, root), target) in record.searches(&history).zip(targets) {
            // Another run's games may have more inner nodes than this one has memory for.
            for node in search.inner_nodes.iter().take(settings.search.inner_nodes) {
                let position = node.position(game, root, &mut moves)?;
                let start = self.words.len();
                inputs.encode(game, &position);
                self.push(game, &position, &inputs, &[], &[]);
                self.set_value(start, node.value_target(search.search_wdl(), target, correction));
            }
        }
        Ok(())
    }

    /// Sets the value target of the sample whose words begin at `start`.
    fn set_value(&mut self, start: usize, target: Wdl) {
        self.words[start..][..2].copy_from_slice(&packed_wdl::pack(target));
    }

    /// Adds a sample whose value target is still 0.
    fn push<G: Encoding>(
        &mut self,
        game: &G,
        position: &G::Position,
        inputs: &Inputs,
        moves: &[G::Move],
        policy: &[u8],
    ) {
        let words = &mut self.words;
        words.extend([0, 0, inputs.words().iter().map(|word| word.count_ones() as u16).sum()]);
        inputs.active().for_each(|input| words.push(input as u16));
        for (&played, &weight) in moves.iter().zip(policy) {
            let head = words.len();
            words.push(u16::from(weight) << 8);
            game.policy_rows(position, played, |row| {
                words[head] += 1;
                words.push(row as u16);
            });
        }
        self.ends.push(words.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Sample<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        let words = &self.words[start as usize..self.ends[index] as usize];
        let (inputs, moves) = words[3..].split_at(usize::from(words[2]));
        Sample { targets: &words[..2], inputs, moves }
    }

    pub fn iter(&self) -> impl Iterator<Item = Sample<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl<'a> Sample<'a> {
    /// Whether this is the root of a search, and so has a policy target.
    #[inline]
    pub fn is_root(self) -> bool {
        !self.moves.is_empty()
    }

    /// The value target.
    #[inline]
    pub fn value(self) -> Wdl {
        packed_wdl::unpack([self.targets[0], self.targets[1]])
    }

    /// Each legal move's policy weight and policy rows.
    #[inline]
    pub fn moves(self) -> impl Iterator<Item = (f32, &'a [u16])> {
        let mut words = self.moves;
        std::iter::from_fn(move || {
            let (&head, rest) = words.split_first()?;
            let (rows, rest) = rest.split_at(usize::from(head & 0xff));
            words = rest;
            Some((f32::from(head >> 8), rows))
        })
    }

    /// Each legal move's probability in the policy target, and its policy rows.
    #[inline]
    pub fn policy(self) -> impl Iterator<Item = (f32, &'a [u16])> {
        let scale = 1.0 / self.moves().map(|(weight, _)| weight).sum::<f32>();
        self.moves().map(move |(weight, rows)| (weight * scale, rows))
    }
}

/// The FNV-1a hash of each move's first and last square. Shards store sums of these hashes, so the
/// function must never change.
fn move_digest<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> u64 {
    let bytes = |(from, to): (Square, Square)| [from.file, from.rank, to.file, to.rank];
    let ends = moves.iter().flat_map(|&it| game.ends(position, it).map_or([u8::MAX; 4], bytes));
    ends.fold(0xcbf2_9ce4_8422_2325, |sum, byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

impl GameStatistics {
    fn add_digest(&mut self, digest: u64) {
        self.move_digest = self.move_digest.wrapping_add(digest);
    }

    pub fn merge(&mut self, other: GameStatistics) {
        self.add_digest(other.move_digest);
        self.draws += other.draws;
        self.plies += other.plies;
        self.keys.extend(other.keys);
        self.value_loss += other.value_loss;
        self.correct_predictions += other.correct_predictions;
    }
}
