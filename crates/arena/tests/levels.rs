//! Levels of play, and openings that are drawn at random.

use std::collections::HashSet;

use crownhead_arena::{Arena, Level, Openings, Player, PlayerSpec};
use crownhead_rules::other_games::InARow;
use crownhead_rules::{AnyGame, Game, History, Random, fen, notation, with_game};
use crownhead_search::{Limits, Playable, baseline};

/// The moves that the baseline plays at a level, over 400 seeds.
fn choices<G: Playable>(game: &G, position: &str, level: &str) -> Vec<String> {
    let history = History::new(game, fen::read(game, position).unwrap());
    let mut searcher = level.parse::<Level>().unwrap().handicap(game, baseline(game));
    let choose = |seed| {
        let result = searcher.search(&history, &Limits::depth(6), &mut Random::new(seed)).unwrap();
        assert_eq!(result.line[0], result.best);
        notation::write(game, history.position(), result.best)
    };
    (0..400).map(choose).collect()
}

#[test]
fn a_level_is_read_from_its_number_or_its_name() {
    for level in Level::all() {
        assert_eq!(level.number().to_string().parse(), Ok(level));
        assert_eq!(level.name().to_uppercase().parse(), Ok(level));
    }
    for text in ["alphabeta,level=0", "alphabeta,level=7", "alphabeta,level=hard"] {
        let refusal = text.parse::<PlayerSpec>().unwrap_err().to_string();
        assert!(refusal.contains("from 1 to 6, or one of beginner"), "{refusal}");
    }
    assert!("rollout,level=1".parse::<PlayerSpec>().is_err());
}

#[test]
fn a_blunder_is_rarer_than_a_sound_move_and_rarer_at_each_level() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        // Of Black's four moves, 14-18 alone gives a man away.
        let blunders = |level| {
            let played = choices(game, "B:W23,32:B1,14", level);
            played.iter().filter(|name| *name == "14-18").count()
        };
        let counts = ["beginner", "novice", "club", "master"].map(blunders);
        assert!(counts[0] < 400 / 8 && counts[0] > counts[1], "{counts:?}");
        assert_eq!(counts[2..], [0, 0]);
    });
}

#[test]
fn no_level_misses_a_move_that_ends_the_game() {
    for level in Level::all() {
        let played = choices(&InARow::tic_tac_toe(), "B:Wa2,b2:Ba1,b1", level.name());
        assert!(played.iter().all(|name| name == "c1"), "{level}");
    }
}

#[test]
fn a_level_is_an_option_of_a_player() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let [club, beginner] =
            ["alphabeta,level=club", "alphabeta,level=1"].map(|text| Player::parse(text, game).unwrap());
        let arena = Arena::new(game, Openings::generate(game, 10, 1));
        assert!(arena.play([&club, &beginner]).unwrap().score().low > 0.5);
    });
}

#[test]
fn a_games_name_is_its_bundled_model() {
    let spec: PlayerSpec = "Checkers,level=2".parse().unwrap();
    assert_eq!(spec.model().unwrap().game_name(), "english");
    let refusal = "englsh".parse::<PlayerSpec>().unwrap_err().to_string();
    assert!(refusal.contains("mean `english`?"), "{refusal}");
}

#[test]
fn a_drawn_opening_varies_and_gives_no_man_away() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let mut random = Random::new(1);
        let mut drawn = HashSet::new();
        for _ in 0..60 {
            let line = Openings::draw(game, game.start(), 3, &mut random).unwrap();
            let names = notation::write_line(game, &game.start(), line.moves());
            let result = baseline(game).search(&line, &Limits::depth(6), &mut random).unwrap();
            assert!(names.len() == 3 && result.value.abs() < 0.5, "{names:?}");
            drawn.insert(names);
        }
        assert!(drawn.len() > 40);
    });
}

#[test]
fn a_weaker_move_comes_with_its_own_value() {
    // Any move but c2 loses at once.
    let game = InARow::tic_tac_toe();
    let history = History::new(&game, fen::read(&game, "B:Wa2,b2:Ba1,c3").unwrap());
    let mut beginner = Level::all().next().unwrap().handicap(&game, baseline(&game));
    let mut blunders = 0;
    for seed in 0..100 {
        let result = beginner.search(&history, &Limits::default(), &mut Random::new(seed)).unwrap();
        if notation::write(&game, history.position(), result.best) != "c2" {
            blunders += 1;
            assert_eq!((result.value, result.proven_plies), (-1.0, Some(-2)));
        }
    }
    assert!(blunders > 0);
}
