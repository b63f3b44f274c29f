//! Any bytes are read or refused, and a game that was read is written so that it reads back.

#![no_main]

use std::sync::{LazyLock, Mutex};

use crownhead_fuzz::pick_game;
use crownhead_pdn::{Checker, Reader, Record};
use crownhead_rules::{Game, with_game};

static CHECKER: LazyLock<Mutex<Checker>> = LazyLock::new(|| Checker::detecting().into());

fn reads_back<G: Game>(game: &G, record: &Record<G>) {
    let text = record.to_pdn(game);
    let again: Vec<_> = Reader::new(text.as_bytes()).records(game).collect();
    let [Ok(again)] = &again[..] else { panic!("does not read back as one game:\n{text}") };
    assert_eq!(again.history.positions(), record.history.positions());
    assert_eq!(again.result, record.result);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((any, file)) = pick_game(input) else { return };
    for transcript in Reader::new(file).flatten().take(8) {
        let _ = CHECKER.lock().unwrap().check(&transcript);
        with_game!(any, game => transcript.replay(game).iter().for_each(|r| reads_back(game, r)));
    }
});
