//! What the layers above the rules share: the embedded assets, the flag that stops long work, the
//! log, atomic writes, and text files as people save them.

pub mod builtin;
pub mod cancel;
pub mod crash;
pub mod disk;
pub mod text;
