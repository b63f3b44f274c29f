//! Each game's rules in a few lines. A draughts game's are written from its table of rules, so a
//! user's own variant has them too.

use crownhead_rules::Game;
use crownhead_rules::draughts::{CapturePriority, Crowning, Goal, MenCapture, Variant};

const FOX_AND_GEESE: &[&str] = &[
    "The four geese step diagonally forward. The fox steps along any diagonal. Nobody jumps.",
    "The fox wins by reaching the geese's first row, and a side that cannot move loses.",
    "The fox may start on any of squares 1 to 4, and either side may move first.",
];

const PYRAMIDS: &[&str] = &[
    "A race: the first to fill the other side's starting triangle wins.",
    "A man steps diagonally forward, or jumps that way over a man of either colour, who stays.",
    "Jumping is a choice, and a series of jumps may stop at any landing.",
    "A side that cannot move passes. If neither can, the game is drawn.",
];

const GOBAN: &[&str] = &[
    "Take turns to place a man on any empty square.",
    "Five or more in a row win, along a rank, a file or a diagonal.",
    "Once your twelve men are placed, step one to a neighbouring empty square, in any direction.",
    "A side that cannot move loses. A third repetition is a draw, and so are 50 steps each.",
];

const TIC_TAC_TOE: &[&str] = &[
    "Take turns to place a man on any empty square.",
    "Three in a row win, along a rank, a file or a diagonal. A full board is a draw.",
];

/// A sentence or two for each rule. A game that is not built in, nor a variant, has none.
pub fn of<G: Game>(game: &G) -> Vec<String> {
    let lines = match game.name() {
        "fox-and-geese" => FOX_AND_GEESE,
        "pyramids" => PYRAMIDS,
        "goban" => GOBAN,
        "tic-tac-toe" => TIC_TAC_TOE,
        _ => return Variant::of_game(game).as_ref().and_then(draughts).unwrap_or_default(),
    };
    lines.iter().map(|&line| line.to_owned()).collect()
}

/// How the game is won, in few enough words for a phone's title bar.
pub fn aim<G: Game>(game: &G) -> Option<&'static str> {
    Some(match game.name() {
        "fox-and-geese" => "Trap the fox, or slip past",
        "pyramids" => "Fill the far triangle first",
        "goban" => "Get five in a row",
        "tic-tac-toe" => "Get three in a row",
        _ => match Variant::of_game(game)?.goal? {
            Goal::GiveAway => "Lose every piece to win",
            Goal::FirstKing => "Crown a man first",
            _ => "Take or block every piece",
        },
    })
}

fn draughts(table: &Variant) -> Option<Vec<String>> {
    let base = if table.base == "frysk" { "frisian" } else { &table.base };
    let goal = match table.goal? {
        Goal::GiveAway => "You win by having no move left: lose every piece, or be blocked.",
        Goal::FirstKing => "You win by crowning a man first, or by leaving the other side no move.",
        _ => "You win by taking or blocking all of the other side's pieces.",
    };
    let step = match base {
        "corner" => "towards the far corner or sideways",
        "turkish" => "straight ahead or sideways",
        _ => "diagonally forward",
    };
    let capture = match (table.men_capture?, base) {
        (MenCapture::AllDirections, "frisian" | "gothic") => "in all eight directions",
        (MenCapture::AllDirections, _) => "forward or backward",
        (MenCapture::ForwardAndSideways, "corner" | "turkish") => "the same ways",
        (MenCapture::ForwardAndSideways, _) => "ahead, diagonally forward or sideways",
        _ => "forward",
    };
    let spared = if base == "italian" { ", though never a king" } else { "" };
    let is_optional = table.compulsory_capture == Some(false);
    let (duty, must) = if is_optional {
        ("Capturing is optional, but a capture goes on while it can.", "If you capture, you must")
    } else {
        ("Capturing is compulsory, and goes on while it can.", "You must")
    };
    let choice = match table.capture_priority? {
        CapturePriority::MostPieces => format!("{must} take the most pieces that you can."),
        CapturePriority::Czech => "A king's capture comes before a man's.".to_owned(),
        CapturePriority::Spanish => {
            format!("{must} take the most pieces, and then the most kings.")
        }
        CapturePriority::Italian => format!(
            "{must} take the most pieces; then with a king, the most kings, and a king soonest."
        ),
        CapturePriority::Frisian => format!(
            "{must} take the most value, a king being just under two men; then with a king."
        ),
        _ => "You may choose among captures.".to_owned(),
    };
    let far_end = if base == "corner" { "in the far corner" } else { "on the far row" };
    let crowning = match table.crowning_in_capture? {
        Crowning::Continues => ", and goes on capturing as a king",
        Crowning::AtEnd => ", if his move ends there",
        _ => ", which ends the move",
    };
    let reach = if table.flying_kings? { "any distance" } else { "one square" };
    let lines = match base {
        "turkish" => "along ranks and files",
        "gothic" => "in any of eight directions",
        _ => "along any diagonal",
    };
    let oddity = match base {
        "turkish" => Some("A jumped piece leaves at once, and a king may not turn straight back."),
        "frisian" => Some(
            "Kings capture along ranks and files too. While you have a man, one king may make \
             only three quiet moves running.",
        ),
        _ => None,
    };
    let plies = table.draw_plies?;
    let limit = if plies % 2 == 0 {
        format!("{} moves each", plies / 2)
    } else {
        format!("{plies} single moves")
    };
    let mut text = vec![
        goal.to_owned(),
        format!("A man steps {step}, and captures by jumping {capture}{spared}."),
        format!("{duty} {choice}"),
    ];
    let crowned = format!("A man is crowned {far_end}{crowning}.");
    // The first king ends the game, so nothing more is to be said of kings.
    if table.goal == Some(Goal::FirstKing) {
        text.push(crowned);
        return Some(text);
    }
    text.push(format!("{crowned} A king moves {reach} {lines}."));
    text.extend(oddity.map(str::to_owned));
    text.push(format!(
        "A third repetition is a draw, as are {limit} with no capture and no man advanced."
    ));
    text.extend(limited_endings(base).map(str::to_owned));
    Some(text)
}

fn limited_endings(base: &str) -> Option<&'static str> {
    Some(match base {
        "international" | "canadian" => {
            "Against a lone king, three pieces with a king among them have 16 moves to win, and \
             fewer have 5."
        }
        "russian" | "brazilian" => {
            "Against a lone king, three kings have 15 moves to win, and two pieces with a king 5; \
             three have only 5 while it holds the long diagonal. With kings on both sides, four or \
             five pieces have 30 moves to capture or crown, and six or seven have 60."
        }
        "pool" => "Three kings have 13 moves to catch a lone one.",
        "frisian" => "Against a lone king, two kings have 7 moves to win, and one has 2.",
        "turkish" => "One piece each is a draw, unless the mover can capture.",
        _ => return None,
    })
}
