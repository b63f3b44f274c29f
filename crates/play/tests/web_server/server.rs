//! A running server, and requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crownhead-play"));
    // The user's own endgame tables would change the answers.
    command.env("CROWNHEAD_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/no-tables"));
    command.args(["web", "--no-open"]).args(arguments.split_whitespace()).current_dir(REPOSITORY);
    command
}

pub struct Server {
    process: Child,
    pub host: String,
}

impl Server {
    pub fn start(arguments: &str) -> Server {
        let mut command = command(&format!("--port 0 --time 5ms {arguments}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n"));
        Server { process, host: format!("127.0.0.1:{}", port.unwrap()) }
    }

    /// The status, the head and the body of the answer to a request with these header lines.
    pub fn send(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let ending = format!("Content-Length: {}\r\nConnection: close\r\n\r\n", body.len());
        let head = format!("{request} HTTP/1.1\r\n{headers}{ending}");
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head.split(' ').nth(1).unwrap().parse().unwrap(), head.to_owned(), body.to_owned())
    }

    pub fn get(&self, path: &str) -> (u16, String, String) {
        self.send(&format!("GET {path}"), &format!("Host: {}\r\n", self.host), b"")
    }

    pub fn post(&self, route: &str, body: &[u8]) -> (u16, Value) {
        let host = format!("Host: {}\r\n", self.host);
        let (status, _, body) = self.send(&format!("POST /api/v1/{route}"), &host, body);
        (status, serde_json::from_str(&body).unwrap())
    }

    pub fn ask(&self, route: &str, question: &Value) -> Value {
        let (status, answer) = self.post(route, question.to_string().as_bytes());
        assert_eq!(status, 200, "{answer}");
        answer
    }

    pub fn catalog(&self) -> Value {
        serde_json::from_str(&self.get("/api/v1/catalog").2).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn each<'a>(list: &'a Value, key: &'a str) -> impl Iterator<Item = &'a Value> {
    list.as_array().unwrap().iter().map(move |item| &item[key])
}
