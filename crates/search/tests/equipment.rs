//! Searches with endgame tables, threads, a limit of memory, and several lines.

use crownhead_rules::draughts::{Draughts, Variant};
use crownhead_rules::other_games::{InARow, Pyramids};
use crownhead_rules::{AnyGame, Game, History, Outcome, Random, SearchHints, fen, notation};
use crownhead_search::{Equipment, Heuristic, Limits, SearchResult, Searcher, baseline, rollout};
use crownhead_solver::{Exact, Solver, TableBuilder, Tables};

type English = Draughts<u64>;

fn english(draw_plies: u16) -> (English, Tables<English>) {
    let variant = Variant { draw_plies: Some(draw_plies), ..Variant::new("english") };
    let Ok(AnyGame::Draughts(game)) = AnyGame::from_variant(&variant) else { unreachable!() };
    let tables = TableBuilder::obtain(&*game, 3, None).unwrap();
    (*game, tables)
}

/// Alpha-beta and MCTS.
fn searchers<G: Heuristic>(
    game: &G,
    change: impl FnOnce(&mut Equipment<G>),
) -> [Box<dyn Searcher<G>>; 2] {
    let mut equipment = Equipment::default();
    change(&mut equipment);
    [baseline(game), rollout(game)].map(|mut searcher| {
        searcher.equip(&equipment);
        searcher
    })
}

fn lines<G: Game>(
    searcher: &mut dyn Searcher<G>,
    history: &History<G>,
    count: usize,
    nodes: u64,
) -> Vec<SearchResult<G::Move>> {
    let limits = Limits { lines: count, thorough: count > 0, ..Limits::simulations(nodes) };
    searcher.search(history, &limits, &mut Random::new(1)).unwrap().into_lines()
}

fn from_fen<G: Game>(game: &G, text: &str) -> History<G> {
    History::new(game, fen::read(game, text).unwrap())
}

#[test]
fn with_tables_the_shortest_search_wins_on_the_very_ply_and_holds_a_draw() {
    let (game, tables) = english(80);
    let solver = Solver::from_tables(&game, tables.clone());
    let random = &mut Random::new(1);
    for mut searcher in searchers(&game, |it| it.tables = Some(tables.clone())) {
        let mut starts = solver.won_endgames(3..=3, 30.., 20, random);
        starts.push(fen::read(&game, "W:WK32:BK18").unwrap());
        for start in starts {
            let mut history = History::new(&game, start);
            searcher.new_game();
            while history.outcome(&game).is_none() {
                let played = match history.moves().len() % 2 {
                    0 => lines(&mut *searcher, &history, 0, 2)[0].best,
                    _ => random.pick(&solver.best_moves(history.position()).unwrap()),
                };
                history.play(&game, played);
            }
            match solver.value(&start).unwrap() {
                Exact::Win(plies) => assert_eq!(history.moves().len(), usize::from(plies)),
                _ => assert_eq!(history.outcome(&game), Some(Outcome::Draw)),
            }
        }
    }
}

#[test]
fn a_search_proves_a_win_through_the_tables_and_gives_its_whole_line() {
    let (game, tables) = english(80);
    let history = from_fen(&game, "W:WK22,K30:B18,K1");
    assert_eq!(tables.probe(history.position()), None);
    for mut searcher in searchers(&game, |it| it.tables = Some(tables.clone())) {
        let result = &lines(&mut *searcher, &history, 1, 50)[0];
        assert!(result.line.len() > 10);
        assert_eq!(result.proven_plies, Some(result.line.len() as i32));
        let end = result.line.iter().fold(*history.position(), |at, &it| game.play(&at, it));
        assert_eq!(game.moves(&end), []);
    }
}

#[test]
fn a_win_that_the_count_would_spoil_is_not_called_proven() {
    for (draw_plies, is_proven) in [(80, true), (6, false)] {
        let (game, tables) = english(draw_plies);
        let history = from_fen(&game, "W:WK29,K30:BK1");
        for mut searcher in searchers(&game, |it| it.tables = Some(tables.clone())) {
            for result in lines(&mut *searcher, &history, 2, 300) {
                assert_eq!(
                    (result.proven_plies.is_some(), result.is_proven_draw),
                    (is_proven, false)
                );
            }
        }
    }
}

/// Whether the mover wins under all the rules, by a full search to a depth of `plies`.
fn wins_within(game: &English, position: &<English as Game>::Position, plies: u32) -> bool {
    let loses = |after: &_| {
        let replies = game.moves(after);
        let goes_on =
            |&reply: &_| plies > 2 && wins_within(game, &game.play(after, reply), plies - 2);
        replies.is_empty() || (!game.is_drawn_by_count(after) && replies.iter().all(goes_on))
    };
    !game.is_drawn_by_count(position)
        && game.moves(position).into_iter().any(|played| loses(&game.play(position, played)))
}

#[test]
fn where_the_tables_are_in_doubt_a_search_finds_the_wins_that_the_count_allows() {
    let (game, tables) = english(6);
    let equipment = Equipment { tables: Some(tables.clone()), ..Equipment::default() };
    let mut searcher = baseline(&game);
    searcher.equip(&equipment);
    let random = &mut Random::new(1);
    let is_in_doubt = |position: &_| {
        let finding = tables.probe(position);
        finding.is_some_and(|it| !it.is_certain && it.value >= Exact::Win(15))
    };
    let endgames = std::iter::repeat_with(|| game.search_hints().random_endgame(random))
        .take(100_000)
        .flatten();
    let mut won = 0;
    for position in endgames.filter(is_in_doubt).take(100) {
        searcher.new_game();
        let history = History::new(&game, position);
        let limits = Limits { thorough: true, ..Limits::depth(16) };
        let result = searcher.search(&history, &limits, &mut Random::new(1)).unwrap();
        let is_proven = result.proven_plies.is_some_and(|plies| (1..=15).contains(&plies));
        assert_eq!(
            is_proven,
            wins_within(&game, &position, 15),
            "{}",
            fen::write(&game, &position)
        );
        won += u32::from(is_proven);
    }
    assert!(won > 0);
}

#[test]
fn several_lines_come_best_first_on_any_threads() {
    let game = InARow::tic_tac_toe();
    // Black wins at c1, goes on at c2, and loses anywhere else.
    let history = from_fen(&game, "B:Wa2,b2:Ba1,b1");
    for threads in [1, 3] {
        for mut searcher in searchers(&game, |it| it.threads = threads) {
            let found = lines(&mut *searcher, &history, 4, 30_000);
            let name = |it: &SearchResult<_>| notation::write(&game, history.position(), it.best);
            assert_eq!([name(&found[0]), name(&found[1])], ["c1", "c2"]);
            let proofs: Vec<_> = found.iter().map(|it| it.proven_plies).collect();
            assert_eq!(proofs, [Some(1), None, Some(-2), Some(-2)]);
            assert_eq!(lines(&mut *searcher, &history, 99, 100).len(), 5);
        }
    }
}

#[test]
fn threads_share_a_limit_of_nodes() {
    let game = Pyramids::default();
    let history = History::new(&game, game.start());
    for mut searcher in searchers(&game, |it| it.threads = 4) {
        let nodes = lines(&mut *searcher, &history, 0, 2000)[0].nodes;
        assert!((501..2100).contains(&nodes), "{nodes}");
    }
}

#[test]
fn a_full_tree_answers() {
    let game = InARow::goban();
    let history = History::new(&game, game.start());
    let [_, mut mcts] = searchers(&game, |it| it.megabytes = Some(1));
    assert!((100..2000).contains(&lines(&mut *mcts, &history, 0, 5000)[0].nodes));
}
