//! Sets up an arena with the openings and the number of games that a user asks for.

use std::path::Path;

use crownhead_arena::{Arena, Openings, OpeningsError};
use crownhead_search::Playable;

/// The default number of games in a match.
pub const DEFAULT_GAMES: usize = 200;

/// Makes the arena for a match. `openings` is a file or `start`; without it they are generated.
///
/// A file's openings are cut to `plies` plies, and by default each is played twice.
pub fn arena<G: Playable>(
    game: &G,
    openings: Option<&Path>,
    plies: Option<usize>,
    requested_games: Option<usize>,
    default_games: usize,
    seed: u64,
) -> Result<Arena<G>, OpeningsError> {
    let games = requested_games.unwrap_or(default_games);
    let (openings, games) = match openings {
        None => (Openings::generate(game, games.div_ceil(2), seed), games),
        Some(path) if path.as_os_str() == "start" => (Openings::starts(game), games),
        Some(path) => {
            let openings = Openings::read(game, path, plies)?;
            let games = requested_games.unwrap_or(2 * openings.lines().len());
            (openings, games)
        }
    };
    Ok(Arena::new(game, openings).with_games(games).with_seed(seed))
}
