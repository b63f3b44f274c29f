//! The messages between a trainer and its workers.
//!
//! Each goes in an envelope that names its kind and the format's version. Fields are encoded by
//! position, including those of types from `crownhead-selfplay`. The tests pin the bytes of every
//! message, so they fail when such a type changes. Raise [`FORMAT`] when they do.
//!
//! | Name | Is | Carries |
//! |---|---|---|
//! | `crownhead-jobs-NAME`, on `crownhead.NAME.jobs` | a work queue, with the consumer `workers` | `CRWNORDR`: a job, with its run, round and model's checksum |
//! | `crownhead-models-NAME` | an object store | the model files `even` and `odd`, by round; up to 1 GiB each |
//! | `crownhead.NAME.results` | a subject | `CRWNPART`: a job's games, up to 32 MiB, in parts that fit the server's `max_payload` |
//! | `crownhead.NAME.greetings`, `.bulletins` | subjects | `CRWNGRET`, `CRWNBULL`: a worker's heartbeat, and the trainer's; every second |
//! | `crownhead.NAME.refusals` | a subject | `CRWNREFU`: why a worker's games were rejected |
//! | `crownhead.NAME.trainer` | a subject | an empty request, by which a new trainer asks whether the name is taken |
//! | `crownhead.NAME.nobody` | a subject | an empty request that nobody serves, by which a worker waits for its last messages to arrive |

use std::time::Duration;

use crownhead_selfplay::{Job, JobOutput};
use crownhead_storage::binary::{self, encode};
use crownhead_storage::envelope::{self, Damage, Opened};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The version of the messages. It also covers the built-in games' rules, since the trainer checks
/// each result by them.
pub const FORMAT: u32 = 4;
pub const PROGRAM_VERSION: &str = env!("CARGO_PKG_VERSION");
/// The most bytes that the games of one job may take.
pub const MAX_RESULT_BYTES: usize = 32 << 20;
/// The decoder's memory limit. bincode counts each number at its full width, up to 8 bytes.
const MAX_DECODED_BYTES: usize = 8 * MAX_RESULT_BYTES;

/// How often the trainer and each worker show that they are alive.
pub const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);
/// A trainer or a worker counts as gone after this long without a heartbeat. The worker's jobs then
/// go to others.
pub const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(6);

/// A message that has a NATS subject of its own.
pub trait WireMessage: Serialize + DeserializeOwned {
    /// The tag at the start of the envelope.
    const KIND: &[u8; 8];
    /// The last token of the message's subject.
    const TOPIC: &str;
}

/// Identifies a job, and the model that must play it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobId {
    pub run: String,
    /// The trainer's start time, in nanoseconds since 1970. It tells restarts apart, since a
    /// resumed run may play a round again with other settings.
    pub trainer: u64,
    pub round: u64,
    /// The job's index in its round.
    pub job: usize,
    /// The CRC-32 of the model's file.
    pub model: u32,
}

/// A job to play, which the trainer puts on the work queue.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct JobRequest {
    pub id: JobId,
    pub job: Job,
    /// Whether the thread that plays this job may prefetch its next one. That is so while enough
    /// jobs remain to keep every other thread busy.
    pub is_early: bool,
}

/// A slice of an encoded [`JobResult`], which may be too large for one message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResultPart {
    pub id: JobId,
    pub worker: u64,
    pub offset: usize,
    /// The length of the whole encoded result.
    pub total: usize,
    pub bytes: Vec<u8>,
}

/// A job's games, and how long they took to play.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct JobResult {
    pub busy_microseconds: u64,
    pub output: JobOutput,
}

/// Tells the trainer that a worker is alive, or that it is leaving.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkerHeartbeat {
    pub worker: u64,
    pub name: String,
    pub threads: u16,
    /// The worker's version of Crownhead.
    pub program: String,
    pub is_leaving: bool,
}

/// Tells the workers that the trainer is alive, or that it has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainerHeartbeat {
    pub trainer: u64,
    pub stage: RunStage,
}

/// Whether a run is training, has stopped and may be resumed, or has spent its budget.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunStage {
    Training,
    Stopped,
    Finished,
}

/// Tells a worker why the trainer rejected its games.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub worker: u64,
    pub reason: String,
}

macro_rules! messages {
    ($($name:ident $kind:literal $topic:literal),*) => {
        $(impl WireMessage for $name {
            const KIND: &[u8; 8] = $kind;
            const TOPIC: &str = $topic;
        })*
    };
}

messages! {
    JobRequest b"CRWNORDR" "jobs",
    ResultPart b"CRWNPART" "results",
    WorkerHeartbeat b"CRWNGRET" "greetings",
    TrainerHeartbeat b"CRWNBULL" "bulletins",
    Rejection b"CRWNREFU" "refusals"
}

/// Why a message could not be decoded.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum WireError {
    #[error("it has format {0}, and this Crownhead has format {FORMAT}")]
    Format(u32),
    #[error("it is malformed ({0})")]
    Malformed(&'static str),
}

/// Encodes a message in its envelope.
pub fn seal<T: WireMessage>(message: &T) -> Vec<u8> {
    envelope::seal(T::KIND, FORMAT, encode(message))
}

/// Checks an envelope, and decodes the message in it.
pub fn open<T: WireMessage>(bytes: &[u8]) -> Result<T, WireError> {
    match envelope::open(T::KIND, bytes) {
        Ok(Opened { version: FORMAT, contents }) => decode(contents),
        Ok(Opened { version, .. }) => Err(WireError::Format(version)),
        Err(Damage::OtherKind) => Err(WireError::Malformed("not Crownhead's kind of message")),
        Err(Damage::Checksum) => Err(WireError::Malformed("its checksum does not match")),
    }
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, WireError> {
    binary::decode::<T, MAX_DECODED_BYTES>(bytes)
        .ok_or(WireError::Malformed("its contents cannot be decoded"))
}

impl JobResult {
    /// Encodes the result, and splits it into parts of at most `size` bytes.
    pub fn parts(&self, id: &JobId, worker: u64, size: usize) -> Vec<ResultPart> {
        let encoded = encode(self);
        let part = |(bytes, offset): (&[u8], usize)| ResultPart {
            id: id.clone(),
            worker,
            offset,
            total: encoded.len(),
            bytes: bytes.to_vec(),
        };
        encoded.chunks(size).zip((0..).step_by(size)).map(part).collect()
    }
}

#[cfg(test)]
mod tests;
