//! `crownhead perft`: counts the leaves of the game tree to a depth, to test move generation.

use std::io::{self, Write};

use crownhead_rules::{Game, notation, perft, with_game};

use super::arguments;

#[derive(clap::Args)]
pub struct PerftArgs {
    /// A game's name, a config with a [rules] table, or a model for its rules
    game: String,
    #[command(flatten)]
    options: PerftOptions,
}

#[derive(clap::Args)]
pub struct PerftOptions {
    /// How many plies deep to count, 0 to 64
    #[arg(value_parser = clap::value_parser!(u32).range(0..=64))]
    depth: u32,
    /// Count from this position
    #[arg(long)]
    fen: Option<String>,
    /// Give the count after each first move too
    #[arg(long)]
    divide: bool,
}

pub fn run(arguments: &PerftArgs) -> anyhow::Result<()> {
    with_game!(&arguments::game(&arguments.game)?, game => run_on(game, &arguments.options))
}

pub fn run_on<G: Game>(game: &G, options: &PerftOptions) -> anyhow::Result<()> {
    let start = arguments::position(game, options.fen.as_deref())?;
    let mut out = io::stdout().lock();
    if !options.divide || options.depth == 0 {
        return Ok(writeln!(out, "{}", perft(game, &start, options.depth))?);
    }
    let mut total = 0;
    for (played, name) in notation::write_all(game, &start) {
        let leaves = perft(game, &game.play(&start, played), options.depth - 1);
        writeln!(out, "{name} {leaves}")?;
        total += leaves;
    }
    Ok(writeln!(out, "{total}")?)
}
