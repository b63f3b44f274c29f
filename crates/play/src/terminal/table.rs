//! The turns of a game between a person and the computer.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use console::style;
use crownhead_pdn::Record;
use crownhead_rules::notation::{self, MoveError};
use crownhead_rules::{Game, History, Outcome, Random, Side, fen};
use crownhead_search::{Limits, Searcher};

use super::diagram::Diagram;
use super::game_file::GameFile;
use super::request::{HELP, Request};

/// Where `save` writes if no file has been named.
const DEFAULT_FILE: &str = "games.pdn";

pub struct Computer<G> {
    pub searcher: Box<dyn Searcher<G>>,
    pub limits: Limits,
    pub random: Random,
}

impl<G: Game> Computer<G> {
    fn choose(&mut self, history: &History<G>) -> G::Move {
        let verdict = self.searcher.search(history, &self.limits, &mut self.random);
        verdict.expect("a game that goes on has a move").best
    }
}

pub struct Table<'a, G: Game> {
    game: &'a G,
    record: Record<G>,
    human: Side,
    computer: Computer<G>,
    /// The file that gets every turn unasked.
    kept_in: Option<GameFile>,
    /// The files that `save` has written, the latest last.
    saved_in: Vec<GameFile>,
    status: ExitCode,
}

impl<'a, G: Game> Table<'a, G> {
    pub fn new(
        game: &'a G,
        record: Record<G>,
        human: Side,
        computer: Computer<G>,
        kept_in: Option<GameFile>,
    ) -> Table<'a, G> {
        let (saved_in, status) = (Vec::new(), ExitCode::SUCCESS);
        Table { game, record, human, computer, kept_in, saved_in, status }
    }

    /// Plays until the person leaves. The status is a failure if the game could not be kept.
    pub fn play(mut self) -> io::Result<ExitCode> {
        let legend = self.diagram().legend(self.human);
        say(format_args!("You play {} {legend}. Type a move, or help.", self.human))?;
        self.go_on()?;
        while let Some(request) = self.ask()? {
            match request {
                Request::Quit => break,
                Request::Help => say(HELP)?,
                Request::Undo => self.undo()?,
                Request::Save(path) => self.save(path)?,
                Request::Board => {
                    say(format_args!("\n{}", self.diagram()))?;
                    say(fen::write(self.game, self.position()))?;
                }
                _ if self.record.result.is_some() => break,
                Request::Nothing => {}
                Request::TooLong => say("That line is too long to be a move.")?,
                Request::Move(text) => self.attempt(&text)?,
                Request::Moves => self.list_moves()?,
                Request::Hint => {
                    let hint = self.computer.choose(&self.record.history);
                    say(format_args!("Try {}.", self.name(hint)))?;
                }
                Request::Resign => {
                    self.record.result = Some(Outcome::Win(!self.human));
                    self.keep();
                    say(format_args!("You resign: {} wins.", !self.human))?;
                }
            }
        }
        Ok(self.status)
    }

    fn position(&self) -> &G::Position {
        self.record.history.position()
    }

    fn diagram(&self) -> Diagram<'a> {
        Diagram::new(self.game, &self.record.history, self.human)
    }

    fn name(&self, played: G::Move) -> String {
        notation::write(self.game, self.position(), played)
    }

    fn ask(&self) -> io::Result<Option<Request>> {
        let prompt = match self.record.result {
            Some(_) => "Type save or undo, or press Enter to leave:",
            None => "Your move:",
        };
        let is_typed = io::stdin().is_terminal() && io::stdout().is_terminal();
        let mut output = io::stdout();
        write!(output, "{}{}", style(prompt).bold(), if is_typed { ' ' } else { '\n' })?;
        output.flush()?;
        let request = Request::read(&mut io::stdin().lock())?;
        if request.is_none() && is_typed {
            writeln!(output)?;
        }
        Ok(request)
    }

    fn attempt(&mut self, text: &str) -> io::Result<()> {
        match notation::read(self.game, self.position(), text) {
            Ok(played) => {
                self.make(played);
                self.go_on()
            }
            Err(MoveError::Unreadable(cause)) => {
                say(format_args!("Sorry, {cause}. Try moves, or help."))
            }
            Err(cause) => say(format_args!("Sorry, {cause}")),
        }
    }

    fn make(&mut self, played: G::Move) {
        self.record.history.play(self.game, played);
        self.record.result = self.record.history.outcome(self.game);
    }

    /// Lets the computer move if it is its turn, and shows where that leaves the game.
    fn go_on(&mut self) -> io::Result<()> {
        let mut reply = None;
        if self.record.result.is_none() && self.game.to_move(self.position()) != self.human {
            let played = self.computer.choose(&self.record.history);
            reply = Some(self.name(played));
            self.make(played);
        }
        self.keep();
        say(format_args!("\n{}", self.diagram()))?;
        if let Some(reply) = reply {
            say(format_args!("{} plays {reply}.", !self.human))?;
        }
        self.record.result.map_or(Ok(()), |outcome| say(style(self.verdict(outcome)).bold()))
    }

    fn verdict(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win(side) if side == self.human => format!("{outcome}. Well played!"),
            Outcome::Win(_) => format!("{outcome}."),
            Outcome::Draw if self.record.history.occurrences() >= 3 => {
                "A draw: the position has come up three times.".to_owned()
            }
            Outcome::Draw if self.game.is_drawn_by_count(self.position()) => {
                "A draw: the moves allowed for a win have run out.".to_owned()
            }
            Outcome::Draw => "A draw.".to_owned(),
        }
    }

    fn list_moves(&self) -> io::Result<()> {
        let moves = self.game.moves(self.position());
        say(moves.into_iter().map(|played| self.name(played)).collect::<Vec<_>>().join(" "))
    }

    /// Takes back a resignation, or else the person's last move and the answer to it.
    fn undo(&mut self) -> io::Result<()> {
        let Record { history, result, notes, .. } = &mut self.record;
        if *result == history.outcome(self.game) {
            let earlier = &history.positions()[..history.moves().len()];
            let was_their_turn = |position| self.game.to_move(position) == self.human;
            let Some(ply) = earlier.iter().rposition(was_their_turn) else {
                return say("You have no move to take back.");
            };
            while history.moves().len() > ply {
                history.undo();
            }
            notes.retain(|&noted, _| noted < ply);
        }
        *result = history.outcome(self.game);
        self.go_on()
    }

    fn keep(&mut self) {
        let Some(file) = &mut self.kept_in else { return };
        let pdn = self.record.to_pdn(self.game);
        if file.holds(&pdn) {
            return;
        }
        if let Err(error) = file.save(pdn) {
            crate::complain(&error);
            (self.kept_in, self.status) = (None, ExitCode::FAILURE);
        }
    }

    fn save(&mut self, path: Option<PathBuf>) -> io::Result<()> {
        let latest = self.saved_in.last().or(self.kept_in.as_ref());
        let path = path.or(latest.map(|file| file.path().into())).unwrap_or(DEFAULT_FILE.into());
        let pdn = self.record.to_pdn(self.game);
        let saved = match self.kept_in.as_mut().filter(|file| file.path() == path) {
            Some(file) => file.save(pdn),
            None => {
                let earlier = self.saved_in.extract_if(.., |file| file.path() == path).next();
                let mut file = earlier.unwrap_or_else(|| GameFile::new(path.clone()));
                file.save(pdn).map(|()| self.saved_in.push(file))
            }
        };
        match saved {
            Ok(()) => say(format_args!("Saved in {}.", path.display())),
            Err(error) => say(format_args!("Sorry, {error:#}")),
        }
    }
}

fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}
