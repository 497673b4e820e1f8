//! The table as one element, for a review.

use super::{hud, overlay, seats};
use crate::game::table::piles::{Pile, cards_in};
use crate::game::table::places::{Felt, is_buried};
use crate::game::table::scene::Scene;
use crate::game::ui::{El, Pose, STAGE, Ui, row};
use crate::rules::CardSet;

/// The size of the stage.
pub fn still_table(ui: &Ui, scene: &Scene) -> El {
    let felt = Felt {
        scene,
        size: STAGE,
        layout: &ui.theme.layout,
    };
    let steps = scene.observation.steps();
    let cards = cards_in(&scene.observation, &scene.open, false);
    let places = felt.places(&cards, CardSet::EMPTY);
    let draw = |index: usize| {
        let card = cards[index];
        let place = places[index];
        let shown = ui
            .moving_card(place.face, place.width, place.pose)
            .z(place.z)
            .children(
                matches!(card.pile, Pile::Played(step) if scene.is_beaten(step))
                    .then(|| ui.card_veil(place.width)),
            );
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
        // Plays that are done with have shrunk to nothing.
        (0..cards.len())
            .filter(|&index| places[index].pose.scale > 0.0)
            .map(draw)
            .collect(),
        seats::labels(ui, &felt),
        overlay::tags(ui, &felt),
    ];
    row()
        .size(STAGE.x, STAGE.y)
        .child(ui.backdrop(&ui.theme.table))
        .children(layers.map(|layer| row().cover().children(layer)))
}
