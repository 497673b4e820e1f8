//! Where a player sits, and which part they play.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Index, IndexMut};

/// A place at the table. Seats count from 0 in the order of play.
///
/// ```
/// use doudizhu::{Rules, Seat};
///
/// let seats: Vec<Seat> = Seat::all(Rules::default().seats()).collect();
/// assert_eq!(seats, [Seat::new(0), Seat::new(1), Seat::new(2)]);
/// assert_eq!(seats[2].index(), 2);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Seat(usize);

impl Seat {
    #[doc(hidden)]
    pub const FIRST: Seat = Seat(0);

    /// The seat with this index.
    pub const fn new(index: usize) -> Seat {
        Seat(index)
    }

    /// Every seat of a table that has this many.
    pub fn all(seats: usize) -> impl DoubleEndedIterator<Item = Seat> + Clone {
        (0..seats).map(Seat)
    }

    /// Its place in the order of play.
    pub const fn index(self) -> usize {
        self.0
    }

    #[doc(hidden)]
    pub fn next(self, seats: usize) -> Seat {
        self.later(1, seats)
    }

    /// The seat whose turn comes this many turns after this one's.
    #[doc(hidden)]
    pub fn later(self, turns: usize, seats: usize) -> Seat {
        Seat((self.0 + turns) % seats)
    }

    /// How many turns after `other`'s this seat's comes.
    #[doc(hidden)]
    pub fn turns_after(self, other: Seat, seats: usize) -> usize {
        (self.0 + seats - other.0) % seats
    }

    #[doc(hidden)]
    pub fn role(self, landlord: Seat, seats: usize) -> Role {
        Role::all(seats)[self.turns_after(landlord, seats)]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Lets a list with an entry for each seat be indexed by seat.
macro_rules! index_by_seat {
    ($list:ty) => {
        impl<T> Index<Seat> for $list {
            type Output = T;
            fn index(&self, seat: Seat) -> &T {
                &self[seat.0]
            }
        }

        impl<T> IndexMut<Seat> for $list {
            fn index_mut(&mut self, seat: Seat) -> &mut T {
                &mut self[seat.0]
            }
        }
    };
}

index_by_seat!([T]);
index_by_seat!(Vec<T>);

/// A part in the round. `Down` follows the landlord and `Up` precedes them. With two players nobody
/// is `Up`, and with four `Across` sits between the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Landlord,
    Down,
    Up,
    Across,
}

impl Role {
    /// In the order of play.
    pub const ALL: [Role; 4] = [Role::Landlord, Role::Down, Role::Across, Role::Up];
    pub const OF_THREE: [Role; 3] = [Role::Landlord, Role::Down, Role::Up];

    /// The roles at a table with this many seats, in the order of play.
    pub fn all(seats: usize) -> &'static [Role] {
        Role::OF_THREE.get(..seats).unwrap_or(&Role::ALL)
    }

    /// Where its value lies in a [`ByRole`]. With up to three seats that is also its place.
    pub fn index(self) -> usize {
        self as usize
    }

    /// How many turns after the landlord's its own comes.
    pub fn place(self, seats: usize) -> usize {
        match (self, seats) {
            (Role::Across, 4) => 2,
            (Role::Up, 4) => 3,
            _ => self.index(),
        }
    }

    /// The other roles, from the one that plays next.
    pub fn others(self) -> impl DoubleEndedIterator<Item = Role> + Clone {
        (1..4).map(move |turns| Role::ALL[(self.place(4) + turns) % 4])
    }

    pub fn next_of_three(self) -> Role {
        Role::OF_THREE[(self.index() + 1) % 3]
    }

    pub fn previous_of_three(self) -> Role {
        Role::OF_THREE[(self.index() + 2) % 3]
    }

    pub fn seat(self, landlord: Seat, seats: usize) -> Seat {
        landlord.later(self.place(seats), seats)
    }

    /// Where the landlord sits if this role is played from `seat`.
    pub fn landlord_for(self, seat: Seat, seats: usize) -> Seat {
        seat.later(seats - self.place(seats) % seats, seats)
    }

    pub fn is_landlord(self) -> bool {
        self == Role::Landlord
    }

    pub fn sides_with(self, other: Role) -> bool {
        self.is_landlord() == other.is_landlord()
    }
}

/// One value for each role, small enough to copy in a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByRole<T>(pub [T; 4]);

impl<T> ByRole<T> {
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(Role) -> T) -> Self {
        ByRole([
            value(Role::Landlord),
            value(Role::Down),
            value(Role::Up),
            value(Role::Across),
        ])
    }
}

impl<T: Copy + Default> ByRole<T> {
    /// From two to four values in the order of play, the landlord's first.
    pub fn in_order(values: impl AsRef<[T]>) -> Self {
        let (values, mut by_role) = (values.as_ref(), ByRole::default());
        for (&role, &value) in Role::all(values.len()).iter().zip(values) {
            by_role[role] = value;
        }
        by_role
    }

    /// The values of a table with this many seats, in the order of play.
    pub fn listed(&self, seats: usize) -> Vec<T> {
        Role::all(seats).iter().map(|&role| self[role]).collect()
    }
}

impl<T> Index<Role> for ByRole<T> {
    type Output = T;
    fn index(&self, role: Role) -> &T {
        &self.0[role.index()]
    }
}

impl<T> IndexMut<Role> for ByRole<T> {
    fn index_mut(&mut self, role: Role) -> &mut T {
        &mut self.0[role.index()]
    }
}
