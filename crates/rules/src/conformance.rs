//! Checks an implementation of [`Game`] by playing random games.

use std::collections::{HashMap, HashSet};

use crate::{Game, History, Random, SearchHints, fen, notation};

/// A random game that is longer than this counts as endless.
const MAX_PLIES: usize = 20_000;

/// A requirement of a game's traits that the game breaks, and the position in which it does.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{game}, in {fen}: {fault}")]
pub struct Violation {
    game: String,
    fen: String,
    fault: String,
}

/// Plays random games and checks every position: FEN and notation read back, the moves differ, the
/// sides alternate, keys follow the pieces, and the games end.
pub fn check<G: Game>(game: &G, games: usize, seed: u64) -> Result<(), Violation> {
    let mut fens_by_key = HashMap::new();
    explore(game, games, seed, |history| {
        let position = history.position();
        let text = fen::write(game, position);
        let read =
            fen::read(game, &text).map_err(|error| format!("its FEN is refused: {error}"))?;
        let key = game.key(position);
        require(fen::write(game, &read) == text, "its FEN reads back as another position")?;
        let whole = fen::read(game, &fen::write_with_counts(game, position));
        let same_key = whole.is_ok_and(|whole| game.key(&whole) == key);
        require(same_key, "its key depends on how it was reached")?;
        let earlier = fens_by_key.entry(key).or_insert_with(|| text.clone());
        require(*earlier == text, &format!("it shares its key with {earlier}"))?;
        let reach = game.reversible_plies(position);
        let in_reach = history.keys().iter().rev().take(reach + 1).filter(|&&other| other == key);
        let all_in_reach = in_reach.count() == history.occurrences();
        require(all_in_reach, "it repeats a position from before its reversible plies")?;
        check_moves(game, position)
    })
}

fn check_moves<G: Game>(game: &G, position: &G::Position) -> Result<(), String> {
    let hints = game.search_hints();
    let moves = game.moves(position);
    let mut appended = moves.clone();
    game.generate(position, &mut appended);
    require(appended == moves.repeat(2), "generating must append to the list, in a fixed order")?;
    let is_optional = |&played: &G::Move| hints.is_optional_capture(played);
    let are_first = moves.is_sorted_by_key(|played| !is_optional(played));
    require(are_first, "optional captures must come first")?;
    let has_choice =
        moves.len() > 1 && !hints.is_compulsory_capture(moves[0]) && !is_optional(&moves[0]);
    require(has_choice || !hints.has_quiet_choice(position), "it has no quiet choice")?;
    let mut names = HashSet::new();
    // Reading a name generates every move, so only a few are checked where there are very many.
    let stride = if moves.len() > 200 { moves.len() / 4 } else { 1 };
    for &played in moves.iter().step_by(stride) {
        let name = notation::write(game, position, played);
        let reads_back = notation::read(game, position, &name) == Ok(played);
        require(reads_back, &format!("{name} does not read back as the same move"))?;
        let alternates = game.to_move(&game.play(position, played)) != game.to_move(position);
        require(alternates, &format!("the same side moves again after {name}"))?;
        let alike = hints.is_compulsory_capture(played) == hints.is_compulsory_capture(moves[0]);
        require(alike, "captures must be compulsory")?;
        require(names.insert(name), "two moves have one name")?;
    }
    Ok(())
}

/// Calls `inspect` at every position of some random games, and stops at the first error that it
/// returns. Every second game starts from a random endgame, if the game offers those.
pub fn explore<G: Game>(
    game: &G,
    games: usize,
    seed: u64,
    mut inspect: impl FnMut(&History<G>) -> Result<(), String>,
) -> Result<(), Violation> {
    let mut random = Random::new(seed);
    for number in 0..games {
        let endgame =
            (number % 2 == 1).then(|| game.search_hints().random_endgame(&mut random)).flatten();
        let start = endgame.unwrap_or_else(|| random.pick(&game.starts()));
        let mut history = History::new(game, start);
        loop {
            let endless = require(history.moves().len() < MAX_PLIES, "a random game never ends");
            endless.and_then(|()| inspect(&history)).map_err(|fault| Violation {
                game: game.name().to_owned(),
                fen: fen::write(game, history.position()),
                fault,
            })?;
            let Ok(moves) = history.turn(game) else { break };
            history.play(game, random.pick(&moves));
        }
    }
    Ok(())
}

fn require(holds: bool, fault: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}
