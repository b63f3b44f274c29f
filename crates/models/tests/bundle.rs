//! The bundled models, against their games and their record.

use crownhead_net::Network;
use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, with_game};

const RECORD: &str = include_str!("../bundle/README.md");

#[test]
fn the_booklets_ten_games_have_a_model_each() {
    let names: Vec<_> = crownhead_models::all().map(|bundled| bundled.game_name()).collect();
    let booklet = "brazilian corner english fox-and-geese giveaway goban gothic international \
                   pyramids tic-tac-toe";
    assert_eq!(names.join(" "), booklet);
}

#[test]
fn each_model_runs_on_its_game_and_is_the_one_on_record() {
    for name in crownhead_models::all().map(|bundled| bundled.game_name()) {
        let game = AnyGame::named(name).unwrap();
        let model = crownhead_models::find(&game).unwrap().model().unwrap();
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
    let mut variant = Variant::of("english");
    variant.flying_kings = Some(true);
    assert!(crownhead_models::find(&AnyGame::from_variant(&variant).unwrap()).is_none());
}
