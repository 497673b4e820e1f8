//! Choosing a graphics adapter, and starting again when it fails.
//!
//! Left to itself, Bevy takes the most power-hungry adapter, cannot present with OpenGL, and quits
//! on any error. Its own recovery would need every texture kept in memory a second time.

use anyhow::{Result, bail};
use bevy::render::error_handler::{ErrorType, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::renderer::{
    RenderAdapter, RenderAdapterInfo, RenderDevice, RenderInstance, RenderQueue, WgpuWrapper,
};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::{prelude::*, render::RenderPlugin, tasks::block_on, winit::DisplayHandleWrapper};
use shell::{Look, Notices, Waker};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{env, process::Command};
use support::{crash, text::problem};
use wgpu::{Adapter, Backend, Backends, DeviceType, Instance, PowerPreference};

/// Each system's own comes first. OpenGL is slow to start, so it is tried last.
const BACK_ENDS: [Backend; 4] = [Backend::Metal, Backend::Dx12, Backend::Vulkan, Backend::Gl];
/// Set for a game that has started itself again, to the back ends that it should leave out.
const FAILED: &str = "DOUDIZHU_FAILED_BACKENDS";
/// A back end that loses its device after this long works: a sleep or a new driver took it away.
const PROVEN_AFTER: Duration = Duration::from_secs(20);

static FIRST_ERROR: OnceLock<Failure> = OnceLock::new();

#[derive(Clone)]
pub struct Failure {
    kind: ErrorType,
    description: String,
}

impl Failure {
    fn new(kind: ErrorType, description: &str) -> Failure {
        let description = description.into();
        Failure { kind, description }
    }
}

/// The back end in use, or why each one refused.
#[derive(Resource)]
struct Chosen(Result<Backend, Vec<String>>);

/// Takes the place of Bevy's `RenderPlugin`.
pub fn plugin(app: &mut App) {
    let (chosen, render_creation) = match open_best(app.world().resource()) {
        Ok((back_end, renderer)) => (Ok(back_end), renderer),
        Err(refusals) => {
            let no_renderer = WgpuSettings {
                backends: None,
                ..default()
            };
            (Err(refusals), no_renderer.into())
        }
    };
    let on_error = RenderErrorHandler(|error, world, _| {
        FIRST_ERROR.get_or_init(|| Failure::new(error.ty, &error.description));
        world.write_message(AppExit::error());
        RenderErrorPolicy::StopRendering
    });
    app.insert_resource(Chosen(chosen))
        .insert_resource(on_error)
        .add_plugins(RenderPlugin {
            render_creation,
            // Frames are drawn on demand, so each must be complete.
            synchronous_pipeline_compilation: true,
            ..default()
        });
}

/// Bevy would notice only in a later frame, and a sleeping window has none.
pub fn wake_when_lost(device: Res<RenderDevice>, waker: Res<Waker>) {
    let waker = waker.clone();
    device
        .wgpu_device()
        .set_device_lost_callback(move |_, cause| {
            FIRST_ERROR.get_or_init(|| Failure::new(ErrorType::DeviceLost, &cause));
            waker.wake();
        });
}

pub fn has_failed() -> bool {
    FIRST_ERROR.get().is_some()
}

fn failed_before() -> String {
    env::var(FAILED).unwrap_or_default()
}

fn open_best(display: &DisplayHandleWrapper) -> Result<(Backend, RenderCreation), Vec<String>> {
    let failed = failed_before();
    let allowed = Backends::from_env().unwrap_or(Backends::all());
    let is_left = |back_end: &Backend| {
        allowed.contains((*back_end).into()) && !failed.contains(back_end.to_str())
    };
    let mut found = BACK_ENDS
        .into_iter()
        .filter(is_left)
        .filter_map(|back_end| crash::tolerating(|| find_adapter(back_end, display)).ok()?);
    let mut refusals = Vec::new();
    let mut try_to_open = |(instance, adapter): (Instance, Adapter)| {
        let info = adapter.get_info();
        let opened = crash::tolerating(|| open(instance, adapter)).flatten();
        let refusal =
            |why: String| refusals.push(format!("{}, {}: {why}", info.name, info.backend));
        Some((info.backend, opened.map_err(refusal).ok()?))
    };
    // Real hardware under any back end is better than drawing in software.
    let mut in_software = Vec::new();
    let on_hardware = found.find_map(|candidate| {
        if candidate.1.get_info().device_type != DeviceType::Cpu {
            return try_to_open(candidate);
        }
        in_software.push(candidate);
        None
    });
    let opened = on_hardware.or_else(|| in_software.into_iter().find_map(try_to_open));
    opened.ok_or(refusals)
}

fn find_adapter(back_end: Backend, display: &DisplayHandleWrapper) -> Option<(Instance, Adapter)> {
    let instance = Instance::new(wgpu::InstanceDescriptor {
        backends: back_end.into(),
        flags: wgpu::InstanceFlags::empty().with_env(),
        backend_options: wgpu::BackendOptions {
            // The default would load any `dxcompiler.dll` from the current folder or the `PATH`.
            dx12: wgpu::Dx12BackendOptions {
                shader_compiler: wgpu::Dx12Compiler::Fxc,
                ..default()
            },
            ..default()
        },
        ..wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.0.clone()))
    });
    let wishes = wgpu::RequestAdapterOptions {
        power_preference: PowerPreference::from_env().unwrap_or(PowerPreference::LowPower),
        ..default()
    };
    let adapter = block_on(instance.request_adapter(&wishes)).ok()?;
    Some((instance, adapter))
}

fn open(instance: Instance, adapter: Adapter) -> Result<RenderCreation, String> {
    let needs = wgpu::DeviceDescriptor {
        required_limits: adapter.limits(),
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&needs)).map_err(|it| it.to_string())?;
    Ok(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}

pub fn tell_of_restart(app: &mut App) {
    if env::var_os(FAILED).is_some() {
        let message = app.world().resource::<Look>().words.get("start.restarted");
        app.world_mut().resource_mut::<Notices>().alert(message);
    }
}

/// The time spent drawing with one device.
pub struct Session {
    back_end: Backend,
    began: Instant,
}

impl Session {
    pub fn of(app: &App) -> Result<Session> {
        match &app.world().resource::<Chosen>().0 {
            &Ok(back_end) => Ok(Session {
                back_end,
                began: Instant::now(),
            }),
            Err(refusals) => {
                refusals.iter().for_each(|refusal| _ = crash::log(refusal));
                match failed_before().trim() {
                    "" if cfg!(target_os = "linux") => bail!(problem!("start.no-adapter-on-linux")),
                    "" => bail!(problem!("start.no-adapter")),
                    tried => bail!(problem!("start.graphics-failed", tried = tried)),
                }
            }
        }
    }

    /// An error of the device, or a panic in the code that drives it.
    pub fn failure(&self) -> Option<Failure> {
        let is_in_renderer = |panic: &&str| {
            let place = panic.lines().next().unwrap_or_default();
            ["wgpu", "bevy_render", "naga"]
                .iter()
                .any(|name| place.contains(name))
        };
        let panic = crash::first_panic().filter(is_in_renderer);
        let panic = panic.map(|panic| Failure::new(ErrorType::Internal, panic));
        FIRST_ERROR.get().cloned().or(panic)
    }

    /// As a new process, since a program may make only one event loop.
    pub fn restart(&self, Failure { kind, description }: Failure) -> Result<bool> {
        let back_end = self.back_end;
        crash::log(&format!(
            "drawing with {back_end} failed: {kind:?} {description}"
        ));
        let mut failed = failed_before();
        if !deserves_another_try(kind, self.began.elapsed()) {
            failed += self.back_end.to_str();
        }
        let mut game = Command::new(env::current_exe()?);
        game.args(env::args_os().skip(1));
        game.env(FAILED, format!("{} ", failed.trim()));
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut game).into());
        #[cfg(not(unix))]
        Ok(game.spawn().map(|_| true)?)
    }
}

/// Any other error would only come again, however long a slow computer takes to reach it.
fn deserves_another_try(error: ErrorType, lasted: Duration) -> bool {
    error == ErrorType::DeviceLost && lasted >= PROVEN_AFTER
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_device_lost_late_keeps_its_back_end() {
        let is_kept =
            |error: ErrorType, seconds| deserves_another_try(error, Duration::from_secs(seconds));
        assert!(is_kept(ErrorType::DeviceLost, 60));
        assert!(!is_kept(ErrorType::DeviceLost, 5));
        assert!(!is_kept(ErrorType::Internal, 60));
    }
}
