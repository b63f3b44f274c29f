// Written by tests/promises/record.py.

#[cfg(test)]
#[path = "0.1.1/api.rs"]
mod api_0_1_1;
#[cfg(test)]
#[path = "0.1.1/connect_four.rs"]
mod connect_four_0_1_1;
#[cfg(doctest)]
#[doc = include_str!("0.1.1/doc_examples.md")]
mod doc_examples_0_1_1 {}

#[cfg(test)]
#[path = "bd28c18/api.rs"]
mod api_bd28c18;
#[cfg(test)]
#[path = "bd28c18/connect_four.rs"]
mod connect_four_bd28c18;
#[cfg(doctest)]
#[doc = include_str!("bd28c18/doc_examples.md")]
mod doc_examples_bd28c18 {}
