//! A position with no past, as in puzzles and the solver.

use super::{
    ByRole, CardsError, Hand, Illegal, NotAPlay, Play, Position, Rank, Role, Rules, Shown, Turn,
    WildError, Wilds, WrittenPlay,
};
use serde::{Deserialize, Serialize};

/// Two to four hands, and who is to move. With three `Across` is empty, and with two `Up` too.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Endgame {
    #[serde(with = "in_order_of_play")]
    pub hands: ByRole<Hand>,
    pub turn: Role,
    /// `None` if the role to move leads.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beat: Option<ToBeat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wild: Option<Wilds>,
    /// With two players, the farmer is out with this many cards left.
    #[serde(default)]
    pub concede: u8,
}

/// A play on the table. Any seat between its owner and the one to move has passed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ToBeat {
    pub cards: Hand,
    /// What the cards count as, if wilds change that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shown: Option<Shown>,
    pub by: Role,
}

impl ToBeat {
    pub fn written(&self) -> WrittenPlay {
        WrittenPlay {
            spent: self.cards,
            shown: self.shown,
        }
    }

    fn play(&self, rules: &Rules) -> Result<Play, NotAPlay> {
        Ok(self.written().readings(rules)?[0])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EndgameError {
    #[error("the hands together hold {0}")]
    TooMany(CardsError),
    #[error("the hand of {0:?} has no cards")]
    NoCards(Role),
    #[error("the play to beat must be another seat's")]
    OwnPlay,
    #[error("{0} is not a play to beat: {1}")]
    NothingToBeat(Hand, NotAPlay),
    #[error("{}", Illegal::MustGoLast)]
    MustGoLast,
    #[error(transparent)]
    Wild(#[from] WildError),
    #[error("these rules are for two players, so there is no third hand")]
    ThirdHand,
    #[error("these rules are for fewer than four players, so there is no fourth hand")]
    FourthHand,
    #[error("the deck of these rules has no {}", .0.letter())]
    NotInTheDeck(Rank),
    #[error("only the two-player game has a concession")]
    NoConcession,
    #[error("the farmer is already out, with no more cards than are conceded")]
    AlreadyOut,
}

impl Endgame {
    pub fn led_by(turn: Role, hands: ByRole<Hand>) -> Endgame {
        Endgame {
            hands,
            turn,
            beat: None,
            wild: None,
            concede: 0,
        }
    }

    /// The same with these cards on the table: `by` that role, or else by the seat before.
    pub fn facing(self, play: impl Into<WrittenPlay>, by: Option<Role>) -> Endgame {
        let WrittenPlay { spent, shown } = play.into();
        let before = self
            .turn
            .others()
            .rfind(|&role| !self.hands[role].is_empty());
        let by = by.or(before).unwrap_or_default();
        Endgame {
            beat: Some(ToBeat {
                cards: spent,
                shown,
                by,
            }),
            ..self
        }
    }

    /// The hands and the trick of a position, without the rest of its past.
    pub fn of(position: &Position, rules: &Rules) -> Endgame {
        let endgame = Endgame {
            wild: rules.wild,
            concede: position.public.terms.concession,
            ..Endgame::led_by(position.public.turn, position.hands)
        };
        match position.public.table {
            Some((owner, play)) => endgame.facing(play, Some(owner)),
            None => endgame,
        }
    }

    /// `rules` with this position's wild ranks.
    pub fn rules(&self, rules: &Rules) -> Rules {
        Rules {
            wild: self.wild,
            ..*rules
        }
    }

    pub fn check(&self, rules: &Rules) -> Result<(), EndgameError> {
        let rules = &rules.after_drawing(self.wild)?;
        let on_table = self.beat.map(|beat| beat.cards);
        let piles = || self.hands.0.into_iter().chain(on_table);
        let total = |rank: Rank| piles().map(|cards| cards.count(rank)).sum::<usize>();
        let excess = |rank: Rank| {
            rules
                .supply()
                .refuses_another(rank, total(rank).checked_sub(1)?)
        };
        if let Some(error) = Rank::all().find_map(excess) {
            return Err(EndgameError::TooMany(error));
        }
        let all_cards: Hand = piles().sum();
        if let Some(rank) = (all_cards.ranks() - rules.table.ranks).lowest() {
            return Err(EndgameError::NotInTheDeck(rank));
        }
        match rules.seats() {
            2 if !self.hands[Role::Up].is_empty() => return Err(EndgameError::ThirdHand),
            2 | 3 if !self.hands[Role::Across].is_empty() => return Err(EndgameError::FourthHand),
            3 | 4 if self.concede > 0 => return Err(EndgameError::NoConcession),
            _ => {}
        }
        let mut needed = [Role::Landlord, Role::Down, self.turn]
            .into_iter()
            .chain(self.beat.map(|beat| beat.by));
        if let Some(role) = needed.find(|&role| self.hands[role].is_empty()) {
            return Err(EndgameError::NoCards(role));
        }
        if self.hands[Role::Down].len() <= self.concede.into() {
            return Err(EndgameError::AlreadyOut);
        }
        match self.beat {
            None => Ok(()),
            Some(ToBeat { by, .. }) if by == self.turn => Err(EndgameError::OwnPlay),
            Some(beat) => match beat.play(rules) {
                Ok(play) if rules.must_go_last(play.kind()) => Err(EndgameError::MustGoLast),
                Ok(_) => Ok(()),
                Err(why) => Err(EndgameError::NothingToBeat(beat.cards, why)),
            },
        }
    }

    /// Before the play on the table was made.
    pub(super) fn before_the_trick(&self, rules: &Rules) -> Position {
        let (mut hands, mut leader) = (self.hands, self.turn);
        if let Some(beat) = self.beat {
            hands[beat.by] += beat.cards;
            leader = beat.by;
        }
        let mut position = Position::endgame(hands, leader, rules);
        position.public.terms.concession = self.concede;
        position
    }

    /// The turns that lead from there to here.
    pub(super) fn trick(&self, rules: &Rules) -> Vec<Turn> {
        let Some(beat @ ToBeat { by, .. }) = self.beat else {
            return Vec::new();
        };
        let between = by.others().take_while(|&role| role != self.turn);
        let passes = between.filter(|&role| !self.hands[role].is_empty());
        let play = beat.play(&self.rules(rules)).ok();
        std::iter::once(play).chain(passes.map(|_| None)).collect()
    }

    /// It must have passed [`Endgame::check`].
    pub fn position(&self, rules: &Rules) -> Position {
        let mut position = self.before_the_trick(rules);
        for turn in self.trick(rules) {
            position.advance(turn);
        }
        position
    }
}

/// Three hands, or four where there is one across.
mod in_order_of_play {
    use super::{ByRole, Hand, Role};
    use serde::de::{Deserializer, Error, SeqAccess, Visitor};
    use serde::ser::{SerializeTuple, Serializer};

    pub fn serialize<S: Serializer>(
        hands: &ByRole<Hand>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let listed = hands.listed(3 + usize::from(!hands[Role::Across].is_empty()));
        let mut tuple = serializer.serialize_tuple(listed.len())?;
        listed
            .iter()
            .try_for_each(|hand| tuple.serialize_element(hand))?;
        tuple.end()
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<ByRole<Hand>, D::Error> {
        deserializer.deserialize_tuple(Role::ALL.len(), Hands)
    }

    struct Hands;

    impl<'de> Visitor<'de> for Hands {
        type Value = ByRole<Hand>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("three or four hands")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<ByRole<Hand>, A::Error> {
            let mut hands = Vec::new();
            while let Some(hand) = items.next_element::<Hand>()? {
                hands.push(hand);
            }
            match hands.len() {
                3 | 4 => Ok(ByRole::in_order(hands)),
                other => Err(Error::invalid_length(other, &self)),
            }
        }
    }
}
