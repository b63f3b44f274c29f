//! Running the program in a folder of its own.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use crownhead_net::{Model, Widths};
use crownhead_pdn::Reader;
use crownhead_rules::{AnyGame, with_game};
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_crownhead-play");

/// A temporary folder to run the program in.
pub struct TestFolder(TempDir);

impl TestFolder {
    pub fn new() -> TestFolder {
        TestFolder(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path().join(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn with_model(game: &str) -> TestFolder {
        let folder = TestFolder::new();
        let game = AnyGame::named(game).unwrap();
        let model = with_game!(&game, game => Model::untrained(game, Widths::default(), 1));
        fs::create_dir(folder.path().join("run")).unwrap();
        folder.write("run/model.safetensors", model.to_bytes());
        folder
    }

    pub fn spawn(&self, arguments: &str) -> Child {
        let mut command = Command::new(BINARY);
        command
            .args(arguments.split_whitespace())
            .current_dir(self.path())
            .env("CROWNHEAD_CACHE", self.path().join("cache"))
            .env_remove("CLICOLOR_FORCE");
        if !["hub", "--time"].iter().any(|word| arguments.contains(word)) {
            command.args(["--time", "2ms"]);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs the program, and returns its exit code, standard output and standard error.
    pub fn run(&self, arguments: &str, input: &str) -> (i32, String, String) {
        let mut child = self.spawn(arguments);
        // A refused command line closes the pipe first.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    pub fn play(&self, arguments: &str, input: &str) -> String {
        let (status, output, errors) = self.run(arguments, input);
        assert_eq!((status, errors.as_str()), (0, ""), "{output}");
        output
    }

    /// Starts a game whose input stays open, for tests that answer what they read.
    pub fn start_game(&self, arguments: &str) -> RunningGame {
        let mut child = self.spawn(arguments);
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        RunningGame { child, output }
    }

    /// How many moves each game in a file has.
    pub fn lengths(&self, name: &str) -> Vec<usize> {
        let games = Reader::open(self.path().join(name)).unwrap();
        games.map(|game| game.unwrap().moves().count()).collect()
    }
}

pub struct RunningGame {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl RunningGame {
    /// The lines up to the next prompt, and that prompt.
    pub fn receive(&mut self) -> String {
        let mut heard = String::new();
        while !heard.ends_with(":\n") {
            let line = self.output.next().unwrap_or_else(|| panic!("no prompt after:\n{heard}"));
            heard += &(line.unwrap() + "\n");
        }
        heard
    }

    pub fn answer(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.receive()
    }

    pub fn leave(mut self) {
        assert!(self.child.wait().unwrap().success());
    }
}

#[track_caller]
pub fn assert_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        text = text.split_once(part).unwrap_or_else(|| panic!("no `{part}` in:\n{text}")).1;
    }
}
