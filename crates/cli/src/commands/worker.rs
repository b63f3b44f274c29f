//! `crownhead worker`: plays self-play games for a trainer on another machine.

use std::io::Write;
use std::sync::atomic::AtomicBool;

use anyhow::Context;
use crownhead_cluster::{LogMessage, Worker};
use crownhead_net::Model;
use crownhead_rules::with_game;
use crownhead_selfplay::Job;
use crownhead_train::{Device, SelfPlayer};

use super::arguments::Threads;
use super::cluster::ClusterArgs;
use super::signals::stop_on_signal;
use super::train::progress::format_count;
use super::{exit, log};

#[derive(clap::Args)]
pub struct WorkerArgs {
    #[command(flatten)]
    threads: Threads,
    /// Where a ResNet plays
    #[arg(long, value_name = "cpu|gpu", default_value_t)]
    device: Device,
    /// What the trainer calls this worker [default: the machine's name and the process's number]
    #[arg(long)]
    name: Option<String>,
    /// Wait for more work when the run has spent its budget
    #[arg(long)]
    stay: bool,
    #[command(flatten)]
    cluster: ClusterArgs,
}

pub fn run(arguments: &WorkerArgs) -> anyhow::Result<()> {
    let cluster = arguments.cluster.cluster()?;
    let cluster = cluster.context("a worker needs its trainer's --nats URL and --run NAME")?;
    let device = arguments.device;
    device.notice().map_err(exit::training)?.into_iter().map(LogMessage::Notice).for_each(show);
    let mut worker = Worker::new(&cluster)
        .with_threads(arguments.threads.count())
        .with_stay(arguments.stay)
        .with_stop(stop_on_signal().map_err(exit::failure)?);
    if let Some(name) = &arguments.name {
        worker = worker.with_name(name);
    }
    let load = move |model: &Model| {
        let any = model.game()?;
        with_game!(&any, game => model.check_game(game))?;
        let player = SelfPlayer::new(model.weights(), device)?;
        anyhow::Ok(
            move |job: &Job, abandon: &AtomicBool| with_game!(&any, game => player.play(game, job, abandon)),
        )
    };
    let summary = worker.run(load, show).map_err(|error| exit::training(error.into()))?;
    let end = if summary.finished { "The run is over" } else { "Stopped" };
    let games = format_count(summary.games);
    Ok(writeln!(std::io::stdout(), "{end}. This worker played {games} games.")?)
}

fn show(message: LogMessage) {
    match message {
        LogMessage::Notice(notice) => log::line(notice),
        LogMessage::Warning(warning) => log::warning(warning),
    }
}
