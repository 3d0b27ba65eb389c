//! The ways in which Windows ends a program.
//!
//! A console tells of Ctrl+C and of being closed. A program that has loaded user32, as this one has,
//! hears of a logout or a shutdown only through a window, so it keeps a hidden one. In both cases
//! Windows ends the process as soon as the call returns, so the call waits for the program to end itself.

#![expect(unsafe_code, reason = "no safe library passes on all of these events")]

use std::io;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, TRUE, WPARAM};
use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::System::Shutdown::ShutdownBlockReasonCreate;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MSG, RegisterClassW, WM_ENDSESSION,
    WM_QUERYENDSESSION, WNDCLASSW,
};
use windows_sys::core::{BOOL, w};

/// What a program that Ctrl+C has ended returns.
const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;

static HANDLER: OnceLock<Box<dyn Fn(Ending) + Send + Sync>> = OnceLock::new();

pub struct Ending(());

impl Ending {
    /// Windows does not pass on an event that the program was started to ignore.
    pub fn was_ignored(&self) -> bool {
        false
    }

    /// Ends the program at once, as if nobody were listening.
    pub fn end_now(self) {
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    }
}

pub fn on_ending(handler: impl Fn(Ending) + Send + Sync + 'static) -> io::Result<()> {
    HANDLER.set(Box::new(handler)).map_err(|_| io::Error::other("there is a handler already"))?;
    // SAFETY: the function has the signature that the call wants, and lives as long as the program.
    if unsafe { SetConsoleCtrlHandler(Some(hear_console), TRUE) } == 0 {
        return Err(io::Error::last_os_error());
    }
    std::thread::Builder::new().spawn(keep_hidden_window).map(drop)
}

fn tell() {
    HANDLER.get().into_iter().for_each(|handler| handler(Ending(())));
}

fn tell_and_wait() -> ! {
    tell();
    loop {
        std::thread::park();
    }
}

extern "system" fn hear_console(event: u32) -> BOOL {
    match event {
        CTRL_C_EVENT | CTRL_BREAK_EVENT => tell(),
        _ => tell_and_wait(),
    }
    TRUE
}

extern "system" fn hear_session(window: HWND, message: u32, wide: WPARAM, long: LPARAM) -> LRESULT {
    match message {
        WM_ENDSESSION if wide != 0 => tell_and_wait(),
        // With a reason to show, Windows waits for longer than its usual five seconds.
        // SAFETY: the window is this thread's own, and the text is a constant that ends in a zero.
        WM_QUERYENDSESSION => _ = unsafe { ShutdownBlockReasonCreate(window, w!("Saving the board")) },
        _ => {}
    }
    // SAFETY: these are the arguments that Windows has just passed.
    unsafe { DefWindowProcW(window, message, wide, long) }
}

/// Without a desktop, as in a service, there is no window and no login to end.
fn keep_hidden_window() {
    // SAFETY: the texts are constants that end in a zero, and the other pointers are null or point to
    // values that outlive the calls.
    unsafe {
        let name = w!("Cellarium logout");
        let instance = GetModuleHandleW(null());
        let class = WNDCLASSW {
            lpfnWndProc: Some(hear_session),
            hInstance: instance,
            lpszClassName: name,
            ..Default::default()
        };
        RegisterClassW(&class);
        let window = CreateWindowExW(
            0,
            name,
            w!("Cellarium"),
            0,
            0,
            0,
            0,
            0,
            null_mut(),
            null_mut(),
            instance,
            null(),
        );
        let mut message = MSG::default();
        while !window.is_null() && GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}
