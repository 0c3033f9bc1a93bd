//! The system's allocator with a cap, for the systems that cannot set one on a process.
//!
//! It also ignores the null pointer that Scryer frees, on which WebAssembly's allocator traps.
#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// The bytes that may still be taken.
static ROOM: AtomicIsize = AtomicIsize::new(isize::MAX / 2);

pub fn leave_room_for(bytes: u32) {
    ROOM.store(bytes as isize, Relaxed);
}

struct Capped;

#[global_allocator]
static ALLOCATOR: Capped = Capped;

fn within_cap(more: isize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let pointer = if ROOM.fetch_sub(more, Relaxed) >= more { allocate() } else { null_mut() };
    if pointer.is_null() {
        ROOM.fetch_add(more, Relaxed);
    }
    pointer
}

// SAFETY: each call goes to `System` unchanged, fails as any allocation may, or frees nothing.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        within_cap(layout.size() as isize, || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        within_cap(layout.size() as isize, || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        within_cap(size as isize - layout.size() as isize, || unsafe { System.realloc(pointer, layout, size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if !pointer.is_null() && layout.size() > 0 {
            ROOM.fetch_add(layout.size() as isize, Relaxed);
            unsafe { System.dealloc(pointer, layout) }
        }
    }
}
