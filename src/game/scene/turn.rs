//! Turn order: the one place where actions reach the round.

use super::deal::Pause;
use super::effects::{Effects, Spectacle};
use super::{Debugger, ME, Mode, Pace, Selection, Table};
use crate::content::theme::Cue;
use crate::game::{GameScene, audio::Sound, clock::Clock, look::Look, storage::Storage};
use crate::rules::{Action, CardSet, Event, Kind, Round, Seat, Step};
use bevy::prelude::*;

/// A seat is warned about at this many cards or fewer.
pub const FEW_CARDS: usize = 2;

pub fn plugin(app: &mut App) {
    app.add_message::<Submit>().add_message::<Happened>();
    app.add_systems(
        Update,
        (apply_actions, announce).chain().in_set(GameScene::Turn),
    );
}

#[derive(Message, Clone, Copy)]
pub struct Submit {
    pub seat: Seat,
    pub action: Action,
    /// The very cards that a person picked; a bot leaves the suits to the round.
    pub cards: Option<CardSet>,
    /// The moment that it answers. An action for any other is dropped.
    pub moment: Moment,
}

/// Tells one turn from every other, across deals and take-backs.
#[derive(Clone, Copy, PartialEq)]
pub struct Moment(u64, usize);

impl Table {
    pub fn moment(&self) -> Moment {
        Moment(self.seed, self.round.steps().len())
    }
}

#[derive(Message)]
struct Happened(Event);

fn apply_actions(
    mut submissions: MessageReader<Submit>,
    mut happened: MessageWriter<Happened>,
    (mut table, mut storage): (ResMut<Table>, ResMut<Storage>),
    debugger: Res<Debugger>,
) {
    for &Submit {
        seat,
        action,
        cards,
        moment,
    } in submissions.read()
    {
        let applied = match cards {
            _ if moment != table.moment() => continue,
            Some(cards) => table.round.apply_cards(seat, action, cards),
            None => table.round.apply(seat, action),
        };
        let Ok(events) = applied else { continue };
        table.assisted |= debugger.shown || seat == ME && table.auto_play;
        table.save(&mut storage);
        happened.write_batch(events.into_iter().map(Happened));
    }
}

/// Gives each event its sound, its spectacle and its pause.
fn announce(
    mut happened: MessageReader<Happened>,
    mut sounds: MessageWriter<Sound>,
    (mut pace, mut effects, mut selection): (ResMut<Pace>, ResMut<Effects>, ResMut<Selection>),
    (table, clock, look): (Res<Table>, Res<Clock>, Res<Look>),
) {
    let (round, timings) = (&table.round, &look.timings);
    for Happened(event) in happened.read() {
        let (cues, spectacle) = match *event {
            Event::Acted(step) => {
                pace.turn_began = clock.now;
                selection.turn_passed(round.cards(ME));
                let my_turn = round.turn() == Some(ME) && table.person_plays();
                let (mut cues, spectacle) = fanfare(round, step);
                cues.extend(my_turn.then_some(Cue::Turn));
                (cues, spectacle)
            }
            Event::LandlordChosen(_) => (vec![Cue::Landlord], None),
            Event::KittyShown => {
                pace.pause = Some((Pause::Kitty, clock.after(timings.kitty_shown.0)));
                (vec![Cue::Flip], None)
            }
            Event::AllPassed => {
                pace.pause = Some((Pause::Ending, clock.after(timings.result_delay.0)));
                (Vec::new(), None)
            }
            Event::Over => {
                let Some(outcome) = round.outcome() else {
                    continue;
                };
                let spring = outcome.spring.map(Spectacle::Spring);
                let delay = timings.result_delay.0.max(if spring.is_some() {
                    timings.effect.0
                } else {
                    0.0
                });
                pace.pause = Some((Pause::Ending, clock.after(delay)));
                let verdict = if outcome.won(ME) || table.mode == Mode::Watch {
                    Cue::Win
                } else {
                    Cue::Lose
                };
                (vec![spring.map_or(verdict, |_| Cue::Spring)], spring)
            }
        };
        sounds.write_batch(cues.into_iter().map(Sound));
        if let Some(spectacle) = spectacle {
            effects.0 = Some((spectacle, clock.after(timings.effect.0)));
        }
    }
}

fn fanfare(round: &Round, step: Step) -> (Vec<Cue>, Option<Spectacle>) {
    let (cue, spectacle) = match (
        step.action,
        step.action.play().map(|play| play.kind().bare()),
    ) {
        (Action::Pass, _) => (Cue::Pass, None),
        (_, None) => (Cue::Bid, None),
        (Action::Play(play), _) if play.kind() == Kind::Bomb => (Cue::Bomb, Some(Spectacle::Bomb)),
        (_, Some(Kind::Rocket)) => (Cue::Rocket, Some(Spectacle::Rocket)),
        (_, Some(Kind::Plane)) => (Cue::Plane, Some(Spectacle::Plane)),
        _ => (Cue::Play, None),
    };
    let nearly_out =
        !step.cards.is_empty() && (1..=FEW_CARDS).contains(&round.cards(step.seat).len());
    (
        [cue]
            .into_iter()
            .chain(nearly_out.then_some(Cue::Warning))
            .collect(),
        spectacle,
    )
}
