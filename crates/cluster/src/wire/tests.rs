//! Pins the bytes of every message, and checks that damaged ones are refused.

use std::fmt::Debug;

use super::*;

// The fields of these values differ, so that swapping two fields changes the bytes.
fn id() -> JobId {
    JobId { run: "run".to_owned(), trainer: 1 << 40, round: 300, job: 3, model: 70_000 }
}

fn request(root: &str) -> JobRequest {
    let job = r#"{"seed": 5, "games": 6,
        "search": {
            "root": "ROOT", "simulations": 7, "deepening": 0.5, "exploration": 1.5,
            "first_play_reduction": 2.5, "discount": 3.5, "minimax_share": 12.5, "inner_nodes": 15,
            "candidates": 13, "value_scale": 9.5,
            "noise_alpha": 10.5, "noise_share": 11.5
        },
        "settings": {
            "job_games": 14, "batch_games": 12, "opening_plies": 9, "branch_share": 4.5,
            "endgame_share": 5.5, "most_lopsided": 6.5, "exploring_plies": 8, "settled_chance": 7.5,
            "settled_plies": 10, "played_out_share": 8.5, "longest_game": 11
        }
    }"#;
    let job = serde_json::from_str(&job.replace("ROOT", root)).unwrap();
    JobRequest { id: id(), job, is_early: true }
}

fn result() -> JobResult {
    let output = r#"{
        "games": [
            {"start": "W:W22:B9", "outcome": {"Win": "white"}, "cut_short": true, "plies": [
                {"played": 2, "search": {"policy": [3, 255], "packed_search_wdl": [4, 5], "packed_network_wdl": [6, 700],
                    "inner_nodes": [{"line": [12, 13], "packed_wdl": [14, 15]}]}},
                {"played": 8, "search": null}
            ]},
            {"start": null, "outcome": {"Win": "black"}, "cut_short": false, "plies": []},
            {"start": null, "outcome": "Draw", "cut_short": false, "plies": []}
        ],
        "counts": {"searches": 9, "simulations": 10, "entropy": 1.5}
    }"#;
    JobResult { busy_microseconds: 11, output: serde_json::from_str(output).unwrap() }
}

/// The bytes are those of format 4. If they change, raise `FORMAT`.
#[track_caller]
fn assert_pinned<T: WireMessage + Debug + PartialEq>(message: &T, released: &str) {
    let sealed = seal(message);
    assert_eq!(sealed.iter().map(|byte| format!("{byte:02x}")).collect::<String>(), released);
    assert_eq!(open::<T>(&sealed).as_ref(), Ok(message));
}

#[test]
fn a_job_is_sent_as_it_was() {
    assert_pinned(
        &request("gumbel"),
        "4352574e4f524452040000000372756efd0000000000010000fb2c0103fc70110100050600070000\
         003f0000c03f0000204000006040000048410f0d0000184100002841000038410e0c090000904000\
         00b0400000d040080000f0400a000008410b01d00edabb",
    );
    assert_pinned(
        &request("puct"),
        "4352574e4f524452040000000372756efd0000000000010000fb2c0103fc70110100050601070000\
         003f0000c03f0000204000006040000048410f0d0000184100002841000038410e0c090000904000\
         00b0400000d040080000f0400a000008410b010c6469eb",
    );
}

#[test]
fn games_are_sent_as_they_were() {
    let part = result().parts(&id(), 12, 1000).remove(0);
    assert_pinned(
        &part,
        "4352574e50415254040000000372756efd0000000000010000fb2c0103fc701101000c0036360b03\
         0108573a5732323a42390202010203ff040506fbbc0201020c0d0e0f080000010100000000000000\
         0100090a000000000000f83fa001e6bf",
    );
    assert_eq!(decode(&part.bytes), Ok(result()));
}

#[test]
fn the_small_messages_are_sent_as_they_were() {
    let heartbeat = WorkerHeartbeat {
        worker: 2,
        name: "ann".to_owned(),
        threads: 3,
        program: "0.1.0".to_owned(),
        is_leaving: true,
    };
    assert_pinned(&heartbeat, "4352574e47524554040000000203616e6e0305302e312e30017335aa20");
    for (stage, released) in [
        (RunStage::Training, "4352574e42554c4c0400000007006767abc2"),
        (RunStage::Stopped, "4352574e42554c4c040000000701f157acb5"),
        (RunStage::Finished, "4352574e42554c4c0400000007024b06a52c"),
    ] {
        assert_pinned(&TrainerHeartbeat { trainer: 7, stage }, released);
    }
    assert_pinned(
        &Rejection { worker: 2, reason: "why".to_owned() },
        "4352574e52454655040000000203776879894c7c57",
    );
}

#[test]
fn a_message_comes_back_whole_or_not_at_all() {
    let sealed = seal(&request("gumbel"));
    assert_eq!(open(&sealed), Ok(request("gumbel")));
    assert!(matches!(open::<ResultPart>(&sealed), Err(WireError::Malformed(_))));
    for index in 0..sealed.len() {
        let mut flipped = sealed.clone();
        flipped[index] ^= 1;
        for damaged in [&flipped, &sealed[..index]] {
            assert!(matches!(open::<JobRequest>(damaged), Err(WireError::Malformed(_))), "{index}");
        }
    }
}

#[test]
fn another_format_is_named() {
    let bytes = envelope::seal(JobRequest::KIND, 1, b"anything".into());
    assert_eq!(open::<JobRequest>(&bytes), Err(WireError::Format(1)));
}

#[test]
fn a_length_that_lies_takes_no_memory() {
    let endless = [&[0, 253][..], &[0xff; 7], &[0x7f]].concat();
    assert!(decode::<JobResult>(&endless).is_err());
    assert!(decode::<WorkerHeartbeat>(&endless).is_err());
}
