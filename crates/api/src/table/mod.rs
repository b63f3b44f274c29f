//! The `table` routes. The table is all that a tab has on its board: a tree of moves, the node that
//! is shown, and any game in progress. The page keeps it as JSON and sends it with each change.

mod edit;
mod open;
mod session;
mod state;
mod tree;

use std::time::Duration;

use anyhow::{Context, Result};
use crownhead_pdn::NodeId;
use crownhead_rules::notation;
use crownhead_search::Playable;
use crownhead_session::{Computer, Session, StopFlag};
use serde::{Deserialize, Serialize};

use crate::moves::MoveJson;
use crate::position::{PositionJson, TurnJson};
use crate::review::review_line;
use edit::Edit;
pub use open::{OpenRequest, open};
use session::SessionJson;
pub use state::TableState;
pub use tree::TreeJson;
use tree::{NodeIndices, Study};

/// The computer's name in the tags. The page shows the level beside it.
const COMPUTER: &str = "Crownhead";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableRequest {
    pub state: TableState,
    /// The page's time in milliseconds, on the same clock as `turn_began`.
    #[serde(default)]
    now: u64,
    /// A change to the tree at the cursor.
    edit: Option<Edit>,
    /// An action in the game in progress. Without one, only the game's clock is checked.
    action: Option<Action>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    NamePlayers,
    Play(String),
    Undo,
    Resign,
    OfferDraw,
}

#[derive(Serialize)]
pub struct TableResponse {
    state: TableState,
    /// The position at each node of the tree.
    positions: Vec<NodePosition>,
    /// What the mover can do at the cursor.
    turn: TurnJson,
    can_undo: bool,
    /// What the clock allows the computer for its move.
    thinking_milliseconds: Option<u128>,
    /// How long before a forfeit the player is to be warned.
    warning_milliseconds: Option<u128>,
    opponent: String,
    training_command: Option<String>,
}

#[derive(Serialize)]
struct NodePosition {
    #[serde(flatten)]
    position: PositionJson,
    parent: Option<usize>,
    r#move: Option<MoveJson>,
}

/// A [`TableState`] that has been read and checked.
struct Table<G: Playable> {
    computer: Computer<G>,
    study: Study<G>,
    indices: NodeIndices,
    cursor: NodeId,
    play: Option<SessionJson>,
}

/// Applies a request's edit and action, and returns the new table.
pub fn act<G: Playable>(computer: Computer<G>, request: TableRequest) -> Result<TableResponse> {
    let TableRequest { state, now, edit, action } = request;
    let mut table = Table::read(computer, state)?;
    if let Some(edit) = edit {
        let game = table.computer.opponent().game();
        let Study { moves, is_problem, .. } = &mut table.study;
        let stated = moves.result;
        table.cursor = edit.apply(game, moves, table.cursor)?;
        // A problem's result is its task, which no attempt changes.
        if *is_problem {
            moves.result = stated;
        }
    }
    table.answer(action, Duration::from_millis(now))
}

/// Reviews the line that leads to the cursor.
pub fn review<G: Playable>(
    computer: Computer<G>,
    state: TableState,
    stop: &StopFlag,
) -> Result<TableResponse> {
    let mut table = Table::read(computer, state)?;
    let Study { moves, verdicts, .. } = &mut table.study;
    let found = review_line(&table.computer, moves, table.cursor, stop)?;
    verdicts.extend(moves.path(table.cursor).into_iter().skip(1).zip(found));
    // Time zero is before any turn has begun, so no clock runs out during a review.
    table.answer(None, Duration::ZERO)
}

impl<G: Playable> Table<G> {
    fn read(computer: Computer<G>, state: TableState) -> Result<Table<G>> {
        let study = state.study(computer.opponent().game())?;
        let indices = NodeIndices::new(&study.moves);
        let cursor = state.cursor(&study.moves, &indices)?;
        Ok(Table { computer, study, indices, cursor, play: state.play })
    }

    fn answer(self, action: Option<Action>, now: Duration) -> Result<TableResponse> {
        let Table { computer, mut study, indices, mut cursor, play } = self;
        let opponent = computer.opponent().clone();
        let game = opponent.game();
        let restored =
            play.as_ref().map(|play| play.restore(computer, &study.moves, &indices, now));
        let mut session = restored.transpose()?.flatten();
        let is_too_late = session.as_mut().is_some_and(|session| session.check_clock(now));
        if let Some(action) = action.filter(|_| !is_too_late) {
            let session = session.as_mut().context("nobody is playing")?;
            // The cursor follows the game, except that a move does not pull away someone who is
            // looking at another position.
            let follows = cursor == session.end() || !matches!(action, Action::Play(_));
            action.apply(session, now)?;
            if follows {
                cursor = session.end();
            }
        }
        if let Some(session) = &session {
            study.moves = session.tree().clone();
        }

        let tree = &study.moves;
        let indices = NodeIndices::new(tree);
        let node_position = |&at: &NodeId| {
            let origin = tree.parent(at).zip(tree.played(at));
            NodePosition {
                position: PositionJson::new(game, tree.position(at)),
                parent: tree.parent(at).and_then(|parent| indices.index_of(parent)),
                r#move: origin
                    .map(|(from, played)| MoveJson::new(game, tree.position(from), played)),
            }
        };
        let session = session.as_ref();
        let time_control = session.and_then(|session| session.options().time_control);
        Ok(TableResponse {
            positions: indices.0.iter().map(node_position).collect(),
            turn: TurnJson::new(game, &tree.history(game, cursor)),
            state: TableState {
                tree: Some(TreeJson::new(game, &study)?),
                sheet: None,
                cursor: indices.index_of(cursor),
                play: play.zip(session).map(|(play, session)| play.updated(session)),
            },
            can_undo: session.is_some_and(|session| session.undo_target().is_ok()),
            thinking_milliseconds: session.map(|it| it.thinking_time_from(now).as_millis()),
            warning_milliseconds: time_control.map(|control| control.warning().as_millis()),
            opponent: opponent.description(),
            training_command: opponent.training_command(),
        })
    }
}

impl Action {
    fn apply<G: Playable>(self, session: &mut Session<G>, now: Duration) -> Result<()> {
        match self {
            Action::NamePlayers => session.name_players(COMPUTER),
            Action::Play(text) => {
                session.play(notation::read(session.game(), session.position(), &text)?, now)?;
            }
            Action::Undo => session.undo(now)?,
            Action::Resign => _ = session.resign(now)?,
            Action::OfferDraw => _ = session.offer_draw(now)?,
        }
        Ok(())
    }
}
