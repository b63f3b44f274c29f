//! The openings and the number of games that a user asks for.

use std::path::Path;

use crownhead_arena::{Arena, Openings, OpeningsError};
use crownhead_search::Playable;

/// The games of a match, unless something says otherwise.
pub const DEFAULT_GAMES: usize = 200;

/// `openings` is a file, or `start`, or else they are generated. A file's are cut to so many
/// `plies`, and played twice each unless games are `asked` for.
pub fn arena<G: Playable>(
    game: &G,
    openings: Option<&Path>,
    plies: Option<usize>,
    asked: Option<usize>,
    usual: usize,
    seed: u64,
) -> Result<Arena<G>, OpeningsError> {
    let games = asked.unwrap_or(usual);
    let (openings, games) = match openings {
        None => (Openings::generate(game, games.div_ceil(2), seed), games),
        Some(path) if path.as_os_str() == "start" => (Openings::starts(game), games),
        Some(path) => {
            let openings = Openings::read(game, path, plies)?;
            let games = asked.unwrap_or(2 * openings.lines().len());
            (openings, games)
        }
    };
    Ok(Arena::new(game, openings).with_games(games).with_seed(seed))
}
