//! What screen readers get, through AccessKit.
//!
//! Bevy's own tree has no plain text, no order, no fields and no notion of a dialog, so this one
//! takes its place.

use super::control::{Control, ControlKind, PressControl, ReadInput};
use super::focus::RememberedFocus;
use super::layers::ScreenRoot;
use super::parts::{Barrier, Spoken};
use super::reach::Reach;
use accesskit::{Action, Live, NodeId, Role, TreeId, TreeUpdate};
use bevy::a11y::{
    AccessibilityRequested, AccessibilitySystems, ActionRequest, ManageAccessibilityUpdates,
};
use bevy::ecs::system::{NonSendMarker, SystemParam};
use bevy::winit::accessibility::{ACCESS_KIT_ADAPTERS, WinitActionRequestHandlers};
use bevy::{input_focus::InputFocus, prelude::*, window::PrimaryWindow};
use shell::{Clock, Waker};
use std::{sync::atomic::Ordering, time::Duration};

const POLL: Duration = Duration::from_millis(100);
/// A box that has shrunk below this is gone.
const SMALLEST_SCALE: f32 = 0.01;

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
    app.add_message::<ActionRequest>()
        .add_systems(Update, obey.in_set(ReadInput))
        .add_systems(PostUpdate, systems.after(AccessibilitySystems::Update));
}

/// A reader's arrival and its requests do not wake a sleeping window by themselves.
fn wake_for_readers(
    arrived: Res<AccessibilityRequested>,
    queues: Res<WinitActionRequestHandlers>,
    waker: Res<Waker>,
) {
    let arrived = arrived.clone();
    let queues: Vec<_> = queues.values().cloned().collect();
    let waker = waker.clone();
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

fn obey(
    mut requests: MessageReader<ActionRequest>,
    reach: Reach,
    mut presses: MessageWriter<PressControl>,
    mut remembered: ResMut<RememberedFocus>,
) {
    for request in requests.read() {
        let mut controls = reach.controls().into_iter();
        let target = controls.find(|(entity, _)| node_id(*entity) == request.target_node);
        match (request.action, target) {
            (Action::Click, Some((entity, _))) => _ = presses.write(PressControl(entity)),
            (Action::Focus, Some((_, control))) => remembered.0 = Some(control.id.clone()),
            _ => {}
        }
    }
}

fn publish(tree: ReaderTree, _adapters_live_on_the_main_thread: NonSendMarker) {
    ACCESS_KIT_ADAPTERS.with_borrow_mut(|adapters| {
        for adapter in adapters.values_mut() {
            adapter.update_if_active(|| tree.build());
        }
    });
}

fn node_id(entity: Entity) -> NodeId {
    NodeId(entity.to_bits())
}

#[derive(bevy::ecs::query::QueryData)]
struct Element {
    transform: &'static UiTransform,
    barrier: Option<&'static Barrier>,
    control: Option<&'static Control>,
    spoken: Option<&'static Spoken>,
    text: Option<&'static Text>,
    children: Option<&'static Children>,
}

#[derive(SystemParam)]
pub struct ReaderTree<'w, 's> {
    windows: Query<'w, 's, (Entity, &'static Window), With<PrimaryWindow>>,
    roots: Query<'w, 's, Entity, With<ScreenRoot>>,
    elements: Query<'w, 's, Element>,
    reach: Reach<'w, 's>,
    focus: Res<'w, InputFocus>,
}

impl ReaderTree<'_, '_> {
    /// The window, then its controls and text in reading order.
    pub fn build(&self) -> TreeUpdate {
        let mut root = accesskit::Node::new(Role::Window);
        let mut root_id = NodeId(0);
        if let Ok((entity, window)) = self.windows.single() {
            root_id = node_id(entity);
            root.set_label(window.title.as_str());
        }
        let mut nodes = Vec::new();
        for screen in &self.roots {
            self.read(screen, &mut nodes);
        }
        let ids: Vec<NodeId> = nodes.iter().map(|(id, _)| *id).collect();
        let focus = self.focus.get().map(node_id).filter(|id| ids.contains(id));
        root.set_children(ids);
        nodes.insert(0, (root_id, root));
        TreeUpdate {
            nodes,
            tree: None,
            tree_id: TreeId::ROOT,
            focus: focus.unwrap_or(root_id),
        }
    }

    fn read(&self, entity: Entity, nodes: &mut Vec<(NodeId, accesskit::Node)>) {
        let Ok(element) = self.elements.get(entity) else {
            return;
        };
        if element.transform.scale.y < SMALLEST_SCALE {
            return;
        }
        if element.barrier == Some(&Barrier::Modal) {
            nodes.clear();
        }
        let control = element
            .control
            .filter(|it| it.intent.is_some() || it.is_field());
        let mut node = match (control, element.spoken, element.text) {
            (Some(control), ..) => control_node(control),
            (_, Some(spoken), _) if spoken.words.is_empty() => return,
            (_, Some(spoken), _) => text_node(&spoken.words, spoken.is_news),
            (.., Some(text)) if !text.is_empty() => text_node(text, false),
            _ => {
                for &child in element.children.into_iter().flatten() {
                    self.read(child, nodes);
                }
                return;
            }
        };
        let Rect { min, max } = self.reach.area(entity);
        node.set_bounds(accesskit::Rect::new(
            min.x.into(),
            min.y.into(),
            max.x.into(),
            max.y.into(),
        ));
        nodes.push((node_id(entity), node));
    }
}

fn control_node(control: &Control) -> accesskit::Node {
    let mut node = accesskit::Node::new(Role::Button);
    node.set_label(control.label.as_str());
    if let ControlKind::Field { text, .. } = &control.kind {
        node.set_role(Role::TextInput);
        node.set_value(text.as_str());
    }
    if let Some(is_on) = control.is_on {
        node.set_toggled(is_on.into());
    }
    if control.takes_focus() {
        node.add_action(Action::Focus);
    }
    if !control.enabled {
        node.set_disabled();
    } else if control.intent.is_some() {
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
