//! The list of the built-in games.

use super::{Definition, GameInfo, Solved};
use crate::AnyGame;
use crate::draughts::rules::{self, Rules};
use crate::other_games::{FoxAndGeese, InARow, Pyramids};

const fn game(name: &'static str, title: &'static str, definition: Definition) -> GameInfo {
    GameInfo {
        name,
        title,
        aliases: &[],
        pdn_game_types: &[],
        scores_two_points: false,
        hub_variant: None,
        has_red_pieces: false,
        solved: Solved::No,
        training_defaults: &[],
        moves_like: None,
        shares_its_name: false,
        definition,
    }
}

const fn draughts(name: &'static str, title: &'static str, rules: Rules) -> GameInfo {
    game(name, title, Definition::Draughts(rules))
}

const fn other(name: &'static str, title: &'static str, make: fn() -> AnyGame) -> GameInfo {
    GameInfo { has_red_pieces: true, ..game(name, title, Definition::Other(make)) }
}

/// The built-in games. A game file that names no game is tried against them in this order.
pub const GAMES: &[GameInfo] = &[
    GameInfo {
        aliases: &["checkers", "american", "straight"],
        pdn_game_types: &[21],
        has_red_pieces: true,
        solved: Solved::Endgames,
        training_defaults: &[
            "network.hidden=512",
            "network.patterns=8",
            "learner.window_samples=8000000",
            "progress.baseline=alphabeta,depth=6",
        ],
        ..draughts("english", "English checkers", rules::ENGLISH)
    },
    GameInfo {
        aliases: &["suicide", "losing", "anti"],
        has_red_pieces: true,
        moves_like: Some("english"),
        ..draughts("giveaway", "Give Away", rules::GIVEAWAY)
    },
    GameInfo {
        aliases: &["polish", "10x10"],
        // lidraughts gives 99 to a game that starts from a position.
        pdn_game_types: &[20, 99],
        scores_two_points: true,
        hub_variant: Some("normal"),
        has_red_pieces: true,
        training_defaults: &[
            "network.hidden=512",
            "network.policy=128",
            "network.patterns=8",
            "learner.window_samples=8000000",
        ],
        ..draughts("international", "International draughts", rules::INTERNATIONAL)
    },
    GameInfo {
        pdn_game_types: &[26],
        has_red_pieces: true,
        ..draughts("brazilian", "Brazilian draughts", rules::BRAZILIAN)
    },
    GameInfo { has_red_pieces: true, ..draughts("gothic", "Gothic checkers", rules::GOTHIC) },
    GameInfo { has_red_pieces: true, ..draughts("corner", "Corner Checkers", rules::CORNER) },
    GameInfo {
        aliases: &["shashki"],
        pdn_game_types: &[25],
        ..draughts("russian", "Russian draughts", rules::RUSSIAN)
    },
    GameInfo {
        aliases: &["american-pool"],
        pdn_game_types: &[23],
        ..draughts("pool", "Pool checkers", rules::POOL)
    },
    GameInfo { pdn_game_types: &[22], ..draughts("italian", "Italian draughts", rules::ITALIAN) },
    GameInfo {
        // 28 is Portuguese draughts, which has the same rules and numbering.
        pdn_game_types: &[24, 28],
        ..draughts("spanish", "Spanish draughts", rules::SPANISH)
    },
    GameInfo { pdn_game_types: &[29], ..draughts("czech", "Czech draughts", rules::CZECH) },
    GameInfo {
        aliases: &["12x12"],
        pdn_game_types: &[27],
        scores_two_points: true,
        ..draughts("canadian", "Canadian draughts", rules::CANADIAN)
    },
    GameInfo { pdn_game_types: &[30], ..draughts("turkish", "Turkish draughts", rules::TURKISH) },
    GameInfo {
        pdn_game_types: &[40],
        hub_variant: Some("frisian"),
        ..draughts("frisian", "Frisian draughts", rules::FRISIAN)
    },
    GameInfo {
        aliases: &["fox", "fox-and-hounds"],
        solved: Solved::Whole,
        training_defaults: &["network.patterns=0", "selfplay.most_lopsided=1"],
        ..other("fox-and-geese", "Fox and Geese", || {
            AnyGame::FoxAndGeese(FoxAndGeese::default().into())
        })
    },
    GameInfo {
        aliases: &["shifting-pyramids"],
        ..other("pyramids", "Shifting Pyramids", || AnyGame::Pyramids(Pyramids::default().into()))
    },
    other("goban", "Goban", || AnyGame::InARow(InARow::goban().into())),
    GameInfo {
        aliases: &["noughts-and-crosses"],
        solved: Solved::Whole,
        training_defaults: &[
            "run.time=10s",
            "run.round_samples=15000",
            "network.hidden=128",
            "network.patterns=0",
            "selfplay.opening_plies=6",
            "selfplay.most_lopsided=1",
            "learner.batch_size=256",
            "learner.slice_size=128",
            "progress.games=40",
            "progress.time_share=0.02",
            "storage.save_every=5s",
        ],
        ..other("tic-tac-toe", "Tic-tac-toe", || AnyGame::InARow(InARow::tic_tac_toe().into()))
    },
    // The PDN numbers of these three are lidraughts' own.
    GameInfo {
        pdn_game_types: &[98],
        scores_two_points: true,
        hub_variant: Some("losing"),
        moves_like: Some("international"),
        shares_its_name: true,
        ..draughts(
            "international-giveaway",
            "International Give Away",
            rules::INTERNATIONAL_GIVEAWAY,
        )
    },
    GameInfo {
        pdn_game_types: &[96],
        scores_two_points: true,
        hub_variant: Some("bt"),
        moves_like: Some("international"),
        shares_its_name: true,
        ..draughts("breakthrough", "Breakthrough", rules::BREAKTHROUGH)
    },
    GameInfo {
        aliases: &["frysk!"],
        pdn_game_types: &[97],
        moves_like: Some("frisian"),
        shares_its_name: true,
        ..draughts("frysk", "Frysk!", rules::FRYSK)
    },
];
