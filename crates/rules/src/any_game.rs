use crate::booklet::{FoxAndGeese, InARow, Pyramids};
use crate::draughts::{Draughts, Rules, Variant, VariantError};
use crate::{Board, Entry, Game, Grid, UnknownGame, Wide};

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
        let name = variant.name.clone().unwrap_or_default();
        let mut game = AnyGame::draughts(name, rules, Some(variant));
        let started = match &mut game {
            AnyGame::Draughts(game) => game.take_own_start(),
            AnyGame::WideDraughts(game) => game.take_own_start(),
            _ => Ok(()),
        };
        started.map_err(|error| VariantError { key: "start", reason: error.to_string() })?;
        Ok(game)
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
