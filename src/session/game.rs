//! What a match needs to know of a game.

use super::sheet::SheetLine;
use crate::rules::{Illegal, Rng, Seat};

/// One round of a game, with all its hidden cards.
pub trait Game: Clone + Send + Sync + 'static {
    type Rules: Copy + PartialEq + Send + Sync;
    /// What carries over from round to round, apart from the totals.
    type Series: Copy + Default + Send + Sync;
    type Action;
    type Event: Clone;
    type Observation;
    type Bot: Clone + Send + Sync;

    fn rules(&self) -> Self::Rules;

    fn seats(&self) -> usize;

    /// The seats that may act now; none once the round has ended.
    fn asked(&self) -> Vec<Seat>;

    fn actions_taken(&self) -> usize;

    fn apply(&mut self, seat: Seat, action: Self::Action) -> Result<(), Illegal>;

    /// Everything that has happened, whoever may know of it.
    fn events(&self) -> &[Self::Event];

    fn is_told(event: &Self::Event, seat: Seat) -> bool;

    fn observe(&self, seat: Seat) -> Self::Observation;

    /// The same, with the other hands face up.
    fn observe_all(&self, seat: Seat) -> Self::Observation;

    /// What each seat won or lost; `None` until the end, and for a deal that was thrown in.
    fn points(&self) -> Option<Vec<i64>>;

    /// The round on the score sheet of the player in `seat`; `None` whenever [`Self::points`] is.
    fn sheet_line(&self, seat: Seat) -> Option<SheetLine>;

    /// Whether the same players can go on under these rules.
    fn suits(&self, rules: &Self::Rules) -> bool;

    /// Deals the round that follows this one.
    fn next(&self, series: &mut Self::Series, rules: Self::Rules, rng: &mut Rng) -> Self;

    /// `None` if the observer is not asked, or the bot fails.
    fn choose(
        bot: &Self::Bot,
        observation: &Self::Observation,
        rng: &mut Rng,
    ) -> Option<Self::Action>;
}
