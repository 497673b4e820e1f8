//! The most that another seat might hold, as the proofs of a win see it.

use rules::{Hand, Play, Ranks, Role, Rules, SeatView};

pub struct Threat {
    /// Every card that it might hold, and how many it does.
    pub cards: Hand,
    count: usize,
    pub best_bomb: Option<Play>,
}

impl Threat {
    pub fn of(role: Role, view: &SeatView) -> Threat {
        let (cards, count) = (view.possible(role), view.cards_left(role));
        let bombs = view
            .rules
            .bombs(cards)
            .into_iter()
            .filter(|bomb| bomb.cards().len() <= count);
        Threat {
            cards,
            count,
            best_bomb: bombs.reduce(|best, bomb| if bomb.beats(best) { bomb } else { best }),
        }
    }

    /// The ranks at which it might answer `play` in its own shape, if it found the wings.
    pub fn higher_bodies(&self, play: Play, rules: &Rules) -> Ranks {
        if play.kind().is_bomb() || self.count < play.cards().len() {
            return Ranks::default();
        }
        rules.bodies(self.cards, play.form()) & Ranks::above(play.rank())
    }
}
