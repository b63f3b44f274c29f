//! Any bytes are read or refused, and a game that was read is written so that it reads back.

#![no_main]

use std::sync::LazyLock;

use crownhead_fuzz::pick_game;
use crownhead_pdn::{Checker, GameTexts, GameTree, Reader};
use crownhead_rules::{Game, with_game};

static CHECKER: LazyLock<Checker> = LazyLock::new(Checker::detecting);

fn reads_back<G: Game>(game: &G, tree: &GameTree<G>) {
    let text = tree.to_pdn(game);
    let again: Vec<_> = Reader::new(text.as_bytes()).replayed(game).collect();
    let [Ok(again)] = &again[..] else { panic!("does not read back as one game:\n{text}") };
    assert_eq!(again.main_line(game).positions(), tree.main_line(game).positions());
    assert_eq!(again.result, tree.result);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((any, file)) = pick_game(input) else { return };
    let mut checker = CHECKER.clone();
    for transcript in checker.survey(Reader::new(file).take(8)).flatten() {
        let _ = checker.check(&transcript);
        with_game!(any, game => transcript.replay(game).iter().for_each(|it| reads_back(game, it)));
    }
    Reader::new(file).by_lines().for_each(drop);
    GameTexts::new(file).for_each(drop);
});
