//! The system's allocator, with the advice that NumPy gives Linux for its own large arrays.
//!
//! In huge pages, filling a buffer takes one page fault instead of 512, and reading it at random
//! misses the page table far less.

#![allow(unsafe_code, reason = "an allocator has no safe interface")]

use std::alloc::{GlobalAlloc, Layout, System};

const PAGE: usize = 1 << 12;
const LARGE: usize = 1 << 22;

struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

// SAFETY: each method hands its arguments to `System` unchanged, and returns what that returns.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// The advice covers every page of the block, as a mapping that it split could not grow in place.
#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !block.is_null() {
        let before = block.addr() % PAGE;
        // SAFETY: this advice changes the contents of no memory, and may fail without harm.
        unsafe {
            libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE)
        };
    }
    block
}
