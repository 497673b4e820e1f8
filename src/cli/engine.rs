//! `doudizhu engine`: one JSON line in, one out. It keeps no state between lines.

use super::{Context, lines};
use crate::bots::{Aim, Bot, Value as Worth};

use crate::rules::{
    Action, Hand, Play, Public, Role, Rules, SeatView, Turn, View, seeded_rng, selection,
};
use anyhow::{Context as _, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Args {
    /// random, classic, planner, expert, master, or one that a mod adds
    #[arg(long, value_name = "NAME")]
    bot: String,
    /// What a network bot plays for [default: as the bot's file says, which is points]
    #[arg(long)]
    aim: Option<Aim>,
    /// Seed for the bot's random choices; the same request and seed give the same answer
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

#[derive(Deserialize)]
pub struct Request {
    pub seat: usize,
    pub hand: String,
    #[serde(default)]
    kitty: String,
    #[serde(default)]
    pub history: Vec<String>,
}

pub fn run(args: &Args, context: &Context) -> Result<bool> {
    let mut bot = context.bot(&args.bot)?;
    bot.aim = args.aim.unwrap_or(bot.aim);
    lines::answer_each(|line| {
        let answer = line
            .map_err(|problem| anyhow!(problem))
            .and_then(|line| answer(line, &bot, &context.rules, args.seed));
        answer
            .unwrap_or_else(|error| json!({"error": format!("{error:#}")}))
            .to_string()
    })?;
    Ok(true)
}

pub fn answer(line: &str, bot: &Bot, rules: &Rules, seed: u64) -> Result<Value> {
    let request: Request = serde_json::from_str(line).context("not a request")?;
    let (hand, public, history) = rebuild(&request, rules)?;
    let view = SeatView {
        rules,
        hand,
        public: &public,
        history: &history,
        open_hand: None,
    };
    let stream = hand.cards().fold(history.len() as u64, |stream, rank| {
        stream.rotate_left(5) ^ rank.index() as u64
    });
    let decision = bot.decide(&View::Play(view), &mut seeded_rng(seed, stream));
    let mut answer = json!({"play": decision.action.to_string(), "reason": decision.reason.name()});
    if !decision.candidates.is_empty() {
        let round = |value: f32| (f64::from(value) * 1e3).round() / 1e3;
        let candidate = |&(action, worth): &(Action, Worth)| json!({"play": action.to_string(), "win": round(worth.win), "points": round(worth.points())});
        answer["candidates"] = decision.candidates.iter().take(5).map(candidate).collect();
    }
    Ok(answer)
}

/// Replays the history, and refuses a request that no real game could lead to.
fn rebuild(request: &Request, rules: &Rules) -> Result<(Hand, Public, Vec<Turn>)> {
    let me = *Role::ALL
        .get(request.seat)
        .ok_or(anyhow!("`seat` is {}, but must be 0, 1 or 2", request.seat))?;
    let (hand, kitty): (Hand, Hand) = (
        request.hand.parse().context("`hand`")?,
        request.kitty.parse().context("`kitty`")?,
    );
    ensure!(
        matches!(kitty.len(), 0 | 3),
        "`kitty` has {} cards, not 3",
        kitty.len()
    );
    let (mut public, mut history, mut unseen) = (
        Public::opening(kitty, rules.sizes()),
        Vec::new(),
        Hand::DECK - hand,
    );
    for (number, text) in (1..).zip(&request.history) {
        let turn = next_turn(text, &request.history[number..], &public, unseen, rules)
            .with_context(|| format!("`history` turn {number} ({:?})", format!("{text:.40}")))?;
        unseen -= turn.map_or(Hand::EMPTY, Play::cards);
        public.advance(turn);
        history.push(turn);
    }
    ensure!(
        public.turn == me,
        "after {} turns it is seat {}'s turn, not seat {}'s",
        history.len(),
        public.turn.index(),
        me.index()
    );
    ensure!(
        hand.len() == usize::from(public.left[me]),
        "`hand` has {} cards, but by the history this seat holds {}",
        hand.len(),
        public.left[me]
    );
    let kitty_left = public.kitty_left();
    let fits = if me.is_landlord() { hand } else { unseen }.holds(kitty_left)
        && kitty_left.len() <= public.left[Role::Landlord].into();
    ensure!(
        fits,
        "the landlord cannot still hold {kitty_left} from the `kitty`"
    );
    Ok((hand, public, history))
}

/// Where house rules give cards several readings, the reply in `later` tells which was meant.
fn next_turn(
    text: &str,
    later: &[String],
    public: &Public,
    unseen: Hand,
    rules: &Rules,
) -> Result<Turn> {
    if text.trim().eq_ignore_ascii_case("pass") {
        ensure!(public.table.is_some(), "the leader may not pass");
        return Ok(None);
    }
    let cards: Hand = text.parse()?;
    ensure!(
        unseen.holds(cards),
        "one deck does not have these cards beside the hand and the earlier plays"
    );
    let left = usize::from(public.left[public.turn]);
    match cards.len() {
        played if played > left => bail!("the seat held only {left} cards"),
        played if played == left => bail!("that play ended the game"),
        _ => {
            // No turn of a history is a hand's last cards.
            let (readings, reply) = (
                selection::playable(cards, Hand::DECK, public.play_to_beat(), rules)?,
                later.iter().take(2).find_map(|text| text.parse().ok()),
            );
            let is_answered = |play: &&Play| {
                reply.is_some_and(|reply| {
                    selection::playable(reply, Hand::DECK, Some(**play), rules).is_ok()
                })
            };
            Ok(readings
                .iter()
                .find(is_answered)
                .or(readings.first())
                .copied())
        }
    }
}
