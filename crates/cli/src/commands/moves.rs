//! `crownhead moves`: lists the legal moves of a position.

use std::io::{self, Write};

use anyhow::{Context, bail};
use crownhead_rules::{Game, History, Outcome, Side, fen, notation, with_game};
use serde::{Serialize, Serializer};

use super::arguments;

#[derive(clap::Args)]
pub struct MovesArgs {
    /// A game's name, a config with a [rules] table, or a model for its rules
    game: String,
    #[command(flatten)]
    options: MovesOptions,
}

#[derive(clap::Args)]
pub struct MovesOptions {
    /// Moves to play first, such as 11-15 22-18
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct PositionReport {
    game: String,
    fen: String,
    to_move: Side,
    #[serde(serialize_with = "winner_or_draw")]
    result: Option<Outcome>,
    moves: Vec<LegalMove>,
}

#[derive(Serialize)]
struct LegalMove {
    #[serde(rename = "move")]
    name: String,
    fen: String,
}

pub fn winner_or_draw<S: Serializer>(result: &Option<Outcome>, to: S) -> Result<S::Ok, S::Error> {
    match result {
        None => to.serialize_none(),
        Some(Outcome::Win(side)) => side.serialize(to),
        Some(Outcome::Draw) => to.serialize_str("draw"),
    }
}

pub fn run(arguments: &MovesArgs) -> anyhow::Result<()> {
    with_game!(&arguments::game(&arguments.game)?, game => run_on(game, &arguments.options))
}

pub fn run_on<G: Game>(game: &G, options: &MovesOptions) -> anyhow::Result<()> {
    let report = build_report(game, options)?;
    let mut out = io::stdout().lock();
    if options.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    writeln!(out, "{}", report.fen)?;
    match report.result {
        Some(outcome) => writeln!(out, "The game is over: {outcome}.")?,
        None => writeln!(out, "{} to move:", report.to_move)?,
    }
    let width = report.moves.iter().map(|legal| legal.name.len()).max().unwrap_or_default();
    for LegalMove { name, fen } in &report.moves {
        writeln!(out, "  {name:<width$}  {fen}")?;
    }
    Ok(())
}

fn build_report<G: Game>(game: &G, options: &MovesOptions) -> anyhow::Result<PositionReport> {
    let mut history = History::new(game, arguments::position(game, options.fen.as_deref())?);
    for (text, number) in options.moves.iter().zip(1..) {
        let which = || format!("move {number}, `{:.40}`", text.escape_debug().to_string());
        if let Some(outcome) = history.outcome(game) {
            bail!("{}: the game is already over: {outcome}", which());
        }
        history.play(game, notation::read(game, history.position(), text).with_context(which)?);
    }
    let position = history.position();
    let result = history.outcome(game);
    let named = if result.is_none() { notation::write_all(game, position) } else { Vec::new() };
    let legal =
        |(played, name)| LegalMove { name, fen: fen::write(game, &game.play(position, played)) };
    Ok(PositionReport {
        game: game.name().to_owned(),
        fen: fen::write(game, position),
        to_move: game.to_move(position),
        moves: named.into_iter().map(legal).collect(),
        result,
    })
}
