//! Images: their size from the header alone, and their pixels at the size that they are drawn.

use super::blob::Blob;
use crate::svg;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage, imageops, metadata::Orientation};
use resvg::tiny_skia;
use std::io::{BufRead, Cursor, Seek};
use support::text::{Problem, problem};

pub const MAX_IMAGE_SIDE: u32 = 8192;

/// Every graphics adapter takes textures of this size.
const LARGEST_TEXTURE: f32 = 4096.0;
/// Decks differ a little in shape, and cutting would lose their corners.
const MOST_CARD_STRETCH: f32 = 1.15;

/// The largest box that an image is drawn in, on a screen of 1280×720.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub width: u32,
    pub height: u32,
    pub fit: Fit,
}

/// What happens to an image of another shape than its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fit {
    Crop,
    /// It gets clear margins.
    Pad,
    /// It is stretched a little, or else cropped.
    Card,
    /// It stays whole, and whoever draws it cuts it.
    Whole,
}

impl Frame {
    pub const BACKDROP: Frame = Frame::new(1280, 720, Fit::Whole);
    pub const CARD: Frame = Frame::new(135, 189, Fit::Card);
    pub const COURT: Frame = Frame::new(72, 90, Fit::Pad);
    pub const JOKER: Frame = Frame::new(72, 100, Fit::Pad);
    pub const PORTRAIT: Frame = Frame::new(110, 110, Fit::Crop);
    pub const COVER: Frame = Frame::new(208, 130, Fit::Crop);

    pub const fn new(width: u32, height: u32, fit: Fit) -> Frame {
        Frame { width, height, fit }
    }

    /// For whatever replaces the built-in image at this path.
    pub fn of_builtin(path: &str) -> Frame {
        let frames = [
            ("images/tables/", Frame::BACKDROP),
            ("images/portraits/", Frame::PORTRAIT),
            ("images/cards/back", Frame::CARD),
            ("images/cards/joker", Frame::JOKER),
            ("images/cards/", Frame::COURT),
            ("images/effects/", Frame::new(400, 400, Fit::Pad)),
            ("images/logo", Frame::new(540, 216, Fit::Pad)),
        ];
        let found = frames
            .into_iter()
            .find(|(start, _)| path.starts_with(start));
        found.map_or(Frame::new(56, 56, Fit::Pad), |(_, frame)| frame)
    }
}

/// The cells of a sheet, which are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub columns: u32,
    pub rows: u32,
}

/// How an image becomes a texture.
pub struct Plan {
    /// Pixels of the texture for each of the file's.
    pub scale: f32,
    /// The image is centred on a texture of this size.
    pub texture: [u32; 2],
}

impl Blob {
    fn is_vector(&self) -> bool {
        self.name.to_lowercase().ends_with(".svg")
    }

    /// For a window that is `zoom` times 1280×720. `None` for a built-in image, which is used as it is.
    pub fn plan(&self, zoom: u32) -> Option<Plan> {
        let ([width, height], frame) = self.shape?;
        let wanted = frame.width as f32 / frame.height as f32;
        let misfit = (width / height / wanted).max(wanted * height / width);
        let [wide, high] = match frame.fit {
            Fit::Whole => [width, height],
            Fit::Card if misfit <= MOST_CARD_STRETCH => [width, height],
            Fit::Crop | Fit::Card => [width.min(height * wanted), height.min(width / wanted)],
            Fit::Pad => [width.max(height * wanted), height.max(width / wanted)],
        };
        // Small images are drawn at many sizes, and stay sharp only with pixels to spare.
        let zoom = if frame == Frame::BACKDROP {
            zoom
        } else {
            zoom.max(2)
        };
        let filling = (frame.width as f32 / wide).max(frame.height as f32 / high) * zoom as f32;
        let most = if self.is_vector() { f32::MAX } else { 1.0 };
        let scale = filling.min(most).min(LARGEST_TEXTURE / wide.max(high));
        Some(Plan {
            scale,
            texture: [wide, high].map(|side| pixels(side * scale)),
        })
    }

    /// Reads as little as it can.
    pub(super) fn measure(&self) -> Result<[f32; 2], Problem> {
        match &self.data {
            _ if self.is_vector() => svg::size(&self.read()?),
            super::blob::Data::OnDisk(path) => {
                upright_size(std::io::BufReader::new(std::fs::File::open(path)?))
            }
            _ => upright_size(Cursor::new(self.bytes())),
        }
    }

    pub fn decode(&self, zoom: u32) -> Result<RgbaImage, Problem> {
        let decode = || {
            let bytes = self.read()?;
            match self.plan(zoom) {
                None => Ok(decode_raster(&bytes)?.0.into_rgba8()),
                Some(plan) if self.is_vector() => svg::draw(&bytes, &plan),
                Some(plan) => Ok(fitted(decode_raster(&bytes)?, &plan)),
            }
        };
        guarded(decode)
    }
}

/// The decoders are not ours, and a mod must not be able to bring the game down through one.
pub(super) fn guarded<T>(decode: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    support::crash::tolerating(decode).unwrap_or_else(|_| Err(problem!("fault.undecodable")))
}

fn pixels(length: f32) -> u32 {
    (length.round() as u32).max(1)
}

pub(super) fn unreadable(error: impl std::fmt::Display) -> Problem {
    problem!("fault.not-an-image", detail = error)
}

fn open<'a>(
    file: impl BufRead + Seek + 'a,
) -> Result<(impl ImageDecoder + 'a, Orientation), Problem> {
    let reader = ImageReader::new(file).with_guessed_format()?;
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_IMAGE_SIDE || width.min(height) == 0 {
        return Err(problem!(
            "fault.image-too-large",
            width = width,
            height = height,
            limit = MAX_IMAGE_SIDE
        ));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((decoder, orientation))
}

pub(super) fn upright_size(file: impl BufRead + Seek) -> Result<[f32; 2], Problem> {
    use Orientation::*;
    let (decoder, orientation) = open(file)?;
    let (width, height) = decoder.dimensions();
    Ok(match orientation {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [height as f32, width as f32],
        _ => [width as f32, height as f32],
    })
}

fn decode_raster(bytes: &[u8]) -> Result<(DynamicImage, Orientation), Problem> {
    let (decoder, orientation) = open(Cursor::new(bytes))?;
    Ok((
        DynamicImage::from_decoder(decoder).map_err(unreadable)?,
        orientation,
    ))
}

/// It shrinks the image first, so that no second copy is ever as large.
fn fitted((image, orientation): (DynamicImage, Orientation), plan: &Plan) -> RgbaImage {
    let [width, height] =
        [image.width(), image.height()].map(|side| pixels(side as f32 * plan.scale));
    let mut small = match image {
        image if plan.scale == 1.0 => image,
        DynamicImage::ImageRgb8(opaque) => imageops::thumbnail(&opaque, width, height).into(),
        DynamicImage::ImageRgba8(clear) => shrunk_with_alpha(clear, width, height).into(),
        other => other.thumbnail_exact(width, height),
    };
    small.apply_orientation(orientation);
    let small = small.into_rgba8();
    let mut texture = RgbaImage::new(plan.texture[0], plan.texture[1]);
    let margin = |outer: u32, inner: u32| (i64::from(outer) - i64::from(inner)) / 2;
    let (left, top) = (
        margin(texture.width(), small.width()),
        margin(texture.height(), small.height()),
    );
    imageops::replace(&mut texture, &small, left, top);
    texture
}

/// Colours are weighted by alpha, or clear pixels would darken the edges.
fn shrunk_with_alpha(mut image: RgbaImage, width: u32, height: u32) -> RgbaImage {
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let [red, green, blue, alpha] = pixel.0;
        let weighted = tiny_skia::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        pixel.0 = [weighted.red(), weighted.green(), weighted.blue(), alpha];
    }
    unweighted(imageops::thumbnail(&image, width, height))
}

pub(super) fn unweighted(mut image: RgbaImage) -> RgbaImage {
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let alpha = u32::from(pixel[3]).max(1);
        for channel in &mut pixel.0[..3] {
            *channel = (u32::from(*channel) * 255 / alpha).min(255) as u8;
        }
    }
    image
}
