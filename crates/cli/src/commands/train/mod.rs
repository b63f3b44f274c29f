pub mod progress;

use std::io::Write;
use std::path::{Path, PathBuf};

use crownhead_rules::{AnyGame, with_game};
use crownhead_train::{Config, Device, Event, Summary, Training};

use super::arguments::Threads;
use super::cluster::ClusterArguments;
use super::exit;
use super::signals::stop_on_signal;
use progress::{Progress, clock, count};

#[derive(clap::Args)]
pub struct Arguments {
    /// A config file, a game's name, or a model file for its rules
    #[arg(value_name = "CONFIG|GAME")]
    config: PathBuf,
    /// The run's folder; if it holds a run, that carries on [default: runs/ and the config's name]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The run's whole budget in time: 10m, 1h30m or seconds
    #[arg(long, conflicts_with = "games")]
    time: Option<String>,
    /// The run's whole budget in games, which makes it reproducible
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// The seed of everything random [default: a new one, or the run's own]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Change a setting; `crownhead init GAME` lists them
    #[arg(long = "set", value_name = "TABLE.KEY=VALUE")]
    changes: Vec<String>,
    /// Where the learner runs, and a ResNet's self-play
    #[arg(long, value_name = "cpu|gpu", default_value_t)]
    device: Device,
    #[command(flatten)]
    cluster: ClusterArguments,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let flags = [
        arguments.time.as_ref().map(|time| format!("run.time={time}")),
        arguments.games.map(|games| format!("run.games={games}")),
        arguments.seed.map(|seed| format!("run.seed={seed}")),
    ];
    let changes: Vec<_> =
        arguments.changes.iter().cloned().chain(flags.into_iter().flatten()).collect();
    let (config, any) = Config::load(&arguments.config, &changes)?;
    let cluster = arguments.cluster.cluster()?;
    let folder = arguments.out.clone().unwrap_or_else(|| default_folder(&arguments.config, &any));
    let stop = stop_on_signal().map_err(exit::failure)?;
    let threads = arguments.threads.count();

    let mut progress = Progress::new(stop.clone());
    if is_model(&arguments.config) && !changes.iter().any(|change| change.contains("start_from")) {
        let advice = "to begin with its weights, add --set run.start_from=FILE";
        progress.show(Event::Notice(format!("The model gives only the rules: {advice}.")));
    }
    let outcome = with_game!(&any, game => {
        let mut training = Training::new(game, &config, &folder).with_device(arguments.device);
        if let Some(cluster) = cluster {
            training = training.with_cluster(cluster);
        }
        training.with_threads(threads).with_stop(stop).run(|event| progress.show(event))
    });
    progress.finish();
    conclude(&outcome.map_err(exit::training)?, &folder)
}

fn default_folder(config: &Path, game: &AnyGame) -> PathBuf {
    let stem = config.file_stem().filter(|_| config.is_file() && !is_model(config));
    Path::new("runs").join(stem.unwrap_or(game.name().as_ref()))
}

fn is_model(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("safetensors"))
}

fn conclude(summary: &Summary, folder: &Path) -> anyhow::Result<()> {
    let mut out = std::io::stdout().lock();
    let games = count(summary.metrics.games);
    let time = clock(summary.metrics.seconds);
    if summary.finished {
        writeln!(out, "Trained on {games} games in {time}.")?;
    } else {
        writeln!(
            out,
            "Stopped and saved after {games} games in {time}. The same command carries on."
        )?;
    }
    let opponent =
        summary.strength.as_ref().map_or("alphabeta,depth=6", |strength| &strength.opponent);
    // An earlier round's score is not this model's.
    if let Some(it) = &summary.metrics.strength {
        let [score, low, high] = [it.score, it.score_low, it.score_high].map(|share| 100.0 * share);
        writeln!(
            out,
            "With {} it scores {score:.1}% against {opponent}\n(+{} ={} -{}; 95% interval {low:.1}% to {high:.1}%).",
            it.player, it.wins, it.draws, it.losses
        )?;
    }
    let run = quoted(&as_a_player(folder));
    let opponent = quoted(opponent);
    // Under `cargo run`, the binaries are not on the user's PATH.
    let (trainer, player) = match std::env::var_os("CARGO_PKG_NAME") {
        Some(_) => ("cargo run --release --", "cargo run --release -p crownhead-play --"),
        None => ("crownhead", "crownhead-play"),
    };
    writeln!(
        out,
        "\n  Evaluate it:  {trainer} eval {run} {opponent}\n  Play it:      {player} {run}"
    )?;
    let report = folder.join("report.html");
    if report.exists() {
        writeln!(out, "  See the run:  {}", report.display())?;
    }
    Ok(())
}

/// A folder such as `random` or `-x` would be taken for a player or a flag, and `hub` for a command.
fn as_a_player(folder: &Path) -> String {
    let is_unclear = folder.components().count() == 1 || folder.to_string_lossy().starts_with('-');
    let path = if is_unclear { &Path::new(".").join(folder) } else { folder };
    path.to_string_lossy().into_owned()
}

/// A word as a shell needs it.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "/._-,=:".contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
