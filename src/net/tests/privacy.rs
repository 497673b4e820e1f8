use super::*;
use crate::net::messages::Seen;
use crate::rules::{Card, CardSet, Round};
use proptest::prelude::*;

/// Every word of the text that is a card, wherever it stands.
fn cards_in(text: &str) -> CardSet {
    let words = text.split(|it: char| "\" ,[]{}:=".contains(it));
    words
        .filter_map(|word| word.parse::<CardSet>().ok())
        .collect()
}

/// The cards that this seat may know at a moment of the true round.
fn knowable(round: &Round, you: Seat) -> CardSet {
    let face_up = Seat::all(round.rules().seats())
        .filter(|&seat| seat == you || round.stakes().is_face_up(seat, round.landlord()));
    let played = round.steps().iter().map(|step| step.cards);
    face_up
        .map(|seat| round.cards(seat))
        .chain(played)
        .chain(round.shown_kitty())
        .collect()
}

#[test]
fn a_guest_is_sent_no_card_of_dou_dizhu_that_it_may_not_know() {
    let mut checked = 0;
    for preset in CONTENT.rules.ids() {
        let puppet = overheard(doudizhu(preset), 15);
        let states = puppet.snapshots().into_iter().map(|told| {
            (
                TableState::checked(told.clone(), &Witness::default()).unwrap(),
                told,
            )
        });
        let states: Vec<_> = states.filter(|(state, _)| state.deal > 0).collect();
        for deal in states.chunk_by(|a, b| a.0.deal == b.0.deal) {
            // At the end every hand is shown, so this is the true round.
            let Live::Doudizhu(whole) = &deal.last().unwrap().0.live else {
                panic!()
            };
            for (state, told) in deal
                .iter()
                .filter(|(state, _)| !state.asked().is_empty() && whole.outcome().is_some())
            {
                let Live::Doudizhu(now) = &state.live else {
                    panic!()
                };
                let then = whole.rewound(now.steps().len());
                let sent = cards_in(&serde_json::to_string(told).unwrap());
                assert_eq!(sent, knowable(&then, told.you), "{preset}");
                assert_eq!(now.observe(told.you), then.observe(told.you));
                assert!(told.play.as_ref().unwrap().secrets.is_empty());
                checked += 1;
            }
        }
        let others = puppet
            .heard
            .iter()
            .filter(|line| !line.starts_with("{\"Table\""));
        assert_eq!(
            others.map(|line| cards_in(line)).collect::<CardSet>(),
            CardSet::EMPTY
        );
    }
    assert!(checked > 2000, "{checked}");
}

#[test]
fn a_guest_is_sent_no_card_of_zha_jin_hua_that_it_may_not_know() {
    let mut compares = 0;
    for told in overheard(zha_jin_hua(), 60).snapshots() {
        let Some((Seen::ZhaJinHua(seen), secrets)) =
            told.play.as_ref().map(|play| (&play.seen, &play.secrets))
        else {
            continue;
        };
        let me = told.you.index();
        let met = |step: &zjh::Step| match step.action {
            zjh::Action::Compare(rival) if step.player == me || rival == me => {
                Some(step.player + rival - me)
            }
            _ => None,
        };
        let mut shown: Vec<usize> = seen.betting.steps.iter().filter_map(met).collect();
        compares += shown.len();
        shown.extend((seen.betting.players[me].seen || seen.ending.is_some()).then_some(me));
        shown.extend((0..4).filter(|&it| {
            seen.ending.as_ref().is_some_and(|end| end.showdown) && seen.betting.players[it].playing
        }));
        let allowed: CardSet = shown
            .into_iter()
            .flat_map(|player| seen.hands[player].unwrap().cards())
            .collect();
        assert_eq!(cards_in(&serde_json::to_string(&told).unwrap()), allowed);
        assert_eq!(secrets.is_empty(), seen.ending.is_none());
    }
    assert!(compares > 0);
    assert_eq!(
        cards_in(r#"{"x":["0: pair 9 = 9♣ 9♠","R"]}"#)
            .iter()
            .map(|it: Card| it.to_string())
            .collect::<String>(),
        "9♣9♠R"
    );
}

#[test]
fn a_deal_that_does_not_follow_from_the_commitments_is_found_out() {
    for game in [doudizhu("classic"), zha_jin_hua()] {
        let puppet = overheard(game, 1);
        let last = puppet.snapshots().pop().unwrap();
        let play = last.play.clone().unwrap();
        let honest = Witness {
            deal: play.deal,
            secret: puppet.secret,
            commitments: play.secrets.iter().map(commitment).collect(),
            times_revealed: 1,
        };
        let found = |told: &Snapshot, witness: Witness| {
            TableState::checked(told.clone(), &witness)
                .unwrap()
                .fairness
                .unwrap()
        };
        assert_eq!(found(&last, honest.clone()), Fairness::Fair);
        assert_eq!(
            found(
                &last,
                Witness {
                    times_revealed: 2,
                    ..honest.clone()
                }
            ),
            Fairness::Reshuffled
        );
        assert_eq!(found(&last, Witness::default()), Fairness::NotWitnessed);
        assert_eq!(
            found(
                &last,
                Witness {
                    secret: new_secret(),
                    ..honest.clone()
                }
            ),
            Fairness::Broken
        );
        assert_eq!(
            found(
                &last,
                Witness {
                    commitments: vec![new_secret(), honest.commitments[1]],
                    ..honest.clone()
                }
            ),
            Fairness::Broken
        );
        let mut stacked = last.clone();
        stacked.play.as_mut().unwrap().secrets[0] = new_secret();
        let commitments = stacked
            .play
            .as_ref()
            .unwrap()
            .secrets
            .iter()
            .map(commitment)
            .collect();
        assert_eq!(
            found(
                &stacked,
                Witness {
                    commitments,
                    ..honest
                }
            ),
            Fairness::Broken
        );
    }
}

static SAMPLES: LazyLock<Vec<String>> = LazyLock::new(|| {
    include_str!("../../../tests/fuzz-seeds.txt")
        .lines()
        .filter(|line| line.starts_with("{\"Table\""))
        .map(String::from)
        .collect()
});

proptest! {
    #![proptest_config(crate::rules::testing::seeded(4000))]

    #[test]
    fn a_table_with_any_value_changed_is_used_or_refused(
        line: prop::sample::Index,
        changes in prop::collection::vec((any::<prop::sample::Index>(), "[0-9]|17|255|65535|4294967295|18446744073709551615|-9223372036854775808|null|true|false|\\[\\]"), 1..3),
    ) {
        let mut words: Vec<String> = line.get(&SAMPLES).split_inclusive([':', ',', '[', ']', '}']).map(String::from).collect();
        let values: Vec<usize> = (0..words.len()).filter(|&at| words[at].starts_with(|it: char| it.is_ascii_alphanumeric())).collect();
        for (at, value) in changes {
            let word = &mut words[*at.get(&values)];
            *word = value + &word[word.len() - 1..];
        }
        decode_anything(words.concat().as_bytes());
    }
}
