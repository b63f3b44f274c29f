//! Signals, and disks that fail.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{BINARY, Running, TestDir, run_command, says};
use crate::test_dir::{EXTEND, snapshot};

const TRAIN_1H: &str = "train noughts.toml --out run --time 1h";
const NOBODY: u32 = 65534;

fn signal(trainer: &Running, signal: Signal) {
    kill_process(Pid::from_child(&trainer.child), signal).unwrap();
}

fn logged_rounds(dir: &TestDir) -> usize {
    fs::read_to_string(dir.path("run/metrics.jsonl")).map_or(0, |text| text.lines().count())
}

#[test]
fn a_signal_saves_the_run_and_the_same_command_finishes_it() {
    let train = "train english.toml --games 600 --out run --set storage.save_every=1h";
    let (dir, calm) = (TestDir::with_configs(), TestDir::with_configs());
    for stop in [Signal::INT, Signal::TERM] {
        let (mut trainer, rounds) = (dir.spawn(train), logged_rounds(&dir));
        trainer.wait_for(|| logged_rounds(&dir) >= rounds + 3);
        signal(&trainer, stop);
        says(&trainer.ends(0), &["Stopped and saved"]);
        assert_eq!(dir.saved_round("run"), Some(dir.metrics("run").len() as u64));
    }
    dir.run(train, 0);
    calm.run(train, 0);
    assert!(dir.model("run") == calm.model("run"));
}

#[test]
fn a_second_signal_ends_a_save_that_hangs() {
    let dir = TestDir::with_configs();
    let mut trainer = dir.spawn(&format!("{TRAIN_1H} --set storage.save_every=1h"));
    trainer.wait_for(|| logged_rounds(&dir) >= 3);
    // Opening a pipe that nobody reads never returns.
    run_command(dir.prepare(Command::new("mkfifo"), "run/model.safetensors.unfinished"), 0);
    signal(&trainer, Signal::TERM);
    trainer.wait_for(|| dir.saved_round("run") > Some(0));
    signal(&trainer, Signal::INT);
    trainer.ends(130);
    dir.resumes("noughts.toml --set storage.save_every=0", "run");
}

#[test]
fn time_does_not_count_while_the_run_is_suspended() {
    let (dir, start) = (TestDir::with_configs(), Instant::now());
    let mut trainer = dir.spawn(TRAIN_1H);
    trainer.wait_for(|| logged_rounds(&dir) >= 1);
    signal(&trainer, Signal::STOP);
    std::thread::sleep(Duration::from_secs(3));
    let rounds = logged_rounds(&dir);
    signal(&trainer, Signal::CONT);
    trainer.wait_for(|| logged_rounds(&dir) >= rounds + 3);
    signal(&trainer, Signal::TERM);
    trainer.ends(0);
    assert!(dir.latest("run", "seconds") < start.elapsed().as_secs_f64() - 1.5);
}

#[test]
fn a_file_size_limit_ends_the_run_with_its_state_intact() {
    let dir = TestDir::with_run();
    // A run's first state has no optimiser yet, so it fits the limit. Later states do not.
    let state = dir.files("run/state", "state").pop().unwrap();
    let kilobytes = state.metadata().unwrap().len() / 1024 * 9 / 10;
    let limited = |arguments| {
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!(r#"ulimit -f {kilobytes}; exec "$0" "$@""#), BINARY]);
        let (_, log) = run_command(dir.prepare(shell, arguments), 1);
        says(&log, &["cannot write", ".state: File too large", "intact"]);
    };
    let before = snapshot(&dir.path("run"));
    limited(EXTEND);
    assert!(before == snapshot(&dir.path("run")));

    limited("train noughts.toml --out new --games 400");
    dir.run("train noughts.toml --out new --games 400", 0);
    assert!(dir.model("new") == dir.model("run"));
    assert_eq!(dir.metrics("new").len(), dir.metrics("run").len());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_ends_the_run_with_its_state_intact() {
    let dir = TestDir::with_configs();
    let mut trainer = dir.spawn(TRAIN_1H);
    trainer.wait_for(|| logged_rounds(&dir) >= 3);
    let next_write = dir.path("run/model.safetensors.unfinished");
    trainer.wait_for(|| std::os::unix::fs::symlink("/dev/full", &next_write).is_ok());
    says(&trainer.ends(1), &["cannot write run/model.safetensors: No space left", "intact"]);
    dir.resumes("noughts.toml", "run");
}

/// A command that file permissions apply to. Under root it runs a copy of the binary as `nobody`.
fn unprivileged(dir: &TestDir, arguments: &str) -> Command {
    if dir.path(".").metadata().unwrap().uid() != 0 {
        return dir.command(arguments);
    }
    chmod(dir, ".", 0o777);
    chmod(dir, "noughts.toml", 0o644);
    // `cp` makes the copy. If this process wrote it while another thread forked, the child would
    // hold it open for writing, and running it would fail with ETXTBSY.
    let mut copy = Command::new("cp");
    copy.arg(BINARY);
    run_command(dir.prepare(copy, "crownhead"), 0);
    chmod(dir, "crownhead", 0o755);
    let mut command = Command::new(dir.path("crownhead"));
    command.uid(NOBODY).gid(NOBODY);
    dir.prepare(command, arguments)
}

fn chmod(dir: &TestDir, name: impl AsRef<std::path::Path>, mode: u32) {
    fs::set_permissions(dir.path(name), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_folder_that_turns_read_only_ends_the_run_with_its_state_intact() {
    let dir = TestDir::with_configs();
    let mut trainer = Running::start(unprivileged(&dir, TRAIN_1H));
    trainer.wait_for(|| logged_rounds(&dir) >= 3);
    chmod(&dir, "run/state", 0o555);
    says(&trainer.ends(1), &["run/state", "Permission denied", "intact"]);
    says(&run_command(unprivileged(&dir, TRAIN_1H), 1).1, &["run/state", "Permission denied"]);
    chmod(&dir, "run/state", 0o755);

    // A state that merely cannot be opened must not be removed as if it were damaged.
    let newest = dir.files("run/state", "state").pop().unwrap();
    chmod(&dir, &newest, 0o000);
    says(&run_command(unprivileged(&dir, TRAIN_1H), 1).1, &["cannot read", "Permission denied"]);
    chmod(&dir, &newest, 0o644);
    dir.resumes("noughts.toml", "run");
}

#[test]
fn a_run_whose_folder_is_moved_leaves_the_next_run_there_alone() {
    let dir = TestDir::with_run();
    fs::rename(dir.path("run"), dir.path("other")).unwrap();
    let mut trainer = dir.spawn(TRAIN_1H);
    trainer.wait_for(|| logged_rounds(&dir) >= 3);
    signal(&trainer, Signal::STOP);
    fs::rename(dir.path("run"), dir.path("moved")).unwrap();
    signal(&trainer, Signal::CONT);
    says(&trainer.ends(1), &["run was moved or deleted", "--out"]);
    dir.resumes("noughts.toml", "moved");

    let mut trainer = dir.spawn(&format!("{TRAIN_1H} --set storage.save_every=1h"));
    trainer.wait_for(|| logged_rounds(&dir) >= 3);
    let model = dir.model("other");
    signal(&trainer, Signal::STOP);
    fs::rename(dir.path("run"), dir.path("gone")).unwrap();
    fs::rename(dir.path("other"), dir.path("run")).unwrap();
    signal(&trainer, Signal::CONT);
    says(&trainer.ends(1), &["run was moved or deleted"]);
    assert!(dir.model("run") == model);
    assert_eq!(dir.latest("run", "games"), 400.0);
}

#[test]
fn sample_games_that_cannot_be_written_cost_one_warning() {
    let dir = TestDir::with_run();
    fs::remove_file(dir.path("run/games.pdn")).unwrap();
    fs::create_dir(dir.path("run/games.pdn")).unwrap();
    let (_, log) = dir.run(EXTEND, 0);
    assert_eq!(log.matches("cannot write run/games.pdn").count(), 1, "{log}");
}
