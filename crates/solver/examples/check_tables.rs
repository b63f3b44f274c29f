//! Checks a sample of values against their successors, for tables too slow to solve in a test.
//!
//! `check_tables GAME PIECES` solves into the cache if need be, and stops at the first wrong value.

#[path = "../tests/successors/mod.rs"]
mod successors;

use std::error::Error;
use std::process::ExitCode;

use crownhead_rules::{AnyGame, with_game};
use crownhead_solver::{TableBuilder, cache_folder};

const SAMPLES: usize = 1_000_000;

fn main() -> ExitCode {
    let Err(error) = check() else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn check() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [name, pieces] = &arguments[..] else {
        return Err("usage: check_tables GAME PIECES".into());
    };
    let checked = with_game!(&AnyGame::named(name)?, game => {
        let tables = TableBuilder::obtain(game, pieces.parse()?, cache_folder().as_deref())?;
        successors::check_sample(game, &tables, SAMPLES)
    });
    println!("{name}, {pieces} pieces: {checked} values follow from their successors");
    Ok(())
}
