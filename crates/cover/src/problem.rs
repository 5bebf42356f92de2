//! What a problem is: how it is built, stored, checked and cut into independent parts.

pub(crate) mod builder;
pub(crate) mod columns;
pub(crate) mod costs;
pub(crate) mod error;
pub(crate) mod numbered;
pub(crate) mod parts;
pub(crate) mod verify;
