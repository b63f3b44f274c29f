//! `crownhead-play dxp`: plays other programs by the DamExchange protocol, as follower or
//! initiator.

mod player;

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
use crownhead_search::{Equipment, TimeControl};

use crate::opponent::OpponentArgs;
use crate::{errors, time};
use player::DxpPlayer;

#[derive(clap::Args)]
#[command(mut_arg("name", |name| name.help(NAME_HELP)))]
pub struct DxpArgs {
    #[command(flatten)]
    opponent: OpponentArgs,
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
    #[arg(long, default_value = "75/1m", requires = "connect", value_parser = parse_clock)]
    clock: TimeControl,
    /// The most time for a move [default: a share of the clock, or with no clock 1s]
    #[arg(long, value_parser = time::up_to("24h"))]
    time: Option<Duration>,
    /// The threads of the search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(crownhead_search::MAX_THREADS))]
    threads: usize,
    /// The megabytes of its table [default: from 4 to 256, as searches fill it]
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

fn parse_clock(text: &str) -> Result<TimeControl, String> {
    let control = text.parse()?;
    dxp::check_clock(control).map(|()| control)
}

impl DxpArgs {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let has_memory = self.hash.is_none_or(crownhead_search::can_allocate);
        ensure!(has_memory, "this machine has not got the memory: lower --hash");
        let choice = match self.opponent.named()? {
            Some(named) => named,
            None => self.opponent.for_game(AnyGame::named("international")?)?,
        };
        with_game!(&choice.game, game => {
            dxp::check_game(game).map_err(anyhow::Error::msg)?;
            let opponent = choice.announced_opponent(game)?;
            let equipment =
                Equipment { threads: self.threads, megabytes: self.hash, ..opponent.equipment() };
            let mut searcher = opponent.searcher();
            searcher.equip(&equipment);
            let mut player = DxpPlayer {
                game,
                searcher,
                arbiter: Arbiter::new(game),
                random: Random::new(self.seed),
                max_time: self.time,
                grace: self.grace,
                file: self.pdn.as_deref(),
                games: 0,
                has_failed_to_save: false,
            };
            match &self.connect {
                Some(address) => Ok(self.initiate(&mut player, address)),
                None => self.listen(&mut player),
            }
        })
    }

    fn initiate<G: Game>(&self, player: &mut DxpPlayer<G>, address: &str) -> ExitCode {
        let played = Peer::connect(address).map_err(|error| anyhow!("a DXP engine {error}"));
        let played = played.and_then(|mut peer| {
            self.ask_for_games(player, &mut peer).map_err(|error| peer_error(&peer, error))
        });
        let has_failed = played.inspect_err(errors::print_error).is_err();
        ExitCode::from(u8::from(has_failed || player.has_failed_to_save))
    }

    fn ask_for_games<G: Game>(
        &self,
        player: &mut DxpPlayer<G>,
        peer: &mut Peer,
    ) -> Result<(), DxpError> {
        for side in [Side::White, Side::Black].into_iter().cycle().take(self.games as usize) {
            if peer.wants_no_more() {
                return Err(DxpError::Refused("it wants no more"));
            }
            let request = GameRequest { start: player.game.start(), side, clock: Some(self.clock) };
            peer.request(player.game, &request, self.grace)?;
            player.play(peer, &request)?;
        }
        Ok(())
    }

    /// Serves one initiator after another, until the program is ended.
    fn listen<G: Game>(&self, player: &mut DxpPlayer<G>) -> anyhow::Result<ExitCode> {
        let DxpArgs { host, port, .. } = *self;
        let listener = TcpListener::bind((host, port));
        let listener = listener.with_context(|| {
            format!("cannot listen on port {port} of {host} (--port 0 takes a free one)")
        })?;
        writeln!(io::stdout(), "{}", listener.local_addr()?)?;
        let _ =
            writeln!(io::stderr(), "Waiting for games at that address. Ctrl-C ends the program.");
        loop {
            let stream = listener.accept()?.0;
            // A peer that has already disconnected is not worth an error message.
            let Ok(mut peer) = Peer::from_stream(stream) else { continue };
            if let Err(error) = self.follow(player, &mut peer) {
                errors::print_error(&peer_error(&peer, error));
            }
        }
    }

    fn follow<G: Game>(&self, player: &mut DxpPlayer<G>, peer: &mut Peer) -> Result<(), DxpError> {
        while !peer.wants_no_more()
            && let Some(request) = peer.accept(player.game, self.grace)?
        {
            player.play(peer, &request)?;
        }
        Ok(())
    }
}

/// Puts the peer's name before an error, which is worded to follow it.
fn peer_error(peer: &Peer, error: DxpError) -> anyhow::Error {
    anyhow!("{} {error}", peer.name())
}
