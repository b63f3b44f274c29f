//! Stored runs count on these values. If a test here fails, add an edition and leave the test alone.

use crownhead_config::{Request, Settings};
use crownhead_rules::GAMES;

const RESNET: [&str; 12] = [
    "run.round_samples = 2000",
    "network.kind = \"resnet\"",
    "search.simulations = 16",
    "search.deepening = 2.0",
    "selfplay.job_games = 16",
    "learner.batch_size = 128",
    "learner.slice_size = 32",
    "learner.learning_rate = 0.002",
    "learner.window_share = 0.5",
    "progress.player = \"search=mcts,sims=50\"",
    "progress.games = 10",
    "progress.final_games = 60",
];

/// How a game's defaults differ from English's.
fn differences(game: &str) -> Vec<&'static str> {
    let own: &[&str] = match game {
        "english" => return Vec::new(),
        "tic-tac-toe" => &[
            "run.time = \"10s\"",
            "network.hidden = 128",
            "learner.batch_size = 256",
            "learner.slice_size = 128",
            "selfplay.opening_plies = 6",
            "selfplay.most_lopsided = 1.0",
        ],
        "fox-and-geese" => &["selfplay.most_lopsided = 1.0"],
        "goban" => &["search.candidates = 16"],
        _ => &[],
    };
    [&["network.hidden = 256", "progress.baseline = \"alphabeta,depth=3\""], own].concat()
}

fn settings(source: &str, changes: &[&str]) -> Settings {
    let changes: Vec<_> = changes.iter().map(|&change| change.to_owned()).collect();
    Request::load(source.as_ref(), &changes).unwrap().0.settings().clone()
}

#[test]
fn the_first_edition_is_as_it_was_released() {
    let recorded = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/first_edition.toml");
    for game in GAMES {
        for (kind, its_own) in [("network.kind=sparse", &[][..]), ("network.kind=resnet", &RESNET)]
        {
            let changes = [&["edition=1"], its_own, &differences(game.name)].concat();
            let now = settings(game.name, &["edition=1", kind]);
            assert_eq!(now.changes_from(&settings(recorded, &changes)), [""; 0], "{}", game.name);
        }
    }
}

#[test]
fn the_second_edition_changes_only_these_keys_of_the_first() {
    let shared =
        ["run.round_samples = 40000", "learner.batch_size = 1024", "storage.save_every = 15"];
    for game in GAMES {
        let own: &[&str] = match game.name {
            "english" => &["network.patterns = 8", "learner.window_samples = 16e6"],
            "international" => &[
                "network.hidden = 512",
                "network.policy = 128",
                "network.patterns = 8",
                "learner.window_samples = 16e6",
            ],
            "fox-and-geese" => &[],
            _ => &["network.patterns = 6"],
        };
        let sparse = if game.name == "tic-tac-toe" { Vec::new() } else { [own, &shared].concat() };
        for (kind, changes) in
            [("network.kind=sparse", sparse), ("network.kind=resnet", Vec::new())]
        {
            let first = settings(game.name, &[&["edition=1", kind], &changes[..]].concat());
            let second = settings(game.name, &["edition=2", kind]);
            assert_eq!(second.changes_from(&first), [""; 0], "{}", game.name);
        }
    }
}

#[test]
fn a_short_run_of_the_second_edition_has_smaller_matches() {
    let games = |changes: &[&str]| settings("english", changes).progress.games;
    let budgets = ["run.time=5s", "run.time=1m", "run.time=1h", "run.games=10000"];
    assert_eq!(budgets.map(|budget| games(&["edition=2", budget])), [4, 14, 40, 10]);
    assert_eq!(games(&["edition=2", "run.time=5s", "progress.games=30"]), 30);
    assert_eq!(games(&["edition=1", "run.time=5s"]), 40);
    let share = |budget| settings("english", &["edition=2", budget]).progress.time_share;
    assert_eq!(budgets.map(share), [0.1, 0.03, 0.02, 0.05]);
}
