//! The entries that screens add to the title menu.

use bevy::prelude::*;
use ui::Intent;

pub struct MenuEntry {
    /// The key of its label, and its id.
    pub key: &'static str,
    pub icon: &'static str,
    pub intent: Intent,
    /// Lower ones come first. One below zero is a game, and gets a large button.
    pub order: i32,
}

/// The buttons of the title screen, below those that play Dou Dizhu.
#[derive(Resource, Default)]
pub struct Menu(pub Vec<MenuEntry>);

pub trait AddMenuEntry {
    fn add_menu_entry(
        &mut self,
        order: i32,
        key: &'static str,
        icon: &'static str,
        intent: impl Into<Intent>,
    ) -> &mut Self;
}

impl AddMenuEntry for App {
    fn add_menu_entry(
        &mut self,
        order: i32,
        key: &'static str,
        icon: &'static str,
        intent: impl Into<Intent>,
    ) -> &mut App {
        let entries = &mut self.world_mut().resource_mut::<Menu>().into_inner().0;
        entries.push(MenuEntry {
            key,
            icon,
            intent: intent.into(),
            order,
        });
        entries.sort_by_key(|entry| entry.order);
        self
    }
}
