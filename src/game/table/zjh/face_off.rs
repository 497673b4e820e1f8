//! A compare: the two come in from either side, and the loser is stamped. Only they see the cards.

use super::seats::{faces, image_of, name_of};
use super::view::ZjhView;
use crate::pace::{Pace, Skip};
use bevy::{input::keyboard::Key, prelude::*};
use rules::zjh::Action;
use ui::{Control, El, Pose, Ui, column, icon, row};

pub fn view(ui: &Ui) -> Option<El> {
    let Pace::FaceOff { step, .. } = *ui.get::<Pace>() else {
        return None;
    };
    let Action::Compare(rival) = step.action else {
        return None;
    };
    let view = ui.get::<ZjhView>();
    let centre = ui.size * Vec2::new(0.5, 0.45);
    let side = |player: usize, direction: f32| {
        contestant(ui, view, player, step.knocked_out == Some(player))
            .posed(Pose::at(centre + Vec2::X * direction * 260.0))
            .entering(Pose::at(centre + Vec2::X * direction * ui.size.x * 0.7))
            .timed(0.0, 1.6)
    };
    let burst = icon("effects/burst", 200.0)
        .posed(Pose::at(centre))
        .entering(Pose::at(centre).scaled(0.0).turned(-2.0))
        .timed(1.0, 1.2);
    let versus = ui
        .bold(ui.say("common.versus"), 44.0)
        .colour(Color::srgb(0.35, 0.05, 0.0))
        .entering(Pose::default().scaled(0.0))
        .timed(1.0, 1.2)
        .centred_at(centre);
    let skip = Control::new("face-off", ui.say("zjh.compare"))
        .hotkey(Key::Enter)
        .hotkey(Key::Space);
    let veil = row()
        .cover()
        .fill(Color::BLACK.with_alpha(0.95))
        .children([side(step.player, -1.0), side(rival, 1.0), burst, versus])
        .key(view.observation.betting.steps.len());
    Some(veil.control(skip.sends(Skip)))
}

fn contestant(ui: &Ui, view: &ZjhView, player: usize, has_lost: bool) -> El {
    let (key, colour) = if has_lost {
        ("zjh.loses", ui.colours.bad)
    } else {
        ("zjh.wins", ui.colours.accent)
    };
    let stamp = ui
        .plate(ui.bold(ui.say(key), 26.0).colour(colour))
        .fill(ui.colours.panel);
    let cards = faces(&view.observation, player)
        .into_iter()
        .map(|face| ui.card(face, 84.0));
    column().size(300.0, 320.0).gap(8.0).children([
        ui.portrait(image_of(ui, &view.players, player).as_ref(), 110.0, false),
        ui.bold(name_of(ui, &view.players, player), 22.0),
        row().gap(6.0).children(cards),
        stamp.entering(Pose::default().scaled(0.0)).timed(3.2, 1.0),
    ])
}
