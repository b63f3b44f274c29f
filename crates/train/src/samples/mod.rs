//! Searched positions, encoded for the learner. Nothing after this point knows the game.

mod packed;

use crownhead_config::Settings;
use crownhead_net::math::ln;
use crownhead_net::{Encoding, Inputs, Layout, Wdl};
use crownhead_rules::{Game, Outcome, Square};
use crownhead_selfplay::{BadRecord, GameRecord};

pub use packed::Packed;

/// A batch is as wide as its position with the most moves, so one with more than this is left out.
const MAX_MOVES: usize = 256;
const CERTAIN: f32 = u16::MAX as f32;

/// Samples end to end.
///
/// Each is its win and loss targets, its count of inputs, the inputs, and then for each move a word
/// with the policy weight above the count of rows, followed by the rows.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    words: Vec<u16>,
    ends: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Sample<'a> {
    targets: &'a [u16],
    pub inputs: &'a [u16],
    moves: &'a [u16],
}

/// What encoding some games shows about them.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    pub draws: u64,
    pub plies: u64,
    pub keys: Vec<u64>,
    /// Sums over the samples, for the network that played them.
    pub value_loss: f64,
    pub right_guesses: u64,
    /// A checksum of the legal moves of every searched position, in their order. A record names a
    /// move by its place, so it is the same game only as long as this is the same.
    pub move_digest: u64,
}

impl Samples {
    /// One position that is still to be evaluated, so its targets mean nothing.
    pub fn of_leaf<G: Encoding>(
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

    /// Adds a game's searched positions, with the inputs of this layout.
    pub fn add_game<G: Encoding>(
        &mut self,
        game: &G,
        layout: Layout,
        record: &GameRecord,
        settings: &Settings,
        statistics: &mut Statistics,
    ) -> Result<(), BadRecord> {
        let mut inputs = Inputs::new(layout);
        // The targets run backwards from the game's end, so their places are filled in afterwards.
        let mut places = Vec::new();
        let history = record.replay(game, |position, moves, search| {
            statistics.add_digest(move_digest(game, position, moves));
            let kept = moves.len() <= MAX_MOVES;
            places.push(kept.then_some((self.words.len(), search.evaluation())));
            if kept {
                inputs.encode(game, position);
                self.push(game, position, &inputs, moves, search.policy());
                statistics.keys.push(game.key(position));
                let result = Wdl::of(record.outcome, game.to_move(position)).to_array();
                let guess = search.evaluation().to_array();
                let chance: f32 =
                    guess.iter().zip(result).map(|(guess, result)| guess * result).sum();
                statistics.right_guesses += u64::from(guess.iter().all(|&other| other <= chance));
            }
        })?;
        let last = game.to_move(history.position());
        let targets = record.value_targets(last, settings.learner.lambda, settings.search.discount);
        for (place, target) in places.into_iter().zip(targets) {
            let Some((start, evaluation)) = place else { continue };
            self.words[start] = (target.win * CERTAIN + 0.5) as u16;
            self.words[start + 1] = (target.loss * CERTAIN + 0.5) as u16;
            let pairs = target.to_array().into_iter().zip(evaluation.to_array());
            statistics.value_loss -=
                f64::from(pairs.map(|(wanted, got)| wanted * ln(got.max(1e-5))).sum::<f32>());
        }
        statistics.draws += u64::from(record.outcome == Outcome::Draw);
        statistics.plies += record.plies.len() as u64;
        Ok(())
    }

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
    /// The value to learn.
    #[inline]
    pub fn value(self) -> Wdl {
        Wdl::decided(f32::from(self.targets[0]) / CERTAIN, f32::from(self.targets[1]) / CERTAIN)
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

/// FNV-1a over each move's first and last square. Shards store its sums, so it must never change.
fn move_digest<G: Game>(game: &G, position: &G::Position, moves: &[G::Move]) -> u64 {
    let bytes = |(from, to): (Square, Square)| [from.file, from.rank, to.file, to.rank];
    let ends = moves.iter().flat_map(|&it| game.ends(position, it).map_or([u8::MAX; 4], bytes));
    ends.fold(0xcbf2_9ce4_8422_2325, |sum, byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

impl Statistics {
    fn add_digest(&mut self, digest: u64) {
        self.move_digest = self.move_digest.wrapping_add(digest);
    }

    pub fn merge(&mut self, other: Statistics) {
        self.add_digest(other.move_digest);
        self.draws += other.draws;
        self.plies += other.plies;
        self.keys.extend(other.keys);
        self.value_loss += other.value_loss;
        self.right_guesses += other.right_guesses;
    }
}
