//! The types of settings that are times and sizes.

use std::fmt;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::value::{normalised_text, type_error};

/// A length of time: `10m`, `1h30m`, `1.5h`, or `600` for seconds.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Time(pub Duration);

impl Time {
    pub(crate) const fn seconds(seconds: u64) -> Time {
        Time(Duration::from_secs(seconds))
    }

    /// Reads a time in any of its forms.
    pub fn parse(text: &str) -> Option<Time> {
        let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
        // The text is put in lower case, since humantime would read `10M` as ten months.
        seconds.or_else(|| humantime::parse_duration(&text.to_lowercase()).ok()).map(Time)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&humantime::format_duration(self.0).to_string().replace(' ', ""))
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Time, D::Error> {
        let text = normalised_text(&Deserialize::deserialize(deserializer)?);
        Time::parse(&text).ok_or_else(|| type_error(&text, "a time such as 10m, 1h30m or 600"))
    }
}

/// An amount of storage: `500MB` or `2GB`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct ByteCount(pub u64);

impl fmt::Display for ByteCount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", ByteSize(self.0).display().si())
    }
}

impl Serialize for ByteCount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 1_000_000 {
            0 => serializer.collect_str(&format_args!("{}MB", self.0 / 1_000_000)),
            _ => serializer.serialize_u64(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for ByteCount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<ByteCount, D::Error> {
        let text = normalised_text(&Deserialize::deserialize(deserializer)?);
        let size = text.parse::<ByteSize>().map_err(|_| type_error(&text, "a size such as 500MB"));
        size.map(|size| ByteCount(size.0))
    }
}
