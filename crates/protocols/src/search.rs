//! A server from `go` to `done`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use crownhead_search::Limits;

use crate::connection::Connection;
use crate::inbox::{Command, Event, Inbox};
use crate::{Engine, HubLevel, HubLine};

/// These commands end a search as `stop` does, and are obeyed after its `done`.
const NEED_THE_ENGINE: [&str; 7] = ["go", "hub", "init", "new-game", "pos", "quit", "set-param"];

/// As much stack as a main thread has, for searches that recurse.
const STACK_BYTES: usize = 8 << 20;

/// Searches on a thread of its own, serves the client meanwhile, and always answers with `done`.
pub(crate) fn go(
    command: &Command,
    engine: &mut Engine,
    connection: &mut Connection,
) -> io::Result<()> {
    let has = |mode| command.line.as_ref().is_ok_and(|line| line.has(mode));
    let pondering = has("ponder");
    let stop = Arc::new(AtomicBool::new(false));
    let mut limits = limits_at(connection.level, pondering);
    limits.thorough = has("analyze");
    limits.stops.push(Arc::clone(&stop));
    let infinite = connection.level.is_infinite();
    let mut listener = Listener { running: true, infinite, pondering, deadline: None };
    let reporter = Reporter(connection.inbox.sender());
    let found = thread::scope(|scope| {
        let search = move || engine.0.search(&limits, &|info| reporter.report(info));
        let searching =
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search)?;
        let listened = listener.listen(connection);
        stop.store(true, Ordering::Relaxed);
        let last_reports =
            if listener.running { last_reports(&mut connection.inbox) } else { Vec::new() };
        let found = searching.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        listened?;
        last_reports.iter().try_for_each(|info| connection.say(info)).map(|()| found)
    })?;
    if let Err(error) = &found {
        connection.complain(error)?;
    }
    connection.say(&found.unwrap_or_else(|_| HubLine::new("done")))
}

fn limits_at(level: HubLevel, pondering: bool) -> Limits {
    let mut limits = Limits::default();
    limits.depth = level.depth;
    limits.nodes = level.nodes;
    // The time of a pondering search starts at `ponder-hit`, so the listener keeps it.
    limits.time = level.thinking_time().map(|time| if pondering { Duration::MAX } else { time });
    limits
}

/// The side of a search that faces the client.
struct Listener {
    running: bool,
    infinite: bool,
    pondering: bool,
    /// When the time that `ponder-hit` started runs out.
    deadline: Option<Instant>,
}

impl Listener {
    /// Returns when the move is due, which may be before or after the search ends by itself.
    fn listen(&mut self, connection: &mut Connection) -> io::Result<()> {
        while self.running || self.pondering || self.infinite {
            match connection.inbox.next(self.deadline) {
                None => break,
                Some(Event::SearchEnded) => self.running = false,
                Some(Event::Progress(info)) => connection.say(&info)?,
                Some(Event::Command(command)) => match command.word.as_str() {
                    "stop" => break,
                    "ponder-hit" if self.pondering => {
                        let time = connection.level.thinking_time();
                        self.deadline = time.map(|time| Instant::now() + time);
                        self.pondering = false;
                    }
                    word if NEED_THE_ENGINE.contains(&word) => {
                        connection.inbox.put_back(command);
                        break;
                    }
                    _ => connection.obey(&command)?,
                },
            }
        }
        Ok(())
    }
}

/// Waits for a search that has been told to stop.
fn last_reports(inbox: &mut Inbox) -> Vec<HubLine> {
    std::iter::from_fn(|| inbox.next_progress()).collect()
}

/// The side of a search that runs the engine. The inbox outlives it, so sending cannot fail.
struct Reporter(SyncSender<Event>);

impl Reporter {
    fn report(&self, info: HubLine) {
        let _ = self.0.send(Event::Progress(info));
    }
}

/// The listener hears of the end even if the search panics.
impl Drop for Reporter {
    fn drop(&mut self) {
        let _ = self.0.send(Event::SearchEnded);
    }
}
