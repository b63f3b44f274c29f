//! Moves as the page draws and enters them: by the squares that they land on.

use std::time::{Duration, Instant};

use crownhead_rules::{Game, Route, Square, notation};
use serde::Serialize;

/// A made-up position can have more routes than anyone could list. After this long, each of the
/// remaining moves gets just one.
const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Serialize)]
pub struct Move {
    name: String,
    squares: Vec<String>,
    captured: Vec<String>,
}

impl Move {
    pub fn new<G: Game>(game: &G, position: &G::Position, played: G::Move) -> Move {
        Move::along(game, notation::write(game, position, played), &game.route(position, played))
    }

    fn along<G: Game>(game: &G, name: String, route: &Route) -> Move {
        let names = |squares: &[Square]| squares.iter().map(|&at| game.grid().name(at)).collect();
        Move { name, squares: names(&route.squares), captured: names(&route.captured) }
    }
}

/// Each legal move, once for every way of making it, since a player may jump along any of them.
pub fn legal<G: Game>(game: &G, position: &G::Position) -> Vec<Move> {
    let deadline = Instant::now() + PATIENCE;
    let mut moves = Vec::new();
    for (played, name) in notation::write_all(game, position) {
        let usual = game.route(position, played);
        let mut landed: Vec<_> = usual.squares.iter().copied().take(1).collect();
        let mut finder = Finder { game, position, played, deadline, found: vec![usual] };
        finder.extend(&mut landed);
        moves.extend(finder.found.iter().map(|route| Move::along(game, name.clone(), route)));
    }
    moves
}

struct Finder<'a, G: Game> {
    game: &'a G,
    position: &'a G::Position,
    played: G::Move,
    deadline: Instant,
    /// The usual route first. All of a move's routes are of one length.
    found: Vec<Route>,
}

impl<G: Game> Finder<'_, G> {
    /// Tries every next landing. A route may skip landings that were asked for only while some are
    /// still unnamed, so one that has them all is exactly the route asked for.
    fn extend(&mut self, landed: &mut Vec<Square>) {
        let unnamed = self.found[0].squares.len().saturating_sub(landed.len() + 1);
        let Some(&last) = landed.last().filter(|_| unnamed > 0) else { return };
        for &next in self.game.grid().squares().iter().filter(|&&next| in_line(last, next)) {
            if Instant::now() > self.deadline {
                return;
            }
            landed.push(next);
            match self.game.route_via(self.position, self.played, &landed[1..]) {
                Some(_) if unnamed > 1 => self.extend(landed),
                Some(route) if !self.found.contains(&route) => self.found.push(route),
                _ => {}
            }
            landed.pop();
        }
    }
}

fn in_line(one: Square, other: Square) -> bool {
    let (files, ranks) = (one.file.abs_diff(other.file), one.rank.abs_diff(other.rank));
    one != other && (files == 0 || ranks == 0 || files == ranks)
}
