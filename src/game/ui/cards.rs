//! Playing cards, drawn from shapes and text so that they are sharp at any size.

use super::element::{El, column, icon, picture, row};
use super::motion::Pose;
use super::parts::Typeface;
use super::view::Ui;
use bevy::prelude::*;
use coach::Grade;
use content::say;
use rules::{Action, Card, CardSet, Hand, Kind, Play, Question, Rank, Sizes, Step, Suit, Wilds};
use shell::ToColor;

/// A card's height for each unit of width.
pub const CARD_HEIGHT: f32 = 1.4;
pub const TAG_HEIGHT: f32 = 17.0;
/// White on it is legible whatever the theme.
pub const WARNING_RED: Color = Color::srgb(0.78, 0.1, 0.1);
/// Below this width a card has room for its index only.
const SMALL: f32 = 60.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Face {
    Up(Card),
    /// A wild card, and the rank that it stands for.
    Wild(Card, Rank),
    #[default]
    Down,
}

impl Face {
    /// A card as it lies in a hand.
    pub fn held(card: Card, wild: Option<Wilds>) -> Face {
        match wild {
            Some(wild) if wild.ranks().contains(card.rank()) => Face::Wild(card, card.rank()),
            _ => Face::Up(card),
        }
    }

    pub fn card(self) -> Option<Card> {
        match self {
            Face::Up(card) | Face::Wild(card, _) => Some(card),
            Face::Down => None,
        }
    }
}

impl From<Card> for Face {
    fn from(card: Card) -> Face {
        Face::Up(card)
    }
}

/// How far apart overlapping cards lie for each index to show.
pub fn fan_step(width: f32) -> f32 {
    (width * if width < SMALL { 0.52 } else { 0.42 }).round()
}

pub fn fan_width(count: usize, width: f32) -> f32 {
    match count {
        0 => 0.0,
        _ => width + fan_step(width) * (count - 1) as f32,
    }
}

/// The widest card, up to 56, with which groups of these sizes fit the room.
pub fn fitting_width(sizes: &[usize], gap: f32, room: f32) -> f32 {
    const NARROWEST: u8 = 24;
    let fits = |&width: &f32| {
        sizes
            .iter()
            .map(|&size| fan_width(size, width) + gap)
            .sum::<f32>()
            <= room
    };
    (NARROWEST..=56)
        .rev()
        .step_by(4)
        .map(f32::from)
        .find(fits)
        .unwrap_or(NARROWEST.into())
}

/// A play's cards as they are laid down.
pub fn laid_out(play: Play, from: CardSet) -> Vec<Face> {
    let face = |(card, stands_for): (Card, Option<Rank>)| {
        stands_for.map_or(Face::Up(card), |rank| Face::Wild(card, rank))
    };
    play.laid_out(from).into_iter().map(face).collect()
}

/// The cards behind some faces.
pub fn cards_of(faces: &[Face]) -> impl Iterator<Item = Card> {
    faces.iter().filter_map(|face| face.card())
}

/// A hand from left to right: the wilds, and then the rest from the highest down.
pub fn in_hand_order(cards: CardSet, wild: Option<Wilds>) -> Vec<Face> {
    let mut faces: Vec<Face> = cards
        .iter()
        .rev()
        .map(|card| Face::held(card, wild))
        .collect();
    faces.sort_by_key(|face| matches!(face, Face::Up(_)));
    faces
}

/// Cards with mixed suits for a hand that is only ranks.
pub fn with_suits(hand: Hand) -> CardSet {
    rules::with_suits(&[hand], Sizes::FOUR_PLAYERS)[0]
}

impl Ui<'_> {
    pub fn card(&self, face: Face, width: f32) -> El {
        self.card_showing(face, width, true)
    }

    /// Where the next card lies over its picture, raising that one would uncover a scrap. So it can be left out.
    pub fn card_showing(&self, face: Face, width: f32, has_picture: bool) -> El {
        let (look, height) = (&self.theme.cards, (width * CARD_HEIGHT).round());
        let blank = row().size(width, height).round(width * 0.085).shadow(
            0.45,
            width * 0.015,
            width * 0.035,
        );
        let card = match face {
            Face::Up(card) => card,
            Face::Wild(card, shown) => return self.wild_card(card, shown, width, has_picture),
            Face::Down if look.back_picture().is_some() => {
                return blank
                    .child(picture(look.back_picture(), width, height).round(width * 0.085));
            }
            Face::Down => return blank.fill(look.back).border(width * 0.05, look.paper),
        };
        let blank = blank
            .spoken(self.words.card(card))
            .fill(look.paper)
            .border(1.0, look.edge);
        if let Some(image) = look.face(card).filter(|_| width >= look.plain_below.0) {
            return blank.child(
                picture(Some(image), width, height)
                    .cover()
                    .round(width * 0.085),
            );
        }
        // Small cards get an index that is larger for their size.
        let index = if width < SMALL { width * 1.28 } else { width };
        let letters = |text: &str, size: f32| {
            El::lettering(text.into(), size.round(), Typeface::Ranks).one_line()
        };
        let art = |image, size: f32, tall: f32| {
            picture(image, width * size, width * size * tall)
                .at(width * (0.96 - size), height - width * (size * tall + 0.05))
        };
        let Some(suit) = card.suit() else {
            let (colour, image) = if card.rank() == Rank::RED_JOKER {
                (look.hearts, &look.red_joker)
            } else {
                (look.spades, &look.black_joker)
            };
            let word = self.say(if card.rank() == Rank::RED_JOKER {
                "card.red-joker-index"
            } else {
                "card.black-joker-index"
            });
            let size = (index * 0.34)
                .min(height * 0.86 / word.chars().count().max(1) as f32)
                .round();
            let letter = |letter: char| match letter.is_ascii() {
                true => letters(&letter.to_string(), size).colour(colour),
                false => row().h(size * 1.1).child(
                    self.bold(letter, (size * 0.9).round())
                        .colour(colour)
                        .one_line(),
                ),
            };
            let stack = column()
                .at(0.0, width * 0.06)
                .w(index * 0.38)
                .children(word.chars().map(letter));
            return blank
                .children(
                    has_picture
                        .then(|| art(image.blob(), if width < SMALL { 0.48 } else { 0.52 }, 1.39)),
                )
                .child(stack);
        };
        let colour = match suit {
            Suit::Spade => look.spades,
            Suit::Heart => look.hearts,
            Suit::Club => look.clubs,
            Suit::Diamond => look.diamonds,
        };
        let pip = |size: f32| {
            icon(
                ["suits/diamond", "suits/club", "suits/heart", "suits/spade"][suit as usize],
                size.round(),
            )
            .colour(colour)
        };
        let rank = letters(
            card.rank().face(),
            index * if card.rank() == Rank::TEN { 0.32 } else { 0.38 },
        )
        .colour(colour);
        let corner = column()
            .at(0.0, width * 0.04)
            .w(index * 0.4)
            .gap(index * 0.02)
            .children([row().h(index * 0.39).child(rank), pip(index * 0.24)]);
        let court = [
            (Rank::JACK, &look.jack),
            (Rank::QUEEN, &look.queen),
            (Rank::KING, &look.king),
        ]
        .into_iter()
        .find(|court| court.0 == card.rank());
        let centre = match court.and_then(|court| court.1.blob()) {
            Some(image) if width >= SMALL => art(Some(image), 0.52, 1.25),
            _ => pip(width * 0.4).at(width * 0.52, height - width * 0.5),
        };
        blank.children(has_picture.then_some(centre)).child(corner)
    }

    /// It has the face of what it stands for, with a mark that shows even in a fan.
    fn wild_card(&self, card: Card, shown: Rank, width: f32, has_picture: bool) -> El {
        let look = &self.theme.cards;
        let index = if width < SMALL { width * 1.28 } else { width };
        let size = (index * 0.32).round();
        let letter = self.bold(self.say("card.wild-mark"), (size * 0.68).round());
        let mark = row()
            .centre()
            .size(size, size)
            .round(size / 2.0)
            .fill(look.wild)
            .at(index * 0.2 - size / 2.0, width * 0.04 + index * 0.39)
            .child(letter.colour(look.paper).one_line());
        let face = Card::new(shown, card.suit().unwrap_or(Suit::Spade));
        self.marked(
            self.card_showing(Face::Up(face), width, has_picture),
            look.wild.color(),
            0.16,
        )
        .spoken(self.face_name(Face::Wild(card, shown)))
        .child(mark)
    }

    pub fn face_name(&self, face: Face) -> String {
        match face {
            Face::Up(card) => self.words.card(card),
            Face::Wild(card, shown) if shown == card.rank() => {
                say!(self.words, "card.wild", card = self.words.card(card))
            }
            Face::Wild(_, shown) => say!(self.words, "card.wild-as", rank = shown.face()),
            Face::Down => String::new(),
        }
    }

    /// A card that travels, and turns over when its face changes.
    pub fn moving_card(&self, face: Face, width: f32, pose: Pose) -> El {
        self.card(face, width).posed(Pose {
            face_up: face != Face::Down,
            ..pose
        })
    }

    /// Overlapping cards within a line of other things.
    pub fn fan(&self, cards: &[impl Into<Face> + Copy], width: f32) -> El {
        let step = fan_step(width);
        let placed = cards
            .iter()
            .enumerate()
            .map(|(place, &card)| self.card(card.into(), width).at(place as f32 * step, 0.0));
        row()
            .size(fan_width(cards.len(), width), width * CARD_HEIGHT)
            .children(placed)
    }

    /// The same, in two smaller rows if one would be wider than `room`.
    pub fn fan_within(&self, cards: &[Face], width: f32, room: f32) -> El {
        if fan_width(cards.len(), width) <= room {
            return self.fan(cards, width);
        }
        let (width, in_a_row) = ((width * 0.82).round(), cards.len().div_ceil(2));
        let drop = (width * 0.6).round();
        let rows = cards
            .chunks(in_a_row)
            .zip([0.0, drop])
            .map(|(cards, top)| self.fan(cards, width).at(0.0, top));
        row()
            .size(fan_width(in_a_row, width), width * CARD_HEIGHT + drop)
            .children(rows)
    }

    /// Any play, with suits made up for it.
    pub fn play_picture(&self, play: Play, width: f32) -> El {
        self.fan(&laid_out(play, with_suits(play.cards())), width)
            .spoken(self.words.action(None, Action::Play(play)))
    }

    /// Its cards, or its word.
    pub fn action_picture(&self, question: Option<Question>, action: Action, width: f32) -> El {
        match action.play() {
            Some(play) => self.play_picture(play, width),
            None => self
                .accented(self.words.action(question, action), 16.0)
                .one_line(),
        }
    }

    /// The same with the very cards that were put down.
    pub fn step_picture(&self, step: &Step, width: f32) -> El {
        match step.action.play() {
            Some(play) => self
                .fan(&laid_out(play, step.cards), width)
                .spoken(self.words.action(None, step.action)),
            None => self.action_picture(step.question, step.action, width),
        }
    }

    /// Lies over a card that does not count just now.
    pub fn card_veil(&self, width: f32) -> El {
        row()
            .cover()
            .round(width * 0.08)
            .fill(Color::BLACK.with_alpha(0.5))
    }

    /// Marks a card that a reason is about. It may be the right play as well as the wrong one, so it is not red.
    pub fn in_question(&self, card: El) -> El {
        self.marked(card, Color::srgb(0.1, 0.5, 1.0), 0.25)
    }

    fn marked(&self, card: El, colour: Color, strength: f32) -> El {
        card.border(1.0, colour)
            .fill(self.theme.cards.paper.color().mix(&colour, strength))
            .washed(Color::WHITE.mix(&colour, strength))
    }

    /// The reason for a mistake, with the cards or the two splits that it is about.
    pub fn why(&self, grade: &Grade) -> El {
        let split = |(key, groups): (&str, &Vec<Play>)| {
            let pictures = groups.iter().map(|&group| self.play_picture(group, 24.0));
            [
                self.tiny(self.say(key)).colour(self.colours.dim_text),
                row().wrap().gap(5.0).children(pictures),
            ]
        };
        let pictures: Vec<El> = match &grade.why {
            Some(coach::Why {
                splits: Some(splits),
                ..
            }) => ["cause.own-split", "cause.better-split"]
                .into_iter()
                .zip(splits)
                .flat_map(split)
                .collect(),
            Some(why) if !why.cards.is_empty() => {
                vec![self.fan(&in_hand_order(with_suits(why.cards), None), 34.0)]
            }
            _ => Vec::new(),
        };
        let words = self.words.flaw(grade);
        column()
            .stretch()
            .gap(4.0)
            .pad(10.0, 6.0)
            .round(8.0)
            .fill(self.colours.plate)
            .child(self.small(&words).announced(words))
            .children(pictures)
    }

    /// Marks a card as selected, or as about to be played.
    pub fn highlighted(&self, card: El) -> El {
        self.marked(card, self.theme.cards.selected.color(), 0.25)
    }

    /// The coloured tag under a group, with a warning sign if it is marked.
    pub fn group_tag(&self, group: Play, width: f32, marked: bool) -> El {
        let name = self.words.short_kind(group.kind());
        let size = match width {
            36.0.. => 12.0,
            // A Chinese name is two characters, which fit under the narrowest card.
            _ if name.chars().count() <= 2 => 10.0,
            _ => (width / 3.0).round().min(10.0),
        };
        let mark = marked.then(|| {
            let disc = row().centre().size(18.0, 18.0).round(9.0).fill(WARNING_RED);
            disc.at(width - 12.0, -15.0).child(icon("warning", 12.0))
        });
        row()
            .centre()
            .size(width, TAG_HEIGHT)
            .round(5.0)
            .fill(self.group_colour(group.kind()))
            .spoken(self.words.play(group))
            .child(
                row()
                    .centre()
                    .w(width + 6.0)
                    .clip()
                    .child(self.bold(name, size).colour(Color::BLACK).one_line()),
            )
            .children(mark)
    }

    /// The colour that marks a group of this kind.
    pub fn group_colour(&self, kind: Kind) -> Color {
        let index = match (kind.width(), kind.is_chain()) {
            _ if kind.is_bomb() => 5,
            (1, false) => 0,
            (2, false) => 1,
            (3, false) => 2,
            (1 | 2, true) => 3,
            (3, true) => 4,
            _ => 5,
        };
        self.colours.groups[index].color()
    }
}
