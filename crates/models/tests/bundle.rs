//! Checks the bundled models against their games and against the table in `bundle/README.md`.

use crownhead_net::Network;
use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, GAMES, with_game};

const RECORD: &str = include_str!("../bundle/README.md");

#[test]
fn the_models_are_those_on_record_in_alphabetical_order() {
    let names: Vec<_> = crownhead_models::all().map(|bundled| bundled.game_name()).collect();
    let rows = RECORD.lines().filter_map(|line| line.strip_prefix("| `"));
    let mut recorded: Vec<_> = rows.filter_map(|row| row.split('`').next()).collect();
    recorded.sort_unstable();
    assert_eq!(names, recorded);
}

#[test]
fn the_bundle_is_within_ten_megabytes() {
    let bytes: usize = crownhead_models::all().map(|bundled| bundled.bytes().len()).sum();
    assert!((1..=10_000_000).contains(&bytes), "{bytes}");
}

#[test]
fn every_game_has_a_model_that_runs_and_is_the_one_on_record() {
    for name in GAMES.iter().map(|entry| entry.name) {
        let game = AnyGame::named(name).unwrap();
        let model = crownhead_models::find(&game).expect(name).model().unwrap();
        with_game!(&game, game => Network::new(&model, game).unwrap());

        let row = RECORD.lines().find(|line| line.starts_with(&format!("| `{name}` |"))).unwrap();
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim().replace(',', "")).collect();
        let provenance = model.provenance();
        assert_eq!(cells[2], provenance.seed.to_string(), "{name}");
        assert_eq!(cells[4], provenance.games.to_string(), "{name}");
    }
}

#[test]
fn a_variant_has_no_model_of_its_base() {
    let variant = Variant { flying_kings: Some(true), ..Variant::new("english") };
    assert!(crownhead_models::find(&AnyGame::from_variant(&variant).unwrap()).is_none());
}
