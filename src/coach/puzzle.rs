//! Open-handed endgames (残局): made up, or taken from wins that the player missed.

use bots::solver::{DEFAULT_NODE_LIMIT, Solver};

use rand::{RngExt, seq::SliceRandom};
use rules::{
    ByRole, Deal, Endgame, Hand, Position, Rank, Rng, Role, Round, Rules, Seat, Turn, legal_plays,
};
use std::ops::RangeInclusive;
use support::cancel::Cancel;

/// Puzzles stay this cheap to solve, so that the defence answers at once.
pub(super) const NODE_LIMIT: u64 = 20_000;
const SHARE_IN_MID_TRICK: f64 = 0.3;
/// There are never as many replies as leads.
const FEWEST_REPLIES: usize = 3;
const MOST_CARDS_IN_A_MISSED_WIN: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    ThreeHanded,
}

impl Difficulty {
    pub const ALL: [Difficulty; 4] = [
        Difficulty::Easy,
        Difficulty::Medium,
        Difficulty::Hard,
        Difficulty::ThreeHanded,
    ];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "three-handed"][self as usize]
    }

    /// Cards in each hand, the fewest leads to choose among, and the fewest nodes that the proof takes.
    fn demands(self) -> (RangeInclusive<usize>, usize, u64) {
        match self {
            Difficulty::Easy => (4..=6, 4, 6),
            Difficulty::Medium => (7..=9, 7, 110),
            Difficulty::Hard => (10..=12, 11, 1100),
            Difficulty::ThreeHanded => (5..=7, 6, 230),
        }
    }
}

/// `None` if the play to beat that it drew cannot be made from the rest of the deck.
pub(super) fn random_endgame(
    sizes: RangeInclusive<usize>,
    three_handed: bool,
    is_facing: bool,
    rng: &mut Rng,
) -> Option<Endgame> {
    let deal = Deal::shuffled(&Rules::default(), Seat::FIRST, rng);
    let hands = ByRole::in_order(Role::OF_THREE.map(|role| {
        let mut cards: Vec<_> = deal.hands[role.index()].hand().cards().collect();
        cards.shuffle(rng);
        let size = if role == Role::Up && !three_handed {
            0
        } else {
            rng.random_range(sizes.clone())
        };
        cards.into_iter().take(size).collect::<Hand>()
    }));
    let leader = if three_handed {
        Role::OF_THREE[rng.random_range(0..3)]
    } else {
        Role::Landlord
    };
    let mut endgame = Endgame::led_by(leader, hands);
    if is_facing {
        let gone = Hand::DECK - hands.0.into_iter().sum();
        let (rank, width) = (
            Rank::at(rng.random_range(0..=Rank::TEN.index())),
            rng.random_range(1..=2),
        );
        if gone.count(rank) < width {
            return None;
        }
        endgame = endgame.facing(Hand::of(rank, width), None);
    }
    Some(endgame)
}

/// A position with exactly one winning turn, and that turn. Above easy, it is not the obvious one.
/// `None` only if it is cancelled.
pub fn generate(difficulty: Difficulty, rng: &mut Rng, cancel: &Cancel) -> Option<(Endgame, Turn)> {
    let is_facing = rng.random_bool(SHARE_IN_MID_TRICK);
    let (rules, (sizes, fewest_leads, fewest_nodes)) = (Rules::default(), difficulty.demands());
    while !cancel.is_set() {
        let three_handed = difficulty == Difficulty::ThreeHanded;
        let Some(endgame) = random_endgame(sizes.clone(), three_handed, is_facing, rng) else {
            continue;
        };
        let position = endgame.position(&rules);
        let plays = legal_plays(
            position.hand_to_move(),
            position.public.play_to_beat(),
            &rules,
        );
        if plays.len()
            < if is_facing {
                FEWEST_REPLIES
            } else {
                fewest_leads
            }
        {
            continue;
        }
        // Most positions fall at this cheap test, before every lead is searched.
        let (mut solver, obvious) = (
            Solver::new(&rules, NODE_LIMIT).until(cancel),
            bots::obvious_turn(&position.view(&rules, &[])),
        );
        if difficulty != Difficulty::Easy && solver.turn_wins(&position, obvious) != Ok(false) {
            continue;
        }
        let Ok(solution) = solver.solve(&position) else {
            continue;
        };
        if let [turn] = solution.winning[..]
            && solution.nodes >= fewest_nodes
            && turn.is_none_or(|play| play.cards() != position.hand_to_move())
        {
            return Some((endgame, turn));
        }
    }
    None
}

/// The last turn at which `seat` had a forced win and chose a play that gave it up.
pub fn missed_win(round: &Round, seat: Seat, cancel: &Cancel) -> Option<Endgame> {
    let own_steps = round
        .chosen_steps()
        .rev()
        .filter(|(_, step)| step.seat == seat && step.question.is_none());
    let positions = own_steps
        .filter_map(|(index, step)| Some((*round.rewound(index).position()?, step.action.play())));
    let late = positions.take_while(|(position, _)| {
        position.hands.0.into_iter().sum::<Hand>().len() <= MOST_CARDS_IN_A_MISSED_WIN
    });
    // An endgame keeps only the cards on the table, which some house rules let be read in two ways.
    let reads_alike = |position: &Position| {
        Endgame::of(position, round.rules())
            .position(round.rules())
            .public
            .table
            == position.public.table
    };
    late.filter(|(position, _)| reads_alike(position))
        .find_map(|(position, made)| {
            let winning = Solver::new(round.rules(), NODE_LIMIT)
                .until(cancel)
                .solve(&position)
                .ok()?
                .winning;
            (!winning.is_empty() && !winning.contains(&made))
                .then_some(Endgame::of(&position, round.rules()))
        })
}

/// Whether `role` had a forced win at the start of a puzzle, and has none now. `now` is `None` once it has lost.
pub fn is_thrown_away(
    start: &Position,
    now: Option<&Position>,
    role: Role,
    rules: &Rules,
    cancel: &Cancel,
) -> bool {
    let mut solver = Solver::new(rules, DEFAULT_NODE_LIMIT).until(cancel);
    let mut wins = |position: &Position| {
        solver
            .solve(position)
            .map(|it| it.landlord_wins == role.is_landlord())
    };
    wins(start) == Ok(true) && now.is_none_or(|now| wins(now) == Ok(false))
}
