//! Builds the routes from the settings and models that `crownhead-play page` has put in the page.

use std::time::Duration;

use anyhow::Context;
use crownhead_api::{Host, HostedGame, Routes};
use crownhead_net::Model;
use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, with_game};
use crownhead_search::Timer;
use crownhead_session::{Opponent, OpponentSource};
use serde::Deserialize;

use crate::host;

#[derive(Deserialize)]
struct PageSettings {
    games: Vec<PageGame>,
    thinking_time: Duration,
    search: Option<String>,
    seed: Option<String>,
}

#[derive(Deserialize)]
struct PageGame {
    name: String,
    variant: Option<Variant>,
    source: OpponentSource,
}

/// The arguments are the settings, and then each game's model file. A file is empty where the
/// baseline AI plays.
pub fn routes(arguments: Vec<Vec<u8>>) -> anyhow::Result<Routes> {
    let mut arguments = arguments.into_iter();
    let settings: PageSettings = serde_json::from_slice(&arguments.next().unwrap_or_default())?;
    let method =
        settings.search.map(|name| name.parse()).transpose().map_err(anyhow::Error::msg)?;
    let seed = settings.seed.map(|seed| seed.parse::<u64>()).transpose()?;
    let featured = settings.games.first().context("the page has no game")?.name.clone();
    let mut games = Vec::new();
    for (PageGame { name, variant, source }, file) in settings.games.into_iter().zip(arguments) {
        let any = match &variant {
            Some(variant) => AnyGame::from_variant(variant)?,
            None => AnyGame::named(&name)?,
        };
        games.push(with_game!(&any, game => HostedGame::new(game, move |game| {
            let model = (!file.is_empty()).then(|| Model::from_bytes(&file)).transpose()?;
            Opponent::new(game, source.clone(), model.as_ref(), method)
        })));
    }
    let host = Host {
        timer: Timer::new(host::now),
        thinking_time: settings.thinking_time,
        today: host::today,
        seed: Box::new(move || seed.unwrap_or_else(host::seed)),
    };
    Ok(Routes::new(games, &featured, host))
}
