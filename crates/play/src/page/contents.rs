//! What a page carries beside the board: the engine, its settings, and the models.

use std::path::Path;

use anyhow::ensure;
use base64::prelude::{BASE64_STANDARD, Engine};
use crownhead_arena::Level;
use crownhead_rules::with_game;
use crownhead_session::{Opponent, OpponentSource};
use serde_json::{Value, json};
use zlib_rs::DeflateConfig;

use super::PageArgs;
use crate::opponent::{OpponentArgs, OpponentChoice};

const ENGINE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/engine.wasm"));
const WORKER: &str = include_str!("../../web/single/worker.js");
/// A model larger than this is embedded in its small, less exact form.
const MAX_EXACT_MODEL_BYTES: usize = 2_000_000;

pub fn build(arguments: &PageArgs) -> anyhow::Result<Value> {
    let choices = choices(arguments)?;
    let game = |choice: &OpponentChoice| {
        json!({
            "name": choice.game.name(),
            "variant": choice.game.variant(),
            "source": without_folders(&choice.source),
        })
    };
    let settings = json!({
        "games": Vec::from_iter(choices.iter().map(game)),
        "thinking_time": arguments.time.unwrap_or(Level::THINKING_TIME),
        "search": arguments.search.map(|method| method.to_string()),
        "seed": arguments.seed.map(|seed| seed.to_string()),
    });
    let models = choices.iter().map(|choice| pack(&model_file(choice)));
    Ok(json!({
        "worker": WORKER,
        "engine": pack(ENGINE),
        "settings": settings.to_string(),
        "models": Vec::from_iter(models),
    }))
}

fn choices(arguments: &PageArgs) -> anyhow::Result<Vec<OpponentChoice>> {
    let mut choices: Vec<OpponentChoice> = Vec::new();
    let names = arguments.names.iter().cloned().map(Some);
    for name in names.chain(arguments.names.is_empty().then_some(None)) {
        let choice = OpponentArgs::new(name).named_or_default()?;
        let name = choice.game.name();
        let is_new = choices.iter().all(|earlier| earlier.game.name() != name);
        ensure!(is_new, "two of these play {name}: a page has one opponent for each game");
        // A model that does not fit its game is refused here, and not in somebody's browser.
        with_game!(&choice.game, game => {
            Opponent::new(game, OpponentSource::Bundled, choice.model.as_ref(), None)?;
        });
        choices.push(choice);
    }
    Ok(choices)
}

/// The page is for other people, who need not know how its maker's folders are named.
fn without_folders(source: &OpponentSource) -> OpponentSource {
    let last = |path: &str| Path::new(path).file_name().unwrap_or_default().display().to_string();
    match source {
        OpponentSource::Bundled | OpponentSource::Untrained(_) => source.clone(),
        OpponentSource::Model(path) => OpponentSource::Model(last(path)),
        OpponentSource::Baseline(path) => OpponentSource::Baseline(last(path)),
    }
}

fn model_file(choice: &OpponentChoice) -> Vec<u8> {
    let bundled =
        crownhead_models::find(&choice.game).filter(|_| choice.source == OpponentSource::Bundled);
    match (bundled, &choice.model) {
        (Some(bundled), _) => bundled.bytes().to_vec(),
        (None, Some(model)) => Some(model.to_bytes())
            .filter(|file| file.len() <= MAX_EXACT_MODEL_BYTES)
            .unwrap_or_else(|| model.to_small_bytes()),
        (None, None) => Vec::new(),
    }
}

/// Compresses bytes with zlib, and encodes them in Base64.
fn pack(bytes: &[u8]) -> String {
    let mut buffer = vec![0; zlib_rs::compress_bound(bytes.len())];
    let (packed, _) = zlib_rs::compress_slice(&mut buffer, bytes, DeflateConfig::new(9));
    BASE64_STANDARD.encode(packed)
}
