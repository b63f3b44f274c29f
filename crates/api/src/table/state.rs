//! The state of the table, as the page keeps and sends it.

use anyhow::{Context, Result, bail};
use crownhead_pdn::{GameTree, NodeId};
use crownhead_rules::Game;
use serde::{Deserialize, Serialize};

use super::session::SessionJson;
use super::tree::{NodeIndices, Study, TreeJson};
use crate::scoresheet::Scoresheet;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableState {
    pub(super) tree: Option<TreeJson>,
    /// A request may give a scoresheet in place of a tree.
    #[serde(skip_serializing)]
    pub(super) sheet: Option<Scoresheet>,
    /// The index of the node that is shown. The default is the current node of the game in
    /// progress, or else the start.
    pub(super) cursor: Option<usize>,
    /// The game that is being played in the tree, if there is one.
    pub(super) play: Option<SessionJson>,
}

impl TableState {
    pub fn game(&self) -> Result<&str> {
        match (&self.tree, &self.sheet) {
            (Some(TreeJson { game, .. }), None) | (None, Some(Scoresheet { game, .. })) => Ok(game),
            _ => bail!("a state has either a `tree` or a `sheet`"),
        }
    }

    pub(super) fn study<G: Game>(&self, game: &G) -> Result<Study<G>> {
        match &self.sheet {
            Some(sheet) => Ok(sheet.tree(game)?.into()),
            None => self.tree.as_ref().context("a state has a `tree`")?.read(game),
        }
    }

    pub(super) fn cursor<G: Game>(
        &self,
        tree: &GameTree<G>,
        indices: &NodeIndices,
    ) -> Result<NodeId> {
        match self.cursor.or(self.play.as_ref().and_then(|play| play.end)) {
            Some(index) => indices.node(index),
            None if self.play.is_some() => Ok(tree.end()),
            None => Ok(NodeId::START),
        }
    }
}
