//! A model's description in format 1. Files depend on these types, their names and their order:
//! never change them. Only the conversions follow the live types.

use crownhead_rules::draughts::{self, Variant};
use serde::{Deserialize, Serialize};

/// Its readers take any other kind of network for damage.

#[derive(Serialize, Deserialize)]
pub struct Description<Sizes> {
    pub format: u64,
    pub program: String,
    pub game: String,
    pub rules: Option<Rules>,
    pub network: String,
    pub layout: Layout,
    /// The keys of its kind of network, which are frozen in that kind's folder.
    #[serde(flatten)]
    pub sizes: Sizes,
    pub provenance: Provenance,
    /// CRC-32 of this description's text up to the key `checksum`, and then of the layers.
    pub checksum: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Layout {
    inputs: usize,
    most_active: usize,
    policy_rows: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Provenance {
    seed: u64,
    round: u64,
    games: u64,
    seconds: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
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

impl From<crate::Layout> for Layout {
    fn from(live: crate::Layout) -> Layout {
        let crate::Layout { inputs, most_active, policy_rows, version: _ } = live;
        Layout { inputs, most_active, policy_rows }
    }
}

impl From<Layout> for crate::Layout {
    fn from(stored: Layout) -> crate::Layout {
        crate::Layout::new(stored.inputs, stored.most_active, stored.policy_rows)
    }
}

impl From<&crate::Provenance> for Provenance {
    fn from(&crate::Provenance { seed, round, games, seconds }: &crate::Provenance) -> Provenance {
        Provenance { seed, round, games, seconds }
    }
}

impl From<Provenance> for crate::Provenance {
    fn from(Provenance { seed, round, games, seconds }: Provenance) -> crate::Provenance {
        crate::Provenance { seed, round, games, seconds }
    }
}

impl From<&Variant> for Rules {
    fn from(live: &Variant) -> Rules {
        Rules {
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

impl From<Rules> for Variant {
    fn from(stored: Rules) -> Variant {
        let mut live = Variant::of(&stored.base);
        live.name = stored.name;
        live.size = stored.size;
        live.rows = stored.rows;
        live.men_capture = stored.men_capture.map(Into::into);
        live.flying_kings = stored.flying_kings;
        live.capture_priority = stored.capture_priority.map(Into::into);
        live.crowning_in_capture = stored.crowning_in_capture.map(Into::into);
        live.goal = stored.goal.map(Into::into);
        live.draw_plies = stored.draw_plies;
        live
    }
}
