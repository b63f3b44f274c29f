//! The encodings of Goban and tic-tac-toe.

use crownhead_rules::other_games::{InARow, OpenLines, SimpleMove, SimplePosition};
use crownhead_rules::{Bitboard, Direction, Game, Side};

use super::other_games::move_rows;
use super::{Reflection, planes};
use crate::{Encoding, Inputs, LaterInputs, Layout, Planes, Symmetry};

/// Each side has three planes: its men, the gaps in its lines that lack one man, and the gaps in
/// those that lack two.
const LINE_PLANES: usize = 2 * 3;
const CLOCK: usize = 8;

fn step_directions(game: &InARow) -> &'static [Direction] {
    if game.step_limit().is_some() { &Direction::ALL } else { &[] }
}

/// The board looks the same from both ends, so it is never turned, and a bit is its own index.
impl Encoding for InARow {
    fn layout(&self) -> Layout {
        let size = self.board().size();
        let supply = self.supply() as usize;
        // After the planes: the men that the mover has placed, whether the other side has placed
        // more, whether either side has a line that lacks one man, and the draw count.
        let inputs = LINE_PLANES * size + supply + 1 + 3 + CLOCK;
        Layout::new(inputs, 4 * size + 5, (step_directions(self).len() + 1) * size)
    }

    #[inline]
    fn inputs(&self, position: &SimplePosition, inputs: &mut Inputs) {
        set_first_inputs(self, position, &open_lines(self, position), inputs);
    }

    #[inline]
    fn policy_rows(&self, _position: &SimplePosition, played: SimpleMove, row: impl FnMut(usize)) {
        move_rows(self.board(), Side::White, step_directions(self).len(), played, row);
    }

    fn planes(&self) -> Option<Planes> {
        planes(self.board(), LINE_PLANES)
    }

    fn pattern_planes(&self) -> [usize; 2] {
        [0, LINE_PLANES / 2]
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        symmetries(self, self.layout())
    }

    #[inline]
    fn later_inputs(&self) -> &[&dyn LaterInputs<InARow>] {
        if self.step_limit().is_some() { &[&LineCounts] } else { &[] }
    }
}

/// All the symmetries of a square board, for a layout that begins with the planes of lines.
fn symmetries(game: &InARow, layout: Layout) -> Vec<Symmetry> {
    let symmetry =
        |it: Reflection| it.symmetry(game.board(), layout, LINE_PLANES, step_directions(game));
    (1..8).map(Reflection::numbered).map(symmetry).collect()
}

/// The mover's open lines, and then the other side's.
#[inline(always)]
fn open_lines(game: &InARow, position: &SimplePosition) -> [[OpenLines; 3]; 2] {
    let empty = game.board().all() & !position.occupied();
    let mover = game.to_move(position);
    [
        game.open_lines(position.pieces(mover), empty),
        game.open_lines(position.pieces(!mover), empty),
    ]
}

/// Switches on the inputs of version 1.
#[inline(always)]
fn set_first_inputs(
    game: &InARow,
    position: &SimplePosition,
    lines: &[[OpenLines; 3]; 2],
    inputs: &mut Inputs,
) {
    let size = game.board().size();
    let mover = game.to_move(position);
    let empty = !position.occupied();
    let summary = LINE_PLANES * size + game.supply() as usize + 1;
    for (number, (side, lines)) in [mover, !mover].into_iter().zip(lines).enumerate() {
        let [winning, threatening] = [0, 1].map(|n| lines[n].squares & empty);
        for (plane, set) in [position.pieces(side), winning, threatening].into_iter().enumerate() {
            inputs.set_plane((3 * number + plane) * size, set);
        }
        inputs.set_plane(summary + number, u64::from(winning.any()));
    }
    let placed = position.pieces(mover).count();
    inputs.set(LINE_PLANES * size + placed as usize);
    inputs.set_plane(summary + 2, u64::from(position.pieces(!mover).count() > placed));
    if let Some(limit) = game.step_limit() {
        let clock = game.reversible_plies(position) * CLOCK / usize::from(limit);
        inputs.set(summary + 3 + clock.min(CLOCK - 1));
    }
}

/// How many inputs each of a side's [`counts`] has. One is on, and the last stands for any higher
/// count.
const GROUPS: [usize; 9] = [3, 10, 12, 4, 6, 3, 3, 3, 8];
/// The sum of [`GROUPS`].
const SIDE_INPUTS: usize = 52;

/// Version 2 of Goban's inputs: those of version 1, and then counts of each side's open lines. A
/// network must learn what a plane means square by square, while a count means the same anywhere.
struct LineCounts;

/// Placing and stepping are different games, so each has its own inputs for both sides' counts.
impl LaterInputs<InARow> for LineCounts {
    fn layout(&self, game: &InARow) -> Layout {
        let Layout { inputs, most_active, policy_rows, .. } = game.layout();
        Layout::new(inputs + 4 * SIDE_INPUTS, most_active + 2 * GROUPS.len(), policy_rows)
    }

    fn inputs(&self, game: &InARow, position: &SimplePosition, inputs: &mut Inputs) {
        let lines = open_lines(game, position);
        set_first_inputs(game, position, &lines, inputs);
        let mover = game.to_move(position);
        let is_stepping = position.pieces(mover).count() == game.supply();
        let mut first = game.layout().inputs + usize::from(is_stepping) * 2 * SIDE_INPUTS;
        for (side, lines) in [mover, !mover].into_iter().zip(lines) {
            let counts = counts(game, position.pieces(side), position.pieces(!side), lines);
            for (count, size) in counts.into_iter().zip(GROUPS) {
                inputs.set(first + (count as usize).min(size - 1));
                first += size;
            }
        }
    }

    fn symmetries(&self, game: &InARow) -> Vec<Symmetry> {
        symmetries(game, self.layout(game))
    }

    fn planes(&self, game: &InARow) -> Option<Planes> {
        game.planes()
    }
}

/// What the lines of five that hold four, three and two of these `men` are worth.
#[inline]
fn counts(
    game: &InARow,
    men: u64,
    enemies: u64,
    [fours, threes, twos]: [OpenLines; 3],
) -> [u32; GROUPS.len()] {
    let board = game.board();
    let empty = board.all() & !(men | enemies);
    let beside = |squares: u64| {
        Direction::ALL.into_iter().fold(0, |all, it| all | board.step(squares, it)) & empty
    };
    let within_a_step = beside(men & !fours.squares);
    [
        (fours.squares & empty).count(),
        threes.count,
        twos.count / 2,
        // A man on a square that two lines share makes two threats.
        (threes.shared & empty).count(),
        (threes.squares & twos.shared & empty).count(),
        // In the stepping game, a gap must be reached by a man from outside its line.
        (fours.squares & within_a_step).count(),
        (fours.squares & beside(within_a_step)).count(),
        (fours.squares & beside(enemies)).count(),
        (threes.squares & beside(men & !threes.squares)).count(),
    ]
}

#[cfg(test)]
mod tests {
    use crownhead_rules::fen;

    use super::*;

    #[test]
    fn counts_tell_a_fork_and_a_gap_that_can_be_reached() {
        let game = InARow::goban();
        let of_mover = |text| {
            let position = fen::read(&game, text).unwrap();
            let mover = game.to_move(&position);
            let [lines, _] = open_lines(&game, &position);
            counts(&game, position.pieces(mover), position.pieces(!mover), lines)
        };
        // Three lines of the first rank hold these three men, and b1 and f1 are each in two.
        assert_eq!(of_mover("B:Wa8,c8,h6:Bc1,d1,e1")[..4], [0, 3, 0, 2]);
        // Only e1 wins. The man on f2 is beside it, and so is the enemy on d2.
        let [gaps, .., in_one, _, by_enemy, _] = of_mover("B:Wa8,c8,h6,h8,d2:Ba1,b1,c1,d1,f2");
        assert_eq!([gaps, in_one, by_enemy], [1, 1, 1]);
        assert_eq!(GROUPS.iter().sum::<usize>(), SIDE_INPUTS);
    }
}
