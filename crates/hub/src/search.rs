//! A server from `go` to `done`.

use std::sync::atomic::Ordering;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use crate::inbox::{Command, Event, Inbox};
use crate::session::Session;
use crate::{Budget, Engine, Level, Line, ProtocolError, Thought};

/// These commands end a search as `stop` does, and are obeyed after its `done`.
const NEED_THE_ENGINE: [&str; 7] = ["go", "hub", "init", "new-game", "pos", "quit", "set-param"];

/// How long an infinite search runs before its first report.
const FIRST_STAGE: Duration = Duration::from_millis(50);

/// As much stack as a main thread has, for searches that recurse.
const STACK_BYTES: usize = 8 << 20;

/// Searches on a thread of its own, serves the client meanwhile, and always answers with `done`.
pub(crate) fn go(command: &Command, engine: &mut Engine, session: &mut Session) -> io::Result<()> {
    let Level { depth, nodes, .. } = session.level;
    let infinite = session.level.is_infinite();
    let has = |mode| command.line.as_ref().is_ok_and(|line| line.has(mode));
    let (pondering, is_analysis) = (has("ponder"), has("analyze"));
    let time = session.level.thinking_time().filter(|_| !pondering);
    let budget = Budget { depth, nodes, time, is_analysis, ..Budget::default() };
    let mut listener = Listener { running: true, infinite, pondering, deadline: None };
    let searcher = Searcher { engine, events: session.inbox.sender(), started: Instant::now() };
    let found = thread::scope(|scope| {
        let search = || if infinite { searcher.in_stages(&budget) } else { searcher.once(&budget) };
        let searching =
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search)?;
        let listened = listener.listen(session);
        budget.stop.store(true, Ordering::Relaxed);
        let last_reports =
            if listener.running { last_reports(&mut session.inbox) } else { Vec::new() };
        let found = searching.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        listened?;
        last_reports.iter().try_for_each(|info| session.say(info)).map(|()| found)
    })?;
    if let Err(error) = &found {
        session.complain(error)?;
    }
    session.say(&found.map_or_else(|_| Line::new("done"), |thought| thought.done()))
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
    fn listen(&mut self, session: &mut Session) -> io::Result<()> {
        while self.running || self.pondering || self.infinite {
            match session.inbox.next(self.deadline) {
                None => break,
                Some(Event::SearchEnded) => self.running = false,
                Some(Event::Progress(info)) => session.say(&info)?,
                Some(Event::Command(command)) => match command.word.as_str() {
                    "stop" => break,
                    "ponder-hit" if self.pondering => {
                        let time = session.level.thinking_time();
                        self.deadline = time.map(|time| Instant::now() + time);
                        self.pondering = false;
                    }
                    word if NEED_THE_ENGINE.contains(&word) => {
                        session.inbox.put_back(command);
                        break;
                    }
                    _ => session.obey(&command)?,
                },
            }
        }
        Ok(())
    }
}

/// Waits for a search that has been told to stop.
fn last_reports(inbox: &mut Inbox) -> Vec<Line> {
    std::iter::from_fn(|| inbox.next_progress()).collect()
}

/// The side of a search that runs the engine.
struct Searcher<'a> {
    engine: &'a mut Engine,
    events: SyncSender<Event>,
    started: Instant,
}

type Found = Result<Thought<String>, ProtocolError>;

impl Searcher<'_> {
    fn once(self, budget: &Budget) -> Found {
        let thought = self.engine.0.think(budget)?;
        self.report(&thought);
        Ok(thought)
    }

    /// Searches again and again, each time twice as long, so that there is something to report.
    fn in_stages(self, budget: &Budget) -> Found {
        let stage = |time| Budget { time: Some(time), ..budget.clone() };
        let (mut time, mut best) = (FIRST_STAGE, None::<Thought<String>>);
        loop {
            let started = Instant::now();
            let thought = self.engine.0.think(&stage(time))?;
            let stopped = budget.stop.load(Ordering::Relaxed);
            if let Some(earlier) = best.filter(|earlier| stopped && earlier.nodes > thought.nodes) {
                return Ok(earlier);
            }
            self.report(&thought);
            let had_time_to_spare = started.elapsed() < time / 10;
            if stopped || thought.proven_plies.is_some() || had_time_to_spare {
                return Ok(thought);
            }
            (time, best) = (time * 2, Some(thought));
        }
    }

    fn report(&self, thought: &Thought<String>) {
        // The inbox outlives the search.
        let _ = self.events.send(Event::Progress(thought.info(self.started.elapsed())));
    }
}

/// The listener hears of the end even if the search panics.
impl Drop for Searcher<'_> {
    fn drop(&mut self) {
        let _ = self.events.send(Event::SearchEnded);
    }
}
