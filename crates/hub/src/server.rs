use std::io::{self, Read, Write};

use crate::inbox::{Command, Event, Inbox};
use crate::line::brief;
use crate::session::Session;
use crate::{Engine, Line, ProtocolError, search, variant_name};

/// The engine's end of the protocol.
///
/// ```
/// use crownhead_hub::{Budget, Dialect, Engine, Server, Thinker, Thought};
/// use crownhead_rules::{AnyGame, Game, History, with_game};
///
/// struct FirstMove<G>(G);
///
/// impl<G: Game> Thinker<G> for FirstMove<G> {
///     fn think(&mut self, history: &History<G>, _: &Budget) -> Option<Thought<G::Move>> {
///         self.0.moves(history.position()).first().copied().map(Thought::of)
///     }
/// }
///
/// let engine = with_game!(&AnyGame::named("english")?, game => {
///     Engine::new(game, Dialect::Standard, FirstMove(game.clone()))
/// });
/// let (input, mut output) = ("pos moves=\"11-15 22-18\"\ngo think\n", Vec::new());
/// Server::new("First", "1.0", engine).run(input.as_bytes(), &mut output)?;
/// assert!(output.ends_with(b"done move=15x22x18\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server {
    id: Line,
    engine: Engine,
    /// The engines that `set-param name=variant` can change to.
    others: Vec<Engine>,
}

impl Server {
    /// A server that gives this name and version in its `id` line.
    pub fn new(name: &str, version: &str, engine: Engine) -> Server {
        let server = Server { id: Line::new("id"), engine, others: Vec::new() };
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
        let mut session = Session::new(Inbox::reading(input), &mut output);
        while let Some(Event::Command(command)) = session.inbox.next(None) {
            match command.word.as_str() {
                "quit" => break,
                "go" => search::go(&command, &mut self.engine, &mut session)?,
                _ => self.obey(&command, &mut session)?,
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command, session: &mut Session) -> io::Result<()> {
        let outcome = match command.word.as_str() {
            "hub" => return self.introduction().iter().try_for_each(|line| session.say(line)),
            "init" => return session.say(&Line::new("ready")),
            "pos" => self.engine.0.set_position(&command.line),
            "set-param" => command.line.clone().and_then(|line| self.set_parameter(&line)),
            "new-game" => {
                self.engine.0.new_game();
                Ok(())
            }
            _ => return session.obey(command),
        };
        outcome.or_else(|error| session.complain(&error))
    }

    fn variants(&self) -> String {
        let engines = std::iter::once(&self.engine).chain(&self.others);
        engines.map(variant).collect::<Vec<_>>().join(" ")
    }

    /// The protocol has variants for 10×10 only, and clients send `normal` for any other game.
    fn has_variants(&self) -> bool {
        !self.others.is_empty() || variant_name(self.engine.0.game_name()).is_some()
    }

    fn introduction(&self) -> Vec<Line> {
        let parameter = self.has_variants().then(|| {
            let line =
                Line::new("param").with("name", "variant").with("value", variant(&self.engine));
            line.with("type", "enum").with("values", self.variants())
        });
        [Some(self.id.clone()), parameter, Some(Line::new("wait"))].into_iter().flatten().collect()
    }

    fn set_parameter(&mut self, line: &Line) -> Result<(), ProtocolError> {
        let wanted = line.get("value").unwrap_or_default();
        if line.get("name") != Some("variant")
            || !self.has_variants()
            || wanted == variant(&self.engine)
        {
            return Ok(());
        }
        let Some(other) = self.others.iter_mut().find(|other| variant(other) == wanted) else {
            let (wanted, offered) = (brief(wanted), self.variants());
            return Err(ProtocolError(format!("variant `{wanted}` is not among: {offered}")));
        };
        std::mem::swap(&mut self.engine, other);
        Ok(())
    }
}

fn variant(engine: &Engine) -> &str {
    let name = engine.0.game_name();
    variant_name(name).unwrap_or(name)
}
