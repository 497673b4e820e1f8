use super::*;
use crate::bots::{Bot, Level, zjh::Personality};
use crate::content::Content;
use crate::rules::testing::{fresh_round, redealt};
use crate::rules::zjh::{self, Trio};
use crate::rules::{Action, CardSet, Illegal, Rng, Round, Rules, Seat, seeded_rng};
use rand::seq::{IndexedRandom, SliceRandom};
use serde::Serialize;

const ME: Seat = Seat::new(1);

fn among_bots(rules: Rules, seed: u64, allowed: Allowed) -> Match<Round> {
    let player = |seat: Seat| match seat {
        ME => Player::person(),
        _ => Player::bot("classic", Bot::new(Level::Classic)),
    };
    Match::new(fresh_round(rules, seed), player, seed).allowing(allowed)
}

/// Lets the bots act, and then takes the person's boldest answer or first play.
fn take_turn(table: &mut Match<Round>, rng: &mut Rng) {
    table.run_bots(rng).unwrap();
    let observation = table.observe(ME).unwrap();
    let legal = observation.legal_actions();
    let action = match observation.question() {
        Some(_) => legal.last(),
        None => legal.first(),
    };
    if let Some(&action) = action {
        table.submit(ME, table.turn(), action).unwrap();
    }
}

/// All that a seat gets, as it would be sent.
fn bytes_for<G: Game>(round: &G, seat: Seat) -> Vec<u8>
where
    G::Observation: Serialize,
    G::Event: Serialize,
{
    let table = Match::new(round.clone(), |_| Player::person(), 0);
    let received = (table.observe(seat).unwrap(), table.events(seat).unwrap());
    serde_json::to_vec(&received).unwrap()
}

#[test]
fn redealing_what_a_seat_cannot_see_changes_nothing_that_it_gets() {
    let mut real_changes = 0;
    for (preset, entry) in Content::builtin().rules.iter() {
        for seed in 0..12 {
            let rng = &mut seeded_rng(seed, 1);
            let mut round = fresh_round(entry.rules, seed);
            loop {
                for seat in Seat::all(entry.rules.seats()) {
                    let twin = redealt(&round, seat, rng);
                    real_changes += usize::from(twin.deal() != round.deal());
                    assert_eq!(twin.observe(seat), round.observe(seat), "{preset}");
                    assert_eq!(bytes_for(&twin, seat), bytes_for(&round, seat), "{preset}");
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
                        assert_eq!(bytes_for(&twin, seat), bytes_for(&hand, seat), "{preset}");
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
fn a_wider_observation_does_show_a_redeal() {
    let round = fresh_round(Rules::default(), 1);
    let twin = redealt(&round, ME, &mut seeded_rng(1, 1));
    assert_ne!(twin.observe_all(ME), round.observe_all(ME));
}

#[test]
fn a_late_or_misplaced_action_is_refused_and_changes_nothing() {
    let mut table = among_bots(Rules::default(), 1, Allowed::ALONE);
    let before = table.observe(ME);
    let turn = table.turn();
    let nobody = Seat::new(3);
    assert_eq!(
        table.submit(nobody, turn, Action::Pass),
        Err(Refusal::NoSuchSeat(nobody))
    );
    assert_eq!(
        table.submit(Seat::FIRST, turn, Action::Pass),
        Err(Illegal::OutOfTurn.into())
    );
    assert_eq!(
        table.submit(ME, turn, Action::Rob),
        Err(Illegal::NotAChoice.into())
    );
    assert_eq!(
        table.next_round(&mut seeded_rng(0, 0)),
        Err(Refusal::RoundNotOver)
    );
    assert_eq!(table.observe(ME), before);

    // After a take-back the same step comes again, and is still another turn.
    table.submit(ME, turn, Action::Bid(3)).unwrap();
    let first_lead = table.turn();
    let lead = table.observe(ME).unwrap().legal_actions()[0];
    table.submit(ME, first_lead, lead).unwrap();
    table.take_back(ME).unwrap();
    assert_eq!(table.submit(ME, first_lead, lead), Err(Refusal::StaleTurn));
}

#[test]
fn help_is_refused_where_it_is_not_allowed_and_noted_where_it_is() {
    type Aid = fn(&mut Match<Round>) -> Result<(), Refusal>;
    let aids: [Aid; 4] = [
        |table| table.peek(ME).map(drop),
        |table| table.advice(ME).map(drop),
        |table| table.take_back(ME),
        |table| table.start_over(),
    ];
    for aid in aids {
        for (allowed, expected) in [
            (Allowed::NOTHING, Err(Refusal::NotAllowed)),
            (Allowed::ALONE, Ok(())),
        ] {
            let rng = &mut seeded_rng(0, 0);
            let mut table = among_bots(Rules::default(), 1, allowed);
            take_turn(&mut table, rng);
            take_turn(&mut table, rng);
            table.run_bots(rng).unwrap();
            assert_eq!(aid(&mut table), expected);
            let assisted: Vec<bool> = table.players().iter().map(|it| it.assisted).collect();
            assert_eq!(assisted, [false, expected.is_ok(), false]);
        }
    }
}

#[test]
fn a_persons_peek_shows_the_bots_nothing() {
    let mut table = among_bots(Rules::default(), 0, Allowed::ALONE);
    assert!(table.peek(ME).unwrap().cards_of(Seat::FIRST).is_some());
    assert_eq!(table.bot_turn().unwrap().observation.cards_of(ME), None);
}

#[test]
fn totals_add_up_and_new_rules_wait_for_the_next_round() {
    let rng = &mut seeded_rng(0, 0);
    let mut table = among_bots(Rules::default(), 2, Allowed::ALONE);
    let mut expected = [0; 3];
    for round in 0..5 {
        let open_hand = round % 2 == 0;
        table.set_rules(Rules {
            open_hand,
            ..Rules::default()
        });
        assert_ne!(table.observe(ME).unwrap().rules().open_hand, open_hand);
        assert!(table.finished_round().is_none());
        while !table.has_ended() {
            take_turn(&mut table, rng);
        }
        let points = table.finished_round().unwrap().points().unwrap();
        (0..3).for_each(|seat| expected[seat] += points[seat]);
        assert_eq!(table.totals(), expected);
        table.next_round(rng).unwrap();
        assert_eq!(table.totals(), expected);
    }
}

#[test]
fn a_replay_shows_each_moment_as_it_was() {
    let rng = &mut seeded_rng(0, 0);
    let mut table = among_bots(Rules::default(), 3, Allowed::NOTHING);
    let mut moments = Vec::new();
    while !table.has_ended() {
        take_turn(&mut table, rng);
        moments.push(table.observe(ME).unwrap());
    }
    let replay = Replay::new(table.finished_round().unwrap().clone());
    for moment in moments {
        assert_eq!(
            replay.observe(moment.steps().len(), ME, false),
            Some(moment)
        );
    }
}

#[test]
fn a_zha_jin_hua_match_carries_its_stacks_and_totals_on() {
    let rng = &mut seeded_rng(0, 0);
    let hand = zjh::Table::dealt(zjh::Rules::default(), &[0; 4], 0, rng);
    let mut table = Match::new(hand, |_| Player::bot("any", Personality::default()), 0);
    for _ in 0..8 {
        table.run_bots(rng).unwrap();
        let players = table.observe(ME).unwrap().betting.players;
        let gains: Vec<i64> = players.iter().map(|it| it.stack as i64 - 2000).collect();
        assert_eq!(table.totals(), gains);
        table.next_round(rng).unwrap();
    }
}
