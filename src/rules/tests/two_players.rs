use super::rounds::{act, play_out};
use crate::testing::*;
use crate::*;
use Action::{Call, Pass, Rob};

const SECOND: Seat = Seat::new(1);

fn round_of(rules: Rules) -> Round {
    let hands = ["555666777888999TT", "56789TTJJQQKKAA22"].map(hand);
    let deal = Deal::fixed(&hands, Some(hand("JBR")), Seat::FIRST, rules.sizes());
    Round::new(rules, Start::Deal(deal.unwrap()))
}

fn two() -> Rules {
    Rules::preset("two-player").unwrap()
}

#[test]
fn each_rob_raises_the_stake_and_concedes_a_card() {
    let cases: [(&[Action], Seat, u8, usize); 6] = [
        (&[Call, Pass], Seat::FIRST, 2, 1),
        (&[Pass, Call], SECOND, 2, 1),
        (&[Call, Rob, Pass], SECOND, 4, 2),
        (&[Call, Rob, Rob, Pass], Seat::FIRST, 5, 3),
        (&[Call, Rob, Rob, Rob], SECOND, 6, 4),
        // On a fixed deal somebody must be landlord.
        (&[Pass, Pass], Seat::FIRST, 1, 0),
    ];
    for (actions, landlord, stake, conceded) in cases {
        for lowered in [false, true] {
            let mut rules = two();
            rules.house.call_concedes_nothing = lowered;
            let mut round = round_of(rules);
            act(&mut round, actions);
            let seen = round.observe(landlord);
            assert_eq!(seen.phase(), Phase::Playing, "{actions:?}");
            assert_eq!(seen.landlord(), Some(landlord), "{actions:?}");
            assert_eq!(seen.at_stake(), i64::from(stake), "{actions:?}");
            assert_eq!(seen.concession(), conceded.saturating_sub(lowered.into()));
        }
    }
}

#[test]
fn one_pass_ends_a_trick_and_the_farmer_is_out_at_the_concession() {
    let mut round = round_of(two());
    act(&mut round, &[Call, Rob, Rob, Pass]);
    play_out(&mut round, "TT 22 pass 56789 pass JJQQKK pass");
    assert_eq!(round.observe(SECOND).cards_to_go(SECOND), 1);
    play_out(&mut round, "T");
    assert_eq!(round.cards(SECOND).len(), 3);
    let outcome = round.outcome().unwrap();
    assert_eq!(outcome.spring, Some(Spring::Anti));
    assert_eq!(outcome.points, [-10, 10]);
}

#[test]
fn the_cards_set_aside_stay_unseen_to_the_end() {
    let mut round = round_of(two());
    assert_eq!(round.observe(SECOND).unseen().len(), 46 - 17);
    act(&mut round, &[Call, Pass]);
    play_out(&mut round, "555666777888999 pass TT pass BR pass J");
    let seen = round.observe(Seat::FIRST);
    assert_eq!(seen.unseen().len(), 17 + 9);
    assert_eq!(seen.outcome().unwrap().points, [8, -8]);
}

#[test]
fn a_position_must_fit_the_table() {
    let position = |hands: [&str; 3], concede: u8| Endgame {
        concede,
        ..Endgame::led_by(Role::Landlord, ByRole::in_order(hands.map(hand)))
    };
    for (endgame, rules, error) in [
        (position(["5", "6", "7"], 0), two(), EndgameError::ThirdHand),
        (
            position(["4", "6", ""], 0),
            two(),
            EndgameError::NotInTheDeck(Rank::FOUR),
        ),
        (
            position(["5", "66", ""], 2),
            two(),
            EndgameError::AlreadyOut,
        ),
        (
            position(["5", "66", ""], 1),
            Rules::default(),
            EndgameError::NoConcession,
        ),
        (
            position(["5", "6", ""], 0),
            Rules::preset("wild").unwrap(),
            WildError::Needed.into(),
        ),
    ] {
        assert_eq!(endgame.check(&rules), Err(error));
    }
}
