//! A user's own game, through the library alone.

#[expect(dead_code, reason = "its `main` is for users")]
#[path = "../../examples/connect_four.rs"]
mod connect_four;
mod faulty;
mod later_inputs;

use crownhead::rules::GAMES;
use crownhead::rules::draughts::Variant;
use crownhead::train::export_samples_of;
use crownhead::{
    AnyGame, Config, Game, Model, Playable, Training, check_game, fen, perft, with_game,
};

use connect_four::ConnectFour;

/// The settings of a quick run, followed by `more`.
fn settings(more: &[&str]) -> Vec<String> {
    let small = ["run.seed=1", "network.hidden=128", "learner.batch_size=128"];
    let quiet = ["search.simulations=16", "progress.games=0", "progress.final_games=0"];
    [&small, &quiet, more].concat().into_iter().map(String::from).collect()
}

fn quick_config<G: Playable>(game: &G, more: &[&str]) -> Config {
    Config::for_game(game, None, &settings(more)).unwrap()
}

#[test]
fn connect_four_has_the_known_counts_of_lines() {
    let game = ConnectFour::default();
    let counts = [1, 2, 6, 7, 8].map(|depth| perft(&game, &game.start(), depth));
    assert_eq!(counts, [7, 49, 117_649, 823_536, 5_673_234]);
    let floating = fen::read(&game, "B:Wd2:B").unwrap_err();
    assert!(floating.to_string().contains("empty square below"), "{floating}");
}

#[test]
fn the_example_learns_to_beat_random() {
    let folder = tempfile::tempdir().unwrap();
    let score = |run: &str, more| {
        connect_four::run(&folder.path().join(run), &settings(more)).unwrap().score()
    };
    let untrained = score("untrained", &["run.games=1"]);
    let trained = score("trained", &["run.games=6000", "progress.final_games=4"]);
    assert!(untrained.high < 0.7 && trained.low > 0.85, "{untrained:?} {trained:?}");

    let (run, out) = (folder.path().join("trained"), folder.path().join("samples"));
    assert_eq!(Model::load(&run).unwrap().game_name(), "connect-four");
    let mut warn = |warning| panic!("{warning}");
    let game = ConnectFour::default();
    assert!(export_samples_of(&game, &run, &out, &mut warn).unwrap() > 1000);
    let refused = crownhead::train::export_samples(&run, &out, &mut warn).unwrap_err();
    assert!(refused.to_string().contains("connect-four, which is not built in"), "{refused}");

    // A run's own config reads back, but a config for another game or other rules is refused.
    let config =
        |change: &str| Config::for_game(&game, Some(&run.join("config.toml")), &[change.into()]);
    assert!(config("run.games=5").is_ok());
    assert!(config("game=english").is_err() && config("rules.size=6").is_err());
}

fn small_english(draw_plies: u16) -> AnyGame {
    let mut variant = Variant::new("english");
    (variant.size, variant.draw_plies) = (Some(6), Some(draw_plies));
    AnyGame::from_variant(&variant).unwrap()
}

#[test]
fn variants_of_one_name_do_not_share_a_run() {
    let run = tempfile::tempdir().unwrap();
    let config = with_game!(&small_english(20), game => {
        let config = quick_config(game, &["run.games=8"]);
        Training::new(game, &config, &run).run(|_| {}).unwrap();
        config
    });
    with_game!(&small_english(30), game => {
        let refused = Training::new(game, &config, &run).run(|_| {}).unwrap_err();
        assert!(refused.to_string().contains("english-variant by other rules"), "{refused}");
        let out = run.path().join("samples");
        let refused = export_samples_of(game, run.path(), &out, &mut |_| {}).unwrap_err();
        assert!(refused.to_string().contains("with other rules"), "{refused}");
    });
}

#[test]
fn a_config_may_call_its_game_by_an_alias() {
    let reads = |any: &AnyGame, change: &str| with_game!(any, game => Config::for_game(game, None, &[change.into()]).is_ok());
    let (english, variant) = (AnyGame::named("english").unwrap(), small_english(20));
    assert!(reads(&english, "game=checkers") && !reads(&english, "game=pool"));
    assert!(reads(&variant, "game=checkers") && reads(&variant, "rules.base=checkers"));
    assert!(!reads(&variant, "rules.base=pool") && !reads(&english, "rules.size=6"));
}

#[test]
fn every_built_in_game_passes_the_check() {
    for entry in GAMES {
        let checked = with_game!(&AnyGame::named(entry.name).unwrap(), game => check_game(game, 2));
        assert_eq!(checked, Ok(()), "{}", entry.name);
    }
}
