//! The editor's lines for the kinds of play, each with a row of example cards.

use super::form::Edited;
use rules::{Kind, Kinds, Rules, family_kinds};
use ui::{El, Ui, column, fitting_width, row};

/// Those that the rules `began` with stay on offer when they are turned off.
pub fn lines(ui: &Ui, rules: &Rules, began: &Kinds) -> Vec<El> {
    let mut offered: Vec<(Kind, &Kinds)> =
        Kind::ALL.into_iter().map(|kind| (kind, began)).collect();
    for source in [began, family_kinds()] {
        for kind in source.custom() {
            if offered.iter().all(|(known, _)| known.name() != kind.name()) {
                offered.push((kind, source));
            }
        }
    }
    offered
        .into_iter()
        .map(|(kind, source)| line(ui, rules, kind, source))
        .collect()
}

fn line(ui: &Ui, rules: &Rules, kind: Kind, source: &Kinds) -> El {
    let (mut with, mut without) = (*rules, *rules);
    let is_on = rules.kinds().any(|it| it == kind);
    with.banned.set(kind, false);
    if !is_on {
        with.kinds.adopt(kind, source);
    }
    without.banned.set(kind, true);
    without.kinds.remove(kind);

    let (id, name) = (format!("kind.{}", kind.name()), ui.words.kind(kind));
    // A leader must always be able to play a single.
    let is_needed = kind == Kind::Single;
    let heading = if is_needed {
        row().h(42.0).child(ui.text(&name))
    } else {
        ui.labelled_switch(
            &id,
            name.clone(),
            is_on,
            Edited(if is_on { without } else { with }),
        )
    };
    let example = with.example(kind).map(|play| {
        ui.play_picture(
            play,
            fitting_width(&[play.cards().len()], 0.0, 230.0).min(36.0),
        )
    });
    let last_only = (is_on && !is_needed).then(|| {
        let (mut toggled, is_last_only) = (*rules, rules.kinds.terms(kind).last_only);
        toggled
            .kinds
            .terms_mut(kind)
            .into_iter()
            .for_each(|terms| terms.last_only = !is_last_only);
        let button = ui
            .labelled_button(format!("{id}/last-only"), ui.say("editor.last-only"))
            .small()
            .quiet()
            .lit(is_last_only);
        if is_last_only {
            button.icon("check")
        } else {
            button
        }
        .sends(Edited(toggled))
        .finish(ui)
        .about(&name)
    });
    column()
        .stretch()
        .pad(10.0, 4.0)
        .round(10.0)
        .fill(ui.colours.plate)
        .children([
            heading,
            row().spread().h(56.0).children(example).children(last_only),
        ])
}
