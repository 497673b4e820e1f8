//! The theme's typefaces, and the fonts that draw what they lack.

use super::parts::Typeface;
use bevy::text::FontCx;
use bevy::{platform::collections::HashMap, prelude::*};
use content::{Blob, LAST_FONTS};
use fontique::{FamilyId, FontInfoOverride, Script};
use shell::{GameScene, Look};
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    let follow = follow_look.run_if(resource_changed::<Look>);
    app.init_resource::<Fonts>().add_systems(
        Update,
        follow.after(GameScene::Think).before(GameScene::Layout),
    );
}

/// The maps go by the key of a font's file.
#[derive(Resource, Default)]
pub struct Fonts {
    loaded: HashMap<u64, Handle<Font>>,
    fallbacks: HashMap<u64, FamilyId>,
    typefaces: [Handle<Font>; 3],
}

impl Fonts {
    pub fn of(&self, typeface: Typeface) -> Handle<Font> {
        self.typefaces[typeface as usize].clone()
    }
}

/// Lends Bevy a font's bytes, which saves a copy of several megabytes.
struct Bytes(Arc<Blob>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self.0.bytes()
    }
}

fn shared(blob: &Arc<Blob>) -> fontique::Blob<u8> {
    fontique::Blob::new(Arc::new(Bytes(blob.clone())))
}

fn follow_look(
    look: Res<Look>,
    mut fonts: ResMut<Fonts>,
    mut assets: ResMut<Assets<Font>>,
    mut context: ResMut<FontCx>,
) {
    let wanted = &look.theme.fonts;
    let faces = [
        (&wanted.text, "text"),
        (&wanted.bold, "bold"),
        (&wanted.ranks, "ranks"),
    ];
    fonts.typefaces = faces.map(|(font, name)| {
        let Some(blob) = font
            .blob()
            .cloned()
            .or_else(|| Blob::builtin(&format!("fonts/{name}.ttf")))
        else {
            return Handle::default();
        };
        let blob = look.replacements.of(&blob);
        let load = || {
            assets.add(Font {
                data: shared(blob),
                alias: String::new(),
            })
        };
        fonts.loaded.entry(blob.key).or_insert_with(load).clone()
    });

    let chain = wanted
        .fallbacks
        .0
        .iter()
        .cloned()
        .chain(LAST_FONTS.into_iter().filter_map(Blob::builtin));
    let family = |blob: Arc<Blob>| {
        if !fonts.fallbacks.contains_key(&blob.key) {
            let name = format!("fallback {}", blob.key);
            let renamed = FontInfoOverride {
                family_name: Some(&name),
                ..default()
            };
            let (family, _) = *context
                .collection
                .register_fonts(shared(&blob), Some(renamed))
                .first()?;
            fonts.fallbacks.insert(blob.key, family);
        }
        fonts.fallbacks.get(&blob.key).copied()
    };
    let families: Vec<FamilyId> = chain.filter_map(family).collect();
    // The text engine tries the fallbacks for Chinese in every script.
    context
        .collection
        .set_fallbacks(Script::from_bytes(*b"Hani"), families.into_iter());
}
