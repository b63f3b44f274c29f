//! The loop of a game in the terminal: read a command, pass it to the session, and print the
//! result.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::thread;

use console::style;
use crownhead_rules::{Outcome, Presentation, Random, Side, fen, notation};
use crownhead_search::{Playable, Timer};
use crownhead_session::{ClockReading, Ending, Session, SessionError};

use super::command::{HELP, UserCommand};
use super::diagram::Diagram;
use super::entry::{self, sorry};
use super::keyboard::{Keyboard, KeyboardInput};
use super::prompt::{ask_afterwards, ask_for_move, say, warn};
use super::saves::Saves;
use super::scoresheet;

pub struct TerminalGame<G: Playable> {
    session: Session<G>,
    timer: Timer,
    random: Random,
    saves: Saves,
    /// Whether the player has been warned in this turn.
    is_warned: bool,
    is_flipped: bool,
}

impl<G: Playable> TerminalGame<G> {
    pub fn new(session: Session<G>, timer: Timer, random: Random, saves: Saves) -> TerminalGame<G> {
        TerminalGame { session, timer, random, saves, is_warned: false, is_flipped: false }
    }

    /// Plays until the person leaves. The exit code is a failure if an automatic save failed.
    pub fn play(mut self) -> io::Result<ExitCode> {
        if let Some(human) = self.human() {
            let legend = self.diagram().legend(human);
            say(format_args!("You play {human} {legend}. Type a move, or help."))?;
        }
        self.advance()?;
        let mut keyboard = Keyboard::new()?;
        loop {
            let input = self.ask(&mut keyboard)?;
            if self.session.check_clock(self.timer.now()) {
                self.announce_forfeit()?;
            }
            match input {
                KeyboardInput::End | KeyboardInput::Command(UserCommand::Quit) => break,
                KeyboardInput::Command(command) => self.answer(command)?,
                KeyboardInput::Timeout => {}
            }
        }
        Ok(if self.saves.has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn ask(&mut self, keyboard: &mut Keyboard) -> io::Result<KeyboardInput> {
        if self.session.result().is_some() {
            let can_undo = self.human().is_some() && self.session.undo_target().is_ok();
            return ask_afterwards(keyboard, can_undo);
        }
        match self.session.clock(self.timer.now()) {
            None => ask_for_move(keyboard, None, None),
            Some(ClockReading::Running { left, warning_in }) => {
                ask_for_move(keyboard, Some(left), Some(warning_in))
            }
            Some(ClockReading::Warning(left)) => {
                if !std::mem::replace(&mut self.is_warned, true) {
                    warn(left)?;
                }
                ask_for_move(keyboard, Some(left), Some(left))
            }
            Some(ClockReading::Forfeit) => Ok(KeyboardInput::Timeout),
        }
    }

    fn answer(&mut self, command: UserCommand) -> io::Result<()> {
        match command {
            UserCommand::Nothing | UserCommand::Quit => Ok(()),
            UserCommand::Help => say(HELP),
            UserCommand::Undo => self.undo(),
            UserCommand::Save(path) => match self.saves.save(path, self.pdn()) {
                Ok(path) => say(format_args!("Saved in {}.", path.display())),
                Err(error) => say(sorry(format_args!("{error:#}"))),
            },
            UserCommand::Board => {
                let fen = fen::write(self.session.game(), self.session.position());
                say(format_args!("\n{}\n{fen}", self.diagram()))
            }
            UserCommand::Flip => {
                self.is_flipped = !self.is_flipped;
                say(format_args!("\n{}", self.diagram()))
            }
            UserCommand::List => say(scoresheet::list(self.session.game(), self.session.history())),
            UserCommand::Rules => match &self.session.game().presentation().rules_text()[..] {
                [] => say("This game's rules are not written down here."),
                rules => say(rules.join("\n")),
            },
            _ if self.session.result().is_some() => say("The game is over."),
            UserCommand::TooLong => say("That line is too long to be a move."),
            UserCommand::Move(text) => match entry::read(&mut self.session, &text) {
                Ok(played) => self.make(played),
                Err(answer) => say(answer),
            },
            UserCommand::Touch(square) => say(entry::touch(&mut self.session, &square)),
            UserCommand::Arrange(square) => say(entry::arrange(&mut self.session, &square)),
            UserCommand::Moves => {
                let moves = self.session.allowed_moves().into_iter();
                say(moves.map(|played| self.name(played)).collect::<Vec<_>>().join(" "))
            }
            UserCommand::Hint => {
                say(self.session.hint().map_or_else(sorry, |it| format!("Try {}.", self.name(it))))
            }
            UserCommand::Draw => {
                let answer = self.session.offer_draw(self.timer.now());
                self.autosave();
                match answer {
                    Ok(true) => say("The draw is agreed."),
                    Ok(false) => say("The computer declines, and plays on."),
                    Err(error) => say(sorry(error)),
                }
            }
            UserCommand::Resign => {
                let resigned = self.session.resign(self.timer.now());
                self.autosave();
                say(resigned.map_or_else(sorry, |loser| format!("You resign: {} wins.", !loser)))
            }
        }
    }

    fn human(&self) -> Option<Side> {
        self.session.options().humans.first().copied()
    }

    fn diagram(&self) -> Diagram<'_> {
        let viewer = self.human().unwrap_or(Side::White);
        Diagram::new(self.session.game(), self.session.history(), viewer).turned(self.is_flipped)
    }

    fn name(&self, played: G::Move) -> String {
        notation::write(self.session.game(), self.session.position(), played)
    }

    fn pdn(&self) -> String {
        self.session.tree().to_pdn(self.session.game())
    }

    fn autosave(&mut self) {
        self.saves.autosave(self.pdn());
    }

    fn make(&mut self, played: G::Move) -> io::Result<()> {
        match self.session.play(played, self.timer.now()) {
            Ok(()) => self.advance(),
            Err(_) if self.session.ending() == Some(Ending::Time) => self.announce_forfeit(),
            Err(error) => say(sorry(error)),
        }
    }

    /// Lets the computer move while it is its turn, and shows where that leaves the game.
    fn advance(&mut self) -> io::Result<()> {
        // The person's move is saved before the computer starts to think.
        self.autosave();
        if !self.session.is_computers_turn() {
            say(format_args!("\n{}", self.diagram()))?;
        }
        while self.session.is_computers_turn() {
            let due = self.timer.now() + self.session.thinking_time();
            let report = self.let_computer_move();
            if self.session.ending() == Some(Ending::Time) {
                return self.announce_forfeit();
            }
            let report = report.map_err(io::Error::other)?;
            self.autosave();
            say(format_args!("\n{}\n{report}", self.diagram()))?;
            // The weak levels answer faster than an onlooker can follow.
            if self.session.is_computers_turn() && io::stdout().is_terminal() {
                thread::sleep(due.saturating_sub(self.timer.now()));
            }
        }
        self.is_warned = false;
        let Some(sentence) = self.session.result_sentence() else { return Ok(()) };
        let has_won = self.session.result() == self.human().map(Outcome::Win);
        say(style(if has_won { sentence + " Well played!" } else { sentence }).bold())
    }

    /// Plays the computer's move, and returns the line that announces it.
    fn let_computer_move(&mut self) -> Result<String, SessionError> {
        let played = self.session.computer_move(&mut self.random, None)?;
        let report = format!("{} plays {}.", self.session.mover(), self.name(played));
        self.session.play(played, self.timer.now())?;
        Ok(report)
    }

    fn announce_forfeit(&mut self) -> io::Result<()> {
        self.autosave();
        let loser = self.session.mover();
        let whose = if self.human() == Some(loser) { "Your" } else { "The computer's" };
        say(style(format!("{whose} time has run out: {} wins by forfeit.", !loser)).bold())
    }

    fn undo(&mut self) -> io::Result<()> {
        let undone = match self.human() {
            Some(_) => self.session.undo(self.timer.now()),
            // An onlooker has no way to pause, so the computer would only play on.
            None => Err(SessionError::NothingToUndo),
        };
        match undone {
            Ok(()) => self.advance(),
            Err(error) => say(sorry(error)),
        }
    }
}
