//! A game in the terminal, or through a pipe.

mod command;
mod diagram;
mod entry;
mod game_loop;
mod keyboard;
mod prompt;
mod saves;
mod scoresheet;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, ensure};
use crownhead_arena::Level;
use crownhead_pdn::{Checker, GameTree, Transcript};
use crownhead_rules::{GameInfo, Random, Side, notation, with_game};
use crownhead_search::{Method, Playable, Timer};
use crownhead_session::{
    Animal, Computer, HUMAN, Opponent, Session, SessionOptions, SideChoice, StartOptions,
    TableTimeControl,
};

use crate::opponent::OpponentArgs;
use crate::pdn_file::{self, PdnFile};
use crate::time;
use game_loop::TerminalGame;
use prompt::say;
use saves::Saves;

#[derive(clap::Args)]
pub struct TerminalArgs {
    #[command(flatten)]
    options: TerminalOptions,
    #[command(flatten)]
    opponent: OpponentArgs,
}

#[derive(clap::Args)]
pub struct TerminalOptions {
    /// Your side [default: first, or the one you had in a game taken up]
    #[arg(long)]
    side: Option<SideChoice>,
    /// From 1 to 6: beginner, novice, casual, club, expert or master [default: casual, or master
    /// with --time or --search]
    #[arg(long)]
    level: Option<Level>,
    /// Watch the computer play itself
    #[arg(long, conflicts_with_all = ["side", "clock", "touch_move"])]
    watch: bool,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Start with three moves drawn by lot, which leave both sides a game
    #[arg(long)]
    opening: bool,
    /// In Fox and Geese, the fox's square, from 1 to 4 [default: 2]
    #[arg(long, value_name = "SQUARE")]
    fox: Option<u8>,
    /// In Fox and Geese, who moves first [default: fox]
    #[arg(long)]
    starts: Option<Animal>,
    /// Keep the game in this file, and take up its last game if that is unfinished
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// `tournament`, a time for the game such as 5m or 5m+3s, or a time for each move such as
    /// 30s/move or 2m/move,grace=10s [default: no clock]
    #[arg(long)]
    clock: Option<TableTimeControl>,
    /// Touch and move: a piece that you touch must move, unless you say `arrange` first
    #[arg(long)]
    touch_move: bool,
    /// The most that the computer thinks about a move or a hint [default: 1s]
    #[arg(long, value_parser = time::up_to("1h"))]
    time: Option<Duration>,
    /// The seed of the toss, the opening and the computer's choices [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl TerminalArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let last = self.options.last_game()?;
        let choice = match (self.opponent.named()?, &last) {
            (Some(choice), _) => choice,
            (None, Some(last)) => {
                ensure!(
                    last.named_game().is_ok(),
                    "the last game in {} is not a built-in one: name a game, a config or a model",
                    self.options.file_name()
                );
                let mut checker = Checker::detecting();
                let legal = checker.check(last).with_context(|| self.options.file_name())?;
                self.opponent.for_game(legal.game.clone())?
            }
            (None, None) => self.opponent.by_default()?,
        };
        with_game!(&choice.game, game => {
            let opponent = choice.announced_opponent(game)?;
            self.options.play(opponent, self.opponent.search, last.as_ref())
        })
    }
}

impl TerminalOptions {
    /// The last game of the file that the game is to be kept in.
    pub fn last_game(&self) -> anyhow::Result<Option<Transcript>> {
        Ok(self.pdn.as_deref().map(pdn_file::last_game).transpose()?.flatten())
    }

    fn file_name(&self) -> String {
        self.pdn.clone().unwrap_or_default().display().to_string()
    }

    fn start(&self) -> StartOptions {
        let Self { opening, fox, starts, .. } = *self;
        StartOptions { fen: self.fen.clone(), opening, fox, starts }
    }

    /// The level to play at. A user who sets the time or the search is taken to want full strength.
    fn level(&self, search: Option<Method>) -> Level {
        let is_tuned = self.time.is_some() || search.is_some();
        self.level.unwrap_or(if is_tuned { Level::TOP } else { Level::default() })
    }

    pub fn play<G: Playable>(
        &self,
        opponent: Opponent<G>,
        search: Option<Method>,
        last: Option<&Transcript>,
    ) -> anyhow::Result<ExitCode> {
        // By default SIGXFSZ kills the process. With a handler, a write past the file-size limit
        // only fails.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
        let level = self.level(search);
        let game = opponent.game();
        let mut random = Random::new(self.seed.unwrap_or_else(rand::random));
        let unfinished = self.unfinished(game, last)?;
        let is_resumed = unfinished.is_some();
        let tree = match unfinished {
            Some(tree) => tree,
            None => self.start().tree(game, &crownhead_pdn::today(), &mut random)?,
        };
        let history = tree.main_line(game);
        let start = &history.positions()[0];
        let first = game.to_move(start);
        let is_tagged = |side: &Side| tree.tags.get(&side.to_string()) == Some(HUMAN);
        let side_choice = self.side.filter(|&choice| !(is_resumed && choice == SideChoice::Toss));
        let human = match side_choice {
            _ if self.watch => None,
            Some(side_choice) => Some(side_choice.side(first, &mut random)),
            None if is_resumed => {
                let mover = game.to_move(history.position());
                Some([mover, !mover].into_iter().find(is_tagged).unwrap_or(mover))
            }
            None => Some(first),
        };
        let drawn = if is_resumed { &[] } else { history.moves() };

        self.introduce(&opponent, level)?;
        if side_choice == Some(SideChoice::Toss) {
            let luck = if human == Some(first) { "win" } else { "lose" };
            say(format_args!("You {luck} the toss."))?;
        }
        if !drawn.is_empty() {
            let line = notation::write_line(game, start, drawn).join(" ");
            say(format_args!("The opening drawn is {line}."))?;
        }

        let options = SessionOptions {
            humans: Vec::from_iter(human),
            is_watching: self.watch,
            is_practice: false,
            level,
            time_control: self.clock,
            touch_and_move: self.touch_move,
            drawn_plies: drawn.len(),
        };
        let timer = Timer::default();
        let computer = Computer::new(opponent, self.time.unwrap_or(Level::THINKING_TIME), timer);
        let mut session = Session::new(computer, tree, options, timer.now());
        if is_resumed {
            say(format_args!("Taking up the last game in {}.", self.file_name()))?;
        } else {
            session.name_players(&format!("Crownhead ({level})"));
        }
        let pdn = session.tree().to_pdn(session.game());
        let file = self.pdn.clone().map(|path| PdnFile::holding(path, pdn));
        Ok(TerminalGame::new(session, timer, random, Saves::new(file)).play()?)
    }

    /// The file's last game, if it is unfinished and is to be resumed.
    fn unfinished<G: Playable>(
        &self,
        game: &G,
        last: Option<&Transcript>,
    ) -> anyhow::Result<Option<GameTree<G>>> {
        // A finished game is not replayed, so it may have been played under other rules.
        let has_result = |last: &Transcript| {
            last.tags().get("Result").is_some_and(|result| result.contains(['-', ':']))
        };
        let is_open = |last: &&Transcript| !has_result(last) && last.tags_allow(game.name());
        let is_usual_start = self.start() == StartOptions::default();
        let Some(last) = last.filter(is_open).filter(|_| is_usual_start) else { return Ok(None) };
        let tree = last.replay(game).with_context(|| self.file_name())?;
        let result = tree.result.or(tree.main_line(game).outcome(game));
        Ok(result.is_none().then_some(tree))
    }

    fn introduce<G: Playable>(&self, opponent: &Opponent<G>, level: Level) -> io::Result<()> {
        let game = opponent.game();
        let title =
            console::style(GameInfo::of(game).map_or(game.name(), |entry| entry.title)).bold();
        let player = opponent.description();
        if self.watch {
            say(format_args!("{title}: {player} plays itself."))?;
        } else {
            say(format_args!("{title}, against {player}."))?;
        }
        if let Some(command) = opponent.training_command() {
            say(format_args!("This game has no bundled model. To train one: {command}"))?;
        }
        if game.variant().is_some_and(|variant| variant.compulsory_capture == Some(false)) {
            say("Capturing is optional, but a capture goes on while it can.")?;
        }
        let top = Level::TOP.number();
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
}
