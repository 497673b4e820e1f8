//! Help with picking up cards. It knows only the hand and the play to beat, and judges no strategy,
//! so a round that uses it is not assisted.

use bots::{Bot, Level};
use rules::{CardSet, Hand, Kind, Play, Rank, Ranks, Rules, SeatView, split::shares};
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

fn split(hand: Hand, rules: &Rules) -> Vec<Play> {
    Bot::new(Level::Planner).split(hand, rules)
}

/// The hand as a player would arrange it (理牌): bombs, chains, triples, pairs and singles, with no wings attached.
pub fn groups(hand: Hand, rules: &Rules) -> Vec<Hand> {
    let mut groups: Vec<(Kind, Rank, Hand)> = Vec::new();
    for play in split(hand, rules) {
        if play.wilds() > 0 {
            groups.push((play.kind(), play.rank(), play.cards()));
            continue;
        }
        groups.push((play.kind().bare(), play.rank(), play.body()));
        for rank in play.wings().ranks() {
            let count = play.wings().count(rank);
            groups.push((
                if count == 1 { Kind::Single } else { Kind::Pair },
                rank,
                Hand::of(rank, count),
            ));
        }
    }
    groups.sort_by_key(|&(kind, rank, cards)| {
        Reverse((
            kind.shape().bomb,
            kind.is_bomb().then_some(cards.len()),
            kind,
            rank,
            cards,
        ))
    });
    groups.into_iter().map(|group| group.2).collect()
}

/// Every legal play, the one that a player would reach for first at the front.
fn by_cost(view: &SeatView) -> Vec<Play> {
    let groups = groups(view.hand, view.rules);
    let mut plays = view.legal_plays();
    plays.sort_by_cached_key(|play| {
        let is_bomb = play.kind().is_bomb();
        let breaks_a_bomb = view.rules.breaks_a_bomb(view.hand, *play);
        let taken = shares(play.cards(), &groups).into_iter().zip(&groups);
        let broken = taken
            .filter(|(share, group)| !share.is_empty() && share != *group)
            .count();
        let wings: usize = play.wings().cards().map(Rank::index).sum();
        (
            breaks_a_bomb,
            is_bomb,
            broken,
            play.wilds(),
            play.force(),
            play.kind(),
            play.rank(),
            wings,
        )
    });
    plays
}

/// What the Hint button goes through: the smallest first, and sparing groups. On a lead, the hand's own groups.
pub fn hints(view: &SeatView) -> Vec<Play> {
    let mut plays = by_cost(view);
    if view.to_beat().is_none() {
        let mut leads = split(view.hand, view.rules);
        leads.retain(|lead| plays.contains(lead));
        leads.sort_by_key(|lead| (lead.kind().is_bomb(), lead.rank()));
        if !leads.is_empty() {
            plays = leads;
        }
    }
    let mut seen = FxHashSet::default();
    let all = last_play(view).into_iter().chain(plays);
    all.filter(|play| seen.insert((play.kind(), play.body(), play.tier().map(|tier| tier as u8))))
        .collect()
}

/// The answer that a card of this rank belongs to. Of several chains, it is the one that begins there.
pub fn completion(view: &SeatView, rank: Rank) -> Option<Play> {
    let to_beat = view.to_beat().filter(|_| !view.rules.is_wild(rank))?;
    let plays = by_cost(view)
        .into_iter()
        .filter(|play| play.body().count(rank) > 0 && play.cards().count(rank) > 0);
    plays.min_by_key(|play| (!play.same_shape(to_beat), play.wilds(), play.rank() != rank))
}

/// The ranks that some legal play uses.
pub fn usable(view: &SeatView) -> Ranks {
    view.legal_plays()
        .iter()
        .fold(Ranks::default(), |ranks, play| ranks | play.cards().ranks())
}

/// A play that goes out and leaves nothing to decide. With a bomb still to play there is more to win.
pub fn last_play(view: &SeatView) -> Option<Play> {
    let has_bomb = |hand: Hand| {
        view.rules
            .legal_plays(hand, None)
            .iter()
            .any(|play| play.kind().is_bomb())
    };
    let going_out = view
        .legal_plays()
        .into_iter()
        .filter(|&play| view.goes_out(play));
    let best = going_out.max_by(|&a, &b| {
        view.raise_on_going_out(a)
            .total_cmp(&view.raise_on_going_out(b))
    })?;
    let spent_as_bomb = if best.kind().is_bomb() {
        best.cards()
    } else {
        Hand::EMPTY
    };
    (!has_bomb(view.hand - spent_as_bomb)).then_some(best)
}

/// The very cards for `wanted` out of a hand that lies in these groups.
pub fn take(wanted: Hand, groups: &[CardSet]) -> CardSet {
    let ranks: Vec<Hand> = groups.iter().map(|group| group.hand()).collect();
    groups
        .iter()
        .zip(shares(wanted, &ranks))
        .map(|(group, share)| group.pick(share))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::testing::{fresh_round, hand};
    use rules::{ByRole, Endgame, Role, View, seeded_rng};

    fn asked<T>(held: &str, to_beat: &str, ask: impl Fn(&SeatView) -> T) -> T {
        let mut endgame =
            Endgame::led_by(Role::Landlord, ByRole::in_order([held, "3", "4"].map(hand)));
        if !to_beat.is_empty() {
            endgame = endgame.facing(hand(to_beat), None);
        }
        let rules = Rules::default();
        ask(&endgame.position(&rules).view(&rules, &[]))
    }

    #[test]
    fn hints_go_from_the_smallest_and_come_to_groups_and_bombs_last() {
        let hinted = |held, to_beat| {
            asked(held, to_beat, |view| {
                hints(view)
                    .iter()
                    .map(Play::to_string)
                    .collect::<Vec<_>>()
                    .join(" ")
            })
        };
        assert_eq!(hinted("6699QKKKK2", "5"), "Q 2 6 9 KKKK K");
        assert_eq!(hinted("6789TJJJA", "5553"), "JJJA");
        assert_eq!(hinted("56789QQ2", ""), "56789 QQ 2");
        assert_eq!(hinted("5678", "2"), "");
    }

    #[test]
    fn a_click_completes_the_play_that_its_card_belongs_to() {
        for (held, to_beat, clicked, expected) in [
            ("5599K", "44", "9", "99"),
            ("5599K", "66", "5", ""),
            ("5599K", "44", "K", ""),
            ("56789TJ", "34567", "6", "6789T"),
            ("56789TJ", "34567", "J", "789TJ"),
            ("56789QQQA", "JJJ3", "Q", "QQQA"),
            ("56789QQQA", "JJJ3", "A", ""),
            ("5555K", "QQ", "5", "5555"),
            ("5BR", "2", "B", "B"),
            ("5BR", "22", "B", "BR"),
            ("5599K", "", "9", ""),
        ] {
            let rank = hand(clicked).ranks().lowest().unwrap();
            let completed = asked(held, to_beat, |view| completion(view, rank));
            assert_eq!(
                completed.map_or(String::new(), |it| it.to_string()),
                expected,
                "{held} {to_beat} {clicked}"
            );
        }
    }

    #[test]
    fn a_last_hand_plays_itself_unless_it_hides_a_bomb() {
        for (held, to_beat, plays) in [
            ("56789", "", true),
            ("KK", "55", true),
            ("KK", "5", false),
            ("BR", "5", true),
            ("552222", "", false),
        ] {
            assert_eq!(asked(held, to_beat, last_play).is_some(), plays, "{held}");
        }
    }

    #[test]
    fn all_help_is_legal_and_the_groups_make_up_the_hand_at_every_table() {
        for (seed, preset) in (0..24).zip(
            [
                "classic",
                "wild",
                "two-player",
                "four-player",
                "double-wild",
                "botzone",
            ]
            .into_iter()
            .cycle(),
        ) {
            let (mut round, rng) = (
                fresh_round(Rules::preset(preset).unwrap(), seed),
                &mut seeded_rng(seed, 1),
            );
            while let Some(seat) = round.turn() {
                if let Some(View::Play(view)) = round.observe(seat).view() {
                    let (legal, hinted) = (view.legal_plays(), hints(&view));
                    assert_eq!(hinted.is_empty(), legal.is_empty());
                    let completed = view.hand.ranks().filter_map(|rank| completion(&view, rank));
                    assert!(
                        hinted
                            .into_iter()
                            .chain(completed)
                            .all(|play| legal.contains(&play))
                    );
                    assert_eq!(
                        groups(view.hand, view.rules).into_iter().sum::<Hand>(),
                        view.hand
                    );
                }
                Bot::new(Level::Random).act(&mut round, rng, &support::cancel::Cancel::NEVER);
            }
        }
    }
}
