//! A whole deck of pictures in a few lines: files named by a pattern, or one sheet.

use super::blob::Blob;
use super::card_name;
use super::layered::Layered;
use super::loader::{Loader, Medium};
use super::picture::{Fit, Frame, Grid};
use super::source::stem;
use rules::{Card, Rank};
use serde::Deserialize;
use std::{collections::BTreeMap, sync::Arc};
use support::text::{Fault, problem};

const USUAL_RANKS: &str = "A 2 3 4 5 6 7 8 9 10 J Q K";
const MOST_CELLS_A_SIDE: usize = 64;

/// The picture of each card that has one. `None` stands for the back.
#[derive(Clone, Default)]
pub struct Deck(pub BTreeMap<Option<Card>, Arc<Blob>>);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Described {
    files: String,
    sheet: String,
    /// Each is a suit, or the names of its cells.
    rows: Vec<String>,
    ranks: Option<String>,
}

impl Layered for Deck {
    type Patch = Described;

    fn apply(&mut self, deck: Described, loader: &mut Loader) -> Result<(), Fault> {
        self.0.clear();
        if !deck.sheet.is_empty() {
            self.cut(&deck, loader)?;
        }
        if !deck.files.is_empty() {
            self.gather(&deck.files, loader)?;
        }

        Ok(())
    }
}

fn face_or_back(name: &str) -> Option<Option<Card>> {
    match card_name::plain(name).as_str() {
        "back" | "牌背" | "背面" | "卡背" => Some(None),
        _ => card_name::card(name).map(Some),
    }
}

impl Deck {
    /// `written` is a folder, or a path with `{card}` or the like where the card's name stands.
    fn gather(&mut self, written: &str, loader: &mut Loader) -> Result<(), Fault> {
        let (medium, path) = (Medium::Image(Frame::CARD), loader.path(written));
        let (folder, pattern) = match path.rsplit_once('/') {
            _ if !path.contains(['{', '*']) => (path.as_str(), "*"),
            Some(parts) => parts,
            None => ("", path.as_str()),
        };
        let pattern = pattern.to_lowercase();
        let before = pattern.split(['{', '*']).next().unwrap_or_default();
        let after = pattern.rsplit(['}', '*']).next().unwrap_or_default();
        let (mut backs, mut unread) = (Vec::new(), Vec::new());
        for name in loader.names_in(folder, medium) {
            let lower = name.to_lowercase();
            let whole = if after.contains('.') {
                &lower
            } else {
                stem(&lower)
            };
            let Some(own) = whole
                .strip_prefix(before)
                .and_then(|rest| rest.strip_suffix(after))
            else {
                continue;
            };
            match face_or_back(own) {
                Some(card) => self.take(card, folder, &name, written, loader)?,
                None if own.contains("back") || own.contains('背') => backs.push(name.clone()),
                None => unread.push(name.clone()),
            }
        }
        let mut advise = |problem| loader.advice.push(loader.fault(written, problem).warning());
        let lacks_back = !self.0.contains_key(&None);
        // Such as `1B` and `2B`, which are the jokers of some decks and the backs of others.
        if !unread.is_empty() && self.0.len() < 55 && !self.0.is_empty() {
            advise(problem!("fault.deck-unread", files = first_few(&unread)));
        }
        match &backs[..] {
            [only] if lacks_back => self.take(None, folder, only, written, loader)?,
            [_, _, ..] if lacks_back => {
                advise(problem!("fault.deck-backs", files = first_few(&backs)))
            }
            _ => {}
        }
        if self.0.is_empty() {
            return Err(loader.fault(written, problem!("fault.deck-empty", path = written)));
        }
        Ok(())
    }

    fn take(
        &mut self,
        card: Option<Card>,
        folder: &str,
        name: &str,
        written: &str,
        loader: &mut Loader,
    ) -> Result<(), Fault> {
        let path = format!("{folder}/{name}");
        self.0.insert(
            card,
            loader.fetch_found(
                Medium::Image(Frame::CARD),
                path.trim_start_matches('/'),
                written,
            )?,
        );
        Ok(())
    }

    fn cut(&mut self, deck: &Described, loader: &mut Loader) -> Result<(), Fault> {
        let not_a_card = |within: &str, name: &str| {
            loader.fault(within, problem!("fault.not-a-card", name = name))
        };
        let order = deck.ranks.as_deref().unwrap_or(USUAL_RANKS);
        let rank = |name: &str| card_name::rank(name).ok_or_else(|| not_a_card(order, name));
        let ranks: Vec<Rank> = order
            .split_whitespace()
            .map(rank)
            .collect::<Result<_, _>>()?;
        let mut rows = Vec::new();
        for row in &deck.rows {
            let mut cells = Vec::new();
            for name in row.split_whitespace() {
                match (card_name::suit(name), face_or_back(name)) {
                    _ if name == "-" => cells.push(None),
                    (Some(suit), _) => {
                        cells.extend(ranks.iter().map(|&rank| Some(Some(Card::new(rank, suit)))))
                    }
                    (_, Some(card)) => cells.push(Some(card)),
                    _ => return Err(not_a_card(row, name)),
                }
            }
            rows.push(cells);
        }
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        if columns == 0 || columns.max(rows.len()) > MOST_CELLS_A_SIDE {
            return Err(loader.document.fault_at_field(
                "deck",
                problem!("fault.deck-rows", limit = MOST_CELLS_A_SIDE),
            ));
        }
        let grid = Grid {
            columns: columns as u32,
            rows: rows.len() as u32,
        };
        let frame = Frame::new(
            grid.columns * Frame::CARD.width,
            grid.rows * Frame::CARD.height,
            Fit::Whole,
        );
        let sheet = loader.fetch(Medium::Image(frame), &deck.sheet)?;
        for (row, cells) in (0..).zip(rows) {
            for (number, cell) in (row * grid.columns..).zip(cells) {
                self.0
                    .extend(cell.map(|card| (card, sheet.cell_of(grid, number))));
            }
        }
        Ok(())
    }
}

fn first_few(names: &[String]) -> String {
    const MOST: usize = 8;
    match names.len().saturating_sub(MOST) {
        0 => names.join(", "),
        more => format!("{}, … (+{more})", names[..MOST].join(", ")),
    }
}
