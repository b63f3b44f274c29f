//! Prints the result of `eval --endgames`: how many won endgames a player converted.

use std::io::{self, Write};

use crownhead_arena::statistics::Estimate;
use crownhead_arena::{Forfeit, Results, Tally};
use serde::Serialize;

use super::EvalOptions;
use super::match_result::{move_times_ms, percentage, write_forfeits, write_unfinished};

#[derive(Serialize)]
struct Report<'a> {
    game: &'a str,
    seed: u64,
    player: &'a str,
    endgames: u64,
    pieces: u8,
    max_plies: u16,
    #[serde(flatten)]
    results: Results,
    win_rate: f64,
    win_rate_low: f64,
    win_rate_high: f64,
    ms_per_move: [f64; 2],
    forfeits: &'a [Forfeit],
    adjudicated: u64,
    unfinished: u64,
    resumed: u64,
}

pub fn print(game: &str, player: &str, tally: &Tally, options: &EvalOptions) -> anyhow::Result<()> {
    let EvalOptions { seed, pieces, max_plies, .. } = *options;
    let results = tally.results();
    let endgames = tally.games();
    let rate = Estimate::proportion(results.wins, results.games());
    let ms_per_move = move_times_ms(tally);
    let mut out = io::stdout().lock();
    if options.json {
        let report = Report {
            game,
            seed,
            player,
            endgames,
            pieces,
            max_plies,
            results,
            win_rate: rate.value,
            win_rate_low: rate.low,
            win_rate_high: rate.high,
            ms_per_move,
            forfeits: tally.forfeits(),
            adjudicated: tally.adjudicated(),
            unfinished: tally.unfinished(),
            resumed: tally.resumed(),
        };
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    writeln!(out, "{player} won {} of {endgames} won endgames against perfect", results.wins)?;
    writeln!(out, "  Endgames  {pieces} pieces, won in at most {max_plies} plies")?;
    writeln!(out, "  Results   {results}")?;
    writeln!(out, "  Won       {}", percentage(rate))?;
    writeln!(out, "  A move    {:.2} ms", ms_per_move[0])?;
    write_unfinished(&mut out, tally.unfinished())?;
    Ok(write_forfeits(&mut out, [player], tally.forfeits().iter())?)
}
