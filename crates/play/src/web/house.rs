//! What all requests share: the games on offer, and who plays each for the computer.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crownhead_rules::{AnyGame, GAMES, Random};

use crate::opponent::{self, Opponent};
use crate::table_rules::fresh_seed;

pub struct House {
    /// The opponent that the user named, whose game the page opens with.
    pub featured: Opponent,
    pub thinking_time: Duration,
    arguments: opponent::Arguments,
    /// The other games' opponents, each made when it is first asked for.
    others: Mutex<HashMap<String, Opponent>>,
    seed: Option<u64>,
}

impl House {
    pub fn new(
        arguments: opponent::Arguments,
        thinking_time: Duration,
        seed: Option<u64>,
    ) -> anyhow::Result<House> {
        let featured = arguments.named()?.map_or_else(|| arguments.by_default(), Ok)?;
        Ok(House { featured, thinking_time, arguments, others: Mutex::default(), seed })
    }

    /// The built-in games, after the user's own variant if there is one.
    pub fn games(&self) -> Vec<AnyGame> {
        let own = self.featured.game.variant().map(|_| self.featured.game.clone());
        let built_in = GAMES.iter().filter_map(|entry| AnyGame::named(entry.name).ok());
        own.into_iter().chain(built_in).collect()
    }

    pub fn game(&self, name: &str) -> anyhow::Result<AnyGame> {
        if name == self.featured.game.name() {
            return Ok(self.featured.game.clone());
        }
        Ok(AnyGame::named(name)?)
    }

    pub fn opponent(&self, name: &str) -> anyhow::Result<Opponent> {
        let game = self.game(name)?;
        if game == self.featured.game {
            return Ok(self.featured.clone());
        }
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = others.get(game.name()) {
            return Ok(known.clone());
        }
        let opponent = self.arguments.for_game(game)?;
        others.insert(opponent.game.name().to_owned(), opponent.clone());
        Ok(opponent)
    }

    /// Chance for a game that has come so many plies.
    pub fn random(&self, plies: usize) -> Random {
        Random::stream(self.seed.unwrap_or_else(fresh_seed), &[plies as u64])
    }
}
