//! `run --html` and the server of `play`. `tests/browser` drives the pages themselves.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Desk;

fn recording(desk: &Desk, arguments: &str) -> Value {
    desk.ok(&format!("run {arguments} --html out.html"));
    let page = desk.read("out.html");
    let json = page.split_once(r#"type="application/json">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(json).unwrap()["chunk"].take()
}

/// The states of a fighter, each with the number of frames for which it lasts.
fn meter(chunk: &Value, fighter: usize) -> String {
    let state = |frame: &Value| {
        let doing = &chunk["pool"][frame[1][fighter][5].as_u64().unwrap() as usize];
        if doing["held"] == true { "held" } else { doing["state"].as_str().unwrap() }
    };
    let states: Vec<_> = chunk["frames"].as_array().unwrap().iter().map(state).collect();
    states.chunk_by(|a, b| a == b).map(|run| format!("{} {}", run[0], run.len())).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_frame_meter_shows_the_frame_data_that_was_written() {
    let desk = Desk::new();
    desk.write(
        "meter.yaml",
        "include: [knight.yaml]
encounters:
  meter:
    frames: 75
    fighters:
      a: {character: knight, script: [{at: 0, press: attack}, {at: 40, press: parry}]}
      b: {character: knight, at: [0, 0, 1.2]}",
    );
    let chunk = recording(&desk, "meter.yaml");
    let attacker = "windup 10, active 1, held 4, active 2, recovery 16, free 7, parry 9, parry_recovery 20, free 6";
    assert_eq!(meter(&chunk, 0), attacker);
    assert_eq!(meter(&chunk, 1), "free 11, held 4, hitstun 24, free 36");
}

#[test]
fn a_decorator_gives_its_own_reason_only_when_its_child_did_not_fail() {
    let desk = Desk::new();
    for (child, is_spent) in [("airborne", false), ("success", true)] {
        let fighters = format!("{{a: {{character: dummy, tree: {{once: {child}}}}}}}");
        desk.write(
            "once.yaml",
            format!("characters: {{dummy: {{}}}}\nencounters: {{e: {{frames: 3, fighters: {fighters}}}}}"),
        );
        assert_eq!(recording(&desk, "once.yaml").to_string().contains("it has had its one success"), is_spent);
    }
}

#[test]
fn a_page_that_would_be_empty_or_too_long_or_replace_the_content_is_refused() {
    let desk = Desk::new();
    let fighters: String = (0..5).map(|x| format!("f{x}: {{character: dummy, at: [{x}, 0, 0]}}, ")).collect();
    desk.write(
        "long.yaml",
        format!("characters: {{dummy: {{}}}}\nencounters: {{e: {{frames: 100001, fighters: {{{fighters}}}}}}}"),
    );
    for (arguments, cause) in [
        ("long.yaml --html out.html", "`--frames 0..99999`"),
        ("elite_goblin.yaml --frames 150.. --html out.html", "the fight ends on frame 149"),
        ("elite_goblin.yaml --html knight.yaml", "read by this call"),
    ] {
        let ran = desk.run(&format!("run {arguments}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{ran:?}");
    }
    assert_eq!(recording(&desk, "long.yaml --frames 99990..")["frames"].as_array().unwrap().len(), 11);
}

struct Server {
    process: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

impl Server {
    fn start(desk: &Desk, arguments: &str) -> Server {
        let mut process = desk.command(&format!("play {arguments} --no-open")).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { process, host: line.split('/').nth(2).unwrap().into() }
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let head = format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}", body.len());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let headers = format!("Host: {0}\r\nOrigin: http://{0}\r\nContent-Type: application/json", self.host);
        let (status, answer) = self.send(&format!("POST {path}"), &headers, &body.to_string());
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str(&answer).unwrap()
    }

    /// Asks until the answer `is_wanted`.
    fn wait(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let begun = Instant::now();
        loop {
            let update = self.post("/step", json!({"seat": [self.process.id(), 1], "until": 0, "inputs": []}));
            if is_wanted(&update) {
                return update;
            }
            assert!(begun.elapsed() < Duration::from_secs(20), "{update}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

#[test]
fn the_server_answers_only_its_own_page_and_serves_nothing_else() {
    let desk = Desk::new();
    let server = Server::start(&desk, "elite_goblin.yaml");
    let (host, json) = (&server.host, "Content-Type: application/json");
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    for (request, headers, status) in [
        ("GET /", format!("Host: {host}"), 200),
        ("GET /", format!("Host: localhost:{port}"), 200),
        ("GET /", format!("Host: example.test:{port}"), 403),
        ("GET /", format!("Host: localhost.example.test:{port}"), 403),
        ("GET /", "Accept: */*".into(), 403),
        ("POST /join", format!("Host: {host}\r\nOrigin: http://example.test\r\n{json}"), 403),
        ("POST /join", format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n{json}"), 403),
        ("POST /join", format!("Host: {host}\r\nOrigin: null\r\n{json}"), 403),
        ("POST /join", format!("Host: {host}\r\nContent-Type: text/plain"), 415),
        ("POST /step", format!("Host: {host}\r\n{json}"), 422),
        ("GET /knight.yaml", format!("Host: {host}"), 404),
        ("GET /../knight.yaml", format!("Host: {host}"), 404),
    ] {
        assert_eq!(server.send(request, &headers, "{}").0, status, "{request} with {headers}");
    }
    let taken = desk.run(&format!("play elite_goblin.yaml --no-open --port {port}"));
    assert!(taken.status == 1 && taken.err.contains(&format!("cannot listen on port {port}")), "{taken:?}");
}

#[test]
fn a_parry_is_judged_to_the_millisecond_even_if_it_is_reported_late() {
    let desk = Desk::new();
    desk.write(
        "parry.yaml",
        "include: [knight.yaml]
encounters:
  parry:
    fighters:
      player: {character: knight}
      foe: {character: knight, at: [0, 0, 1.2], facing: player, script: [{at: 19, press: attack}]}",
    );
    let server = Server::start(&desk, "parry.yaml");
    server.post("/join", json!({}));
    // The blow lands as frame 29 ends, at 500 ms, and the window is 150 ms.
    for (at, outcome) in [(349, "hit"), (350, "parried")] {
        server.post("/step", json!({"seat": [server.process.id(), 1], "rewind": 0, "until": 600, "inputs": []}));
        let late = json!({"seat": [server.process.id(), 1], "until": 600, "inputs": [{"at": at, "command": {"Press": "Parry"}}]});
        let events = server.post("/step", late)["chunk"]["events"].take();
        assert!(events.as_array().unwrap().iter().any(|it| it["event"] == outcome && it["frame"] == 29), "{events}");
    }
}

#[test]
fn an_edit_that_the_running_fight_cannot_take_waits_for_a_restart() {
    let desk = Desk::new();
    let file = |enemy| {
        let fighters = format!("{{player: {{character: hero}}, foe: {{character: {enemy}, at: [0, 0, 2]}}}}");
        format!("characters: {{hero: {{}}, {enemy}: {{}}}}\nencounters: {{e: {{fighters: {fighters}}}}}")
    };
    desk.write("cast.yaml", file("orc"));
    let server = Server::start(&desk, "cast.yaml");
    server.post("/join", json!({}));
    server.post("/step", json!({"seat": [server.process.id(), 1], "until": 500, "inputs": []}));
    desk.write("cast.yaml", file("troll"));
    let problems = server.wait(|update| update["is_broken"] == true)["problems"].to_string();
    assert!(problems.contains("`orc`") && problems.contains("Restart"), "{problems}");
    let update = server.post("/step", json!({"seat": [server.process.id(), 1], "rewind": 0, "until": 0, "inputs": []}));
    assert_eq!(
        (&update["is_broken"], &update["chunk"]["scenes"][0]["roles"][0]["character"]),
        (&json!(false), &json!("troll"))
    );
}
