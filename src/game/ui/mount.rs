//! Makes the entities match a tree of elements, touching only what changed.

use super::element::{Barrier, Content, El, Typeface};
use super::{Canvas, Control, Stale, Ui, media::Media, motion::Motion};
use crate::content::Blob;
use crate::game::{GameScene, clock::Clock, look::Look, mods::Loaded};
use bevy::{prelude::*, text::LineHeight};
use std::mem::{discriminant, take};

pub fn plugin(app: &mut App) {
    app.init_resource::<Media>()
        .add_systems(Update, redraw.in_set(GameScene::Layout));
}

#[derive(Component)]
pub struct ScreenRoot;

/// An element as it was last drawn, without its children.
pub struct Mounted {
    entity: Entity,
    element: El,
    children: Vec<Mounted>,
}

struct Mounter<'a> {
    world: &'a mut World,
    media: &'a mut Media,
    fonts: [Handle<Font>; 3],
    /// Fonts are not part of an element, so a new look has all text set again.
    restyled: bool,
    resized: bool,
}

pub fn redraw(world: &mut World, mut root: Local<Option<Mounted>>) {
    if !take(&mut world.resource_mut::<Stale>().0) {
        return;
    }
    let tree = crate::game::screens::view(&Ui::new(world));
    world.resource_scope(|world, mut media: Mut<Media>| {
        let fonts = world.resource::<Look>().theme.fonts.clone();
        let fonts = [
            (fonts.text, "text"),
            (fonts.bold, "bold"),
            (fonts.ranks, "ranks"),
        ]
        .map(|(font, name)| {
            let blob = font
                .blob()
                .cloned()
                .or_else(|| Blob::builtin(&format!("fonts/{name}.ttf")));
            blob.map(|blob| media.font(&blob, &mut world.resource_mut()))
                .unwrap_or_default()
        });
        let width = world
            .query::<&Window>()
            .iter(world)
            .map(Window::physical_width)
            .max()
            .unwrap_or(0);
        let restyled = media.suit(width) || world.is_resource_changed::<Look>();
        let resized = world.is_resource_changed::<Canvas>();
        let mounted = Mounter {
            world,
            media: &mut media,
            fonts,
            restyled,
            resized,
        }
        .mount(tree, root.take());
        world
            .entity_mut(root.insert(mounted).entity)
            .insert_if_new(ScreenRoot);
        if world.is_resource_changed::<Loaded>() {
            media.forget_unused_images();
        }
    });
    world.resource::<Clock>().stay_awake();
}

impl Mounter<'_> {
    fn mount(&mut self, mut element: El, before: Option<Mounted>) -> Mounted {
        let (entity, old, old_children) = match before {
            Some(Mounted {
                entity,
                element,
                children,
            }) => (entity, Some(element), children),
            None => (self.world.spawn(Node::default()).id(), None, Vec::new()),
        };
        self.draw(entity, &mut element, old.as_ref());

        let old_order: Vec<Entity> = old_children.iter().map(|child| child.entity).collect();
        let mut spare: Vec<Option<Mounted>> = old_children.into_iter().map(Some).collect();
        let mut children = Vec::new();
        for child in take(&mut element.children) {
            let is_twin = |old: &&mut Option<Mounted>| {
                old.as_ref()
                    .is_some_and(|old| can_become(&old.element, &child))
            };
            let twin = spare.iter_mut().find(is_twin).and_then(Option::take);
            children.push(self.mount(child, twin));
        }
        for gone in spare.into_iter().flatten() {
            self.world.despawn(gone.entity);
        }
        let order: Vec<Entity> = children.iter().map(|child| child.entity).collect();
        if order != old_order {
            self.world.entity_mut(entity).replace_children(&order);
        }
        Mounted {
            entity,
            element,
            children,
        }
    }

    fn draw(&mut self, entity: Entity, element: &mut El, old: Option<&El>) {
        if old.is_none_or(|old| {
            old.content != element.content
                || (old.paint.colour, old.paint.shadow)
                    != (element.paint.colour, element.paint.shadow)
        }) || self.restyled
        {
            self.draw_content(entity, element);
        }
        let now = self.world.resource::<Clock>().now;
        let mut entity = self.world.entity_mut(entity);
        if old.is_none_or(|old| old.node != element.node) {
            entity.insert((*element.node).clone());
        }
        if old.is_none_or(|old| old.paint != element.paint) {
            let paint = &element.paint;
            let boxed = paint
                .shadow
                .filter(|_| !matches!(element.content, Content::Text(_)));
            entity.insert((
                BackgroundColor(paint.fill.unwrap_or(Color::NONE)),
                BorderColor::all(paint.border.unwrap_or(Color::NONE)),
                ZIndex(paint.z),
            ));
            set(
                &mut entity,
                paint
                    .gradient
                    .clone()
                    .map(|gradient| BackgroundGradient(vec![gradient])),
            );
            set(
                &mut entity,
                boxed.map(|(colour, drop, blur)| {
                    BoxShadow::new(colour, px(0), px(drop), px(drop.min(1.0)), px(blur))
                }),
            );
            set(
                &mut entity,
                paint
                    .outline
                    .map(|colour| Outline::new(px(3), px(2), colour)),
            );
        }
        if let Some(path) = element.path.filter(|path| {
            old.and_then(|old| old.path)
                .is_none_or(|old| (old.to, old.width) != (path.to, path.width))
        }) {
            let motion = Motion::along(path, entity.get(), self.resized, now);
            entity.insert(motion);
        }
        if old.is_none_or(|old| old.barrier != element.barrier) {
            set::<Barrier>(&mut entity, element.barrier);
        }
        if old.is_none_or(|old| old.spoken != element.spoken) {
            set(&mut entity, element.spoken.clone());
        }
        set::<Control>(&mut entity, element.control.take());
    }

    fn draw_content(&mut self, entity: Entity, element: &El) {
        let colour = element.paint.colour;
        match &element.content {
            Content::Nothing => {}
            Content::Image(blob) => {
                let image = self.media.image(blob, &mut self.world.resource_mut());
                self.world.entity_mut(entity).insert(ImageNode {
                    image,
                    color: colour,
                    image_mode: NodeImageMode::Stretch,
                    ..default()
                });
            }
            Content::Text(text) => {
                let font = TextFont::from_font_size(text.size)
                    .with_font(self.fonts[text.typeface as usize].clone());
                let layout = TextLayout::new(
                    text.justify,
                    if text.wraps {
                        LineBreak::WordOrCharacter
                    } else {
                        LineBreak::NoWrap
                    },
                );
                let leading = LineHeight::RelativeToFont(if text.typeface == Typeface::Ranks {
                    1.0
                } else {
                    1.3
                });
                let mut entity = self.world.entity_mut(entity);
                entity.insert((
                    Text::new(&text.text),
                    font,
                    layout,
                    leading,
                    TextColor(colour),
                ));
                set(
                    &mut entity,
                    element.paint.shadow.map(|(color, drop, _)| TextShadow {
                        offset: Vec2::new(0.0, drop),
                        color,
                    }),
                );
            }
        }
    }
}

fn can_become(old: &El, new: &El) -> bool {
    old.key == new.key
        && discriminant(&old.content) == discriminant(&new.content)
        && old.path.is_some() == new.path.is_some()
}

fn set<C: Component>(entity: &mut EntityWorldMut, component: Option<C>) {
    match component {
        Some(component) => drop(entity.insert(component)),
        None if entity.contains::<C>() => drop(entity.remove::<C>()),
        None => {}
    }
}
