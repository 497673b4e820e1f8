//! What holds under any rules that a file can say.

use super::plays::subsets;
use super::splits::fewest_in_a_legal_order;
use super::wilds::all_shown_by;
use crate::split::*;
use crate::testing::*;
use crate::*;
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use std::collections::{BTreeSet, HashSet};

/// The kind and body of each reading without wilds, found by counting each rank against each kind's shape.
fn plain_readings(cards: Hand, rules: &Rules) -> Vec<(Kind, Hand)> {
    let mut found = Vec::new();
    for kind in rules.kinds() {
        let sizes = (rules.shortest(kind)..=rules.longest(kind))
            .flat_map(|span| (kind.width()..=rules.widest(kind)).map(move |width| (span, width)));
        for (span, width) in sizes.filter(|&(span, width)| {
            span * width + kind.wing_width() * kind.wing_count(span) == cards.len()
        }) {
            for low in 0..=Rank::COUNT - span {
                let ranks: Vec<Rank> = (low..low + span).map(Rank::at).collect();
                let is_a_run = !kind.is_chain()
                    || ranks
                        .iter()
                        .all(|&rank| rules.chain_ranks(kind).contains(rank));
                if kind == Kind::Rocket
                    || !is_a_run
                    || ranks.iter().any(|&rank| cards.count(rank) < width)
                {
                    continue;
                }
                let body = Play::body_of(Form::new(kind, span).widened(width), ranks[0]);
                let wings = cards - body.cards();
                let are_whole = Rank::all()
                    .all(|rank| wings.count(rank).is_multiple_of(kind.wing_width().max(1)));
                let is_possible = kind.is_bomb() || rules.table.whole_decks().holds(cards);
                if are_whole && is_possible && rules.allows_wings(body.carrying(wings)) {
                    found.push((kind, body.cards()));
                }
            }
        }
    }
    let jokers = Hand::of(Rank::BLACK_JOKER, rules.table.decks)
        + Hand::of(Rank::RED_JOKER, rules.table.decks);
    found.extend((cards == jokers && rules.allows(Kind::Rocket)).then_some((Kind::Rocket, cards)));
    found
}

/// The same, trying everything that the wilds could stand for.
fn readings_by_brute_force(cards: Hand, rules: &Rules) -> BTreeSet<(Kind, Hand)> {
    let naturals = rules.naturals(cards);
    let mut found: BTreeSet<_> = all_shown_by(cards, rules)
        .into_iter()
        .flat_map(|it| plain_readings(it, rules))
        .collect();
    let is_bomb_long = (4..=rules.widest(Kind::Bomb)).contains(&cards.len());
    found.extend(
        (naturals.is_empty() && is_bomb_long && rules.allows(Kind::Bomb))
            .then_some((Kind::Bomb, cards)),
    );
    found
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_moves_equal_brute_force((rules, cards) in any_table_and_hand(12), pick: prop::sample::Index) {
        let mut valid = HashSet::new();
        for subset in subsets(cards) {
            let found = readings(subset, &rules);
            let shapes: BTreeSet<_> = found.iter().map(|play| (play.kind(), play.body())).collect();
            prop_assert_eq!(shapes.len(), found.len());
            // Brute force grows with every wild.
            if rules.wilds_in(subset).len() <= 2 || subset.len() <= 4 || rules.naturals(subset).is_empty() {
                prop_assert_eq!(shapes, readings_by_brute_force(subset, &rules), "{}", subset);
            }
            for play in found {
                let read = WrittenPlay::read(&play.to_string(), &rules).unwrap();
                prop_assert!(read.readings(&rules).unwrap().contains(&play), "{:?}", play);
            }
            valid.extend(selection::playable(subset, cards, None, &rules).unwrap_or_default());
        }
        let leads = legal_plays(cards, None, &rules);
        prop_assert_eq!(&leads.iter().copied().collect::<HashSet<_>>(), &valid);
        prop_assert_eq!(leads.len(), valid.len());
        prop_assume!(!leads.is_empty());
        for table in [*pick.get(&leads), leads[leads.len() - 1]] {
            let answers: HashSet<Play> = legal_plays(cards, Some(table), &rules).into_iter().collect();
            prop_assert_eq!(answers, valid.iter().copied().filter(|play| play.beats(table)).collect());
        }
        for bomb in leads.iter().filter(|play| play.kind().is_bomb()) {
            prop_assert!(rules.bombs(cards).iter().any(|best| best.same_shape(*bomb) && !bomb.beats(*best)), "{:?}", bomb);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn splits_are_legal_and_fewest_is_exact((rules, cards) in any_table_and_hand(14)) {
        let least = fewest(cards, &rules);
        let greedy = classic(cards, &CLASSIC_STAGES, &rules);
        prop_assert_eq!(greedy.iter().map(|play| play.cards()).sum::<Hand>(), cards);
        for split in [&least, &with_wings(&greedy, &rules)] {
            prop_assert_eq!(split.iter().map(|play| play.cards()).sum::<Hand>(), cards);
            prop_assert!(split.iter().all(|play| readings(play.cards(), &rules).contains(play)), "{:?}", split);
            prop_assert!(split.iter().filter(|play| rules.must_go_last(play.kind())).count() <= 1, "{:?}", split);
        }
        prop_assert_eq!(least.len(), fewest_in_a_legal_order(cards, &rules), "{:?}", least);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_round_ends_adds_up_to_zero_and_replays(rules in any_table(), seed: u64) {
        prop_assert_eq!(rules.check(), Ok(()));
        let (mut round, rng) = (fresh_round(rules, seed), &mut seeded_rng(seed, 1));
        prop_assert_eq!(round.start().check(&rules), Ok(()));
        while let Some(observation) = to_act(&round) {
            round.apply(observation.seat(), *observation.legal_actions().choose(rng).unwrap()).unwrap();
            prop_assert!(round.steps().len() < 500);
        }
        let outcome = round.outcome().unwrap();
        prop_assert_eq!(outcome.points.iter().sum::<i64>(), 0);
        prop_assert!(Seat::all(rules.seats()).all(|seat| outcome.won(seat) == (outcome.points[seat] > 0)));

        let written = ron::to_string(&(rules, round.start())).unwrap();
        let (read, start) = ron::from_str(&written).unwrap();
        let mut again = Round::new(read, start);
        for step in round.steps() {
            notation::apply(&notation::write(step), &mut again).unwrap();
        }
        prop_assert_eq!(&again, &round);
        prop_assert_eq!(round.observe(Seat::FIRST).scored_round().map(|it| it.outcome().cloned()), Some(round.outcome().cloned()));
    }

    #[test]
    fn packed_counts_of_up_to_fifteen_compare_as_numbers(counts in prop::array::uniform15((0..16usize, 0..16usize)), copies in 0..=16usize) {
        let pack = |count: &dyn Fn((usize, usize)) -> usize| Rank::all().map(|rank| Hand::of(rank, count(counts[rank.index()]))).sum::<Hand>();
        let (one, other, both) = (pack(&|it| it.0), pack(&|it| it.1), pack(&|it| it.0.min(it.1)));
        prop_assert_eq!(one.lacking(other), pack(&|it| it.1.saturating_sub(it.0)));
        prop_assert_eq!(one.at_least(copies), pack(&|it| usize::from(it.0 >= copies)).ranks());
        prop_assert!(one.holds(both));
        prop_assert_eq!(both.holds(one), both == one);
    }
}
