//! Starting from a model, learning from other games, and packing the result.

use std::fs;

use crownhead_net::{Model, Shape};

use crate::common::{TestDir, says};

const WIDE: &str = "--set network.hidden=512 --set network.patterns=8";

fn first_model(dir: &TestDir, run: &str) -> Model {
    Model::load(dir.path(format!("{run}/checkpoints/round-000000.safetensors"))).unwrap()
}

fn value_layer(model: &Model) -> &[f32] {
    model.weights().layers.iter().rev().nth(2).unwrap()
}

#[test]
fn a_run_starts_from_a_bundled_model_of_its_game_or_of_a_related_one() {
    let dir = TestDir::with_configs();
    dir.write_small_config("pool.toml", "game = 'pool'");
    dir.write_small_config("six.toml", "[rules]\nbase = 'english'\nsize = 6");
    let bundled = crownhead_models::all().find(|it| it.game_name() == "english").unwrap();
    let start = "--games 4 --set run.start_from=checkers";
    for game in ["english", "pool"] {
        dir.run(&format!("train {game}.toml --out {game} {start} {WIDE}"), 0);
        let first = first_model(&dir, game);
        assert_eq!(first.game_name(), game);
        assert!(matches!(first.weights().shape, Shape::Patterns(_)));
        assert!(value_layer(&first) == value_layer(&bundled.model().unwrap()));
    }
    dir.refuses(&format!("train pool.toml {start}"), &["has hidden = 512, and cannot grow"]);
    dir.refuses(&format!("train six.toml {start} {WIDE}"), &["plays english", "the board"]);
}

#[test]
fn a_run_adopts_the_sizes_that_its_start_needs() {
    let dir = TestDir::with_configs();
    let quick = "--games 2 --set progress.games=0 --set progress.final_games=0";
    let bundled = crownhead_models::all().find(|it| it.game_name() == "english").unwrap();
    dir.run(&format!("train pool {quick} --set run.start_from=english"), 0);
    assert!(first_model(&dir, "runs/pool").weights() == bundled.model().unwrap().weights());

    // A ResNet brings its kind, and so the defaults that suit it.
    let resnet = "--set network.kind=resnet --set network.blocks=1 --set network.channels=16";
    dir.run(&format!("train tic-tac-toe --out tower {quick} {resnet}"), 0);
    dir.run(&format!("train tic-tac-toe --out heir {quick} --set run.start_from=tower"), 0);
    says(&dir.read("heir/config.toml"), &["\"resnet\"\n", "blocks = 1", "simulations = 16"]);

    // A starting network that is smaller than the default grows to the default size.
    dir.write_small_config("narrow.toml", "game = 'pool'");
    dir.run("train narrow.toml --out narrow --games 2 --set network.head=64", 0);
    dir.run(&format!("train pool --out grown {quick} --set run.start_from=narrow"), 0);
    says(&dir.read("grown/config.toml"), &["hidden = 256", "head = 64"]);
}

#[test]
fn a_run_learns_from_other_runs_and_from_game_files_as_they_were_when_it_began() {
    let dir = TestDir::with_configs();
    dir.run("train english.toml --out teacher --games 60", 0);
    dir.run("eval random random --game english --games 1100 --pdn many.pdn", 0);
    let sources = "--set run.learn_from=many.pdn,teacher --set learner.cooling_share=0 \
        --set search.deepening=1";
    let train = |run: &str, games: f64| {
        dir.run(&format!("train english.toml --out {run} --games {games} {sources}"), 0).1
    };
    assert!(!train("whole", 80.0).contains("warning"));
    assert_eq!(dir.latest("whole", "games"), 80.0);
    assert!(dir.latest("whole", "samples") > 20_000.0);
    says(&dir.read("whole/config.toml"), &[r#"learn_from = ["many.pdn", "teacher"]"#]);

    let mut trainer = dir.spawn(&format!("train english.toml --out parts --games 80 {sources}"));
    trainer.runs_until(|| dir.saved_round("parts") >= Some(2));
    trainer.kill();
    dir.write("many.pdn", "1. 11-15 22-18 1-0");
    fs::remove_dir_all(dir.path("teacher")).unwrap();
    assert!(!train("parts", 80.0).contains("warning"));
    assert!(dir.model("parts") == dir.model("whole"));

    let other = "train english.toml --out whole --games 90 --set run.learn_from=teacher";
    dir.refuses(other, &["began with another run.learn_from"]);
    assert!(!train("whole", 120.0).contains("warning"));
    assert_eq!(dir.files("whole/state", "borrowed").len(), 0);
}

#[test]
fn games_that_cannot_be_learnt_from_are_named() {
    let dir = TestDir::with_run();
    let train =
        |source: &str| format!("train english.toml --games 4 --set run.learn_from={source}");
    dir.write("open.pdn", "1. 11-15 22-18 *");
    dir.write("empty.pdn", "");
    dir.write("other.pdn", "[Variant \"giveaway\"] 1. 11-15 22-18 1-0");
    dir.write("reversed.pdn", "[FEN \"B:W18:B14,1\"] 1. 14x23 0-1");
    fs::create_dir(dir.path("folder")).unwrap();
    for (source, words) in [
        ("run", "run is a run of tic-tac-toe, not english"),
        ("folder", "folder is no run"),
        ("nowhere.pdn", "cannot read nowhere.pdn"),
        ("empty.pdn", "empty.pdn has no games"),
        ("open.pdn", "game 1 has no result"),
        ("other.pdn", "game 1 is not english"),
        ("reversed.pdn", "game 1 is won by Black"),
        ("[1]", "run.learn_from: `1` is not text"),
    ] {
        dir.refuses(&train(source), &["run.learn_from", words]);
    }
    dir.write("mixed.pdn", "1. 11-15 22-18 1-0\n\n1. 11-19 0-1");
    let (_, log) = dir.run(&train("['mixed.pdn','mixed.pdn']"), 0);
    says(&log, &["1 of 2 games are left out", "game 2, line 3", "than this budget reaches"]);
    assert!(!dir.run(&train(""), 0).1.contains("warning"));
    assert_eq!(dir.files("runs/english/state", "borrowed").len(), 0);
}

#[test]
fn a_packed_model_is_small_and_plays_and_replaces_no_file() {
    let dir = TestDir::with_configs();
    dir.run("train english.toml --out run --games 60", 0);
    says(&dir.run("pack run --out small.safetensors", 0).0, &["small.safetensors", "kB"]);
    let small = fs::read(dir.path("small.safetensors")).unwrap();
    assert!(3 * small.len() < dir.model("run").len());
    dir.run("eval small.safetensors,nodes=20 random --games 2", 0);
    dir.refuses("pack run --out run/model.safetensors", &["exists"]);
    dir.refuses("pack english.toml --out other", &["not a Crownhead model"]);
    dir.refuses("pack run --out no/folder", &["no/folder: its folder does not exist"]);
}
