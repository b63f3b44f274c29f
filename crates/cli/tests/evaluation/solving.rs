//! `solve`, and players with its tables.

use serde_json::{Value, json};

use crate::common::{TestDir, run_command};

#[test]
fn tables_are_announced_counted_and_solved_once() {
    let dir = TestDir::new();
    let solve = |options: &str| {
        let mut command = dir.command(&format!("solve english --pieces 3 {options}"));
        command.env("CROWNHEAD_CACHE", "cache");
        run_command(command, 0)
    };
    let (nothing, needs) = solve("--dry-run");
    assert!(nothing.is_empty() && needs.contains("of memory and"), "{needs}");
    assert!(!dir.path("cache").exists());
    let (first, _) = solve("--json --threads 1");
    let result: Value = serde_json::from_str(&first).unwrap();
    let three = json!({
        "pieces": 3, "positions": 196_032, "wins": 100_250, "draws": 8_477, "losses": 87_305,
        "longest_win": 61,
    });
    assert_eq!(result["tables"][1], three);
    assert!((1..196_032).contains(&result["bytes"].as_u64().unwrap()));
    assert_eq!(solve("--json"), (first, "These tables are already solved.\n".to_owned()));
}

#[test]
fn a_cache_that_cannot_be_written_fails_solve_but_not_a_small_match() {
    let dir = TestDir::new();
    dir.write("file", "");
    for (arguments, status) in
        [("solve pool --pieces 2", 1), ("eval random alphabeta,depth=1,tables=2 --games 2", 0)]
    {
        let output = dir.command(arguments).env("CROWNHEAD_CACHE", "file/cache").output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write endgame tables"));
    }
}

#[test]
fn with_tables_the_weakest_search_wins_the_won_endgames_of_any_game() {
    let dir = TestDir::new();
    for game in ["english", "giveaway", "international", "frisian"] {
        let endgames = format!("perfect --game {game} --endgames 40 --pieces 3 --max-plies 200");
        for player in ["alphabeta,depth=1,tables=3", "rollout,sims=1,tables=3"] {
            assert_eq!(dir.json(&format!("eval {player} {endgames}"))["wins"], 40, "{game}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_table_in_use_is_read_only_and_its_loss_is_explained() {
    use std::fs::{self, File};
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::PermissionsExt;
    use std::process::Stdio;

    let dir = TestDir::new();
    let fen = "W:WK19,K23,K30,K31:BK1,K2,K3,K28";
    let mut command =
        dir.command(&format!("analyze english,time=1m,tables=3 --lines 3 --fen {fen}"));
    command.env("CROWNHEAD_CACHE", "cache").stdout(Stdio::null()).stderr(Stdio::piped());
    let mut analyze = command.spawn().unwrap();
    let mut errors = BufReader::new(analyze.stderr.take().unwrap()).lines().map(Result::unwrap);
    errors.find(|line| line.contains("using endgame tables")).unwrap();

    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    for table in entries(dir.path("cache")).flat_map(entries).flat_map(entries) {
        assert!(table.metadata().unwrap().permissions().readonly());
        fs::set_permissions(&table, PermissionsExt::from_mode(0o644)).unwrap();
        File::create(table).unwrap();
    }
    assert!(errors.any(|line| line.contains("most likely an endgame table")));
    assert_eq!(analyze.wait().unwrap().code(), Some(1));
}
