//! What one seat may know. Bots get nothing else, and nothing here can name another seat's hidden cards.

use super::{Action, Hand, Play, Public, Question, Role, Rules, Turn, legal_plays};

/// The view of the seat that is to act.
#[derive(Clone, Copy)]
pub enum View<'a> {
    Stake(StakeView<'a>),
    Play(SeatView<'a>),
}

/// Before the first lead: bidding, doubling and opening the hand.
#[derive(Clone, Copy)]
pub struct StakeView<'a> {
    pub rules: &'a Rules,
    pub hand: Hand,
    pub question: Question,
    /// The seat's role if the bidding ended now; `None` while nobody has bid.
    pub role: Option<Role>,
    /// The kitty, once it has been shown.
    pub kitty: Option<Hand>,
}

impl StakeView<'_> {
    /// The legal ones, from the most timid up. There is always one.
    pub fn answers(&self) -> Vec<Action> {
        self.rules.answers(self.question, self.hand)
    }
}

/// During the card play.
#[derive(Clone, Copy)]
pub struct SeatView<'a> {
    pub rules: &'a Rules,
    pub hand: Hand,
    pub public: &'a Public,
    /// Every turn since the landlord's first lead; empty in a position with no past.
    pub history: &'a [Turn],
    /// The landlord's cards, when they play face up.
    pub open_hand: Option<Hand>,
}

impl SeatView<'_> {
    pub fn role(&self) -> Role {
        self.public.turn
    }

    pub fn to_beat(self) -> Option<Play> {
        self.public.play_to_beat()
    }

    pub fn legal_plays(&self) -> Vec<Play> {
        legal_plays(self.hand, self.to_beat(), self.rules)
    }

    /// The two other hands, mixed together.
    pub fn unseen(&self) -> Hand {
        let played = self.public.played.0.into_iter().sum();
        (Hand::DECK - self.hand - played).only(self.rules.sizes().ranks())
    }

    pub fn cards_left(&self, role: Role) -> usize {
        self.public.left[role].into()
    }

    pub fn partner_has_trick(&self) -> bool {
        self.public
            .table
            .is_some_and(|(owner, _)| owner.sides_with(self.role()))
    }

    pub fn opponents(&self) -> impl Iterator<Item = Role> + use<> {
        let me = self.role();
        Role::ALL
            .into_iter()
            .filter(move |role| !role.sides_with(me))
    }

    /// The size of the shortest hand on the other side.
    pub fn danger(&self) -> usize {
        self.opponents()
            .map(|role| self.cards_left(role))
            .filter(|&left| left > 0)
            .min()
            .unwrap_or(0)
    }
}
