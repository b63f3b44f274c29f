//! Why a game is over.

use crownhead_rules::{Game, History, Outcome, Presentation};
use serde::{Deserialize, Serialize};

/// A way for a game to end while the rules of the board would let it go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The loser gave up.
    Resignation,
    /// The loser's time ran out.
    Time,
    /// A draw was offered and accepted.
    Agreement,
}

/// A clause that names the rule that has ended the game, if one has.
pub fn why_ended<G: Game>(game: &G, history: &History<G>) -> Option<String> {
    if history.outcome(game)? == Outcome::Draw && history.occurrences() >= 3 {
        return Some("the position has come up three times".to_owned());
    }
    game.presentation().why_ended(history.position())
}
