use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use crownhead_pdn::{Checker, Fault, Fit, ReadError};
use serde_json::json;

use super::game_files::EncodingArgument;

#[derive(clap::Args)]
pub struct Arguments {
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
    encoding: EncodingArgument,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Tally {
    legal: u64,
    /// Games with neither moves nor a position.
    empty: u64,
    bad: u64,
}

impl Tally {
    fn games(&self) -> u64 {
        self.legal + self.empty + self.bad
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let game = arguments.game.as_deref().map(super::arguments::game).transpose()?;
    let fresh = (!arguments.syntax_only).then(|| game.map_or_else(Checker::detecting, Checker::of));
    let out = BufWriter::new(io::stdout().lock());
    let mut report: Box<dyn Report> =
        if arguments.json { Box::new(Json::open(out)?) } else { Box::new(Lines(out)) };
    let mut problems = Vec::new();
    let mut bad = 0;
    for path in &arguments.files {
        let mut checker = fresh.clone();
        let mut tally = Tally::default();
        report.begin(path)?;
        let failure = check(path, &arguments.encoding, checker.as_mut(), &mut tally, &mut *report)?;
        if let Some(error) = &failure {
            problems.push(format!("cannot read {}: {error}", path.display()));
        }
        report.end(path, &tally, checker.as_ref(), failure.as_ref())?;
        bad += tally.bad;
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

/// Reports a file's bad games. Returns the error that stopped the reading, and fails if writing does.
fn check(
    path: &Path,
    encoding: &EncodingArgument,
    mut checker: Option<&mut Checker>,
    tally: &mut Tally,
    report: &mut dyn Report,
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
            (Ok(transcript), None) => transcript.check_end().map(|()| &mut tally.legal),
            (Ok(transcript), _) if transcript.is_empty() => Ok(&mut tally.empty),
            (Ok(transcript), Some(checker)) => checker.check(&transcript).map(|legal| {
                legal.warning.inspect(|warning| warn(path, warning));
                &mut tally.legal
            }),
        };
        match checked {
            Ok(count) => *count += 1,
            Err(fault) => {
                report.fault(path, &fault)?;
                tally.bad += 1;
            }
        }
    }
    Ok(None)
}

fn warn(path: &Path, Fault { game, line, message, .. }: &Fault) {
    // A log that cannot be written is no reason to stop.
    let _ = writeln!(io::stderr(), "warning: {}:{line}: game {game}: {message}", path.display());
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Faults are written as they are found, since a file may hold any number of them.
trait Report {
    fn begin(&mut self, path: &Path) -> io::Result<()>;
    fn fault(&mut self, path: &Path, fault: &Fault) -> io::Result<()>;
    fn end(
        &mut self,
        path: &Path,
        tally: &Tally,
        checker: Option<&Checker>,
        failure: Option<&io::Error>,
    ) -> io::Result<()>;
    fn close(&mut self) -> io::Result<()>;
}

struct Lines<W>(W);

impl<W: Write> Report for Lines<W> {
    fn begin(&mut self, _path: &Path) -> io::Result<()> {
        self.0.flush()
    }

    fn fault(&mut self, path: &Path, Fault { game, line, message, .. }: &Fault) -> io::Result<()> {
        writeln!(self.0, "{}:{line}: game {game}: {message}", path.display())
    }

    fn end(
        &mut self,
        path: &Path,
        tally: &Tally,
        checker: Option<&Checker>,
        failure: Option<&io::Error>,
    ) -> io::Result<()> {
        if failure.is_some() && tally.games() == 0 {
            return Ok(());
        }
        let good = if checker.is_some() { "legal" } else { "well formed" };
        let games = counted(tally.games(), "game");
        write!(self.0, "{}: {games}, {} {good}", path.display(), tally.legal)?;
        for (count, kind) in [(tally.empty, "with no moves"), (tally.bad, "bad")] {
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

struct Json<W> {
    out: W,
    /// What goes before the next item of the open list.
    comma: &'static str,
}

impl<W: Write> Json<W> {
    fn open(mut out: W) -> io::Result<Json<W>> {
        write!(out, r#"{{"files":["#)?;
        Ok(Json { out, comma: "" })
    }

    fn error(&mut self, game: u64, line: u64, message: &str) -> io::Result<()> {
        let comma = std::mem::replace(&mut self.comma, ",");
        write!(self.out, "{comma}{}", json!({ "game": game, "line": line, "message": message }))
    }
}

impl<W: Write> Report for Json<W> {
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
        tally: &Tally,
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
            tally.games(),
            tally.legal,
            tally.empty,
            json!(fitting.first()),
            json!(fitting.get(1..).unwrap_or_default()),
        )
    }

    fn close(&mut self) -> io::Result<()> {
        writeln!(self.out, "]}}")?;
        self.out.flush()
    }
}
