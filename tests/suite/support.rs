use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use tempfile::TempDir;
pub use tictaclog::internal::*;

pub use crate::built_in::BUILT_IN;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_tictaclog");
pub const CORNERS: &str = "\nwin([P,_,P,_,_,_,P,_,P], P).\n";

pub fn shipped(name: &str) -> &'static str {
    BUILT_IN.iter().find(|(known, _)| *known == name).unwrap().1
}

pub fn classic_and(clauses: &str) -> String {
    format!("{}\n{clauses}\n", shipped("win.pl"))
}

pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

pub fn fixture(name: &str) -> String {
    fs::read_to_string(project_file("tests/fixtures").join(name)).unwrap()
}

pub fn go() -> Cancel {
    Cancel::default()
}

pub fn toolkit() -> Arc<Toolkit> {
    set_worker_program(PROGRAM.into());
    static SHIPPED: LazyLock<Arc<Toolkit>> =
        LazyLock::new(|| Arc::new(Toolkit::load(&Library::at(PathBuf::new(), BUILT_IN).only_built_in()).unwrap()));
    SHIPPED.clone()
}

pub fn source(name: &str, text: &str) -> Source {
    Source::new(name, Some(name.into()), text.into())
}

pub fn files(game: &str, cpu: &str) -> RuleSet {
    RuleSet::new(toolkit(), source("game.pl", game), Some(source(MINIMAX, cpu)))
}

/// Enough to meet a mistake that shows in most games.
pub const SOME_GAMES: usize = 4;

/// What `check` finds, with that many random games.
pub fn checked(files: RuleSet, games: usize) -> Vec<Finding> {
    check::check(files, None, &Options::new(), games, 1, &go()).unwrap().findings
}

pub fn try_load(game: &str, cpu: &str, options: &[(&str, i64)]) -> Result<Engine> {
    Engine::load(files(game, cpu), &options.iter().map(|&(name, value)| (name.into(), value.into())).collect(), &go())
}

pub fn load_text(game: &str) -> Engine {
    try_load(game, shipped(MINIMAX), &[]).unwrap_or_else(|error| panic!("{error}"))
}

pub fn load(game: &str, options: &[(&str, i64)]) -> Engine {
    try_load(shipped(&GameId::Named(game.into()).file_name()), shipped(MINIMAX), options)
        .unwrap_or_else(|error| panic!("{error}"))
}

pub fn mnk(columns: i64, rows: i64, length: i64) -> Engine {
    load("mnk", &[("columns", columns), ("rows", rows), ("in_a_row", length)])
}

pub fn at(engine: &Engine, position: &str) -> State {
    engine.parse_position(position, &go()).unwrap()
}

/// So long that no result depends on the machine's speed.
pub fn unhurried(level: Level, seed: u64) -> Limits {
    Limits::new(level, Duration::from_secs(120), seed)
}

pub fn values(engine: &Engine, position: &str) -> Vec<(String, Value)> {
    // minimax.pl takes over a minute for the largest of these, and a busy machine several.
    let limits = Limits { time: Duration::from_secs(900), ..unhurried(Level::Max, 1) };
    let (values, _) = engine.move_values(&at(engine, position), limits, &go()).unwrap();
    values.into_iter().map(|(rated, value)| (rated.to_string(), value)).collect()
}

pub fn best(engine: &Engine, position: &str, seed: u64) -> String {
    engine.best_move(&at(engine, position), unhurried(Level::Max, seed), &go()).unwrap().0.to_string()
}

/// What the pattern search or MCTS claims, before Scryer has replayed any of it.
pub fn unconfirmed(cpu: &Cpu, state: &State, aim: Aim, limits: Limits, cancel: &Cancel) -> Findings {
    let mcts = Mcts::default();
    let search = cpu.patterns().map_or(&mcts as &dyn Search, |search| search);
    search.search(SearchRequest { engine: &cpu.engine, state, aim, limits, cancel }).unwrap().unwrap()
}

/// A network with a tuple for each cell.
pub fn weights_by_cell(position: &Position, mut weight: impl FnMut() -> i16) -> TupleWeights {
    let (pieces, size) = (position.pieces(), position.state().board.size());
    let tuple = |cell: usize| Tuple { cells: vec![cell as u16], table: (cell * pieces.len()) as u32 };
    TupleWeights {
        search: TupleSearch::AlphaBeta,
        size: [size.columns(), size.rows()],
        pieces: pieces.iter().map(Mark::to_string).collect(),
        tuples: (0..size.area()).map(tuple).collect(),
        entries: (0..size.area() * pieces.len()).map(|_| [weight(), weight()]).collect(),
        inputs: vec![],
        rows: vec![Default::default(); STATE_FEATURES],
        biases: Default::default(),
        outputs: Default::default(),
    }
}

/// Polls until `is_done`. The deadline only turns a hang into a failure.
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while let began = Instant::now()
        && !is_done()
    {
        assert!(began < deadline, "waited in vain for {what}");
        // Drawing a window over and over would take the processor from what it waits for.
        std::thread::sleep((5 * began.elapsed()).clamp(Duration::from_millis(2), Duration::from_millis(50)));
    }
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
}

/// A rules folder and a data folder that nothing else uses.
pub struct Home(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        set_worker_program(PROGRAM.into());
        let home = Self(tempfile::Builder::new().prefix("mis reglas ñ ").tempdir().unwrap());
        fs::create_dir_all(home.rules()).unwrap();
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn rules(&self) -> PathBuf {
        self.path("rules")
    }

    pub fn library(&self) -> Library {
        Library::at(self.rules(), BUILT_IN)
    }

    /// Saves a rule file by renaming, as many editors do.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.rules().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(self.path("saving"), content).unwrap();
        fs::rename(self.path("saving"), path).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.rules().join(name)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .env_clear()
            .env("HOME", self.0.path())
            .env("XDG_DATA_HOME", self.path("data"))
            .current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the built executable on this home's rules.
    pub fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        finish(self.command(PROGRAM).args(arguments).arg("--rules").arg(self.rules()), input)
    }
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || pipe.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn read_record(path: &Path, psq_game: &str) -> anyhow::Result<Record> {
    let import = records::read(path, psq::Rule::LeagueOr(psq_game), |_| None)?.remove(0).import;
    let records::Import { saved, transcript } = import.map_err(anyhow::Error::msg)?;
    let exact = |written| if let Written::Exact(played) = written { played } else { panic!("{written:?}") };
    let moves = transcript.map_or(saved.record.moves.clone(), |own| own.moves.into_iter().map(exact).collect());
    Ok(Record { moves, ..saved.record })
}
