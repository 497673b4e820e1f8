//! A bot of one's own plays a match against two built-in ones.
//!
//! `cargo run --no-default-features --example own_bot`

use doudizhu::{Action, Bot, Level, Match, Observation, Phase, Rank, Refusal, Rules, Seat, split};

const ROUNDS: usize = 200;

/// Bids on high cards, and otherwise makes the play that leaves its hand in the fewest plays.
fn choose(observation: &Observation) -> Action {
    let hand = observation.hand().hand();
    let legal = observation.legal_actions();
    if let Phase::Asking(_) = observation.phase() {
        let high_cards = hand.cards().filter(|&rank| rank >= Rank::TWO).count();
        let boldest = legal.last().copied().filter(|_| high_cards >= 4);
        return boldest.unwrap_or(Action::Pass);
    }
    let plays = legal.iter().filter_map(|action| action.play());
    let best = plays.min_by_key(|play| {
        let plays_left = split::fewest(hand - play.cards(), observation.rules()).len();
        (plays_left, play.rank())
    });
    best.map_or(Action::Pass, Action::Play)
}

fn main() -> Result<(), Refusal> {
    let me = Seat::new(0);
    let mut table = Match::new(Rules::default(), 2026);
    table.seat_bot(Seat::new(1), Bot::new(Level::Classic))?;
    table.seat_bot(Seat::new(2), Bot::new(Level::Random))?;

    for _ in 0..ROUNDS {
        table.run_bots()?;
        while table.asked().contains(&me) {
            let action = choose(&table.observe(me)?);
            table.submit(me, table.turn(), action)?;
            table.run_bots()?;
        }
        table.next_round()?;
    }
    for (name, total) in ["mine", "classic", "random"].iter().zip(table.totals()) {
        println!("{name:8} {total:+}");
    }
    Ok(())
}
