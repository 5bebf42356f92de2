//! Pages about a whole run, each of which needs no script and no other file.

mod audit;
