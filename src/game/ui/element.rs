//! The description of one box on the screen, built by chaining.

use super::control::Control;
use super::motion::{Pose, Target};
use super::parts::{
    Barrier, Body, Cut, Lettering, Paint, Picture, Scrolling, Shades, Shadow, Spoken, Typeface,
};
use bevy::prelude::*;
use content::{Blob, Frames, NineSlice};
use shell::ToColor;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

#[derive(Default)]
pub struct El {
    pub(super) key: Option<u64>,
    pub(super) node: Box<Node>,
    pub(super) paint: Paint,
    pub(super) body: Body,
    pub(super) target: Option<Target>,
    pub(super) control: Option<Box<Control>>,
    pub(super) shades: Option<Box<Shades>>,
    pub(super) scrolling: Option<Scrolling>,
    pub(super) barrier: Option<Barrier>,
    pub(super) spoken: Option<Spoken>,
    /// Its text is part of a picture, and keeps its size when other text is enlarged.
    pub(super) is_zoomed: bool,
    pub(super) children: Vec<El>,
}

/// Lets a view return one element where it could return several.
impl IntoIterator for El {
    type Item = El;
    type IntoIter = std::iter::Once<El>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}

pub fn row() -> El {
    El::default().colour(Color::WHITE).style(|node| {
        node.align_items = AlignItems::Center;
        node.flex_shrink = 0.0;
    })
}

pub fn column() -> El {
    row().style(|node| node.flex_direction = FlexDirection::Column)
}

pub fn picture(image: Option<&Arc<Blob>>, width: f32, height: f32) -> El {
    row().showing(image, Cut::Stretched).size(width, height)
}

pub fn flipbook(frames: &Frames) -> El {
    row()
        .showing(Some(&frames.sheet), Cut::Frames)
        .size(frames.size[0], frames.size[1])
}

/// One of the built-in images, by its path under `images/icons` or `images`, without the extension.
pub fn icon(name: &str, size: f32) -> El {
    let blob = ["images/icons/", "images/"]
        .into_iter()
        .find_map(|folder| Blob::builtin(&[folder, name, ".png"].concat()));
    debug_assert!(blob.is_some(), "no image `{name}`");
    picture(blob.as_ref(), size, size)
}

impl El {
    pub(super) fn lettering(text: String, size: f32, typeface: Typeface) -> El {
        let lettering = Lettering {
            text,
            size,
            typeface,
            justify: Justify::Left,
            wraps: true,
            enlarged: None,
        };
        El {
            body: Body::Text(lettering),
            ..row()
        }
    }

    pub(super) fn showing(mut self, image: Option<&Arc<Blob>>, cut: Cut) -> El {
        if let Some(blob) = image.cloned() {
            self.body = Body::Image(Picture { blob, cut });
        }
        self
    }

    /// Where the theme has an image for it, that takes the place of the box's own paint.
    pub(super) fn skinned(mut self, skin: &NineSlice) -> El {
        let Some(skin) = &skin.0 else {
            return self;
        };
        self.paint = Paint {
            colour: Color::WHITE,
            z: self.paint.z,
            ..default()
        };
        self.showing(
            Some(&skin.image),
            Cut::Sliced {
                corner: skin.corner,
                scale: skin.scale,
            },
        )
    }

    /// Tints a picture that covers this box, and so hides its fill.
    pub(super) fn washed(mut self, colour: Color) -> El {
        let covers = |child: &&mut El| {
            child.node.width == percent(100) && matches!(child.body, Body::Image(_))
        };
        self.children
            .iter_mut()
            .filter(covers)
            .for_each(|child| child.paint.colour = colour);
        self
    }

    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> El {
        change(&mut self.node);
        self
    }

    fn paint(mut self, change: impl FnOnce(&mut Paint)) -> El {
        change(&mut self.paint);
        self
    }

    fn letter(mut self, change: impl FnOnce(&mut Lettering)) -> El {
        if let Body::Text(lettering) = &mut self.body {
            change(lettering);
        }
        self
    }

    /// Keeps the same entity for this box wherever it moves among its siblings.
    pub fn key(self, key: impl Hash) -> El {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        El {
            key: Some(hasher.finish()),
            ..self
        }
    }

    pub fn child(self, child: El) -> El {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = El>) -> El {
        self.children.extend(children);
        self
    }

    pub fn when(self, condition: bool, change: impl FnOnce(El) -> El) -> El {
        if condition { change(self) } else { self }
    }

    /// Bevy mismeasures text that has a size of its own, so a box around it takes the size.
    fn boxed(self) -> El {
        if matches!(self.body, Body::Text(_)) {
            column().stretch().child(self)
        } else {
            self
        }
    }

    pub fn w(self, width: f32) -> El {
        self.boxed().style(|node| node.width = px(width))
    }

    pub fn h(self, height: f32) -> El {
        self.boxed().style(|node| node.height = px(height))
    }

    pub fn size(self, width: f32, height: f32) -> El {
        self.w(width).h(height)
    }

    pub fn min_w(self, width: f32) -> El {
        self.boxed().style(|node| node.min_width = px(width))
    }

    pub fn max_w(self, width: f32) -> El {
        self.boxed().style(|node| node.max_width = px(width))
    }

    pub fn gap(self, gap: f32) -> El {
        self.style(|node| {
            node.row_gap = px(gap);
            node.column_gap = px(gap);
        })
    }

    pub fn pad(self, across: f32, down: f32) -> El {
        self.style(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    pub fn grow(self) -> El {
        self.shrink().style(|node| {
            node.flex_grow = 1.0;
            node.flex_basis = px(0);
        })
    }

    pub fn shrink(self) -> El {
        self.boxed().style(|node| {
            node.flex_shrink = 1.0;
            node.min_width = px(0);
            node.min_height = px(0);
        })
    }

    /// Children fill the cross axis.
    pub fn stretch(self) -> El {
        self.style(|node| node.align_items = AlignItems::Stretch)
    }

    /// Children line up at the start of the cross axis.
    pub fn start(self) -> El {
        self.style(|node| node.align_items = AlignItems::FlexStart)
    }

    pub fn centre(self) -> El {
        self.style(|node| node.justify_content = JustifyContent::Center)
            .letter(|text| text.justify = Justify::Center)
    }

    pub fn spread(self) -> El {
        self.style(|node| node.justify_content = JustifyContent::SpaceBetween)
    }

    pub fn wrap(self) -> El {
        self.style(|node| {
            node.flex_wrap = FlexWrap::Wrap;
            node.align_content = AlignContent::FlexStart;
        })
    }

    pub fn clip(self) -> El {
        self.style(|node| node.overflow = Overflow::clip())
    }

    /// Out of the flow, with its top left corner here.
    pub fn at(self, left: f32, top: f32) -> El {
        self.style(|node| {
            node.position_type = PositionType::Absolute;
            node.left = px(left);
            node.top = px(top);
        })
    }

    /// Out of the flow, with its centre here.
    pub fn centred_at(self, centre: Vec2) -> El {
        const ROOM: Vec2 = Vec2::new(1280.0, 720.0);
        let (corner, z) = (centre - ROOM / 2.0, self.paint.z);
        El {
            key: self.key,
            ..row()
        }
        .centre()
        .at(corner.x, corner.y)
        .size(ROOM.x, ROOM.y)
        .z(z)
        .child(self)
    }

    /// Covers its parent.
    pub fn cover(self) -> El {
        self.at(0.0, 0.0).style(|node| {
            node.width = percent(100);
            node.height = percent(100);
        })
    }

    /// Out of the flow, travelling to this pose whenever it changes. It needs a fixed size.
    pub fn posed(self, pose: Pose) -> El {
        let target = Target {
            to: pose,
            width: pixels(self.node.width),
            ..default()
        };
        El {
            target: Some(target),
            ..self.around_origin()
        }
    }

    /// Out of the flow, with its centre on its parent's top left corner, ready for a [`Target`].
    pub fn around_origin(self) -> El {
        let size = Vec2::new(pixels(self.node.width), pixels(self.node.height));
        self.at(-size.x / 2.0, -size.y / 2.0)
    }

    /// Where a posed box comes from when it first appears. Any other box grows into its place from this pose.
    pub fn entering(mut self, from: Pose) -> El {
        self.target.get_or_insert_default().from = Some(from);
        self
    }

    /// Waits and then moves, both in units of the theme's card flight.
    pub fn timed(mut self, delay: f32, duration: f32) -> El {
        let target = self.target.get_or_insert_default();
        target.delay = delay;
        target.duration = duration;
        self
    }

    pub fn colour(self, colour: impl ToColor) -> El {
        self.paint(|paint| paint.colour = colour.color())
    }

    pub fn fill(self, colour: impl ToColor) -> El {
        self.paint(|paint| paint.fill = Some(colour.color()))
    }

    pub fn gradient(self, gradient: impl Into<Gradient>) -> El {
        self.paint(|paint| paint.gradient = Some(gradient.into()))
    }

    pub fn round(self, radius: f32) -> El {
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn border(self, width: f32, colour: impl ToColor) -> El {
        self.style(|node| node.border = UiRect::all(px(width)))
            .paint(|paint| paint.border = Some(colour.color()))
    }

    pub fn underline(self, colour: impl ToColor) -> El {
        self.border(0.0, colour)
            .style(|node| node.border.bottom = px(2))
    }

    pub fn shadow(self, strength: f32, drop: f32, blur: f32) -> El {
        self.paint(|paint| {
            paint.shadow = Some(Shadow {
                colour: Color::BLACK.with_alpha(strength),
                drop,
                blur,
            })
        })
    }

    pub fn flat(self) -> El {
        self.paint(|paint| paint.shadow = None)
    }

    pub fn glow(self, colour: impl ToColor, blur: f32) -> El {
        self.paint(|paint| {
            paint.shadow = Some(Shadow {
                colour: colour.color(),
                drop: 0.0,
                blur,
            })
        })
    }

    pub fn z(self, z: i32) -> El {
        self.paint(|paint| paint.z = z)
    }

    pub fn one_line(self) -> El {
        self.letter(|text| text.wraps = false)
    }

    /// Makes any box a control. It keeps its entity, and so the focus, for as long as it keeps its id.
    pub fn control(self, control: Control) -> El {
        let mut keyed = if self.key.is_some() {
            self
        } else {
            self.key(&control.id)
        };
        keyed.control = Some(Box::new(control));
        keyed
    }

    pub(super) fn shaded(mut self, shades: Shades) -> El {
        self.paint.gradient = Some(shades.at_rest.clone());
        self.shades = Some(Box::new(shades));
        self
    }

    pub(super) fn scrolling(mut self, part: Scrolling) -> El {
        self.scrolling = Some(part);
        self
    }

    /// Turns text into a field that holds it.
    pub(super) fn editable(mut self) -> El {
        if let Body::Text(lettering) = self.body {
            self.body = Body::Field(lettering);
        }
        self
    }

    pub fn solid(self) -> El {
        El {
            barrier: Some(Barrier::Solid),
            ..self
        }
    }

    pub fn modal(self) -> El {
        El {
            barrier: Some(Barrier::Modal),
            ..self
        }
    }

    /// The name that a screen reader gives it.
    pub fn spoken(self, words: String) -> El {
        El {
            spoken: Some(Spoken {
                words,
                is_news: false,
            }),
            ..self
        }
    }

    /// A screen reader says this as soon as it appears or changes.
    pub fn announced(self, words: String) -> El {
        El {
            spoken: Some(Spoken {
                words,
                is_news: true,
            }),
            ..self
        }
    }

    /// Tells a screen reader what the controls within are for.
    pub fn about(mut self, subject: &str) -> El {
        self.control
            .iter_mut()
            .for_each(|control| control.label = format!("{subject}, {}", control.label));
        self.children = self
            .children
            .into_iter()
            .map(|child| child.about(subject))
            .collect();
        self
    }

    /// The same tree at another size, still sharp.
    pub fn zoomed(mut self, zoom: f32) -> El {
        self.is_zoomed = true;
        let Node {
            left,
            top,
            width,
            height,
            min_width,
            max_width,
            row_gap,
            column_gap,
            padding,
            margin,
            border_radius: radius,
            ..
        } = &mut *self.node;
        let sides = [padding, margin].map(|rect| {
            [
                &mut rect.left,
                &mut rect.right,
                &mut rect.top,
                &mut rect.bottom,
            ]
        });
        let corners = [
            &mut radius.top_left,
            &mut radius.top_right,
            &mut radius.bottom_left,
            &mut radius.bottom_right,
        ];
        for length in [
            left, top, width, height, min_width, max_width, row_gap, column_gap,
        ]
        .into_iter()
        .chain(sides.into_iter().flatten())
        .chain(corners)
        {
            if let Val::Px(pixels) = length {
                *pixels *= zoom;
            }
        }
        self.target.iter_mut().for_each(|target| target.zoom(zoom));
        self.children = self
            .children
            .into_iter()
            .map(|child| child.zoomed(zoom))
            .collect();
        self.letter(|text| text.size = (text.size * zoom).round())
    }
}

fn pixels(length: Val) -> f32 {
    match length {
        Val::Px(pixels) => pixels,
        _ => 0.0,
    }
}
