//! All that is on the table, and how a game of a file comes to be there.

use anyhow::{Context, bail};
use crownhead_arena::Level;
use crownhead_pdn::{GameTree, NodeId, Reader};
use crownhead_rules::{Game, Outcome, Side};
use serde::{Deserialize, Serialize};

use super::COMPUTER;
use super::play::Play;
use super::tree::{Places, Study, Tree};
use crate::scoresheet::Scoresheet;
use crownhead_session::HUMAN;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub(super) tree: Option<Tree>,
    /// In place of a tree.
    #[serde(skip_serializing)]
    pub(super) sheet: Option<Scoresheet>,
    /// The node that is shown; without it, the one at which the game stands, or else the start.
    pub(super) cursor: Option<usize>,
    /// The game that is being played in the tree, if there is one.
    pub(super) play: Option<Play>,
}

impl State {
    pub fn game(&self) -> anyhow::Result<&str> {
        match (&self.tree, &self.sheet) {
            (Some(Tree { game, .. }), None) | (None, Some(Scoresheet { game, .. })) => Ok(game),
            _ => bail!("a state has either a `tree` or a `sheet`"),
        }
    }

    pub(super) fn study<G: Game>(&self, game: &G) -> anyhow::Result<Study<G>> {
        match &self.sheet {
            Some(sheet) => Ok(sheet.tree(game)?.into()),
            None => self.tree.as_ref().context("a state has a `tree`")?.read(game),
        }
    }

    pub(super) fn cursor<G: Game>(
        &self,
        tree: &GameTree<G>,
        places: &Places,
    ) -> anyhow::Result<NodeId> {
        match self.cursor.or(self.play.as_ref().and_then(|play| play.end)) {
            Some(place) => places.node(place),
            None if self.play.is_some() => Ok(tree.end()),
            None => Ok(NodeId::START),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub game: String,
    pdn: String,
    level: Option<String>,
}

/// A problem is set against the computer, and a person's unfinished game goes on. Any other game is
/// there to be studied.
pub fn open<G: Game>(game: &G, opening: &Opening) -> anyhow::Result<State> {
    let transcript = Reader::new(opening.pdn.as_bytes()).next().context("there is no game")??;
    let tree = transcript.replay(game)?;
    let mover = game.to_move(tree.position(tree.end()));
    let is_human = |side: &Side| tree.tags.get(&side.to_string()) == Some(HUMAN);
    let is_computer =
        tree.tags.get(&mover.to_string()).is_some_and(|name| name.starts_with(COMPUTER));
    let is_own = is_human(&mover) || (is_computer && is_human(&!mover));
    // Earlier attempts at a problem are variations, and no moves of its own.
    let is_problem = !transcript.is_empty() && transcript.moves().next().is_none() && !is_own;
    let play = if is_problem {
        let solver = match tree.result {
            Some(Outcome::Win(winner)) => winner,
            _ => game.to_move(tree.position(NodeId::START)),
        };
        let level = Some(Level::TOP.name().to_owned());
        Some(Play {
            end: Some(0),
            humans: vec![solver],
            is_practice: true,
            level,
            ..Play::default()
        })
    } else if tree.result.is_none() && is_own {
        let humans = [mover, !mover].into_iter().filter(is_human).collect();
        Some(Play { humans, level: opening.level.clone(), ..Play::default() })
    } else {
        None
    };
    let study = Study { is_problem, ..tree.into() };
    Ok(State { tree: Some(Tree::of(game, &study)?), sheet: None, cursor: None, play })
}
