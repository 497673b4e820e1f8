//! Keeps the glyph atlases small. Left alone, Bevy takes 2 MB for each size of each font, and never gives it back.

use bevy::platform::{collections::HashSet, hash::FixedHasher};
use bevy::text::{
    FontAtlas, FontAtlasKey, FontAtlasSet, FontHinting, FontSize, FontSource, TextLayoutInfo,
};
use bevy::{prelude::*, ui::widget::text_system};
use std::hash::BuildHasher;

/// Room for some forty glyphs. If that fills up, Bevy adds one of its own.
const GLYPHS_A_SIDE: f32 = 6.0;

pub fn plugin(app: &mut App) {
    let systems = (
        start_small.before(text_system),
        drop_unused
            .after(text_system)
            .run_if(resource_changed::<UiScale>),
    );
    app.add_systems(PostUpdate, systems.in_set(bevy::ui::UiSystems::PostLayout));
}

type NewSize = Or<(Changed<TextFont>, Changed<ComputedUiRenderTargetInfo>)>;

fn start_small(
    texts: Query<(&TextFont, &FontHinting, &ComputedUiRenderTargetInfo), NewSize>,
    fonts: Res<Assets<Font>>,
    (mut atlases, mut images): (ResMut<FontAtlasSet>, ResMut<Assets<Image>>),
) {
    for (text, &hinting, target) in &texts {
        let (FontSource::Handle(font), FontSize::Px(size)) = (&text.font, text.font_size) else {
            continue;
        };
        let (Some(font), size, font_smoothing) = (
            fonts.get(font),
            size * target.scale_factor(),
            text.font_smoothing,
        ) else {
            continue;
        };
        let key = FontAtlasKey {
            id: font.data.id() as u32,
            index: 0,
            font_size_bits: size.to_bits(),
            variations_hash: FixedHasher.hash_one([0i16; 0]),
            hinting,
            font_smoothing,
        };
        let side = UVec2::splat(((size * GLYPHS_A_SIDE) as u32).clamp(128, 512));
        atlases
            .entry(key)
            .or_insert_with(|| vec![FontAtlas::new(&mut images, side, font_smoothing)]);
    }
}

fn drop_unused(texts: Query<&TextLayoutInfo>, mut atlases: ResMut<FontAtlasSet>) {
    let used: HashSet<_> = texts
        .iter()
        .flat_map(|text| &text.glyphs)
        .map(|glyph| glyph.atlas_info.texture)
        .collect();
    atlases.retain(|_, pages| pages.iter().any(|page| used.contains(&page.texture.id())));
}
