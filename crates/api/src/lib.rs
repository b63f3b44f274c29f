//! What a page can ask, as JSON in and JSON out, whatever carries it.
//!
//! No game is kept here. A page sends its own with every request, so tabs cannot disturb each other
//! and a game outlives a restart.

mod catalog;
mod collection;
mod editor;
mod host;
mod lines;
mod moves;
mod offer;
mod opinions;
mod replay;
mod scoresheet;
mod table;

use crownhead_session::Stop;
pub use host::{Host, LARGEST_REQUEST};
pub use offer::Offer;
use offer::Question;

/// The paths of the routes that take JSON. `docs/routes.md` describes them.
pub const JSON_ROUTES: [&str; 10] = [
    "start",
    "turn",
    "position",
    "move",
    "lines",
    "verdict",
    "table",
    "table/open",
    "table/review",
    "table/pdn",
];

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

    /// Answers a request to one of the [`JSON_ROUTES`]. The route `lines` gives `progress` its
    /// earlier answers.
    pub fn answer(
        &self,
        route: &str,
        body: &[u8],
        stop: &Stop,
        progress: &mut dyn FnMut(String),
    ) -> anyhow::Result<String> {
        let question = Question::read(route, body)?;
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

    fn offer(&self, name: &str) -> anyhow::Result<&Offer> {
        Offer::find(&self.offers, name)
    }
}
