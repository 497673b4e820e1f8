//! What screen readers get, through AccessKit.
//!
//! Bevy's own tree has no plain text, no order and no notion of a dialog, so this one takes its place.

use super::{Control, Pointer, element::Barrier, mount::ScreenRoot};
use crate::game::clock::{Clock, Waker};
use accesskit::{Action, Live, NodeId, Role, TreeId, TreeUpdate};
use bevy::a11y::{
    AccessibilityRequested, AccessibilitySystems, ActionRequest, ManageAccessibilityUpdates,
};
use bevy::winit::accessibility::{ACCESS_KIT_ADAPTERS, WinitActionRequestHandlers};
use bevy::{prelude::*, window::PrimaryWindow};
use std::{sync::atomic::Ordering, time::Duration};

const POLL: Duration = Duration::from_millis(100);

pub fn plugin(app: &mut App) {
    app.world_mut()
        .resource_mut::<ManageAccessibilityUpdates>()
        .set(false);
    let has_window = |queues: Option<Res<WinitActionRequestHandlers>>| {
        queues.is_some_and(|queues| !queues.is_empty())
    };
    let systems = (
        wake_for_readers.run_if(has_window.and_then(run_once)),
        answer_soon,
        publish,
    );
    app.add_systems(PostUpdate, systems.after(AccessibilitySystems::Update));
}

/// Read in place of everything within the box.
#[derive(Component, Clone, PartialEq)]
pub struct Spoken {
    pub words: String,
    /// Read out unasked, when it appears or changes.
    pub is_news: bool,
}

/// A reader's arrival and its requests do not wake a sleeping window by themselves.
fn wake_for_readers(
    arrived: Res<AccessibilityRequested>,
    queues: Res<WinitActionRequestHandlers>,
    waker: Res<Waker>,
) {
    let (arrived, queues, waker) = (
        arrived.clone(),
        Vec::from_iter(queues.values().cloned()),
        waker.clone(),
    );
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(POLL);
            let asked = queues
                .iter()
                .any(|queue| queue.lock().is_ok_and(|queue| !queue.is_empty()));
            if arrived.swap(false, Ordering::SeqCst) || asked {
                waker.wake();
            }
        }
    });
}

/// Requests come in late in a frame, and are dealt with in the next.
fn answer_soon(mut requests: MessageReader<ActionRequest>, clock: Res<Clock>) {
    if requests.read().count() > 0 {
        clock.stay_awake();
    }
}

/// Takes the whole world so that it runs on the main thread, where the adapters live.
fn publish(world: &mut World) {
    ACCESS_KIT_ADAPTERS.with_borrow_mut(|adapters| {
        adapters
            .values_mut()
            .for_each(|adapter| adapter.update_if_active(|| reader_tree(world)));
    });
}

/// The window, then its controls and text in reading order.
pub fn reader_tree(world: &mut World) -> TreeUpdate {
    let (mut nodes, mut root, mut root_id) =
        (Vec::new(), accesskit::Node::new(Role::Window), NodeId(0));
    if let Ok((entity, window)) = world
        .query_filtered::<(Entity, &Window), With<PrimaryWindow>>()
        .single(world)
    {
        root_id = NodeId(entity.to_bits());
        root.set_label(window.title.as_str());
    }
    if let Ok(screen) = world
        .query_filtered::<Entity, With<ScreenRoot>>()
        .single(world)
    {
        read(world, screen, &mut nodes);
    }
    let focused = world.resource::<Pointer>().focused.as_ref();
    let has_focus = |entity: &Entity| {
        world
            .get::<Control>(*entity)
            .is_some_and(|control| Some(&control.id) == focused)
    };
    let focus = nodes
        .iter()
        .map(|node| node.0)
        .find(has_focus)
        .map_or(root_id, |entity| NodeId(entity.to_bits()));
    let nodes = Vec::from_iter(
        nodes
            .into_iter()
            .map(|(entity, node)| (NodeId(entity.to_bits()), node)),
    );
    root.set_children(Vec::from_iter(nodes.iter().map(|node| node.0)));
    TreeUpdate {
        nodes: [(root_id, root)].into_iter().chain(nodes).collect(),
        tree: None,
        tree_id: TreeId::ROOT,
        focus,
    }
}

fn read(world: &World, entity: Entity, nodes: &mut Vec<(Entity, accesskit::Node)>) {
    let element = world.entity(entity);
    if element
        .get::<UiTransform>()
        .is_some_and(|transform| transform.scale.y < 0.01)
    {
        return;
    }
    if element.get() == Some(&Barrier::Modal) {
        nodes.clear();
    }
    let control = element
        .get::<Control>()
        .filter(|control| control.press.is_some() || control.is_field());
    let mut node = match (control, element.get::<Spoken>(), element.get::<Text>()) {
        (Some(control), ..) => control_node(control),
        (_, Some(spoken), _) => text_node(&spoken.words, spoken.is_news),
        (.., Some(text)) if !text.is_empty() => text_node(text, false),
        _ => {
            return element
                .get::<Children>()
                .into_iter()
                .flatten()
                .for_each(|&child| read(world, child, nodes));
        }
    };
    if let Some((computed, transform)) = element
        .get::<ComputedNode>()
        .zip(element.get::<UiGlobalTransform>())
    {
        let Rect { min, max } = Rect::from_center_size(transform.translation, computed.size);
        node.set_bounds(accesskit::Rect::new(
            min.x.into(),
            min.y.into(),
            max.x.into(),
            max.y.into(),
        ));
    }
    nodes.push((entity, node));
}

fn control_node(control: &Control) -> accesskit::Node {
    let mut node = accesskit::Node::new(if control.is_field() {
        Role::TextInput
    } else {
        Role::Button
    });
    node.set_label(control.label.as_str());
    control
        .typed
        .iter()
        .for_each(|typed| node.set_value(typed.as_str()));
    control
        .is_on
        .iter()
        .for_each(|&is_on| node.set_toggled(is_on.into()));
    if control.takes_focus() {
        node.add_action(Action::Focus);
    }
    if !control.enabled {
        node.set_disabled();
    } else if control.press.is_some() {
        node.add_action(Action::Click);
    }
    node
}

fn text_node(words: &str, is_news: bool) -> accesskit::Node {
    let mut node = accesskit::Node::new(Role::Label);
    node.set_value(words);
    if is_news {
        node.set_live(Live::Polite);
    }
    node
}
