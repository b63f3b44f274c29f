//! Runs a server's search, from the client's `go` to the answer `done`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use crownhead_search::Limits;

use super::connection::Connection;
use super::event_queue::{Command, ServerEvent};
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
    let reporter = Reporter(connection.events.sender.clone());
    let found = thread::scope(|scope| {
        let search = move || engine.state.search(&limits, &|info| reporter.report(info));
        let searching =
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search)?;
        let listened = listener.listen(connection);
        stop.store(true, Ordering::Relaxed);
        let last_reports =
            if listener.running { connection.events.last_reports() } else { Vec::new() };
        let found = searching.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        listened?;
        last_reports.iter().try_for_each(|info| connection.send(info)).map(|()| found)
    })?;
    if let Err(error) = &found {
        connection.send_error(error)?;
    }
    connection.send(&found.unwrap_or_else(|_| HubLine::new("done")))
}

fn limits_at(level: HubLevel, pondering: bool) -> Limits {
    // A pondering search's time starts at `ponder-hit`, so the listener keeps that deadline.
    let time = level.thinking_time().map(|time| if pondering { Duration::MAX } else { time });
    Limits { depth: level.depth, nodes: level.nodes, time, ..Limits::default() }
}

/// Serves the client while a search runs.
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
            match connection.events.next(self.deadline) {
                None => break,
                Some(ServerEvent::SearchEnded) => self.running = false,
                Some(ServerEvent::Progress(info)) => connection.send(&info)?,
                Some(ServerEvent::Command(command)) => match command.word.as_str() {
                    "stop" => break,
                    "ponder-hit" if self.pondering => {
                        let time = connection.level.thinking_time();
                        self.deadline = time.map(|time| Instant::now() + time);
                        self.pondering = false;
                    }
                    word if NEED_THE_ENGINE.contains(&word) => {
                        connection.events.put_back(command);
                        break;
                    }
                    _ => connection.handle(&command)?,
                },
            }
        }
        Ok(())
    }
}

/// Sends events from the search's thread. The queue outlives it, so sending cannot fail.
struct Reporter(SyncSender<ServerEvent>);

impl Reporter {
    fn report(&self, info: HubLine) {
        let _ = self.0.send(ServerEvent::Progress(info));
    }
}

/// The listener hears of the end even if the search panics.
impl Drop for Reporter {
    fn drop(&mut self) {
        let _ = self.0.send(ServerEvent::SearchEnded);
    }
}
