//! A position inside a search's tree, and its value target.

use crownhead_net::Wdl;
use crownhead_rules::Game;
use serde::{Deserialize, Serialize};

use crate::BadRecord;
use crate::packed_wdl::{pack, unpack};

/// A position below a search's root. It gives a sample with a value target and no policy target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InnerNode {
    /// The moves from the root to this position, each as its index among the legal moves.
    pub line: Vec<u32>,
    /// The search's chances of a win and of a loss for this position's mover, out of 65,535.
    pub packed_wdl: [u16; 2],
}

impl InnerNode {
    pub(crate) fn new((line, wdl): (Vec<u32>, Wdl)) -> InnerNode {
        InnerNode { line, packed_wdl: pack(wdl) }
    }

    /// The position that the line leads to, unless it has an illegal move. `moves` is a buffer.
    pub fn position<G: Game>(
        &self,
        game: &G,
        root: &G::Position,
        moves: &mut Vec<G::Move>,
    ) -> Result<G::Position, BadRecord> {
        self.line.iter().try_fold(*root, |position, &index| {
            moves.clear();
            game.generate(&position, moves);
            let illegal = || BadRecord("the line to an inner node has an illegal move".to_owned());
            Ok(game.play(&position, *moves.get(index as usize).ok_or_else(illegal)?))
        })
    }

    /// The search's chances here, plus a share of what the rest of the game showed it to have
    /// missed at its root. With the root's chances seen by this position's mover, that is:
    ///
    /// ```text
    /// target = chances + correction × (root_target − root_search)
    /// ```
    ///
    /// A node resembles its root, so the network misjudges both alike. Without the correction,
    /// inner nodes would only teach the network its own opinion of what lies beyond the search.
    pub fn value_target(&self, root_search: Wdl, root_target: Wdl, correction: f32) -> Wdl {
        let seen = |wdl: Wdl| if self.line.len().is_multiple_of(2) { wdl } else { wdl.flipped() };
        let (own, search, target) = (unpack(self.packed_wdl), seen(root_search), seen(root_target));
        let win = (own.win + correction * (target.win - search.win)).max(0.0);
        let loss = (own.loss + correction * (target.loss - search.loss)).max(0.0);
        let sum = (win + loss).max(1.0);
        Wdl::from_win_loss(win / sum, loss / sum)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_moves_with_its_root_for_the_same_side_and_stays_a_distribution() {
        let percent = |plies, chances, correction| {
            let node = InnerNode::new((vec![0; plies], chances));
            let root_search = Wdl::from_win_loss(0.6, 0.2);
            let target = node.value_target(root_search, Wdl::WIN, correction);
            target.to_array().map(|chance| (100.0 * chance).round())
        };
        let even = Wdl::from_win_loss(0.3, 0.3);
        assert_eq!(percent(2, even, 0.0), [30.0, 40.0, 30.0]);
        assert_eq!(percent(2, even, 0.5), [50.0, 30.0, 20.0]);
        assert_eq!(percent(1, even, 0.5), [20.0, 30.0, 50.0]);
        assert_eq!(percent(2, Wdl::WIN, 1.0), [100.0, 0.0, 0.0]);
    }
}
