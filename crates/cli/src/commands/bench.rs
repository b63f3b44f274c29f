use std::io::Write;
use std::path::PathBuf;

use crownhead_rules::with_game;
use crownhead_train::{Config, Device, bench};
use indicatif::HumanCount;

use super::arguments::Threads;
use super::{exit, log};

#[derive(clap::Args)]
pub struct BenchArgs {
    /// A game's name, or a config
    #[arg(default_value = "english")]
    game: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Change a setting
    #[arg(long = "set", value_name = "TABLE.KEY=VALUE")]
    changes: Vec<String>,
    /// Where burn runs
    #[arg(long, value_name = "cpu|gpu", default_value_t)]
    device: Device,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &BenchArgs) -> anyhow::Result<()> {
    let (config, any) = Config::load(&arguments.game, &arguments.changes)?;
    let notice = arguments.device.notice().map_err(exit::training)?;
    notice.into_iter().for_each(log::line);
    log::line(format_args!("Measuring {}...", any.name()));
    let speeds =
        with_game!(&any, game => bench(game, &config, arguments.threads.count(), arguments.device))
            .map_err(exit::training)?;
    let mut out = std::io::stdout().lock();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::to_string(&speeds)?)?);
    }
    let versus_burn = speeds.selfplay_evals_per_s / speeds.burn_evals_per_s;
    let scaling = speeds.selfplay_sims_per_s_all_threads / speeds.selfplay_sims_per_s;
    let learning = speeds.train_samples_per_s_all_threads / speeds.train_samples_per_s;
    let rows = [
        (
            speeds.movegen_positions_per_s,
            "positions whose moves are generated and played".to_owned(),
        ),
        (speeds.inference_evals_per_s, "evaluations by the network alone".to_owned()),
        (speeds.alphabeta_nodes_per_s, "nodes of alpha-beta".to_owned()),
        (speeds.mcts_sims_per_s, "simulations of MCTS".to_owned()),
        (
            speeds.burn_evals_per_s,
            format!("evaluations by burn, in batches of {}", speeds.burn_batch_size),
        ),
        (
            speeds.selfplay_evals_per_s,
            format!("evaluations in self-play, on {} ({versus_burn:.1} times burn)", speeds.simd),
        ),
        (speeds.selfplay_sims_per_s, "simulations in self-play".to_owned()),
        (
            speeds.selfplay_sims_per_s_all_threads,
            format!("simulations on {} threads ({scaling:.2} times one)", speeds.threads),
        ),
        (speeds.train_samples_per_s, "samples trained on".to_owned()),
        (
            speeds.train_samples_per_s_all_threads,
            format!("samples trained on with {} threads ({learning:.2} times one)", speeds.threads),
        ),
    ];
    for (rate, what) in rows {
        writeln!(out, "{:>11} a second: {what}", HumanCount(rate as u64).to_string())?;
    }
    Ok(())
}
