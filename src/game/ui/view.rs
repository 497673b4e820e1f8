//! Views, and how they come to be drawn again: [`Ui`] notes all that a view reads, and a view whose
//! inputs have changed is run again.

use super::budget::{self, MOST_FRAMES_LATE, ViewDeadline};
use super::canvas::Canvas;
use super::element::El;
use super::media::Media;
use super::mount::{Mounted, Mounter};
use bevy::{ecs::change_detection::Tick, prelude::*};
use content::theme::Colours;
use content::{Theme, Words};
use shell::{Clock, GameScene, Loaded, Look, Prefs};
use std::{cell::RefCell, cmp::Reverse};

pub fn plugin(app: &mut App) {
    app.add_plugins(budget::plugin)
        .configure_sets(Update, DrawViews.in_set(GameScene::Layout))
        .add_systems(Update, draw_views.in_set(DrawViews));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawViews;

type Draw = Box<dyn Fn(&Ui, Entity) -> El + Send + Sync>;

/// Makes an entity look as a function says. The function gets the entity, to read its components.
#[derive(Component)]
pub struct View {
    draw: Draw,
    /// `None` until it is first drawn.
    inputs: Option<Vec<Input>>,
    mounted: Mounted,
    frames_late: u8,
    times_drawn: u64,
}

impl View {
    pub fn new(draw: impl Fn(&Ui, Entity) -> El + Send + Sync + 'static) -> View {
        View {
            draw: Box::new(draw),
            inputs: None,
            mounted: Mounted::default(),
            frames_late: 0,
            times_drawn: 0,
        }
    }

    pub fn times_drawn(&self) -> u64 {
        self.times_drawn
    }

    fn is_out_of_date(&self, world: &World) -> bool {
        let has_changed = |input: &Input| (input.stamp)(world, input.entity) != input.seen;
        self.inputs
            .as_ref()
            .is_none_or(|inputs| inputs.iter().any(has_changed))
    }
}

/// A resource or component that a view read, and when it had last changed.
struct Input {
    stamp: fn(&World, Entity) -> Option<Tick>,
    entity: Entity,
    seen: Option<Tick>,
}

fn resource_stamp<R: Resource>(world: &World, _: Entity) -> Option<Tick> {
    Some(world.get_resource_change_ticks::<R>()?.changed)
}

fn component_stamp<C: Component>(world: &World, entity: Entity) -> Option<Tick> {
    Some(
        world
            .get_entity(entity)
            .ok()?
            .get_change_ticks::<C>()?
            .changed,
    )
}

/// What a view is drawn from. Every view follows its public fields.
pub struct Ui<'w> {
    pub size: Vec2,
    pub look: &'w Look,
    pub theme: &'w Theme,
    pub colours: &'w Colours,
    pub words: &'w Words,
    pub content: &'w Loaded,
    pub prefs: &'w Prefs,
    pub(super) world: &'w World,
    inputs: RefCell<Vec<Input>>,
}

impl<'w> Ui<'w> {
    fn new(world: &'w World) -> Self {
        let look: &Look = world.resource();
        Ui {
            size: world.resource::<Canvas>().0,
            look,
            theme: &look.theme,
            colours: &look.theme.colours,
            words: &look.words,
            content: world.resource(),
            prefs: world.resource(),
            world,
            inputs: default(),
        }
    }

    pub fn get<R: Resource>(&self) -> &'w R {
        self.depend_on(resource_stamp::<R>, Entity::PLACEHOLDER);
        self.world.resource()
    }

    pub fn component<C: Component>(&self, entity: Entity) -> Option<&'w C> {
        self.depend_on(component_stamp::<C>, entity);
        self.world.get(entity)
    }

    pub fn text_zoom(&self) -> f32 {
        f32::from(self.prefs.text_size) / 100.0
    }

    pub fn say(&self, key: &str) -> String {
        self.words.get(key)
    }

    fn depend_on(&self, stamp: fn(&World, Entity) -> Option<Tick>, entity: Entity) {
        let seen = stamp(self.world, entity);
        self.inputs.borrow_mut().push(Input {
            stamp,
            entity,
            seen,
        });
    }
}

fn draw_views(world: &mut World, views: &mut QueryState<(Entity, &View)>) {
    // The look is made anew whenever the content or the settings change.
    let restyled = world.is_resource_changed::<Look>() || world.is_resource_changed::<Media>();
    let redraws_all = restyled || world.is_resource_changed::<Canvas>();
    let mut due: Vec<(Entity, u8)> = views
        .iter(world)
        .filter(|(_, view)| redraws_all || view.is_out_of_date(world))
        .map(|(entity, view)| (entity, view.frames_late))
        .collect();
    due.sort_by_key(|&(_, frames_late)| Reverse(frames_late));

    let deadline = *world.resource::<ViewDeadline>();
    for (entity, frames_late) in due {
        let must_wait = !redraws_all && frames_late < MOST_FRAMES_LATE && deadline.has_passed();
        if !must_wait {
            draw_view(world, entity, restyled);
        } else if let Some(mut view) = world.get_mut::<View>(entity) {
            view.frames_late += 1;
            world.resource::<Clock>().stay_awake();
        }
    }
}

fn draw_view(world: &mut World, entity: Entity, restyled: bool) -> Option<()> {
    let ui = Ui::new(world);
    let mut element = (world.get::<View>(entity)?.draw)(&ui, entity);
    if ui.text_zoom() > 1.0 {
        element.enlarge_text(ui.text_zoom());
    }
    let inputs = ui.inputs.take();
    let mut view = world.get_mut::<View>(entity)?;
    view.inputs = Some(inputs);
    view.frames_late = 0;
    view.times_drawn += 1;
    let before = std::mem::take(&mut view.mounted);
    let mounted = Mounter::with(world, restyled, |mounter| {
        let mounted = mounter.update(entity, element, before);
        if mounter.has_changed_anything {
            mounter.world.resource::<Clock>().stay_awake();
        }
        mounted
    });
    world.get_mut::<View>(entity)?.mounted = mounted;
    Some(())
}
