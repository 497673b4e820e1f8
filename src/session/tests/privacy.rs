use super::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rules::{CardSet, testing::redealt, zjh::Trio};

/// All that a seat, or a watcher, gets, as it would be sent.
fn bytes_for(round: impl Into<AnyRound>, seat: Option<Seat>) -> String {
    let round = round.into();
    let player = |other: Seat| {
        if Some(other) == seat {
            Player::you()
        } else {
            Player::bot("any")
        }
    };
    let players = Seat::all(round.rules().seats()).map(player).collect();
    let (runner, you) = Runner::alone(
        Match::new(round, players, 0),
        Allowed::ALONE,
        seeded_rng(0, 0),
    );
    serde_json::to_string(&told(&runner, you)).unwrap()
}

#[test]
fn redealing_what_a_seat_cannot_see_changes_nothing_that_it_or_a_watcher_gets() {
    let mut real_changes = 0;
    for (preset, entry) in Content::builtin().rules.iter() {
        for seed in 0..12 {
            let rng = &mut seeded_rng(seed, 1);
            let mut round = fresh_round(entry.rules, seed);
            loop {
                // A watcher knows no more than any seat, so each seat's redeal must escape it too.
                for seat in Seat::all(entry.rules.seats()) {
                    let twin = redealt(&round, seat, rng);
                    real_changes += usize::from(twin.deal() != round.deal());
                    assert_eq!(twin.observe(seat), round.observe(seat), "{preset}");
                    assert_eq!(twin.events_for(seat), round.events_for(seat), "{preset}");
                    for observer in [Some(seat), None] {
                        assert_eq!(
                            bytes_for(twin.clone(), observer),
                            bytes_for(round.clone(), observer),
                            "{preset}"
                        );
                    }
                }
                let Some(&seat) = round.asked().choose(rng) else {
                    break;
                };
                let action = *round.observe(seat).legal_actions().choose(rng).unwrap();
                round.apply(seat, action).unwrap();
            }
        }
    }
    assert!(real_changes > 5000, "{real_changes}");
}

/// The same hand with other cards where `player` has seen none; `None` if that changes who won.
fn redealt_zjh(hand: &zjh::Table, player: usize, rng: &mut Rng) -> Option<zjh::Table> {
    let mut deal = hand.deal().clone();
    let (seen, hidden): (Vec<_>, Vec<_>) =
        (0..deal.hands.len()).partition(|&owner| hand.shows(player, owner));
    let known: CardSet = seen.iter().map(|&owner| deal.hands[owner]).collect();
    let mut deck = Trio::deck();
    deck.retain(|&card| !known.contains(card));
    deck.shuffle(rng);
    for (owner, cards) in hidden.into_iter().zip(deck.chunks(3)) {
        deal.hands[owner] = cards.iter().copied().collect();
    }
    let mut twin = zjh::Table::new(hand.betting().rules, deal)?;
    for step in &hand.betting().steps {
        twin.apply(step.action).ok()?;
    }
    (twin.betting() == hand.betting()).then_some(twin)
}

#[test]
fn the_same_holds_in_zha_jin_hua() {
    let mut compared = 0;
    for (preset, entry) in Content::builtin().zjh_rules.iter() {
        for seed in 0..30 {
            let rng = &mut seeded_rng(seed, 0);
            let players = 2 + seed as usize % 5;
            let mut hand = zjh::Table::dealt(entry.rules, &vec![0; players], 0, rng);
            loop {
                for seat in Seat::all(players) {
                    if let Some(twin) = redealt_zjh(&hand, seat.index(), rng) {
                        for observer in [Some(seat), None] {
                            assert_eq!(
                                bytes_for(twin.clone(), observer),
                                bytes_for(hand.clone(), observer),
                                "{preset}"
                            );
                        }
                        compared += 1;
                    }
                }
                if hand.turn().is_none() {
                    break;
                }
                let action = *hand.betting().actions().choose(rng).unwrap();
                hand.apply(action).unwrap();
            }
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn another_seat_does_see_a_redeal() {
    let round = fresh_round(Rules::default(), 1);
    let twin = redealt(&round, Seat::FIRST, &mut seeded_rng(1, 1));
    let other = Some(Seat::new(1));
    assert_ne!(bytes_for(twin, other), bytes_for(round, other));
}
