//! A setting together with its name, its explanation and its range.

use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::Value;

use super::value::Setting;

pub struct Field<'a> {
    pub table: &'static str,
    pub name: &'static str,
    /// One line of the comment each.
    pub comment: &'static [&'static str],
    /// The value as TOML, if it is set.
    pub written: Option<String>,
    pub assign: Assign<'a>,
}

pub type Assign<'a> = Box<dyn FnMut(&Value) -> Result<(), String> + 'a>;

impl Field<'_> {
    pub fn key(&self) -> String {
        format!("{}.{}", self.table, self.name)
    }
}

/// Lets a range check both a value and one that may be unset.
pub trait Within<Bound> {
    fn check(&self, range: RangeInclusive<Bound>) -> Result<(), String>;
}

impl<T: PartialOrd + Display> Within<T> for T {
    fn check(&self, range: RangeInclusive<T>) -> Result<(), String> {
        if range.contains(self) {
            return Ok(());
        }
        Err(format!("{self} is out of range: use {} to {}", range.start(), range.end()))
    }
}

pub fn assign<'a, T: Setting>(
    slot: &'a mut T,
    check: impl Fn(&T) -> Result<(), String> + 'a,
) -> Assign<'a> {
    Box::new(move |value| {
        let read = T::read(value)?;
        check(&read)?;
        *slot = read;
        Ok(())
    })
}

/// Declares a table of the config. Each key's doc comment is also its comment in the file.
macro_rules! table {
    ($name:literal: struct $table:ident {
        $($(#[doc = $comment:literal])+ $key:ident: $kind:ty = $default:expr $(, in $range:expr)?;)*
    }) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct $table {
            $($(#[doc = $comment])+ pub $key: $kind,)*
        }

        impl Default for $table {
            fn default() -> $table {
                $table { $($key: $default,)* }
            }
        }

        impl $table {
            pub(super) fn fields(&mut self) -> Vec<Field<'_>> {
                vec![$(Field {
                    table: $name,
                    name: stringify!($key),
                    comment: &[$($comment),+],
                    written: Setting::write(&self.$key),
                    assign: field::assign(&mut self.$key, |_value| {
                        $(field::Within::check(_value, $range)?;)?
                        Ok(())
                    }),
                },)*]
            }
        }
    };
}
pub(super) use table;
