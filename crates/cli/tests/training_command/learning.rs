//! What training gives: the same weights every time, and a player.

use std::sync::Arc;

use crownhead_net::{Model, Network};
use crownhead_rules::booklet::InARow;
use crownhead_rules::{Game, History, Outcome, Random, Side, notation};
use crownhead_search::{Limits, Method, Searcher};

use crate::desk::{Desk, says};

#[test]
fn the_threads_do_not_change_the_model() {
    let desk = Desk::new();
    let train = |run: &str, options: &str| {
        desk.run(&format!("train english.toml --games 60 --out {run} {options}"), 0);
        assert!(desk.latest(run, "steps") > 20.0);
        desk.model(run)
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
    let desk = Desk::with_run();
    let matches = "--set progress.games=4 --set progress.final_games=10";
    let (result, _) = desk.run(&format!("train noughts.toml --games 400 {matches}"), 0);
    says(&result, &["400 games", "it scores", "against alphabeta,depth=3", "eval runs"]);
    assert!(desk.metrics("runs/noughts")[0]["strength"].is_object());
    assert!(desk.model("runs/noughts") == desk.model("run"));
}

/// A line by which the policy loses as `side`, if any opposing moves make it.
fn losing_line(
    game: &InARow,
    policy: &mut dyn Searcher<InARow>,
    side: Side,
    history: &History<InARow>,
) -> Option<Vec<String>> {
    let moves = match history.turn(game) {
        Err(Outcome::Win(winner)) if winner != side => {
            return Some(notation::write_line(game, &game.start(), history.moves()));
        }
        Err(_) => return None,
        Ok(moves) if game.to_move(history.position()) != side => moves,
        Ok(_) => {
            vec![policy.search(history, &Limits::default(), &mut Random::new(1)).unwrap().best]
        }
    };
    moves.into_iter().find_map(|played| {
        let mut longer = history.clone();
        longer.play(game, played);
        losing_line(game, policy, side, &longer)
    })
}

#[test]
fn the_bare_policy_learns_never_to_lose_at_tic_tac_toe() {
    let (desk, game) = (Desk::new(), InARow::tic_tac_toe());
    desk.run("train tic-tac-toe --games 80000 --seed 1 --out run --set progress.games=0", 0);
    let losses = |model: &str| {
        let network = Network::new(&Model::load(desk.path(model)).unwrap(), &game).unwrap();
        let mut policy = crownhead_search::network(&game, Arc::new(network), Method::Policy);
        let start = History::new(&game, game.start());
        Side::BOTH.map(|side| losing_line(&game, &mut *policy, side, &start))
    };
    assert_ne!(losses("run/checkpoints/round-000000.safetensors"), [None, None]);
    assert_eq!(losses("run"), [None, None]);
}

#[test]
fn a_variants_model_carries_its_rules() {
    let desk = Desk::new();
    desk.write_small_config("six.toml", "[rules]\nbase = 'english'\nname = 'six'\nsize = 6");
    desk.run("train six.toml --games 40", 0);
    desk.write("model.safetensors", desk.model("runs/six"));
    desk.run("eval model.safetensors,sims=10 random --games 4 --pdn games.pdn", 0);
    says(&desk.run("pdn games.pdn --game six.toml --json", 0).0, &["\"legal\":4"]);
    let model = Model::load(desk.path("model.safetensors")).unwrap();
    assert_eq!(model.game().unwrap().variant().unwrap().size, Some(6));
    desk.refuses("eval model.safetensors random --game english", 2, &["six", "english"]);
    let other_rules = "train six.toml --set rules.goal=give-away";
    desk.refuses(other_rules, 2, &["other rules", "rules.goal"]);
}
