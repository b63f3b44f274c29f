//! Every search against positions whose results are known.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crownhead_net::{Inference, Model, Network, Wdl, Widths};
use crownhead_rules::draughts::Variant;
use crownhead_rules::other_games::InARow;
use crownhead_rules::{
    AnyGame, GAMES, Game, History, Outcome, Random, SearchHints, fen, notation, with_game,
};
use crownhead_search::mcts::{GumbelRoot, PuctParams, PuctRoot, Tree};
use crownhead_search::{Limits, Method, Playable, Searcher, baseline, network, rollout};

fn untrained<G: Playable>(game: &G) -> Arc<Network> {
    Arc::new(Network::new(&Model::untrained(game, Widths::default(), 1), game).unwrap())
}

fn searchers<G: Playable>(game: &G) -> [(&'static str, Box<dyn Searcher<G>>); 4] {
    [
        ("baseline", baseline(game)),
        ("rollout", rollout(game)),
        ("mcts", network(game, untrained(game), Method::Mcts)),
        ("alphabeta", network(game, untrained(game), Method::AlphaBeta)),
    ]
}

/// Plain minimax: 1 if the mover wins by force within `plies`, −1 for a loss, and otherwise 0.
fn forced<G: Game>(game: &G, position: &G::Position, plies: u32) -> i32 {
    let moves = game.moves(position);
    match game.final_outcome(position) {
        Outcome::Win(side) if moves.is_empty() => {
            if side == game.to_move(position) {
                1
            } else {
                -1
            }
        }
        _ if moves.is_empty() || plies == 0 => 0,
        _ => moves
            .iter()
            .map(|&played| -forced(game, &game.play(position, played), plies - 1))
            .max()
            .unwrap(),
    }
}

/// The game, the position, the one quickest move, and the plies to the win or the loss.
const KNOWN: &[(&str, &str, &str, i32)] = &[
    // The double jump takes both men, and the single jump does not.
    ("english", "B:W15,24:B10,11", "10x28", 1),
    // White gives up a man, and takes two with one move.
    ("english", "W:W23,24,28:B15,16", "24-19", 3),
    // Black must take, and loses both men.
    ("english", "B:W19,23,28:B15,16", "15x24", -2),
    ("giveaway", "W:W22:B15", "22-18", 2),
    ("tic-tac-toe", "B:Wb1,a3:Ba1,c1", "c3", 3),
];

#[test]
fn known_wins_and_losses_are_proven() {
    for &(name, position, best, plies) in KNOWN {
        with_game!(&AnyGame::named(name).unwrap(), game => {
            let history = History::new(game, fen::read(game, position).unwrap());
            let limits = Limits { thorough: true, ..Limits::simulations(20_000) };
            for (search, mut searcher) in searchers(game) {
                let result = searcher.search(&history, &limits, &mut Random::new(1)).unwrap();
                let found = (notation::write(game, history.position(), result.best), result.proven_plies);
                assert_eq!(found, (best.to_owned(), Some(plies)), "{search} in {position}");
                assert_eq!(result.value, plies.signum() as f32);
            }
        });
    }
}

/// Endgames that minimax decides within five plies and not within two, with their results.
fn decided_endgames<G: Game>(game: &G, count: usize) -> Vec<(History<G>, i32)> {
    let mut random = Random::new(4);
    let positions =
        std::iter::repeat_with(|| game.search_hints().random_endgame(&mut random).unwrap());
    let open = positions.filter(|it| game.moves(it).len() > 1 && forced(game, it, 2) == 0);
    let judged = open.map(|it| (History::new(game, it), forced(game, &it, 5)));
    judged.filter(|&(_, result)| result != 0).take(count).collect()
}

#[test]
fn every_search_agrees_with_minimax() {
    agree_with_minimax(&AnyGame::named("english").unwrap());
    agree_with_minimax(&with_optional_captures());
}

fn agree_with_minimax(any: &AnyGame) {
    with_game!(any, game => {
        let endgames = decided_endgames(game, 40);
        assert!([1, -1].iter().all(|result| endgames.iter().any(|endgame| endgame.1 == *result)));
        for (search, mut searcher) in searchers(game) {
            for (history, expected) in &endgames {
                searcher.new_game();
                let result = searcher.search(history, &Limits::simulations(200_000), &mut Random::new(1)).unwrap();
                let plies = result.proven_plies.unwrap_or(0);
                assert_eq!(plies.signum(), *expected, "{search} in {}", fen::write(game, history.position()));
                let after = game.play(history.position(), result.best);
                assert_eq!(forced(game, &after, plies.unsigned_abs() - 1), -expected);
            }
        }
    });
}

#[test]
fn a_search_that_is_cut_short_proves_no_false_loss() {
    let game = &InARow::tic_tac_toe();
    let mut random = Random::new(1);
    let mut proofs = 0;
    for _ in 0..20 {
        let mut history = History::new(game, game.start());
        for _ in 0..3 {
            history.play(game, random.pick(&game.moves(history.position())));
        }
        let is_lost = forced(game, history.position(), 6) < 0;
        for (search, mut searcher) in searchers(game) {
            for nodes in 1..300 {
                searcher.new_game();
                let limits = Limits { nodes: Some(nodes), ..Limits::default() };
                let result = searcher.search(&history, &limits, &mut random).unwrap();
                let proves_loss = result.proven_plies.is_some_and(|plies| plies < 0);
                assert!(is_lost || !proves_loss, "{search} at {nodes} nodes");
                proofs += usize::from(proves_loss);
            }
        }
    }
    assert!(proofs > 0);
}

#[test]
fn self_play_searches_teach_the_winning_move() {
    for &(name, position, best, _) in KNOWN.iter().filter(|known| known.3 > 0) {
        with_game!(&AnyGame::named(name).unwrap(), game => {
            let history = History::new(game, fen::read(game, position).unwrap());
            let mut inference = Inference::new(untrained(game));
            let mut random = Random::new(2);
            let mut tree = Tree::new(PuctParams::default());
            tree.set_root(game, &history, &mut inference, &mut random);
            let gumbel = GumbelRoot::default().search(&mut tree, game, &mut inference, &mut random, 400, false);
            tree.set_root(game, &history, &mut inference, &mut random);
            let puct = PuctRoot::default().search(&mut tree, game, &mut inference, &mut random, 400, false);
            for choice in [gumbel, puct] {
                let played = game.moves(history.position())[choice.played];
                assert_eq!(notation::write(game, history.position(), played), best);
                assert!(choice.policy[choice.played] > 0.45 && choice.chances.win > 0.98, "{choice:?}");
                assert!((choice.policy.iter().sum::<f32>() - 1.0).abs() < 1e-4);
            }
        });
    }
}

#[test]
fn a_side_that_is_losing_takes_a_repetition() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let mut history = History::new(game, fen::read(game, "W:WK29,K30,K31,K32:BK10").unwrap());
        for text in ["29-25", "10-6", "25-29"] {
            history.play(game, notation::read(game, history.position(), text).unwrap());
        }
        let result = baseline(game).search(&history, &Limits::depth(4), &mut Random::new(1)).unwrap();
        assert_eq!(notation::write(game, history.position(), result.best), "6-10");
        assert_eq!(result.value, 0.0);
    });
}

#[test]
fn kings_that_can_circle_for_ever_do_not_trap_a_search() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let history = History::new(game, fen::read(game, "W:WK32:BK1").unwrap());
        for (search, mut searcher) in searchers(game) {
            let result = searcher.search(&history, &Limits::simulations(30_000), &mut Random::new(1)).unwrap();
            assert!(result.nodes <= 30_010 && result.proven_plies.is_none(), "{search}");
        }
    });
}

#[test]
fn a_search_that_is_stopped_at_once_still_gives_a_legal_line() {
    let limits = Limits { stops: vec![Arc::new(AtomicBool::new(true))], ..Limits::default() };
    for entry in GAMES {
        with_game!(&AnyGame::named(entry.name).unwrap(), game => {
            for (search, mut searcher) in searchers(game) {
                let mut history = History::new(game, game.start());
                let result = searcher.search(&history, &limits, &mut Random::new(1)).unwrap();
                assert_eq!(result.line[0], result.best);
                for played in result.line {
                    assert!(game.moves(history.position()).contains(&played), "{search} in {}", entry.name);
                    history.play(game, played);
                }
            }
        });
    }
}

#[test]
fn a_draw_by_rule_is_a_draw_whatever_the_network_thinks() {
    let variant = Variant { draw_plies: Some(2), ..Variant::new("english") };
    with_game!(&AnyGame::from_variant(&variant).unwrap(), game => {
        let history = History::new(game, fen::read(game, "W:WK19,K23:BK1").unwrap());
        let mut searcher = network(game, untrained(game), Method::AlphaBeta);
        let result = searcher.search(&history, &Limits::depth(6), &mut Random::new(1)).unwrap();
        assert_eq!((result.line.len(), result.wdl), (2, Some(Wdl::DRAW)));
    });
}

fn with_optional_captures() -> AnyGame {
    let variant = Variant { compulsory_capture: Some(false), ..Variant::new("english") };
    AnyGame::from_variant(&variant).unwrap()
}

#[test]
fn an_optional_capture_is_seen_at_the_end_of_a_line() {
    with_game!(&with_optional_captures(), game => {
        // The step towards the centre is the better one, but loses the man.
        let history = History::new(game, fen::read(game, "B:W18,31,32:B1,2,9").unwrap());
        for seed in 0..8 {
            let result = baseline(game).search(&history, &Limits::depth(1), &mut Random::new(seed));
            assert_ne!(notation::write(game, history.position(), result.unwrap().best), "9-14");
        }
    });
}

#[test]
fn a_win_in_an_ending_does_not_outlast_its_limit() {
    with_game!(&AnyGame::named("international").unwrap(), game => {
        // Black is caught in the corner, but not before the five moves each are over.
        let mut late = History::new(game, fen::read(game, "W:WK6,K3:BK50").unwrap());
        for text in "3-8 50-45 8-2 45-50 2-7 50-45 7-1 45-50".split(' ') {
            late.play(game, notation::read(game, late.position(), text).unwrap());
        }
        let early = History::new(game, game.position(&game.setup(late.position())).unwrap());
        let mut searcher = baseline(game);
        let mut proof = |history| {
            searcher.search(history, &Limits::depth(6), &mut Random::new(1)).unwrap().proven_plies
        };
        assert_eq!([proof(&early), proof(&late)], [Some(3), None]);
    });
}
