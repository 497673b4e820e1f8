//! A position as text that can be edited, and the round that it comes to.

use rules::{
    ByRole, CardsError, Deal, Endgame, EndgameError, Hand, Round, Seat, Start, WrittenPlay,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft {
    /// One for each seat.
    pub hands: Vec<String>,
    /// Who is to play, or before the card play who bids first.
    pub turn: Seat,
    pub to_beat: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadDraft {
    Hand(Seat, CardsError),
    ToBeat(CardsError),
    Position(EndgameError),
    /// Before the card play, every hand must be a whole one from the same cards.
    NotADeal,
}

impl Draft {
    /// Before the card play it is the deal.
    pub fn of(round: &Round) -> Draft {
        let seats = Seat::all(round.rules().seats());
        match (round.position(), round.deal()) {
            (None, Some(deal)) => Draft {
                hands: seats
                    .map(|seat| deal.hands[seat].hand().to_string())
                    .collect(),
                turn: deal.first_bidder,
                to_beat: String::new(),
            },
            (position, _) => Draft {
                hands: seats
                    .map(|seat| round.cards(seat).hand().to_string())
                    .collect(),
                turn: round.turn().unwrap_or_default(),
                to_beat: position
                    .and_then(|it| it.public.play_to_beat())
                    .map_or(String::new(), |play| play.to_string()),
            },
        }
    }

    /// The rules, the landlord, the wild and the owner of the play to beat are those of `like`.
    pub fn round(&self, like: &Round) -> Result<Round, BadDraft> {
        let (rules, seats) = (like.rules().before_the_draw(), like.rules().seats());
        let read = |seat: Seat| {
            rules
                .read_hand(&self.hands[seat])
                .map_err(|error| BadDraft::Hand(seat, error))
        };
        let hands: Vec<Hand> = Seat::all(seats).map(read).collect::<Result<_, _>>()?;
        let (Some(position), Some(landlord)) = (like.position(), like.landlord()) else {
            let deal =
                Deal::fixed(&hands, None, self.turn, rules.sizes()).ok_or(BadDraft::NotADeal)?;
            return Ok(Round::new(
                rules,
                Start::Deal(Deal {
                    wild: like.start().wild(),
                    ..deal
                }),
            ));
        };

        let mut by_role = ByRole::default();
        for seat in Seat::all(seats) {
            by_role[seat.role(landlord, seats)] = hands[seat];
        }
        let before = Endgame::of(position, like.rules());
        let mut endgame = Endgame {
            hands: by_role,
            turn: self.turn.role(landlord, seats),
            beat: None,
            ..before
        };
        let to_beat = WrittenPlay::read(&self.to_beat, &rules).map_err(BadDraft::ToBeat)?;
        if !to_beat.spent.is_empty() {
            let owner = before
                .beat
                .map(|beat| beat.by)
                .filter(|&by| by != endgame.turn);
            endgame = endgame.facing(to_beat, owner);
        }
        endgame.check(&rules).map_err(BadDraft::Position)?;
        Ok(Round::new(rules, Start::Endgame { endgame, landlord }))
    }
}
