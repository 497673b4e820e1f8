//! From an image file to what the graphics card takes.

use super::canvas::STAGE;
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::{asset::RenderAssetUsages, prelude::*};
use content::{Blob, Frame};
use support::text::Problem;

pub fn is_backdrop(blob: &Blob) -> bool {
    blob.frame()
        .unwrap_or_else(|| Frame::of_builtin(&blob.name))
        == Frame::BACKDROP
}

/// For a window that is `zoom` times the stage.
pub fn decode(blob: &Blob, zoom: u32) -> Result<Image, Problem> {
    let mut level = blob.decode(zoom)?;
    let is_backdrop = is_backdrop(blob);
    let is_oversized = level.width() >= 2 * zoom * STAGE.x as u32 && level.height() > 1;
    if is_backdrop && blob.frame().is_none() && is_oversized {
        level = halved(&level);
    }
    let size = Extent3d {
        width: level.width(),
        height: level.height(),
        depth_or_array_layers: 1,
    };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    let mut bytes = Vec::new();
    // Backdrops are never drawn much smaller than they are, so they go without mipmaps.
    while !is_backdrop && level.width().min(level.height()) >= 16 {
        bytes.extend_from_slice(&level);
        level = halved(&level);
        image.texture_descriptor.mip_level_count += 1;
    }
    bytes.extend_from_slice(&level);
    image.data = Some(bytes);
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        mipmap_filter: ImageFilterMode::Linear,
        ..ImageSamplerDescriptor::linear()
    });
    Ok(image)
}

/// The last row or column is dropped if the count is odd. Both sides must be at least two pixels.
fn halved(source: &image::RgbaImage) -> image::RgbaImage {
    let (width, height) = source.dimensions();
    let mut half = image::RgbaImage::new(width / 2, height / 2);
    // Plain indices: this runs for every picture before the first frame, and iterators are not inlined here.
    let (from, to) = (source.as_chunks::<4>().0, half.as_chunks_mut::<4>().0);
    let (width, mut place) = (width as usize, 0);
    for row in 0..height as usize / 2 {
        let mut above = 2 * row * width;
        let end = place + width / 2;
        while place < end {
            let below = above + width;
            to[place] = mean([from[above], from[above + 1], from[below], from[below + 1]]);
            above += 2;
            place += 1;
        }
    }
    half
}

/// Colours are weighted by alpha, or clear pixels would darken the edges.
#[inline(always)]
fn mean([a, b, c, d]: [[u8; 4]; 4]) -> [u8; 4] {
    let alpha = a[3] as u32 + b[3] as u32 + c[3] as u32 + d[3] as u32;
    let mut mean = [0, 0, 0, (alpha / 4) as u8];
    let mut channel = 0;
    while channel < 3 {
        let weighted = |pixel: [u8; 4]| pixel[channel] as u32 * (pixel[3] as u32 + 1);
        let sum = weighted(a) + weighted(b) + weighted(c) + weighted(d);
        // Dividing by a constant is much quicker, and nearly every pixel of a large image is opaque.
        mean[channel] = if alpha == 1020 {
            sum / 1024
        } else {
            sum / (alpha + 4)
        } as u8;
        channel += 1;
    }
    mean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clear_pixels_do_not_darken_a_halved_picture() {
        let red_corner = image::RgbaImage::from_fn(5, 3, |x, y| match (x, y) {
            (0, 0) => image::Rgba([255, 0, 0, 255]),
            (..2, _) => image::Rgba([0; 4]),
            _ => image::Rgba([10 * x as u8, 20, 30, 255]),
        });
        assert_eq!(*halved(&red_corner), [252, 0, 0, 63, 25, 20, 30, 255]);
    }
}
