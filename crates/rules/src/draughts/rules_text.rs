//! A draughts game's rules in words. They are written from its [`Rules`], so that a user's own
//! variant has them too.

use super::endings::Endings;
use super::{CapturePriority, Crowning, Goal, MenCapture, Rules};
use crate::Direction;

pub(super) fn describe(rules: &Rules) -> Vec<String> {
    let goal = match rules.goal {
        Goal::GiveAway => "You win by having no move left: lose every piece, or be blocked.",
        Goal::FirstKing => "You win by crowning a man first, or by leaving the other side no move.",
        _ => "You win by taking or blocking all of the other side's pieces.",
    };
    let step = match (rules.men_step_sideways, rules.corner_to_corner) {
        (true, true) => "towards the far corner or sideways",
        (true, false) => "straight ahead or sideways",
        (false, _) => "diagonally forward",
    };
    let captures_eight_ways = rules.king_captures.len() == Direction::ALL.len();
    let capture = match (rules.men_capture, rules.men_step_sideways) {
        (MenCapture::AllDirections, _) if captures_eight_ways => "in all eight directions",
        (MenCapture::AllDirections, true) => "forward, sideways or backward",
        (MenCapture::AllDirections, false) => "forward or backward",
        (MenCapture::ForwardAndSideways, true) => "the same ways",
        (MenCapture::ForwardAndSideways, _) => "ahead, diagonally forward or sideways",
        _ => "forward",
    };
    let spared = if rules.men_take_kings { "" } else { ", though never a king" };
    let (duty, must) = if !rules.compulsory_capture {
        ("Capturing is optional, but a capture goes on while it can.", "If you capture, you must")
    } else {
        ("Capturing is compulsory, and goes on while it can.", "You must")
    };
    let choice = match rules.priority {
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
    let far_end = if rules.corner_to_corner { "in the far corner" } else { "on the far row" };
    let crowning = match rules.crowning {
        Crowning::Continues => ", and goes on capturing as a king",
        Crowning::AtEnd => ", if his move ends there",
        _ => ", which ends the move",
    };
    let reach = if rules.flying_kings { "any distance" } else { "one square" };
    let lines = match rules.king_steps {
        steps if steps.len() == Direction::ALL.len() => "in any of eight directions",
        steps if steps.contains(&Direction::North) => "along ranks and files",
        _ => "along any diagonal",
    };
    let lifting = "A jumped piece leaves at once, and a king may not turn straight back.";
    let king_runs = "Kings capture along ranks and files too. While you have a man, one king may \
                     make only three quiet moves running.";
    let plies = rules.draw_plies;
    let limit = if plies.is_multiple_of(2) {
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
    let has_kings = rules.goal != Goal::FirstKing;
    text.push(if has_kings { format!("{crowned} A king moves {reach} {lines}.") } else { crowned });
    text.extend((has_kings && rules.lifts_at_once).then(|| lifting.to_owned()));
    text.extend((has_kings && rules.limits_king_runs).then(|| king_runs.to_owned()));
    // Where there are no kings and men only advance, nothing can draw the game.
    if has_kings || rules.men_step_sideways {
        text.push(format!(
            "A third repetition is a draw, as are {limit} with no capture and no man advanced."
        ));
        text.extend(limited_endings(rules.endings).map(str::to_owned));
    }
    text
}

fn limited_endings(endings: Endings) -> Option<&'static str> {
    Some(match endings {
        Endings::International => {
            "Against a lone king, three pieces with a king among them have 16 moves to win, and \
             fewer have 5."
        }
        Endings::Russian => {
            "Against a lone king, three kings have 15 moves to win, and two pieces with a king 5; \
             three have only 5 while it holds the long diagonal. With kings on both sides, four or \
             five pieces have 30 moves to capture or crown, and six or seven have 60."
        }
        Endings::Pool => "Three kings have 13 moves to catch a lone one.",
        Endings::Frisian => "Against a lone king, two kings have 7 moves to win, and one has 2.",
        Endings::Turkish => "One piece each is a draw, unless the mover can capture.",
        Endings::Unlimited => return None,
    })
}
