//! A game that is chosen at run time.

use crate::draughts::{Draughts, Rules, Variant, VariantError};
use crate::other_games::{FoxAndGeese, InARow, Pyramids};
use crate::{Board, Game, GameInfo, Grid, UnknownGame, Wide};

/// A built-in game or a variant of one, chosen at run time. [`with_game!`](crate::with_game) runs
/// generic code on the game inside.
#[derive(Clone, Debug)]
#[doc(alias = "variant")]
pub enum AnyGame {
    /// A draughts game whose board fits in 64 bits.
    Draughts(Box<Draughts<u64>>),
    /// A draughts game on a larger board.
    WideDraughts(Box<Draughts<Wide>>),
    /// Fox and Geese.
    FoxAndGeese(Box<FoxAndGeese>),
    /// Shifting Pyramids.
    Pyramids(Box<Pyramids>),
    /// Goban or tic-tac-toe.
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
    /// The built-in game with this name; see [`GameInfo::find`].
    pub fn named(name: &str) -> Result<AnyGame, UnknownGame> {
        GameInfo::find(name).map(GameInfo::game)
    }

    /// The game that a `[rules]` table describes.
    pub fn from_variant(variant: &Variant) -> Result<AnyGame, VariantError> {
        let (variant, rules) = variant.resolve()?;
        let name = variant.name.clone().unwrap_or_default();
        let mut game = AnyGame::draughts(name, rules, Some(variant));
        let started = match &mut game {
            AnyGame::Draughts(game) => game.apply_variant_start(),
            AnyGame::WideDraughts(game) => game.apply_variant_start(),
            _ => Ok(()),
        };
        started.map_err(|error| VariantError { key: "start", reason: error.to_string() })?;
        Ok(game)
    }

    /// The draughts game with these rules, on the narrowest bitboard that holds its board.
    pub(crate) fn draughts(name: String, rules: Rules, variant: Option<Variant>) -> AnyGame {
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
