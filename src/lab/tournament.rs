//! Every pair of some bots plays the same deals, and the results become ratings.

use super::arena::Arena;
use super::{duplicate::Standing, stats::Tally};
use anyhow::{Result, ensure};
use bots::Agent;
use serde_json::{Value, json};

/// The ratings' mean.
const MIDDLE: f64 = 1500.0;
/// Elo's scale: 400 points are odds of ten to one.
const POINTS_A_LOG_ODD: f64 = 400.0 / std::f64::consts::LN_10;

pub struct Pairing {
    /// Places among the players. The figures are the first one's.
    pub players: [usize; 2],
    pub standing: Standing,
    /// Its share of the games of each deal.
    pub wins: Vec<f64>,
}

pub struct Rated {
    pub player: usize,
    pub rating: f64,
    pub margin: f64,
}

/// `terms` has the rules, the deals and the seed; its own players are left out.
pub fn play(
    players: &[(&str, &Agent)],
    terms: &Arena,
    bidding: bool,
    deal_done: impl Fn() + Sync,
) -> Result<Vec<Pairing>> {
    let mut pairings = Vec::new();
    for (first, second) in (0..players.len())
        .flat_map(|first| (first + 1..players.len()).map(move |second| (first, second)))
    {
        ensure!(
            players[first].0 != players[second].0,
            "`{}` is named twice",
            players[first].0
        );
        let play = |players| Arena { players, ..*terms }.play_by_deal(bidding, &deal_done);
        let (mut standing, mut wins, scores) = play([players[first], players[second]])?;
        // One bot against several of another wins fewer than half among equals, so the two take turns at that.
        if bidding {
            let (back, other_wins, other_scores) = play([players[second], players[first]])?;
            let both = wins.iter().zip(other_wins);
            wins = both.map(|(own, other)| (own + 1.0 - other) / 2.0).collect();
            let both = scores.iter().zip(other_scores);
            standing = Standing {
                wp: wins.iter().copied().collect(),
                adp: both.map(|(own, other)| (own - other) / 2.0).collect(),
                games: standing.games + back.games,
                ..standing
            };
        }
        pairings.push(Pairing {
            players: [first, second],
            standing,
            wins,
        });
    }
    Ok(pairings)
}

/// Best first. The ratings fit the pairs' log odds by least squares, and each deal is one observation of all of them.
pub fn ranking(pairings: &[Pairing]) -> Vec<Rated> {
    let count = pairings
        .iter()
        .flat_map(|it| it.players)
        .max()
        .map_or(0, |last| last + 1);
    let deals = pairings.iter().map(|it| it.wins.len()).min().unwrap_or(0);
    let rated = |player: usize| {
        let (mut rating, mut by_deal) = (MIDDLE, vec![0.0; deals]);
        for pairing in pairings.iter().filter(|it| it.players.contains(&player)) {
            // A clean sweep counts as if half a game had been lost.
            let least = 0.5 / pairing.standing.games.max(1) as f64;
            let share = pairing.standing.wp.mean().clamp(least, 1.0 - least);
            let scale = if pairing.players[0] == player {
                1.0
            } else {
                -1.0
            } * POINTS_A_LOG_ODD
                / count as f64;
            rating += scale * (share / (1.0 - share)).ln();
            by_deal
                .iter_mut()
                .zip(&pairing.wins)
                .for_each(|(sum, won)| *sum += scale * won / (share * (1.0 - share)));
        }
        Rated {
            player,
            rating,
            margin: Tally::from_iter(by_deal).margin(),
        }
    };
    let mut all: Vec<Rated> = (0..count).map(rated).collect();
    all.sort_by(|a, b| b.rating.total_cmp(&a.rating));
    all
}

pub fn as_json(names: &[&str], pairings: &[Pairing], bidding: bool) -> Value {
    let rated =
        |it: Rated| json!({"bot": names[it.player], "rating": it.rating, "margin": it.margin});
    let pair = |it: &Pairing| {
        let mut json = it.standing.as_json(bidding);
        json["first"] = names[it.players[0]].into();
        json["second"] = names[it.players[1]].into();
        json
    };
    json!({"ranking": ranking(pairings).into_iter().map(rated).collect::<Value>(), "pairs": pairings.iter().map(pair).collect::<Value>()})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_bidding_a_pairs_figures_do_not_depend_on_who_is_named_first() {
        use bots::{Bot, Level};
        let [planner, classic] = [Level::Planner, Level::Classic].map(|it| Bot::new(it).into());
        let [one, other] = [("planner", &planner), ("classic", &classic)];
        let terms = Arena {
            players: [one, other],
            rules: rules::Rules::default(),
            deals: 20,
            seed: 1,
            records: None,
            cancel: &support::cancel::Cancel::NEVER,
        };
        let [there, back] = [[one, other], [other, one]]
            .map(|players| play(&players, &terms, true, || {}).unwrap()[0].standing);
        assert!(there.adp.mean() > 0.0);
        assert!((there.adp.mean() + back.adp.mean()).abs() < 1e-9);
        assert!((there.wp.mean() + back.wp.mean() - 1.0).abs() < 1e-9);
    }

    #[test]
    fn three_wins_in_four_are_191_points_and_the_margin_follows_the_spread() {
        let wins: Vec<f64> = [1.0, 0.5].into_iter().cycle().take(400).collect();
        let standing = Standing {
            wp: wins.iter().copied().collect(),
            games: 800,
            ..Standing::default()
        };
        let [best, worst] = &ranking(&[Pairing {
            players: [0, 1],
            standing,
            wins,
        }])[..] else {
            panic!()
        };
        assert_eq!(
            (
                best.player,
                (best.rating - worst.rating).round(),
                best.rating + worst.rating
            ),
            (0, 191.0, 3000.0)
        );
        // 1.96 × 0.25 / √400 of the share, at 926 points for the whole, halved between the two.
        assert_eq!((10.0 * best.margin).round(), 114.0);
    }
}
