//! Networks as safetensors files.

use super::{BLOCKS, LANES, Matrix, Network, Odds, STAKES_BLOCK, Tables, features};
use half::f16;
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use std::collections::HashMap;
use support::disk::checksum;

/// Names the inputs and outputs that the weights were trained for.
pub const FORMAT: u32 = 3;
pub const MAX_WIDTH: usize = 4096;
pub const MAX_HIDDEN_LAYERS: usize = 6;

#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("the file is damaged or is not a safetensors file ({0})")]
    Damaged(#[from] safetensors::SafeTensorError),
    #[error("the file is not a doudizhu network: it has no `doudizhu_format` entry")]
    Foreign,
    #[error(
        "the file has weights format {0}, and this version of the game reads formats 1 to {FORMAT}"
    )]
    Format(String),
    #[error("the layers do not fit together: {0}")]
    Mismatch(String),
    #[error("the file is damaged: its numbers do not match their checksum")]
    Checksum,
    #[error("the file is damaged: tensor `{0}` holds a value that is not a finite number")]
    NotFinite(String),
    #[error(
        "the file is damaged: its `odds` do not give a positive scale and a shift for every table"
    )]
    Odds,
    #[error("the file's `tables` entry is `{0}`, but `usual` or `large` is needed")]
    Tables(String),
}

/// Half precision, for playing.
pub fn encode(network: &Network, note: &str) -> Result<Vec<u8>, WeightsError> {
    encode_all(&[("layer", network)], Dtype::F16, note)
}

pub fn decode(bytes: &[u8]) -> Result<Network, WeightsError> {
    decode_all(bytes, ["layer"]).map(|([network], _)| network)
}

pub fn check_widths(hidden: &[usize]) -> Result<(), String> {
    let fits = |&width: &usize| (LANES..=MAX_WIDTH).contains(&width) && width % LANES == 0;
    if (1..=MAX_HIDDEN_LAYERS).contains(&hidden.len()) && hidden.iter().all(fits) {
        return Ok(());
    }
    Err(format!(
        "expected 1 to {MAX_HIDDEN_LAYERS} hidden layers, each a multiple of {LANES} up to {MAX_WIDTH}, but found {hidden:?}"
    ))
}

/// Several networks of one shape in one file, as tensors `NAME.0`, `NAME.1` and so on.
pub fn encode_all(
    networks: &[(&str, &Network)],
    dtype: Dtype,
    note: &str,
) -> Result<Vec<u8>, WeightsError> {
    let to_bytes = |layer: &Matrix| -> Vec<u8> {
        match dtype {
            Dtype::F16 => layer
                .values()
                .iter()
                .flat_map(|&value| f16::from_f32(value).to_le_bytes())
                .collect(),
            _ => layer
                .values()
                .iter()
                .flat_map(|value| value.to_le_bytes())
                .collect(),
        }
    };
    let mut tensors = Vec::new();
    for (name, network) in networks {
        for (depth, layer) in network.layers.iter().enumerate() {
            tensors.push((
                format!("{name}.{depth}"),
                vec![layer.rows(), layer.width()],
                to_bytes(layer),
            ));
        }
    }
    let mut metadata = HashMap::from([
        ("doudizhu_format".to_string(), FORMAT.to_string()),
        (
            "checksum".to_string(),
            checksum(tensors.iter().map(|tensor| &tensor.2[..])),
        ),
        ("note".to_string(), note.to_string()),
        (
            "bids".to_string(),
            networks.iter().any(|it| it.1.bids).to_string(),
        ),
    ]);
    let is_large = networks.iter().any(|it| it.1.tables == Tables::Large);
    metadata.insert(
        "tables".to_string(),
        if is_large { "large" } else { "usual" }.to_string(),
    );
    if let [(_, network)] = networks {
        let odds = serde_json::to_string(&network.odds).map_err(|_| WeightsError::Odds)?;
        metadata.insert("odds".to_string(), odds);
    }
    let views = tensors
        .iter()
        .map(|(name, shape, bytes)| Ok((name, TensorView::new(dtype, shape.clone(), bytes)?)));
    Ok(safetensors::serialize(
        views.collect::<Result<Vec<_>, WeightsError>>()?,
        Some(metadata),
    )?)
}

/// The named networks, and the file's note.
pub fn decode_all<const N: usize>(
    bytes: &[u8],
    names: [&str; N],
) -> Result<([Network; N], String), WeightsError> {
    decode_into(bytes, names, Network::zeros)
}

/// The same for critics, which [`decode_all`] refuses.
pub fn decode_critics<const N: usize>(
    bytes: &[u8],
    names: [&str; N],
) -> Result<[Network; N], WeightsError> {
    let blank = |hidden: &[usize]| Network::zeros(hidden).as_critic();
    Ok(decode_into(bytes, names, blank)?.0)
}

fn decode_into<const N: usize>(
    bytes: &[u8],
    names: [&str; N],
    blank: impl Fn(&[usize]) -> Network,
) -> Result<([Network; N], String), WeightsError> {
    let metadata = SafeTensors::read_metadata(bytes)?
        .1
        .metadata()
        .clone()
        .unwrap_or_default();
    let format = metadata
        .get("doudizhu_format")
        .ok_or(WeightsError::Foreign)?;
    let known = format
        .parse()
        .ok()
        .filter(|number| (1..=FORMAT).contains(number));
    let format = known.ok_or_else(|| WeightsError::Format(format.clone()))?;
    let tables = match metadata.get("tables").map(String::as_str) {
        None | Some("usual") => Tables::Usual,
        Some("large") => Tables::Large,
        Some(other) => return Err(WeightsError::Tables(other.into())),
    };
    let file = SafeTensors::deserialize(bytes)?;
    let layers = (0..).map_while(|depth| file.tensor(&format!("{}.{depth}", names[0])).ok());
    let mut hidden: Vec<usize> = layers
        .map(|tensor| tensor.shape().last().copied().unwrap_or(0))
        .collect();
    hidden.pop();
    check_widths(&hidden).map_err(WeightsError::Mismatch)?;

    let mut networks = names.map(|_| blank(&hidden));
    let mut raw = Vec::new();
    for (name, network) in names.iter().zip(&mut networks) {
        for (depth, layer) in network.layers.iter_mut().enumerate() {
            let name = format!("{name}.{depth}");
            let tensor = file.tensor(&name)?;
            // Older formats lack the last rows, which stay zero.
            let rows = match (format, depth) {
                (1, 0) => features::FORMAT_1_END,
                (1, _) => layer.rows() / BLOCKS * STAKES_BLOCK,
                (2, 0) => features::FORMAT_2_END,
                _ => layer.rows(),
            };
            read_layer(&name, &tensor, rows, layer)?;
            raw.push(tensor.data());
        }
        network.tables = tables;
        network.bids = metadata.get("bids").is_some_and(|bids| bids == "true");
        if let Some(odds) = metadata.get("odds") {
            let odds = serde_json::from_str(odds).ok().filter(Odds::is_sound);
            network.odds = odds.ok_or(WeightsError::Odds)?;
        }
        network.round();
    }
    // Files from other tools may leave the checksum out.
    if metadata
        .get("checksum")
        .is_some_and(|stored| *stored != checksum(raw.into_iter()))
    {
        return Err(WeightsError::Checksum);
    }
    Ok((networks, metadata.get("note").cloned().unwrap_or_default()))
}

fn read_layer(
    name: &str,
    tensor: &TensorView,
    rows: usize,
    layer: &mut Matrix,
) -> Result<(), WeightsError> {
    let (found, wanted) = (tensor.shape(), [rows, layer.width()]);
    if found != wanted {
        return Err(WeightsError::Mismatch(format!(
            "tensor `{name}` has shape {found:?}, but {wanted:?} is needed"
        )));
    }
    let values = layer.values_mut().iter_mut();
    match tensor.dtype() {
        Dtype::F16 => values
            .zip(tensor.data().as_chunks().0)
            .for_each(|(to, &from)| *to = f16::from_le_bytes(from).into()),
        Dtype::F32 => values
            .zip(tensor.data().as_chunks().0)
            .for_each(|(to, &from)| *to = f32::from_le_bytes(from)),
        other => {
            return Err(WeightsError::Mismatch(format!(
                "tensor `{name}` is {other:?}, but F16 or F32 is needed"
            )));
        }
    }
    if layer.values().iter().all(|value| value.is_finite()) {
        Ok(())
    } else {
        Err(WeightsError::NotFinite(name.into()))
    }
}
