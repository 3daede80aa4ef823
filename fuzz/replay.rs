//! A replay is refused, or it can be shown, explained, filmed and played.
#![no_main]

use riposte::internal::Recording;
use riposte::sim::{Replay, Why};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let opened = riposte_fuzz::sealed(b"RIPOSTEr", input).and_then(|file| Replay::from_bytes(&file).ok());
    let Some(replay) = opened else { return };
    if let Some((mut explained, mut filmed)) = replay.playback().zip(replay.playback()) {
        let (mut why, mut film) =
            (Why::new(&explained, explained.fighters().last().unwrap()).unwrap(), Recording::new(&filmed));
        while film.step(&mut filmed) {
            why.step(&mut explained);
        }
        explained.standings();
    }
    _ = replay.project().map(|project| replay.divergence(&project));
});
