//! A game's tree as JSON: a list of nodes that refer to one another by index.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use crownhead_pdn::{Annotation, GameTree, NodeId, limits};
use crownhead_rules::{Game, Outcome, notation};
use serde::{Deserialize, Serialize};

use crate::moves::read_mark;
use crate::review::Verdict;
use crate::scoresheet::{Winner, check_length, read_start, read_tags, write_start, write_tags};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TreeJson {
    pub game: String,
    /// The start, if it is not the usual one.
    fen: Option<String>,
    result: Option<Winner>,
    #[serde(default)]
    tags: Vec<(String, String)>,
    /// Whether the game is a problem: a position with no main line, in which every line is an
    /// attempt to solve it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_problem: bool,
    /// The start comes first, and every other node comes after its parent.
    nodes: Vec<NodeJson>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct NodeJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
    branches: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unplayable: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
}

/// A tree, and what reviews have found in it.
pub struct Study<G: Game> {
    pub moves: GameTree<G>,
    pub verdicts: BTreeMap<NodeId, Verdict>,
    pub is_problem: bool,
}

/// The nodes of a tree in the order of its JSON. A node's index changes only when nodes are
/// deleted.
pub struct NodeIndices(pub Vec<NodeId>);

impl NodeIndices {
    pub fn new<G: Game>(tree: &GameTree<G>) -> NodeIndices {
        NodeIndices(tree.all())
    }

    pub fn node(&self, index: usize) -> anyhow::Result<NodeId> {
        self.0.get(index).copied().with_context(|| format!("the tree has no node {index}"))
    }

    pub fn index_of(&self, node: NodeId) -> Option<usize> {
        self.0.binary_search(&node).ok()
    }
}

impl<G: Game> From<GameTree<G>> for Study<G> {
    fn from(moves: GameTree<G>) -> Study<G> {
        Study { moves, verdicts: BTreeMap::new(), is_problem: false }
    }
}

impl TreeJson {
    pub fn new<G: Game>(game: &G, study: &Study<G>) -> anyhow::Result<TreeJson> {
        let tree = &study.moves;
        let indices = NodeIndices::new(tree);
        let node = |&at: &NodeId| {
            let Annotation { before, mark, glyphs, comment, unplayable } =
                tree.annotation(at).clone();
            let origin = tree.parent(at).zip(tree.played(at));
            NodeJson {
                r#move: origin
                    .map(|(from, played)| notation::write(game, tree.position(from), played)),
                branches: tree.branches(at).iter().filter_map(|&it| indices.index_of(it)).collect(),
                before,
                mark: mark.map(|mark| mark.symbol().to_owned()),
                glyphs,
                comment,
                unplayable,
                verdict: study.verdicts.get(&at).cloned(),
            }
        };
        let written = TreeJson {
            game: game.name().to_owned(),
            fen: write_start(game, tree.position(NodeId::START)),
            result: tree.result.map(Winner::from),
            tags: write_tags(&tree.tags),
            is_problem: study.is_problem,
            nodes: indices.0.iter().map(node).collect(),
        };
        written.parents()?;
        Ok(written)
    }

    pub fn read<G: Game>(&self, game: &G) -> anyhow::Result<Study<G>> {
        let mut study = Study::from(GameTree::new(read_start(game, self.fen.as_deref())?));
        study.is_problem = self.is_problem;
        let tree = &mut study.moves;
        tree.result = self.result.map(Outcome::from);
        tree.tags = read_tags(&self.tags)?;
        let mut added = vec![NodeId::START];
        for (node, parent) in self.nodes.iter().zip(self.parents()?).skip(1) {
            let text = node.r#move.as_deref().unwrap_or_default();
            let played = notation::read(game, tree.position(added[parent]), text);
            let played = played.with_context(|| format!("node {}", added.len()))?;
            added.push(tree.add(game, added[parent], played));
        }
        for (node, &at) in self.nodes.iter().zip(&added) {
            node.branches.iter().rev().for_each(|&branch| tree.put_first(added[branch]));
            *tree.annotation_mut(at) = Annotation {
                before: node.before.clone(),
                mark: node.mark.as_deref().map(read_mark).transpose()?,
                glyphs: node.glyphs.clone(),
                comment: node.comment.clone(),
                unplayable: node.unplayable.clone(),
            };
            study.verdicts.extend(node.verdict.clone().map(|verdict| (at, verdict)));
        }
        Ok(study)
    }

    pub fn to_pdn<G: Game>(&self, game: &G) -> anyhow::Result<String> {
        let moves = self.read(game)?.moves;
        Ok(if self.is_problem { moves.to_pdn_as_problem(game) } else { moves.to_pdn(game) })
    }

    /// The index of each node's parent. Fails if the nodes do not form a tree, or if a PDN file
    /// could not hold it.
    fn parents(&self) -> anyhow::Result<Vec<usize>> {
        #[derive(Clone, Copy, Default)]
        struct Origin {
            parent: usize,
            plies: usize,
            nesting: usize,
        }

        let count = self.nodes.len();
        let fits = (1..=limits::MAX_MOVES + 1).contains(&count);
        ensure!(fits, "a tree has a start, and at most {} moves", limits::MAX_MOVES);
        let mut origins = vec![None; count];
        origins[0] = Some(Origin::default());
        for (parent, node) in self.nodes.iter().enumerate() {
            let own =
                origins[parent].with_context(|| format!("node {parent} follows no earlier one"))?;
            check_length(own.plies)?;
            let is_shallow = own.nesting <= limits::MAX_VARIATION_DEPTH;
            ensure!(is_shallow, "variations nest at most {} deep", limits::MAX_VARIATION_DEPTH);
            let length = node.comment.as_ref().map_or(0, |comment| comment.chars().count());
            ensure!(
                length <= limits::MAX_TEXT_CHARS,
                "a comment has at most {} characters",
                limits::MAX_TEXT_CHARS
            );
            for (rank, &branch) in node.branches.iter().enumerate() {
                let free = origins.get_mut(branch).filter(|origin| origin.is_none());
                let nesting = own.nesting + usize::from(rank > 0);
                *free.with_context(|| format!("node {parent} cannot lead to {branch}"))? =
                    Some(Origin { parent, plies: own.plies + 1, nesting });
            }
        }
        Ok(origins.into_iter().flatten().map(|origin| origin.parent).collect())
    }
}
