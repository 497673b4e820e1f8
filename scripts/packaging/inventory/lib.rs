//! Takes the place of the `inventory` crate in the downloads, and registers nothing.
//!
//! Bevy's crates register some 700 types for reflection before `main`, and no feature turns that off. Only its
//! `reflect_auto_register` feature reads the list, which we do not use, but the linker must keep all that it names.
//! `tests/structure.rs` checks that nothing else comes to rely on this crate.

#![no_std]

#[macro_export]
macro_rules! submit {
    ($($entry:tt)*) => {};
}

#[macro_export]
macro_rules! collect {
    ($entry:ty) => {};
}

/// Bevy loops over `iter::<T>` as a value, and only a unit variant can be a generic value.
pub enum Entries<T> {
    None,
    Never(core::convert::Infallible, core::marker::PhantomData<T>),
}

pub use Entries::None as iter;

impl<T> IntoIterator for Entries<T> {
    type Item = T;
    type IntoIter = core::iter::Empty<T>;

    fn into_iter(self) -> Self::IntoIter {
        core::iter::empty()
    }
}
