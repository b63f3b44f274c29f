//! Prints random games with every legal move, for another program to check.
//!
//! `random_games GAME COUNT` prints a line for each ply, and then the result. A line lists the
//! legal moves, with the one played first. A move is its start, its end and the squares that it
//! captures.

use std::error::Error;
use std::io::{self, Write};

use crownhead_rules::{AnyGame, Game, History, Random, with_game};
use rand::seq::SliceRandom;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [name, count] = &arguments[..] else { return Err("usage: random_games GAME COUNT".into()) };
    let mut out = io::BufWriter::new(io::stdout().lock());
    with_game!(&AnyGame::named(name)?, game => {
        for seed in 0..count.parse()? {
            print_game(game, &mut Random::new(seed), &mut out)?;
        }
    });
    Ok(out.flush()?)
}

fn print_game<G: Game>(game: &G, random: &mut Random, out: &mut impl Write) -> io::Result<()> {
    let mut history = History::new(game, game.start());
    loop {
        let mut moves = match history.turn(game) {
            Ok(moves) => moves,
            Err(outcome) => return writeln!(out, "= {outcome}"),
        };
        moves.shuffle(random);
        let names: Vec<_> = moves.iter().map(|&it| name(game, history.position(), it)).collect();
        writeln!(out, "{}", names.join(" "))?;
        history.play(game, moves[0]);
    }
}

fn name<G: Game>(game: &G, position: &G::Position, played: G::Move) -> String {
    let route = game.route(position, played);
    let ends = route.ends().into_iter().flat_map(<[_; 2]>::from);
    let squares: Vec<_> = ends.chain(route.captured).map(|square| square.to_string()).collect();
    squares.join(",")
}
