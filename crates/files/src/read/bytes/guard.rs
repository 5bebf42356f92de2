//! Calling other crates' parsers, which may panic on a damaged file.

use std::cell::Cell;
use std::error::Error;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::read::error::{ReadError, ReadErrorKind};

thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });

/// A refusal of ours may come back wrapped in the other crate's errors.
fn our_error_in<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a ReadError> {
    error.downcast_ref().or_else(|| match error.downcast_ref::<std::io::Error>() {
        Some(error) => our_error_in(error.get_ref()?),
        None => our_error_in(error.source()?),
    })
}

/// Runs `parse`, and reports its error or its panic as damage to the `what`. After either, drop what it used.
pub fn guarded<T>(
    what: &str,
    line: Option<u64>,
    parse: impl FnOnce() -> Result<T, Box<dyn Error>>,
) -> Result<T, ReadError> {
    // A panic that becomes an error must not be printed too. Any other goes to the hook that was there.
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                earlier(info);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parse));
    IS_GUARDED.set(was_guarded);
    outcome.unwrap_or_else(|_| Err("its parts contradict each other".into())).map_err(|error| {
        our_error_in(&*error).cloned().unwrap_or_else(|| {
            let detail: String = error.to_string().chars().take_while(|&c| c != '\n').take(200).collect();
            ReadError::new(
                ReadErrorKind::Damaged,
                line,
                format!("the {what} is damaged or truncated ({detail})"),
            )
        })
    })
}
