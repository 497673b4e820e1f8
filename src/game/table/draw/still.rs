//! The table as one element, for a review.

use super::{hud, overlay, seats};
use crate::piles::{Pile, cards_in};
use crate::places::is_buried;
use crate::scene::Scene;
use crate::spots::TableLayout;
use rules::{Card, CardSet};
use ui::{Control, ControlKind, El, Face, Intent, Pose, STAGE, Ui, row};

/// What is marked in the viewer's hand, and what a click on one of its cards sends.
#[derive(Default)]
pub struct Picking {
    pub picked: CardSet,
    pub in_question: CardSet,
    pub pick: Option<fn(Card) -> Intent>,
}

/// The size of the stage.
pub fn still_table(ui: &Ui, scene: &Scene, picking: &Picking) -> El {
    let layout = TableLayout {
        scene,
        size: STAGE,
        sizes: &ui.theme.layout,
    };
    let steps = scene.observation.steps();
    let cards = cards_in(&scene.observation, &scene.open, false);
    let places = layout.places(&cards, picking.picked);
    let draw = |index: usize| {
        let card = cards[index];
        let place = places[index];
        let shown = ui
            .card_showing(place.face, place.width, !place.is_overlapped)
            .posed(place.pose.facing_up(place.face != Face::Down))
            .z(place.z)
            .children(
                matches!(card.pile, Pile::Played(step) if scene.is_beaten(step))
                    .then(|| ui.card_veil(place.width)),
            );
        match (card.face, card.pile) {
            // From a hidden hand, a card comes out of the pile.
            (Some(face), Pile::Played(step)) if !scene.open[steps[step].seat] => {
                let pile = Pose::at(layout.pile(scene.side(steps[step].seat)));
                shown.key(face).entering(pile.scaled(place.pose.scale))
            }
            (Some(face), pile) => {
                let pick = picking.pick.filter(|_| pile == Pile::Hand(scene.viewer()));
                let control = pick.map(|pick| {
                    Control::new(format!("card-{face}"), ui.face_name(place.face))
                        .of_kind(ControlKind::Card)
                        .sends(pick(face))
                });
                let shown = shown
                    .key(face)
                    .when(picking.picked.contains(face), |it| ui.highlighted(it))
                    .when(picking.in_question.contains(face), |it| ui.in_question(it));
                control.into_iter().fold(shown, El::control)
            }
            (None, pile) => shown
                .key((pile, place.z))
                .when(is_buried(index, &cards), El::flat),
        }
    };
    let layers = [
        seats::players(ui, &layout),
        hud::stakes(ui, &layout),
        // Plays that are done with have shrunk to nothing.
        (0..cards.len())
            .filter(|&index| places[index].pose.scale > 0.0)
            .map(draw)
            .collect(),
        seats::labels(ui, &layout),
        overlay::tags(ui, &layout),
    ];
    row()
        .size(STAGE.x, STAGE.y)
        .child(ui.backdrop(&ui.theme.table))
        .children(layers.map(|layer| row().cover().children(layer)))
}
