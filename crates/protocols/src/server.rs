use std::io::{self, Read, Write};

use crate::connection::Connection;
use crate::inbox::{Command, Event, Inbox};
use crate::line::brief;
use crate::{Dialect, Engine, HubLine, Parameters, ProtocolError, search};

/// lidraughts-bot sets this parameter before each game. It is built on pydraughts 0.5, which has
/// the standard dialect.
const OF_LIDRAUGHTS_BOT: &str = "initial-time";

/// The engine's end of the protocol.
///
/// ```
/// use crownhead_protocols::{Dialect, Engine, Server};
/// use crownhead_rules::{AnyGame, Random, with_game};
/// use crownhead_search::baseline;
///
/// let engine = with_game!(&AnyGame::named("english")?, game => {
///     Engine::searching(game, Dialect::Standard, baseline(game), Random::new(1))
/// });
/// let input = "pos moves=\"11-15 22-18\"\ngo think\n";
/// let mut output = Vec::new();
/// Server::new("Baseline", "1.0", engine).run(input.as_bytes(), &mut output)?;
/// assert!(output.ends_with(b"done move=15x22x18\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server {
    id: HubLine,
    /// Its own engine, and then those that `set-param name=variant` can change to.
    engines: Vec<Engine>,
    /// The place of the variant that the client has chosen, or else of the first.
    chosen: usize,
    /// The place of the engine that has the position, which may stand in for the chosen one.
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
        let mut connection = Connection::new(Inbox::reading(input), &mut output);
        while let Some(Event::Command(command)) = connection.inbox.next(None) {
            match command.word.as_str() {
                "quit" => break,
                "go" => match &self.refusal {
                    None => search::go(&command, self.engine(), &mut connection)?,
                    Some(refusal) => {
                        connection.complain(refusal)?;
                        connection.say(&HubLine::new("done"))?;
                    }
                },
                _ => self.obey(&command, &mut connection)?,
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command, connection: &mut Connection) -> io::Result<()> {
        let outcome = match command.word.as_str() {
            "hub" => return self.introduction().iter().try_for_each(|line| connection.say(line)),
            "init" => return connection.say(&HubLine::new("ready")),
            "pos" => self.set_position(&command.line),
            "set-param" => command.line.clone().and_then(|line| self.set_parameter(&line)),
            "new-game" => {
                self.engines.iter_mut().for_each(|engine| engine.0.new_game());
                Ok(())
            }
            _ => return connection.obey(command),
        };
        outcome.or_else(|error| connection.complain(&error))
    }

    fn variants(&self) -> String {
        self.engines.iter().map(variant).collect::<Vec<_>>().join(" ")
    }

    /// The protocol has variants for 10×10 only, and clients send `normal` for any other game.
    fn has_variants(&self) -> bool {
        self.engines.len() > 1 || self.engines[0].0.variant_name().is_some()
    }

    fn introduction(&self) -> Vec<HubLine> {
        let engine = &self.engines[self.chosen];
        let parameter = self.has_variants().then(|| {
            let line = HubLine::new("param").with("name", "variant").with("value", variant(engine));
            line.with("type", "enum").with("values", self.variants())
        });
        let id = match engine.0.declared_rules() {
            Some(rules) => self.id.clone().with("rules", rules),
            None => self.id.clone(),
        };
        let parameters = parameter.into_iter().chain(engine.0.declared_parameters());
        [id].into_iter().chain(parameters).chain([HubLine::new("wait")]).collect()
    }

    fn set_parameter(&mut self, line: &HubLine) -> Result<(), ProtocolError> {
        if line.get("name") == Some("variant") && self.has_variants() {
            let changed = self.change_variant(line.get("value").unwrap_or_default());
            self.refusal = changed.clone().err();
            changed?;
        } else if line.get("name") == Some(OF_LIDRAUGHTS_BOT) {
            self.engines.iter_mut().for_each(|engine| engine.0.set_dialect(Dialect::Standard));
        } else if !self.engine().0.declared_parameters().is_empty() {
            self.parameters.set(line)?;
            self.engines[self.active].0.apply(self.parameters);
        }
        Ok(())
    }

    fn change_variant(&mut self, wanted: &str) -> Result<(), ProtocolError> {
        let Some(place) = self.engines.iter().position(|engine| variant(engine) == wanted) else {
            let wanted = brief(wanted);
            let offered = self.variants();
            return Err(ProtocolError(format!("variant `{wanted}` is not among: {offered}")));
        };
        self.chosen = place;
        self.activate(place);
        Ok(())
    }

    fn set_position(&mut self, line: &Result<HubLine, ProtocolError>) -> Result<(), ProtocolError> {
        let position = line.as_ref().ok().and_then(|line| line.get("pos"));
        self.activate(position.and_then(|text| self.stand_in(text)).unwrap_or(self.chosen));
        self.engine().0.set_position(line)
    }

    /// The engine that suits a game from this position better than the chosen variant's does.
    fn stand_in(&self, position: &str) -> Option<usize> {
        let chosen = &self.engines[self.chosen].0;
        let start = chosen.start();
        let is_better = |Engine(other): &Engine| {
            if position.len() == start.len() {
                // Clients ask for Frisian to play Frysk!, which differs only in its start.
                position != start
                    && position == other.start()
                    && other.moves_and_aim().is_some_and(|it| Some(it) == chosen.moves_and_aim())
            } else {
                // A client that names no variant takes International for granted.
                self.chosen == 0
                    && other.variant_name() == Some("normal")
                    && position.len() == other.start().len()
            }
        };
        self.engines.iter().position(is_better)
    }

    fn activate(&mut self, place: usize) {
        if place != self.active {
            // A large table is held for one game at a time.
            self.engine().0.apply(Parameters::default());
            self.active = place;
            self.engines[place].0.apply(self.parameters);
        }
    }

    fn engine(&mut self) -> &mut Engine {
        &mut self.engines[self.active]
    }
}

fn variant(engine: &Engine) -> &str {
    engine.0.variant_name().unwrap_or(engine.0.game_name())
}
