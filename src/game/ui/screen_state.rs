//! Each screen and dialog is an entity, and what it remembers is in that entity's components.

use super::view::Ui;
use bevy::prelude::*;
use shell::{Dialog, Screen};

#[derive(Component, Clone, Copy, PartialEq)]
pub enum StateOf {
    Screen(Screen),
    Dialog(Dialog),
}

impl From<Screen> for StateOf {
    fn from(screen: Screen) -> StateOf {
        StateOf::Screen(screen)
    }
}

impl From<Dialog> for StateOf {
    fn from(dialog: Dialog) -> StateOf {
        StateOf::Dialog(dialog)
    }
}

impl StateOf {
    fn entity(self, world: &mut World) -> EntityWorldMut<'_> {
        let mut screens = world.query::<(Entity, &StateOf)>();
        match screens.iter(world).find(|screen| *screen.1 == self) {
            Some((entity, _)) => world.entity_mut(entity),
            None => world.spawn(self),
        }
    }
}

pub trait AddScreenState {
    /// It is kept from one visit to the next.
    fn add_state(&mut self, of: impl Into<StateOf>, first: impl Component) -> &mut Self;

    /// It is reset when the screen is left, which also stops its jobs.
    fn add_visit_state<C: Component + Default>(&mut self, of: Screen) -> &mut Self;
}

impl AddScreenState for App {
    fn add_state(&mut self, of: impl Into<StateOf>, first: impl Component) -> &mut App {
        of.into().entity(self.world_mut()).insert(first);
        self
    }

    fn add_visit_state<C: Component + Default>(&mut self, of: Screen) -> &mut App {
        let reset = move |mut commands: Commands| commands.put_on(of, C::default());
        self.add_state(of, C::default())
            .add_systems(OnExit(of), reset)
    }
}

pub trait ScreenCommands {
    fn put_on(&mut self, screen: impl Into<StateOf>, state: impl Component);

    fn take_off<C: Component>(&mut self, screen: Screen);
}

impl ScreenCommands for Commands<'_, '_> {
    fn put_on(&mut self, screen: impl Into<StateOf>, state: impl Component) {
        let screen = screen.into();
        self.queue(move |world: &mut World| _ = screen.entity(world).insert(state));
    }

    fn take_off<C: Component>(&mut self, screen: Screen) {
        self.queue(move |world: &mut World| _ = StateOf::from(screen).entity(world).remove::<C>());
    }
}

impl<'w> Ui<'w> {
    /// The component that one screen has.
    pub fn state<C: Component>(&self) -> &'w C {
        let holders = self.world.try_query_filtered::<Entity, With<C>>();
        let holder = holders.and_then(|mut holders| holders.single(self.world).ok());
        holder
            .and_then(|holder| self.component(holder))
            .expect("a screen is given its state before it is shown")
    }
}
