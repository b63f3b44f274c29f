//! The analysis of positions and games, checked against the solver.

use crownhead_arena::Player;
use crownhead_arena::analysis::Analyst;
use crownhead_pdn::{Mark, Reader};
use crownhead_rules::other_games::InARow;
use crownhead_rules::{History, fen, notation};
use crownhead_solver::{Exact, Solver};

fn analyst(text: &str) -> Analyst<InARow> {
    let game = InARow::tic_tac_toe();
    Analyst::new(&game, Player::parse(text, &game).unwrap()).unwrap()
}

#[test]
fn moves_are_ranked_from_the_movers_side() {
    let game = InARow::tic_tac_toe();
    let solver = Solver::for_game(&game).unwrap();
    for text in ["B:Wa2,b2:Ba1,b1", "W:Wb2:Ba1,c3", "B:Wa2:Ba1", "W:Wa2:Ba1,b2"] {
        let position = fen::read(&game, text).unwrap();
        let exact = solver.move_values(&position).unwrap();
        for player in ["perfect", "alphabeta,depth=9"] {
            let ranked = analyst(player).rank_moves(&History::new(&game, position)).unwrap();
            let values: Vec<_> = ranked
                .iter()
                .map(|candidate| {
                    let value = match candidate.evaluation.proven_plies {
                        Some(plies @ 1..) => Exact::Win(plies as u16),
                        Some(plies) => Exact::Loss(-plies as u16),
                        None => Exact::Draw,
                    };
                    assert!(exact.contains(&(candidate.line[0], value)), "{player} in {text}");
                    value
                })
                .collect();
            assert!(values.len() == exact.len() && values.iter().rev().is_sorted(), "{values:?}");
        }
    }
}

#[test]
fn only_the_mistakes_are_marked_and_comments_stay() {
    let game = InARow::tic_tac_toe();
    let pdn = "1. a1 a2! {hopeful} 2. b2 c3 3. b1 c1 4. b3 *";
    for player in ["perfect", "alphabeta,depth=9"] {
        let mut record = Reader::new(pdn.as_bytes()).replayed(&game).next().unwrap().unwrap();
        let nodes = record.main_nodes();
        let reviews = analyst(player).annotate(&mut record, nodes[6]).unwrap();
        let marks: Vec<_> = reviews.iter().map(|review| review.mark()).collect();
        assert_eq!(marks, [None, Some(Mark::Blunder), None, None, None, None, None], "{player}");
        let note = record.annotation(nodes[1]);
        assert!(
            note.comment
                .as_ref()
                .unwrap()
                .starts_with("hopeful | Was marked ! | White: loses within 6")
        );
        let better = record.played(record.branches(nodes[0])[1]).unwrap();
        assert_eq!(notation::write(&game, record.position(nodes[0]), better), "b2");
    }
}

#[test]
fn a_player_without_opinions_is_refused() {
    let game = InARow::tic_tac_toe();
    assert!(Analyst::new(&game, Player::parse("random", &game).unwrap()).is_err());
}
