//! The classic split, acted out on a board.

use super::script::Moment;
use super::state::{Lab, LabCommand, Splits};
use bevy::prelude::*;
use content::say;
use rules::{Card, CardSet, Hand, USUAL_HAND};
use ui::{
    CARD_HEIGHT, Control, El, Face, Pose, Ui, column, fan_step, fan_width, fitting_width, icon,
    laid_out, row, with_suits,
};

const BOARD: Vec2 = Vec2::new(878.0, 372.0);
const WIDTH: f32 = 56.0;
const GAP: f32 = 8.0;
/// How far down the board the middle of each lane's cards is.
const HAND_LANE: f32 = 66.0;
const LOOKING_LANE: f32 = 182.0;
const GROUPS_LANE: f32 = 302.0;

pub fn view(ui: &Ui, lab: &Lab, splits: &Splits) -> El {
    let last = splits.script.len() - 1;
    let index = lab.step.min(last);
    let moment = &splits.script[index];
    let (image, label) = if lab.playing.is_some() {
        ("pause", "overlay.hold")
    } else {
        ("play", "lab.play")
    };
    let play = ui
        .labelled_button("lab/play", ui.say(label))
        .icon(image)
        .primary()
        .sends(LabCommand::PlayOrHold);
    let [first, previous, next, end] = ui.transport("lab", index, last, LabCommand::Seek);
    let transport = row()
        .centre()
        .gap(10.0)
        .children(ui.finish([first, previous, play, next, end]))
        .child(ui.note(format!("{index} / {last}")).w(60.0));
    let (headline, detail) = narration(ui, splits, moment);
    let story = column()
        .start()
        .h(88.0)
        .clip()
        .children([ui.accented(headline, 18.0), ui.small(detail)]);
    let body = column()
        .stretch()
        .gap(4.0)
        .children([story, board(ui, lab, moment), transport]);
    ui.panel(body).pad(18.0, 10.0)
}

fn narration(ui: &Ui, splits: &Splits, moment: &Moment) -> (String, String) {
    let Some(index) = moment.stage else {
        if moment.groups.is_empty() {
            return (ui.say("lab.start"), ui.say("lab.start-detail"));
        }
        let verdict = say!(
            ui.words,
            "lab.verdict",
            plays = splits.classic.len(),
            fewest = splits.fewest.len()
        );
        return (ui.say("lab.sorted"), verdict);
    };
    let trace = &splits.traces[index];
    let findings = if moment.picked_up.is_empty() {
        ui.words.stage_findings(trace, &splits.rules).join(" ")
    } else {
        ui.say("lab.picked-up")
    };
    (
        format!(
            "{}. {}",
            index + 1,
            ui.words.stage_aim(trace.stage, &splits.rules)
        ),
        findings,
    )
}

fn board(ui: &Ui, lab: &Lab, moment: &Moment) -> El {
    let lane = |key: &str, middle: f32, height: f32| {
        let caption = ui.note(ui.say(key)).at(10.0, 1.0);
        row()
            .size(BOARD.x, height)
            .at(0.0, middle - 64.0)
            .round(10.0)
            .fill(ui.colours.plate)
            .child(caption)
    };
    let groups: Vec<Vec<Face>> = moment
        .groups
        .iter()
        .map(|&(group, cards)| laid_out(group, cards))
        .collect();
    let as_held = |cards: &CardSet| {
        cards
            .iter()
            .rev()
            .map(|card| Face::held(card, lab.wild))
            .collect()
    };
    let picked_up: Vec<Vec<Face>> = moment.picked_up.iter().map(as_held).collect();
    row()
        .size(BOARD.x, BOARD.y)
        .child(lane("lab.lane-hand", HAND_LANE, 112.0))
        .child(lane("lab.lane-looking", LOOKING_LANE, 112.0))
        .child(lane("lab.lane-groups", GROUPS_LANE, 132.0))
        .children(in_hand(ui, lab, moment))
        .children(in_clusters(ui, &picked_up, LOOKING_LANE))
        .children(in_clusters(ui, &groups, GROUPS_LANE))
        .children(tags(ui, moment, &groups))
}

fn card(ui: &Ui, face: Face, width: f32, at: Vec2) -> El {
    // Each lies over those to its left.
    ui.moving_card(face, width, Pose::at(at))
        .timed(0.0, 2.0)
        .key(face.card())
        .z(1 + at.x as i32)
}

/// Cards in the hand keep their slots, so that a spare one is seen to go back to its place.
fn in_hand(ui: &Ui, &Lab { hand, wild, .. }: &Lab, moment: &Moment) -> Vec<El> {
    let width = if hand.len() > USUAL_HAND + 8 {
        48.0
    } else {
        WIDTH
    };
    let slot_width = (BOARD.x - 2.0 * GAP - width) / (hand.len().max(USUAL_HAND) - 1) as f32;
    let middle_slot = (hand.len() as f32 - 1.0) / 2.0;
    let draw = |(slot, held): (usize, Card)| {
        let at = Vec2::new(
            BOARD.x / 2.0 + (slot as f32 - middle_slot) * slot_width,
            HAND_LANE,
        );
        let returned = moment.given_back.contains(held).then(|| {
            let disc = row()
                .centre()
                .size(20.0, 20.0)
                .round(10.0)
                .fill(ui.colours.button);
            disc.at(2.0, width * CARD_HEIGHT - 24.0)
                .child(icon("undo", 14.0))
        });
        let label = say!(ui.words, "lab.remove", card = ui.words.card(held));
        let remove = LabCommand::Hand(hand - Hand::of(held.rank(), 1));
        card(ui, Face::held(held, wild), width, at)
            .children(returned)
            .control(Control::new(format!("card-{held}"), label).sends(remove))
    };
    let slots = with_suits(hand).iter().rev().enumerate();
    slots
        .filter(|&(_, held)| moment.in_hand.contains(held))
        .map(draw)
        .collect()
}

/// The left edge of each cluster, with all of them centred, and the width of card that fits.
fn spread(clusters: &[Vec<Face>]) -> (Vec<f32>, f32) {
    let sizes: Vec<usize> = clusters.iter().map(|cards| cards.len()).collect();
    let width = fitting_width(&sizes, GAP, BOARD.x - GAP);
    let mut lefts = Vec::new();
    let mut used = 0.0;
    for size in sizes {
        lefts.push(used);
        used += fan_width(size, width) + GAP;
    }
    let margin = (BOARD.x - (used - GAP)) / 2.0;
    (lefts.into_iter().map(|left| margin + left).collect(), width)
}

fn in_clusters(ui: &Ui, clusters: &[Vec<Face>], lane: f32) -> Vec<El> {
    let (lefts, width) = spread(clusters);
    let mut cards = Vec::new();
    for (cluster, left) in clusters.iter().zip(lefts) {
        for (index, &held) in cluster.iter().enumerate() {
            let x = left + width / 2.0 + fan_step(width) * index as f32;
            cards.push(card(ui, held, width, Vec2::new(x, lane)));
        }
    }
    cards
}

fn tags(ui: &Ui, moment: &Moment, groups: &[Vec<Face>]) -> Vec<El> {
    let (lefts, width) = spread(groups);
    let tags = moment
        .groups
        .iter()
        .zip(lefts)
        .map(|(&(group, cards), left)| {
            let span = fan_width(cards.len(), width);
            let pose = Pose::at(Vec2::new(
                left + span / 2.0,
                GROUPS_LANE + width * CARD_HEIGHT / 2.0 + 12.0,
            ));
            ui.group_tag(group, span, false)
                .posed(pose)
                .entering(pose.scaled(0.0))
                .timed(0.0, 2.0)
                .key(cards)
        });
    tags.collect()
}
