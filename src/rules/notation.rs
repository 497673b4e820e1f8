//! One action as a line of a record: `1: bid 2`, `2: pass`, `0: pair 9 = 9♣ 9♠`.

use super::{Action, CardSet, Play, Round, Rules, Seat, Step, classify, readings};

/// As format 1 wrote the seats.
pub const SEAT_NAMES: [&str; 3] = ["Bottom", "Right", "Left"];

/// The kind and lowest body rank, which tell apart the readings of the same cards.
fn reading(play: Play) -> String {
    format!("{} {}", play.kind().name(), play.rank().letter())
}

pub fn write(step: &Step) -> String {
    match step.action {
        Action::Play(play) => format!("{}: {} = {}", step.seat, reading(play), step.cards),
        spoken => format!("{}: {spoken}", step.seat),
    }
}

/// Who put down which cards, if the line is a play.
pub fn cards_of(line: &str) -> Option<(Seat, CardSet)> {
    Some((
        Seat::new(line.split_once(": ")?.0.parse().ok()?),
        line.split_once(" = ")?.1.parse().ok()?,
    ))
}

pub fn apply(line: &str, round: &mut Round) -> Result<(), String> {
    let (seat, action, cards) = read(line, round.rules())?;
    round
        .apply_cards(seat, action, cards)
        .map(drop)
        .map_err(|illegal| illegal.to_string())
}

pub fn read(line: &str, rules: &Rules) -> Result<(Seat, Action, CardSet), String> {
    let unreadable = || format!("`{line}` is not an action such as `2: pass`");
    let (seat, said) = line.split_once(": ").ok_or_else(unreadable)?;
    let named = SEAT_NAMES.iter().position(|name| *name == seat);
    let seat = seat.parse().ok().or(named).map(Seat::new);
    let (action, cards) = match said.split_once(" = ") {
        None => (Action::spoken(said).ok_or_else(unreadable)?, CardSet::EMPTY),
        Some((name, cards)) => {
            let cards: CardSet = cards.parse()?;
            (Action::Play(play_named(name, cards, rules)?), cards)
        }
    };
    Ok((seat.ok_or_else(unreadable)?, action, cards))
}

fn play_named(name: &str, cards: CardSet, rules: &Rules) -> Result<Play, String> {
    classify(cards.hand(), rules).map_err(|why| why.to_string())?;
    readings(cards.hand(), rules)
        .into_iter()
        .find(|&play| reading(play) == name)
        .ok_or_else(|| format!("{cards} is not a {name}"))
}
