//! The console window of Windows.
#![expect(unsafe_code, reason = "std has no call for it")]

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// Closes the console if it was opened just for this program, as it is by a double click.
pub fn close_own() {
    let mut processes = [0; 2];
    // SAFETY: the buffer has the length that is given, and nothing holds a handle of the console.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}
