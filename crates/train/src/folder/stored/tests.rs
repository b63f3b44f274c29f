//! Tests that the files of old releases convert to the newest formats without loss.

use std::fs;
use std::path::PathBuf;

use crownhead_net::InputVersion;
use crownhead_rules::other_games::InARow;

use super::*;
use crate::folder::files;

/// The files with this extension that release 0.1.0 wrote.
fn released(extension: &str) -> Vec<PathBuf> {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/v1");
    let of_run = |run| files::entries(&fixtures.join(run).join("state")).unwrap();
    let mut paths = ["tic-tac-toe", "six", "resnet", "timed"].map(of_run).concat();
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    assert!(paths.len() >= 4);
    paths
}

fn state_in(bytes: &[u8]) -> RunState {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    read_state(file.path()).ok().unwrap()
}

#[test]
fn released_shards_go_whole_into_the_newest_version() {
    for path in released("games") {
        let shard = Shard { move_digest: Some(7), ..read_shard(&path).ok().unwrap() };
        assert!(
            envelope::seal(SHARD, 1, binary::encode(&v1::ShardV1::from_current(&shard)))
                == fs::read(&path).unwrap()
        );
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, shard_bytes(&shard)).unwrap();
        let again = read_shard(file.path()).ok().unwrap();
        assert!(again.games == shard.games && again.move_digest == Some(7), "{path:?}");
    }
}

#[test]
fn a_state_of_version_1_goes_whole_into_the_newest_with_later_inputs() {
    for path in released("state") {
        let mut state = state_in(&fs::read(&path).unwrap());
        let version = InputVersion::new(3).unwrap();
        state.averaged.layout.version = version;
        state.learner.weights.layout.version = version;
        let bytes = state_bytes(&state, &InARow::tic_tac_toe());
        assert_eq!(envelope::open(STATE, &bytes).unwrap().version, 3);
        assert!(state_in(&bytes) == state, "{path:?}");
    }
}

#[test]
fn every_chance_is_stored_exactly() {
    let search = |it: u16| serde_json::json!({ "policy": [255], "packed_search_wdl": [it, 0], "packed_network_wdl": [0, it], "inner_nodes": [{ "line": [it], "packed_wdl": [it, 1] }] });
    let ply = |it| serde_json::json!({ "played": 0, "search": search(it) });
    let plies: Vec<_> = (0..=u16::MAX).map(ply).collect();
    let game = serde_json::json!({ "plies": plies, "outcome": "Draw", "cut_short": true });
    let shard =
        Shard { round: 1, games: vec![serde_json::from_value(game).unwrap()], move_digest: None };
    assert!(v3::ShardV3::from_current(&shard).into_current().games == shard.games);
}
