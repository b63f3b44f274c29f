//! The move generators, checked against reference figures. `scripts/perft.sh` runs the deep counts.

use std::collections::BTreeSet;

use crownhead_rules::{AnyGame, GAMES, Game, fen, perft, with_game};

const MAX_LEAVES: u64 = 3_000_000;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

#[test]
fn perft_gives_the_reference_counts() {
    let mut covered = BTreeSet::new();
    for row in rows(include_str!("../../../tests/data/perft.tsv")) {
        with_game!(&AnyGame::named(row[0]).unwrap(), game => {
            let position = if row[2] == "start" { game.start() } else { fen::read(game, row[2]).unwrap() };
            let counts = row[3].split(',').map(|count| count.parse::<u64>().unwrap());
            for (leaves, depth) in counts.take_while(|&leaves| leaves < MAX_LEAVES).zip(1..) {
                assert_eq!(perft(game, &position, depth), leaves, "{} {}, depth {depth}", row[0], row[1]);
            }
        });
        covered.insert(row[0]);
    }
    assert_eq!(covered, GAMES.iter().map(|game| game.name).collect());
}

#[test]
fn tricky_positions_lead_where_they_should() {
    for row in rows(include_str!("../../../tests/data/positions.tsv")) {
        with_game!(&AnyGame::named(row[0]).unwrap(), game => {
            let position = fen::read(game, row[1]).unwrap();
            let after = |played| fen::write(game, &game.play(&position, played));
            let mut found: Vec<_> = game.moves(&position).into_iter().map(after).collect();
            let mut expected: Vec<_> = row[3].split_whitespace().collect();
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{}", row[2]);
        });
    }
}
