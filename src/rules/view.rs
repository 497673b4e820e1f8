//! What one seat may know. Bots get nothing else, and nothing here can name another seat's hidden cards.

use super::{
    Action, ByRole, Hand, Play, Public, Question, Role, Rules, Said, Seat, Stakes, Step, Turn,
    legal_plays,
};

/// The view of the seat that is to act.
#[derive(Clone, Copy)]
pub enum View<'a> {
    Stake(StakeView<'a>),
    Play(SeatView<'a>),
}

impl<'a> View<'a> {
    pub fn rules(&self) -> &'a Rules {
        match self {
            View::Stake(view) => view.rules,
            View::Play(view) => view.rules,
        }
    }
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
    /// What each seat has said: this one, and then the others in the order of play.
    pub said: [Said; 4],
    /// Who plays face up, in the same order.
    pub face_up: [bool; 4],
    pub robs: u8,
    /// Whether the deal is played even if everybody passes.
    pub no_redeal: bool,
}

impl<'a> StakeView<'a> {
    /// Before anybody has spoken.
    pub fn first(rules: &'a Rules, hand: Hand, question: Question) -> Self {
        StakeView {
            rules,
            hand,
            question,
            role: None,
            kitty: None,
            said: Default::default(),
            face_up: [false; 4],
            robs: 0,
            no_redeal: false,
        }
    }

    /// The same from `seat`, once these steps have been heard.
    pub(super) fn after(
        mut self,
        seat: Seat,
        steps: &[Step],
        stakes: &Stakes,
        candidate: Option<Seat>,
    ) -> Self {
        let seats = self.rules.seats();
        for turns in 0..seats {
            let speaker = seat.later(turns, seats);
            self.said[turns] = Said::by(speaker, steps);
            self.face_up[turns] = stakes.is_face_up(speaker, candidate);
        }
        self.role = candidate.map(|candidate| seat.role(candidate, seats));
        self.robs = stakes.robs;
        self
    }

    /// What this answer makes of a farmer's present stake, in which no bid is counted yet.
    pub fn raise(&self, answer: Action) -> f32 {
        let each = self.rules.multipliers;
        let factor = match (self.question, answer) {
            (Question::Call | Question::Rob, _) if self.rules.concedes() => {
                let robs = self.robs + u8::from(answer == Action::Rob);
                each.two_player_stakes[usize::from(robs)]
            }
            (Question::Bid { above }, Action::Pass) => above.max(1),
            (_, Action::Bid(points)) => points,
            (_, Action::Rob) => each.rob,
            (_, Action::Double | Action::Redouble) => each.double,
            (_, Action::SuperDouble) => each.super_double,
            (_, Action::Open) => each.open_hand,
            (_, Action::Pass | Action::Call | Action::Play(_)) => 1,
        };
        factor.into()
    }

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
    /// The cards of each role that is face up; none for the others.
    pub open: ByRole<Hand>,
}

impl SeatView<'_> {
    pub fn role(&self) -> Role {
        self.public.turn
    }

    /// Who plays after this seat.
    pub fn next(&self) -> Role {
        self.public.after(self.role())
    }

    pub fn to_beat(self) -> Option<Play> {
        self.public.play_to_beat()
    }

    pub fn legal_plays(&self) -> Vec<Play> {
        legal_plays(self.hand, self.to_beat(), self.rules)
    }

    /// Every play, and then the pass if there is a play to beat.
    pub fn legal_actions(&self) -> Vec<Action> {
        let plays = self.legal_plays().into_iter().map(Action::Play);
        plays.chain(self.to_beat().map(|_| Action::Pass)).collect()
    }

    /// The other hands and any cards set aside, mixed together.
    pub fn unseen(&self) -> Hand {
        let played = self.public.played.0.into_iter().sum();
        let table = self.rules.table;
        (table.whole_decks() - self.hand - played).only(table.ranks)
    }

    pub fn cards_left(&self, role: Role) -> usize {
        self.public.left[role].into()
    }

    /// How many cards a role must still play to be out.
    pub fn cards_to_go(&self, role: Role) -> usize {
        self.cards_left(role)
            .saturating_sub(self.public.terms.out_at(role))
    }

    pub fn goes_out(&self, play: Play) -> bool {
        play.cards().len() >= self.cards_to_go(self.role())
    }

    /// What the stake is multiplied by if this play ends the round now.
    pub fn raise_on_going_out(&self, play: Play) -> f32 {
        let bombs = self.public.bombs;
        self.rules.raise(Some(play), bombs)
            * self.spring_raise(bombs + u8::from(play.kind().is_bomb()))
    }

    /// What a spring would multiply by after this many bombs, if the other side never plays again.
    pub fn spring_raise(&self, bombs: u8) -> f32 {
        if self.public.spring_is_open(self.role()) {
            self.rules.spring_raise(bombs)
        } else {
            1.0
        }
    }

    /// The cards that a role is known to hold.
    pub fn known(&self, role: Role) -> Hand {
        match role {
            _ if role == self.role() => self.hand,
            Role::Landlord if self.open[role].is_empty() => self.public.kitty_left,
            _ => self.open[role],
        }
    }

    /// The unseen cards whose place is not known.
    pub fn unplaced(&self) -> Hand {
        self.unseen() - self.role().others().map(|role| self.known(role)).sum()
    }

    /// The cards that another role may hold.
    pub fn possible(&self, role: Role) -> Hand {
        if self.known(role).len() == self.cards_left(role) {
            return self.known(role);
        }
        let elsewhere = role.others().filter(|&other| other != self.role());
        self.unseen() - elsewhere.map(|other| self.known(other)).sum()
    }

    pub fn partner_has_trick(&self) -> bool {
        self.public
            .table
            .is_some_and(|(owner, _)| owner.sides_with(self.role()))
    }

    pub fn opponents(&self) -> impl Iterator<Item = Role> + use<> {
        let roles = match self.role() {
            // Under rules for two, the network still counts an empty seat.
            Role::Landlord => &Role::all(self.rules.seats().max(3))[1..],
            _ => &Role::ALL[..1],
        };
        roles.iter().copied()
    }

    /// The fewest cards that somebody on the other side must still play.
    pub fn danger(&self) -> usize {
        self.opponents()
            .map(|role| self.cards_to_go(role))
            .filter(|&left| left > 0)
            .min()
            .unwrap_or(0)
    }
}
