//! The first line is a FEN and the others are moves. What is accepted is legal, and reads back.

#![no_main]

use crownhead_fuzz::pick_game;
use crownhead_rules::{Game, fen, notation, with_game};

fn play<G: Game>(game: &G, text: &str) {
    let mut lines = text.lines();
    let first = lines.next().unwrap_or_default();
    let read = fen::read(game, first).inspect(|_| fen::check_syntax(first).unwrap());
    let mut position = read.unwrap_or(game.start());
    assert_eq!(fen::read(game, &fen::write_for_file(game, &position)), Ok(position));
    for line in lines {
        let Ok(played) = notation::read(game, &position, line) else { continue };
        assert!(game.moves(&position).contains(&played));
        let name = notation::write(game, &position, played);
        assert_eq!(notation::read(game, &position, &name), Ok(played));
        position = game.play(&position, played);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((any, text)) = pick_game(input) else { return };
    with_game!(any, game => play(game, &String::from_utf8_lossy(text)));
});
