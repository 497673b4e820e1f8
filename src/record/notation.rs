//! One action as a line of a record: `Right: bid 2`, `Left: pass`, `Bottom: pair 9 = 9♣ 9♠`.

use crate::rules::{Action, CardSet, Illegal, Play, Round, Seat, Step, classify, readings};

const WORDS: [(&str, Action); 9] = [
    ("pass", Action::Pass),
    ("bid 1", Action::Bid(1)),
    ("bid 2", Action::Bid(2)),
    ("bid 3", Action::Bid(3)),
    ("call", Action::Call),
    ("rob", Action::Rob),
    ("double", Action::Double),
    ("redouble", Action::Redouble),
    ("open", Action::Open),
];

/// The kind and lowest body rank, which tell apart the readings of the same cards.
fn reading(play: Play) -> String {
    format!("{} {}", play.kind().name(), play.rank().letter())
}

/// The ranks of a play, or the word for any other action.
pub fn action_name(action: Action) -> String {
    let word = || {
        WORDS
            .iter()
            .find(|word| word.1 == action)
            .map_or("", |word| word.0)
            .into()
    };
    action.play().map_or_else(word, |play| play.to_string())
}

pub fn write(step: &Step) -> String {
    match step.action {
        Action::Play(play) => format!("{:?}: {} = {}", step.seat, reading(play), step.cards),
        action => format!("{:?}: {}", step.seat, action_name(action)),
    }
}

pub fn apply(line: &str, round: &mut Round) -> Result<(), String> {
    let unreadable = || format!("`{line}` is not an action such as `Left: pass`");
    let (seat, said) = line.split_once(": ").ok_or_else(unreadable)?;
    let seat = Seat::ALL
        .into_iter()
        .find(|known| format!("{known:?}") == seat)
        .ok_or_else(unreadable)?;
    let (action, cards) = match said.split_once(" = ") {
        None => (
            WORDS
                .iter()
                .find(|word| word.0 == said)
                .ok_or_else(unreadable)?
                .1,
            CardSet::EMPTY,
        ),
        Some((name, cards)) => {
            let cards: CardSet = cards.parse()?;
            classify(cards.hand(), round.rules()).map_err(|why| why.to_string())?;
            let play = readings(cards.hand(), round.rules())
                .into_iter()
                .find(|&play| reading(play) == name);
            (
                Action::Play(play.ok_or(format!("{cards} is not a {name}"))?),
                cards,
            )
        }
    };
    round
        .apply_cards(seat, action, cards)
        .map(drop)
        .map_err(|illegal: Illegal| illegal.to_string())
}
