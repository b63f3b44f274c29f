//! The kinds of value that a setting can have, read from TOML and written to it.

use std::fmt;
use std::time::Duration;

use bytesize::ByteSize;
use toml::Value;

/// A setting's value. Numbers may come as text, which is how `--set` gives them.
pub trait Setting: Sized {
    fn read(value: &Value) -> Result<Self, String>;

    /// Nothing, for a setting that is not set.
    fn write(&self) -> Option<String>;
}

/// The value as it was meant, whether or not it stood in quotes.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

fn not_a<T>(kind: &str, value: &Value) -> Result<T, String> {
    Err(format!("`{}` is not {kind}", plain(value).chars().take(40).collect::<String>()))
}

macro_rules! whole_numbers {
    ($($kind:ty),*) => {$(
        impl Setting for $kind {
            fn read(value: &Value) -> Result<$kind, String> {
                let text = plain(value).replace('_', "");
                // 2e6 is a fair way to write two million.
                let round = || text.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
                match text.parse::<i128>().ok().or_else(|| round().map(|it| it as i128)) {
                    Some(number) => number.try_into().map_err(|_| format!("{number} is out of range")),
                    None => not_a("a whole number", value),
                }
            }

            fn write(&self) -> Option<String> {
                // TOML's own integers have 63 bits.
                Some(i64::try_from(*self).map_or_else(|_| format!("\"{self}\""), |it| it.to_string()))
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32, u64, usize);

impl Setting for f32 {
    fn read(value: &Value) -> Result<f32, String> {
        plain(value).parse().or_else(|_| not_a("a number", value))
    }

    fn write(&self) -> Option<String> {
        Some(format!("{self:?}"))
    }
}

impl Setting for bool {
    fn read(value: &Value) -> Result<bool, String> {
        plain(value).to_lowercase().parse().or_else(|_| not_a("true or false", value))
    }

    fn write(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl Setting for String {
    fn read(value: &Value) -> Result<String, String> {
        value
            .as_str()
            .map_or_else(|| not_a("text in quotes", value), |text| Ok(text.trim().to_owned()))
    }

    fn write(&self) -> Option<String> {
        Some(Value::from(self.as_str()).to_string())
    }
}

impl<T: Setting> Setting for Option<T> {
    fn read(value: &Value) -> Result<Option<T>, String> {
        T::read(value).map(Some)
    }

    fn write(&self) -> Option<String> {
        self.as_ref()?.write()
    }
}

/// A length of time: `10m`, `1h30m`, `1.5h`, or `600` for seconds.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Time(pub Duration);

impl Time {
    pub const fn seconds(seconds: u64) -> Time {
        Time(Duration::from_secs(seconds))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&humantime::format_duration(self.0).to_string().replace(' ', ""))
    }
}

impl Setting for Time {
    fn read(value: &Value) -> Result<Time, String> {
        // In lower case `M` is a minute, as everybody means it, and not a month.
        let text = plain(value).to_lowercase();
        let seconds =
            text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let time = seconds.or_else(|| humantime::parse_duration(&text).ok());
        time.map(Time).map_or_else(|| not_a("a time such as 10m, 1h30m or 600", value), Ok)
    }

    fn write(&self) -> Option<String> {
        self.to_string().write()
    }
}

/// An amount of storage: `500MB` or `2GB`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", ByteSize(self.0).display().si())
    }
}

impl Setting for Bytes {
    fn read(value: &Value) -> Result<Bytes, String> {
        let size = plain(value).parse::<ByteSize>();
        size.map(|size| Bytes(size.0)).or_else(|_| not_a("a size such as 500MB", value))
    }

    fn write(&self) -> Option<String> {
        let whole_megabytes = self.0.is_multiple_of(1_000_000);
        if whole_megabytes { format!("{}MB", self.0 / 1_000_000).write() } else { self.0.write() }
    }
}

/// Makes settings of enums whose serde names are in lower case, with hyphens.
macro_rules! choices {
    ($($kind:ty),*) => {$(
        impl $crate::config::value::Setting for $kind {
            fn read(value: &toml::Value) -> Result<$kind, String> {
                let name = $crate::config::value::plain(value).to_lowercase().replace(['_', ' '], "-");
                let chosen = toml::Value::String(name).try_into::<$kind>();
                chosen.map_err(|error| error.message().replace("unknown variant", "there is no"))
            }

            fn write(&self) -> Option<String> {
                toml::Value::try_from(self).ok().map(|name| name.to_string())
            }
        }
    )*};
}
pub(super) use choices;
