//! Plain text, where a board takes a line or a row of it does: `record = title* board [map] [rules] [solution]`.

mod draft;
pub mod layout;
pub mod line;
mod quick;
mod scanner;
mod style;
