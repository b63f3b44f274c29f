//! `crownhead-play dxp`: the opponent against other programs, as follower or as initiator.

mod table;

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use clap::builder::RangedU64ValueParser;
use crownhead_arena::Arbiter;
use crownhead_protocols::dxp::{self, DxpError, GameRequest, Peer};
use crownhead_rules::{AnyGame, Game, Random, Side, with_game};
use crownhead_search::TimeControl;

use crate::{errors, opponent, time};
use table::Table;

#[derive(clap::Args)]
#[command(mut_arg("name", |name| name.help(NAME_HELP)))]
pub struct Arguments {
    #[command(flatten)]
    opponent: opponent::Arguments,
    /// The port at which to wait for an initiator; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = dxp::DEFAULT_PORT)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets in any machine, with no login
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// Be the initiator, and ask the program that listens here for games
    #[arg(long, value_name = "HOST:PORT", conflicts_with_all = ["port", "host"])]
    connect: Option<String>,
    /// How many games to ask for, with the colours changing
    #[arg(long, value_name = "N", default_value_t = 2, requires = "connect")]
    games: u32,
    /// Each side's time in those games: 2m for the game, or 75/30s for so many moves
    #[arg(long, default_value = "75/1m", requires = "connect", value_parser = control)]
    clock: TimeControl,
    /// The most time for a move [default: a share of the clock, or with no clock 1s]
    #[arg(long, value_parser = time::up_to("24h"))]
    time: Option<Duration>,
    /// The threads of the search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(crownhead_search::MAX_THREADS))]
    threads: usize,
    /// The megabytes of its table [default: 4]
    #[arg(long, value_name = "MB", value_parser = up_to(crownhead_search::MAX_MEGABYTES))]
    hash: Option<usize>,
    /// How long the other program may stay silent, beyond the time on its clock
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = time::up_to("24h"))]
    grace: Duration,
    /// Add each game to this file
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// The seed of the search's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

const NAME_HELP: &str =
    "A 10×10 game's name, a model file, a run folder, or a config file [default: international]";

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

fn control(text: &str) -> Result<TimeControl, String> {
    let control = text.parse()?;
    dxp::check_clock(control).map(|()| control)
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let is_granted = self.hash.is_none_or(crownhead_search::can_allocate);
        ensure!(is_granted, "this machine has not got the memory: lower --hash");
        let choice = match self.opponent.named()? {
            Some(named) => named,
            None => self.opponent.for_game(AnyGame::named("international")?)?,
        };
        with_game!(&choice.game, game => {
            dxp::check_game(game).map_err(anyhow::Error::msg)?;
            let opponent = choice.announced_opponent(game)?;
            let mut equipment = opponent.equipment();
            equipment.threads = self.threads;
            equipment.megabytes = self.hash;
            let mut searcher = opponent.searcher();
            searcher.equip(&equipment);
            let mut table = Table {
                game,
                searcher,
                arbiter: Arbiter::new(game),
                random: Random::new(self.seed),
                most_time: self.time,
                grace: self.grace,
                file: self.pdn.as_deref(),
                games: 0,
                has_lost_a_save: false,
            };
            match &self.connect {
                Some(address) => Ok(self.initiate(&mut table, address)),
                None => self.listen(&mut table),
            }
        })
    }

    fn initiate<G: Game>(&self, table: &mut Table<G>, address: &str) -> ExitCode {
        let played = Peer::connect(address).map_err(|error| anyhow!("a DXP engine {error}"));
        let played = played.and_then(|mut peer| {
            self.ask_for_games(table, &mut peer).map_err(|error| blame(&peer, error))
        });
        let has_failed = played.inspect_err(errors::complain).is_err();
        ExitCode::from(u8::from(has_failed || table.has_lost_a_save))
    }

    fn ask_for_games<G: Game>(
        &self,
        table: &mut Table<G>,
        peer: &mut Peer,
    ) -> Result<(), DxpError> {
        for side in [Side::White, Side::Black].into_iter().cycle().take(self.games as usize) {
            if peer.wants_no_more() {
                return Err(DxpError::Refused("it wants no more"));
            }
            let terms = GameRequest { start: table.game.start(), side, clock: Some(self.clock) };
            peer.request(table.game, &terms, self.grace)?;
            table.play(peer, &terms)?;
        }
        Ok(())
    }

    /// Serves one initiator after another, until the program is ended.
    fn listen<G: Game>(&self, table: &mut Table<G>) -> anyhow::Result<ExitCode> {
        let Arguments { host, port, .. } = *self;
        let listener = TcpListener::bind((host, port));
        let listener = listener.with_context(|| {
            format!("cannot listen on port {port} of {host} (--port 0 takes a free one)")
        })?;
        writeln!(io::stdout(), "{}", listener.local_addr()?)?;
        let _ =
            writeln!(io::stderr(), "Waiting for games at that address. Ctrl-C ends the program.");
        loop {
            let stream = listener.accept()?.0;
            // One that has left already needs no word.
            let Ok(mut peer) = Peer::on(stream) else { continue };
            if let Err(error) = self.follow(table, &mut peer) {
                errors::complain(&blame(&peer, error));
            }
        }
    }

    fn follow<G: Game>(&self, table: &mut Table<G>, peer: &mut Peer) -> Result<(), DxpError> {
        while !peer.wants_no_more()
            && let Some(terms) = peer.accept(table.game, self.grace)?
        {
            table.play(peer, &terms)?;
        }
        Ok(())
    }
}

fn blame(peer: &Peer, error: DxpError) -> anyhow::Error {
    anyhow!("{} {error}", peer.name())
}
