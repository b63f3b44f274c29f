//! Taking over the games of an earlier try at a match.

use std::collections::HashMap;

use crownhead_pdn::{GameTree, NodeId};
use crownhead_rules::{Game, History, Outcome, Side};

use crate::move_note::MoveNote;
use crate::openings::GENERATOR_VERSION;
use crate::played::{
    CONDITIONS, END_OF_OPENING, GENERATOR, LIMIT, RESIGNS, RULES, TERMINATION, Thinking,
    UNFINISHED, WEIGHTS, cut_short, own_rules,
};
use crate::{Forfeit, MatchGame, Openings, Player};

/// Why a game is not one of this match. Its cause reads on from "it".
#[derive(Debug, thiserror::Error)]
#[error("the game of round {round} is of another match: it {cause}")]
pub struct ResumeError {
    round: String,
    cause: String,
}

/// What a game must agree with.
pub(crate) struct Match<'a, G: Game> {
    pub game: &'a G,
    pub players: &'a [Player<G>],
    pub conditions: String,
    pub openings: &'a Openings<G>,
    pub games_an_opening: usize,
    /// By their index, the openings that only the records know.
    pub recorded_openings: HashMap<usize, History<G>>,
}

impl<G: Game> Match<'_, G> {
    /// The game that a record is of.
    pub fn recall(&mut self, record: GameTree<G>) -> Result<MatchGame<G>, ResumeError> {
        let round = record.tags.get("Round").unwrap_or("?").to_owned();
        self.checked(record).map_err(|cause| ResumeError { round, cause })
    }

    fn checked(&mut self, record: GameTree<G>) -> Result<MatchGame<G>, String> {
        let tag = |name: &str| record.tags.get(name).ok_or_else(|| format!("has no {name} tag"));
        let conditions = tag(CONDITIONS)?;
        if conditions != self.conditions {
            return Err(format!("has the conditions `{conditions}`, not `{}`", self.conditions));
        }
        if tag(RULES).is_ok_and(|rules| Some(rules) != own_rules(self.game).as_deref()) {
            return Err(format!("was played by other rules of {}", self.game.name()));
        }
        let white = self.place_of(&record, Side::White)?;
        let black = self.place_of(&record, Side::Black)?;
        let side = if white < black { Side::White } else { Side::Black };
        let players = [white.min(black), white.max(black)].map(|at| &self.players[at]);
        let names = players.map(|player| player.name().to_owned());
        let number = tag("Round")?.parse().ok().filter(|&number: &usize| number > 0);
        let number = number.ok_or("has no number in its Round tag")?;
        let opening = &self.opening_of(&record);
        let index = (number - 1) / self.games_an_opening;
        // The same seed gave another generator other openings, so there the record is believed.
        if self.openings.is_generated && tag(GENERATOR) != Ok(GENERATOR_VERSION) {
            self.recorded_openings.entry(index).or_insert_with(|| opening.clone());
        }
        let expected = self.recorded_openings.get(&index).unwrap_or(self.openings.cycled(index));
        let history = record.main_line(self.game);
        if !self.is_same_line(opening, expected) {
            return Err("has another opening".to_owned());
        }
        if side != self.first_players_side(opening, number) {
            return Err("has the players in another order".to_owned());
        }
        let opening_plies = opening.moves().len();
        // Version 1 has no `Rules` tag, so other rules show only in the moves.
        if tag(RULES).is_err() && self.outlasts_the_rules(&history, opening_plies) {
            let name = self.game.name();
            return Err(format!("went on where the rules of {name} now end it: see CHANGELOG.md"));
        }
        let (outcome, termination) = ending(&record, &history, opening_plies, players)?;
        Ok(MatchGame {
            number,
            side,
            opening_plies,
            outcome,
            forfeit: termination.as_ref().and_then(|text| forfeit(text, &names, number)),
            is_resumed: true,
            termination,
            conditions: self.conditions.clone(),
            entrants: players.map(Player::entrant),
            notes: Vec::new(),
            thinking: self.thinking(&record, side),
            names,
            history,
        })
    }

    /// Which of the players had this side, if it is still the same player.
    fn place_of(&self, record: &GameTree<G>, side: Side) -> Result<usize, String> {
        let name = side_tag(record, side, "").ok_or_else(|| format!("has no {side} tag"))?;
        let place = self.players.iter().position(|player| player.name() == name);
        let place = place.ok_or_else(|| format!("has the player `{name}`"))?;
        let entrant = self.players[place].entrant();
        let weights = side_tag(record, side, WEIGHTS);
        if weights.is_some() && weights != entrant.weights.as_deref() {
            return Err(format!("was played by other weights than `{name}` has now"));
        }
        if side_tag(record, side, LIMIT) != entrant.borrowed_limit.as_deref() {
            return Err(format!("gave `{name}` another time than it would have now"));
        }
        Ok(place)
    }

    /// The moves up to the comment that marks the end of the opening.
    fn opening_of(&self, record: &GameTree<G>) -> History<G> {
        let ends_it = |&node: &NodeId| {
            let comment = record.annotation(node).comment.as_deref().unwrap_or_default();
            comment.split_whitespace().collect::<Vec<_>>().join(" ").contains(END_OF_OPENING)
        };
        let end = record.main_nodes().into_iter().find(ends_it);
        record.history(self.game, end.unwrap_or(NodeId::START))
    }

    fn is_same_line(&self, one: &History<G>, other: &History<G>) -> bool {
        let start = |line: &History<G>| self.game.setup(&line.positions()[0]);
        start(one) == start(other) && one.moves() == other.moves()
    }

    fn outlasts_the_rules(&self, history: &History<G>, opening_plies: usize) -> bool {
        let before_each_move = &history.positions()[opening_plies..history.moves().len()];
        before_each_move.iter().any(|position| self.game.is_drawn_by_count(position))
    }

    fn first_players_side(&self, opening: &History<G>, number: usize) -> Side {
        let opener = self.game.to_move(&self.game.start());
        match (self.games_an_opening, number % 2) {
            (1, _) => self.game.to_move(opening.position()),
            (_, 1) => opener,
            _ => !opener,
        }
    }

    fn thinking(&self, record: &GameTree<G>, side: Side) -> [Thinking; 2] {
        let mut thinking = [Thinking::default(); 2];
        for &[before, reached] in record.path(record.end()).array_windows() {
            let comment = record.annotation(reached).comment.as_deref();
            let Some(time) = comment.and_then(MoveNote::time_in) else { continue };
            let position = record.position(before);
            let seat = usize::from(self.game.to_move(position) != side);
            thinking[seat].add_move(time, self.game.moves(position).len());
        }
        thinking
    }
}

fn side_tag<'a, G: Game>(record: &'a GameTree<G>, side: Side, name: &str) -> Option<&'a str> {
    record.tags.get(&format!("{side}{name}"))
}

/// Whether some record lacks this tag for a player that `should_have` it.
fn lacks_tag<G: Game>(
    records: &[GameTree<G>],
    players: &[Player<G>],
    name: &str,
    should_have: impl Fn(&Player<G>) -> bool,
) -> bool {
    let mut seats = records.iter().flat_map(|record| Side::BOTH.map(|side| (record, side)));
    let concerned: Vec<_> = players.iter().filter(|it| should_have(it)).map(Player::name).collect();
    seats.any(|(record, side)| {
        side_tag(record, side, name).is_none()
            && side_tag(record, side, "").is_some_and(|player| concerned.contains(&player))
    })
}

/// Whether a player that would now take another's time kept its default limit in these games, as
/// it did in version 1 of the format.
pub(crate) fn was_without_shared_time<G: Game>(
    records: &[GameTree<G>],
    players: &[Player<G>],
) -> bool {
    lacks_tag(records, players, LIMIT, |player| player.borrowed_limit().is_some())
}

/// Whether a model played in these games with weights that they do not record, as in version 1.
pub(crate) fn lacks_weights<G: Game>(records: &[GameTree<G>], players: &[Player<G>]) -> bool {
    lacks_tag(records, players, WEIGHTS, |player| player.entrant().weights.is_some())
}

/// The result and the `Termination` of a game.
fn ending<G: Game>(
    record: &GameTree<G>,
    history: &History<G>,
    opening_plies: usize,
    players: [&Player<G>; 2],
) -> Result<(Option<Outcome>, Option<String>), String> {
    let termination = record.tags.get(TERMINATION);
    let is_unfinished = termination.is_some_and(|text| text.starts_with(UNFINISHED));
    if record.result.is_none() && !is_unfinished {
        return Err("has no result".to_owned());
    }
    // At a DXP move limit, version 1 took a claim of a loss at its word, and any other for a draw.
    let is_by_claim = record.result.is_some()
        && (is_unfinished || termination.is_some_and(|text| text.ends_with(RESIGNS)));
    let plies = history.moves().len() - opening_plies;
    Ok(match players.iter().find_map(|player| player.move_limit(plies)).filter(|_| is_by_claim) {
        Some((moves, arbiter)) => {
            let outcome = arbiter.judge(history);
            (outcome, Some(cut_short(moves, outcome)))
        }
        None => (record.result, termination.map(str::to_owned)),
    })
}

/// The forfeit whose text this is.
fn forfeit(text: &str, names: &[String; 2], game: usize) -> Option<Forfeit> {
    names.iter().find_map(|player| {
        let blank = Forfeit { game, player: player.clone(), cause: String::new() };
        let cause = text.strip_prefix(&blank.to_string())?.to_owned();
        Some(Forfeit { cause, ..blank })
    })
}
