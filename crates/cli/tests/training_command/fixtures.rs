//! Files that earlier releases wrote, which this one must open. If a test here fails, users' runs
//! and models would be misread: add a version of the format, and leave the fixtures as they are.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crownhead_net::{Encoding, Inference, InputVersion, Inputs, Layout, Model, Network};
use crownhead_report::Metrics;
use crownhead_rules::{AnyGame, GAMES, History, Random, fen, mix, with_game};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::common::{TestDir, says};
use crate::test_dir::snapshot;

/// The folder that [`make_fixtures`] writes.
const NEWEST: &str = "v4";
const MATCH: &str = "eval alphabeta,depth=2 random --games 4 --seed 1 --pdn match.pdn";

/// A model's outputs for a position.
#[derive(Serialize, Deserialize)]
struct Output {
    model: String,
    fen: String,
    /// Win, draw and loss, and then each legal move's logit.
    figures: Vec<f32>,
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures")
}

fn versions() -> Vec<PathBuf> {
    let entries = fs::read_dir(fixtures()).unwrap().map(|entry| entry.unwrap().path());
    let versions: Vec<_> = entries.filter(|path| path.join("samples.tsv").exists()).collect();
    assert!(versions.contains(&fixtures().join(NEWEST)));
    versions
}

/// A folder with a copy of a version's files, and the names of its runs.
fn dir_with(version: &Path) -> (TestDir, Vec<String>) {
    let dir = TestDir::with_configs();
    for (path, bytes) in snapshot(version) {
        bytes.into_iter().for_each(|it| dir.write(path.strip_prefix(version).unwrap(), it));
    }
    let digests = dir.read("samples.tsv");
    let runs = digests.lines().map(|line| line.split('\t').next().unwrap().to_owned());
    let runs: Vec<_> = runs.collect();
    assert!(!runs.is_empty());
    (dir, runs)
}

fn figures(model: &Model, text: &str) -> Vec<f32> {
    with_game!(&model.game().unwrap(), game => {
        let mut inference = Inference::new(Arc::new(Network::new(model, game).unwrap()));
        let position = fen::read(game, text).unwrap();
        let moves = crownhead_rules::Game::moves(game, &position);
        let mut logits = vec![0.0; moves.len()];
        let chances = inference.evaluate(game, &position, &moves, &mut logits);
        [&chances.to_array()[..], &logits].concat()
    })
}

/// The positions of a random game, except the last.
fn random_game<G: Encoding>(game: &G, random: &mut Random) -> Vec<G::Position> {
    let mut history = History::new(game, random.pick(&game.starts()));
    while let Ok(moves) = history.turn(game) {
        history.play(game, random.pick(&moves));
    }
    history.undo();
    history.positions().to_vec()
}

/// Digests of the order of the moves, of the inputs and of the policy rows, over random games.
fn digests<G: Encoding>(game: &G, layout: Layout) -> [u64; 3] {
    let (mut random, mut inputs) = (Random::new(1), Inputs::new(layout));
    let [mut order, mut active, mut rows] = [0; 3];
    for position in (0..20).flat_map(|_| random_game(game, &mut random)) {
        inputs.encode(game, &position);
        active = inputs.active().fold(mix(active, u64::MAX), |sum, it| mix(sum, it as u64));
        for played in game.moves(&position) {
            let next = fen::write(game, &game.play(&position, played));
            order = next.bytes().fold(order, |sum, byte| mix(sum, byte.into()));
            // A move's rows are summed, so their order is free.
            let mut sum = 0u64;
            game.policy_rows(&position, played, |row| sum = sum.wrapping_add(mix(1, row as u64)));
            rows = mix(rows, sum);
        }
    }
    [order, active, rows]
}

/// A name such as `goban:2` stands for a later version of the game's inputs.
fn encoding_line(name: &str) -> String {
    let (game, version) = name.split_once(':').unwrap_or((name, "1"));
    let version = InputVersion::new(version.parse().unwrap()).unwrap();
    let any = AnyGame::named(game).unwrap();
    let layout = with_game!(&any, game => version.layout(game).unwrap());
    let [order, inputs, rows] = with_game!(&any, game => digests(game, layout));
    let sizes = format!("{}\t{}\t{}", layout.inputs, layout.most_active, layout.policy_rows);
    format!("{name}\t{sizes}\t{order:016x}\t{inputs:016x}\t{rows:016x}")
}

/// The run's name, and a digest of the arrays just exported. Their header is skipped, since its
/// order is not fixed.
fn samples_line(dir: &TestDir, run: &str) -> String {
    let bytes = fs::read(dir.path("samples")).unwrap();
    let (length, rest) = bytes.split_first_chunk().unwrap();
    format!("{run}\t{:08x}\n", crc32fast::hash(&rest[u64::from_le_bytes(*length) as usize..]))
}

#[test]
fn every_game_keeps_its_move_order_and_its_encoding() {
    for version in versions() {
        let table = fs::read_to_string(version.join("encodings.tsv")).unwrap();
        assert!(table.lines().count() > 18);
        for line in table.lines().skip(1) {
            assert_eq!(encoding_line(line.split('\t').next().unwrap()), line);
        }
    }
}

#[test]
fn stored_models_give_their_recorded_outputs() {
    for version in versions() {
        let lines = fs::read_to_string(version.join("outputs.jsonl")).unwrap();
        assert!(lines.lines().count() > 8);
        for output in lines.lines().map(|line| serde_json::from_str::<Output>(line).unwrap()) {
            let now = figures(&Model::load(version.join(&output.model)).unwrap(), &output.fen);
            let mut pairs = now.iter().zip(&output.figures);
            let agree = pairs.all(|(now, then)| (now - then).abs() < 0.005);
            assert!(agree && now.len() == output.figures.len(), "{}: {now:?}", output.fen);
        }
    }
}

#[test]
fn stored_runs_resume_with_their_whole_window() {
    for version in versions() {
        let (dir, runs) = dir_with(&version);
        says(&dir.run("init six.toml", 0).0, &["name = \"six\"", "size = 6", "hidden = 128"]);
        for run in &runs {
            let [round, games, steps, window] =
                ["round", "games", "steps", "window"].map(|key| dir.latest(run, key));
            let (result, log) = dir.run(&format!("samples {run} --out samples"), 0);
            assert!(result.contains(&format!("Wrote {window} samples")) && log.is_empty(), "{log}");
            says(&dir.read("samples.tsv"), &[&samples_line(&dir, run)]);

            // With its budget spent, a run only writes its model again from the state.
            let model = Model::load(dir.path(run)).unwrap();
            fs::remove_file(dir.path(run).join(Model::FILE_NAME)).unwrap();
            dir.run(&format!("train {run}/config.toml --out {run}"), 0);
            assert!(Model::load(dir.path(run)).unwrap() == model, "{run}");

            let train = format!("train {run}/config.toml --out {run} --games {}", games + 50.0);
            let (_, log) = dir.run(&train, 0);
            says(&log, &[&format!("after round {round}, {games} games")]);
            assert!(!log.contains("warning"), "{log}");
            assert!(dir.latest(run, "steps") > steps && dir.path(run).join("report.html").exists());
        }
    }
}

#[test]
fn stored_metrics_keep_every_key() {
    fn is_within(old: &Value, new: &Value) -> bool {
        match old {
            Value::Object(keys) => keys.iter().all(|(key, old)| is_within(old, &new[key])),
            _ => old == new,
        }
    }
    for version in versions() {
        let (dir, runs) = dir_with(&version);
        let text: String =
            runs.iter().map(|run| dir.read(format!("{run}/metrics.jsonl"))).collect();
        says(&text, &["\"strength\":"]);
        for line in text.lines() {
            let again = serde_json::to_string(&serde_json::from_str::<Metrics>(line).unwrap());
            let [old, new] =
                [line, &again.unwrap()].map(|it| serde_json::from_str::<Value>(it).unwrap());
            assert!(is_within(&old, &new), "{old} became {new}");
        }
    }
}

#[test]
fn a_stored_match_goes_on() {
    let (dir, _) = dir_with(&fixtures().join("v2"));
    // Cut the file in the middle of its last game, as a kill would.
    dir.edit("match.pdn", |bytes| bytes.truncate(bytes.len() - 20));
    let result = dir.json(&format!("{MATCH} --resume"));
    assert_eq!([&result["resumed"], &result["games"]], [3, 4]);
}

#[test]
fn a_stored_run_keeps_its_changes_and_its_borrowed_games() {
    let (dir, _) = dir_with(&fixtures().join("v3"));
    let changes = dir.read("six/changes.jsonl");
    fs::remove_file(dir.path("six/changes.jsonl")).unwrap();
    let (_, log) = dir.run("train six.toml --out six", 0);
    says(&log, &["keeps learner.uses = 3.0", "more games than this budget reaches"]);
    assert_eq!(dir.read("six/changes.jsonl"), changes);
    assert!(!dir.run("train six.toml --out six --games 36", 0).1.contains("warning"));
}

/// A folder whose `run` is of release 0.1.1: a variant of Czech from `run/mine.toml`, which has
/// taken one of three portions of `run.learn_from`.
fn dir_with_czech() -> TestDir {
    let (dir, stored) = (TestDir::with_configs(), fixtures().join("releases/0.1.1/runs/czech"));
    for (path, bytes) in snapshot(&stored) {
        let copy = Path::new("run").join(path.strip_prefix(&stored).unwrap());
        bytes.into_iter().for_each(|it| dir.write(&copy, it));
    }
    dir
}

#[test]
fn a_stored_variant_of_czech_keeps_its_80_plies() {
    let dir = dir_with_czech();
    let limit = |model: &str| {
        Model::load(dir.path(model)).unwrap().game().unwrap().variant().unwrap().draw_plies
    };
    assert_eq!(["run", "run/small.safetensors"].map(limit), [Some(80); 2]);
    let train = "train run/mine.toml --games 30";
    dir.refuses(&format!("{train} --out run --set rules.draw_plies=30"), &["80 -> 30"]);
    says(&dir.run(&format!("{train} --out run"), 0).1, &["Resuming", "draw_plies = 80"]);
    dir.run(&format!("{train} --out new"), 0);
    assert_eq!(["run", "new"].map(limit), [Some(80), Some(30)]);
}

#[test]
fn a_config_file_undoes_nothing_in_a_run_of_an_earlier_release() {
    let dir = dir_with_czech();
    let with_simulations = |count: u32| {
        let config = dir.read("run/mine.toml");
        dir.write("my.toml", config.replace("simulations = 8", &format!("simulations = {count}")));
        dir.run("train my.toml --out run", 0).1
    };
    says(&with_simulations(4), &["keeps search.simulations = 8", "spent its budget"]);
    says(&with_simulations(6), &["Changed search.simulations: 8 -> 6"]);
}

#[test]
fn a_run_of_an_earlier_release_copies_what_is_left_of_its_sources() {
    let dir = dir_with_czech();
    let train = "train run/config.toml --out run";
    fs::rename(dir.path("run/club.pdn"), dir.path("away.pdn")).unwrap();
    says(&dir.run(train, 0).1, &["cannot read run/club.pdn", "going on without"]);
    fs::rename(dir.path("away.pdn"), dir.path("run/club.pdn")).unwrap();
    dir.run(train, 0);
    let copies = [2, 3].map(|round| dir.path(format!("run/state/round-00000{round}.borrowed")));
    assert_eq!(dir.files("run/state", "borrowed"), copies);
}

#[test]
#[ignore = "writes tests/fixtures, which is done once for each new version of a format"]
fn make_fixtures() {
    let (dir, folder) = (TestDir::with_configs(), fixtures().join(NEWEST));
    assert!(!folder.exists(), "{NEWEST} is made already: name the next version");
    // The run adds only what earlier fixtures lack: shards with inner nodes.
    dir.write_small_config("six.toml", "[rules]\nbase = 'english'\nname = 'six'\nsize = 6");
    let settings = "--set network.patterns=0 --set progress.games=2 --set progress.final_games=2";
    let search = "--set search.simulations=32 --set search.inner_nodes=2";
    dir.run(&format!("train six.toml --out six --games 35 {settings} {search}"), 0);
    dir.run("samples six --out samples", 0);
    dir.write("samples.tsv", samples_line(&dir, "six"));

    let of_run = ["config.toml", "metrics.jsonl", "model.safetensors"];
    let mut paths = ["six.toml", "samples.tsv"].map(|name| dir.path(name)).to_vec();
    paths.extend(of_run.map(|name| dir.path("six").join(name)));
    paths.extend(dir.files("six/state", "games"));
    paths.extend(dir.files("six/state", "state").pop());
    for path in paths {
        let copy = folder.join(path.strip_prefix(dir.path("")).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(path, copy).unwrap();
    }

    let model = Model::load(folder.join("six")).unwrap();
    let fens: Vec<_> = with_game!(&model.game().unwrap(), game => {
        random_game(game, &mut Random::new(1)).iter().map(|it| fen::write(game, it)).collect()
    });
    let line = |fen: String| {
        let output = Output { model: "six".to_owned(), figures: figures(&model, &fen), fen };
        serde_json::to_string(&output).unwrap() + "\n"
    };
    let outputs: String = fens.into_iter().take(12).map(line).collect();
    fs::write(folder.join("outputs.jsonl"), outputs).unwrap();
    let head = "game\tinputs\tmost_active\tpolicy_rows\torder_digest\tinput_digest\trow_digest\n";
    let names = GAMES.iter().map(|game| game.name).chain(["goban:2"]);
    let lines: String = names.map(|name| encoding_line(name) + "\n").collect();
    fs::write(folder.join("encodings.tsv"), head.to_owned() + &lines).unwrap();
}
