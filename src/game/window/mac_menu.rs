//! macOS's Quit ends the program at once. Here it closes the window, which first asks what must be asked.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated};
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, quit_by_closing.run_if(on_message::<WindowCreated>));
}

#[expect(unsafe_code, reason = "AppKit's calls are unsafe")]
fn quit_by_closing(_main_thread: NonSendMarker) {
    let bar = MainThreadMarker::new()
        .and_then(|thread| NSApplication::sharedApplication(thread).mainMenu());
    let menu = bar.and_then(|bar| bar.itemAtIndex(0)?.submenu());
    for item in menu.iter().flat_map(|menu| menu.itemArray()) {
        if item.action() == Some(sel!(terminate:)) {
            // SAFETY: every window answers this selector, whose one argument is its sender.
            unsafe { item.setAction(Some(sel!(performClose:))) };
        }
    }
}
