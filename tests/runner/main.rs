//! The runner alone, against two references and against faults that other libraries have shipped.

mod against_bonsai;
mod against_naive;
mod expressions;
mod known_faults;
mod naive;
mod puppet;
