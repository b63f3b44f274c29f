//! The server, over a search that takes all the time it is given.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::sync::atomic::Ordering;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crownhead_protocols::{Dialect, Engine, HubLevel, HubLine, Server};
use crownhead_rules::{AnyGame, Game, History, Random, with_game};
use crownhead_search::{Equipment, Limits, SearchResult, Searcher, baseline};

/// A searcher that uses all its time. Under a depth limit it answers at once, with a win in that
/// many plies.
struct SlowSearcher<G>(G);

impl<G: Game> Searcher<G> for SlowSearcher<G> {
    fn new_game(&mut self) {}

    fn search(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        random: &mut Random,
    ) -> Option<SearchResult<G::Move>> {
        self.search_with_progress(history, limits, random, &mut |_| {})
    }

    /// With no limit, it reports twice at the start.
    fn search_with_progress(
        &mut self,
        history: &History<G>,
        limits: &Limits,
        _: &mut Random,
        progress: &mut dyn FnMut(&SearchResult<G::Move>),
    ) -> Option<SearchResult<G::Move>> {
        let mut found = SearchResult::new(self.0.moves(history.position())[0]);
        if limits.depth.is_none() && limits.time.is_none() {
            (0..2).for_each(|_| progress(&found));
        }
        let started = Instant::now();
        let has_time = || limits.time.is_none_or(|time| started.elapsed() < time);
        let is_stopped = || limits.stops.iter().any(|stop| stop.load(Ordering::Relaxed));
        while limits.depth.is_none() && has_time() && !is_stopped() {
            thread::sleep(Duration::from_millis(1));
        }
        let next = self.0.play(history.position(), found.best);
        found.line.extend(self.0.moves(&next).first());
        found.proven_plies = limits.depth.map(u32::cast_signed);
        Some(found)
    }
}

fn engine(name: &str) -> Engine {
    with_game!(&AnyGame::named(name).unwrap(), game => {
        let searcher = Box::new(SlowSearcher(game.clone()));
        Engine::new(game, Dialect::Standard, searcher, Random::new(0), Equipment::default())
    })
}

struct ServerSession {
    input: PipeWriter,
    output: io::Lines<BufReader<PipeReader>>,
    server: JoinHandle<io::Result<()>>,
}

impl ServerSession {
    fn with(server: Server) -> ServerSession {
        let (commands, input) = io::pipe().unwrap();
        let (output, answers) = io::pipe().unwrap();
        let server = thread::spawn(|| server.run(commands, answers));
        ServerSession { input, output: BufReader::new(output).lines(), server }
    }

    /// Black has one move, `15x22x18`, and White then starts with `25x18x22`.
    fn at_a_capture() -> ServerSession {
        let mut peer = ServerSession::with(Server::new("Test", "1", engine("english")));
        peer.send("pos moves=\"11-15 22-18\"");
        peer
    }

    fn send(&mut self, lines: &str) {
        writeln!(self.input, "{lines}").unwrap();
    }

    fn next(&mut self) -> String {
        self.output.next().unwrap().unwrap()
    }

    fn answer(&mut self) -> String {
        std::iter::repeat_with(|| self.next()).find(|line| !line.starts_with("info")).unwrap()
    }

    fn assert_done(&mut self) {
        let done = self.answer();
        assert!(done.starts_with("done move=15x22x18 ponder=2"), "{done}");
    }
}

#[test]
fn the_greeting_offers_variants_and_changes_between_them() {
    let server = Server::new("Test", "1", engine("international")).with_id("model", "a b=\"c\"");
    let mut peer = ServerSession::with(server.with_variant(engine("english")));
    peer.send("hub\n\nwhat is=this\nset-param name=hash value=9\ninit");
    assert_eq!(peer.next(), "id name=Test version=1 model=\"a b_'c'\"");
    assert_eq!(peer.next(), "param name=variant value=normal type=enum values=\"normal english\"");
    for name in ["threads", "tt-size", "bb-size", "ponder"] {
        assert!(peer.next().starts_with(&format!("param name={name} ")));
    }
    assert_eq!([peer.next(), peer.next()], ["wait", "ready"]);
    peer.send("set-param name=variant value=killer");
    assert_eq!(peer.next(), "error message=\"variant `killer` is not among: normal english\"");
    peer.send(
        "set-param name=variant value=english\npos moves=\"11-15 22-18\"\nlevel depth=1\ngo think",
    );
    peer.assert_done();
}

#[test]
fn a_search_reports_and_ends_by_its_limit() {
    let mut peer = ServerSession::at_a_capture();
    peer.send("level depth=5\ngo think");
    let info: HubLine = peer.next().parse().unwrap();
    assert_eq!(info.get("score"), Some("99.95"));
    assert!(info.get("pv").unwrap().starts_with("15x22x18 "));
    peer.assert_done();
    for level in ["move-time=0.01", "time=0.3 inc=0.01", "moves=2 time=0"] {
        peer.send(&format!("level {level}\ngo analyze"));
        peer.assert_done();
    }
}

#[test]
fn a_searcher_reports_each_depth_of_one_search() {
    let engine = with_game!(&AnyGame::named("english").unwrap(), game => {
        Engine::new(game, Dialect::Standard, baseline(game), Random::new(1), Equipment::default())
    });
    let mut peer = ServerSession::with(Server::new("Test", "1", engine));
    peer.send("level depth=5\ngo think");
    let reports: [HubLine; 5] = std::array::from_fn(|_| peer.next().parse().unwrap());
    let figures = |key| reports.each_ref().map(|it| it.get(key).unwrap().parse::<u64>().unwrap());
    assert_eq!(figures("depth"), [1, 2, 3, 4, 5]);
    assert!(figures("nodes").is_sorted_by(|fewer, more| fewer < more));
    let line: Vec<_> = reports[4].get("pv").unwrap().split(' ').collect();
    assert_eq!(peer.next(), format!("done move={} ponder={}", line[0], line[1]));
}

#[test]
fn an_infinite_search_reports_and_answers_ping_until_it_is_stopped() {
    let mut peer = ServerSession::at_a_capture();
    peer.send("level infinite\ngo analyze");
    assert!(peer.next().starts_with("info") && peer.next().starts_with("info"));
    peer.send("ping");
    assert_eq!(peer.answer(), "pong");
    peer.send("stop\nstop\nping");
    peer.assert_done();
    assert_eq!(peer.next(), "pong");
}

#[test]
fn pondering_keeps_its_move_until_the_hit() {
    let mut peer = ServerSession::at_a_capture();
    peer.send("level depth=1\ngo ponder");
    assert!(peer.next().starts_with("info"));
    peer.send("ping\nponder-hit");
    assert_eq!(peer.next(), "pong");
    peer.assert_done();
    peer.send("level move-time=0\ngo ponder\nping\nponder-hit");
    assert_eq!(peer.next(), "pong");
    peer.assert_done();
}

#[test]
fn every_go_gets_its_done_even_if_the_input_closes() {
    let mut peer = ServerSession::at_a_capture();
    peer.send("level move-time=600\ngo think\ngo think\nnew-game\ngo ponder");
    drop(peer.input);
    assert_eq!(
        peer.output.filter(|line| line.as_ref().unwrap().starts_with("done move=")).count(),
        3
    );
    peer.server.join().unwrap().unwrap();
}

#[test]
fn no_move_is_given_for_a_refused_or_finished_position() {
    let finished = format!("pos pos=Wb{}", "e".repeat(31));
    let endless = format!("pos moves={}", "1".repeat(HubLine::MAX_BYTES));
    for (command, cause) in [
        ("pos pos=Wbw", "it has 2 squares, and the board 32"),
        ("pos moves=\"11-15 9-13\"", "move 2 of the list: `9-13` is not legal"),
        ("pos moves=\"11-15", "no closing quote"),
        (&endless, "at most 1048576 bytes"),
        (&finished, "no legal move"),
    ] {
        let mut peer = ServerSession::at_a_capture();
        peer.send(&format!("{command}\ngo think"));
        let errors: Vec<_> =
            std::iter::repeat_with(|| peer.next()).take_while(|line| line != "done").collect();
        assert!(!errors.is_empty() && errors.iter().all(|line| line.contains(cause)), "{errors:?}");
        peer.send("pos moves=\"11-15 22-18\"\nlevel depth=1\ngo think");
        peer.assert_done();
    }
}

#[test]
fn no_move_is_given_after_a_refused_variant() {
    let mut peer = ServerSession::with(Server::new("Test", "1", engine("international")));
    peer.send("set-param name=variant value=killer\nlevel depth=1\ngo think");
    assert!(peer.next().contains("`killer` is not") && peer.next().contains("`killer` is not"));
    assert_eq!(peer.next(), "done");
    peer.send("set-param name=variant value=normal\ngo think");
    assert!(peer.answer().starts_with("done move="));
}

#[test]
fn a_level_may_have_a_decimal_comma_and_a_refused_one_is_never_endless() {
    let level = |text: &str| HubLevel::from_line(&text.parse().unwrap()).unwrap();
    assert_eq!(level("level moves=75 time=180,000"), level("level moves=75 time=180"));
    let mut peer = ServerSession::at_a_capture();
    peer.send("level infinite\nlevel time=soon\ngo think");
    assert!(peer.next().contains("give a number"));
    peer.assert_done();
}
