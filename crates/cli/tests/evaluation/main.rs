//! `eval`, `analyze` and `solve`, as a user runs them.

#[path = "../common/mod.rs"]
mod common;
mod lines;
mod match_file;
mod resuming;
mod solving;
mod test_dir;
mod tuning;

use serde_json::{Value, json};

use common::TestDir;
use test_dir::strip_times;

#[test]
fn a_match_has_its_keys_and_saves_its_games() {
    let dir = TestDir::new();
    let result = dir.json("eval alphabeta,depth=4 random --games 20 --pdn games.pdn");
    for (key, expected) in [
        ("games", json!(20)),
        ("distinct_games", json!(20)),
        ("wins", json!(20)),
        ("draws", json!(0)),
        ("losses", json!(0)),
        ("score", json!(1.0)),
        ("pairs", json!([0, 0, 0, 0, 10])),
        ("elo", Value::Null),
        ("elo_high", Value::Null),
    ] {
        assert_eq!(result.get(key), Some(&expected), "{key}");
    }
    assert!(result["elo_low"].as_f64().unwrap() > 100.0);
    assert!(result["ms_per_move"][0].as_f64().unwrap() > 0.0);
    assert_eq!(dir.json("pdn games.pdn")["files"][0]["legal"], 20);
    assert_eq!(dir.read("games.pdn").matches("[Black \"random\"]").count(), 10);
}

#[test]
fn a_seed_decides_the_games_and_where_a_test_ends() {
    let dir = TestDir::new();
    let play = |options: &str| {
        dir.write("out.pdn", "");
        let test = "eval alphabeta,depth=3 rollout,sims=10 --sprt -10,40 --games 400 --pdn out.pdn";
        assert_eq!(dir.json(&format!("{test} {options}"))["sprt"]["accepted"], "H1");
        strip_times(&dir.read("out.pdn"))
    };
    let games = play("--threads 1");
    assert!(games.iter().filter(|word| *word == "[Event").count() < 200);
    assert!(games == play("--threads 3") && games != play("--seed 2"));
}

#[test]
fn each_move_has_its_score_depth_and_time() {
    let dir = TestDir::new();
    dir.run("eval alphabeta,depth=2,clock=1m+1s random --games 2 --pdn out.pdn", 0);
    let games = dir.read("out.pdn");
    assert!(games.contains("[TimeControlBlack \"60+1\"]"), "{games}");
    let words = strip_times(&games).join(" ");
    assert!(words.contains("/2 [%emt [%clk") && words.contains("{+M1/1 [%emt"), "{words}");
    assert!(!games.contains("[%emt\n") && !games.contains("[%clk\n"), "{games}");
    assert_eq!(dir.json("pdn out.pdn")["files"][0]["legal"], 2);
}

#[test]
fn adjudication_shortens_games_by_scores_and_by_tables() {
    let dir = TestDir::new();
    let play = |options| {
        dir.write("out.pdn", "");
        let players = "english,nodes=200 english,nodes=20 --games 30 --pdn out.pdn";
        (dir.json(&format!("eval {players}{options}")), dir.read("out.pdn"))
    };
    let (whole, whole_games) = play("");
    let (short, short_games) = play(" --adjudicate");
    assert_eq!(whole["adjudicated"], 0);
    assert_eq!(short["adjudicated"], short_games.matches("adjudicated by").count());
    assert!(
        short_games.contains("by the players' scores") && short_games.len() < whole_games.len()
    );
    assert!((whole["score"].as_f64().unwrap() - short["score"].as_f64().unwrap()).abs() < 0.1);

    dir.write("first.txt", "W:WK19,K23:B12,K28\nB:WK19,K23:B12,K28");
    let result = dir.json("eval random random --openings first.txt --adjudicate");
    assert_eq!(result["as_white"], json!({"wins": 1, "draws": 1, "losses": 0}));
    assert_eq!(result["adjudicated"], 4);
}

#[test]
fn a_file_of_openings_sets_the_number_of_games() {
    let dir = TestDir::new();
    dir.write("three.pdn", "11-15 23-19 *\n9-13 *\n10-14 24-20 *");
    assert_eq!(dir.json("eval random random --openings three.pdn")["games"], 6);
    let (_, error) = dir.run("eval random random --openings three.pdn --pdn three.pdn", 2);
    assert!(error.contains("would overwrite the openings"), "{error}");
    let (_, error) = dir.run("eval random random --pdn three.pdn", 2);
    assert!(error.contains("name another file") && dir.read("three.pdn").starts_with("11-15"));
}

#[test]
fn a_model_knows_its_game_and_repeats_are_warned_of() {
    let dir = TestDir::new();
    dir.write_model("my run,2/model.safetensors", 1);
    let player = "my~run,2,search=policy";
    let (text, warning) = dir.run(&format!("eval {player} {player} --openings start"), 0);
    assert!(text.contains("tic-tac-toe") && text.contains("200 (1 distinct)"), "{text}");
    assert!(text.contains("50.0% (95%: 0.0% to 100.0%)"), "{text}");
    assert!(warning.contains("only 1 of the 200") && warning.contains("A repeat shows nothing"));
    let (_, error) = dir.run(&format!("eval {player} random --game english"), 2);
    assert!(error.contains("plays tic-tac-toe, not english"), "{error}");
}

#[test]
fn perfect_geese_win_from_all_eight_starts() {
    let result = TestDir::new().json("eval perfect perfect --game fox --openings start --games 16");
    assert_eq!(result["as_white"], json!({"wins": 8, "draws": 0, "losses": 0}));
    assert_eq!(result["as_black"], json!({"wins": 0, "draws": 0, "losses": 8}));
}

#[test]
fn won_endgames_can_be_won_but_not_by_anyone() {
    let dir = TestDir::new();
    assert_eq!(dir.json("eval perfect perfect --endgames 300 --max-plies 109")["wins"], 300);
    let result = dir.json("eval random perfect --endgames 50 --pieces 3 --pdn out.pdn");
    assert_eq!(result["endgames"], 50);
    assert!(result["win_rate_high"].as_f64().unwrap() < 0.8, "{result}");
    assert_eq!(dir.read("out.pdn").matches("[FEN").count(), 50);
}

#[test]
fn three_players_are_rated() {
    let result = TestDir::new().json("eval random alphabeta,depth=4 alphabeta,depth=1 --games 20");
    let ratings = result["ratings"].as_array().unwrap();
    let names: Vec<_> = ratings.iter().map(|rating| &rating["player"]).collect();
    assert_eq!(names, ["alphabeta,depth=4", "alphabeta,depth=1", "random"]);
    assert_eq!(result["matches"].as_array().unwrap().len(), 3);
}

#[test]
fn a_ladder_samples_a_long_run() {
    let dir = TestDir::new();
    for round in 0..=15 {
        dir.write_model(&format!("run/checkpoints/{round}.safetensors"), 100 * round);
    }
    dir.write_model("run/model.safetensors", 1500);
    let result = dir.json("eval run,sims=4 --ladder --games 4");
    let ratings = result["ratings"].as_array().unwrap();
    let mut trained: Vec<_> =
        ratings.iter().filter_map(|it| it["training_games"].as_u64()).collect();
    trained.sort_unstable();
    assert_eq!(trained, [0, 200, 400, 600, 800, 1000, 1200, 1500]);
    let anchor = ratings.iter().find(|rating| rating["player"] == result["anchor"]).unwrap();
    assert_eq!((ratings.len(), &anchor["elo"]), (13, &json!(0.0)));
}

#[test]
fn wrong_usage_is_explained() {
    let dir = TestDir::new();
    dir.write("empty.pdn", "");
    for (arguments, expected) in [
        ("eval random", "name an opponent"),
        ("eval random alphabeta,dpeth=3", "player 2: there is no option `dpeth`"),
        ("eval random random --sprt 5,0", "the lower first"),
        ("eval random random random --sprt 0,5", "take two players"),
        ("eval random random --openings none.pdn", "none.pdn"),
        ("eval random random --endgames 5", "`perfect` as the second player"),
        ("eval random perfect --game russian", "but not russian"),
        ("eval random perfect --game fox --endgames 5", "--openings start"),
        ("eval . --ladder", "no run"),
        ("eval random hub,cmd=./no-such-engine", "cannot be started"),
        ("eval random random --resume", "--pdn"),
        ("eval random alphabeta,tables=1", "2 to 8, or 0 for none"),
        ("eval random alphabeta,tables=3 --game goban", "goban is not one"),
        ("eval random english,search=policy,threads=2", "does not apply"),
        ("eval random perfect,tables=2 --endgames 5 --pieces 3", "lower --pieces"),
        ("eval random alphabeta,hash=16384 --threads 1000", "`hash` comes to 16384000 MB"),
        ("solve fox --pieces 3", "fox-and-geese is not one"),
        ("solve canadian --pieces 8", "too large"),
        ("analyze random", "does not say how good"),
        ("analyze alphabeta --fen B:W33:B1", "33"),
        ("analyze alphabeta --pdn empty.pdn", "holds no game"),
    ] {
        let (output, error) = dir.run(arguments, 2);
        assert!(output.is_empty() && error.contains(expected), "{arguments}: {error}");
    }
}

#[test]
fn a_position_is_analysed() {
    let dir = TestDir::new();
    let best = &dir.json("analyze alphabeta --fen B:W18,27:B14,K32")["moves"][0];
    assert!(best["value"].as_f64().unwrap() > 0.0 && best["move"] == best["line"][0], "{best}");
    dir.write_model("model.safetensors", 1);
    for search in ["mcts", "alphabeta", "policy"] {
        let result =
            dir.json(&format!("analyze model.safetensors,search={search} --fen B:Wa2,b2:Ba1,b1"));
        assert_eq!(
            (&result["moves"][0]["move"], &result["moves"][0]["win"]),
            (&json!("c1"), &json!(1.0))
        );
        for analysis in result["moves"].as_array().unwrap() {
            let total: f64 =
                ["win", "draw", "loss"].iter().map(|key| analysis[key].as_f64().unwrap()).sum();
            assert!((total - 1.0).abs() < 1e-3, "{analysis}");
        }
    }
    let over = dir.json("analyze alphabeta --fen B:W21:B");
    assert_eq!((&over["result"], &over["moves"]), (&json!("white"), &json!([])));
}

#[test]
fn a_game_file_is_annotated_past_its_bad_games() {
    let dir = TestDir::new();
    let game = "[Black \"Ada\"] 11-15 22-18 15x22 25x18 12-16 29-25 16-19 {oops} 23x16 *\n";
    dir.write("game.pdn", game);
    let (pdn, _) = dir.run("analyze alphabeta --pdn game.pdn", 0);
    assert!(
        pdn.contains("[Black \"Ada\"]")
            && pdn.replace('\n', " ").contains("16-19?? {oops | Black: "),
        "{pdn}"
    );
    dir.write("annotated.pdn", pdn);
    assert_eq!(dir.json("pdn annotated.pdn")["files"][0]["legal"], 1);
    let moves = &dir.json("analyze alphabeta --pdn game.pdn")["games"][0]["moves"];
    assert_eq!((&moves[0]["mark"], &moves[6]["mark"]), (&Value::Null, &json!("??")));

    dir.write("two.pdn", format!("1. 11-20 *\n{game}"));
    let (pdn, error) = dir.run("analyze alphabeta --pdn two.pdn", 2);
    assert!(pdn.contains("16-19??") && error.contains("game 1, line 1"), "{error}");
}

/// The mock engines are shell scripts.
#[cfg(unix)]
mod outside_engines {
    use std::process::{Command, Stdio};
    use std::thread::sleep;
    use std::time::Duration;

    use super::*;

    /// A Hub engine that plays tic-tac-toe's first free square. The first process to be asked for a
    /// move instead crashes, hangs or cheats, as its argument says.
    const ENGINE: &str = r#"
        echo $$ >> processes
        while read -r command arguments; do
            case $command in
            hub) echo wait ;;
            init) echo ready ;;
            quit) exit ;;
            pos) played=$(echo "$arguments" | tr -cd 0-9) ;;
            go) if mkdir failed 2> /dev/null; then
                    case $1 in
                    crash) exit 3 ;;
                    hang) exec sleep 600 ;;
                    cheat) echo done move=77; continue ;;
                    esac
                fi
                echo "done move=$(echo 123456789 | tr -d "0$played" | cut -c 1)" ;;
            esac
        done"#;

    fn assert_all_ended(dir: &TestDir) {
        for process in dir.read("processes").lines() {
            let probe = Command::new("sh").args(["-c", &format!("kill -0 {process}")]).output();
            assert!(!probe.unwrap().status.success(), "process {process} was left behind");
        }
    }

    #[test]
    fn a_faulty_engine_forfeits_one_game_and_is_restarted() {
        for (fault, cause) in [("crash", "crashed"), ("hang", "hung"), ("cheat", "illegally")] {
            let dir = TestDir::new();
            dir.write("engine.sh", ENGINE);
            let engine = format!("hub,cmd=sh~engine.sh~{fault},time=1ms,grace=2s");
            let options = "--game tic-tac-toe --games 6 --threads 1 --pdn out.pdn --json";
            let (output, warning) = dir.run(&format!("eval random {engine} {options}"), 0);
            let result: Value = serde_json::from_str(&output).unwrap();
            assert_eq!(result["games"], 6);
            assert_eq!(result["forfeits"].as_array().unwrap().len(), 1, "{warning}");
            assert!(
                warning.contains("grace=2s forfeits game 1") && warning.contains(cause),
                "{warning}"
            );
            let games = dir.read("out.pdn");
            assert!(games.split("[Event").nth(1).unwrap().contains("[Result \"1-0\"]"), "{games}");
            assert_eq!(dir.read("processes").lines().count(), 2);
            assert_all_ended(&dir);
        }
    }

    /// An engine for International that logs its search limits, and never gives a move.
    const INTERNATIONAL_ENGINE: &str = r#"
        while read -r command arguments; do
            case $command in
            hub) echo 'param name=variant values="normal killer bt frisian"'; echo wait ;;
            init) echo ready ;;
            level) echo "$arguments" >> levels ;;
            go) echo done ;;
            quit) exit ;;
            esac
        done"#;

    #[test]
    fn an_engine_names_the_game_and_shares_its_time() {
        let dir = TestDir::new();
        dir.write("engine.sh", INTERNATIONAL_ENGINE);
        let play = |players: &str| dir.run(&format!("eval {players} --games 2"), 0);
        let (text, notes) = play("hub,cmd=sh~engine.sh alphabeta");
        assert!(text.contains("against alphabeta, international"), "{text}");
        assert!(notes.contains("`alphabeta` has no limit of its own, so it plays with time=0.1s"));
        play("hub,cmd=sh~engine.sh alphabeta,time=7ms");
        assert!(dir.read("levels").ends_with("move-time=0.1\nmove-time=0.007\nmove-time=0.007\n"));
    }

    #[test]
    fn an_interrupted_match_reports_its_games_and_ends_its_engines() {
        let dir = TestDir::new();
        dir.write("engine.sh", ENGINE);
        dir.write("out.pdn", "");
        let options = "--game tic-tac-toe --openings start --games 20000 --pdn out.pdn --json";
        let mut command = dir.command(&format!("eval random hub,cmd=sh~engine.sh {options}"));
        let mut eval = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        while dir.read("out.pdn").is_empty() && eval.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", &format!("kill -TERM {}", eval.id())]).status().unwrap();
        let output = eval.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        let result: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(result["games"], dir.read("out.pdn").matches("[Event").count());
        assert_all_ended(&dir);
    }
}
