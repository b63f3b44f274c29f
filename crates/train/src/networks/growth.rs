//! Making a network larger without changing what it computes (Chen et al., "Net2Net", 2016).

use crownhead_net::Weights;

use super::kind_of;

/// Copies `old` into the random weights `new`, which have the same inputs. Returns `None` if they
/// are too small. New units keep their random weights, and old units start by ignoring them.
pub fn grow(old: &Weights, mut new: Weights) -> Option<Weights> {
    let [from, to] = [old, &new].map(|weights| kind_of(&weights.shape));
    if old.shape != new.shape && !(from.can_grow() && to.can_grow()) {
        return None;
    }
    let mut sources = old.layers.clone();
    if let Some(windows) = from.windows() {
        sources[0] = windows.spread_over(to.windows()?, &sources[0])?;
    }
    let new_layers = new.shape.layers(new.layout);
    for (layer, source) in old.shape.layers(old.layout).iter().zip(sources) {
        let index = new_layers.iter().position(|other| other.name == layer.name)?;
        let [rows, columns] = new_layers[index].size;
        let width = layer.size[1];
        if width > columns || source.len() / width > rows {
            return None;
        }
        copy_columns(&source, width, &mut new.layers[index], columns);
    }
    Some(new)
}

/// Copies a matrix of `width` columns into the first columns of a larger one, with zeros below it.
pub fn copy_columns(source: &[f32], width: usize, target: &mut [f32], columns: usize) {
    let mut old_rows = source.chunks_exact(width);
    for row in target.chunks_exact_mut(columns) {
        match old_rows.next() {
            Some(old_row) => row[..width].copy_from_slice(old_row),
            None => row[..width].fill(0.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use burn::tensor::Tensor;
    use crownhead_net::{Encoding, Patterns, Shape, Tower, Widths};
    use crownhead_rules::conformance::explore;
    use crownhead_rules::{AnyGame, Random, with_game};
    use rand::RngExt;

    use super::*;
    use crate::Device;
    use crate::learner::BurnModel;
    use crate::samples::Samples;
    use crate::tensors::to_floats;

    /// A sparse network's hidden, head and policy units, and the squares of its windows.
    fn shape<G: Encoding>(game: &G, [hidden, head, policy, squares]: [usize; 4]) -> Shape {
        let widths = Widths { hidden, head, policy };
        let patterns = Patterns::new(widths, &game.planes().unwrap(), [0, 1], squares);
        patterns.map_or(widths.into(), Shape::from)
    }

    fn outputs<G: Encoding>(game: &G, weights: &Weights) -> Vec<f32> {
        let mut leaves = Vec::new();
        let explored = explore(game, 2, 0, |history| {
            let moves = game.moves(history.position());
            leaves.push(Samples::from_leaf(game, weights.layout, history.position(), &moves));
            Ok(())
        });
        explored.unwrap();
        let samples: Vec<_> = leaves.iter().map(|leaf| leaf.get(0)).collect();
        let model = BurnModel::new(weights, &Device::Cpu.open().unwrap());
        let output = model.forward(&model.batch(&samples));
        to_floats(Tensor::cat(vec![output.policy, output.value], 1).exp())
    }

    fn check<G: Encoding>(game: &G) {
        let fresh = |sizes| Weights::random(game.layout(), shape(game, sizes), 1);
        for (from, to) in [
            ([128, 32, 64, 0], [256, 64, 128, 6]),
            ([128, 32, 64, 6], [128, 64, 64, 8]),
            ([128, 32, 64, 6], [256, 32, 64, 6]),
        ] {
            let mut old = fresh(from);
            let mut random = Random::new(2);
            old.layers
                .iter_mut()
                .flatten()
                .for_each(|it| *it += 0.3 * (random.random::<f32>() - 0.5));
            let new = grow(&old, fresh(to)).unwrap();
            assert_eq!(new.shape, shape(game, to));
            let [before, after] = [&old, &new].map(|weights| outputs(game, weights));
            assert!(before.iter().zip(after).all(|(one, other)| (one - other).abs() < 1e-4));
            assert!(grow(&new, fresh(from)).is_none());
        }
        let tower = Tower::new(game.planes().unwrap(), 1, 16, 32);
        let tower = Weights::random(game.layout(), tower, 1);
        assert!(grow(&tower, fresh([128, 32, 64, 0])).is_none());
        assert_eq!(
            grow(&tower, Weights::random(tower.layout, tower.shape.clone(), 2)),
            Some(tower)
        );
    }

    #[test]
    fn a_network_grows_with_the_same_outputs_and_never_shrinks() {
        with_game!(&AnyGame::named("english").unwrap(), game => check(game));
    }
}
