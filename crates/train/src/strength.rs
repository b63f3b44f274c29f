//! Measuring a network's strength during its run. Nothing here affects what the network learns.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_arena::{Arena, Openings, Player, PlayerSpec, SearchOptions};
use crownhead_config::Settings;
use crownhead_net::math::softmax;
use crownhead_net::{Inference, Model, Network};
use crownhead_report::{FavouriteOpening, Strength};
use crownhead_rules::{History, notation};
use crownhead_search::Playable;

use crate::error::{RoundAbort, TrainError};

const OPENING_PLIES: usize = 3;
const OPENINGS_SHOWN: usize = 5;
/// How many lines the beam search for the likeliest openings keeps at each ply.
const BEAM_WIDTH: usize = 20;

/// The match against a fixed baseline that `[progress]` describes.
pub struct StrengthTest<G: Playable> {
    game: G,
    baseline: Player<G>,
    /// A checksum of the baseline's weights, if it has a network.
    baseline_weights: Option<String>,
    /// How the network searches, as the config spells it. `options` is the parsed form.
    player: String,
    options: SearchOptions,
}

impl<G: Playable> StrengthTest<G> {
    pub fn new(game: &G, settings: &Settings) -> Result<StrengthTest<G>, TrainError> {
        let refuse = |error| TrainError::Refused(format!("[progress]: {error}"));
        let baseline: PlayerSpec = settings.progress.baseline.parse().map_err(refuse)?;
        Ok(StrengthTest {
            game: game.clone(),
            baseline: Player::new(&baseline, game).map_err(refuse)?,
            baseline_weights: baseline.model().map(digest),
            player: settings.progress.player.clone(),
            options: settings.progress.player.parse().map_err(refuse)?,
        })
    }

    /// Plays a match against the baseline, on the current pool.
    pub fn play(
        &self,
        network: &Arc<Network>,
        games: usize,
        seed: u64,
        stop: &Arc<AtomicBool>,
    ) -> Result<Strength, RoundAbort> {
        let openings = Openings::generate(&self.game, games.div_ceil(2), seed);
        let arena = Arena::new(&self.game, openings)
            .with_games(games)
            .with_seed(seed)
            .with_stop(stop.clone());
        let player = Player::network("network", &self.game, network.clone(), &self.options);
        let tally = arena.play([&player, &self.baseline]);
        let tally =
            tally.map_err(|error| TrainError::Failed(format!("progress.baseline: {error}")))?;
        if stop.load(Ordering::Relaxed) {
            return Err(RoundAbort::Stopped);
        }
        let results = tally.results();
        let score = tally.score();
        Ok(Strength {
            player: self.player.clone(),
            opponent: self.baseline.name().to_owned(),
            opponent_weights: self.baseline_weights.clone(),
            wins: results.wins,
            draws: results.draws,
            losses: results.losses,
            score: score.value,
            score_low: score.low,
            score_high: score.high,
        })
    }

    /// The openings that the policy, without a search, is likeliest to play against itself.
    pub fn likeliest_openings(&self, network: &Arc<Network>) -> Vec<FavouriteOpening> {
        let game = &self.game;
        let mut inference = Inference::new(network.clone());
        let mut lines = vec![(History::new(game, game.start()), 1.0)];
        for _ in 0..OPENING_PLIES {
            let mut longer = Vec::new();
            for (line, probability) in &lines {
                let moves = line.turn(game).unwrap_or_default();
                let mut policy = vec![0.0; moves.len()];
                inference.policy(game, line.position(), &moves, &mut policy);
                softmax(&mut policy);
                for (played, chance) in moves.into_iter().zip(policy) {
                    let mut line = line.clone();
                    line.play(game, played);
                    longer.push((line, probability * f64::from(chance)));
                }
            }
            longer.sort_by(|one, other| other.1.total_cmp(&one.1));
            longer.truncate(BEAM_WIDTH);
            lines = longer;
        }
        let opening = |(line, probability): &(History<G>, f64)| FavouriteOpening {
            moves: notation::write_line(game, &game.start(), line.moves()).join(" "),
            probability: *probability,
        };
        lines.iter().take(OPENINGS_SHOWN).map(opening).collect()
    }
}

fn digest(model: &Model) -> String {
    let weights = model.weights().layers.iter().flatten();
    format!("{:08x}", crc32c::crc32c(&weights.flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>()))
}
