//! Self-play on other machines, over NATS JetStream.
//!
//! A trainer's [`Dispatcher`] puts each round's jobs on a work queue and its model in an object
//! store. Any number of [`Worker`]s play them and send the games back. Only the trainer knows which
//! jobs are done, so whatever a worker or the server loses is simply posted again.
//!
//! Both find each other by a [`Cluster`], which shows no secret when it is printed:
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
mod link;
mod news;
mod queue;
mod wire;
mod worker;

pub use cluster::Cluster;
pub use dispatcher::{Delivery, Dispatcher, WorkerRate};
pub use error::ClusterError;
pub use news::News;
pub use worker::{Worker, WorkerSummary};
