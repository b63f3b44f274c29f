//! The sizes and the version of a network's inputs and policy rows.

use std::fmt;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize, Serializer};

/// Which of a game's inputs a network sees: the first, which are those of its
/// [`Encoding`](crate::Encoding), or some [later ones](crate::LaterInputs).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InputVersion(NonZeroU32);

impl InputVersion {
    /// Version 1, which every game has.
    pub const FIRST: InputVersion = InputVersion(NonZeroU32::MIN);

    /// The version with this number. They count from 1.
    pub fn new(number: u32) -> Option<InputVersion> {
        NonZeroU32::new(number).map(InputVersion)
    }

    /// The version's number, from 1.
    #[inline]
    pub fn number(self) -> u32 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn is_first(&self) -> bool {
        *self == InputVersion::FIRST
    }
}

impl Default for InputVersion {
    fn default() -> InputVersion {
        InputVersion::FIRST
    }
}

impl fmt::Display for InputVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The inputs and policy rows that a network is made for: their sizes, and their version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// How many inputs there are.
    pub inputs: usize,
    /// The most inputs that are on at once. Integer weights are scaled so that a sum over this many
    /// cannot overflow.
    pub most_active: usize,
    /// How many policy rows there are.
    pub policy_rows: usize,
    /// The version of the game's inputs. Serde can write only a layout of version 1, while a [model
    /// file](crate::Model::to_bytes) can hold any.
    #[serde(skip_deserializing, skip_serializing_if = "InputVersion::is_first")]
    #[serde(serialize_with = "refuse_version")]
    pub version: InputVersion,
}

impl Layout {
    /// The most inputs, and the most policy rows, that an encoding may have.
    pub const MAX_SIZE: usize = 1 << 14;

    /// A layout with these sizes, of the first version.
    pub fn new(inputs: usize, most_active: usize, policy_rows: usize) -> Layout {
        Layout { inputs, most_active, policy_rows, version: InputVersion::FIRST }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let fits = |count| (1..=Layout::MAX_SIZE).contains(&count);
        if fits(self.inputs) && fits(self.policy_rows) && self.most_active <= self.inputs {
            return Ok(());
        }
        Err(format!(
            "an encoding has 1 to {} inputs and policy rows, not {self:?}",
            Layout::MAX_SIZE
        ))
    }
}

/// Fails to serialise a later version. An extra field would break stored positional formats such as
/// bincode, and leaving the version out would silently read back as version 1.
fn refuse_version<S: Serializer>(version: &InputVersion, _: S) -> Result<S::Ok, S::Error> {
    Err(serde::ser::Error::custom(format!(
        "version {version} of the inputs has no serde form: store it with `Model::to_bytes`"
    )))
}
