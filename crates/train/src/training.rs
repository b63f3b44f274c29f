//! The builder of a training run. `trainer/start.rs` has its `run` method.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_cluster::Cluster;
use crownhead_search::Playable;

use crate::{Config, Device};

/// A training run, ready to start or resume.
pub struct Training<'a, G> {
    pub(crate) game: &'a G,
    pub(crate) config: &'a Config,
    pub(crate) folder: PathBuf,
    pub(crate) threads: usize,
    pub(crate) device: Device,
    pub(crate) cluster: Option<Cluster>,
    pub(crate) stop: Arc<AtomicBool>,
    pub(crate) allows_changes: bool,
}

impl<'a, G: Playable> Training<'a, G> {
    /// A run in `folder`, with a thread for each core. If the folder holds a run, that run is
    /// resumed.
    pub fn new(game: &'a G, config: &'a Config, folder: impl AsRef<Path>) -> Training<'a, G> {
        Training {
            game,
            config,
            folder: folder.as_ref().to_owned(),
            threads: std::thread::available_parallelism().map_or(1, NonZeroUsize::get),
            device: Device::Cpu,
            cluster: None,
            stop: Arc::default(),
            allows_changes: true,
        }
    }

    /// Uses this many threads. The result is the same with any number.
    pub fn with_threads(self, threads: usize) -> Training<'a, G> {
        Training { threads: threads.max(1), ..self }
    }

    /// Learns on this device. A run may be resumed on another.
    pub fn with_device(self, device: Device) -> Training<'a, G> {
        Training { device, ..self }
    }

    /// Leaves all self-play to the [workers](crownhead_cluster::Worker) of a cluster, and keeps its
    /// threads for learning. The result is the same as without.
    ///
    /// A game of your own needs workers of your own:
    ///
    /// ```no_run
    /// # use std::sync::atomic::AtomicBool;
    /// # use {crownhead_cluster::{Cluster, Worker}, crownhead_net::Model, crownhead_selfplay::Job};
    /// # use crownhead_train::{Device, SelfPlayer};
    /// # let game = crownhead_rules::other_games::InARow::tic_tac_toe();
    /// let load = move |model: &Model| -> Result<_, Box<dyn std::error::Error>> {
    ///     model.check_game(&game)?;
    ///     let (game, player) = (game.clone(), SelfPlayer::new(model.weights(), Device::Cpu)?);
    ///     Ok(move |job: &Job, stop: &AtomicBool| player.play(&game, job, stop))
    /// };
    /// Worker::new(&Cluster::new("nats://127.0.0.1", "mine")?).run(load, |_message| {})?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_cluster(self, cluster: Cluster) -> Training<'a, G> {
        Training { cluster: Some(cluster), ..self }
    }

    /// Refuses to resume a stored run whose settings differ from those that a new run would have.
    pub fn refusing_changes(self) -> Training<'a, G> {
        Training { allows_changes: false, ..self }
    }

    /// Makes the run save and return soon after `stop` is set.
    pub fn with_stop(self, stop: Arc<AtomicBool>) -> Training<'a, G> {
        Training { stop, ..self }
    }
}
