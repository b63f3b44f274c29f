//! A game's tree as JSON: a list of positions that name one another by their places.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use crownhead_pdn::{Annotation, GameTree, NodeId, limits};
use crownhead_rules::{Game, Outcome, notation};
use serde::{Deserialize, Serialize};

use crate::opinions::Verdict;
use crate::scoresheet::{Winner, check_length, read_start, read_tags, write_start, write_tags};
use crate::table::read_mark;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    pub game: String,
    /// The start, if it is not the usual one.
    fen: Option<String>,
    result: Option<Winner>,
    #[serde(default)]
    tags: Vec<(String, String)>,
    /// Whether it is a position with no moves of its own, so that every line is an attempt.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_problem: bool,
    /// The start comes first, and each of the others after the one that it follows from.
    nodes: Vec<Node>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Node {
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

/// The positions of a tree, in the order of its JSON. They change places only when some are removed.
pub struct Places(pub Vec<NodeId>);

impl Places {
    pub fn of<G: Game>(tree: &GameTree<G>) -> Places {
        Places(tree.all())
    }

    pub fn node(&self, place: usize) -> anyhow::Result<NodeId> {
        self.0.get(place).copied().with_context(|| format!("the tree has no node {place}"))
    }

    pub fn place(&self, node: NodeId) -> Option<usize> {
        self.0.binary_search(&node).ok()
    }
}

impl<G: Game> From<GameTree<G>> for Study<G> {
    fn from(moves: GameTree<G>) -> Study<G> {
        Study { moves, verdicts: BTreeMap::new(), is_problem: false }
    }
}

impl Tree {
    pub fn of<G: Game>(game: &G, study: &Study<G>) -> anyhow::Result<Tree> {
        let tree = &study.moves;
        let places = Places::of(tree);
        let node = |&at: &NodeId| {
            let Annotation { before, mark, glyphs, comment, unplayable } =
                tree.annotation(at).clone();
            let origin = tree.parent(at).zip(tree.played(at));
            Node {
                r#move: origin
                    .map(|(from, played)| notation::write(game, tree.position(from), played)),
                branches: tree.branches(at).iter().filter_map(|&it| places.place(it)).collect(),
                before,
                mark: mark.map(|mark| mark.symbol().to_owned()),
                glyphs,
                comment,
                unplayable,
                verdict: study.verdicts.get(&at).cloned(),
            }
        };
        let written = Tree {
            game: game.name().to_owned(),
            fen: write_start(game, tree.position(NodeId::START)),
            result: tree.result.map(Winner::from),
            tags: write_tags(&tree.tags),
            is_problem: study.is_problem,
            nodes: places.0.iter().map(node).collect(),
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

    /// Each node's parent. It refuses what is no tree, and one that a file could not hold.
    fn parents(&self) -> anyhow::Result<Vec<usize>> {
        #[derive(Clone, Copy, Default)]
        struct Origin {
            parent: usize,
            plies: usize,
            nesting: usize,
        }

        let count = self.nodes.len();
        ensure!(
            (1..=limits::MOVES + 1).contains(&count),
            "a tree has a start, and at most {} moves",
            limits::MOVES
        );
        let mut origins = vec![None; count];
        origins[0] = Some(Origin::default());
        for (parent, node) in self.nodes.iter().enumerate() {
            let own =
                origins[parent].with_context(|| format!("node {parent} follows no earlier one"))?;
            check_length(own.plies)?;
            ensure!(
                own.nesting <= limits::NESTING,
                "variations nest at most {} deep",
                limits::NESTING
            );
            let length = node.comment.as_ref().map_or(0, |comment| comment.chars().count());
            ensure!(length <= limits::TEXT, "a comment has at most {} characters", limits::TEXT);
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
