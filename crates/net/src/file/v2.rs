//! A model's description in format 2: format 1, the version of the inputs, the layers' form, and
//! two more rules of a variant.
//!
//! Readers of format 1 pass over keys that they do not know, so the key alone would not stop them
//! from giving a network the wrong inputs. Files depend on these types: never change them.

use crownhead_rules::draughts::Variant;
use serde::{Deserialize, Serialize};

use super::form::Form;
use super::v1;

pub const FORMAT: u64 = 2;

/// A description of format 1 reads as this too.
#[derive(Serialize, Deserialize)]
pub struct Description<Sizes> {
    #[serde(default = "first")]
    pub inputs: u32,
    #[serde(default)]
    pub form: Form,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub more_rules: Option<MoreRules>,
    /// It only guards against a change in the game's code, so a reader may pass over it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding_checksum: Option<u32>,
    /// Last, because the checksum covers only what is written before it.
    #[serde(flatten)]
    pub rest: v1::Description<Sizes>,
}

/// The keys of a variant that format 1 lacks.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoreRules {
    compulsory_capture: Option<bool>,
    start: Option<String>,
}

impl MoreRules {
    /// None, if the variant has none of these keys.
    pub fn of(live: &Variant) -> Option<MoreRules> {
        let compulsory_capture = live.compulsory_capture;
        let has_any = compulsory_capture.is_some() || live.start.is_some();
        has_any.then(|| MoreRules { compulsory_capture, start: live.start.clone() })
    }

    pub fn add_to(self, live: &mut Variant) {
        live.compulsory_capture = self.compulsory_capture;
        live.start = self.start;
    }
}

fn first() -> u32 {
    1
}
