//! What must hold of the parsers for any bytes at all. `scripts/fuzz` searches for bytes that break it.

use super::zjh;
use bots::{Bot, Level, protocol};
use record::code;
use rules::{Action, CardSet, Hand, Rules, WrittenPlay, parse_cards};

pub fn check(bytes: &[u8]) {
    net::decode_anything(bytes);
    let table = zjh::Ranking::Table(Default::default());
    for ranking in [zjh::Ranking::RanksOnly, zjh::Ranking::Compat, table] {
        let mut verdicts = Vec::new();
        zjh::Judge::new(ranking)
            .stream(bytes, &mut verdicts, std::io::sink())
            .expect("memory can be written");
        let is_verdict = |line: &str| ["1", "0", "-1", "-2"].contains(&line);
        assert!(String::from_utf8_lossy(&verdicts).lines().all(is_verdict));
    }
    let Some(text) = support::text::decode(bytes) else {
        return;
    };
    if let Ok(cards) = parse_cards(&text) {
        assert!(Hand::DECK.holds(cards) && parse_cards(&cards.to_string()) == Ok(cards));
    }
    if let Ok(cards) = text.parse::<CardSet>() {
        assert_eq!(cards.to_string().parse(), Ok(cards));
    }
    if let Ok(deal) = code::read(&text) {
        assert!(deal.is_whole(deal.sizes()) && code::read(&code::write(&deal)) == Ok(deal));
    }
    for level in [Level::Classic, Level::Planner, Level::Master] {
        let bot = Bot {
            rollouts: 8,
            ..Bot::new(level)
        };
        let Ok(request) = protocol::Request::read(&text) else {
            return;
        };
        let Ok(answer) = protocol::answer(&request, &bot, &Rules::default(), 0) else {
            return;
        };
        let widest = Rules::default().at_table(rules::Sizes::FOUR_PLAYERS);
        let hand = request.hand.hand(&widest).expect("it was answered");
        if let Some(play) = answer["play"]
            .as_str()
            .filter(|play| Action::spoken(play).is_none())
        {
            assert!(WrittenPlay::read(play, &widest).is_ok_and(|play| hand.holds(play.spent)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::check;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(rules::testing::seeded(3000))]

        #[test]
        fn any_request_gets_a_play_or_an_error(
            seat in 0..4usize,
            hand in prop::sample::select(vec!["3446789TTJQKKA22B", "3446789TTJQKKA22", "33446789TTJQKKA22B5R", "3", ""]),
            kitty in "[3-9BR]{3}|",
            history in prop::collection::vec("pass|[3-9BR]|55|66|3333|x", 0..6),
        ) {
            check(serde_json::json!({"seat": seat, "hand": hand, "kitty": kitty, "history": history}).to_string().as_bytes());
        }

        #[test]
        fn a_damaged_sample_is_read_or_refused(line: prop::sample::Index, at: prop::sample::Index, byte: u8) {
            let samples: Vec<&str> = include_str!("../../tests/fuzz-seeds.txt").lines().collect();
            let mut bytes = line.get(&samples).as_bytes().to_vec();
            check(&bytes);
            *at.get_mut(&mut bytes) = byte;
            check(&bytes);
        }
    }
}
