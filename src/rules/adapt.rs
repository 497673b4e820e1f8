//! The same rules at another table.

use crate::{
    Deal, Draws, Kind, LongMultiplier, MAX_HAND, Role, Rules, Shuffle, Sizes, USUAL_HAND, Wilds,
};

impl Rules {
    /// Whether the table is small enough for wilds.
    #[doc(hidden)]
    pub fn can_have_wilds(&self) -> bool {
        self.table.decks == 1 && self.table.full_hand(Role::Landlord) <= USUAL_HAND
    }

    /// The hands shrink if they must, what is left is set aside, and what cannot be at such a table goes.
    #[doc(hidden)]
    pub fn at_table(&self, table: Sizes) -> Rules {
        let most = table.deck().len().saturating_sub(table.kitty) / table.seats.max(1);
        let hand = table
            .hand
            .min(most)
            .min(MAX_HAND.saturating_sub(table.kitty));
        let mut rules = Rules {
            table: Sizes { hand, ..table }.with_the_rest_aside(),
            ..*self
        };
        if let Shuffle::Clumped { packet, .. } = &mut rules.deal {
            *packet = (hand as u8).min(*packet);
        }
        if !rules.can_have_wilds() {
            rules.draws = Draws::NONE;
        }
        rules.with_bombs_refitted(self)
    }

    #[doc(hidden)]
    pub fn drawing(&self, draws: Draws) -> Rules {
        Rules {
            draws,
            wild: None,
            ..*self
        }
        .with_bombs_refitted(self)
    }

    /// The rules that a deal can be played by. Without wilds it takes any that these draw.
    #[doc(hidden)]
    pub fn for_deal(&self, deal: &Deal) -> Rules {
        let seated = if deal.is_whole(self.table) {
            *self
        } else {
            self.at_table(deal.sizes())
        };
        match deal.wild.map_or(0, Wilds::count) {
            count if count == 0 || count == seated.draws.count() => seated,
            count => seated.drawing(Draws::USUAL[count]),
        }
    }

    /// Bombs grow long with a second deck or a second wild rank, and go back to four without.
    fn with_bombs_refitted(mut self, before: &Rules) -> Rules {
        let widest = |rules: &Rules| match (rules.table.decks, rules.draws.count()) {
            (2, _) => 8,
            (_, 2) => 12,
            _ => 0,
        };
        let (now, earlier) = (widest(&self), widest(before));
        if let Some(bomb) = self.kinds.terms_mut(Kind::Bomb).filter(|_| now != earlier) {
            bomb.widest = now;
            bomb.long_multiplier = LongMultiplier::default();
        }
        self
    }
}
