//! Prints the result of a match between two players.

use std::io::{self, Write};

use crownhead_arena::statistics::{Decision, Estimate, Sprt};
use crownhead_arena::{Forfeit, Results, Tally};
use crownhead_rules::Side;
use serde::Serialize;

use super::EvalOptions;
use crate::commands::log;

/// A match's result for the first player. JSON has no infinity, so an unbounded Elo is `null`.
#[derive(Serialize)]
pub struct MatchSummary<'a> {
    players: [&'a str; 2],
    games: u64,
    distinct_games: u64,
    #[serde(flatten)]
    results: Results,
    score: f64,
    score_low: f64,
    score_high: f64,
    pairs: [u64; 5],
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    ms_per_move: [f64; 2],
    as_black: Results,
    as_white: Results,
    forfeits: &'a [Forfeit],
    adjudicated: u64,
    unfinished: u64,
    resumed: u64,
}

#[derive(Serialize)]
struct Report<'a> {
    game: &'a str,
    seed: u64,
    openings: usize,
    #[serde(flatten)]
    summary: MatchSummary<'a>,
    sprt: Option<SprtReport>,
}

#[derive(Serialize)]
struct SprtReport {
    elo0: f64,
    elo1: f64,
    llr: f64,
    accepted: Option<&'static str>,
}

impl<'a> MatchSummary<'a> {
    pub fn new(players: [&'a str; 2], tally: &'a Tally) -> MatchSummary<'a> {
        let score = tally.score();
        let elo = tally.elo();
        MatchSummary {
            players,
            games: tally.games(),
            distinct_games: tally.distinct_games(),
            results: tally.results(),
            score: score.value,
            score_low: score.low,
            score_high: score.high,
            pairs: tally.pair_counts(),
            elo: elo.value,
            elo_low: elo.low,
            elo_high: elo.high,
            ms_per_move: move_times_ms(tally),
            as_black: tally.results_as(Side::Black),
            as_white: tally.results_as(Side::White),
            forfeits: tally.forfeits(),
            adjudicated: tally.adjudicated(),
            unfinished: tally.unfinished(),
            resumed: tally.resumed(),
        }
    }
}

/// A match as `eval --json` prints it.
pub fn match_json(
    game: &str,
    players: [&str; 2],
    tally: &Tally,
    openings: usize,
    seed: u64,
) -> serde_json::Result<String> {
    let summary = MatchSummary::new(players, tally);
    serde_json::to_string(&Report { game, seed, openings, summary, sprt: None })
}

pub fn print(
    game: &str,
    players: [&str; 2],
    tally: &Tally,
    openings: usize,
    options: &EvalOptions,
) -> anyhow::Result<()> {
    warn_of_repeats(players, tally);
    let summary = MatchSummary::new(players, tally);
    let mut out = io::stdout().lock();
    if options.json {
        let sprt = options.sprt.map(|sprt| {
            let [elo0, elo1] = sprt.bounds();
            let name = |decision| if decision == Decision::H1 { "H1" } else { "H0" };
            let accepted = sprt.decide(&tally.pairs()).map(name);
            SprtReport { elo0, elo1, llr: sprt.llr(&tally.pairs()), accepted }
        });
        let report = Report { game, seed: options.seed, openings, summary, sprt };
        return Ok(writeln!(out, "{}", serde_json::to_string(&report)?)?);
    }
    let [first, second] = players;
    let [first_time, second_time] = summary.ms_per_move;
    let pairs = summary.pairs.map(|count| count.to_string()).join(" ");
    writeln!(out, "{first} against {second}, {game}")?;
    let others = [(summary.adjudicated, "adjudicated"), (summary.resumed, "resumed")].into_iter();
    let others = others.filter(|&(count, _)| count > 0);
    let others: String = others.map(|(count, kind)| format!(", {count} {kind}")).collect();
    writeln!(out, "  Games     {} ({} distinct{others})", summary.games, summary.distinct_games)?;
    writeln!(out, "  Openings  {openings}")?;
    writeln!(out, "  Results   {}", summary.results)?;
    writeln!(out, "  As Black  {}", summary.as_black)?;
    writeln!(out, "  As White  {}", summary.as_white)?;
    writeln!(out, "  Pairs     {pairs} (with 0, ½, 1, 1½ and 2 points)")?;
    writeln!(out, "  Score     {}", percentage(tally.score()))?;
    let [elo, low, high] = [summary.elo, summary.elo_low, summary.elo_high].map(signed_elo);
    writeln!(out, "  Elo       {elo} (95%: {low} to {high})")?;
    writeln!(out, "  A move    {first_time:.2} ms against {second_time:.2} ms")?;
    if let Some(sprt) = options.sprt {
        writeln!(out, "  SPRT      {}", sprt_result(sprt, tally))?;
    }
    write_unfinished(&mut out, summary.unfinished)?;
    Ok(write_forfeits(&mut out, players, tally.forfeits().iter())?)
}

fn sprt_result(sprt: Sprt, tally: &Tally) -> String {
    let [elo0, elo1] = sprt.bounds();
    let llr = sprt.llr(&tally.pairs());
    let finding = match sprt.decide(&tally.pairs()) {
        Some(Decision::H1) => format!("H1 accepted: {elo1:+} Elo fits better than {elo0:+}"),
        Some(Decision::H0) => format!("H0 accepted: {elo0:+} Elo fits better than {elo1:+}"),
        None => "undecided: it takes more games".to_owned(),
    };
    format!("{finding} (LLR {llr:.2}, bounds ±{:.2})", Sprt::BOUND)
}

pub fn write_forfeits<'a>(
    out: &mut impl Write,
    players: impl IntoIterator<Item = &'a str>,
    forfeits: impl Iterator<Item = &'a Forfeit> + Clone,
) -> io::Result<()> {
    for player in players {
        let count = forfeits.clone().filter(|forfeit| forfeit.player == player).count();
        if count > 0 {
            writeln!(out, "  Forfeits  {count} by {player}, counted as losses")?;
        }
    }
    Ok(())
}

pub fn write_unfinished(out: &mut impl Write, count: u64) -> io::Result<()> {
    match count {
        0 => Ok(()),
        _ => writeln!(out, "  Cut short {count} unfinished, with no clear result, and not scored"),
    }
}

pub fn warn_of_repeats(players: [&str; 2], tally: &Tally) {
    if let Some(warning) = tally.warning_of_repeats(players) {
        log::warning(warning);
    }
}

pub fn move_times_ms(tally: &Tally) -> [f64; 2] {
    tally.time_per_move().map(|time| time.as_nanos() as f64 / 1e6)
}

pub fn percentage(share: Estimate) -> String {
    let [value, low, high] = [share.value, share.low, share.high].map(|share| 100.0 * share);
    format!("{value:.1}% (95%: {low:.1}% to {high:.1}%)")
}

/// An Elo in whole points, with its sign.
pub fn signed_elo(elo: f64) -> String {
    match elo.round() {
        0.0 => "0".to_owned(),
        elo => format!("{elo:+}"),
    }
}
