//! The bare command.

use anyhow::{Result, bail};

use super::args::WindowArgs;
use crate::rules::BuiltIn;
use crate::ui::{self, Launch};
use crate::workshop::link;

const TRY_PLAY: &str = "to play in the terminal, run `tictaclog play`";

pub fn run(options: WindowArgs, built_in: BuiltIn) -> Result<bool> {
    let WindowArgs { file, game, cpu } = options;
    if let Some(file) = file.as_ref().filter(|file| !file.exists() && link::find(&file.to_string_lossy()).is_none()) {
        if file.extension().is_none() {
            let mut command = <super::args::Arguments as clap::CommandFactory>::command();
            let word = file.to_string_lossy();
            let near = crate::syntax::closest(&word, command.get_subcommands().map(clap::Command::get_name));
            let help = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            command
                .error(
                    clap::error::ErrorKind::InvalidSubcommand,
                    format!("`{word}` is neither a command nor a file{help}"),
                )
                .exit();
        }
        bail!("{}: there is no such file", file.display());
    }
    let chosen = game.options()?;
    let launch = Launch {
        library: game.rules.library(built_in)?,
        data_folder: crate::platform::files::data_folder().unwrap_or_else(|| std::env::temp_dir().join("tictaclog")),
        game: (game.game.is_some() || !chosen.is_empty()).then(|| (game.id(), chosen)),
        file,
        level: cpu.level,
        time_ms: cpu.time_ms,
        search: cpu.search,
        seed: cpu.seed(),
        system_language: sys_locale::get_locale(),
    };
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        bail!("there is no display to open a window on; {TRY_PLAY}");
    }
    #[cfg(windows)]
    crate::platform::desktop::console::close_own();
    if let Err(error) = ui::run(launch) {
        bail!("no window could be opened on the display ({error}); {TRY_PLAY}");
    }
    Ok(true)
}
