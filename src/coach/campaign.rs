//! The puzzle campaign: endgames in chapters by idea, each from the easiest to the hardest.
//! `doudizhu campaign` makes `assets/campaign/puzzles.tsv`.

use super::puzzle::{NODE_LIMIT, random_endgame};
use bots::{Bot, Level, solver::Solver};
use rand::RngExt;
use rules::{
    ByRole, Endgame, Hand, Play, Position, Rng, Role, Rules, Turn, WrittenPlay, legal_plays,
    seeded_rng, split,
};
use std::sync::LazyLock;

const PUZZLES_A_CHAPTER: usize = 42;
/// Each chapter is picked evenly from this many times as many.
const CHOICE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Chapter {
    /// The winning lead cannot be beaten, or a play of the same kind that cannot is kept behind it.
    Control,
    /// It takes apart a group of the fewest split.
    Breaking,
    /// The hand has a bomb to time.
    Bombs,
    Passing,
    /// A farmer leads so that the partner goes out.
    Feeding,
}

impl Chapter {
    pub const ALL: [Chapter; 5] = [
        Chapter::Control,
        Chapter::Breaking,
        Chapter::Bombs,
        Chapter::Passing,
        Chapter::Feeding,
    ];

    pub fn name(self) -> &'static str {
        ["control", "breaking", "bombs", "passing", "feeding"][self as usize]
    }

    pub fn puzzles(self) -> &'static [Endgame] {
        static SHIPPED: LazyLock<[Vec<Endgame>; 5]> = LazyLock::new(|| {
            let table = String::from_utf8_lossy(
                support::builtin::file("campaign/puzzles.tsv").unwrap_or_default(),
            );
            let rows = || table.lines().filter_map(|line| line.split_once('\t'));
            Chapter::ALL.map(|chapter| {
                rows()
                    .filter(|row| row.0 == chapter.name())
                    .filter_map(|row| parse(row.1))
                    .collect()
            })
        });
        &SHIPPED[self as usize]
    }

    /// The idea that the one winning turn shows, if it is one of ours.
    fn of(position: &Position, winning: Turn, solver: &mut Solver) -> Option<Chapter> {
        let (rules, hand, mover) = (
            Rules::default(),
            position.hand_to_move(),
            position.public.turn,
        );
        let Some(play) = winning else {
            return Some(Chapter::Passing);
        };
        let is_lead = position.public.table.is_none();
        let breaks = || {
            split::fewest(hand - play.cards(), &rules).len() >= split::fewest(hand, &rules).len()
        };
        let partner_goes_out = |solver: &mut Solver| {
            solver
                .line(position)
                .last()
                .is_some_and(|&(out, _)| out != mover)
        };
        let stands =
            |play: &Play| legal_plays(position.hands[Role::Down], Some(*play), &rules).is_empty();
        let kept = legal_plays(hand - play.cards(), Some(play), &rules);
        match () {
            _ if hand.bombs() > 0 => Some(Chapter::Bombs),
            _ if !mover.is_landlord() => {
                (is_lead && partner_goes_out(solver)).then_some(Chapter::Feeding)
            }
            _ if breaks() => Some(Chapter::Breaking),
            _ => (stands(&play) || kept.iter().any(stands)).then_some(Chapter::Control),
        }
    }
}

/// The three hands, the seat to move and the play to beat. It also names a puzzle among those solved.
pub fn written(endgame: &Endgame) -> String {
    let [landlord, down, up] = Role::OF_THREE.map(|role| endgame.hands[role]);
    let beat = endgame.beat.map_or(Hand::EMPTY, |beat| beat.cards);
    format!("{landlord}/{down}/{up}/{}/{beat}", endgame.turn.index())
}

fn parse(row: &str) -> Option<Endgame> {
    let fields: Vec<&str> = row.split('\t').next()?.split('/').collect();
    let [landlord, down, up, turn, beat] = fields[..] else {
        return None;
    };
    let hands =
        ByRole::<Hand>::in_order([landlord.parse().ok()?, down.parse().ok()?, up.parse().ok()?]);
    let endgame = Endgame::led_by(*Role::OF_THREE.get(turn.parse::<usize>().ok()?)?, hands);
    let beat = WrittenPlay::read(beat, &Rules::default()).ok()?;
    Some(if beat.spent.is_empty() {
        endgame
    } else {
        endgame.facing(beat, None)
    })
}

/// Its chapter and its place there, if it is one of the campaign's.
pub fn chapter_of(endgame: &Endgame) -> Option<(Chapter, usize)> {
    Chapter::ALL.into_iter().find_map(|chapter| {
        Some((
            chapter,
            chapter.puzzles().iter().position(|it| it == endgame)?,
        ))
    })
}

/// The puzzle after this one, if it is one of the campaign's.
pub fn next_after(endgame: &Endgame) -> Option<Endgame> {
    let all = Chapter::ALL.into_iter().flat_map(Chapter::puzzles);
    all.skip_while(|it| *it != endgame).nth(1).copied()
}

/// In bits: how unlikely someone who picks at random is to find a winning turn each time, against the best defence.
fn difficulty(mut position: Position, solver: &mut Solver) -> Option<f32> {
    let (mover, mut bits) = (position.public.turn, 0.0);
    loop {
        if position.public.turn == mover {
            let choices = position.view(&Rules::default(), &[]).legal_actions().len();
            bits += (choices as f32 / solver.solve(&position).ok()?.winning.len() as f32).log2();
        }
        if position
            .advance(solver.best_turn(&position).ok()?)
            .is_some()
        {
            return Some(bits);
        }
    }
}

/// A position with one winning turn, which `classic` misses.
fn candidate(wanted: Chapter, rng: &mut Rng) -> Option<(f32, Endgame)> {
    let rules = Rules::default();
    let (three_handed, is_facing) = (
        wanted == Chapter::Feeding,
        wanted == Chapter::Passing || wanted == Chapter::Bombs && rng.random(),
    );
    let smallest = if wanted == Chapter::Bombs { 7 } else { 3 };
    let size = rng.random_range(smallest..=if three_handed { 5 } else { 8 });
    let endgame = random_endgame(size..=size + 1, three_handed, is_facing, rng)?;
    let position = endgame.position(&rules);
    if (position.hand_to_move().bombs() > 0) != (wanted == Chapter::Bombs)
        || position.view(&rules, &[]).legal_actions().len() < 3
    {
        return None;
    }
    let mut solver = Solver::new(&rules, NODE_LIMIT);
    if solver
        .turn_wins(
            &position,
            Bot::new(Level::Classic).turn(&position.view(&rules, &[]), rng),
        )
        .ok()?
    {
        return None;
    }
    let [winning] = solver.solve(&position).ok()?.winning[..] else {
        return None;
    };
    let goes_out = winning.is_some_and(|play| play.cards() == position.hand_to_move());
    (!goes_out && Chapter::of(&position, winning, &mut solver) == Some(wanted)).then_some(())?;
    Some((difficulty(position, &mut solver)?, endgame))
}

/// A chapter's part of the table: its name, a position and that one's difficulty on each line.
pub fn generate(chapter: Chapter) -> String {
    let (rng, mut found) = (
        &mut seeded_rng(1, chapter as u64),
        Vec::<(f32, Endgame)>::new(),
    );
    while found.len() < CHOICE * PUZZLES_A_CHAPTER {
        found.extend(candidate(chapter, rng).filter(|new| !found.contains(new)));
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rows = Vec::from_iter(
        found
            .iter()
            .step_by(CHOICE)
            .map(|(bits, endgame)| format!("{}\t{}\t{bits:.1}", chapter.name(), written(endgame))),
    );
    rows.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shipped_puzzle_has_one_winning_turn_that_shows_its_chapters_idea() {
        let rules = Rules::default();
        for chapter in Chapter::ALL {
            assert_eq!(chapter.puzzles().len(), PUZZLES_A_CHAPTER);
            for endgame in chapter.puzzles() {
                endgame.check(&rules).unwrap();
                let (position, mut solver) =
                    (endgame.position(&rules), Solver::new(&rules, NODE_LIMIT));
                let winning = solver.solve(&position).unwrap().winning;
                assert_eq!(winning.len(), 1, "{}", written(endgame));
                assert_eq!(
                    Chapter::of(&position, winning[0], &mut solver),
                    Some(chapter)
                );
            }
        }
    }
}
