//! Larger text, and how the layouts give way to it.
//!
//! Views are written for the usual size. Afterwards their text is enlarged, and the boxes around it
//! are loosened: they may grow, and a full row breaks into lines, or else its text does. A line that
//! cannot wrap and still does not fit is made smaller again, though never smaller than usual.

use super::element::El;
use super::parts::{Body, Enlarged, Typeface};
use bevy::{prelude::*, text::FontSize, text::TextLayoutInfo, ui::UiSystems};
use shell::Clock;

/// Headings are large already, and only keep up with text of this size.
const BODY_SIZE: f32 = 18.0;
const WIDEST_CARD: f32 = 150.0;
/// A narrower box is a cell for a digit or two, which has room to spare.
const NARROWEST_TO_WIDEN: f32 = 40.0;
/// A wider box beside one that takes the rest of the row would leave it no room.
const WIDEST_LABEL: f32 = 260.0;
/// What is left of a list when everything around it has grown.
const SHORTEST_LIST: f32 = 150.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, shrink_to_fit.after(UiSystems::PostLayout));
}

/// What a box stands in.
#[derive(Clone, Copy, PartialEq)]
enum Parent {
    Column,
    Row,
    /// It cannot break into lines: one child takes whatever the others leave, or it has a set
    /// height, as a line of a table has.
    FilledRow,
}

impl El {
    pub(super) fn enlarge_text(&mut self, zoom: f32) {
        self.enlarge_within(Parent::Column, zoom);
    }

    /// Returns whether it holds any text.
    fn enlarge_within(&mut self, parent: Parent, zoom: f32) -> bool {
        if self.is_drawing() {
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
        let as_parent = self.as_parent();
        let with_text = self
            .children
            .iter_mut()
            .map(|child| usize::from(child.enlarge_within(as_parent, zoom)))
            .sum::<usize>();
        let is_free_to_break = self.control.is_none() && parent == Parent::Column;
        if as_parent == Parent::Row && with_text > 1 && is_free_to_break {
            self.node.flex_wrap = FlexWrap::Wrap;
            self.node.row_gap = px(6);
        }
        holds_text |= with_text > 0;
        if holds_text && self.node.position_type != PositionType::Absolute {
            self.loosen(parent, zoom);
        }
        holds_text
    }

    /// A picture such as a card or a graph, whose lettering has its place and keeps its size.
    fn is_drawing(&self) -> bool {
        let is_placed = |child: &El| child.node.position_type == PositionType::Absolute;
        match (self.node.width, self.node.height) {
            _ if self.is_zoomed => true,
            (Val::Px(width), Val::Px(_)) => {
                width <= WIDEST_CARD
                    || (self.children.len() > 1 && self.children.iter().all(is_placed))
            }
            _ => false,
        }
    }

    fn as_parent(&self) -> Parent {
        let is_filled = self.children.iter().any(|it| it.node.flex_grow > 0.0)
            || matches!(self.node.height, Val::Px(_));
        match self.node.flex_direction {
            FlexDirection::Row if is_filled => Parent::FilledRow,
            FlexDirection::Row => Parent::Row,
            _ => Parent::Column,
        }
    }

    fn loosen(&mut self, parent: Parent, zoom: f32) {
        let is_list = self
            .children
            .first()
            .is_some_and(|it| it.scrolling.is_some());
        let node = &mut *self.node;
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
            if width <= NARROWEST_TO_WIDEN || (parent == Parent::FilledRow && width > WIDEST_LABEL)
            {
                return;
            }
            node.min_width = px(width);
            // A cell has some room to spare, and its neighbours need theirs.
            let share = if width > WIDEST_LABEL { 1.0 } else { 0.4 };
            node.width = px(width * (1.0 + share * (zoom - 1.0)));
        }
        match (&self.body, parent) {
            (_, Parent::Column) if node.max_width == Val::Auto && !is_list => {
                node.max_width = percent(100)
            }
            (_, Parent::Column) => {}
            // Bevy would measure text at its least width, so this takes that limit away instead.
            (Body::Text(text), _) => {
                node.flex_shrink = 1.0;
                if !text.wraps {
                    node.overflow.x = OverflowAxis::Hidden;
                }
            }
            _ => {
                node.flex_shrink = 1.0;
                if node.min_width == Val::Auto {
                    node.min_width = px(0);
                }
            }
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
