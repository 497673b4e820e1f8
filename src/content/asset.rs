//! Fields that name a file, or several.

use super::blob::Blob;
use super::layered::Layered;
use super::loader::{Loader, Medium};
use super::picture::Frame;
use serde::Deserialize;
use std::{marker::PhantomData, sync::Arc};
use support::text::Fault;

/// What a field's file is for.
pub trait Purpose {
    const MEDIUM: Medium;
}

macro_rules! purposes {
    ($($name:ident => $medium:expr,)*) => {$(
        #[derive(Clone, Default)]
        pub struct $name;

        impl Purpose for $name {
            const MEDIUM: Medium = $medium;
        }
    )*};
}

purposes! {
    Scenery => Medium::Image(Frame::BACKDROP),
    WholeCard => Medium::Image(Frame::CARD),
    Court => Medium::Image(Frame::COURT),
    Joker => Medium::Image(Frame::JOKER),
    Portrait => Medium::Image(Frame::PORTRAIT),
    Font => Medium::Font,
    Sound => Medium::Sound,
    Weights => Medium::Weights,
}

/// A file, or none, which a RON file writes as `""`.
#[derive(Clone, Default)]
pub struct Asset<P>(Option<Arc<Blob>>, PhantomData<P>);

impl<P> Asset<P> {
    pub(super) fn builtin(path: &str) -> Self {
        Asset(Blob::builtin(path), PhantomData)
    }

    pub fn blob(&self) -> Option<&Arc<Blob>> {
        self.0.as_ref()
    }
}

impl<P: Purpose> Layered for Asset<P> {
    type Patch = String;

    fn apply(&mut self, path: String, loader: &mut Loader) -> Result<(), Fault> {
        self.0 = (!path.is_empty())
            .then(|| loader.fetch(P::MEDIUM, &path))
            .transpose()?;
        Ok(())
    }
}

/// Any number of files, written as one path or a list.
#[derive(Clone, Default)]
pub struct Assets<P>(pub Vec<Arc<Blob>>, PhantomData<P>);

#[derive(Deserialize)]
#[serde(untagged, expecting = r#"expected "a path" or ["a", "list"]"#)]
pub enum Paths {
    One(String),
    Several(Vec<String>),
}

impl<P: Purpose> Layered for Assets<P> {
    type Patch = Paths;

    fn apply(&mut self, paths: Paths, loader: &mut Loader) -> Result<(), Fault> {
        let paths = match paths {
            Paths::One(path) => vec![path],
            Paths::Several(paths) => paths,
        };
        let named = paths.iter().filter(|path| !path.is_empty());
        self.0 = named
            .map(|path| loader.fetch(P::MEDIUM, path))
            .collect::<Result<_, _>>()?;
        Ok(())
    }
}
