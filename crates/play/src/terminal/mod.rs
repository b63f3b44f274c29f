//! A game in the terminal, or through a pipe.

mod computer;
mod diagram;
mod game_file;
mod hand;
mod prompt;
mod request;
mod saves;
mod table;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use crownhead_arena::Level;
use crownhead_pdn::{Checker, Record, Transcript};
use crownhead_rules::{Random, Side, notation, with_game};
use crownhead_search::Playable;

use crate::opponent::{self, Opponent};
use crate::start::Start;
use crate::table_rules::{Clock, Seat, fresh_seed};
use computer::Computer;
use game_file::GameFile;
use saves::Saves;
use table::{Table, Terms};

/// The person's name in a saved game.
const HUMAN: &str = "Human";

#[derive(clap::Args)]
pub struct Arguments {
    /// Your side [default: first, or the one you had in a game taken up]
    #[arg(long)]
    side: Option<Seat>,
    /// From 1 to 6: beginner, novice, casual, club, expert or master [default: casual, or master
    /// with --time or --search]
    #[arg(long)]
    level: Option<Level>,
    /// Watch the computer play itself
    #[arg(long, conflicts_with_all = ["side", "clock", "touch_move"])]
    watch: bool,
    #[command(flatten)]
    start: Start,
    /// Keep the game in this file, and take up its last game if that is unfinished
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// `tournament`, or a time for each move such as 30s or 2m,grace=10s [default: no clock]
    #[arg(long)]
    clock: Option<Clock>,
    /// Touch and move: a piece that you touch must move, unless you say `arrange` first
    #[arg(long, alias = "touch-and-move")]
    touch_move: bool,
    /// The most that the computer thinks about a move or a hint [default: 1s]
    #[arg(long, value_parser = thinking_time)]
    time: Option<Duration>,
    #[command(flatten)]
    opponent: opponent::Arguments,
    /// The seed of the toss, the opening and the computer's choices [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

fn thinking_time(text: &str) -> Result<Duration, &'static str> {
    let allowed = Duration::from_millis(1)..=Duration::from_secs(60 * 60);
    let time = humantime::parse_duration(text).ok().filter(|time| allowed.contains(time));
    time.ok_or("give a time from 1ms to 1h, such as 500ms or 2s")
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let last = self.pdn.as_deref().map(game_file::last_game).transpose()?.flatten();
        let opponent = match (self.opponent.named()?, &last) {
            (Some(opponent), _) => opponent,
            (None, Some(last)) => {
                ensure!(
                    last.named_game().is_ok(),
                    "the last game in {} is not a built-in one: name a game, a config or a model",
                    self.file_name()
                );
                let mut checker = Checker::detecting();
                let legal = checker.check(last).with_context(|| self.file_name())?;
                self.opponent.for_game(legal.game.clone())?
            }
            (None, None) => self.opponent.by_default()?,
        };
        with_game!(&opponent.game, game => self.play(game, &opponent, last.as_ref()))
    }

    fn file_name(&self) -> String {
        self.pdn.clone().unwrap_or_default().display().to_string()
    }

    /// Whoever says how the computer is to search wants its full strength.
    fn level(&self) -> Level {
        let is_tuned = self.time.is_some() || self.opponent.search.is_some();
        self.level.unwrap_or(if is_tuned { Level::TOP } else { Level::default() })
    }

    fn play<G: Playable>(
        &self,
        game: &G,
        opponent: &Opponent,
        last: Option<&Transcript>,
    ) -> anyhow::Result<ExitCode> {
        let mut random = Random::new(self.seed.unwrap_or_else(fresh_seed));
        let (mut record, is_taken_up) = match self.unfinished(game, last)? {
            Some(record) => (record, true),
            None => (Record::new(game, self.start.history(game, &mut random)?), false),
        };
        let (start, moves) = (&record.history.positions()[0], record.history.moves());
        let first = game.to_move(start);
        let is_tagged = |side: &Side| record.tags.get(&side.to_string()) == Some(HUMAN);
        let seat = self.side.filter(|&seat| !(is_taken_up && seat == Seat::Toss));
        let human = match seat {
            _ if self.watch => None,
            Some(seat) => Some(seat.side(first, &mut random)),
            None if is_taken_up => {
                let mover = game.to_move(record.history.position());
                Some([mover, !mover].into_iter().find(is_tagged).unwrap_or(mover))
            }
            None => Some(first),
        };
        let drawn_plies = if is_taken_up { 0 } else { moves.len() };
        let terms =
            Terms { human, clock: self.clock, touch_and_move: self.touch_move, drawn_plies };

        self.introduce(opponent)?;
        if seat == Some(Seat::Toss) {
            say(format_args!(
                "You {} the toss.",
                if human == Some(first) { "win" } else { "lose" }
            ))?;
        }
        if drawn_plies > 0 {
            let line = notation::write_line(game, start, moves).join(" ");
            say(format_args!("The opening drawn is {line}."))?;
        }
        if is_taken_up {
            say(format_args!("Taking up the last game in {}.", self.file_name()))?;
        } else {
            record = self.with_tags(record, human);
        }

        let wanted = self.time.unwrap_or(Level::THINKING_TIME);
        let time = self.clock.map_or(wanted, |clock| clock.thinking_time(wanted));
        let computer = Computer::new(game, opponent, self.level(), time, random);
        let file = self.pdn.clone().map(|path| GameFile::holding(path, record.to_pdn(game)));
        Ok(Table::new(game, record, terms, computer, Saves::new(file)).play()?)
    }

    /// The file's last game, if it is to be played on.
    fn unfinished<G: Playable>(
        &self,
        game: &G,
        last: Option<&Transcript>,
    ) -> anyhow::Result<Option<Record<G>>> {
        // A finished game is not replayed, so it may be of any kind.
        let has_result = |last: &Transcript| {
            last.tags().get("Result").is_some_and(|result| result.contains('-'))
        };
        let is_of_this_game = |last: &Transcript| match last.named_game() {
            Ok(named) => named.is_none_or(|name| name == game.name()),
            Err(_) => last.tags().get("Variant") == Some(game.name()),
        };
        let is_open = |last: &&Transcript| !has_result(last) && is_of_this_game(last);
        let Some(last) = last.filter(is_open).filter(|_| self.start == Start::default()) else {
            return Ok(None);
        };
        let record = last.replay(game).with_context(|| self.file_name())?;
        Ok((record.result.is_none() && record.history.outcome(game).is_none()).then_some(record))
    }

    fn introduce(&self, opponent: &Opponent) -> io::Result<()> {
        let (title, player) = (console::style(opponent.title()).bold(), opponent.description());
        if self.watch {
            say(format_args!("{title}: {player} plays itself."))?;
        } else {
            say(format_args!("{title}, against {player}."))?;
        }
        if let Some(command) = opponent.training_command() {
            say(format_args!("This game has no bundled model. To train one: {command}"))?;
        }
        let (level, top) = (self.level(), Level::TOP.number());
        let advice = if self.level.is_none() { " Choose another with --level." } else { "" };
        say(format_args!("Level {} of {top}, {level}.{advice}", level.number()))?;
        if let Some(clock) = self.clock {
            say(format_args!("The clock gives you {clock}."))?;
        }
        if self.touch_move {
            say("Touch and move: a piece that you name must move, unless you say arrange first.")?;
        }
        Ok(())
    }

    fn with_tags<G: Playable>(&self, record: Record<G>, human: Option<Side>) -> Record<G> {
        let record =
            record.with_tag("Event", "Casual game").with_tag("Date", crownhead_pdn::today());
        let computer = format!("Crownhead ({})", self.level());
        Side::BOTH.into_iter().fold(record, |record, side| {
            record.with_tag(&side.to_string(), if human == Some(side) { HUMAN } else { &computer })
        })
    }
}

fn say(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}
