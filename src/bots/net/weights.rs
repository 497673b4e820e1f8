//! Networks as safetensors files.

use super::{Guesser, LANES, Layered, Matrix, Network, Odds, Tables, blocks, features};
use half::f16;
use safetensors::{Dtype, SafeTensors, tensor::TensorView};
use std::collections::HashMap;
use support::disk::checksum;

/// Names the inputs and outputs that the weights were trained for.
pub const FORMAT: u32 = 4;
const GUESSER: &str = "guesser";
/// After the name of a tensor of bytes, it names what each of its rows is multiplied by.
const SCALES: &str = ".scales";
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

/// For playing: each first layer in 8 bits with a scale for each row, and the others in half precision.
pub fn encode(network: &Network, note: &str) -> Result<Vec<u8>, WeightsError> {
    let mut file = Writer::about(network, note, Dtype::F16);
    file.add("layer", network);
    if let Some(guesser) = &network.guesser {
        file.add(GUESSER, guesser);
    }
    let odds = serde_json::to_string(&network.odds).map_err(|_| WeightsError::Odds)?;
    file.metadata.insert("odds".into(), odds);
    file.finish()
}

pub fn decode(bytes: &[u8]) -> Result<Network, WeightsError> {
    let mut file = Reader::open(bytes)?;
    let mut network = file.network("layer", Network::zeros)?;
    if file.has(GUESSER) {
        if network.tables == Tables::Large {
            let problem = "only a network for the usual tables can have a guesser";
            return Err(WeightsError::Mismatch(problem.into()));
        }
        network.guesser = Some(file.layered(GUESSER, Guesser::zeros)?);
    }
    file.finish().map(|_| network)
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

/// Several networks of one run in one file, in full precision, as tensors `NAME.0`, `NAME.1` and so on.
pub fn encode_all(networks: &[(&str, &Network)], note: &str) -> Result<Vec<u8>, WeightsError> {
    let mut file = Writer::about(networks[0].1, note, Dtype::F32);
    for (name, network) in networks {
        file.add(name, *network);
    }
    file.finish()
}

/// The same for guessers.
pub fn encode_guessers<const N: usize>(
    names: [&str; N],
    guessers: [&Guesser; N],
) -> Result<Vec<u8>, WeightsError> {
    let mut file = Writer::new(Dtype::F32);
    for (name, guesser) in names.into_iter().zip(guessers) {
        file.add(name, guesser);
    }
    file.finish()
}

/// The named networks, and the file's note.
pub fn decode_all<const N: usize>(
    bytes: &[u8],
    names: [&str; N],
) -> Result<([Network; N], String), WeightsError> {
    decode_each(bytes, names, |file, name| {
        file.network(name, Network::zeros)
    })
}

/// The same for critics, which [`decode_all`] refuses.
pub fn decode_critics<const N: usize>(
    bytes: &[u8],
    names: [&str; N],
) -> Result<[Network; N], WeightsError> {
    let blank = |hidden: &[usize]| Network::zeros(hidden).as_critic();
    Ok(decode_each(bytes, names, |file, name| file.network(name, blank))?.0)
}

pub fn decode_guessers<const N: usize>(
    bytes: &[u8],
    names: [&str; N],
) -> Result<[Guesser; N], WeightsError> {
    Ok(decode_each(bytes, names, |file, name| {
        file.layered(name, Guesser::zeros)
    })?
    .0)
}

fn decode_each<T: Layered, const N: usize>(
    bytes: &[u8],
    names: [&str; N],
    read: impl Fn(&mut Reader, &str) -> Result<T, WeightsError>,
) -> Result<([T; N], String), WeightsError> {
    let mut file = Reader::open(bytes)?;
    let all = names.iter().map(|name| read(&mut file, name));
    let all: Vec<T> = all.collect::<Result<_, _>>()?;
    let is_alike = all.windows(2).all(|two| two[0].hidden() == two[1].hidden());
    let all = all.try_into().ok().filter(|_| is_alike);
    let differ = || WeightsError::Mismatch(format!("{names:?} differ in their widths"));
    Ok((all.ok_or_else(differ)?, file.finish()?))
}

struct Writer {
    dtype: Dtype,
    metadata: HashMap<String, String>,
    /// Each with its name and shape.
    tensors: Vec<(String, Dtype, Vec<usize>, Vec<u8>)>,
}

impl Writer {
    fn new(dtype: Dtype) -> Writer {
        Writer {
            dtype,
            metadata: HashMap::from([("doudizhu_format".into(), FORMAT.to_string())]),
            tensors: Vec::new(),
        }
    }

    fn about(network: &Network, note: &str, dtype: Dtype) -> Writer {
        let tables = match network.tables {
            Tables::Usual => "usual",
            Tables::Large => "large",
        };
        let mut file = Writer::new(dtype);
        file.metadata.extend([
            ("note".into(), note.into()),
            ("bids".into(), network.bids.to_string()),
            ("tables".into(), tables.into()),
        ]);
        file
    }

    fn add(&mut self, name: &str, weights: &impl Layered) {
        for (depth, layer) in weights.layers().iter().enumerate() {
            let name = format!("{name}.{depth}");
            match (self.dtype, depth) {
                (Dtype::F16, 0) => self.add_scaled(name, layer),
                (dtype, _) => self.add_floats(name, dtype, layer),
            }
        }
    }

    fn add_floats(&mut self, name: String, dtype: Dtype, matrix: &Matrix) {
        let values = matrix.values().iter();
        let bytes = match dtype {
            Dtype::F16 => values
                .flat_map(|&value| f16::from_f32(value).to_le_bytes())
                .collect(),
            _ => values.flat_map(|value| value.to_le_bytes()).collect(),
        };
        let shape = vec![matrix.rows(), matrix.width()];
        self.tensors.push((name, dtype, shape, bytes));
    }

    fn add_scaled(&mut self, name: String, layer: &Matrix) {
        let (mut scales, mut bytes) = (Matrix::zeros(layer.rows(), 1), Vec::new());
        for (row, scale) in scales.values_mut().iter_mut().enumerate() {
            let sizes = layer.row(row).iter().map(|value| value.abs());
            // In this order NaN is the largest, so that a reader still refuses it.
            *scale = sizes.max_by(f32::total_cmp).unwrap_or(0.0) / f32::from(i8::MAX);
            let step = |value: &f32| (value / *scale).round() as i8;
            bytes.extend(layer.row(row).iter().map(step).map(i8::cast_unsigned));
        }
        let shape = vec![layer.rows(), layer.width()];
        self.tensors.push((name.clone(), Dtype::I8, shape, bytes));
        self.add_floats(name + SCALES, Dtype::F32, &scales);
    }

    fn finish(mut self) -> Result<Vec<u8>, WeightsError> {
        let sum = checksum(self.tensors.iter().map(|tensor| &tensor.3[..]));
        self.metadata.insert("checksum".into(), sum);
        let views = self.tensors.iter().map(|(name, dtype, shape, bytes)| {
            Ok((name, TensorView::new(*dtype, shape.clone(), bytes)?))
        });
        let views = views.collect::<Result<Vec<_>, WeightsError>>()?;
        Ok(safetensors::serialize(views, Some(self.metadata))?)
    }
}

struct Reader<'a> {
    file: SafeTensors<'a>,
    metadata: HashMap<String, String>,
    format: u32,
    /// The tensors that have been read, for the checksum.
    raw: Vec<&'a [u8]>,
}

impl<'a> Reader<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, WeightsError> {
        let header = SafeTensors::read_metadata(bytes)?.1;
        let metadata = header.metadata().clone().unwrap_or_default();
        let format = metadata
            .get("doudizhu_format")
            .ok_or(WeightsError::Foreign)?;
        let known = format
            .parse()
            .ok()
            .filter(|number| (1..=FORMAT).contains(number));
        Ok(Reader {
            format: known.ok_or_else(|| WeightsError::Format(format.clone()))?,
            file: SafeTensors::deserialize(bytes)?,
            metadata,
            raw: Vec::new(),
        })
    }

    fn has(&self, name: &str) -> bool {
        self.file.tensor(&format!("{name}.0")).is_ok()
    }

    fn network(
        &mut self,
        name: &str,
        blank: impl Fn(&[usize]) -> Network,
    ) -> Result<Network, WeightsError> {
        let tables = match self.metadata.get("tables").map(String::as_str) {
            None | Some("usual") => Tables::Usual,
            Some("large") => Tables::Large,
            Some(other) => return Err(WeightsError::Tables(other.into())),
        };
        let (mut network, format) = (blank(&self.widths(name)?), self.format);
        let second = self.file.tensor(&format!("{name}.1"))?;
        if format > 3 && second.shape().first() > Some(&network.layers[1].rows()) {
            network.split_by_phase();
        }
        // The last rows, where a file lacks them, stay zero.
        self.fill(name, &mut network, |depth, rows, found| {
            match (format, depth) {
                (1, 0) => features::FORMAT_1_END,
                (1, _) => rows / blocks::PLAIN * blocks::STAKES,
                (2, 0) => features::FORMAT_2_END,
                (3, 0) if tables == Tables::Usual && found == features::FORMAT_2_END => found,
                (3, 0) => features::FORMAT_3_END,
                _ => rows,
            }
        })?;
        network.tables = tables;
        network.bids = self.metadata.get("bids").is_some_and(|bids| bids == "true");
        if let Some(odds) = self.metadata.get("odds") {
            let odds = serde_json::from_str(odds).ok().filter(Odds::is_sound);
            network.odds = odds.ok_or(WeightsError::Odds)?;
        }
        Ok(network)
    }

    fn layered<T: Layered>(
        &mut self,
        name: &str,
        blank: impl Fn(&[usize]) -> T,
    ) -> Result<T, WeightsError> {
        let mut weights = blank(&self.widths(name)?);
        self.fill(name, &mut weights, |_, rows, _| rows)?;
        Ok(weights)
    }

    fn widths(&self, name: &str) -> Result<Vec<usize>, WeightsError> {
        let layers = (0..).map_while(|depth| self.file.tensor(&format!("{name}.{depth}")).ok());
        let mut hidden: Vec<usize> = layers
            .map(|tensor| tensor.shape().last().copied().unwrap_or(0))
            .collect();
        hidden.pop();
        check_widths(&hidden).map_err(WeightsError::Mismatch)?;
        Ok(hidden)
    }

    /// `needed` is told a layer's depth, its rows and those of its tensor, and says how many the tensor must have.
    fn fill(
        &mut self,
        name: &str,
        weights: &mut impl Layered,
        needed: impl Fn(usize, usize, usize) -> usize,
    ) -> Result<(), WeightsError> {
        for (depth, layer) in weights.layers_mut().0.iter_mut().enumerate() {
            let name = format!("{name}.{depth}");
            let tensor = self.file.tensor(&name)?;
            let found = tensor.shape().first().copied().unwrap_or(0);
            self.read(&name, needed(depth, layer.rows(), found), layer)?;
            if tensor.dtype() == Dtype::I8 {
                let mut scales = Matrix::zeros(found, 1);
                self.read(&(name.clone() + SCALES), found, &mut scales)?;
                for (row, scale) in scales.values().iter().enumerate() {
                    layer.row_mut(row).iter_mut().for_each(|it| *it *= scale);
                }
            }
            if !layer.values().iter().all(|value| value.is_finite()) {
                return Err(WeightsError::NotFinite(name));
            }
        }
        weights.round();
        Ok(())
    }

    /// Reads a tensor of so many `rows` into the top of a matrix.
    fn read(&mut self, name: &str, rows: usize, matrix: &mut Matrix) -> Result<(), WeightsError> {
        let tensor = self.file.tensor(name)?;
        let (found, wanted) = (tensor.shape(), [rows, matrix.width()]);
        if found != wanted {
            return Err(WeightsError::Mismatch(format!(
                "tensor `{name}` has shape {found:?}, but {wanted:?} is needed"
            )));
        }
        let values = matrix.values_mut().iter_mut();
        match tensor.dtype() {
            Dtype::I8 => values
                .zip(tensor.data())
                .for_each(|(to, from)| *to = from.cast_signed().into()),
            Dtype::F16 => values
                .zip(tensor.data().as_chunks().0)
                .for_each(|(to, &from)| *to = f16::from_le_bytes(from).into()),
            Dtype::F32 => values
                .zip(tensor.data().as_chunks().0)
                .for_each(|(to, &from)| *to = f32::from_le_bytes(from)),
            other => {
                return Err(WeightsError::Mismatch(format!(
                    "tensor `{name}` is {other:?}, but I8, F16 or F32 is needed"
                )));
            }
        }
        self.raw.push(tensor.data());
        Ok(())
    }

    /// Checks what has been read, and gives the note.
    fn finish(mut self) -> Result<String, WeightsError> {
        // Files from other tools may leave the checksum out.
        let stored = self.metadata.remove("checksum");
        if stored.is_some_and(|stored| stored != checksum(self.raw.into_iter())) {
            return Err(WeightsError::Checksum);
        }
        Ok(self.metadata.remove("note").unwrap_or_default())
    }
}
