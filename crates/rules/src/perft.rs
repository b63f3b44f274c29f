//! Perft: counting the leaves of the game tree, to test and time move generation.

use crate::Game;

/// Counts the lines of exactly `depth` plies from a position. Draw rules are ignored.
pub fn perft<G: Game>(game: &G, position: &G::Position, depth: u32) -> u64 {
    count(game, position, depth, &mut Vec::new())
}

/// Counts recursively. All plies share one `stack` of moves, to save allocations.
fn count<G: Game>(game: &G, position: &G::Position, depth: u32, stack: &mut Vec<G::Move>) -> u64 {
    if depth == 0 {
        return 1;
    }
    let first = stack.len();
    game.generate(position, stack);
    let moves = first..stack.len();
    let leaves = if depth == 1 {
        moves.len() as u64
    } else {
        moves.map(|index| count(game, &game.play(position, stack[index]), depth - 1, stack)).sum()
    };
    stack.truncate(first);
    leaves
}
