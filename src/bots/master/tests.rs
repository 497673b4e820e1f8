use super::*;
use crate::belief::World;
use crate::net::Layered;
use crate::style::Style;
use crate::tests::searches::late_overrulings;
use rules::testing::{hands, turn};
use rules::{ByRole, Role, Rules, opening, seeded_rng};

/// The share of wins after the landlord's rocket from `55KBR`, in eight deals for each hand of the next seat.
fn wins_after_the_rocket(next_hands: &[&str]) -> f32 {
    let (rules, rng) = (Rules::default(), &mut seeded_rng(0, 0));
    let network = Network::shipped(&rules);
    let world = |next: &&str| World {
        position: Position::endgame(hands(["55KBR", next, "34"]), Role::Landlord, &rules),
        styles: ByRole::from_fn(|_| Style::Sharp),
    };
    let worlds: Vec<World> = next_hands.iter().map(world).collect();
    let copies = worlds.iter().flat_map(|world| [world; 8]);
    let deals: Vec<Deal> = copies.map(|world| Deal::of(world, rng)).collect();
    let (view, cancel) = (worlds[0].position.view(&rules, &[]), Cancel::NEVER);
    let mut plans = Plans::new(&view, Evaluator::new(&network), Aim::Wins, &cancel);
    let values = plans.values(&deals, turn("BR"));
    values.iter().map(|value| value.win).sum::<f32>() / deals.len() as f32
}

#[test]
fn a_later_turn_suits_the_deals_but_is_the_same_in_all_that_look_alike() {
    // Only the pair wins against the ace, and only the king against the sixes.
    assert!(wins_after_the_rocket(&["3A"]) > 0.9);
    assert!(wins_after_the_rocket(&["66"]) > 0.9);
    let both = wins_after_the_rocket(&["3A", "66"]);
    assert!((0.4..0.7).contains(&both), "{both}");
}

#[test]
fn a_lead_that_one_walker_finds_again_and_again_is_more_in_doubt() {
    let (position, rules) = opening(&Rules::default(), &mut seeded_rng(0, 0));
    let even = Value::certain(true, 1.0) * 0.5;
    let prospect = Prospect::of(&position.view(&rules, &[]), even, Aim::Wins);
    let entry = |wins: fn(usize) -> bool| Entry {
        place: 0,
        networks_value: even,
        results: (0..16 * DEALS_A_WALKER)
            .map(|deal| Value::certain(wins(deal), 1.0))
            .collect(),
    };
    let doubt = |wins| entry(wins).doubt(&entry(|_| false), &prospect, Aim::Wins);
    let in_one_walker = doubt(|deal| deal < DEALS_A_WALKER);
    let in_several = doubt(|deal| deal % 16 == 0);
    assert!(in_one_walker > 1.5 * in_several);
}

#[test]
fn where_it_overrules_the_network_it_wins_more_games_on_the_real_cards_than_it_loses() {
    let network = Network::shipped(&Rules::default());
    let rng = &mut seeded_rng(0, 0);
    let (won, lost) = late_overrulings(400, |view| {
        search(view, &network, Aim::Wins, 200, rng, &Cancel::NEVER)
    });
    assert!(won > 3 * lost + 10, "{won} won and {lost} lost");
}

#[test]
fn huge_weights_are_not_cut_down_and_do_not_stop_it() {
    let (mut position, rules) = opening(&Rules::default(), &mut seeded_rng(0, 0));
    let mut history = Vec::new();
    for _ in 0..4 {
        let plays = position.view(&rules, &history).legal_plays();
        history.push(plays.first().copied());
        position.advance(plays.first().copied());
    }
    let view = position.view(&rules, &history);
    for (depth, factor) in [(1, 50.0), (2, 1e38)] {
        let mut network = Network::clone(&Network::shipped(&rules));
        let weights = network.layers_mut().0[depth].values_mut();
        weights.iter_mut().for_each(|weight| *weight *= factor);
        let rng = &mut seeded_rng(0, 0);
        let ranked = search(&view, &network, Aim::Points, 100, rng, &Cancel::NEVER).0;
        assert!(view.legal_actions().contains(&ranked[0].turn.into()));
        if depth == 1 {
            let [exact, rough] = [Evaluator::new(&network), Evaluator::rough(&network)]
                .map(|mut evaluator| evaluator.ranked(&view, Aim::Wins));
            assert_eq!(exact, rough);
        }
    }
}
