//! How a line of play goes, from one seat's point of view.

use bots::expert;
use bots::net::Evaluator;
use rules::{Play, Position, Rank, Role, Rules, Turn};
use serde::{Deserialize, Serialize};

macro_rules! line {
    ($($(#[$doc:meta])* $field:ident,)*) => {
        /// In one deal, or on average over many. All but the points and the counts are shares of the deals.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        pub struct Line { $($(#[$doc])* pub $field: f32,)* }

        impl Line {
            pub fn add(&mut self, other: &Line, weight: f32) {
                $(self.$field += weight * other.$field;)*
            }
        }
    };
}

line! {
    win,
    /// As a share of the stake.
    points,
    /// What is won or lost, as a multiple of the stake.
    paid,
    /// Nobody beats the first play.
    stands,
    /// The seat wins the present trick.
    takes_trick,
    partner_takes_trick,
    /// The other side is out before this side has led again.
    opponent_runs_out,
    /// The partner is out before the other side has led again.
    partner_runs_out,
    /// The landlord answers the first play with a card below a queen.
    landlord_sheds,
    /// How many tricks the seat wins after the present one.
    later_tricks,
    own_bombs,
    /// This side wins by a spring.
    spring,
}

impl Line {
    /// Takes `first`, and then `expert` plays every seat, each seeing only its own hand.
    pub fn played_out(
        mut position: Position,
        first: Turn,
        rules: &Rules,
        evaluator: &mut Evaluator,
    ) -> Line {
        let (me, mut turn, mut stake) = (position.public.turn, first, 1.0);
        // Who won each trick, and who made each play of the present one.
        let (mut winners, mut players): (Vec<Role>, Vec<(Role, Play)>) = (Vec::new(), Vec::new());
        let mut line = Line::default();
        let out = loop {
            let (role, owner) = (
                position.public.turn,
                position.public.table.map(|table| table.0),
            );
            line.own_bombs +=
                f32::from(role == me && turn.is_some_and(|play| play.kind().is_bomb()));
            players.extend(turn.filter(|_| winners.is_empty()).map(|play| (role, play)));
            if let Some(out) = position.advance_raising(turn, rules, &mut stake) {
                break out;
            }
            winners.extend(owner.filter(|_| position.public.table.is_none()));
            turn = expert::quick_turn(&position.view(rules, &[]), evaluator);
        };
        winners.push(out);
        let (won, is_spring) = (out.sides_with(me), position.public.spring_is_open(out));
        let keeps_the_lead = winners.iter().all(|winner| winner.sides_with(out));
        let answer = players.iter().find(|(role, _)| *role != me);
        Line {
            win: won.into(),
            points: if won { stake } else { -stake },
            paid: stake,
            stands: (first.is_some() && players.len() == 1).into(),
            takes_trick: (winners[0] == me).into(),
            partner_takes_trick: (winners[0] != me && winners[0].sides_with(me)).into(),
            opponent_runs_out: (!won && keeps_the_lead).into(),
            partner_runs_out: (won && out != me && keeps_the_lead).into(),
            landlord_sheds: answer
                .is_some_and(|(role, play)| {
                    role.is_landlord() && play.kind().is_small() && play.rank() < Rank::QUEEN
                })
                .into(),
            later_tricks: winners[1..].iter().filter(|&&winner| winner == me).count() as f32,
            spring: (won && is_spring).into(),
            ..line
        }
    }
}
