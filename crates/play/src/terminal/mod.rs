//! A game in the terminal, or through a pipe.

mod diagram;
mod game_file;
mod request;
mod table;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use crownhead_pdn::{Checker, Record, Transcript};
use crownhead_rules::{Entry, History, Random, Side, fen, with_game};
use crownhead_search::{Limits, Playable};

use crate::opponent::{self, Opponent};
use game_file::GameFile;
use table::{Computer, Table};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    opponent: opponent::Arguments,
    /// Whether you move first [default: first, or the side to move in a game taken up]
    #[arg(long)]
    side: Option<Seat>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Keep the game in this file, and take up its last game if that is unfinished
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// How long the computer thinks about a move
    #[arg(long, default_value = "1s", value_parser = thinking_time)]
    time: Duration,
    /// The seed of the toss and of the search's random choices [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Seat {
    First,
    Second,
    Toss,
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
                let mut checker = Checker::detecting();
                let legal = checker.check(last).with_context(|| self.file_name())?;
                self.opponent.for_game(legal.game.clone())
            }
            (None, None) => self.opponent.by_default()?,
        };
        with_game!(&opponent.game, game => self.play(game, &opponent, last.as_ref()))
    }

    fn file_name(&self) -> String {
        self.pdn.clone().unwrap_or_default().display().to_string()
    }

    fn play<G: Playable>(
        &self,
        game: &G,
        opponent: &Opponent,
        last: Option<&Transcript>,
    ) -> anyhow::Result<ExitCode> {
        let unfinished = self.unfinished(game, last)?;
        let taken_up = unfinished.is_some();
        let mut record = match (unfinished, &self.fen) {
            (Some(record), _) => record,
            (None, Some(text)) => {
                Record::new(game, History::new(game, fen::read(game, text).context("--fen")?))
            }
            (None, None) => Record::new(game, History::new(game, game.start())),
        };
        let mut random = Random::new(self.seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
        let first = game.to_move(&record.history.positions()[0]);
        let human = match self.side {
            None => game.to_move(record.history.position()),
            Some(Seat::First) => first,
            Some(Seat::Second) => !first,
            Some(Seat::Toss) => random.pick(&Side::BOTH),
        };
        let limits = Limits::time(self.time);
        let computer = Computer { searcher: opponent.searcher(game)?, limits, random };

        introduce(opponent)?;
        if self.side == Some(Seat::Toss) {
            writeln!(
                io::stdout(),
                "You {} the toss.",
                if human == first { "win" } else { "lose" }
            )?;
        }
        if taken_up {
            writeln!(io::stdout(), "Taking up the last game in {}.", self.file_name())?;
        } else {
            record = with_tags(record, human);
        }
        let file = self.pdn.clone().map(|path| GameFile::holding(path, record.to_pdn(game)));
        Ok(Table::new(game, record, human, computer, file).play()?)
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
        let Some(last) = last.filter(|last| self.fen.is_none() && !has_result(last)) else {
            return Ok(None);
        };
        let record = last.replay(game).with_context(|| self.file_name())?;
        Ok((record.result.is_none() && record.history.outcome(game).is_none()).then_some(record))
    }
}

fn introduce(opponent: &Opponent) -> io::Result<()> {
    let (game, name, mut output) = (opponent.game.name(), &opponent.name, io::stdout());
    let title = console::style(Entry::find(game).map_or(game, |entry| entry.title)).bold();
    if opponent.has_model() {
        return writeln!(output, "{title}, against the model {name}.");
    }
    let trainable = match opponent.game.variant() {
        Some(_) => shlex::try_quote(name).unwrap_or_default(),
        None => game.into(),
    };
    writeln!(output, "{title}, against the baseline AI.")?;
    writeln!(output, "It has no bundled model. To train one: crownhead train {trainable}")
}

fn with_tags<G: Playable>(record: Record<G>, human: Side) -> Record<G> {
    record
        .with_tag("Event", "Casual game")
        .with_tag("Date", crownhead_pdn::today())
        .with_tag(&human.to_string(), "Human")
        .with_tag(&(!human).to_string(), "Crownhead")
}
