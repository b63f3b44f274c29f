//! Reads the text of a `--try`.

use crownhead_config::normalise_key;

/// The one setting whose value is itself a list with commas.
const LIST_KEY: &str = "run.learn_from";

/// The changes of each variant that a `--try` names: one for every combination of its lists' values.
pub fn variants(text: &str) -> Box<dyn Iterator<Item = Vec<String>>> {
    let mut variants: Box<dyn Iterator<Item = _>> = Box::new(std::iter::once(Vec::new()));
    for choices in split_changes(text).iter().map(|change| choices(change)) {
        variants = Box::new(variants.flat_map(move |earlier: Vec<String>| {
            choices.clone().into_iter().map(move |change| [&earlier[..], &[change]].concat())
        }));
    }
    variants
}

/// A value may hold commas too, so a change begins only at `table.key=`, `edition=` or `game=`.
fn split_changes(text: &str) -> Vec<String> {
    let is_key = |key: &str| {
        let is_a_word = key.chars().all(|c| c.is_alphanumeric() || "._-".contains(c));
        is_a_word && (key.contains('.') || ["edition", "game"].contains(&key))
    };
    let mut changes: Vec<String> = Vec::new();
    for piece in text.split(',') {
        let begins_one = piece.split_once('=').is_some_and(|(key, _)| is_key(key.trim()));
        match changes.last_mut() {
            Some(last) if !begins_one => *last += &format!(",{piece}"),
            _ => changes.push(piece.trim().to_owned()),
        }
    }
    changes
}

/// A change for each value of `KEY=A,B,C`. A player's options and a quoted text are one value.
fn choices(change: &str) -> Vec<String> {
    let is_list = |&(key, values): &(&str, &str)| {
        let takes_a_list = normalise_key(key) == LIST_KEY;
        values.contains(',') && !takes_a_list && !values.contains(['=', '"', '\'', '['])
    };
    match change.split_once('=').filter(is_list) {
        Some((key, values)) => values.split(',').map(|it| format!("{key}={}", it.trim())).collect(),
        None => vec![change.to_owned()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_keeps_its_own_commas() {
        let text = "progress.player=search=mcts,sims=9, run.learn-from=a,b,edition=1";
        let changes = ["progress.player=search=mcts,sims=9", "run.learn-from=a,b", "edition=1"];
        assert_eq!(variants(text).collect::<Vec<_>>(), [changes]);
    }

    #[test]
    fn lists_give_every_combination() {
        let names: Vec<_> = variants("a.b=1, 2,c.d=x,y").map(|changes| changes.join(" ")).collect();
        assert_eq!(names, ["a.b=1 c.d=x", "a.b=1 c.d=y", "a.b=2 c.d=x", "a.b=2 c.d=y"]);
    }
}
