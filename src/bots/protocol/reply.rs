//! Making sense of an outside bot's answer.

use super::request::Cards;
use crate::outside::{Trouble, excerpt};
use crate::{Decision, Reason, Value as Worth};
use rules::{Action, Hand, Play, Rules};
use serde_json::{Map, Value};

const LONGEST_REASON: usize = 160;
const MOST_CANDIDATES: usize = 10;

/// What some text can mean, the likeliest first.
pub fn actions_meant(text: &str, rules: &Rules) -> Vec<Action> {
    if let Some(spoken) =
        Action::spoken(text.trim_matches(['[', ']']).trim().to_lowercase().as_str())
    {
        return vec![spoken];
    }
    match Cards(text.into()).turn(rules) {
        Err(_) => Vec::new(),
        Ok(None) => vec![Action::Pass],
        Ok(Some(written)) => {
            let mut plays = written.readings(rules).unwrap_or_default();
            plays.extend(
                written
                    .shown
                    .is_none()
                    .then(|| rules::readings(written.spent, rules))
                    .into_iter()
                    .flatten(),
            );
            plays.into_iter().map(Action::Play).collect()
        }
    }
}

pub fn action_meant(text: &str, legal: &[Action], rules: &Rules) -> Option<Action> {
    actions_meant(text, rules)
        .into_iter()
        .find(|action| legal.contains(action))
}

/// Some programs always write the field, and leave it empty or false.
pub fn error(answer: &Map<String, Value>) -> Option<String> {
    match answer.get("error")? {
        Value::Bool(false) => None,
        Value::String(error) => (!error.is_empty()).then(|| excerpt(error, LONGEST_REASON)),
        other => Some(excerpt(&other.to_string(), LONGEST_REASON)),
    }
}

pub fn decision(
    answer: &Map<String, Value>,
    hand: Hand,
    legal: &[Action],
    rules: &Rules,
) -> Result<Decision, Trouble> {
    let text = |play: &Value| Cards::try_from(play.clone()).ok().map(|cards| cards.0);
    let play = answer
        .get("play")
        .and_then(text)
        .ok_or_else(|| error(answer).map_or(Trouble::NoPlay, Trouble::Refused))?;
    let action =
        action_meant(&play, legal, rules).ok_or_else(|| Trouble::Illegal(excerpt(&play, 60)))?;
    // Candidates are only shown, so one that makes no sense is left out.
    let candidate = |candidate: &Value| {
        let action = action_meant(
            &text(candidate.get("play").unwrap_or(candidate))?,
            legal,
            rules,
        )?;
        let number = |field: &str| {
            candidate
                .get(field)
                .and_then(Value::as_f64)
                .map(|it| it as f32)
        };
        let (win, gained) = (
            number("win").unwrap_or(f32::NAN),
            number("points").unwrap_or(0.0),
        );
        Some((
            action,
            Worth {
                win,
                gained,
                lost: 0.0,
            },
        ))
    };
    let candidates = answer.get("candidates").and_then(Value::as_array);
    let reason = answer.get("reason").and_then(Value::as_str);
    Ok(Decision {
        candidates: candidates
            .into_iter()
            .flatten()
            .take(MOST_CANDIDATES)
            .filter_map(candidate)
            .collect(),
        own_words: reason.map(|reason| excerpt(reason, LONGEST_REASON)),
        groups: groups(answer, hand, rules)?,
        ..Decision::plain(action, Reason::Outside)
    })
}

/// `None` if the answer has none.
pub fn groups(
    answer: &Map<String, Value>,
    hand: Hand,
    rules: &Rules,
) -> Result<Option<Vec<Play>>, Trouble> {
    let Some(groups) = answer.get("groups") else {
        return Ok(None);
    };
    let mut rest = hand;
    let take = |group: &Value| {
        let written = Cards::try_from(group.clone()).ok()?.turn(rules).ok()??;
        let likeliest = || {
            rules
                .classify(written.spent)
                .ok()
                .filter(|_| written.shown.is_none())
        };
        let play = written
            .readings(rules)
            .ok()
            .map(|plays| plays[0])
            .or_else(likeliest)?;
        rest.holds(play.cards()).then(|| rest -= play.cards())?;
        Some(play)
    };
    let plays: Option<Vec<Play>> = groups
        .as_array()
        .and_then(|groups| groups.iter().map(take).collect());
    plays
        .filter(|_| rest.is_empty())
        .map(Some)
        .ok_or(Trouble::BadGroups)
}
