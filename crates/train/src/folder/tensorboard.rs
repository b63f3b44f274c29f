//! `tensorboard/`: the metrics as event files.
//!
//! tensorboard-rs' own `SummaryWriter` panics on any I/O error, so its record writer is used bare.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use crownhead_report::Metrics;
use protobuf::Message;
use tensorboard_proto::event::Event;
use tensorboard_rs::record_writer::RecordWriter;
use tensorboard_rs::summary::scalar;

pub struct TensorBoard {
    folder: PathBuf,
    writer: Option<RecordWriter<BufWriter<File>>>,
    /// Rounds wait here until they are saved, so that a crash repeats none.
    waiting: Vec<Event>,
}

impl TensorBoard {
    pub fn of(run: &Path) -> TensorBoard {
        TensorBoard { folder: run.join("tensorboard"), writer: None, waiting: Vec::new() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Each number of the line becomes a scalar under its key.
    pub fn add(&mut self, metrics: &Metrics) {
        let line = serde_json::to_value(metrics).unwrap_or_default();
        let numbers = line.as_object().into_iter().flatten().filter(|(key, _)| *key != "round");
        let numbers = numbers.filter_map(|(key, value)| Some((key.as_str(), value.as_f64()?)));
        let mut event = event_now();
        event.set_step(metrics.round as i64);
        for (tag, number) in
            numbers.chain(metrics.strength.iter().map(|it| ("strength/score", it.score)))
        {
            event.mut_summary().mut_value().extend(scalar(tag, number as f32).take_value());
        }
        self.waiting.push(event);
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let Some(first) = self.waiting.first() else { return Ok(()) };
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                // TensorBoard reads a folder's files in the order of their names.
                let name = format!(
                    "events.out.tfevents.{:010}.{:09}",
                    first.get_wall_time() as u64,
                    first.get_step()
                );
                fs::create_dir_all(&self.folder)?;
                let mut writer =
                    RecordWriter::new(BufWriter::new(File::create(self.folder.join(name))?));
                let mut greeting = event_now();
                greeting.set_file_version("brain.Event:2".to_owned());
                writer.write(&greeting.write_to_bytes()?)?;
                self.writer.insert(writer)
            }
        };
        for event in self.waiting.drain(..) {
            writer.write(&event.write_to_bytes()?)?;
        }
        writer.flush()
    }
}

fn event_now() -> Event {
    let mut event = Event::new();
    event.set_wall_time(
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64(),
    );
    event
}
