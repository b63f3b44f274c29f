//! The course of a game: whose turn it is, what a player may do, and the ways of ending.

use std::time::Duration;

use crownhead_arena::Level;
use crownhead_pdn::{GameTree, NodeId};
use crownhead_rules::{History, Outcome, Random, Side, Square};
use crownhead_search::Playable;

use crate::computer::{Computer, StopFlag};
use crate::ending::{Ending, why_ended};
use crate::table_rules::{ClockReading, ClockState, TableClock, TableTimeControl, Touch, Touched};

/// The name that a person has in the tags of a saved game.
pub const HUMAN: &str = "Human";

/// The tag that says why a game ended early.
const TERMINATION: &str = "Termination";

/// The options that are chosen before a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SessionOptions {
    /// The sides that people play. The computer has the others.
    pub humans: Vec<Side>,
    /// Whether the computer moves for the people too.
    pub is_watching: bool,
    /// Whether play starts from a position of another game. The new moves then become variations,
    /// and that game's main line and result stay as they are.
    pub is_practice: bool,
    /// How well the computer plays.
    pub level: Level,
    /// The time control, if the game has a clock.
    pub time_control: Option<TableTimeControl>,
    /// Whether a touched piece must move.
    pub touch_and_move: bool,
    /// The number of plies at the start that cannot be taken back: an opening that was drawn at
    /// random, or the moves before practice began.
    pub drawn_plies: usize,
}

/// Why a player cannot do something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SessionError {
    /// The game has a result.
    #[error("the game is over")]
    Over,
    /// Another piece has been touched and must move. The text lists its moves.
    #[error("{0}")]
    Touched(String),
    /// Only a person can resign, or offer a draw.
    #[error("nobody is playing")]
    NoPlayer,
    /// No person has moved since the plies that cannot be taken back.
    #[error("you have no move to take back")]
    NothingToUndo,
    /// The game was lost on time.
    #[error("a forfeit cannot be taken back")]
    Forfeit,
    /// A side has already spent the increments that an undo would take away.
    #[error("there is too little time on the clock to take the move back")]
    TooLittleTime,
}

/// A game in progress, with its players, clock and result. Every `now` that a method takes is the
/// time since one fixed moment of the caller's choosing.
pub struct Session<G: Playable> {
    computer: Computer<G>,
    tree: GameTree<G>,
    /// The node of the current position.
    end: NodeId,
    /// The line that leads to `end`.
    history: History<G>,
    options: SessionOptions,
    held: Option<Touched>,
    /// Whether "only arranging" has been announced for the next touch.
    is_arranging: bool,
    clock: Option<TableClock>,
    result: Option<Outcome>,
    ending: Option<Ending>,
}

impl<G: Playable> Session<G> {
    /// Starts play at the end of a tree's main line. The mover's turn begins at `now`.
    pub fn new(
        computer: Computer<G>,
        tree: GameTree<G>,
        options: SessionOptions,
        now: Duration,
    ) -> Session<G> {
        let end = tree.end();
        Session::at(computer, tree, end, options, now)
    }

    /// Starts play at the node `end`. Unless that ends the main line, the game is practice.
    pub fn at(
        computer: Computer<G>,
        tree: GameTree<G>,
        end: NodeId,
        mut options: SessionOptions,
        now: Duration,
    ) -> Session<G> {
        let game = computer.opponent().game();
        let history = tree.history(game, end);
        options.is_practice |= end != tree.end();
        let result = tree.result.filter(|_| !options.is_practice).or(history.outcome(game));
        let mover = game.to_move(history.position());
        let plies = history.moves().len();
        let clock = options.time_control.map(|control| TableClock::new(control, plies, mover));
        let mut session = Session {
            computer,
            tree,
            end,
            history,
            held: None,
            is_arranging: false,
            clock,
            options,
            result,
            ending: None,
        };
        session.set_result(result, None, now);
        session
    }

    /// Sets or clears the result, and records it in the tree unless the game is practice.
    pub fn set_result(&mut self, result: Option<Outcome>, ending: Option<Ending>, now: Duration) {
        self.result = result;
        self.ending = ending;
        self.update_clock(now);
        if self.options.is_practice {
            return;
        }
        self.tree.result = result;
        if ending == Some(Ending::Time) {
            self.tree.tags.set(TERMINATION, "time forfeit");
        }
    }

    /// Ends the session. The computer can go on with this game in another one.
    pub fn into_computer(self) -> Computer<G> {
        self.computer
    }

    /// The rules.
    pub fn game(&self) -> &G {
        self.computer.opponent().game()
    }

    /// The options of the game.
    pub fn options(&self) -> &SessionOptions {
        &self.options
    }

    /// The game so far.
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    /// The position now.
    pub fn position(&self) -> &G::Position {
        self.history.position()
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Side {
        self.game().to_move(self.position())
    }

    /// The game as it is saved.
    pub fn tree(&self) -> &GameTree<G> {
        &self.tree
    }

    /// The node of [`Session::tree`] that has the current position.
    pub fn end(&self) -> NodeId {
        self.end
    }

    /// The result, once there is one.
    pub fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// How the game ended, unless the rules of the board ended it or the tree came with a result.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// A sentence with the result and its reason, if the rules of the board have ended the game.
    pub fn result_sentence(&self) -> Option<String> {
        let result = match self.history.outcome(self.game())? {
            Outcome::Win(side) => format!("{side} wins"),
            Outcome::Draw => "A draw".to_owned(),
        };
        Some(match why_ended(self.game(), &self.history) {
            Some(reason) => format!("{result}: {reason}."),
            None => format!("{result}."),
        })
    }

    /// Whether a person is to move.
    pub fn is_humans_turn(&self) -> bool {
        let SessionOptions { humans, is_watching, .. } = &self.options;
        self.result().is_none() && !is_watching && humans.contains(&self.mover())
    }

    /// Whether the computer is to move.
    pub fn is_computers_turn(&self) -> bool {
        self.result().is_none() && !self.is_humans_turn()
    }

    /// Writes the players' names into the tags. `computer` is the computer's name.
    pub fn name_players(&mut self, computer: &str) {
        for side in Side::BOTH {
            let name = if self.options.humans.contains(&side) { HUMAN } else { computer };
            self.tree.tags.set(&side.to_string(), name);
        }
    }

    /// Plays a legal move for the side to move. If its time is up, it forfeits the game instead.
    pub fn play(&mut self, played: G::Move, now: Duration) -> Result<(), SessionError> {
        self.check_clock(now);
        self.ensure_in_progress()?;
        if let Some(bound) = self.bound().filter(|_| !self.allowed_moves().contains(&played)) {
            return Err(SessionError::Touched(bound.obligation(self.game(), self.position())));
        }
        if let Some(clock) = &mut self.clock {
            clock.press(now);
        }
        self.end = self.tree.find(self.end, played).unwrap_or_else(|| self.add_to_tree(played));
        self.history.play(self.computer.opponent().game(), played);
        self.begin_turn(now);
        Ok(())
    }

    /// Adds a move to the tree. A line of practice starts with a comment that names its players. It
    /// never extends the main line, where it would pass for the play of those in the tags: at the
    /// end of the main line, it repeats the last move as a variation and goes on from there.
    fn add_to_tree(&mut self, played: G::Move) -> NodeId {
        let game = self.computer.opponent().game();
        let tree = &mut self.tree;
        let players = match self.options.humans[..] {
            [side] => format!("Practice, as {side} against Crownhead"),
            _ => "Crownhead plays both sides".to_owned(),
        };
        let names_players = |&at: &NodeId| tree.annotation(at).before.as_ref() == Some(&players);
        if !self.options.is_practice || tree.path(self.end).iter().any(names_players) {
            return tree.add(game, self.end, played);
        }
        let last =
            tree.parent(self.end).zip(tree.played(self.end)).filter(|_| self.end == tree.end());
        let repeated = last.map(|(before, last)| tree.add(game, before, last));
        let reached = tree.add(game, repeated.unwrap_or(self.end), played);
        tree.annotation_mut(repeated.unwrap_or(reached)).before = Some(players);
        reached
    }

    /// Chooses the computer's move at its level, but does not play it.
    pub fn computer_move(
        &mut self,
        random: &mut Random,
        stop: Option<&StopFlag>,
    ) -> Result<G::Move, SessionError> {
        self.ensure_in_progress()?;
        let limits = self.computer.limits(self.thinking_time(), stop);
        let chosen = self.computer.choose(&self.history, self.options.level, &limits, random);
        chosen.ok_or(SessionError::Over)
    }

    /// The best of the allowed moves, at full strength.
    pub fn hint(&self) -> Result<G::Move, SessionError> {
        self.ensure_in_progress()?;
        let best = self.computer.hint(&self.history, &self.allowed_moves(), self.thinking_time());
        best.ok_or(SessionError::Over)
    }

    /// The longest that the computer thinks about a move or a hint.
    pub fn thinking_time(&self) -> Duration {
        let wanted = self.computer.time;
        self.clock.map_or(wanted, |clock| clock.thinking_time().min(wanted))
    }

    /// The longest that the computer may think if it starts at `now`, in the middle of a turn.
    pub fn thinking_time_from(&self, now: Duration) -> Duration {
        let wanted = self.thinking_time();
        self.clock.map_or(wanted, |clock| wanted.min(clock.left(now) / 2))
    }

    /// The legal moves, or only those of the touched piece if it must move.
    pub fn allowed_moves(&self) -> Vec<G::Move> {
        match self.bound() {
            Some(touched) => touched.moves(self.game(), self.position()),
            None => self.game().moves(self.position()),
        }
    }

    /// The piece that the mover has picked up.
    pub fn held(&self) -> Option<Touched> {
        self.held
    }

    /// The piece that must move under touch and move. That rule does not bind the computer.
    pub fn bound(&self) -> Option<Touched> {
        self.held.filter(|_| self.options.touch_and_move && !self.options.is_watching)
    }

    /// Touches whatever is on a square.
    pub fn touch(&mut self, square: Square) -> Result<Touch, SessionError> {
        self.ensure_not_bound()?;
        let is_excused = std::mem::take(&mut self.is_arranging);
        let Some(piece) = Touched::new(self.game(), self.position(), square) else {
            return Ok(Touch::Nothing);
        };
        if is_excused {
            return Ok(Touch::Arranged(piece));
        }
        self.held = Some(piece);
        Ok(if self.options.touch_and_move { Touch::Bound(piece) } else { Touch::Held(piece) })
    }

    /// Announces "only arranging" (j'adoube), so that the next piece touched need not move.
    pub fn arrange(&mut self) -> Result<(), SessionError> {
        self.ensure_not_bound()?;
        self.is_arranging = true;
        Ok(())
    }

    /// The state of the clock, if there is one.
    pub fn clock_state(&self) -> Option<ClockState> {
        self.clock.map(|clock| clock.state)
    }

    /// Restores a clock that ran until `stopped`, or else until `now`. Moves may have been played
    /// or taken back since the state was saved.
    pub fn set_clock(&mut self, state: ClockState, stopped: Option<Duration>, now: Duration) {
        let Some(clock) = &mut self.clock else { return };
        clock.state = state;
        if let Some(stopped) = stopped {
            clock.stop(stopped);
        }
        self.update_clock(now);
    }

    /// Brings the clock to the current position. It runs unless the game is over or paused. A game
    /// is paused when no person plays or watches it.
    fn update_clock(&mut self, now: Duration) {
        let Some(clock) = &mut self.clock else { return };
        let is_paused = self.options.humans.is_empty() && !self.options.is_watching;
        clock.go_to(self.history.moves().len(), now);
        if self.result.is_some() || is_paused { clock.stop(now) } else { clock.start(now) }
    }

    /// What the mover's clock shows, while the game lasts.
    pub fn clock(&self, now: Duration) -> Option<ClockReading> {
        self.clock.filter(|_| self.result.is_none()).map(|clock| clock.read(now))
    }

    /// Ends the game if the mover's time has run out, and tells whether it has.
    pub fn check_clock(&mut self, now: Duration) -> bool {
        let is_up = self.clock(now) == Some(ClockReading::Forfeit);
        if is_up {
            self.set_result(Some(Outcome::Win(!self.mover())), Some(Ending::Time), now);
        }
        is_up
    }

    /// Resigns for the only person who plays, or for the mover if two do. Returns the loser.
    pub fn resign(&mut self, now: Duration) -> Result<Side, SessionError> {
        self.check_clock(now);
        self.ensure_in_progress()?;
        let loser = match self.options.humans[..] {
            [] => return Err(SessionError::NoPlayer),
            [only] => only,
            _ => self.mover(),
        };
        self.set_result(Some(Outcome::Win(!loser)), Some(Ending::Resignation), now);
        Ok(loser)
    }

    /// Offers a draw, and returns whether it is accepted. Between two people it always is, since
    /// the front end has asked them both.
    pub fn offer_draw(&mut self, now: Duration) -> Result<bool, SessionError> {
        self.check_clock(now);
        self.ensure_in_progress()?;
        let is_agreed = match self.options.humans[..] {
            [] => return Err(SessionError::NoPlayer),
            [only] => self.computer.accepts_draw(&self.history, !only),
            _ => true,
        };
        if is_agreed {
            self.set_result(Some(Outcome::Draw), Some(Ending::Agreement), now);
        }
        Ok(is_agreed)
    }

    /// The plies that would be left after [`Session::undo`].
    pub fn undo_target(&self) -> Result<usize, SessionError> {
        let SessionOptions { humans, drawn_plies, .. } = &self.options;
        let plies = self.history.moves().len();
        let was_their_turn = |&ply: &usize| {
            let mover = self.game().to_move(&self.history.positions()[ply]);
            humans.is_empty() || humans.contains(&mover)
        };
        match self.ending {
            Some(Ending::Time) => Err(SessionError::Forfeit),
            Some(Ending::Resignation | Ending::Agreement) => Ok(plies),
            None => (*drawn_plies..plies).rfind(was_their_turn).ok_or(SessionError::NothingToUndo),
        }
    }

    /// Takes back a resignation or an agreed draw, or else a person's last move and the reply to
    /// it. If no person plays, it takes back one ply. Moves of practice stay in the tree.
    pub fn undo(&mut self, now: Duration) -> Result<(), SessionError> {
        self.check_clock(now);
        let plies = self.undo_target()?;
        if self.clock.is_some_and(|clock| !clock.allows(plies, now)) {
            return Err(SessionError::TooLittleTime);
        }
        self.options.is_watching = false;
        if self.ending.is_some() {
            // The same turn goes on, so a touched piece still binds.
            self.set_result(None, None, now);
            return Ok(());
        }
        self.end = self.tree.path(self.end)[plies];
        if !self.options.is_practice {
            self.tree.cut(self.end);
            self.tree.tags.remove(TERMINATION);
        }
        self.history = self.tree.history(self.game(), self.end);
        self.begin_turn(now);
        Ok(())
    }

    fn begin_turn(&mut self, now: Duration) {
        self.set_result(self.history.outcome(self.game()), None, now);
        self.held = None;
        self.is_arranging = false;
    }

    fn ensure_in_progress(&self) -> Result<(), SessionError> {
        if self.result().is_some() { Err(SessionError::Over) } else { Ok(()) }
    }

    fn ensure_not_bound(&self) -> Result<(), SessionError> {
        let Some(bound) = self.bound() else { return Ok(()) };
        Err(SessionError::Touched(bound.obligation(self.game(), self.position())))
    }
}
