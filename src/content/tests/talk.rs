use super::*;
use crate::entries::Entry;
use crate::talk::{Occasion, call, clips, occasions, warning, zjh_call};
use bots::{Bot, Level};
use rules::testing::{fresh_round, hand, play};
use rules::{Action, ByRole, Endgame, Role, Round, Seat, Start, seeded_rng};
use session::Voice;

fn after(hands: [&str; 3], turns: &str) -> Round {
    let endgame = Endgame::led_by(Role::Landlord, ByRole::in_order(hands.map(hand)));
    let mut round = Round::new(
        Rules::default(),
        Start::Endgame {
            endgame,
            landlord: Seat::FIRST,
        },
    );
    for turn in turns.split(' ') {
        let action = if turn == "-" {
            Action::Pass
        } else {
            Action::Play(play(turn))
        };
        round.apply(round.turn().unwrap(), action).unwrap();
    }
    round
}

#[test]
fn each_voice_has_a_clip_for_every_call_at_every_table() {
    use rules::zjh::Action::*;
    let mut calls = BTreeSet::from(
        [Look, Call, Raise(1), Compare(0), Fold].map(|action| zjh_call(action).to_string()),
    );
    let presets = RulesEntry::BUILTIN_ORDER;
    for (seed, preset) in (0..300).zip(presets.iter().cycle()) {
        let (mut round, rng) = (
            fresh_round(Rules::preset(preset).unwrap(), seed),
            &mut seeded_rng(seed, 1),
        );
        while let Some(seat) = round.turn() {
            Bot::new(Level::Random).act(&mut round, rng, &support::cancel::Cancel::NEVER);
            let (observation, step) = (round.observe(seat), round.steps().last().unwrap());
            calls.insert(call(&observation, step));
            calls.extend(warning(&observation, step).map(String::from));
        }
    }
    assert!(calls.len() > 70, "{calls:?}");
    let content = Content::builtin();
    let words = BTreeMap::from(["zh", "en"].map(|id| (id, content.words(id))));
    for call in calls {
        for (language, voice) in ["zh", "en"]
            .into_iter()
            .flat_map(|it| Voice::ALL.map(|voice| (it, voice)))
        {
            assert!(
                !clips(
                    &Theme::default(),
                    &Replacements::default(),
                    &words[language],
                    voice,
                    &call
                )
                .is_empty(),
                "{language} {voice:?} {call}"
            );
        }
    }
    let files = files_under(root().join("assets/voices"));
    assert!(
        files
            .iter()
            .map(|file| file.metadata().unwrap().len())
            .sum::<u64>()
            < 4_000_000
    );
}

#[test]
fn a_call_names_a_lead_and_tells_nothing_of_a_hidden_hand() {
    let hands = ["34567KK", "456789", "3Q"];
    let heard = |turns: &str, listener: usize| {
        let round = after(hands, turns);
        call(
            &round.observe(Seat::new(listener)),
            round.steps().last().unwrap(),
        )
    };
    assert_eq!(heard("34567", 0), "straight");
    assert_eq!(heard("34567 45678", 0), "beat");
    assert_eq!(heard("KK - - 34567", 0), "straight");
    assert_eq!(heard("KK", 0), "pair-K");
    assert_eq!(heard("KK -", 1), "cannot-beat");
    assert_eq!(heard("KK -", 0), "pass");
    assert_eq!(heard("3 -", 1), "pass");
}

#[test]
fn remarks_need_an_occasion_that_all_have_seen() {
    let seen = |hands, turns| {
        let round = after(hands, turns);
        let by_each: Vec<_> = Seat::all(3)
            .map(|seat| occasions(&round.observe(seat)))
            .collect();
        assert!(by_each.iter().all(|it| *it == by_each[0]));
        by_each[0]
            .iter()
            .map(|(seat, occasion)| (seat.index(), *occasion))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        seen(["35", "44446", "78"], "3 4444"),
        [(0, Occasion::Bombed), (2, Occasion::PartnerBombs)]
    );
    assert_eq!(seen(["35", "44446", "78"], "3"), []);
    assert_eq!(
        seen(["35", "442", "9"], "3 2 - - 4 9"),
        [(2, Occasion::Fed)]
    );
    assert_eq!(seen(["35", "442", "9"], "3 - 9"), []);
}

#[test]
fn plays_and_large_numbers_are_put_as_players_say_them() {
    let [english, chinese] = ["en", "zh"].map(|id| Content::builtin().words(id));
    assert_eq!(english.action(None, Action::Play(play("5QQQ"))), "QQQ + 5");
    assert_eq!(chinese.action(None, Action::Play(play("5QQQ"))), "QQQ带5");
    assert_eq!(chinese.play(play("44")), "对4");
    let numbers = [99_999, -123_456, 999_999, i64::MIN];
    assert_eq!(
        numbers.map(|it| english.number(it)),
        ["99999", "-123k", "1.0M", "-9.2Qi"]
    );
    assert_eq!(
        numbers.map(|it| chinese.number(it)),
        ["99999", "-12.3万", "100万", "-922亿亿"]
    );
}
