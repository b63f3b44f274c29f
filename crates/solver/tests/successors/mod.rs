//! Checks that each value in the tables is the minimax of its successors' values.

use crownhead_rules::{Game, Outcome, Piece, Random, Setup, Side, fen};
use crownhead_solver::{Exact, Tables};
use rand::RngExt;
use rand::seq::SliceRandom;

const KINDS: [Piece; 4] = [
    Piece::man(Side::White),
    Piece::man(Side::Black),
    Piece::king(Side::White),
    Piece::king(Side::Black),
];

/// The position with these pieces, if tables hold it. A piece is the index of its square and its
/// index in `KINDS`.
pub fn position_with<G: Game>(
    game: &G,
    pieces: &[(usize, usize)],
    to_move: Side,
) -> Option<G::Position> {
    let squares = game.grid().squares();
    let setup = Setup::new(to_move, pieces.iter().map(|&(at, kind)| (squares[at], KINDS[kind])));
    let has_both = Side::BOTH.iter().all(|&side| setup.pieces_of(side).next().is_some());
    let has_kings = setup.pieces.iter().any(|(_, piece)| piece.king);
    let is_over = has_kings && game.name().starts_with("breakthrough");
    game.position(&setup).ok().filter(|_| has_both && !is_over)
}

pub fn random_position<G: Game>(
    game: &G,
    count: usize,
    random: &mut Random,
) -> Option<G::Position> {
    let mut squares: Vec<_> = (0..game.grid().squares().len()).collect();
    squares.shuffle(random);
    let pieces: Vec<_> =
        squares[..count].iter().map(|&at| (at, random.random_range(0..4))).collect();
    position_with(game, &pieces, random.pick(&Side::BOTH))
}

/// Asserts that a position's value follows from the values of its successors.
pub fn check<G: Game>(game: &G, tables: &Tables<G>, position: &G::Position) {
    let value = |position: &_| tables.probe(position).unwrap().value;
    let replies = game.moves(position).into_iter().map(|it| value(&game.play(position, it)));
    let expected = match replies.min() {
        None if game.final_outcome(position) == Outcome::Win(game.to_move(position)) => {
            Exact::Win(0)
        }
        None => Exact::Loss(0),
        Some(_) if game.is_drawn_by_count(position) => Exact::Draw,
        Some(reply) => reply.before(),
    };
    assert_eq!(value(position), expected, "{} {}", game.name(), fen::write(game, position));
}

/// Checks random positions, and a few plies of random play from each, which reach states such as
/// Frisian's king counts. Returns how many positions it checked.
pub fn check_sample<G: Game>(game: &G, tables: &Tables<G>, count: usize) -> usize {
    let random = &mut Random::new(1);
    let mut checked = 0;
    for _ in 0..count {
        let Some(mut position) = random_position(game, tables.pieces(), random) else { continue };
        for _ in 0..8 {
            let moves = game.moves(&position);
            if moves.is_empty() || game.is_drawn_by_count(&position) {
                break;
            }
            check(game, tables, &position);
            checked += 1;
            position = game.play(&position, random.pick(&moves));
        }
    }
    checked
}
