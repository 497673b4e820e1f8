//! Gives each event its sound, its spectacle and its pause.

use super::events::{Happened, Observe, RoundBegan};
use super::observe::TableView;
use super::pace::{Pace, TurnTimer};
use bevy::prelude::*;
use content::theme::Cue;
use rules::{Action, Event, Kind, Play, Spring, Step};
use shell::{Clock, GameScene, Look, Sound};

/// A seat is warned about at this many cards or fewer.
pub const FEW_CARDS: usize = 2;

pub fn plugin(app: &mut App) {
    let systems = (sound, start_spectacle, start_pause).run_if(on_message::<Happened>);
    app.init_resource::<Effect>()
        .add_observer(|_: On<RoundBegan>, mut effect: ResMut<Effect>| effect.0 = None)
        .add_systems(Update, end_spectacle.in_set(GameScene::Load))
        .add_systems(Update, systems.after(Observe).in_set(GameScene::Turn));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spectacle {
    Bomb(Play),
    Rocket,
    Plane,
    Spring(Spring),
}

/// The spectacle on show, and when it ends.
#[derive(Resource, Default)]
pub struct Effect(pub Option<(Spectacle, f64)>);

fn spectacle_of(event: Event, view: &TableView) -> Option<Spectacle> {
    match event {
        Event::Acted(step) => match step.action.play()?.kind() {
            Kind::Rocket => Some(Spectacle::Rocket),
            kind if kind.is_bomb() => step.action.play().map(Spectacle::Bomb),
            kind => (kind.bare() == Kind::Plane).then_some(Spectacle::Plane),
        },
        Event::Over => view.observation.outcome()?.spring.map(Spectacle::Spring),
        _ => None,
    }
}

fn sound(
    mut happened: MessageReader<Happened>,
    view: Res<TableView>,
    mut sounds: MessageWriter<Sound>,
) {
    let observation = &view.observation;
    let has_won = observation
        .outcome()
        .is_some_and(|it| it.won(observation.seat()));
    for &Happened(event) in happened.read() {
        let cue = match (spectacle_of(event, &view), event) {
            (Some(Spectacle::Bomb(_)), _) => Cue::Bomb,
            (Some(Spectacle::Rocket), _) => Cue::Rocket,
            (Some(Spectacle::Plane), _) => Cue::Plane,
            (Some(Spectacle::Spring(_)), _) => Cue::Spring,
            (None, Event::Acted(step)) => plain_cue(step),
            (None, Event::LandlordChosen(_)) => Cue::Landlord,
            (None, Event::KittyShown(_)) => Cue::Flip,
            (None, Event::Over) if has_won || view.is_watching => Cue::Win,
            (None, Event::Over) => Cue::Lose,
            (None, _) => continue,
        };
        sounds.write(Sound(cue));
        if let Event::Acted(step) = event {
            let left = observation.cards_to_go(step.seat);
            if !step.cards.is_empty() && (1..=FEW_CARDS).contains(&left) {
                sounds.write(Sound(Cue::Warning));
            }
            if view.is_persons_turn() {
                sounds.write(Sound(Cue::Turn));
            }
        }
    }
}

fn plain_cue(step: Step) -> Cue {
    match step.action {
        Action::Pass => Cue::Pass,
        Action::Play(_) => Cue::Play,
        _ => Cue::Bid,
    }
}

fn start_spectacle(
    mut happened: MessageReader<Happened>,
    view: Res<TableView>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut effect: ResMut<Effect>,
) {
    if let Some(spectacle) = happened
        .read()
        .filter_map(|it| spectacle_of(it.0, &view))
        .last()
    {
        effect.0 = Some((spectacle, clock.after(look.timings.effect.0)));
    }
}

fn end_spectacle(mut effect: ResMut<Effect>, clock: Res<Clock>) {
    if effect.0.is_some_and(|(_, until)| clock.reached(until)) {
        effect.0 = None;
    }
}

fn start_pause(
    mut happened: MessageReader<Happened>,
    view: Res<TableView>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut pace: ResMut<Pace>,
    mut timer: ResMut<TurnTimer>,
) {
    let timings = &look.timings;
    timer.began = clock.now;
    for &Happened(event) in happened.read() {
        match event {
            Event::KittyShown(_) => {
                *pace = Pace::ShowingKitty {
                    until: clock.after(timings.kitty_shown.0),
                    wild_is_next: pace.hides_wild(),
                };
            }
            Event::WildDrawn(_) => *pace = Pace::drawing_wild(&clock, &look),
            Event::AllPassed | Event::Over => {
                let spring_takes = spectacle_of(event, &view).map_or(0.0, |_| timings.effect.0);
                let until = clock.after(timings.result_delay.0.max(spring_takes));
                *pace = Pace::Ending { until };
            }
            _ => {}
        }
    }
}
