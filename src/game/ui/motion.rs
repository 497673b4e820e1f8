//! Eased travel between poses, by the clock.

use crate::game::{GameScene, clock::Clock, look::Look};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, animate.in_set(GameScene::Animate));
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// The centre, in the parent's box.
    pub at: Vec2,
    pub scale: f32,
    pub angle: f32,
    /// Fades a box's own image; its children are not affected.
    pub alpha: f32,
    /// A change of side turns the box over.
    pub face_up: bool,
}

impl Default for Pose {
    fn default() -> Pose {
        Pose {
            at: Vec2::ZERO,
            scale: 1.0,
            angle: 0.0,
            alpha: 1.0,
            face_up: true,
        }
    }
}

impl Pose {
    pub fn at(at: Vec2) -> Pose {
        Pose { at, ..default() }
    }

    pub fn scaled(self, scale: f32) -> Pose {
        Pose { scale, ..self }
    }

    pub fn turned(self, angle: f32) -> Pose {
        Pose { angle, ..self }
    }

    pub fn faded(self) -> Pose {
        Pose { alpha: 0.0, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Path {
    pub from: Option<Pose>,
    pub to: Pose,
    /// A box that is given a new width grows or shrinks to it.
    pub width: f32,
    pub delay: f32,
    pub duration: f32,
}

impl Default for Path {
    fn default() -> Path {
        Path {
            from: None,
            to: default(),
            width: 0.0,
            delay: 0.0,
            duration: 1.0,
        }
    }
}

impl Path {
    pub fn zoom(&mut self, zoom: f32) {
        self.from
            .iter_mut()
            .chain([&mut self.to])
            .for_each(|pose| pose.at *= zoom);
        self.width *= zoom;
    }
}

#[derive(Component)]
pub struct Motion {
    path: Path,
    start: Pose,
    current: Pose,
    began: f64,
    arrived: bool,
}

impl Motion {
    /// Sets out from wherever the box is now. A new size of window moves everything at once.
    pub(super) fn along(path: Path, before: Option<&Motion>, resized: bool, now: f64) -> Motion {
        let start = match before {
            _ if resized => path.to,
            None => path.from.unwrap_or(path.to),
            Some(before) if path.width > 0.0 => before
                .current
                .scaled(before.current.scale * before.path.width / path.width),
            Some(before) => before.current,
        };
        Motion {
            path,
            start,
            current: start,
            began: now,
            arrived: false,
        }
    }
}

fn animate(
    mut boxes: Query<(&mut Motion, &mut UiTransform, Option<&mut ImageNode>)>,
    clock: Res<Clock>,
    look: Res<Look>,
    scale: Res<UiScale>,
) {
    let unit = if look.reduced_motion {
        0.0
    } else {
        look.timings.card_flight.0
    };
    for (mut motion, mut transform, image) in
        boxes.iter_mut().filter(|(motion, ..)| !motion.arrived)
    {
        let Motion {
            path:
                Path {
                    to,
                    delay,
                    duration,
                    ..
                },
            start,
            began,
            ..
        } = *motion;
        let elapsed = (clock.now - began) as f32 - delay * unit;
        let linear = if duration * unit > 0.0 && start != to {
            (elapsed / (duration * unit)).clamp(0.0, 1.0)
        } else {
            1.0
        };
        let eased = EaseFunction::CubicOut.sample_clamped(linear);
        let pose = Pose {
            at: start.at.lerp(to.at, eased),
            scale: start.scale.lerp(to.scale, eased),
            angle: start.angle.lerp(to.angle, eased),
            alpha: start.alpha.lerp(to.alpha, linear * linear),
            face_up: to.face_up,
        };
        (motion.current, motion.arrived) = (pose, linear >= 1.0);
        // Whole pixels keep the text on a resting card sharp.
        let at = (pose.at * scale.0).round() / scale.0;
        let turning = if start.face_up == to.face_up {
            1.0
        } else {
            eased
        };
        let hidden = elapsed < 0.0 && to.alpha == 0.0;
        let size = if hidden {
            Vec2::ZERO
        } else {
            pose.scale * Vec2::new(turning, 1.0)
        };
        *transform = UiTransform {
            translation: Val2::px(at.x, at.y),
            scale: size.max(Vec2::splat(1e-3)),
            rotation: Rot2::radians(pose.angle),
        };
        if let Some(mut image) = image.filter(|_| start.alpha != to.alpha) {
            image.color.set_alpha(pose.alpha);
        }
        clock.stay_awake();
    }
}
