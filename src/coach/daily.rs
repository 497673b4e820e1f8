//! The deals of a date. They are the same for everybody and in every version, so nothing here may change.

use chrono::{Datelike, NaiveDate};
use rules::{Card, CardSet, Deal, Seat};

pub const DEALS_A_DAY: usize = 3;

/// SplitMix64, written out since no library promises to shuffle alike for ever.
fn next(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// The person sits in the first seat, and each seat bids first once a day.
pub fn deal(date: NaiveDate, number: usize) -> Deal {
    let mut state =
        ((date.year() as u64 * 100 + u64::from(date.month())) * 100 + u64::from(date.day())) * 100
            + number as u64;
    let mut deck: Vec<Card> = Card::all().collect();
    for last in (1..deck.len()).rev() {
        deck.swap(last, (next(&mut state) % (last as u64 + 1)) as usize);
    }
    let mut piles: Vec<CardSet> = deck
        .chunks(17)
        .map(|pile| pile.iter().copied().collect())
        .collect();
    let kitty = piles.pop().unwrap_or_default();
    Deal {
        hands: piles,
        kitty,
        first_bidder: Seat::new(number % 3),
        no_redeal: true,
        face_up: Vec::new(),
        wild: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deals_of_a_date_never_change() {
        let date = NaiveDate::from_ymd_opt(2027, 1, 1).unwrap();
        let hands = [0, 1, 2].map(|number| deal(date, number).hands[0].hand().to_string());
        assert_eq!(
            hands,
            [
                "4455679TJQKKKKA22",
                "34578999TJJJQQAA2",
                "33557899TTTJQKKK2"
            ]
        );
        assert!(deal(date, 0).is_whole(rules::Rules::default().sizes()));
    }
}
