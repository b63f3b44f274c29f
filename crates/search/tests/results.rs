//! The lines, values and moves that a search returns.

use std::sync::Arc;

use crownhead_net::{Model, Network, Wdl, Widths};
use crownhead_rules::{AnyGame, Game, History, Random, fen, with_game};
use crownhead_search::{
    Limits, Method, Playable, SearchResult, Searcher, baseline, network, rollout,
};

fn untrained<G: Playable>(game: &G, method: Method) -> Box<dyn Searcher<G>> {
    let model = Model::untrained(game, Widths::default(), 1);
    network(game, Arc::new(Network::new(&model, game).unwrap()), method)
}

fn search<G: Game>(
    searcher: &mut dyn Searcher<G>,
    history: &History<G>,
    limits: &Limits,
) -> SearchResult<G::Move> {
    searcher.new_game();
    searcher.search(history, limits, &mut Random::new(1)).unwrap()
}

#[test]
fn a_depth_that_is_cut_short_leaves_the_finished_lines_as_they_were() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let history = History::new(game, game.start());
        let searcher = &mut *untrained(game, Method::AlphaBeta);
        for nodes in (1000..30_000).step_by(1000) {
            let mut lines = |mut limits: Limits| {
                limits.lines = 3;
                let result = search(searcher, &history, &limits);
                let depth = result.depth;
                let lines = result.into_lines().into_iter().map(|it| (it.line, it.wdl));
                (depth, Vec::from_iter(lines))
            };
            let cut_short = lines(Limits::simulations(nodes));
            assert_eq!(cut_short, lines(Limits::depth(cut_short.0)), "{nodes} nodes");
        }
    });
}

#[test]
fn no_search_chooses_the_move_that_is_excluded() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let history = History::new(game, game.start());
        let networks = [Method::AlphaBeta, Method::Mcts, Method::Policy].map(|it| untrained(game, it));
        for mut searcher in networks.into_iter().chain([baseline(game), rollout(game)]) {
            let mut limits = Limits::simulations(300);
            let best = search(&mut *searcher, &history, &limits).best;
            limits.excluded = game.moves(history.position()).iter().position(|&it| it == best);
            assert_ne!(search(&mut *searcher, &history, &limits).best, best);
        }
    });
}

#[test]
fn the_bare_policy_plays_out_forced_moves() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let chances = |text| {
            let history = History::new(game, fen::read(game, text).unwrap());
            search(&mut *untrained(game, Method::Policy), &history, &Limits::default()).wdl.unwrap()
        };
        // White must take three kings, and Black then has a choice.
        assert_eq!(chances("W:WK11,K20:B1,K14,K23,K24"), chances("B:WK9,K11:B1").flipped());
        assert_eq!(chances("W:WK20:BK14,K23,K24"), Wdl::WIN);
    });
}
