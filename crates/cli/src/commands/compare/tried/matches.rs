//! Rates a variant by playing each of its runs against each run of the unchanged config.

use crownhead_arena::Player;
use crownhead_arena::statistics::{Estimate, elo_over_seeds};
use crownhead_search::Playable;

use super::variant::ConfigVariant;
use crate::commands::compare::rating::RatingSettings;
use crate::commands::log;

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
    let arenas = settings.arenas(game, unchanged.len().pow(2));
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
                let tally = settings.play(arena, [&player, opponent])?;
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
    variant.runs.iter().map(|run| settings.player(game, &run.folder)).collect()
}
