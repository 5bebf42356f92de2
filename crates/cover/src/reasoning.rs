//! What can be known of a problem without searching it.

pub(crate) mod hopeless;
pub(crate) mod remainders;
pub(crate) mod shortage;
