//! The solver, and the bots where open hands let them ask it.

use super::*;
use crate::solver::{OverLimit, Solver};

#[test]
fn the_solver_matches_the_table_and_owns_up_to_its_limit() {
    let rules = Rules::default();
    for line in include_str!("../../../tests/data/endgames.tsv")
        .lines()
        .skip(1)
    {
        let cells: Vec<&str> = line
            .split('\t')
            .map(|cell| cell.trim_matches('-'))
            .collect();
        let position = Position::endgame(
            ByRole::in_order([0, 1, 2].map(|seat| hand(cells[seat]))),
            Role::OF_THREE[cells[3].parse::<usize>().unwrap()],
            &rules,
        );
        let solution = Solver::new(&rules, u64::MAX).solve(&position).unwrap();
        let mut found: Vec<String> = solution
            .winning
            .iter()
            .flatten()
            .map(Play::to_string)
            .collect();
        let mut expected: Vec<&str> = cells[5].split_whitespace().collect();
        found.sort();
        expected.sort();
        assert_eq!(
            (solution.landlord_wins, found),
            (
                cells[4] == "landlord",
                expected.iter().map(|lead| lead.to_string()).collect()
            ),
            "{line}"
        );
        if solution.nodes > 1 {
            assert_eq!(Solver::new(&rules, 1).solve(&position), Err(OverLimit(1)));
        }
    }
}

fn wins_by_brute_force(position: Position, rules: &Rules, turn: Turn) -> bool {
    let (mut next, mut replies) = (position, Vec::new());
    if next.advance(turn).is_some() {
        return true;
    }
    legal_turns(
        next.hand_to_move(),
        next.public.play_to_beat(),
        rules,
        &mut replies,
    );
    replies
        .into_iter()
        .any(|reply| wins_by_brute_force(next, rules, reply))
        == next.public.turn.sides_with(position.public.turn)
}

/// The view of the role to move, with the landlord's hand face up.
fn with_open_landlord<'a>(position: &'a Position, rules: &'a Rules) -> SeatView<'a> {
    let mut view = position.view(rules, &[]);
    view.open[Role::Landlord] = position.hands[Role::Landlord];
    view
}

#[test]
fn the_only_lead_that_loses_to_an_open_hand_is_avoided() {
    let rules = Rules::default();
    let hands = ByRole::in_order(["462", "35", "3679JK"].map(hand));
    let position = Position::endgame(hands, Role::Up, &rules);
    assert!(!wins_by_brute_force(position, &rules, turn("3")));
    for level in THINKERS {
        let lead = bot(level).turn(
            &with_open_landlord(&position, &rules),
            &mut seeded_rng(0, 0),
        );
        assert!(
            wins_by_brute_force(position, &rules, lead),
            "{level:?} leads {lead:?}"
        );
    }
}

#[test]
fn the_planner_does_not_bomb_into_a_rocket_that_it_sees() {
    let rules = Rules::default();
    let hands = ByRole::in_order(["3AABR", "45555", "6789"].map(hand));
    let mut position = Position::endgame(hands, Role::Landlord, &rules);
    position.advance(turn("AA"));
    let reply = |view: SeatView| bot(Level::Planner).turn(&view, &mut seeded_rng(0, 0));
    assert_eq!(reply(position.view(&rules, &[])), turn("5555"));
    assert_eq!(reply(with_open_landlord(&position, &rules)), None);
}

#[test]
fn no_small_endgame_against_an_open_hand_is_thrown() {
    use rand::seq::SliceRandom;
    let (rules, rng) = (Rules::default(), &mut seeded_rng(30, 0));
    let mut deck: Vec<char> = "3456789TJQKA2"
        .repeat(4)
        .chars()
        .chain(['B', 'R'])
        .collect();
    let veteran = Bot {
        notices: 0.55,
        ..bot(Level::Planner)
    };
    let bots: Vec<Bot> = THINKERS.map(bot).into_iter().chain([veteran]).collect();
    let mut winnable = 0;
    for deal in 0..200 {
        deck.shuffle(rng);
        let hands = [0..4, 4..8, 8..14].map(|part| hand(&String::from_iter(&deck[part])));
        let mut position =
            Position::endgame(ByRole::in_order(hands), Role::OF_THREE[deal % 3], &rules);
        if position.public.turn.is_landlord() {
            let lead = legal_plays(hands[0], None, &rules)[0];
            position.advance(Some(lead));
        }
        let winning = Solver::new(&rules, u64::MAX)
            .solve(&position)
            .unwrap()
            .winning;
        if winning.is_empty() {
            continue;
        }
        winnable += 1;
        for bot in &bots {
            let chosen = bot.turn(&with_open_landlord(&position, &rules), rng);
            assert!(
                winning.contains(&chosen),
                "{:?} plays {chosen:?} in {hands:?}",
                bot.level
            );
        }
    }
    assert!(winnable >= 100, "{winnable}");
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_solver_obeys_any_rules((rules, cards) in prop_oneof![(any_rules(), any_hand(9)), any_wild_hand(9), any_table_and_hand(9), any_table_and_hand(10)], seed: u64, seats in 2..=4usize, conceded in 0..3u8) {
        let seats = seats.min(rules.seats().max(3));
        let mut hands = ByRole::<Hand>::default();
        let mut cards: Vec<Rank> = cards.cards().collect();
        rand::seq::SliceRandom::shuffle(&mut cards[..], &mut seeded_rng(seed, 0));
        cards.iter().enumerate().for_each(|(index, &rank)| hands.0[index % seats] += Hand::of(rank, 1));
        prop_assume!(cards.len() >= seats);
        let mut position = Position::endgame(hands, Role::Landlord, &rules);
        if seats == 2 && hands[Role::Down].len() > conceded.into() {
            position.public.terms.concession = conceded;
        }
        let leads = legal_plays(hands[Role::Landlord], None, &rules).into_iter().map(Some);
        let expected: Vec<Turn> = leads.filter(|&lead| wins_by_brute_force(position, &rules, lead)).collect();
        prop_assert_eq!(Solver::new(&rules, u64::MAX).solve(&position).unwrap().winning, expected);
    }
}
