//! Positions with a great many captures. A hill climb on the generator's time found them.

use std::collections::BTreeSet;

use crownhead_rules::draughts::{CapturePriority, Variant};
use crownhead_rules::{AnyGame, Game, fen, notation, with_game};

use crate::support::named;

fn assert_lists<G: Game>(game: &G, start: &str, count: usize) {
    let position = fen::read(game, start).unwrap();
    let named = notation::write_all(game, &position);
    assert_eq!(named.len(), count, "{}", game.name());
    assert_eq!(named.iter().map(|(_, name)| name).collect::<BTreeSet<_>>().len(), count);
    for (played, name) in [&named[0], &named[count - 1]] {
        assert_eq!(&notation::write(game, &position, *played), name);
        assert_eq!(notation::read(game, &position, name), Ok(*played));
    }
}

#[test]
fn the_built_in_games_list_every_capture() {
    for (name, start, count) in [
        (
            "frisian",
            "W:WK6:BK3,K7,K10,K13,K14,K19,K21,K22,K25,K26,K29,K30,K33,K38,K39,K41,K42,K44,K47,K49",
            20,
        ),
        ("turkish", "W:WKe6:Bd8,b7,e7,g7,c6,f6,a5,e5,h5,d4,f4,b3,h3,e2,g2,Kd1", 63),
        ("canadian", "W:WK44:B1,2,6-8,11-13,17,23-26,32,34,36-38,41,42,45-47,56-60,K68,K72", 4),
        ("gothic", "W:WKc5:Bd7,c6,d6,e6,f6,d5,b4,c4,d4,b3,d3,b2,c2,d2,e2,Kd1", 1341),
    ] {
        with_game!(&named(name), game => assert_lists(game, start, count));
    }
}

fn huge_gothic() -> AnyGame {
    let mut variant = Variant::new("gothic");
    variant.size = Some(12);
    variant.rows = Some(5);
    variant.flying_kings = Some(true);
    variant.capture_priority = Some(CapturePriority::Any);
    AnyGame::from_variant(&variant).unwrap()
}

/// A FEN with sixty men in a lattice, which one king can capture in too many ways to list.
fn lattice(to_move: char) -> String {
    let squares = (2..=12).flat_map(|rank| (0..11).map(move |file| (file, rank)));
    let edges = squares.filter(|(file, rank)| (file + rank) % 2 == 1);
    let names = edges.map(|(file, rank)| format!("{}{rank}", char::from(b'a' + file)));
    format!("{to_move}:WKa12:B{}", names.collect::<Vec<_>>().join(","))
}

#[test]
fn a_fen_with_too_many_captures_is_refused() {
    let error = with_game!(&huge_gothic(), game => fen::read(game, &lattice('W')).unwrap_err());
    assert!(error.to_string().contains("too many captures"), "{error}");
}

#[test]
fn a_position_with_too_many_captures_lists_some_if_reached_in_play() {
    with_game!(&huge_gothic(), game => {
        let before = fen::read(game, &lattice('B')).unwrap();
        let position = game.play(&before, *game.moves(&before).last().unwrap());
        let moves = game.moves(&position);
        assert!((1000..=50_000).contains(&moves.len()), "{} moves", moves.len());
        let route = game.route(&position, moves[0]);
        assert_eq!(route.captured.len() + 1, route.squares.len());
    });
}
