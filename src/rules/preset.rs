//! The built-in presets, for the library, which loads no files. A test holds them to `assets/rules`.

use crate::{Bidding, Doubling, Players, Rules, Shuffle};

impl Rules {
    /// A built-in preset: `classic`, `competition`, `casual`, `no-shuffle`, `wild` or `two-player`.
    pub fn preset(name: &str) -> Option<Rules> {
        let mut rules = Rules::default();
        match name {
            "classic" => {}
            "competition" => rules.doubling = Doubling::BeforeKitty,
            "casual" => {
                rules.bidding = Bidding::CallAndRob;
                rules.doubling = Doubling::AfterKitty;
                rules.open_hand = true;
                rules.house.free_doubling = true;
                rules.house.super_double = true;
                rules.house.open_start = true;
            }
            "no-shuffle" => {
                rules = Rules::preset("casual")?;
                rules.deal = Shuffle::Clumped {
                    swaps: 12,
                    packet: 6,
                };
            }
            "wild" => {
                rules.wilds = true;
                rules.bidding = Bidding::CallAndRob;
                rules.multipliers.bomb = 4;
                rules.multipliers.rocket = 4;
            }
            "two-player" => {
                rules.players = Players::Two;
                rules.bidding = Bidding::CallAndRob;
            }
            _ => return None,
        }
        Some(rules)
    }
}
