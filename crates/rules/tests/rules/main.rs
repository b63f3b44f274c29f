//! The rules, one by one, as a user of the crate sees them.

mod captures;
mod draws;
mod names;
mod support;
mod text;
mod variants;
