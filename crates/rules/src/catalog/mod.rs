//! The built-in games, and every fact about them that other crates need.

mod games;

pub use games::GAMES;

use crate::draughts::Rules;
use crate::names::{excerpt, is_near, nearest};
use crate::{AnyGame, Game};

/// A built-in game, as the catalogue lists it.
#[derive(Clone, Copy, Debug)]
pub struct GameInfo {
    /// The name that commands and files use.
    pub name: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// Other names that commands accept.
    pub aliases: &'static [&'static str],
    /// Its numbers in PDN's `GameType` tag. All are read, and the first is written.
    pub pdn_game_types: &'static [u32],
    /// Whether a win counts two points, so that PDN has `2-0` and not `1-0`.
    pub scores_two_points: bool,
    /// Its value of the `variant` parameter in the Hub protocol.
    pub hub_variant: Option<&'static str>,
    /// Whether it is played with a checkers set, in which White's pieces are red.
    pub has_red_pieces: bool,
    /// How much of it the `perfect` player knows without being given endgame tables.
    pub solved: Solved,
    /// Its training defaults that differ from those of other games, in the form of `--set`.
    pub training_defaults: &'static [&'static str],
    /// The game whose moves it shares, if it differs from that only in its goal or its start.
    pub(crate) moves_like: Option<&'static str>,
    /// Whether a user's variant may have this name. Such variants were stored before the game was
    /// built in, so this must be true of every game that is added.
    pub(crate) shares_its_name: bool,
    pub(crate) definition: Definition,
}

/// How much of a game is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solved {
    /// None of it.
    No,
    /// Its endgames of a few pieces, which take seconds.
    Endgames,
    /// Every position. They must all fit in memory, and none may recur.
    Whole,
}

/// How a built-in game is made.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Definition {
    Draughts(Rules),
    Other(fn() -> AnyGame),
}

impl GameInfo {
    /// Finds a game by any of its names, whatever their letter case, spaces and hyphens, and with
    /// or without "checkers" or "draughts" after them.
    pub fn find(name: &str) -> Result<&'static GameInfo, UnknownGame> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let typed = plain(name);
        let stem = ["checkers", "draughts"].iter().find_map(|suffix| typed.strip_suffix(suffix));
        let is_typed = |known| plain(known) == typed || Some(plain(known).as_str()) == stem;
        let mut games = GAMES.iter();
        let found =
            games.find(|game| is_typed(game.name) || game.aliases.iter().copied().any(is_typed));
        found.ok_or_else(|| {
            let names = GAMES.iter().flat_map(|game| [&[game.name], game.aliases].concat());
            let typed = excerpt(name);
            let meant = nearest(name, names).filter(|known| is_near(&typed.to_lowercase(), known));
            UnknownGame { typed, meant }
        })
    }

    /// The game's entry. A variant has none, even where it has a built-in game's name.
    pub fn of(game: &impl Game) -> Option<&'static GameInfo> {
        GAMES.iter().find(|entry| entry.name == game.name() && game.variant().is_none())
    }

    /// The entry of a built-in game, or of the game that a variant is based on.
    pub fn base_of(game: &impl Game) -> Option<&'static GameInfo> {
        let name = game.variant().map_or(game.name(), |variant| &variant.base);
        GAMES.iter().find(|entry| entry.name == name)
    }

    /// The game itself.
    pub fn game(&self) -> AnyGame {
        match self.definition {
            Definition::Draughts(rules) => AnyGame::draughts(self.name.to_owned(), rules, None),
            Definition::Other(make) => make(),
        }
    }

    pub(crate) fn draughts_rules(&self) -> Option<Rules> {
        match self.definition {
            Definition::Draughts(rules) => Some(rules),
            Definition::Other(_) => None,
        }
    }
}

/// The error for a name that no built-in game has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no game `{typed}`: {}", advice(*.meant))]
pub struct UnknownGame {
    typed: String,
    meant: Option<&'static str>,
}

fn advice(meant: Option<&str>) -> String {
    match meant {
        Some(name) => format!("did you mean `{name}`? `crownhead games` lists them"),
        None => "`crownhead games` lists them, and a variant goes by its .toml file".to_owned(),
    }
}
