//! What a page can ask, as JSON in and JSON out, whatever carries it.
//!
//! No game is kept here. A page sends its own with every request, so tabs cannot disturb each other
//! and a game outlives a restart.

mod catalog;
mod collection;
mod editor;
mod game_file;
mod host;
mod lines;
mod moves;
mod offer;
mod opinions;
mod replay;
mod scoresheet;
mod table;

use anyhow::Context;
use serde::de::DeserializeOwned;

use crate::computer::Stop;
pub use host::{Host, LARGEST_REQUEST};
pub use offer::Offer;
use offer::Question;

/// The routes that take JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// Where a new game begins.
    Start,
    /// What a scoresheet's moves lead to.
    Replay,
    /// Something is done at the table.
    Table,
    /// The line that is shown at the table is reviewed.
    TableReview,
    /// The tree at the table, as PDN.
    TablePdn,
    /// One game of a collection is put on the table.
    Open,
    /// What the mover can do after a scoresheet's moves.
    Turn,
    /// A position that is being set up.
    Position,
    /// The computer's move.
    Move,
    /// The best lines in a position, as one search deepens.
    Lines,
    /// Whether a scoresheet's last move is a mistake.
    Verdict,
    /// The candidates in a position.
    Analysis,
    /// A game's mistakes.
    Review,
    /// A scoresheet as PDN.
    WritePdn,
}

impl Route {
    /// Each of them, with its path.
    pub const ALL: [(Route, &str); 14] = [
        (Route::Start, "start"),
        (Route::Replay, "replay"),
        (Route::Table, "table"),
        (Route::TableReview, "table/review"),
        (Route::TablePdn, "table/pdn"),
        (Route::Open, "table/open"),
        (Route::Turn, "turn"),
        (Route::Position, "position"),
        (Route::Move, "move"),
        (Route::Lines, "lines"),
        (Route::Verdict, "verdict"),
        (Route::Analysis, "analysis"),
        (Route::Review, "review"),
        (Route::WritePdn, "pdn/write"),
    ];

    /// Whether it shares its searches among the threads of the current rayon pool.
    pub fn uses_threads(self) -> bool {
        matches!(self, Route::Analysis | Route::Review | Route::TableReview)
    }
}

/// The games on offer, and the answers about them.
pub struct Routes {
    offers: Vec<Offer>,
    featured: String,
    host: Host,
}

impl Routes {
    /// A page lists the games in this order, and opens with the one named `featured`.
    pub fn new(offers: Vec<Offer>, featured: &str, host: Host) -> Routes {
        Routes { offers, featured: featured.to_owned(), host }
    }

    /// All that a page needs to offer the games and to draw their boards.
    pub fn catalog(&self) -> String {
        let games = self.offers.iter().map(|offer| offer.0.describe()).collect();
        catalog::list(games, &self.featured).to_string()
    }

    /// Answers a request, or says what is wrong with it. [`Route::Lines`] gives `progress` its
    /// earlier answers.
    pub fn answer(
        &self,
        route: Route,
        body: &[u8],
        stop: &Stop,
        progress: &mut dyn FnMut(String),
    ) -> anyhow::Result<String> {
        let question = match route {
            Route::Start => Question::Start(read(body)?),
            Route::Replay => Question::Replay(read(body)?),
            Route::Table => Question::Table(read(body)?),
            Route::TableReview => Question::TableReview(read(body)?),
            Route::TablePdn => Question::TablePdn(read(body)?),
            Route::Open => Question::Open(read(body)?),
            Route::Turn => Question::Turn(read(body)?),
            Route::Position => Question::Position(read(body)?),
            Route::Move => Question::Move(read(body)?),
            Route::Lines => Question::Lines(read(body)?),
            Route::Verdict => Question::Verdict(read(body)?),
            Route::Analysis => Question::Analysis(read(body)?),
            Route::Review => Question::Review(read(body)?),
            Route::WritePdn => Question::WritePdn(read(body)?),
        };
        self.offer(question.game()?)?.0.answer(question, &self.host, stop, progress)
    }

    /// A PDN file as a collection. Games whose tags name no rules are read as `game`, or else as
    /// the one that fits the most of them.
    pub fn read_collection(
        &self,
        game: Option<&str>,
        file: &[u8],
        stop: &Stop,
    ) -> anyhow::Result<String> {
        let chosen = game.map(|name| self.offer(name)).transpose()?;
        Ok(serde_json::to_string(&collection::read(&self.offers, chosen, file, stop)?)?)
    }

    /// The games of a PDN file. One whose tags name no rules is read as the game `likeliest`, if it
    /// is legal there.
    pub fn read_pdn(&self, likeliest: &str, file: &[u8], stop: &Stop) -> anyhow::Result<String> {
        let likeliest = self.offer(likeliest)?.0.name();
        let scoresheet = |game: &str, transcript: &_| self.offer(game)?.0.scoresheet(transcript);
        let contents = game_file::read(file, &self.featured, likeliest, &scoresheet, stop);
        Ok(serde_json::to_string(&contents)?)
    }

    fn offer(&self, name: &str) -> anyhow::Result<&Offer> {
        Offer::find(&self.offers, name)
    }
}

fn read<T: DeserializeOwned>(body: &[u8]) -> anyhow::Result<T> {
    serde_json::from_slice(body).context("the request")
}
