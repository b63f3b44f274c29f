//! Training is reproducible, and its models learn to play.

use std::sync::Arc;

use crownhead_net::{Model, Network};
use crownhead_rules::other_games::{InARow, SimpleMove};
use crownhead_rules::{Game, History, Outcome, Random, Side, notation};
use crownhead_search::{Limits, Method};

use crate::common::{TestDir, says};

#[test]
fn the_threads_do_not_change_the_model() {
    let dir = TestDir::with_configs();
    let train = |run: &str, options: &str| {
        dir.run(&format!("train english.toml --games 60 --out {run} {options}"), 0);
        assert!(dir.latest(run, "steps") > 20.0);
        dir.model(run)
    };
    let [gumbel, puct] = ["gumbel", "puct"].map(|root| {
        let [one, two, three] = [1, 2, 3].map(|threads| {
            let options = format!("--threads {threads} --set search.root={root}");
            train(&format!("{root}-{threads}"), &options)
        });
        assert!(one == two && one == three, "{root}");
        one
    });
    assert!(gumbel != puct && gumbel != train("other", "--seed 2"));
}

#[test]
fn matches_against_the_baseline_do_not_change_the_model() {
    let dir = TestDir::with_run();
    let matches = "--set progress.games=4 --set progress.final_games=10";
    let (result, _) = dir.run(&format!("train noughts.toml --games 400 {matches}"), 0);
    says(&result, &["400 games", "it scores", "against alphabeta,depth=3", "eval runs"]);
    assert!(dir.metrics("runs/noughts")[0]["strength"].is_object());
    assert!(dir.model("runs/noughts") == dir.model("run"));
}

/// Tries every reply to a player who has `side`, and returns a line that it loses, if there is one.
fn losing_line(
    game: &InARow,
    choose: &mut impl FnMut(&History<InARow>) -> SimpleMove,
    side: Side,
    history: &History<InARow>,
) -> Option<Vec<String>> {
    let moves = match history.turn(game) {
        Err(Outcome::Win(winner)) if winner != side => {
            return Some(notation::write_line(game, &game.start(), history.moves()));
        }
        Err(_) => return None,
        Ok(moves) if game.to_move(history.position()) != side => moves,
        Ok(_) => vec![choose(history)],
    };
    moves.into_iter().find_map(|played| {
        let mut longer = history.clone();
        longer.play(game, played);
        losing_line(game, choose, side, &longer)
    })
}

/// For each side, a line by which a tic-tac-toe model loses, if it has one.
fn losing_lines(
    dir: &TestDir,
    model: &str,
    method: Method,
    limits: &Limits,
) -> [Option<Vec<String>>; 2] {
    let game = InARow::tic_tac_toe();
    let network = Network::new(&Model::load(dir.path(model)).unwrap(), &game).unwrap();
    let mut player = crownhead_search::network(&game, Arc::new(network), method);
    let mut choose = |history: &History<InARow>| {
        player.new_game();
        player.search(history, limits, &mut Random::new(1)).unwrap().best
    };
    Side::BOTH.map(|side| losing_line(&game, &mut choose, side, &History::new(&game, game.start())))
}

fn learns_never_to_lose(options: &str, method: Method, limits: &Limits) {
    let dir = TestDir::with_configs();
    let no_matches = "--set progress.games=0 --set progress.final_games=0";
    dir.run(&format!("train tic-tac-toe --seed 1 --out run {no_matches} {options}"), 0);
    let untrained = "run/checkpoints/round-000000.safetensors";
    assert_ne!(losing_lines(&dir, untrained, method, limits), [None, None]);
    assert_eq!(losing_lines(&dir, "run", method, limits), [None, None]);
}

#[test]
fn the_bare_policy_learns_never_to_lose_at_tic_tac_toe() {
    learns_never_to_lose("--games 80000", Method::Policy, &Limits::default());
}

#[test]
fn a_resnet_learns_never_to_lose_at_tic_tac_toe() {
    let options = "--games 6000 --set network.kind=resnet --set network.blocks=1";
    learns_never_to_lose(options, Method::Mcts, &Limits::simulations(16));
}

#[test]
fn a_resnet_is_the_same_on_any_threads_and_serves_like_any_model() {
    let dir = TestDir::with_configs();
    let resnet = "--set network.kind=resnet --set network.blocks=1 --set network.channels=16";
    let [one, three] = [1, 3].map(|threads| {
        let options = format!("--out run-{threads} --threads {threads} --set selfplay.job_games=6");
        dir.run(&format!("train english.toml --games 36 {resnet} {options}"), 0);
        dir.model(&format!("run-{threads}"))
    });
    assert!(one == three);
    says(
        &dir.run("eval run-1,nodes=50 run-3,search=mcts,sims=8 --games 2 --json", 0).0,
        &["\"games\":2"],
    );
    says(&dir.run("analyze run-1,nodes=50", 0).0, &["11-15"]);
    let sparse = "train english.toml --out run-1 --set network.kind=sparse";
    dir.refuses(sparse, &["another network", "network.kind"]);
    let inheriting = "train english.toml --games 1 --set run.start_from=run-1";
    dir.refuses(&format!("{inheriting} --set network.kind=sparse"), &["kind = \"resnet\""]);
    dir.run(&format!("{inheriting} --out heir"), 0);
    says(&dir.read("heir/config.toml"), &["kind = \"resnet\"", "blocks = 1"]);
    dir.refuses("train english.toml --set network.channels=20", &["a multiple of 16"]);
}

#[cfg(not(feature = "gpu"))]
#[test]
fn a_build_without_the_gpu_says_how_to_get_it() {
    TestDir::with_configs().refuses("train english.toml --device GPU", &["--features gpu"]);
}

#[test]
fn a_variants_model_carries_its_rules() {
    let dir = TestDir::with_configs();
    dir.write_small_config("six.toml", "[rules]\nbase = 'english'\nname = 'six'\nsize = 6");
    dir.run("train six.toml --games 40", 0);
    dir.write("model.safetensors", dir.model("runs/six"));
    dir.run("eval model.safetensors,sims=10 random --games 4 --pdn games.pdn", 0);
    says(&dir.run("pdn games.pdn --game six.toml --json", 0).0, &["\"legal\":4"]);
    let model = Model::load(dir.path("model.safetensors")).unwrap();
    assert_eq!(model.game().unwrap().variant().unwrap().size, Some(6));
    dir.refuses("eval model.safetensors random --game english", &["six", "english"]);
    let other_rules = "train six.toml --set rules.goal=give-away";
    dir.refuses(other_rules, &["other rules", "rules.goal"]);
}

#[test]
fn a_rate_that_is_far_too_high_leaves_a_run_that_can_go_on() {
    let dir = TestDir::with_configs();
    dir.write_small_config("goban.toml", "game = 'goban'");
    dir.run("train goban.toml --out run --games 150 --set learner.learning_rate=1", 0);
    dir.run("train goban.toml --out run --games 170", 0);
    dir.run("eval run,sims=2 random --games 2", 0);
}

#[test]
fn an_earlier_rounds_score_is_shown_with_its_time_or_not_at_all() {
    let dir = TestDir::with_configs();
    let matches = "--set progress.games=2 --set progress.time_share=0.000001";
    let (result, _) = dir.run(&format!("train noughts.toml --out run --games 400 {matches}"), 0);
    assert!(!result.contains('%'), "{result}");
    says(&dir.read("run/report.html"), &["at 0 s against alphabeta,depth=3"]);
}
