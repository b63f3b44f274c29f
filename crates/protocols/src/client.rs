use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use crownhead_rules::{Game, History, fen};

use crate::line::{Next, brief};
use crate::offer::{Offer, Wanted};
use crate::process::Process;
use crate::{Dialect, HubLevel, HubLine, Parameters, ProtocolError};

/// An outside engine that plays one game.
///
/// After any [`EngineError`] the engine has been killed, and the next call starts it afresh. It
/// ends with the client, and so does whatever it has started.
///
/// ```no_run
/// use crownhead_protocols::{Client, HubLevel, Timeouts};
/// use crownhead_rules::{AnyGame, Game, History, with_game};
///
/// let mut level = HubLevel::default();
/// level.depth = Some(8);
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
    link: Link,
}

/// How long an engine may stay silent before it counts as hung.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timeouts {
    /// For `wait`, and again for `ready`: 30 seconds by default.
    pub start: Duration,
    /// For a timed move, on top of twice its time: 3 seconds by default.
    pub grace: Duration,
    /// For a move that is limited by depth or nodes alone: a minute by default.
    pub untimed: Duration,
}

impl Default for Timeouts {
    fn default() -> Timeouts {
        let seconds = Duration::from_secs;
        Timeouts { start: seconds(30), grace: seconds(3), untimed: seconds(60) }
    }
}

/// What an engine did wrong. Each message reads on from the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    /// The command line is malformed, or its program cannot be run.
    #[error("cannot be started: {0}")]
    Unstartable(io::Error),
    /// It says that it does not play the game.
    #[error("plays {}, not {game}", .offered.join(", "))]
    OtherGame {
        /// The game that it was to play.
        game: String,
        /// The games or variants that it names.
        offered: Vec<String>,
    },
    /// It ended, or closed its output.
    #[error("{}{}", ending(*.status), quoting(.last_words))]
    Crashed {
        /// How it ended, if it did.
        status: Option<ExitStatus>,
        /// Its last `error` message, or the last line of its standard error.
        last_words: Option<String>,
    },
    /// It did not answer in time.
    #[error("hung: it sent no `{awaited}` within {timeout:.1?}{}", quoting(.last_words))]
    Hung {
        /// The command that did not come.
        awaited: &'static str,
        /// How long it was waited for.
        timeout: Duration,
        /// Its last `error` message.
        last_words: Option<String>,
    },
    /// Its `done` had no move, or one that is not legal.
    #[error("moved illegally in {fen}: {cause}{}", quoting(.last_words))]
    IllegalMove {
        /// The position.
        fen: String,
        /// What is wrong with the move.
        cause: ProtocolError,
        /// Its last `error` message.
        last_words: Option<String>,
    },
    /// It wrote a line past [`HubLine::LONGEST`], or more than 16 MiB before an answer.
    #[error("flooded its output instead of sending `{awaited}`")]
    Flooded {
        /// The command that did not come.
        awaited: &'static str,
    },
}

const MAX_BYTES_BEFORE_AN_ANSWER: usize = 16 << 20;

fn ending(status: Option<ExitStatus>) -> String {
    status.map_or_else(|| "closed its output".to_owned(), |status| format!("crashed ({status})"))
}

fn quoting(last_words: &Option<String>) -> String {
    last_words.as_ref().map(|words| format!("; it said: {words}")).unwrap_or_default()
}

impl<G: Game> Client<G> {
    /// Runs the command and waits until the engine is ready. The command is split into words as a
    /// Unix shell would split it, but no shell sees it. On Windows a backslash is no escape.
    pub fn start(command: &str, game: &G, timeouts: Timeouts) -> Result<Client<G>, EngineError> {
        Client::start_with(command, game, timeouts, Parameters::default())
    }

    /// The same, and sets these parameters.
    pub fn start_with(
        command: &str,
        game: &G,
        timeouts: Timeouts,
        parameters: Parameters,
    ) -> Result<Client<G>, EngineError> {
        let mut link = Link::new(command, Wanted::of(game), timeouts)?;
        link.parameters = parameters;
        link.process = Some(link.launch()?);
        Ok(Client { game: game.clone(), link })
    }

    /// The name and version in the engine's `id` line, or else its program.
    pub fn name(&self) -> &str {
        &self.link.name
    }

    /// The score, in the engine's own units, and the depth that it last gave for its last move.
    pub fn last_score(&self) -> Option<(f32, u32)> {
        self.link.last_score
    }

    /// Has the engine forget its earlier searches. Call this off the clock: it also restarts an
    /// engine that has failed.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        let process = self.link.take_process()?;
        process.send(&HubLine::new("new-game"));
        self.link.process = Some(process);
        Ok(())
    }

    /// The engine's move, which is legal, in a position that has one.
    pub fn best_move(
        &mut self,
        history: &History<G>,
        level: &HubLevel,
    ) -> Result<G::Move, EngineError> {
        let game = &self.game;
        let position = history.position();
        let mut process = self.link.take_process()?;
        self.link.last_score = None;
        process.send(&Dialect::Standard.write_history(game, history));
        process.send(&level.to_line());
        process.send(&HubLine::new("go").flag("think"));
        let Timeouts { grace, untimed, .. } = self.link.timeouts;
        let timed = |time: Duration| time.saturating_mul(2).saturating_add(grace);
        let done =
            self.link.expect(&mut process, "done", level.allowance().map_or(untimed, timed))?;
        let played = match done.get("move") {
            Some(text) => Dialect::Standard.read_move(game, position, text),
            None => Err(ProtocolError("its `done` has no move".to_owned())),
        };
        let last_words = self.link.last_error.take();
        let illegal =
            |cause| EngineError::IllegalMove { fen: fen::write(game, position), cause, last_words };
        let played = played.map_err(illegal)?;
        self.link.process = Some(process);
        Ok(played)
    }
}

/// The part of a client that is the same for every game.
struct Link {
    program: String,
    arguments: Vec<String>,
    game: Wanted,
    /// What the engine has said that it plays.
    offer: Offer,
    timeouts: Timeouts,
    parameters: Parameters,
    name: String,
    last_score: Option<(f32, u32)>,
    last_error: Option<String>,
    /// Taken for each exchange and put back only if that succeeds, so that a fault ends it.
    process: Option<Process>,
}

impl Link {
    fn new(command: &str, game: Wanted, timeouts: Timeouts) -> Result<Link, EngineError> {
        let refuse = |cause| EngineError::Unstartable(io::Error::other(cause));
        let command = if cfg!(windows) { &command.replace('\\', "/") } else { command };
        let words = shlex::split(command).ok_or_else(|| refuse("its command has an open quote"))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| refuse("it has no command"))?;
        let name = brief(program);
        let program = program.clone();
        let arguments = arguments.to_vec();
        let offer = Offer::default();
        Ok(Link {
            program,
            arguments,
            game,
            offer,
            timeouts,
            parameters: Parameters::default(),
            name,
            last_score: None,
            last_error: None,
            process: None,
        })
    }

    fn take_process(&mut self) -> Result<Process, EngineError> {
        self.process.take().map_or_else(|| self.launch(), Ok)
    }

    fn launch(&mut self) -> Result<Process, EngineError> {
        let mut process = Process::spawn(&self.program, &self.arguments).map_err(|error| {
            let cause = format!("`{}`: {error}", brief(&self.program));
            EngineError::Unstartable(io::Error::new(error.kind(), cause))
        })?;
        self.last_error = None;
        process.send(&HubLine::new("hub"));
        self.expect(&mut process, "wait", self.timeouts.start)?;
        let variant = self.offer.variant_for(&self.game);
        let refuse = |offered| EngineError::OtherGame { game: self.game.name.clone(), offered };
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
        let mut patience = timeout;
        let mut bytes = 0;
        while bytes <= MAX_BYTES_BEFORE_AN_ANSWER {
            let text = match process.receive(&mut patience) {
                Some(Next::Text(text)) => text,
                Some(Next::TooLong) => break,
                Some(Next::End) => {
                    let status = process.status();
                    let last_words = self.last_error.take().or_else(|| process.last_complaint());
                    return Err(EngineError::Crashed { status, last_words });
                }
                None => {
                    let last_words = self.last_error.take();
                    return Err(EngineError::Hung { awaited, timeout, last_words });
                }
            };
            bytes += text.len() + 1;
            match text.parse::<HubLine>() {
                Ok(line) if line.command() == awaited => return Ok(line),
                Ok(line) => self.note(&line),
                // Engines print banners and traces among their answers.
                Err(_) => {}
            }
        }
        Err(EngineError::Flooded { awaited })
    }

    fn note(&mut self, line: &HubLine) {
        self.offer.note(line);
        match (line.command(), line.get("name")) {
            ("id", Some(name)) => {
                let version = line.get("version").unwrap_or_default();
                self.name = brief(format!("{name} {version}").trim());
            }
            ("info", _) => self.last_score = score_and_depth(line).or(self.last_score),
            ("error", _) => self.last_error = line.get("message").map(brief),
            _ => {}
        }
    }
}

fn score_and_depth(info: &HubLine) -> Option<(f32, u32)> {
    Some((info.get("score")?.parse().ok()?, info.get("depth")?.parse().ok()?))
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.send(&HubLine::new("quit"));
            process.status();
        }
    }
}
