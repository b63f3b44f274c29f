//! Changing a game's tree: variations, comments and marks.

use anyhow::{Context, Result, ensure};
use crownhead_pdn::{GameTree, NodeId};
use crownhead_rules::{Game, notation};
use serde::Deserialize;

use crate::moves::read_mark;

/// A change to a tree at one of its nodes.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// Plays a move from the node, and adds it unless the tree has it.
    Add(String),
    /// Moves the variation that contains the node up one level.
    Promote,
    /// Deletes the node's move and all that follows it.
    Delete,
    /// Replaces the comment after the node's move.
    Comment(String),
    /// Replaces the mark of the node's move.
    Mark(Option<String>),
}

impl Edit {
    /// Makes the change at the node `at`, and returns the node to show afterwards.
    pub fn apply<G: Game>(self, game: &G, tree: &mut GameTree<G>, at: NodeId) -> Result<NodeId> {
        let by_the_rules = |tree: &GameTree<G>| tree.main_line(game).outcome(game);
        // A result that follows from the moves changes with them. A result that was only stated
        // stays.
        let is_derived = tree.result == by_the_rules(tree);
        let shown = self.change(game, tree, at)?;
        if is_derived {
            tree.result = by_the_rules(tree);
        }
        Ok(shown)
    }

    fn change<G: Game>(self, game: &G, tree: &mut GameTree<G>, at: NodeId) -> Result<NodeId> {
        match self {
            Edit::Add(text) => {
                let played = notation::read(game, tree.position(at), &text)?;
                return Ok(tree.find(at, played).unwrap_or_else(|| tree.add(game, at, played)));
            }
            Edit::Promote => {
                let is_variation = |&node: &NodeId| {
                    tree.parent(node).is_some_and(|parent| tree.branches(parent)[0] != node)
                };
                let first = tree.path(at).into_iter().rfind(is_variation);
                tree.put_first(first.context("this is the main line already")?);
            }
            Edit::Delete => {
                let parent = tree.parent(at).context("the start cannot be deleted")?;
                tree.remove(at);
                return Ok(parent);
            }
            Edit::Comment(text) => {
                let text = text.trim().to_owned();
                tree.annotation_mut(at).comment = Some(text).filter(|text| !text.is_empty());
            }
            Edit::Mark(symbol) => {
                ensure!(at != NodeId::START, "only a move can be marked");
                tree.annotation_mut(at).mark = symbol.as_deref().map(read_mark).transpose()?;
            }
        }
        Ok(at)
    }
}
