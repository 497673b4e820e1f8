//! Which cards a seat may know, worked out from the true round and not from any observation.

use super::*;
use rules::{CardSet, Round};
use session::{AnyRound, Match};

/// Every word of the text that is a card, wherever it stands.
pub fn cards_in(text: &str) -> CardSet {
    // Before the sign, these name a play's rank, which two decks have two cards of.
    let text = text.replace(" B =", " =").replace(" R =", " =");
    let words = text.split(|it: char| "\" ,[]{}():=".contains(it));
    let is_card = |word: &&str| !word.is_ascii() || ["B", "R", "B+", "R+"].contains(word);
    words
        .filter(is_card)
        .filter_map(|word| word.parse::<CardSet>().ok())
        .collect()
}

fn in_doudizhu(round: &Round, you: Seat) -> CardSet {
    let is_open = |&seat: &Seat| {
        seat == you
            || round.outcome().is_some()
            || round.stakes().is_face_up(seat, round.landlord())
    };
    let open = Seat::all(round.rules().seats())
        .filter(is_open)
        .map(|seat| round.cards(seat));
    let played = round.steps().iter().map(|step| step.cards);
    open.chain(played).chain(round.shown_kitty()).collect()
}

fn in_zha_jin_hua(hand: &zjh::Table, me: usize) -> CardSet {
    let (players, ending) = (&hand.betting().players, hand.ending());
    let met = |step: &zjh::Step| match step.action {
        zjh::Action::Compare(rival) if step.player == me || rival == me => {
            Some(step.player + rival - me)
        }
        _ => None,
    };
    let compared = hand.betting().steps.iter().filter_map(met);
    let own = (players[me].seen || ending.is_some()).then_some(me);
    let at_the_showdown = (0..players.len())
        .filter(|&it| ending.is_some_and(|end| end.showdown) && players[it].playing);
    compared
        .chain(own)
        .chain(at_the_showdown)
        .map(|player| hand.deal().hands[player])
        .collect()
}

/// A poll may tell of the round that it found, and then of one that it dealt.
pub fn assert_may_know(
    message: &ToGuest,
    person: PersonId,
    games: [Option<&Match>; 2],
    runner: &Runner,
) {
    let sent = cards_in(&serde_json::to_string(message).unwrap());
    let ToGuest::Update(Update::Table(table)) = message else {
        return assert_eq!(sent, CardSet::EMPTY);
    };
    assert_eq!(table.you, person);
    let game = games
        .into_iter()
        .flatten()
        .find(|game| game.deal == table.deal());
    let member = runner
        .saved()
        .members
        .into_iter()
        .find(|it| it.id == person);
    let allowed = match (game.map(|game| &game.round), member.unwrap().seat.unwrap()) {
        (None, _) => CardSet::EMPTY,
        (Some(AnyRound::Doudizhu(round)), seat) => in_doudizhu(round, seat),
        (Some(AnyRound::ZhaJinHua(hand)), seat) => in_zha_jin_hua(hand, seat.index()),
    };
    // The sheet has what was turned up for all in the hands before.
    let earlier = table
        .play
        .iter()
        .flat_map(|play| &play.standing.sheet.lines);
    let earlier: CardSet = earlier.flat_map(|line| line.hands.clone()).collect();
    assert_eq!(sent, allowed | earlier);
    if let Some((game, AnyRound::ZhaJinHua(hand))) =
        game.map(|it| (it, &it.round)).filter(|it| it.1.has_ended())
    {
        let line = game.standing_now().sheet.lines.pop().unwrap();
        let kept: CardSet = line.hands.into_iter().collect();
        assert!((0..game.players.len()).all(|seat| (kept - in_zha_jin_hua(hand, seat)).is_empty()));
    }
}

#[test]
fn cards_are_found_wherever_they_stand() {
    assert_eq!(
        cards_in(r#"{"x":["0: pair 9 = 9♣ 9♠","R"]}"#).to_string(),
        "9♣ 9♠ R"
    );
}
