//! The crate's error type.

/// Why a trainer or a worker cannot take part in a cluster. No message holds a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ClusterError {
    /// The URL, the name, a secret or a file is wrong, or this program does not suit the run.
    #[error("{0}")]
    Refused(String),
    /// The server cannot be reached, or the work went wrong.
    #[error("{0}")]
    Failed(String),
}

impl ClusterError {
    /// Whether the user's input is at fault, and not the machine or the network.
    pub fn is_input(&self) -> bool {
        matches!(self, ClusterError::Refused(_))
    }
}
