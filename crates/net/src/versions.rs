//! Finds the game's code for a given version of its inputs.

use crate::{Encoding, InputVersion, Inputs, LaterInputs, Layout, ModelError, Planes, Symmetry};

impl InputVersion {
    /// Every version that a game has, oldest first.
    pub fn all<G: Encoding>(game: &G) -> impl Iterator<Item = InputVersion> + use<G> {
        (1..=1 + game.later_inputs().len() as u32).filter_map(InputVersion::new)
    }

    /// A game's last version.
    pub fn newest<G: Encoding>(game: &G) -> InputVersion {
        InputVersion::all(game).last().unwrap_or_default()
    }

    /// The layout of this version, unless the game has no such version. The [`Weights`](crate::Weights)
    /// and the [`Inputs`] that are made from it keep the version.
    pub fn layout<G: Encoding>(self, game: &G) -> Result<Layout, ModelError> {
        if self > InputVersion::newest(game) {
            return Err(unknown_version(self, game));
        }
        let sizes = self.later(game).map_or_else(|| game.layout(), |later| later.layout(game));
        Ok(Layout { version: self, ..sizes })
    }

    /// The symmetries of this version.
    ///
    /// # Panics
    /// If the game has no [layout](InputVersion::layout) for it.
    pub fn symmetries<G: Encoding>(self, game: &G) -> Vec<Symmetry> {
        self.later(game).map_or_else(|| game.symmetries(), |later| later.symmetries(game))
    }

    /// How this version lies on the board.
    ///
    /// # Panics
    /// If the game has no [layout](InputVersion::layout) for it.
    pub fn planes<G: Encoding>(self, game: &G) -> Option<Planes> {
        self.later(game).map_or_else(|| game.planes(), |later| later.planes(game))
    }

    /// The game's code for this version, or `None` for version 1, which [`Encoding`] itself gives.
    #[inline]
    fn later<G: Encoding>(self, game: &G) -> Option<&dyn LaterInputs<G>> {
        let index = self.number().checked_sub(2)?;
        match game.later_inputs().get(index as usize) {
            Some(&later) => Some(later),
            None => panic!("{}", unknown_version(self, game)),
        }
    }
}

impl Inputs {
    /// Replaces these inputs by those of a position, in the version of their layout.
    ///
    /// # Panics
    /// If the game has no such version.
    #[inline]
    pub fn encode<G: Encoding>(&mut self, game: &G, position: &G::Position) {
        self.clear();
        match self.version.later(game) {
            None => game.inputs(position, self),
            Some(later) => later.inputs(game, position, self),
        }
    }
}

#[cold]
fn unknown_version<G: Encoding>(version: InputVersion, game: &G) -> ModelError {
    ModelError::Unusable(format!(
        "the inputs of {} have no version {version} in this program, which knows up to {}: update it",
        game.name(),
        InputVersion::newest(game)
    ))
}
