//! Rates a variant by playing each of its runs against each run of the unchanged config.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_arena::statistics::{Estimate, elo_over_seeds};
use crownhead_arena::{Arena, Openings, Player, SearchOptions};
use crownhead_net::{Model, Network};
use crownhead_search::Playable;

use super::runs::interruption;
use super::variant::{ConfigVariant, SeededRun};
use crate::commands::log;

pub struct RatingSettings {
    pub search: SearchOptions,
    /// The number of games that each variant plays, over all its matches.
    pub games: usize,
    pub stop: Arc<AtomicBool>,
}

pub struct VariantRating {
    pub elo: Estimate,
    pub games: u64,
}

/// Rates every variant but the first, which is the unchanged config and their opponent.
pub fn rate_all<G: Playable>(
    game: &G,
    variants: &[ConfigVariant],
    settings: &RatingSettings,
) -> anyhow::Result<Vec<VariantRating>> {
    let unchanged = players(game, &variants[0], settings)?;
    let arenas = arenas(game, unchanged.len().pow(2), settings);
    let rate = |variant: &ConfigVariant| {
        let name = variant.name();
        log::line(format_args!("Playing {name} against the unchanged config."));
        let mut arenas = arenas.iter();
        let mut table = Vec::new();
        let mut games = 0;
        let mut distinct = 0;
        for player in players(game, variant, settings)? {
            let mut row = Vec::new();
            for (opponent, arena) in unchanged.iter().zip(&mut arenas) {
                let tally = arena.play([&player, opponent])?;
                if settings.stop.load(Ordering::Relaxed) {
                    return Err(interruption());
                }
                games += tally.games();
                distinct += tally.distinct_games();
                row.push(tally.pairs());
            }
            table.push(row);
        }
        if 2 * distinct < games {
            let repeats = format!("most games of {name} repeat one of their match");
            log::warning(format_args!("{repeats}, so the interval may be too narrow"));
        }
        Ok(VariantRating { elo: elo_over_seeds(&table), games })
    };
    variants[1..].iter().map(rate).collect()
}

fn players<G: Playable>(
    game: &G,
    variant: &ConfigVariant,
    settings: &RatingSettings,
) -> anyhow::Result<Vec<Player<G>>> {
    let player = |SeededRun { folder, .. }: &SeededRun| {
        let network = Network::new(&Model::load(folder)?, game)?;
        Ok(Player::network(&folder.to_string_lossy(), game, network.into(), &settings.search))
    };
    variant.runs.iter().map(player).collect()
}

/// An arena for each match. No two share an opening, unless the game has too few.
fn arenas<G: Playable>(game: &G, matches: usize, settings: &RatingSettings) -> Vec<Arena<G>> {
    let pairs = settings.games.div_ceil(2 * matches);
    let openings = Openings::generate(game, pairs * matches, 1);
    let mut lines = openings.lines().iter().cycle().cloned();
    let arena = |seed| {
        let own = Openings::new(game, lines.by_ref().take(pairs)).expect("no opening is over");
        Arena::new(game, own).with_seed(seed).with_stop(settings.stop.clone())
    };
    (1..=matches as u64).map(arena).collect()
}
