//! Whether an outside engine plays the game that it is wanted for, by what it says of itself.

use crownhead_rules::draughts::{Goal, Variant};
use crownhead_rules::{GAMES, Game, GameInfo, with_game};

use crate::HubLine;
use crate::line::brief;

/// No engine has more variants.
const MAX_VARIANTS: usize = 32;
/// An engine that has one of these plays on a hundred squares.
const OF_THE_LARGE_BOARD: [&str; 4] = ["killer", "bt", "frisian", "losing"];

/// The game that an engine is wanted for.
pub(crate) struct Wanted {
    pub name: String,
    /// A user's variant may have the name of a built-in game that it is not.
    borrows_name: bool,
    /// The protocol's variant with the same moves and the same aim.
    variant: Option<&'static str>,
    rules: Option<String>,
    has_other_aim: bool,
}

impl Wanted {
    pub fn of(game: &impl Game) -> Wanted {
        let rules = moves_and_aim(game);
        let is_alike =
            |info: &&GameInfo| with_game!(&info.game(), it => moves_and_aim(it)) == rules;
        let variant = GAMES.iter().filter(|info| info.hub_variant.is_some()).find(is_alike);
        Wanted {
            name: game.name().to_owned(),
            borrows_name: game.variant().is_some() && GameInfo::find(game.name()).is_ok(),
            variant: variant.and_then(|info| info.hub_variant),
            rules,
            has_other_aim: has_other_aim(game),
        }
    }
}

/// The `rules` of an engine's `id` line, where a client might mistake the game for another.
pub(crate) fn declared_rules(game: &impl Game) -> Option<String> {
    moves_and_aim(game).filter(|_| game.variant().is_some() || has_other_aim(game))
}

pub(crate) fn moves_and_aim(game: &impl Game) -> Option<String> {
    Variant::of_game(game).as_ref().map(Variant::moves_and_aim)
}

fn has_other_aim(game: &impl Game) -> bool {
    Variant::of_game(game).is_some_and(|table| table.goal != Some(Goal::Ordinary))
}

#[derive(Default)]
pub(crate) struct Offer {
    /// From its `id` line, where Crownhead's own engines have it.
    game: Option<String>,
    rules: Option<String>,
    /// The values of its `variant` parameter.
    variants: Vec<String>,
}

impl Offer {
    pub fn note(&mut self, line: &HubLine) {
        match (line.command(), line.get("name")) {
            ("id", _) => {
                self.game = line.get("game").map(str::to_owned);
                self.rules = line.get("rules").map(str::to_owned);
            }
            ("param", Some("variant")) => {
                let values = line.get("values").unwrap_or_default().split_whitespace();
                self.variants = values.take(MAX_VARIANTS).map(brief).collect();
            }
            _ => {}
        }
    }

    /// The variant to ask for, if any. The error is what the engine plays instead. One that says
    /// nothing is taken to play the game, unless that has ordinary moves and another aim: there, a
    /// wrong engine would lose every game and never make an illegal move.
    pub fn variant_for<'a>(&self, wanted: &'a Wanted) -> Result<Option<&'a str>, Vec<String>> {
        let is_listed = |variant: &&str| self.variants.iter().any(|listed| listed == variant);
        let own_name = (!wanted.borrows_name).then_some(wanted.name.as_str());
        if let Some(variant) = own_name.into_iter().chain(wanted.variant).find(is_listed) {
            return Ok(Some(variant));
        }
        let lists_others = match wanted.variant {
            Some(_) => !self.variants.is_empty(),
            None => OF_THE_LARGE_BOARD.iter().any(is_listed),
        };
        match (&self.game, &self.rules) {
            (Some(own), _) if *own != wanted.name => Err(vec![brief(own)]),
            (_, Some(_)) if self.rules != wanted.rules => Err(vec!["by other rules".into()]),
            (Some(_), _) | (_, Some(_)) => Ok(None),
            _ if lists_others => Err(self.variants.clone()),
            _ if wanted.has_other_aim => Err(vec!["normal, for all that it says".into()]),
            _ => Ok(wanted.variant),
        }
    }
}
