//! What a box on the screen is made of: its body, its paint, and how it treats the pointer.

use bevy::prelude::*;
use content::Blob;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub enum Typeface {
    Text,
    Bold,
    Ranks,
}

#[derive(Clone, PartialEq)]
pub struct Lettering {
    pub text: String,
    pub size: f32,
    pub typeface: Typeface,
    pub justify: Justify,
    pub wraps: bool,
    pub enlarged: Option<Enlarged>,
}

/// The usual size of text that the player has had made larger.
#[derive(Component, Clone, Copy, PartialEq)]
pub struct Enlarged(pub f32);

#[derive(Clone, Default, PartialEq)]
pub enum Body {
    #[default]
    Nothing,
    Text(Lettering),
    Field(Lettering),
    Image(Picture),
}

impl Body {
    pub fn enlarged(&self) -> Option<Enlarged> {
        match self {
            Body::Text(lettering) => lettering.enlarged,
            _ => None,
        }
    }
}

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub blob: Arc<Blob>,
    pub cut: Cut,
}

/// How an image meets its box.
#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    Stretched,
    /// As much of its middle as has this shape.
    Filling(Vec2),
    Sliced {
        corner: f32,
        scale: f32,
    },
    /// One cell of a sheet after another.
    Frames,
}

#[derive(Clone, Default, PartialEq)]
pub struct Paint {
    /// Of the text, or the tint of the image.
    pub colour: Color,
    pub fill: Option<Color>,
    pub gradient: Option<Gradient>,
    pub border: Option<Color>,
    pub shadow: Option<Shadow>,
    /// Its height among its siblings.
    pub z: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Shadow {
    pub colour: Color,
    pub drop: f32,
    pub blur: f32,
}

/// The background of a control, by what the pointer is doing.
#[derive(Component, Clone, PartialEq)]
pub struct Shades {
    pub at_rest: Gradient,
    pub hovered: Gradient,
    pub pressed: Gradient,
}

/// What a screen reader gets in place of everything within the box; nothing, if it has no words.
#[derive(Component, Clone, PartialEq)]
pub struct Spoken {
    pub words: String,
    /// Read out unasked, when it appears or changes.
    pub is_news: bool,
}

/// The two parts of a list that scrolls.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Scrolling {
    /// It has a row height if it is a long list that makes only the rows in view.
    Area {
        row_height: Option<f32>,
    },
    Bar,
}

/// How a box treats the pointer and keys for what lies beneath it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Barrier {
    /// Clicks stop here.
    Solid,
    /// Nothing beneath can be reached at all.
    Modal,
}
