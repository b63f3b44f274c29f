//! A temporary folder, and ways to run the binary there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_crownhead");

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

/// The working directory of one test. It has two small configs, `english.toml` and `noughts.toml`.
pub struct TrainDir(tempfile::TempDir);

impl TrainDir {
    pub fn new() -> TrainDir {
        let dir = TrainDir(tempfile::tempdir().unwrap());
        dir.write_small_config("english.toml", "game = 'english'");
        dir.write_small_config("noughts.toml", "game = 'tic-tac-toe'");
        dir
    }

    /// A folder with a finished run of tic-tac-toe in `run`, which [`EXTEND`] takes further.
    pub fn with_run() -> TrainDir {
        let dir = TrainDir::new();
        dir.run("train noughts.toml --out run --games 400", 0);
        dir
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn write_small_config(&self, name: &str, game: &str) {
        self.write(name, format!("{game}\n{SMALL}"));
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: impl AsRef<Path>, change: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = fs::read(self.path(&name)).unwrap();
        change(&mut bytes);
        self.write(name, bytes);
    }

    /// The arguments are split at spaces, and `~` stands for a space within an argument.
    pub fn prepare(&self, mut command: Command, arguments: &str) -> Command {
        command.args(arguments.split(' ').map(|argument| argument.replace('~', " ")));
        command.current_dir(&self.0).env("NO_COLOR", "1");
        command
    }

    /// Standard output and standard error of a command that must end with this status.
    pub fn run(&self, arguments: &str, expected: i32) -> (String, String) {
        run_command(self.prepare(Command::new(BINARY), arguments), expected)
    }

    pub fn spawn(&self, arguments: &str) -> Running {
        Running::start(self.prepare(Command::new(BINARY), arguments))
    }

    /// Runs a command that must fail with this status and these words, and change no file.
    pub fn refuses(&self, arguments: &str, expected: i32, words: &[&str]) {
        let before = snapshot(self.0.path());
        says(&self.run(arguments, expected).1, words);
        assert!(before == snapshot(self.0.path()), "{arguments} changed a file");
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

/// The command that trains the run of [`TrainDir::with_run`] further.
pub const EXTEND: &str = "train noughts.toml --out run --games 600";

/// A process that does not outlive its test.
pub struct Running {
    pub child: Child,
    log: tempfile::NamedTempFile,
}

impl Running {
    pub fn start(mut command: Command) -> Running {
        let log = tempfile::NamedTempFile::new().unwrap();
        let file = File::options().append(true).open(&log).unwrap();
        command.stdin(Stdio::null()).stdout(file.try_clone().unwrap()).stderr(file);
        Running { child: command.spawn().unwrap(), log }
    }

    /// The process's standard output and standard error so far.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into_owned()
    }

    /// Waits until the condition holds, and returns false if the process ends first.
    pub fn runs_until(&mut self, mut condition: impl FnMut() -> bool) -> bool {
        let start = Instant::now();
        while !condition() {
            if self.child.try_wait().unwrap().is_some() {
                return false;
            }
            assert!(start.elapsed() < Duration::from_secs(120), "it hangs: {}", self.log());
            std::thread::sleep(Duration::from_micros(200));
        }
        true
    }

    pub fn wait_for(&mut self, condition: impl FnMut() -> bool) {
        assert!(self.runs_until(condition), "it ended early: {}", self.log());
    }

    /// The log of a process that must end with this status.
    pub fn ends(mut self, expected: i32) -> String {
        self.runs_until(|| false);
        assert_eq!(self.child.wait().unwrap().code(), Some(expected), "{}", self.log());
        self.log()
    }

    pub fn kill(mut self) -> String {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        self.log()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn run_command(mut command: Command, expected: i32) -> (String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(status.code(), Some(expected), "{command:?}: {stderr}");
    assert!(!stderr.contains("panicked"), "{stderr}");
    (stdout, stderr)
}

/// Asserts that the text contains each of the words.
#[track_caller]
pub fn says(text: &str, words: &[&str]) {
    for word in words {
        assert!(text.contains(word), "`{word}` is not in: {text}");
    }
}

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
