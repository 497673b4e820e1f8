//! Choosing among the presets of Dou Dizhu.

use crate::Content;
use rules::{Deal, Rules};

impl Content {
    /// Those that a player chooses from. One for bot authors is there only while it is `chosen`.
    pub fn presets_for_players(&self, chosen: &str) -> Vec<&str> {
        let listed = self
            .rules
            .iter()
            .filter(|(id, entry)| !entry.for_bots || *id == chosen);
        listed.map(|(id, _)| id).collect()
    }

    fn presets_from<'a>(
        &'a self,
        preferred: &'a str,
    ) -> impl Iterator<Item = (&'a str, Rules)> + Clone {
        let first = (
            self.rules.id_or_default(preferred),
            self.rules.or_default(preferred).rules,
        );
        [first]
            .into_iter()
            .chain(self.rules.iter().map(|(id, entry)| (id, entry.rules)))
    }

    /// The rules to play a deal by, and their preset: the preferred one if it has the deal's table and
    /// wilds, or else the first that does. If none does, one is adapted to the deal.
    pub fn rules_for<'a>(&'a self, deal: &Deal, preferred: &'a str) -> (&'a str, Rules) {
        let adapted = self
            .presets_from(preferred)
            .map(|(id, rules)| (id, rules, rules.for_deal(deal)));
        let playable = adapted.filter(|(.., adapted)| {
            adapted.check().is_ok()
                && adapted.having_drawn(deal.wild).is_ok()
                && deal.is_whole(adapted.table)
        });
        let closest = playable.min_by_key(|(_, rules, adapted)| {
            (
                rules.seats() != adapted.seats(),
                rules.table != adapted.table,
                rules != adapted,
            )
        });
        closest.map_or(
            ("classic", Rules::default().for_deal(deal)),
            |(id, _, adapted)| (id, adapted),
        )
    }

    /// The preferred rules if they are for this many players, or else the first that are.
    pub fn rules_for_seats(&self, seats: usize, preferred: &str) -> Option<Rules> {
        self.presets_from(preferred)
            .map(|(_, rules)| rules)
            .find(|rules| rules.seats() == seats)
    }
}
