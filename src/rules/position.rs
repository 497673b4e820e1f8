//! The card play of a round, by role: small enough to copy for every step of a search.

use super::{ByRole, Hand, Outline, Play, Role, Rules, SeatView, Sizes, Terms, Turn};

/// What every seat knows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Public {
    pub turn: Role,
    /// The play to beat and who made it; `None` on a lead.
    pub table: Option<(Role, Play)>,
    pub left: ByRole<u8>,
    pub played: ByRole<Hand>,
    pub kitty: Hand,
    /// Kitty cards that the landlord must still hold.
    pub kitty_left: Hand,
    /// Each role's latest plays, newest first.
    pub recent: ByRole<[Option<Outline>; 2]>,
    pub last_lead: ByRole<Option<Outline>>,
    /// The latest single, pair and other play of an opponent that each role let through.
    pub passed_on: ByRole<[Option<Outline>; 3]>,
    pub bombs: u8,
    pub terms: Terms,
}

impl Public {
    pub fn opening(kitty: Hand, sizes: Sizes) -> Public {
        Public {
            left: ByRole::from_fn(|role| sizes.full_hand(role) as u8),
            kitty,
            kitty_left: kitty,
            ..Public::default()
        }
    }

    /// With no past. The cards that are `gone` are shared out as if each role had played some.
    pub fn endgame(left: ByRole<u8>, gone: Hand, turn: Role) -> Public {
        let mut played = ByRole::<Hand>::default();
        for (index, rank) in gone.cards().enumerate() {
            let has_room = |&role: &Role| {
                usize::from(left[role]) + played[role].len() < Sizes::THREE_PLAYERS.full_hand(role)
            };
            let role = Role::OF_THREE
                .into_iter()
                .cycle()
                .skip(index)
                .take(3)
                .find(has_room);
            played[role.unwrap_or_default()] += Hand::of(rank, 1);
        }
        Public {
            turn,
            left,
            played,
            ..Public::default()
        }
    }

    pub fn play_to_beat(&self) -> Option<Play> {
        self.table.map(|(_, play)| play)
    }

    /// Who plays after `role`. A seat with no cards is empty.
    #[inline]
    pub fn after(&self, role: Role) -> Role {
        match role {
            Role::Landlord => Role::Down,
            Role::Down if self.left[Role::Across] > 0 => Role::Across,
            Role::Down | Role::Across if self.left[Role::Up] > 0 => Role::Up,
            _ => Role::Landlord,
        }
    }

    /// Whether the round would end in a spring if this role's side won with no other play by the other.
    pub fn spring_is_open(&self, winner: Role) -> bool {
        let is_open = if winner.is_landlord() {
            winner
                .others()
                .all(|farmer| self.recent[farmer][0].is_none())
        } else {
            self.recent[Role::Landlord][1].is_none()
        };
        is_open && self.terms.springs_count
    }

    /// Records the turn of the role to move. The caller has checked that it is legal.
    pub fn advance(&mut self, turn: Turn) {
        let role = self.turn;
        match (turn, self.table) {
            (Some(play), table) => {
                self.left[role] -= play.cards().len() as u8;
                self.played[role] += play.cards();
                if role.is_landlord() {
                    self.kitty_left = play.cards().lacking(self.kitty_left);
                }
                self.recent[role] = [Some(play.outline()), self.recent[role][0]];
                self.bombs += u8::from(play.kind().is_bomb());
                self.table = Some((role, play));
                if table.is_none() {
                    self.last_lead[role] = Some(play.outline());
                }
            }
            (None, Some((owner, play))) if !owner.sides_with(role) => {
                self.passed_on[role][play.kind().index().min(2)] = Some(play.outline());
            }
            (None, _) => {}
        }
        self.turn = self.after(role);
        if self.table.is_some_and(|(owner, _)| owner == self.turn) {
            self.table = None;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub hands: ByRole<Hand>,
    pub public: Public,
}

impl Position {
    /// Before the first lead. The landlord's hand includes the kitty.
    pub fn opening(hands: ByRole<Hand>, kitty: Hand, sizes: Sizes) -> Position {
        Position {
            hands,
            public: Public::opening(kitty, sizes),
        }
    }

    /// A position with no past: the cards that nobody holds count as played.
    pub fn endgame(hands: ByRole<Hand>, turn: Role, rules: &Rules) -> Position {
        let left = ByRole::from_fn(|role| hands[role].len() as u8);
        let gone = rules.table.whole_decks() - hands.0.into_iter().sum();
        Position {
            hands,
            public: Public::endgame(left, gone, turn),
        }
    }

    pub fn hand_to_move(&self) -> Hand {
        self.hands[self.public.turn]
    }

    /// Takes a legal turn, and returns the mover if they went out.
    pub fn advance(&mut self, turn: Turn) -> Option<Role> {
        let role = self.public.turn;
        self.hands[role] -= turn.map_or(Hand::EMPTY, Play::cards);
        self.public.advance(turn);
        (usize::from(self.public.left[role]) <= self.public.terms.out_at(role)).then_some(role)
    }

    /// As [`Self::advance`], and multiplies `stake` by what the turn raises it by, and by a spring that it completes.
    pub fn advance_raising(&mut self, turn: Turn, rules: &Rules, stake: &mut f32) -> Option<Role> {
        *stake *= rules.raise(turn, self.public.bombs);
        let out = self.advance(turn)?;
        if self.public.spring_is_open(out) {
            *stake *= rules.spring_raise(self.public.bombs);
        }
        Some(out)
    }

    /// What the role to move knows. `history` may be left empty for a bot that does not search.
    #[inline]
    pub fn view<'a>(&'a self, rules: &'a Rules, history: &'a [Turn]) -> SeatView<'a> {
        SeatView {
            rules,
            hand: self.hand_to_move(),
            public: &self.public,
            history,
            open: ByRole::from_fn(|role| {
                if self.public.terms.face_up[role] {
                    self.hands[role]
                } else {
                    Hand::EMPTY
                }
            }),
        }
    }
}
