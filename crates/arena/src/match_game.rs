//! A finished game of a match, and its PDN record.

use std::fmt;
use std::time::Duration;

use crownhead_pdn::GameTree;
use crownhead_rules::draughts::Variant;
use crownhead_rules::{Game, History, Outcome, Side};
use crownhead_search::TimeControl;

use crate::clock_tags;
use crate::move_comment::MoveComment;
use crate::openings::GENERATOR_VERSION;

/// The `Event` tag of every game of a match.
pub const MATCH_EVENT: &str = "Crownhead match";

/// The tag with the game's name, the seed and the adjudication, which a resumed match must share.
pub(crate) const CONDITIONS: &str = "Conditions";
pub(crate) const GENERATOR: &str = "OpeningGenerator";
pub(crate) const RULES: &str = "Rules";
/// The `Weights` and `Limit` tags follow a side's name, as in `WhiteWeights`.
pub(crate) const WEIGHTS: &str = "Weights";
pub(crate) const LIMIT: &str = "Limit";
pub(crate) const TERMINATION: &str = "Termination";
/// How the `Termination` tag begins for a game that was adjudicated.
pub(crate) const ADJUDICATED: &str = "adjudicated by";
/// How the `Termination` tag begins for a game that was cut short with no clear result.
pub(crate) const UNFINISHED: &str = "unfinished";
/// How the `Termination` tag ends for a game that a player resigned.
pub(crate) const RESIGNS: &str = "resigns";

/// The comment on the opening's last move.
pub(crate) const END_OF_OPENING: &str = "end of the opening";

/// A finished game.
#[derive(Clone, Debug)]
pub struct MatchGame<G: Game> {
    /// The game's number in the match, counted from 1.
    pub number: usize,
    /// The two players' names, the first player's first.
    pub names: [String; 2],
    /// The side that the first player had.
    pub side: Side,
    /// The moves, those of the opening included.
    pub history: History<G>,
    /// How many plies the opening has.
    pub opening_plies: usize,
    /// The result, unless the game was cut short with no clear one.
    pub outcome: Option<Outcome>,
    /// The forfeit that ended the game, if one did.
    pub forfeit: Option<Forfeit>,
    /// Whether the game was read from the records of a resumed match.
    pub is_resumed: bool,
    /// The `Termination` tag: how the game ended, if not by the rules.
    pub(crate) termination: Option<String>,
    pub(crate) conditions: String,
    /// The two players' tags, the first player's first.
    pub(crate) player_tags: [PlayerTags; 2],
    /// One comment for each move after the opening.
    pub(crate) comments: Vec<MoveComment>,
    pub(crate) thinking: [ThinkingTime; 2],
}

/// What a game's record says of a player, beside its name.
#[derive(Clone, Debug, Default)]
pub(crate) struct PlayerTags {
    /// A checksum of its model's weights.
    pub weights: Option<String>,
    /// The time limit that it took from another player.
    pub borrowed_limit: Option<String>,
    pub clock: Option<TimeControl>,
}

/// A game lost by an engine that crashed, hung or moved illegally, or by any player on time.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Forfeit {
    /// The game's number in the match, counted from 1.
    pub game: usize,
    /// The name of the player at fault.
    pub player: String,
    /// What the player did wrong.
    pub cause: String,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} forfeits game {}: {}", self.player, self.game, self.cause)
    }
}

/// The time that a player took over the moves at which it had a choice.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ThinkingTime {
    pub time: Duration,
    pub moves: u64,
}

impl ThinkingTime {
    pub fn add_move(&mut self, time: Duration, legal_moves: usize) {
        if legal_moves > 1 {
            self.time += time;
            self.moves += 1;
        }
    }
}

impl<G: Game> MatchGame<G> {
    /// Whether the game was ended early because its result was clear.
    pub fn is_adjudicated(&self) -> bool {
        self.termination.as_ref().is_some_and(|termination| termination.starts_with(ADJUDICATED))
    }

    /// What the first player got: 1, ½ or 0, or nothing for an unfinished game.
    pub fn score(&self) -> Option<f64> {
        Some(self.outcome?.score(self.side))
    }

    /// The game as it goes into a PDN file.
    pub fn record(&self, game: &G) -> GameTree<G> {
        let name = |side| &self.names[usize::from(side != self.side)];
        let mut record = GameTree::from_history(game, &self.history)
            .with_tag("Event", MATCH_EVENT)
            .with_tag("Date", crownhead_pdn::today())
            .with_tag("Round", self.number)
            .with_tag("White", name(Side::White))
            .with_tag("Black", name(Side::Black))
            .with_tag(CONDITIONS, &self.conditions)
            .with_tag(GENERATOR, GENERATOR_VERSION);
        record.result = self.outcome;
        if let Some(rules) = own_rules(game) {
            record.tags.set(RULES, rules);
        }
        let nodes = record.main_nodes();
        if let Some(last) = self.opening_plies.checked_sub(1) {
            record.annotation_mut(nodes[last]).comment = Some(END_OF_OPENING.to_owned());
        }
        for (comment, &node) in self.comments.iter().zip(&nodes[self.opening_plies..]) {
            record.annotation_mut(node).comment = Some(comment.to_string());
        }
        let sides = [self.side, !self.side];
        for (player, side) in self.player_tags.iter().zip(sides) {
            for (name, value) in [(WEIGHTS, &player.weights), (LIMIT, &player.borrowed_limit)] {
                value.iter().for_each(|value| record.tags.set(&format!("{side}{name}"), value));
            }
        }
        let clocks = [0, 1].map(|index| (sides[index], self.player_tags[index].clock));
        clock_tags::write_tags(&mut record.tags, clocks);
        if let Some(termination) = &self.termination {
            record.tags.set(TERMINATION, termination);
        }
        record
    }
}

/// The `Termination` tag of a game that was stopped at a limit of `moves` moves, and to which the
/// arbiter gave this outcome.
pub(crate) fn cut_short(moves: u32, outcome: Option<Outcome>) -> String {
    match outcome {
        Some(_) => format!("{ADJUDICATED} a search after move {moves}"),
        None => format!("{UNFINISHED} after move {moves}"),
    }
}

/// The `Rules` tag, which tells a user's variant from another of the same name. A built-in game has
/// none, since its name is enough.
pub(crate) fn own_rules(game: &impl Game) -> Option<String> {
    let rules = game.variant().and(Variant::from_game(game))?;
    let draw = rules.draw_plies.map(|plies| format!(", draw_plies {plies}"));
    Some(rules.rules_signature() + &draw.unwrap_or_default())
}
