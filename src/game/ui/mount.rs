//! Makes entities match a tree of elements, touching only what changed.

use super::control::{Control, ControlKind};
use super::element::El;
use super::media::Media;
use super::parts::{Barrier, Body, Cut, Lettering, Paint, Picture, Scrolling, Typeface};
use super::{flipbook::Flipbook, fonts::Fonts};
use bevy::input_focus::tab_navigation::{TabGroup, TabIndex};
use bevy::picking::hover::Hovered;
use bevy::prelude::*;
use bevy::text::{EditableText, LineHeight, TextCursorStyle, TextEdit};
use bevy::ui::InteractionDisabled;
use bevy::ui_widgets::{self, ScrollArea};
use shell::ToColor;
use shell::{Clock, Look};
use std::mem::{discriminant, take};
use std::time::Duration;

/// A longer paste is refused before it is laid out.
const MOST_CHARACTERS_EDITED: usize = 1000;

/// An element as it was last drawn, with the entities of its children.
#[derive(Default)]
pub struct Mounted {
    element: El,
    children: Vec<(Entity, Mounted)>,
}

pub struct Mounter<'a> {
    pub world: &'a mut World,
    pub has_changed_anything: bool,
    media: &'a mut Media,
    /// Fonts and textures are not part of an element, so with new ones every body is set again.
    restyled: bool,
}

impl Mounter<'_> {
    pub fn with<T>(world: &mut World, restyled: bool, work: impl FnOnce(&mut Mounter) -> T) -> T {
        let mut media = take(world.resource_mut::<Media>().bypass_change_detection());
        let result = work(&mut Mounter {
            world,
            has_changed_anything: restyled,
            media: &mut media,
            restyled,
        });
        *world.resource_mut::<Media>().bypass_change_detection() = media;
        result
    }

    pub fn update(&mut self, entity: Entity, mut element: El, before: Mounted) -> Mounted {
        let old = &before.element;
        let has_new_ink =
            (old.paint.colour, old.paint.shadow) != (element.paint.colour, element.paint.shadow);
        if self.restyled
            || has_new_ink
            || old.body != element.body
            || matches!(old.body, Body::Field(_))
        {
            self.set_body(entity, &element);
        }
        if old.node != element.node {
            self.changing(entity).insert((*element.node).clone());
        }
        if old.paint != element.paint {
            set_colours(&mut self.changing(entity), &element.paint, &old.paint);
        }
        self.finish(entity, &mut element, before)
    }

    /// Gives a new entity most of its components at once, which is several times as quick.
    fn spawn(&mut self, parent: Entity, mut element: El) -> (Entity, Mounted) {
        let paint = &element.paint;
        let frame = (
            (*element.node).clone(),
            BackgroundColor(paint.fill.unwrap_or(Color::NONE)),
            BorderColor::all(paint.border.unwrap_or(Color::NONE)),
            ZIndex(paint.z),
            ChildOf(parent),
        );
        self.has_changed_anything = true;
        let entity = match &element.body {
            Body::Nothing => self.world.spawn(frame).id(),
            Body::Field(text) => {
                let entity = self.world.spawn(frame).id();
                self.set_field(entity, text, paint.colour);
                entity
            }
            Body::Text(text) => {
                let body = (Text::new(&text.text), self.type_setting(text, paint.colour));
                self.world.spawn((frame, body)).id()
            }
            Body::Image(picture) => {
                let image = self.image(picture, paint.colour);
                let began = self.world.resource::<Clock>().now;
                let mut entity = self.world.spawn((frame, image));
                if picture.cut == Cut::Frames {
                    entity.insert(Flipbook {
                        sheet: picture.blob.clone(),
                        began,
                    });
                }
                entity.id()
            }
        };
        let mounted = self.finish(entity, &mut element, Mounted::default());
        (entity, mounted)
    }

    /// Sets the parts that most boxes lack, and then the children.
    fn finish(&mut self, entity: Entity, element: &mut El, before: Mounted) -> Mounted {
        let old = &before.element;
        if (&old.paint.gradient, old.paint.shadow)
            != (&element.paint.gradient, element.paint.shadow)
        {
            set_effects(&mut self.changing(entity), element);
        }
        if old.body.enlarged() != element.body.enlarged() {
            set(&mut self.changing(entity), element.body.enlarged());
        }
        if old.target != element.target {
            set(&mut self.changing(entity), element.target);
        }
        if old.spoken != element.spoken {
            set(&mut self.changing(entity), element.spoken.clone());
        }
        if old.shades != element.shades {
            set(
                &mut self.changing(entity),
                element.shades.as_deref().cloned(),
            );
        }
        if old.barrier != element.barrier || old.scrolling != element.scrolling {
            set_barrier_and_scrolling(&mut self.changing(entity), element);
        }
        if old.control.is_some() || element.control.is_some() {
            set_control(&mut self.changing(entity), element.control.as_deref());
        }
        let children = self.update_children(entity, take(&mut element.children), before.children);
        Mounted {
            element: take(element),
            children,
        }
    }

    fn update_children(
        &mut self,
        parent: Entity,
        wanted: Vec<El>,
        before: Vec<(Entity, Mounted)>,
    ) -> Vec<(Entity, Mounted)> {
        let mut spare: Vec<_> = before.into_iter().map(Some).collect();
        let mut children = Vec::with_capacity(wanted.len());
        for child in wanted {
            let is_twin = |old: &mut (Entity, Mounted)| can_become(&old.1.element, &child);
            children.push(
                match spare.iter_mut().find_map(|old| old.take_if(is_twin)) {
                    Some((entity, twin)) => (entity, self.update(entity, child, twin)),
                    None => self.spawn(parent, child),
                },
            );
        }
        for (gone, _) in spare.into_iter().flatten() {
            self.changing(gone).despawn();
        }
        let order = || children.iter().map(|child| child.0);
        let present = self
            .world
            .get::<Children>(parent)
            .filter(|_| children.len() > 1);
        if present.is_some_and(|present| !present.iter().eq(order())) {
            self.changing(parent)
                .replace_children(&order().collect::<Vec<_>>());
        }
        children
    }

    fn changing(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.has_changed_anything = true;
        self.world.entity_mut(entity)
    }

    fn set_body(&mut self, entity: Entity, element: &El) {
        match &element.body {
            Body::Nothing => {}
            Body::Image(picture) => {
                let image = self.image(picture, element.paint.colour);
                self.changing(entity).insert(image);
            }
            Body::Text(text) => {
                let setting = self.type_setting(text, element.paint.colour);
                self.changing(entity)
                    .insert((Text::new(&text.text), setting));
            }
            Body::Field(text) => self.set_field(entity, text, element.paint.colour),
        }
    }

    fn image(&mut self, picture: &Picture, colour: Color) -> ImageNode {
        self.media
            .node(picture, &mut self.world.resource_mut())
            .with_color(colour)
    }

    fn type_setting(&self, text: &Lettering, colour: Color) -> impl Bundle + use<> {
        let line_break = if text.wraps {
            LineBreak::WordOrCharacter
        } else {
            LineBreak::NoWrap
        };
        let leading = match text.typeface {
            Typeface::Ranks => 1.0,
            Typeface::Text | Typeface::Bold => 1.3,
        };
        (
            TextFont::from_font_size(text.size)
                .with_font(self.world.resource::<Fonts>().of(text.typeface)),
            TextLayout::new(text.justify, line_break),
            LineHeight::RelativeToFont(leading),
            TextColor(colour),
        )
    }

    fn set_field(&mut self, entity: Entity, text: &Lettering, colour: Color) {
        let setting = self.type_setting(text, colour);
        let colours = &self.world.resource::<Look>().theme.colours;
        let caret = TextCursorStyle {
            color: colours.accent.color(),
            selection_color: colours.button.color(),
            unfocused_selection_color: Color::NONE,
            selected_text_color: None,
        };
        let mut entity = self.changing(entity);
        entity.insert((setting, caret)).insert_if_new(EditableText {
            max_characters: Some(MOST_CHARACTERS_EDITED),
            // The window sleeps while the player thinks, so a caret that blinked could stay off.
            cursor_blink_period: Duration::MAX,
            cursor_width: 0.1,
            ..default()
        });
        if let Some(mut field) = entity.get_mut::<EditableText>()
            && field.value() != text.text.as_str()
        {
            field.editor_mut().set_text(&text.text);
            field.queue_edit(TextEdit::TextEnd(false));
        }
    }
}

fn can_become(old: &El, new: &El) -> bool {
    old.key == new.key
        && discriminant(&old.body) == discriminant(&new.body)
        && old.target.is_some() == new.target.is_some()
        // A scroll bar hides itself, and an area keeps its position.
 && old.scrolling.is_some() == new.scrolling.is_some()
}

fn set_colours(entity: &mut EntityWorldMut, paint: &Paint, old: &Paint) {
    entity.insert((
        BackgroundColor(paint.fill.unwrap_or(Color::NONE)),
        BorderColor::all(paint.border.unwrap_or(Color::NONE)),
    ));
    // The height of a layer or of a card on the table is not its element's to set.
    if paint.z != old.z {
        entity.insert(ZIndex(paint.z));
    }
}

fn set_effects(entity: &mut EntityWorldMut, element: &El) {
    let Paint {
        gradient, shadow, ..
    } = &element.paint;
    set(
        entity,
        gradient.clone().map(|it| BackgroundGradient(vec![it])),
    );
    if matches!(element.body, Body::Text(_)) {
        let text_shadow = shadow.map(|it| TextShadow {
            offset: Vec2::new(0.0, it.drop),
            color: it.colour,
        });
        set(entity, text_shadow);
    } else {
        let spread = |drop: f32| px(drop.min(1.0));
        let box_shadow = shadow
            .map(|it| BoxShadow::new(it.colour, px(0), px(it.drop), spread(it.drop), px(it.blur)));
        set(entity, box_shadow);
    }
}

fn set_barrier_and_scrolling(entity: &mut EntityWorldMut, element: &El) {
    let is_modal = element.barrier == Some(Barrier::Modal);
    let is_area = matches!(element.scrolling, Some(Scrolling::Area { .. }));
    set(entity, element.barrier);
    set(entity, is_modal.then(TabGroup::modal));
    set(entity, element.scrolling);
    set(entity, is_area.then_some(ScrollArea));
    let stops_the_pointer = element.barrier.is_some() || element.scrolling.is_some();
    set(entity, stops_the_pointer.then(Pickable::default));
}

fn set_control(entity: &mut EntityWorldMut, control: Option<&Control>) {
    let Some(control) = control else {
        entity.remove::<(
            Control,
            Pickable,
            Hovered,
            TabIndex,
            ui_widgets::Button,
            InteractionDisabled,
        )>();
        return;
    };
    match entity.get_mut::<Control>() {
        Some(mut present) => present.clone_from(control),
        None if matches!(control.kind, ControlKind::Button) => {
            let widget = (ui_widgets::Button, Hovered::default(), TabIndex(0));
            entity.insert((control.clone(), Pickable::default(), widget));
        }
        None => _ = entity.insert((control.clone(), Pickable::default(), TabIndex(0))),
    }
    if let Some(mut index) = entity.get_mut::<TabIndex>() {
        index.0 = if control.takes_focus() { 0 } else { -1 };
    }
    if entity.contains::<InteractionDisabled>() == control.enabled {
        set(entity, (!control.enabled).then_some(InteractionDisabled));
    }
}

fn set<C: Component>(entity: &mut EntityWorldMut, component: Option<C>) {
    match component {
        Some(component) => _ = entity.insert(component),
        None if entity.contains::<C>() => _ = entity.remove::<C>(),
        None => {}
    }
}
