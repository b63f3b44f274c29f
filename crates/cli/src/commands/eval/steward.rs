//! What goes on beside the games: progress, the game file, and interruption.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{anyhow, ensure};
use crownhead_arena::statistics::Sprt;
use crownhead_arena::{Played, Tally};
use crownhead_rules::Game;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

use super::Arguments;
use super::game_file::GameFile;
use crate::commands::exit::failure;

/// How often a pipe gets a line of progress.
const LINE_INTERVAL: Duration = Duration::from_secs(5);

pub struct Steward {
    bar: ProgressBar,
    last_line: Instant,
    names_players: bool,
    sprt: Option<Sprt>,
    file: Option<GameFile>,
    write_error: Option<anyhow::Error>,
    stop: Arc<AtomicBool>,
}

impl Steward {
    pub fn new(games: usize, arguments: &Arguments) -> anyhow::Result<Steward> {
        if let (Some(saved), Some(read)) = (&arguments.pdn, &arguments.openings) {
            let is_same =
                saved.canonicalize().is_ok_and(|saved| read.canonicalize().ok() == Some(saved));
            ensure!(!is_same, "--pdn would overwrite the openings: name another file");
        }
        let file = arguments.pdn.as_deref().map(GameFile::create).transpose()?;
        let stop = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            // The first signal ends the match with its results so far; a second ends the program.
            flag::register_conditional_default(signal, Arc::clone(&stop)).map_err(failure)?;
            flag::register(signal, Arc::clone(&stop)).map_err(failure)?;
        }
        let style =
            ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {wide_msg}")?;
        let bar =
            ProgressBar::new(games as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        bar.tick();
        Ok(Steward {
            bar,
            last_line: Instant::now(),
            names_players: arguments.players.len() != 2,
            sprt: arguments.sprt,
            file,
            write_error: None,
            stop,
        })
    }

    pub fn stop(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    pub fn watch<G: Game>(&mut self, game: &G, played: &Played<G>, tally: &Tally) {
        if let Some(Err(error)) =
            self.file.as_mut().map(|file| file.save(&played.record(game).to_pdn(game)))
        {
            (self.file, self.write_error) = (None, Some(error));
        }
        if let Some(forfeit) = &played.forfeit {
            self.bar.suspend(|| remark("warning", forfeit));
        }
        self.advance(&played.names, tally);
    }

    fn advance(&mut self, [first, second]: &[String; 2], tally: &Tally) {
        let mut standing = tally.results().to_string();
        if self.names_players {
            standing = format!("{first} against {second}: {standing}");
        }
        if let Some(sprt) = self.sprt {
            standing += &format!(", LLR {:.2}", sprt.llr(&tally.pairs()));
        }
        self.bar.inc(1);
        if self.bar.is_hidden() && self.last_line.elapsed() >= LINE_INTERVAL {
            self.last_line = Instant::now();
            let (done, all) = (self.bar.position(), self.bar.length().unwrap_or_default());
            let _ = writeln!(io::stderr(), "{done}/{all} games  {standing}");
        }
        self.bar.set_message(standing);
    }

    /// Prints the results, if there are any, and then reports what went wrong on the way.
    pub fn conclude(self, print: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
        let games = self.bar.position();
        self.bar.finish_and_clear();
        if games > 0 {
            print()?;
        }
        if self.stop.load(Ordering::Relaxed) {
            return Err(failure(anyhow!("interrupted after {games} games")));
        }
        self.write_error.map_or(Ok(()), |error| Err(failure(error)))
    }
}

/// Writes a note or a warning. A closed standard error is no reason to end a match.
pub fn remark(label: &str, text: impl Display) {
    let label = console::style(format!("{label}:")).for_stderr().yellow().bold();
    let _ = writeln!(io::stderr(), "{label} {text}");
}
