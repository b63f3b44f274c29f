//! `metrics.jsonl`: one line for each round, with no gap and no repeat.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crownhead_report::Metrics;

use crate::TrainError;
use crate::error::io_error;

const MAX_LINE_BYTES: u64 = 1 << 16;

pub struct MetricsLog {
    path: PathBuf,
    file: File,
    last_round: u64,
    /// Where the line of `last_round` begins in the file.
    last_line_offset: u64,
}

impl MetricsLog {
    /// Opens the log and cuts off any line after `round`. If the line of `round` is missing, `line`
    /// is added. `visit` is called with the metrics of each round that is kept.
    pub fn open(
        path: &Path,
        round: u64,
        line: &str,
        mut visit: impl FnMut(Metrics),
    ) -> Result<MetricsLog, TrainError> {
        let failed = io_error("write", path);
        let options =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path);
        let file = options.map_err(&failed)?;
        let mut reader = BufReader::new(&file);
        let mut text = Vec::new();
        let mut offset = 0;
        let mut kept = 0..0;
        let mut last_round = 0;
        while (&mut reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut text).map_err(&failed)? > 0
        {
            offset += text.len() as u64;
            // A damaged line is kept if valid lines follow it.
            match serde_json::from_slice::<Metrics>(&text) {
                Ok(metrics) if metrics.round <= round && text.ends_with(b"\n") => {
                    kept = offset - text.len() as u64..offset;
                    last_round = metrics.round;
                    visit(metrics);
                }
                _ => {}
            }
            text.clear();
        }
        file.set_len(kept.end).map_err(&failed)?;
        let mut log =
            MetricsLog { path: path.to_owned(), file, last_round, last_line_offset: kept.start };
        if last_round < round {
            log.write(round, line)?;
            serde_json::from_str(line).into_iter().for_each(visit);
        }
        Ok(log)
    }

    pub fn has(&self, round: u64) -> bool {
        round <= self.last_round
    }

    /// Adds the next round's line, or replaces the last round's.
    pub fn write(&mut self, round: u64, line: &str) -> Result<(), TrainError> {
        let failed = io_error("write", &self.path);
        if self.has(round) {
            self.file.set_len(self.last_line_offset).map_err(&failed)?;
        }
        self.last_line_offset = self.file.seek(SeekFrom::End(0)).map_err(&failed)?;
        self.last_round = round;
        self.file.write_all(format!("{line}\n").as_bytes()).map_err(&failed)
    }

    pub fn sync(&self) -> Result<(), TrainError> {
        crownhead_storage::write::sync(&self.file).map_err(io_error("write", &self.path))
    }
}

pub fn line(metrics: &Metrics) -> String {
    serde_json::to_string(metrics).expect("plain data")
}
