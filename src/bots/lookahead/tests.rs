use super::*;
use crate::tests::searches::{each_turn, late_overrulings};
use rules::Rules;

#[test]
fn where_it_overrules_the_network_it_wins_more_games_on_the_real_cards_than_it_loses() {
    let network = Network::shipped(&Rules::default());
    let (won, lost) = late_overrulings(800, |view| ranked(view, &network, Aim::Wins));
    assert!(won > 2 * lost + 10, "{won} won and {lost} lost");
}

#[test]
fn weights_without_a_guesser_play_by_the_network_alone() {
    let mut network = Network::clone(&Network::shipped(&Rules::default()));
    network.guesser = None;
    each_turn(30, |_, view| {
        let alone = expert::by_network_and_proofs(view, &mut Evaluator::new(&network), Aim::Points);
        assert_eq!(ranked(view, &network, Aim::Points), alone);
    });
}

#[test]
fn the_rough_values_are_near_the_exact_ones_and_the_shortlist_seldom_misses_the_best() {
    let network = Network::shipped(&Rules::default());
    let (mut exact, mut rough) = (Evaluator::new(&network), Evaluator::rough(&network));
    let (mut decisions, mut missed, mut all, mut listed) = (0, 0, 0, 0);
    each_turn(100, |_, view| {
        if rough.obvious(view).is_some() {
            return;
        }
        let ranked = exact.ranked(view, Aim::Wins);
        let likely = rough.value_likely(view, Aim::Wins, None);
        for candidate in likely {
            let twin = ranked.iter().find(|it| it.turn == candidate.turn).unwrap();
            assert!((twin.value.win - candidate.value.win).abs() < 0.02);
        }
        let top = crate::net::best(likely, Aim::Wins).value.win;
        missed += usize::from(top < ranked[0].value.win - 0.01);
        (decisions, all, listed) = (decisions + 1, all + ranked.len(), listed + likely.len());
    });
    assert!(missed * 30 < decisions, "{missed} of {decisions}");
    assert!(listed * 4 < all * 3, "{listed} of {all}");
}

#[test]
fn the_guesser_finds_the_real_hand_much_likelier_than_a_fair_deal_would() {
    let network = Network::shipped(&Rules::default());
    let guesser = network.guesser.as_ref().unwrap();
    let mut lifts = Vec::new();
    each_turn(100, |position, view| {
        if view.history.len() == 20 {
            let truth = position.hands[view.next()] - view.known(view.next());
            let mut guessing = crate::net::Guessing::new(guesser, view);
            let crate::net::Drawn { cards, lift, .. } =
                guessing.deal(|odds| truth.count(odds.rank));
            assert_eq!(cards, truth);
            lifts.push(lift);
        }
    });
    let mean = lifts.iter().sum::<f32>() / lifts.len() as f32;
    assert!(mean > 5f32.ln(), "{mean}");
}
