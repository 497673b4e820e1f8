//! Queries of hands separated by `/`, and the two simplest subcommands that take them.

use super::{Context, lines, print};
use crate::content::{Words, say};
use crate::rules::{self, Hand, Kind, Play, legal_plays, parse_cards, readings};
use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

#[derive(clap::Args)]
pub struct Queries {
    /// The query; with none, each line of standard input is one
    query: Vec<String>,
    /// One line of JSON for each query
    #[arg(long)]
    pub json: bool,
}

/// An answer for programs, and for people.
pub struct Answer {
    pub json: Value,
    pub text: String,
}

impl Queries {
    /// Answers every query, going on past bad ones. Returns whether all were good.
    pub fn answer(&self, answer: impl Fn(&str) -> Result<Answer>) -> Result<bool> {
        let mut all_good = true;
        let mut render = |query: Result<&str, String>| match query
            .clone()
            .map_err(|problem| anyhow!(problem))
            .and_then(&answer)
        {
            Ok(answer) if self.json => answer.json.to_string(),
            Ok(answer) => answer.text,
            Err(error) => {
                all_good = false;
                let quoted = query.map_or(String::new(), |query| {
                    format!("{:?}: ", format!("{:.60}", query.trim()))
                });
                if self.json {
                    json!({"error": format!("{error:#}")}).to_string()
                } else {
                    format!("error: {quoted}{error:#}")
                }
            }
        };
        if self.query.is_empty() {
            lines::answer_each(render)?;
        } else {
            print(render(Ok(&self.query.join(" "))))?;
        }
        Ok(all_good)
    }
}

/// The hands of a query, which must match `shape` in number.
pub fn hands(
    query: &str,
    count: RangeInclusive<usize>,
    shape: &str,
    words: &Words,
) -> Result<Vec<Hand>> {
    let parts: Vec<&str> = query.split(['/', '／']).collect();
    ensure!(
        count.contains(&parts.len()),
        "expected {shape}, but found {} parts",
        parts.len()
    );
    let parse = |(place, part): (usize, &&str)| match part.trim().parse::<Hand>() {
        Ok(hand) if hand.is_empty() => {
            Err(anyhow!("part {} has no cards; expected {shape}", place + 1))
        }
        Ok(hand) => Ok(hand),
        Err(error) if parts.len() == 1 => Err(anyhow!(words.cards_error(error))),
        Err(error) => Err(anyhow!(say!(
            words,
            "typed.in-part",
            part = place + 1,
            problem = words.cards_error(error)
        ))),
    };
    parts.iter().enumerate().map(parse).collect()
}

/// The first line of an answer for people, who may have meant other cards by the same letters.
pub fn as_read(hands: &[Hand]) -> String {
    let texts: Vec<String> = hands.iter().map(Hand::to_string).collect();
    texts.join(" / ")
}

pub fn texts(plays: impl IntoIterator<Item = Play>) -> Vec<String> {
    plays.into_iter().map(|play| play.to_string()).collect()
}

/// As [`texts`], for plays that may be several readings of the same cards.
pub fn distinct_texts(plays: impl IntoIterator<Item = Play>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    texts(plays.into_iter().filter(|play| seen.insert(play.cards())))
}

pub fn classify(queries: &Queries, Context { rules, words, .. }: &Context) -> Result<bool> {
    queries.answer(|query| {
        let cards = parse_cards(query).map_err(|error| anyhow!(words.cards_error(error)))?;
        ensure!(!cards.is_empty(), "there are no cards; expected CARDS");
        Ok(match rules::classify(cards, rules) {
            Ok(play) => {
                let all = readings(cards, rules);
                let details = all
                    .iter()
                    .map(|play| json!({"kind": play.kind().name(), "body": play.body(), "wings": play.wings()}));
                let names: Vec<String> = all.iter().map(|&play| words.play(play)).collect();
                let json = json!({"cards": cards, "kind": play.kind().name(), "readings": details.collect::<Value>()});
                Answer { json, text: format!("{cards}: {}", names.join(" / ")) }
            }
            Err(why) => {
                let json = json!({"cards": cards, "kind": null, "reason": why.to_string()});
                Answer { json, text: format!("{cards}: {}", words.illegal(rules::Illegal::NotAPlay(why))) }
            }
        })
    })
}

pub fn moves(queries: &Queries, Context { rules, words, .. }: &Context) -> Result<bool> {
    queries.answer(|query| {
        let hands = hands(query, 1..=2, "HAND or HAND / TO_BEAT", words)?;
        let plays = match hands.get(1) {
            None => legal_plays(hands[0], None, rules),
            Some(&table) => {
                rules::classify(table, rules)
                    .map_err(|why| anyhow!("{table} is not a play to beat: {why}"))?;
                readings(table, rules)
                    .into_iter()
                    .flat_map(|reading| legal_plays(hands[0], Some(reading), rules))
                    .collect()
            }
        };
        let of_kind = |kind: Kind| {
            let texts = distinct_texts(plays.iter().copied().filter(|play| play.kind() == kind));
            (!texts.is_empty()).then(|| format!("{}: {}", words.kind(kind), texts.join(" ")))
        };
        let lines: Vec<String> = Kind::ALL.into_iter().filter_map(of_kind).collect();
        let text = if lines.is_empty() {
            words.get("table.nothing-wins")
        } else {
            lines.join("\n")
        };
        Ok(Answer {
            json: json!({"plays": distinct_texts(plays)}),
            text: format!("{}\n{text}", as_read(&hands)),
        })
    })
}
