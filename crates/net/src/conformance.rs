//! The check that every [`Encoding`] passes, built in or a user's own.

use std::collections::HashSet;

use crownhead_rules::History;
use crownhead_rules::conformance::{Violation, explore};

use crate::encoding::sorted_rows;
use crate::{Encoding, InputVersion, Inputs, Layout, Symmetry};

/// Plays random games and checks every position: inputs and rows stay within the layout, each
/// legal move has rows of its own, and each symmetry turns the game so far into a legal game.
///
/// Every version of the game's inputs is checked.
pub fn check<G: Encoding>(game: &G, games: usize, seed: u64) -> Result<(), Violation> {
    for version in InputVersion::all(game) {
        let mut check_position = checker(game, version);
        explore(game, games, seed, |history| match check_position(history) {
            Err(error) if !version.is_first() => {
                Err(format!("with version {version} of the inputs, {error}"))
            }
            checked => checked,
        })?;
    }
    Ok(())
}

/// Returns a function that checks one version of the inputs. It must be called on each position of
/// a game in turn.
fn checker<G: Encoding>(
    game: &G,
    version: InputVersion,
) -> impl FnMut(&History<G>) -> Result<(), String> {
    let layout = version.layout(game).expect("it is one of the game's versions");
    let symmetries = version.symmetries(game);
    let planes = version.planes(game);
    // For each symmetry, the image of the current position. A game from a random endgame has none.
    let mut images = Vec::new();
    move |history| {
        layout.check()?;
        planes.iter().try_for_each(|planes| planes.check(layout))?;
        let position = history.position();
        let active = active_inputs(game, layout, position);
        if active.len() > layout.most_active || active.iter().any(|&input| input >= layout.inputs) {
            return Err(format!("its inputs {active:?} do not fit {layout:?}"));
        }
        let mut encodings = HashSet::new();
        for played in game.moves(position) {
            let rows = sorted_rows(game, position, played);
            if rows.iter().any(|&row| row >= layout.policy_rows) {
                return Err(format!("the policy rows {rows:?} do not fit {layout:?}"));
            }
            if !encodings.insert(rows) {
                return Err(format!("{played:?} has the policy rows of another move"));
            }
        }

        let is_image = |symmetry: &Symmetry, image: &G::Position| {
            active_inputs(game, layout, image) == mapped(&active, &symmetry.inputs)
        };
        let (Some(&played), [.., before, _]) = (history.moves().last(), history.positions()) else {
            let image =
                |symmetry| game.starts().into_iter().find(|start| is_image(symmetry, start));
            images = symmetries.iter().map(image).collect();
            if game.starts().contains(position) && images.contains(&None) {
                return Err("a symmetry turns this start into no start".to_owned());
            }
            return Ok(());
        };
        for (number, (symmetry, image)) in symmetries.iter().zip(&mut images).enumerate() {
            let Some(image) = image else { continue };
            // The image must have a move with the mapped rows, which leads to the next image.
            let wanted = mapped(&sorted_rows(game, before, played), &symmetry.policy_rows);
            let twin = game
                .moves(image)
                .into_iter()
                .find(|&twin| sorted_rows(game, image, twin) == wanted);
            let next =
                twin.map(|twin| game.play(image, twin)).filter(|next| is_image(symmetry, next));
            *image =
                next.ok_or_else(|| format!("symmetry {number} does not hold for {played:?}"))?;
        }
        Ok(())
    }
}

fn active_inputs<G: Encoding>(game: &G, layout: Layout, position: &G::Position) -> Vec<usize> {
    let mut inputs = Inputs::new(layout);
    inputs.encode(game, position);
    inputs.active().collect()
}

fn mapped(indices: &[usize], images: &[usize]) -> Vec<usize> {
    let mut mapped: Vec<_> = indices.iter().map(|&index| images[index]).collect();
    mapped.sort_unstable();
    mapped
}
