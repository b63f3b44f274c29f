//! Starting from a model, learning from other games, and packing the result.

use std::fs;

use crownhead_net::{Model, Shape};

use crate::desk::{Desk, says};

const WIDE: &str = "--set network.hidden=512 --set network.patterns=8";

fn first_model(desk: &Desk, run: &str) -> Model {
    Model::load(desk.path(format!("{run}/checkpoints/round-000000.safetensors"))).unwrap()
}

fn value_layer(model: &Model) -> &[f32] {
    model.weights().layers.iter().rev().nth(2).unwrap()
}

#[test]
fn a_run_starts_from_a_bundled_model_of_its_game_or_of_a_related_one() {
    let desk = Desk::new();
    desk.write_small_config("pool.toml", "game = 'pool'");
    desk.write_small_config("six.toml", "[rules]\nbase = 'english'\nsize = 6");
    let bundled = crownhead_models::all().find(|it| it.game_name() == "english").unwrap();
    let start = "--games 4 --set run.start_from=checkers";
    for game in ["english", "pool"] {
        desk.run(&format!("train {game}.toml --out {game} {start} {WIDE}"), 0);
        let first = first_model(&desk, game);
        assert_eq!(first.game_name(), game);
        assert!(matches!(first.weights().shape, Shape::Patterns(_)));
        assert!(value_layer(&first) == value_layer(&bundled.model().unwrap()));
    }
    desk.refuses(&format!("train pool.toml {start}"), 2, &["has hidden = 512, and cannot grow"]);
    desk.refuses(&format!("train six.toml {start} {WIDE}"), 2, &["plays english", "the board"]);
}

#[test]
fn a_run_adopts_the_sizes_that_its_start_needs() {
    let desk = Desk::new();
    let quick = "--games 2 --set progress.games=0 --set progress.final_games=0";
    let bundled = crownhead_models::all().find(|it| it.game_name() == "english").unwrap();
    desk.run(&format!("train pool {quick} --set run.start_from=english"), 0);
    assert!(first_model(&desk, "runs/pool").weights() == bundled.model().unwrap().weights());

    // A ResNet brings its kind, and so the defaults that suit it.
    let resnet = "--set network.kind=resnet --set network.blocks=1 --set network.channels=16";
    desk.run(&format!("train tic-tac-toe --out tower {quick} {resnet}"), 0);
    desk.run(&format!("train tic-tac-toe --out heir {quick} --set run.start_from=tower"), 0);
    says(&desk.read("heir/config.toml"), &["\"resnet\"\n", "blocks = 1", "simulations = 16"]);

    // A network that is smaller than the default still grows to that.
    desk.write_small_config("narrow.toml", "game = 'pool'");
    desk.run("train narrow.toml --out narrow --games 2 --set network.head=64", 0);
    desk.run(&format!("train pool --out grown {quick} --set run.start_from=narrow"), 0);
    says(&desk.read("grown/config.toml"), &["hidden = 256", "head = 64"]);
}

#[test]
fn a_run_learns_from_other_runs_and_from_game_files_as_they_were_when_it_began() {
    let desk = Desk::new();
    desk.run("train english.toml --out teacher --games 60", 0);
    desk.run("eval random random --game english --games 1100 --pdn many.pdn", 0);
    let sources = "--set run.learn_from=many.pdn,teacher --set learner.cooling_share=0 \
        --set search.deepening=1";
    let train = |run: &str, games: f64| {
        desk.run(&format!("train english.toml --out {run} --games {games} {sources}"), 0).1
    };
    assert!(!train("whole", 80.0).contains("warning"));
    assert_eq!(desk.latest("whole", "games"), 80.0);
    assert!(desk.latest("whole", "samples") > 20_000.0);
    says(&desk.read("whole/config.toml"), &[r#"learn_from = ["many.pdn", "teacher"]"#]);

    let mut trainer = desk.spawn(&format!("train english.toml --out parts --games 80 {sources}"));
    trainer.runs_until(|| desk.saved_round("parts") >= Some(2));
    trainer.kill();
    desk.write("many.pdn", "1. 11-15 22-18 1-0");
    fs::remove_dir_all(desk.path("teacher")).unwrap();
    assert!(!train("parts", 80.0).contains("warning"));
    assert!(desk.model("parts") == desk.model("whole"));

    let other = "train english.toml --out whole --games 90 --set run.learn_from=teacher";
    desk.refuses(other, 2, &["began with another run.learn_from"]);
    assert!(!train("whole", 120.0).contains("warning"));
    assert_eq!(desk.files("whole/state", "borrowed").len(), 0);
}

#[test]
fn games_that_cannot_be_learnt_from_are_named() {
    let desk = Desk::with_run();
    let train =
        |source: &str| format!("train english.toml --games 4 --set run.learn_from={source}");
    desk.write("open.pdn", "1. 11-15 22-18 *");
    desk.write("empty.pdn", "");
    desk.write("other.pdn", "[Variant \"giveaway\"] 1. 11-15 22-18 1-0");
    desk.write("reversed.pdn", "[FEN \"B:W18:B14,1\"] 1. 14x23 0-1");
    fs::create_dir(desk.path("folder")).unwrap();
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
        desk.refuses(&train(source), 2, &["run.learn_from", words]);
    }
    desk.write("mixed.pdn", "1. 11-15 22-18 1-0\n\n1. 11-19 0-1");
    let (_, log) = desk.run(&train("['mixed.pdn','mixed.pdn']"), 0);
    says(&log, &["1 of 2 games are left out", "game 2, line 3", "than this budget reaches"]);
    assert!(!desk.run(&train(""), 0).1.contains("warning"));
    assert_eq!(desk.files("runs/english/state", "borrowed").len(), 0);
}

#[test]
fn a_packed_model_is_small_and_plays_and_replaces_no_file() {
    let desk = Desk::new();
    desk.run("train english.toml --out run --games 60", 0);
    says(&desk.run("pack run --out small.safetensors", 0).0, &["small.safetensors", "kB"]);
    let small = fs::read(desk.path("small.safetensors")).unwrap();
    assert!(3 * small.len() < desk.model("run").len());
    desk.run("eval small.safetensors,nodes=20 random --games 2", 0);
    desk.refuses("pack run --out run/model.safetensors", 2, &["exists"]);
    desk.refuses("pack english.toml --out other", 2, &["not a Crownhead model"]);
    desk.refuses("pack run --out no/folder", 2, &["no/folder: its folder does not exist"]);
}
