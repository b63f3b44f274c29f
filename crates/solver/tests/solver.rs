//! The solver as its users see it.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;

use crownhead_rules::draughts::Variant;
use crownhead_rules::other_games::{FoxAndGeese, InARow};
use crownhead_rules::{AnyGame, Game, History, Outcome, Random, Side, fen, with_game};
use crownhead_solver::{Exact, Solver};

fn english() -> AnyGame {
    AnyGame::named("english").unwrap()
}

fn cached<G: Game>(game: &G) -> Solver<G> {
    static TABLES: Mutex<()> = Mutex::new(());
    let _one_at_a_time = TABLES.lock();
    Solver::with_cache(game, Some(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("solver"))).unwrap()
}

/// Checks the classic English endgame known as First Position.
fn check_first_position(cache: &Path) {
    with_game!(&english(), game => {
        let solver = Solver::with_cache(game, Some(cache)).unwrap();
        let value = |text| solver.value(&fen::read(game, text).unwrap());
        assert_eq!(value("W:WK19,K23:B12,K28"), Some(Exact::Win(61)));
        assert_eq!(value("B:WK19,K23:B12,K28"), Some(Exact::Draw));
    });
}

/// Plays best moves for both sides under all the rules, and returns the result and the plies.
fn play_out<G: Game>(game: &G, solver: &Solver<G>, start: G::Position) -> (Outcome, usize) {
    let mut history = History::new(game, start);
    let mut random = Random::new(game.key(&start));
    loop {
        if let Some(outcome) = history.outcome(game) {
            return (outcome, history.moves().len());
        }
        history.play(game, random.pick(&solver.best_moves(history.position()).unwrap()));
    }
}

#[test]
fn tic_tac_toe_is_a_draw_and_only_the_centre_answers_a_corner() {
    let game = InARow::tic_tac_toe();
    let solver = Solver::with_cache(&game, None).unwrap();
    assert!(solver.tables().is_none());
    assert_eq!(solver.best_moves(&game.start()).unwrap().len(), 9);
    assert_eq!(play_out(&game, &solver, game.start()), (Outcome::Draw, 9));

    let corner = fen::read(&game, "W:W:Ba1").unwrap();
    let replies = solver.best_moves(&corner).unwrap();
    let after: Vec<_> =
        replies.iter().map(|&m| fen::write(&game, &game.play(&corner, m))).collect();
    assert_eq!(after, ["B:Wb2:Ba1"]);

    let unreachable = fen::read(&game, "W:Wa1,b1,a2:B").unwrap();
    assert_eq!(solver.value(&unreachable), Some(Exact::Win(1)));
}

#[test]
fn the_geese_win_all_eight_starts() {
    let game = FoxAndGeese::default();
    let solver = Solver::with_cache(&game, None).unwrap();
    assert_eq!(game.starts().len(), 8);
    for start in game.starts() {
        let fox_starts = game.to_move(&start) == FoxAndGeese::FOX;
        let (value, plies) = if fox_starts { (Exact::Loss(44), 44) } else { (Exact::Win(43), 43) };
        assert_eq!(solver.value(&start), Some(value));
        assert_eq!(play_out(&game, &solver, start), (Outcome::Win(FoxAndGeese::GEESE), plies));
    }
}

#[test]
fn other_games_and_variants_have_no_solver() {
    let variant = Variant { flying_kings: Some(true), ..Variant::new("english") };
    let named = ["giveaway", "italian", "goban", "pyramids"].map(|n| AnyGame::named(n).unwrap());
    for game in named.iter().chain([&AnyGame::from_variant(&variant).unwrap()]) {
        with_game!(game, game => assert!(Solver::with_cache(game, None).is_none()));
    }
}

#[test]
fn five_pieces_are_too_many() {
    with_game!(&english(), game => {
        let solver = cached(game);
        assert!(solver.tables().is_some());
        for position in [game.start(), fen::read(game, "B:W18,30,31:B1,15").unwrap()] {
            assert_eq!((solver.value(&position), solver.best_moves(&position)), (None, None));
        }
        let over = fen::read(game, "W:W:B1,2,3").unwrap();
        assert_eq!(solver.value(&over), Some(Exact::Loss(0)));
        assert_eq!(solver.best_moves(&over), Some(Vec::new()));
    });
}

#[test]
fn sampled_wins_are_won_on_the_very_ply() {
    with_game!(&english(), game => {
        let solver = cached(game);
        let wins = solver.won_endgames(3..=4, 20.., 300, &mut Random::new(1));
        assert_eq!(wins.len(), 300);
        assert_eq!(wins, solver.won_endgames(3..=4, 20.., 300, &mut Random::new(1)));
        assert!(Side::BOTH.iter().all(|&side| wins.iter().any(|win| game.to_move(win) == side)));
        for win in wins {
            let Some(Exact::Win(plies @ 20..)) = solver.value(&win) else { panic!("{win:?}") };
            let expected = (Outcome::Win(game.to_move(&win)), usize::from(plies));
            assert_eq!(play_out(game, &solver, win), expected);
        }
    });
}

#[test]
fn a_sample_of_more_than_there_are_has_each_once() {
    with_game!(&english(), game => {
        let wins = cached(game).won_endgames(2..=2, .., 1000, &mut Random::new(2));
        let distinct: HashSet<u64> = wins.iter().map(|win| game.key(win)).collect();
        assert_eq!((wins.len(), distinct.len()), (716, 716));
    });
}

#[test]
fn a_cache_that_cannot_be_written_is_no_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    check_first_position(&file.path().join("under a file"));
}
