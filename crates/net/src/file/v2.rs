//! A model's description in format 2.
//!
//! It adds to format 1 the version of the inputs, the layers' form, and two more rules of a
//! variant. A reader of format 1 would ignore those keys and give the network the wrong inputs,
//! which is why the format's number was raised. Files depend on the fields of these types: never
//! change them. Only the conversions follow the live types.

use std::collections::BTreeMap;

use crownhead_rules::draughts::Variant;
use serde::{Deserialize, Serialize};

use super::form::Form;
use super::v1;

pub const FORMAT: u64 = 2;

/// The new keys have defaults, so this type also reads a description of format 1.
#[derive(Serialize, Deserialize)]
pub struct DescriptionV2<Sizes> {
    /// The version of the inputs.
    #[serde(default = "first_version")]
    pub inputs: u32,
    #[serde(default)]
    pub form: Form,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub more_rules: Option<MoreRules>,
    /// This key only guards against a change in the game's code, so a reader may ignore it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding_checksum: Option<u32>,
    /// The search's constants. A reader that ignores this key plays with its own.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub search: BTreeMap<String, f32>,
    /// This field must stay last, because its checksum covers only what is written before it.
    #[serde(flatten)]
    pub rest: v1::DescriptionV1<Sizes>,
}

/// The keys of a variant that format 1 lacks.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoreRules {
    compulsory_capture: Option<bool>,
    start: Option<String>,
}

impl MoreRules {
    /// Returns `None` if the variant sets none of these keys.
    pub fn from_variant(live: &Variant) -> Option<MoreRules> {
        // Every field is named, so that a new rule cannot be left out of the file unnoticed.
        let Variant {
            base: _,
            name: _,
            size: _,
            rows: _,
            men_capture: _,
            flying_kings: _,
            capture_priority: _,
            crowning_in_capture: _,
            goal: _,
            draw_plies: _,
            compulsory_capture,
            start,
        } = live.clone();
        let has_any = compulsory_capture.is_some() || start.is_some();
        has_any.then_some(MoreRules { compulsory_capture, start })
    }

    pub fn add_to(self, live: &mut Variant) {
        live.compulsory_capture = self.compulsory_capture;
        live.start = self.start;
    }
}

fn first_version() -> u32 {
    1
}
