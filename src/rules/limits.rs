//! Which settings of the rules can be played with.

use super::{
    Carries, Form, Kind, KindId, MAX_HAND, Multipliers, Rank, Role, Rules, Shortest, Shuffle,
    USUAL_HAND,
};
use std::ops::RangeInclusive;

/// The longest bomb: the four of a rank and eight wilds.
const WIDEST_BODY: u8 = 12;

/// A setting that cannot be played with: its field, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}`{} {problem}", kind.map_or(String::new(), |id| format!(" of `{}`", id.as_str())))]
pub struct BadSetting {
    pub field: &'static str,
    /// The item of `kinds` that has the field.
    pub kind: Option<KindId>,
    pub problem: Box<Unworkable>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unworkable {
    #[error("is {value}, but must be from {low} to {high}")]
    OutOfRange {
        value: String,
        low: String,
        high: String,
    },
    #[error(
        "must leave Single free: a leader with one card could not play, and the round would never end"
    )]
    NoLead,
    #[error(
        "does not add up: the hands, the kitty and `set_aside` make {shared} cards, and there are {cards}"
    )]
    DoesNotAddUp { shared: usize, cards: usize },
    #[error("gives the landlord {cards} cards, but {most} is the most")]
    LongHand { cards: usize, most: usize },
    #[error(
        "needs one deck and a landlord with at most {USUAL_HAND} cards, or a hand would have too many plays"
    )]
    WildsAtALargeTable,
    #[error("draws more than two ranks, or more than the deck has from 3 to 2")]
    TooManyDraws,
    #[error("is listed twice")]
    ListedTwice,
    #[error("is no kind that these rules have; a new kind needs a `name` and a `width`")]
    NoSuchKind,
    #[error("cannot be changed in a built-in kind; ban that, and add one with an id of its own")]
    Fixed,
    #[error("follows `plane`; set it there")]
    FollowsThePlane,
    #[error("must be up to {characters} characters, in each of up to {languages} languages")]
    Names { languages: usize, characters: usize },
    #[error("is one too many: rules can add {0} kinds")]
    TooManyKinds(usize),
    #[error("is one too many: {0} different kinds have been read since the program started")]
    TooManyInOneRun(usize),
    #[error("is only for a chain, whose `shortest` is 2 or more")]
    NotAChain,
    #[error("is only for a bomb of one rank")]
    NotAPlainBomb,
    #[error("is only for a kind with wings")]
    NoWings,
    #[error("cannot be on a bomb, or on a chain of singles or pairs")]
    CannotCarry,
    #[error("can never be played: no hand at this table has its cards")]
    NeverHeld,
    #[error(
        "has the same cards as `{0}`, so nothing tells them apart; ban one, or change its shape"
    )]
    SameAs(&'static str),
}

impl Unworkable {
    pub(super) fn at(self, field: &'static str) -> BadSetting {
        BadSetting {
            field,
            kind: None,
            problem: Box::new(self),
        }
    }

    fn unless(self, is_fine: bool, field: &'static str) -> Result<(), BadSetting> {
        if is_fine { Ok(()) } else { Err(self.at(field)) }
    }
}

impl BadSetting {
    pub fn unless_within<T: PartialOrd + std::fmt::Display>(
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), BadSetting> {
        if range.contains(&value) {
            return Ok(());
        }
        let [value, low, high] = [&value, range.start(), range.end()].map(T::to_string);
        Err(Unworkable::OutOfRange { value, low, high }.at(field))
    }

    pub(super) fn of_kind(self, id: KindId) -> BadSetting {
        BadSetting {
            kind: Some(id),
            ..self
        }
    }
}

impl Rules {
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), BadSetting> {
        self.check_table()?;
        Unworkable::NoLead.unless(self.allows(Kind::Single), "banned")?;
        BadSetting::unless_within("straight", self.shortest.straight, Shortest::STRAIGHT)?;
        BadSetting::unless_within("pair_chain", self.shortest.pair_chain, Shortest::PAIR_CHAIN)?;
        BadSetting::unless_within("plane", self.shortest.plane, Shortest::PLANE)?;
        let Multipliers {
            bomb,
            soft_bomb,
            pure_bomb,
            two_player_stakes,
            rocket,
            spring,
            rob,
            double,
            open_hand,
            super_double,
            open_start,
            kitty_pair,
            kitty_run,
            kitty_rocket,
            cap: _,
        } = self.multipliers;
        let factors = [
            ("bomb", bomb),
            ("soft_bomb", soft_bomb),
            ("pure_bomb", pure_bomb),
            ("rocket", rocket),
            ("spring", spring),
            ("rob", rob),
            ("double", double),
            ("multipliers.open_hand", open_hand),
            ("multipliers.super_double", super_double),
            ("multipliers.open_start", open_start),
            ("kitty_pair", kitty_pair),
            ("kitty_run", kitty_run),
            ("kitty_rocket", kitty_rocket),
        ];
        let stakes = two_player_stakes.map(|stake| ("two_player_stakes", stake));
        for (field, factor) in factors.into_iter().chain(stakes) {
            BadSetting::unless_within(field, factor, Multipliers::RANGE)?;
        }
        if let Shuffle::Clumped { swaps, packet } = self.deal {
            BadSetting::unless_within("swaps", swaps, 0..=1000)?;
            BadSetting::unless_within("packet", packet, 1..=self.hand_size() as u8)?;
        }
        for kind in Kind::ALL.into_iter().chain(self.kinds.custom()) {
            self.check_kind(kind)
                .map_err(|bad| bad.of_kind(KindId::of(kind.name())))?;
        }
        self.check_kinds_differ()
    }

    fn check_table(&self) -> Result<(), BadSetting> {
        let table = self.table;
        BadSetting::unless_within("seats", table.seats, 2..=4)?;
        BadSetting::unless_within("decks", table.decks, 1..=2)?;
        BadSetting::unless_within("hand", table.hand, 5..=MAX_HAND - 1)?;
        BadSetting::unless_within("kitty", table.kitty, 1..=12)?;
        let (cards, held) = (table.deck().len(), table.full_hand(Role::Landlord));
        let shared = (table.seats * table.hand + table.kitty).saturating_add(table.set_aside);
        Unworkable::DoesNotAddUp { shared, cards }.unless(shared == cards, "table")?;
        Unworkable::LongHand {
            cards: held,
            most: MAX_HAND,
        }
        .unless(held <= MAX_HAND, "table")?;
        Unworkable::TooManyDraws.unless(
            self.draws.count() <= table.wild_ranks().size().min(2),
            "wild_ranks",
        )?;

        Unworkable::WildsAtALargeTable
            .unless(self.can_have_wilds() || !self.has_wilds(), "wild_ranks")
    }

    fn check_kind(&self, kind: Kind) -> Result<(), BadSetting> {
        let (shape, terms) = (kind.shape(), self.kinds.terms(kind));
        let when_set = |field: &'static str, value: u8, range: RangeInclusive<u8>| match value {
            0 => Ok(()),
            _ => BadSetting::unless_within(field, value, range),
        };
        Unworkable::NoLead.unless(kind != Kind::Single || !terms.last_only, "last_only")?;
        BadSetting::unless_within("width", shape.width, 1..=WIDEST_BODY)?;
        let is_plain_bomb = kind.is_bomb() && !shape.is_chain && kind != Kind::Rocket;
        Unworkable::NotAPlainBomb.unless(is_plain_bomb || terms.widest == 0, "widest")?;
        when_set("widest", terms.widest, shape.width..=WIDEST_BODY)?;
        Unworkable::NotAChain.unless(shape.is_chain || terms.longest <= 1, "longest")?;
        Unworkable::NotAChain.unless(shape.is_chain || terms.ends_at.is_none(), "ends_at")?;
        when_set("shortest", terms.shortest, 1..=13)?;
        when_set("longest", terms.longest, self.shortest(kind) as u8..=13)?;
        if let Some(rank) = terms.ends_at.filter(|rank| rank.is_joker()) {
            let [value, low, high] = [rank, Rank::THREE, Rank::TWO].map(String::from);
            return Err(Unworkable::OutOfRange { value, low, high }.at("ends_at"));
        }
        if let Carries::Singles(each) | Carries::Pairs(each) = shape.wings {
            BadSetting::unless_within("wings", each, 1..=2)?;
            Unworkable::CannotCarry.unless(
                !kind.is_bomb() && (!shape.is_chain || shape.width >= 3),
                "wings",
            )?;
        }
        Unworkable::NoWings.unless(
            kind.wing_width() > 0 || !terms.distinct_wings,
            "distinct_wings",
        )?;
        when_set("multiplier", terms.multiplier, Multipliers::RANGE)?;
        if terms.long_multiplier.cards > 0 {
            BadSetting::unless_within(
                "long_multiplier",
                terms.long_multiplier.multiplier,
                Multipliers::RANGE,
            )?;
        }
        Unworkable::NeverHeld.unless(Kind::ALL.contains(&kind) || self.can_be_held(kind), "id")
    }

    fn can_be_held(&self, kind: Kind) -> bool {
        // Only in a bomb may wilds show more of a rank than the deck has.
        let wilds = if kind.is_bomb() {
            4 * self.draws.count()
        } else {
            0
        };
        let size = Form::new(kind, self.shortest(kind)).size();
        kind.width() <= 4 * self.table.decks + wilds
            && size <= self.table.full_hand(Role::Landlord)
            && self.example(kind).is_some()
    }

    fn check_kinds_differ(&self) -> Result<(), BadSetting> {
        let outline = |form: Form| (form.width(), form.span(), form.kind.shape().wings);
        let are_alike = |one: Kind, other: Kind| {
            self.forms(one).any(|form| {
                self.forms(other)
                    .any(|rival| outline(rival) == outline(form))
            })
        };
        for kind in self.kinds.custom() {
            let mut earlier = self.kinds().take_while(|&other| other != kind);
            if let Some(twin) =
                earlier.find(|&other| other != Kind::Rocket && are_alike(kind, other))
            {
                return Err(Unworkable::SameAs(twin.name())
                    .at("id")
                    .of_kind(KindId::of(kind.name())));
            }
        }
        Ok(())
    }
}
