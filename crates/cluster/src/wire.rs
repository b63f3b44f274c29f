//! The messages, and their envelope. Only this module knows bincode.
//!
//! A message is eight bytes that name its kind, the format's version, its contents, and a CRC-32 of
//! all that. The envelope is the same in every version, so that any two can tell that they differ.

use std::time::Duration;

use crownhead_selfplay::{Harvest, Job};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;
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
pub struct Ticket {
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
    pub ticket: Ticket,
    pub job: Job,
    /// Whether so many jobs follow that its thread may take one ahead and leave no other idle.
    pub is_early: bool,
}

/// From a worker: a stretch of an encoded [`Yield`], which may be larger than a message can be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub ticket: Ticket,
    pub worker: u64,
    pub offset: usize,
    pub total: usize,
    pub bytes: Vec<u8>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Yield {
    pub busy_microseconds: u64,
    pub harvest: Harvest,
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
    let mut bytes = [&T::KIND[..], &FORMAT.to_le_bytes(), &encode(message)].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub fn open<T: Message>(bytes: &[u8]) -> Result<T, Unreadable> {
    let parts = bytes.strip_prefix(T::KIND).and_then(<[u8]>::split_first_chunk);
    let (format, rest) = parts.ok_or(Unreadable::Malformed("not Crownhead's kind of message"))?;
    let is_sound = |sum: &[u8; 4]| crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() == *sum;
    let checked = rest.split_last_chunk().filter(|(_, sum)| is_sound(sum));
    let (contents, _) = checked.ok_or(Unreadable::Malformed("its checksum does not match"))?;
    match u32::from_le_bytes(*format) {
        FORMAT => decode(contents),
        other => Err(Unreadable::Format(other)),
    }
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, bincode::config::standard()).expect("plain data")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let config = bincode::config::standard().with_limit::<LARGEST_DECODED>();
    match bincode::serde::decode_from_slice(bytes, config) {
        Ok((value, length)) if length == bytes.len() => Ok(value),
        _ => Err(Unreadable::Malformed("its contents cannot be decoded")),
    }
}

impl Yield {
    /// The parts that carry this, each with at most `size` bytes of it.
    pub fn parts(&self, ticket: &Ticket, worker: u64, size: usize) -> Vec<Part> {
        let whole = encode(self);
        let part = |(bytes, offset): (&[u8], usize)| Part {
            ticket: ticket.clone(),
            worker,
            offset,
            total: whole.len(),
            bytes: bytes.to_vec(),
        };
        whole.chunks(size).zip((0..).step_by(size)).map(part).collect()
    }
}

#[cfg(test)]
mod tests {
    use crownhead_selfplay::Settings;

    use super::*;

    fn order() -> Order {
        let ticket = Ticket { run: "run".to_owned(), trainer: 1, round: 2, job: 3, model: 4 };
        Order { ticket, job: Job::new(5, 6, Settings::default()), is_early: true }
    }

    #[test]
    fn a_message_comes_back_whole_or_not_at_all() {
        let sealed = seal(&order());
        assert_eq!(open(&sealed), Ok(order()));
        assert!(matches!(open::<Part>(&sealed), Err(Unreadable::Malformed(_))));
        for place in 0..sealed.len() {
            let mut flipped = sealed.clone();
            flipped[place] ^= 1;
            for damaged in [&flipped, &sealed[..place]] {
                assert!(matches!(open::<Order>(damaged), Err(Unreadable::Malformed(_))), "{place}");
            }
        }
    }

    #[test]
    fn another_format_is_named() {
        let mut bytes = [&Order::KIND[..], &2u32.to_le_bytes(), b"anything"].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        assert_eq!(open::<Order>(&bytes), Err(Unreadable::Format(2)));
    }

    #[test]
    fn a_length_that_lies_takes_no_memory() {
        let endless = [&[0, 253][..], &[0xff; 7], &[0x7f]].concat();
        assert!(decode::<Yield>(&endless).is_err());
        assert!(decode::<Greeting>(&endless).is_err());
    }

    /// If this fails, a job or a harvest has other fields than it had: raise `FORMAT`.
    #[test]
    fn the_format_is_as_it_was() {
        let lengths = [seal(&order()).len(), encode(&Harvest::default()).len()];
        assert_eq!((FORMAT, lengths), (1, [73, 11]));
    }
}
