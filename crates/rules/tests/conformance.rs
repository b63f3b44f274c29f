//! Seeded properties of every game, and of the variants that a `[rules]` table can make.

use crownhead_rules::draughts::{CapturePriority, Crowning, Goal, MenCapture, Variant};
use crownhead_rules::{AnyGame, GAMES, Game, conformance, fen, notation, with_game};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

#[test]
fn every_game_conforms() {
    for entry in GAMES {
        let any = AnyGame::named(entry.name).unwrap();
        assert_eq!(any.name(), entry.name);
        with_game!(&any, game => conformance::check(game, 20, 1)).unwrap();
    }
}

prop_compose! {
    fn variants()(
        base in select(&GAMES[..14]),
        size in 6..=12u8,
        men_capture in select(&[MenCapture::Forward, MenCapture::AllDirections][..]),
        flying_kings in any::<bool>(),
        compulsory_capture in any::<bool>(),
        priority in select(&[CapturePriority::Any, CapturePriority::Italian, CapturePriority::Frisian][..]),
        crowning in select(&[Crowning::Stops, Crowning::Continues, Crowning::AtEnd][..]),
        goal in select(&[Goal::Ordinary, Goal::GiveAway][..]),
    ) -> Variant {
        Variant {
            size: Some(size),
            men_capture: Some(men_capture),
            flying_kings: Some(flying_kings),
            capture_priority: Some(priority),
            crowning_in_capture: Some(crowning),
            goal: Some(goal),
            compulsory_capture: Some(compulsory_capture),
            ..Variant::new(base.name)
        }
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_variant_conforms(variant in variants(), seed: u64) {
        let any = AnyGame::from_variant(&variant).unwrap();
        prop_assert_eq!(&AnyGame::from_variant(any.variant().unwrap()).unwrap(), &any);
        prop_assert_eq!(with_game!(&any, game => conformance::check(game, 2, seed)), Ok(()));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn text_is_read_or_refused(entry in select(GAMES), text in "([WB?]:W)?[0-9a-lKx:,é .WB-]{0,24}") {
        with_game!(&AnyGame::named(entry.name).unwrap(), game => {
            if let Ok(position) = fen::read(game, &text) {
                prop_assert_eq!(fen::read(game, &fen::write(game, &position)), Ok(position));
            }
            if let Ok(played) = notation::read(game, &game.start(), &text) {
                prop_assert!(game.moves(&game.start()).contains(&played));
            }
        });
    }
}
