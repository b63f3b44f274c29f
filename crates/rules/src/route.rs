//! The path of a move over the board.

use crate::Square;

/// A move as the squares that it visits, in terms common to all games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// The start and every square landed on: one square for a placement, none for a pass.
    pub squares: Vec<Square>,
    /// The squares of the pieces taken, in the order in which they are jumped.
    pub captured: Vec<Square>,
}

impl Route {
    /// A route over these squares that captures nothing.
    pub fn over(squares: impl IntoIterator<Item = Square>) -> Route {
        Route { squares: squares.into_iter().collect(), captured: Vec::new() }
    }

    /// Sets the squares of the pieces that the route captures.
    ///
    /// ```
    /// # use crownhead_rules::{Route, Square};
    /// let [start, victim, end] = [0, 1, 2].map(|step| Square::new(step, step));
    /// let jump = Route::over([start, end]).capturing([victim]);
    /// assert_eq!((jump.ends(), jump.captured), (Some((start, end)), vec![victim]));
    /// ```
    pub fn capturing(self, captured: impl IntoIterator<Item = Square>) -> Route {
        Route { captured: captured.into_iter().collect(), ..self }
    }

    /// Whether the route lands on these squares, in order, between its start and its end.
    pub(crate) fn lands_on(&self, via: &[Square]) -> bool {
        let mut landings = self.squares.iter().skip(1).take(self.squares.len().saturating_sub(2));
        via.iter().all(|wanted| landings.any(|square| square == wanted))
    }

    /// The first square and the last, unless this is a pass.
    pub fn ends(&self) -> Option<(Square, Square)> {
        Some((*self.squares.first()?, *self.squares.last()?))
    }
}
