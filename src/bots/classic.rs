//! How `classic` plays from its split.

use super::Reason;
use rules::{Hand, Kind, Play, Rank, SeatView, Turn, legal_plays, readings, split};

pub fn choose(view: &SeatView, groups: &[Play]) -> (Turn, Reason) {
    match view.to_beat() {
        None => lead(view, groups),
        Some(table) => follow(view, groups, table),
    }
}

/// The singles and pairs below 2 that hold no wild.
fn small(groups: &[Play]) -> impl Iterator<Item = &Play> {
    groups
        .iter()
        .filter(|group| group.kind().is_small() && group.rank() < Rank::TWO && group.wilds() == 0)
}

/// `body` as a `kind`, carrying the lowest small groups, if there are enough and the rules allow them.
fn carrying(view: &SeatView, groups: &[Play], body: Play, kind: Kind) -> Option<Play> {
    let fitting = small(groups).filter(|group| {
        group.kind().width() == kind.wing_width() && !body.body().ranks().contains(group.rank())
    });
    let wings: Hand = fitting
        .take(kind.wing_count(body.span()))
        .map(|group| group.cards())
        .sum();
    readings(body.cards() + wings, view.rules)
        .into_iter()
        .find(|play| play.kind() == kind && play.body() == body.body())
}

fn lead(view: &SeatView, groups: &[Play]) -> (Turn, Reason) {
    let carriers = || {
        groups
            .iter()
            .filter(|group| matches!(group.kind(), Kind::Triple | Kind::Plane))
    };
    let Some(lowest) = groups.iter().find(|group| !group.kind().is_bomb()) else {
        return (groups.first().copied(), Reason::OnlyBombsLeft);
    };
    let (&group, reason) = match carriers().next() {
        Some(triple)
            if triple != lowest
                && carriers().map(|group| group.span()).sum::<usize>() > small(groups).count() =>
        {
            (triple, Reason::TripleFirst)
        }
        _ => (lowest, Reason::LowestGroup),
    };
    let kinds = group.kind().winged().iter();
    let winged = kinds
        .filter_map(|&kind| carrying(view, groups, group, kind))
        .find(|&play| can_go_now(view, play));
    let bare = Some(group).filter(|&group| can_go_now(view, group));
    let play = winged.or(bare).or_else(|| last_resort(view, groups, group));
    (play, reason)
}

fn can_go_now(view: &SeatView, play: Play) -> bool {
    let is_too_soon = view.rules.must_go_last(play.kind()) && play.cards() != view.hand;
    view.rules.allows(play.kind()) && !is_too_soon
}

/// For a group that must have wings and has no small ones: dearer wings, a part of it, or another group first.
fn last_resort(view: &SeatView, groups: &[Play], group: Play) -> Turn {
    let plays = split::with_wings(groups, view.rules).into_iter();
    let preference = |play: &Play| (play.rank() != group.rank(), play.kind().is_bomb());
    plays
        .filter(|&play| can_go_now(view, play))
        .min_by_key(preference)
}

fn follow(view: &SeatView, groups: &[Play], table: Play) -> (Turn, Reason) {
    let in_kind = |&group: &Play| match table.kind() {
        kind if kind == group.kind() => Some(group),
        kind if kind.bare() == group.kind() && !group.kind().is_bomb() => {
            carrying(view, groups, group, kind)
        }
        _ => None,
    };
    let mut winners = groups
        .iter()
        .filter_map(in_kind)
        .filter(|&play| play.beats(table) && can_go_now(view, play));
    if view.partner_has_trick() {
        let modest = winners.find(|play| !play.kind().is_bomb() && play.top() < Rank::TWO);
        return (
            modest,
            modest.map_or(Reason::PartnerHasTrick, |_| Reason::LowestWinner),
        );
    }
    if let Some(play) = winners.next() {
        return (Some(play), Reason::LowestWinner);
    }
    let bombs = || {
        groups
            .iter()
            .copied()
            .filter(|group| group.kind().is_bomb())
    };
    let bomb = bombs().find(|bomb| bomb.beats(table));
    if bomb.is_some() && groups.len() <= 2 {
        return (bomb, Reason::BombToFinish);
    }
    let breakable = view.hand - bombs().map(Play::cards).sum();
    let answers = legal_plays(breakable, Some(table), view.rules)
        .into_iter()
        .filter(|&play| can_go_now(view, play));
    match answers.min_by_key(|play| (play.kind().is_bomb(), play.wilds())) {
        Some(play) => (Some(play), Reason::BreaksGroup),
        None if bomb.is_some() => (bomb, Reason::OnlyBombWins),
        None if view.legal_plays().is_empty() => (None, Reason::NothingWins),
        None => (None, Reason::TooCostly),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::testing::hand;
    use rules::{ByRole, Position, Role, Rules};

    #[test]
    fn a_triple_or_plane_that_is_banned_bare_is_led_with_wings() {
        use Kind::*;
        for (banned, cards, led) in [
            (&[Triple][..], "3334579", "3334"),
            (&[Triple, TripleSingle], "333599", "33399"),
            (&[Triple], "3332", "3332"),
            (&[Triple], "333", "33"),
            (&[Triple, TripleSingle, TriplePair], "3334579", "33"),
            (&[Plane], "333444679", "33344467"),
            (&[Plane], "333444", "333"),
            (&[Plane, PlaneSingles, PlanePairs], "333444679", "3336"),
        ] {
            let rules = Rules {
                banned: banned.to_vec().into(),
                ..Rules::default()
            };
            let position = Position::endgame(
                ByRole::in_order([cards, "K", "A"].map(hand)),
                Role::Landlord,
                &rules,
            );
            let groups = split::classic(hand(cards), &split::CLASSIC_STAGES, &rules);
            let (turn, _) = choose(&position.view(&rules, &[]), &groups);
            assert_eq!(
                turn.map(Play::cards),
                Some(hand(led)),
                "{cards} without {banned:?}"
            );
        }
    }
}
