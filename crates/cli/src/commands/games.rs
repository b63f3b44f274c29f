use std::io::{self, Write};

use crownhead_rules::{GAMES, Game, GameInfo, fen, with_game};
use serde::Serialize;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    name: &'static str,
    title: &'static str,
    aliases: &'static [&'static str],
    size: u8,
    start: String,
    game_type: Option<u32>,
}

impl Listing {
    fn of(info: &GameInfo) -> Listing {
        let GameInfo { name, title, aliases, .. } = *info;
        let (size, start) = with_game!(&info.game(), game => {
            (game.grid().files(), fen::write(game, &game.start()))
        });
        Listing {
            name,
            title,
            aliases,
            size,
            start,
            game_type: info.pdn_game_types.first().copied(),
        }
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let games = GAMES.iter().map(Listing::of).collect::<Vec<_>>();
    let mut out = io::stdout().lock();
    if arguments.json {
        return Ok(writeln!(out, "{}", serde_json::json!({ "games": games }))?);
    }
    for Listing { name, title, aliases, size, .. } in games {
        let board = format!("{size}x{size}");
        let also = if aliases.is_empty() { "" } else { "also: " };
        let line = format!("{name:<24}{board:<7}{title:<25}{also}{}", aliases.join(", "));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
