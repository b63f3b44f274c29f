//! Adds a review's text to a move's comment, and removes it again without harming a person's text.

use crownhead_pdn::{Annotation, Mark};
use crownhead_rules::Side;

use super::Evaluation;

const BETTER_WAS: &str = "; better was ";
const WAS_MARKED: &str = "Was marked ";
const SEPARATOR: &str = " | ";

/// Marks a move as a mistake, and appends a text such as `White: -0.40; better was 9-13: +0.10` to
/// its comment. An earlier mark is kept in the comment, so that it can be restored.
pub fn add(
    annotation: &mut Annotation,
    mark: Mark,
    mover: Side,
    played: Evaluation,
    name: &str,
    better: Evaluation,
) {
    let earlier = annotation.mark.replace(mark).map(|it| format!("{WAS_MARKED}{}", it.symbol()));
    let review = format!("{mover}: {played}{BETTER_WAS}{name}: {better}");
    let parts = [annotation.comment.take(), earlier, Some(review)].into_iter().flatten();
    annotation.comment = Some(Vec::from_iter(parts).join(SEPARATOR));
}

/// Undoes [`add`]. What a person has added since stays.
pub fn remove(annotation: &mut Annotation) {
    let Some((before, after)) = annotation.comment.as_deref().and_then(around_review) else {
        return;
    };
    let before = before.trim_end_matches(SEPARATOR.trim_end());
    let marked =
        before.rsplit_once(WAS_MARKED).and_then(|(own, mark)| Some((own, Mark::read(mark)?)));
    let own = marked.map_or(before, |(own, _)| own.trim_end_matches(SEPARATOR));
    if matches!(annotation.mark, Some(Mark::Dubious | Mark::Mistake | Mark::Blunder)) {
        annotation.mark = marked.map(|(_, mark)| mark);
    }
    let rest = format!("{own} {after}");
    annotation.comment = Some(rest.trim().to_owned()).filter(|rest| !rest.is_empty());
}

/// The words of a comment before and after a review's text, if it has such a text.
fn around_review(comment: &str) -> Option<(String, String)> {
    comment.match_indices(BETTER_WAS).find_map(|(offset, _)| {
        let before: Vec<_> = comment[..offset].split_whitespace().collect();
        let (_, after) = comment[offset..].split_once(": ")?;
        let after: Vec<_> = after.split_whitespace().collect();
        let start = (0..before.len())
            .rfind(|&index| evaluation_length(&before[index..]) == Some(before.len() - index))?;
        // Files that release 0.1.1 reviewed do not name the side.
        let names_side = matches!(before[..start], [.., "White:" | "Black:"]);
        Some((
            before[..start - usize::from(names_side)].join(" "),
            after[evaluation_length(&after)?..].join(" "),
        ))
    })
}

/// How many of these words spell an [`Evaluation`], if they begin with one.
fn evaluation_length(words: &[&str]) -> Option<usize> {
    match words {
        // Files that release 0.1.1 reviewed say "in".
        ["wins" | "loses", "within" | "in", _, "ply" | "plies", ..] => Some(4),
        ["win", _, "draw", _, "loss", _, ..] => Some(6),
        [value, ..] if value.starts_with(['+', '-']) && value.parse::<f32>().is_ok() => Some(1),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_reviews_own_words_and_mark_are_withdrawn() {
        let review = "win 5%, draw 5%, loss 90%; better was 9-13: wins in 3 plies";
        for (comment, mark, left, left_mark) in [
            (review.to_owned(), Mark::Blunder, None, None),
            (format!("Bold | White: {review}"), Mark::Blunder, Some("Bold"), None),
            (
                format!("Bold | Was marked ! | {review}"),
                Mark::Blunder,
                Some("Bold"),
                Some(Mark::Good),
            ),
            (
                format!("Oh. {review} I missed it"),
                Mark::Good,
                Some("Oh. I missed it"),
                Some(Mark::Good),
            ),
            (
                "Weak; better was 9-13: wins".to_owned(),
                Mark::Mistake,
                Some("Weak; better was 9-13: wins"),
                Some(Mark::Mistake),
            ),
        ] {
            let mut annotation =
                Annotation { comment: Some(comment), mark: Some(mark), ..Annotation::default() };
            remove(&mut annotation);
            assert_eq!((annotation.comment.as_deref(), annotation.mark), (left, left_mark));
        }
    }
}
