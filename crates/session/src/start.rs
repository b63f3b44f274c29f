//! Where a new game begins.

use anyhow::{Context, ensure};
use crownhead_arena::Openings;
use crownhead_pdn::GameTree;
use crownhead_rules::other_games::FoxAndGeese;
use crownhead_rules::{Game, History, Random, fen};
use crownhead_search::Playable;

/// The length of an opening that is drawn at random.
const OPENING_PLIES: usize = 3;

/// A side of Fox and Geese.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
// A doc comment on each variant would lengthen the command's help.
#[allow(missing_docs)]
#[serde(rename_all = "lowercase")]
pub enum Animal {
    Fox,
    Geese,
}

/// The options that decide where a game starts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StartOptions {
    /// The position, if it is not the usual one.
    pub fen: Option<String>,
    /// Whether the first three moves are drawn at random.
    pub opening: bool,
    /// In Fox and Geese, the fox's square.
    pub fox: Option<u8>,
    /// In Fox and Geese, who moves first.
    pub starts: Option<Animal>,
}

impl StartOptions {
    /// A new game with its tags, played up to the first move that a player chooses.
    pub fn tree<G: Playable>(
        &self,
        game: &G,
        date: &str,
        random: &mut Random,
    ) -> anyhow::Result<GameTree<G>> {
        let record = GameTree::from_history(game, &self.history(game, random)?);
        Ok(record.with_tag("Event", "Casual game").with_tag("Date", date))
    }

    fn history<G: Playable>(&self, game: &G, random: &mut Random) -> anyhow::Result<History<G>> {
        let position = match &self.fen {
            _ if self.fox.is_some() || self.starts.is_some() => self.fox_and_geese(game)?,
            Some(text) => fen::read(game, text).context("the FEN")?,
            None => game.start(),
        };
        if !self.opening {
            return Ok(History::new(game, position));
        }
        Openings::draw(game, position, OPENING_PLIES, random)
            .context("no three moves from this position leave both sides a game")
    }

    fn fox_and_geese<G: Game>(&self, game: &G) -> anyhow::Result<G::Position> {
        ensure!(
            game.name() == FoxAndGeese::default().name(),
            "the fox's square and who starts are chosen in fox-and-geese, not in {}",
            game.name()
        );
        ensure!(self.fen.is_none(), "a FEN already says where the fox is and who starts");
        let square = self.fox.unwrap_or(2);
        let first = match self.starts {
            Some(Animal::Geese) => FoxAndGeese::GEESE,
            Some(Animal::Fox) | None => FoxAndGeese::FOX,
        };
        let is_chosen = |start: &G::Position| {
            let setup = game.setup(start);
            let fox = game.grid().numbered(square.into()).and_then(|at| setup.piece_on(at));
            setup.to_move == first && fox.is_some_and(|piece| piece.side == FoxAndGeese::FOX)
        };
        let chosen = game.starts().into_iter().find(is_chosen);
        chosen.with_context(|| format!("the fox starts on 1, 2, 3 or 4, not on {square}"))
    }
}
