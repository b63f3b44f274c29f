//! `crownhead train`: trains a model by self-play, or resumes a run.

pub mod progress;

use std::io::Write;
use std::path::{Path, PathBuf};

use crownhead_cluster::Cluster;
use crownhead_rules::with_game;
use crownhead_search::Playable;
use crownhead_train::{Config, Summary};

use super::cluster::ClusterArgs;
use super::run_args::{RunArgs, is_model, run_folder};
use super::signals::stop_on_signal;
use super::{exit, log};
use progress::{TrainingProgress, format_count, format_time};

#[derive(clap::Args)]
pub struct TrainArgs {
    /// A config file, a game's name, or a model file for its rules
    #[arg(value_name = "CONFIG|GAME")]
    config: PathBuf,
    #[command(flatten)]
    options: TrainOptions,
    #[command(flatten)]
    cluster: ClusterArgs,
}

#[derive(clap::Args)]
pub struct TrainOptions {
    /// The run's folder; if it holds a run, that carries on [default: runs/ and the config's name]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub run_args: RunArgs,
}

/// The commands that evaluate and play a model, for the user to type next.
pub struct NextCommands {
    pub trainer: String,
    pub player: String,
}

pub fn run(TrainArgs { config: source, options, cluster }: &TrainArgs) -> anyhow::Result<()> {
    let changes = options.run_args.changes();
    let (config, any) = Config::load(source, &changes)?;
    let cluster = cluster.cluster()?;
    let folder = options.folder(source, any.name());
    if is_model(source) && !changes.iter().any(|change| change.contains("start_from")) {
        let advice = "to begin with its weights, add --set run.start_from=FILE";
        log::line(format_args!("The model gives only the rules: {advice}."));
    }
    // Under `cargo run`, the binaries are not on the user's PATH.
    let (trainer, player) = match std::env::var_os("CARGO_PKG_NAME") {
        Some(_) => ("cargo run --release --", "cargo run --release -p crownhead-play --"),
        None => ("crownhead", "crownhead-play"),
    };
    let next = NextCommands { trainer: trainer.to_owned(), player: player.to_owned() };
    with_game!(&any, game => run_on(game, &config, &folder, cluster, options, &next))
}

impl TrainOptions {
    pub fn folder(&self, config: &Path, game: &str) -> PathBuf {
        self.out.clone().unwrap_or_else(|| run_folder(config, game))
    }
}

pub fn run_on<G: Playable>(
    game: &G,
    config: &Config,
    folder: &Path,
    cluster: Option<Cluster>,
    options: &TrainOptions,
    next: &NextCommands,
) -> anyhow::Result<()> {
    let stop = stop_on_signal().map_err(exit::failure)?;
    let mut progress = TrainingProgress::new(stop.clone());
    let mut training = options.run_args.training(game, config, folder).with_stop(stop);
    if let Some(cluster) = cluster {
        training = training.with_cluster(cluster);
    }
    let outcome = training.run(|event| progress.show(event));
    progress.finish();
    print_summary(&outcome.map_err(exit::training)?, folder, next)
}

fn print_summary(summary: &Summary, folder: &Path, next: &NextCommands) -> anyhow::Result<()> {
    let mut out = std::io::stdout().lock();
    let games = format_count(summary.metrics.games);
    let time = format_time(summary.metrics.seconds);
    if summary.finished {
        writeln!(out, "Trained on {games} games in {time}.")?;
    } else {
        let advice = "The same command carries on.";
        writeln!(out, "Stopped and saved after {games} games in {time}. {advice}")?;
    }
    let opponent =
        summary.strength.as_ref().map_or("alphabeta,depth=6", |strength| &strength.opponent);
    // Only the last round's match is shown, since an earlier one measured other weights.
    if let Some(it) = &summary.metrics.strength {
        let [score, low, high] = [it.score, it.score_low, it.score_high].map(|share| 100.0 * share);
        writeln!(
            out,
            "With {} it scores {score:.1}% against {opponent}\n(+{} ={} -{}; 95% interval {low:.1}% to {high:.1}%).",
            it.player, it.wins, it.draws, it.losses
        )?;
    }
    let run = shell_quote(&player_argument(folder));
    let opponent = shell_quote(opponent);
    let NextCommands { trainer, player } = next;
    writeln!(out, "\n  Evaluate it:  {trainer} eval {run} {opponent}")?;
    writeln!(out, "  Play it:      {player} {run}")?;
    let report = folder.join("report.html");
    if report.exists() {
        writeln!(out, "  See the run:  {}", report.display())?;
    }
    Ok(())
}

/// The folder as a PLAYER argument. A bare name gets `./` before it, since `random` would be taken
/// for a player, `-x` for a flag and `hub` for a command.
fn player_argument(folder: &Path) -> String {
    let is_unclear = folder.components().count() == 1 || folder.to_string_lossy().starts_with('-');
    let path = if is_unclear { &Path::new(".").join(folder) } else { folder };
    path.to_string_lossy().into_owned()
}

/// Quotes a word for the shell, if it needs that.
pub fn shell_quote(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "/._-,=:".contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
