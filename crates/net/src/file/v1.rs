//! A model's description in format 1.
//!
//! Files depend on the names and the order of these fields: never change them. Only the conversions
//! follow the live types, which the rest of the program uses.

use crownhead_rules::draughts::{self, Variant};
use serde::{Deserialize, Serialize};

use crate::{Layout, Provenance};

#[derive(Serialize, Deserialize)]
pub struct DescriptionV1<Sizes> {
    pub format: u64,
    pub program: String,
    pub game: String,
    pub rules: Option<RulesV1>,
    pub network: String,
    pub layout: LayoutV1,
    /// The network's sizes, as the `stored.rs` of its kind defines them.
    #[serde(flatten)]
    pub sizes: Sizes,
    pub provenance: ProvenanceV1,
    /// CRC-32 of this description's text up to the key `checksum`, and then of the layers.
    pub checksum: u32,
}

#[derive(Serialize, Deserialize)]
pub struct LayoutV1 {
    inputs: usize,
    most_active: usize,
    policy_rows: usize,
}

#[derive(Serialize, Deserialize)]
pub struct ProvenanceV1 {
    seed: u64,
    round: u64,
    games: u64,
    seconds: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulesV1 {
    base: String,
    name: Option<String>,
    size: Option<u8>,
    rows: Option<u8>,
    men_capture: Option<MenCapture>,
    flying_kings: Option<bool>,
    capture_priority: Option<CapturePriority>,
    crowning_in_capture: Option<Crowning>,
    goal: Option<Goal>,
    draw_plies: Option<u16>,
}

/// Defines the choices for each rule, with conversions to and from the live type of that name.
macro_rules! choices {
    ($($rule:ident { $($choice:ident),* })*) => {$(
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        enum $rule {
            $($choice,)*
        }

        impl From<$rule> for draughts::$rule {
            fn from(stored: $rule) -> draughts::$rule {
                match stored {
                    $($rule::$choice => draughts::$rule::$choice,)*
                }
            }
        }

        impl From<draughts::$rule> for $rule {
            fn from(live: draughts::$rule) -> $rule {
                match live {
                    $(draughts::$rule::$choice => $rule::$choice,)*
                }
            }
        }
    )*};
}

choices! {
    MenCapture { Forward, ForwardAndSideways, AllDirections }
    CapturePriority { Any, MostPieces, Czech, Spanish, Italian, Frisian }
    Crowning { Stops, Continues, AtEnd }
    Goal { Ordinary, GiveAway, FirstKing }
}

impl From<Layout> for LayoutV1 {
    fn from(live: Layout) -> LayoutV1 {
        let Layout { inputs, most_active, policy_rows, version: _ } = live;
        LayoutV1 { inputs, most_active, policy_rows }
    }
}

impl From<LayoutV1> for Layout {
    fn from(stored: LayoutV1) -> Layout {
        Layout::new(stored.inputs, stored.most_active, stored.policy_rows)
    }
}

impl From<&Provenance> for ProvenanceV1 {
    fn from(&Provenance { seed, round, games, seconds }: &Provenance) -> ProvenanceV1 {
        ProvenanceV1 { seed, round, games, seconds }
    }
}

impl From<ProvenanceV1> for Provenance {
    fn from(ProvenanceV1 { seed, round, games, seconds }: ProvenanceV1) -> Provenance {
        Provenance { seed, round, games, seconds }
    }
}

impl From<&Variant> for RulesV1 {
    fn from(live: &Variant) -> RulesV1 {
        RulesV1 {
            base: live.base.clone(),
            name: live.name.clone(),
            size: live.size,
            rows: live.rows,
            men_capture: live.men_capture.map(Into::into),
            flying_kings: live.flying_kings,
            capture_priority: live.capture_priority.map(Into::into),
            crowning_in_capture: live.crowning_in_capture.map(Into::into),
            goal: live.goal.map(Into::into),
            draw_plies: live.draw_plies,
        }
    }
}

impl From<RulesV1> for Variant {
    fn from(stored: RulesV1) -> Variant {
        Variant {
            base: stored.base,
            name: stored.name,
            size: stored.size,
            rows: stored.rows,
            men_capture: stored.men_capture.map(Into::into),
            flying_kings: stored.flying_kings,
            capture_priority: stored.capture_priority.map(Into::into),
            crowning_in_capture: stored.crowning_in_capture.map(Into::into),
            goal: stored.goal.map(Into::into),
            draw_plies: stored.draw_plies,
            ..Variant::default()
        }
    }
}
