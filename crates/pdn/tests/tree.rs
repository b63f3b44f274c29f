//! Tests of editing and writing a `GameTree`, and of `GameTexts`.

use crownhead_pdn::{GameTexts, GameTree, NodeId, Reader};
use crownhead_rules::other_games::Pyramids;
use crownhead_rules::{AnyGame, Game, Random, with_game};

/// Six random plies, each with a comment and a variation that starts with the move itself.
fn annotated(game: &Pyramids) -> GameTree<Pyramids> {
    let mut random = Random::new(1);
    let mut tree = GameTree::new(game.start());
    for ply in 0..6 {
        let before = tree.end();
        let played = random.pick(&game.moves(tree.position(before)));
        let reached = tree.add(game, before, played);
        tree.annotation_mut(reached).comment = Some(format!("Ply {ply}"));
        let reply = random.pick(&game.moves(tree.position(reached)));
        tree.add_line(game, before, &[played, reply]);
    }
    tree
}

/// An English game, read as a tree and written again.
fn rewritten(pdn: &str) -> String {
    let transcript = Reader::new(pdn.as_bytes()).next().unwrap().unwrap();
    with_game!(&AnyGame::named("english").unwrap(), game => transcript.replay(game).unwrap().to_pdn(game))
}

fn moves_of(pdn: &str) -> String {
    pdn.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

#[test]
fn a_cut_drops_what_follows_and_a_second_move_is_a_variation() {
    let game = Pyramids::default();
    let mut tree = annotated(&game);
    let end = tree.path(tree.end())[2];
    tree.cut(end);
    let moves = game.moves(tree.position(end));
    tree.add(&game, end, moves[0]);
    let second = tree.add(&game, end, moves[1]);

    let read = Reader::new(tree.to_pdn(&game).as_bytes()).replayed(&game).next().unwrap().unwrap();
    let nodes = read.main_nodes();
    assert_eq!(read.main_line(&game).moves()[2..], [moves[0]]);
    assert_eq!(read.annotation(nodes[1]).comment.as_deref(), Some("Ply 1"));
    assert_eq!(read.annotation(nodes[2]).comment, None);
    assert_eq!(read.played(read.branches(nodes[1])[1]), Some(moves[1]));

    tree.put_first(second);
    assert_eq!(tree.end(), second);
    tree.remove(tree.branches(NodeId::START)[0]);
    assert_eq!(tree.all().len(), 3);
}

#[test]
fn every_variation_comment_and_mark_is_written_again() {
    for moves in [
        "{Before} 1. 11-15! {first} ({Or} 1. 9-14 {inside} 1... 22-18! (1... 22-17 {nested} 2. 11-15) \
         2. 5-9) (1. 10-15 {a second} 1... 21-17) 1... 23-19! $3 !!! 2. 8-11 $14 2... 22-17 *",
        // From its first illegal move, a variation is kept as text.
        "1. 11-15 (1. 9-14 22-18 1-32? {no move} (5-9 $14) 18x9) (32-1) ({A remark}) 1... 23-19 *",
        "1. 11-15 (/FEN \"B:W18:B15\"/ 15x22) *",
    ] {
        assert_eq!(moves_of(&rewritten(moves)), moves);
    }
    assert_eq!(moves_of(&rewritten("(1. 9-13) 1. 11-15 *")), "1. 11-15 (1. 9-13) *");
}

#[test]
fn a_files_own_tags_are_kept_while_they_are_true() {
    let tags = ["[Result \"0-0\"]", "[Variant \"Standard\"]", "[SetUp \"1\"]"];
    let pdn = rewritten(&format!("{} 1. 11-15 *", tags.join(" ")));
    assert!(tags.iter().all(|tag| pdn.contains(tag)), "{pdn}");
    let pdn = rewritten("[Result \"*\"] [Variant \"Russian\"] 1. 11-15 1-0");
    assert!(pdn.contains("[Result \"1-0\"]") && !pdn.contains("Russian"), "{pdn}");
}

#[test]
fn each_game_has_its_own_text() {
    let file = b"% Ours\r\n[Black \"Ren\xe9\"] 1. 11-15 * 1. what *\r\n1. 9-13 22-18\n\n1. 10-14 * {The end}";
    let mut game_texts = GameTexts::new(file);
    let texts: Vec<_> = game_texts.by_ref().map(|it| (it.text, it.transcript.is_ok())).collect();
    let expected = [
        ("% Ours\n[Black \"René\"] 1. 11-15 *", true),
        ("1. what *", false),
        ("1. 9-13 22-18\n*", true),
        ("1. 10-14 *", true),
    ];
    assert_eq!(texts, expected.map(|(text, is_read)| (text.to_owned(), is_read)));
    assert_eq!(game_texts.rest(), "{The end}");
}
