// Written by tests/promises/record.py.

#[cfg(test)]
#[path = "bd28c18/api.rs"]
mod api_bd28c18;
#[cfg(test)]
#[path = "bd28c18/connect_four.rs"]
mod connect_four_bd28c18;
#[cfg(doctest)]
#[doc = include_str!("bd28c18/doc_examples.md")]
mod doc_examples_bd28c18 {}
