//! The module that the web page loads. A request goes in as JSON, and events come out as JSON.
//!
//! So little needs no generated bindings, whose generator each user would first have to compile.
//! `web/src/engine/wasm.ts` is the other side.

#![cfg(target_family = "wasm")]

use std::cell::RefCell;

use gridcount::internal::command::page::{self, Page};

// SAFETY: the page gives functions of these types, and none writes to this module's memory.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn tell(text: *const u8, bytes: usize);
    safe fn progress(done: f64);
    safe fn entropy() -> u64;
}

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where the page is to write a request of so many bytes.
// SAFETY: nothing else in the module has this name, nor that of the next function.
#[unsafe(no_mangle)]
extern "C" fn room_for_request(bytes: usize) -> *mut u8 {
    REQUEST.set(vec![0; bytes]);
    REQUEST.with_borrow_mut(Vec::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn answer_request() {
    let page = Page {
        tell: |text| tell(text.as_ptr(), text.len()),
        progress: |done| progress(done),
        entropy: || entropy(),
    };
    page::answer(&REQUEST.take(), page);
}
