//! Signals, and disks that fail.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::desk::{BINARY, Desk, EXTEND, Running, finish, says, snapshot};

const TRAIN_ON: &str = "train noughts.toml --out run --time 1h";
const NOBODY: u32 = 65534;

fn signal(trainer: &Running, signal: Signal) {
    kill_process(Pid::from_child(&trainer.child), signal).unwrap();
}

fn logged_rounds(desk: &Desk) -> usize {
    fs::read_to_string(desk.path("run/metrics.jsonl")).map_or(0, |text| text.lines().count())
}

#[test]
fn a_signal_saves_the_run_and_the_same_command_finishes_it() {
    let train = "train english.toml --games 600 --out run --set storage.save_every=1h";
    let (desk, calm) = (Desk::new(), Desk::new());
    for stop in [Signal::INT, Signal::TERM] {
        let (mut trainer, rounds) = (desk.spawn(train), logged_rounds(&desk));
        trainer.wait_for(|| logged_rounds(&desk) >= rounds + 3);
        signal(&trainer, stop);
        says(&trainer.ends(0), &["Stopped and saved"]);
        assert_eq!(desk.saved_round("run"), Some(desk.metrics("run").len() as u64));
    }
    desk.run(train, 0);
    calm.run(train, 0);
    assert!(desk.model("run") == calm.model("run"));
}

#[test]
fn a_second_signal_ends_a_save_that_hangs() {
    let desk = Desk::new();
    let mut trainer = desk.spawn(&format!("{TRAIN_ON} --set storage.save_every=1h"));
    trainer.wait_for(|| logged_rounds(&desk) >= 3);
    // Opening a pipe that nobody reads never returns.
    finish(desk.prepare(Command::new("mkfifo"), "run/model.safetensors.unfinished"), 0);
    signal(&trainer, Signal::TERM);
    trainer.wait_for(|| desk.saved_round("run") > Some(0));
    signal(&trainer, Signal::INT);
    trainer.ends(130);
    desk.resumes("noughts.toml --set storage.save_every=0", "run");
}

#[test]
fn time_does_not_count_while_the_run_is_suspended() {
    let (desk, start) = (Desk::new(), Instant::now());
    let mut trainer = desk.spawn(TRAIN_ON);
    trainer.wait_for(|| logged_rounds(&desk) >= 1);
    signal(&trainer, Signal::STOP);
    std::thread::sleep(Duration::from_secs(3));
    let rounds = logged_rounds(&desk);
    signal(&trainer, Signal::CONT);
    trainer.wait_for(|| logged_rounds(&desk) >= rounds + 3);
    signal(&trainer, Signal::TERM);
    trainer.ends(0);
    assert!(desk.latest("run", "seconds") < start.elapsed().as_secs_f64() - 1.5);
}

#[test]
fn a_file_size_limit_ends_the_run_with_its_state_intact() {
    let desk = Desk::with_run();
    // A first state has no optimiser yet, so it fits and the next does not.
    let state = desk.files("run/state", "state").pop().unwrap();
    let kilobytes = state.metadata().unwrap().len() / 1024 * 9 / 10;
    let limited = |arguments| {
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!(r#"ulimit -f {kilobytes}; exec "$0" "$@""#), BINARY]);
        let (_, log) = finish(desk.prepare(shell, arguments), 1);
        says(&log, &["cannot write", ".state: File too large", "intact"]);
    };
    let before = snapshot(&desk.path("run"));
    limited(EXTEND);
    assert!(before == snapshot(&desk.path("run")));

    limited("train noughts.toml --out new --games 400");
    desk.run("train noughts.toml --out new --games 400", 0);
    assert!(desk.model("new") == desk.model("run"));
    assert_eq!(desk.metrics("new").len(), desk.metrics("run").len());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_ends_the_run_with_its_state_intact() {
    let desk = Desk::new();
    let mut trainer = desk.spawn(TRAIN_ON);
    trainer.wait_for(|| logged_rounds(&desk) >= 3);
    let next_write = desk.path("run/model.safetensors.unfinished");
    trainer.wait_for(|| std::os::unix::fs::symlink("/dev/full", &next_write).is_ok());
    says(&trainer.ends(1), &["cannot write run/model.safetensors: No space left", "intact"]);
    desk.resumes("noughts.toml", "run");
}

/// Permissions do not bind root, so for root the trainer runs as nobody, from a copy within reach.
fn unprivileged(desk: &Desk, arguments: &str) -> Command {
    if desk.path(".").metadata().unwrap().uid() != 0 {
        return desk.prepare(Command::new(BINARY), arguments);
    }
    permit(desk, ".", 0o777);
    permit(desk, "noughts.toml", 0o644);
    // A file that this process had open for writing could not be run while another thread forks.
    let mut copy = Command::new("cp");
    copy.arg(BINARY);
    finish(desk.prepare(copy, "crownhead"), 0);
    permit(desk, "crownhead", 0o755);
    let mut command = Command::new(desk.path("crownhead"));
    command.uid(NOBODY).gid(NOBODY);
    desk.prepare(command, arguments)
}

fn permit(desk: &Desk, name: impl AsRef<std::path::Path>, mode: u32) {
    fs::set_permissions(desk.path(name), Permissions::from_mode(mode)).unwrap();
}

#[test]
fn a_folder_that_turns_read_only_ends_the_run_with_its_state_intact() {
    let desk = Desk::new();
    let mut trainer = Running::start(unprivileged(&desk, TRAIN_ON));
    trainer.wait_for(|| logged_rounds(&desk) >= 3);
    permit(&desk, "run/state", 0o555);
    says(&trainer.ends(1), &["run/state", "Permission denied", "intact"]);
    says(&finish(unprivileged(&desk, TRAIN_ON), 1).1, &["run/state", "Permission denied"]);
    permit(&desk, "run/state", 0o755);

    // A state that merely cannot be opened is not taken for a damaged one, and removed.
    let newest = desk.files("run/state", "state").pop().unwrap();
    permit(&desk, &newest, 0o000);
    says(&finish(unprivileged(&desk, TRAIN_ON), 1).1, &["cannot read", "Permission denied"]);
    permit(&desk, &newest, 0o644);
    desk.resumes("noughts.toml", "run");
}

#[test]
fn a_run_whose_folder_is_moved_leaves_the_next_run_there_alone() {
    let desk = Desk::with_run();
    fs::rename(desk.path("run"), desk.path("other")).unwrap();
    let mut trainer = desk.spawn(TRAIN_ON);
    trainer.wait_for(|| logged_rounds(&desk) >= 3);
    signal(&trainer, Signal::STOP);
    fs::rename(desk.path("run"), desk.path("moved")).unwrap();
    signal(&trainer, Signal::CONT);
    says(&trainer.ends(1), &["run was moved or deleted", "--out"]);
    desk.resumes("noughts.toml", "moved");

    let mut trainer = desk.spawn(&format!("{TRAIN_ON} --set storage.save_every=1h"));
    trainer.wait_for(|| logged_rounds(&desk) >= 3);
    let model = desk.model("other");
    signal(&trainer, Signal::STOP);
    fs::rename(desk.path("run"), desk.path("gone")).unwrap();
    fs::rename(desk.path("other"), desk.path("run")).unwrap();
    signal(&trainer, Signal::CONT);
    says(&trainer.ends(1), &["run was moved or deleted"]);
    assert!(desk.model("run") == model);
    assert_eq!(desk.latest("run", "games"), 400.0);
}

#[test]
fn sample_games_that_cannot_be_written_cost_one_warning() {
    let desk = Desk::with_run();
    fs::remove_file(desk.path("run/games.pdn")).unwrap();
    fs::create_dir(desk.path("run/games.pdn")).unwrap();
    let (_, log) = desk.run(EXTEND, 0);
    assert_eq!(log.matches("cannot write run/games.pdn").count(), 1, "{log}");
}
