//! Decides from an outside engine's greeting whether it plays a game, and as which variant.

use crownhead_rules::draughts::{Goal, Variant};
use crownhead_rules::{GAMES, Game, GameInfo, with_game};

use crate::HubLine;
use crate::error::excerpt;

/// Only this many of an engine's variants are read.
const MAX_VARIANTS: usize = 32;
/// An engine that lists one of these variants plays on 10×10 squares.
const LARGE_BOARD_VARIANTS: [&str; 4] = ["killer", "bt", "frisian", "losing"];

/// The game that a client wants an engine to play.
pub(crate) struct WantedGame {
    pub name: String,
    /// Whether the game is a user's variant that has the name of a built-in game.
    borrows_name: bool,
    /// The protocol's variant with the same moves and the same aim.
    variant: Option<&'static str>,
    rules: Option<String>,
    has_other_aim: bool,
}

impl WantedGame {
    pub fn new(game: &impl Game) -> WantedGame {
        let rules = moves_and_aim(game);
        let is_alike =
            |info: &&GameInfo| with_game!(&info.game(), it => moves_and_aim(it)) == rules;
        let variant = GAMES.iter().filter(|info| info.hub_variant.is_some()).find(is_alike);
        WantedGame {
            name: game.name().to_owned(),
            borrows_name: game.variant().is_some() && GameInfo::find(game.name()).is_ok(),
            variant: variant.and_then(|info| info.hub_variant),
            rules,
            has_other_aim: has_other_aim(game),
        }
    }
}

/// The `rules` value for a server's `id` line. Only a game that a client might mistake for another
/// has one.
pub(crate) fn declared_rules(game: &impl Game) -> Option<String> {
    moves_and_aim(game).filter(|_| game.variant().is_some() || has_other_aim(game))
}

pub(crate) fn moves_and_aim(game: &impl Game) -> Option<String> {
    Variant::from_game(game).as_ref().map(Variant::rules_signature)
}

fn has_other_aim(game: &impl Game) -> bool {
    Variant::from_game(game).is_some_and(|table| table.goal != Some(Goal::Ordinary))
}

/// What an engine has said about the games that it plays.
#[derive(Default)]
pub(crate) struct DeclaredGames {
    /// The `game` value of the `id` line. Only Crownhead's own engines send `game` and `rules`.
    game: Option<String>,
    rules: Option<String>,
    /// The values of the `variant` parameter.
    variants: Vec<String>,
}

impl DeclaredGames {
    pub fn read_line(&mut self, line: &HubLine) {
        match (line.command(), line.get("name")) {
            ("id", _) => {
                self.game = line.get("game").map(str::to_owned);
                self.rules = line.get("rules").map(str::to_owned);
            }
            ("param", Some("variant")) => {
                let values = line.get("values").unwrap_or_default().split_whitespace();
                self.variants = values.take(MAX_VARIANTS).map(excerpt).collect();
            }
            _ => {}
        }
    }

    /// The variant to ask the engine for, if any. The error lists what the engine plays instead.
    ///
    /// An engine that declares nothing is assumed to play the game, unless the game has an unusual
    /// aim, as giveaway has. There a wrong engine would lose every game without one illegal move.
    pub fn variant_for<'a>(&self, wanted: &'a WantedGame) -> Result<Option<&'a str>, Vec<String>> {
        let is_listed = |variant: &&str| self.variants.iter().any(|listed| listed == variant);
        let own_name = (!wanted.borrows_name).then_some(wanted.name.as_str());
        if let Some(variant) = own_name.into_iter().chain(wanted.variant).find(is_listed) {
            return Ok(Some(variant));
        }
        let lists_others = match wanted.variant {
            Some(_) => !self.variants.is_empty(),
            None => LARGE_BOARD_VARIANTS.iter().any(is_listed),
        };
        match (&self.game, &self.rules) {
            (Some(own), _) if *own != wanted.name => Err(vec![excerpt(own)]),
            (_, Some(_)) if self.rules != wanted.rules => Err(vec!["by other rules".into()]),
            (Some(_), _) | (_, Some(_)) => Ok(None),
            _ if lists_others => Err(self.variants.clone()),
            _ if wanted.has_other_aim => Err(vec!["normal, for all that it says".into()]),
            _ => Ok(wanted.variant),
        }
    }
}
