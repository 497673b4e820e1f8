//! The parts of a theme that are more than one file: nine-slice images, frame sheets, voice packs,
//! and whatever takes the place of a built-in file.

use super::blob::Blob;
use super::layered::Layered;
use super::loader::{Files, Loader, Medium};
use super::picture::{Fit, Frame, Grid};
use super::source::{Source, files_under, stem};
use super::theme::Within;
use serde::Deserialize;
use std::{collections::BTreeMap, sync::Arc};
use support::builtin;
use support::text::{Fault, UniqueKeys, nearest, problem};

/// An image whose corners keep their size while the rest stretches.
#[derive(Clone, Default)]
pub struct NineSlice(pub Option<Sliced>);

#[derive(Clone, PartialEq)]
pub struct Sliced {
    pub image: Arc<Blob>,
    /// In the file's pixels.
    pub corner: f32,
    /// Pixels of a 1280×720 screen for each of the file's.
    pub scale: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlicedFields {
    image: String,
    #[serde(default)]
    corner: Within<0, 4096>,
    scale: Option<Within<0, 16>>,
}

impl Layered for NineSlice {
    type Patch = SlicedFields;

    fn apply(&mut self, fields: SlicedFields, loader: &mut Loader) -> Result<(), Fault> {
        self.0 = None;
        if fields.image.is_empty() {
            return Ok(());
        }
        let image = loader.fetch(
            Medium::Image(Frame::new(160, 160, Fit::Whole)),
            &fields.image,
        )?;
        let shortest = image
            .shape
            .map_or(f32::MAX, |([width, height], _)| width.min(height));
        if fields.corner.0 * 2.0 >= shortest {
            let problem = problem!(
                "fault.field-range",
                field = "corner",
                low = 0,
                high = ((shortest - 1.0) / 2.0).floor()
            );
            return Err(loader.fault(&fields.image, problem));
        }
        self.0 = Some(Sliced {
            image,
            corner: fields.corner.0,
            scale: fields.scale.map_or(1.0, |scale| scale.0),
        });
        Ok(())
    }
}

/// An effect as frames on one sheet.
#[derive(Clone, Default)]
pub struct FrameSheet(pub Option<Frames>);

#[derive(Clone)]
pub struct Frames {
    /// Its cell is the last frame.
    pub sheet: Arc<Blob>,
    /// Of a frame, on a screen of 1280×720.
    pub size: [f32; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FramesFields {
    sheet: String,
    columns: Option<Within<1, 64>>,
    rows: Option<Within<1, 64>>,
    frames: Option<Within<1, 4096>>,
    width: Option<Within<16, 1280>>,
}

impl Layered for FrameSheet {
    type Patch = FramesFields;

    fn apply(&mut self, fields: FramesFields, loader: &mut Loader) -> Result<(), Fault> {
        self.0 = None;
        if fields.sheet.is_empty() {
            return Ok(());
        }
        let [columns, rows] =
            [fields.columns, fields.rows].map(|count| count.map_or(1, |count| count.0 as u32));
        let frames = fields
            .frames
            .map_or(columns * rows, |frames| frames.0 as u32);
        if frames > columns * rows {
            let problem = problem!(
                "fault.field-range",
                field = "frames",
                low = 1,
                high = columns * rows
            );
            return Err(loader.fault(&fields.sheet, problem));
        }
        let width = fields.width.map_or(480.0, |width| width.0);
        // It is gone in a moment, so it needs no pixels to spare.
        let frame = Frame::new(columns * width as u32 / 2, 1, Fit::Whole);
        let sheet = loader.fetch(Medium::Image(frame), &fields.sheet)?;
        let [wide, high] = sheet.shape.map_or([1.0; 2], |(size, _)| size);
        let height = width * (high / rows as f32) / (wide / columns as f32);
        self.0 = Some(Frames {
            sheet: sheet.cell_of(Grid { columns, rows }, frames - 1),
            size: [width, height],
        });
        Ok(())
    }
}

/// The clips of one voice, by the language of their folder (`""` for any) and their call.
#[derive(Clone, Default)]
pub struct VoicePack(pub BTreeMap<(String, String), Vec<Arc<Blob>>>);

impl Layered for VoicePack {
    type Patch = String;

    fn apply(&mut self, written: String, loader: &mut Loader) -> Result<(), Fault> {
        self.0.clear();
        if written.is_empty() {
            return Ok(());
        }
        let (path, calls) = (loader.path(&written), super::talk::all_calls());
        let mut folders = loader.source.files(&path);
        folders.retain(|name| !name.contains('.'));
        for language in folders.into_iter().chain([String::new()]) {
            let folder = format!("{path}/{language}");
            let folder = folder.trim_end_matches('/');
            for name in loader.names_in(folder, Medium::Sound) {
                let named = name.split('.').next().unwrap_or_default();
                if let Some(call) = calls.iter().find(|call| call.eq_ignore_ascii_case(named)) {
                    let clip =
                        loader.fetch_found(Medium::Sound, &format!("{folder}/{name}"), &written)?;
                    self.0
                        .entry((super::locale::canonical(&language), call.clone()))
                        .or_default()
                        .push(clip);
                }
            }
        }
        if self.0.is_empty() {
            return Err(loader.fault(&written, problem!("fault.voice-empty", path = written)));
        }
        Ok(())
    }
}

/// What stands in for built-in files, by their paths without the ending.
#[derive(Clone, Default)]
pub struct Replacements(pub BTreeMap<String, Arc<Blob>>);

/// The medium of the built-in file that has this path but for its ending.
fn replaceable(path: &str) -> Option<Medium> {
    let (medium, endings): (Medium, &[&str]) = match path.split('/').next()? {
        "images" => (Medium::Image(Frame::of_builtin(path)), &["png", "jpg"]),
        "sounds" | "voices" => (Medium::Sound, &["ogg"]),
        "fonts" => (Medium::Font, &["ttf"]),
        _ => return None,
    };
    endings
        .iter()
        .find_map(|ending| builtin::file(&format!("{path}.{ending}")))
        .map(|_| medium)
}

impl Replacements {
    pub fn of<'a>(&'a self, blob: &'a Arc<Blob>) -> &'a Arc<Blob> {
        let replacement = self.0.get(stem(&blob.name));
        replacement.filter(|_| blob.is_builtin()).unwrap_or(blob)
    }

    /// The files of a mod that lie at built-in files' paths.
    pub(super) fn paths_in(folder: &std::path::Path) -> Vec<(String, Medium)> {
        let with_medium = |path: String| {
            let medium = replaceable(stem(&path)).filter(|medium| medium.suits(&path))?;
            Some((path, medium))
        };
        files_under(folder)
            .into_iter()
            .filter_map(with_medium)
            .collect()
    }

    /// A faulty file leaves its last good version in force.
    pub(super) fn add_mod(&mut self, source: &Source, files: &mut Files) -> Vec<Fault> {
        let (Source::Folder(folder), mut faults) = (source, Vec::new()) else {
            return Vec::new();
        };
        for (path, medium) in Replacements::paths_in(folder) {
            let fetched = files.fetch(source, medium, &path);
            let blob = fetched
                .clone()
                .ok()
                .or_else(|| files.last_good(source, medium, &path));
            self.0.extend(
                blob.filter(|blob| !blob.is_builtin())
                    .map(|blob| (stem(&path).into(), blob)),
            );
            faults.extend(
                fetched
                    .err()
                    .map(|problem| Fault::in_file(source.describe(&path), problem)),
            );
        }
        faults
    }
}

/// A theme's `images`: each key names a built-in image, or a folder of them.
impl Layered for Replacements {
    type Patch = UniqueKeys<String, String>;

    fn apply(&mut self, patch: Self::Patch, loader: &mut Loader) -> Result<(), Fault> {
        for (key, written) in patch.0 {
            let target = format!("images/{key}");
            if written.is_empty() {
                self.0
                    .retain(|path, _| *path != target && !path.starts_with(&format!("{target}/")));
            } else if let Some(medium) = replaceable(&target) {
                self.0.insert(target, loader.fetch(medium, &written)?);
            } else if builtin::names_in(&target).is_empty() {
                let known = builtin::paths_under("images");
                let known = known
                    .iter()
                    .map(|path| stem(path).trim_start_matches("images/"));
                return Err(loader.fault(
                    &key,
                    problem!("fault.no-such-image", name = key).suggesting(nearest(&key, known)),
                ));
            } else {
                self.add_folder(&target, &written, loader)?;
            }
        }
        Ok(())
    }
}

impl Replacements {
    fn add_folder(
        &mut self,
        target: &str,
        written: &str,
        loader: &mut Loader,
    ) -> Result<(), Fault> {
        let (folder, mut has_any) = (loader.path(written), false);
        for name in loader.names_in(&folder, Medium::Image(Frame::CARD)) {
            let replaced = format!("{target}/{}", stem(&name).to_lowercase());
            if let Some(medium) = replaceable(&replaced) {
                self.0.insert(
                    replaced,
                    loader.fetch_found(medium, &format!("{folder}/{name}"), written)?,
                );
                has_any = true;
            }
        }
        if has_any {
            Ok(())
        } else {
            Err(loader.fault(
                written,
                problem!("fault.images-empty", path = written, folder = target),
            ))
        }
    }
}
