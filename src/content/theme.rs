//! How the game looks, moves and sounds. `docs/modding.md` describes each field.

use super::asset::{Asset, Font, Image, Loader, Sound};
use super::entries::{Entry, Label};
use super::layered::{Layered, layered, whole};
use super::{Content, Language};
use crate::rules::{Card, CardSet};
use crate::text::{Document, Fault};
use serde::Deserialize;
use std::collections::BTreeMap;

/// sRGB and alpha, written `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Colour(pub [u8; 4]);

impl TryFrom<String> for Colour {
    type Error = String;
    fn try_from(text: String) -> Result<Colour, String> {
        let digits = text
            .trim()
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let full = match digits {
            Some(digits) if digits.len() == 3 => {
                digits
                    .chars()
                    .flat_map(|digit| [digit; 2])
                    .collect::<String>()
                    + "ff"
            }
            Some(digits) if digits.len() == 6 => format!("{digits}ff"),
            Some(digits) if digits.len() == 8 => digits.to_string(),
            _ => String::new(),
        };
        let value = u32::from_str_radix(&full, 16).map_err(|_| {
            format!("`{text}` is not a colour; expected \"#rrggbb\" or \"#rrggbbaa\"")
        })?;
        Ok(Colour(value.to_be_bytes()))
    }
}

/// A number from `LOW` to `HIGH`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "f32")]
pub struct Within<const LOW: u16, const HIGH: u16>(pub f32);

impl<const LOW: u16, const HIGH: u16> TryFrom<f32> for Within<LOW, HIGH> {
    type Error = String;
    fn try_from(value: f32) -> Result<Self, String> {
        let fits = (f32::from(LOW)..=f32::from(HIGH)).contains(&value);
        if fits {
            Ok(Within(value))
        } else {
            Err(format!(
                "{value} is out of range; expected a number from {LOW} to {HIGH}"
            ))
        }
    }
}

impl<const LOW: u16, const HIGH: u16> Layered for Within<LOW, HIGH> {
    type Patch = Self;

    fn apply(&mut self, patch: Self, _: &mut Loader) -> Result<(), Fault> {
        *self = patch;
        Ok(())
    }
}

/// One card as a map key, such as `"A♠"` or `"R"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "CardSet")]
pub struct CardName(pub Card);

impl TryFrom<CardSet> for CardName {
    type Error = &'static str;
    fn try_from(cards: CardSet) -> Result<CardName, &'static str> {
        cards
            .iter()
            .next()
            .filter(|_| cards.len() == 1)
            .map(CardName)
            .ok_or("expected one card, such as \"A♠\" or \"R\"")
    }
}

/// An occasion for a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum Cue {
    Click,
    Select,
    Deal,
    Play,
    Pass,
    Bid,
    Landlord,
    Turn,
    Warning,
    Error,
    Bomb,
    Rocket,
    Plane,
    Spring,
    Win,
    Lose,
    Chips,
    Flip,
    Duel,
    Music,
}

whole!(Colour, [Colour; 6]);

layered! {
    #[derive(Clone, Default)]
    pub struct Theme {
        pub version: u32,
        pub base: String,
        pub name: Label,
        pub colours: Colours,
        pub table: Backdrop,
        pub title: Backdrop,
        pub cards: CardLook,
        pub fonts: Fonts,
        pub layout: Layout,
        pub timings: Timings,
        pub sounds: BTreeMap<Cue, Asset<Sound>>,
    }
}

impl Entry for Theme {
    const FOLDER: &'static str = "themes";
    const BUILTIN_ORDER: &'static [&'static str] = &["felt", "night", "contrast"];

    fn check(&self, document: &Document, content: &Content) -> Result<Vec<Fault>, Fault> {
        let gap = |(id, language): (&str, &Language)| {
            let missing = [&self.fonts.text, &self.fonts.bold]
                .into_iter()
                .map(|font| language.missing_from(font))
                .find(|missing| !missing.is_empty())?;
            let problem = format!(
                "this theme's fonts lack {} characters of the language `{id}` ({missing:.20})",
                missing.chars().count()
            );
            Some(document.fault_at_field("fonts", problem).warning())
        };
        let uses_theme_font = |(_, language): &(&str, &Language)| {
            language.font.blob().is_none() && document.text.contains("fonts")
        };
        Ok(content
            .languages
            .iter()
            .filter(uses_theme_font)
            .filter_map(gap)
            .collect())
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct Colours {
        pub text: Colour,
        pub dim_text: Colour,
        pub accent: Colour,
        pub good: Colour,
        pub bad: Colour,
        pub panel: Colour,
        pub panel_edge: Colour,
        pub plate: Colour,
        pub primary_button: Colour,
        pub primary_button_text: Colour,
        pub button: Colour,
        pub button_text: Colour,
        pub focus: Colour,
        /// Singles, pairs, triples, straights and pair chains, planes, bombs.
        pub groups: [Colour; 6],
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct Backdrop {
        pub image: Asset<Image>,
        pub centre: Colour,
        pub edge: Colour,
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct CardLook {
        pub paper: Colour,
        pub edge: Colour,
        pub selected: Colour,
        pub wild: Colour,
        pub spades: Colour,
        pub hearts: Colour,
        pub clubs: Colour,
        pub diamonds: Colour,
        pub back: Colour,
        pub back_image: Asset<Image>,
        pub jack: Asset<Image>,
        pub queen: Asset<Image>,
        pub king: Asset<Image>,
        pub black_joker: Asset<Image>,
        pub red_joker: Asset<Image>,
        pub faces: BTreeMap<CardName, Asset<Image>>,
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct Fonts {
        pub text: Asset<Font>,
        pub bold: Asset<Font>,
        pub ranks: Asset<Font>,
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct Layout {
        pub hand_card_width: Within<80, 130>,
        pub hand_spacing: Within<28, 80>,
        pub played_card_width: Within<50, 100>,
        pub selection_lift: Within<8, 40>,
        pub portrait_size: Within<60, 110>,
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct Timings {
        pub card_flight: Within<0, 3>,
        pub deal_gap: Within<0, 1>,
        pub bot_pause: Within<0, 10>,
        pub kitty_shown: Within<0, 10>,
        pub effect: Within<0, 10>,
        pub result_delay: Within<0, 10>,
    }
}
