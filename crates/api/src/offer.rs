//! One game on offer, whatever its type. Below this file all is generic over the game.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, anyhow, bail};
use crownhead_net::ModelError;
use crownhead_pdn::{Fault, Reach, Transcript};
use crownhead_rules::{GameInfo, Outcome};
use crownhead_search::Playable;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::host::Host;
use crate::opinions::{self, Turn};
use crate::replay::{self, Choices};
use crate::scoresheet::Scoresheet;
use crate::{catalog, editor, lines, table};
use crownhead_session::Opponent;
use crownhead_session::{Computer, Stop};

/// A game that a page can play, and who plays it for the computer.
pub struct Offer(pub(super) Box<dyn AnyOffer>);

impl Offer {
    /// The opponent is made when it is first needed, so that a program with many starts quickly.
    pub fn new<G: Playable>(
        game: &G,
        opponent: impl Fn(&G) -> Result<Opponent<G>, ModelError> + Send + Sync + 'static,
    ) -> Offer {
        Offer(Box::new(Typed {
            game: game.clone(),
            make_opponent: Box::new(opponent),
            opponent: OnceLock::new(),
            resting: Mutex::new(None),
        }))
    }

    /// A game's own name comes first, since a user's may be another name of a built-in game.
    pub(super) fn find<'a>(offers: &'a [Offer], name: &str) -> anyhow::Result<&'a Offer> {
        let named = |name: &str| offers.iter().find(|offer| offer.0.name() == name);
        if let Some(offer) = named(name) {
            return Ok(offer);
        }
        let name = GameInfo::find(name)?.name;
        named(name).with_context(|| format!("{name} is not on offer here"))
    }
}

/// A request that has been read.
pub(super) enum Question {
    Start(Choices),
    Table(table::Request),
    TableReview(table::State),
    TablePdn(table::Tree),
    Open(table::Opening),
    Turn(Scoresheet),
    Position(editor::Request),
    Move(Turn),
    Lines(lines::Request),
    Verdict(Scoresheet),
}

impl Question {
    pub fn read(route: &str, body: &[u8]) -> anyhow::Result<Question> {
        fn read<T: DeserializeOwned>(body: &[u8]) -> anyhow::Result<T> {
            serde_json::from_slice(body).context("the request")
        }
        Ok(match route {
            "start" => Question::Start(read(body)?),
            "turn" => Question::Turn(read(body)?),
            "position" => Question::Position(read(body)?),
            "move" => Question::Move(read(body)?),
            "lines" => Question::Lines(read(body)?),
            "verdict" => Question::Verdict(read(body)?),
            "table" => Question::Table(read(body)?),
            "table/open" => Question::Open(read(body)?),
            "table/review" => Question::TableReview(read(body)?),
            "table/pdn" => Question::TablePdn(read(body)?),
            _ => bail!("there is no such route"),
        })
    }

    pub fn game(&self) -> anyhow::Result<&str> {
        Ok(match self {
            Question::Table(table::Request { state, .. }) | Question::TableReview(state) => {
                state.game()?
            }
            Question::Start(Choices { game, .. })
            | Question::TablePdn(table::Tree { game, .. })
            | Question::Open(table::Opening { game, .. })
            | Question::Position(editor::Request { game, .. }) => game,
            Question::Move(Turn { sheet, .. })
            | Question::Lines(lines::Request { sheet, .. })
            | Question::Turn(sheet)
            | Question::Verdict(sheet) => &sheet.game,
        })
    }
}

pub(super) trait AnyOffer: Send + Sync {
    fn name(&self) -> &str;
    fn describe(&self) -> Value;
    fn is_built_in(&self) -> bool;
    fn reach(&self, transcript: &Transcript) -> Reach;
    /// The game's result, if it can be read under these rules.
    fn check(&self, transcript: &Transcript) -> Result<Option<Outcome>, Fault>;
    fn answer(
        &self,
        question: Question,
        host: &Host,
        stop: &Stop,
        progress: &mut dyn FnMut(String),
    ) -> anyhow::Result<String>;
}

type MakeOpponent<G> = dyn Fn(&G) -> Result<Opponent<G>, ModelError> + Send + Sync;

struct Typed<G> {
    game: G,
    make_opponent: Box<MakeOpponent<G>>,
    opponent: OnceLock<Result<Opponent<G>, ModelError>>,
    /// The computer that moved last, whose next move is likely to be in the same game.
    resting: Mutex<Option<Computer<G>>>,
}

impl<G: Playable> Typed<G> {
    fn computer(&self, host: &Host) -> anyhow::Result<Computer<G>> {
        let opponent = self.opponent.get_or_init(|| (self.make_opponent)(&self.game));
        let opponent = opponent.as_ref().map_err(|error| anyhow!("{error}"))?;
        Ok(Computer::new(opponent.clone(), host.thinking_time, host.timer))
    }

    fn resting(&self) -> MutexGuard<'_, Option<Computer<G>>> {
        self.resting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Playable> AnyOffer for Typed<G> {
    fn name(&self) -> &str {
        self.game.name()
    }

    fn describe(&self) -> Value {
        catalog::describe(&self.game)
    }

    fn is_built_in(&self) -> bool {
        GameInfo::of(&self.game).is_some()
    }

    fn reach(&self, transcript: &Transcript) -> Reach {
        transcript.reach(&self.game)
    }

    fn check(&self, transcript: &Transcript) -> Result<Option<Outcome>, Fault> {
        Ok(transcript.replay(&self.game)?.result)
    }

    fn answer(
        &self,
        question: Question,
        host: &Host,
        stop: &Stop,
        progress: &mut dyn FnMut(String),
    ) -> anyhow::Result<String> {
        let computer = || self.computer(host);
        match question {
            Question::Start(choices) => json(replay::start(&self.game, choices, host)),
            Question::Table(request) => json(table::act(computer()?, request)),
            Question::TableReview(state) => json(table::review(computer()?, state, stop)),
            Question::TablePdn(tree) => {
                json(tree.to_pdn(&self.game).map(|pdn| json!({ "pdn": pdn })))
            }
            Question::Open(opening) => json(table::open(&self.game, &opening)),
            Question::Turn(sheet) => {
                json(sheet.history(&self.game).map(|it| replay::Turn::of(&self.game, &it)))
            }
            Question::Position(request) => json(editor::set_up(&self.game, request)),
            Question::Lines(request) => lines::search(&computer()?, &request, stop, progress),
            Question::Verdict(sheet) => json(opinions::judge(&computer()?, &sheet, stop)),
            Question::Move(turn) => {
                let rested = self.resting().take();
                let (played, computer) =
                    opinions::choose(rested.map_or_else(computer, Ok)?, turn, host, stop)?;
                *self.resting() = computer;
                json(Ok(played))
            }
        }
    }
}

fn json(answer: anyhow::Result<impl Serialize>) -> anyhow::Result<String> {
    Ok(serde_json::to_string(&answer?)?)
}
