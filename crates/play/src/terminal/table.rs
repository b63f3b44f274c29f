//! The turns of a game between a person and the computer, or of the computer with itself.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::thread;
use std::time::Instant;

use console::style;
use crownhead_pdn::Record;
use crownhead_rules::{Outcome, Side, fen, notation};
use crownhead_search::Playable;

use super::computer::Computer;
use super::diagram::Diagram;
use super::hand::Hand;
use super::prompt::{Turn, ask_afterwards};
use super::request::{HELP, Heard, Keyboard, Request};
use super::saves::Saves;
use super::say;
use crate::table_rules::{self, Clock};

/// What is agreed before the game.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The person's side, unless they only watch.
    pub human: Option<Side>,
    pub clock: Option<Clock>,
    pub touch_and_move: bool,
    /// The length of a drawn opening, which nobody may take back.
    pub drawn_plies: usize,
}

pub struct Table<'a, G: Playable> {
    game: &'a G,
    record: Record<G>,
    terms: Terms,
    computer: Computer<'a, G>,
    saves: Saves,
    hand: Hand<'a, G>,
    turn: Turn,
    is_forfeit: bool,
}

impl<'a, G: Playable> Table<'a, G> {
    pub fn new(
        game: &'a G,
        record: Record<G>,
        terms: Terms,
        computer: Computer<'a, G>,
        saves: Saves,
    ) -> Table<'a, G> {
        let hand = Hand::new(game, *record.history.position(), terms.touch_and_move);
        let turn = Turn::begin(terms.clock);
        Table { game, record, terms, computer, saves, hand, turn, is_forfeit: false }
    }

    /// Plays until the person leaves. The status is a failure if the game could not be kept.
    pub fn play(mut self) -> io::Result<ExitCode> {
        if let Some(human) = self.terms.human {
            let legend = self.diagram().legend(human);
            say(format_args!("You play {human} {legend}. Type a move, or help."))?;
        }
        self.go_on()?;
        let keyboard = Keyboard::new();
        loop {
            let heard = match self.record.result {
                Some(_) => {
                    ask_afterwards(&keyboard, self.terms.human.is_some() && !self.is_forfeit)?
                }
                None => self.turn.ask(&keyboard)?,
            };
            match heard {
                Heard::End | Heard::Request(Request::Quit) => break,
                Heard::Request(request) => self.answer(request)?,
                Heard::Silence => self.forfeit()?,
            }
        }
        Ok(if self.saves.has_failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn answer(&mut self, request: Request) -> io::Result<()> {
        match request {
            Request::Nothing | Request::Quit => Ok(()),
            Request::Help => say(HELP),
            Request::Undo => self.undo(),
            Request::Save(path) => match self.saves.save(path, self.record.to_pdn(self.game)) {
                Ok(path) => say(format_args!("Saved in {}.", path.display())),
                Err(error) => say(format_args!("Sorry, {error:#}")),
            },
            Request::Board => say(format_args!(
                "\n{}\n{}",
                self.diagram(),
                fen::write(self.game, self.position())
            )),
            _ if self.record.result.is_some() => say("The game is over."),
            Request::TooLong => say("That line is too long to be a move."),
            Request::Move(text) => match self.hand.attempt(&text) {
                Ok(played) => {
                    self.make(played);
                    self.go_on()
                }
                Err(answer) => say(answer),
            },
            Request::Touch(square) => say(self.hand.touch(&square)),
            Request::Arrange(square) => say(self.hand.arrange(&square)),
            Request::Moves => {
                let names: Vec<_> = self.hand.moves().into_iter().map(|it| self.name(it)).collect();
                say(names.join(" "))
            }
            Request::Hint => {
                let hint = self.computer.hint(&self.record.history, &self.hand.moves());
                say(format_args!("Try {}.", self.name(hint)))
            }
            Request::Resign => {
                self.record.result = Some(Outcome::Win(!self.mover()));
                self.keep();
                say(format_args!("You resign: {} wins.", !self.mover()))
            }
        }
    }

    fn position(&self) -> &G::Position {
        self.record.history.position()
    }

    fn mover(&self) -> Side {
        self.game.to_move(self.position())
    }

    fn diagram(&self) -> Diagram<'a> {
        Diagram::new(self.game, &self.record.history, self.terms.human.unwrap_or(Side::White))
    }

    fn name(&self, played: G::Move) -> String {
        notation::write(self.game, self.position(), played)
    }

    fn make(&mut self, played: G::Move) {
        self.record.history.play(self.game, played);
        self.record.result = self.record.history.outcome(self.game);
    }

    fn keep(&mut self) {
        self.saves.keep(self.record.to_pdn(self.game));
    }

    fn is_computers_turn(&self) -> bool {
        self.record.result.is_none() && self.terms.human != Some(self.mover())
    }

    /// Lets the computer move while it is its turn, and shows where that leaves the game.
    fn go_on(&mut self) -> io::Result<()> {
        // What the person has played is on file before the computer starts to think.
        self.keep();
        if !self.is_computers_turn() {
            say(format_args!("\n{}", self.diagram()))?;
        }
        while self.is_computers_turn() {
            let begun = Instant::now();
            let played = self.computer.choose(&self.record.history);
            let report = format!("{} plays {}.", self.mover(), self.name(played));
            self.make(played);
            self.keep();
            say(format_args!("\n{}\n{report}", self.diagram()))?;
            // The weak levels answer faster than an onlooker can follow.
            if self.is_computers_turn() && io::stdout().is_terminal() {
                thread::sleep(self.computer.time().saturating_sub(begun.elapsed()));
            }
        }
        self.hand = Hand::new(self.game, *self.position(), self.terms.touch_and_move);
        self.turn = Turn::begin(self.terms.clock);
        let Some(ending) = table_rules::ending(self.game, &self.record.history) else {
            return Ok(());
        };
        let has_won = self.record.result == self.terms.human.map(Outcome::Win);
        say(style(if has_won { ending + " Well played!" } else { ending }).bold())
    }

    fn forfeit(&mut self) -> io::Result<()> {
        let loser = self.mover();
        table_rules::forfeit(&mut self.record, loser);
        self.is_forfeit = true;
        self.keep();
        say(style(format!("Your time has run out: {} wins by forfeit.", !loser)).bold())
    }

    /// Takes back a resignation, or else the person's last move and the answer to it.
    fn undo(&mut self) -> io::Result<()> {
        if self.is_forfeit {
            return say("A forfeit cannot be taken back.");
        }
        let Record { history, result, notes, .. } = &mut self.record;
        if *result != history.outcome(self.game) {
            // The turn goes on as it stood, with its clock and any piece that was touched.
            *result = None;
            self.keep();
            return say(format_args!("\n{}", self.diagram()));
        }
        let was_their_turn =
            |&ply: &usize| Some(self.game.to_move(&history.positions()[ply])) == self.terms.human;
        let Some(ply) = (self.terms.drawn_plies..history.moves().len()).rfind(was_their_turn)
        else {
            return say("You have no move to take back.");
        };
        while history.moves().len() > ply {
            history.undo();
        }
        notes.retain(|&noted, _| noted < ply);
        *result = None;
        self.go_on()
    }
}
