//! A built-in bot's answer to a request.

use super::request::{Ask, Request};
use super::situation::{self, CardPlay};
use crate::{Bot, Decision, Value as Worth};
use anyhow::{Context as _, Result};
use rules::{Action, Hand, Play, Rules, View, seeded_rng, split};
use serde_json::{Value, json};

const CANDIDATES_SHOWN: usize = 5;

/// `rules` and `seed` hold unless the request has its own.
pub fn answer(request: &Request, bot: &Bot, rules: &Rules, seed: u64) -> Result<Value> {
    let rules = &situation::rules(request, rules)?;
    let hand = situation::cards("hand", Some(&request.hand), rules)?;
    let seed = request.seed.as_u64().unwrap_or(seed);
    let rng = &mut seeded_rng(seed, stream(hand, request.history.len()));
    let decision = match request.ask {
        Ask::Split => {
            rules.after_drawing(rules.wild()).context("`wild`")?;
            let mut groups = bot.split(hand, rules);
            if groups.iter().any(|group| !rules.allows(group.kind())) {
                groups = split::with_wings(&groups, rules);
            }
            let groups: Vec<String> = groups.iter().map(Play::to_string).collect();
            return Ok(json!({ "groups": groups }));
        }
        Ask::Stake => {
            let view = situation::stake_view(request, rules)?;
            among_legal(
                bot.decide(&View::Stake(view), rng),
                &view.answers(),
                request,
            )
            .context("nothing in `legal` can be said now under these rules; see --rules")?
        }
        Ask::Play => bot.decide(
            &View::Play(CardPlay::replay(request, rules)?.view(rules)),
            rng,
        ),
    };
    Ok(as_json(&decision))
}

/// The same request always gets the same random numbers, and another request other ones.
fn stream(hand: Hand, turns: usize) -> u64 {
    hand.cards().fold(turns as u64, |stream, rank| {
        stream.rotate_left(5) ^ rank.index() as u64
    })
}

/// The bot's best answer of those that the caller lists as legal, if it lists any.
fn among_legal(mut decision: Decision, answers: &[Action], request: &Request) -> Option<Decision> {
    let Ok(legal) = serde_json::from_value::<Vec<String>>(request.legal.clone()) else {
        return Some(decision);
    };
    let is_legal = |action: &Action| legal.is_empty() || legal.contains(&action.to_string());
    decision.candidates.retain(|(action, _)| is_legal(action));
    let weighed = decision.candidates.iter().map(|&(action, _)| action);
    let meeker = answers
        .iter()
        .rev()
        .skip_while(|&&answer| answer != decision.action);
    let mut preferred = weighed.chain(meeker.chain(answers).copied());
    decision.action = preferred.find(is_legal)?;
    Some(decision)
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
