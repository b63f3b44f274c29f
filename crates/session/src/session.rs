//! The course of a game: whose turn it is, what a player may do, and the ways of ending.

use std::time::Duration;

use crownhead_arena::Level;
use crownhead_pdn::{GameTree, NodeId};
use crownhead_rules::{History, Outcome, Random, Side, Square};
use crownhead_search::Playable;

use crate::computer::{Computer, Stop};
use crate::ending::{self, Ending};
use crate::opponent::Opponent;
use crate::table_rules::{
    ClockReading, ClockState, Hand, TableClock, TableTimeControl, Touch, Touched,
};

/// A person's name in a saved game.
pub const HUMAN: &str = "Human";

/// The tag that says why a game ended early.
const TERMINATION: &str = "Termination";

/// What is agreed before a game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SessionOptions {
    /// The sides that people play. The computer has the others.
    pub humans: Vec<Side>,
    /// Whether the computer moves for the people too.
    pub is_watching: bool,
    /// Whether the tree is some other game, whose moves and result stay as they are.
    pub is_practice: bool,
    /// How well the computer plays.
    pub level: Level,
    /// The time that the players have.
    pub clock: Option<TableTimeControl>,
    /// Whether a touched piece must move.
    pub touch_and_move: bool,
    /// The plies that nobody may take back: an opening drawn by lot, or those before practice.
    pub drawn_plies: usize,
}

/// Why a player cannot do something.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The game has a result.
    #[error("the game is over")]
    Over,
    /// Another piece has been touched. The text says what is left to do.
    #[error("{0}")]
    Touched(String),
    /// Only a person can resign, or offer a draw.
    #[error("nobody is playing")]
    NoPlayer,
    /// No move of a person's follows the opening.
    #[error("you have no move to take back")]
    NothingToUndo,
    /// The game was lost on time.
    #[error("a forfeit cannot be taken back")]
    Forfeit,
    /// A side has already spent the time that the moves earned it.
    #[error("there is too little time on the clock to take the move back")]
    TooLittleTime,
}

/// A game at the table. Every `now` is a time since one fixed moment of the caller's choosing.
pub struct Session<G: Playable> {
    computer: Computer<G>,
    tree: GameTree<G>,
    /// Where the game stands in the tree, and the line that leads there.
    end: NodeId,
    history: History<G>,
    terms: SessionOptions,
    hand: Hand,
    clock: Option<TableClock>,
    result: Option<Outcome>,
    ending: Option<Ending>,
}

impl<G: Playable> Session<G> {
    /// Sits down at the end of a tree's main line, where a turn begins now.
    pub fn new(
        computer: Computer<G>,
        tree: GameTree<G>,
        terms: SessionOptions,
        now: Duration,
    ) -> Session<G> {
        let end = tree.end();
        Session::at(computer, tree, end, terms, now)
    }

    /// Sits down anywhere. Away from the end of the main line, the game is practice.
    pub fn at(
        computer: Computer<G>,
        tree: GameTree<G>,
        end: NodeId,
        mut terms: SessionOptions,
        now: Duration,
    ) -> Session<G> {
        let game = computer.opponent().game();
        let history = tree.history(game, end);
        terms.is_practice |= end != tree.end();
        let result = tree.result.filter(|_| !terms.is_practice).or(history.outcome(game));
        let mover = game.to_move(history.position());
        let clock = terms.clock.map(|clock| TableClock::new(clock, history.moves().len(), mover));
        let mut session = Session {
            computer,
            tree,
            end,
            history,
            hand: Hand::new(terms.touch_and_move),
            clock,
            terms,
            result,
            ending: None,
        };
        session.conclude(result, None, now);
        session
    }

    /// Gives the game a result or takes that away, and writes it down unless this is practice.
    pub fn conclude(&mut self, result: Option<Outcome>, ending: Option<Ending>, now: Duration) {
        self.result = result;
        self.ending = ending;
        self.update_clock(now);
        if self.terms.is_practice {
            return;
        }
        self.tree.result = result;
        if ending == Some(Ending::Time) {
            self.tree.tags.set(TERMINATION, "time forfeit");
        }
    }

    /// Leaves the table. The computer can go on with this game in another session.
    pub fn into_computer(self) -> Computer<G> {
        self.computer
    }

    /// Who plays for the computer.
    pub fn opponent(&self) -> &Opponent<G> {
        self.computer.opponent()
    }

    /// The rules.
    pub fn game(&self) -> &G {
        self.opponent().game()
    }

    /// What was agreed.
    pub fn terms(&self) -> &SessionOptions {
        &self.terms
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

    /// Where the game stands in that.
    pub fn end(&self) -> NodeId {
        self.end
    }

    /// The result, once there is one.
    pub fn result(&self) -> Option<Outcome> {
        self.result
    }

    /// What gave the result, unless the board did or it came with the tree.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// A sentence on how the board has ended the game, if it has.
    pub fn last_word(&self) -> Option<String> {
        ending::last_word(self.game(), &self.history)
    }

    /// Whether a person is to move.
    pub fn is_humans_turn(&self) -> bool {
        let SessionOptions { humans, is_watching, .. } = &self.terms;
        self.result().is_none() && !is_watching && humans.contains(&self.mover())
    }

    /// Whether the computer is to move.
    pub fn is_computers_turn(&self) -> bool {
        self.result().is_none() && !self.is_humans_turn()
    }

    /// Writes who plays each side into the tags, the computer under this name.
    pub fn name_players(&mut self, computer: &str) {
        for side in Side::BOTH {
            let name = if self.terms.humans.contains(&side) { HUMAN } else { computer };
            self.tree.tags.set(&side.to_string(), name);
        }
    }

    /// Makes a legal move for the side to move. One that comes too late forfeits the game instead.
    pub fn play(&mut self, played: G::Move, now: Duration) -> Result<(), Refusal> {
        self.check_clock(now);
        self.check_open()?;
        if let Some(bound) = self.bound().filter(|_| !self.open_moves().contains(&played)) {
            return Err(Refusal::Touched(bound.duty(self.game(), self.position())));
        }
        if let Some(clock) = &mut self.clock {
            clock.press(now);
        }
        self.end = self.tree.find(self.end, played).unwrap_or_else(|| self.write_down(played));
        self.history.play(self.computer.opponent().game(), played);
        self.begin_turn(now);
        Ok(())
    }

    /// Practice says who played it, and does not lengthen the main line, or it would pass for the
    /// play of those in the tags.
    fn write_down(&mut self, played: G::Move) -> NodeId {
        let game = self.computer.opponent().game();
        let tree = &mut self.tree;
        let players = match self.terms.humans[..] {
            [side] => format!("Practice, as {side} against Crownhead"),
            _ => "Crownhead plays both sides".to_owned(),
        };
        let says_so = |&at: &NodeId| tree.annotation(at).before.as_ref() == Some(&players);
        if !self.terms.is_practice || tree.path(self.end).iter().any(says_so) {
            return tree.add(game, self.end, played);
        }
        let last =
            tree.parent(self.end).zip(tree.played(self.end)).filter(|_| self.end == tree.end());
        let twin = last.map(|(before, last)| tree.add(game, before, last));
        let reached = tree.add(game, twin.unwrap_or(self.end), played);
        tree.annotation_mut(twin.unwrap_or(reached)).before = Some(players);
        reached
    }

    /// What the computer would play now, at its level. It is not played.
    pub fn computer_move(
        &mut self,
        random: &mut Random,
        stop: Option<&Stop>,
    ) -> Result<G::Move, Refusal> {
        self.check_open()?;
        let limits = self.computer.limits(self.thinking_time(), stop);
        let chosen = self.computer.choose(&self.history, self.terms.level, &limits, random);
        chosen.ok_or(Refusal::Over)
    }

    /// The best of the open moves, at full strength.
    pub fn hint(&self) -> Result<G::Move, Refusal> {
        self.check_open()?;
        let best = self.computer.hint(&self.history, &self.open_moves(), self.thinking_time());
        best.ok_or(Refusal::Over)
    }

    /// The most that the computer takes over a move or a hint.
    pub fn thinking_time(&self) -> Duration {
        let wanted = self.computer.time();
        self.clock.map_or(wanted, |clock| clock.thinking_time().min(wanted))
    }

    /// The same, for a computer that takes over in the middle of a turn.
    pub fn thinking_time_from(&self, now: Duration) -> Duration {
        let wanted = self.thinking_time();
        self.clock.map_or(wanted, |clock| wanted.min(clock.left(now) / 2))
    }

    /// The legal moves that a touched piece leaves open.
    pub fn open_moves(&self) -> Vec<G::Move> {
        match self.bound() {
            Some(touched) => touched.moves(self.game(), self.position()),
            None => self.game().moves(self.position()),
        }
    }

    /// The piece that the mover has picked up.
    pub fn held(&self) -> Option<Touched> {
        self.hand.held()
    }

    /// The piece that must move. The rule does not bind the computer.
    pub fn bound(&self) -> Option<Touched> {
        self.hand.bound().filter(|_| !self.terms.is_watching)
    }

    /// Touches whatever is on a square.
    pub fn touch(&mut self, square: Square) -> Result<Touch, Refusal> {
        self.check_unbound()?;
        Ok(self.hand.touch(Touched::new(self.game(), self.position(), square)))
    }

    /// Says "only arranging" of the next touch.
    pub fn arrange(&mut self) -> Result<(), Refusal> {
        self.check_unbound()?;
        self.hand.arrange();
        Ok(())
    }

    /// How the clock stands, if there is one.
    pub fn clock_setting(&self) -> Option<ClockState> {
        self.clock.map(|clock| clock.setting)
    }

    /// Takes over a clock that ran until `stopped`, or else until now. The game may have gone back
    /// or forward since it was set.
    pub fn set_clock(&mut self, setting: ClockState, stopped: Option<Duration>, now: Duration) {
        let Some(clock) = &mut self.clock else { return };
        clock.setting = setting;
        if let Some(stopped) = stopped {
            clock.stop(stopped);
        }
        self.update_clock(now);
    }

    /// Brings the clock to the game's position. It runs unless the game is over, or is one for the
    /// computer alone that nobody watches.
    fn update_clock(&mut self, now: Duration) {
        let Some(clock) = &mut self.clock else { return };
        let is_paused = self.terms.humans.is_empty() && !self.terms.is_watching;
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
            self.conclude(Some(Outcome::Win(!self.mover())), Some(Ending::Time), now);
        }
        is_up
    }

    /// Gives the game up, for the only person at the table or else for the mover, who is returned.
    pub fn resign(&mut self, now: Duration) -> Result<Side, Refusal> {
        self.check_clock(now);
        self.check_open()?;
        let loser = match self.terms.humans[..] {
            [] => return Err(Refusal::NoPlayer),
            [only] => only,
            _ => self.mover(),
        };
        self.conclude(Some(Outcome::Win(!loser)), Some(Ending::Resignation), now);
        Ok(loser)
    }

    /// Offers the computer a draw, and tells whether it is accepted. Two people have agreed already.
    pub fn offer_draw(&mut self, now: Duration) -> Result<bool, Refusal> {
        self.check_clock(now);
        self.check_open()?;
        let is_agreed = match self.terms.humans[..] {
            [] => return Err(Refusal::NoPlayer),
            [only] => self.computer.accepts_draw(&self.history, !only),
            _ => true,
        };
        if is_agreed {
            self.conclude(Some(Outcome::Draw), Some(Ending::Agreement), now);
        }
        Ok(is_agreed)
    }

    /// The plies that would be left after [`Session::undo`].
    pub fn undo_target(&self) -> Result<usize, Refusal> {
        let SessionOptions { humans, drawn_plies, .. } = &self.terms;
        let plies = self.history.moves().len();
        let was_their_turn = |&ply: &usize| {
            let mover = self.game().to_move(&self.history.positions()[ply]);
            humans.is_empty() || humans.contains(&mover)
        };
        match self.ending {
            Some(Ending::Time) => Err(Refusal::Forfeit),
            Some(Ending::Resignation | Ending::Agreement) => Ok(plies),
            None => (*drawn_plies..plies).rfind(was_their_turn).ok_or(Refusal::NothingToUndo),
        }
    }

    /// Takes back a resignation or an agreed draw, or else a person's last move and the answer to
    /// it. With nobody at the table it takes back one ply. Moves of practice stay in the tree.
    pub fn undo(&mut self, now: Duration) -> Result<(), Refusal> {
        self.check_clock(now);
        let plies = self.undo_target()?;
        if self.clock.is_some_and(|clock| !clock.allows(plies, now)) {
            return Err(Refusal::TooLittleTime);
        }
        self.terms.is_watching = false;
        if self.ending.is_some() {
            // The same turn goes on, so a touched piece still binds.
            self.conclude(None, None, now);
            return Ok(());
        }
        self.end = self.tree.path(self.end)[plies];
        if !self.terms.is_practice {
            self.tree.cut(self.end);
            self.tree.tags.remove(TERMINATION);
        }
        self.history = self.tree.history(self.game(), self.end);
        self.begin_turn(now);
        Ok(())
    }

    fn begin_turn(&mut self, now: Duration) {
        self.conclude(self.history.outcome(self.game()), None, now);
        self.hand = Hand::new(self.terms.touch_and_move);
    }

    fn check_open(&self) -> Result<(), Refusal> {
        if self.result().is_some() { Err(Refusal::Over) } else { Ok(()) }
    }

    fn check_unbound(&self) -> Result<(), Refusal> {
        let duty = |bound: Touched| Err(Refusal::Touched(bound.duty(self.game(), self.position())));
        self.bound().map_or(Ok(()), duty)
    }
}
