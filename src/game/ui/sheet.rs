//! The score sheet of a match of either game.

use super::element::{El, column, icon, row};
use super::view::Ui;
use content::Blob;
use rules::Seat;
use session::{Sheet, SheetLine};
use std::sync::Arc;

const NUMBER_WIDTH: f32 = 56.0;

impl Ui<'_> {
    /// The newest round is at the top. `players` has each column's seat, name and portrait.
    pub fn score_sheet(
        &self,
        sheet: &Sheet,
        totals: &[i64],
        players: &[(Seat, String, Option<Arc<Blob>>)],
    ) -> El {
        let across = |label: El, cell: &dyn Fn(usize) -> El| {
            row().child(label.centre().w(NUMBER_WIDTH)).children(
                (0..players.len()).map(|place| cell(place).centre().gap(6.0).grow().clip()),
            )
        };
        let name = |place: usize| {
            let (_, name, image) = &players[place];
            if players.len() > 3 { column() } else { row() }.children([
                self.face(image.as_ref(), 32.0),
                self.bold(name, 15.0).one_line(),
            ])
        };
        let total = |place: usize| row().child(self.points(totals[players[place].0], 22.0));
        let line = |(number, line): (u32, &SheetLine)| {
            let cell = |place: usize| self.sheet_cell(line, players[place].0);
            across(self.note(number.to_string()), &cell)
                .pad(0.0, 3.0)
                .round(6.0)
                .fill(self.colours.plate)
        };
        column()
            .stretch()
            .grow()
            .gap(4.0)
            .children([
                across(row(), &name),
                across(self.note(self.say("sheet.total")), &total),
            ])
            .children(
                sheet
                    .lines
                    .is_empty()
                    .then(|| self.note(self.say("sheet.empty")).centre()),
            )
            .child(self.scrolling(3.0, sheet.numbered().map(line)))
    }

    fn sheet_cell(&self, line: &SheetLine, seat: Seat) -> El {
        let badge = (line.landlord == Some(seat))
            .then(|| icon("badges/landlord", 22.0).spoken(self.say("role.landlord")));
        let cards: Vec<_> = line
            .hands
            .get(seat.index())
            .iter()
            .flat_map(|hand| hand.iter().rev())
            .collect();
        row()
            .children(badge)
            .children((!cards.is_empty()).then(|| self.fan(&cards, 30.0)))
            .child(self.points(line.points[seat], 18.0))
    }
}
