//! A lenient serde deserializer for values as people write them. `--set` gives every value as text.

use serde::Deserializer;
use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{Error as _, IntoDeserializer, Visitor};
use toml::Value;

use crate::unicode::{is_blank, normalise};

/// A value that is read as whatever type its key has: `"8"` and `8e0` are both the number 8.
pub struct Lenient(pub Value);

/// The value as text, without quotes or surrounding blanks.
pub fn to_text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim_matches(is_blank).to_owned())
}

/// The value as text with ASCII punctuation, for reading a number, a time or a choice.
pub fn normalised_text(value: &Value) -> String {
    normalise(&to_text(value))
}

/// The error for `text` that is not a value of this `kind`.
pub fn type_error<E: serde::de::Error>(text: &str, kind: &str) -> E {
    E::custom(format!("`{}` is not {kind}", text.chars().take(40).collect::<String>()))
}

impl Lenient {
    fn integer<T: TryFrom<i128>>(&self) -> Result<T, Error> {
        let text = normalised_text(&self.0);
        let digits = text.replace('_', "");
        // 2e6 is a fair way to write two million.
        let round = digits.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && it.abs() < 1e15);
        let number = digits.parse::<i128>().ok().or(round.map(|it| it as i128));
        let number = number.ok_or_else(|| type_error::<Error>(&text, "a whole number"))?;
        number.try_into().map_err(|_| Error::custom(format!("{number} is out of range")))
    }
}

impl<'de> Deserializer<'de> for Lenient {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_string(to_text(&self.0))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = normalised_text(&self.0);
        let parsed = text.to_lowercase().parse();
        visitor.visit_bool(parsed.or(Err(type_error(&text, "true or false")))?)
    }

    fn deserialize_u8<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u8(self.integer()?)
    }

    fn deserialize_u16<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u16(self.integer()?)
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u32(self.integer()?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_u64(self.integer()?)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = normalised_text(&self.0);
        visitor.visit_f32(text.parse().or(Err(type_error(&text, "a number")))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::String(_) => self.deserialize_any(visitor),
            other => Err(type_error(&to_text(&other), "text in quotes")),
        }
    }

    /// A list that is given as text is either a TOML array or items separated by commas.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = to_text(&self.0);
        let items = match (self.0, text.parse()) {
            (Value::Array(items), _) | (_, Ok(Value::Array(items))) => items,
            (Value::String(_), _) => text.split_terminator(',').map(Value::from).collect(),
            _ => return Err(type_error(&text, "a list")),
        };
        visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(Lenient)))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    /// Reads a choice in any spelling. Its serde name must be in lower case with hyphens.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let name = normalised_text(&self.0).to_lowercase().replace(['_', ' '], "-");
        let reword = |error: Error| error.to_string().replace("unknown variant", "there is no");
        visitor.visit_enum(name.into_deserializer()).map_err(reword).map_err(Error::custom)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Value::Table(table) = self.0 else {
            return Err(type_error(&to_text(&self.0), "a table"));
        };
        let entries = table.into_iter().map(|(key, value)| (key, Lenient(value)));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple
        tuple_struct map identifier ignored_any
    }
}

impl IntoDeserializer<'_> for Lenient {
    type Deserializer = Lenient;

    fn into_deserializer(self) -> Lenient {
        self
    }
}
