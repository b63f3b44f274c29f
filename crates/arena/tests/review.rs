//! Reviews of games with a combination that a search sees only after it has begun.

use crownhead_arena::Player;
use crownhead_arena::analysis::{Analyst, Review};
use crownhead_pdn::Mark;
use crownhead_rules::{AnyGame, Game, History, fen, notation, with_game};
use crownhead_search::Playable;

/// 34-29 looks sound, but lets Black give up four men and take five.
const BEFORE_THE_SHOT: &str =
    "W:W6,24,33,34,37,38,39,40,42,44,45,47,48,49:B1,2,4,8,9,10,12,13,14,15,22,25,26,36";
const THE_SHOT: &str = "34-29 22-28 33x22 12-17 22x11 2-7 11x2 8-12 2x19 14x41";

fn history<G: Game>(game: &G, start: &str, moves: &str) -> History<G> {
    let mut history = History::new(game, fen::read(game, start).unwrap());
    for name in moves.split_whitespace() {
        history.play(game, notation::read(game, history.position(), name).unwrap());
    }
    history
}

fn analyst<G: Playable>(game: &G, player: &str) -> Analyst<G> {
    Analyst::new(game, Player::parse(player, game).unwrap()).unwrap()
}

fn marks<M>(reviews: &[Review<M>]) -> Vec<(usize, Mark)> {
    reviews.iter().filter_map(|review| Some((review.ply, review.mark()?))).collect()
}

#[test]
fn a_combination_is_charged_to_the_move_that_allowed_it() {
    with_game!(&AnyGame::named("international").unwrap(), game => {
        let history = history(game, BEFORE_THE_SHOT, THE_SHOT);
        let reviews = analyst(game, "international").review(&history).unwrap();
        assert_eq!(marks(&reviews), [(0, Mark::Blunder)]);
        assert_eq!(reviews[0].played.line[..10], *history.moves());
    });
}

#[test]
fn every_fall_in_a_sides_value_is_the_cost_of_its_own_move() {
    with_game!(&AnyGame::named("international").unwrap(), game => {
        let history = history(game, BEFORE_THE_SHOT, THE_SHOT);
        for player in ["alphabeta,depth=2", "international,sims=50", "international,search=policy"] {
            let reviews = analyst(game, player).review(&history).unwrap();
            assert_eq!(reviews.len(), history.moves().len());
            for [earlier, later] in reviews.array_windows() {
                let fall = -earlier.played.evaluation.value - later.played.evaluation.value;
                assert!((fall - 2.0 * later.cost()).abs() < 1e-6, "{player}, ply {}", later.ply);
            }
        }
    });
}

#[test]
fn a_winner_who_marks_time_once_makes_no_mistake() {
    with_game!(&AnyGame::named("english").unwrap(), game => {
        let history = history(game, "W:WK22,K23,K24,K31:BK1", "31-26 1-5 26-31 5-9 23-18");
        let reviews = analyst(game, "english").review(&history).unwrap();
        assert_eq!(marks(&reviews), []);
    });
}
