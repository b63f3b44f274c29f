//! Why a game is over.

use crownhead_rules::{Game, History, Outcome, Presentation};
use serde::{Deserialize, Serialize};

/// How a game has ended at the table, where the board would have let it go on.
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

/// Which rule has ended the game, as a clause.
pub fn why_ended<G: Game>(game: &G, history: &History<G>) -> Option<String> {
    if history.outcome(game)? == Outcome::Draw && history.occurrences() >= 3 {
        return Some("the position has come up three times".to_owned());
    }
    game.presentation().why_ended(history.position())
}

/// A sentence on how the board has ended the game, if it has.
pub fn last_word<G: Game>(game: &G, history: &History<G>) -> Option<String> {
    let result = match history.outcome(game)? {
        Outcome::Win(side) => format!("{side} wins"),
        Outcome::Draw => "A draw".to_owned(),
    };
    Some(match why_ended(game, history) {
        Some(reason) => format!("{result}: {reason}."),
        None => format!("{result}."),
    })
}
