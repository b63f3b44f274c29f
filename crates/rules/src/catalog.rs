use crate::Game;
use crate::names::{excerpt, is_near, nearest};

/// A built-in game, as the catalogue lists it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name that commands and files use.
    pub name: &'static str,
    /// The name for people.
    pub title: &'static str,
    /// Other names that commands accept.
    pub aliases: &'static [&'static str],
}

const fn entry(name: &'static str, title: &'static str, aliases: &'static [&'static str]) -> Entry {
    Entry { name, title, aliases }
}

/// The built-in games. A game file that names no game is tried against them in this order.
pub const GAMES: &[Entry] = &[
    entry("english", "English checkers", &["checkers", "american", "straight"]),
    entry("giveaway", "Give Away", &["suicide", "losing", "anti"]),
    entry("international", "International draughts", &["polish", "10x10"]),
    entry("brazilian", "Brazilian draughts", &[]),
    entry("gothic", "Gothic checkers", &[]),
    entry("corner", "Corner Checkers", &[]),
    entry("russian", "Russian draughts", &["shashki"]),
    entry("pool", "Pool checkers", &["american-pool"]),
    entry("italian", "Italian draughts", &[]),
    entry("spanish", "Spanish draughts", &[]),
    entry("czech", "Czech draughts", &[]),
    entry("canadian", "Canadian draughts", &["12x12"]),
    entry("turkish", "Turkish draughts", &[]),
    entry("frisian", "Frisian draughts", &[]),
    entry("fox-and-geese", "Fox and Geese", &["fox", "fox-and-hounds"]),
    entry("pyramids", "Shifting Pyramids", &["shifting-pyramids"]),
    entry("goban", "Goban", &[]),
    entry("tic-tac-toe", "Tic-tac-toe", &["noughts-and-crosses"]),
    entry("international-giveaway", "International Give Away", &[]),
    entry("breakthrough", "Breakthrough", &[]),
    entry("frysk", "Frysk!", &["frysk!"]),
];

/// The games of release 0.1.0, which come first.
const FIRST_RELEASE: usize = 18;

impl Entry {
    /// Finds a game by any of its names, whatever their letter case, spaces and hyphens, and with
    /// or without "checkers" or "draughts" after them.
    pub fn find(name: &str) -> Result<&'static Entry, UnknownGame> {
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
    #[doc(hidden)]
    pub fn of(game: &impl Game) -> Option<&'static Entry> {
        GAMES.iter().find(|entry| entry.name == game.name() && game.variant().is_none())
    }

    /// Variants were stored under the later games' names while those were free, so they stay free.
    pub(crate) fn reserves_its_name(&self) -> bool {
        GAMES[..FIRST_RELEASE].iter().any(|entry| entry.name == self.name)
    }
}

/// A name that is no built-in game's.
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
