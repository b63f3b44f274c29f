//! The model file: safetensors, with a description in its metadata.

mod form;
mod small;
mod v1;
mod v2;

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use safetensors::SafeTensors;
use serde::Deserialize;

use form::Form;

use crate::{InputVersion, Layer, Layout, Model, ModelError, Shape, Weights};

const MAX_HEADER_BYTES: u64 = 1 << 16;

/// The one metadata key. safetensors writes several keys in a random order, and a run's files must
/// be the same each time.
const KEY: &str = "crownhead";

impl Model {
    /// Reads a model file, or the newest model of a run folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Model, ModelError> {
        let path = path.as_ref();
        let file = if path.is_dir() { path.join(Model::FILE_NAME) } else { path.to_owned() };
        if path.is_dir() && !file.exists() {
            let reason = format!("this folder is no run: it has no {}", Model::FILE_NAME);
            return Err(ModelError::File { path: path.to_owned(), reason });
        }
        read(&file).map_err(|reason| ModelError::File { path: file, reason })
    }

    /// Reads the bytes of a model file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Model, ModelError> {
        read_from(bytes, bytes.len() as u64).map_err(ModelError::Unusable)
    }

    /// The bytes of the model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        write(self, Form::Full)
    }

    /// The bytes of a much smaller file, whose weights are rounded to about the precision that
    /// inference uses. It is loaded like any other model file.
    pub fn to_small_bytes(&self) -> Vec<u8> {
        write(self, Form::Small)
    }
}

/// The CRC-32 of the description up to its key `checksum`, and then of the layers.
fn checksum<'a>(description: &str, layers: impl Iterator<Item = &'a [u8]>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(description.rsplit_once("\"checksum\"").unwrap_or_default().0.as_bytes());
    layers.for_each(|layer| hasher.update(layer));
    hasher.finalize()
}

fn write(model: &Model, form: Form) -> Vec<u8> {
    let Weights { layout, ref shape, ref layers } = model.weights;
    let specs = shape.layers(layout);
    let layers: Vec<_> =
        specs.iter().zip(layers).map(|(it, layer)| form.write(it, layer)).collect();
    let text = |checksum| {
        let (network, sizes) = shape.to_stored();
        let rest = v1::DescriptionV1 {
            format: v2::FORMAT,
            program: format!("crownhead {}", env!("CARGO_PKG_VERSION")),
            game: model.game_name.clone(),
            rules: model.variant.as_ref().map(Into::into),
            network: network.to_owned(),
            layout: layout.into(),
            sizes,
            provenance: (&model.provenance).into(),
            checksum,
        };
        let description = v2::DescriptionV2 {
            inputs: layout.version.number(),
            form,
            more_rules: model.variant.as_ref().and_then(v2::MoreRules::from_variant),
            encoding_checksum: model.encoding_checksum,
            search: model.search_params.clone(),
            rest,
        };
        serde_json::to_string(&description).expect("plain data")
    };
    // The checksum does not cover its own value, so 0 can stand in for it.
    let description = text(checksum(&text(0), layers.iter().map(Vec::as_slice)));
    let tensors = specs.iter().zip(&layers).map(|(layer, bytes)| {
        (&layer.name, form.tensor(layer, bytes).expect("a layer has the size of its shape"))
    });
    let metadata = HashMap::from([(KEY.to_owned(), description)]);
    safetensors::serialize(tensors, Some(metadata)).expect("the tensors are well formed")
}

fn read(path: &Path) -> Result<Model, String> {
    let file = File::open(path).map_err(unreadable)?;
    read_from(&file, file.metadata().map_err(unreadable)?.len())
}

/// Reads the header first, so that nothing large is allocated for a file that is no model.
fn read_from(mut file: impl Read, length: u64) -> Result<Model, String> {
    let mut bytes = Vec::new();
    file.by_ref().take(8 + MAX_HEADER_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
    let (text, header_length) = description_text(&bytes)?;
    let v2::DescriptionV2 {
        inputs,
        form,
        more_rules,
        encoding_checksum,
        search,
        rest: description,
    } = parse_description(&text)?;
    let version = InputVersion::new(inputs).ok_or_else(|| damaged("its inputs have version 0"))?;
    let layout = Layout { version, ..description.layout.into() };
    let kind = &description.network;
    let shape = Shape::from_stored(kind, &text).ok_or_else(|| {
        format!("the model is a {kind:?} network, which this Crownhead lacks: update Crownhead")
    })?;
    let shape = shape.map_err(damaged)?;
    shape.check(layout).map_err(damaged)?;
    let specs = shape.layers(layout);
    form.check_length(&specs, header_length, length).map_err(damaged)?;
    file.take(length).read_to_end(&mut bytes).map_err(unreadable)?;

    let tensors = SafeTensors::deserialize(&bytes).map_err(damaged)?;
    let bad_tensor = |layer: &Layer| damaged(format!("its tensor {} is amiss", layer.name));
    let layer_bytes = |layer: &Layer| {
        let tensor = tensors.tensor(&layer.name).ok();
        let tensor = tensor.filter(|it| form.tensor(layer, it.data()).as_ref() == Some(it));
        tensor.map(|it| it.data()).ok_or_else(|| bad_tensor(layer))
    };
    let layers: Vec<&[u8]> = specs.iter().map(layer_bytes).collect::<Result<_, _>>()?;
    if checksum(&text, layers.iter().copied()) != description.checksum {
        return Err(damaged("its checksum does not match"));
    }
    let read = |(layer, bytes)| form.read(layer, bytes).ok_or_else(|| bad_tensor(layer));
    let layers = specs.iter().zip(layers).map(read).collect::<Result<_, _>>()?;
    let weights = Weights { layout, shape, layers };
    weights.check().map_err(damaged)?;
    let mut variant = description.rules.map(Into::into);
    if let (Some(more_rules), Some(variant)) = (more_rules, &mut variant) {
        more_rules.add_to(variant);
    }
    Ok(Model {
        game_name: description.game,
        variant,
        weights,
        provenance: description.provenance.into(),
        encoding_checksum,
        search_params: search,
    })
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
    if length > MAX_HEADER_BYTES || !rest.starts_with(b"{") {
        return Err(foreign());
    }
    let header = rest.get(..length as usize).ok_or_else(|| damaged("it ends within its header"))?;
    let mut parsed: Header = serde_json::from_slice(header).map_err(damaged)?;
    Ok((parsed.metadata.remove(KEY).ok_or_else(foreign)?, 8 + header.len()))
}

/// Reads a description of any format as the newest. The network's sizes are left for
/// [`Shape::from_stored`] to read.
fn parse_description(text: &str) -> Result<v2::DescriptionV2<()>, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u64,
    }

    let Versioned { format } = serde_json::from_str(text).map_err(damaged)?;
    if format > v2::FORMAT {
        return Err(format!(
            "the model has format {format} and this Crownhead reads up to {}: update Crownhead",
            v2::FORMAT
        ));
    }
    serde_json::from_str(text).map_err(damaged)
}
