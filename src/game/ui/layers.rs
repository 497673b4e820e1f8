//! Where views go: each has a box of its own that covers the window, on a layer.

use super::element::{El, row};
use super::view::{Ui, View};
use bevy::{input_focus::tab_navigation::TabGroup, prelude::*};
use shell::{Dialog, OpenDialog, Screen};

pub fn plugin(app: &mut App) {
    let root = (
        Name::new("screen"),
        ScreenRoot,
        TabGroup::new(0),
        whole_window(),
    );
    app.world_mut().spawn(root);
    app.add_systems(Startup, sort_layers);
}

/// The parent of every layer.
#[derive(Component)]
pub struct ScreenRoot;

/// Higher layers are drawn over lower ones, and are read out and tabbed to later.
#[derive(Clone, Copy)]
pub struct Layer(pub i32);

impl Layer {
    /// A screen of several views numbers them from here.
    pub const PAGE: Layer = Layer(0);
    const DIALOG: Layer = Layer(100);
    pub(super) const NOTICES: Layer = Layer(200);
    pub(super) const TOOLTIP: Layer = Layer(300);
}

/// A view returns an element, an optional one, or a list of them.
pub trait AddViews {
    /// A view that is there on every screen.
    fn add_view<V: IntoIterator<Item = El>>(
        &mut self,
        layer: Layer,
        view: impl Fn(&Ui) -> V + Send + Sync + 'static,
    ) -> &mut Self;

    fn add_screen_view<V: IntoIterator<Item = El> + 'static>(
        &mut self,
        screen: Screen,
        layer: Layer,
        view: fn(&Ui) -> V,
    ) -> &mut Self {
        self.add_view(layer, move |ui| {
            let is_up = *ui.get::<State<Screen>>() == screen;
            is_up.then(|| view(ui)).into_iter().flatten()
        })
    }

    /// A screen that is one view.
    fn add_screen(&mut self, screen: Screen, view: fn(&Ui) -> El) -> &mut Self {
        self.add_screen_view(screen, Layer::PAGE, view)
    }

    fn add_dialog(&mut self, dialog: Dialog, view: fn(&Ui) -> El) -> &mut Self {
        self.add_view(Layer::DIALOG, move |ui| {
            (ui.get::<OpenDialog>().0 == Some(dialog)).then(|| view(ui))
        })
    }
}

impl AddViews for App {
    fn add_view<V: IntoIterator<Item = El>>(
        &mut self,
        layer: Layer,
        view: impl Fn(&Ui) -> V + Send + Sync + 'static,
    ) -> &mut App {
        let view = View::new(move |ui, _| row().cover().children(view(ui)));
        spawn_layer(self, layer, view);
        self
    }
}

/// Also for a layer whose children are spawned by systems, such as the cards on the table.
pub fn spawn_layer(app: &mut App, layer: Layer, contents: impl Bundle) {
    let world = app.world_mut();
    let mut roots = world.query_filtered::<Entity, With<ScreenRoot>>();
    let root = roots.single(world).expect("the plugin has spawned it");
    world.spawn((whole_window(), ZIndex(layer.0), ChildOf(root), contents));
}

fn whole_window() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        ..default()
    }
}

/// The order of the children is the order of reading.
fn sort_layers(mut layers: Single<&mut Children, With<ScreenRoot>>, heights: Query<&ZIndex>) {
    layers.sort_by_key(|&layer| heights.get(layer).map_or(0, |height| height.0));
}
