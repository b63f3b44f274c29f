//! Any Hub line is read or refused, and its limits, position and moves read back in each dialect.

#![no_main]

use crownhead_fuzz::pick_game;
use crownhead_protocols::{Dialect, HubLevel, HubLine};
use crownhead_rules::{Game, with_game};

fn reads_back<G: Game>(game: &G, dialect: Dialect, line: &HubLine) {
    let Ok(history) = dialect.read_history(game, line) else { return };
    let again: HubLine = dialect.write_history(game, &history).to_string().parse().unwrap();
    assert_eq!(dialect.read_history(game, &again).unwrap().positions(), history.positions());
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((any, text)) = pick_game(input) else { return };
    let Ok(line) = String::from_utf8_lossy(text).parse::<HubLine>() else { return };
    if let Ok(level) = HubLevel::from_line(&line) {
        assert_eq!(level.thinking_time().is_some(), level.move_time.is_some() || line.has("time"));
        HubLevel::from_line(&level.to_line().to_string().parse().unwrap()).unwrap();
    }
    for dialect in [Dialect::Standard, Dialect::Pydraughts] {
        with_game!(any, game => reads_back(game, dialect, &line));
    }
});
