//! `analyze --lines`.

use serde_json::{Value, json};

use crate::common::TestDir;

fn column<'a>(result: &'a Value, key: &str) -> Vec<&'a Value> {
    result["moves"].as_array().unwrap().iter().map(|line| &line[key]).collect()
}

#[test]
fn one_search_gives_the_best_moves_and_their_priors() {
    let dir = TestDir::new();
    for search in ["nodes=3000", "sims=3000", "nodes=3000,threads=2,hash=1", "search=policy"] {
        let result = dir.json(&format!("analyze english,{search} --lines 7"));
        assert!(result["nodes"].as_u64().unwrap() < 3100 && result["seconds"].is_f64(), "{result}");
        let mut moves = column(&result, "move");
        moves.sort_by_key(|name| name.to_string());
        moves.dedup();
        assert_eq!(moves.len(), 7);
        let priors = column(&result, "prior").into_iter().map(|prior| prior.as_f64().unwrap());
        assert!((priors.sum::<f64>() - 1.0).abs() < 0.01, "{result}");
        assert_eq!(column(&result, "exact"), [&Value::Null; 7]);
    }
    let (lines, progress) = dir.run("analyze alphabeta,depth=4,tables=0 --lines 2", 0);
    assert!(lines.lines().count() == 5 && lines.contains("Depth 4,"), "{lines}");
    assert!(progress.starts_with("  ") && progress.matches("Depth").count() == 3, "{progress}");
}

#[test]
fn tables_make_a_line_exact_unless_a_count_may_draw_it() {
    let dir = TestDir::new();
    let analyze =
        |player: &str, rest: &str| dir.json(&format!("analyze {player} --lines 8 {rest}"));
    for player in ["english,tables=4", "english,sims=50,tables=4", "perfect"] {
        let result = analyze(player, "--fen W:WK19,K23:B12,K28");
        assert_eq!(column(&result, "proven_plies")[..2], [&json!(61), &json!(65)]);
        let exact = column(&result, "exact");
        assert!(exact[0] == "win" && exact[exact.len() - 1] != "win", "{result}");
    }
    dir.write("hasty.toml", "[rules]\nbase = \"english\"\ndraw_plies = 6");
    for player in ["alphabeta,tables=3", "perfect,tables=3"] {
        let result = analyze(player, "--fen W:WK29,K30:BK1 --game hasty.toml");
        let claims = [column(&result, "exact"), column(&result, "proven_plies")].concat();
        assert!(claims.iter().all(|claim| claim.is_null()), "{result}");
    }
    dir.run("solve pool --pieces 2", 0);
    assert_eq!(analyze("perfect", "--game pool --fen W:WK29:B18")["moves"][0]["exact"], "win");
    let (_, note) = dir.run("analyze alphabeta --lines 1 --fen W:WK29,K30:BK1", 0);
    assert!(note.contains("using endgame tables of up to 4 pieces"), "{note}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_there_is() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let dir = TestDir::new();
    let mut analyze = dir.command("analyze english,time=1h,tables=0 --lines 3 --json");
    let mut analyze = analyze.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = BufReader::new(analyze.stderr.take().unwrap()).lines();
    progress.find(|line| line.as_ref().unwrap().starts_with("Depth 5,")).unwrap().unwrap();
    kill_process(Pid::from_child(&analyze), Signal::INT).unwrap();
    let output = analyze.wait_with_output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success() && result["depth"].as_u64().unwrap() >= 5);
    assert_eq!(column(&result, "move").len(), 3);
}
