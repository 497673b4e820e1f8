//! Larger text, and how the layouts give way to it.
//!
//! Views are written for the usual size. Afterwards their text is enlarged, and the boxes around it
//! are loosened: they may grow, and in a full row they shrink and their text wraps. A line that
//! cannot wrap and still does not fit is made smaller again, though never smaller than usual.

use super::element::El;
use super::parts::{Body, Enlarged, Typeface};
use crate::game::shell::Clock;
use bevy::{prelude::*, text::FontSize, text::TextLayoutInfo, ui::UiSystems};

/// Headings are large already, and only keep up with text of this size.
const BODY_SIZE: f32 = 18.0;
/// A box of a fixed size up to this wide is a drawing, such as a card, and keeps its lettering.
const WIDEST_DRAWING: f32 = 150.0;
/// What is left of a list when everything around it has grown.
const SHORTEST_LIST: f32 = 150.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, shrink_to_fit.after(UiSystems::PostLayout));
}

impl El {
    /// Returns whether it holds any text.
    pub(super) fn enlarge_text(&mut self, zoom: f32, is_in_row: bool) -> bool {
        let is_drawing = matches!(
            (self.node.width, self.node.height),
            (Val::Px(width), Val::Px(_)) if width <= WIDEST_DRAWING
        );
        if is_drawing {
            return false;
        }
        let mut holds_text = false;
        if let Body::Text(text) | Body::Field(text) = &mut self.body
            && text.typeface != Typeface::Ranks
        {
            let usual = text.size;
            text.size = (usual.min(BODY_SIZE) * zoom).round().max(usual);
            text.enlarged = Some(Enlarged(usual));
            holds_text = true;
        }
        let is_row = self.node.flex_direction == FlexDirection::Row;
        for child in &mut self.children {
            holds_text |= child.enlarge_text(zoom, is_row);
        }
        if holds_text {
            self.loosen(zoom, is_in_row);
        }
        holds_text
    }

    fn loosen(&mut self, zoom: f32, is_in_row: bool) {
        let is_list = self
            .children
            .first()
            .is_some_and(|it| it.scrolling.is_some());
        let node = &mut *self.node;
        if node.position_type == PositionType::Absolute {
            return;
        }
        if is_list && node.flex_basis != Val::Auto {
            // Or the box around it would grow to show the whole list.
            node.overflow = Overflow::hidden();
            node.min_height = px(SHORTEST_LIST);
        }
        match (&self.body, node.height) {
            (Body::Field(_), Val::Px(height)) => {
                node.height = px(height + BODY_SIZE * (zoom - 1.0))
            }
            (_, Val::Px(_)) if node.max_height == Val::Auto => {
                node.min_height = std::mem::replace(&mut node.height, Val::Auto);
            }
            _ => {}
        }
        if let Val::Px(width) = node.width {
            node.min_width = px(width);
            node.width = px(width * zoom);
        }
        if is_in_row {
            node.flex_shrink = 1.0;
            if node.min_width == Val::Auto {
                node.min_width = px(0);
            }
        } else if node.max_width == Val::Auto && !is_list {
            node.max_width = percent(100);
        }
    }
}

fn shrink_to_fit(
    mut texts: Query<(&Enlarged, &mut TextFont, &TextLayoutInfo, &ComputedNode), With<Text>>,
    clock: Res<Clock>,
) {
    for (usual, mut font, layout, node) in &mut texts {
        let room = node.size.x * node.inverse_scale_factor;
        if let FontSize::Px(size) = font.font_size
            && size > usual.0
            && layout.size.x > room + 2.0
        {
            font.font_size = FontSize::Px((size * room / layout.size.x).floor().max(usual.0));
            clock.stay_awake();
        }
    }
}
