//! Chooses where on the board the windows lie.

use crate::Windows;

/// A square's file and rank, or a size in files and ranks.
type Pair = [usize; 2];

/// Covers the board with windows of at most `max_squares`, each a list of indices into `squares`. A
/// window overlaps its neighbours by half, unless that would make too many windows.
pub fn windows(squares: &[[u8; 2]], max_squares: usize) -> Vec<Vec<usize>> {
    let board = Board::new(squares);
    let Some(size) = board.largest_window(max_squares) else { return Vec::new() };
    let mut strides = size.map(|length| length.div_ceil(2));
    loop {
        let mut windows: Vec<_> = board.cover(size, strides).filter(|it| !it.is_empty()).collect();
        windows.dedup();
        if windows.len() <= Windows::MAX_COUNT {
            return windows;
        }
        let shorter = usize::from(strides[1] < strides[0]);
        strides[shorter] += 1;
    }
}

struct Board {
    squares: Vec<Pair>,
    size: Pair,
}

impl Board {
    fn new(squares: &[[u8; 2]]) -> Board {
        let squares: Vec<Pair> = squares.iter().map(|square| square.map(usize::from)).collect();
        let length = |axis: usize| squares.iter().map(|it| it[axis] + 1).max().unwrap_or(0);
        Board { size: [0, 1].map(length), squares }
    }

    /// Grows a window by a rank and a file in turn, for as long as it holds few enough squares.
    fn largest_window(&self, max_squares: usize) -> Option<Pair> {
        let [files, ranks] = self.size;
        let sizes = (2..=2 * files.max(ranks)).map(|sum| {
            let half = sum / 2;
            [half.min(files), (sum - half).min(ranks)]
        });
        sizes.take_while(|&size| self.cover(size, [1, 1]).all(|it| it.len() <= max_squares)).last()
    }

    /// Windows from edge to edge, as evenly spread as may be, and at most a stride apart.
    fn cover(&self, size: Pair, strides: Pair) -> impl Iterator<Item = Vec<usize>> {
        let starts = move |axis: usize| {
            let room = self.size[axis] - size[axis];
            let gaps = room.div_ceil(strides[axis]);
            (0..=gaps).map(move |number| (number * room + gaps / 2) / gaps.max(1))
        };
        let corners = starts(1).flat_map(move |rank| starts(0).map(move |file| [file, rank]));
        corners.map(move |corner| self.squares_within(corner, size))
    }

    fn squares_within(&self, corner: Pair, size: Pair) -> Vec<usize> {
        let spans = [0, 1].map(|axis| corner[axis]..corner[axis] + size[axis]);
        let is_inside = |&[file, rank]: &Pair| spans[0].contains(&file) && spans[1].contains(&rank);
        (0..self.squares.len()).filter(|&index| is_inside(&self.squares[index])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(size: u8, only_dark: bool) -> Vec<[u8; 2]> {
        let all = (0..size).flat_map(|rank| (0..size).map(move |file| [file, rank]));
        all.filter(|[file, rank]| !only_dark || (file + rank) % 2 == 0).collect()
    }

    #[test]
    fn the_usual_boards_get_the_usual_windows() {
        for (size, only_dark, max_squares, count, squares) in [
            (10, true, 8, 16, 8),
            (8, true, 8, 9, 8),
            (8, true, 6, 12, 6),
            (8, false, 8, 28, 6),
            (3, false, 9, 1, 9),
        ] {
            let lengths: Vec<_> =
                windows(&board(size, only_dark), max_squares).iter().map(Vec::len).collect();
            assert_eq!(lengths, vec![squares; count], "{size} {only_dark} {max_squares}");
        }
    }

    #[test]
    fn windows_keep_their_limits_on_any_board() {
        for size in 1..=19 {
            for max_squares in 1..=Windows::MAX_SQUARES {
                for only_dark in [false, true] {
                    let windows = windows(&board(size, only_dark), max_squares);
                    assert!((1..=Windows::MAX_COUNT).contains(&windows.len()));
                    assert!(windows.iter().all(|window| (1..=max_squares).contains(&window.len())));
                }
            }
        }
        assert!(windows(&board(8, true), 0).is_empty());
        assert!(windows(&[], 8).is_empty());
    }
}
