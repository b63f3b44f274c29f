//! The engine's end of Hub: reads a client's commands, and answers them.

use std::io::{self, Read, Write};

use super::connection::Connection;
use super::event_queue::{Command, EventQueue, ServerEvent};
use super::search;
use crate::error::excerpt;
use crate::{Dialect, Engine, HubLine, Parameters, ProtocolError};

/// Only lidraughts-bot sets this parameter, before each game. That client is built on pydraughts
/// 0.5, and so needs the standard dialect.
const LIDRAUGHTS_BOT_PARAMETER: &str = "initial-time";

/// The engine's end of the protocol.
///
/// ```
/// use crownhead_protocols::{Dialect, Engine, Server};
/// use crownhead_rules::{AnyGame, Random, with_game};
/// use crownhead_search::{Equipment, baseline};
///
/// let engine = with_game!(&AnyGame::named("english")?, game => {
///     Engine::new(game, Dialect::Standard, baseline(game), Random::new(1), Equipment::default())
/// });
/// let input = "pos moves=\"11-15 22-18\"\ngo think\n";
/// let mut output = Vec::new();
/// Server::new("Baseline", "1.0", engine).run(input.as_bytes(), &mut output)?;
/// assert!(output.ends_with(b"done move=15x22x18\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server {
    id: HubLine,
    /// The server's own engine, and then those that `set-param name=variant` can change to.
    engines: Vec<Engine>,
    /// The index of the variant that the client has chosen, or 0 if it has chosen none.
    chosen: usize,
    /// The index of the engine that has the position, which may stand in for the chosen one.
    active: usize,
    /// Why the variant last asked for is not played. No move is given then.
    refusal: Option<ProtocolError>,
    parameters: Parameters,
}

impl Server {
    /// A server that gives this name and version in its `id` line.
    pub fn new(name: &str, version: &str, engine: Engine) -> Server {
        let server = Server {
            id: HubLine::new("id"),
            engines: vec![engine],
            chosen: 0,
            active: 0,
            refusal: None,
            parameters: Parameters::default(),
        };
        server.with_id("name", name).with_id("version", version)
    }

    /// Adds a pair to the `id` line.
    pub fn with_id(self, key: &str, value: &str) -> Server {
        // pydraughts fails on a second `=` in a pair, even within quotes.
        Server { id: self.id.with(key, value.replace('=', "_")), ..self }
    }

    /// Offers another game as a value of the `variant` parameter.
    pub fn with_variant(mut self, engine: Engine) -> Server {
        self.engines.push(engine);
        self
    }

    /// Answers commands until `quit` or the end of the input.
    pub fn run(
        mut self,
        input: impl Read + Send + 'static,
        mut output: impl Write,
    ) -> io::Result<()> {
        let mut connection = Connection::new(EventQueue::new(input), &mut output);
        while let Some(ServerEvent::Command(command)) = connection.events.next(None) {
            match command.word.as_str() {
                "quit" => break,
                "go" => match &self.refusal {
                    None => search::go(&command, self.engine(), &mut connection)?,
                    Some(refusal) => {
                        connection.send_error(refusal)?;
                        connection.send(&HubLine::new("done"))?;
                    }
                },
                _ => self.handle(&command, &mut connection)?,
            }
        }
        Ok(())
    }

    fn handle(&mut self, command: &Command, connection: &mut Connection) -> io::Result<()> {
        let outcome = match command.word.as_str() {
            "hub" => return self.greeting().iter().try_for_each(|line| connection.send(line)),
            "init" => return connection.send(&HubLine::new("ready")),
            "pos" => self.set_position(&command.line),
            "set-param" => command.line.clone().and_then(|line| self.set_parameter(&line)),
            "new-game" => {
                self.engines.iter_mut().for_each(|engine| engine.state.new_game());
                Ok(())
            }
            _ => return connection.handle(command),
        };
        outcome.or_else(|error| connection.send_error(&error))
    }

    fn variants(&self) -> String {
        self.engines.iter().map(Engine::variant).collect::<Vec<_>>().join(" ")
    }

    /// The protocol has variants for 10×10 only, and clients send `normal` for any other game.
    fn has_variants(&self) -> bool {
        self.engines.len() > 1 || self.engines[0].variant_name.is_some()
    }

    fn greeting(&self) -> Vec<HubLine> {
        let engine = &self.engines[self.chosen];
        let parameter = self.has_variants().then(|| {
            let line =
                HubLine::new("param").with("name", "variant").with("value", engine.variant());
            line.with("type", "enum").with("values", self.variants())
        });
        let id = match &engine.declared_rules {
            Some(rules) => self.id.clone().with("rules", rules),
            None => self.id.clone(),
        };
        let parameters = parameter.into_iter().chain(engine.declared_parameters.clone());
        [id].into_iter().chain(parameters).chain([HubLine::new("wait")]).collect()
    }

    fn set_parameter(&mut self, line: &HubLine) -> Result<(), ProtocolError> {
        if line.get("name") == Some("variant") && self.has_variants() {
            let changed = self.change_variant(line.get("value").unwrap_or_default());
            self.refusal = changed.clone().err();
            changed?;
        } else if line.get("name") == Some(LIDRAUGHTS_BOT_PARAMETER) {
            self.engines.iter_mut().for_each(|engine| engine.state.set_dialect(Dialect::Standard));
        } else {
            self.parameters.set(line)?;
            self.engines[self.active].state.apply(self.parameters);
        }
        Ok(())
    }

    fn change_variant(&mut self, wanted: &str) -> Result<(), ProtocolError> {
        let Some(index) = self.engines.iter().position(|engine| engine.variant() == wanted) else {
            let wanted = excerpt(wanted);
            let offered = self.variants();
            return Err(ProtocolError(format!("variant `{wanted}` is not among: {offered}")));
        };
        self.chosen = index;
        self.activate(index);
        Ok(())
    }

    fn set_position(&mut self, line: &Result<HubLine, ProtocolError>) -> Result<(), ProtocolError> {
        let position = line.as_ref().ok().and_then(|line| line.get("pos"));
        self.activate(position.and_then(|text| self.better_engine(text)).unwrap_or(self.chosen));
        self.engine().state.set_position(line)
    }

    /// The index of an engine that suits this position better than the chosen variant does.
    fn better_engine(&self, position: &str) -> Option<usize> {
        let chosen = &self.engines[self.chosen];
        let start = chosen.state.start();
        let is_better = |other: &Engine| {
            if position.len() == start.len() {
                // Clients ask for Frisian to play Frysk!, which differs only in its start.
                position != start
                    && position == other.state.start()
                    && other.moves_and_aim.is_some()
                    && other.moves_and_aim == chosen.moves_and_aim
            } else {
                // A client that names no variant takes International for granted.
                self.chosen == 0
                    && other.variant_name == Some("normal")
                    && position.len() == other.state.start().len()
            }
        };
        self.engines.iter().position(is_better)
    }

    fn activate(&mut self, index: usize) {
        if index != self.active {
            // Only the active engine keeps a large transposition table.
            self.engine().state.apply(Parameters::default());
            self.active = index;
            self.engines[index].state.apply(self.parameters);
        }
    }

    fn engine(&mut self) -> &mut Engine {
        &mut self.engines[self.active]
    }
}
