//! `tensorboard/`: the metrics as event files.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use byteorder::{LittleEndian, ReadBytesExt, WriteBytesExt};
use crownhead_report::Metrics;
use prost::Message;

/// The fields of TensorFlow's `event.proto` and `summary.proto` that scalars need.
#[derive(Message)]
struct Event {
    #[prost(double, tag = "1")]
    wall_time: f64,
    #[prost(int64, tag = "2")]
    step: i64,
    #[prost(string, optional, tag = "3")]
    file_version: Option<String>,
    #[prost(message, optional, tag = "5")]
    summary: Option<Summary>,
    #[prost(message, optional, tag = "7")]
    session_log: Option<SessionLog>,
}

#[derive(Message)]
struct SessionLog {
    #[prost(int32, tag = "1")]
    status: i32,
}

const PREFIX: &str = "events.out.tfevents.";
/// On this status, TensorBoard forgets what it has read from the event's step on.
const START: i32 = 1;

#[derive(Message)]
struct Summary {
    #[prost(message, repeated, tag = "1")]
    values: Vec<Scalar>,
}

#[derive(Message)]
struct Scalar {
    #[prost(string, tag = "1")]
    tag: String,
    /// Without `required`, a 0 would be left out, and TensorBoard would see no scalar.
    #[prost(float, required, tag = "2")]
    simple_value: f32,
}

pub struct TensorBoard {
    folder: PathBuf,
    file: Option<BufWriter<File>>,
    /// Rounds wait here until they are saved, so that a crash repeats none.
    waiting: Vec<Event>,
}

impl TensorBoard {
    pub fn of(run: &Path) -> TensorBoard {
        TensorBoard { folder: run.join("tensorboard"), file: None, waiting: Vec::new() }
    }

    /// The last round that has an event, so that those which a kill left out can be added. There is
    /// none if the folder is gone, since its user may have deleted it for the room.
    pub fn last_round(&self) -> Option<u64> {
        let Ok(entries) = fs::read_dir(&self.folder) else {
            let _ = fs::create_dir(&self.folder);
            return None;
        };
        let is_events = |it: &fs::DirEntry| it.file_name().to_string_lossy().starts_with(PREFIX);
        let last_step = |entry: fs::DirEntry| {
            let mut file = BufReader::new(File::open(entry.path()).ok()?);
            let events = std::iter::from_fn(|| Event::read(&mut file));
            events.filter(|it| it.summary.is_some()).last().map(|it| it.step as u64)
        };
        let mut files: Vec<_> = entries.flatten().filter(is_events).collect();
        files.sort_by_key(fs::DirEntry::file_name);
        Some(files.into_iter().rev().find_map(last_step).unwrap_or(0))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Each number of the line becomes a scalar under its key.
    pub fn add(&mut self, metrics: &Metrics) {
        let line = serde_json::to_value(metrics).unwrap_or_default();
        let numbers = line.as_object().into_iter().flatten().filter(|(key, _)| *key != "round");
        let numbers = numbers.filter_map(|(key, value)| Some((key.as_str(), value.as_f64()?)));
        let score = metrics.strength.iter().map(|it| ("strength/score", it.score));
        let scalar = |(tag, number): (&str, f64)| Scalar {
            tag: tag.to_owned(),
            simple_value: number as f32,
        };
        let summary = Some(Summary { values: numbers.chain(score).map(scalar).collect() });
        self.waiting.push(Event { step: metrics.round as i64, summary, ..Event::now() });
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let Some(first) = self.waiting.first() else { return Ok(()) };
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(create(&self.folder, first)?),
        };
        for event in self.waiting.drain(..) {
            event.write(file)?;
        }
        file.flush()
    }
}

fn create(folder: &Path, first: &Event) -> io::Result<BufWriter<File>> {
    // TensorBoard reads a folder's files in the order of their names.
    let name = format!("{PREFIX}{:010}.{:09}", first.wall_time as u64, first.step);
    fs::create_dir_all(folder)?;
    let mut file = BufWriter::new(File::create(folder.join(name))?);
    Event { file_version: Some("brain.Event:2".to_owned()), ..Event::now() }.write(&mut file)?;
    let session_log = Some(SessionLog { status: START });
    Event { step: first.step, session_log, ..Event::now() }.write(&mut file)?;
    Ok(file)
}

impl Event {
    fn now() -> Event {
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Event { wall_time: time.as_secs_f64(), ..Event::default() }
    }

    /// The next event, unless the file ends or is cut short.
    fn read(file: &mut impl Read) -> Option<Event> {
        let length = file.read_u64::<LittleEndian>().ok()?;
        let mut message = Vec::new();
        file.read_u32::<LittleEndian>().ok()?;
        file.by_ref().take(length).read_to_end(&mut message).ok()?;
        file.read_u32::<LittleEndian>().ok()?;
        Event::decode(&message[..]).ok()
    }

    /// As a TFRecord: the length and then the message, each with a masked checksum.
    fn write(&self, file: &mut impl Write) -> io::Result<()> {
        let message = self.encode_to_vec();
        for part in [&(message.len() as u64).to_le_bytes()[..], &message] {
            let checksum = crc32c::crc32c(part).rotate_right(15).wrapping_add(0xa282_ead8);
            file.write_all(part)?;
            file.write_u32::<LittleEndian>(checksum)?;
        }
        Ok(())
    }
}
