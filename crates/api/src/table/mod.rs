//! The table of a page, which keeps it as JSON and sends it back with each thing that is done.

mod edit;
mod play;
mod state;
mod tree;

use std::time::Duration;

use anyhow::Context;
use crownhead_pdn::NodeId;
use crownhead_rules::notation;
use crownhead_search::Playable;
use serde::{Deserialize, Serialize};

use crate::moves::Move;
use crate::opinions::review_line;
use crate::replay::{Position, Turn};
use crownhead_session::Session;
use crownhead_session::{Computer, Stop};
use edit::Edit;
pub use edit::read_mark;
pub use state::{Opening, State, open};
pub use tree::Tree;
use tree::{Places, Study};

/// The computer's name in the tags. The page shows the level beside it.
const COMPUTER: &str = "Crownhead";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub state: State,
    /// Milliseconds, on the same clock as `turn_began`.
    #[serde(default)]
    now: u64,
    /// At the cursor.
    edit: Option<Edit>,
    /// In the game that is being played. With none, only its clock is looked at.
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
pub struct Answer {
    state: State,
    /// One for each node.
    positions: Vec<Place>,
    /// At the cursor.
    turn: Turn,
    can_undo: bool,
    /// What the clock allows the computer for its move.
    thinking_milliseconds: Option<u128>,
    /// How long before a forfeit the player is to be warned.
    warning_milliseconds: Option<u128>,
    opponent: String,
    training_command: Option<String>,
}

#[derive(Serialize)]
struct Place {
    #[serde(flatten)]
    position: Position,
    parent: Option<usize>,
    r#move: Option<Move>,
}

/// What a request found on the table.
struct Table<G: Playable> {
    computer: Computer<G>,
    study: Study<G>,
    places: Places,
    cursor: NodeId,
    play: Option<play::Play>,
}

pub fn act<G: Playable>(computer: Computer<G>, request: Request) -> anyhow::Result<Answer> {
    let Request { state, now, edit, action } = request;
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
    state: State,
    stop: &Stop,
) -> anyhow::Result<Answer> {
    let mut table = Table::read(computer, state)?;
    let Study { moves, verdicts, .. } = &mut table.study;
    let found = review_line(&table.computer, moves, table.cursor, stop)?;
    verdicts.extend(moves.path(table.cursor).into_iter().skip(1).zip(found));
    // Before any turn has begun, so that no clock runs out.
    table.answer(None, Duration::ZERO)
}

impl<G: Playable> Table<G> {
    fn read(computer: Computer<G>, state: State) -> anyhow::Result<Table<G>> {
        let study = state.study(computer.opponent().game())?;
        let places = Places::of(&study.moves);
        let cursor = state.cursor(&study.moves, &places)?;
        Ok(Table { computer, study, places, cursor, play: state.play })
    }

    fn answer(self, action: Option<Action>, now: Duration) -> anyhow::Result<Answer> {
        let Table { computer, mut study, places, mut cursor, play } = self;
        let opponent = computer.opponent().clone();
        let game = opponent.game();
        let restored = play.as_ref().map(|play| play.restore(computer, &study.moves, &places, now));
        let mut session = restored.transpose()?.flatten();
        let is_too_late = session.as_mut().is_some_and(|session| session.check_clock(now));
        if let Some(action) = action.filter(|_| !is_too_late) {
            let session = session.as_mut().context("nobody is playing")?;
            // Someone who is looking back is not pulled away by the computer's move.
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
        let places = Places::of(tree);
        let place = |&at: &NodeId| {
            let origin = tree.parent(at).zip(tree.played(at));
            Place {
                position: Position::of(game, tree.position(at)),
                parent: tree.parent(at).and_then(|parent| places.place(parent)),
                r#move: origin.map(|(from, played)| Move::new(game, tree.position(from), played)),
            }
        };
        let session = session.as_ref();
        let clock = session.and_then(|session| session.terms().clock);
        Ok(Answer {
            positions: places.0.iter().map(place).collect(),
            turn: Turn::of(game, &tree.history(game, cursor)),
            state: State {
                tree: Some(Tree::of(game, &study)?),
                sheet: None,
                cursor: places.place(cursor),
                play: play.zip(session).map(|(play, session)| play.updated(session)),
            },
            can_undo: session.is_some_and(|session| session.undo_target().is_ok()),
            thinking_milliseconds: session.map(|it| it.thinking_time_from(now).as_millis()),
            warning_milliseconds: clock.map(|clock| clock.warning().as_millis()),
            opponent: opponent.description(),
            training_command: opponent.training_command(),
        })
    }
}

impl Action {
    fn apply<G: Playable>(self, session: &mut Session<G>, now: Duration) -> anyhow::Result<()> {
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
