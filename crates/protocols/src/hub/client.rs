//! The client's end of Hub: runs an outside engine, and asks it for moves.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use crownhead_rules::{Game, History, fen};

use super::line::LineRead;
use super::negotiation::{DeclaredGames, WantedGame};
use super::process::Process;
use crate::error::excerpt;
use crate::{Dialect, HubLevel, HubLine, Parameters, ProtocolError};

/// An outside engine that plays one kind of game.
///
/// After any [`EngineError`] the engine has been killed, and the next call starts it afresh.
/// Dropping the client ends the engine and whatever the engine has started.
///
/// ```no_run
/// use crownhead_protocols::{Client, HubLevel, Timeouts};
/// use crownhead_rules::{AnyGame, Game, History, with_game};
///
/// let level = HubLevel { depth: Some(8), ..HubLevel::default() };
/// with_game!(&AnyGame::named("international")?, game => {
///     let mut scan = Client::start("./scan hub", game, Timeouts::default())?;
///     let mut history = History::new(game, game.start());
///     scan.new_game()?;
///     history.play(game, scan.best_move(&history, &level)?);
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Client<G> {
    game: G,
    program: String,
    arguments: Vec<String>,
    wanted: WantedGame,
    /// What the engine has said that it plays.
    declared: DeclaredGames,
    timeouts: Timeouts,
    parameters: Parameters,
    name: String,
    last_score: Option<(f32, u32)>,
    last_error: Option<String>,
    /// The process is taken out for each exchange, and put back only on success. So any error drops
    /// the process, which kills it.
    process: Option<Process>,
}

/// How long an engine may stay silent before it counts as hung.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// The timeout for `wait`, and again for `ready`: 30 seconds by default.
    pub start: Duration,
    /// A timed move may take twice its time, plus this much: 3 seconds by default.
    pub grace: Duration,
    /// The timeout for a move that is limited by depth or nodes alone: a minute by default.
    pub untimed: Duration,
}

impl Default for Timeouts {
    fn default() -> Timeouts {
        let seconds = Duration::from_secs;
        Timeouts { start: seconds(30), grace: seconds(3), untimed: seconds(60) }
    }
}

/// What an engine did wrong. Each message is the rest of a sentence that begins with its name.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    /// The command line is malformed, or its program cannot be run.
    #[error("cannot be started: {0}")]
    Unstartable(io::Error),
    /// The engine says that it does not play the game.
    #[error("plays {}, not {game}", .offered.join(", "))]
    OtherGame {
        /// The game that it was to play.
        game: String,
        /// The games or variants that it names.
        offered: Vec<String>,
    },
    /// The engine exited, or closed its output.
    #[error("{}{}", describe_exit(*.status), quote_message(.last_error))]
    Crashed {
        /// How it ended, if it did.
        status: Option<ExitStatus>,
        /// Its last `error` message, or the last line of its standard error.
        last_error: Option<String>,
    },
    /// The engine did not answer in time.
    #[error("hung: it sent no `{awaited}` within {timeout:.1?}{}", quote_message(.last_error))]
    Hung {
        /// The command that did not come.
        awaited: &'static str,
        /// How long it was waited for.
        timeout: Duration,
        /// Its last `error` message.
        last_error: Option<String>,
    },
    /// The engine's `done` had no move, or one that is not legal.
    #[error("moved illegally in {fen}: {cause}{}", quote_message(.last_error))]
    IllegalMove {
        /// The position.
        fen: String,
        /// What is wrong with the move.
        cause: ProtocolError,
        /// Its last `error` message.
        last_error: Option<String>,
    },
    /// The engine wrote a line longer than [`HubLine::MAX_BYTES`], or over 16 MiB before an answer.
    #[error("flooded its output instead of sending `{awaited}`")]
    Flooded {
        /// The command that did not come.
        awaited: &'static str,
    },
}

const MAX_BYTES_BEFORE_AN_ANSWER: usize = 16 << 20;

fn describe_exit(status: Option<ExitStatus>) -> String {
    status.map_or_else(|| "closed its output".to_owned(), |status| format!("crashed ({status})"))
}

fn quote_message(last_error: &Option<String>) -> String {
    last_error.as_ref().map(|words| format!("; it said: {words}")).unwrap_or_default()
}

impl<G: Game> Client<G> {
    /// Runs the command and waits until the engine is ready. The command is split into words as a
    /// Unix shell would split it, but no shell sees it. On Windows a backslash is no escape.
    pub fn start(command: &str, game: &G, timeouts: Timeouts) -> Result<Client<G>, EngineError> {
        Client::start_with(command, game, timeouts, Parameters::default())
    }

    /// Runs the command, sets these parameters, and waits until the engine is ready.
    pub fn start_with(
        command: &str,
        game: &G,
        timeouts: Timeouts,
        parameters: Parameters,
    ) -> Result<Client<G>, EngineError> {
        let refuse = |cause| EngineError::Unstartable(io::Error::other(cause));
        let command = if cfg!(windows) { &command.replace('\\', "/") } else { command };
        let words = shlex::split(command).ok_or_else(|| refuse("its command has an open quote"))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| refuse("it has no command"))?;
        let mut client = Client {
            game: game.clone(),
            program: program.clone(),
            arguments: arguments.to_vec(),
            wanted: WantedGame::new(game),
            declared: DeclaredGames::default(),
            timeouts,
            parameters,
            name: excerpt(program),
            last_score: None,
            last_error: None,
            process: None,
        };
        client.process = Some(client.launch()?);
        Ok(client)
    }

    /// The name and version in the engine's `id` line, or else its program.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The last score (in the engine's own units) and depth that the engine gave for its last move.
    pub fn last_score(&self) -> Option<(f32, u32)> {
        self.last_score
    }

    /// Has the engine forget its earlier searches. Call this off the clock: it also restarts an
    /// engine that has failed.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        let process = self.take_process()?;
        process.send(&HubLine::new("new-game"));
        self.process = Some(process);
        Ok(())
    }

    /// Asks the engine for its move, and checks that it is legal. The position must have a move.
    pub fn best_move(
        &mut self,
        history: &History<G>,
        level: &HubLevel,
    ) -> Result<G::Move, EngineError> {
        let mut process = self.take_process()?;
        self.last_score = None;
        process.send(&Dialect::Standard.write_history(&self.game, history));
        process.send(&level.to_line());
        process.send(&HubLine::new("go").flag("think"));
        let Timeouts { grace, untimed, .. } = self.timeouts;
        let timed = |time: Duration| time.saturating_mul(2).saturating_add(grace);
        let done = self.expect(&mut process, "done", level.max_time().map_or(untimed, timed))?;
        let (game, position) = (&self.game, history.position());
        let played = match done.get("move") {
            Some(text) => Dialect::Standard.read_move(game, position, text),
            None => Err(ProtocolError("its `done` has no move".to_owned())),
        };
        let last_error = self.last_error.take();
        let illegal =
            |cause| EngineError::IllegalMove { fen: fen::write(game, position), cause, last_error };
        let played = played.map_err(illegal)?;
        self.process = Some(process);
        Ok(played)
    }

    fn take_process(&mut self) -> Result<Process, EngineError> {
        self.process.take().map_or_else(|| self.launch(), Ok)
    }

    fn launch(&mut self) -> Result<Process, EngineError> {
        let mut process = Process::spawn(&self.program, &self.arguments).map_err(|error| {
            let cause = format!("`{}`: {error}", excerpt(&self.program));
            EngineError::Unstartable(io::Error::new(error.kind(), cause))
        })?;
        self.last_error = None;
        process.send(&HubLine::new("hub"));
        self.expect(&mut process, "wait", self.timeouts.start)?;
        let variant = self.declared.variant_for(&self.wanted);
        let refuse = |offered| EngineError::OtherGame { game: self.wanted.name.clone(), offered };
        if let Some(variant) = variant.map_err(refuse)? {
            process.send(&HubLine::new("set-param").with("name", "variant").with("value", variant));
        }
        self.parameters.lines().for_each(|line| process.send(&line));
        process.send(&HubLine::new("init"));
        self.expect(&mut process, "ready", self.timeouts.start)?;
        Ok(process)
    }

    /// Reads up to a line with the awaited command.
    fn expect(
        &mut self,
        process: &mut Process,
        awaited: &'static str,
        timeout: Duration,
    ) -> Result<HubLine, EngineError> {
        let mut time_left = timeout;
        let mut bytes = 0;
        while bytes <= MAX_BYTES_BEFORE_AN_ANSWER {
            let text = match process.receive(&mut time_left) {
                Some(LineRead::Text(text)) => text,
                Some(LineRead::TooLong) => break,
                Some(LineRead::End) => {
                    let status = process.status();
                    let last_error = self.last_error.take().or_else(|| process.last_stderr_line());
                    return Err(EngineError::Crashed { status, last_error });
                }
                None => {
                    let last_error = self.last_error.take();
                    return Err(EngineError::Hung { awaited, timeout, last_error });
                }
            };
            bytes += text.len() + 1;
            match text.parse::<HubLine>() {
                Ok(line) if line.command() == awaited => return Ok(line),
                Ok(line) => self.read_line(&line),
                // Engines print banners and traces among their answers.
                Err(_) => {}
            }
        }
        Err(EngineError::Flooded { awaited })
    }

    fn read_line(&mut self, line: &HubLine) {
        self.declared.read_line(line);
        match (line.command(), line.get("name")) {
            ("id", Some(name)) => {
                let version = line.get("version").unwrap_or_default();
                self.name = excerpt(format!("{name} {version}").trim());
            }
            ("info", _) => self.last_score = score_and_depth(line).or(self.last_score),
            ("error", _) => self.last_error = line.get("message").map(excerpt),
            _ => {}
        }
    }
}

fn score_and_depth(info: &HubLine) -> Option<(f32, u32)> {
    Some((info.get("score")?.parse().ok()?, info.get("depth")?.parse().ok()?))
}

impl<G> Drop for Client<G> {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.send(&HubLine::new("quit"));
            process.status();
        }
    }
}
