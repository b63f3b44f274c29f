//! A game in progress, and the repetition rule.

use crate::{Game, Outcome};

/// A game in progress: its positions and moves so far, which the repetition rule needs.
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    positions: Vec<G::Position>,
    keys: Vec<u64>,
    moves: Vec<G::Move>,
}

impl<G: Game> History<G> {
    /// A game that begins at `start`.
    pub fn new(game: &G, start: G::Position) -> History<G> {
        History { keys: vec![game.key(&start)], positions: vec![start], moves: Vec::new() }
    }

    /// The current position.
    pub fn position(&self) -> &G::Position {
        &self.positions[self.moves.len()]
    }

    /// Every position, from the start to now.
    pub fn positions(&self) -> &[G::Position] {
        &self.positions
    }

    /// The key of each of the [positions](History::positions).
    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// The moves played.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Plays a legal move.
    pub fn play(&mut self, game: &G, played: G::Move) {
        let next = game.play(self.position(), played);
        self.keys.push(game.key(&next));
        self.positions.push(next);
        self.moves.push(played);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        let played = self.moves.pop()?;
        self.positions.pop();
        self.keys.pop();
        Some(played)
    }

    /// The legal moves, or the result if the game is over, by any rule.
    pub fn turn(&self, game: &G) -> Result<Vec<G::Move>, Outcome> {
        let position = self.position();
        let moves = game.moves(position);
        if moves.is_empty() {
            Err(game.final_outcome(position))
        } else if game.is_drawn_by_count(position) || self.occurrences() >= 3 {
            Err(Outcome::Draw)
        } else {
            Ok(moves)
        }
    }

    /// The result, if the game is over.
    pub fn outcome(&self, game: &G) -> Option<Outcome> {
        self.turn(game).err()
    }

    /// Whether any position since the last irreversible move has occurred twice. A line that
    /// reaches such a position again ends in a draw.
    pub fn has_repetition(&self, game: &G) -> bool {
        let reach = game.reversible_plies(self.position()).min(self.moves.len());
        let keys = &self.keys[self.moves.len() - reach..];
        keys.iter().enumerate().any(|(ply, key)| keys[..ply].contains(key))
    }

    /// How often the current position has occurred, this time included.
    pub fn occurrences(&self) -> usize {
        let now = self.keys[self.moves.len()];
        self.keys.iter().rev().step_by(2).filter(|&&key| key == now).count()
    }
}
