//! The person's buttons at the Zha Jin Hua table, and the odds panel.

use super::seats::name_of;
use super::view::ZjhView;
use crate::events::{Ask, Submit};
use crate::pace::Pace;
use bevy::prelude::*;
use bots::zjh::{ALL_HANDS, place_among_all};
use content::{percent, say};
use rules::zjh::{Action, Observation};
use session::{Move, Request, TurnId};
use ui::{Button, El, Ui, column, row};

pub fn plugin(app: &mut App) {
    app.init_resource::<ChoosingRival>()
        .add_observer(
            |choose: On<ChooseRival>, mut choosing: ResMut<ChoosingRival>| choosing.0 = choose.0,
        )
        .add_observer(
            |_: On<crate::events::RoundBegan>, mut choosing: ResMut<ChoosingRival>| {
                choosing.0 = None
            },
        );
}

/// The turn at which the person is picking whom to compare with.
#[derive(Resource, Default)]
struct ChoosingRival(Option<TurnId>);

#[derive(Event, Clone)]
struct ChooseRival(Option<TurnId>);

pub fn buttons(ui: &Ui) -> Option<El> {
    let view = ui.get::<ZjhView>();
    if !view.observation.is_asked() || view.calls_to_the_end || !ui.get::<Pace>().is_ready() {
        return None;
    }
    let is_choosing = ui.get::<ChoosingRival>().0 == Some(view.turn);
    let buttons = if is_choosing {
        rival_buttons(ui, view)
    } else {
        action_buttons(ui, view)
    };
    let prompt = is_choosing.then(|| ui.plate(ui.text(ui.say("zjh.with-whom"))));
    let line = row().gap(12.0).children(prompt).children(
        ui.finish(
            buttons
                .into_iter()
                .map(|it| it.large().ignoring_early_clicks()),
        ),
    );
    Some(line.centred_at(Vec2::new(ui.size.x / 2.0, ui.size.y - 42.0)))
}

/// It can be switched at any time while the person is in the hand.
pub fn call_to_the_end(ui: &Ui) -> Option<El> {
    let observation = &ui.get::<ZjhView>().observation;
    observation.turn().filter(|_| {
        !observation.is_watcher && observation.betting.players[observation.player].playing
    })?;
    let is_on = ui.get::<ZjhView>().calls_to_the_end;
    let button = ui
        .button("zjh.call-to-the-end")
        .lit(is_on)
        .letter("a")
        .sends(Ask(Request::AutoPlay(!is_on)));
    let button = if is_on { button.icon("check") } else { button };
    Some(
        button
            .finish(ui)
            .at(ui.size.x / 2.0 - 560.0, ui.size.y - 180.0),
    )
}

pub fn act(view: &ZjhView, action: Action) -> Submit {
    Submit(view.turn, Move::ZhaJinHua(action))
}

/// Those that the person may compare with, from the left of the table to the right.
fn rivals(observation: &Observation) -> Vec<usize> {
    let actions = observation.betting.actions();
    let seats = observation.hands.len();
    let left_to_right = (1..seats)
        .rev()
        .map(|turns| (observation.player + turns) % seats);
    left_to_right
        .filter(|&rival| actions.contains(&Action::Compare(rival)))
        .collect()
}

fn rival_buttons(ui: &Ui, view: &ZjhView) -> Vec<Button> {
    let back = ui.button("common.back").quiet().sends(ChooseRival(None));
    let button = |rival: usize| {
        ui.labelled_button(format!("rival-{rival}"), name_of(ui, &view.players, rival))
            .sends(act(view, Action::Compare(rival)))
    };
    [back]
        .into_iter()
        .chain(rivals(&view.observation).into_iter().map(button))
        .collect()
}

fn action_buttons(ui: &Ui, view: &ZjhView) -> Vec<Button> {
    let observation = &view.observation;
    let betting = &observation.betting;
    let actions = betting.actions();
    let price = |stake: u64| betting.price(observation.player, stake);
    let button = |id: &str, action: Action, price: u64| {
        ui.labelled_button(id, ui.words.zjh_action(action, price))
            .enabled(actions.contains(&action))
            .sends(act(view, action))
    };
    let compare_with =
        |rival: usize| button("zjh.compare", Action::Compare(rival), price(betting.stake));
    let compare = match rivals(observation)[..] {
        [] => compare_with(observation.player),
        [only] => compare_with(only),
        [first, ..] => compare_with(first).sends(ChooseRival(Some(view.turn))),
    };
    let mut buttons = vec![
        button("zjh.fold", Action::Fold, 0).quiet().letter("f"),
        button("zjh.look", Action::Look, 0).icon("eye").letter("l"),
        compare.letter("c"),
    ];
    let raises = actions.iter().filter_map(|&action| match action {
        Action::Raise(stake) => Some(stake),
        _ => None,
    });
    for (number, stake) in (1..).zip(raises) {
        let raise = button(
            &format!("raise-{number}"),
            Action::Raise(stake),
            price(stake),
        );
        buttons.push(raise.letter(&number.to_string()));
    }
    buttons.push(button("zjh.call", Action::Call, price(betting.stake)).primary());
    buttons
}

pub fn odds_panel(ui: &Ui) -> Option<El> {
    let view = ui.get::<ZjhView>();
    let Observation {
        player,
        betting,
        hands,
        ..
    } = &view.observation;
    let chance = view.chances[*player].filter(|_| ui.prefs.zjh_odds)?;
    let hand = hands[*player]?;
    let place = place_among_all(hand, betting.rules.ranking);
    let rivals = betting.rivals(*player).count();
    let body = column().stretch().gap(4.0).children([
        ui.accented(
            ui.words.zjh_kind(hand.strength(betting.rules.ranking).kind),
            22.0,
        ),
        ui.small(say!(
            ui.words,
            "zjh.better-than",
            share = percent((ALL_HANDS - place) as f32 / ALL_HANDS as f32)
        )),
        ui.small(say!(
            ui.words,
            "zjh.my-chance",
            chance = percent(chance),
            rivals = rivals
        )),
        ui.bar(chance, 240.0, ui.colours.good),
    ]);
    Some(
        ui.panel(body)
            .pad(14.0, 10.0)
            .w(272.0)
            .at(ui.size.x / 2.0 + 190.0, ui.size.y - 236.0),
    )
}
