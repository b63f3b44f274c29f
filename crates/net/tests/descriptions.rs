//! The exact text of a model's description, which changes only with a new format's number.

use crownhead_net::{Encoding, Model, Provenance, Shape, Tower, Weights, Widths};
use crownhead_rules::draughts::Variant;
use crownhead_rules::{AnyGame, GAMES, with_game};

fn six_by_six() -> AnyGame {
    let variant =
        Variant { name: Some("six".to_owned()), size: Some(6), ..Variant::new("english") };
    AnyGame::from_variant(&variant).unwrap()
}

fn model(game: &AnyGame, shape: impl Into<Shape>) -> Model {
    let provenance = Provenance { seed: 1, round: 15, games: 120, seconds: None };
    with_game!(game, game => Model::new(game, Weights::random(game.layout(), shape, 1), provenance))
}

/// Checks the whole description, except for the checksum's value.
fn assert_described(model: &Model, network: &str, sizes: &str) {
    let (_, header) = safetensors::SafeTensors::read_metadata(&model.to_bytes()).unwrap();
    let description = &header.metadata().as_ref().unwrap()["crownhead"];
    let expected = [
        r#"{"inputs":1,"form":"full","format":2,"program":"crownhead "#,
        env!("CARGO_PKG_VERSION"),
        r#"","game":"six","rules":{"base":"english","name":"six","size":6,"rows":2,"#,
        r#""men_capture":"forward","flying_kings":false,"capture_priority":"any","#,
        r#""crowning_in_capture":"stops","goal":"ordinary","draw_plies":80},"network":""#,
        network,
        r#"","layout":{"inputs":116,"most_active":19,"policy_rows":126},"#,
        sizes,
        r#","provenance":{"seed":1,"round":15,"games":120,"seconds":null},"checksum""#,
    ];
    assert_eq!(description.rsplit_once(':').unwrap().0, expected.concat());
}

#[test]
fn a_sparse_networks_description_is_stable() {
    let model = model(&six_by_six(), Widths::default());
    assert_described(&model, "sparse", r#""widths":{"hidden":256,"head":32,"policy":64}"#);
}

#[test]
fn a_resnets_description_is_stable() {
    let game = six_by_six();
    let planes = with_game!(&game, game => game.planes()).unwrap();
    let sizes = concat!(
        r#""tower":{"blocks":1,"channels":16,"head":32,"planes":{"count":4,"squares":"#,
        "[[1,5],[3,5],[5,5],[0,4],[2,4],[4,4],[1,3],[3,3],[5,3],",
        "[0,2],[2,2],[4,2],[1,1],[3,1],[5,1],[0,0],[2,0],[4,0]]}}",
    );
    assert_described(&model(&game, Tower::new(planes, 1, 16, 32)), "resnet", sizes);
}

fn assert_stored(game: &AnyGame) {
    let model = model(game, Widths::default());
    assert!(Model::from_bytes(&model.to_bytes()).unwrap() == model, "{}", game.name());
}

/// If this fails, a base game has a choice that the format lacks: add a format.
#[test]
fn every_rule_of_every_base_is_stored() {
    let variants = GAMES.iter().filter_map(|it| AnyGame::from_variant(&Variant::new(it.name)).ok());
    let games: Vec<AnyGame> = variants.collect();
    assert!(games.len() >= 14, "{}", games.len());
    games.iter().for_each(assert_stored);
}

/// A variant leaves these keys out unless they differ from its base game. Set each new key here.
#[test]
fn the_keys_that_a_variant_may_leave_out_are_stored() {
    let variant = Variant {
        compulsory_capture: Some(false),
        start: Some("W:W21,22:B1,2".to_owned()),
        ..Variant::new("english")
    };
    assert_stored(&AnyGame::from_variant(&variant).unwrap());
}

#[test]
fn an_unknown_kind_of_network_is_refused_by_name() {
    let mut bytes = model(&six_by_six(), Widths::default()).to_bytes();
    let index = bytes.windows(6).position(|window| window == b"sparse").unwrap();
    bytes[index..][..6].copy_from_slice(b"future");
    let error = Model::from_bytes(&bytes).unwrap_err().to_string();
    assert!(error.contains(r#"a "future" network, which this Crownhead lacks"#), "{error}");
}
