//! Each card is an entity. One that the viewer has not been shown has no face.

use super::controls::act;
use super::seats::{cards_at, faces, pot_at, veil};
use super::view::{ZjhView, is_on_screen};
use crate::connection::Table;
use crate::events::RoundBegan;
use bevy::prelude::*;
use rules::zjh::Action;
use shell::GameScene;
use ui::Layer;
use ui::{CARD_HEIGHT, Control, DrawViews, El, Face, Pose, Ui, View, row, spawn_layer};

const CARDS: Layer = Layer(4);

pub fn plugin(app: &mut App) {
    spawn_layer(app, CARDS, (Name::new("Zha Jin Hua cards"), CardLayer));
    let turn_over = turn_over.run_if(resource_exists_and_changed::<ZjhView>);
    app.add_observer(deal).add_systems(
        Update,
        turn_over.before(DrawViews).in_set(GameScene::Layout),
    );
}

#[derive(Component)]
struct CardLayer;

#[derive(Component, Clone, Copy, PartialEq)]
pub struct ZjhCard {
    pub player: usize,
    /// From the left.
    place: usize,
    pub face: Face,
}

fn deal(
    began: On<RoundBegan>,
    table: Res<Table>,
    layer: Single<Entity, With<CardLayer>>,
    mut commands: Commands,
) {
    if !began.has_new_cards {
        return;
    }
    commands.entity(*layer).despawn_children();
    let game = table.update().options.game;
    for player in (0..game.seats()).filter(|_| game.is_zha_jin_hua()) {
        for place in 0..3 {
            let view = View::new(|ui, entity| row().cover().children(draw(ui, entity)));
            commands.spawn((
                ZjhCard {
                    player,
                    place,
                    face: Face::Down,
                },
                Node::default(),
                view,
                ChildOf(*layer),
            ));
        }
    }
}

fn turn_over(view: Res<ZjhView>, mut cards: Query<&mut ZjhCard>) {
    for mut card in &mut cards {
        let face = faces(&view.observation, card.player)[card.place];
        card.set_if_neq(ZjhCard { face, ..*card });
    }
}

fn draw(ui: &Ui, entity: Entity) -> Option<El> {
    let &ZjhCard {
        player,
        place,
        face,
    } = ui.component(entity).filter(|_| is_on_screen(ui))?;
    let view = ui.get::<ZjhView>();
    let (observation, betting) = (&view.observation, &view.observation.betting);
    let state = betting.players[player];
    let is_mine = player == observation.player;
    let (width, step) = if is_mine { (112.0, 96.0) } else { (64.0, 30.0) };
    let side = place as f32 - 1.0;
    let flat = Pose::at(cards_at(ui, observation, player) + Vec2::X * side * step);
    // A player who has looked holds their cards fanned.
    let fanned = Pose::at(flat.at + Vec2::Y * (side.abs() * 5.0 - 4.0)).turned(side * 0.1);
    let delay = if betting.steps.is_empty() {
        0.2 * (place * betting.players.len() + player) as f32
    } else {
        0.5 * place as f32
    };
    let may_look = is_mine && observation.is_asked() && !state.seen;
    let look =
        Control::new(format!("peek-{place}"), ui.say("zjh.look")).sends(act(view, Action::Look));
    let card = ui
        .moving_card(
            face,
            width,
            if state.seen && state.playing {
                fanned
            } else {
                flat
            },
        )
        .entering(
            Pose::at(pot_at(ui))
                .scaled(0.4)
                .facing_up(face != Face::Down),
        )
        .timed(delay, 1.4)
        .children((!state.playing).then(|| veil(Vec2::new(width, width * CARD_HEIGHT), 6.0)));
    Some(card.when(may_look, |card| card.control(look)))
}
