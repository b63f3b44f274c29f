//! Small configs for a test's folder, and ways to look at the runs there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::common::{TestDir, says};

/// Settings that make a round take a few milliseconds, and others whose values the tests rely on.
const SMALL: &str = r#"
[run]
seed = 1
round_samples = 200
[network]
hidden = 128
[search]
simulations = 8
[selfplay]
job_games = 2
[learner]
batch_size = 64
slice_size = 32
uses = 2
cooling_share = 0.6
window_share = 0.3
window_samples = 1000
[progress]
games = 0
final_games = 0
[storage]
save_every = 0
checkpoints = 3
"#;

impl TestDir {
    /// A folder with two small configs, `english.toml` and `noughts.toml`.
    pub fn with_configs() -> TestDir {
        let dir = TestDir::new();
        dir.write_small_config("english.toml", "game = 'english'");
        dir.write_small_config("noughts.toml", "game = 'tic-tac-toe'");
        dir
    }

    /// A folder with a finished run of tic-tac-toe in `run`, which [`EXTEND`] takes further.
    pub fn with_run() -> TestDir {
        let dir = TestDir::with_configs();
        dir.run("train noughts.toml --out run --games 400", 0);
        dir
    }

    pub fn write_small_config(&self, name: &str, game: &str) {
        self.write(name, format!("{game}\n{SMALL}"));
    }

    pub fn edit(&self, name: impl AsRef<Path>, change: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = fs::read(self.path(&name)).unwrap();
        change(&mut bytes);
        self.write(name, bytes);
    }

    /// Runs a command that must fail with status 2 and these words, and change no file.
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let before = snapshot(&self.path(""));
        says(&self.run(arguments, 2).1, words);
        assert!(before == snapshot(&self.path("")), "{arguments} changed a file");
    }

    pub fn model(&self, run: &str) -> Vec<u8> {
        fs::read(self.path(run).join("model.safetensors")).unwrap()
    }

    /// The lines of a run's metrics, which must have no gap and no repeat.
    pub fn metrics(&self, run: &str) -> Vec<Value> {
        let text = self.read(format!("{run}/metrics.jsonl"));
        let lines: Vec<Value> = text.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        for (line, round) in lines.iter().zip(1..) {
            assert_eq!(line["round"], round);
        }
        lines
    }

    /// A metric of the run's last round.
    pub fn latest(&self, run: &str, key: &str) -> f64 {
        self.metrics(run).last().unwrap()[key].as_f64().unwrap()
    }

    /// The files of a folder that have this extension, in order.
    pub fn files(&self, folder: &str, extension: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|it| it == extension));
        paths.sort();
        paths
    }

    /// The round of a run's newest state.
    pub fn saved_round(&self, run: &str) -> Option<u64> {
        let newest = self.files(&format!("{run}/state"), "state").pop()?;
        newest.file_stem()?.to_str()?.strip_prefix("round-")?.parse().ok()
    }

    /// Checks that a run resumes from its newest state with no warning, and plays on.
    pub fn resumes(&self, config: &str, run: &str) {
        let round = self.saved_round(run).unwrap();
        let mut trainer = self.spawn(&format!("train {config} --out {run} --time 1h"));
        trainer.wait_for(|| self.saved_round(run) > Some(round + 1));
        let log = trainer.kill();
        says(&log, &[&format!("after round {round},")]);
        assert!(!log.contains("warning"), "{log}");
    }
}

/// The command that trains the run of [`TestDir::with_run`] further.
pub const EXTEND: &str = "train noughts.toml --out run --games 600";

/// Everything below a folder: each file's bytes, and none for a folder.
pub fn snapshot(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(snapshot(&path));
        }
        all.insert(path.clone(), fs::read(path).ok());
    }
    all
}
