//! `crownhead games`: lists the built-in games.

use std::io::{self, Write};

use crownhead_rules::{GAMES, Game, GameInfo, fen, with_game};
use serde::Serialize;

#[derive(clap::Args)]
pub struct GamesArgs {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct GameListing {
    name: &'static str,
    title: &'static str,
    aliases: &'static [&'static str],
    size: u8,
    start: String,
    game_type: Option<u32>,
}

impl GameListing {
    fn new(info: &GameInfo) -> GameListing {
        let GameInfo { name, title, aliases, .. } = *info;
        let (size, start) = with_game!(&info.game(), game => {
            (game.grid().files(), fen::write(game, &game.start()))
        });
        let game_type = info.pdn_game_types.first().copied();
        GameListing { name, title, aliases, size, start, game_type }
    }
}

pub fn run(arguments: &GamesArgs) -> anyhow::Result<()> {
    let games = GAMES.iter().map(GameListing::new).collect::<Vec<_>>();
    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::json!({ "games": games }))?);
    }
    for GameListing { name, title, aliases, size, .. } in games {
        let board = format!("{size}x{size}");
        let also = if aliases.is_empty() { "" } else { "also: " };
        let line = format!("{name:<24}{board:<7}{title:<25}{also}{}", aliases.join(", "));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
