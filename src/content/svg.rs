//! Drawings. Whatever one embeds, nests or tiles is held to the limits on any picture.

use crate::blob::MAX_ASSET_BYTES;
use crate::picture::{MAX_IMAGE_SIDE, Plan, unreadable, unweighted, upright_size};
use image::RgbaImage;
use resvg::{tiny_skia, usvg};
use std::sync::{LazyLock, Mutex};
use support::text::{Problem, problem};

/// For all the images and tiles of one drawing, each counted as often as it is used.
const MAX_PIXELS: f32 = (MAX_IMAGE_SIDE * MAX_IMAGE_SIDE) as f32;
const MAX_NESTED_DRAWINGS: usize = 16;
const MAX_SVG_BYTES: usize = 8 << 20;

const MAX_SVG_DEPTH: u32 = 64;

/// The drawing with nothing in it, if its first tag gives its size.
fn emptied(bytes: &[u8]) -> Option<Vec<u8>> {
    let text = str::from_utf8(bytes)
        .ok()
        .filter(|_| bytes.len() <= MAX_SVG_BYTES)?;
    let start = text.find("<svg ")?;
    let tag = &text[start..start + text[start..].find('>')?];
    let is_sized = tag.contains("viewBox") && !text[..start].contains("<!--");
    is_sized.then(|| format!("{}{}/>", &text[..start], tag.trim_end_matches('/')).into_bytes())
}

fn parse(bytes: &[u8]) -> Result<usvg::Tree, Problem> {
    // Only our own fonts, so that a drawing looks the same on every computer.
    static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
        usvg::FontdbResolver::new(|| {
            let mut fonts = usvg::fontdb::Database::new();
            for font in ["fonts/ranks.ttf", "fonts/bold.ttf"]
                .into_iter()
                .filter_map(support::builtin::file)
            {
                fonts.load_font_source(usvg::fontdb::Source::Binary(std::sync::Arc::new(font)));
            }
            fonts.set_serif_family("Roboto Slab");
            fonts.set_sans_serif_family("Noto Sans SC");
            fonts
        })
    });
    if bytes.len() > MAX_SVG_BYTES {
        return Err(problem!(
            "fault.file-too-large",
            bytes = bytes.len(),
            limit = MAX_SVG_BYTES >> 20
        ));
    }
    let embedded = Mutex::new(Embedded::default());
    let mut resolvers = usvg::Resolvers {
        font: &*FONTS,
        ..Default::default()
    };
    // A drawing may not name another file.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    resolvers.image_href.resolve_data = Box::new(|kind, data, options, resolvers| {
        let mut so_far = embedded
            .lock()
            .ok()
            .filter(|so_far| so_far.refusal.is_none())?;
        so_far.refusal = so_far.admit(&data).err();
        so_far.refusal.is_none().then_some(())?;
        drop(so_far);
        usvg::ImageHrefResolver::default_data_resolver()(kind, data, options, resolvers)
    });
    let options = usvg::Options {
        max_depth: MAX_SVG_DEPTH,
        ..Default::default()
    };
    let tree = usvg::Tree::from_data(bytes, &options, &resolvers).map_err(unreadable)?;
    let refusal = embedded
        .lock()
        .ok()
        .and_then(|mut embedded| embedded.refusal.take());
    refusal.map_or(Ok(tree), Err)
}

pub fn draw(
    bytes: &[u8],
    &Plan {
        scale,
        texture: [width, height],
    }: &Plan,
) -> Result<RgbaImage, Problem> {
    let tree = parse(bytes)?;
    count_tiles(tree.root(), scale, &mut 0.0)?;
    let margin = |outer: u32, inner: f32| (outer as f32 - inner * scale) / 2.0;
    let centred = tiny_skia::Transform::from_scale(scale, scale).post_translate(
        margin(width, tree.size().width()),
        margin(height, tree.size().height()),
    );
    let mut image = RgbaImage::new(width, height);
    if let Some(mut canvas) = tiny_skia::PixmapMut::from_bytes(&mut image, width, height) {
        resvg::render(&tree, centred, &mut canvas);
    }
    Ok(unweighted(image))
}

pub fn size(bytes: &[u8]) -> Result<[f32; 2], Problem> {
    let size = parse(emptied(bytes).as_deref().unwrap_or(bytes))?.size();
    Ok([size.width(), size.height()])
}

/// What a drawing has embedded so far.
#[derive(Default)]
struct Embedded {
    bytes: u64,
    pixels: f32,
    drawings: usize,
    refusal: Option<Problem>,
}

impl Embedded {
    fn admit(&mut self, data: &[u8]) -> Result<(), Problem> {
        self.bytes += data.len() as u64;
        if image::guess_format(data).is_ok() {
            let [width, height] = upright_size(std::io::Cursor::new(data))?;
            self.pixels += width * height;
        } else {
            self.drawings += 1;
        }
        let fits = self.bytes <= MAX_ASSET_BYTES
            && self.pixels <= MAX_PIXELS
            && self.drawings <= MAX_NESTED_DRAWINGS;
        fits.then_some(()).ok_or_else(too_much)
    }
}

fn too_much() -> Problem {
    problem!(
        "fault.drawing-too-large",
        limit = MAX_IMAGE_SIDE,
        drawings = MAX_NESTED_DRAWINGS
    )
}

/// The pixels of the tiles that the renderer would make for patterns, whatever little of them shows.
fn count_tiles(group: &usvg::Group, scale: f32, pixels: &mut f32) -> Result<(), Problem> {
    let stretch = |transform: tiny_skia::Transform| {
        let (across, down) = transform.get_scale();
        across.max(down)
    };
    let scale = scale * stretch(group.transform());
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => {
                // Its masks, and the images of its filters.
                let mut counted = Ok(());
                let inner_scale = scale * stretch(inner.transform());
                node.subroots(|root| {
                    if counted.is_ok() {
                        counted = count_tiles(root, inner_scale, pixels)
                    }
                });
                counted.and_then(|()| count_tiles(inner, scale, pixels))?
            }
            usvg::Node::Text(text) => count_tiles(text.flattened(), scale, pixels)?,
            usvg::Node::Image(image) => {
                if let usvg::ImageKind::SVG(nested) = image.kind() {
                    count_tiles(nested.root(), scale, pixels)?;
                }
            }
            usvg::Node::Path(path) => {
                for paint in path
                    .fill()
                    .map(usvg::Fill::paint)
                    .into_iter()
                    .chain(path.stroke().map(usvg::Stroke::paint))
                {
                    let usvg::Paint::Pattern(pattern) = paint else {
                        continue;
                    };
                    let scale = scale * stretch(pattern.transform());
                    *pixels += (pattern.rect().width() * scale).ceil()
                        * (pattern.rect().height() * scale).ceil();
                    (*pixels <= MAX_PIXELS).then_some(()).ok_or_else(too_much)?;
                    count_tiles(pattern.root(), scale, pixels)?;
                }
            }
        }
    }
    Ok(())
}
