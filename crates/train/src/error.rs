//! The errors of training.

use std::io;
use std::path::{Path, PathBuf};

use crownhead_cluster::ClusterError;
use crownhead_storage::output::OutputError;

use crate::ConfigError;

/// Why a run did not start, or ended early. Whatever the run had saved is intact.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// The settings are wrong.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// The folder, or a model to start from, does not suit this run.
    #[error("{0}")]
    Refused(String),
    /// A file cannot be written or read.
    #[error("cannot {action} {}: {cause}. Whatever the run had saved is intact: mend this and run the same command again", path.display())]
    Io {
        /// The action that failed, such as `read` or `write`.
        action: &'static str,
        /// To which file.
        path: PathBuf,
        /// The operating system's error.
        cause: io::Error,
    },
    /// A file that the user named cannot be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// The run's folder is no longer where it was.
    #[error("{} was moved or deleted while this run was training, so the run has stopped. If it was moved, it holds the run's last save: run the same command with --out and the new place", path.display())]
    Displaced {
        /// Where the folder was.
        path: PathBuf,
    },
    /// The run cannot use its NATS server.
    #[error(transparent)]
    Cluster(#[from] ClusterError),
    /// The network's numbers have blown up. The text says how that showed.
    #[error(
        "training has diverged ({0}): lower learner.learning_rate. The last good state is saved"
    )]
    Diverged(String),
    /// Training itself went wrong in another way.
    #[error("{0}. The last good state is saved")]
    Failed(String),
}

impl TrainError {
    /// Whether the user's input is at fault, and not the machine or the training.
    pub fn is_input(&self) -> bool {
        match self {
            TrainError::Cluster(error) => error.is_input(),
            TrainError::Output(error) => error.is_input(),
            _ => matches!(self, TrainError::Config(_) | TrainError::Refused(_)),
        }
    }
}

/// A function for `map_err` that adds the action and the path to an I/O error.
pub(crate) fn io_error<'a>(
    action: &'static str,
    path: &'a Path,
) -> impl Fn(io::Error) -> TrainError + 'a {
    move |cause| TrainError::Io { action, path: path.to_owned(), cause }
}

/// The error of a run whose numbers have blown up. `sign` says how that showed.
pub fn diverged(sign: impl std::fmt::Display) -> TrainError {
    TrainError::Diverged(sign.to_string())
}

/// Why a round ended before it was complete.
pub enum RoundAbort {
    /// The user asked the run to stop, or another part of the round failed.
    Stopped,
    Failed(TrainError),
}

impl From<TrainError> for RoundAbort {
    fn from(error: TrainError) -> RoundAbort {
        RoundAbort::Failed(error)
    }
}
