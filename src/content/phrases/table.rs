//! Cards, plays and actions, and what is wrong with those that are refused.

use crate::say;
use crate::{Goal, Words};
use rules::*;

impl Words {
    /// As printed on the cards: `10` for the ten, and the jokers by name.
    pub fn rank(&self, rank: Rank) -> String {
        match rank {
            Rank::BLACK_JOKER => self.get("card.black-joker"),
            Rank::RED_JOKER => self.get("card.red-joker"),
            other => other.face().into(),
        }
    }

    /// For a narrow column.
    pub fn short_rank(&self, rank: Rank) -> String {
        match rank {
            Rank::BLACK_JOKER => self.get("card.black-joker-short"),
            Rank::RED_JOKER => self.get("card.red-joker-short"),
            other => other.face().into(),
        }
    }

    pub fn cards(&self, cards: Hand) -> String {
        let separator = if cards
            .ranks()
            .any(|rank| rank == Rank::TEN || rank.is_joker())
        {
            " "
        } else {
            ""
        };
        cards
            .cards()
            .map(|rank| self.rank(rank))
            .collect::<Vec<_>>()
            .join(separator)
    }

    pub fn card(&self, card: Card) -> String {
        match card.suit() {
            Some(suit) => say!(
                self,
                &format!("card.{suit:?}").to_lowercase(),
                rank = card.rank().face()
            ),
            None => self.rank(card.rank()),
        }
    }

    pub fn kind(&self, kind: Kind) -> String {
        let Kind::Custom(own) = kind else {
            return self.get(&format!("kind.{}", kind.name()));
        };
        let names = &own.definition().names;
        let in_language = |language: &String| {
            names
                .iter()
                .find(|(tag, _)| crate::locale::canonical(tag) == *language)
        };
        let name = self
            .languages
            .iter()
            .find_map(in_language)
            .or(names.iter().next());
        name.map_or(kind.name(), |(_, name)| name).into()
    }

    /// For the tag under a group.
    pub fn short_kind(&self, kind: Kind) -> String {
        match kind {
            Kind::Custom(_) => self.kind(kind),
            _ => self.get(&format!("kind.{}.short", kind.name())),
        }
    }

    /// The wild ranks, as they are printed on the cards.
    pub fn wilds(&self, wilds: Wilds) -> String {
        wilds
            .in_order()
            .map(Rank::face)
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn tier(&self, tier: Tier) -> String {
        self.get(&format!("tier.{}", tier.name()))
    }

    /// Its kind; for a bomb, its tier if it has wilds and its length if that is not four.
    pub fn pattern(&self, play: Play) -> String {
        let name = match play.tier() {
            Some(tier) if tier != Tier::Hard => self.tier(tier),
            _ => self.kind(play.kind()),
        };
        match play.form().width() {
            count if play.kind() != Kind::Rocket && count > play.kind().width() => {
                say!(self, "play.long-bomb", name = name, count = count)
            }
            _ => name,
        }
    }

    /// The kind and the ranks of the body: "Straight 3–7".
    pub fn play(&self, play: Play) -> String {
        match play.kind() {
            Kind::Rocket => self.kind(Kind::Rocket),
            _ if play.tier() == Some(Tier::Mixed) => self.pattern(play),
            kind if kind.is_chain() => format!(
                "{} {}–{}",
                self.kind(kind),
                play.rank().face(),
                play.top().face()
            ),
            // "Triple with a single 2" would seem to name the wing.
            kind if kind.wing_width() > 0 => {
                format!("{} ({})", self.kind(kind), self.cards(play.body()))
            }
            kind @ (Kind::Single | Kind::Pair | Kind::Triple) => say!(
                self,
                &format!("play.{}", kind.name()),
                kind = self.kind(kind),
                rank = self.rank(play.rank())
            ),
            _ => format!("{} {}", self.pattern(play), self.rank(play.rank())),
        }
    }

    fn body_then_wings(&self, play: Play) -> String {
        if play.wings().is_empty() {
            return self.cards(play.body());
        }
        say!(
            self,
            "play.with-wings",
            body = self.cards(play.body()),
            wings = self.cards(play.wings())
        )
    }

    pub fn role(&self, role: Role) -> String {
        self.get(["role.landlord", "role.down", "role.up", "role.across"][role.index()])
    }

    pub fn spring(&self, spring: Spring) -> String {
        self.get(if spring == Spring::Spring {
            "result.spring"
        } else {
            "result.anti-spring"
        })
    }

    /// Why the stake was multiplied, and how often.
    pub fn factor(&self, factor: &Factor) -> String {
        let name = match factor.cause {
            Cause::Rob => self.get("action.rob"),
            Cause::OpenHand => self.get("action.open"),
            Cause::OpenStart => self.get("house.open-start"),
            Cause::Kitty => self.get("house.kitty-bonus"),
            Cause::SoftBomb => self.tier(Tier::Soft),
            Cause::MixedBomb => self.tier(Tier::Mixed),
            Cause::LongBomb => self.get("result.long-bomb"),
            Cause::Play(kind) => self.kind(kind),
            Cause::PureBomb => self.tier(Tier::Pure),
            Cause::Bomb => self.kind(Kind::Bomb),
            Cause::Rocket => self.kind(Kind::Rocket),
            Cause::Spring(spring) => self.spring(spring),
            Cause::Added => self.get("result.added"),
        };
        match factor.times {
            1 => name,
            times => say!(self, "result.times", name = name, times = times),
        }
    }

    pub fn goal(&self, goal: Goal) -> String {
        match goal {
            Goal::Win => self.get("goal.win"),
            Goal::WinAsLandlord => self.get("goal.win-as-landlord"),
            Goal::Spring => self.get("goal.spring"),
            Goal::Points(points) => say!(self, "goal.points", points = points),
        }
    }

    pub fn action(&self, question: Option<Question>, action: Action) -> String {
        match (action, question) {
            (Action::Play(play), _)
                if play.kind() == Kind::Rocket || play.wings().is_empty() && play.span() > 2 =>
            {
                self.play(play)
            }
            (Action::Play(play), _) if play.shown() != play.cards() => {
                say!(
                    self,
                    "wild.using",
                    cards = self.body_then_wings(play),
                    count = play.wilds()
                )
            }
            (Action::Play(play), _) if play.span() == 1 && play.wings().is_empty() => {
                self.play(play)
            }
            (Action::Play(play), _) => self.body_then_wings(play),
            (Action::Bid(points), _) => say!(self, "action.bid", points = points),
            (Action::Call, _) => self.get("action.call"),
            (Action::Rob, _) => self.get("action.rob"),
            (Action::Double, _) => self.get("action.double"),
            (Action::SuperDouble, _) => self.get("action.super-double"),
            (Action::Redouble, _) => self.get("action.redouble"),
            (Action::Open, _) => self.get("action.open"),
            (Action::Pass, None) => self.get("action.pass"),
            (Action::Pass, Some(Question::Bid { .. } | Question::Call)) => {
                self.get("action.no-bid")
            }
            (Action::Pass, Some(Question::Rob)) => self.get("action.no-rob"),
            (Action::Pass, Some(Question::Double | Question::Redouble)) => {
                self.get("action.no-double")
            }
            (Action::Pass, Some(Question::Open)) => self.get("action.no-open"),
            (other, _) => other.to_string(),
        }
    }

    pub fn illegal(&self, illegal: Illegal) -> String {
        match illegal {
            Illegal::DoesNotBeat(table) => {
                say!(self, "illegal.does-not-beat", play = self.play(table))
            }
            Illegal::MustGoLast => self.get("illegal.must-go-last"),
            Illegal::MustLead => self.get("illegal.must-lead"),
            Illegal::NotAPlay(NotAPlay::Empty) => self.get("illegal.empty"),
            Illegal::NotAPlay(NotAPlay::PastTheAce) => self.get("illegal.past-the-ace"),
            Illegal::NotAPlay(NotAPlay::TooShort { kind, shortest, .. }) => {
                let key = match kind {
                    Kind::Straight => "illegal.straight-too-short",
                    Kind::PairChain => "illegal.pairs-too-short",
                    Kind::Custom(_) => "illegal.chain-too-short",
                    _ => "illegal.too-short",
                };
                say!(self, key, kind = self.kind(kind), shortest = shortest)
            }
            Illegal::NotAPlay(NotAPlay::CannotStandFor(shown)) => {
                say!(self, "illegal.cannot-stand-for", cards = shown)
            }
            Illegal::NotAPlay(NotAPlay::SeveralReadings(play)) => {
                say!(self, "illegal.several-readings", play = play)
            }
            Illegal::NotAPlay(NotAPlay::LongerThan(most)) => {
                say!(self, "illegal.too-long", most = most)
            }
            Illegal::NotAPlay(NotAPlay::NoMixedBomb) => self.get("illegal.no-mixed-bomb"),
            Illegal::NotAPlay(NotAPlay::Wings) => self.get("illegal.wings"),
            Illegal::NotAPlay(NotAPlay::Banned(kind)) => {
                say!(self, "illegal.banned", kind = self.kind(kind))
            }
            Illegal::NotAPlay(NotAPlay::NoPattern | NotAPlay::TooLong) => {
                self.get("illegal.no-pattern")
            }
            Illegal::RoundOver | Illegal::OutOfTurn | Illegal::NotAChoice | Illegal::NotHeld => {
                self.get("illegal.not-now")
            }
            other => other.to_string(),
        }
    }

    pub fn cards_error(&self, error: CardsError) -> String {
        match error {
            CardsError::Unknown {
                character, place, ..
            } => {
                say!(self, "typed.unknown", character = character, place = place)
            }
            CardsError::LoneOne { place, .. } => say!(self, "typed.lone-one", place = place),
            CardsError::WhichJoker { place, .. } => say!(self, "typed.which-joker", place = place),
            CardsError::SuitLetter {
                character, place, ..
            } => say!(
                self,
                "typed.suit-letter",
                character = character,
                place = place
            ),
            CardsError::Ambiguous { place, doubt, .. } => {
                let key = match doubt {
                    Doubt::JokerOrJack => "typed.joker-or-jack",
                    Doubt::DiamondOrJoker => "typed.diamond-or-joker",
                    Doubt::JokerOrTen => "typed.joker-or-ten",
                };
                say!(self, key, place = place)
            }
            CardsError::CountWithoutRank { place, .. } => {
                say!(self, "typed.count-without-rank", place = place)
            }
            CardsError::TooManyOfRank(rank) => {
                say!(
                    self,
                    "typed.too-many-of-rank",
                    rank = self.rank(rank),
                    most = rank.copies_in_deck()
                )
            }
            CardsError::MoreOfRankThan { rank, most, .. } => say!(
                self,
                "typed.more-of-rank",
                rank = self.rank(rank),
                most = most
            ),
            CardsError::MoreCardsThan { cards, most, .. } => {
                say!(self, "typed.more-cards", count = cards, most = most)
            }
            CardsError::TooManyCards(count) => say!(self, "typed.too-many-cards", count = count),
            other => other.to_string(),
        }
    }

    pub fn wild_error(&self, error: WildError) -> String {
        match error {
            WildError::Needed => self.get("wild.needed"),
            WildError::TwoNeeded => self.get("wild.two-needed"),
            WildError::OnlyOne => self.get("wild.only-one"),
            WildError::NotInTheRules => self.get("wild.not-in-the-rules"),
            WildError::CannotBeDrawn(rank) => {
                say!(self, "wild.cannot-be-drawn", rank = self.rank(rank))
            }
        }
    }

    pub fn endgame_error(&self, error: EndgameError) -> String {
        match error {
            EndgameError::TooMany(error) => self.cards_error(error),
            EndgameError::NoCards(role) => say!(self, "puzzle.needs-cards", role = self.role(role)),
            EndgameError::MustGoLast => self.illegal(Illegal::MustGoLast),
            EndgameError::Wild(error) => self.wild_error(error),
            EndgameError::ThirdHand => self.get("solve.third-hand"),
            EndgameError::FourthHand => self.get("solve.fourth-hand"),
            EndgameError::NotInTheDeck(rank) => {
                say!(self, "solve.not-in-the-deck", rank = self.rank(rank))
            }
            EndgameError::NoConcession => self.get("solve.no-concession"),
            EndgameError::AlreadyOut => self.get("solve.already-out"),
            EndgameError::OwnPlay => self.get("solve.own-play"),
            EndgameError::NothingToBeat(cards, why) => say!(
                self,
                "solve.not-a-play",
                cards = cards,
                why = self.illegal(Illegal::NotAPlay(why))
            ),
        }
    }
}
