//! The split overlay: the tags of each bot's groups, and the reason for its next play.

use super::seats::live;
use crate::exits::InspectHand;
use crate::scene::Side;
use crate::spots::TableLayout;
use bevy::prelude::*;
use bots::Value;
use bots::outside::Failure;
use rules::{Action, Seat};
use ui::{CARD_HEIGHT, El, Pose, TAG_HEIGHT, Ui, WARNING_RED, column, fan_width, icon, row};

const PANEL_WIDTH: f32 = 290.0;

/// The groups' tags, and for each hand a button that takes it to the Lab.
pub fn tags(ui: &Ui, layout: &TableLayout) -> Vec<El> {
    let scene = layout.scene;
    if scene.splits.iter().all(Option::is_none) {
        return Vec::new();
    }
    let buttons = scene.seats().filter_map(|seat| to_lab(ui, layout, seat));
    scene
        .seats()
        .flat_map(|seat| tags_of(ui, layout, seat))
        .chain(buttons)
        .chain(
            scene
                .refused_splits
                .iter()
                .map(|(seat, refusal)| in_place_of_tags(ui, layout, *seat, refusal)),
        )
        .collect()
}

fn in_place_of_tags(ui: &Ui, layout: &TableLayout, seat: Seat, refusal: &Failure) -> El {
    let side = layout.scene.side(seat);
    let width = layout.room(side).min(455.0) - 15.0;
    let corner = match side {
        Side::Left | Side::Right => {
            layout.left_edge(side, width, layout.open_hand_height(side) + 52.0)
        }
        Side::Top | Side::Bottom => layout.pile(side) + Vec2::new(-width / 2.0, 48.0),
    };
    let said = ui.note(bots::outside::excerpt(&ui.words.trouble(refusal), 120));
    ui.plate(said.grow()).w(width).at(corner.x, corner.y)
}

fn to_lab(ui: &Ui, layout: &TableLayout, seat: Seat) -> Option<El> {
    let scene = layout.scene;
    let held = scene.observation.cards_of(seat)?;
    if held.is_empty() || scene.in_hand[seat] != held.len() {
        return None;
    }
    let side = scene.side(seat);
    let corner = layout.portrait(side)
        + match side {
            Side::Bottom => Vec2::new(36.0, -52.0),
            Side::Right => Vec2::new(-72.0, 12.0),
            Side::Left | Side::Top => Vec2::new(36.0, 12.0),
        };
    let inspect = InspectHand {
        hand: held.hand(),
        player: scene.players[seat].clone(),
        rules: *scene.observation.rules(),
    };
    let button = ui.icon_button(&format!("to-lab-{side:?}"), "flask", "overlay.to-lab");
    Some(
        button
            .small()
            .sends(inspect)
            .finish(ui)
            .at(corner.x, corner.y),
    )
}

fn tags_of(ui: &Ui, layout: &TableLayout, seat: Seat) -> Vec<El> {
    let Some(split) = layout.scene.split(seat) else {
        return Vec::new();
    };
    let mut tags = Vec::new();
    for (index, placed) in layout.groups(seat, split).iter().enumerate() {
        let span = fan_width(placed.cards.len(), placed.width);
        let below = (placed.width * CARD_HEIGHT + TAG_HEIGHT) / 2.0 + 2.0;
        let pose = Pose::at(placed.left + Vec2::new(span / 2.0, below));
        let is_broken = !(split.broken & split.cards[index]).is_empty();
        let twins_before = split.groups[..index]
            .iter()
            .filter(|&&it| it == placed.group)
            .count();
        let tag = ui.group_tag(placed.group, span, is_broken);
        tags.push(tag.posed(pose).entering(pose.scaled(0.0)).key((
            seat,
            placed.group,
            twins_before,
        )));
    }
    tags
}

/// The bot's own reason for what it is about to do. A network bot has no split to play from, and
/// shows its candidates.
pub fn explanation(ui: &Ui) -> Option<El> {
    let layout = live(ui);
    let intention = layout.scene.intention.as_ref()?;
    let decision = &intention.decision;
    let question = layout.scene.observation.question();
    let choice = match decision.action.play() {
        Some(play) => ui.words.play(play),
        None => ui.words.action(question, decision.action),
    };
    let candidate = |&(action, value): &(Action, Value)| {
        let name = ui.small(ui.words.action(question, action));
        // An outside bot need not give a chance.
        let bar = value
            .win
            .is_finite()
            .then(|| ui.bar(value.win, 48.0, ui.colours.accent));
        let worth = ui
            .words
            .worth(value)
            .map(|it| ui.small(it).one_line().min_w(42.0));
        row()
            .gap(8.0)
            .child(name.grow())
            .children(bar)
            .children(worth)
    };
    let groups_are_for_show = !intention.plays_from_split && question.is_none();
    let body = column()
        .stretch()
        .child(ui.accented(choice, 16.0))
        .child(ui.small(ui.words.why(decision)))
        .children(decision.candidates.iter().take(3).map(candidate))
        .children(groups_are_for_show.then(|| ui.note(ui.say("overlay.no-split"))));
    let corner = layout.explanation(layout.scene.side(intention.seat), PANEL_WIDTH);
    Some(
        ui.panel(body)
            .pad(10.0, 6.0)
            .w(PANEL_WIDTH)
            .at(corner.x, corner.y),
    )
}

pub fn legend(ui: &Ui) -> El {
    let disc = row()
        .centre()
        .size(18.0, 18.0)
        .round(9.0)
        .fill(WARNING_RED)
        .child(icon("warning", 12.0));
    ui.plate(
        row()
            .gap(6.0)
            .children([disc, ui.note(ui.say("overlay.legend")).one_line()]),
    )
}
