use std::sync::LazyLock;

use crownhead_rules::{Game, Side};

use super::*;

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::obtain(None));

fn endgames(pieces: usize) -> impl Iterator<Item = Endgame> {
    let all = TABLES.index.places_with(pieces).map(|place| TABLES.index.endgame(place));
    all.filter(|endgame| endgame.is_legal())
}

/// The wins, the draws, the losses and the longest win.
fn census(endgames: impl Iterator<Item = Endgame>) -> (u32, u32, u32, u16) {
    let (mut wins, mut draws, mut losses, mut longest) = (0, 0, 0, 0);
    for endgame in endgames {
        match TABLES.value(endgame).unwrap() {
            Exact::Win(plies) => (wins, longest) = (wins + 1, longest.max(plies)),
            Exact::Draw => draws += 1,
            Exact::Loss(_) => losses += 1,
        }
    }
    (wins, draws, losses, longest)
}

#[test]
fn the_counts_are_those_of_an_independent_solver() {
    assert_eq!(census(endgames(2)), (716, 2_370, 402, 13));
    assert_eq!(census(endgames(3)), (100_250, 8_477, 87_305, 61));
    assert_eq!(census(endgames(4)), (2_574_304, 1_717_922, 1_917_090, 109));
}

#[test]
fn king_against_king_splits_as_published() {
    let only_kings = |endgame: &Endgame| (endgame.mover.0 | endgame.other.0) as u32 == 0;
    let (wins, draws, losses, _) = census(endgames(2).filter(only_kings));
    assert_eq!((wins, draws, losses), (230, 654, 108));
}

/// Goes through all won and lost endgames, shortest first, and finds the longest run of plies
/// without progress: the winner takes any fastest way, and the loser any way at all.
#[test]
fn the_draw_count_spoils_no_win() {
    let mut decided: Vec<(u16, u32)> = (0..TABLES.index.places())
        .filter_map(|place| Some((TABLES.get(place).plies()?, place as u32)))
        .collect();
    decided.sort_by_key(|&(plies, _)| plies);
    let mut quiet_plies = vec![0_u8; TABLES.index.places()];
    with_game!(&AnyGame::named("english").unwrap(), game => {
        for place in decided.into_iter().map(|(_, place)| place as usize) {
            let value = TABLES.get(place);
            let position = game.position(&TABLES.index.endgame(place).setup(Side::Black)).unwrap();
            let after = game.moves(&position).into_iter().map(|step| game.play(&position, step));
            let quiet = after.filter(|next| game.reversible_plies(next) > 0);
            let longest = quiet
                .map(|next| TABLES.index.place(Endgame::of(&game.setup(&next))))
                .filter(|&next| value < Exact::Draw || TABLES.get(next).before() == value)
                .map(|next| quiet_plies[next] + 1)
                .max();
            quiet_plies[place] = longest.unwrap_or(0);
        }
    });
    assert_eq!(quiet_plies.into_iter().max(), Some(54), "the rules allow 80");
}
