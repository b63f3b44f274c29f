use std::io::{self, Write};

use anyhow::{Context, bail};
use crownhead_rules::{Game, History, Outcome, Side, fen, notation, with_game};
use serde::{Serialize, Serializer};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's name, a config with a [rules] table, or a model for its rules
    game: String,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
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
struct Turn {
    game: String,
    fen: String,
    to_move: Side,
    #[serde(serialize_with = "winner_or_draw")]
    result: Option<Outcome>,
    moves: Vec<Choice>,
}

#[derive(Serialize)]
struct Choice {
    #[serde(rename = "move")]
    name: String,
    fen: String,
}

fn winner_or_draw<S: Serializer>(result: &Option<Outcome>, to: S) -> Result<S::Ok, S::Error> {
    match result {
        None => to.serialize_none(),
        Some(Outcome::Win(side)) => side.serialize(to),
        Some(Outcome::Draw) => to.serialize_str("draw"),
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    with_game!(&super::arguments::game(&arguments.game)?, game => run_on(game, &arguments.options))
}

pub fn run_on<G: Game>(game: &G, options: &Options) -> anyhow::Result<()> {
    let turn = turn(game, options)?;
    let mut out = io::stdout().lock();
    if options.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&turn)?)?);
    }
    writeln!(out, "{}", turn.fen)?;
    match turn.result {
        Some(outcome) => writeln!(out, "The game is over: {outcome}.")?,
        None => writeln!(out, "{} to move:", turn.to_move)?,
    }
    let width = turn.moves.iter().map(|choice| choice.name.len()).max().unwrap_or_default();
    for Choice { name, fen } in &turn.moves {
        writeln!(out, "  {name:<width$}  {fen}")?;
    }
    Ok(())
}

fn turn<G: Game>(game: &G, options: &Options) -> anyhow::Result<Turn> {
    let start = options.fen.as_ref().map_or(Ok(game.start()), |text| fen::read(game, text));
    let mut history = History::new(game, start.context("--fen")?);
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
    let choice =
        |(played, name)| Choice { name, fen: fen::write(game, &game.play(position, played)) };
    Ok(Turn {
        game: game.name().to_owned(),
        fen: fen::write(game, position),
        to_move: game.to_move(position),
        moves: named.into_iter().map(choice).collect(),
        result,
    })
}
