//! `doudizhu tournament`.

use super::arena::{Terms, lines_by_role};
use super::{Context, print, progress_bar};
use anyhow::Result;
use content::say;
use lab::tournament::{self, Pairing, Rated};

#[derive(clap::Args)]
pub struct Args {
    /// Two or more
    #[arg(num_args = 2.., required = true)]
    bots: Vec<String>,
    #[command(flatten)]
    terms: Terms,
    /// One line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Args { bots, terms, json }: &Args, context: &Context) -> Result<bool> {
    let names: Vec<&str> = bots.iter().map(String::as_str).collect();
    let agents = names
        .iter()
        .map(|name| terms.agent(name, context))
        .collect::<Result<Vec<_>>>()?;
    let players: Vec<_> = names.iter().copied().zip(&agents).collect();
    let matches = (names.len() * (names.len() - 1)) as u64 >> usize::from(!terms.bidding);
    let (arena, bar) = (
        terms.arena([players[0], players[1]], context),
        progress_bar(matches * terms.deals, "deals"),
    );
    let pairings = terms
        .threads
        .pool()?
        .install(|| tournament::play(&players, &arena, terms.bidding, || bar.inc(1)));
    bar.finish_and_clear();
    let pairings = pairings?;
    if *json {
        return print(tournament::as_json(&names, &pairings, terms.bidding));
    }
    let width = names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0);
    let rated = |Rated {
                     player,
                     rating,
                     margin,
                 }| {
        format!(
            "{:width$}  {rating:4.0}{}",
            names[player],
            if margin.is_finite() {
                format!(" ± {margin:.0}")
            } else {
                String::new()
            }
        )
    };
    let pair = |pairing: &Pairing| {
        let (standing, words) = (&pairing.standing, &context.words);
        let [first, second] = pairing.players.map(|player| names[player]);
        let heading = say!(words, "compare.heading", first = first, second = second);
        let mut lines = vec![format!(
            "{heading}: WP {}, ADP {}",
            standing.wp, standing.adp
        )];
        if !terms.bidding {
            lines.extend(lines_by_role(standing, words));
        }
        lines.join("\n")
    };
    let lines = tournament::ranking(&pairings)
        .into_iter()
        .map(rated)
        .chain([String::new()])
        .chain(pairings.iter().map(pair));
    print(lines.collect::<Vec<_>>().join("\n"))
}
