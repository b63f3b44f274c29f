//! Declares a table of a config file, in the crate that uses it.
//!
//! One line of [`table!`] gives a setting its field, its default, its range and its comment in the
//! file that `crownhead init` writes. `crownhead-config` reads and writes the tables.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A setting's name as `table.key`, and the lines of its comment.
pub type Key = (&'static str, &'static [&'static str]);

/// The name of a setting whose value is out of range, and the error message.
pub type OutOfRange = (&'static str, String);

/// Declares a struct for a table. Each setting is `name: Type = default;`, and may have
/// `, in low..=high` before its semicolon. Its doc comment is also its comment in a config file.
#[macro_export]
macro_rules! table {
    ($(#[$attribute:meta])* $name:literal: struct $table:ident {
        $($(#[doc = $comment:literal])+ $key:ident: $type:ty = $default:expr $(, in $range:expr)?;)*
    }) => {
        #[doc = concat!("The table `[", $name, "]` of a config.")]
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        $(#[$attribute])*
        pub struct $table {
            $($(#[doc = $comment])+ pub $key: $type,)*
        }

        impl Default for $table {
            fn default() -> $table {
                $table { $($key: $default,)* }
            }
        }

        impl $table {
            /// The table's settings, in the order in which they are written.
            pub const KEYS: &[$crate::Key] =
                &[$((concat!($name, ".", stringify!($key)), &[$($comment),+]),)*];

            /// Refuses the first setting that is out of its range.
            pub fn check_ranges(&self) -> Result<(), $crate::OutOfRange> {
                $($($crate::check_range(concat!($name, ".", stringify!($key)), &self.$key, $range)?;)?)*
                Ok(())
            }
        }
    };
}

/// Refuses a setting's value if it is out of its range.
pub fn check_range<T: PartialOrd + Display>(
    key: &'static str,
    value: &T,
    range: RangeInclusive<T>,
) -> Result<(), OutOfRange> {
    if range.contains(value) {
        return Ok(());
    }
    Err((key, format!("{value} is out of range: use {} to {}", range.start(), range.end())))
}
