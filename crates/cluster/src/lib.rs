//! Self-play on other machines, over NATS JetStream.
//!
//! A trainer's [`Dispatcher`] puts each round's jobs on a work queue and its model in an object
//! store. Any number of [`Worker`]s play them and send the games back. Only the trainer knows which
//! jobs are done, so whatever a worker or the server loses is simply posted again.
//!
//! A [`Cluster`] tells the trainer and the workers where to meet. Printing one shows no secret:
//!
//! ```
//! use crownhead_cluster::Cluster;
//!
//! let cluster = Cluster::new("tls://ann:secret@nats.example.org", "english")?;
//! assert_eq!(cluster.url(), "tls://nats.example.org:4222");
//! assert!(!format!("{cluster:?}").contains("secret"));
//! # Ok::<(), crownhead_cluster::ClusterError>(())
//! ```

mod cluster;
mod dispatcher;
mod error;
mod log;
mod nats;
mod queue;
mod wire;
mod worker;

pub use cluster::Cluster;
pub use dispatcher::{Dispatcher, FinishedJob, WorkerRate};
pub use error::ClusterError;
pub use log::LogMessage;
pub use worker::{Worker, WorkerSummary};
