//! `tensorboard/`: the metrics as TensorBoard's event files.
//!
//! The `SummaryWriter` of tensorboard-rs panics on any I/O error, so only its record writer is
//! used.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crownhead_report::Metrics;
use protobuf::Message;
use tensorboard_proto::event::{Event, SessionLog_SessionStatus};
use tensorboard_rs::record_writer::RecordWriter;
use tensorboard_rs::summary::scalar;

const PREFIX: &str = "events.out.tfevents.";

type EventFile = RecordWriter<BufWriter<File>>;

pub struct TensorBoard {
    pub folder: PathBuf,
    file: Option<EventFile>,
    /// Events wait here until their rounds are saved, so that no round is repeated after a crash.
    waiting: Vec<Event>,
}

impl TensorBoard {
    pub fn new(run: &Path) -> TensorBoard {
        TensorBoard { folder: run.join("tensorboard"), file: None, waiting: Vec::new() }
    }

    /// The last round that has an event, so that the events that a kill lost can be added. Returns
    /// `None` if the folder is missing, since its user may have deleted it to free the disk.
    pub fn last_round(&self) -> Option<u64> {
        let Ok(entries) = fs::read_dir(&self.folder) else {
            let _ = fs::create_dir(&self.folder);
            return None;
        };
        let is_events = |it: &fs::DirEntry| it.file_name().to_string_lossy().starts_with(PREFIX);
        let last_step = |entry: fs::DirEntry| {
            let mut file = BufReader::new(File::open(entry.path()).ok()?);
            let events = std::iter::from_fn(|| read_event(&mut file));
            events.filter(|it| it.has_summary()).last().map(|it| it.step as u64)
        };
        let mut files: Vec<_> = entries.flatten().filter(is_events).collect();
        files.sort_by_key(fs::DirEntry::file_name);
        Some(files.into_iter().rev().find_map(last_step).unwrap_or(0))
    }

    /// Queues an event that has each number of the metrics as a scalar, under its JSON key.
    pub fn add(&mut self, metrics: &Metrics) {
        let line = serde_json::to_value(metrics).unwrap_or_default();
        let numbers = line.as_object().into_iter().flatten().filter(|(key, _)| *key != "round");
        let numbers = numbers.filter_map(|(key, value)| Some((key.as_str(), value.as_f64()?)));
        let score = metrics.strength.iter().map(|it| ("strength/score", it.score));
        let mut event = event_now(metrics.round as i64);
        for (tag, number) in numbers.chain(score) {
            event.mut_summary().mut_value().extend(scalar(tag, number as f32).take_value());
        }
        self.waiting.push(event);
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let Some(first) = self.waiting.first() else { return Ok(()) };
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(create(&self.folder, first)?),
        };
        for event in self.waiting.drain(..) {
            file.write(&event.write_to_bytes()?)?;
        }
        file.flush()
    }
}

fn create(folder: &Path, first: &Event) -> io::Result<EventFile> {
    // TensorBoard reads a folder's files in the order of their names.
    let name = format!("{PREFIX}{:010}.{:09}", first.wall_time as u64, first.step);
    fs::create_dir_all(folder)?;
    let mut file = RecordWriter::new(BufWriter::new(File::create(folder.join(name))?));
    let mut header = event_now(0);
    header.set_file_version("brain.Event:2".to_owned());
    file.write(&header.write_to_bytes()?)?;
    // At this event, TensorBoard forgets what it has read for this step and all later ones.
    let mut restart = event_now(first.step);
    restart.mut_session_log().set_status(SessionLog_SessionStatus::START);
    file.write(&restart.write_to_bytes()?)?;
    Ok(file)
}

fn event_now(step: i64) -> Event {
    let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Event { wall_time: time.as_secs_f64(), step, ..Event::default() }
}

/// The next event, unless the file ends or is cut short. A record is a length of eight bytes and
/// then the message, each followed by a checksum of four bytes.
fn read_event(file: &mut impl Read) -> Option<Event> {
    let mut header = [0; 12];
    file.read_exact(&mut header).ok()?;
    let mut message = Vec::new();
    let length = u64::from_le_bytes(*header.first_chunk()?);
    file.by_ref().take(length).read_to_end(&mut message).ok()?;
    file.read_exact(&mut [0; 4]).ok()?;
    Event::parse_from_bytes(&message).ok()
}
