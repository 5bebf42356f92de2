//! One board in the text that people write: on a line, in rows, as a list, or inside a prompt.
//!
//! | File | Job |
//! |---|---|
//! | `frames` | What is not cells: separators, rules and comments |
//! | `row` | The cells on one line |
//! | `grid` | The boards that rows make |
//! | `drawing` | The rows of a board that is not one square |
//! | `line` | A whole board on a line, with its map, its rules and its answer |
//! | `bare` | The short way for many lines that are nothing but boards |
//! | `list` | A board in brackets |
//! | `damage` | Whether a text is what is left of a board, and what is wrong with it |
//! | `field` | Any of these, as the one board of a field |

pub mod bare;
pub mod damage;
pub mod drawing;
pub mod field;
pub mod frames;
pub mod grid;
pub mod line;
pub mod list;
pub mod row;
