//! Turns the `[network]` table into a network's shape.

use crownhead_net::{Patterns, Planes, Shape, Tower, Widths};

use crate::tables::{NetworkKind, NetworkSettings};

impl NetworkSettings {
    /// The network's shape, or `None` for a ResNet if the game has no `planes`. `men` are the
    /// indices of the two planes that patterns are made of.
    pub fn shape(&self, planes: Option<Planes>, men: [usize; 2]) -> Option<Shape> {
        match self.kind {
            NetworkKind::Sparse => {
                let widths = self.widths();
                let patterns = planes.and_then(|it| Patterns::new(widths, &it, men, self.patterns));
                Some(patterns.map_or(widths.into(), Shape::from))
            }
            NetworkKind::Resnet => Some(self.tower(planes?).into()),
        }
    }

    /// Checks the layer sizes. The error is the key at fault, without its table, and the reason.
    pub(crate) fn check_sizes(&self) -> Result<(), (&'static str, String)> {
        self.widths().check()?;
        self.tower(Planes::default()).check()
    }

    fn widths(&self) -> Widths {
        Widths { hidden: self.hidden, head: self.head, policy: self.policy }
    }

    fn tower(&self, planes: Planes) -> Tower {
        Tower::new(planes, self.blocks, self.channels, self.head)
    }
}
