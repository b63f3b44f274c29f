//! The model file: safetensors, with a description in its metadata.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use crownhead_rules::draughts::Variant;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};

use crate::{Layer, Layout, Model, Provenance, Shape, Tower, Weights, Widths};

const FORMAT: u64 = 1;
const LONGEST_HEADER: u64 = 1 << 16;

/// The one metadata key. safetensors writes several keys in a random order, and a run's files must
/// be the same each time.
const KEY: &str = "crownhead";

#[derive(Serialize, Deserialize)]
struct Description {
    format: u64,
    program: String,
    game: String,
    rules: Option<Variant>,
    network: Kind,
    layout: Layout,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    widths: Option<Widths>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tower: Option<Tower>,
    provenance: Provenance,
    /// CRC-32 of this description's text up to the key `checksum`, and then of the layers.
    checksum: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Sparse,
    Resnet,
}

fn checksum<'a>(description: &str, layers: impl Iterator<Item = &'a [u8]>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(description.rsplit_once("\"checksum\"").unwrap_or_default().0.as_bytes());
    layers.for_each(|layer| hasher.update(layer));
    hasher.finalize()
}

pub fn write(model: &Model) -> Vec<u8> {
    let Weights { layout, ref shape, ref layers } = model.weights;
    let (network, widths, tower) = match shape {
        Shape::Sparse(widths) => (Kind::Sparse, Some(*widths), None),
        Shape::Resnet(tower) => (Kind::Resnet, None, Some(tower.clone())),
    };
    let bytes = |layer: &Vec<f32>| layer.iter().flat_map(|weight| weight.to_le_bytes()).collect();
    let layers: Vec<Vec<u8>> = layers.iter().map(bytes).collect();
    let mut description = Description {
        format: FORMAT,
        program: format!("crownhead {}", env!("CARGO_PKG_VERSION")),
        game: model.game_name.clone(),
        rules: model.variant.clone(),
        network,
        layout,
        widths,
        tower,
        provenance: model.provenance.clone(),
        checksum: 0,
    };
    let text = |description: &Description| serde_json::to_string(description).expect("plain data");
    description.checksum = checksum(&text(&description), layers.iter().map(Vec::as_slice));
    let tensors = shape.layers(layout).into_iter().zip(&layers).map(|(layer, bytes)| {
        let view = TensorView::new(Dtype::F32, layer.size.into(), bytes);
        (layer.name, view.expect("a layer has the size of its shape"))
    });
    let metadata = HashMap::from([(KEY.to_owned(), text(&description))]);
    safetensors::serialize(tensors, Some(metadata)).expect("the tensors are well formed")
}

pub fn read(path: &Path) -> Result<Model, String> {
    let file = File::open(path).map_err(unreadable)?;
    read_from(&file, file.metadata().map_err(unreadable)?.len())
}

/// Reads the header first, so that nothing large is allocated for a file that is no model.
pub fn read_from(mut file: impl Read, length: u64) -> Result<Model, String> {
    let mut bytes = Vec::new();
    file.by_ref().take(8 + LONGEST_HEADER).read_to_end(&mut bytes).map_err(unreadable)?;
    let (text, header_length) = description_text(&bytes)?;
    let description = describe(&text)?;
    let layout = description.layout;
    let shape = match description.network {
        Kind::Sparse => description.widths.map(Shape::Sparse),
        Kind::Resnet => description.tower.map(Shape::Resnet),
    };
    let shape = shape.ok_or_else(|| damaged("it does not give its network's sizes"))?;
    shape.check(layout).map_err(damaged)?;
    let expected = (header_length + 4 * shape.parameters(layout)) as u64;
    if length != expected {
        return Err(damaged(format!("it has {length} bytes and should have {expected}")));
    }
    file.take(expected).read_to_end(&mut bytes).map_err(unreadable)?;

    let tensors = SafeTensors::deserialize(&bytes).map_err(damaged)?;
    let layer_bytes = |layer: &Layer| {
        let fits = |it: &TensorView| it.dtype() == Dtype::F32 && it.shape() == layer.size;
        let tensor = tensors.tensor(&layer.name).ok().filter(fits);
        tensor
            .map(|it| it.data())
            .ok_or_else(|| damaged(format!("its tensor {} is amiss", layer.name)))
    };
    let layers: Vec<&[u8]> =
        shape.layers(layout).iter().map(layer_bytes).collect::<Result<_, _>>()?;
    if checksum(&text, layers.iter().copied()) != description.checksum {
        return Err(damaged("its checksum does not match"));
    }
    let floats =
        |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    let weights = Weights { layout, shape, layers: layers.into_iter().map(floats).collect() };
    weights.check().map_err(damaged)?;
    let Description { game: game_name, rules: variant, provenance, .. } = description;
    Ok(Model { game_name, variant, weights, provenance })
}

fn unreadable(error: std::io::Error) -> String {
    format!("cannot read the model: {error}")
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the model is damaged ({cause}): copy it again, or use one of its run's checkpoints")
}

/// The description in the start of a file, and the length of the file's header.
fn description_text(start: &[u8]) -> Result<(String, usize), String> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(rename = "__metadata__", default)]
        metadata: HashMap<String, String>,
    }

    let foreign = || "this is not a Crownhead model".to_owned();
    let (length, rest) = start.split_first_chunk().ok_or_else(foreign)?;
    let length = u64::from_le_bytes(*length);
    if length > LONGEST_HEADER || !rest.starts_with(b"{") {
        return Err(foreign());
    }
    let header = rest.get(..length as usize).ok_or_else(|| damaged("it ends within its header"))?;
    let mut parsed: Header = serde_json::from_slice(header).map_err(damaged)?;
    Ok((parsed.metadata.remove(KEY).ok_or_else(foreign)?, 8 + header.len()))
}

fn describe(text: &str) -> Result<Description, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }

    let Versioned { format } = serde_json::from_str(text).map_err(damaged)?;
    if format > FORMAT {
        return Err(format!(
            "the model has format {format} and this Crownhead reads up to {FORMAT}: update Crownhead"
        ));
    }
    serde_json::from_str(text).map_err(damaged)
}
