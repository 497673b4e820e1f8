//! Which controls the player can get at: those on screen, and not beneath a dialog.

use super::control::Control;
use super::layers::ScreenRoot;
use super::parts::Barrier;
use bevy::{ecs::system::SystemParam, prelude::*};

#[derive(SystemParam)]
pub struct Reach<'w, 's> {
    roots: Query<'w, 's, Entity, With<ScreenRoot>>,
    children: Query<'w, 's, &'static Children>,
    barriers: Query<'w, 's, &'static Barrier>,
    controls: Query<'w, 's, &'static Control>,
    boxes: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
}

impl Reach<'_, '_> {
    /// In reading order, which puts the uppermost layer last.
    pub fn controls(&self) -> Vec<(Entity, &Control)> {
        let mut found = Vec::new();
        for root in &self.roots {
            for entity in self.children.iter_descendants_depth_first(root) {
                if self.barriers.get(entity) == Ok(&Barrier::Modal) {
                    found.clear();
                }
                found.extend(self.controls.get(entity).map(|control| (entity, control)));
            }
        }
        found
    }

    /// In physical pixels.
    pub fn area(&self, entity: Entity) -> Rect {
        self.boxes
            .get(entity)
            .map_or(Rect::EMPTY, |(node, transform)| {
                Rect::from_center_size(transform.translation, node.size)
            })
    }
}
