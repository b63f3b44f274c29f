//! The trainer never erases what a user has written in a run's folder.

use crate::common::{TestDir, says};
use crate::test_dir::EXTEND;

#[test]
fn an_edit_of_config_toml_takes_effect_and_is_never_erased() {
    let dir = TestDir::with_run();
    let edited = dir.read("run/config.toml").replace("lambda = 0.85", "lambda = 1 # a hunch");
    dir.write("run/config.toml", &edited);
    let (_, log) = dir.run("train noughts.toml --out run", 0);
    says(&log, &["Changed learner.lambda: 0.85 -> 1.0", "your edits of run/config.toml"]);
    assert_eq!(dir.read("run/config.toml"), edited);

    says(&dir.run(EXTEND, 0).1, &["is kept as run/config.1.toml"]);
    assert_eq!(dir.read("run/config.1.toml"), edited);
    says(&dir.read("run/config.toml"), &["lambda = 1.0", "games = 600"]);
    dir.run("train noughts.toml --out run --games 700", 0);
    assert_eq!(dir.files("run", "toml").len(), 2);
}

#[test]
fn an_edit_that_cannot_take_effect_is_refused_by_name() {
    let dir = TestDir::with_run();
    let config = dir.read("run/config.toml");
    for (line, edit, words) in [
        ("lambda = 0.85", "lambda = 2", "learner.lambda: 2 is out of range"),
        ("hidden = 128", "hidden = 256", "network.hidden: 128 -> 256"),
        ("tic-tac-toe", "goban", "game and rules cannot change"),
    ] {
        dir.write("run/config.toml", config.replace(line, edit));
        dir.refuses(EXTEND, &["run/config.toml", words]);
    }
    std::fs::remove_file(dir.path("run/config.toml")).unwrap();
    dir.run("train noughts.toml --out run", 0);
    assert_eq!(dir.read("run/config.toml"), config);
}

#[test]
fn notes_in_games_pdn_and_other_files_are_kept() {
    let dir = TestDir::with_run();
    assert_eq!(dir.files("run", "pdn").len(), 1);
    let noted = dir.read("run/games.pdn").replacen("\n1. ", "\n{Look at this.} 1. ", 1);
    says(&noted, &["Look at this."]);
    dir.write("run/games.pdn", &noted);
    for name in ["games.1.pdn", "report.html", "notes.unfinished"] {
        dir.write(format!("run/{name}"), "mine");
    }
    says(&dir.run(EXTEND, 0).1, &["is kept as run/games.2.pdn", "is not an earlier report"]);
    assert_eq!(dir.read("run/games.2.pdn"), noted);
    assert_eq!(dir.files("run", "pdn").len(), 3);
    for name in ["games.1.pdn", "report.html", "notes.unfinished"] {
        assert_eq!(dir.read(format!("run/{name}")), "mine");
    }
}
