//! Resumes a match: reads its finished games from PDN, and checks that they belong to it.

use std::num::NonZeroUsize;

use crownhead_pdn::{GameTree, NodeId};
use crownhead_rules::{Game, History, Outcome, Side};

use crate::match_game::{
    CONDITIONS, END_OF_OPENING, GENERATOR, LIMIT, RESIGNS, RULES, TERMINATION, ThinkingTime,
    UNFINISHED, WEIGHTS, cut_short, own_rules,
};
use crate::move_comment::MoveComment;
use crate::openings::GENERATOR_VERSION;
use crate::{Arena, Forfeit, MatchGame, Player};

/// Why a recorded game does not belong to the match that is being resumed.
#[derive(Debug, thiserror::Error)]
#[error("the game of round {round} is of another match: it {cause}")]
pub struct ResumeError {
    round: String,
    /// The rest of a sentence that begins with "it".
    cause: String,
}

impl<G: Game> Arena<G> {
    /// Resumes a match or round robin from the [records](MatchGame::record) of its finished games,
    /// so that only the missing games are played. Each opening has 2 games, or 1 for
    /// [`Arena::play_as_mover`]. Call this after all the `with_` methods.
    pub fn resuming(
        mut self,
        records: Vec<GameTree<G>>,
        players: &[Player<G>],
        games_per_opening: NonZeroUsize,
    ) -> Result<Arena<G>, ResumeError> {
        self.shares_time = !lacks_shared_time(&records, &self.with_shared_time(players));
        let players = &self.with_shared_time(players);
        self.has_unknown_weights = lacks_weights(&records, players);
        for record in records {
            let round = record.tags.get("Round").unwrap_or("?").to_owned();
            let played = self.read_game(record, players, games_per_opening.get());
            let played = played.map_err(|cause| ResumeError { round, cause })?;
            // A later game with the same tags is a copy that someone has made.
            self.resumed_games.entry((played.names.clone(), played.number)).or_insert(played);
        }
        Ok(self)
    }

    /// Reads a finished game from its record, if it belongs to this match.
    fn read_game(
        &mut self,
        record: GameTree<G>,
        players: &[Player<G>],
        games_per_opening: usize,
    ) -> Result<MatchGame<G>, String> {
        let tag = |name: &str| record.tags.get(name).ok_or_else(|| format!("has no {name} tag"));
        let (recorded, conditions) = (tag(CONDITIONS)?, self.conditions());
        if recorded != conditions {
            return Err(format!("has the conditions `{recorded}`, not `{conditions}`"));
        }
        if tag(RULES).is_ok_and(|rules| Some(rules) != own_rules(&self.game).as_deref()) {
            return Err(format!("was played by other rules of {}", self.game.name()));
        }
        let white = player_index(players, &record, Side::White)?;
        let black = player_index(players, &record, Side::Black)?;
        let side = if white < black { Side::White } else { Side::Black };
        let players = [white.min(black), white.max(black)].map(|index| &players[index]);
        let names = players.map(|player| player.name().to_owned());
        let number = tag("Round")?.parse().ok().filter(|&number: &usize| number > 0);
        let number = number.ok_or("has no number in its Round tag")?;
        let opening = &self.opening_of(&record);
        let index = (number - 1) / games_per_opening;
        // Another version of the generator made other openings, so the record's own is trusted.
        if self.openings.is_generated && tag(GENERATOR) != Ok(GENERATOR_VERSION) {
            self.recorded_openings.entry(index).or_insert_with(|| opening.clone());
        }
        let history = record.main_line(&self.game);
        if !self.is_same_line(opening, self.opening(index)) {
            return Err("has another opening".to_owned());
        }
        let opener = self.game.to_move(&self.game.start());
        let first_players_side = match (games_per_opening, number % 2) {
            (1, _) => self.game.to_move(opening.position()),
            (_, 1) => opener,
            _ => !opener,
        };
        if side != first_players_side {
            return Err("has the players in another order".to_owned());
        }
        let opening_plies = opening.moves().len();
        // Version 1 of the format has no `Rules` tag, so other rules show only in the moves.
        if tag(RULES).is_err() && self.continues_past_a_draw(&history, opening_plies) {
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
            conditions,
            player_tags: players.map(Player::player_tags),
            comments: Vec::new(),
            thinking: self.thinking(&record, side),
            names,
            history,
        })
    }

    /// The moves up to the comment that marks the end of the opening.
    fn opening_of(&self, record: &GameTree<G>) -> History<G> {
        let ends_it = |&node: &NodeId| {
            let comment = record.annotation(node).comment.as_deref().unwrap_or_default();
            comment.split_whitespace().collect::<Vec<_>>().join(" ").contains(END_OF_OPENING)
        };
        let end = record.main_nodes().into_iter().find(ends_it);
        record.history(&self.game, end.unwrap_or(NodeId::START))
    }

    fn is_same_line(&self, one: &History<G>, other: &History<G>) -> bool {
        let start = |line: &History<G>| self.game.setup(&line.positions()[0]);
        start(one) == start(other) && one.moves() == other.moves()
    }

    /// Whether the game went on in a position that the current rules call a draw.
    fn continues_past_a_draw(&self, history: &History<G>, opening_plies: usize) -> bool {
        let before_each_move = &history.positions()[opening_plies..history.moves().len()];
        before_each_move.iter().any(|position| self.game.is_drawn_by_count(position))
    }

    fn thinking(&self, record: &GameTree<G>, side: Side) -> [ThinkingTime; 2] {
        let mut thinking = [ThinkingTime::default(); 2];
        for &[before, reached] in record.path(record.end()).array_windows() {
            let comment = record.annotation(reached).comment.as_deref();
            let Some(time) = comment.and_then(MoveComment::parse_time) else { continue };
            let position = record.position(before);
            let index = usize::from(self.game.to_move(position) != side);
            thinking[index].add_move(time, self.game.moves(position).len());
        }
        thinking
    }
}

/// The index of the player that had this side. Its weights and time limit must be unchanged.
fn player_index<G: Game>(
    players: &[Player<G>],
    record: &GameTree<G>,
    side: Side,
) -> Result<usize, String> {
    let name = side_tag(record, side, "").ok_or_else(|| format!("has no {side} tag"))?;
    let index = players.iter().position(|player| player.name() == name);
    let index = index.ok_or_else(|| format!("has the player `{name}`"))?;
    let player_tags = players[index].player_tags();
    let weights = side_tag(record, side, WEIGHTS);
    if weights.is_some() && weights != player_tags.weights.as_deref() {
        return Err(format!("was played by other weights than `{name}` has now"));
    }
    if side_tag(record, side, LIMIT) != player_tags.borrowed_limit.as_deref() {
        return Err(format!("gave `{name}` another time than it would have now"));
    }
    Ok(index)
}

fn side_tag<'a, G: Game>(record: &'a GameTree<G>, side: Side, name: &str) -> Option<&'a str> {
    record.tags.get(&format!("{side}{name}"))
}

/// Whether some record lacks the tag `name` for a player for which `should_have` is true.
fn lacks_tag<G: Game>(
    records: &[GameTree<G>],
    players: &[Player<G>],
    name: &str,
    should_have: impl Fn(&Player<G>) -> bool,
) -> bool {
    let mut sides = records.iter().flat_map(|record| Side::BOTH.map(|side| (record, side)));
    let concerned: Vec<_> = players.iter().filter(|it| should_have(it)).map(Player::name).collect();
    sides.any(|(record, side)| {
        side_tag(record, side, name).is_none()
            && side_tag(record, side, "").is_some_and(|player| concerned.contains(&player))
    })
}

/// Whether a player with no limit kept its default limit in these games instead of taking another's
/// time, as it did in version 1 of the format.
fn lacks_shared_time<G: Game>(records: &[GameTree<G>], players: &[Player<G>]) -> bool {
    lacks_tag(records, players, LIMIT, |player| player.borrowed_limit().is_some())
}

/// Whether these games lack the checksum of a model's weights, as in version 1 of the format.
fn lacks_weights<G: Game>(records: &[GameTree<G>], players: &[Player<G>]) -> bool {
    lacks_tag(records, players, WEIGHTS, |player| player.player_tags().weights.is_some())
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
    // At a DXP move limit, version 1 of the format believed an engine's claim of a loss, and took
    // any other claim for a draw. The arbiter judges such a game again.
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

/// Reads a forfeit from the text of a `Termination` tag, if it describes one.
fn forfeit(text: &str, names: &[String; 2], game: usize) -> Option<Forfeit> {
    names.iter().find_map(|player| {
        let blank = Forfeit { game, player: player.clone(), cause: String::new() };
        let cause = text.strip_prefix(&blank.to_string())?.to_owned();
        Some(Forfeit { cause, ..blank })
    })
}
