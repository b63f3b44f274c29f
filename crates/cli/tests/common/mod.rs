//! A temporary folder, and ways to run the binary there.

#![allow(dead_code, reason = "each test binary uses only a part")]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_crownhead");

/// The working directory of one test.
pub struct TestDir(tempfile::TempDir);

impl TestDir {
    pub fn new() -> TestDir {
        TestDir(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are split at spaces, and `~` stands for a space within an argument.
    pub fn prepare(&self, mut command: Command, arguments: &str) -> Command {
        command.args(arguments.split(' ').map(|argument| argument.replace('~', " ")));
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join(env!("CARGO_CRATE_NAME"));
        command.current_dir(&self.0).env("NO_COLOR", "1").env("CROWNHEAD_CACHE", cache);
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        self.prepare(Command::new(BINARY), arguments)
    }

    /// Standard output and standard error of a command that must end with this status.
    pub fn run(&self, arguments: &str, expected: i32) -> (String, String) {
        run_command(self.command(arguments), expected)
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"), 0).0).unwrap()
    }

    pub fn spawn(&self, arguments: &str) -> Running {
        Running::start(self.command(arguments))
    }
}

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
