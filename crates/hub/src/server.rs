use std::io::{self, Read, Write};

use crate::connection::Connection;
use crate::inbox::{Command, Event, Inbox};
use crate::line::brief;
use crate::{Engine, Line, Parameters, ProtocolError, search};

/// The engine's end of the protocol.
///
/// ```
/// use crownhead_hub::{Dialect, Engine, Server};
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
    id: Line,
    engine: Engine,
    /// The engines that `set-param name=variant` can change to.
    others: Vec<Engine>,
    /// Why the variant last asked for is not played. No move is given then.
    refusal: Option<ProtocolError>,
    parameters: Parameters,
}

impl Server {
    /// A server that gives this name and version in its `id` line.
    pub fn new(name: &str, version: &str, engine: Engine) -> Server {
        let server = Server {
            id: Line::new("id"),
            engine,
            others: Vec::new(),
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
        self.others.push(engine);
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
                    None => search::go(&command, &mut self.engine, &mut connection)?,
                    Some(refusal) => {
                        connection.complain(refusal)?;
                        connection.say(&Line::new("done"))?;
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
            "init" => return connection.say(&Line::new("ready")),
            "pos" => self.engine.0.set_position(&command.line),
            "set-param" => command.line.clone().and_then(|line| self.set_parameter(&line)),
            "new-game" => {
                self.engine.0.new_game();
                Ok(())
            }
            _ => return connection.obey(command),
        };
        outcome.or_else(|error| connection.complain(&error))
    }

    fn variants(&self) -> String {
        let engines = std::iter::once(&self.engine).chain(&self.others);
        engines.map(variant).collect::<Vec<_>>().join(" ")
    }

    /// The protocol has variants for 10×10 only, and clients send `normal` for any other game.
    fn has_variants(&self) -> bool {
        !self.others.is_empty() || self.engine.0.variant_name().is_some()
    }

    fn introduction(&self) -> Vec<Line> {
        let parameter = self.has_variants().then(|| {
            let line =
                Line::new("param").with("name", "variant").with("value", variant(&self.engine));
            line.with("type", "enum").with("values", self.variants())
        });
        let id = match self.engine.0.declared_rules() {
            Some(rules) => self.id.clone().with("rules", rules),
            None => self.id.clone(),
        };
        let parameters = parameter.into_iter().chain(self.engine.0.declared_parameters());
        [id].into_iter().chain(parameters).chain([Line::new("wait")]).collect()
    }

    fn set_parameter(&mut self, line: &Line) -> Result<(), ProtocolError> {
        if line.get("name") == Some("variant") && self.has_variants() {
            let changed = self.change_variant(line.get("value").unwrap_or_default());
            self.refusal = changed.clone().err();
            changed?;
        } else if !self.engine.0.declared_parameters().is_empty() {
            self.parameters.set(line)?;
        }
        self.engine.0.apply(self.parameters);
        Ok(())
    }

    fn change_variant(&mut self, wanted: &str) -> Result<(), ProtocolError> {
        if wanted == variant(&self.engine) {
            return Ok(());
        }
        let Some(other) = self.others.iter_mut().find(|other| variant(other) == wanted) else {
            let wanted = brief(wanted);
            let offered = self.variants();
            return Err(ProtocolError(format!("variant `{wanted}` is not among: {offered}")));
        };
        std::mem::swap(&mut self.engine, other);
        // A large table is held for one game at a time.
        other.0.apply(Parameters::default());
        Ok(())
    }
}

fn variant(engine: &Engine) -> &str {
    engine.0.variant_name().unwrap_or(engine.0.game_name())
}
