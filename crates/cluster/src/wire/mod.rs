//! The messages. Each goes in an envelope that names its kind and the format's version.
//!
//! They hold types of `crownhead-selfplay`, by the places of their fields. The tests pin the bytes
//! of every message, so an edit to any such type shows: raise [`FORMAT`] with it.
//!
//! | Name | Is | Carries |
//! |---|---|---|
//! | `crownhead-jobs-NAME`, on `crownhead.NAME.jobs` | a work queue, with the consumer `workers` | `CRWNORDR`: a job, with its run, round and model's checksum |
//! | `crownhead-models-NAME` | an object store | the model files `even` and `odd`, by round; up to 1 GiB each |
//! | `crownhead.NAME.results` | a subject | `CRWNPART`: a job's games, up to 32 MiB, in parts that fit the server's `max_payload` |
//! | `crownhead.NAME.greetings`, `.bulletins` | subjects | `CRWNGRET`, `CRWNBULL`: a worker, or the trainer, is alive; every second |
//! | `crownhead.NAME.refusals` | a subject | `CRWNREFU`: why a worker's games were set aside |
//! | `crownhead.NAME.trainer` | a subject | an empty request, by which a new trainer asks whether the name is taken |
//! | `crownhead.NAME.nobody` | a subject | an empty request that nobody serves, by which a worker waits for its goodbye to arrive |

use std::time::Duration;

use crownhead_selfplay::{Job, JobOutput};
use crownhead_storage::binary::{self, encode};
use crownhead_storage::envelope::{self, Damage, Opened};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// It also stands for the built-in games' rules, by which the trainer checks each result.
pub const FORMAT: u32 = 3;
pub const PROGRAM: &str = env!("CARGO_PKG_VERSION");
/// The most bytes that the games of one job may take.
pub const LARGEST_RESULT: usize = 32 << 20;
/// bincode counts each number at its full width.
const LARGEST_DECODED: usize = 8 * LARGEST_RESULT;

/// How often the trainer and each worker show that they are alive.
pub const BEAT: Duration = Duration::from_secs(1);
/// After this long without a sign, either counts as gone, and a worker's jobs go to others.
pub const SILENCE: Duration = Duration::from_secs(6);

pub trait Message: Serialize + DeserializeOwned {
    const KIND: &[u8; 8];
    /// The last word of its subject.
    const TOPIC: &str;
}

/// Which job of which run, and with which model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobId {
    pub run: String,
    /// When the trainer started, in nanoseconds. A resumed run may play a round with other settings.
    pub trainer: u64,
    pub round: u64,
    pub job: usize,
    /// The CRC-32 of the model's file.
    pub model: u32,
}

/// From the trainer, through the work queue.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub id: JobId,
    pub job: Job,
    /// Whether so many jobs follow that its thread may take one ahead and leave no other idle.
    pub is_early: bool,
}

/// From a worker: a stretch of an encoded [`JobResult`], which may be larger than a message can be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub id: JobId,
    pub worker: u64,
    pub offset: usize,
    pub total: usize,
    pub bytes: Vec<u8>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct JobResult {
    pub busy_microseconds: u64,
    pub output: JobOutput,
}

/// From a worker, at every beat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Greeting {
    pub worker: u64,
    pub name: String,
    pub threads: u16,
    pub program: String,
    pub is_leaving: bool,
}

/// From the trainer, at every beat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bulletin {
    pub trainer: u64,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Training,
    Stopped,
    Finished,
}

/// From the trainer, when it sets a worker's games aside.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub worker: u64,
    pub reason: String,
}

macro_rules! messages {
    ($($name:ident $kind:literal $topic:literal),*) => {
        $(impl Message for $name {
            const KIND: &[u8; 8] = $kind;
            const TOPIC: &str = $topic;
        })*
    };
}

messages! {
    Order b"CRWNORDR" "jobs",
    Part b"CRWNPART" "results",
    Greeting b"CRWNGRET" "greetings",
    Bulletin b"CRWNBULL" "bulletins",
    Refusal b"CRWNREFU" "refusals"
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error("it has format {0}, and this Crownhead has format {FORMAT}")]
    Format(u32),
    #[error("it is malformed ({0})")]
    Malformed(&'static str),
}

pub fn seal<T: Message>(message: &T) -> Vec<u8> {
    envelope::seal(T::KIND, FORMAT, encode(message))
}

pub fn open<T: Message>(bytes: &[u8]) -> Result<T, Unreadable> {
    match envelope::open(T::KIND, bytes) {
        Ok(Opened { version: FORMAT, contents }) => decode(contents),
        Ok(Opened { version, .. }) => Err(Unreadable::Format(version)),
        Err(Damage::OtherKind) => Err(Unreadable::Malformed("not Crownhead's kind of message")),
        Err(Damage::Checksum) => Err(Unreadable::Malformed("its checksum does not match")),
    }
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    binary::decode::<T, LARGEST_DECODED>(bytes)
        .ok_or(Unreadable::Malformed("its contents cannot be decoded"))
}

impl JobResult {
    /// The parts that carry this, each with at most `size` bytes of it.
    pub fn parts(&self, id: &JobId, worker: u64, size: usize) -> Vec<Part> {
        let whole = encode(self);
        let part = |(bytes, offset): (&[u8], usize)| Part {
            id: id.clone(),
            worker,
            offset,
            total: whole.len(),
            bytes: bytes.to_vec(),
        };
        whole.chunks(size).zip((0..).step_by(size)).map(part).collect()
    }
}

#[cfg(test)]
mod tests;
