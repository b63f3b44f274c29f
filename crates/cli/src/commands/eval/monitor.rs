//! Shows the progress of a match, saves its games, and handles Ctrl-C.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, anyhow, ensure};
use crownhead_arena::statistics::Sprt;
use crownhead_arena::{Arena, MatchGame, Player, Tally};
use crownhead_rules::Game;

use super::EvalOptions;
use super::match_file::MatchFile;
use crate::commands::exit::failure;
use crate::commands::log;
use crate::commands::logged_bar::LoggedBar;
use crate::commands::signals::stop_on_signal;

pub struct MatchMonitor {
    bar: LoggedBar,
    names_players: bool,
    sprt: Option<Sprt>,
    file: Option<MatchFile>,
    resumes: bool,
    write_error: Option<anyhow::Error>,
    stop: Arc<AtomicBool>,
}

impl MatchMonitor {
    pub fn new(games: usize, options: &EvalOptions) -> anyhow::Result<MatchMonitor> {
        if let (Some(saved), Some(read)) = (&options.pdn, &options.openings) {
            let is_same =
                saved.canonicalize().is_ok_and(|saved| read.canonicalize().ok() == Some(saved));
            ensure!(!is_same, "--pdn would overwrite the openings: name another file");
        }
        let file =
            options.pdn.as_deref().map(|it| MatchFile::open(it, options.resume)).transpose()?;
        let stop = stop_on_signal().map_err(failure)?;
        let bar = LoggedBar::new(games as u64, "{pos}/{len} games, {eta} left  {wide_msg}");
        bar.tick();
        Ok(MatchMonitor {
            bar,
            names_players: options.players.len() != 2,
            sprt: options.sprt,
            file,
            resumes: options.resume,
            write_error: None,
            stop,
        })
    }

    /// Makes the arena stop on Ctrl-C, and gives it the games of a match that is being resumed.
    pub fn attach<G: Game>(
        &self,
        game: &G,
        arena: Arena<G>,
        players: &[Player<G>],
        games_per_opening: NonZeroUsize,
    ) -> anyhow::Result<Arena<G>> {
        let mut arena = arena.with_stop(Arc::clone(&self.stop));
        let mut notes = Vec::new();
        if let Some(file) = self.file.as_ref().filter(|_| self.resumes) {
            let refusal = || format!("cannot resume from {}", file.path().display());
            let records = file.records(game).with_context(refusal)?;
            if !records.is_empty() {
                notes.push(format!("resuming after {} games", records.len()));
            }
            arena = arena.resuming(records, players, games_per_opening).with_context(refusal)?;
        }
        notes.extend(arena.notes(players));
        self.bar.suspend(|| notes.iter().for_each(log::note));
        Ok(arena)
    }

    pub fn watch<G: Game>(&mut self, game: &G, played: &MatchGame<G>, tally: &Tally) {
        if played.is_resumed {
            self.advance(&played.names, tally);
            return self.bar.reset_eta();
        }
        if let Some(Err(error)) =
            self.file.as_mut().map(|file| file.save(&played.record(game).to_pdn(game)))
        {
            self.file = None;
            self.write_error = Some(error);
        }
        if let Some(forfeit) = &played.forfeit {
            self.bar.suspend(|| log::warning(forfeit));
        }
        self.advance(&played.names, tally);
    }

    fn advance(&mut self, [first, second]: &[String; 2], tally: &Tally) {
        let mut status = tally.results().to_string();
        if self.names_players {
            status = format!("{first} against {second}: {status}");
        }
        if let Some(sprt) = self.sprt {
            status += &format!(", LLR {:.2}", sprt.llr(&tally.pairs()));
        }
        self.bar.inc(1);
        let done = self.bar.position();
        // The tally counts a pair only when both its games are over, so a line waits for that.
        if done.is_multiple_of(2) {
            let all = self.bar.length().unwrap_or_default();
            self.bar.log(format_args!("{done}/{all} games  {status}"));
        }
        self.bar.set_message(status);
    }

    /// Prints the results, if there are any, and then reports what went wrong on the way.
    pub fn finish(self, print: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<()> {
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
