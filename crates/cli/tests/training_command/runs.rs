//! A run's folder: extending it, sharing it, its limits, and what is refused.

use std::collections::BTreeSet;
use std::fs;

use crownhead_net::Model;
use safetensors::SafeTensors;

use crate::common::{TestDir, says};
use crate::test_dir::{EXTEND, snapshot};

#[test]
fn a_run_has_its_files_and_its_config_repeats_it() {
    let dir = TestDir::with_configs();
    dir.write("café n°1.toml", dir.read("noughts.toml").replace("seed = 1", ""));
    let (result, log) = dir.run("train café~n°1.toml --games 300", 0);
    says(&log, &["Training tic-tac-toe", "with seed", "games |"]);
    says(&result, &["Trained on 300 games", "Evaluate it", "Play it", "report.html"]);
    let run = "runs/café n°1";
    assert_eq!(dir.files(&format!("{run}/checkpoints"), "safetensors").len(), 3);
    assert_eq!(dir.files(&format!("{run}/state"), "state").len(), 2);
    assert_eq!(fs::read_dir(dir.path(run).join("tensorboard")).unwrap().count(), 1);
    dir.run("pdn runs/café~n°1/games.pdn", 0);
    dir.run("train runs/café~n°1/config.toml --out again", 0);
    assert!(dir.model("again") == dir.model(run));

    let seed = Model::load(dir.path(run)).unwrap().provenance().seed;
    says(&dir.run("train café~n°1.toml --games 310", 0).1, &[&format!("with seed {seed}.")]);
}

#[test]
fn a_larger_budget_goes_on_learning_and_changes_are_listed() {
    let dir = TestDir::with_run();
    let (model, before) = (dir.model("run"), dir.metrics("run"));
    says(&dir.run("train noughts.toml --out run --games 400", 0).1, &["has spent its budget"]);
    assert!(dir.model("run") == model && dir.metrics("run") == before);

    let (_, log) = dir.run("train noughts.toml --out run --games 2000 --set learner.uses=4", 0);
    says(&log, &["Resuming", "Changed run.games: 400 -> 2000", "Changed learner.uses:", "-> 4.0"]);
    says(&dir.read("run/config.toml"), &["uses = 4.0", "version = "]);
    let after = dir.metrics("run");
    assert_eq!(after[..before.len()], before);
    let figure = |round: usize, key: &str| after[round - 1][key].as_f64().unwrap();
    let (old, new) = (before.len(), after.len());
    assert_eq!(figure(old + 1, "learning_rate"), figure(1, "learning_rate"));
    assert!(figure(old, "learning_rate") < figure(1, "learning_rate") / 2.0);
    assert!(figure(new, "seconds") > figure(old, "seconds"));
    assert!(figure(new, "policy_loss") < figure(old, "policy_loss"));
    let growth = |key| figure(new, key) - figure(old, key);
    assert!((64.0 * growth("steps") / growth("samples") - 4.0).abs() < 0.1);
}

#[test]
fn a_budget_of_time_is_summed_over_restarts() {
    let dir = TestDir::with_configs();
    dir.run("train noughts.toml --out run --time 0.5", 0);
    let rounds = dir.metrics("run").len();
    says(&dir.run("train noughts.toml --out run --time 1ms", 0).1, &["has spent its budget"]);
    assert_eq!(dir.metrics("run").len(), rounds);
    dir.resumes("noughts.toml", "run");
    dir.run("train noughts.toml --out run --time 1ms", 0);
    let seconds: Vec<_> = dir.metrics("run").iter().map(|it| it["seconds"].as_f64()).collect();
    assert!(seconds.len() > rounds && seconds.is_sorted(), "{seconds:?}");
}

#[test]
fn a_new_run_starts_from_a_model() {
    let dir = TestDir::with_run();
    fs::rename(dir.path("run"), dir.path("été 1")).unwrap();
    let start = "--out next --games 50 --set run.start_from=été~1";
    fs::create_dir(dir.path("next")).unwrap();
    dir.refuses(&format!("train english.toml {start}"), &["plays tic-tac-toe, not english"]);
    let other_kind = format!("train noughts.toml {start} --set network.kind=resnet");
    dir.refuses(&other_kind, &["kind = \"sparse\"", "cannot grow"]);

    dir.run(&format!("train noughts.toml {start}"), 0);
    let weights = |path| Model::load(dir.path(path)).unwrap().weights().clone();
    assert!(weights("next/checkpoints/round-000000.safetensors") == weights("été 1"));
    assert!(weights("next") != weights("été 1"));
    fs::remove_dir_all(dir.path("été 1")).unwrap();
    dir.run(&format!("train noughts.toml {}", start.replace("50", "80")), 0);
}

#[test]
fn a_folder_that_is_not_this_runs_is_left_as_it_is() {
    let dir = TestDir::with_run();
    dir.refuses("train english.toml --out run", &["a run of tic-tac-toe, not english"]);
    let wider = format!("{EXTEND} --set network.hidden=256");
    dir.refuses(&wider, &["another network", "network.hidden: 128 -> 256"]);
    dir.refuses("train noughts.toml --out english.toml", &["is a file"]);
    dir.refuses("train run", &["this is a folder", "--out"]);
    for (folder, file) in [("a", "notes.txt"), ("b", "state/taxes"), ("c", "model.safetensors")] {
        dir.write(format!("{folder}/{file}"), "mine");
        dir.refuses(&format!("train noughts.toml --out {folder}"), &["neither empty nor a run"]);
    }
    dir.write("empty/.DS_Store", "");
    dir.run("train noughts.toml --out empty --games 1", 0);
}

#[test]
fn a_run_keeps_its_network_unless_another_is_asked_for() {
    let resnet = "--set network.kind=resnet --set network.blocks=1 --set network.channels=16";
    for network in ["--set network.hidden=256 --set network.head=64", resnet] {
        let dir = TestDir::with_configs();
        let train = "train tic-tac-toe --set progress.games=0 --set progress.final_games=0";
        dir.run(&format!("{train} --games 40 --seed 3 {network}"), 0);
        let shape = || Model::load(dir.path("runs/tic-tac-toe")).unwrap().weights().shape.clone();
        let started = shape();
        let (_, log) = dir.run(&format!("{train} --games 50"), 0);
        says(&log, &["Resuming", "with seed 3.", "Changed run.games: 40 -> 50"]);
        assert_eq!(log.matches("Changed").count(), 1, "{log}");
        assert_eq!(shape(), started);
        dir.refuses(&format!("{train} --set network.head=96"), &["another network"]);
    }
}

#[test]
fn a_key_of_the_other_kind_of_network_may_change() {
    let (_, log) = TestDir::with_run().run(&format!("{EXTEND} --set network.blocks=5"), 0);
    says(&log, &["Resuming", "Changed network.blocks: 2 -> 5"]);
}

#[test]
fn a_run_under_way_admits_readers_but_no_second_trainer() {
    let dir = TestDir::with_configs();
    let mut trainer = dir.spawn("train noughts.toml --out run --time 1h");
    trainer.wait_for(|| dir.path("run/model.safetensors").exists());
    says(&dir.run(EXTEND, 2).1, &["in use by another trainer"]);
    let mut rounds = BTreeSet::new();
    trainer.wait_for(|| {
        rounds.insert(Model::load(dir.path("run")).unwrap().provenance().round);
        rounds.len() >= 40
    });
    dir.run("eval run,sims=10 random --games 4", 0);
    trainer.kill();
    dir.resumes("noughts.toml", "run");
}

#[test]
fn a_loss_that_is_not_finite_ends_the_run_with_its_state_intact() {
    let dir = TestDir::with_run();
    let wild =
        "--set learner.learning_rate=1e6 --set learner.weight_decay=10 --set learner.uses=20";
    let (_, log) = dir.run(&format!("{EXTEND} {wild}"), 1);
    says(&log, &["the loss is not finite", "lower learner.learning_rate", "last good state"]);
    Model::load(dir.path("run")).unwrap();
    let tame = "--set learner.learning_rate=0.003 --set learner.weight_decay=0.02";
    dir.run(&format!("{EXTEND} {tame}"), 0);
    assert!(dir.latest("run", "value_loss") < 2.0);
}

#[test]
fn failing_to_write_tensorboard_events_is_a_warning() {
    let dir = TestDir::with_run();
    fs::remove_dir_all(dir.path("run/tensorboard")).unwrap();
    dir.write("run/tensorboard", "a file in the folder's place");
    let (_, log) = dir.run(EXTEND, 0);
    assert_eq!(log.matches("warning: cannot write TensorBoard events").count(), 1, "{log}");
    assert_eq!(dir.latest("run", "games"), 600.0);
}

#[test]
fn a_config_that_cannot_fit_is_refused_with_the_estimate() {
    let dir = TestDir::with_configs();
    let huge = "train goban --games 100000000000 --set learner.window_samples=1e10";
    dir.refuses(huge, &["needs about", "TB of memory", "lower learner.window_samples"]);
    let cramped = "train english --set storage.disk_limit=5MB";
    dir.refuses(cramped, &["needs about", "MB of disk", "storage.disk_limit is 5.0 MB"]);
}

#[test]
fn a_run_stops_before_its_folder_passes_the_limit() {
    let dir = TestDir::with_run();
    let size = || snapshot(&dir.path("run")).into_values().flatten().map(|it| it.len()).sum();
    let room: usize = 3_000_000 - 100_000;
    dir.write("run/notes.txt", vec![b' '; room.strict_sub(size())]);
    let train = "train noughts.toml --out run --time 1h --set storage.disk_limit=3MB";
    let rounds = dir.saved_round("run");
    says(&dir.run(train, 1).1, &["would soon pass storage.disk_limit", "state is saved"]);
    assert!(dir.saved_round("run") > rounds && size() <= 3_000_000, "{}", size());
    assert!(dir.latest("run", "window") <= 1000.0 && dir.files("run/state", "games").len() < 9);
    dir.resumes("noughts.toml --set storage.disk_limit=9MB", "run");
}

#[test]
fn samples_are_the_replay_window() {
    let dir = TestDir::with_run();
    let count = dir.latest("run", "window") as usize;
    for _ in 0..2 {
        says(&dir.run("samples run --out my~samples", 0).0, &[&format!("Wrote {count} samples")]);
    }
    let bytes = fs::read(dir.path("my samples")).unwrap();
    let file = SafeTensors::deserialize(&bytes).unwrap();
    let data = |name| file.tensor(name).unwrap().data();
    let floats = |name| -> Vec<_> {
        data(name).as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect()
    };
    let offsets = |name| -> Vec<_> {
        data(name).as_chunks().0.iter().map(|&it| i64::from_le_bytes(it) as usize).collect()
    };
    let is_whole = |shares: &[f32]| (shares.iter().sum::<f32>() - 1.0).abs() < 1e-4;
    let (value, policy, moves) = (floats("value"), floats("policy"), offsets("move_offsets"));
    assert!(value.len() == 3 * count && value.chunks(3).all(is_whole));
    assert_eq!((moves.len(), moves[count]), (count + 1, policy.len()));
    assert!(moves.windows(2).all(|ends| is_whole(&policy[ends[0]..ends[1]])));
    assert_eq!(2 * offsets("input_offsets")[count], data("inputs").len());
    assert_eq!(2 * offsets("row_offsets")[policy.len()], data("rows").len());
    assert_eq!(offsets("round")[count - 1], dir.metrics("run").len());

    dir.refuses("samples run --out run/model.safetensors", &["not an earlier export"]);
    dir.refuses("samples nowhere --out samples", &["nowhere is no run"]);
}

#[test]
fn a_short_run_has_the_usual_network_in_little_room() {
    let dir = TestDir::with_configs();
    let train = "train english --set progress.games=0 --set progress.final_games=0 \
        --set storage.disk_limit=200MB";
    dir.refuses(&format!("{train} --games 100000000"), &["storage.disk_limit is 200"]);
    dir.run(&format!("{train} --games 4"), 0);
    dir.write("short.toml", "game = 'english'\nrun.games = 4");
    let network = |config: &str| {
        config.split("\n[").find(|it| it.starts_with("network]")).unwrap().to_owned()
    };
    assert_eq!(
        network(&dir.read("runs/english/config.toml")),
        network(&dir.run("init short.toml", 0).0)
    );
}

#[test]
fn the_command_that_is_printed_names_the_run_and_no_other_player() {
    let (result, _) = TestDir::with_configs().run("train noughts.toml --out random --games 50", 0);
    let folder = std::path::Path::new(".").join("random");
    says(&result, &[&format!(" eval {} ", folder.display())]);
}
