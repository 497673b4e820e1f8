//! Turns checked files into Bevy's images and fonts, once each.

use crate::content::{Blob, decode_image};
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::{asset::RenderAssetUsages, platform::collections::HashMap, prelude::*};

/// Backdrops are never drawn much smaller than they are, so they go without mipmaps.
const MOST_MIPMAPPED_PIXELS: u32 = 1 << 21;
/// Every graphics adapter takes textures of this size.
const LARGEST_TEXTURE: u32 = 4096;

#[derive(Resource, Default)]
pub struct Media {
    images: HashMap<u64, Handle<Image>>,
    fonts: HashMap<u64, Handle<Font>>,
    /// Backdrops are kept no wider than they need be to fill this.
    widest: u32,
}

impl Media {
    /// Returns whether the images on screen have to be fetched again for a window this wide.
    pub fn suit(&mut self, window_width: u32) -> bool {
        let widest = window_width.max(1).next_multiple_of(super::STAGE.x as u32);
        let changed = std::mem::replace(&mut self.widest, widest) != widest;
        if changed {
            self.images.clear();
        }
        changed
    }

    pub fn image(&mut self, blob: &Blob, images: &mut Assets<Image>) -> Handle<Image> {
        self.images
            .entry(blob.key)
            .or_insert_with(|| {
                images.add(texture(
                    decode_image(&blob.bytes).unwrap_or_default(),
                    self.widest,
                ))
            })
            .clone()
    }

    pub fn font(&mut self, blob: &Blob, fonts: &mut Assets<Font>) -> Handle<Font> {
        self.fonts
            .entry(blob.key)
            .or_insert_with(|| fonts.add(Font::from_bytes(blob.bytes.to_vec())))
            .clone()
    }

    /// Lets go of the images that nothing on screen shows, such as a mod's earlier drafts.
    pub fn forget_unused_images(&mut self) {
        self.images
            .retain(|_, handle| matches!(handle, Handle::Strong(shared) if std::sync::Arc::strong_count(shared) > 1));
    }
}

fn texture(mut level: image::RgbaImage, widest: u32) -> Image {
    let is_backdrop = level.width() * level.height() > MOST_MIPMAPPED_PIXELS;
    while level.width().max(level.height()) > LARGEST_TEXTURE
        || is_backdrop && level.width() >= 2 * widest
    {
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
    image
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
