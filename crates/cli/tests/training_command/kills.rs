//! A run that is killed again and again ends just as one that is left alone.

use std::fs;
use std::time::Duration;

use crownhead_rules::Random;
use rand::RngExt;

use crate::common::{TestDir, says};
use crate::test_dir::EXTEND;

const TRAIN: &str = "train english.toml --games 250";
/// The metrics of a round that do not depend on the clock.
const METRICS: [&str; 7] =
    ["games", "samples", "steps", "window", "policy_loss", "value_loss", "learning_rate"];
/// Each file that a save writes, as its folder and the end of its name.
const WRITES: [(&str, &str); 5] = [
    ("state", ".state.unfinished"),
    ("state", ".games.unfinished"),
    (".", ".safetensors.unfinished"),
    ("checkpoints", ".safetensors.unfinished"),
    (".", ".pdn.unfinished"),
];

/// Kills and resumes a run until it ends. Counts the kills that left each of the [`WRITES`] half
/// done.
fn kill_until_done(dir: &TestDir, run: &str, random: &mut Random, hits: &mut [u32; WRITES.len()]) {
    let is_writing = |(folder, ending): (&str, &str)| {
        let files = dir.files(&format!("{run}/{folder}"), "unfinished");
        files.iter().any(|path| path.to_string_lossy().ends_with(ending))
    };
    let mut saved_lines = String::new();
    for launch in 0.. {
        let saved = dir.saved_round(run);
        let mut trainer = dir.spawn(&format!("{TRAIN} --out {run} --threads {}", 1 + launch % 3));
        let (mut target, delay) =
            (None, Duration::from_micros(random.random_range(0..30_000) as u64));
        // Every fourth kill comes while the trainer starts up.
        let is_alive = launch % 4 == 0 || trainer.runs_until(|| dir.saved_round(run) > saved);
        if launch % 2 == 0 {
            std::thread::sleep(delay);
        } else if is_alive {
            target = (0..WRITES.len()).min_by_key(|&write| hits[write]);
            trainer.runs_until(|| target.is_some_and(|write| is_writing(WRITES[write])));
        }
        let has_ended = trainer.child.try_wait().unwrap().is_some();
        let log = if has_ended { trainer.ends(0) } else { trainer.kill() };
        assert!(!log.contains("warning") && !log.contains("error"), "{log}");
        if let Some(write) = target {
            hits[write] += u32::from(is_writing(WRITES[write]));
        }

        // A round that is played again has other timings, so its line would change.
        let lines = fs::read_to_string(dir.path(run).join("metrics.jsonl")).unwrap_or_default();
        assert!(lines.starts_with(&saved_lines) && dir.saved_round(run) >= saved);
        if log.contains("Resuming") {
            says(&log, &[&format!("after round {},", saved.unwrap())]);
        }
        let whole = lines.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        saved_lines = whole.take(dir.saved_round(run).unwrap_or(0) as usize).collect();
        if has_ended {
            return;
        }
    }
}

#[test]
fn kills_at_any_moment_change_nothing() {
    let dir = TestDir::with_configs();
    dir.run(&format!("{TRAIN} --out calm"), 0);
    let figures = |run: &str| -> Vec<_> {
        dir.metrics(run).iter().map(|line| METRICS.map(|key| line[key].clone())).collect()
    };
    let (mut random, mut hits) = (Random::new(1), [0; WRITES.len()]);
    for attempt in 0.. {
        assert!(attempt < 30, "too few kills landed inside a save: {hits:?}");
        let run = &format!("killed-{attempt}");
        kill_until_done(&dir, run, &mut random, &mut hits);
        assert!(dir.model(run) == dir.model("calm"));
        assert_eq!(figures(run), figures("calm"));
        for (folder, _) in WRITES {
            assert!(dir.files(&format!("{run}/{folder}"), "unfinished").is_empty());
        }
        if hits.iter().all(|&count| count >= 2) {
            return;
        }
    }
}

#[test]
fn a_kill_between_saves_goes_back_to_the_last() {
    let dir = TestDir::with_run();
    let rounds = dir.metrics("run").len();
    let mut trainer =
        dir.spawn("train noughts.toml --out run --time 1h --set storage.save_every=1h");
    trainer.wait_for(|| dir.read("run/metrics.jsonl").lines().count() > rounds + 30);
    trainer.kill();
    dir.run(EXTEND, 0);

    let calm = TestDir::with_run();
    calm.run(EXTEND, 0);
    assert!(dir.model("run") == calm.model("run"));
    assert_eq!(dir.metrics("run").len(), calm.metrics("run").len());
}

#[test]
fn a_run_killed_in_its_final_match_plays_it_again() {
    let dir = TestDir::with_configs();
    let train = "train english.toml --games 20 --out run --set progress.baseline=random";
    let mut trainer = dir.spawn(&format!("{train} --set progress.final_games=100000"));
    while !trainer.log().contains("It plays 100000 games") {
        assert!(trainer.child.try_wait().unwrap().is_none(), "{}", trainer.log());
        std::thread::sleep(Duration::from_millis(5));
    }
    trainer.kill();
    let train = format!("{train} --set progress.final_games=2");
    says(&dir.run(&train, 0).0, &["it scores"]);
    let metrics = dir.metrics("run");
    assert_eq!(metrics.last().unwrap()["strength"]["opponent"], "random");

    let (result, log) = dir.run(&train, 0);
    assert!(result.contains("it scores") && !log.contains("It plays"), "{log}");
    assert_eq!(dir.metrics("run"), metrics);
}
