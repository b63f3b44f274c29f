//! `crownhead tune`: fits the search's constants to a model, and measures what that gained.

mod files;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use clap::value_parser;
use crownhead_arena::{PlayerSpec, Tally, Tuner, TuningState};
use crownhead_config::Time;
use crownhead_net::NamedParams;
use crownhead_rules::with_game;
use crownhead_search::{Playable, SearchParams};
use serde::Serialize;

use super::arguments::Threads;
use super::eval::signed_elo;
use super::logged_bar::LoggedBar;
use super::signals::stop_on_signal;
use super::{exit, log};
use files::TuningFiles;

const DEFAULT_TIME: Duration = Duration::from_secs(300);
/// The final match has one game for every this many tuning games.
const GAMES_PER_MATCH_GAME: u64 = 3;
/// A kill loses at most this much work.
const SAVE_INTERVAL: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub struct TuneArgs {
    /// A model file, a run's folder, or a game's name for its bundled model. After commas it takes
    /// search=mcts or search=alphabeta, and param.NAME=VALUE for a value to start from
    model: String,
    /// The tuned model to write. The same command resumes, and a larger budget tunes on
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How long to take in all, of which the final match has about a quarter [default: 5m]
    #[arg(long, value_name = "T", value_parser = positive_time)]
    time: Option<Duration>,
    /// Tune for this many games instead, with the same constants on any machine
    #[arg(long, value_name = "N", conflicts_with = "time")]
    #[arg(value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    /// Nodes or simulations a move [default: 4000 for alpha-beta, 1200 for MCTS]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=10_000_000))]
    nodes: Option<u64>,
    /// Seeds the openings and the perturbations [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The result as `--json` prints it. JSON has no infinity, so an unbounded Elo is `null`.
#[derive(Serialize)]
struct TuneSummary<'a> {
    params: &'a NamedParams,
    tuning_games: u64,
    games: u64,
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    ms_per_move: f64,
}

fn positive_time(text: &str) -> Result<Duration, &'static str> {
    let time = Time::parse(text).map(|time| time.0).filter(|time| !time.is_zero());
    time.ok_or("give a time above zero, such as 90s or 5m")
}

pub fn run(arguments: &TuneArgs) -> anyhow::Result<()> {
    let spec: PlayerSpec = arguments.model.parse()?;
    let game = super::eval::choose_game(None, spec.model())?;
    with_game!(&game, game => arguments.threads.install(|| tune(game, &spec, arguments)))
}

#[cfg(feature = "program")]
pub fn run_on<G: Playable>(game: &G, arguments: &TuneArgs) -> anyhow::Result<()> {
    let spec = arguments.model.parse()?;
    arguments.threads.install(|| tune(game, &spec, arguments))
}

fn tune<G: Playable>(game: &G, spec: &PlayerSpec, arguments: &TuneArgs) -> anyhow::Result<()> {
    let files = TuningFiles::new(&arguments.out);
    let saved = files.load_state()?;
    let nodes = arguments.nodes.or(saved.as_ref().map(TuningState::nodes));
    let seed = arguments.seed.or(saved.as_ref().map(TuningState::seed)).unwrap_or(1);
    let stop = stop_on_signal().map_err(exit::failure)?;
    let mut tuner = Tuner::new(game, spec, nodes, seed, stop.clone())?;
    let is_resumed = saved.is_some();
    if let Some(saved) = saved {
        tuner
            .resume(saved)
            .map_err(|reason| anyhow!(reason))
            .with_context(|| files.cannot_resume())?;
    }
    files.check(tuner.state())?;
    if is_resumed {
        log::note(format_args!("resuming after {} games", tuner.state().games()));
    }
    files.save_state(tuner.state())?;

    play_tuning_games(&mut tuner, &files, arguments)?;
    let interrupted = |when: &str| {
        let state = files.state_path().display();
        exit::failure(anyhow!("interrupted {when}: the same command resumes from {state}"))
    };
    if stop.load(Ordering::Relaxed) {
        return Err(interrupted(&format!("after {} games", tuner.state().games())));
    }
    let tuned = tuner.take_result();
    // The state goes first, so that it knows the model as its own whenever a kill comes.
    files.save_state(tuner.state())?;
    files.save_model(&tuned)?;
    let tally = play_final_match(&tuner)?;
    if stop.load(Ordering::Relaxed) {
        return Err(interrupted("in the final match, with the tuned model written"));
    }
    print(&tuner, &tally, arguments)
}

impl TuneArgs {
    /// The share of the budget for tuning games that a state has used.
    fn share_used(&self, state: &TuningState) -> f64 {
        let Some(games) = self.games else {
            let tuning_share = GAMES_PER_MATCH_GAME as f64 / (GAMES_PER_MATCH_GAME + 1) as f64;
            return state.seconds()
                / (tuning_share * self.time.unwrap_or(DEFAULT_TIME).as_secs_f64());
        };
        state.games() as f64 / f64::from(games)
    }
}

fn play_tuning_games<G: Playable>(
    tuner: &mut Tuner<G>,
    files: &TuningFiles,
    arguments: &TuneArgs,
) -> anyhow::Result<()> {
    let bar = LoggedBar::new(100, "{pos}%  tuning: {wide_msg}");
    let mut last_save = Instant::now();
    let mut saved = Ok(());
    tuner.tune(|state| {
        let share = arguments.share_used(state);
        bar.set_position((100.0 * share.min(1.0)) as u64);
        bar.set_message(format!("{} games", state.games()));
        bar.log(format_args!("{:3}%  tuning: {} games", bar.position(), state.games()));
        if last_save.elapsed() >= SAVE_INTERVAL {
            last_save = Instant::now();
            saved = files.save_state(state);
        }
        share < 1.0 && saved.is_ok()
    });
    saved.and(files.save_state(tuner.state()))
}

fn play_final_match<G: Playable>(tuner: &Tuner<G>) -> anyhow::Result<Tally> {
    let games = tuner.state().games().div_ceil(GAMES_PER_MATCH_GAME).next_multiple_of(2);
    let bar = LoggedBar::new(games, "{pos}/{len} games  {wide_msg}");
    let tally = tuner.final_match(games as usize, &mut |_, tally| {
        let status = format!("tuned against original: {}", tally.results());
        bar.set_position(tally.games());
        bar.log(format_args!("{}/{games} games  {status}", tally.games()));
        bar.set_message(status);
    });
    tally.map_err(exit::failure)
}

fn print<G: Playable>(tuner: &Tuner<G>, tally: &Tally, arguments: &TuneArgs) -> anyhow::Result<()> {
    let (state, elo) = (tuner.state(), tally.elo());
    let ms_per_move = 1000.0 * tuner.move_time().as_secs_f64();
    if elo.low <= 0.0 {
        log::note(
            "the match does not show a gain; a larger budget tunes on, and measures more closely",
        );
    }
    let mut out = io::stdout().lock();
    if arguments.json {
        let summary = TuneSummary {
            params: state.params(),
            tuning_games: state.games(),
            games: tally.games(),
            elo: elo.value,
            elo_low: elo.low,
            elo_high: elo.high,
            ms_per_move,
        };
        return Ok(writeln!(out, "{}", serde_json::to_string(&summary)?)?);
    }
    writeln!(out, "{:24} {:>9} {:>9}", "Constant", "Was", "Is")?;
    for name in SearchParams::ALL.iter().map(|param| param.name) {
        if let Some((was, is)) = tuner.original_params().get(name).zip(state.params().get(name)) {
            writeln!(out, "{name:24} {was:9.3} {is:9.3}")?;
        }
    }
    let [value, low, high] = [elo.value, elo.low, elo.high].map(signed_elo);
    let (path, games, nodes) = (arguments.out.display(), state.games(), state.nodes());
    writeln!(out, "\nWrote {path}, after {games} games with --nodes {nodes}.")?;
    writeln!(out, "Against the model as it was, at {ms_per_move:.2} ms a move:")?;
    writeln!(out, "  Results   {}", tally.results())?;
    Ok(writeln!(out, "  Elo       {value} (95%: {low} to {high})")?)
}
