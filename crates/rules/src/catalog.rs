use crate::booklet::{FoxAndGeese, InARow, Pyramids};
use crate::draughts::{Draughts, Rules, Variant, VariantError};
use crate::names::{excerpt, nearest};
use crate::{Board, Game, Grid, Wide};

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
];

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
            UnknownGame { typed: excerpt(name), nearest: nearest(name, names).unwrap_or_default() }
        })
    }
}

/// A name that is no built-in game's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no game `{typed}`: did you mean `{nearest}`? `crownhead games` lists them")]
pub struct UnknownGame {
    typed: String,
    nearest: &'static str,
}

/// A built-in game or a variant of one, chosen at run time. [`with_game!`](crate::with_game)
/// reaches the game inside, and keeps working as kinds of game are added.
#[derive(Clone, Debug)]
#[doc(alias = "variant")]
pub enum AnyGame {
    #[doc(hidden)]
    Draughts(Box<Draughts<u64>>),
    #[doc(hidden)]
    WideDraughts(Box<Draughts<Wide>>),
    #[doc(hidden)]
    FoxAndGeese(Box<FoxAndGeese>),
    #[doc(hidden)]
    Pyramids(Box<Pyramids>),
    #[doc(hidden)]
    InARow(Box<InARow>),
}

/// Runs generic code on the game inside an [`AnyGame`]: `with_game!(&any, game => game.name())`.
#[macro_export]
macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        $crate::with_game!(@each $any, $game, $body, Draughts WideDraughts FoxAndGeese Pyramids InARow)
    };
    (@each $any:expr, $game:ident, $body:expr, $($kind:ident)*) => {
        match $any {
            $($crate::AnyGame::$kind(boxed) => {
                let $game = &**boxed;
                $body
            })*
        }
    };
}

impl AnyGame {
    /// The built-in game with this name; see [`Entry::find`].
    pub fn named(name: &str) -> Result<AnyGame, UnknownGame> {
        let name = Entry::find(name)?.name;
        Ok(match (name, Rules::named(name)) {
            (_, Some(rules)) => AnyGame::draughts(name.to_owned(), rules, None),
            ("fox-and-geese", _) => AnyGame::FoxAndGeese(Box::default()),
            ("pyramids", _) => AnyGame::Pyramids(Box::default()),
            ("goban", _) => AnyGame::InARow(Box::new(InARow::goban())),
            _ => AnyGame::InARow(Box::new(InARow::tic_tac_toe())),
        })
    }

    /// The game that a `[rules]` table describes.
    pub fn from_variant(variant: &Variant) -> Result<AnyGame, VariantError> {
        let (variant, rules) = variant.resolve()?;
        Ok(AnyGame::draughts(variant.name.clone().unwrap_or_default(), rules, Some(variant)))
    }

    fn draughts(name: String, rules: Rules, variant: Option<Variant>) -> AnyGame {
        if Board::<u64>::fits(&Grid::new(rules.size, rules.pattern)) {
            AnyGame::Draughts(Box::new(Draughts::new(name, rules, variant)))
        } else {
            AnyGame::WideDraughts(Box::new(Draughts::new(name, rules, variant)))
        }
    }

    /// The game's [name](Game::name).
    pub fn name(&self) -> &str {
        with_game!(self, game => game.name())
    }

    /// The `[rules]` table that the game was made from, if it was.
    pub fn variant(&self) -> Option<&Variant> {
        with_game!(self, game => game.variant())
    }
}

impl PartialEq for AnyGame {
    fn eq(&self, other: &AnyGame) -> bool {
        (self.name(), self.variant()) == (other.name(), other.variant())
    }
}
