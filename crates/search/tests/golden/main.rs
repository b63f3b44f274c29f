//! What the searches do in a few positions, held to the text files beside this one. Inference and
//! the searches' arithmetic are exact, so the text is the same on every processor.
//!
//! After changing a search on purpose, record it again and read the difference:
//!
//! ```sh
//! cargo test -p crownhead-search --test golden -- --ignored
//! git diff crates/search/tests/golden
//! ```

mod traced;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crownhead_net::{Encoding, Inference, Model, Network, Wdl};
use crownhead_rules::{AnyGame, Game, History, Random, fen, notation, with_game};
use crownhead_search::mcts::{GumbelRoot, PuctParams, PuctRoot, RootChoice, Tree};
use crownhead_search::{Limits, Method, Searcher, baseline, network, rollout};

use traced::Traced;

/// A stored model, and a position of its game.
const POSITIONS: [(&str, &str); 4] = [
    ("english.safetensors", "B:W21-32:B1-12"),
    // Captures are near.
    ("english.safetensors", "W:W18,21,22,24,25,26,28,30,31:B2,3,5,6,7,9,11,12,16"),
    // Kings can repeat a position.
    ("english.safetensors", "W:WK14,K23:BK5"),
    // A win can be proven.
    ("tic-tac-toe", "B:Wb1:Ba1"),
];

/// A game, and the depth to which the baseline searches its start.
const BASELINE_DEPTHS: [(&str, u32); 8] = [
    ("english", 9),
    ("international", 6),
    ("russian", 8),
    ("turkish", 5),
    ("giveaway", 8),
    ("fox-and-geese", 10),
    ("goban", 3),
    ("tic-tac-toe", 9),
];

#[derive(Clone, Copy)]
enum Root {
    Gumbel,
    Dirichlet,
}

fn in_crate(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Joins what an expression gives for each of [`POSITIONS`], under a heading.
macro_rules! for_each_position {
    (|$game:ident, $network:ident, $fen:ident| $text:expr) => {
        POSITIONS
            .map(|(name, $fen)| {
                let model = Model::load(in_crate("../../tests/fixtures/v1").join(name)).unwrap();
                with_game!(&model.game().unwrap(), $game => {
                    let $network = Arc::new(Network::new(&model, $game).unwrap());
                    format!("# {} {}\n{}", $game.name(), $fen, $text)
                })
            })
            .join("\n")
    };
}

fn history_from<G: Game>(game: &G, text: &str) -> History<G> {
    History::new(game, fen::read(game, text).unwrap())
}

fn chances(wdl: Wdl) -> String {
    format!("win {:.5}, draw {:.5}, loss {:.5}", wdl.win, wdl.draw, wdl.loss)
}

/// Searches a position, and again after the two moves that the search expects, when it has a tree
/// or a table to go on from. `tree` draws what lies below a position.
fn two_searches<G: Game>(
    game: &G,
    mut searcher: Box<dyn Searcher<G>>,
    mut history: History<G>,
    limits: &Limits,
    tree: impl Fn(&G::Position) -> String,
) -> String {
    let mut random = Random::new(1);
    let mut text = String::new();
    for heading in ["first search", "two plies on"] {
        let position = *history.position();
        let result = searcher.search(&history, limits, &mut random).unwrap();
        text += &format!("{heading}: {} nodes, depth {}", result.nodes, result.depth);
        text += &format!(", value {:.5}", result.value);
        text.extend(result.wdl.map(|wdl| format!(", {}", chances(wdl))));
        text.extend(result.proven_plies.map(|plies| format!(", proven in {plies}")));
        text +=
            &format!("\nline: {}\n", notation::write_line(game, &position, &result.line).join(" "));
        text += &tree(&position);
        result.line.iter().take(2).for_each(|&played| history.play(game, played));
    }
    text
}

fn puct_trees<G: Encoding>(game: &G, net: &Arc<Network>, fen: &str) -> String {
    // Past 1,000 simulations a search looks wider.
    let searches = [("network", 40, usize::MAX), ("network", 1500, 1), ("playouts", 200, 1)];
    let trees = searches.map(|(evaluator, simulations, plies)| {
        let game = &Traced::new(game);
        let searcher = match evaluator {
            "network" => network(game, net.clone(), Method::Mcts),
            _ => rollout(game),
        };
        let limits = Limits::simulations(simulations);
        let tree = |position: &_| game.tree(position, plies);
        let text = two_searches(game, searcher, history_from(game, fen), &limits, tree);
        format!("\n## {evaluator}, {simulations} simulations\n{text}")
    });
    trees.concat()
}

fn root_trees<G: Encoding>(game: &G, net: &Arc<Network>, fen: &str, root: Root) -> String {
    let searches = [(5, true, usize::MAX), (48, false, usize::MAX), (300, true, 1)];
    let trees = searches.map(|(simulations, exploring, plies)| {
        let game = &Traced::new(game);
        let history = history_from(game, fen);
        let tree = &mut Tree::new(PuctParams::default());
        let inference = &mut Inference::new(net.clone());
        let random = &mut Random::new(simulations.into());
        tree.set_root(game, &history, inference, random);
        let choice = match root {
            Root::Gumbel => {
                GumbelRoot::default().search(tree, game, inference, random, simulations, exploring)
            }
            Root::Dirichlet => {
                PuctRoot::default().search(tree, game, inference, random, simulations, exploring)
            }
        };
        let manner = if exploring { ", exploring" } else { "" };
        let choice = describe(game, history.position(), &choice, tree.root_priors());
        let tree = game.tree(history.position(), plies);
        format!("\n## {simulations} simulations{manner}\n{choice}{tree}")
    });
    trees.concat()
}

fn describe<G: Game>(
    game: &G,
    position: &G::Position,
    choice: &RootChoice,
    priors: impl Iterator<Item = f32>,
) -> String {
    let moves = notation::write_all(game, position);
    let mut text = format!("plays {}: {}\n", moves[choice.played].1, chances(choice.chances));
    for (((_, name), prior), target) in moves.iter().zip(priors).zip(&choice.policy) {
        text += &format!("policy of {name}: prior {prior:.5}, target {target:.5}\n");
    }
    text
}

fn node_counts<G: Game>(game: &G, searcher: Box<dyn Searcher<G>>, fen: &str, depth: u32) -> String {
    two_searches(game, searcher, history_from(game, fen), &Limits::depth(depth), |_| String::new())
}

fn puct() -> String {
    for_each_position!(|game, net, fen| puct_trees(game, &net, fen))
}

fn gumbel() -> String {
    for_each_position!(|game, net, fen| root_trees(game, &net, fen, Root::Gumbel))
}

fn dirichlet() -> String {
    for_each_position!(|game, net, fen| root_trees(game, &net, fen, Root::Dirichlet))
}

fn network_alphabeta() -> String {
    for_each_position!(|game, net, fen| {
        node_counts(game, network(game, net, Method::AlphaBeta), fen, 10)
    })
}

fn baseline_alphabeta() -> String {
    let games = BASELINE_DEPTHS.map(|(name, depth)| {
        with_game!(&AnyGame::named(name).unwrap(), game => {
            let start = fen::write(game, &game.start());
            format!("# {name}\n{}", node_counts(game, baseline(game), &start, depth))
        })
    });
    games.join("\n")
}

/// Makes a test of each function, against the file of its name, and one that writes those files.
macro_rules! golden {
    ($($search:ident),*) => {
        mod is_as_recorded {
            $(#[test]
            fn $search() {
                super::compare(stringify!($search), &super::$search());
            })*
        }

        #[test]
        #[ignore = "writes the golden files, which is done after changing a search on purpose"]
        fn record() {
            $(fs::write(file_of(stringify!($search)), $search()).unwrap();)*
        }
    };
}

golden!(puct, gumbel, dirichlet, network_alphabeta, baseline_alphabeta);

fn file_of(search: &str) -> PathBuf {
    in_crate(&format!("tests/golden/{search}.txt"))
}

fn compare(search: &str, found: &str) {
    let recorded = fs::read_to_string(file_of(search)).unwrap();
    let advice = "if that is meant, record it again, as tests/golden/main.rs says";
    for ((found, recorded), number) in found.lines().zip(recorded.lines()).zip(1..) {
        assert!(
            found == recorded,
            "{search}.txt:{number}: `{recorded}` is now `{found}`; {advice}"
        );
    }
    assert_eq!(found.lines().count(), recorded.lines().count(), "lines of {search}.txt; {advice}");
}
