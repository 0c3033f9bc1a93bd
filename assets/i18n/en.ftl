screen-home = Home
screen-play = Play
screen-rules = Rules
screen-workshop = Workshop
screen-about = About
close = Close
cancel = Cancel
dismiss = Dismiss
more = More
open = Open
save = Save
replace = Replace
create = Create
browse = Browse…
browsing = Waiting for the system's file chooser…
nothing-chosen = No file was chosen. If no file chooser appeared, this system has none: type the path above.
working = Working…

home-title = Pick a game
home-subtitle = Each one is a Prolog file. Play it, study it, or change its rules while it runs.
play-cpu = Play the CPU
two-players = Two players
resume-play = { $count ->
    [one] Resume after 1 move
   *[other] Resume after { $count } moves
}
picture = Picture
option-columns = Columns
option-rows = Rows
option-in-a-row = In a row

status-loading = Loading…
status-no-rules = No rules loaded
status-draw = Draw
status-wins = { $player } wins
status-your-turn = Your turn
status-thinking = The CPU is thinking
status-to-move = { $player } to move
first-move = No moves yet
last-move = { $player } played { $played }
refused-taken = { $cell } is taken
refused-illegal = You cannot play { $cell } now
board-loading = Loading the rules…
board-missing = The board appears once the rules load.
cell-empty = empty
cell-lifted = picked up
cell-winning = winning
score-you = You
score-draws = Draws
score-cpu = CPU
new-game = New game
undo = Undo
redo = Redo
pause = Pause
resume = Resume
continue-from-here = Continue from here
you-play = You play
seats-both = Both sides
seats-watch = Watch
level = CPU level
mark-to-put = Mark to put
moves = Moves
earlier-moves = Earlier moves
later-moves = Later moves
move-numbers = Move numbers
reset-score = Reset the score

hint = Hint
hint-coming = Looking for a hint…
hint-is = Hint: { $played }
cpu-is = The CPU: { $search }
cpu-report = { $search }: depth { $depth }, { $positions } positions, { $ms } ms
search-compiled = compiled search
analysis = Analysis
analysis-running = Analysing…
analysis-exact = Every value is proved. The counts are plies: moves by either side.
analysis-estimate = Dots and “about” are only estimates. Wins (+) and losses (−) are proved, in plies.
best-line = Best line: { $moves }
value-win = wins in { $plies }
value-draw = draw
value-loss = loses in { $plies }
value-estimate = about { $score }
value-unknown = unknown
review = Review the game
review-running = Reviewing…
review-found = { $count ->
    [0] No move was proved to throw the result away.
    [one] One move threw the result away:
   *[other] { $count } moves threw the result away:
}
review-mistake = { $number }. { $played } ({ $value }). Better: { $better } ({ $better_value })

open-game = Open a game
save-game = Save the game
export-psq = Export as .psq
not-for-psq = a .psq file holds only gomoku, caro and games like them; save this one as .json
name-for-psq = the name must end in .psq
name-for-game = a game is saved as text, so its name must end in .json
copy-moves = Copy the moves
paste-moves = Paste moves
file-path = File
file-exists = That file exists already.
moves-copied = The moves are on the clipboard.
saved-as = Saved as { $path }
not-opened = The game was not opened: { $why }
rules-changed-since = The rules have changed since this game was saved.
file-left-alone = A file could not be read, and is left as it is: { $why }
not-saved = Saving failed. The game goes on, and the next move tries again.
text-not-kept = Saving failed. Your unsaved rules are in this window only.
text-too-long = That text was not taken: the limit is 1 MiB.
copy-text = Copy the text
quit-title = Quit without saving?
quit-loses-text = Your unsaved rules could not be put on the disk, and quitting loses them.
quit-loses-moves = An unfinished game could not be put on the disk, and quitting loses its last moves.
try-again = Try again
quit-anyway = Quit anyway
failed = That did not work: { $why }

rules-kept = The file has a mistake, so the last good rules stay in force.
rules-not-loaded = This game could not be loaded.
cpu-kept = minimax.pl has a mistake, so the last good one still plays.
cpu-not-loaded = minimax.pl has a mistake. Two people can still play.
rule-fault = A rule went wrong. The game is kept.
rule-warnings = { $count ->
    [one] The rules have a warning.
   *[other] The rules have { $count } warnings.
}
misfit = Move { $number } no longer fits the rules. All moves are kept until you play on.
use-built-in = Use the built-in rules
fix-in-workshop = Fix it in the workshop
cannot-watch = Saved rule files cannot be noticed ({ $why }). Press F5 to reload them.

no-rules-text = This game's file has no game_rules/2 that describes it.
ways-to-win = Ways to win
ways-to-win-source = Drawn by running win/2 backwards. Each stands for its shifted and turned copies.
no-diagrams = The game plays, but its patterns cannot be listed: { $why }
diagram = { $player } wins with { $cells }
copies-both = { $count ->
    [one] 1 place
   *[other] { $count } places
}
copies-apart = { $x } for X, { $o } for O
more-diagrams = And { $count } more.
bans-legend = A struck-out mark must not stand in that cell.
files-in-force = Files in force
edit-in-workshop = Edit in the workshop
create-files = Create editable files
open-folder = Open the folder
cannot-open-folder = No file manager opened. The folder is { $path }
confined = Rule files run cut off from your files, the network and other programs.
not-confined = This system cannot confine rule files. A rule file is a program: open only those you trust.

file = File
editor = Prolog editor
examples = Try an edit
example-corners = The four corners also win
example-square = A square of four also wins
example-gravity = Marks fall to the bottom
example-no-centre = Nobody may open in the centre
copy-game = New game from this one
game-name = Name
restore-original = Restore the original
backed-up = Done. The text that was replaced is kept as { $path }
old-encoding-kept = The file was not in UTF-8, which is what the workshop writes. It is kept as it was in { $path }
conflict = The file was changed outside while you had unsaved text. Whichever you give up is backed up.
keep-mine = Save my text
take-theirs = Load the file
minimax-not-playing = The compiled search plays this game, not this file.
use-minimax = Let minimax.pl play
pane = Pane
pane-problems = Problems ({ $count })
pane-console = Console
pane-output = Output
checking = Checking…
no-problems = No problems found.
no-output = What the rules write during play appears here.
query = Query
run = Run
stop = Stop
query-help = Ask the saved rules anything. Board and Player stand for the position on the board.
query-running = Running…
query-stopped = Stopped.
more-answers = There are more answers.
patterns = { $count ->
    [one] 1 winning pattern
   *[other] { $count } winning patterns
}
patterns-changed = Winning patterns: { $count }, was { $before }
patterns-unlisted = The winning patterns cannot be listed
solving = Solving the game…
solving-cancelled = Solving was cancelled.
verdict = With perfect play: { $now }
verdict-same = With perfect play, as before: { $now }
verdict-changed = Was { $before }; now { $now }
verdict-draw = a draw
verdict-unsolved = not solved in a few seconds
verdict-failed = unknown, because the rules or minimax.pl's move_values/3 went wrong
verdict-win = { $player } wins in { $plies } plies
verdict-win-from = { $player } wins in { $plies } plies, from { $moves }

pane-study = Study
study-help = Plays the saved rules many times, to show whether the game is fair, how long it lasts and whether skill pays. A quick study takes about half a minute.
study-player = Player
study-random = Random
study-level = Level { $level }
study-games = Games
study-quick = Quick
study-count = { $games } games
study-progress = Played { $played } of at most { $planned } games
study-seats = Results by seat ({ $player }, games: { $games })
study-wins = { $side } wins
study-draws = Draws
study-cut = Cut at { $moves } moves
study-intervals = The thin lines and the brackets are 95% intervals.
study-varied = Each game opens with a random move. Repeated games: { $repeats }.
study-length = Length: { $mean } ± { $deviation } moves, from { $shortest } to { $longest }
study-branching = Branching: { $mean } legal moves on average
study-ladder = Does a stronger level beat a weaker?
study-step = { $stronger } against { $weaker }: { $answer }
study-yes = yes
study-no = no
study-unclear = unclear
study-record = { $wins } won, { $draws } drawn, { $losses } lost
study-first-moves = Score of { $side } by first move
study-left-out = These are the best and the worst. Left out between them: { $count }.
study-bar = { $name }: { $share }%, likely { $low }% to { $high }%. { $detail }

settings = Settings
follow-system = System
theme = Theme
theme-light = Light
theme-dark = Dark
language = Language
search = The CPU's search
search-by-size = by the game's size
thinking-time = The CPU's time for a move
volume = Volume
mute = Mute
animate = Animation
alternate-sides = Swap sides with the CPU after each game

shortcuts = Keyboard shortcuts
key-arrows = Arrows, Enter
key-play = Pick a cell, and play it
key-level = CPU level; 0 is max
key-undo-redo = Undo, redo
key-pages = PgUp, PgDn, Home, End
key-history = Step through the moves
key-mark = Switch the mark to put
key-clipboard = Copy, paste the moves
key-files = Open, save
key-screens = Go to a screen
key-focus = Next control; leave the editor
key-reload = Reload the rules
key-quit = Quit

about-version = Version { $version }. Free software under the MIT licence.
about-rules-title = Prolog knows the rules
about-rules = This window only draws. Every legal move, win and draw comes from a short Prolog file. Change it in the workshop or in any editor, save, and the game follows.
about-cpu-title = The CPU plays whatever you invent
about-cpu = On small boards it is minimax.pl, which you can read and edit. On large ones, Prolog lists the winning patterns and a compiled search plays from them.
about-terminal-title = It has a command line too
about-terminal = Run “tictaclog --help” to play, analyse, check and query games in a terminal.
about-credits-title = Made with
about-credits = Rust, Scryer Prolog, egui, and the Inter typeface (SIL Open Font License).
