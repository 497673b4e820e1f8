//! Which kinds of play a table has, and on what terms.

use super::{CustomKind, Form, Hand, Kind, KindId, Play, Rank, Ranks, Rules, Tier};
use serde::{Deserialize, Serialize};

pub const MOST_CUSTOM_KINDS: usize = 8;

/// What a rules file may say of any kind, apart from its shape. A 0 or `None` leaves it to the rest of the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KindTerms {
    /// The most cards of a rank, for a bomb that can be longer.
    pub widest: u8,
    /// The fewest and the most ranks in a chain.
    pub shortest: u8,
    pub longest: u8,
    /// The highest rank in a chain.
    pub ends_at: Option<Rank>,
    /// No two wings are of one rank.
    pub distinct_wings: bool,
    /// It may only be a hand's last cards.
    pub last_only: bool,
    pub multiplier: u8,
    pub long_multiplier: LongMultiplier,
}

/// A play of this many cards or more multiplies the stake by this instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LongMultiplier {
    pub cards: u8,
    pub multiplier: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kinds {
    pub(super) usual: [KindTerms; Kind::ALL.len()],
    /// In the order of the file, with no gaps.
    pub(super) custom: [Option<(CustomKind, KindTerms)>; MOST_CUSTOM_KINDS],
}

impl Kinds {
    pub fn custom(&self) -> impl Iterator<Item = Kind> + Clone {
        self.custom
            .iter()
            .map_while(|slot| slot.map(|(own, _)| Kind::Custom(own)))
    }

    #[inline(always)]
    pub fn has_custom(&self) -> bool {
        self.custom[0].is_some()
    }

    #[inline(always)]
    pub fn terms(&self, kind: Kind) -> &KindTerms {
        match kind {
            Kind::Custom(own) => self.custom_terms(own),
            usual => &self.usual[usual.index()],
        }
    }

    /// A kind of other rules has no terms here.
    fn custom_terms(&self, own: CustomKind) -> &KindTerms {
        let found = self.custom.iter().flatten().find(|slot| slot.0 == own);
        found.map_or(&self.usual[0], |slot| &slot.1)
    }

    pub fn terms_mut(&mut self, kind: Kind) -> Option<&mut KindTerms> {
        let mut custom = self.custom.iter_mut().flatten();
        let found = custom.find(|slot| Kind::Custom(slot.0) == kind);
        found
            .map(|slot| &mut slot.1)
            .or(self.usual.get_mut(kind.index()))
    }

    /// Adds a kind that `other` defines, if there is room for it.
    pub fn adopt(&mut self, kind: Kind, other: &Kinds) {
        self.remove(kind);
        if let (Kind::Custom(own), Some(free)) =
            (kind, self.custom.iter_mut().find(|slot| slot.is_none()))
        {
            *free = Some((own, *other.terms(kind)));
        }
    }

    pub fn remove(&mut self, kind: Kind) {
        let mut kept = self
            .custom
            .into_iter()
            .flatten()
            .filter(|slot| Kind::Custom(slot.0) != kind);
        self.custom = std::array::from_fn(|_| kept.next());
    }

    /// Whether the usual kinds are all there is, changed at most in which wings they take.
    pub fn are_usual(&self) -> bool {
        let is_usual = |terms: &KindTerms| {
            KindTerms {
                distinct_wings: false,
                ..*terms
            } == KindTerms::default()
        };
        !self.has_custom() && self.usual.iter().all(is_usual)
    }
}

impl Rules {
    /// Every kind that may be played: the usual ones first, and then the table's own.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone {
        Kind::ALL
            .into_iter()
            .filter(|&kind| self.allows(kind))
            .chain(self.kinds.custom())
    }

    /// The kind with this id, even if it is banned.
    #[doc(hidden)]
    pub fn kind_called(&self, id: KindId) -> Option<Kind> {
        let name = id.as_str();
        Kind::ALL
            .into_iter()
            .chain(self.kinds.custom())
            .find(|kind| kind.name() == name)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn allows(&self, kind: Kind) -> bool {
        !self.banned.contains(kind)
    }

    /// The ranks that chains are made of, unless their kind says otherwise.
    #[inline(always)]
    #[doc(hidden)]
    pub fn chainable(&self) -> Ranks {
        if self.house.two_ends_chains {
            Ranks::UP_TO_TWO
        } else {
            Ranks::UP_TO_ACE
        }
    }

    /// The ranks that chains of this kind are made of.
    #[inline(always)]
    #[doc(hidden)]
    pub fn chain_ranks(&self, kind: Kind) -> Ranks {
        self.kinds
            .terms(kind.bare())
            .ends_at
            .map_or(self.chainable(), Ranks::up_to)
    }

    /// Whether a play of this kind has to be the last cards of a hand.
    #[inline(always)]
    #[doc(hidden)]
    pub fn must_go_last(&self, kind: Kind) -> bool {
        self.kinds.terms(kind).last_only
            || self.house.bare_triples_last && matches!(kind, Kind::Triple | Kind::Plane)
    }

    /// The same rules, with no play kept for last.
    #[doc(hidden)]
    pub fn in_any_order(&self) -> Rules {
        let mut rules = *self;
        rules.house.bare_triples_last = false;
        let custom = rules
            .kinds
            .custom
            .iter_mut()
            .flatten()
            .map(|slot| &mut slot.1);
        for terms in rules.kinds.usual.iter_mut().chain(custom) {
            terms.last_only = false;
        }
        rules
    }

    /// The fewest ranks that a body of this kind may cover.
    #[inline(always)]
    #[doc(hidden)]
    pub fn shortest(&self, kind: Kind) -> usize {
        usize::from(match kind.bare() {
            Kind::Straight => self.shortest.straight,
            Kind::PairChain => self.shortest.pair_chain,
            Kind::Plane => self.shortest.plane,
            Kind::Custom(own) => self.kinds.custom_terms(own).shortest.max(1),
            _ => 1,
        })
    }

    /// The most.
    #[inline(always)]
    #[doc(hidden)]
    pub fn longest(&self, kind: Kind) -> usize {
        match self.kinds.terms(kind.bare()).longest {
            _ if !kind.is_chain() => 1,
            0 => Ranks::UP_TO_TWO.size(),
            longest => longest.into(),
        }
    }

    /// The most cards of a rank in a body of this kind.
    #[inline(always)]
    #[doc(hidden)]
    pub fn widest(&self, kind: Kind) -> usize {
        kind.width().max(self.kinds.terms(kind).widest.into())
    }

    /// Every joker.
    #[inline(always)]
    #[doc(hidden)]
    pub fn rocket(&self) -> Play {
        Play::body_of(
            Form::new(Kind::Rocket, 2).widened(self.table.decks),
            Rank::BLACK_JOKER,
        )
    }

    /// Each size that this kind comes in, the smallest first.
    #[doc(hidden)]
    pub fn forms(&self, kind: Kind) -> impl Iterator<Item = Form> + use<> {
        let first = match kind {
            Kind::Rocket => self.rocket().form(),
            _ => Form::new(kind, self.shortest(kind)),
        };
        let more_ranks = self.longest(kind).saturating_sub(first.span());
        let more_copies = self.widest(kind) - kind.width();
        (0..=more_ranks + more_copies).map(move |more| match kind.is_chain() {
            true => Form::new(kind, first.span() + more),
            false => first.widened(first.width() + more),
        })
    }

    /// The shortest and lowest play of this kind that the deck has, to show what it is.
    #[doc(hidden)]
    pub fn example(&self, kind: Kind) -> Option<Play> {
        let form = self.forms(kind).next()?;
        if kind == Kind::Rocket {
            return self
                .deck()
                .holds(self.rocket().cards())
                .then(|| self.rocket());
        }
        let starts = self
            .table
            .ranks
            .times(form.width())
            .bodies(form, self.chain_ranks(kind));
        let body = Play::body_of(form, (starts & Ranks::UP_TO_TWO).lowest()?);
        // Every other rank first, so that the wings do not look like more of the chain.
        let spare = self.table.wild_ranks() - body.cards().ranks();
        let apart = spare.skip(1).step_by(2).chain(spare.step_by(2)).cycle();
        let wings = apart
            .take(form.wing_count())
            .map(|rank| Hand::of(rank, kind.wing_width()));
        Some(body.carrying(wings.sum()))
    }

    /// Whether the play is long enough for its kind's other multiplier.
    pub(super) fn is_long(&self, play: Play) -> bool {
        let from = self.kinds.terms(play.kind()).long_multiplier.cards;
        from > 0 && play.cards().len() >= from.into()
    }

    /// What this play multiplies the stake by.
    #[inline]
    #[doc(hidden)]
    pub fn multiplier(&self, play: Play) -> u8 {
        let terms = self.kinds.terms(play.kind());
        match play.tier() {
            _ if self.is_long(play) => terms.long_multiplier.multiplier,
            Some(Tier::Soft) => self.multipliers.soft_bomb,
            Some(Tier::Hard) => self.multipliers.bomb,
            Some(Tier::Mixed | Tier::Pure) => self.multipliers.pure_bomb,
            None if matches!(play.kind(), Kind::Rocket) => self.multipliers.rocket,
            None => terms.multiplier.max(1),
        }
    }

    #[inline]
    pub(super) fn allows_wings(&self, play: Play) -> bool {
        let wings = play.wings();
        let may_repeat = self.wings.repeated_singles || play.kind().wing_width() != 1;
        self.allows_among_wings(play) && (may_repeat || wings.at_least(2) == wings.at_least(4))
    }

    /// The wing rules that no further wing could put right.
    #[inline]
    pub(super) fn allows_among_wings(&self, play: Play) -> bool {
        let (kind, wings, body, house) =
            (play.kind(), play.wings(), play.body().ranks(), self.wings);
        let may_extend = house.extending_triple || kind.wing_width() != 1 || !kind.is_chain();
        (house.both_jokers || !wings.holds(Hand::ROCKET))
            && (house.body_rank && kind.is_chain() || (wings.ranks() & body).is_empty())
            && (house.four_of_a_rank || wings.at_least(4).is_empty())
            && (!self.kinds.terms(kind).distinct_wings
                || wings.at_least(kind.wing_width() + 1).is_empty())
            && (may_extend
                || (wings.at_least(kind.width()) & body.neighbours() & self.chain_ranks(kind))
                    .is_empty())
    }
}
