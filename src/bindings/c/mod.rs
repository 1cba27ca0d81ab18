//! The C binding. cbindgen makes `remeld.h` of this file, comments included.
#![allow(unsafe_code, reason = "C hands over raw pointers")]

use std::ffi::{CStr, CString, c_char};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::panics::guarded;
use crate::{Engine, Error, Failure};

/// The variants, the bots and the open games. Threads may share one, and their calls then take turns.
pub struct RemeldEngine {
    engine: Mutex<Engine>,
    /// How often `remeld_cancel` has been called. A call stops once this is not what it was when the call began.
    cancellations: Arc<AtomicU32>,
}

impl RemeldEngine {
    fn call(&self, method: &str, params: &str) -> Result<String, Failure> {
        let (cancellations, before) = (self.cancellations.clone(), self.cancellations.load(Ordering::Relaxed));
        // A call changes the engine only once nothing else can fail, so it is sound even after a panic.
        let mut engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        engine.call_until(method, params, move || cancellations.load(Ordering::Relaxed) != before)
    }
}

/// The version, such as "0.1.0". The text is the library's: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn remeld_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A new engine with the variants that were built in, or null if they cannot be read.
/// It is the caller's, to be given to `remeld_engine_free`.
#[unsafe(no_mangle)]
pub extern "C" fn remeld_engine_new() -> *mut RemeldEngine {
    let engine = guarded(|| Engine::new(include_str!(env!("REMELD_BUNDLE"))));
    let boxed = |engine| Box::new(RemeldEngine { engine: Mutex::new(engine), cancellations: Arc::default() });
    engine.map_or(std::ptr::null_mut(), |engine| Box::into_raw(boxed(engine)))
}

/// Frees an engine and its open games. Texts that it gave stay valid. Null is ignored.
///
/// # Safety
/// `engine` is from `remeld_engine_new`, and no thread uses it during this call or after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn remeld_engine_free(engine: *mut RemeldEngine) {
    if !engine.is_null() {
        // SAFETY: the caller gives back the box that `remeld_engine_new` gave up.
        drop(unsafe { Box::from_raw(engine) });
    }
}

/// Calls a `method` with a JSON object of `params`. Both are UTF-8, and stay the caller's.
///
/// It returns 0 and sets `*reply` to the result's JSON; or it returns the error's number, sets `*reply` to the JSON
/// of the error object, and changes nothing. Either text is the caller's, to be given to `remeld_text_free`.
/// A null argument is an error. If `reply` is null, only the number tells of it.
///
/// # Safety
/// Unless null, `engine` is live, `method` and `params` end with a zero byte, and `reply` can be written to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn remeld_call(
    engine: *const RemeldEngine,
    method: *const c_char,
    params: *const c_char,
    reply: *mut *mut c_char,
) -> i32 {
    if reply.is_null() {
        return null("reply").number();
    }
    let outcome = guarded(|| {
        // SAFETY: each is null or as the caller has promised.
        let (engine, method, params) = unsafe { (engine.as_ref(), text(method, "method")?, text(params, "params")?) };
        engine.ok_or_else(|| null("engine"))?.call(method, params)
    });
    let (number, json) = outcome.map_or_else(|failure| (failure.number(), failure.to_json()), |json| (0, json));
    // SAFETY: `reply` is not null. JSON has no zero byte, so the default is never needed.
    unsafe { reply.write(CString::new(json).unwrap_or_default().into_raw()) };
    number
}

/// Stops the long calls that are running on `engine`, or waiting for it, and returns at once. Any thread may call it.
///
/// Each fails with the code `cancelled` within a few milliseconds, and changes nothing. A call that is nearly done may
/// still succeed, and one that begins later is not affected. Null is ignored.
///
/// # Safety
/// Unless null, `engine` is live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn remeld_cancel(engine: *const RemeldEngine) {
    // SAFETY: as the caller has promised.
    if let Some(engine) = unsafe { engine.as_ref() } {
        engine.cancellations.fetch_add(1, Ordering::Relaxed);
    }
}

/// Frees a reply. Null is ignored.
///
/// # Safety
/// `text` is from `remeld_call`, with its length unchanged, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn remeld_text_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: the caller gives back the string that `remeld_call` gave up.
        drop(unsafe { CString::from_raw(text) });
    }
}

fn null(name: &'static str) -> Failure {
    Error::NullPointer(name).into()
}

/// # Safety
/// `pointer` is null, or leads to bytes that end with a zero and outlive the result.
unsafe fn text<'a>(pointer: *const c_char, name: &'static str) -> Result<&'a str, Failure> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: as the caller has promised.
    let bytes = unsafe { CStr::from_ptr(pointer) };
    bytes.to_str().map_err(|fault| Error::NotUtf8 { what: name, fault }.into())
}
