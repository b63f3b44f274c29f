//! Who plays for the computer: a model, or else the baseline AI.

use std::sync::Arc;

use crownhead_arena::analysis::Analyst;
use crownhead_arena::{Level, Player};
use crownhead_net::{Model, ModelError, Network};
use crownhead_rules::Game;
use crownhead_search::{Equipment, Limits, Method, Playable, Searcher};
use crownhead_solver::Tables;

/// A game and the model or baseline AI that plays it. An opponent holds no search state, and its
/// clones share one network.
#[derive(Clone)]
pub struct Opponent<G> {
    game: G,
    source: OpponentSource,
    network: Option<(Arc<Network>, Method)>,
    tables: Option<Tables<G>>,
}

/// Where an opponent comes from.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum OpponentSource {
    /// The model that comes with the program.
    Bundled,
    /// The model file or run folder of this name.
    Model(String),
    /// The baseline AI, with the name of the game or config that a model would be trained from.
    Baseline(String),
    /// The baseline AI in a program for a user's own game, with the command that trains a model.
    Untrained(String),
}

impl<G: Playable> Opponent<G> {
    /// The baseline AI.
    pub fn baseline(game: &G) -> Opponent<G> {
        let source = OpponentSource::Baseline(game.name().to_owned());
        Opponent { game: game.clone(), source, network: None, tables: None }
    }

    /// An opponent that searches with `model`, by `method` or else by the game's default search.
    /// Without a model, the baseline AI plays.
    pub fn new(
        game: &G,
        source: OpponentSource,
        model: Option<&Model>,
        method: Option<Method>,
    ) -> Result<Opponent<G>, ModelError> {
        let method = method.unwrap_or_else(|| game.default_search());
        let network = model.map(|model| Network::new(model, game)).transpose()?;
        let network = network.map(|network| (Arc::new(network), method));
        Ok(Opponent { game: game.clone(), source, network, tables: None })
    }

    /// Gives the opponent endgame tables, which it uses only at full strength.
    pub fn with_tables(self, tables: Option<Tables<G>>) -> Opponent<G> {
        Opponent { tables, ..self }
    }

    /// The resources that the opponent's search has at full strength.
    pub fn equipment(&self) -> Equipment<G> {
        Equipment { tables: self.tables.clone(), ..Equipment::default() }
    }

    /// A new searcher at full strength.
    pub fn searcher(&self) -> Box<dyn Searcher<G>> {
        let mut searcher = self.searcher_without_tables();
        searcher.equip(&self.equipment());
        searcher
    }

    /// A new searcher at a level. Only the top level gets the endgame tables, which would make a
    /// weak level faultless in the endgame.
    pub(crate) fn searcher_at(&self, level: Level) -> Box<dyn Searcher<G>> {
        let is_top = level == Level::TOP;
        let searcher = if is_top { self.searcher() } else { self.searcher_without_tables() };
        level.handicap(&self.game, searcher)
    }

    fn searcher_without_tables(&self) -> Box<dyn Searcher<G>> {
        match self.network.clone() {
            Some((network, method)) => crownhead_search::network(&self.game, network, method),
            None => crownhead_search::baseline(&self.game),
        }
    }

    /// An analyst at full strength, each of whose searches has these limits.
    pub fn analyst(&self, limits: Limits) -> Analyst<G> {
        let opponent = self.clone();
        let player = Player::searching(&self.description(), limits, move || opponent.searcher());
        Analyst::new(&self.game, player).expect("a search says how good a move is")
    }
}

impl<G: Game> Opponent<G> {
    /// The game that the opponent plays.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// A phrase that names the opponent, such as "the bundled model".
    pub fn description(&self) -> String {
        match &self.source {
            OpponentSource::Bundled => "the bundled model".to_owned(),
            OpponentSource::Model(name) => format!("the model {name}"),
            OpponentSource::Baseline(_) | OpponentSource::Untrained(_) => {
                "the baseline AI".to_owned()
            }
        }
    }

    /// The command that trains a model, if the baseline AI stands in for one.
    pub fn training_command(&self) -> Option<String> {
        match &self.source {
            OpponentSource::Baseline(name) => {
                Some(format!("crownhead train {}", shlex::try_quote(name).unwrap_or_default()))
            }
            OpponentSource::Untrained(command) => Some(command.clone()),
            OpponentSource::Bundled | OpponentSource::Model(_) => None,
        }
    }
}
