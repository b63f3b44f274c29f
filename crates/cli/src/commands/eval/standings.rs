//! Prints the ratings of a round robin or a ladder.

use std::io::{self, Write};

use crownhead_arena::{Ladder, Results, Tally, Tournament};
use serde::Serialize;

use super::EvalOptions;
use super::match_result::{
    MatchSummary, move_times_ms, signed_elo, warn_of_repeats, write_forfeits, write_unfinished,
};
use crate::commands::log;

#[derive(Serialize)]
struct Report<'a> {
    game: &'a str,
    seed: u64,
    openings: usize,
    /// The player who is rated 0. Without one, the players' mean rating is 0.
    anchor: Option<&'a str>,
    ratings: Vec<Standing<'a>>,
    matches: Vec<MatchSummary<'a>>,
    adjudicated: u64,
    unfinished: u64,
    resumed: u64,
}

#[derive(Serialize)]
struct Standing<'a> {
    player: &'a str,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    games: u64,
    #[serde(flatten)]
    results: Results,
    score: f64,
    ms_per_move: f64,
    /// On a ladder, the number of self-play games that the model was trained on.
    training_games: Option<u64>,
}

pub fn print(
    game: &str,
    tournament: &Tournament,
    ladder: Option<&Ladder>,
    openings: usize,
    options: &EvalOptions,
) -> anyhow::Result<()> {
    let name = |player: usize| tournament.names[player].as_str();
    let mut matches = Vec::new();
    for (players, tally) in &tournament.matches {
        warn_of_repeats(players.map(name), tally);
        matches.push(MatchSummary::new(players.map(name), tally));
    }
    let ratings = standings(tournament, ladder).unwrap_or_else(|| {
        log::warning("there are no ratings, since no games link some of the players");
        Vec::new()
    });
    let anchor = ladder.map(|_| name(Ladder::ANCHOR));
    let tallies = || tournament.matches.iter().map(|(_, tally)| tally);
    let report = Report {
        game,
        seed: options.seed,
        openings,
        anchor,
        ratings,
        matches,
        adjudicated: tallies().map(Tally::adjudicated).sum(),
        unfinished: tallies().map(Tally::unfinished).sum(),
        resumed: tallies().map(Tally::resumed).sum(),
    };
    let mut out = io::stdout().lock();
    if options.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    write_table(&mut out, &report)?;
    if options.openings.is_some() {
        writeln!(out, "  Openings  {openings}")?;
    }
    write_unfinished(&mut out, report.unfinished)?;
    let forfeits = tallies().flat_map(Tally::forfeits);
    Ok(write_forfeits(&mut out, tournament.names.iter().map(String::as_str), forfeits)?)
}

/// The players' ratings, the strongest first, or `None` if no games link some of the players.
fn standings<'a>(tournament: &'a Tournament, ladder: Option<&Ladder>) -> Option<Vec<Standing<'a>>> {
    let ratings = tournament.ratings(ladder.map(|_| Ladder::ANCHOR))?;
    let mut standings = Vec::new();
    for (player, (name, elo)) in tournament.names.iter().zip(ratings).enumerate() {
        let results = tournament.results(player);
        let times = tournament.matches.iter().filter_map(|(players, tally)| {
            Some(move_times_ms(tally)[players.iter().position(|&seated| seated == player)?])
        });
        let model = ladder.and_then(|ladder| ladder.model(player));
        standings.push(Standing {
            player: name,
            elo: elo.value,
            elo_low: elo.low,
            elo_high: elo.high,
            games: results.games(),
            results,
            score: (results.wins as f64 + results.draws as f64 / 2.0) / results.games() as f64,
            ms_per_move: times.clone().sum::<f64>() / times.count() as f64,
            training_games: model.map(|model| model.provenance().games),
        });
    }
    standings.sort_by(|one, other| other.elo.total_cmp(&one.elo));
    Some(standings)
}

fn write_table(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let zero = report.anchor.unwrap_or("the players' mean");
    let matches = report.matches.len();
    writeln!(out, "{}, {matches} matches; Elo with 95% intervals, {zero} at 0", report.game)?;
    writeln!(out, "    Elo      ±   Score  Results             ms a move  Player")?;
    for standing in &report.ratings {
        let Standing { player, elo, results, ms_per_move, .. } = standing;
        let margin = standing.elo_high - elo;
        let score = 100.0 * standing.score;
        let training = standing.training_games.map(|games| format!(" (after {games} games)"));
        writeln!(
            out,
            "{:>7} {margin:>6.0} {score:>6.1}%  {results:<19} {ms_per_move:>9.2}  {player}{}",
            signed_elo(*elo),
            training.unwrap_or_default(),
        )?;
    }
    Ok(())
}
