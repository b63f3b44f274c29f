//! The constants that steer a search with a network.

mod defaults;

use std::ops::RangeInclusive;

use crownhead_net::Network;
use crownhead_rules::{Game, SearchHints};

use crate::Method;

/// The description of one of the [`SearchParams`].
#[derive(Clone, Debug)]
pub struct Param {
    /// Its name in a player's options and in a model's file.
    pub name: &'static str,
    /// The values that it may have.
    pub range: RangeInclusive<f32>,
    /// A change that is just large enough to cost a few Elo. Tuning perturbs the constant by it.
    pub step: f32,
    field: fn(&mut SearchParams) -> &mut f32,
}

impl Param {
    /// The search that uses the constant.
    pub fn method(&self) -> Method {
        if self.name.starts_with("mcts_") { Method::Mcts } else { Method::AlphaBeta }
    }

    /// Whether the constant steers a search by this method. MCTS has other constants for a
    /// [long search](crate::mcts::LONG_SEARCH_SIMULATIONS).
    pub fn affects(&self, method: Method, is_long: bool) -> bool {
        let applies = match self.name {
            "mcts_exploration" => !is_long,
            "mcts_long_exploration" | "mcts_long_temperature" => is_long,
            _ => true,
        };
        applies && self.method() == method
    }

    /// The nearest value within the constant's range.
    pub fn clamp(&self, value: f32) -> f32 {
        value.clamp(*self.range.start(), *self.range.end())
    }

    /// The constant's value in a set.
    pub fn get(&self, params: &SearchParams) -> f32 {
        *(self.field)(&mut params.clone())
    }

    /// Sets the constant to the nearest value within its range.
    pub fn set(&self, params: &mut SearchParams, value: f32) {
        *(self.field)(params) = self.clamp(value);
    }
}

impl SearchParams {
    /// The constants of searches with this network: those that it carries, and for the rest the
    /// defaults of its game's family. A name that is unknown here is another release's, and is ignored.
    pub fn of<G: Game>(game: &G, network: &Network) -> SearchParams {
        let mut params = SearchParams::for_family(game.search_hints().family());
        for (name, &value) in network.search_params().iter().filter(|(_, value)| !value.is_nan()) {
            if let Some(param) = SearchParams::find(name) {
                param.set(&mut params, value);
            }
        }
        params
    }

    /// The constant with this name.
    pub fn find(name: &str) -> Option<&'static Param> {
        SearchParams::ALL.iter().find(|param| param.name == name)
    }
}

/// Declares each constant's field and its description together.
macro_rules! params {
    ($($(#[$doc:meta])+ $name:ident in $range:expr, step $step:expr;)*) => {
        /// The constants of alpha-beta, and from `mcts_exploration` on, of MCTS in a real game.
        ///
        /// Scores and margins are in thousandths of the log-odds of the mover's expected points, and
        /// depths are in plies. A position's *lead* is how far its evaluation is above beta, in
        /// falling margins. Its *lag* is how far that is below alpha, in rising margins.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct SearchParams {
            $($(#[$doc])+ pub $name: f32,)*
        }

        impl SearchParams {
            /// Every constant. Models store these names, so a constant whose meaning changes needs
            /// a new one.
            pub const ALL: &[Param] = &[$(Param {
                name: stringify!($name),
                range: $range,
                step: $step,
                field: |params| &mut params.$name,
            },)*];
        }
    };
}

params! {
    /// How far the first window reaches to either side of the last depth's score.
    aspiration_window in 5.0..=150.0, step 10.0;
    /// How far one ply may raise an even score.
    rise_margin in 10.0..=600.0, step 25.0;
    /// How far one ply may lower an even score.
    fall_margin in 10.0..=600.0, step 35.0;
    /// The share of the score that is added to the margin which leads away from zero.
    margin_outward in 0.0..=0.8, step 0.06;
    /// The share of the score that is added to the margin which leads back to zero.
    margin_inward in 0.0..=0.8, step 0.06;
    /// How much wider both margins are where one side must win than in a dead draw.
    margin_sharpness in -100.0..=400.0, step 50.0;
    /// How much wider both margins are if the opponent threatens a capture.
    margin_threat in -100.0..=400.0, step 50.0;
    /// Reverse futility pruning needs a lead of this many margins over beta, and `rfp_depth` more.
    rfp_base in -1.0..=4.0, step 0.35;
    /// The margins of lead that reverse futility pruning needs for each ply of depth.
    rfp_depth in 0.1..=3.0, step 0.22;
    /// The greatest depth of reverse futility pruning.
    rfp_max_depth in 0.0..=16.0, step 2.0;
    /// The last ply is skipped at a lag of this many margins below alpha.
    razoring in 0.3..=12.0, step 0.8;
    /// The plies added where there is a choice of captures.
    capture_extension in -0.5..=0.75, step 0.3;
    /// The plies added where the opponent threatens a capture.
    threat_extension in -0.5..=0.75, step 0.18;
    /// How many plies past the horizon such a threat is still searched.
    threat_horizon in 0.0..=3.0, step 0.45;
    /// With n moves, a position gets this many plies times `1/n − 1/8`.
    mobility_extension in -2.0..=4.0, step 0.7;
    /// The plies of late move reduction that every move but the first starts from.
    lmr_base in -2.0..=2.0, step 0.28;
    /// The reduction for each ply of depth.
    lmr_depth in -0.2..=0.4, step 0.05;
    /// The reduction for `√depth × √moves tried`.
    lmr_move in 0.0..=1.2, step 0.08;
    /// The reduction for `√depth × how far the move's ordering score is behind the best`.
    lmr_policy in 0.0..=0.6, step 0.035;
    /// The reduction for each margin of lag.
    lmr_eval in 0.0..=1.2, step 0.12;
    /// The further reduction where some move is expected to reach beta.
    lmr_cut_node in -1.0..=2.0, step 0.35;
    /// How much less is reduced on the principal variation.
    lmr_pv_node in -1.0..=2.0, step 0.4;
    /// How much less is reduced where one side must win than in a dead draw.
    lmr_sharpness in -2.0..=3.0, step 0.55;
    /// How much less a move is reduced if it forces the opponent to capture.
    lmr_sacrifice in -1.0..=4.0, step 0.45;
    /// The share of `lmr_move` and `lmr_policy` that applies to such a move.
    lmr_sacrifice_share in 0.0..=1.5, step 0.2;
    /// How much less a move is reduced if it threatens a capture.
    lmr_attack in -1.0..=2.0, step 0.3;
    /// The share of a move's own reduction that applies at the root.
    lmr_root_share in 0.0..=1.5, step 0.2;
    /// The least depth that a reduction leaves.
    lmr_floor in -1.0..=1.5, step 0.3;
    /// A move that beats alpha is searched again only if it was reduced by more than this.
    research_min in 0.0..=2.0, step 0.3;
    /// The least depth at which the policy is worth its time in ordering a choice of captures.
    capture_policy_depth in -3.0..=8.0, step 1.0;
    /// The weight of a move's history score, from −1 to 1, beside its logit.
    history_weight in 0.0..=8.0, step 0.7;
    /// A cut-off moves a history score this times `depth²` of the way to ±1, and at most half.
    history_rate in 0.001..=0.05, step 0.003;
    /// What is added to the logit of the move that last caused a cut-off at the same ply.
    killer_bonus in 0.0..=6.0, step 0.7;
    /// The plies by which an entry of the table may be too shallow and still count.
    table_slack in 0.07..=0.95, step 0.2;
    /// For each further ply, how far outside the window its score must be.
    table_margin in 16.0..=800.0, step 70.0;
    /// The weight of the policy against the values, often called `c_puct`.
    mcts_exploration in 0.05..=4.0, step 0.12;
    /// How much worse than its position an untried move counts.
    mcts_first_play_reduction in -1.0..=1.0, step 0.08;
    /// What replaces `mcts_exploration` in a search that may pass 1,000 simulations.
    mcts_long_exploration in 0.05..=4.0, step 0.2;
    /// What such a search divides the policy's logits by.
    mcts_long_temperature in 0.5..=6.0, step 0.4;
}
