//! One game on offer, whatever its type. Below this file all is generic over the game.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, anyhow};
use crownhead_net::ModelError;
use crownhead_pdn::{Fault, Reach, Transcript};
use crownhead_rules::{Entry, Outcome};
use crownhead_search::Playable;
use serde::Serialize;
use serde_json::Value;

use super::host::Host;
use super::opinions::{self, Turn};
use super::replay::{self, Choices};
use super::scoresheet::Scoresheet;
use super::{catalog, editor, game_file, lines, table};
use crate::computer::{Computer, Stop};
use crate::opponent::Opponent;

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
        let name = Entry::find(name)?.name;
        named(name).with_context(|| format!("{name} is not on offer here"))
    }
}

/// A request that has been read.
pub(super) enum Question {
    Start(Choices),
    Replay(Scoresheet),
    Table(table::Request),
    TableReview(table::State),
    TablePdn(table::Tree),
    Open(table::Opening),
    Turn(Scoresheet),
    Position(editor::Request),
    Move(Turn),
    Lines(lines::Request),
    Verdict(Scoresheet),
    Analysis(Scoresheet),
    Review(Scoresheet),
    WritePdn(Scoresheet),
}

impl Question {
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
            | Question::Replay(sheet)
            | Question::Turn(sheet)
            | Question::Verdict(sheet)
            | Question::Analysis(sheet)
            | Question::Review(sheet)
            | Question::WritePdn(sheet) => &sheet.game,
        })
    }
}

pub(super) trait AnyOffer: Send + Sync {
    fn name(&self) -> &str;
    fn describe(&self) -> Value;
    fn scoresheet(&self, transcript: &Transcript) -> anyhow::Result<Scoresheet>;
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

    fn scoresheet(&self, transcript: &Transcript) -> anyhow::Result<Scoresheet> {
        game_file::scoresheet(&self.game, transcript)
    }

    fn is_built_in(&self) -> bool {
        Entry::of(&self.game).is_some()
    }

    fn reach(&self, transcript: &Transcript) -> Reach {
        transcript.reach(&self.game)
    }

    fn check(&self, transcript: &Transcript) -> Result<Option<Outcome>, Fault> {
        Ok(transcript.tree(&self.game)?.result)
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
            Question::Replay(sheet) => json(replay::replay(computer()?.opponent(), &sheet)),
            Question::Table(request) => json(table::act(computer()?, request)),
            Question::TableReview(state) => json(table::review(computer()?, state, stop)),
            Question::TablePdn(tree) => json(game_file::write_tree(&self.game, &tree)),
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
            Question::Analysis(sheet) => json(opinions::analyse(&computer()?, &sheet, stop)),
            Question::Review(sheet) => json(opinions::review(&computer()?, &sheet, stop)),
            Question::WritePdn(sheet) => json(game_file::write(&self.game, &sheet)),
        }
    }
}

fn json(answer: anyhow::Result<impl Serialize>) -> anyhow::Result<String> {
    Ok(serde_json::to_string(&answer?)?)
}
