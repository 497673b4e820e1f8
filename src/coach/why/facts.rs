//! The check behind each reason.

use super::{Flaw, Why};
use bots::{Bot, Level, sure_wins};
use rules::split::{self, shares};
use rules::{Hand, Play, Rank, Ranks, Role, SeatView, Turn, legal_plays};

/// Singles and pairs up to this rank are hard to get rid of, and easy to beat.
const LOW: Rank = Rank::TEN;
/// An opponent with this many cards or fewer may go out on one lead.
const NEARLY_OUT: usize = 5;

pub struct Facts<'a> {
    view: &'a SeatView<'a>,
    made: Turn,
    better: Turn,
    win: f32,
    /// The hand's groups, as a careful player would see them.
    groups: Vec<Play>,
}

/// The 2s, the jokers and the bombs.
pub fn controls(hand: Hand) -> Hand {
    hand.only(Ranks::starting_at(Rank::TWO) | hand.at_least(4))
}

fn spent(turn: Turn) -> Hand {
    turn.map_or(Hand::EMPTY, Play::cards)
}

fn is_bomb(turn: Turn) -> bool {
    turn.is_some_and(|play| play.kind().is_bomb())
}

impl<'a> Facts<'a> {
    pub fn new(view: &'a SeatView<'a>, made: Turn, better: Turn, win: f32) -> Self {
        Facts {
            view,
            made,
            better,
            win,
            groups: Bot::new(Level::Planner).split(view.hand, view.rules),
        }
    }

    pub fn check(&self, flaw: Flaw) -> Option<Why> {
        let (view, made, better) = (self.view, self.made, self.better);
        let about = |turn: Turn, counts| Why {
            flaw,
            cards: spent(turn),
            play: turn,
            counts,
        };
        let only_of_made = |fact: &dyn Fn(Turn) -> bool| fact(made) && !fact(better);
        let plays_left = || (self.plays_left(made), self.plays_left(better));
        match flaw {
            Flaw::MissesSureWin => (self.sure_raise(better).is_some()
                && self.sure_raise(made).is_none())
            .then(|| about(better, (0, 0))),
            Flaw::MissesFreeBomb => {
                (self.sure_raise(made)? < self.sure_raise(better)?).then(|| about(better, (0, 0)))
            }
            Flaw::LetsOpponentOut => only_of_made(&|turn| self.invites_going_out(turn))
                .then(|| about(made, (view.danger(), 0))),
            Flaw::StarvesPartner => only_of_made(&|turn| !self.feeds_partner(turn))
                .then(|| about(better, (spent(better).len(), 0))),
            Flaw::BeatsPartner => {
                (view.partner_has_trick() && better.is_none()).then(|| about(made, (0, 0)))
            }
            Flaw::BombsALoss => (only_of_made(&is_bomb) && self.win < 0.5)
                .then(|| about(made, ((100.0 * self.win).round() as usize, 0))),
            Flaw::BombsEarly => (only_of_made(&is_bomb) && self.plays_left(made) > 1)
                .then(|| about(made, plays_left())),
            Flaw::BreaksBomb => {
                let bomb = self
                    .broken_bomb(made)
                    .filter(|_| self.broken_bomb(better).is_none())?;
                Some(about(Some(bomb), (0, 0)))
            }
            Flaw::BreaksGroup => {
                let group = self
                    .broken_group(made)
                    .filter(|_| self.broken_group(better).is_none())?;
                let (own, best) = plays_left();
                let is_no_progress = own >= self.plays_left(None);
                (is_no_progress && own >= best).then(|| about(Some(group), (own, best)))
            }
            Flaw::SpendsControl => {
                let [own, best] = [made, better].map(|turn| self.high_cards(spent(turn)));
                let is_dearer =
                    (own.len(), own.ranks().highest()) > (best.len(), best.ranks().highest());
                (is_dearer && self.plays_left(made) > 1).then(|| Why {
                    cards: best.lacking(own),
                    ..about(made, plays_left())
                })
            }
            Flaw::LeavesMorePlays => Some(plays_left())
                .filter(|(own, best)| made.is_some() && own > best)
                .map(|counts| about(made, counts)),
            Flaw::LetsOpponentRun => {
                let (owner, _) = view
                    .public
                    .table
                    .filter(|_| made.is_none() && !view.partner_has_trick())?;
                (view.cards_to_go(owner) <= NEARLY_OUT)
                    .then(|| about(better, (view.cards_to_go(owner), 0)))
            }
            Flaw::MissesTheLead => {
                only_of_made(&|turn| !turn.is_some_and(|play| self.stands(play)))
                    .then(|| about(better, (0, 0)))
            }
            Flaw::MissesFreePlay => Some(plays_left())
                .filter(|(own, best)| {
                    made.is_none()
                        && own > best
                        && (*best <= 1 || self.high_cards(spent(better)).is_empty())
                })
                .map(|counts| about(better, counts)),
            Flaw::LetsLandlordShed => only_of_made(&|turn| self.leaves_landlord_a_low_card(turn))
                .then(|| about(better, (0, 0))),
            Flaw::KeepsWeakCards => {
                let [own, best] = [made, better].map(|turn| self.weak_groups(turn));
                let cards = own.iter().map(|group| group.cards()).sum();
                (own.len() > best.len()).then(|| Why {
                    cards,
                    ..about(made, (own.len(), best.len()))
                })
            }
            Flaw::NoWayBack => (view.to_beat().is_none()
                && only_of_made(&|turn| !self.can_come_back(turn)))
            .then(|| about(made, (0, 0))),
            Flaw::TooBold | Flaw::TooTimid => None,
        }
    }

    fn rest(&self, turn: Turn) -> Hand {
        self.view.hand - spent(turn)
    }

    fn plays_left(&self, turn: Turn) -> usize {
        split::fewest(self.rest(turn), self.view.rules).len()
    }

    fn sure_raise(&self, turn: Turn) -> Option<f32> {
        sure_wins(self.view)
            .into_iter()
            .find(|win| Some(win.0) == turn)
            .map(|win| win.1)
    }

    /// Whether this opponent could have a higher play of the same kind.
    fn may_follow(&self, opponent: Role, play: Play) -> bool {
        let higher = self
            .view
            .rules
            .bodies(self.view.possible(opponent), play.form())
            & Ranks::above(play.rank());
        self.view.cards_left(opponent) >= play.cards().len() && !higher.is_empty()
    }

    /// Whether only a bomb could beat it.
    fn stands(&self, play: Play) -> bool {
        play.kind().is_bomb()
            || self
                .view
                .opponents()
                .all(|opponent| !self.may_follow(opponent, play))
    }

    /// What the next seat would face, unless that is an opponent's own play.
    fn offered(&self, turn: Turn) -> Option<Play> {
        turn.or(self
            .view
            .to_beat()
            .filter(|_| self.view.partner_has_trick()))
    }

    /// It leaves a single or a pair that an opponent could go out on, though the hand has a higher one.
    fn invites_going_out(&self, turn: Turn) -> bool {
        let Some(play) = self.offered(turn).filter(|&play| play.kind().is_small()) else {
            return false;
        };
        let is_a_way_out = |opponent: Role| {
            self.view.cards_to_go(opponent) == play.cards().len() && self.may_follow(opponent, play)
        };
        let is_avoidable = |other: &Play| !other.same_shape(play) || other.beats(play);
        self.view.opponents().any(is_a_way_out) && self.view.legal_plays().iter().any(is_avoidable)
    }

    /// It leads a low play of just the size that the partner has left.
    fn feeds_partner(&self, turn: Turn) -> bool {
        let me = self.view.role();
        let mut partners = Role::ALL
            .into_iter()
            .filter(|&role| role != me && role.sides_with(me));
        let fits = |play: Play| {
            partners.any(|partner| self.view.cards_to_go(partner) == play.cards().len())
        };
        self.view.to_beat().is_none()
            && turn
                .filter(|&play| play.kind().is_small() && play.rank() <= LOW)
                .is_some_and(fits)
    }

    fn broken_bomb(&self, turn: Turn) -> Option<Play> {
        let rules = self.view.rules;
        let is_natural = |bomb: &Play| bomb.wilds() == 0;
        rules
            .bombs(self.view.hand)
            .into_iter()
            .filter(is_natural)
            .find(|bomb| !is_bomb(turn) && !self.rest(turn).holds(bomb.cards()))
    }

    /// The longest group that it takes a part of. Wings count as groups of their own.
    fn broken_group(&self, turn: Turn) -> Option<Play> {
        let rules = self.view.rules;
        let parts = |group: &Play| match group.wilds() {
            0 => [group.body()]
                .into_iter()
                .chain(
                    group
                        .wings()
                        .ranks()
                        .map(|rank| Hand::of(rank, group.wings().count(rank))),
                )
                .collect(),
            _ => vec![group.cards()],
        };
        let parts: Vec<Hand> = self.groups.iter().flat_map(parts).collect();
        let taken = shares(spent(turn), &parts).into_iter().zip(parts);
        let broken = taken
            .filter(|(share, part)| !share.is_empty() && share != part)
            .map(|(_, part)| part);
        rules.classify(broken.max_by_key(|part| part.len())?).ok()
    }

    /// The 2s and the jokers among them, and any other card that is now the highest in play.
    fn high_cards(&self, cards: Hand) -> Hand {
        let highest_unseen = self.view.unseen().ranks().highest().unwrap_or(Rank::TWO);
        cards.only(Ranks::starting_at(highest_unseen.min(Rank::TWO)))
    }

    fn leaves_landlord_a_low_card(&self, turn: Turn) -> bool {
        let is_guard = !self.view.role().is_landlord() && self.view.next().is_landlord();
        is_guard
            && self
                .offered(turn)
                .is_some_and(|play| play.kind().is_small() && play.rank() <= LOW)
            && self.better.is_some_and(|play| play.kind().is_small())
    }

    /// The low singles and pairs that no other play would carry.
    fn weak_groups(&self, turn: Turn) -> Vec<Play> {
        let mut groups = split::fewest(self.rest(turn), self.view.rules);
        groups.retain(|&group| group.kind().is_small() && group.rank() <= LOW);
        groups
    }

    /// Whether the lead stands, or the hand keeps a play of the same kind that does.
    fn can_come_back(&self, turn: Turn) -> bool {
        turn.is_some_and(|lead| {
            let mut higher = legal_plays(self.rest(turn), Some(lead), self.view.rules).into_iter();
            self.stands(lead) || higher.any(|play| play.same_shape(lead) && self.stands(play))
        })
    }
}
