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
    if is_backdrop && blob.frame().is_none() && level.width() >= 2 * zoom * STAGE.x as u32 {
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

/// Colours are weighted by alpha, or clear pixels would darken the edges.
fn halved(source: &image::RgbaImage) -> image::RgbaImage {
    let (width, height) = source.dimensions();
    image::RgbaImage::from_fn((width / 2).max(1), (height / 2).max(1), |x, y| {
        let mut sums = [0u32; 4];
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let [red, green, blue, alpha] = source
                .get_pixel(
                    (2 * x + right).min(width - 1),
                    (2 * y + down).min(height - 1),
                )
                .0
                .map(u32::from);
            sums = [
                sums[0] + red * (alpha + 1),
                sums[1] + green * (alpha + 1),
                sums[2] + blue * (alpha + 1),
                sums[3] + alpha,
            ];
        }
        let weight = sums[3] + 4;
        // Dividing by a constant is much quicker, and nearly every pixel of a large image is opaque.
        let mean = |sum: u32| {
            if weight == 1024 {
                sum / 1024
            } else {
                sum / weight
            }
        };
        image::Rgba(
            [mean(sums[0]), mean(sums[1]), mean(sums[2]), sums[3] / 4].map(|value| value as u8),
        )
    })
}
