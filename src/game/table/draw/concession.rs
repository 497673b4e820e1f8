//! What only the table for two has: the concession (让牌), and the cards that are set aside.

use crate::fanfare::FEW_CARDS;
use crate::scene::Side;
use crate::spots::TableLayout;
use bevy::prelude::*;
use content::say;
use rules::{Observation, Origin, Question, Seat};
use shell::ToColor;
use ui::{El, Ui, WARNING_RED, column};

/// Beside the farmer, all through the card play.
pub fn goal(ui: &Ui, layout: &TableLayout, seat: Seat) -> Option<El> {
    let (scene, observation) = (layout.scene, &layout.scene.observation);
    let conceded = observation.concession();
    if conceded == 0 || observation.landlord()? == seat {
        return None;
    }
    let to_go = observation.cards_to_go(seat);
    let lines = [
        say!(
            ui.words,
            if conceded == 1 {
                "two.out-at-one"
            } else {
                "two.out-at"
            },
            count = conceded
        ),
        say!(ui.words, "two.to-go", count = to_go),
    ];
    let is_near = to_go <= FEW_CARDS;
    let colour = if is_near {
        Color::WHITE
    } else {
        ui.colours.accent.color()
    };
    let text = column().children(
        lines
            .iter()
            .map(|line| ui.bold(line, 15.0).colour(colour).one_line()),
    );
    let at = match scene.side(seat) {
        Side::Bottom => layout.portrait(Side::Bottom) + Vec2::new(124.0, -32.0),
        side => layout.portrait(side) - Vec2::X * 126.0,
    };
    let plate = ui
        .plate(text)
        .when(is_near, |plate| plate.fill(WARNING_RED));
    Some(
        plate
            .spoken(lines.join(", "))
            .key(("goal", seat))
            .centred_at(at),
    )
}

pub fn set_aside(ui: &Ui, layout: &TableLayout) -> Option<El> {
    let observation = &layout.scene.observation;
    let count = observation.rules().table.set_aside;
    let is_dealt = observation
        .seats()
        .all(|seat| layout.scene.in_hand[seat] > 0 || observation.has_ended());
    (count > 0 && is_dealt && observation.origin() != Origin::Endgame).then(|| {
        ui.plate(
            ui.note(say!(ui.words, "two.set-aside", count = count))
                .one_line(),
        )
        .key("set-aside")
        .centred_at(layout.set_aside() + Vec2::Y * 54.0)
    })
}

/// What a call or a rob would come to.
pub fn offer(ui: &Ui, observation: &Observation) -> Option<String> {
    let (key, robs) = match observation.question()? {
        Question::Call => ("two.call-means", 0),
        Question::Rob => ("two.rob-means", observation.stakes().robs + 1),
        _ => return None,
    };
    let (stake, conceded) = observation.rules().terms_of_two(robs)?;
    Some(say!(ui.words, key, stake = stake, count = conceded))
}
