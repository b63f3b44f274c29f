//! Reading and writing Hub's lines, levels, positions and moves.

use std::time::Duration;

use crownhead_protocols::{Dialect, HubLevel, HubLine};
use crownhead_rules::{AnyGame, GAMES, Game, History, Random, fen, notation, with_game};
use proptest::prelude::*;

fn level(text: &str) -> HubLevel {
    HubLevel::from_line(&text.parse().unwrap()).unwrap()
}

#[test]
fn a_line_has_pairs_flags_and_quoted_values() {
    let line: HubLine = " go  think a=1 b = \"x = y\"\tc=\"\"\r".parse().unwrap();
    assert_eq!(line.command(), "go");
    assert!(line.has("think") && !line.has("ponder"));
    assert_eq!([line.get("a"), line.get("b"), line.get("c")], [Some("1"), Some("x = y"), Some("")]);
    assert_eq!(line.to_string(), r#"go think a=1 b="x = y" c="""#);
}

#[test]
fn a_line_past_a_limit_or_with_an_open_quote_is_refused() {
    let cause = |text: String| text.parse::<HubLine>().unwrap_err().to_string();
    assert!(cause("x".repeat(HubLine::MAX_BYTES + 1)).contains("1048576 bytes"));
    assert!(cause("go ".repeat(HubLine::MAX_FIELDS + 2)).contains("256 pairs"));
    assert!(cause("pos moves=\"1-2".to_owned()).contains("`moves` has no closing quote"));
}

#[test]
fn every_form_of_level_is_read_as_it_is_written() {
    let forms = ["depth=7", "nodes=900", "move-time=0.02", "moves=9 time=60 inc=0.5", "infinite"];
    for form in forms.map(|form| format!("level {form}")) {
        assert_eq!(level(&form).to_line().to_string(), form);
    }
    for form in ["level", "level depth=deep", "level time=nan", "level move-time"] {
        assert!(HubLevel::from_line(&form.parse().unwrap()).is_err(), "{form}");
    }
}

#[test]
fn a_clock_is_shared_out_and_never_runs_down() {
    let time = |text| level(text).thinking_time().unwrap().as_secs_f64();
    assert_eq!(time("level time=60"), 2.0);
    assert_eq!(time("level moves=10 time=60 inc=1"), 7.0);
    assert!((0.5..1.0).contains(&time("level moves=1 time=1")));
    assert!((0.1..0.5).contains(&time("level time=-1.5 inc=2")));
    assert_eq!(level("level time=1e300 move-time=-1").thinking_time(), Some(Duration::ZERO));
    assert_eq!(level("level depth=3").thinking_time(), None);
}

#[test]
fn every_game_survives_the_wire_in_both_dialects() {
    for (entry, dialect) in
        GAMES.iter().flat_map(|entry| [(entry, Dialect::Standard), (entry, Dialect::Pydraughts)])
    {
        with_game!(&AnyGame::named(entry.name).unwrap(), game => {
            let mut random = Random::new(1);
            for _ in 0..5 {
                let mut history = History::new(game, game.start());
                while let Ok(moves) = history.turn(game) {
                    let text = dialect.write_position(game, history.position());
                    let read = dialect.read_position(game, &text).unwrap();
                    assert_eq!(fen::write(game, &read), fen::write(game, history.position()));
                    history.play(game, random.pick(&moves));
                }
                let line = dialect.write_history(game, &history).to_string().parse().unwrap();
                assert_eq!(dialect.read_history(game, &line).unwrap().positions(), history.positions());
            }
        });
    }
}

#[test]
fn a_capture_lists_its_victims_in_any_order() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let position = fen::read(game, "B:W6,7,14,15:B2").unwrap();
        let read = |text| Dialect::Standard.read_move(game, &position, text);
        let by_the_left = notation::read(game, &position, "2x9x18").unwrap();
        assert_eq!(Dialect::Standard.write_move(game, &position, by_the_left), "2x18x6x14");
        assert_eq!(read("02x18x14x06"), Ok(by_the_left));
        assert!(read("2x18").unwrap_err().to_string().contains("several captures"));
        assert!(read("2x9x18").unwrap_err().to_string().contains("not legal"));
    });
}

#[test]
fn pydraughts_turns_english_positions_and_counts_russian_moves_from_a1() {
    let spell = |name, start, text| {
        with_game!(&AnyGame::named(name).unwrap(), game => {
            let position = fen::read(game, start).unwrap();
            let played = notation::read(game, &position, text).unwrap();
            let dialect = Dialect::Pydraughts;
            (dialect.write_position(game, &position), dialect.write_move(game, &position, played))
        })
    };
    let between = "e".repeat(29);
    assert_eq!(spell("english", "B:WK32:B2", "2-6"), (format!("WB{between}we"), "2-6".to_owned()));
    assert_eq!(spell("russian", "W:W32:B2", "g1-h2"), (format!("Web{between}w"), "4-8".to_owned()));
}

proptest! {
    #[test]
    fn any_value_is_written_as_one_pair(value in ".*") {
        let line = HubLine::new("id").with("name", &value).flag("end");
        prop_assert_eq!(line.to_string().parse::<HubLine>(), Ok(line));
    }

    #[test]
    fn what_is_read_from_a_garbled_pos_line_is_a_game(text in "pos (pos=[WB][ewb]{31,33} )?moves=\"([0-9]{1,2}[-x ]){0,6}\"?") {
        with_game!(&AnyGame::named("english").unwrap(), game => {
            let read = text.parse().and_then(|line| Dialect::Standard.read_history(game, &line));
            if let Ok(history) = read {
                let line = Dialect::Standard.write_history(game, &history);
                let again = Dialect::Standard.read_history(game, &line).unwrap();
                prop_assert_eq!(again.positions(), history.positions());
            }
        });
    }
}
