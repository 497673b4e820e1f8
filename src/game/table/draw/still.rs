//! The table as one element, for a review.

use super::{hud, overlay, seats};
use crate::game::table::piles::{Pile, cards_in};
use crate::game::table::places::{Felt, is_buried};
use crate::game::table::scene::Scene;
use crate::game::ui::{El, Pose, STAGE, Ui, row};
use crate::rules::CardSet;

/// Older plays have shrunk away, and need no elements.
const STEPS_IN_VIEW: usize = 6;

/// The size of the stage.
pub fn still_table(ui: &Ui, scene: &Scene) -> El {
    let felt = Felt {
        scene,
        size: STAGE,
        layout: &ui.theme.layout,
    };
    let steps = scene.observation.steps();
    let mut cards = cards_in(&scene.observation, &scene.open, false);
    cards.retain(
        |card| !matches!(card.pile, Pile::Played(step) if step + STEPS_IN_VIEW < steps.len()),
    );
    let places = felt.places(&cards, CardSet::EMPTY);
    let draw = |index: usize| {
        let card = cards[index];
        let place = places[index];
        let shown = ui
            .moving_card(place.face, place.width, place.pose)
            .z(place.z);
        match (card.face, card.pile) {
            // From a hidden hand, a card comes out of the pile.
            (Some(face), Pile::Played(step)) if !scene.open[steps[step].seat] => {
                let pile = Pose::at(felt.pile(scene.side(steps[step].seat)));
                shown.key(face).entering(pile.scaled(place.pose.scale))
            }
            (Some(face), _) => shown.key(face),
            (None, pile) => shown
                .key((pile, place.z))
                .when(is_buried(index, &cards), El::flat),
        }
    };
    let layers = [
        seats::players(ui, &felt),
        hud::stakes(ui, &felt),
        (0..cards.len()).map(draw).collect(),
        seats::labels(ui, &felt),
        overlay::tags(ui, &felt),
    ];
    row()
        .size(STAGE.x, STAGE.y)
        .child(ui.backdrop(&ui.theme.table))
        .children(layers.map(|layer| row().cover().children(layer)))
}
