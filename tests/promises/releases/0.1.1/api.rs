// Written by tests/promises/record.py. If this fails to compile, so do users' programs.
mod crownhead_GameFault {
    use {crownhead::GameFault as _};
    fn has_variants(it: crownhead::GameFault) { match it { crownhead::GameFault::Broken(ref f0) => { let _: crownhead_rules::conformance::Violation = *f0; } crownhead::GameFault::BackwardHeuristic(ref f0) => { let _: crownhead_rules::Side = *f0; } _ => {} } }
    fn implements_0(it: crownhead::GameFault) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display + From<crownhead_rules::conformance::Violation> { it }
}
mod crownhead_arena {
    use {crownhead::arena as _};
}
mod crownhead_check_game {
    use {crownhead::check_game as _};
    fn check_game<G>(a0: &G, a1: usize) -> Result<(), crownhead::GameFault> where G: crownhead_search::Playable { crownhead::check_game::<G>(a0, a1) }
}
mod crownhead_cluster {
    use {crownhead::cluster as _};
}
mod crownhead_main {
    use {crownhead::main as _};
    fn main<G>(a0: G) -> std::process::ExitCode where G: crownhead_search::Playable { crownhead::main::<G>(a0) }
}
mod crownhead_models {
    use {crownhead::models as _};
}
mod crownhead_net {
    use {crownhead::net as _};
}
mod crownhead_pdn {
    use {crownhead::pdn as _};
}
mod crownhead_report {
    use {crownhead::report as _};
}
mod crownhead_rules {
    use {crownhead::rules as _};
}
mod crownhead_search {
    use {crownhead::search as _};
}
mod crownhead_selfplay {
    use {crownhead::selfplay as _};
}
mod crownhead_solver {
    use {crownhead::solver as _};
}
mod crownhead_train {
    use {crownhead::train as _};
}
mod crownhead_arena_Arena {
    use {crownhead_arena::Arena as _, crownhead::Arena as _, crownhead::arena::Arena as _};
    fn is_one_type<G>(a0: crownhead::Arena<G>, a1: crownhead::arena::Arena<G>) -> [crownhead_arena::Arena<G>; 2] where G: crownhead_rules::Game { [a0, a1] }
    fn has_fields<G>(it: crownhead_arena::Arena<G>) where G: crownhead_rules::Game { match it { crownhead_arena::Arena { .. } => { } } }
    fn new<G>(a0: &G, a1: crownhead_arena::Openings<G>) -> crownhead_arena::Arena<G> where G: crownhead_rules::Game { <crownhead_arena::Arena<G>>::new(a0, a1) }
    fn with_games<G>(a0: crownhead_arena::Arena<G>, a1: usize) -> crownhead_arena::Arena<G> where G: crownhead_rules::Game { a0.with_games(a1) }
    fn with_seed<G>(a0: crownhead_arena::Arena<G>, a1: u64) -> crownhead_arena::Arena<G> where G: crownhead_rules::Game { a0.with_seed(a1) }
    fn with_sprt<G>(a0: crownhead_arena::Arena<G>, a1: crownhead_arena::statistics::Sprt) -> crownhead_arena::Arena<G> where G: crownhead_rules::Game { a0.with_sprt(a1) }
    fn with_stop<G>(a0: crownhead_arena::Arena<G>, a1: std::sync::Arc<std::sync::atomic::AtomicBool>) -> crownhead_arena::Arena<G> where G: crownhead_rules::Game { a0.with_stop(a1) }
    fn with_adjudication<G>(a0: crownhead_arena::Arena<G>, a1: Option<crownhead_solver::Tables<G>>) -> crownhead_arena::Arena<G> where G: crownhead_rules::Game { a0.with_adjudication(a1) }
    fn resuming<G>(a0: crownhead_arena::Arena<G>, a1: Vec<crownhead_pdn::Record<G>>, a2: &[crownhead_arena::Player<G>], a3: std::num::NonZeroUsize) -> Result<crownhead_arena::Arena<G>, crownhead_arena::ResumeError> where G: crownhead_rules::Game { a0.resuming(a1, a2, a3) }
    fn games<'this, G>(a0: &'this crownhead_arena::Arena<G>) -> usize where G: crownhead_rules::Game { a0.games() }
    fn play<'this, G>(a0: &'this crownhead_arena::Arena<G>, a1: [&crownhead_arena::Player<G>; 2]) -> Result<crownhead_arena::Tally, crownhead_arena::PlayerError> where G: crownhead_rules::Game { a0.play(a1) }
    fn play_watched<'this, G>(a0: &'this crownhead_arena::Arena<G>, a1: [&crownhead_arena::Player<G>; 2], a2: crownhead_arena::Watcher<'_, G>) -> Result<crownhead_arena::Tally, crownhead_arena::PlayerError> where G: crownhead_rules::Game { a0.play_watched(a1, a2) }
    fn play_as_mover<'this, G>(a0: &'this crownhead_arena::Arena<G>, a1: [&crownhead_arena::Player<G>; 2], a2: crownhead_arena::Watcher<'_, G>) -> Result<crownhead_arena::Tally, crownhead_arena::PlayerError> where G: crownhead_rules::Game { a0.play_as_mover(a1, a2) }
    fn round_robin<'this, G>(a0: &'this crownhead_arena::Arena<G>, a1: &[crownhead_arena::Player<G>], a2: crownhead_arena::Watcher<'_, G>) -> Result<crownhead_arena::Tournament, crownhead_arena::PlayerError> where G: crownhead_rules::Game { a0.round_robin(a1, a2) }
    fn implements_0<G>(it: crownhead_arena::Arena<G>) -> impl Send + Sync where G: crownhead_rules::Game { it }
    fn implements_1<G>(it: crownhead_arena::Arena<G>) -> impl Unpin where G: Unpin, <G as crownhead_rules::Game>::Position: Unpin, <G as crownhead_rules::Game>::Move: Unpin, G: crownhead_rules::Game { it }
    fn implements_2<G>(it: crownhead_arena::Arena<G>) -> impl std::panic::UnwindSafe where G: std::panic::UnwindSafe, <G as crownhead_rules::Game>::Position: std::panic::UnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::UnwindSafe, G: crownhead_rules::Game { it }
    fn implements_3<G>(it: crownhead_arena::Arena<G>) -> impl std::panic::RefUnwindSafe where G: std::panic::RefUnwindSafe, <G as crownhead_rules::Game>::Position: std::panic::RefUnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::RefUnwindSafe, G: crownhead_rules::Game { it }
    fn implements_4<G>(it: crownhead_arena::Arena<G>) -> impl Clone where G: Clone + crownhead_rules::Game { it }
    fn implements_5<G>(it: crownhead_arena::Arena<G>) -> impl std::fmt::Debug where G: std::fmt::Debug + crownhead_rules::Game { it }
}
mod crownhead_arena_Forfeit {
    use {crownhead_arena::Forfeit as _, crownhead::arena::Forfeit as _};
    fn is_one_type(a0: crownhead::arena::Forfeit) -> [crownhead_arena::Forfeit; 1] { [a0] }
    fn has_fields(it: crownhead_arena::Forfeit) { match it { crownhead_arena::Forfeit { game: ref f0, player: ref f1, cause: ref f2, .. } => { let _: usize = *f0; let _: String = *f1; let _: String = *f2; } } }
    fn implements_0(it: crownhead_arena::Forfeit) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize + std::fmt::Display { it }
}
mod crownhead_arena_Ladder {
    use {crownhead_arena::Ladder as _, crownhead::arena::Ladder as _};
    fn is_one_type(a0: crownhead::arena::Ladder) -> [crownhead_arena::Ladder; 1] { [a0] }
    fn has_fields(it: crownhead_arena::Ladder) { match it { crownhead_arena::Ladder { .. } => { } } }
    const fn ANCHOR() -> usize { <crownhead_arena::Ladder>::ANCHOR }
    fn of_run(a0: &str) -> Result<crownhead_arena::Ladder, crownhead_arena::LadderError> { <crownhead_arena::Ladder>::of_run(a0) }
    fn newest<'this>(a0: &'this crownhead_arena::Ladder) -> &'this crownhead_net::Model { a0.newest() }
    fn model<'this>(a0: &'this crownhead_arena::Ladder, a1: usize) -> Option<&'this crownhead_net::Model> { a0.model(a1) }
    fn players<'this, G>(a0: &'this crownhead_arena::Ladder, a1: &G) -> Result<Vec<crownhead_arena::Player<G>>, crownhead_arena::PlayerError> where G: crownhead_search::Playable { a0.players::<G>(a1) }
    fn implements_0(it: crownhead_arena::Ladder) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_arena_LadderError {
    use {crownhead_arena::LadderError as _, crownhead::arena::LadderError as _};
    fn is_one_type(a0: crownhead::arena::LadderError) -> [crownhead_arena::LadderError; 1] { [a0] }
    fn has_variants(it: crownhead_arena::LadderError) { match it { crownhead_arena::LadderError::Player(ref f0) => { let _: crownhead_arena::PlayerError = *f0; } crownhead_arena::LadderError::Checkpoints { folder: ref f0, cause: ref f1, .. } => { let _: std::path::PathBuf = *f0; let _: std::io::Error = *f1; } _ => {} } }
    fn implements_0(it: crownhead_arena::LadderError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + From<crownhead_arena::PlayerError> + From<crownhead_net::ModelError> { it }
}
mod crownhead_arena_Level {
    use {crownhead_arena::Level as _, crownhead::arena::Level as _};
    fn is_one_type(a0: crownhead::arena::Level) -> [crownhead_arena::Level; 1] { [a0] }
    fn has_fields(it: crownhead_arena::Level) { match it { crownhead_arena::Level { .. } => { } } }
    const fn TOP() -> crownhead_arena::Level { <crownhead_arena::Level>::TOP }
    const fn THINKING_TIME() -> std::time::Duration { <crownhead_arena::Level>::THINKING_TIME }
    fn all() -> impl Iterator<Item = crownhead_arena::Level> { <crownhead_arena::Level>::all() }
    fn number(a0: crownhead_arena::Level) -> u8 { a0.number() }
    fn name(a0: crownhead_arena::Level) -> &'static str { a0.name() }
    fn description(a0: crownhead_arena::Level) -> &'static str { a0.description() }
    fn restrain<G>(a0: crownhead_arena::Level, a1: &G, a2: Box<dyn crownhead_search::Searcher<G>>) -> Box<dyn crownhead_search::Searcher<G>> where G: crownhead_rules::Game { a0.restrain::<G>(a1, a2) }
    fn implements_0(it: crownhead_arena::Level) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + Default + std::fmt::Display + std::str::FromStr<Err = String> { it }
}
mod crownhead_arena_Openings {
    use {crownhead_arena::Openings as _, crownhead::Openings as _, crownhead::arena::Openings as _};
    fn is_one_type<G>(a0: crownhead::Openings<G>, a1: crownhead::arena::Openings<G>) -> [crownhead_arena::Openings<G>; 2] where G: crownhead_rules::Game { [a0, a1] }
    fn has_fields<G>(it: crownhead_arena::Openings<G>) where G: crownhead_rules::Game { match it { crownhead_arena::Openings { .. } => { } } }
    fn read<G>(a0: &G, a1: impl AsRef<std::path::Path>) -> Result<crownhead_arena::Openings<G>, crownhead_arena::OpeningsError> where G: crownhead_rules::Game { <crownhead_arena::Openings<G>>::read(a0, a1) }
    fn generate<G>(a0: &G, a1: usize, a2: u64) -> crownhead_arena::Openings<G> where G: crownhead_search::Playable { <crownhead_arena::Openings<G>>::generate(a0, a1, a2) }
    fn draw<G>(a0: &G, a1: G::Position, a2: usize, a3: &mut crownhead_rules::Random) -> Option<crownhead_rules::History<G>> where G: crownhead_search::Playable { <crownhead_arena::Openings<G>>::draw(a0, a1, a2, a3) }
    fn starts<G>(a0: &G) -> crownhead_arena::Openings<G> where G: crownhead_rules::Game { <crownhead_arena::Openings<G>>::starts(a0) }
    fn of<G>(a0: &G, a1: impl IntoIterator<Item = crownhead_rules::History<G>>) -> Option<crownhead_arena::Openings<G>> where G: crownhead_rules::Game { <crownhead_arena::Openings<G>>::of(a0, a1) }
    fn won_endgames<G>(a0: &G, a1: &crownhead_solver::Solver<G>, a2: usize, a3: u16, a4: usize, a5: u64) -> Option<crownhead_arena::Openings<G>> where G: crownhead_rules::Game { <crownhead_arena::Openings<G>>::won_endgames(a0, a1, a2, a3, a4, a5) }
    fn lines<'this, G>(a0: &'this crownhead_arena::Openings<G>) -> &'this [crownhead_rules::History<G>] where G: crownhead_rules::Game { a0.lines() }
    fn implements_0<G>(it: crownhead_arena::Openings<G>) -> impl Send + Sync where G: crownhead_rules::Game { it }
    fn implements_1<G>(it: crownhead_arena::Openings<G>) -> impl Unpin where <G as crownhead_rules::Game>::Position: Unpin, <G as crownhead_rules::Game>::Move: Unpin, G: crownhead_rules::Game { it }
    fn implements_2<G>(it: crownhead_arena::Openings<G>) -> impl std::panic::UnwindSafe where <G as crownhead_rules::Game>::Position: std::panic::UnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::UnwindSafe, G: crownhead_rules::Game { it }
    fn implements_3<G>(it: crownhead_arena::Openings<G>) -> impl std::panic::RefUnwindSafe where <G as crownhead_rules::Game>::Position: std::panic::RefUnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::RefUnwindSafe, G: crownhead_rules::Game { it }
    fn implements_4<G>(it: crownhead_arena::Openings<G>) -> impl Clone where G: Clone + crownhead_rules::Game { it }
    fn implements_5<G>(it: crownhead_arena::Openings<G>) -> impl std::fmt::Debug where G: std::fmt::Debug + crownhead_rules::Game { it }
}
mod crownhead_arena_OpeningsError {
    use {crownhead_arena::OpeningsError as _, crownhead::arena::OpeningsError as _};
    fn is_one_type(a0: crownhead::arena::OpeningsError) -> [crownhead_arena::OpeningsError; 1] { [a0] }
    fn has_fields(it: crownhead_arena::OpeningsError) { match it { crownhead_arena::OpeningsError { .. } => { } } }
    fn implements_0(it: crownhead_arena::OpeningsError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_arena_Played {
    use {crownhead_arena::Played as _, crownhead::arena::Played as _};
    fn is_one_type<G>(a0: crownhead::arena::Played<G>) -> [crownhead_arena::Played<G>; 1] where G: crownhead_rules::Game { [a0] }
    fn has_fields<G>(it: crownhead_arena::Played<G>) where G: crownhead_rules::Game { match it { crownhead_arena::Played { number: ref f0, names: ref f1, side: ref f2, history: ref f3, opening_plies: ref f4, outcome: ref f5, forfeit: ref f6, is_resumed: ref f7, .. } => { let _: usize = *f0; let _: [String; 2] = *f1; let _: crownhead_rules::Side = *f2; let _: crownhead_rules::History<G> = *f3; let _: usize = *f4; let _: crownhead_rules::Outcome = *f5; let _: Option<crownhead_arena::Forfeit> = *f6; let _: bool = *f7; } } }
    fn is_adjudicated<'this, G>(a0: &'this crownhead_arena::Played<G>) -> bool where G: crownhead_rules::Game { a0.is_adjudicated() }
    fn score<'this, G>(a0: &'this crownhead_arena::Played<G>) -> f64 where G: crownhead_rules::Game { a0.score() }
    fn record<'this, G>(a0: &'this crownhead_arena::Played<G>, a1: &G) -> crownhead_pdn::Record<G> where G: crownhead_rules::Game { a0.record(a1) }
    fn implements_0<G>(it: crownhead_arena::Played<G>) -> impl Send + Sync where G: crownhead_rules::Game { it }
    fn implements_1<G>(it: crownhead_arena::Played<G>) -> impl Unpin where <G as crownhead_rules::Game>::Position: Unpin, <G as crownhead_rules::Game>::Move: Unpin, G: crownhead_rules::Game { it }
    fn implements_2<G>(it: crownhead_arena::Played<G>) -> impl std::panic::UnwindSafe where <G as crownhead_rules::Game>::Position: std::panic::UnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::UnwindSafe, G: crownhead_rules::Game { it }
    fn implements_3<G>(it: crownhead_arena::Played<G>) -> impl std::panic::RefUnwindSafe where <G as crownhead_rules::Game>::Position: std::panic::RefUnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::RefUnwindSafe, G: crownhead_rules::Game { it }
    fn implements_4<G>(it: crownhead_arena::Played<G>) -> impl Clone where G: Clone + crownhead_rules::Game { it }
    fn implements_5<G>(it: crownhead_arena::Played<G>) -> impl std::fmt::Debug where G: std::fmt::Debug + crownhead_rules::Game { it }
}
mod crownhead_arena_Player {
    use {crownhead_arena::Player as _, crownhead::Player as _, crownhead::arena::Player as _};
    fn is_one_type<G>(a0: crownhead::Player<G>, a1: crownhead::arena::Player<G>) -> [crownhead_arena::Player<G>; 2] where G: crownhead_rules::Game { [a0, a1] }
    fn has_fields<G>(it: crownhead_arena::Player<G>) where G: crownhead_rules::Game { match it { crownhead_arena::Player { .. } => { } } }
    fn parse<G>(a0: &str, a1: &G) -> Result<crownhead_arena::Player<G>, crownhead_arena::PlayerError> where G: crownhead_search::Playable { <crownhead_arena::Player<G>>::parse(a0, a1) }
    fn new<G>(a0: &crownhead_arena::PlayerSpec, a1: &G) -> Result<crownhead_arena::Player<G>, crownhead_arena::PlayerError> where G: crownhead_search::Playable { <crownhead_arena::Player<G>>::new(a0, a1) }
    fn network<G>(a0: &str, a1: &G, a2: std::sync::Arc<crownhead_net::Network>, a3: &crownhead_arena::SearchOptions) -> crownhead_arena::Player<G> where G: crownhead_search::Playable { <crownhead_arena::Player<G>>::network(a0, a1, a2, a3) }
    fn searching<G>(a0: &str, a1: crownhead_search::Limits, a2: impl Fn() -> Box<dyn crownhead_search::Searcher<G>> + Send + Sync + 'static) -> crownhead_arena::Player<G> where G: crownhead_rules::Game { <crownhead_arena::Player<G>>::searching(a0, a1, a2) }
    fn name<'this, G>(a0: &'this crownhead_arena::Player<G>) -> &'this str where G: crownhead_rules::Game { a0.name() }
    fn named<G>(a0: crownhead_arena::Player<G>, a1: &str) -> crownhead_arena::Player<G> where G: crownhead_rules::Game { a0.named(a1) }
    fn solver<'this, G>(a0: &'this crownhead_arena::Player<G>) -> Option<&'this crownhead_solver::Solver<G>> where G: crownhead_rules::Game { a0.solver() }
    fn implements_0<G>(it: crownhead_arena::Player<G>) -> impl Send + Sync + std::fmt::Debug where G: crownhead_rules::Game { it }
    fn implements_1<G>(it: crownhead_arena::Player<G>) -> impl Unpin where G: Unpin, G: crownhead_rules::Game { it }
    fn implements_2<G>(it: crownhead_arena::Player<G>) -> impl Clone where G: Clone + crownhead_rules::Game { it }
}
mod crownhead_arena_PlayerError {
    use {crownhead_arena::PlayerError as _, crownhead::PlayerError as _, crownhead::arena::PlayerError as _};
    fn is_one_type(a0: crownhead::PlayerError, a1: crownhead::arena::PlayerError) -> [crownhead_arena::PlayerError; 2] { [a0, a1] }
    fn has_variants(it: crownhead_arena::PlayerError) { match it { crownhead_arena::PlayerError::Unknown { typed: ref f0, nearest: ref f1, .. } => { let _: String = *f0; let _: &'static str = *f1; } crownhead_arena::PlayerError::NoSuchModel(ref f0) => { let _: std::path::PathBuf = *f0; } crownhead_arena::PlayerError::NotBundled(ref f0) => { let _: String = *f0; } crownhead_arena::PlayerError::Option(ref f0) => { let _: String = *f0; } crownhead_arena::PlayerError::Model(ref f0) => { let _: crownhead_net::ModelError = *f0; } crownhead_arena::PlayerError::Unsolved(ref f0) => { let _: String = *f0; } crownhead_arena::PlayerError::Tables(ref f0) => { let _: std::sync::Arc<crownhead_solver::TablesError> = *f0; } crownhead_arena::PlayerError::Engine { player: ref f0, cause: ref f1, .. } => { let _: String = *f0; let _: Box<crownhead_hub::EngineError> = *f1; } crownhead_arena::PlayerError::Absent(ref f0) => { let _: String = *f0; } _ => {} } }
    fn implements_0(it: crownhead_arena::PlayerError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + From<crownhead_net::ModelError> + From<std::sync::Arc<crownhead_solver::TablesError>> { it }
    fn implements_1(it: crownhead_arena::analysis::AnalysisError) -> impl From<crownhead_arena::PlayerError> { it }
    fn implements_2(it: crownhead_arena::LadderError) -> impl From<crownhead_arena::PlayerError> { it }
}
mod crownhead_arena_PlayerSpec {
    use {crownhead_arena::PlayerSpec as _, crownhead::arena::PlayerSpec as _};
    fn is_one_type(a0: crownhead::arena::PlayerSpec) -> [crownhead_arena::PlayerSpec; 1] { [a0] }
    fn has_fields(it: crownhead_arena::PlayerSpec) { match it { crownhead_arena::PlayerSpec { .. } => { } } }
    fn model<'this>(a0: &'this crownhead_arena::PlayerSpec) -> Option<&'this crownhead_net::Model> { a0.model() }
    fn implements_0(it: crownhead_arena::PlayerSpec) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::str::FromStr<Err = crownhead_arena::PlayerError> + std::fmt::Display + std::fmt::Debug { it }
}
mod crownhead_arena_Results {
    use {crownhead_arena::Results as _, crownhead::arena::Results as _};
    fn is_one_type(a0: crownhead::arena::Results) -> [crownhead_arena::Results; 1] { [a0] }
    fn has_fields(it: crownhead_arena::Results) { match it { crownhead_arena::Results { wins: ref f0, draws: ref f1, losses: ref f2 } => { let _: u64 = *f0; let _: u64 = *f1; let _: u64 = *f2; } } }
    fn games<'this>(a0: &'this crownhead_arena::Results) -> u64 { a0.games() }
    fn implements_0(it: crownhead_arena::Results) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + serde::ser::Serialize + std::fmt::Display { it }
}
mod crownhead_arena_ResumeError {
    use {crownhead_arena::ResumeError as _, crownhead::arena::ResumeError as _};
    fn is_one_type(a0: crownhead::arena::ResumeError) -> [crownhead_arena::ResumeError; 1] { [a0] }
    fn has_fields(it: crownhead_arena::ResumeError) { match it { crownhead_arena::ResumeError { .. } => { } } }
    fn implements_0(it: crownhead_arena::ResumeError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + std::error::Error + std::fmt::Display { it }
}
mod crownhead_arena_SearchOptions {
    use {crownhead_arena::SearchOptions as _, crownhead::arena::SearchOptions as _};
    fn is_one_type(a0: crownhead::arena::SearchOptions) -> [crownhead_arena::SearchOptions; 1] { [a0] }
    fn has_fields(it: crownhead_arena::SearchOptions) { match it { crownhead_arena::SearchOptions { .. } => { } } }
    fn implements_0(it: crownhead_arena::SearchOptions) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + std::str::FromStr<Err = crownhead_arena::PlayerError> { it }
}
mod crownhead_arena_Tally {
    use {crownhead_arena::Tally as _, crownhead::Tally as _, crownhead::arena::Tally as _};
    fn is_one_type(a0: crownhead::Tally, a1: crownhead::arena::Tally) -> [crownhead_arena::Tally; 2] { [a0, a1] }
    fn has_fields(it: crownhead_arena::Tally) { match it { crownhead_arena::Tally { .. } => { } } }
    fn games<'this>(a0: &'this crownhead_arena::Tally) -> u64 { a0.games() }
    fn results<'this>(a0: &'this crownhead_arena::Tally) -> crownhead_arena::Results { a0.results() }
    fn results_as<'this>(a0: &'this crownhead_arena::Tally, a1: crownhead_rules::Side) -> crownhead_arena::Results { a0.results_as(a1) }
    fn pairs<'this>(a0: &'this crownhead_arena::Tally) -> crownhead_arena::statistics::Pairs { a0.pairs() }
    fn score<'this>(a0: &'this crownhead_arena::Tally) -> crownhead_arena::statistics::Estimate { a0.score() }
    fn elo<'this>(a0: &'this crownhead_arena::Tally) -> crownhead_arena::statistics::Estimate { a0.elo() }
    fn distinct_games<'this>(a0: &'this crownhead_arena::Tally) -> u64 { a0.distinct_games() }
    fn is_repetitive<'this>(a0: &'this crownhead_arena::Tally) -> bool { a0.is_repetitive() }
    fn time_per_move<'this>(a0: &'this crownhead_arena::Tally) -> [std::time::Duration; 2] { a0.time_per_move() }
    fn forfeits<'this>(a0: &'this crownhead_arena::Tally) -> &'this [crownhead_arena::Forfeit] { a0.forfeits() }
    fn adjudicated<'this>(a0: &'this crownhead_arena::Tally) -> u64 { a0.adjudicated() }
    fn resumed<'this>(a0: &'this crownhead_arena::Tally) -> u64 { a0.resumed() }
    fn implements_0(it: crownhead_arena::Tally) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }
}
mod crownhead_arena_Tournament {
    use {crownhead_arena::Tournament as _, crownhead::arena::Tournament as _};
    fn is_one_type(a0: crownhead::arena::Tournament) -> [crownhead_arena::Tournament; 1] { [a0] }
    fn has_fields(it: crownhead_arena::Tournament) { match it { crownhead_arena::Tournament { names: ref f0, matches: ref f1, .. } => { let _: Vec<String> = *f0; let _: Vec<([usize; 2], crownhead_arena::Tally)> = *f1; } } }
    fn ratings<'this>(a0: &'this crownhead_arena::Tournament, a1: Option<usize>) -> Option<Vec<crownhead_arena::statistics::Estimate>> { a0.ratings(a1) }
    fn results<'this>(a0: &'this crownhead_arena::Tournament, a1: usize) -> crownhead_arena::Results { a0.results(a1) }
    fn implements_0(it: crownhead_arena::Tournament) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_arena_Watcher {
    use {crownhead_arena::Watcher as _, crownhead::arena::Watcher as _};
    fn stands_for<'a, G>(it: crownhead_arena::Watcher<'a, G>) -> &'a mut (dyn FnMut(&crownhead_arena::Played<G>, &crownhead_arena::Tally) + Send) where G: crownhead_rules::Game { it }
}
mod crownhead_arena_analysis {
    use {crownhead_arena::analysis as _, crownhead::arena::analysis as _};
}
mod crownhead_arena_analysis_AnalysisError {
    use {crownhead_arena::analysis::AnalysisError as _, crownhead::arena::analysis::AnalysisError as _};
    fn is_one_type(a0: crownhead::arena::analysis::AnalysisError) -> [crownhead_arena::analysis::AnalysisError; 1] { [a0] }
    fn has_variants(it: crownhead_arena::analysis::AnalysisError) { match it { crownhead_arena::analysis::AnalysisError::NoOpinion(ref f0) => { let _: String = *f0; } crownhead_arena::analysis::AnalysisError::Unsolved => {} crownhead_arena::analysis::AnalysisError::Player(ref f0) => { let _: crownhead_arena::PlayerError = *f0; } _ => {} } }
    fn implements_0(it: crownhead_arena::analysis::AnalysisError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + From<crownhead_arena::PlayerError> { it }
}
mod crownhead_arena_analysis_Analyst {
    use {crownhead_arena::analysis::Analyst as _, crownhead::arena::analysis::Analyst as _};
    fn is_one_type<G>(a0: crownhead::arena::analysis::Analyst<G>) -> [crownhead_arena::analysis::Analyst<G>; 1] where G: crownhead_rules::Game { [a0] }
    fn has_fields<G>(it: crownhead_arena::analysis::Analyst<G>) where G: crownhead_rules::Game { match it { crownhead_arena::analysis::Analyst { .. } => { } } }
    fn lines<'this, G>(a0: &'this crownhead_arena::analysis::Analyst<G>, a1: &crownhead_rules::History<G>, a2: usize, a3: &std::sync::Arc<std::sync::atomic::AtomicBool>, a4: &mut dyn FnMut(&crownhead_arena::analysis::Lines<G::Move>)) -> Result<crownhead_arena::analysis::Lines<G::Move>, crownhead_arena::analysis::AnalysisError> where G: crownhead_rules::Game { a0.lines(a1, a2, a3, a4) }
    fn review<'this, G>(a0: &'this crownhead_arena::analysis::Analyst<G>, a1: &crownhead_rules::History<G>) -> Result<Vec<crownhead_arena::analysis::Review<G::Move>>, crownhead_arena::analysis::AnalysisError> where G: crownhead_rules::Game { a0.review(a1) }
    fn annotate<'this, G>(a0: &'this crownhead_arena::analysis::Analyst<G>, a1: &mut crownhead_pdn::Record<G>) -> Result<Vec<crownhead_arena::analysis::Review<G::Move>>, crownhead_arena::analysis::AnalysisError> where G: crownhead_rules::Game { a0.annotate(a1) }
    fn new<G>(a0: &G, a1: crownhead_arena::Player<G>) -> Result<crownhead_arena::analysis::Analyst<G>, crownhead_arena::analysis::AnalysisError> where G: crownhead_rules::Game { <crownhead_arena::analysis::Analyst<G>>::new(a0, a1) }
    fn rank_moves<'this, G>(a0: &'this crownhead_arena::analysis::Analyst<G>, a1: &crownhead_rules::History<G>) -> Result<Vec<crownhead_arena::analysis::Candidate<G::Move>>, crownhead_arena::analysis::AnalysisError> where G: crownhead_rules::Game { a0.rank_moves(a1) }
    fn implements_0<G>(it: crownhead_arena::analysis::Analyst<G>) -> impl Send + Sync where G: crownhead_rules::Game { it }
    fn implements_1<G>(it: crownhead_arena::analysis::Analyst<G>) -> impl Unpin where G: Unpin, G: crownhead_rules::Game { it }
    fn implements_2<G>(it: crownhead_arena::analysis::Analyst<G>) -> impl Clone where G: Clone + crownhead_rules::Game { it }
    fn implements_3<G>(it: crownhead_arena::analysis::Analyst<G>) -> impl std::fmt::Debug where G: std::fmt::Debug + crownhead_rules::Game { it }
}
mod crownhead_arena_analysis_Candidate {
    use {crownhead_arena::analysis::Candidate as _, crownhead::arena::analysis::Candidate as _};
    fn is_one_type<M>(a0: crownhead::arena::analysis::Candidate<M>) -> [crownhead_arena::analysis::Candidate<M>; 1] { [a0] }
    fn has_fields<M>(it: crownhead_arena::analysis::Candidate<M>) { match it { crownhead_arena::analysis::Candidate { line: ref f0, prospect: ref f1, .. } => { let _: Vec<M> = *f0; let _: crownhead_arena::analysis::Prospect = *f1; } } }
    fn implements_0<M>(it: crownhead_arena::analysis::Candidate<M>) -> impl Send where M: Send { it }
    fn implements_1<M>(it: crownhead_arena::analysis::Candidate<M>) -> impl Sync where M: Sync { it }
    fn implements_2<M>(it: crownhead_arena::analysis::Candidate<M>) -> impl Unpin where M: Unpin { it }
    fn implements_3<M>(it: crownhead_arena::analysis::Candidate<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn implements_4<M>(it: crownhead_arena::analysis::Candidate<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn implements_5<M>(it: crownhead_arena::analysis::Candidate<M>) -> impl Clone where M: Clone { it }
    fn implements_6<M>(it: crownhead_arena::analysis::Candidate<M>) -> impl std::fmt::Debug where M: std::fmt::Debug { it }
    fn implements_7<M>(it: crownhead_arena::analysis::Candidate<M>) -> impl PartialEq where M: PartialEq { it }
}
mod crownhead_arena_analysis_Line {
    use {crownhead_arena::analysis::Line as _, crownhead::arena::analysis::Line as _};
    fn is_one_type<M>(a0: crownhead::arena::analysis::Line<M>) -> [crownhead_arena::analysis::Line<M>; 1] { [a0] }
    fn has_fields<M>(it: crownhead_arena::analysis::Line<M>) { match it { crownhead_arena::analysis::Line { candidate: ref f0, exact: ref f1, prior: ref f2, .. } => { let _: crownhead_arena::analysis::Candidate<M> = *f0; let _: Option<crownhead_solver::Exact> = *f1; let _: Option<f32> = *f2; } } }
    fn implements_0<M>(it: crownhead_arena::analysis::Line<M>) -> impl Send where M: Send { it }
    fn implements_1<M>(it: crownhead_arena::analysis::Line<M>) -> impl Sync where M: Sync { it }
    fn implements_2<M>(it: crownhead_arena::analysis::Line<M>) -> impl Unpin where M: Unpin { it }
    fn implements_3<M>(it: crownhead_arena::analysis::Line<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn implements_4<M>(it: crownhead_arena::analysis::Line<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn implements_5<M>(it: crownhead_arena::analysis::Line<M>) -> impl Clone where M: Clone { it }
    fn implements_6<M>(it: crownhead_arena::analysis::Line<M>) -> impl std::fmt::Debug where M: std::fmt::Debug { it }
    fn implements_7<M>(it: crownhead_arena::analysis::Line<M>) -> impl PartialEq where M: PartialEq { it }
}
mod crownhead_arena_analysis_Lines {
    use {crownhead_arena::analysis::Lines as _, crownhead::arena::analysis::Lines as _};
    fn is_one_type<M>(a0: crownhead::arena::analysis::Lines<M>) -> [crownhead_arena::analysis::Lines<M>; 1] { [a0] }
    fn has_fields<M>(it: crownhead_arena::analysis::Lines<M>) { match it { crownhead_arena::analysis::Lines { lines: ref f0, depth: ref f1, nodes: ref f2, .. } => { let _: Vec<crownhead_arena::analysis::Line<M>> = *f0; let _: u32 = *f1; let _: u64 = *f2; } } }
    fn implements_0<M>(it: crownhead_arena::analysis::Lines<M>) -> impl Send where M: Send { it }
    fn implements_1<M>(it: crownhead_arena::analysis::Lines<M>) -> impl Sync where M: Sync { it }
    fn implements_2<M>(it: crownhead_arena::analysis::Lines<M>) -> impl Unpin where M: Unpin { it }
    fn implements_3<M>(it: crownhead_arena::analysis::Lines<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn implements_4<M>(it: crownhead_arena::analysis::Lines<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn implements_5<M>(it: crownhead_arena::analysis::Lines<M>) -> impl Clone where M: Clone { it }
    fn implements_6<M>(it: crownhead_arena::analysis::Lines<M>) -> impl std::fmt::Debug where M: std::fmt::Debug { it }
    fn implements_7<M>(it: crownhead_arena::analysis::Lines<M>) -> impl PartialEq where M: PartialEq { it }
}
mod crownhead_arena_analysis_Prospect {
    use {crownhead_arena::analysis::Prospect as _, crownhead::arena::analysis::Prospect as _};
    fn is_one_type(a0: crownhead::arena::analysis::Prospect) -> [crownhead_arena::analysis::Prospect; 1] { [a0] }
    fn has_fields(it: crownhead_arena::analysis::Prospect) { match it { crownhead_arena::analysis::Prospect { value: ref f0, wdl: ref f1, proven_plies: ref f2, .. } => { let _: f32 = *f0; let _: Option<crownhead_net::Wdl> = *f1; let _: Option<i32> = *f2; } } }
    fn implements_0(it: crownhead_arena::analysis::Prospect) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + std::fmt::Display { it }
}
mod crownhead_arena_analysis_Review {
    use {crownhead_arena::analysis::Review as _, crownhead::arena::analysis::Review as _};
    fn is_one_type<M>(a0: crownhead::arena::analysis::Review<M>) -> [crownhead_arena::analysis::Review<M>; 1] { [a0] }
    fn has_fields<M>(it: crownhead_arena::analysis::Review<M>) { match it { crownhead_arena::analysis::Review { ply: ref f0, played: ref f1, better: ref f2, .. } => { let _: usize = *f0; let _: crownhead_arena::analysis::Candidate<M> = *f1; let _: Option<crownhead_arena::analysis::Candidate<M>> = *f2; } } }
    fn cost<'this, M>(a0: &'this crownhead_arena::analysis::Review<M>) -> f32 { a0.cost() }
    fn mark<'this, M>(a0: &'this crownhead_arena::analysis::Review<M>) -> Option<crownhead_pdn::Mark> { a0.mark() }
    fn implements_0<M>(it: crownhead_arena::analysis::Review<M>) -> impl Send where M: Send { it }
    fn implements_1<M>(it: crownhead_arena::analysis::Review<M>) -> impl Sync where M: Sync { it }
    fn implements_2<M>(it: crownhead_arena::analysis::Review<M>) -> impl Unpin where M: Unpin { it }
    fn implements_3<M>(it: crownhead_arena::analysis::Review<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn implements_4<M>(it: crownhead_arena::analysis::Review<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn implements_5<M>(it: crownhead_arena::analysis::Review<M>) -> impl Clone where M: Clone { it }
    fn implements_6<M>(it: crownhead_arena::analysis::Review<M>) -> impl std::fmt::Debug where M: std::fmt::Debug { it }
    fn implements_7<M>(it: crownhead_arena::analysis::Review<M>) -> impl PartialEq where M: PartialEq { it }
}
mod crownhead_arena_statistics {
    use {crownhead_arena::statistics as _, crownhead::arena::statistics as _};
}
mod crownhead_arena_statistics_Decision {
    use {crownhead_arena::statistics::Decision as _, crownhead::arena::statistics::Decision as _};
    fn is_one_type(a0: crownhead::arena::statistics::Decision) -> [crownhead_arena::statistics::Decision; 1] { [a0] }
    fn has_variants(it: crownhead_arena::statistics::Decision) { match it { crownhead_arena::statistics::Decision::H0 => {} crownhead_arena::statistics::Decision::H1 => {} } }
    const _: [(); 0] = [(); crownhead_arena::statistics::Decision::H0 as usize];
    const _: [(); 1] = [(); crownhead_arena::statistics::Decision::H1 as usize];
    fn implements_0(it: crownhead_arena::statistics::Decision) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_arena_statistics_Estimate {
    use {crownhead_arena::statistics::Estimate as _, crownhead::arena::statistics::Estimate as _};
    fn is_one_type(a0: crownhead::arena::statistics::Estimate) -> [crownhead_arena::statistics::Estimate; 1] { [a0] }
    fn has_fields(it: crownhead_arena::statistics::Estimate) { match it { crownhead_arena::statistics::Estimate { value: ref f0, low: ref f1, high: ref f2 } => { let _: f64 = *f0; let _: f64 = *f1; let _: f64 = *f2; } } }
    fn proportion(a0: u64, a1: u64) -> crownhead_arena::statistics::Estimate { <crownhead_arena::statistics::Estimate>::proportion(a0, a1) }
    fn margin(a0: crownhead_arena::statistics::Estimate) -> f64 { a0.margin() }
    fn covers(a0: crownhead_arena::statistics::Estimate, a1: f64) -> bool { a0.covers(a1) }
    fn to_elo(a0: crownhead_arena::statistics::Estimate) -> crownhead_arena::statistics::Estimate { a0.to_elo() }
    fn implements_0(it: crownhead_arena::statistics::Estimate) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq { it }
}
mod crownhead_arena_statistics_Meeting {
    use {crownhead_arena::statistics::Meeting as _, crownhead::arena::statistics::Meeting as _};
    fn is_one_type(a0: crownhead::arena::statistics::Meeting) -> [crownhead_arena::statistics::Meeting; 1] { [a0] }
    fn has_fields(it: crownhead_arena::statistics::Meeting) { match it { crownhead_arena::statistics::Meeting { players: ref f0, pairs: ref f1 } => { let _: [usize; 2] = *f0; let _: crownhead_arena::statistics::Pairs = *f1; } } }
    fn implements_0(it: crownhead_arena::statistics::Meeting) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_arena_statistics_Pairs {
    use {crownhead_arena::statistics::Pairs as _, crownhead::arena::statistics::Pairs as _};
    fn is_one_type(a0: crownhead::arena::statistics::Pairs) -> [crownhead_arena::statistics::Pairs; 1] { [a0] }
    fn has_fields(it: crownhead_arena::statistics::Pairs) { match it { crownhead_arena::statistics::Pairs(ref f0) => { let _: [u64; 5] = *f0; } } }
    fn add<'this>(a0: &'this mut crownhead_arena::statistics::Pairs, a1: [f64; 2]) { a0.add(a1) }
    fn count<'this>(a0: &'this crownhead_arena::statistics::Pairs) -> u64 { a0.count() }
    fn score<'this>(a0: &'this crownhead_arena::statistics::Pairs) -> crownhead_arena::statistics::Estimate { a0.score() }
    fn implements_0(it: crownhead_arena::statistics::Pairs) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }
}
mod crownhead_arena_statistics_Sprt {
    use {crownhead_arena::statistics::Sprt as _, crownhead::arena::statistics::Sprt as _};
    fn is_one_type(a0: crownhead::arena::statistics::Sprt) -> [crownhead_arena::statistics::Sprt; 1] { [a0] }
    fn has_fields(it: crownhead_arena::statistics::Sprt) { match it { crownhead_arena::statistics::Sprt { .. } => { } } }
    const fn BOUND() -> f64 { <crownhead_arena::statistics::Sprt>::BOUND }
    fn new(a0: f64, a1: f64) -> Result<crownhead_arena::statistics::Sprt, crownhead_arena::statistics::SprtError> { <crownhead_arena::statistics::Sprt>::new(a0, a1) }
    fn bounds<'this>(a0: &'this crownhead_arena::statistics::Sprt) -> [f64; 2] { a0.bounds() }
    fn llr<'this>(a0: &'this crownhead_arena::statistics::Sprt, a1: &crownhead_arena::statistics::Pairs) -> f64 { a0.llr(a1) }
    fn decide<'this>(a0: &'this crownhead_arena::statistics::Sprt, a1: &crownhead_arena::statistics::Pairs) -> Option<crownhead_arena::statistics::Decision> { a0.decide(a1) }
    fn implements_0(it: crownhead_arena::statistics::Sprt) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + std::str::FromStr<Err = crownhead_arena::statistics::SprtError> { it }
}
mod crownhead_arena_statistics_SprtError {
    use {crownhead_arena::statistics::SprtError as _, crownhead::arena::statistics::SprtError as _};
    fn is_one_type(a0: crownhead::arena::statistics::SprtError) -> [crownhead_arena::statistics::SprtError; 1] { [a0] }
    fn has_fields(it: crownhead_arena::statistics::SprtError) { match it { crownhead_arena::statistics::SprtError { .. } => {} } }
    fn implements_0(it: crownhead_arena::statistics::SprtError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_arena_statistics_elo_of_score {
    use {crownhead_arena::statistics::elo_of_score as _, crownhead::arena::statistics::elo_of_score as _};
    fn elo_of_score(a0: f64) -> f64 { crownhead_arena::statistics::elo_of_score(a0) }
}
mod crownhead_arena_statistics_fit_ratings {
    use {crownhead_arena::statistics::fit_ratings as _, crownhead::arena::statistics::fit_ratings as _};
    fn fit_ratings(a0: usize, a1: &[crownhead_arena::statistics::Meeting], a2: Option<usize>) -> Option<Vec<crownhead_arena::statistics::Estimate>> { crownhead_arena::statistics::fit_ratings(a0, a1, a2) }
}
mod crownhead_arena_statistics_score_of_elo {
    use {crownhead_arena::statistics::score_of_elo as _, crownhead::arena::statistics::score_of_elo as _};
    fn score_of_elo(a0: f64) -> f64 { crownhead_arena::statistics::score_of_elo(a0) }
}
mod crownhead_cluster_Cluster {
    use {crownhead_cluster::Cluster as _, crownhead::cluster::Cluster as _};
    fn is_one_type(a0: crownhead::cluster::Cluster) -> [crownhead_cluster::Cluster; 1] { [a0] }
    fn has_fields(it: crownhead_cluster::Cluster) { match it { crownhead_cluster::Cluster { .. } => { } } }
    fn new(a0: &str, a1: &str) -> Result<crownhead_cluster::Cluster, crownhead_cluster::ClusterError> { <crownhead_cluster::Cluster>::new(a0, a1) }
    fn with_token(a0: crownhead_cluster::Cluster, a1: &str) -> crownhead_cluster::Cluster { a0.with_token(a1) }
    fn with_user(a0: crownhead_cluster::Cluster, a1: &str, a2: &str) -> crownhead_cluster::Cluster { a0.with_user(a1, a2) }
    fn with_credentials(a0: crownhead_cluster::Cluster, a1: impl Into<std::path::PathBuf>) -> crownhead_cluster::Cluster { a0.with_credentials(a1) }
    fn with_authority(a0: crownhead_cluster::Cluster, a1: impl Into<std::path::PathBuf>) -> crownhead_cluster::Cluster { a0.with_authority(a1) }
    fn with_certificate(a0: crownhead_cluster::Cluster, a1: impl Into<std::path::PathBuf>, a2: impl Into<std::path::PathBuf>) -> crownhead_cluster::Cluster { a0.with_certificate(a1, a2) }
    fn url<'this>(a0: &'this crownhead_cluster::Cluster) -> &'this str { a0.url() }
    fn run<'this>(a0: &'this crownhead_cluster::Cluster) -> &'this str { a0.run() }
    fn implements_0(it: crownhead_cluster::Cluster) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_cluster_ClusterError {
    use {crownhead_cluster::ClusterError as _, crownhead::cluster::ClusterError as _};
    fn is_one_type(a0: crownhead::cluster::ClusterError) -> [crownhead_cluster::ClusterError; 1] { [a0] }
    fn has_variants(it: crownhead_cluster::ClusterError) { match it { crownhead_cluster::ClusterError::Refused(ref f0) => { let _: String = *f0; } crownhead_cluster::ClusterError::Failed(ref f0) => { let _: String = *f0; } _ => {} } }
    fn is_input<'this>(a0: &'this crownhead_cluster::ClusterError) -> bool { a0.is_input() }
    fn implements_0(it: crownhead_cluster::ClusterError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_cluster_News {
    use {crownhead_cluster::News as _, crownhead::cluster::News as _};
    fn is_one_type(a0: crownhead::cluster::News) -> [crownhead_cluster::News; 1] { [a0] }
    fn has_variants(it: crownhead_cluster::News) { match it { crownhead_cluster::News::Notice(ref f0) => { let _: String = *f0; } crownhead_cluster::News::Warning(ref f0) => { let _: String = *f0; } } }
    fn implements_0(it: crownhead_cluster::News) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_cluster_Worker {
    use {crownhead_cluster::Worker as _, crownhead::cluster::Worker as _};
    fn is_one_type<'a>(a0: crownhead::cluster::Worker<'a>) -> [crownhead_cluster::Worker<'a>; 1] { [a0] }
    fn has_fields<'a>(it: crownhead_cluster::Worker<'a>) { match it { crownhead_cluster::Worker { .. } => { } } }
    fn new<'a>(a0: &'a crownhead_cluster::Cluster) -> crownhead_cluster::Worker<'a> { <crownhead_cluster::Worker<'a>>::new(a0) }
    fn with_name<'a>(a0: crownhead_cluster::Worker<'a>, a1: &str) -> crownhead_cluster::Worker<'a> { a0.with_name(a1) }
    fn with_threads<'a>(a0: crownhead_cluster::Worker<'a>, a1: usize) -> crownhead_cluster::Worker<'a> { a0.with_threads(a1) }
    fn with_stop<'a>(a0: crownhead_cluster::Worker<'a>, a1: std::sync::Arc<std::sync::atomic::AtomicBool>) -> crownhead_cluster::Worker<'a> { a0.with_stop(a1) }
    fn with_stay<'a>(a0: crownhead_cluster::Worker<'a>, a1: bool) -> crownhead_cluster::Worker<'a> { a0.with_stay(a1) }
    fn run<'a, P, E>(a0: crownhead_cluster::Worker<'a>, a1: impl Fn(&crownhead_net::Model) -> Result<P, E> + Send + Sync + 'static, a2: impl FnMut(crownhead_cluster::News)) -> Result<crownhead_cluster::WorkerSummary, crownhead_cluster::ClusterError> where P: Fn(&crownhead_selfplay::Job, &std::sync::atomic::AtomicBool) -> Option<crownhead_selfplay::JobOutput> + Send + Sync + 'static, E: std::fmt::Display { a0.run::<P, E>(a1, a2) }
    fn implements_0<'a>(it: crownhead_cluster::Worker<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }
}
mod crownhead_cluster_WorkerRate {
    use {crownhead_cluster::WorkerRate as _, crownhead::cluster::WorkerRate as _};
    fn is_one_type(a0: crownhead::cluster::WorkerRate) -> [crownhead_cluster::WorkerRate; 1] { [a0] }
    fn has_fields(it: crownhead_cluster::WorkerRate) { match it { crownhead_cluster::WorkerRate { name: ref f0, threads: ref f1, games_per_second: ref f2, .. } => { let _: String = *f0; let _: usize = *f1; let _: f64 = *f2; } } }
    fn implements_0(it: crownhead_cluster::WorkerRate) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }
}
mod crownhead_cluster_WorkerSummary {
    use {crownhead_cluster::WorkerSummary as _, crownhead::cluster::WorkerSummary as _};
    fn is_one_type(a0: crownhead::cluster::WorkerSummary) -> [crownhead_cluster::WorkerSummary; 1] { [a0] }
    fn has_fields(it: crownhead_cluster::WorkerSummary) { match it { crownhead_cluster::WorkerSummary { games: ref f0, finished: ref f1, .. } => { let _: u64 = *f0; let _: bool = *f1; } } }
    fn implements_0(it: crownhead_cluster::WorkerSummary) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }
}
mod crownhead_hub_Budget {
    use {crownhead_hub::Budget as _};
    fn has_fields(it: crownhead_hub::Budget) { match it { crownhead_hub::Budget { depth: ref f0, nodes: ref f1, time: ref f2, is_analysis: ref f3, stop: ref f4, .. } => { let _: Option<u32> = *f0; let _: Option<u64> = *f1; let _: Option<std::time::Duration> = *f2; let _: bool = *f3; let _: std::sync::Arc<std::sync::atomic::AtomicBool> = *f4; } } }
    fn implements_0(it: crownhead_hub::Budget) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }
}
mod crownhead_hub_Client {
    use {crownhead_hub::Client as _};
    fn has_fields<G>(it: crownhead_hub::Client<G>) { match it { crownhead_hub::Client { .. } => { } } }
    fn start<G>(a0: &str, a1: &G, a2: crownhead_hub::Timeouts) -> Result<crownhead_hub::Client<G>, crownhead_hub::EngineError> where G: crownhead_rules::Game { <crownhead_hub::Client<G>>::start(a0, a1, a2) }
    fn name<'this, G>(a0: &'this crownhead_hub::Client<G>) -> &'this str where G: crownhead_rules::Game { a0.name() }
    fn last_score<'this, G>(a0: &'this crownhead_hub::Client<G>) -> Option<(f32, u32)> where G: crownhead_rules::Game { a0.last_score() }
    fn new_game<'this, G>(a0: &'this mut crownhead_hub::Client<G>) -> Result<(), crownhead_hub::EngineError> where G: crownhead_rules::Game { a0.new_game() }
    fn best_move<'this, G>(a0: &'this mut crownhead_hub::Client<G>, a1: &crownhead_rules::History<G>, a2: &crownhead_hub::Level) -> Result<G::Move, crownhead_hub::EngineError> where G: crownhead_rules::Game { a0.best_move(a1, a2) }
    fn implements_0<G>(it: crownhead_hub::Client<G>) -> impl Send where G: Send { it }
    fn implements_1<G>(it: crownhead_hub::Client<G>) -> impl Unpin where G: Unpin { it }
}
mod crownhead_hub_Clock {
    use {crownhead_hub::Clock as _};
    fn has_fields(it: crownhead_hub::Clock) { match it { crownhead_hub::Clock { time: ref f0, increment: ref f1, moves: ref f2 } => { let _: std::time::Duration = *f0; let _: std::time::Duration = *f1; let _: Option<u32> = *f2; } } }
    fn implements_0(it: crownhead_hub::Clock) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_hub_Dialect {
    use {crownhead_hub::Dialect as _};
    fn has_variants(it: crownhead_hub::Dialect) { match it { crownhead_hub::Dialect::Standard => {} crownhead_hub::Dialect::Pydraughts => {} _ => {} } }
    fn write_position<G>(a0: crownhead_hub::Dialect, a1: &G, a2: &G::Position) -> String where G: crownhead_rules::Game { a0.write_position::<G>(a1, a2) }
    fn read_position<G>(a0: crownhead_hub::Dialect, a1: &G, a2: &str) -> Result<G::Position, crownhead_hub::ProtocolError> where G: crownhead_rules::Game { a0.read_position::<G>(a1, a2) }
    fn write_move<G>(a0: crownhead_hub::Dialect, a1: &G, a2: &G::Position, a3: G::Move) -> String where G: crownhead_rules::Game { a0.write_move::<G>(a1, a2, a3) }
    fn read_move<G>(a0: crownhead_hub::Dialect, a1: &G, a2: &G::Position, a3: &str) -> Result<G::Move, crownhead_hub::ProtocolError> where G: crownhead_rules::Game { a0.read_move::<G>(a1, a2, a3) }
    fn write_history<G>(a0: crownhead_hub::Dialect, a1: &G, a2: &crownhead_rules::History<G>) -> crownhead_hub::Line where G: crownhead_rules::Game { a0.write_history::<G>(a1, a2) }
    fn read_history<G>(a0: crownhead_hub::Dialect, a1: &G, a2: &crownhead_hub::Line) -> Result<crownhead_rules::History<G>, crownhead_hub::ProtocolError> where G: crownhead_rules::Game { a0.read_history::<G>(a1, a2) }
    fn implements_0(it: crownhead_hub::Dialect) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }
}
mod crownhead_hub_Engine {
    use {crownhead_hub::Engine as _};
    fn has_fields(it: crownhead_hub::Engine) { match it { crownhead_hub::Engine { .. } => { } } }
    fn searching<G>(a0: &G, a1: crownhead_hub::Dialect, a2: Box<dyn crownhead_search::Searcher<G>>, a3: crownhead_rules::Random) -> crownhead_hub::Engine where G: crownhead_rules::Game { <crownhead_hub::Engine>::searching::<G>(a0, a1, a2, a3) }
    fn equipped<G>(a0: &G, a1: crownhead_hub::Dialect, a2: Box<dyn crownhead_search::Searcher<G>>, a3: crownhead_rules::Random, a4: crownhead_search::Equipment<G>) -> crownhead_hub::Engine where G: crownhead_rules::Game { <crownhead_hub::Engine>::equipped::<G>(a0, a1, a2, a3, a4) }
    fn new<G>(a0: &G, a1: crownhead_hub::Dialect, a2: impl crownhead_hub::Thinker<G> + 'static) -> crownhead_hub::Engine where G: crownhead_rules::Game { <crownhead_hub::Engine>::new::<G>(a0, a1, a2) }
    fn implements_0(it: crownhead_hub::Engine) -> impl Send + Unpin { it }
}
mod crownhead_hub_EngineError {
    use {crownhead_hub::EngineError as _};
    fn has_variants(it: crownhead_hub::EngineError) { match it { crownhead_hub::EngineError::Unstartable(ref f0) => { let _: std::io::Error = *f0; } crownhead_hub::EngineError::OtherGame { game: ref f0, offered: ref f1, .. } => { let _: String = *f0; let _: Vec<String> = *f1; } crownhead_hub::EngineError::Crashed { status: ref f0, last_words: ref f1, .. } => { let _: Option<std::process::ExitStatus> = *f0; let _: Option<String> = *f1; } crownhead_hub::EngineError::Hung { awaited: ref f0, timeout: ref f1, last_words: ref f2, .. } => { let _: &'static str = *f0; let _: std::time::Duration = *f1; let _: Option<String> = *f2; } crownhead_hub::EngineError::IllegalMove { fen: ref f0, cause: ref f1, last_words: ref f2, .. } => { let _: String = *f0; let _: crownhead_hub::ProtocolError = *f1; let _: Option<String> = *f2; } crownhead_hub::EngineError::Flooded { awaited: ref f0, .. } => { let _: &'static str = *f0; } _ => {} } }
    fn implements_0(it: crownhead_hub::EngineError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it }
}
mod crownhead_hub_Level {
    use {crownhead_hub::Level as _};
    fn has_fields(it: crownhead_hub::Level) { match it { crownhead_hub::Level { depth: ref f0, nodes: ref f1, move_time: ref f2, clock: ref f3, .. } => { let _: Option<u32> = *f0; let _: Option<u64> = *f1; let _: Option<std::time::Duration> = *f2; let _: Option<crownhead_hub::Clock> = *f3; } } }
    fn from_line(a0: &crownhead_hub::Line) -> Result<crownhead_hub::Level, crownhead_hub::ProtocolError> { <crownhead_hub::Level>::from_line(a0) }
    fn to_line<'this>(a0: &'this crownhead_hub::Level) -> crownhead_hub::Line { a0.to_line() }
    fn is_infinite<'this>(a0: &'this crownhead_hub::Level) -> bool { a0.is_infinite() }
    fn thinking_time<'this>(a0: &'this crownhead_hub::Level) -> Option<std::time::Duration> { a0.thinking_time() }
    fn implements_0(it: crownhead_hub::Level) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }
}
mod crownhead_hub_Line {
    use {crownhead_hub::Line as _};
    fn has_fields(it: crownhead_hub::Line) { match it { crownhead_hub::Line { .. } => { } } }
    const fn LONGEST() -> usize { <crownhead_hub::Line>::LONGEST }
    const fn MOST_FIELDS() -> usize { <crownhead_hub::Line>::MOST_FIELDS }
    fn new(a0: &str) -> crownhead_hub::Line { <crownhead_hub::Line>::new(a0) }
    fn with(a0: crownhead_hub::Line, a1: &str, a2: impl std::fmt::Display) -> crownhead_hub::Line { a0.with(a1, a2) }
    fn flag(a0: crownhead_hub::Line, a1: &str) -> crownhead_hub::Line { a0.flag(a1) }
    fn command<'this>(a0: &'this crownhead_hub::Line) -> &'this str { a0.command() }
    fn get<'this>(a0: &'this crownhead_hub::Line, a1: &str) -> Option<&'this str> { a0.get(a1) }
    fn has<'this>(a0: &'this crownhead_hub::Line, a1: &str) -> bool { a0.has(a1) }
    fn implements_0(it: crownhead_hub::Line) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::str::FromStr<Err = crownhead_hub::ProtocolError> + std::fmt::Display { it }
}
mod crownhead_hub_ProtocolError {
    use {crownhead_hub::ProtocolError as _};
    fn has_fields(it: crownhead_hub::ProtocolError) { match it { crownhead_hub::ProtocolError { .. } => { } } }
    fn implements_0(it: crownhead_hub::ProtocolError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_hub_Server {
    use {crownhead_hub::Server as _};
    fn has_fields(it: crownhead_hub::Server) { match it { crownhead_hub::Server { .. } => { } } }
    fn new(a0: &str, a1: &str, a2: crownhead_hub::Engine) -> crownhead_hub::Server { <crownhead_hub::Server>::new(a0, a1, a2) }
    fn with_id(a0: crownhead_hub::Server, a1: &str, a2: &str) -> crownhead_hub::Server { a0.with_id(a1, a2) }
    fn with_variant(a0: crownhead_hub::Server, a1: crownhead_hub::Engine) -> crownhead_hub::Server { a0.with_variant(a1) }
    fn run(a0: crownhead_hub::Server, a1: impl std::io::Read + Send + 'static, a2: impl std::io::Write) -> std::io::Result<()> { a0.run(a1, a2) }
    fn implements_0(it: crownhead_hub::Server) -> impl Send + Unpin { it }
}
mod crownhead_hub_Thinker {
    use {crownhead_hub::Thinker as _};
    fn implies<G, This>(it: This) -> impl Send where G: crownhead_rules::Game, This: crownhead_hub::Thinker<G> { it }
    fn new_game<'this, G, This>(a0: &'this mut This) where G: crownhead_rules::Game, This: crownhead_hub::Thinker<G> { a0.new_game() }
    fn think<'this, G, This>(a0: &'this mut This, a1: &crownhead_rules::History<G>, a2: &crownhead_hub::Budget) -> Option<crownhead_hub::Thought<G::Move>> where G: crownhead_rules::Game, This: crownhead_hub::Thinker<G> { a0.think(a1, a2) }
    fn is_dyn_compatible<G>(_: &dyn crownhead_hub::Thinker<G>) where G: crownhead_rules::Game {  }
    struct Least<Any>(Any);
    impl<G, Any> crownhead_hub::Thinker<G> for Least<Any> where G: crownhead_rules::Game, Self: Send {
        fn think(self: &mut Self, _: &crownhead_rules::History<G>, _: &crownhead_hub::Budget) -> Option<crownhead_hub::Thought<G::Move>> { panic!() }
    }
    struct Most<Any>(Any);
    impl<G, Any> crownhead_hub::Thinker<G> for Most<Any> where G: crownhead_rules::Game, Self: Send {
        fn new_game(self: &mut Self) { panic!() }
        fn think(self: &mut Self, _: &crownhead_rules::History<G>, _: &crownhead_hub::Budget) -> Option<crownhead_hub::Thought<G::Move>> { panic!() }
    }
}
mod crownhead_hub_Thought {
    use {crownhead_hub::Thought as _};
    fn has_fields<M>(it: crownhead_hub::Thought<M>) { match it { crownhead_hub::Thought { best: ref f0, sequel: ref f1, value: ref f2, proven_plies: ref f3, depth: ref f4, nodes: ref f5, .. } => { let _: M = *f0; let _: Vec<M> = *f1; let _: f32 = *f2; let _: Option<i32> = *f3; let _: u32 = *f4; let _: u64 = *f5; } } }
    fn of<M>(a0: M) -> crownhead_hub::Thought<M> { <crownhead_hub::Thought<M>>::of(a0) }
    fn implements_0<M>(it: crownhead_hub::Thought<M>) -> impl Send where M: Send { it }
    fn implements_1<M>(it: crownhead_hub::Thought<M>) -> impl Sync where M: Sync { it }
    fn implements_2<M>(it: crownhead_hub::Thought<M>) -> impl Unpin where M: Unpin { it }
    fn implements_3<M>(it: crownhead_hub::Thought<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn implements_4<M>(it: crownhead_hub::Thought<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn implements_5<M>(it: crownhead_hub::Thought<M>) -> impl Clone where M: Clone { it }
    fn implements_6<M>(it: crownhead_hub::Thought<M>) -> impl std::fmt::Debug where M: std::fmt::Debug { it }
    fn implements_7<M>(it: crownhead_hub::Thought<M>) -> impl PartialEq where M: PartialEq { it }
}
mod crownhead_hub_Timeouts {
    use {crownhead_hub::Timeouts as _};
    fn has_fields(it: crownhead_hub::Timeouts) { match it { crownhead_hub::Timeouts { start: ref f0, grace: ref f1, untimed: ref f2, .. } => { let _: std::time::Duration = *f0; let _: std::time::Duration = *f1; let _: std::time::Duration = *f2; } } }
    fn implements_0(it: crownhead_hub::Timeouts) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + Default { it }
}
mod crownhead_hub_variant_name {
    use {crownhead_hub::variant_name as _};
    fn variant_name(a0: &str) -> Option<&'static str> { crownhead_hub::variant_name(a0) }
}
mod crownhead_models_Bundled {
    use {crownhead_models::Bundled as _, crownhead::models::Bundled as _};
    fn is_one_type(a0: crownhead::models::Bundled) -> [crownhead_models::Bundled; 1] { [a0] }
    fn has_fields(it: crownhead_models::Bundled) { match it { crownhead_models::Bundled { .. } => { } } }
    fn game_name(a0: crownhead_models::Bundled) -> &'static str { a0.game_name() }
    fn model(a0: crownhead_models::Bundled) -> Result<crownhead_net::Model, crownhead_net::ModelError> { a0.model() }
    fn implements_0(it: crownhead_models::Bundled) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }
}
mod crownhead_models_all {
    use {crownhead_models::all as _, crownhead::models::all as _};
    fn all() -> impl Iterator<Item = crownhead_models::Bundled> { crownhead_models::all() }
}
mod crownhead_models_find {
    use {crownhead_models::find as _, crownhead::models::find as _};
    fn find(a0: &crownhead_rules::AnyGame) -> Option<crownhead_models::Bundled> { crownhead_models::find(a0) }
}
mod crownhead_net_Encoding {
    use {crownhead_net::Encoding as _, crownhead::Encoding as _, crownhead::net::Encoding as _};
    fn implies<This>(it: This) -> impl crownhead_rules::Game + crownhead::Encoding + crownhead::net::Encoding where This: crownhead_net::Encoding { it }
    fn layout<'this, This>(a0: &'this This) -> crownhead_net::Layout where This: crownhead_net::Encoding { a0.layout() }
    fn inputs<'this, This>(a0: &'this This, a1: &This::Position, a2: &mut crownhead_net::Inputs) where This: crownhead_net::Encoding { a0.inputs(a1, a2) }
    fn policy_rows<'this, This>(a0: &'this This, a1: &This::Position, a2: This::Move, a3: impl FnMut(usize)) where This: crownhead_net::Encoding { a0.policy_rows(a1, a2, a3) }
    fn symmetries<'this, This>(a0: &'this This) -> Vec<crownhead_net::Symmetry> where This: crownhead_net::Encoding { a0.symmetries() }
    fn planes<'this, This>(a0: &'this This) -> Option<crownhead_net::Planes> where This: crownhead_net::Encoding { a0.planes() }
    fn pattern_planes<'this, This>(a0: &'this This) -> [usize; 2] where This: crownhead_net::Encoding { a0.pattern_planes() }
    fn later_inputs<'this, This>(a0: &'this This) -> &'this [&'this dyn crownhead_net::LaterInputs<This>] where This: crownhead_net::Encoding { a0.later_inputs() }
    fn implements_0(it: crownhead_rules::booklet::FoxAndGeese) -> impl crownhead_net::Encoding { it }
    fn implements_1(it: crownhead_rules::booklet::Pyramids) -> impl crownhead_net::Encoding { it }
    fn implements_2(it: crownhead_rules::booklet::InARow) -> impl crownhead_net::Encoding { it }
    fn implements_3<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl crownhead_net::Encoding where B: crownhead_rules::Bitboard { it }
    struct Least<Any>(Any);
    impl<Any> crownhead_net::Encoding for Least<Any> where Self: crownhead_rules::Game {
        fn layout(self: &Self) -> crownhead_net::Layout { panic!() }
        fn inputs(self: &Self, _: &Self::Position, _: &mut crownhead_net::Inputs) { panic!() }
        fn policy_rows(self: &Self, _: &Self::Position, _: Self::Move, _: impl FnMut(usize)) { panic!() }
    }
    struct Most<Any>(Any);
    impl<Any> crownhead_net::Encoding for Most<Any> where Self: crownhead_rules::Game {
        fn layout(self: &Self) -> crownhead_net::Layout { panic!() }
        fn inputs(self: &Self, _: &Self::Position, _: &mut crownhead_net::Inputs) { panic!() }
        fn policy_rows(self: &Self, _: &Self::Position, _: Self::Move, _: impl FnMut(usize)) { panic!() }
        fn symmetries(self: &Self) -> Vec<crownhead_net::Symmetry> { panic!() }
        fn planes(self: &Self) -> Option<crownhead_net::Planes> { panic!() }
        fn pattern_planes(self: &Self) -> [usize; 2] { panic!() }
        fn later_inputs(self: &Self) -> &[&dyn crownhead_net::LaterInputs<Self>] { panic!() }
    }
}
mod crownhead_net_Inference {
    use {crownhead_net::Inference as _, crownhead::net::Inference as _};
    fn is_one_type(a0: crownhead::net::Inference) -> [crownhead_net::Inference; 1] { [a0] }
    fn has_fields(it: crownhead_net::Inference) { match it { crownhead_net::Inference { .. } => { } } }
    fn new(a0: std::sync::Arc<crownhead_net::Network>) -> crownhead_net::Inference { <crownhead_net::Inference>::new(a0) }
    fn value<'this, G>(a0: &'this mut crownhead_net::Inference, a1: &G, a2: &G::Position) -> crownhead_net::Wdl where G: crownhead_net::Encoding { a0.value::<G>(a1, a2) }
    fn policy<'this, G>(a0: &'this mut crownhead_net::Inference, a1: &G, a2: &G::Position, a3: &[G::Move], a4: &mut [f32]) where G: crownhead_net::Encoding { a0.policy::<G>(a1, a2, a3, a4) }
    fn evaluate<'this, G>(a0: &'this mut crownhead_net::Inference, a1: &G, a2: &G::Position, a3: &[G::Move], a4: &mut [f32]) -> crownhead_net::Wdl where G: crownhead_net::Encoding { a0.evaluate::<G>(a1, a2, a3, a4) }
    fn is_slow<'this>(a0: &'this crownhead_net::Inference) -> bool { a0.is_slow() }
    fn evaluations<'this>(a0: &'this crownhead_net::Inference) -> u64 { a0.evaluations() }
    fn implements_0(it: crownhead_net::Inference) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_net_InputVersion {
    use {crownhead_net::InputVersion as _, crownhead::net::InputVersion as _};
    fn is_one_type(a0: crownhead::net::InputVersion) -> [crownhead_net::InputVersion; 1] { [a0] }
    fn has_fields(it: crownhead_net::InputVersion) { match it { crownhead_net::InputVersion { .. } => { } } }
    const fn FIRST() -> crownhead_net::InputVersion { <crownhead_net::InputVersion>::FIRST }
    fn new(a0: u32) -> Option<crownhead_net::InputVersion> { <crownhead_net::InputVersion>::new(a0) }
    fn number(a0: crownhead_net::InputVersion) -> u32 { a0.number() }
    fn all<G>(a0: &G) -> impl Iterator<Item = crownhead_net::InputVersion> + use<G> where G: crownhead_net::Encoding { <crownhead_net::InputVersion>::all::<G>(a0) }
    fn newest<G>(a0: &G) -> crownhead_net::InputVersion where G: crownhead_net::Encoding { <crownhead_net::InputVersion>::newest::<G>(a0) }
    fn layout<G>(a0: crownhead_net::InputVersion, a1: &G) -> Result<crownhead_net::Layout, crownhead_net::ModelError> where G: crownhead_net::Encoding { a0.layout::<G>(a1) }
    fn symmetries<G>(a0: crownhead_net::InputVersion, a1: &G) -> Vec<crownhead_net::Symmetry> where G: crownhead_net::Encoding { a0.symmetries::<G>(a1) }
    fn planes<G>(a0: crownhead_net::InputVersion, a1: &G) -> Option<crownhead_net::Planes> where G: crownhead_net::Encoding { a0.planes::<G>(a1) }
    fn implements_0(it: crownhead_net::InputVersion) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + Default + std::fmt::Display { it }
}
mod crownhead_net_Inputs {
    use {crownhead_net::Inputs as _, crownhead::Inputs as _, crownhead::net::Inputs as _};
    fn is_one_type(a0: crownhead::Inputs, a1: crownhead::net::Inputs) -> [crownhead_net::Inputs; 2] { [a0, a1] }
    fn has_fields(it: crownhead_net::Inputs) { match it { crownhead_net::Inputs { .. } => { } } }
    fn new(a0: crownhead_net::Layout) -> crownhead_net::Inputs { <crownhead_net::Inputs>::new(a0) }
    fn set<'this>(a0: &'this mut crownhead_net::Inputs, a1: usize) { a0.set(a1) }
    fn set_plane<'this>(a0: &'this mut crownhead_net::Inputs, a1: usize, a2: impl crownhead_rules::Bitboard) { a0.set_plane(a1, a2) }
    fn active<'this>(a0: &'this crownhead_net::Inputs) -> impl Iterator<Item = usize> + 'this { a0.active() }
    fn words<'this>(a0: &'this crownhead_net::Inputs) -> &'this [u64] { a0.words() }
    fn encode<'this, G>(a0: &'this mut crownhead_net::Inputs, a1: &G, a2: &G::Position) where G: crownhead_net::Encoding { a0.encode::<G>(a1, a2) }
    fn implements_0(it: crownhead_net::Inputs) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}
mod crownhead_net_LaterInputs {
    use {crownhead_net::LaterInputs as _, crownhead::LaterInputs as _, crownhead::net::LaterInputs as _};
    fn implies<G, This>(it: This) -> impl crownhead::LaterInputs<G> + crownhead::net::LaterInputs<G> where G: crownhead_rules::Game, This: crownhead_net::LaterInputs<G> { it }
    fn layout<'this, G, This>(a0: &'this This, a1: &G) -> crownhead_net::Layout where G: crownhead_rules::Game, This: crownhead_net::LaterInputs<G> { a0.layout(a1) }
    fn inputs<'this, G, This>(a0: &'this This, a1: &G, a2: &G::Position, a3: &mut crownhead_net::Inputs) where G: crownhead_rules::Game, This: crownhead_net::LaterInputs<G> { a0.inputs(a1, a2, a3) }
    fn symmetries<'this, G, This>(a0: &'this This, a1: &G) -> Vec<crownhead_net::Symmetry> where G: crownhead_rules::Game, This: crownhead_net::LaterInputs<G> { a0.symmetries(a1) }
    fn planes<'this, G, This>(a0: &'this This, a1: &G) -> Option<crownhead_net::Planes> where G: crownhead_rules::Game, This: crownhead_net::LaterInputs<G> { a0.planes(a1) }
    fn is_dyn_compatible<G>(_: &dyn crownhead_net::LaterInputs<G>) where G: crownhead_rules::Game {  }
    struct Least<Any>(Any);
    impl<G, Any> crownhead_net::LaterInputs<G> for Least<Any> where G: crownhead_rules::Game {
        fn layout(self: &Self, _: &G) -> crownhead_net::Layout { panic!() }
        fn inputs(self: &Self, _: &G, _: &G::Position, _: &mut crownhead_net::Inputs) { panic!() }
    }
    struct Most<Any>(Any);
    impl<G, Any> crownhead_net::LaterInputs<G> for Most<Any> where G: crownhead_rules::Game {
        fn layout(self: &Self, _: &G) -> crownhead_net::Layout { panic!() }
        fn inputs(self: &Self, _: &G, _: &G::Position, _: &mut crownhead_net::Inputs) { panic!() }
        fn symmetries(self: &Self, _: &G) -> Vec<crownhead_net::Symmetry> { panic!() }
        fn planes(self: &Self, _: &G) -> Option<crownhead_net::Planes> { panic!() }
    }
}
mod crownhead_net_Layer {
    use {crownhead_net::Layer as _, crownhead::net::Layer as _};
    fn is_one_type(a0: crownhead::net::Layer) -> [crownhead_net::Layer; 1] { [a0] }
    fn has_fields(it: crownhead_net::Layer) { match it { crownhead_net::Layer { name: ref f0, size: ref f1, .. } => { let _: String = *f0; let _: [usize; 2] = *f1; } } }
    fn implements_0(it: crownhead_net::Layer) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }
}
mod crownhead_net_Layout {
    use {crownhead_net::Layout as _, crownhead::Layout as _, crownhead::net::Layout as _};
    fn is_one_type(a0: crownhead::Layout, a1: crownhead::net::Layout) -> [crownhead_net::Layout; 2] { [a0, a1] }
    fn has_fields(it: crownhead_net::Layout) { match it { crownhead_net::Layout { inputs: ref f0, most_active: ref f1, policy_rows: ref f2, version: ref f3, .. } => { let _: usize = *f0; let _: usize = *f1; let _: usize = *f2; let _: crownhead_net::InputVersion = *f3; } } }
    const fn LARGEST() -> usize { <crownhead_net::Layout>::LARGEST }
    fn new(a0: usize, a1: usize, a2: usize) -> crownhead_net::Layout { <crownhead_net::Layout>::new(a0, a1, a2) }
    fn implements_0(it: crownhead_net::Layout) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_net::Layout) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_net_Model {
    use {crownhead_net::Model as _, crownhead::Model as _, crownhead::net::Model as _};
    fn is_one_type(a0: crownhead::Model, a1: crownhead::net::Model) -> [crownhead_net::Model; 2] { [a0, a1] }
    fn has_fields(it: crownhead_net::Model) { match it { crownhead_net::Model { .. } => { } } }
    fn load(a0: impl AsRef<std::path::Path>) -> Result<crownhead_net::Model, crownhead_net::ModelError> { <crownhead_net::Model>::load(a0) }
    fn from_bytes(a0: &[u8]) -> Result<crownhead_net::Model, crownhead_net::ModelError> { <crownhead_net::Model>::from_bytes(a0) }
    fn to_bytes<'this>(a0: &'this crownhead_net::Model) -> Vec<u8> { a0.to_bytes() }
    fn to_small_bytes<'this>(a0: &'this crownhead_net::Model) -> Vec<u8> { a0.to_small_bytes() }
    const fn FILE_NAME() -> &'static str { <crownhead_net::Model>::FILE_NAME }
    fn new<G>(a0: &G, a1: crownhead_net::Weights, a2: crownhead_net::Provenance) -> crownhead_net::Model where G: crownhead_net::Encoding { <crownhead_net::Model>::new::<G>(a0, a1, a2) }
    fn untrained<G>(a0: &G, a1: impl Into<crownhead_net::Shape>, a2: u64) -> crownhead_net::Model where G: crownhead_net::Encoding { <crownhead_net::Model>::untrained::<G>(a0, a1, a2) }
    fn game_name<'this>(a0: &'this crownhead_net::Model) -> &'this str { a0.game_name() }
    fn game<'this>(a0: &'this crownhead_net::Model) -> Result<crownhead_rules::AnyGame, crownhead_net::ModelError> { a0.game() }
    fn weights<'this>(a0: &'this crownhead_net::Model) -> &'this crownhead_net::Weights { a0.weights() }
    fn provenance<'this>(a0: &'this crownhead_net::Model) -> &'this crownhead_net::Provenance { a0.provenance() }
    fn check_game<'this, G>(a0: &'this crownhead_net::Model, a1: &G) -> Result<(), crownhead_net::ModelError> where G: crownhead_net::Encoding { a0.check_game::<G>(a1) }
    fn implements_0(it: crownhead_net::Model) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }
}
mod crownhead_net_ModelError {
    use {crownhead_net::ModelError as _, crownhead::ModelError as _, crownhead::net::ModelError as _};
    fn is_one_type(a0: crownhead::ModelError, a1: crownhead::net::ModelError) -> [crownhead_net::ModelError; 2] { [a0, a1] }
    fn has_variants(it: crownhead_net::ModelError) { match it { crownhead_net::ModelError::File { path: ref f0, reason: ref f1, .. } => { let _: std::path::PathBuf = *f0; let _: String = *f1; } crownhead_net::ModelError::Unfit(ref f0) => { let _: String = *f0; } _ => {} } }
    fn implements_0(it: crownhead_net::ModelError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug + std::error::Error + std::fmt::Display { it }
}
mod crownhead_net_Network {
    use {crownhead_net::Network as _, crownhead::Network as _, crownhead::net::Network as _};
    fn is_one_type(a0: crownhead::Network, a1: crownhead::net::Network) -> [crownhead_net::Network; 2] { [a0, a1] }
    fn has_fields(it: crownhead_net::Network) { match it { crownhead_net::Network { .. } => { } } }
    fn new<G>(a0: &crownhead_net::Model, a1: &G) -> Result<crownhead_net::Network, crownhead_net::ModelError> where G: crownhead_net::Encoding { <crownhead_net::Network>::new::<G>(a0, a1) }
    fn from_weights(a0: &crownhead_net::Weights) -> Result<crownhead_net::Network, crownhead_net::ModelError> { <crownhead_net::Network>::from_weights(a0) }
    fn with_simd(a0: crownhead_net::Network, a1: crownhead_net::Simd) -> crownhead_net::Network { a0.with_simd(a1) }
    fn implements_0(it: crownhead_net::Network) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_net_Patterns {
    use {crownhead_net::Patterns as _, crownhead::net::Patterns as _};
    fn is_one_type(a0: crownhead::net::Patterns) -> [crownhead_net::Patterns; 1] { [a0] }
    fn has_fields(it: crownhead_net::Patterns) { match it { crownhead_net::Patterns { widths: ref f0, .. } => { let _: crownhead_net::Widths = *f0; } } }
    const fn MOST_SQUARES() -> usize { <crownhead_net::Patterns>::MOST_SQUARES }
    fn new(a0: crownhead_net::Widths, a1: &crownhead_net::Planes, a2: [usize; 2], a3: usize) -> Option<crownhead_net::Patterns> { <crownhead_net::Patterns>::new(a0, a1, a2, a3) }
    fn implements_0(it: crownhead_net::Patterns) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_net::Patterns) -> impl serde::de::Deserialize<'de> { it }
    fn implements_2(it: crownhead_net::Shape) -> impl From<crownhead_net::Patterns> { it }
}
mod crownhead_net_Planes {
    use {crownhead_net::Planes as _, crownhead::Planes as _, crownhead::net::Planes as _};
    fn is_one_type(a0: crownhead::Planes, a1: crownhead::net::Planes) -> [crownhead_net::Planes; 2] { [a0, a1] }
    fn has_fields(it: crownhead_net::Planes) { match it { crownhead_net::Planes { .. } => { } } }
    fn new(a0: usize, a1: impl IntoIterator<Item = crownhead_rules::Square>) -> crownhead_net::Planes { <crownhead_net::Planes>::new(a0, a1) }
    fn count<'this>(a0: &'this crownhead_net::Planes) -> usize { a0.count() }
    fn squares<'this>(a0: &'this crownhead_net::Planes) -> usize { a0.squares() }
    fn implements_0(it: crownhead_net::Planes) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_net::Planes) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_net_Provenance {
    use {crownhead_net::Provenance as _, crownhead::net::Provenance as _};
    fn is_one_type(a0: crownhead::net::Provenance) -> [crownhead_net::Provenance; 1] { [a0] }
    fn has_fields(it: crownhead_net::Provenance) { match it { crownhead_net::Provenance { seed: ref f0, round: ref f1, games: ref f2, seconds: ref f3, .. } => { let _: u64 = *f0; let _: u64 = *f1; let _: u64 = *f2; let _: Option<f64> = *f3; } } }
    fn implements_0(it: crownhead_net::Provenance) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_net::Provenance) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_net_Shape {
    use {crownhead_net::Shape as _, crownhead::net::Shape as _};
    fn is_one_type(a0: crownhead::net::Shape) -> [crownhead_net::Shape; 1] { [a0] }
    fn has_variants(it: crownhead_net::Shape) { match it { crownhead_net::Shape::Sparse(ref f0) => { let _: crownhead_net::Widths = *f0; } crownhead_net::Shape::Resnet(ref f0) => { let _: crownhead_net::Tower = *f0; } crownhead_net::Shape::Patterns(ref f0) => { let _: crownhead_net::Patterns = *f0; } _ => {} } }
    fn layers<'this>(a0: &'this crownhead_net::Shape, a1: crownhead_net::Layout) -> Vec<crownhead_net::Layer> { a0.layers(a1) }
    fn parameters<'this>(a0: &'this crownhead_net::Shape, a1: crownhead_net::Layout) -> usize { a0.parameters(a1) }
    fn check<'this>(a0: &'this crownhead_net::Shape, a1: crownhead_net::Layout) -> Result<(), String> { a0.check(a1) }
    fn implements_0(it: crownhead_net::Shape) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize + From<crownhead_net::Widths> + From<crownhead_net::Tower> + From<crownhead_net::Patterns> { it }
    fn implements_1<'de>(it: crownhead_net::Shape) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_net_Simd {
    use {crownhead_net::Simd as _, crownhead::net::Simd as _};
    fn is_one_type(a0: crownhead::net::Simd) -> [crownhead_net::Simd; 1] { [a0] }
    fn has_fields(it: crownhead_net::Simd) { match it { crownhead_net::Simd { .. } => { } } }
    fn available() -> Vec<crownhead_net::Simd> { <crownhead_net::Simd>::available() }
    fn best() -> crownhead_net::Simd { <crownhead_net::Simd>::best() }
    fn implements_0(it: crownhead_net::Simd) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display { it }
}
mod crownhead_net_Symmetry {
    use {crownhead_net::Symmetry as _, crownhead::Symmetry as _, crownhead::net::Symmetry as _};
    fn is_one_type(a0: crownhead::Symmetry, a1: crownhead::net::Symmetry) -> [crownhead_net::Symmetry; 2] { [a0, a1] }
    fn has_fields(it: crownhead_net::Symmetry) { match it { crownhead_net::Symmetry { inputs: ref f0, policy_rows: ref f1, .. } => { let _: Vec<usize> = *f0; let _: Vec<usize> = *f1; } } }
    fn new(a0: crownhead_net::Layout, a1: impl Fn(usize) -> usize, a2: impl Fn(usize) -> usize) -> crownhead_net::Symmetry { <crownhead_net::Symmetry>::new(a0, a1, a2) }
    fn implements_0(it: crownhead_net::Symmetry) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_net_Tower {
    use {crownhead_net::Tower as _, crownhead::net::Tower as _};
    fn is_one_type(a0: crownhead::net::Tower) -> [crownhead_net::Tower; 1] { [a0] }
    fn has_fields(it: crownhead_net::Tower) { match it { crownhead_net::Tower { blocks: ref f0, channels: ref f1, head: ref f2, planes: ref f3, .. } => { let _: usize = *f0; let _: usize = *f1; let _: usize = *f2; let _: crownhead_net::Planes = *f3; } } }
    fn new(a0: crownhead_net::Planes, a1: usize, a2: usize, a3: usize) -> crownhead_net::Tower { <crownhead_net::Tower>::new(a0, a1, a2, a3) }
    fn check<'this>(a0: &'this crownhead_net::Tower) -> Result<(), (&'static str, String)> { a0.check() }
    fn implements_0(it: crownhead_net::Tower) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_net::Tower) -> impl serde::de::Deserialize<'de> { it }
    fn implements_2(it: crownhead_net::Shape) -> impl From<crownhead_net::Tower> { it }
}
mod crownhead_net_Wdl {
    use {crownhead_net::Wdl as _, crownhead::Wdl as _, crownhead::net::Wdl as _};
    fn is_one_type(a0: crownhead::Wdl, a1: crownhead::net::Wdl) -> [crownhead_net::Wdl; 2] { [a0, a1] }
    fn has_fields(it: crownhead_net::Wdl) { match it { crownhead_net::Wdl { win: ref f0, draw: ref f1, loss: ref f2 } => { let _: f32 = *f0; let _: f32 = *f1; let _: f32 = *f2; } } }
    const fn WIN() -> crownhead_net::Wdl { <crownhead_net::Wdl>::WIN }
    const fn DRAW() -> crownhead_net::Wdl { <crownhead_net::Wdl>::DRAW }
    const fn LOSS() -> crownhead_net::Wdl { <crownhead_net::Wdl>::LOSS }
    fn of(a0: crownhead_rules::Outcome, a1: crownhead_rules::Side) -> crownhead_net::Wdl { <crownhead_net::Wdl>::of(a0, a1) }
    fn decided(a0: f32, a1: f32) -> crownhead_net::Wdl { <crownhead_net::Wdl>::decided(a0, a1) }
    fn value(a0: crownhead_net::Wdl) -> f32 { a0.value() }
    fn flipped(a0: crownhead_net::Wdl) -> crownhead_net::Wdl { a0.flipped() }
    fn a_ply_earlier(a0: crownhead_net::Wdl, a1: f32) -> crownhead_net::Wdl { a0.a_ply_earlier(a1) }
    fn towards(a0: crownhead_net::Wdl, a1: crownhead_net::Wdl, a2: f32) -> crownhead_net::Wdl { a0.towards(a1, a2) }
    fn to_array(a0: crownhead_net::Wdl) -> [f32; 3] { a0.to_array() }
    fn implements_0(it: crownhead_net::Wdl) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_net::Wdl) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_net_Weights {
    use {crownhead_net::Weights as _, crownhead::net::Weights as _};
    fn is_one_type(a0: crownhead::net::Weights) -> [crownhead_net::Weights; 1] { [a0] }
    fn has_fields(it: crownhead_net::Weights) { match it { crownhead_net::Weights { layout: ref f0, shape: ref f1, layers: ref f2, .. } => { let _: crownhead_net::Layout = *f0; let _: crownhead_net::Shape = *f1; let _: Vec<Vec<f32>> = *f2; } } }
    fn new(a0: crownhead_net::Layout, a1: crownhead_net::Shape, a2: Vec<Vec<f32>>) -> crownhead_net::Weights { <crownhead_net::Weights>::new(a0, a1, a2) }
    fn random(a0: crownhead_net::Layout, a1: impl Into<crownhead_net::Shape>, a2: u64) -> crownhead_net::Weights { <crownhead_net::Weights>::random(a0, a1, a2) }
    fn check<'this>(a0: &'this crownhead_net::Weights) -> Result<(), String> { a0.check() }
    fn implements_0(it: crownhead_net::Weights) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_net::Weights) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_net_Widths {
    use {crownhead_net::Widths as _, crownhead::net::Widths as _};
    fn is_one_type(a0: crownhead::net::Widths) -> [crownhead_net::Widths; 1] { [a0] }
    fn has_fields(it: crownhead_net::Widths) { match it { crownhead_net::Widths { hidden: ref f0, head: ref f1, policy: ref f2, .. } => { let _: usize = *f0; let _: usize = *f1; let _: usize = *f2; } } }
    fn check<'this>(a0: &'this crownhead_net::Widths) -> Result<(), (&'static str, String)> { a0.check() }
    fn implements_0(it: crownhead_net::Widths) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize + Default { it }
    fn implements_1<'de>(it: crownhead_net::Widths) -> impl serde::de::Deserialize<'de> { it }
    fn implements_2(it: crownhead_net::Shape) -> impl From<crownhead_net::Widths> { it }
}
mod crownhead_net_conformance {
    use {crownhead_net::conformance as _, crownhead::net::conformance as _};
}
mod crownhead_net_conformance_check {
    use {crownhead_net::conformance::check as _, crownhead::net::conformance::check as _};
    fn check<G>(a0: &G, a1: usize, a2: u64) -> Result<(), crownhead_rules::conformance::Violation> where G: crownhead_net::Encoding { crownhead_net::conformance::check::<G>(a0, a1, a2) }
}
mod crownhead_net_math {
    use {crownhead_net::math as _, crownhead::net::math as _};
}
mod crownhead_net_math_softmax {
    use {crownhead_net::math::softmax as _, crownhead::net::math::softmax as _};
    fn softmax(a0: &mut [f32]) { crownhead_net::math::softmax(a0) }
}
mod crownhead_pdn_Checker {
    use {crownhead_pdn::Checker as _, crownhead::pdn::Checker as _};
    fn is_one_type(a0: crownhead::pdn::Checker) -> [crownhead_pdn::Checker; 1] { [a0] }
    fn has_fields(it: crownhead_pdn::Checker) { match it { crownhead_pdn::Checker { .. } => { } } }
    fn of(a0: crownhead_rules::AnyGame) -> crownhead_pdn::Checker { <crownhead_pdn::Checker>::of(a0) }
    fn detecting() -> crownhead_pdn::Checker { <crownhead_pdn::Checker>::detecting() }
    fn check<'this>(a0: &'this mut crownhead_pdn::Checker, a1: &crownhead_pdn::Transcript) -> Result<crownhead_pdn::Legal<'this>, crownhead_pdn::Fault> { a0.check(a1) }
    fn fit<'this>(a0: &'this crownhead_pdn::Checker) -> Option<crownhead_pdn::Fit<'this>> { a0.fit() }
    fn implements_0(it: crownhead_pdn::Checker) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_pdn_Fault {
    use {crownhead_pdn::Fault as _, crownhead::pdn::Fault as _};
    fn is_one_type(a0: crownhead::pdn::Fault) -> [crownhead_pdn::Fault; 1] { [a0] }
    fn has_fields(it: crownhead_pdn::Fault) { match it { crownhead_pdn::Fault { game: ref f0, line: ref f1, message: ref f2, .. } => { let _: u64 = *f0; let _: u64 = *f1; let _: String = *f2; } } }
    fn implements_0(it: crownhead_pdn::Fault) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
    fn implements_1(it: crownhead_pdn::ReadError) -> impl From<crownhead_pdn::Fault> { it }
}
mod crownhead_pdn_Fit {
    use {crownhead_pdn::Fit as _, crownhead::pdn::Fit as _};
    fn is_one_type<'a>(a0: crownhead::pdn::Fit<'a>) -> [crownhead_pdn::Fit<'a>; 1] { [a0] }
    fn has_variants<'a>(it: crownhead_pdn::Fit<'a>) { match it { crownhead_pdn::Fit::All(ref f0) => { let _: Vec<&'a str> = *f0; } crownhead_pdn::Fit::Mixed(ref f0) => { let _: Vec<(&'a str, u64)> = *f0; } } }
    fn implements_0<'a>(it: crownhead_pdn::Fit<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
    fn implements_1(it: crownhead_pdn::Fit<'_>) -> impl std::fmt::Display { it }
}
mod crownhead_pdn_Legal {
    use {crownhead_pdn::Legal as _, crownhead::pdn::Legal as _};
    fn is_one_type<'a>(a0: crownhead::pdn::Legal<'a>) -> [crownhead_pdn::Legal<'a>; 1] { [a0] }
    fn has_fields<'a>(it: crownhead_pdn::Legal<'a>) { match it { crownhead_pdn::Legal { game: ref f0, warning: ref f1, .. } => { let _: &'a crownhead_rules::AnyGame = *f0; let _: Option<crownhead_pdn::Fault> = *f1; } } }
    fn implements_0<'a>(it: crownhead_pdn::Legal<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_pdn_Mark {
    use {crownhead_pdn::Mark as _, crownhead::pdn::Mark as _};
    fn is_one_type(a0: crownhead::pdn::Mark) -> [crownhead_pdn::Mark; 1] { [a0] }
    fn has_variants(it: crownhead_pdn::Mark) { match it { crownhead_pdn::Mark::Brilliant => {} crownhead_pdn::Mark::Good => {} crownhead_pdn::Mark::Interesting => {} crownhead_pdn::Mark::Dubious => {} crownhead_pdn::Mark::Mistake => {} crownhead_pdn::Mark::Blunder => {} _ => {} } }
    fn symbol(a0: crownhead_pdn::Mark) -> &'static str { a0.symbol() }
    fn implements_0(it: crownhead_pdn::Mark) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_pdn_Note {
    use {crownhead_pdn::Note as _, crownhead::pdn::Note as _};
    fn is_one_type<M>(a0: crownhead::pdn::Note<M>) -> [crownhead_pdn::Note<M>; 1] { [a0] }
    fn has_fields<M>(it: crownhead_pdn::Note<M>) { match it { crownhead_pdn::Note { mark: ref f0, comment: ref f1, variation: ref f2, .. } => { let _: Option<crownhead_pdn::Mark> = *f0; let _: Option<String> = *f1; let _: Vec<M> = *f2; } } }
    fn implements_0<M>(it: crownhead_pdn::Note<M>) -> impl Send where M: Send { it }
    fn implements_1<M>(it: crownhead_pdn::Note<M>) -> impl Sync where M: Sync { it }
    fn implements_2<M>(it: crownhead_pdn::Note<M>) -> impl Unpin where M: Unpin { it }
    fn implements_3<M>(it: crownhead_pdn::Note<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn implements_4<M>(it: crownhead_pdn::Note<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn implements_5<M>(it: crownhead_pdn::Note<M>) -> impl Clone where M: Clone { it }
    fn implements_6<M>(it: crownhead_pdn::Note<M>) -> impl std::fmt::Debug where M: std::fmt::Debug { it }
    fn implements_7<M>(it: crownhead_pdn::Note<M>) -> impl PartialEq where M: PartialEq { it }
    fn implements_8<M>(it: crownhead_pdn::Note<M>) -> impl Eq where M: Eq { it }
    fn implements_9<M>(it: crownhead_pdn::Note<M>) -> impl Default { it }
}
mod crownhead_pdn_ReadError {
    use {crownhead_pdn::ReadError as _, crownhead::pdn::ReadError as _};
    fn is_one_type(a0: crownhead::pdn::ReadError) -> [crownhead_pdn::ReadError; 1] { [a0] }
    fn has_variants(it: crownhead_pdn::ReadError) { match it { crownhead_pdn::ReadError::Fault(ref f0) => { let _: crownhead_pdn::Fault = *f0; } crownhead_pdn::ReadError::Io(ref f0) => { let _: std::io::Error = *f0; } } }
    fn implements_0(it: crownhead_pdn::ReadError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + From<crownhead_pdn::Fault> + From<std::io::Error> { it }
}
mod crownhead_pdn_Reader {
    use {crownhead_pdn::Reader as _, crownhead::pdn::Reader as _};
    fn is_one_type<R>(a0: crownhead::pdn::Reader<R>) -> [crownhead_pdn::Reader<R>; 1] { [a0] }
    fn has_fields<R>(it: crownhead_pdn::Reader<R>) { match it { crownhead_pdn::Reader { .. } => { } } }
    fn open(a0: impl AsRef<std::path::Path>) -> std::io::Result<crownhead_pdn::Reader<std::fs::File>> { <crownhead_pdn::Reader<std::fs::File>>::open(a0) }
    fn new<R>(a0: R) -> crownhead_pdn::Reader<R> where R: std::io::Read { <crownhead_pdn::Reader<R>>::new(a0) }
    fn records<R, G>(a0: crownhead_pdn::Reader<R>, a1: &G) -> impl Iterator<Item = Result<crownhead_pdn::Record<G>, crownhead_pdn::ReadError>> where R: std::io::Read, G: crownhead_rules::Game { a0.records::<G>(a1) }
    fn implements_0<R>(it: crownhead_pdn::Reader<R>) -> impl Send where R: Send { it }
    fn implements_1<R>(it: crownhead_pdn::Reader<R>) -> impl Sync where R: Sync { it }
    fn implements_2<R>(it: crownhead_pdn::Reader<R>) -> impl Unpin where R: Unpin { it }
    fn implements_3<R>(it: crownhead_pdn::Reader<R>) -> impl Iterator<Item = Result<crownhead_pdn::Transcript, crownhead_pdn::ReadError>> where R: std::io::Read { it }
}
mod crownhead_pdn_Record {
    use {crownhead_pdn::Record as _, crownhead::pdn::Record as _};
    fn is_one_type<G>(a0: crownhead::pdn::Record<G>) -> [crownhead_pdn::Record<G>; 1] where G: crownhead_rules::Game { [a0] }
    fn has_fields<G>(it: crownhead_pdn::Record<G>) where G: crownhead_rules::Game { match it { crownhead_pdn::Record { tags: ref f0, history: ref f1, result: ref f2, comment: ref f3, notes: ref f4, .. } => { let _: crownhead_pdn::Tags = *f0; let _: crownhead_rules::History<G> = *f1; let _: Option<crownhead_rules::Outcome> = *f2; let _: Option<String> = *f3; let _: std::collections::BTreeMap<usize, crownhead_pdn::Note<G::Move>> = *f4; } } }
    fn new<G>(a0: &G, a1: crownhead_rules::History<G>) -> crownhead_pdn::Record<G> where G: crownhead_rules::Game { <crownhead_pdn::Record<G>>::new(a0, a1) }
    fn with_tag<G>(a0: crownhead_pdn::Record<G>, a1: &str, a2: impl std::string::ToString) -> crownhead_pdn::Record<G> where G: crownhead_rules::Game { a0.with_tag(a1, a2) }
    fn note<'this, G>(a0: &'this mut crownhead_pdn::Record<G>, a1: usize) -> &'this mut crownhead_pdn::Note<G::Move> where G: crownhead_rules::Game { a0.note(a1) }
    fn to_pdn<'this, G>(a0: &'this crownhead_pdn::Record<G>, a1: &G) -> String where G: crownhead_rules::Game { a0.to_pdn(a1) }
    fn implements_0<G>(it: crownhead_pdn::Record<G>) -> impl Send + Sync where G: crownhead_rules::Game { it }
    fn implements_1<G>(it: crownhead_pdn::Record<G>) -> impl Unpin where <G as crownhead_rules::Game>::Position: Unpin, <G as crownhead_rules::Game>::Move: Unpin, G: crownhead_rules::Game { it }
    fn implements_2<G>(it: crownhead_pdn::Record<G>) -> impl std::panic::UnwindSafe where <G as crownhead_rules::Game>::Position: std::panic::UnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::UnwindSafe + std::panic::RefUnwindSafe, G: crownhead_rules::Game { it }
    fn implements_3<G>(it: crownhead_pdn::Record<G>) -> impl std::panic::RefUnwindSafe where <G as crownhead_rules::Game>::Position: std::panic::RefUnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::RefUnwindSafe, G: crownhead_rules::Game { it }
    fn implements_4<G>(it: crownhead_pdn::Record<G>) -> impl Clone where G: Clone + crownhead_rules::Game, G::Move: Clone { it }
    fn implements_5<G>(it: crownhead_pdn::Record<G>) -> impl std::fmt::Debug where G: std::fmt::Debug + crownhead_rules::Game, G::Move: std::fmt::Debug { it }
}
mod crownhead_pdn_Tags {
    use {crownhead_pdn::Tags as _, crownhead::pdn::Tags as _};
    fn is_one_type(a0: crownhead::pdn::Tags) -> [crownhead_pdn::Tags; 1] { [a0] }
    fn has_fields(it: crownhead_pdn::Tags) { match it { crownhead_pdn::Tags { .. } => { } } }
    fn get<'this>(a0: &'this crownhead_pdn::Tags, a1: &str) -> Option<&'this str> { a0.get(a1) }
    fn set<'this>(a0: &'this mut crownhead_pdn::Tags, a1: &str, a2: impl std::string::ToString) { a0.set(a1, a2) }
    fn remove<'this>(a0: &'this mut crownhead_pdn::Tags, a1: &str) { a0.remove(a1) }
    fn iter<'this>(a0: &'this crownhead_pdn::Tags) -> impl Iterator<Item = (&'this str, &'this str)> { a0.iter() }
    fn implements_0(it: crownhead_pdn::Tags) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq { it }
}
mod crownhead_pdn_Transcript {
    use {crownhead_pdn::Transcript as _, crownhead::pdn::Transcript as _};
    fn is_one_type(a0: crownhead::pdn::Transcript) -> [crownhead_pdn::Transcript; 1] { [a0] }
    fn has_fields(it: crownhead_pdn::Transcript) { match it { crownhead_pdn::Transcript { .. } => { } } }
    fn named_game<'this>(a0: &'this crownhead_pdn::Transcript) -> Result<Option<&'static str>, crownhead_pdn::Fault> { a0.named_game() }
    fn replay<'this, G>(a0: &'this crownhead_pdn::Transcript, a1: &G) -> Result<crownhead_pdn::Record<G>, crownhead_pdn::Fault> where G: crownhead_rules::Game { a0.replay::<G>(a1) }
    fn number<'this>(a0: &'this crownhead_pdn::Transcript) -> u64 { a0.number() }
    fn line<'this>(a0: &'this crownhead_pdn::Transcript) -> u64 { a0.line() }
    fn tags<'this>(a0: &'this crownhead_pdn::Transcript) -> &'this crownhead_pdn::Tags { a0.tags() }
    fn moves<'this>(a0: &'this crownhead_pdn::Transcript) -> impl Iterator<Item = &'this str> { a0.moves() }
    fn is_empty<'this>(a0: &'this crownhead_pdn::Transcript) -> bool { a0.is_empty() }
    fn implements_0(it: crownhead_pdn::Transcript) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }
}
mod crownhead_pdn_game_type {
    use {crownhead_pdn::game_type as _, crownhead::pdn::game_type as _};
    fn game_type(a0: &str) -> Option<u32> { crownhead_pdn::game_type(a0) }
}
mod crownhead_pdn_limits {
    use {crownhead_pdn::limits as _, crownhead::pdn::limits as _};
}
mod crownhead_pdn_limits_GAME {
    use {crownhead_pdn::limits::GAME as _, crownhead::pdn::limits::GAME as _};
    const _: u64 = crownhead_pdn::limits::GAME;
}
mod crownhead_pdn_limits_MOVES {
    use {crownhead_pdn::limits::MOVES as _, crownhead::pdn::limits::MOVES as _};
    const _: usize = crownhead_pdn::limits::MOVES;
}
mod crownhead_pdn_limits_NESTING {
    use {crownhead_pdn::limits::NESTING as _, crownhead::pdn::limits::NESTING as _};
    const _: usize = crownhead_pdn::limits::NESTING;
}
mod crownhead_pdn_limits_READINGS {
    use {crownhead_pdn::limits::READINGS as _, crownhead::pdn::limits::READINGS as _};
    const _: usize = crownhead_pdn::limits::READINGS;
}
mod crownhead_pdn_limits_TAGS {
    use {crownhead_pdn::limits::TAGS as _, crownhead::pdn::limits::TAGS as _};
    const _: usize = crownhead_pdn::limits::TAGS;
}
mod crownhead_pdn_limits_TEXT {
    use {crownhead_pdn::limits::TEXT as _, crownhead::pdn::limits::TEXT as _};
    const _: usize = crownhead_pdn::limits::TEXT;
}
mod crownhead_pdn_limits_WORD {
    use {crownhead_pdn::limits::WORD as _, crownhead::pdn::limits::WORD as _};
    const _: usize = crownhead_pdn::limits::WORD;
}
mod crownhead_pdn_today {
    use {crownhead_pdn::today as _, crownhead::pdn::today as _};
    fn today() -> String { crownhead_pdn::today() }
}
mod crownhead_report_LoadError {
    use {crownhead_report::LoadError as _, crownhead::report::LoadError as _};
    fn is_one_type(a0: crownhead::report::LoadError) -> [crownhead_report::LoadError; 1] { [a0] }
    fn has_variants(it: crownhead_report::LoadError) { match it { crownhead_report::LoadError::NoRun(ref f0) => { let _: std::path::PathBuf = *f0; } crownhead_report::LoadError::Unreadable { path: ref f0, cause: ref f1, .. } => { let _: std::path::PathBuf = *f0; let _: std::io::Error = *f1; } crownhead_report::LoadError::Damaged { path: ref f0, line: ref f1, reason: ref f2, .. } => { let _: std::path::PathBuf = *f0; let _: u64 = *f1; let _: String = *f2; } _ => {} } }
    fn implements_0(it: crownhead_report::LoadError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it }
}
mod crownhead_report_Metrics {
    use {crownhead_report::Metrics as _, crownhead::Metrics as _, crownhead::report::Metrics as _};
    fn is_one_type(a0: crownhead::Metrics, a1: crownhead::report::Metrics) -> [crownhead_report::Metrics; 2] { [a0, a1] }
    fn has_fields(it: crownhead_report::Metrics) { match it { crownhead_report::Metrics { round: ref f0, seconds: ref f1, round_seconds: ref f2, games: ref f3, samples: ref f4, steps: ref f5, window: ref f6, learning_rate: ref f7, policy_loss: ref f8, value_loss: ref f9, fresh_value_loss: ref f10, value_accuracy: ref f11, policy_entropy: ref f12, draw_rate: ref f13, game_length: ref f14, distinct_positions: ref f15, games_per_second: ref f16, simulations_per_second: ref f17, trained_per_second: ref f18, learner_busy: ref f19, threads_busy: ref f20, strength: ref f21, openings: ref f22, .. } => { let _: u64 = *f0; let _: f64 = *f1; let _: f64 = *f2; let _: u64 = *f3; let _: u64 = *f4; let _: u64 = *f5; let _: u64 = *f6; let _: f64 = *f7; let _: Option<f64> = *f8; let _: Option<f64> = *f9; let _: Option<f64> = *f10; let _: Option<f64> = *f11; let _: Option<f64> = *f12; let _: f64 = *f13; let _: f64 = *f14; let _: f64 = *f15; let _: f64 = *f16; let _: f64 = *f17; let _: f64 = *f18; let _: f64 = *f19; let _: f64 = *f20; let _: Option<crownhead_report::Strength> = *f21; let _: Vec<crownhead_report::Opening> = *f22; } } }
    fn implements_0(it: crownhead_report::Metrics) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_report::Metrics) -> impl serde::de::Deserialize<'de> where crownhead_report::Metrics: Default { it }
}
mod crownhead_report_Opening {
    use {crownhead_report::Opening as _, crownhead::report::Opening as _};
    fn is_one_type(a0: crownhead::report::Opening) -> [crownhead_report::Opening; 1] { [a0] }
    fn has_fields(it: crownhead_report::Opening) { match it { crownhead_report::Opening { moves: ref f0, probability: ref f1, .. } => { let _: String = *f0; let _: f64 = *f1; } } }
    fn implements_0(it: crownhead_report::Opening) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_report::Opening) -> impl serde::de::Deserialize<'de> where crownhead_report::Opening: Default { it }
}
mod crownhead_report_Run {
    use {crownhead_report::Run as _, crownhead::report::Run as _};
    fn is_one_type(a0: crownhead::report::Run) -> [crownhead_report::Run; 1] { [a0] }
    fn has_fields(it: crownhead_report::Run) { match it { crownhead_report::Run { .. } => { } } }
    fn load(a0: impl AsRef<std::path::Path>) -> Result<crownhead_report::Run, crownhead_report::LoadError> { <crownhead_report::Run>::load(a0) }
    fn implements_0(it: crownhead_report::Run) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_report_Strength {
    use {crownhead_report::Strength as _, crownhead::Strength as _, crownhead::report::Strength as _};
    fn is_one_type(a0: crownhead::Strength, a1: crownhead::report::Strength) -> [crownhead_report::Strength; 2] { [a0, a1] }
    fn has_fields(it: crownhead_report::Strength) { match it { crownhead_report::Strength { player: ref f0, opponent: ref f1, wins: ref f2, draws: ref f3, losses: ref f4, score: ref f5, score_low: ref f6, score_high: ref f7, .. } => { let _: String = *f0; let _: String = *f1; let _: u64 = *f2; let _: u64 = *f3; let _: u64 = *f4; let _: f64 = *f5; let _: f64 = *f6; let _: f64 = *f7; } } }
    fn implements_0(it: crownhead_report::Strength) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_report::Strength) -> impl serde::de::Deserialize<'de> where crownhead_report::Strength: Default { it }
}
mod crownhead_report_page {
    use {crownhead_report::page as _, crownhead::report::page as _};
    fn page(a0: &[crownhead_report::Run]) -> String { crownhead_report::page(a0) }
}
mod crownhead_report_strength_svg {
    use {crownhead_report::strength_svg as _, crownhead::report::strength_svg as _};
    fn strength_svg(a0: &[crownhead_report::Run]) -> String { crownhead_report::strength_svg(a0) }
}
mod crownhead_rules_AnyGame {
    use {crownhead_rules::AnyGame as _, crownhead::AnyGame as _, crownhead::rules::AnyGame as _};
    fn is_one_type(a0: crownhead::AnyGame, a1: crownhead::rules::AnyGame) -> [crownhead_rules::AnyGame; 2] { [a0, a1] }
    fn has_variants(it: crownhead_rules::AnyGame) { match it { _ => {} } }
    fn named(a0: &str) -> Result<crownhead_rules::AnyGame, crownhead_rules::UnknownGame> { <crownhead_rules::AnyGame>::named(a0) }
    fn from_variant(a0: &crownhead_rules::draughts::Variant) -> Result<crownhead_rules::AnyGame, crownhead_rules::draughts::VariantError> { <crownhead_rules::AnyGame>::from_variant(a0) }
    fn name<'this>(a0: &'this crownhead_rules::AnyGame) -> &'this str { a0.name() }
    fn variant<'this>(a0: &'this crownhead_rules::AnyGame) -> Option<&'this crownhead_rules::draughts::Variant> { a0.variant() }
    fn implements_0(it: crownhead_rules::AnyGame) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }
}
mod crownhead_rules_Bitboard {
    use {crownhead_rules::Bitboard as _, crownhead::rules::Bitboard as _};
    fn implies<This>(it: This) -> impl Copy + Ord + std::hash::Hash + std::fmt::Debug + Send + Sync + std::ops::BitAnd<Output = This> + std::ops::BitOr<Output = This> + std::ops::BitXor<Output = This> + std::ops::Not<Output = This> + 'static + crownhead::rules::Bitboard where This: crownhead_rules::Bitboard { it }
    const fn EMPTY<This>() -> This where This: crownhead_rules::Bitboard { <This as crownhead_rules::Bitboard>::EMPTY }
    const fn BITS<This>() -> usize where This: crownhead_rules::Bitboard { <This as crownhead_rules::Bitboard>::BITS }
    fn single<This>(a0: u8) -> This where This: crownhead_rules::Bitboard { <This as crownhead_rules::Bitboard>::single(a0) }
    fn words<'this, This>(a0: &'this This) -> &'this [u64] where This: crownhead_rules::Bitboard { a0.words() }
    fn shifted<This>(a0: This, a1: i32) -> This where This: crownhead_rules::Bitboard { a0.shifted(a1) }
    fn reversed<This>(a0: This, a1: usize) -> This where This: crownhead_rules::Bitboard { a0.reversed(a1) }
    fn pop<'this, This>(a0: &'this mut This) -> Option<u8> where This: crownhead_rules::Bitboard { a0.pop() }
    fn any<This>(a0: This) -> bool where This: crownhead_rules::Bitboard { a0.any() }
    fn has<This>(a0: This, a1: u8) -> bool where This: crownhead_rules::Bitboard { a0.has(a1) }
    fn count<This>(a0: This) -> u32 where This: crownhead_rules::Bitboard { a0.count() }
    fn bits<This>(a0: This) -> impl Iterator<Item = u8> where This: crownhead_rules::Bitboard { a0.bits() }
    fn of<This>(a0: impl IntoIterator<Item = u8>) -> This where This: crownhead_rules::Bitboard { <This as crownhead_rules::Bitboard>::of(a0) }
    fn implements_0(it: u64) -> impl crownhead_rules::Bitboard { it }
    fn implements_1(it: crownhead_rules::Wide) -> impl crownhead_rules::Bitboard { it }
}
mod crownhead_rules_Board {
    use {crownhead_rules::Board as _, crownhead::rules::Board as _};
    fn is_one_type<B>(a0: crownhead::rules::Board<B>) -> [crownhead_rules::Board<B>; 1] { [a0] }
    fn has_fields<B>(it: crownhead_rules::Board<B>) { match it { crownhead_rules::Board { .. } => { } } }
    fn grid<'this, B>(a0: &'this crownhead_rules::Board<B>) -> &'this crownhead_rules::Grid where B: crownhead_rules::Bitboard { a0.grid() }
    fn all<'this, B>(a0: &'this crownhead_rules::Board<B>) -> B where B: crownhead_rules::Bitboard { a0.all() }
    fn size<'this, B>(a0: &'this crownhead_rules::Board<B>) -> usize where B: crownhead_rules::Bitboard { a0.size() }
    fn bit<'this, B>(a0: &'this crownhead_rules::Board<B>, a1: crownhead_rules::Square) -> u8 where B: crownhead_rules::Bitboard { a0.bit(a1) }
    fn square<'this, B>(a0: &'this crownhead_rules::Board<B>, a1: u8) -> crownhead_rules::Square where B: crownhead_rules::Bitboard { a0.square(a1) }
    fn select<'this, B>(a0: &'this crownhead_rules::Board<B>, a1: impl Fn(crownhead_rules::Square) -> bool) -> B where B: crownhead_rules::Bitboard { a0.select(a1) }
    fn index<'this, B>(a0: &'this crownhead_rules::Board<B>, a1: u8, a2: crownhead_rules::Side) -> usize where B: crownhead_rules::Bitboard { a0.index(a1, a2) }
    fn indexed<'this, B>(a0: &'this crownhead_rules::Board<B>, a1: B, a2: crownhead_rules::Side) -> B where B: crownhead_rules::Bitboard { a0.indexed(a1, a2) }
    fn step<'this, B>(a0: &'this crownhead_rules::Board<B>, a1: B, a2: crownhead_rules::Direction) -> B where B: crownhead_rules::Bitboard { a0.step(a1, a2) }
    fn implements_0<B>(it: crownhead_rules::Board<B>) -> impl Send where B: Send { it }
    fn implements_1<B>(it: crownhead_rules::Board<B>) -> impl Sync where B: Sync { it }
    fn implements_2<B>(it: crownhead_rules::Board<B>) -> impl Unpin where B: Unpin { it }
    fn implements_3<B>(it: crownhead_rules::Board<B>) -> impl std::panic::UnwindSafe where B: std::panic::UnwindSafe { it }
    fn implements_4<B>(it: crownhead_rules::Board<B>) -> impl std::panic::RefUnwindSafe where B: std::panic::RefUnwindSafe { it }
    fn implements_5<B>(it: crownhead_rules::Board<B>) -> impl Clone where B: Clone { it }
    fn implements_6<B>(it: crownhead_rules::Board<B>) -> impl std::fmt::Debug where B: std::fmt::Debug { it }
}
mod crownhead_rules_Direction {
    use {crownhead_rules::Direction as _, crownhead::rules::Direction as _};
    fn is_one_type(a0: crownhead::rules::Direction) -> [crownhead_rules::Direction; 1] { [a0] }
    fn has_variants(it: crownhead_rules::Direction) { match it { crownhead_rules::Direction::NorthWest => {} crownhead_rules::Direction::NorthEast => {} crownhead_rules::Direction::SouthWest => {} crownhead_rules::Direction::SouthEast => {} crownhead_rules::Direction::North => {} crownhead_rules::Direction::West => {} crownhead_rules::Direction::East => {} crownhead_rules::Direction::South => {} } }
    const _: [(); 0] = [(); crownhead_rules::Direction::NorthWest as usize];
    const _: [(); 1] = [(); crownhead_rules::Direction::NorthEast as usize];
    const _: [(); 2] = [(); crownhead_rules::Direction::SouthWest as usize];
    const _: [(); 3] = [(); crownhead_rules::Direction::SouthEast as usize];
    const _: [(); 4] = [(); crownhead_rules::Direction::North as usize];
    const _: [(); 5] = [(); crownhead_rules::Direction::West as usize];
    const _: [(); 6] = [(); crownhead_rules::Direction::East as usize];
    const _: [(); 7] = [(); crownhead_rules::Direction::South as usize];
    const fn ALL() -> [crownhead_rules::Direction; 8] { <crownhead_rules::Direction>::ALL }
    const fn index(a0: crownhead_rules::Direction) -> usize { a0.index() }
    const fn seen_by(a0: crownhead_rules::Direction, a1: crownhead_rules::Side) -> crownhead_rules::Direction { a0.seen_by(a1) }
    const fn offset(a0: crownhead_rules::Direction) -> (i32, i32) { a0.offset() }
    fn implements_0(it: crownhead_rules::Direction) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + PartialOrd + Ord { it }
}
mod crownhead_rules_Entry {
    use {crownhead_rules::Entry as _, crownhead::rules::Entry as _};
    fn is_one_type(a0: crownhead::rules::Entry) -> [crownhead_rules::Entry; 1] { [a0] }
    fn has_fields(it: crownhead_rules::Entry) { match it { crownhead_rules::Entry { name: ref f0, title: ref f1, aliases: ref f2, .. } => { let _: &'static str = *f0; let _: &'static str = *f1; let _: &'static [&'static str] = *f2; } } }
    fn find(a0: &str) -> Result<&'static crownhead_rules::Entry, crownhead_rules::UnknownGame> { <crownhead_rules::Entry>::find(a0) }
    fn implements_0(it: crownhead_rules::Entry) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug { it }
}
mod crownhead_rules_GAMES {
    use {crownhead_rules::GAMES as _, crownhead::rules::GAMES as _};
    const _: &[crownhead_rules::Entry] = crownhead_rules::GAMES;
}
mod crownhead_rules_Game {
    use {crownhead_rules::Game as _, crownhead::Game as _, crownhead::rules::Game as _};
    fn implies<This>(it: This) -> impl Clone + Send + Sync + 'static + crownhead::Game + crownhead::rules::Game where This: crownhead_rules::Game { it }
    fn Position<This>(it: <This as crownhead_rules::Game>::Position) -> impl Copy + Eq + std::fmt::Debug + Send + Sync + 'static where This: crownhead_rules::Game { it }
    fn Move<This>(it: <This as crownhead_rules::Game>::Move) -> impl Copy + Eq + std::hash::Hash + std::fmt::Debug + Send + Sync + 'static where This: crownhead_rules::Game { it }
    fn name<'this, This>(a0: &'this This) -> &'this str where This: crownhead_rules::Game { a0.name() }
    fn grid<'this, This>(a0: &'this This) -> &'this crownhead_rules::Grid where This: crownhead_rules::Game { a0.grid() }
    fn start<'this, This>(a0: &'this This) -> This::Position where This: crownhead_rules::Game { a0.start() }
    fn to_move<'this, This>(a0: &'this This, a1: &This::Position) -> crownhead_rules::Side where This: crownhead_rules::Game { a0.to_move(a1) }
    fn generate<'this, This>(a0: &'this This, a1: &This::Position, a2: &mut Vec<This::Move>) where This: crownhead_rules::Game { a0.generate(a1, a2) }
    fn play<'this, This>(a0: &'this This, a1: &This::Position, a2: This::Move) -> This::Position where This: crownhead_rules::Game { a0.play(a1, a2) }
    fn final_outcome<'this, This>(a0: &'this This, a1: &This::Position) -> crownhead_rules::Outcome where This: crownhead_rules::Game { a0.final_outcome(a1) }
    fn key<'this, This>(a0: &'this This, a1: &This::Position) -> u64 where This: crownhead_rules::Game { a0.key(a1) }
    fn setup<'this, This>(a0: &'this This, a1: &This::Position) -> crownhead_rules::Setup where This: crownhead_rules::Game { a0.setup(a1) }
    fn position<'this, This>(a0: &'this This, a1: &crownhead_rules::Setup) -> Result<This::Position, crownhead_rules::SetupError> where This: crownhead_rules::Game { a0.position(a1) }
    fn route<'this, This>(a0: &'this This, a1: &This::Position, a2: This::Move) -> crownhead_rules::Route where This: crownhead_rules::Game { a0.route(a1, a2) }
    fn ends<'this, This>(a0: &'this This, a1: &This::Position, a2: This::Move) -> Option<(crownhead_rules::Square, crownhead_rules::Square)> where This: crownhead_rules::Game { a0.ends(a1, a2) }
    fn route_via<'this, This>(a0: &'this This, a1: &This::Position, a2: This::Move, a3: &[crownhead_rules::Square]) -> Option<crownhead_rules::Route> where This: crownhead_rules::Game { a0.route_via(a1, a2, a3) }
    fn starts<'this, This>(a0: &'this This) -> Vec<This::Position> where This: crownhead_rules::Game { a0.starts() }
    fn is_drawn_by_count<'this, This>(a0: &'this This, a1: &This::Position) -> bool where This: crownhead_rules::Game { a0.is_drawn_by_count(a1) }
    fn ending_plies_left<'this, This>(a0: &'this This, a1: &This::Position) -> Option<u8> where This: crownhead_rules::Game { a0.ending_plies_left(a1) }
    fn quiet_plies_left<'this, This>(a0: &'this This, a1: &This::Position) -> usize where This: crownhead_rules::Game { a0.quiet_plies_left(a1) }
    fn reversible_plies<'this, This>(a0: &'this This, a1: &This::Position) -> usize where This: crownhead_rules::Game { a0.reversible_plies(a1) }
    fn is_capture<'this, This>(a0: &'this This, a1: This::Move) -> bool where This: crownhead_rules::Game { a0.is_capture(a1) }
    fn is_optional_capture<'this, This>(a0: &'this This, a1: This::Move) -> bool where This: crownhead_rules::Game { a0.is_optional_capture(a1) }
    fn has_quiet_choice<'this, This>(a0: &'this This, a1: &This::Position) -> bool where This: crownhead_rules::Game { a0.has_quiet_choice(a1) }
    fn has_hidden_state<'this, This>(a0: &'this This, a1: &This::Position) -> bool where This: crownhead_rules::Game { a0.has_hidden_state(a1) }
    fn random_endgame<'this, This>(a0: &'this This, a1: &mut crownhead_rules::Random) -> Option<This::Position> where This: crownhead_rules::Game { a0.random_endgame(a1) }
    fn variant<'this, This>(a0: &'this This) -> Option<&'this crownhead_rules::draughts::Variant> where This: crownhead_rules::Game { a0.variant() }
    fn moves<'this, This>(a0: &'this This, a1: &This::Position) -> Vec<This::Move> where This: crownhead_rules::Game { a0.moves(a1) }
    fn implements_0(it: crownhead_rules::booklet::FoxAndGeese) -> impl crownhead_rules::Game<Position = crownhead_rules::booklet::Position, Move = crownhead_rules::booklet::Move> { it }
    fn implements_1(it: crownhead_rules::booklet::InARow) -> impl crownhead_rules::Game<Position = crownhead_rules::booklet::Position, Move = crownhead_rules::booklet::Move> { it }
    fn implements_2(it: crownhead_rules::booklet::Pyramids) -> impl crownhead_rules::Game<Position = crownhead_rules::booklet::Position, Move = crownhead_rules::booklet::Move> { it }
    fn implements_3<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl crownhead_rules::Game<Position = crownhead_rules::draughts::Position<B>, Move = crownhead_rules::draughts::Move<B>> where B: crownhead_rules::Bitboard { it }
    struct Least<Any, Position, Move>(Any, Position, Move);
    impl<Any, Position, Move> crownhead_rules::Game for Least<Any, Position, Move> where Self: Clone + Send + Sync + 'static, Position: Copy + Eq + std::fmt::Debug + Send + Sync + 'static, Move: Copy + Eq + std::hash::Hash + std::fmt::Debug + Send + Sync + 'static {
        type Position = Position;
        type Move = Move;
        fn name(self: &Self) -> &str { panic!() }
        fn grid(self: &Self) -> &crownhead_rules::Grid { panic!() }
        fn start(self: &Self) -> Self::Position { panic!() }
        fn to_move(self: &Self, _: &Self::Position) -> crownhead_rules::Side { panic!() }
        fn generate(self: &Self, _: &Self::Position, _: &mut Vec<Self::Move>) { panic!() }
        fn play(self: &Self, _: &Self::Position, _: Self::Move) -> Self::Position { panic!() }
        fn final_outcome(self: &Self, _: &Self::Position) -> crownhead_rules::Outcome { panic!() }
        fn key(self: &Self, _: &Self::Position) -> u64 { panic!() }
        fn setup(self: &Self, _: &Self::Position) -> crownhead_rules::Setup { panic!() }
        fn position(self: &Self, _: &crownhead_rules::Setup) -> Result<Self::Position, crownhead_rules::SetupError> { panic!() }
        fn route(self: &Self, _: &Self::Position, _: Self::Move) -> crownhead_rules::Route { panic!() }
    }
    struct Most<Any, Position, Move>(Any, Position, Move);
    impl<Any, Position, Move> crownhead_rules::Game for Most<Any, Position, Move> where Self: Clone + Send + Sync + 'static, Position: Copy + Eq + std::fmt::Debug + Send + Sync + 'static, Move: Copy + Eq + std::hash::Hash + std::fmt::Debug + Send + Sync + 'static {
        type Position = Position;
        type Move = Move;
        fn name(self: &Self) -> &str { panic!() }
        fn grid(self: &Self) -> &crownhead_rules::Grid { panic!() }
        fn start(self: &Self) -> Self::Position { panic!() }
        fn to_move(self: &Self, _: &Self::Position) -> crownhead_rules::Side { panic!() }
        fn generate(self: &Self, _: &Self::Position, _: &mut Vec<Self::Move>) { panic!() }
        fn play(self: &Self, _: &Self::Position, _: Self::Move) -> Self::Position { panic!() }
        fn final_outcome(self: &Self, _: &Self::Position) -> crownhead_rules::Outcome { panic!() }
        fn key(self: &Self, _: &Self::Position) -> u64 { panic!() }
        fn setup(self: &Self, _: &Self::Position) -> crownhead_rules::Setup { panic!() }
        fn position(self: &Self, _: &crownhead_rules::Setup) -> Result<Self::Position, crownhead_rules::SetupError> { panic!() }
        fn route(self: &Self, _: &Self::Position, _: Self::Move) -> crownhead_rules::Route { panic!() }
        fn ends(self: &Self, _: &Self::Position, _: Self::Move) -> Option<(crownhead_rules::Square, crownhead_rules::Square)> { panic!() }
        fn route_via(self: &Self, _: &Self::Position, _: Self::Move, _: &[crownhead_rules::Square]) -> Option<crownhead_rules::Route> { panic!() }
        fn starts(self: &Self) -> Vec<Self::Position> { panic!() }
        fn is_drawn_by_count(self: &Self, _: &Self::Position) -> bool { panic!() }
        fn ending_plies_left(self: &Self, _: &Self::Position) -> Option<u8> { panic!() }
        fn quiet_plies_left(self: &Self, _: &Self::Position) -> usize { panic!() }
        fn reversible_plies(self: &Self, _: &Self::Position) -> usize { panic!() }
        fn is_capture(self: &Self, _: Self::Move) -> bool { panic!() }
        fn is_optional_capture(self: &Self, _: Self::Move) -> bool { panic!() }
        fn has_quiet_choice(self: &Self, _: &Self::Position) -> bool { panic!() }
        fn has_hidden_state(self: &Self, _: &Self::Position) -> bool { panic!() }
        fn random_endgame(self: &Self, _: &mut crownhead_rules::Random) -> Option<Self::Position> { panic!() }
        fn variant(self: &Self) -> Option<&crownhead_rules::draughts::Variant> { panic!() }
        fn moves(self: &Self, _: &Self::Position) -> Vec<Self::Move> { panic!() }
    }
}
mod crownhead_rules_Grid {
    use {crownhead_rules::Grid as _, crownhead::Grid as _, crownhead::rules::Grid as _};
    fn is_one_type(a0: crownhead::Grid, a1: crownhead::rules::Grid) -> [crownhead_rules::Grid; 2] { [a0, a1] }
    fn has_fields(it: crownhead_rules::Grid) { match it { crownhead_rules::Grid { .. } => { } } }
    fn all_squares(a0: u8, a1: u8) -> crownhead_rules::Grid { <crownhead_rules::Grid>::all_squares(a0, a1) }
    fn files<'this>(a0: &'this crownhead_rules::Grid) -> u8 { a0.files() }
    fn ranks<'this>(a0: &'this crownhead_rules::Grid) -> u8 { a0.ranks() }
    fn squares<'this>(a0: &'this crownhead_rules::Grid) -> &'this [crownhead_rules::Square] { a0.squares() }
    fn has_numbers<'this>(a0: &'this crownhead_rules::Grid) -> bool { a0.has_numbers() }
    fn writes_numbers<'this>(a0: &'this crownhead_rules::Grid) -> bool { a0.writes_numbers() }
    fn number<'this>(a0: &'this crownhead_rules::Grid, a1: crownhead_rules::Square) -> Option<usize> { a0.number(a1) }
    fn numbered<'this>(a0: &'this crownhead_rules::Grid, a1: usize) -> Option<crownhead_rules::Square> { a0.numbered(a1) }
    fn name<'this>(a0: &'this crownhead_rules::Grid, a1: crownhead_rules::Square) -> String { a0.name(a1) }
    fn implements_0(it: crownhead_rules::Grid) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_rules_History {
    use {crownhead_rules::History as _, crownhead::History as _, crownhead::rules::History as _};
    fn is_one_type<G>(a0: crownhead::History<G>, a1: crownhead::rules::History<G>) -> [crownhead_rules::History<G>; 2] where G: crownhead_rules::Game { [a0, a1] }
    fn has_fields<G>(it: crownhead_rules::History<G>) where G: crownhead_rules::Game { match it { crownhead_rules::History { .. } => { } } }
    fn new<G>(a0: &G, a1: G::Position) -> crownhead_rules::History<G> where G: crownhead_rules::Game { <crownhead_rules::History<G>>::new(a0, a1) }
    fn position<'this, G>(a0: &'this crownhead_rules::History<G>) -> &'this G::Position where G: crownhead_rules::Game { a0.position() }
    fn positions<'this, G>(a0: &'this crownhead_rules::History<G>) -> &'this [G::Position] where G: crownhead_rules::Game { a0.positions() }
    fn keys<'this, G>(a0: &'this crownhead_rules::History<G>) -> &'this [u64] where G: crownhead_rules::Game { a0.keys() }
    fn moves<'this, G>(a0: &'this crownhead_rules::History<G>) -> &'this [G::Move] where G: crownhead_rules::Game { a0.moves() }
    fn play<'this, G>(a0: &'this mut crownhead_rules::History<G>, a1: &G, a2: G::Move) where G: crownhead_rules::Game { a0.play(a1, a2) }
    fn undo<'this, G>(a0: &'this mut crownhead_rules::History<G>) -> Option<G::Move> where G: crownhead_rules::Game { a0.undo() }
    fn turn<'this, G>(a0: &'this crownhead_rules::History<G>, a1: &G) -> Result<Vec<G::Move>, crownhead_rules::Outcome> where G: crownhead_rules::Game { a0.turn(a1) }
    fn outcome<'this, G>(a0: &'this crownhead_rules::History<G>, a1: &G) -> Option<crownhead_rules::Outcome> where G: crownhead_rules::Game { a0.outcome(a1) }
    fn occurrences<'this, G>(a0: &'this crownhead_rules::History<G>) -> usize where G: crownhead_rules::Game { a0.occurrences() }
    fn implements_0<G>(it: crownhead_rules::History<G>) -> impl Send + Sync where G: crownhead_rules::Game { it }
    fn implements_1<G>(it: crownhead_rules::History<G>) -> impl Unpin where <G as crownhead_rules::Game>::Position: Unpin, <G as crownhead_rules::Game>::Move: Unpin, G: crownhead_rules::Game { it }
    fn implements_2<G>(it: crownhead_rules::History<G>) -> impl std::panic::UnwindSafe where <G as crownhead_rules::Game>::Position: std::panic::UnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::UnwindSafe, G: crownhead_rules::Game { it }
    fn implements_3<G>(it: crownhead_rules::History<G>) -> impl std::panic::RefUnwindSafe where <G as crownhead_rules::Game>::Position: std::panic::RefUnwindSafe, <G as crownhead_rules::Game>::Move: std::panic::RefUnwindSafe, G: crownhead_rules::Game { it }
    fn implements_4<G>(it: crownhead_rules::History<G>) -> impl Clone where G: Clone + crownhead_rules::Game, G::Position: Clone, G::Move: Clone { it }
    fn implements_5<G>(it: crownhead_rules::History<G>) -> impl std::fmt::Debug where G: std::fmt::Debug + crownhead_rules::Game, G::Position: std::fmt::Debug, G::Move: std::fmt::Debug { it }
}
mod crownhead_rules_Outcome {
    use {crownhead_rules::Outcome as _, crownhead::Outcome as _, crownhead::rules::Outcome as _};
    fn is_one_type(a0: crownhead::Outcome, a1: crownhead::rules::Outcome) -> [crownhead_rules::Outcome; 2] { [a0, a1] }
    fn has_variants(it: crownhead_rules::Outcome) { match it { crownhead_rules::Outcome::Win(ref f0) => { let _: crownhead_rules::Side = *f0; } crownhead_rules::Outcome::Draw => {} } }
    fn score(a0: crownhead_rules::Outcome, a1: crownhead_rules::Side) -> f64 { a0.score(a1) }
    fn implements_0(it: crownhead_rules::Outcome) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + serde::ser::Serialize + std::fmt::Display { it }
    fn implements_1<'de>(it: crownhead_rules::Outcome) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_rules_Piece {
    use {crownhead_rules::Piece as _, crownhead::Piece as _, crownhead::rules::Piece as _};
    fn is_one_type(a0: crownhead::Piece, a1: crownhead::rules::Piece) -> [crownhead_rules::Piece; 2] { [a0, a1] }
    fn has_fields(it: crownhead_rules::Piece) { match it { crownhead_rules::Piece { side: ref f0, king: ref f1, .. } => { let _: crownhead_rules::Side = *f0; let _: bool = *f1; } } }
    const fn man(a0: crownhead_rules::Side) -> crownhead_rules::Piece { <crownhead_rules::Piece>::man(a0) }
    const fn king(a0: crownhead_rules::Side) -> crownhead_rules::Piece { <crownhead_rules::Piece>::king(a0) }
    fn implements_0(it: crownhead_rules::Piece) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}
mod crownhead_rules_Random {
    use {crownhead_rules::Random as _, crownhead::Random as _, crownhead::rules::Random as _};
    fn is_one_type(a0: crownhead::Random, a1: crownhead::rules::Random) -> [crownhead_rules::Random; 2] { [a0, a1] }
    fn has_fields(it: crownhead_rules::Random) { match it { crownhead_rules::Random { .. } => { } } }
    fn new(a0: u64) -> crownhead_rules::Random { <crownhead_rules::Random>::new(a0) }
    fn stream(a0: u64, a1: &[u64]) -> crownhead_rules::Random { <crownhead_rules::Random>::stream(a0, a1) }
    fn bits<'this>(a0: &'this mut crownhead_rules::Random) -> u64 { a0.bits() }
    fn below<'this>(a0: &'this mut crownhead_rules::Random, a1: usize) -> usize { a0.below(a1) }
    fn uniform<'this>(a0: &'this mut crownhead_rules::Random) -> f32 { a0.uniform() }
    fn chance<'this>(a0: &'this mut crownhead_rules::Random, a1: f32) -> bool { a0.chance(a1) }
    fn pick<'this, T>(a0: &'this mut crownhead_rules::Random, a1: &[T]) -> T where T: Copy { a0.pick::<T>(a1) }
    fn shuffle<'this, T>(a0: &'this mut crownhead_rules::Random, a1: &mut [T]) { a0.shuffle::<T>(a1) }
    fn implements_0(it: crownhead_rules::Random) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_rules_Route {
    use {crownhead_rules::Route as _, crownhead::Route as _, crownhead::rules::Route as _};
    fn is_one_type(a0: crownhead::Route, a1: crownhead::rules::Route) -> [crownhead_rules::Route; 2] { [a0, a1] }
    fn has_fields(it: crownhead_rules::Route) { match it { crownhead_rules::Route { squares: ref f0, captured: ref f1, .. } => { let _: Vec<crownhead_rules::Square> = *f0; let _: Vec<crownhead_rules::Square> = *f1; } } }
    fn over(a0: impl IntoIterator<Item = crownhead_rules::Square>) -> crownhead_rules::Route { <crownhead_rules::Route>::over(a0) }
    fn capturing(a0: crownhead_rules::Route, a1: impl IntoIterator<Item = crownhead_rules::Square>) -> crownhead_rules::Route { a0.capturing(a1) }
    fn ends<'this>(a0: &'this crownhead_rules::Route) -> Option<(crownhead_rules::Square, crownhead_rules::Square)> { a0.ends() }
    fn implements_0(it: crownhead_rules::Route) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq { it }
}
mod crownhead_rules_Setup {
    use {crownhead_rules::Setup as _, crownhead::Setup as _, crownhead::rules::Setup as _};
    fn is_one_type(a0: crownhead::Setup, a1: crownhead::rules::Setup) -> [crownhead_rules::Setup; 2] { [a0, a1] }
    fn has_fields(it: crownhead_rules::Setup) { match it { crownhead_rules::Setup { to_move: ref f0, pieces: ref f1, .. } => { let _: crownhead_rules::Side = *f0; let _: Vec<(crownhead_rules::Square, crownhead_rules::Piece)> = *f1; } } }
    fn new(a0: crownhead_rules::Side, a1: impl IntoIterator<Item = (crownhead_rules::Square, crownhead_rules::Piece)>) -> crownhead_rules::Setup { <crownhead_rules::Setup>::new(a0, a1) }
    fn piece_on<'this>(a0: &'this crownhead_rules::Setup, a1: crownhead_rules::Square) -> Option<crownhead_rules::Piece> { a0.piece_on(a1) }
    fn pieces_of<'this>(a0: &'this crownhead_rules::Setup, a1: crownhead_rules::Side) -> impl Iterator<Item = (crownhead_rules::Square, crownhead_rules::Piece)> + 'this { a0.pieces_of(a1) }
    fn check<'this>(a0: &'this crownhead_rules::Setup, a1: &crownhead_rules::Grid, a2: usize) -> Result<(), crownhead_rules::SetupError> { a0.check(a1, a2) }
    fn implements_0(it: crownhead_rules::Setup) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}
mod crownhead_rules_SetupError {
    use {crownhead_rules::SetupError as _, crownhead::SetupError as _, crownhead::rules::SetupError as _};
    fn is_one_type(a0: crownhead::SetupError, a1: crownhead::rules::SetupError) -> [crownhead_rules::SetupError; 2] { [a0, a1] }
    fn has_fields(it: crownhead_rules::SetupError) { match it { crownhead_rules::SetupError { .. } => { } } }
    fn new(a0: impl Into<String>) -> crownhead_rules::SetupError { <crownhead_rules::SetupError>::new(a0) }
    fn implements_0(it: crownhead_rules::SetupError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_rules_Side {
    use {crownhead_rules::Side as _, crownhead::Side as _, crownhead::rules::Side as _};
    fn is_one_type(a0: crownhead::Side, a1: crownhead::rules::Side) -> [crownhead_rules::Side; 2] { [a0, a1] }
    fn has_variants(it: crownhead_rules::Side) { match it { crownhead_rules::Side::Black => {} crownhead_rules::Side::White => {} } }
    const _: [(); 0] = [(); crownhead_rules::Side::Black as usize];
    const _: [(); 1] = [(); crownhead_rules::Side::White as usize];
    const fn BOTH() -> [crownhead_rules::Side; 2] { <crownhead_rules::Side>::BOTH }
    const fn index(a0: crownhead_rules::Side) -> usize { a0.index() }
    fn implements_0(it: crownhead_rules::Side) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + PartialOrd + Ord + serde::ser::Serialize + std::ops::Not<Output = crownhead_rules::Side> + std::fmt::Display { it }
    fn implements_1<'de>(it: crownhead_rules::Side) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_rules_Square {
    use {crownhead_rules::Square as _, crownhead::Square as _, crownhead::rules::Square as _};
    fn is_one_type(a0: crownhead::Square, a1: crownhead::rules::Square) -> [crownhead_rules::Square; 2] { [a0, a1] }
    fn has_fields(it: crownhead_rules::Square) { match it { crownhead_rules::Square { file: ref f0, rank: ref f1 } => { let _: u8 = *f0; let _: u8 = *f1; } } }
    const fn new(a0: u8, a1: u8) -> crownhead_rules::Square { <crownhead_rules::Square>::new(a0, a1) }
    fn implements_0(it: crownhead_rules::Square) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + PartialOrd + Ord + std::fmt::Display { it }
}
mod crownhead_rules_UnknownGame {
    use {crownhead_rules::UnknownGame as _, crownhead::rules::UnknownGame as _};
    fn is_one_type(a0: crownhead::rules::UnknownGame) -> [crownhead_rules::UnknownGame; 1] { [a0] }
    fn has_fields(it: crownhead_rules::UnknownGame) { match it { crownhead_rules::UnknownGame { .. } => { } } }
    fn implements_0(it: crownhead_rules::UnknownGame) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_rules_Wide {
    use {crownhead_rules::Wide as _, crownhead::rules::Wide as _};
    fn is_one_type(a0: crownhead::rules::Wide) -> [crownhead_rules::Wide; 1] { [a0] }
    fn has_fields(it: crownhead_rules::Wide) { match it { crownhead_rules::Wide { .. } => { } } }
    fn implements_0(it: crownhead_rules::Wide) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + PartialOrd + Ord + std::hash::Hash + crownhead_rules::Bitboard + std::ops::BitAnd<Output = crownhead_rules::Wide> + std::ops::BitOr<Output = crownhead_rules::Wide> + std::ops::BitXor<Output = crownhead_rules::Wide> + std::ops::Not<Output = crownhead_rules::Wide> { it }
}
mod crownhead_rules_booklet {
    use {crownhead_rules::booklet as _, crownhead::rules::booklet as _};
}
mod crownhead_rules_booklet_FoxAndGeese {
    use {crownhead_rules::booklet::FoxAndGeese as _, crownhead::rules::booklet::FoxAndGeese as _};
    fn is_one_type(a0: crownhead::rules::booklet::FoxAndGeese) -> [crownhead_rules::booklet::FoxAndGeese; 1] { [a0] }
    fn has_fields(it: crownhead_rules::booklet::FoxAndGeese) { match it { crownhead_rules::booklet::FoxAndGeese { .. } => { } } }
    const fn FOX() -> crownhead_rules::Side { <crownhead_rules::booklet::FoxAndGeese>::FOX }
    const fn GEESE() -> crownhead_rules::Side { <crownhead_rules::booklet::FoxAndGeese>::GEESE }
    fn board<'this>(a0: &'this crownhead_rules::booklet::FoxAndGeese) -> &'this crownhead_rules::Board<u64> { a0.board() }
    fn implements_0(it: crownhead_rules::booklet::FoxAndGeese) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + crownhead_rules::Game<Position = crownhead_rules::booklet::Position, Move = crownhead_rules::booklet::Move> { it }
}
mod crownhead_rules_booklet_InARow {
    use {crownhead_rules::booklet::InARow as _, crownhead::rules::booklet::InARow as _};
    fn is_one_type(a0: crownhead::rules::booklet::InARow) -> [crownhead_rules::booklet::InARow; 1] { [a0] }
    fn has_fields(it: crownhead_rules::booklet::InARow) { match it { crownhead_rules::booklet::InARow { .. } => { } } }
    fn goban() -> crownhead_rules::booklet::InARow { <crownhead_rules::booklet::InARow>::goban() }
    fn tic_tac_toe() -> crownhead_rules::booklet::InARow { <crownhead_rules::booklet::InARow>::tic_tac_toe() }
    fn board<'this>(a0: &'this crownhead_rules::booklet::InARow) -> &'this crownhead_rules::Board<u64> { a0.board() }
    fn lines<'this>(a0: &'this crownhead_rules::booklet::InARow) -> &'this [u64] { a0.lines() }
    fn length<'this>(a0: &'this crownhead_rules::booklet::InARow) -> u32 { a0.length() }
    fn supply<'this>(a0: &'this crownhead_rules::booklet::InARow) -> u32 { a0.supply() }
    fn step_limit<'this>(a0: &'this crownhead_rules::booklet::InARow) -> Option<u8> { a0.step_limit() }
    fn implements_0(it: crownhead_rules::booklet::InARow) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + crownhead_rules::Game<Position = crownhead_rules::booklet::Position, Move = crownhead_rules::booklet::Move> { it }
}
mod crownhead_rules_booklet_Move {
    use {crownhead_rules::booklet::Move as _, crownhead::rules::booklet::Move as _};
    fn is_one_type(a0: crownhead::rules::booklet::Move) -> [crownhead_rules::booklet::Move; 1] { [a0] }
    fn has_variants(it: crownhead_rules::booklet::Move) { match it { crownhead_rules::booklet::Move::Place { to: ref f0 } => { let _: u8 = *f0; } crownhead_rules::booklet::Move::Step { from: ref f0, to: ref f1, direction: ref f2 } => { let _: u8 = *f0; let _: u8 = *f1; let _: crownhead_rules::Direction = *f2; } crownhead_rules::booklet::Move::Jump { from: ref f0, to: ref f1 } => { let _: u8 = *f0; let _: u8 = *f1; } crownhead_rules::booklet::Move::Pass => {} _ => {} } }
    fn implements_0(it: crownhead_rules::booklet::Move) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash { it }
}
mod crownhead_rules_booklet_Position {
    use {crownhead_rules::booklet::Position as _, crownhead::rules::booklet::Position as _};
    fn is_one_type(a0: crownhead::rules::booklet::Position) -> [crownhead_rules::booklet::Position; 1] { [a0] }
    fn has_fields(it: crownhead_rules::booklet::Position) { match it { crownhead_rules::booklet::Position { .. } => { } } }
    fn pieces<'this>(a0: &'this crownhead_rules::booklet::Position, a1: crownhead_rules::Side) -> u64 { a0.pieces(a1) }
    fn occupied<'this>(a0: &'this crownhead_rules::booklet::Position) -> u64 { a0.occupied() }
    fn implements_0(it: crownhead_rules::booklet::Position) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_rules_booklet_Pyramids {
    use {crownhead_rules::booklet::Pyramids as _, crownhead::rules::booklet::Pyramids as _};
    fn is_one_type(a0: crownhead::rules::booklet::Pyramids) -> [crownhead_rules::booklet::Pyramids; 1] { [a0] }
    fn has_fields(it: crownhead_rules::booklet::Pyramids) { match it { crownhead_rules::booklet::Pyramids { .. } => { } } }
    fn board<'this>(a0: &'this crownhead_rules::booklet::Pyramids) -> &'this crownhead_rules::Board<u64> { a0.board() }
    fn target<'this>(a0: &'this crownhead_rules::booklet::Pyramids, a1: crownhead_rules::Side) -> u64 { a0.target(a1) }
    fn implements_0(it: crownhead_rules::booklet::Pyramids) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + crownhead_rules::Game<Position = crownhead_rules::booklet::Position, Move = crownhead_rules::booklet::Move> { it }
}
mod crownhead_rules_conformance {
    use {crownhead_rules::conformance as _, crownhead::rules::conformance as _};
}
mod crownhead_rules_conformance_Violation {
    use {crownhead_rules::conformance::Violation as _, crownhead::rules::conformance::Violation as _};
    fn is_one_type(a0: crownhead::rules::conformance::Violation) -> [crownhead_rules::conformance::Violation; 1] { [a0] }
    fn has_fields(it: crownhead_rules::conformance::Violation) { match it { crownhead_rules::conformance::Violation { .. } => { } } }
    fn implements_0(it: crownhead_rules::conformance::Violation) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_rules_conformance_check {
    use {crownhead_rules::conformance::check as _, crownhead::rules::conformance::check as _};
    fn check<G>(a0: &G, a1: usize, a2: u64) -> Result<(), crownhead_rules::conformance::Violation> where G: crownhead_rules::Game { crownhead_rules::conformance::check::<G>(a0, a1, a2) }
}
mod crownhead_rules_conformance_explore {
    use {crownhead_rules::conformance::explore as _, crownhead::rules::conformance::explore as _};
    fn explore<G>(a0: &G, a1: usize, a2: u64, a3: impl FnMut(&crownhead_rules::History<G>) -> Result<(), String>) -> Result<(), crownhead_rules::conformance::Violation> where G: crownhead_rules::Game { crownhead_rules::conformance::explore::<G>(a0, a1, a2, a3) }
}
mod crownhead_rules_draughts {
    use {crownhead_rules::draughts as _, crownhead::rules::draughts as _};
}
mod crownhead_rules_draughts_CapturePriority {
    use {crownhead_rules::draughts::CapturePriority as _, crownhead::rules::draughts::CapturePriority as _};
    fn is_one_type(a0: crownhead::rules::draughts::CapturePriority) -> [crownhead_rules::draughts::CapturePriority; 1] { [a0] }
    fn has_variants(it: crownhead_rules::draughts::CapturePriority) { match it { crownhead_rules::draughts::CapturePriority::Any => {} crownhead_rules::draughts::CapturePriority::MostPieces => {} crownhead_rules::draughts::CapturePriority::Czech => {} crownhead_rules::draughts::CapturePriority::Spanish => {} crownhead_rules::draughts::CapturePriority::Italian => {} crownhead_rules::draughts::CapturePriority::Frisian => {} _ => {} } }
    fn implements_0(it: crownhead_rules::draughts::CapturePriority) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_rules::draughts::CapturePriority) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_rules_draughts_Crowning {
    use {crownhead_rules::draughts::Crowning as _, crownhead::rules::draughts::Crowning as _};
    fn is_one_type(a0: crownhead::rules::draughts::Crowning) -> [crownhead_rules::draughts::Crowning; 1] { [a0] }
    fn has_variants(it: crownhead_rules::draughts::Crowning) { match it { crownhead_rules::draughts::Crowning::Stops => {} crownhead_rules::draughts::Crowning::Continues => {} crownhead_rules::draughts::Crowning::AtEnd => {} _ => {} } }
    fn implements_0(it: crownhead_rules::draughts::Crowning) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_rules::draughts::Crowning) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_rules_draughts_Draughts {
    use {crownhead_rules::draughts::Draughts as _, crownhead::rules::draughts::Draughts as _};
    fn is_one_type<B>(a0: crownhead::rules::draughts::Draughts<B>) -> [crownhead_rules::draughts::Draughts<B>; 1] { [a0] }
    fn has_fields<B>(it: crownhead_rules::draughts::Draughts<B>) { match it { crownhead_rules::draughts::Draughts { .. } => { } } }
    fn board<'this, B>(a0: &'this crownhead_rules::draughts::Draughts<B>) -> &'this crownhead_rules::Board<B> where B: crownhead_rules::Bitboard { a0.board() }
    fn goal<'this, B>(a0: &'this crownhead_rules::draughts::Draughts<B>) -> crownhead_rules::draughts::Goal where B: crownhead_rules::Bitboard { a0.goal() }
    fn kings_fly<'this, B>(a0: &'this crownhead_rules::draughts::Draughts<B>) -> bool where B: crownhead_rules::Bitboard { a0.kings_fly() }
    fn step_directions<'this, B>(a0: &'this crownhead_rules::draughts::Draughts<B>) -> &'this [crownhead_rules::Direction] where B: crownhead_rules::Bitboard { a0.step_directions() }
    fn draw_plies<'this, B>(a0: &'this crownhead_rules::draughts::Draughts<B>) -> u16 where B: crownhead_rules::Bitboard { a0.draw_plies() }
    fn army<'this, B>(a0: &'this crownhead_rules::draughts::Draughts<B>) -> u32 where B: crownhead_rules::Bitboard { a0.army() }
    fn row<'this, B>(a0: &'this crownhead_rules::draughts::Draughts<B>, a1: crownhead_rules::Side, a2: crownhead_rules::Square) -> u8 where B: crownhead_rules::Bitboard { a0.row(a1, a2) }
    fn crowning_squares<'this, B>(a0: &'this crownhead_rules::draughts::Draughts<B>, a1: crownhead_rules::Side) -> B where B: crownhead_rules::Bitboard { a0.crowning_squares(a1) }
    fn implements_0<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl Send where B: Send { it }
    fn implements_1<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl Sync where B: Sync { it }
    fn implements_2<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl Unpin where B: Unpin { it }
    fn implements_3<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl std::panic::UnwindSafe where B: std::panic::UnwindSafe { it }
    fn implements_4<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl std::panic::RefUnwindSafe where B: std::panic::RefUnwindSafe { it }
    fn implements_5<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl Clone where B: Clone { it }
    fn implements_6<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl std::fmt::Debug where B: std::fmt::Debug { it }
    fn implements_7<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl crownhead_rules::Game<Position = crownhead_rules::draughts::Position<B>, Move = crownhead_rules::draughts::Move<B>> where B: crownhead_rules::Bitboard { it }
}
mod crownhead_rules_draughts_Goal {
    use {crownhead_rules::draughts::Goal as _, crownhead::rules::draughts::Goal as _};
    fn is_one_type(a0: crownhead::rules::draughts::Goal) -> [crownhead_rules::draughts::Goal; 1] { [a0] }
    fn has_variants(it: crownhead_rules::draughts::Goal) { match it { crownhead_rules::draughts::Goal::Ordinary => {} crownhead_rules::draughts::Goal::GiveAway => {} crownhead_rules::draughts::Goal::FirstKing => {} _ => {} } }
    fn implements_0(it: crownhead_rules::draughts::Goal) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_rules::draughts::Goal) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_rules_draughts_MenCapture {
    use {crownhead_rules::draughts::MenCapture as _, crownhead::rules::draughts::MenCapture as _};
    fn is_one_type(a0: crownhead::rules::draughts::MenCapture) -> [crownhead_rules::draughts::MenCapture; 1] { [a0] }
    fn has_variants(it: crownhead_rules::draughts::MenCapture) { match it { crownhead_rules::draughts::MenCapture::Forward => {} crownhead_rules::draughts::MenCapture::ForwardAndSideways => {} crownhead_rules::draughts::MenCapture::AllDirections => {} _ => {} } }
    fn implements_0(it: crownhead_rules::draughts::MenCapture) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_rules::draughts::MenCapture) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_rules_draughts_Move {
    use {crownhead_rules::draughts::Move as _, crownhead::rules::draughts::Move as _};
    fn is_one_type<B>(a0: crownhead::rules::draughts::Move<B>) -> [crownhead_rules::draughts::Move<B>; 1] { [a0] }
    fn has_fields<B>(it: crownhead_rules::draughts::Move<B>) { match it { crownhead_rules::draughts::Move { from: ref f0, to: ref f1, captured: ref f2, crowns: ref f3, direction: ref f4, .. } => { let _: u8 = *f0; let _: u8 = *f1; let _: B = *f2; let _: bool = *f3; let _: Option<crownhead_rules::Direction> = *f4; } } }
    fn implements_0<B>(it: crownhead_rules::draughts::Move<B>) -> impl Send where B: Send { it }
    fn implements_1<B>(it: crownhead_rules::draughts::Move<B>) -> impl Sync where B: Sync { it }
    fn implements_2<B>(it: crownhead_rules::draughts::Move<B>) -> impl Unpin where B: Unpin { it }
    fn implements_3<B>(it: crownhead_rules::draughts::Move<B>) -> impl std::panic::UnwindSafe where B: std::panic::UnwindSafe { it }
    fn implements_4<B>(it: crownhead_rules::draughts::Move<B>) -> impl std::panic::RefUnwindSafe where B: std::panic::RefUnwindSafe { it }
    fn implements_5<B>(it: crownhead_rules::draughts::Move<B>) -> impl Clone where B: Clone { it }
    fn implements_6<B>(it: crownhead_rules::draughts::Move<B>) -> impl Copy where B: Copy { it }
    fn implements_7<B>(it: crownhead_rules::draughts::Move<B>) -> impl std::fmt::Debug where B: std::fmt::Debug { it }
    fn implements_8<B>(it: crownhead_rules::draughts::Move<B>) -> impl PartialEq where B: PartialEq { it }
    fn implements_9<B>(it: crownhead_rules::draughts::Move<B>) -> impl Eq where B: Eq { it }
    fn implements_10<B>(it: crownhead_rules::draughts::Move<B>) -> impl PartialOrd where B: PartialOrd { it }
    fn implements_11<B>(it: crownhead_rules::draughts::Move<B>) -> impl Ord where B: Ord { it }
    fn implements_12<B>(it: crownhead_rules::draughts::Move<B>) -> impl std::hash::Hash where B: std::hash::Hash { it }
}
mod crownhead_rules_draughts_Position {
    use {crownhead_rules::draughts::Position as _, crownhead::rules::draughts::Position as _};
    fn is_one_type<B>(a0: crownhead::rules::draughts::Position<B>) -> [crownhead_rules::draughts::Position<B>; 1] { [a0] }
    fn has_fields<B>(it: crownhead_rules::draughts::Position<B>) { match it { crownhead_rules::draughts::Position { .. } => { } } }
    fn pieces<'this, B>(a0: &'this crownhead_rules::draughts::Position<B>, a1: crownhead_rules::Side) -> B where B: crownhead_rules::Bitboard { a0.pieces(a1) }
    fn men<'this, B>(a0: &'this crownhead_rules::draughts::Position<B>, a1: crownhead_rules::Side) -> B where B: crownhead_rules::Bitboard { a0.men(a1) }
    fn kings<'this, B>(a0: &'this crownhead_rules::draughts::Position<B>, a1: crownhead_rules::Side) -> B where B: crownhead_rules::Bitboard { a0.kings(a1) }
    fn occupied<'this, B>(a0: &'this crownhead_rules::draughts::Position<B>) -> B where B: crownhead_rules::Bitboard { a0.occupied() }
    fn implements_0<B>(it: crownhead_rules::draughts::Position<B>) -> impl Send where B: Send { it }
    fn implements_1<B>(it: crownhead_rules::draughts::Position<B>) -> impl Sync where B: Sync { it }
    fn implements_2<B>(it: crownhead_rules::draughts::Position<B>) -> impl Unpin where B: Unpin { it }
    fn implements_3<B>(it: crownhead_rules::draughts::Position<B>) -> impl std::panic::UnwindSafe where B: std::panic::UnwindSafe { it }
    fn implements_4<B>(it: crownhead_rules::draughts::Position<B>) -> impl std::panic::RefUnwindSafe where B: std::panic::RefUnwindSafe { it }
    fn implements_5<B>(it: crownhead_rules::draughts::Position<B>) -> impl Clone where B: Clone { it }
    fn implements_6<B>(it: crownhead_rules::draughts::Position<B>) -> impl Copy where B: Copy { it }
    fn implements_7<B>(it: crownhead_rules::draughts::Position<B>) -> impl std::fmt::Debug where B: std::fmt::Debug { it }
    fn implements_8<B>(it: crownhead_rules::draughts::Position<B>) -> impl PartialEq where B: PartialEq { it }
    fn implements_9<B>(it: crownhead_rules::draughts::Position<B>) -> impl Eq where B: Eq { it }
}
mod crownhead_rules_draughts_Variant {
    use {crownhead_rules::draughts::Variant as _, crownhead::rules::draughts::Variant as _};
    fn is_one_type(a0: crownhead::rules::draughts::Variant) -> [crownhead_rules::draughts::Variant; 1] { [a0] }
    fn has_fields(it: crownhead_rules::draughts::Variant) { match it { crownhead_rules::draughts::Variant { base: ref f0, name: ref f1, size: ref f2, rows: ref f3, men_capture: ref f4, flying_kings: ref f5, capture_priority: ref f6, crowning_in_capture: ref f7, goal: ref f8, draw_plies: ref f9, compulsory_capture: ref f10, start: ref f11, .. } => { let _: String = *f0; let _: Option<String> = *f1; let _: Option<u8> = *f2; let _: Option<u8> = *f3; let _: Option<crownhead_rules::draughts::MenCapture> = *f4; let _: Option<bool> = *f5; let _: Option<crownhead_rules::draughts::CapturePriority> = *f6; let _: Option<crownhead_rules::draughts::Crowning> = *f7; let _: Option<crownhead_rules::draughts::Goal> = *f8; let _: Option<u16> = *f9; let _: Option<bool> = *f10; let _: Option<String> = *f11; } } }
    fn of(a0: &str) -> crownhead_rules::draughts::Variant { <crownhead_rules::draughts::Variant>::of(a0) }
    fn implements_0(it: crownhead_rules::draughts::Variant) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_rules::draughts::Variant) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_rules_draughts_VariantError {
    use {crownhead_rules::draughts::VariantError as _, crownhead::rules::draughts::VariantError as _};
    fn is_one_type(a0: crownhead::rules::draughts::VariantError) -> [crownhead_rules::draughts::VariantError; 1] { [a0] }
    fn has_fields(it: crownhead_rules::draughts::VariantError) { match it { crownhead_rules::draughts::VariantError { key: ref f0, reason: ref f1, .. } => { let _: &'static str = *f0; let _: String = *f1; } } }
    fn implements_0(it: crownhead_rules::draughts::VariantError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_rules_fen {
    use {crownhead_rules::fen as _, crownhead::fen as _, crownhead::rules::fen as _};
}
mod crownhead_rules_fen_LONGEST {
    use {crownhead_rules::fen::LONGEST as _, crownhead::fen::LONGEST as _, crownhead::rules::fen::LONGEST as _};
    const _: usize = crownhead_rules::fen::LONGEST;
}
mod crownhead_rules_fen_check_syntax {
    use {crownhead_rules::fen::check_syntax as _, crownhead::fen::check_syntax as _, crownhead::rules::fen::check_syntax as _};
    fn check_syntax(a0: &str) -> Result<(), crownhead_rules::SetupError> { crownhead_rules::fen::check_syntax(a0) }
}
mod crownhead_rules_fen_read {
    use {crownhead_rules::fen::read as _, crownhead::fen::read as _, crownhead::rules::fen::read as _};
    fn read<G>(a0: &G, a1: &str) -> Result<G::Position, crownhead_rules::SetupError> where G: crownhead_rules::Game { crownhead_rules::fen::read::<G>(a0, a1) }
}
mod crownhead_rules_fen_write {
    use {crownhead_rules::fen::write as _, crownhead::fen::write as _, crownhead::rules::fen::write as _};
    fn write<G>(a0: &G, a1: &G::Position) -> String where G: crownhead_rules::Game { crownhead_rules::fen::write::<G>(a0, a1) }
}
mod crownhead_rules_mix {
    use {crownhead_rules::mix as _, crownhead::mix as _, crownhead::rules::mix as _};
    fn mix(a0: u64, a1: u64) -> u64 { crownhead_rules::mix(a0, a1) }
}
mod crownhead_rules_notation {
    use {crownhead_rules::notation as _, crownhead::notation as _, crownhead::rules::notation as _};
}
mod crownhead_rules_notation_MoveError {
    use {crownhead_rules::notation::MoveError as _, crownhead::notation::MoveError as _, crownhead::rules::notation::MoveError as _};
    fn is_one_type(a0: crownhead::notation::MoveError, a1: crownhead::rules::notation::MoveError) -> [crownhead_rules::notation::MoveError; 2] { [a0, a1] }
    fn has_variants(it: crownhead_rules::notation::MoveError) { match it { crownhead_rules::notation::MoveError::Unreadable(ref f0) => { let _: String = *f0; } crownhead_rules::notation::MoveError::Illegal(ref f0) => { let _: String = *f0; } crownhead_rules::notation::MoveError::Ambiguous(ref f0) => { let _: Vec<String> = *f0; } _ => {} } }
    fn implements_0(it: crownhead_rules::notation::MoveError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_rules_notation_read {
    use {crownhead_rules::notation::read as _, crownhead::notation::read as _, crownhead::rules::notation::read as _};
    fn read<G>(a0: &G, a1: &G::Position, a2: &str) -> Result<G::Move, crownhead_rules::notation::MoveError> where G: crownhead_rules::Game { crownhead_rules::notation::read::<G>(a0, a1, a2) }
}
mod crownhead_rules_notation_write {
    use {crownhead_rules::notation::write as _, crownhead::notation::write as _, crownhead::rules::notation::write as _};
    fn write<G>(a0: &G, a1: &G::Position, a2: G::Move) -> String where G: crownhead_rules::Game { crownhead_rules::notation::write::<G>(a0, a1, a2) }
}
mod crownhead_rules_notation_write_all {
    use {crownhead_rules::notation::write_all as _, crownhead::notation::write_all as _, crownhead::rules::notation::write_all as _};
    fn write_all<G>(a0: &G, a1: &G::Position) -> Vec<(G::Move, String)> where G: crownhead_rules::Game { crownhead_rules::notation::write_all::<G>(a0, a1) }
}
mod crownhead_rules_notation_write_line {
    use {crownhead_rules::notation::write_line as _, crownhead::notation::write_line as _, crownhead::rules::notation::write_line as _};
    fn write_line<G>(a0: &G, a1: &G::Position, a2: &[G::Move]) -> Vec<String> where G: crownhead_rules::Game { crownhead_rules::notation::write_line::<G>(a0, a1, a2) }
}
mod crownhead_rules_perft {
    use {crownhead_rules::perft as _, crownhead::perft as _, crownhead::rules::perft as _};
    fn perft<G>(a0: &G, a1: &G::Position, a2: u32) -> u64 where G: crownhead_rules::Game { crownhead_rules::perft::<G>(a0, a1, a2) }
}
mod crownhead_rules_with_game {
    use {crownhead_rules::with_game as _, crownhead::rules::with_game as _, crownhead::with_game as _};
}
mod crownhead_search_Equipment {
    use {crownhead_search::Equipment as _, crownhead::search::Equipment as _};
    fn is_one_type<G>(a0: crownhead::search::Equipment<G>) -> [crownhead_search::Equipment<G>; 1] { [a0] }
    fn has_fields<G>(it: crownhead_search::Equipment<G>) { match it { crownhead_search::Equipment { threads: ref f0, megabytes: ref f1, tables: ref f2, .. } => { let _: usize = *f0; let _: Option<usize> = *f1; let _: Option<crownhead_solver::Tables<G>> = *f2; } } }
    const fn MOST_THREADS<G>() -> usize { <crownhead_search::Equipment<G>>::MOST_THREADS }
    const fn MOST_MEGABYTES<G>() -> usize { <crownhead_search::Equipment<G>>::MOST_MEGABYTES }
    fn implements_0<G>(it: crownhead_search::Equipment<G>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Default { it }
    fn implements_1<G>(it: crownhead_search::Equipment<G>) -> impl Clone where G: Clone { it }
    fn implements_2<G>(it: crownhead_search::Equipment<G>) -> impl std::fmt::Debug where G: std::fmt::Debug { it }
}
mod crownhead_search_Heuristic {
    use {crownhead_search::Heuristic as _, crownhead::Heuristic as _, crownhead::search::Heuristic as _};
    fn implies<This>(it: This) -> impl crownhead_rules::Game + crownhead::Heuristic + crownhead::search::Heuristic where This: crownhead_search::Heuristic { it }
    fn estimate<'this, This>(a0: &'this This, a1: &This::Position) -> i32 where This: crownhead_search::Heuristic { a0.estimate(a1) }
    fn default_search<'this, This>(a0: &'this This) -> crownhead_search::Method where This: crownhead_search::Heuristic { a0.default_search() }
    fn implements_0<B>(it: crownhead_rules::draughts::Draughts<B>) -> impl crownhead_search::Heuristic where B: crownhead_rules::Bitboard { it }
    fn implements_1(it: crownhead_rules::booklet::FoxAndGeese) -> impl crownhead_search::Heuristic { it }
    fn implements_2(it: crownhead_rules::booklet::Pyramids) -> impl crownhead_search::Heuristic { it }
    fn implements_3(it: crownhead_rules::booklet::InARow) -> impl crownhead_search::Heuristic { it }
    struct Least<Any>(Any);
    impl<Any> crownhead_search::Heuristic for Least<Any> where Self: crownhead_rules::Game {
        fn estimate(self: &Self, _: &Self::Position) -> i32 { panic!() }
    }
    struct Most<Any>(Any);
    impl<Any> crownhead_search::Heuristic for Most<Any> where Self: crownhead_rules::Game {
        fn estimate(self: &Self, _: &Self::Position) -> i32 { panic!() }
        fn default_search(self: &Self) -> crownhead_search::Method { panic!() }
    }
}
mod crownhead_search_Limits {
    use {crownhead_search::Limits as _, crownhead::Limits as _, crownhead::search::Limits as _};
    fn is_one_type(a0: crownhead::Limits, a1: crownhead::search::Limits) -> [crownhead_search::Limits; 2] { [a0, a1] }
    fn has_fields(it: crownhead_search::Limits) { match it { crownhead_search::Limits { simulations: ref f0, nodes: ref f1, depth: ref f2, time: ref f3, stop: ref f4, thorough: ref f5, lines: ref f6, timer: ref f7, .. } => { let _: Option<u64> = *f0; let _: Option<u64> = *f1; let _: Option<u32> = *f2; let _: Option<std::time::Duration> = *f3; let _: Option<std::sync::Arc<std::sync::atomic::AtomicBool>> = *f4; let _: bool = *f5; let _: usize = *f6; let _: crownhead_search::Timer = *f7; } } }
    fn simulations(a0: u64) -> crownhead_search::Limits { <crownhead_search::Limits>::simulations(a0) }
    fn depth(a0: u32) -> crownhead_search::Limits { <crownhead_search::Limits>::depth(a0) }
    fn time(a0: std::time::Duration) -> crownhead_search::Limits { <crownhead_search::Limits>::time(a0) }
    fn implements_0(it: crownhead_search::Limits) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default { it }
}
mod crownhead_search_Method {
    use {crownhead_search::Method as _, crownhead::Method as _, crownhead::search::Method as _};
    fn is_one_type(a0: crownhead::Method, a1: crownhead::search::Method) -> [crownhead_search::Method; 2] { [a0, a1] }
    fn has_variants(it: crownhead_search::Method) { match it { crownhead_search::Method::Mcts => {} crownhead_search::Method::AlphaBeta => {} crownhead_search::Method::Policy => {} _ => {} } }
    fn name(a0: crownhead_search::Method) -> &'static str { a0.name() }
    fn implements_0(it: crownhead_search::Method) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::fmt::Display + std::str::FromStr<Err = String> { it }
}
mod crownhead_search_Playable {
    use {crownhead_search::Playable as _, crownhead::Playable as _, crownhead::search::Playable as _};
    fn implies<This>(it: This) -> impl crownhead_net::Encoding + crownhead_search::Heuristic + crownhead::Playable + crownhead::search::Playable where This: crownhead_search::Playable { it }
    fn implements_0<G>(it: G) -> impl crownhead_search::Playable where G: crownhead_net::Encoding + crownhead_search::Heuristic { it }
}
mod crownhead_search_Searcher {
    use {crownhead_search::Searcher as _, crownhead::Searcher as _, crownhead::search::Searcher as _};
    fn implies<G, This>(it: This) -> impl Send + crownhead::Searcher<G> + crownhead::search::Searcher<G> where G: crownhead_rules::Game, This: crownhead_search::Searcher<G> { it }
    fn new_game<'this, G, This>(a0: &'this mut This) where G: crownhead_rules::Game, This: crownhead_search::Searcher<G> { a0.new_game() }
    fn equip<'this, G, This>(a0: &'this mut This, a1: &crownhead_search::Equipment<G>) where G: crownhead_rules::Game, This: crownhead_search::Searcher<G> { a0.equip(a1) }
    fn search<'this, G, This>(a0: &'this mut This, a1: &crownhead_rules::History<G>, a2: &crownhead_search::Limits, a3: &mut crownhead_rules::Random) -> Option<crownhead_search::Verdict<G::Move>> where G: crownhead_rules::Game, This: crownhead_search::Searcher<G> { a0.search(a1, a2, a3) }
    fn search_with_progress<'this, G, This>(a0: &'this mut This, a1: &crownhead_rules::History<G>, a2: &crownhead_search::Limits, a3: &mut crownhead_rules::Random, a4: &mut dyn FnMut(&crownhead_search::Verdict<G::Move>)) -> Option<crownhead_search::Verdict<G::Move>> where G: crownhead_rules::Game, This: crownhead_search::Searcher<G> { a0.search_with_progress(a1, a2, a3, a4) }
    fn is_dyn_compatible<G>(_: &dyn crownhead_search::Searcher<G>) where G: crownhead_rules::Game {  }
    struct Least<Any>(Any);
    impl<G, Any> crownhead_search::Searcher<G> for Least<Any> where G: crownhead_rules::Game, Self: Send {
        fn new_game(self: &mut Self) { panic!() }
        fn search(self: &mut Self, _: &crownhead_rules::History<G>, _: &crownhead_search::Limits, _: &mut crownhead_rules::Random) -> Option<crownhead_search::Verdict<G::Move>> { panic!() }
    }
    struct Most<Any>(Any);
    impl<G, Any> crownhead_search::Searcher<G> for Most<Any> where G: crownhead_rules::Game, Self: Send {
        fn new_game(self: &mut Self) { panic!() }
        fn equip(self: &mut Self, _: &crownhead_search::Equipment<G>) { panic!() }
        fn search(self: &mut Self, _: &crownhead_rules::History<G>, _: &crownhead_search::Limits, _: &mut crownhead_rules::Random) -> Option<crownhead_search::Verdict<G::Move>> { panic!() }
        fn search_with_progress(self: &mut Self, _: &crownhead_rules::History<G>, _: &crownhead_search::Limits, _: &mut crownhead_rules::Random, _: &mut dyn FnMut(&crownhead_search::Verdict<G::Move>)) -> Option<crownhead_search::Verdict<G::Move>> { panic!() }
    }
}
mod crownhead_search_Timer {
    use {crownhead_search::Timer as _, crownhead::search::Timer as _};
    fn is_one_type(a0: crownhead::search::Timer) -> [crownhead_search::Timer; 1] { [a0] }
    fn has_fields(it: crownhead_search::Timer) { match it { crownhead_search::Timer { .. } => { } } }
    const fn new(a0: fn() -> std::time::Duration) -> crownhead_search::Timer { <crownhead_search::Timer>::new(a0) }
    fn now(a0: crownhead_search::Timer) -> std::time::Duration { a0.now() }
    fn implements_0(it: crownhead_search::Timer) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default { it }
}
mod crownhead_search_Verdict {
    use {crownhead_search::Verdict as _, crownhead::Verdict as _, crownhead::search::Verdict as _};
    fn is_one_type<M>(a0: crownhead::Verdict<M>, a1: crownhead::search::Verdict<M>) -> [crownhead_search::Verdict<M>; 2] { [a0, a1] }
    fn has_fields<M>(it: crownhead_search::Verdict<M>) { match it { crownhead_search::Verdict { best: ref f0, line: ref f1, value: ref f2, wdl: ref f3, proven_plies: ref f4, is_proven_draw: ref f5, depth: ref f6, nodes: ref f7, prior: ref f8, others: ref f9, .. } => { let _: M = *f0; let _: Vec<M> = *f1; let _: f32 = *f2; let _: Option<crownhead_net::Wdl> = *f3; let _: Option<i32> = *f4; let _: bool = *f5; let _: u32 = *f6; let _: u64 = *f7; let _: Option<f32> = *f8; let _: Vec<crownhead_search::Verdict<M>> = *f9; } } }
    fn of<M>(a0: M) -> crownhead_search::Verdict<M> where M: Copy { <crownhead_search::Verdict<M>>::of(a0) }
    fn into_lines<M>(a0: crownhead_search::Verdict<M>) -> Vec<crownhead_search::Verdict<M>> where M: Copy { a0.into_lines() }
    fn implements_0<M>(it: crownhead_search::Verdict<M>) -> impl Send where M: Send { it }
    fn implements_1<M>(it: crownhead_search::Verdict<M>) -> impl Sync where M: Sync { it }
    fn implements_2<M>(it: crownhead_search::Verdict<M>) -> impl Unpin where M: Unpin { it }
    fn implements_3<M>(it: crownhead_search::Verdict<M>) -> impl std::panic::UnwindSafe where M: std::panic::UnwindSafe { it }
    fn implements_4<M>(it: crownhead_search::Verdict<M>) -> impl std::panic::RefUnwindSafe where M: std::panic::RefUnwindSafe { it }
    fn implements_5<M>(it: crownhead_search::Verdict<M>) -> impl Clone where M: Clone { it }
    fn implements_6<M>(it: crownhead_search::Verdict<M>) -> impl std::fmt::Debug where M: std::fmt::Debug { it }
    fn implements_7<M>(it: crownhead_search::Verdict<M>) -> impl PartialEq where M: PartialEq { it }
}
mod crownhead_search_baseline {
    use {crownhead_search::baseline as _, crownhead::search::baseline as _};
    fn baseline<G>(a0: &G) -> Box<dyn crownhead_search::Searcher<G>> where G: crownhead_search::Heuristic { crownhead_search::baseline::<G>(a0) }
}
mod crownhead_search_mcts {
    use {crownhead_search::mcts as _, crownhead::search::mcts as _};
}
mod crownhead_search_mcts_Choice {
    use {crownhead_search::mcts::Choice as _, crownhead::search::mcts::Choice as _};
    fn is_one_type(a0: crownhead::search::mcts::Choice) -> [crownhead_search::mcts::Choice; 1] { [a0] }
    fn has_fields(it: crownhead_search::mcts::Choice) { match it { crownhead_search::mcts::Choice { played: ref f0, policy: ref f1, chances: ref f2, .. } => { let _: usize = *f0; let _: Vec<f32> = *f1; let _: crownhead_net::Wdl = *f2; } } }
    fn implements_0(it: crownhead_search::mcts::Choice) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq { it }
}
mod crownhead_search_mcts_Dirichlet {
    use {crownhead_search::mcts::Dirichlet as _, crownhead::search::mcts::Dirichlet as _};
    fn is_one_type(a0: crownhead::search::mcts::Dirichlet) -> [crownhead_search::mcts::Dirichlet; 1] { [a0] }
    fn has_fields(it: crownhead_search::mcts::Dirichlet) { match it { crownhead_search::mcts::Dirichlet { alpha: ref f0, share: ref f1, .. } => { let _: f32 = *f0; let _: f32 = *f1; } } }
    fn search<'this, G>(a0: &'this crownhead_search::mcts::Dirichlet, a1: &mut crownhead_search::mcts::Tree<G>, a2: &G, a3: &mut impl crownhead_search::mcts::Evaluator<G>, a4: &mut crownhead_rules::Random, a5: u32, a6: bool) -> crownhead_search::mcts::Choice where G: crownhead_rules::Game { a0.search::<G>(a1, a2, a3, a4, a5, a6) }
    fn implements_0(it: crownhead_search::mcts::Dirichlet) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize + Default { it }
    fn implements_1<'de>(it: crownhead_search::mcts::Dirichlet) -> impl serde::de::Deserialize<'de> where crownhead_search::mcts::Dirichlet: Default { it }
}
mod crownhead_search_mcts_Evaluator {
    use {crownhead_search::mcts::Evaluator as _, crownhead::search::mcts::Evaluator as _};
    fn implies<G, This>(it: This) -> impl crownhead::search::mcts::Evaluator<G> where G: crownhead_rules::Game, This: crownhead_search::mcts::Evaluator<G> { it }
    fn evaluate<'this, G, This>(a0: &'this mut This, a1: &G, a2: &G::Position, a3: &[G::Move], a4: &mut [f32], a5: &mut crownhead_rules::Random) -> crownhead_net::Wdl where G: crownhead_rules::Game, This: crownhead_search::mcts::Evaluator<G> { a0.evaluate(a1, a2, a3, a4, a5) }
    fn is_slow<'this, G, This>(a0: &'this This) -> bool where G: crownhead_rules::Game, This: crownhead_search::mcts::Evaluator<G> { a0.is_slow() }
    fn exact<'this, G, This>(a0: &'this This, a1: &G::Position) -> Option<crownhead_solver::Exact> where G: crownhead_rules::Game, This: crownhead_search::mcts::Evaluator<G> { a0.exact(a1) }
    fn is_dyn_compatible<G>(_: &dyn crownhead_search::mcts::Evaluator<G>) where G: crownhead_rules::Game {  }
    fn implements_0<G>(it: crownhead_net::Inference) -> impl crownhead_search::mcts::Evaluator<G> where G: crownhead_net::Encoding { it }
    struct Least<Any>(Any);
    impl<G, Any> crownhead_search::mcts::Evaluator<G> for Least<Any> where G: crownhead_rules::Game {
        fn evaluate(self: &mut Self, _: &G, _: &G::Position, _: &[G::Move], _: &mut [f32], _: &mut crownhead_rules::Random) -> crownhead_net::Wdl { panic!() }
    }
    struct Most<Any>(Any);
    impl<G, Any> crownhead_search::mcts::Evaluator<G> for Most<Any> where G: crownhead_rules::Game {
        fn evaluate(self: &mut Self, _: &G, _: &G::Position, _: &[G::Move], _: &mut [f32], _: &mut crownhead_rules::Random) -> crownhead_net::Wdl { panic!() }
        fn is_slow(self: &Self) -> bool { panic!() }
        fn exact(self: &Self, _: &G::Position) -> Option<crownhead_solver::Exact> { panic!() }
    }
}
mod crownhead_search_mcts_Gumbel {
    use {crownhead_search::mcts::Gumbel as _, crownhead::search::mcts::Gumbel as _};
    fn is_one_type(a0: crownhead::search::mcts::Gumbel) -> [crownhead_search::mcts::Gumbel; 1] { [a0] }
    fn has_fields(it: crownhead_search::mcts::Gumbel) { match it { crownhead_search::mcts::Gumbel { candidates: ref f0, value_scale: ref f1, .. } => { let _: usize = *f0; let _: f32 = *f1; } } }
    fn search<'this, G>(a0: &'this crownhead_search::mcts::Gumbel, a1: &mut crownhead_search::mcts::Tree<G>, a2: &G, a3: &mut impl crownhead_search::mcts::Evaluator<G>, a4: &mut crownhead_rules::Random, a5: u32, a6: bool) -> crownhead_search::mcts::Choice where G: crownhead_rules::Game { a0.search::<G>(a1, a2, a3, a4, a5, a6) }
    fn implements_0(it: crownhead_search::mcts::Gumbel) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize + Default { it }
    fn implements_1<'de>(it: crownhead_search::mcts::Gumbel) -> impl serde::de::Deserialize<'de> where crownhead_search::mcts::Gumbel: Default { it }
}
mod crownhead_search_mcts_Puct {
    use {crownhead_search::mcts::Puct as _, crownhead::search::mcts::Puct as _};
    fn is_one_type(a0: crownhead::search::mcts::Puct) -> [crownhead_search::mcts::Puct; 1] { [a0] }
    fn has_fields(it: crownhead_search::mcts::Puct) { match it { crownhead_search::mcts::Puct { exploration: ref f0, first_play_reduction: ref f1, discount: ref f2, .. } => { let _: f32 = *f0; let _: f32 = *f1; let _: f32 = *f2; } } }
    fn implements_0(it: crownhead_search::mcts::Puct) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize + Default { it }
    fn implements_1<'de>(it: crownhead_search::mcts::Puct) -> impl serde::de::Deserialize<'de> where crownhead_search::mcts::Puct: Default { it }
}
mod crownhead_search_mcts_Tree {
    use {crownhead_search::mcts::Tree as _, crownhead::search::mcts::Tree as _};
    fn is_one_type<G>(a0: crownhead::search::mcts::Tree<G>) -> [crownhead_search::mcts::Tree<G>; 1] where G: crownhead_rules::Game { [a0] }
    fn has_fields<G>(it: crownhead_search::mcts::Tree<G>) where G: crownhead_rules::Game { match it { crownhead_search::mcts::Tree { .. } => { } } }
    fn new<G>(a0: crownhead_search::mcts::Puct) -> crownhead_search::mcts::Tree<G> where G: crownhead_rules::Game { <crownhead_search::mcts::Tree<G>>::new(a0) }
    fn plant<'this, G>(a0: &'this mut crownhead_search::mcts::Tree<G>, a1: &G, a2: &crownhead_rules::History<G>, a3: &mut impl crownhead_search::mcts::Evaluator<G>, a4: &mut crownhead_rules::Random) -> crownhead_net::Wdl where G: crownhead_rules::Game { a0.plant(a1, a2, a3, a4) }
    fn root_priors<'this, G>(a0: &'this crownhead_search::mcts::Tree<G>) -> impl Iterator<Item = f32> + 'this where G: crownhead_rules::Game { a0.root_priors() }
    fn implements_0<G>(it: crownhead_search::mcts::Tree<G>) -> impl Send + Sync where G: crownhead_rules::Game { it }
    fn implements_1<G>(it: crownhead_search::mcts::Tree<G>) -> impl Unpin where <G as crownhead_rules::Game>::Move: Unpin, <G as crownhead_rules::Game>::Position: Unpin, G: crownhead_rules::Game { it }
    fn implements_2<G>(it: crownhead_search::mcts::Tree<G>) -> impl std::panic::UnwindSafe where <G as crownhead_rules::Game>::Move: std::panic::UnwindSafe, <G as crownhead_rules::Game>::Position: std::panic::UnwindSafe, G: crownhead_rules::Game { it }
    fn implements_3<G>(it: crownhead_search::mcts::Tree<G>) -> impl std::panic::RefUnwindSafe where <G as crownhead_rules::Game>::Move: std::panic::RefUnwindSafe, <G as crownhead_rules::Game>::Position: std::panic::RefUnwindSafe, G: crownhead_rules::Game { it }
    fn implements_4<G>(it: crownhead_search::mcts::Tree<G>) -> impl Clone where G: Clone + crownhead_rules::Game, G::Position: Clone, G::Move: Clone { it }
    fn implements_5<G>(it: crownhead_search::mcts::Tree<G>) -> impl std::fmt::Debug where G: std::fmt::Debug + crownhead_rules::Game, G::Position: std::fmt::Debug, G::Move: std::fmt::Debug { it }
}
mod crownhead_search_network {
    use {crownhead_search::network as _, crownhead::search::network as _};
    fn network<G>(a0: &G, a1: std::sync::Arc<crownhead_net::Network>, a2: crownhead_search::Method) -> Box<dyn crownhead_search::Searcher<G>> where G: crownhead_net::Encoding { crownhead_search::network::<G>(a0, a1, a2) }
}
mod crownhead_search_rollout {
    use {crownhead_search::rollout as _, crownhead::search::rollout as _};
    fn rollout<G>(a0: &G) -> Box<dyn crownhead_search::Searcher<G>> where G: crownhead_rules::Game { crownhead_search::rollout::<G>(a0) }
}
mod crownhead_selfplay_BadRecord {
    use {crownhead_selfplay::BadRecord as _, crownhead::selfplay::BadRecord as _};
    fn is_one_type(a0: crownhead::selfplay::BadRecord) -> [crownhead_selfplay::BadRecord; 1] { [a0] }
    fn has_fields(it: crownhead_selfplay::BadRecord) { match it { crownhead_selfplay::BadRecord { .. } => { } } }
    fn implements_0(it: crownhead_selfplay::BadRecord) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
}
mod crownhead_selfplay_GameRecord {
    use {crownhead_selfplay::GameRecord as _, crownhead::selfplay::GameRecord as _};
    fn is_one_type(a0: crownhead::selfplay::GameRecord) -> [crownhead_selfplay::GameRecord; 1] { [a0] }
    fn has_fields(it: crownhead_selfplay::GameRecord) { match it { crownhead_selfplay::GameRecord { start: ref f0, plies: ref f1, outcome: ref f2, cut_short: ref f3, .. } => { let _: Option<String> = *f0; let _: Vec<crownhead_selfplay::Ply> = *f1; let _: crownhead_rules::Outcome = *f2; let _: bool = *f3; } } }
    fn replay<'this, G>(a0: &'this crownhead_selfplay::GameRecord, a1: &G, a2: impl FnMut(&G::Position, &[G::Move], &crownhead_selfplay::Search)) -> Result<crownhead_rules::History<G>, crownhead_selfplay::BadRecord> where G: crownhead_rules::Game { a0.replay::<G>(a1, a2) }
    fn implements_0(it: crownhead_selfplay::GameRecord) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_selfplay::GameRecord) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_selfplay_Harvest {
    use {crownhead_selfplay::Harvest as _, crownhead::selfplay::Harvest as _};
    fn stands_for(it: crownhead_selfplay::Harvest) -> crownhead_selfplay::JobOutput { it }
}
mod crownhead_selfplay_Job {
    use {crownhead_selfplay::Job as _, crownhead::selfplay::Job as _};
    fn is_one_type(a0: crownhead::selfplay::Job) -> [crownhead_selfplay::Job; 1] { [a0] }
    fn has_fields(it: crownhead_selfplay::Job) { match it { crownhead_selfplay::Job { .. } => { } } }
    fn new(a0: u64, a1: usize, a2: crownhead_selfplay::Settings) -> crownhead_selfplay::Job { <crownhead_selfplay::Job>::new(a0, a1, a2) }
    fn games<'this>(a0: &'this crownhead_selfplay::Job) -> usize { a0.games() }
    fn play<'this, G>(a0: &'this crownhead_selfplay::Job, a1: &G, a2: &mut impl crownhead_search::mcts::Evaluator<G>, a3: &std::sync::atomic::AtomicBool) -> Option<crownhead_selfplay::JobOutput> where G: crownhead_rules::Game { a0.play::<G>(a1, a2, a3) }
    fn implements_0(it: crownhead_selfplay::Job) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_selfplay::Job) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_selfplay_JobOutput {
    use {crownhead_selfplay::JobOutput as _, crownhead::selfplay::JobOutput as _};
    fn is_one_type(a0: crownhead::selfplay::JobOutput) -> [crownhead_selfplay::JobOutput; 1] { [a0] }
    fn has_fields(it: crownhead_selfplay::JobOutput) { match it { crownhead_selfplay::JobOutput { games: ref f0, tally: ref f1, .. } => { let _: Vec<crownhead_selfplay::GameRecord> = *f0; let _: crownhead_selfplay::Tally = *f1; } } }
    fn implements_0(it: crownhead_selfplay::JobOutput) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_selfplay::JobOutput) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_selfplay_Ply {
    use {crownhead_selfplay::Ply as _, crownhead::selfplay::Ply as _};
    fn is_one_type(a0: crownhead::selfplay::Ply) -> [crownhead_selfplay::Ply; 1] { [a0] }
    fn has_fields(it: crownhead_selfplay::Ply) { match it { crownhead_selfplay::Ply { played: ref f0, search: ref f1, .. } => { let _: u32 = *f0; let _: Option<crownhead_selfplay::Search> = *f1; } } }
    fn implements_0(it: crownhead_selfplay::Ply) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_selfplay::Ply) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_selfplay_RootSearch {
    use {crownhead_selfplay::RootSearch as _, crownhead::selfplay::RootSearch as _};
    fn is_one_type(a0: crownhead::selfplay::RootSearch) -> [crownhead_selfplay::RootSearch; 1] { [a0] }
    fn has_variants(it: crownhead_selfplay::RootSearch) { match it { crownhead_selfplay::RootSearch::Gumbel(ref f0) => { let _: crownhead_search::mcts::Gumbel = *f0; } crownhead_selfplay::RootSearch::Puct(ref f0) => { let _: crownhead_search::mcts::Dirichlet = *f0; } _ => {} } }
    fn implements_0(it: crownhead_selfplay::RootSearch) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_selfplay::RootSearch) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_selfplay_Search {
    use {crownhead_selfplay::Search as _, crownhead::selfplay::Search as _};
    fn is_one_type(a0: crownhead::selfplay::Search) -> [crownhead_selfplay::Search; 1] { [a0] }
    fn has_fields(it: crownhead_selfplay::Search) { match it { crownhead_selfplay::Search { .. } => { } } }
    fn policy<'this>(a0: &'this crownhead_selfplay::Search) -> &'this [u8] { a0.policy() }
    fn chances<'this>(a0: &'this crownhead_selfplay::Search) -> crownhead_net::Wdl { a0.chances() }
    fn evaluation<'this>(a0: &'this crownhead_selfplay::Search) -> crownhead_net::Wdl { a0.evaluation() }
    fn implements_0(it: crownhead_selfplay::Search) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + serde::ser::Serialize { it }
    fn implements_1<'de>(it: crownhead_selfplay::Search) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_selfplay_Settings {
    use {crownhead_selfplay::Settings as _, crownhead::selfplay::Settings as _};
    fn is_one_type(a0: crownhead::selfplay::Settings) -> [crownhead_selfplay::Settings; 1] { [a0] }
    fn has_fields(it: crownhead_selfplay::Settings) { match it { crownhead_selfplay::Settings { simulations: ref f0, root: ref f1, puct: ref f2, exploring_plies: ref f3, opening_plies: ref f4, branch_share: ref f5, endgame_share: ref f6, most_lopsided: ref f7, settled_chance: ref f8, settled_plies: ref f9, played_out_share: ref f10, longest_game: ref f11, batch_games: ref f12, .. } => { let _: u32 = *f0; let _: crownhead_selfplay::RootSearch = *f1; let _: crownhead_search::mcts::Puct = *f2; let _: u32 = *f3; let _: u32 = *f4; let _: f32 = *f5; let _: f32 = *f6; let _: f32 = *f7; let _: f32 = *f8; let _: u32 = *f9; let _: f32 = *f10; let _: u32 = *f11; let _: usize = *f12; } } }
    fn implements_0(it: crownhead_selfplay::Settings) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + serde::ser::Serialize + Default { it }
    fn implements_1<'de>(it: crownhead_selfplay::Settings) -> impl serde::de::Deserialize<'de> where crownhead_selfplay::Settings: Default { it }
}
mod crownhead_selfplay_Tally {
    use {crownhead_selfplay::Tally as _, crownhead::selfplay::Tally as _};
    fn is_one_type(a0: crownhead::selfplay::Tally) -> [crownhead_selfplay::Tally; 1] { [a0] }
    fn has_fields(it: crownhead_selfplay::Tally) { match it { crownhead_selfplay::Tally { searches: ref f0, simulations: ref f1, entropy: ref f2, .. } => { let _: u64 = *f0; let _: u64 = *f1; let _: f64 = *f2; } } }
    fn implements_0(it: crownhead_selfplay::Tally) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + serde::ser::Serialize + std::ops::AddAssign { it }
    fn implements_1<'de>(it: crownhead_selfplay::Tally) -> impl serde::de::Deserialize<'de> { it }
}
mod crownhead_solver_Census {
    use {crownhead_solver::Census as _, crownhead::solver::Census as _};
    fn is_one_type(a0: crownhead::solver::Census) -> [crownhead_solver::Census; 1] { [a0] }
    fn has_fields(it: crownhead_solver::Census) { match it { crownhead_solver::Census { wins: ref f0, draws: ref f1, losses: ref f2, longest_win: ref f3, .. } => { let _: u64 = *f0; let _: u64 = *f1; let _: u64 = *f2; let _: u64 = *f3; } } }
    fn positions<'this>(a0: &'this crownhead_solver::Census) -> u64 { a0.positions() }
    fn implements_0(it: crownhead_solver::Census) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }
}
mod crownhead_solver_Exact {
    use {crownhead_solver::Exact as _, crownhead::solver::Exact as _};
    fn is_one_type(a0: crownhead::solver::Exact) -> [crownhead_solver::Exact; 1] { [a0] }
    fn has_variants(it: crownhead_solver::Exact) { match it { crownhead_solver::Exact::Win(ref f0) => { let _: u16 = *f0; } crownhead_solver::Exact::Draw => {} crownhead_solver::Exact::Loss(ref f0) => { let _: u16 = *f0; } } }
    fn before(a0: crownhead_solver::Exact) -> crownhead_solver::Exact { a0.before() }
    fn plies(a0: crownhead_solver::Exact) -> Option<u16> { a0.plies() }
    fn implements_0(it: crownhead_solver::Exact) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq + std::hash::Hash + Ord + PartialOrd + std::fmt::Display { it }
}
mod crownhead_solver_Finding {
    use {crownhead_solver::Finding as _, crownhead::solver::Finding as _};
    fn is_one_type(a0: crownhead::solver::Finding) -> [crownhead_solver::Finding; 1] { [a0] }
    fn has_fields(it: crownhead_solver::Finding) { match it { crownhead_solver::Finding { value: ref f0, is_certain: ref f1, .. } => { let _: crownhead_solver::Exact = *f0; let _: bool = *f1; } } }
    fn certain(a0: crownhead_solver::Finding) -> Option<crownhead_solver::Exact> { a0.certain() }
    fn implements_0(it: crownhead_solver::Finding) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_solver_LARGEST_TABLES {
    use {crownhead_solver::LARGEST_TABLES as _, crownhead::solver::LARGEST_TABLES as _};
    const _: usize = crownhead_solver::LARGEST_TABLES;
}
mod crownhead_solver_MOST_PIECES {
    use {crownhead_solver::MOST_PIECES as _, crownhead::solver::MOST_PIECES as _};
    const _: usize = crownhead_solver::MOST_PIECES;
}
mod crownhead_solver_Needs {
    use {crownhead_solver::Needs as _, crownhead::solver::Needs as _};
    fn is_one_type(a0: crownhead::solver::Needs) -> [crownhead_solver::Needs; 1] { [a0] }
    fn has_fields(it: crownhead_solver::Needs) { match it { crownhead_solver::Needs { places: ref f0, time: ref f1, memory: ref f2, disk: ref f3, .. } => { let _: u64 = *f0; let _: std::time::Duration = *f1; let _: u64 = *f2; let _: u64 = *f3; } } }
    fn implements_0(it: crownhead_solver::Needs) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq { it }
}
mod crownhead_solver_Plan {
    use {crownhead_solver::Plan as _, crownhead::solver::Plan as _};
    fn is_one_type<G>(a0: crownhead::solver::Plan<G>) -> [crownhead_solver::Plan<G>; 1] { [a0] }
    fn has_fields<G>(it: crownhead_solver::Plan<G>) { match it { crownhead_solver::Plan { .. } => { } } }
    fn new<G>(a0: &G, a1: usize, a2: Option<&std::path::Path>) -> Result<crownhead_solver::Plan<G>, crownhead_solver::TablesError> where G: crownhead_rules::Game { <crownhead_solver::Plan<G>>::new(a0, a1, a2) }
    fn needs<'this, G>(a0: &'this crownhead_solver::Plan<G>) -> crownhead_solver::Needs where G: crownhead_rules::Game { a0.needs() }
    fn folder<'this, G>(a0: &'this crownhead_solver::Plan<G>) -> Option<&'this std::path::Path> where G: crownhead_rules::Game { a0.folder() }
    fn solve<G>(a0: crownhead_solver::Plan<G>, a1: &(dyn Fn(u64) + Sync)) -> Result<crownhead_solver::Tables<G>, crownhead_solver::TablesError> where G: crownhead_rules::Game { a0.solve(a1) }
    fn obtain<G>(a0: &G, a1: usize, a2: Option<&std::path::Path>) -> Result<crownhead_solver::Tables<G>, crownhead_solver::TablesError> where G: crownhead_rules::Game { <crownhead_solver::Plan<G>>::obtain(a0, a1, a2) }
    fn implements_0<G>(it: crownhead_solver::Plan<G>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe { it }
}
mod crownhead_solver_Solver {
    use {crownhead_solver::Solver as _, crownhead::solver::Solver as _};
    fn is_one_type<G>(a0: crownhead::solver::Solver<G>) -> [crownhead_solver::Solver<G>; 1] { [a0] }
    fn has_fields<G>(it: crownhead_solver::Solver<G>) { match it { crownhead_solver::Solver { .. } => { } } }
    fn for_game<G>(a0: &G) -> Option<crownhead_solver::Solver<G>> where G: crownhead_rules::Game { <crownhead_solver::Solver<G>>::for_game(a0) }
    fn with_cache<G>(a0: &G, a1: Option<&std::path::Path>) -> Option<crownhead_solver::Solver<G>> where G: crownhead_rules::Game { <crownhead_solver::Solver<G>>::with_cache(a0, a1) }
    fn of_tables<G>(a0: &G, a1: crownhead_solver::Tables<G>) -> crownhead_solver::Solver<G> where G: crownhead_rules::Game { <crownhead_solver::Solver<G>>::of_tables(a0, a1) }
    fn tables<'this, G>(a0: &'this crownhead_solver::Solver<G>) -> Option<&'this crownhead_solver::Tables<G>> where G: crownhead_rules::Game { a0.tables() }
    fn solves_whole_game<'this, G>(a0: &'this crownhead_solver::Solver<G>) -> bool where G: crownhead_rules::Game { a0.solves_whole_game() }
    fn value<'this, G>(a0: &'this crownhead_solver::Solver<G>, a1: &G::Position) -> Option<crownhead_solver::Exact> where G: crownhead_rules::Game { a0.value(a1) }
    fn move_values<'this, G>(a0: &'this crownhead_solver::Solver<G>, a1: &G::Position) -> Option<Vec<(G::Move, crownhead_solver::Exact)>> where G: crownhead_rules::Game { a0.move_values(a1) }
    fn best_moves<'this, G>(a0: &'this crownhead_solver::Solver<G>, a1: &G::Position) -> Option<Vec<G::Move>> where G: crownhead_rules::Game { a0.best_moves(a1) }
    fn won_endgames<'this, G>(a0: &'this crownhead_solver::Solver<G>, a1: impl std::ops::RangeBounds<usize>, a2: impl std::ops::RangeBounds<u16>, a3: usize, a4: &mut crownhead_rules::Random) -> Vec<G::Position> where G: crownhead_rules::Game { a0.won_endgames(a1, a2, a3, a4) }
    fn implements_0<G>(it: crownhead_solver::Solver<G>) -> impl Send where G: Send { it }
    fn implements_1<G>(it: crownhead_solver::Solver<G>) -> impl Sync where G: Sync { it }
    fn implements_2<G>(it: crownhead_solver::Solver<G>) -> impl Unpin where G: Unpin { it }
    fn implements_3<G>(it: crownhead_solver::Solver<G>) -> impl std::panic::UnwindSafe where G: std::panic::UnwindSafe { it }
    fn implements_4<G>(it: crownhead_solver::Solver<G>) -> impl std::panic::RefUnwindSafe where G: std::panic::RefUnwindSafe { it }
    fn implements_5<G>(it: crownhead_solver::Solver<G>) -> impl Clone where G: Clone { it }
    fn implements_6<G>(it: crownhead_solver::Solver<G>) -> impl std::fmt::Debug where G: crownhead_rules::Game { it }
}
mod crownhead_solver_Tables {
    use {crownhead_solver::Tables as _, crownhead::solver::Tables as _};
    fn is_one_type<G>(a0: crownhead::solver::Tables<G>) -> [crownhead_solver::Tables<G>; 1] { [a0] }
    fn has_fields<G>(it: crownhead_solver::Tables<G>) { match it { crownhead_solver::Tables { .. } => { } } }
    fn solved<G>(a0: &G, a1: &std::path::Path) -> Option<crownhead_solver::Tables<G>> where G: crownhead_rules::Game { <crownhead_solver::Tables<G>>::solved(a0, a1) }
    fn pieces<'this, G>(a0: &'this crownhead_solver::Tables<G>) -> usize where G: crownhead_rules::Game { a0.pieces() }
    fn bytes<'this, G>(a0: &'this crownhead_solver::Tables<G>) -> u64 where G: crownhead_rules::Game { a0.bytes() }
    fn census<'this, G>(a0: &'this crownhead_solver::Tables<G>, a1: usize) -> crownhead_solver::Census where G: crownhead_rules::Game { a0.census(a1) }
    fn probe<'this, G>(a0: &'this crownhead_solver::Tables<G>, a1: &G::Position) -> Option<crownhead_solver::Finding> where G: crownhead_rules::Game { a0.probe(a1) }
    fn judge<'this, G>(a0: &'this crownhead_solver::Tables<G>, a1: &G, a2: &crownhead_rules::History<G>) -> Option<crownhead_solver::Finding> where G: crownhead_rules::Game { a0.judge(a1, a2) }
    fn rank_moves<'this, G>(a0: &'this crownhead_solver::Tables<G>, a1: &G, a2: &crownhead_rules::History<G>) -> Option<Vec<(G::Move, crownhead_solver::Finding)>> where G: crownhead_rules::Game { a0.rank_moves(a1, a2) }
    fn line<'this, G>(a0: &'this crownhead_solver::Tables<G>, a1: &G, a2: &G::Position) -> Vec<G::Move> where G: crownhead_rules::Game { a0.line(a1, a2) }
    fn implements_0<G>(it: crownhead_solver::Tables<G>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_solver_TablesError {
    use {crownhead_solver::TablesError as _, crownhead::solver::TablesError as _};
    fn is_one_type(a0: crownhead::solver::TablesError) -> [crownhead_solver::TablesError; 1] { [a0] }
    fn has_variants(it: crownhead_solver::TablesError) { match it { crownhead_solver::TablesError::NotDraughts(ref f0) => { let _: String = *f0; } crownhead_solver::TablesError::Pieces(ref f0) => { let _: usize = *f0; } crownhead_solver::TablesError::TooLarge(ref f0) => { let _: usize = *f0; } crownhead_solver::TablesError::Memory(ref f0) => { let _: usize = *f0; } crownhead_solver::TablesError::Write(ref f0, ref f1) => { let _: std::path::PathBuf = *f0; let _: std::io::Error = *f1; } _ => {} } }
    fn implements_0(it: crownhead_solver::TablesError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display { it }
}
mod crownhead_solver_cache_folder {
    use {crownhead_solver::cache_folder as _, crownhead::solver::cache_folder as _};
    fn cache_folder() -> Option<std::path::PathBuf> { crownhead_solver::cache_folder() }
}
mod crownhead_train_Budget {
    use {crownhead_train::Budget as _, crownhead::Budget as _, crownhead::train::Budget as _};
    fn is_one_type(a0: crownhead::Budget, a1: crownhead::train::Budget) -> [crownhead_train::Budget; 2] { [a0, a1] }
    fn has_variants(it: crownhead_train::Budget) { match it { crownhead_train::Budget::Time(ref f0) => { let _: std::time::Duration = *f0; } crownhead_train::Budget::Games(ref f0) => { let _: u64 = *f0; } _ => {} } }
    fn implements_0(it: crownhead_train::Budget) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + PartialEq + Eq { it }
}
mod crownhead_train_Config {
    use {crownhead_train::Config as _, crownhead::Config as _, crownhead::train::Config as _};
    fn is_one_type(a0: crownhead::Config, a1: crownhead::train::Config) -> [crownhead_train::Config; 2] { [a0, a1] }
    fn has_fields(it: crownhead_train::Config) { match it { crownhead_train::Config { .. } => { } } }
    fn load(a0: &std::path::Path, a1: &[String]) -> Result<(crownhead_train::Config, crownhead_rules::AnyGame), crownhead_train::ConfigError> { <crownhead_train::Config>::load(a0, a1) }
    fn for_game<G>(a0: &G, a1: Option<&std::path::Path>, a2: &[String]) -> Result<crownhead_train::Config, crownhead_train::ConfigError> where G: crownhead_rules::Game { <crownhead_train::Config>::for_game::<G>(a0, a1, a2) }
    fn budget<'this>(a0: &'this crownhead_train::Config) -> crownhead_train::Budget { a0.budget() }
    fn implements_0(it: crownhead_train::Config) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + PartialEq + std::fmt::Display { it }
}
mod crownhead_train_ConfigError {
    use {crownhead_train::ConfigError as _, crownhead::ConfigError as _, crownhead::train::ConfigError as _};
    fn is_one_type(a0: crownhead::ConfigError, a1: crownhead::train::ConfigError) -> [crownhead_train::ConfigError; 2] { [a0, a1] }
    fn has_fields(it: crownhead_train::ConfigError) { match it { crownhead_train::ConfigError { .. } => { } } }
    fn implements_0(it: crownhead_train::ConfigError) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + PartialEq + Eq + std::error::Error + std::fmt::Display { it }
    fn implements_1(it: crownhead_train::TrainError) -> impl From<crownhead_train::ConfigError> { it }
}
mod crownhead_train_Device {
    use {crownhead_train::Device as _, crownhead::Device as _, crownhead::train::Device as _};
    fn is_one_type(a0: crownhead::Device, a1: crownhead::train::Device) -> [crownhead_train::Device; 2] { [a0, a1] }
    fn has_variants(it: crownhead_train::Device) { match it { crownhead_train::Device::Cpu => {} crownhead_train::Device::Gpu => {} _ => {} } }
    fn notice(a0: crownhead_train::Device) -> Result<Option<String>, crownhead_train::TrainError> { a0.notice() }
    fn implements_0(it: crownhead_train::Device) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + Copy + std::fmt::Debug + Default + PartialEq + Eq + std::str::FromStr<Err = String> + std::fmt::Display { it }
}
mod crownhead_train_Event {
    use {crownhead_train::Event as _, crownhead::Event as _, crownhead::train::Event as _};
    fn is_one_type<'a>(a0: crownhead::Event<'a>, a1: crownhead::train::Event<'a>) -> [crownhead_train::Event<'a>; 2] { [a0, a1] }
    fn has_variants<'a>(it: crownhead_train::Event<'a>) { match it { crownhead_train::Event::Notice(ref f0) => { let _: String = *f0; } crownhead_train::Event::Warning(ref f0) => { let _: String = *f0; } crownhead_train::Event::Round { metrics: ref f0, budget: ref f1, progress: ref f2, workers: ref f3, .. } => { let _: &'a crownhead_report::Metrics = *f0; let _: crownhead_train::Budget = *f1; let _: f64 = *f2; let _: &'a [crownhead_cluster::WorkerRate] = *f3; } _ => {} } }
    fn implements_0<'a>(it: crownhead_train::Event<'a>) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
    fn implements_1(it: crownhead_train::Event<'_>) -> impl From<crownhead_cluster::News> { it }
}
mod crownhead_train_SelfPlayer {
    use {crownhead_train::SelfPlayer as _, crownhead::train::SelfPlayer as _};
    fn is_one_type(a0: crownhead::train::SelfPlayer) -> [crownhead_train::SelfPlayer; 1] { [a0] }
    fn has_fields(it: crownhead_train::SelfPlayer) { match it { crownhead_train::SelfPlayer { .. } => { } } }
    fn new(a0: &crownhead_net::Weights, a1: crownhead_train::Device) -> Result<crownhead_train::SelfPlayer, crownhead_train::TrainError> { <crownhead_train::SelfPlayer>::new(a0, a1) }
    fn play<'this, G>(a0: &'this crownhead_train::SelfPlayer, a1: &G, a2: &crownhead_selfplay::Job, a3: &std::sync::atomic::AtomicBool) -> Option<crownhead_selfplay::JobOutput> where G: crownhead_net::Encoding { a0.play::<G>(a1, a2, a3) }
    fn implements_0(it: crownhead_train::SelfPlayer) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone { it }
}
mod crownhead_train_Speeds {
    use {crownhead_train::Speeds as _, crownhead::train::Speeds as _};
    fn is_one_type(a0: crownhead::train::Speeds) -> [crownhead_train::Speeds; 1] { [a0] }
    fn has_fields(it: crownhead_train::Speeds) { match it { crownhead_train::Speeds { game: ref f0, device: ref f1, simd: ref f2, threads: ref f3, burn_evals_per_s: ref f4, burn_batch_size: ref f5, selfplay_evals_per_s: ref f6, selfplay_sims_per_s: ref f7, selfplay_sims_per_s_all_threads: ref f8, train_samples_per_s: ref f9, train_samples_per_s_all_threads: ref f10, .. } => { let _: String = *f0; let _: String = *f1; let _: String = *f2; let _: usize = *f3; let _: f64 = *f4; let _: usize = *f5; let _: f64 = *f6; let _: f64 = *f7; let _: f64 = *f8; let _: f64 = *f9; let _: f64 = *f10; } } }
    fn implements_0(it: crownhead_train::Speeds) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug + Default + serde::ser::Serialize { it }
}
mod crownhead_train_Summary {
    use {crownhead_train::Summary as _, crownhead::Summary as _, crownhead::train::Summary as _};
    fn is_one_type(a0: crownhead::Summary, a1: crownhead::train::Summary) -> [crownhead_train::Summary; 2] { [a0, a1] }
    fn has_fields(it: crownhead_train::Summary) { match it { crownhead_train::Summary { metrics: ref f0, strength: ref f1, finished: ref f2, .. } => { let _: crownhead_report::Metrics = *f0; let _: Option<crownhead_report::Strength> = *f1; let _: bool = *f2; } } }
    fn implements_0(it: crownhead_train::Summary) -> impl Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Clone + std::fmt::Debug { it }
}
mod crownhead_train_TrainError {
    use {crownhead_train::TrainError as _, crownhead::TrainError as _, crownhead::train::TrainError as _};
    fn is_one_type(a0: crownhead::TrainError, a1: crownhead::train::TrainError) -> [crownhead_train::TrainError; 2] { [a0, a1] }
    fn has_variants(it: crownhead_train::TrainError) { match it { crownhead_train::TrainError::Config(ref f0) => { let _: crownhead_train::ConfigError = *f0; } crownhead_train::TrainError::Refused(ref f0) => { let _: String = *f0; } crownhead_train::TrainError::Io { action: ref f0, path: ref f1, cause: ref f2, .. } => { let _: &'static str = *f0; let _: std::path::PathBuf = *f1; let _: std::io::Error = *f2; } crownhead_train::TrainError::Displaced { path: ref f0, .. } => { let _: std::path::PathBuf = *f0; } crownhead_train::TrainError::Cluster(ref f0) => { let _: crownhead_cluster::ClusterError = *f0; } crownhead_train::TrainError::Failed(ref f0) => { let _: String = *f0; } _ => {} } }
    fn is_input<'this>(a0: &'this crownhead_train::TrainError) -> bool { a0.is_input() }
    fn implements_0(it: crownhead_train::TrainError) -> impl Send + Sync + Unpin + std::fmt::Debug + std::error::Error + std::fmt::Display + From<crownhead_train::ConfigError> + From<crownhead_cluster::ClusterError> { it }
}
mod crownhead_train_Training {
    use {crownhead_train::Training as _, crownhead::Training as _, crownhead::train::Training as _};
    fn is_one_type<'a, G>(a0: crownhead::Training<'a, G>, a1: crownhead::train::Training<'a, G>) -> [crownhead_train::Training<'a, G>; 2] { [a0, a1] }
    fn has_fields<'a, G>(it: crownhead_train::Training<'a, G>) { match it { crownhead_train::Training { .. } => { } } }
    fn run<G>(a0: crownhead_train::Training<'_, G>, a1: impl FnMut(crownhead_train::Event<'_>)) -> Result<crownhead_train::Summary, crownhead_train::TrainError> where G: crownhead_search::Playable { a0.run(a1) }
    fn new<'a, G>(a0: &'a G, a1: &'a crownhead_train::Config, a2: impl AsRef<std::path::Path>) -> crownhead_train::Training<'a, G> where G: crownhead_search::Playable { <crownhead_train::Training<'a, G>>::new(a0, a1, a2) }
    fn with_threads<'a, G>(a0: crownhead_train::Training<'a, G>, a1: usize) -> crownhead_train::Training<'a, G> where G: crownhead_search::Playable { a0.with_threads(a1) }
    fn with_device<'a, G>(a0: crownhead_train::Training<'a, G>, a1: crownhead_train::Device) -> crownhead_train::Training<'a, G> where G: crownhead_search::Playable { a0.with_device(a1) }
    fn with_cluster<'a, G>(a0: crownhead_train::Training<'a, G>, a1: crownhead_cluster::Cluster) -> crownhead_train::Training<'a, G> where G: crownhead_search::Playable { a0.with_cluster(a1) }
    fn with_stop<'a, G>(a0: crownhead_train::Training<'a, G>, a1: std::sync::Arc<std::sync::atomic::AtomicBool>) -> crownhead_train::Training<'a, G> where G: crownhead_search::Playable { a0.with_stop(a1) }
    fn implements_0<'a, G>(it: crownhead_train::Training<'a, G>) -> impl Send + Sync where G: Sync { it }
    fn implements_1<'a, G>(it: crownhead_train::Training<'a, G>) -> impl Unpin { it }
    fn implements_2<'a, G>(it: crownhead_train::Training<'a, G>) -> impl std::panic::UnwindSafe + std::panic::RefUnwindSafe where G: std::panic::RefUnwindSafe { it }
}
mod crownhead_train_bench {
    use {crownhead_train::bench as _, crownhead::train::bench as _};
    fn bench<G>(a0: &G, a1: &crownhead_train::Config, a2: usize, a3: crownhead_train::Device) -> Result<crownhead_train::Speeds, crownhead_train::TrainError> where G: crownhead_net::Encoding { crownhead_train::bench::<G>(a0, a1, a2, a3) }
}
mod crownhead_train_export_samples {
    use {crownhead_train::export_samples as _, crownhead::train::export_samples as _};
    fn export_samples(a0: &std::path::Path, a1: &std::path::Path, a2: &mut dyn FnMut(String)) -> Result<usize, crownhead_train::TrainError> { crownhead_train::export_samples(a0, a1, a2) }
}
mod crownhead_train_export_samples_of {
    use {crownhead_train::export_samples_of as _, crownhead::train::export_samples_of as _};
    fn export_samples_of<G>(a0: &G, a1: &std::path::Path, a2: &std::path::Path, a3: &mut dyn FnMut(String)) -> Result<usize, crownhead_train::TrainError> where G: crownhead_net::Encoding { crownhead_train::export_samples_of::<G>(a0, a1, a2, a3) }
}
