//! Stored files that are cut short, have a bit flipped, or come from a later release.

use std::fs;

use crate::common::{TestDir, says};
use crate::test_dir::EXTEND;

const DAMAGE: [fn(&mut Vec<u8>); 4] = [
    |bytes| bytes.truncate(bytes.len() / 2),
    |bytes| *bytes.iter_mut().nth_back(100).unwrap() ^= 1,
    |bytes| bytes[8] ^= 2,
    Vec::clear,
];

/// Gives a state or a shard a later version, and the checksum that goes with it.
fn make_newer(bytes: &mut Vec<u8>) {
    bytes[8] += 100;
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(bytes).to_le_bytes());
}

#[test]
fn a_damaged_state_falls_back_to_the_one_before() {
    let dir = TestDir::with_run();
    let (model, rounds) = (dir.model("run"), dir.metrics("run").len());
    for damage in DAMAGE {
        let newest = dir.files("run/state", "state").pop().unwrap();
        dir.edit(&newest, damage);
        let (_, log) = dir.run("train noughts.toml --out run --games 400", 0);
        let name = newest.file_name().unwrap().to_str().unwrap();
        let going_back = format!("going back to the state of round {}", rounds - 1);
        says(&log, &[&format!("{name} is damaged"), &going_back]);
        assert_eq!(log.matches("warning").count(), 1, "{log}");
        assert!(dir.model("run") == model && dir.metrics("run").len() == rounds);
    }
}

#[test]
fn a_run_with_no_sound_state_is_left_alone_and_its_model_starts_another() {
    let dir = TestDir::with_run();
    dir.files("run/state", "state").iter().for_each(|state| dir.edit(state, DAMAGE[1]));
    dir.refuses(EXTEND, &["no earlier state is left", "run.start_from"]);
    dir.run("train noughts.toml --out second --games 50 --set run.start_from=run", 0);
}

#[test]
fn a_damaged_or_missing_shard_costs_only_its_games() {
    let dir = TestDir::with_run();
    let mut shards = dir.files("run/state", "games");
    dir.edit(shards.pop().unwrap(), DAMAGE[1]);
    fs::remove_file(shards.pop().unwrap()).unwrap();
    let (_, log) = dir.run(EXTEND, 0);
    says(&log, &["games is damaged", "games is missing", "going on without its games"]);
    assert_eq!(dir.latest("run", "games"), 600.0);
    dir.resumes("noughts.toml", "run");
}

#[test]
fn files_of_a_newer_format_are_refused_and_kept() {
    for extension in ["state", "games"] {
        let dir = TestDir::with_run();
        dir.edit(dir.files("run/state", extension).pop().unwrap(), make_newer);
        dir.refuses(EXTEND, &[&format!(".{extension} has format"), "update Crownhead"]);
    }
}

#[test]
fn whole_files_of_another_layout_are_refused_and_kept() {
    for (extension, growth) in [("state", 1), ("games", -1)] {
        let dir = TestDir::with_run();
        dir.edit(dir.files("run/state", extension).pop().unwrap(), |bytes| {
            bytes.resize((bytes.len() - 4).strict_add_signed(growth), 0);
            bytes.extend(crc32fast::hash(bytes).to_le_bytes());
        });
        dir.refuses(EXTEND, &[&format!(".{extension} is whole, but not laid out")]);
    }
}

#[test]
fn a_torn_log_and_a_lost_model_are_made_good() {
    let dir = TestDir::with_run();
    let (model, metrics) = (dir.model("run"), dir.metrics("run"));
    dir.edit("run/metrics.jsonl", |bytes| bytes.truncate(bytes.len() - 20));
    dir.edit("run/model.safetensors", DAMAGE[0]);
    dir.run("train noughts.toml --out run --games 400", 0);
    assert!(dir.model("run") == model && dir.metrics("run") == metrics);
}

#[test]
fn a_damaged_foreign_or_newer_model_is_refused_by_name() {
    let dir = TestDir::with_run();
    let refuses = |change: &dyn Fn(&mut Vec<u8>), words: &str| {
        dir.write("bad.safetensors", dir.model("run"));
        dir.edit("bad.safetensors", change);
        let start = "train noughts.toml --set run.start_from=bad.safetensors";
        for command in [start, "eval bad.safetensors random"] {
            dir.refuses(command, &["bad.safetensors", words]);
        }
    };
    refuses(&DAMAGE[0], "damaged");
    refuses(&DAMAGE[1], "damaged");
    // This header claims to be an exabyte long.
    refuses(&|bytes| bytes[7] = 0x10, "not a Crownhead model");
    let make_newer = |bytes: &mut Vec<u8>| {
        let key = br#"format\":"#;
        let at = bytes.windows(key.len()).position(|window| window == key).unwrap();
        bytes[at + key.len()] = b'9';
    };
    refuses(&make_newer, "update Crownhead");
}

#[test]
fn the_tensorboard_events_that_a_kill_left_out_are_made_good() {
    let dir = TestDir::with_run();
    let files = || fs::read_dir(dir.path("run/tensorboard")).unwrap().map(|it| it.unwrap().path());
    let tag = b"learner_busy";
    let count = |path| fs::read(path).unwrap().windows(tag.len()).filter(|it| it == tag).count();
    let rounds = dir.metrics("run").len();
    let events = files().next().unwrap();
    // The cut leaves five events and too little of the sixth to hold a tag that would be counted.
    dir.edit(&events, |bytes| {
        let length =
            |at: usize| 16 + u64::from_le_bytes(*bytes[at..].first_chunk().unwrap()) as usize;
        let end = (0..5).fold(0, |at, _| at + length(at));
        bytes.truncate(end + 5);
    });
    assert!(count(events) < rounds);
    for _ in 0..2 {
        dir.run("train noughts.toml --out run", 0);
        assert_eq!(files().map(count).sum::<usize>(), rounds);
    }
}
