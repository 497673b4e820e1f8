//! The classic split, acted out: a stage picks up its runs, keeps the groups, and gives the spare cards back.

use super::Lab;
use crate::game::{clock::Clock, ui::*};
use crate::rules::split::{self, Stage};
use crate::rules::{Card, CardSet, Hand, Play, Rules};
use crate::say;
use bevy::prelude::*;

const BOARD: Vec2 = Vec2::new(878.0, 372.0);
const WIDTH: f32 = 56.0;
/// The middle of the hand, of the cards being looked at, and of the groups.
const ROWS: [f32; 3] = [62.0, 178.0, 298.0];

/// Where the cards are at one moment of the split.
#[derive(Clone, Default)]
pub struct Step {
    /// The index of the stage at work.
    pub stage: Option<usize>,
    in_hand: CardSet,
    picked_up: Vec<CardSet>,
    given_back: CardSet,
    groups: Vec<(Play, CardSet)>,
}

pub fn script(lab: &Lab, rules: &Rules) -> Vec<Step> {
    let mut steps = vec![Step {
        in_hand: Ui::with_suits(lab.hand),
        ..default()
    }];
    for (index, trace) in split::classic_trace(lab.hand, &lab.stages, rules)
        .iter()
        .enumerate()
    {
        let mut looking = Step {
            stage: Some(index),
            given_back: CardSet::EMPTY,
            ..steps[steps.len() - 1].clone()
        };
        let mut done = looking.clone();
        for run in trace
            .runs
            .iter()
            .filter(|run| run.taken.is_some() || run.cards.ranks().size() > 1)
        {
            let cards = looking.in_hand.pick(run.cards);
            let kept = cards.pick(run.taken.map_or(Hand::EMPTY, Play::cards));
            looking.in_hand = looking.in_hand - cards;
            looking.picked_up.push(cards);
            (done.in_hand, done.given_back) =
                (done.in_hand - kept, done.given_back | (cards - kept));
            done.groups.extend(run.taken.map(|group| (group, kept)));
        }
        steps.extend(
            (!looking.picked_up.is_empty() && trace.stage != Stage::Rest).then_some(looking),
        );
        steps.push(done);
    }
    let mut sorted = Step {
        stage: None,
        ..steps[steps.len() - 1].clone()
    };
    sorted.groups.sort_by_key(|(group, _)| group.top());
    steps.push(sorted);
    steps
}

fn narration(ui: &Ui, lab: &Lab, rules: &Rules, step: &Step) -> (String, String) {
    let Some(index) = step.stage else {
        if step.groups.is_empty() {
            return (ui.say("lab.start"), ui.say("lab.start-detail"));
        }
        let plays = split::with_wings(&split::classic(lab.hand, &lab.stages, rules), rules).len();
        return (
            ui.say("lab.sorted"),
            say!(
                ui.words,
                "lab.verdict",
                plays = plays,
                fewest = split::fewest(lab.hand, rules).len()
            ),
        );
    };
    let trace = &split::classic_trace(lab.hand, &lab.stages, rules)[index];
    let findings = if step.picked_up.is_empty() {
        ui.words.stage_findings(trace, rules).join(" ")
    } else {
        ui.say("lab.picked-up")
    };
    (
        format!("{}. {}", index + 1, ui.words.stage_aim(trace.stage, rules)),
        findings,
    )
}

/// The left edge of each cluster, with the clusters centred on the board, and the width of card that fits.
fn spread(clusters: &[CardSet]) -> (Vec<f32>, f32) {
    let span = |width: f32| {
        clusters
            .iter()
            .map(|cards| Ui::fan_width(cards.len(), width) + 8.0)
            .sum::<f32>()
            - 8.0
    };
    let width = (0..7)
        .map(|less| WIDTH - 4.0 * less as f32)
        .find(|&width| span(width) <= BOARD.x - 16.0)
        .unwrap_or(32.0);
    let lefts = clusters
        .iter()
        .scan((BOARD.x - span(width)) / 2.0, |left, cards| {
            Some(std::mem::replace(
                left,
                *left + Ui::fan_width(cards.len(), width) + 8.0,
            ))
        });
    (lefts.collect(), width)
}

fn board(ui: &Ui, lab: &Lab, step: &Step) -> El {
    let lane = |(key, middle): (&str, f32)| {
        row()
            .size(BOARD.x, 112.0 + if middle == ROWS[2] { 20.0 } else { 0.0 })
            .at(0.0, middle - 60.0)
            .round(10.0)
            .fill(ui.colours.plate)
            .child(ui.note(ui.say(key)).at(10.0, 1.0))
    };
    let mut board = row().size(BOARD.x, BOARD.y).children(
        ["lab.lane-hand", "lab.lane-looking", "lab.lane-groups"]
            .into_iter()
            .zip(ROWS)
            .map(lane),
    );
    let card = |card: Card, width: f32, at: Vec2| {
        ui.moving_card(Face::Up(card), width, Pose::at(at))
            .timed(0.0, 2.0)
            .key(card)
            .z(1 + at.x as i32)
    };

    // Cards in the hand keep their slots, so that a spare one is seen to go back to its place.
    let slot_width = (BOARD.x - 16.0 - WIDTH) / 19.0;
    for (slot, held) in Ui::with_suits(lab.hand)
        .iter()
        .enumerate()
        .filter(|&(_, held)| step.in_hand.contains(held))
    {
        let at = Vec2::new(
            BOARD.x / 2.0 + (slot as f32 - (lab.hand.len() - 1) as f32 / 2.0) * slot_width,
            ROWS[0] + 4.0,
        );
        let returned = row()
            .centre()
            .size(20.0, 20.0)
            .round(10.0)
            .at(2.0, WIDTH * CARD_HEIGHT - 24.0)
            .fill(ui.colours.button)
            .child(icon("undo", 14.0));
        let remove = edit(move |lab: &mut Lab| lab.set_hand(lab.hand - Hand::of(held.rank(), 1)));
        let control = Control::new(
            format!("card-{held}"),
            say!(ui.words, "lab.remove", card = ui.words.card(held)),
        )
        .on_press(remove);
        board = board.child(ui.control(
            card(held, WIDTH, at).children(step.given_back.contains(held).then_some(returned)),
            control,
        ));
    }
    let groups: Vec<CardSet> = step.groups.iter().map(|group| group.1).collect();
    for (clusters, middle) in [(&step.picked_up, ROWS[1]), (&groups, ROWS[2])] {
        let (lefts, width) = spread(clusters);
        for (cards, left) in clusters.iter().zip(lefts) {
            let place = |(index, held): (usize, Card)| {
                card(
                    held,
                    width,
                    Vec2::new(
                        left + width / 2.0 + Ui::fan_step(width) * index as f32,
                        middle + 4.0,
                    ),
                )
            };
            board = board.children(cards.iter().enumerate().map(place));
        }
    }
    let (lefts, width) = spread(&groups);
    board.children(
        step.groups
            .iter()
            .zip(lefts)
            .map(|(&(group, cards), left)| {
                let span = Ui::fan_width(cards.len(), width);
                let pose = Pose::at(Vec2::new(
                    left + span / 2.0,
                    ROWS[2] + width * CARD_HEIGHT / 2.0 + 16.0,
                ));
                ui.group_tag(group, span, false)
                    .posed(pose)
                    .entering(pose.scaled(0.0))
                    .timed(0.0, 2.0)
                    .key(cards)
            }),
    )
}

pub fn view(ui: &Ui, lab: &Lab, rules: &Rules) -> El {
    let script = script(lab, rules);
    let (last, index) = (script.len() - 1, lab.step.min(script.len() - 1));
    let seek = |step: usize| edit(move |lab: &mut Lab| (lab.step, lab.playing) = (step, None));
    let play = move |world: &mut World| {
        let now = world.resource::<Clock>().now;
        let mut lab = world.resource_mut::<Lab>();
        (lab.playing, lab.step) = (
            lab.playing.xor(Some(now)),
            if index == last { 0 } else { index },
        );
    };
    let (image, label) = if lab.playing.is_some() {
        ("pause", "overlay.hold")
    } else {
        ("play", "lab.play")
    };
    let [first, previous, next, end] = ui.transport("lab", index, last, seek);
    let buttons = [
        first,
        previous,
        ui.labelled_button("lab/play", ui.say(label))
            .icon(image)
            .primary()
            .on_press(play),
        next,
        end,
    ];
    let (headline, detail) = narration(ui, lab, rules, &script[index]);
    let story = column().start().h(88.0).clip().children([
        ui.bold(headline, 18.0).colour(ui.colours.accent),
        ui.small(detail),
    ]);
    let transport = row()
        .centre()
        .gap(10.0)
        .children(buttons.map(|button| button.finish(ui)))
        .child(ui.note(format!("{index} / {last}")).w(60.0));
    ui.panel(column().stretch().gap(4.0).children([
        story,
        board(ui, lab, &script[index]),
        transport,
    ]))
    .pad(18.0, 10.0)
}
