//! A position with no past, as in puzzles and the solver.

use super::{ByRole, Hand, Illegal, NotAPlay, Position, Rank, Role, Rules, Turn, classify};
use serde::{Deserialize, Serialize};

/// Two or three hands, and who is to move. With two, `Up` is empty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Endgame {
    pub hands: ByRole<Hand>,
    pub turn: Role,
    /// `None` if the role to move leads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beat: Option<ToBeat>,
}

/// A play on the table. Any seat between its owner and the one to move has passed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToBeat {
    pub cards: Hand,
    pub by: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EndgameError {
    #[error("the hands together hold too many of rank {}: a deck has {}", .0.letter(), .0.copies_in_deck())]
    TooManyOfRank(Rank),
    #[error("seat {} has no cards", .0.index())]
    NoCards(Role),
    #[error("the play to beat must be another seat's")]
    OwnPlay,
    #[error("{0} is not a play to beat: {1}")]
    NothingToBeat(Hand, NotAPlay),
    #[error("{}", Illegal::MustGoLast)]
    BareTriple,
}

impl Endgame {
    pub fn led_by(turn: Role, hands: ByRole<Hand>) -> Endgame {
        Endgame {
            hands,
            turn,
            beat: None,
        }
    }

    /// The same with these cards on the table: `by` that role, or else by the seat before.
    pub fn facing(self, cards: Hand, by: Option<Role>) -> Endgame {
        let before = self.turn.previous();
        let is_empty = self.hands[before].is_empty();
        let by = by.unwrap_or(if is_empty { before.previous() } else { before });
        Endgame {
            beat: Some(ToBeat { cards, by }),
            ..self
        }
    }

    /// The hands and the trick of a position, without the rest of its past.
    pub fn of(position: &Position) -> Endgame {
        let endgame = Endgame::led_by(position.public.turn, position.hands);
        match position.public.table {
            Some((owner, play)) => endgame.facing(play.cards(), Some(owner)),
            None => endgame,
        }
    }

    pub fn check(&self, rules: &Rules) -> Result<(), EndgameError> {
        let on_table = self.beat.map(|beat| beat.cards);
        let piles = || self.hands.0.into_iter().chain(on_table);
        let total = |rank: Rank| piles().map(|cards| cards.count(rank)).sum::<usize>();
        if let Some(rank) = Rank::all().find(|&rank| total(rank) > rank.copies_in_deck()) {
            return Err(EndgameError::TooManyOfRank(rank));
        }
        let mut needed = [Role::Landlord, Role::Down, self.turn]
            .into_iter()
            .chain(self.beat.map(|beat| beat.by));
        if let Some(role) = needed.find(|&role| self.hands[role].is_empty()) {
            return Err(EndgameError::NoCards(role));
        }
        match self.beat {
            None => Ok(()),
            Some(ToBeat { by, .. }) if by == self.turn => Err(EndgameError::OwnPlay),
            Some(ToBeat { cards, .. }) => match classify(cards, rules) {
                Ok(play) if rules.must_go_last(play.kind()) => Err(EndgameError::BareTriple),
                Ok(_) => Ok(()),
                Err(why) => Err(EndgameError::NothingToBeat(cards, why)),
            },
        }
    }

    /// Before the play on the table was made.
    pub(super) fn before_the_trick(&self) -> Position {
        let mut hands = self.hands;
        let Some(ToBeat { cards, by }) = self.beat else {
            return Position::endgame(hands, self.turn);
        };
        hands[by] += cards;
        Position::endgame(hands, by)
    }

    /// The turns that lead from there to here.
    pub(super) fn trick(&self, rules: &Rules) -> Vec<Turn> {
        let Some(ToBeat { cards, by }) = self.beat else {
            return Vec::new();
        };
        let has_passed = by.next() != self.turn && !self.hands[by.next()].is_empty();
        let play = classify(cards, rules).ok();
        std::iter::once(play)
            .chain(has_passed.then_some(None))
            .collect()
    }

    /// It must have passed [`Endgame::check`].
    pub fn position(&self, rules: &Rules) -> Position {
        let mut position = self.before_the_trick();
        for turn in self.trick(rules) {
            position.advance(turn);
        }
        position
    }
}
