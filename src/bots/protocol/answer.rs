//! A built-in bot's answer to a request.

use super::request::{Ask, Request};
use super::situation::{self, CardPlay};
use super::{reply, request::Cards};
use crate::Reason;
use crate::{Bot, Decision, Value as Worth};
use anyhow::{Context as _, Result, bail};
use rules::{Action, Hand, Play, Rules, View, seeded_rng, split};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

const CANDIDATES_SHOWN: usize = 5;

/// `rules` and `seed` hold unless the request has its own.
pub fn answer(request: &Request, bot: &Bot, rules: &Rules, seed: u64) -> Result<Value> {
    let rules = &situation::rules(request, rules)?;
    if let Some(why) = bot.beyond(rules).filter(|_| request.ask != Ask::Split) {
        bail!("this bot's network has not learned {why}; ask `planner` or `classic`");
    }
    let hand = situation::cards("hand", Some(&request.hand), rules)?;
    let seed = request
        .seed
        .as_ref()
        .map_or(Some(seed), Value::as_u64)
        .context("`seed` must be a whole number from 0, without quotes")?;
    let rng = &mut seeded_rng(seed, stream(hand, request.history.len()));
    let decision = match request.ask {
        Ask::Split => {
            // In the bidding, a second wild rank is still to come.
            if rules.wild.is_none() {
                rules.after_drawing(None).context("`wild`")?;
            }
            let mut groups = bot.split(hand, rules);
            if groups.iter().any(|group| !rules.allows(group.kind())) {
                groups = split::with_wings(&groups, rules);
            }
            let groups: Vec<String> = groups.iter().map(Play::to_string).collect();
            return Ok(json!({ "groups": groups }));
        }
        Ask::Stake => {
            let view = situation::stake_view(request, rules)?;
            let decision = bot.decide(&View::Stake(view), rng);
            // A bolder answer only if no meeker one is allowed.
            let answers = view.answers();
            let meeker = answers
                .iter()
                .rev()
                .skip_while(|&&answer| answer != decision.action);
            let in_order: Vec<Action> = meeker.chain(&answers).copied().collect();
            among_legal(decision, || in_order, request, rules)?
        }
        Ask::Play => {
            let game = CardPlay::replay(request, rules)?;
            let view = game.view(rules);
            among_legal(
                bot.decide(&View::Play(view), rng),
                || view.legal_actions(),
                request,
                rules,
            )?
        }
    };
    Ok(as_json(&decision))
}

/// The same request always gets the same random numbers, and another request other ones.
fn stream(hand: Hand, turns: usize) -> u64 {
    hand.cards().fold(turns as u64, |stream, rank| {
        stream.rotate_left(5) ^ rank.index() as u64
    })
}

/// The bot's best answer of those that the caller lists as legal, if it lists any. `possible` gives
/// what the rules allow, in the order in which to fall back on them.
fn among_legal(
    mut decision: Decision,
    possible: impl FnOnce() -> Vec<Action>,
    request: &Request,
    rules: &Rules,
) -> Result<Decision> {
    let Some(listed) = &request.legal else {
        return Ok(decision);
    };
    let listed: Vec<Cards> =
        serde_json::from_value(listed.clone()).context("`legal` must be a list of answers")?;
    let possible = possible();
    let allowed: FxHashSet<Action> = listed
        .iter()
        .flat_map(|item| reply::actions_meant(&item.0, rules))
        .collect();
    decision
        .candidates
        .retain(|(action, _)| allowed.contains(action));
    if !allowed.contains(&decision.action) {
        let weighed = decision.candidates.first().map(|&(action, _)| action);
        let first = possible.into_iter().find(|action| allowed.contains(action));
        decision.action = weighed
            .or(first)
            .context("nothing in `legal` can be done now under these rules; see --rules")?;
        if weighed.is_none() {
            decision.reason = Reason::FirstAllowed;
        }
    }
    Ok(decision)
}

fn as_json(decision: &Decision) -> Value {
    let mut answer = json!({"play": decision.action.to_string(), "reason": decision.reason.name()});
    if !decision.candidates.is_empty() {
        let round = |value: f32| (f64::from(value) * 1e3).round() / 1e3;
        let candidate = |&(action, worth): &(Action, Worth)| json!({"play": action.to_string(), "win": round(worth.win), "points": round(worth.points())});
        answer["candidates"] = decision
            .candidates
            .iter()
            .take(CANDIDATES_SHOWN)
            .map(candidate)
            .collect();
    }
    answer
}
