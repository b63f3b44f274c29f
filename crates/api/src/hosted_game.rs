//! A game and its opponent behind a trait object, so that games of different types fit in one list.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, anyhow};
use crownhead_net::ModelError;
use crownhead_pdn::{Fault, Legality, Transcript};
use crownhead_rules::{GameInfo, Outcome};
use crownhead_search::Playable;
use crownhead_session::{Computer, Opponent, StopFlag};
use serde::Serialize;
use serde_json::{Value, json};

use crate::host::Host;
use crate::position::TurnJson;
use crate::request::RouteRequest;
use crate::{catalog, computer_move, editor, lines, review, start, table};

/// A game that the page offers, with the opponent that plays it for the computer.
pub struct HostedGame {
    pub(super) name: String,
    pub(super) is_built_in: bool,
    pub(super) handler: Box<dyn AnyGameHandler>,
}

impl HostedGame {
    /// Hosts a game. `opponent` is called when it is first needed, so that a program with many
    /// games starts quickly.
    pub fn new<G: Playable>(
        game: &G,
        opponent: impl Fn(&G) -> Result<Opponent<G>, ModelError> + Send + Sync + 'static,
    ) -> HostedGame {
        let handler = GameHandler {
            game: game.clone(),
            make_opponent: Box::new(opponent),
            opponent: OnceLock::new(),
            last_computer: Mutex::new(None),
        };
        let is_built_in = GameInfo::of(game).is_some();
        HostedGame { name: game.name().to_owned(), is_built_in, handler: Box::new(handler) }
    }

    /// Finds a game by name. An exact match comes first, since a user's game may be named like an
    /// alias of a built-in one.
    pub(super) fn find<'a>(games: &'a [HostedGame], name: &str) -> anyhow::Result<&'a HostedGame> {
        let named = |name: &str| games.iter().find(|hosted| hosted.name == name);
        if let Some(hosted) = named(name) {
            return Ok(hosted);
        }
        let name = GameInfo::find(name)?.name;
        named(name).with_context(|| format!("{name} is not on offer here"))
    }
}

/// The methods of a [`GameHandler`] that do not depend on the type of its game.
pub(super) trait AnyGameHandler: Send + Sync {
    fn describe(&self) -> Value;
    fn legality(&self, transcript: &Transcript) -> Legality;
    /// Replays a game under these rules, and returns its result.
    fn check(&self, transcript: &Transcript) -> Result<Option<Outcome>, Fault>;
    fn answer(
        &self,
        request: RouteRequest,
        host: &Host,
        stop: &StopFlag,
        progress: &mut dyn FnMut(String),
    ) -> anyhow::Result<String>;
}

type MakeOpponent<G> = dyn Fn(&G) -> Result<Opponent<G>, ModelError> + Send + Sync;

/// Answers the requests about one game.
struct GameHandler<G> {
    game: G,
    make_opponent: Box<MakeOpponent<G>>,
    opponent: OnceLock<Result<Opponent<G>, ModelError>>,
    /// The computer that moved last, whose next move is likely to be in the same game.
    last_computer: Mutex<Option<Computer<G>>>,
}

impl<G: Playable> GameHandler<G> {
    fn computer(&self, host: &Host) -> anyhow::Result<Computer<G>> {
        let opponent = self.opponent.get_or_init(|| (self.make_opponent)(&self.game));
        let opponent = opponent.as_ref().map_err(|error| anyhow!("{error}"))?;
        Ok(Computer::new(opponent.clone(), host.thinking_time, host.timer))
    }

    fn last_computer(&self) -> MutexGuard<'_, Option<Computer<G>>> {
        self.last_computer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Playable> AnyGameHandler for GameHandler<G> {
    fn describe(&self) -> Value {
        catalog::describe(&self.game)
    }

    fn legality(&self, transcript: &Transcript) -> Legality {
        transcript.legality(&self.game)
    }

    fn check(&self, transcript: &Transcript) -> Result<Option<Outcome>, Fault> {
        Ok(transcript.replay(&self.game)?.result)
    }

    fn answer(
        &self,
        request: RouteRequest,
        host: &Host,
        stop: &StopFlag,
        progress: &mut dyn FnMut(String),
    ) -> anyhow::Result<String> {
        let computer = || self.computer(host);
        match request {
            RouteRequest::Start(request) => json(start::start(&self.game, request, host)),
            RouteRequest::Table(request) => json(table::act(computer()?, request)),
            RouteRequest::TableReview(state) => json(table::review(computer()?, state, stop)),
            RouteRequest::TablePdn(tree) => {
                json(tree.to_pdn(&self.game).map(|pdn| json!({ "pdn": pdn })))
            }
            RouteRequest::Open(request) => json(table::open(&self.game, &request)),
            RouteRequest::Turn(sheet) => {
                json(sheet.history(&self.game).map(|it| TurnJson::new(&self.game, &it)))
            }
            RouteRequest::Position(request) => json(editor::set_up(&self.game, request)),
            RouteRequest::Lines(request) => lines::search(&computer()?, &request, stop, progress),
            RouteRequest::Verdict(sheet) => json(review::judge(&computer()?, &sheet, stop)),
            RouteRequest::Move(request) => {
                let reused = self.last_computer().take();
                let (played, computer) =
                    computer_move::choose(reused.map_or_else(computer, Ok)?, request, host, stop)?;
                *self.last_computer() = computer;
                json(Ok(played))
            }
        }
    }
}

fn json(answer: anyhow::Result<impl Serialize>) -> anyhow::Result<String> {
    Ok(serde_json::to_string(&answer?)?)
}
