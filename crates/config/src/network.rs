//! The network that `[network]` describes.

use crownhead_net::{Patterns, Planes, Shape, Tower, Widths};

use crate::tables::{NetworkKind, NetworkSettings};

impl NetworkSettings {
    /// The shape, unless its kind needs planes and there are none. Patterns are made of the planes `men`.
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

    /// The error is the key at fault, without its table, and the reason.
    pub(crate) fn check_sizes(&self) -> Result<(), (&'static str, String)> {
        self.widths().check()?;
        self.tower(Planes::default()).check()
    }

    fn widths(&self) -> Widths {
        let mut widths = Widths::default();
        widths.hidden = self.hidden;
        widths.head = self.head;
        widths.policy = self.policy;
        widths
    }

    fn tower(&self, planes: Planes) -> Tower {
        Tower::new(planes, self.blocks, self.channels, self.head)
    }
}
