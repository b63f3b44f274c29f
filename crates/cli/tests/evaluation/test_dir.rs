//! A temporary folder, and ways to run the binary there.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use crownhead_net::{Model, Provenance, Widths};
use crownhead_rules::other_games::InARow;
use serde_json::Value;

/// The working directory of one test.
pub struct EvalDir(pub tempfile::TempDir);

impl EvalDir {
    pub fn new() -> EvalDir {
        EvalDir(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Saves an untrained tic-tac-toe model that claims `games` games of training.
    pub fn write_model(&self, name: &str, games: u64) {
        let game = InARow::tic_tac_toe();
        let provenance = Provenance { games, ..Provenance::default() };
        let weights = Model::untrained(&game, Widths::default(), games).weights().clone();
        self.write(name, Model::new(&game, weights, provenance).to_bytes());
    }

    /// The arguments are split at spaces, and `~` stands for a space within an argument.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead"));
        let cache = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("evaluation");
        command.args(arguments.split(' ').map(|argument| argument.replace('~', " ")));
        command.current_dir(&self.0).env("CROWNHEAD_CACHE", cache);
        command
    }

    /// Standard output and standard error of a command that must end with this status.
    pub fn run(&self, arguments: &str, expected: i32) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(status.code(), Some(expected), "{arguments}: {stderr}");
        (stdout, stderr)
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), 0).0).unwrap()
    }
}

/// The words of a match's file, without its dates and times.
pub fn strip_times(pdn: &str) -> Vec<String> {
    let lines = pdn.lines().filter(|line| !line.starts_with("[Date"));
    let words = lines.flat_map(str::split_whitespace);
    words.filter(|word| !word.starts_with("0:0")).map(str::to_owned).collect()
}
