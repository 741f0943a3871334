//! The options that choose a variant, which every verb has, and the files that they name.

use std::path::{Path, PathBuf};

use clap::ValueHint::FilePath;
use gridmin::Size;
use gridmin::lights::{Board, Pattern, Rules, Target};

use crate::failure::Failure;
use crate::files::Input;
use crate::terminal::note;

const JUDGE_SIZE: Size = Size::new(10, 10);

#[derive(clap::Args)]
#[command(next_help_heading = "Variants")]
pub struct GameOptions {
    /// How many states a light has, 2 to 36; a press adds 1 modulo K
    #[arg(long, value_name = "K", default_value_t = 2)]
    states: u32,
    /// Join opposite edges into a torus
    #[arg(long)]
    wrap: bool,
    /// What a press changes: plus, x, king, knight, row-col, or a 0/1 grid with odd sides [default: plus]
    #[arg(long, value_name = "NAME|FILE", value_hint = FilePath)]
    pattern: Option<PathBuf>,
    /// The states to reach: 0 everywhere, 1 everywhere, or a second board
    #[arg(long, value_name = "off|on|FILE", default_value = "off", value_hint = FilePath)]
    target: PathBuf,
    /// The characters for state 0, 1, … in order
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    symbols: Option<String>,
    /// Buttons of your own: a line such as `name: 1 2 5` for each, with lights numbered row by row
    #[arg(long, value_name = "FILE", conflicts_with_all = ["wrap", "pattern"], value_hint = FilePath)]
    wiring: Option<PathBuf>,
}

/// The options with their files read, once for any number of boards.
pub struct Game {
    pub rules: Rules,
    wiring: Option<Input>,
    target: Choice<Target<'static>>,
}

/// The value of an option that takes a name or a file.
enum Choice<T> {
    Named(T),
    File(Input),
}

impl<T> Choice<T> {
    fn of(
        value: &Path,
        named: impl Fn(&str) -> Option<T>,
        option: &str,
        names: &str,
    ) -> Result<Self, Failure> {
        if let Some(named) = value.to_str().and_then(named) {
            return Ok(Self::Named(named));
        }
        if value != "-" && !value.exists() {
            let message = format!("{option} {} is neither a known name nor a file", value.display());
            return Err(Failure::new(message, format!("give {names}, or a file")));
        }
        Input::read(value).map(Self::File)
    }
}

impl GameOptions {
    pub fn open(&self) -> Result<Game, Failure> {
        let mut rules = Rules::with_states(self.states)?.wrap(self.wrap);
        if let Some(symbols) = &self.symbols {
            rules = rules.symbols(symbols)?;
        }
        if let Some(pattern) = &self.pattern {
            rules = rules.pattern(
                match Choice::of(pattern, Pattern::named, "--pattern", "plus, x, king, knight, row-col")? {
                    Choice::Named(pattern) => pattern,
                    Choice::File(input) => {
                        input.parse(Pattern::read).inspect(|it| input.print_notes(it.notes()))?
                    }
                },
            );
        }
        let named_target = |name: &str| match &*name.to_ascii_lowercase() {
            "off" => Some(Target::Off),
            "on" => Some(Target::On),
            _ => None,
        };
        let target = Choice::of(&self.target, named_target, "--target", "off, on")?;
        Ok(Game { rules, target, wiring: self.wiring.as_deref().map(Input::read).transpose()? })
    }
}

impl Game {
    /// Reads a board, and prints the readers' notes.
    pub fn load(&self, input: &Input) -> Result<Board, Failure> {
        let board = input.parse(|text| Board::read_with(text, &self.rules))?;
        input.print_notes(board.notes());
        // The error names the wiring or the target, which may suit every other board of a pack.
        self.complete(board).inspect_err(|_| note(format_args!("while reading the board {}:", input.name())))
    }

    /// Whether a size is all that it takes to describe the game.
    pub fn has_files(&self) -> bool {
        self.wiring.is_some() || matches!(self.target, Choice::File(_))
    }

    /// A board for the verbs that need only its shape. A target file gives the holes, and the size if none is given.
    pub fn model(&self, size: Option<Size>) -> Result<Board, Failure> {
        if let Choice::File(input) = &self.target {
            let target = input.parse(|text| Board::read_with(text, &self.rules))?;
            if size.is_none_or(|size| size == target.size()) {
                return self.complete(target);
            }
        }
        self.complete(Board::blank(size.unwrap_or(JUDGE_SIZE), &self.rules)?)
    }

    fn complete(&self, mut board: Board) -> Result<Board, Failure> {
        if let Some(input) = &self.wiring {
            board = add(board, input, Board::with_wiring)?;
        }
        match &self.target {
            Choice::Named(target) => Ok(board.with_target(*target)?),
            Choice::File(input) => add(board, input, |board, text| board.with_target(Target::Text(text))),
        }
    }
}

/// Adds a file to a board, so that its errors and notes carry its own name.
fn add(
    board: Board,
    input: &Input,
    with: impl FnOnce(Board, &[u8]) -> Result<Board, gridmin::Error>,
) -> Result<Board, Failure> {
    let earlier_notes = board.notes().len();
    let board = input.parse(|text| with(board, text))?;
    input.print_notes(&board.notes()[earlier_notes..]);
    Ok(board)
}
