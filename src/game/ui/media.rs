//! Keeps a texture for each image in use. A mod's images are decoded on other threads, once, and
//! until one is ready its earlier version shows.

use super::canvas::STAGE;
use super::parts::{Cut, Picture};
use super::texture;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use content::{Blob, Grid, Replacements};
use shell::{Clock, GameScene, Job, Jobs, Look, Notices};
use std::hash::BuildHasher;
use std::{collections::VecDeque, sync::Arc};
use support::text::{Fault, Problem, problem};

/// Each holds a whole image in memory, and the bots need threads too.
const DECODERS: usize = 2;

pub fn plugin(app: &mut App) {
    let before_drawing = (follow_look, collect)
        .chain()
        .after(GameScene::Think)
        .before(GameScene::Layout);
    app.init_resource::<Media>()
        .add_observer(preload)
        .add_systems(
            Update,
            (before_drawing, start_decoding.in_set(GameScene::Animate)),
        );
}

/// It counts as changed only when what is on screen has to be fetched again.
#[derive(Resource, Default)]
pub struct Media {
    /// By [`slot`].
    textures: HashMap<u64, Texture>,
    replacements: Replacements,
    /// How many stages wide the window is, rounded up.
    zoom: u32,
    waiting: VecDeque<Arc<Blob>>,
    decoding: Vec<(Arc<Blob>, Version, Decoding)>,
}

type Decoding = Job<Result<Image, Problem>>;

struct Texture {
    handle: Handle<Image>,
    /// Of the pixels that it has, or else of those to come.
    size: Vec2,
    wanted: Version,
    is_ready: bool,
}

/// A file's key, and the zoom if that matters to it.
type Version = (u64, u32);

/// The same for every version of a file.
fn slot(blob: &Blob) -> u64 {
    match blob.frame() {
        None => blob.key,
        Some(frame) => bevy::platform::hash::FixedHasher.hash_one((&blob.name, frame)),
    }
}

impl Media {
    fn version(&self, blob: &Blob) -> Version {
        match blob.plan(self.zoom) {
            Some(plan) => (blob.key, plan.texture[0]),
            None => (
                blob.key,
                if texture::is_backdrop(blob) {
                    self.zoom
                } else {
                    0
                },
            ),
        }
    }

    /// Returns whether it has yet to be decoded.
    fn want(&mut self, blob: &Arc<Blob>, images: &Assets<Image>) -> bool {
        let (wanted, zoom) = (self.version(blob), self.zoom);
        let texture = self.textures.entry(slot(blob)).or_insert_with(|| Texture {
            handle: images.reserve_handle(),
            size: blob
                .plan(zoom)
                .map_or(Vec2::ONE, |plan| UVec2::from(plan.texture).as_vec2()),
            wanted: (0, 0),
            is_ready: false,
        });
        if std::mem::replace(&mut texture.wanted, wanted) != wanted {
            texture.is_ready = false;
            self.waiting.retain(|other| slot(other) != slot(blob));
            self.waiting.push_back(blob.clone());
        }
        !texture.is_ready
    }

    /// Returns whether the texture's size has changed.
    fn store(
        &mut self,
        blob: &Blob,
        version: Version,
        image: Image,
        images: &mut Assets<Image>,
    ) -> bool {
        let texture = self.textures.get_mut(&slot(blob));
        let Some(texture) = texture.filter(|it| it.wanted == version && !it.is_ready) else {
            return false;
        };
        let size = image.size_f32();
        images.insert(&texture.handle, image).ok();
        texture.is_ready = true;
        std::mem::replace(&mut texture.size, size) != size
    }

    pub fn node(&mut self, picture: &Picture, images: &mut Assets<Image>) -> ImageNode {
        let blob = self.replacements.of(&picture.blob).clone();
        if self.want(&blob, images) {
            let place = self
                .waiting
                .iter()
                .position(|other| slot(other) == slot(&blob));
            let next = place.and_then(|place| self.waiting.remove(place));
            // Our own PNGs and JPEGs are quick, and the first frame should be whole.
            if blob.frame().is_some() {
                next.into_iter()
                    .for_each(|next| self.waiting.push_front(next));
            } else if let Ok(image) = texture::decode(&blob, self.zoom) {
                self.store(&blob, self.version(&blob), image, images);
            }
        }
        let Texture { handle, size, .. } = &self.textures[&slot(&blob)];
        let mut node = ImageNode {
            image: handle.clone(),
            image_mode: NodeImageMode::Stretch,
            ..default()
        };
        node.rect = blob.cell.map(|(grid, number)| cell(*size, grid, number));
        match picture.cut {
            Cut::Stretched | Cut::Frames => {}
            Cut::Filling(shape) => {
                node.rect = Some(Rect::from_center_size(
                    *size / 2.0,
                    shape * (*size / shape).min_element(),
                ))
            }
            Cut::Sliced { corner, scale } => {
                let density = size.x / blob.width();
                node.visual_box = VisualBox::BorderBox;
                node.image_mode = NodeImageMode::Sliced(TextureSlicer {
                    border: BorderRect::all(corner * density),
                    max_corner_scale: scale / density,
                    ..default()
                });
            }
        }
        node
    }

    pub fn size_of(&self, blob: &Blob) -> Option<Vec2> {
        self.textures.get(&slot(blob)).map(|texture| texture.size)
    }
}

pub fn cell(sheet: Vec2, grid: Grid, number: u32) -> Rect {
    let size = sheet / UVec2::new(grid.columns, grid.rows).as_vec2();
    let corner = size * UVec2::new(number % grid.columns, number / grid.columns).as_vec2();
    // Half a pixel keeps the neighbours out.
    Rect::from_corners(corner, corner + size).inflate(-0.5)
}

/// Decodes images on another thread, so that the frame that first shows one does not have to.
#[derive(Event)]
pub struct Preload(pub Vec<Arc<Blob>>);

fn preload(wanted: On<Preload>, mut media: ResMut<Media>, images: Res<Assets<Image>>) {
    let media = media.bypass_change_detection();
    for blob in &wanted.0 {
        media.want(&media.replacements.of(blob).clone(), &images);
    }
}

/// Fetches the theme's own images ahead, and lets go of those that it no longer has.
fn follow_look(
    look: Res<Look>,
    window: Single<&Window>,
    mut media: ResMut<Media>,
    images: Res<Assets<Image>>,
) {
    // A minimised window may have no width.
    let zoom = match window.physical_width() {
        0 => media.zoom.max(1),
        width => width.div_ceil(STAGE.x as u32),
    };
    if zoom == media.zoom && !look.is_changed() {
        return;
    }
    let Media {
        textures, waiting, ..
    } = &mut *media;
    let replacing = look.replacements.0.values();
    let named = look
        .theme
        .pictures()
        .into_iter()
        .map(|blob| look.replacements.of(blob));
    let wanted: Vec<&Arc<Blob>> = named
        .chain(replacing)
        .filter(|blob| blob.frame().is_some())
        .collect();
    let slots: HashSet<u64> = wanted.iter().map(|blob| slot(blob)).collect();
    let is_shown = |handle: &Handle<Image>| matches!(handle, Handle::Strong(shared) if Arc::strong_count(shared) > 1);
    // Only a built-in image's slot is its key.
    textures.retain(|slot, texture| {
        slots.contains(slot) || is_shown(&texture.handle) || *slot == texture.wanted.0
    });
    waiting.retain(|blob| textures.contains_key(&slot(blob)));
    media.zoom = zoom;
    media.replacements = look.replacements.clone();
    for blob in wanted {
        media.want(blob, &images);
    }
}

fn start_decoding(mut media: ResMut<Media>, jobs: Res<Jobs>, clock: Res<Clock>) {
    let media = media.bypass_change_detection();
    while media.decoding.len() < DECODERS
        && let Some(blob) = media.waiting.pop_front()
    {
        let (theirs, zoom) = (blob.clone(), media.zoom);
        let job = jobs.start(move |_| texture::decode(&theirs, zoom));
        media
            .decoding
            .push((blob.clone(), media.version(&blob), job));
        clock.expect_waking();
    }
}

fn collect(
    mut media: ResMut<Media>,
    clock: Res<Clock>,
    mut images: ResMut<Assets<Image>>,
    mut notices: ResMut<Notices>,
) {
    for (blob, version, job) in std::mem::take(&mut media.bypass_change_detection().decoding) {
        match job.poll(&clock) {
            None => media
                .bypass_change_detection()
                .decoding
                .push((blob, version, job)),
            Some(Ok(image)) => {
                if media
                    .bypass_change_detection()
                    .store(&blob, version, image, &mut images)
                    && blob.frame().is_some()
                {
                    media.set_changed();
                }
                clock.stay_awake();
            }
            Some(Err(why)) => {
                let name = blob.name.rsplit(['/', '\\']).next().unwrap_or_default();
                notices.fault = Some(Fault::in_file(
                    &blob.name,
                    problem!("fault.image", path = name).because(why),
                ));
            }
        }
    }
}
