//! Records with named fields, whatever container they came from.

pub mod cell_columns;
pub mod content;
pub mod decode;
pub mod roles;
pub mod row;
pub mod rule_fields;
