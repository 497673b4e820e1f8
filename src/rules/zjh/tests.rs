use super::*;
use std::cmp::Ordering::{Equal, Greater, Less};

fn seed_strength(text: &str) -> Strength {
    parse_compatible(text.as_bytes()).unwrap().strength()
}

fn trio(text: &str) -> Trio {
    Trio::new(text.parse().unwrap()).unwrap()
}

fn table(rules: Rules, hands: &[&str]) -> Table {
    Table::new(
        rules,
        Deal {
            hands: hands.iter().map(|cards| trio(cards).set()).collect(),
            stacks: vec![1000; hands.len()],
            first: 0,
        },
    )
    .unwrap()
}

#[test]
fn the_seeds_four_examples_hold() {
    for (winner, loser) in [
        ("AAA", "KKK"),
        ("QAK", "534"),
        ("QQ2", "10104"),
        ("37K", "89Q"),
    ] {
        assert!(
            seed_strength(winner) > seed_strength(loser),
            "{winner} {loser}"
        );
    }
}

#[test]
fn straights_are_found_in_any_order_and_never_wrap() {
    assert_eq!(
        ["KQJ", "A23", "KA2", "235"].map(|text| seed_strength(text).kind),
        [
            Kind::Straight,
            Kind::HighCard,
            Kind::HighCard,
            Kind::HighCard
        ]
    );
    let at_table = |text: &str| trio(text).strength(Ranking::Table);
    assert_eq!(at_table("A♠ 2♥ 3♣").kind, Kind::Straight);
    assert!(at_table("A♠ 2♥ 3♣") < at_table("2♠ 3♥ 4♣"));
    assert_eq!(at_table("K♠ A♥ 2♣").kind, Kind::HighCard);
}

#[test]
fn the_six_kinds_have_their_known_counts() {
    let all = Trio::all();
    let counts = Kind::ALL.map(|kind| {
        all.iter()
            .filter(|trio| trio.strength(Ranking::Table).kind == kind)
            .count()
    });
    assert_eq!(counts, [16_440, 3_744, 720, 1_096, 48, 52]);
}

#[test]
fn special_235_beats_a_triple_only_between_two() {
    let rules = Rules {
        special_235: true,
        round_cap: 1,
        ..Rules::default()
    };
    let [low, suited, triple, plain] = ["2♠ 3♥ 5♣", "2♦ 3♦ 5♦", "A♠ A♥ A♣", "2♥ 3♠ 6♣"];
    let duel = |rules: Rules, first: &str, second: &str| {
        rules.duel(
            trio(first).strength(rules.ranking),
            trio(second).strength(rules.ranking),
        )
    };
    assert_eq!(
        [
            duel(rules, low, triple),
            duel(rules, suited, triple),
            duel(rules, low, plain)
        ],
        [Greater, Less, Less]
    );
    assert_eq!(
        [duel(Rules::default(), low, triple), duel(rules, low, low)],
        [Less, Equal]
    );
    for (hands, winnings) in [
        (&[low, triple][..], &[40, 0][..]),
        (&[low, triple, plain], &[0, 60, 0]),
    ] {
        let mut table = table(rules, hands);
        hands
            .iter()
            .for_each(|_| _ = table.apply(Action::Call).unwrap());
        assert_eq!(table.ending().unwrap().winnings, winnings);
    }
}

#[test]
fn a_look_doubles_the_price_and_a_tied_challenger_loses_in_private() {
    let mut table = table(Rules::default(), &["9♠ 9♥ 4♣", "9♦ 9♣ 4♦", "2♠ 7♥ J♣"]);
    assert!(table.apply(Action::Compare(1)).is_err() && table.view(0).cards.is_none());
    let paid = [
        Action::Look,
        Action::Call,
        Action::Call,
        Action::Raise(20),
        Action::Compare(1),
    ]
    .map(|action| table.apply(action).unwrap());
    assert_eq!(
        (paid.map(|step| step.paid), paid[4].knocked_out),
        ([0, 20, 10, 20, 40], Some(0))
    );
    assert!(
        table.shows(0, 1)
            && table.shows(1, 0)
            && !table.shows(2, 0)
            && !table.shows(2, 1)
            && !table.shows(0, 2)
    );
}
