//! `Rules`, which holds everything in which draughts games differ, and its value for each game.

use super::endings::Endings;
use crate::grid::Pattern;
use crate::variant::{CapturePriority, Crowning, Goal, MenCapture};
use crate::{Direction, Side, Square};

const DIAGONAL: &[Direction] = Direction::ALL.split_at(4).0;
const STRAIGHT: &[Direction] = Direction::ALL.split_at(4).1;

/// Everything in which two draughts games differ.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    /// The length of the board's side.
    pub size: u8,
    pub pattern: Pattern,
    /// Play runs from a1 to the opposite corner, and a "row" is a diagonal across that line.
    pub corner_to_corner: bool,
    /// The empty rows behind the men at the start.
    pub empty_rows: u8,
    /// The rows of men that each side starts with.
    pub rows: u8,
    /// The side that moves first.
    pub first: Side,
    /// Men step along every one of the kings' directions that does not lead backward.
    pub men_step_sideways: bool,
    pub men_capture: MenCapture,
    pub men_take_kings: bool,
    /// The directions of every step, the men's too. They must be adjacent in `Direction::ALL`,
    /// since a network's policy rows are indexed by them.
    pub king_steps: &'static [Direction],
    /// The directions in which kings capture. There must be four or eight, `king_steps` among them.
    pub king_captures: &'static [Direction],
    pub flying_kings: bool,
    /// Frisian's rule: while its side has a man, a king may make only three quiet moves in a row.
    pub limits_king_runs: bool,
    pub compulsory_capture: bool,
    pub priority: CapturePriority,
    pub crowning: Crowning,
    /// A jumped piece leaves the board at once, and not when the move ends.
    pub lifts_at_once: bool,
    pub goal: Goal,
    /// The plies without progress that draw the game.
    pub draw_plies: u16,
    /// The value of `draw_plies` in release 0.1.0, if it was different. Stored networks scale an
    /// input by it.
    pub former_draw_plies: Option<u16>,
    pub endings: Endings,
}

pub const ENGLISH: Rules = Rules {
    size: 8,
    pattern: Pattern::Dark,
    corner_to_corner: false,
    empty_rows: 0,
    rows: 3,
    first: Side::Black,
    men_step_sideways: false,
    men_capture: MenCapture::Forward,
    men_take_kings: true,
    king_steps: DIAGONAL,
    king_captures: DIAGONAL,
    flying_kings: false,
    limits_king_runs: false,
    compulsory_capture: true,
    priority: CapturePriority::Any,
    crowning: Crowning::Stops,
    lifts_at_once: false,
    goal: Goal::Ordinary,
    draw_plies: 80,
    former_draw_plies: None,
    endings: Endings::Unlimited,
};

pub const POOL: Rules = Rules {
    men_capture: MenCapture::AllDirections,
    flying_kings: true,
    crowning: Crowning::AtEnd,
    endings: Endings::Pool,
    ..ENGLISH
};

pub const INTERNATIONAL: Rules = Rules {
    size: 10,
    rows: 4,
    first: Side::White,
    priority: CapturePriority::MostPieces,
    draw_plies: 50,
    endings: Endings::International,
    ..POOL
};

pub const BRAZILIAN: Rules = Rules {
    size: 8,
    pattern: Pattern::DarkAlgebraic,
    rows: 3,
    draw_plies: 30,
    endings: Endings::Russian,
    ..INTERNATIONAL
};

pub const CZECH: Rules = Rules {
    pattern: Pattern::DarkAlgebraic,
    first: Side::White,
    flying_kings: true,
    priority: CapturePriority::Czech,
    draw_plies: 30,
    former_draw_plies: Some(80),
    ..ENGLISH
};

pub const GOTHIC: Rules = Rules {
    pattern: Pattern::All,
    rows: 2,
    first: Side::White,
    men_capture: MenCapture::ForwardAndSideways,
    king_steps: &Direction::ALL,
    king_captures: &Direction::ALL,
    ..ENGLISH
};

pub const FRISIAN: Rules = Rules {
    king_captures: &Direction::ALL,
    limits_king_runs: true,
    priority: CapturePriority::Frisian,
    draw_plies: 100,
    endings: Endings::Frisian,
    ..INTERNATIONAL
};

pub const GIVEAWAY: Rules = Rules { goal: Goal::GiveAway, ..ENGLISH };

pub const CORNER: Rules = Rules {
    corner_to_corner: true,
    men_step_sideways: true,
    men_capture: MenCapture::ForwardAndSideways,
    ..ENGLISH
};

pub const RUSSIAN: Rules =
    Rules { priority: CapturePriority::Any, crowning: Crowning::Continues, ..BRAZILIAN };

pub const ITALIAN: Rules = Rules {
    pattern: Pattern::Mirrored,
    first: Side::White,
    men_take_kings: false,
    priority: CapturePriority::Italian,
    ..ENGLISH
};

pub const SPANISH: Rules = Rules {
    pattern: Pattern::MirroredFromBottom,
    first: Side::White,
    flying_kings: true,
    priority: CapturePriority::Spanish,
    ..ENGLISH
};

pub const CANADIAN: Rules = Rules { size: 12, rows: 5, ..INTERNATIONAL };

pub const TURKISH: Rules = Rules {
    empty_rows: 1,
    men_step_sideways: true,
    king_steps: STRAIGHT,
    king_captures: STRAIGHT,
    flying_kings: true,
    priority: CapturePriority::MostPieces,
    crowning: Crowning::AtEnd,
    lifts_at_once: true,
    draw_plies: 100,
    endings: Endings::Turkish,
    ..GOTHIC
};

/// On lidraughts only a repetition draws this game. The limit here makes sure that every game ends.
pub const INTERNATIONAL_GIVEAWAY: Rules =
    Rules { goal: Goal::GiveAway, draw_plies: 1000, endings: Endings::Unlimited, ..INTERNATIONAL };

pub const BREAKTHROUGH: Rules =
    Rules { goal: Goal::FirstKing, endings: Endings::Unlimited, ..INTERNATIONAL };

pub const FRYSK: Rules = Rules { rows: 1, ..FRISIAN };

impl Rules {
    /// How many forward steps a square lies from a side's own end.
    #[inline]
    pub fn row(&self, side: Side, square: Square) -> u8 {
        let for_white =
            if self.corner_to_corner { (square.file + square.rank) / 2 } else { square.rank };
        if side == Side::White { for_white } else { self.size - 1 - for_white }
    }

    /// Positive if the direction takes a white man forward, zero if sideways.
    #[inline]
    pub fn advance(&self, direction: Direction) -> i32 {
        let (files, ranks) = direction.offset();
        if self.corner_to_corner { files + ranks } else { ranks }
    }

    /// Whether a white man may step in this direction.
    pub fn man_steps(&self, direction: Direction) -> bool {
        if self.men_step_sideways {
            self.king_steps.contains(&direction) && self.advance(direction) >= 0
        } else {
            DIAGONAL.contains(&direction) && self.advance(direction) > 0
        }
    }

    /// Whether a white man may capture in this direction, which must be one of `king_captures`.
    pub fn man_captures(&self, direction: Direction) -> bool {
        match self.men_capture {
            MenCapture::Forward => self.advance(direction) > 0,
            MenCapture::ForwardAndSideways => self.advance(direction) >= 0,
            MenCapture::AllDirections => true,
        }
    }
}
