//! Turns checked files into Bevy's images and fonts, once each.

use super::canvas::STAGE;
use super::parts::Typeface;
use crate::content::{Blob, decode_image};
use crate::game::shell::{Clock, GameScene, Job, Jobs, Loaded, Look};
use bevy::image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::{asset::RenderAssetUsages, platform::collections::HashMap, prelude::*};
use std::sync::Arc;

/// Backdrops are never drawn much smaller than they are, so they go without mipmaps.
const MOST_MIPMAPPED_PIXELS: u32 = 1 << 21;
/// Every graphics adapter takes textures of this size.
const LARGEST_TEXTURE: u32 = 4096;

pub fn plugin(app: &mut App) {
    let before_drawing = (
        suit_window,
        follow_fonts.run_if(resource_changed::<Look>),
        collect_preloads,
    );
    app.init_resource::<Media>()
        .init_resource::<Preloads>()
        .add_observer(preload)
        .add_systems(
            Update,
            before_drawing
                .after(GameScene::Think)
                .before(GameScene::Layout),
        )
        .add_systems(
            Update,
            forget_unused_images
                .run_if(resource_changed::<Loaded>)
                .in_set(GameScene::Animate),
        );
}

/// It counts as changed only when what is on screen has to be fetched again.
#[derive(Resource, Default)]
pub struct Media {
    images: HashMap<u64, Handle<Image>>,
    fonts: HashMap<u64, Handle<Font>>,
    typefaces: [Handle<Font>; 3],
    /// Backdrops are kept no wider than they need be to fill this.
    widest: u32,
}

impl Media {
    pub fn image(&mut self, blob: &Blob, images: &mut Assets<Image>) -> Handle<Image> {
        let decoded = || images.add(decode(blob, self.widest));
        self.images.entry(blob.key).or_insert_with(decoded).clone()
    }

    pub fn font(&self, typeface: Typeface) -> Handle<Font> {
        self.typefaces[typeface as usize].clone()
    }
}

/// Decodes images on another thread, so that the frame that first shows one does not have to.
#[derive(Event)]
pub struct Preload(pub Vec<Arc<Blob>>);

#[derive(Resource, Default)]
struct Preloads(Option<Job<Vec<(u64, Image)>>>);

fn preload(
    wanted: On<Preload>,
    media: Res<Media>,
    jobs: Res<Jobs>,
    mut preloads: ResMut<Preloads>,
) {
    let mut missing = wanted.0.clone();
    missing.retain(|blob| !media.images.contains_key(&blob.key));
    let widest = media.widest;
    preloads.0 = Some(jobs.start(move |cancel| {
        let blobs = missing.iter().take_while(|_| !cancel.is_set());
        blobs.map(|blob| (blob.key, decode(blob, widest))).collect()
    }));
}

fn collect_preloads(
    preloads: Res<Preloads>,
    clock: Res<Clock>,
    mut media: ResMut<Media>,
    mut images: ResMut<Assets<Image>>,
) {
    let decoded = preloads.0.as_ref().and_then(|job| job.poll(&clock));
    for (key, image) in decoded.into_iter().flatten() {
        let known = &mut media.bypass_change_detection().images;
        known.entry(key).or_insert_with(|| images.add(image));
    }
}

fn suit_window(window: Single<&Window>, mut media: ResMut<Media>) {
    let widest = window.physical_width().next_multiple_of(STAGE.x as u32);
    // A minimised window may have no width.
    if widest != media.widest && widest > 0 {
        media.widest = widest;
        media.images.clear();
    }
}

fn follow_fonts(look: Res<Look>, mut media: ResMut<Media>, mut assets: ResMut<Assets<Font>>) {
    let fonts = &look.theme.fonts;
    let wanted = [
        (&fonts.text, "text"),
        (&fonts.bold, "bold"),
        (&fonts.ranks, "ranks"),
    ];
    media.typefaces = wanted.map(|(font, name)| {
        let built_in = || Blob::builtin(&format!("fonts/{name}.ttf"));
        let Some(blob) = font.blob().cloned().or_else(built_in) else {
            return Handle::default();
        };
        let loaded = || assets.add(Font::from_bytes(blob.bytes.to_vec()));
        media.fonts.entry(blob.key).or_insert_with(loaded).clone()
    });
}

/// Lets go of the images that nothing on screen shows, such as a mod's earlier drafts.
fn forget_unused_images(mut media: ResMut<Media>) {
    let is_shown = |handle: &Handle<Image>| matches!(handle, Handle::Strong(shared) if Arc::strong_count(shared) > 1);
    media
        .bypass_change_detection()
        .images
        .retain(|_, handle| is_shown(handle));
}

fn decode(blob: &Blob, widest: u32) -> Image {
    texture(decode_image(&blob.bytes).unwrap_or_default(), widest)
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
