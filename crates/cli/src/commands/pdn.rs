//! `crownhead pdn`: checks game files, and reports their bad games.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use crownhead_pdn::{Checker, Fault, Fit, ReadError};
use serde_json::json;

use super::encoding::EncodingArgs;
use super::log;

#[derive(clap::Args)]
pub struct PdnArgs {
    /// The game files to check
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Replay under these rules [default: the game that the tags name, or else the one that fits the
    /// file]
    #[arg(long)]
    game: Option<String>,
    /// Check the syntax, and replay nothing
    #[arg(long)]
    syntax_only: bool,
    #[command(flatten)]
    encoding: EncodingArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct GameCounts {
    legal: u64,
    /// Games with neither moves nor a position.
    empty: u64,
    bad: u64,
}

impl GameCounts {
    fn games(&self) -> u64 {
        self.legal + self.empty + self.bad
    }
}

pub fn run(arguments: &PdnArgs) -> anyhow::Result<()> {
    let game = arguments.game.as_deref().map(super::arguments::game).transpose()?;
    let template =
        (!arguments.syntax_only).then(|| game.map_or_else(Checker::detecting, Checker::new));
    let out = BufWriter::new(io::stdout().lock());
    let mut report: Box<dyn Reporter> = if arguments.json {
        Box::new(JsonReporter::open(out)?)
    } else {
        Box::new(TextReporter(out))
    };
    let mut problems = Vec::new();
    let mut bad = 0;
    for path in &arguments.files {
        let mut checker = template.clone();
        let mut counts = GameCounts::default();
        report.begin(path)?;
        let failure =
            check_file(path, &arguments.encoding, checker.as_mut(), &mut counts, &mut *report)?;
        if let Some(error) = &failure {
            problems.push(format!("cannot read {}: {error}", path.display()));
        }
        report.end(path, &counts, checker.as_ref(), failure.as_ref())?;
        bad += counts.bad;
    }
    report.close()?;
    if bad > 0 {
        problems.push(format!("found {}", counted(bad, "bad game")));
    }
    if !problems.is_empty() {
        bail!(problems.join("; "));
    }
    Ok(())
}

/// Counts a file's games, and reports the bad ones. A read error is returned as `Ok(Some(error))`,
/// so that other files are still checked. `Err` is a failure to write the report.
fn check_file(
    path: &Path,
    encoding: &EncodingArgs,
    mut checker: Option<&mut Checker>,
    counts: &mut GameCounts,
    report: &mut dyn Reporter,
) -> io::Result<Option<io::Error>> {
    let reader = match encoding.open(path) {
        Ok(reader) => reader,
        Err(error) => return Ok(Some(error)),
    };
    let games: Box<dyn Iterator<Item = _>> = match &mut checker {
        Some(checker) => Box::new(checker.survey(reader)),
        None => Box::new(reader),
    };
    for transcript in games {
        let checked = match (transcript, &mut checker) {
            (Err(ReadError::Io(error)), _) => return Ok(Some(error)),
            (Err(ReadError::Fault(fault)), _) => Err(fault),
            (Ok(transcript), None) => transcript.check_end().map(|()| &mut counts.legal),
            (Ok(transcript), _) if transcript.is_empty() => Ok(&mut counts.empty),
            (Ok(transcript), Some(checker)) => checker.check(&transcript).map(|legal| {
                legal.warning.inspect(|warning| warn(path, warning));
                &mut counts.legal
            }),
        };
        match checked {
            Ok(count) => *count += 1,
            Err(fault) => {
                report.fault(path, &fault)?;
                counts.bad += 1;
            }
        }
    }
    Ok(None)
}

fn warn(path: &Path, Fault { game, line, message, .. }: &Fault) {
    log::line(format_args!("warning: {}:{line}: game {game}: {message}", path.display()));
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes the report as text or as JSON. Errors are written as they are found, since a file may
/// hold any number of them.
trait Reporter {
    fn begin(&mut self, path: &Path) -> io::Result<()>;
    fn fault(&mut self, path: &Path, fault: &Fault) -> io::Result<()>;
    fn end(
        &mut self,
        path: &Path,
        counts: &GameCounts,
        checker: Option<&Checker>,
        failure: Option<&io::Error>,
    ) -> io::Result<()>;
    fn close(&mut self) -> io::Result<()>;
}

struct TextReporter<W>(W);

impl<W: Write> Reporter for TextReporter<W> {
    fn begin(&mut self, _path: &Path) -> io::Result<()> {
        self.0.flush()
    }

    fn fault(&mut self, path: &Path, Fault { game, line, message, .. }: &Fault) -> io::Result<()> {
        writeln!(self.0, "{}:{line}: game {game}: {message}", path.display())
    }

    fn end(
        &mut self,
        path: &Path,
        counts: &GameCounts,
        checker: Option<&Checker>,
        failure: Option<&io::Error>,
    ) -> io::Result<()> {
        if failure.is_some() && counts.games() == 0 {
            return Ok(());
        }
        let good = if checker.is_some() { "legal" } else { "well formed" };
        let games = counted(counts.games(), "game");
        write!(self.0, "{}: {games}, {} {good}", path.display(), counts.legal)?;
        for (count, kind) in [(counts.empty, "with no moves"), (counts.bad, "bad")] {
            if count > 0 {
                write!(self.0, ", {count} {kind}")?;
            }
        }
        match checker.and_then(Checker::fit) {
            Some(fit) => writeln!(self.0, "; {fit}"),
            None => writeln!(self.0),
        }
    }

    fn close(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

struct JsonReporter<W> {
    out: W,
    /// The separator before the next item of the open list, which is empty for the first item.
    comma: &'static str,
}

impl<W: Write> JsonReporter<W> {
    fn open(mut out: W) -> io::Result<JsonReporter<W>> {
        write!(out, r#"{{"files":["#)?;
        Ok(JsonReporter { out, comma: "" })
    }

    fn error(&mut self, game: u64, line: u64, message: &str) -> io::Result<()> {
        let comma = std::mem::replace(&mut self.comma, ",");
        write!(self.out, "{comma}{}", json!({ "game": game, "line": line, "message": message }))
    }
}

impl<W: Write> Reporter for JsonReporter<W> {
    fn begin(&mut self, path: &Path) -> io::Result<()> {
        let comma = std::mem::take(&mut self.comma);
        write!(self.out, r#"{comma}{{"path":{},"errors":["#, json!(path.to_string_lossy()))
    }

    fn fault(&mut self, _path: &Path, fault: &Fault) -> io::Result<()> {
        self.error(fault.game, fault.line, &fault.message)
    }

    fn end(
        &mut self,
        _path: &Path,
        counts: &GameCounts,
        checker: Option<&Checker>,
        failure: Option<&io::Error>,
    ) -> io::Result<()> {
        if let Some(error) = failure {
            self.error(0, 0, &format!("cannot read the file: {error}"))?;
        }
        let fitting = match checker.and_then(Checker::fit) {
            Some(Fit::All(names)) => names,
            _ => Vec::new(),
        };
        self.comma = ",";
        write!(
            self.out,
            r#"],"games":{},"legal":{},"empty":{},"game":{},"also_fits":{}}}"#,
            counts.games(),
            counts.legal,
            counts.empty,
            json!(fitting.first()),
            json!(fitting.get(1..).unwrap_or_default()),
        )
    }

    fn close(&mut self) -> io::Result<()> {
        writeln!(self.out, "]}}")?;
        self.out.flush()
    }
}
