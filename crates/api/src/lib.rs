//! The web board's routes, as JSON in and JSON out. HTTP or WebAssembly carries them.
//!
//! No game is kept here. The page sends its game with every request, so tabs cannot disturb each
//! other and a game outlives a restart.

mod catalog;
mod collection;
mod computer_move;
mod editor;
mod host;
mod hosted_game;
mod lines;
mod moves;
mod position;
mod request;
mod review;
mod scoresheet;
mod start;
mod table;

use crownhead_session::StopFlag;

pub use host::{Host, MAX_REQUEST_BYTES};
pub use hosted_game::HostedGame;
use request::RouteRequest;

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

/// Answers the web board's requests about a list of games.
pub struct Routes {
    games: Vec<HostedGame>,
    featured: String,
    host: Host,
}

impl Routes {
    /// The page lists the games in the order given, and opens with the one named `featured`.
    pub fn new(games: Vec<HostedGame>, featured: &str, host: Host) -> Routes {
        Routes { games, featured: featured.to_owned(), host }
    }

    /// All that a page needs to offer the games and to draw their boards.
    pub fn catalog(&self) -> String {
        let descriptions = self.games.iter().map(|game| game.handler.describe()).collect();
        catalog::list(descriptions, &self.featured).to_string()
    }

    /// Answers a request to one of the [`JSON_ROUTES`]. The route `lines` also passes its interim
    /// answers to `progress`.
    pub fn answer(
        &self,
        route: &str,
        body: &[u8],
        stop: &StopFlag,
        progress: &mut dyn FnMut(String),
    ) -> anyhow::Result<String> {
        let request = RouteRequest::read(route, body)?;
        let game = HostedGame::find(&self.games, request.game()?)?;
        game.handler.answer(request, &self.host, stop, progress)
    }

    /// Lists the games of a PDN file, as JSON. Games whose tags name no rules are read as `game`,
    /// or else under the rules that fit the most of them.
    pub fn read_collection(
        &self,
        game: Option<&str>,
        file: &[u8],
        stop: &StopFlag,
    ) -> anyhow::Result<String> {
        let chosen = game.map(|name| HostedGame::find(&self.games, name)).transpose()?;
        Ok(serde_json::to_string(&collection::read(&self.games, chosen, file, stop)?)?)
    }
}
