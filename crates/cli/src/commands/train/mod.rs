pub mod progress;

use std::io::Write;
use std::path::{Path, PathBuf};

use crownhead_cluster::Cluster;
use crownhead_rules::with_game;
use crownhead_search::Playable;
use crownhead_train::{Config, Summary};

use super::cluster::ClusterArguments;
use super::exit;
use super::recipe::{Recipe, is_model, run_folder};
use super::signals::stop_on_signal;
use progress::{Progress, clock, count};

#[derive(clap::Args)]
pub struct Arguments {
    /// A config file, a game's name, or a model file for its rules
    #[arg(value_name = "CONFIG|GAME")]
    config: PathBuf,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    cluster: ClusterArguments,
}

#[derive(clap::Args)]
pub struct Options {
    /// The run's folder; if it holds a run, that carries on [default: runs/ and the config's name]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    pub recipe: Recipe,
}

/// The commands that evaluate and play a model, for the user to type next.
pub struct Hints {
    pub trainer: String,
    pub player: String,
}

pub fn run(Arguments { config: source, options, cluster }: &Arguments) -> anyhow::Result<()> {
    let changes = options.recipe.changes();
    let (config, any) = Config::load(source, &changes)?;
    let cluster = cluster.cluster()?;
    let folder = options.folder(source, any.name());
    if is_model(source) && !changes.iter().any(|change| change.contains("start_from")) {
        let advice = "to begin with its weights, add --set run.start_from=FILE";
        let _ = writeln!(std::io::stderr(), "The model gives only the rules: {advice}.");
    }
    // Under `cargo run`, the binaries are not on the user's PATH.
    let (trainer, player) = match std::env::var_os("CARGO_PKG_NAME") {
        Some(_) => ("cargo run --release --", "cargo run --release -p crownhead-play --"),
        None => ("crownhead", "crownhead-play"),
    };
    let hints = Hints { trainer: trainer.to_owned(), player: player.to_owned() };
    with_game!(&any, game => run_on(game, &config, &folder, cluster, options, &hints))
}

impl Options {
    pub fn folder(&self, config: &Path, game: &str) -> PathBuf {
        self.out.clone().unwrap_or_else(|| run_folder(config, game))
    }
}

pub fn run_on<G: Playable>(
    game: &G,
    config: &Config,
    folder: &Path,
    cluster: Option<Cluster>,
    options: &Options,
    hints: &Hints,
) -> anyhow::Result<()> {
    let stop = stop_on_signal().map_err(exit::failure)?;
    let mut progress = Progress::new(stop.clone());
    let mut training = options.recipe.training(game, config, folder).with_stop(stop);
    if let Some(cluster) = cluster {
        training = training.with_cluster(cluster);
    }
    let outcome = training.run(|event| progress.show(event));
    progress.finish();
    conclude(&outcome.map_err(exit::training)?, folder, hints)
}

fn conclude(summary: &Summary, folder: &Path, hints: &Hints) -> anyhow::Result<()> {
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
    let Hints { trainer, player } = hints;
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
pub fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "/._-,=:".contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
