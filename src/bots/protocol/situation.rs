//! From a request to a seat's view. A request that no real game could lead to is refused.

use super::request::{Cards, Request, Start};
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use rules::{
    Action, ByRole, Hand, Play, Public, Role, Rules, SeatView, StakeView, Talk, Turn, WrittenPlay,
    selection,
};

/// The request's own rules, or else `chosen`; with the wild rank, if it gives one.
pub fn rules(request: &Request, chosen: &Rules) -> Result<Rules> {
    let mut rules = *chosen;
    if let Some(own) = &request.rules {
        ensure!(
            own.is_object(),
            "`rules` must be the name of a preset, or an object as in a record"
        );
        rules = serde_json::from_value(own.clone()).context("`rules`")?;
        rules.check().context("`rules`")?;
    }
    let Some(wild) = &request.wild else {
        return Ok(rules);
    };
    let wild = wild
        .wilds()
        .map_err(|problem| anyhow!("`wild`: {problem}"))?;
    rules.having_drawn(Some(wild)).context("`wild`")
}

/// A field's cards, which must come from the deck of these rules.
pub fn cards(field: &str, cards: Option<&Cards>, rules: &Rules) -> Result<Hand> {
    let cards = cards.map(|cards| cards.hand(rules)).transpose();
    let cards = cards
        .with_context(|| format!("`{field}`"))?
        .unwrap_or_default();
    let foreign = rules.deck().lacking(cards);
    ensure!(
        foreign.is_empty(),
        "`{field}`: the deck of these rules has no {foreign}"
    );
    Ok(cards)
}

fn role(seat: usize, rules: &Rules) -> Result<Role> {
    let seats = ["0 or 1", "0, 1 or 2", "from 0 to 3"][rules.seats() - 2];
    let role = Role::all(rules.seats()).get(seat).copied();
    role.ok_or(anyhow!("`seat` is {seat}, but must be {seats}"))
}

fn kitty(request: &Request, rules: &Rules) -> Result<Hand> {
    let (kitty, size) = (
        cards("kitty", request.kitty.as_ref(), rules)?,
        rules.kitty_size(),
    );
    ensure!(
        kitty.is_empty() || kitty.len() == size,
        "`kitty` has {} cards, not {size}",
        kitty.len()
    );
    Ok(kitty)
}

fn talk<'a>(request: &Request, rules: &'a Rules) -> Result<Talk<'a>> {
    let mut talk = Talk::new(rules);
    for (number, word) in (1..).zip(&request.said) {
        let action = Action::spoken(&word.trim().to_lowercase());
        ensure!(
            action.is_some_and(|action| talk.hear(action).is_ok()),
            "`said` item {number} ({:?}) could not be said then under these rules",
            format!("{word:.40}")
        );
    }
    Ok(talk)
}

pub fn stake_view<'a>(request: &Request, rules: &'a Rules) -> Result<StakeView<'a>> {
    let mut talk = talk(request, rules)?;
    if let Some(seat) = request.seat {
        talk.turn_to(role(seat, rules)?);
    }
    let hand = cards("hand", Some(&request.hand), rules)?;
    let kitty = Some(kitty(request, rules)?).filter(|kitty| !kitty.is_empty());
    let view = talk
        .view(hand, kitty)
        .context("after `said`, nobody is asked anything")?;
    let held = talk.cards_held();
    ensure!(
        hand.len() == held,
        "`hand` has {} cards, but after `said` this seat holds {held}",
        hand.len()
    );
    let is_apart = view.role != Some(Role::Landlord);
    ensure!(
        !is_apart || (rules.deck() - hand).holds(view.kitty.unwrap_or_default()),
        "one deck does not have the `kitty` beside the `hand`"
    );
    Ok(view)
}

/// The card play so far, as one seat knows it.
pub struct CardPlay {
    hand: Hand,
    public: Public,
    history: Vec<Turn>,
    open: Hand,
}

impl CardPlay {
    pub fn replay(request: &Request, rules: &Rules) -> Result<CardPlay> {
        rules.after_drawing(rules.wild).context("`wild`")?;
        let seat = request
            .seat
            .context("not a request: missing field `seat`")?;
        let me = role(seat, rules)?;
        let mut game = CardPlay {
            hand: cards("hand", Some(&request.hand), rules)?,
            public: opening(request, rules)?,
            history: Vec::new(),
            open: cards("open", request.open.as_ref(), rules)?,
        };
        game.public.terms.face_up[Role::Landlord] |= !game.open.is_empty();
        let decks = rules.table.whole_decks();
        let gone: Hand = game.public.played.0.into_iter().sum();
        ensure!(
            (decks - gone).holds(game.hand),
            "`hand` has cards that are `gone`"
        );
        let mut unseen = (decks - gone - game.hand).only(rules.table.ranks);
        for (number, text) in (1..).zip(&request.history) {
            let turn = next_turn(
                text,
                &request.history[number..],
                &game.public,
                unseen,
                rules,
            )
            .with_context(|| {
                format!("`history` turn {number} ({:?})", format!("{:.40}", text.0))
            })?;
            unseen -= turn.map_or(Hand::EMPTY, Play::cards);
            game.public.advance(turn);
            game.history.push(turn);
        }
        game.check(me, unseen, rules.seats())?;
        game.check_summary(request, rules)?;
        if request.start.is_some() {
            // Bots that search explain each turn since the deal, which a set position lacks.
            game.history.clear();
        }
        Ok(game)
    }

    fn check(&self, me: Role, unseen: Hand, seats: usize) -> Result<()> {
        let (public, hand, open) = (&self.public, self.hand, self.open);
        ensure!(
            public.turn == me,
            "after {} turns it is seat {}'s turn, not seat {}'s",
            self.history.len(),
            public.turn.place(seats),
            me.place(seats)
        );
        ensure!(
            hand.len() == usize::from(public.left[me]),
            "`hand` has {} cards, but by the history this seat holds {}",
            hand.len(),
            public.left[me]
        );
        let landlord_left = usize::from(public.left[Role::Landlord]);
        let mut may_hold = if me.is_landlord() { hand } else { unseen };
        if !open.is_empty() {
            ensure!(
                open.len() == landlord_left && may_hold.holds(open),
                "by the history the landlord holds {landlord_left} cards, and they cannot be those in `open`"
            );
            may_hold = open;
        }
        let kitty_left = public.kitty_left;
        ensure!(
            may_hold.holds(kitty_left) && kitty_left.len() <= landlord_left,
            "the landlord cannot still hold {kitty_left} from the `kitty`"
        );
        Ok(())
    }

    fn check_summary(&self, request: &Request, rules: &Rules) -> Result<()> {
        let public = &self.public;
        if let Some(beat) = &request.beat {
            let (said, true_one) = (beat.turn(rules).context("`beat`")?, public.play_to_beat());
            let name = true_one.map_or("nothing".into(), |play| play.to_string());
            ensure!(
                said.map(|it| it.spent) == true_one.map(Play::cards),
                "`beat`: by the history there is {name} to beat"
            );
        }
        let owner = public.table.map(|(owner, _)| owner.place(rules.seats()));
        ensure!(
            request.by.is_none() || request.by == owner,
            "`by`: by the history that seat has no play on the table"
        );
        let left = public.left.listed(rules.seats());
        ensure!(
            request.left.as_ref().is_none_or(|said| *said == left),
            "`left`: by the history it is {left:?}"
        );
        Ok(())
    }

    pub fn view<'a>(&'a self, rules: &'a Rules) -> SeatView<'a> {
        SeatView {
            rules,
            hand: self.hand,
            public: &self.public,
            history: &self.history,
            open: ByRole::in_order([self.open]),
        }
    }
}

fn opening(request: &Request, rules: &Rules) -> Result<Public> {
    let mut public = match &request.start {
        Some(start) => set_position(start, rules).context("`start`")?,
        None => Public::opening(kitty(request, rules)?, rules.sizes()),
    };
    if !request.said.is_empty() {
        let terms = talk(request, rules)?.terms();
        public.terms = terms.context("`said` ends before the landlord is settled")?;
    }
    let cards = request.concede.unwrap_or(public.terms.concession);

    ensure!(
        cards == 0 || rules.seats() == 2,
        "`concede`: only the two-player game has a concession"
    );
    ensure!(
        cards < public.left[Role::Down],
        "`concede`: the farmer would be out before playing"
    );
    public.terms.concession = cards;
    Ok(public)
}

fn set_position(start: &Start, rules: &Rules) -> Result<Public> {
    let gone = rules.supply().read_cards(&start.gone)?;
    let roles = Role::all(rules.seats());
    let mut left = ByRole::<u8>::default();
    for (&role, &cards) in roles.iter().zip(&start.left) {
        left[role] = cards;
    }
    let held: usize = left.0.into_iter().map(usize::from).sum();
    let leader = roles
        .get(start.seat)
        .copied()
        .filter(|&role| left[role] > 0);
    let is_whole = (2..=rules.seats()).contains(&start.left.len())
        && left
            .0
            .iter()
            .all(|&count| usize::from(count) <= rules.table.longest_hand())
        && left[Role::Landlord].min(left[Role::Down]) > 0
        && rules.deck().holds(gone)
        && held + gone.len() == rules.deck().len();
    ensure!(
        is_whole,
        "the hands in `left` and the cards `gone` do not make up the deck"
    );
    let out_of_play = gone + (rules.table.whole_decks() - rules.deck());
    Ok(Public::endgame(
        left,
        out_of_play,
        leader.context("`seat` holds no cards")?,
    ))
}

/// Where house rules give cards several readings, the reply in `later` tells which was meant.
fn next_turn(
    text: &Cards,
    later: &[Cards],
    public: &Public,
    unseen: Hand,
    rules: &Rules,
) -> Result<Turn> {
    let Some(written) = text.turn(rules)? else {
        ensure!(public.table.is_some(), "the leader may not pass");
        return Ok(None);
    };
    let cards = written.spent;
    ensure!(
        unseen.holds(cards),
        "one deck does not have these cards beside the hand and the earlier plays"
    );
    let left = usize::from(public.left[public.turn]);
    if cards.len() > left {
        bail!("the seat held only {left} cards");
    }
    ensure!(
        left - cards.len() > public.terms.out_at(public.turn),
        "that play ended the game"
    );
    let readings = playable(written, public.play_to_beat(), rules)?;
    let reply = later
        .iter()
        .take(rules.seats().max(3) - 1)
        .find_map(|text| text.turn(rules).ok()?);
    let is_answered =
        |play: &&Play| reply.is_some_and(|reply| playable(reply, Some(**play), rules).is_ok());
    Ok(readings
        .iter()
        .find(is_answered)
        .or(readings.first())
        .copied())
}

fn playable(written: WrittenPlay, to_beat: Option<Play>, rules: &Rules) -> Result<Vec<Play>> {
    // No turn of a history is a hand's last cards.
    let mut plays = selection::playable(written.spent, rules.deck(), to_beat, rules)?;
    let meant = written.readings(rules)?;
    plays.retain(|play| meant.contains(play));
    ensure!(!plays.is_empty(), "{} cannot be played now", meant[0]);
    Ok(plays)
}
