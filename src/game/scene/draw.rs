//! Puts the table together, live or as a still for the review.

use super::deal::{CARDS_DEALT, Pause};
use super::npc_split::{NpcSplit, split_of};
use super::places::{self, Place};
use super::think::Thought;
use super::*;
use crate::game::ui::{El, Face, Pose, Ui, row};
use crate::rules::{BySeat, CardSet, Play, Round};

/// A round as the person is to see it.
pub struct Sight<'a> {
    pub round: &'a Round,
    pub players: &'a BySeat<String>,
    pub totals: Option<BySeat<i64>>,
    pub open: BySeat<bool>,
    /// Hands that are shown split into groups.
    pub groups: BySeat<Option<NpcSplit>>,
    /// The cards that each bot is about to play.
    pub lit: BySeat<CardSet>,
    pub selected: CardSet,
    pub dealt: usize,
    pub kitty_waits: bool,
}

impl<'a> Sight<'a> {
    pub fn of(round: &'a Round, players: &'a BySeat<String>) -> Sight<'a> {
        let open = BySeat::from_fn(|seat| round.stakes().open && round.landlord() == Some(seat));
        let (totals, groups, lit, selected) = default();
        Sight {
            round,
            players,
            totals,
            open,
            groups,
            lit,
            selected,
            dealt: CARDS_DEALT,
            kitty_waits: false,
        }
    }

    /// Face-up hands in the corners leave less room for the plays.
    pub(super) fn is_crowded(&self) -> bool {
        [Seat::Left, Seat::Right]
            .iter()
            .any(|&seat| self.open[seat] || self.groups[seat].is_some())
    }
}

pub fn view(ui: &Ui) -> El {
    let (table, pace, debugger) = (ui.get::<Table>(), ui.get::<Pace>(), ui.get::<Debugger>());
    let round = &table.round;
    let mut sight = Sight::of(round, &table.players);
    (sight.dealt, sight.kitty_waits, sight.selected) = (
        pace.dealt,
        pace.is_paused_for(Pause::Kitty),
        ui.get::<Selection>().cards,
    );
    sight.totals = matches!(table.mode, Mode::Match | Mode::Watch)
        .then(|| BySeat::from_fn(|seat| table.total(seat)));
    let decision = ui
        .get::<Thought>()
        .decision(table)
        .filter(|_| debugger.shown && pace.is_ready() && table.bot_to_act().is_some());
    for seat in Seat::ALL {
        sight.open[seat] |= table.is_puzzle() || debugger.shown;
        let is_bot = seat != ME || table.mode == Mode::Watch;
        sight.groups[seat] = split_of(ui.world, seat)
            .filter(|_| debugger.shown && is_bot)
            .map(|(_, split)| split.clone());
        let chosen = decision
            .and_then(|decision| decision.action.play())
            .filter(|_| round.turn() == Some(seat));
        sight.lit[seat] = chosen.map_or(CardSet::EMPTY, |play: Play| {
            overlay::cards_for(&sight, seat, play)
        });
    }
    let shows_result = round.outcome().is_some() && pace.is_ready();
    let felt = ui.control(row().cover().z(-1), hand::table_control(ui));
    row()
        .cover()
        .children([ui.backdrop(&ui.theme.table).z(-2), felt])
        .children(pieces(ui, &sight, Some(table)))
        .children(decision.map(|decision| overlay::explanation(ui, table, decision)))
        .children(controls::buttons(ui, table))
        .children(controls::status(ui, table))
        .children(assist::hint_panel(ui, table))
        .children(assist::guidance(ui, table).filter(|_| decision.is_none()))
        .children(hud::counter(ui, table))
        .children(effects::view(ui))
        .children(shows_result.then(|| result::view(ui, table)))
        .child(hud::tools(ui, table))
}

/// The table alone, on a canvas of `ui.size`.
pub fn still_table(ui: &Ui, sight: &Sight) -> El {
    row()
        .size(ui.size.x, ui.size.y)
        .child(ui.backdrop(&ui.theme.table).z(-2))
        .children(pieces(ui, sight, None))
}

fn pieces(ui: &Ui, sight: &Sight, table: Option<&Table>) -> Vec<El> {
    let pickable =
        if table.is_some_and(|table| table.person_plays() && table.round.turn().is_some()) {
            places::in_hand(sight, ME)
        } else {
            CardSet::EMPTY
        };
    let (swept, lit) = (
        hand::swept(ui, pickable),
        sight
            .lit
            .0
            .into_iter()
            .fold(CardSet::EMPTY, |all, lit| all | lit),
    );
    let places = places::places(ui, sight);
    let card = |(
        index,
        &Place {
            card,
            face,
            width,
            pose,
            z,
        },
    ): (usize, &Place)| {
        // In a pile, the shadows of the cards beneath would add up to black.
        let is_buried = places[index + 1..]
            .iter()
            .any(|other| other.pose == pose && other.face == Face::Down);
        let selected = sight.selected.contains(card);
        let highlight = Color::from(ui.theme.cards.selected);
        ui.moving_card(face, width, pose)
            .key((card, table.map(|table| table.dealt_at)))
            .z(z)
            .when(is_buried, El::flat)
            .when(selected || lit.contains(card), |card| {
                card.border(1.0, highlight)
                    .fill(Color::from(ui.theme.cards.paper).mix(&highlight, 0.25))
            })
            .when(swept.contains(card), |card| {
                card.child(
                    row()
                        .cover()
                        .round(width * 0.08)
                        .fill(Color::BLACK.with_alpha(0.35)),
                )
            })
            .when(pickable.contains(card), |shown| {
                ui.control(shown, hand::card_control(ui, card, selected))
            })
    };
    let mut pieces: Vec<El> = places.iter().enumerate().map(card).collect();
    for (place, card) in sight
        .round
        .shown_kitty()
        .filter(|_| !sight.kitty_waits)
        .unwrap_or_default()
        .iter()
        .rev()
        .enumerate()
    {
        let pose = Pose::at(places::kitty_at(ui, place));
        pieces.push(
            ui.card(Face::Up(card), places::KITTY_WIDTH)
                .posed(pose)
                .entering(pose.scaled(0.0))
                .key(("kitty", card)),
        );
    }
    for seat in Seat::ALL {
        pieces.extend(seats::view(ui, sight, seat));
        pieces.extend(overlay::labels(ui, sight, seat));
    }
    pieces.extend(hud::stakes(ui, sight.round));
    pieces
}
