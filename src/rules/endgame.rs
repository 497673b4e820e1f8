//! A position with no past, as in puzzles and the solver.

use super::{
    ByRole, Hand, Illegal, NotAPlay, Play, Position, Rank, Role, Rules, Turn, WildError,
    WrittenPlay,
};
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wild: Option<Rank>,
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
    pub shown: Option<Hand>,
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
    #[error(transparent)]
    Wild(#[from] WildError),
    #[error("these rules are for two players, so there is no third hand")]
    ThirdHand,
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
        let before = self.turn.previous();
        let is_empty = self.hands[before].is_empty();
        let by = by.unwrap_or(if is_empty { before.previous() } else { before });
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

    /// `rules` with this position's wild rank.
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
        if let Some(rank) = Rank::all().find(|&rank| total(rank) > rank.copies_in_deck()) {
            return Err(EndgameError::TooManyOfRank(rank));
        }
        let all_cards: Hand = piles().sum();
        if let Some(rank) = (all_cards.ranks() - rules.sizes().ranks()).lowest() {
            return Err(EndgameError::NotInTheDeck(rank));
        }
        match rules.seats() {
            2 if !self.hands[Role::Up].is_empty() => return Err(EndgameError::ThirdHand),
            3 if self.concede > 0 => return Err(EndgameError::NoConcession),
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
                Ok(play) if rules.must_go_last(play.kind()) => Err(EndgameError::BareTriple),
                Ok(_) => Ok(()),
                Err(why) => Err(EndgameError::NothingToBeat(beat.cards, why)),
            },
        }
    }

    /// Before the play on the table was made.
    pub(super) fn before_the_trick(&self) -> Position {
        let (mut hands, mut leader) = (self.hands, self.turn);
        if let Some(beat) = self.beat {
            hands[beat.by] += beat.cards;
            leader = beat.by;
        }
        let mut position = Position::endgame(hands, leader);
        position.public.terms.concession = self.concede;
        position
    }

    /// The turns that lead from there to here.
    pub(super) fn trick(&self, rules: &Rules) -> Vec<Turn> {
        let Some(beat @ ToBeat { by, .. }) = self.beat else {
            return Vec::new();
        };
        let has_passed = by.next() != self.turn && !self.hands[by.next()].is_empty();
        let play = beat.play(&self.rules(rules)).ok();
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
