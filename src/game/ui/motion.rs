//! To move a box, change its [`Target`]; the animation system eases it there.

use super::canvas::Canvas;
use bevy::prelude::*;
use shell::{Clock, GameScene, Look, Minimised};

/// A transform of no size at all cannot be inverted.
const NEARLY_NOTHING: f32 = 1e-3;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (set_out, animate).chain().in_set(GameScene::Animate),
    );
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

    pub fn facing_up(self, face_up: bool) -> Pose {
        Pose { face_up, ..self }
    }
}

/// Where a box is going.
#[derive(Component, Clone, Copy, PartialEq)]
#[require(Motion)]
pub struct Target {
    /// Where it comes from when it first appears.
    pub from: Option<Pose>,
    pub to: Pose,
    /// A box that is given a new width grows or shrinks to it.
    pub width: f32,
    /// This and the duration are in units of the theme's card flight.
    pub delay: f32,
    pub duration: f32,
}

impl Default for Target {
    fn default() -> Target {
        Target {
            from: None,
            to: default(),
            width: 0.0,
            delay: 0.0,
            duration: 1.0,
        }
    }
}

impl Target {
    pub fn zoom(&mut self, zoom: f32) {
        self.from
            .iter_mut()
            .chain([&mut self.to])
            .for_each(|pose| pose.at *= zoom);
        self.width *= zoom;
    }
}

/// The journey under way, or the last one; `None` for a box that has only just appeared.
#[derive(Component, Default)]
pub struct Motion(Option<Journey>);

#[derive(Clone, Copy)]
struct Journey {
    target: Target,
    start: Pose,
    current: Pose,
    began: f64,
    arrived: bool,
}

fn set_out(
    mut boxes: Query<(&Target, &mut Motion), Changed<Target>>,
    canvas: Res<Canvas>,
    clock: Res<Clock>,
) {
    for (&target, mut motion) in &mut boxes {
        let start = match motion.0 {
            Some(last) if (last.target.to, last.target.width) == (target.to, target.width) => {
                continue;
            }
            // A new size of window moves everything at once.
            _ if canvas.is_changed() => target.to,
            None => target.from.unwrap_or(target.to),
            Some(last) if target.width > 0.0 => last
                .current
                .scaled(last.current.scale * last.target.width / target.width),
            Some(last) => last.current,
        };
        motion.0 = Some(Journey {
            target,
            start,
            current: start,
            began: clock.now,
            arrived: false,
        });
    }
}

fn animate(
    mut boxes: Query<(
        &mut Motion,
        &mut UiTransform,
        &mut Visibility,
        Option<&mut ImageNode>,
    )>,
    clock: Res<Clock>,
    look: Res<Look>,
    minimised: Res<Minimised>,
    ui_scale: Res<UiScale>,
) {
    let is_instant = look.reduced_motion || minimised.0;
    let unit = if is_instant {
        0.0
    } else {
        look.timings.card_flight.0
    };
    for (mut motion, mut transform, mut visibility, image) in &mut boxes {
        let Some(journey) = motion.0.as_mut().filter(|journey| !journey.arrived) else {
            continue;
        };
        let Journey { target, start, .. } = *journey;
        let to = target.to;
        let elapsed = (clock.now - journey.began) as f32 - target.delay * unit;
        let seconds = target.duration * unit;
        let share = if seconds > 0.0 && start != to {
            (elapsed / seconds).clamp(0.0, 1.0)
        } else {
            1.0
        };
        let eased = EaseFunction::CubicOut.sample_clamped(share);
        let pose = Pose {
            at: start.at.lerp(to.at, eased),
            scale: start.scale.lerp(to.scale, eased),
            angle: start.angle.lerp(to.angle, eased),
            alpha: start.alpha.lerp(to.alpha, share * share),
            face_up: to.face_up,
        };
        journey.current = pose;
        journey.arrived = share >= 1.0;

        // Whole pixels keep the text on a resting card sharp.
        let at = (pose.at * ui_scale.0).round() / ui_scale.0;
        let turning = if start.face_up == to.face_up {
            1.0
        } else {
            eased
        };
        // Something that will only fade away waits for its moment unseen.
        let is_gone = pose.scale < NEARLY_NOTHING || elapsed < 0.0 && to.alpha == 0.0;
        visibility.set_if_neq(if is_gone {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
        *transform = UiTransform {
            translation: Val2::px(at.x, at.y),
            scale: (pose.scale * Vec2::new(turning, 1.0)).max(Vec2::splat(NEARLY_NOTHING)),
            rotation: Rot2::radians(pose.angle),
        };
        if let Some(mut image) = image.filter(|_| start.alpha != to.alpha) {
            image.color.set_alpha(pose.alpha);
        }
        clock.stay_awake();
    }
}
