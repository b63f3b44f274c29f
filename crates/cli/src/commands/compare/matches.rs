//! Every run of a variant against every run of the unchanged config.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crownhead_arena::statistics::Estimate;
use crownhead_arena::{Arena, Openings, Player, SearchOptions};
use crownhead_net::{Model, Network};
use crownhead_search::Playable;

use super::runs::interruption;
use super::variant::{Run, Variant};
use crate::commands::remark::remark;
use crownhead_arena::statistics::elo_over_seeds;

pub struct Terms {
    pub search: SearchOptions,
    /// For each variant.
    pub games: usize,
    pub stop: Arc<AtomicBool>,
}

pub struct Rating {
    pub elo: Estimate,
    pub games: u64,
}

/// The ratings of the variants after the first, against that.
pub fn rate_all<G: Playable>(
    game: &G,
    variants: &[Variant],
    terms: &Terms,
) -> anyhow::Result<Vec<Rating>> {
    let unchanged = players(game, &variants[0], terms)?;
    let arenas = arenas(game, unchanged.len().pow(2), terms);
    let rate = |variant: &Variant| {
        let name = variant.name();
        let _ = writeln!(io::stderr(), "Playing {name} against the unchanged config.");
        let mut arenas = arenas.iter();
        let mut table = Vec::new();
        let mut games = 0;
        let mut distinct = 0;
        for player in players(game, variant, terms)? {
            let mut row = Vec::new();
            for (opponent, arena) in unchanged.iter().zip(&mut arenas) {
                let tally = arena.play([&player, opponent])?;
                if terms.stop.load(Ordering::Relaxed) {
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
            remark("warning", format_args!("{repeats}, so the interval may be too narrow"));
        }
        Ok(Rating { elo: elo_over_seeds(&table), games })
    };
    variants[1..].iter().map(rate).collect()
}

fn players<G: Playable>(
    game: &G,
    variant: &Variant,
    terms: &Terms,
) -> anyhow::Result<Vec<Player<G>>> {
    let player = |Run { folder, .. }: &Run| {
        let network = Network::new(&Model::load(folder)?, game)?;
        Ok(Player::network(&folder.to_string_lossy(), game, network.into(), &terms.search))
    };
    variant.runs.iter().map(player).collect()
}

/// Each match has openings of its own, as far as the game has enough.
fn arenas<G: Playable>(game: &G, matches: usize, terms: &Terms) -> Vec<Arena<G>> {
    let pairs = terms.games.div_ceil(2 * matches);
    let openings = Openings::generate(game, pairs * matches, 1);
    let mut lines = openings.lines().iter().cycle().cloned();
    let arena = |seed| {
        let own = Openings::of(game, lines.by_ref().take(pairs)).expect("no opening is over");
        Arena::new(game, own).with_seed(seed).with_stop(terms.stop.clone())
    };
    (1..=matches as u64).map(arena).collect()
}
