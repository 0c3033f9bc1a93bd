screen-home = Inicio
screen-play = Jugar
screen-rules = Reglas
screen-workshop = Taller
screen-about = Acerca de
close = Cerrar
cancel = Cancelar
dismiss = Descartar
more = Más
open = Abrir
save = Guardar
replace = Reemplazar
create = Crear
browse = Examinar…
browsing = Esperando al selector de archivos del sistema…
nothing-chosen = No se ha elegido ningún archivo. Si no apareció un selector, este sistema no lo tiene: escribe la ruta arriba.
working = Trabajando…

home-title = Elige un juego
home-subtitle = Cada uno es un archivo Prolog. Juega, estúdialo o cambia sus reglas sobre la marcha.
play-cpu = Contra la CPU
two-players = Dos personas
resume-play = { $count ->
    [one] Seguir tras 1 jugada
   *[other] Seguir tras { $count } jugadas
}
picture = Imagen
option-columns = Columnas
option-rows = Filas
option-in-a-row = En línea

status-loading = Cargando…
status-no-rules = Sin reglas
status-draw = Empate
status-wins = Gana { $player }
status-your-turn = Te toca
status-thinking = La CPU piensa
status-to-move = Juega { $player }
first-move = Aún no hay jugadas
last-move = { $player } jugó { $played }
refused-taken = { $cell } está ocupada
refused-illegal = Ahora no puedes jugar en { $cell }
board-loading = Cargando las reglas…
board-missing = El tablero aparecerá cuando se carguen las reglas.
cell-empty = vacía
cell-lifted = levantada
cell-winning = ganadora
score-you = Tú
score-draws = Empates
score-cpu = CPU
new-game = Nueva partida
undo = Deshacer
redo = Rehacer
pause = Pausa
resume = Reanudar
continue-from-here = Seguir desde aquí
you-play = Juegas con
seats-both = Ambos
seats-watch = Mirar
level = Nivel de la CPU
mark-to-put = Marca que pones
moves = Jugadas
earlier-moves = Jugadas anteriores
later-moves = Jugadas posteriores
move-numbers = Numerar jugadas
reset-score = Reiniciar el marcador

hint = Pista
hint-coming = Buscando una pista…
hint-is = Pista: { $played }
cpu-is = Juega: { $search }
cpu-report = { $search }: profundidad { $depth }, { $positions } posiciones, { $ms } ms
search-compiled = búsqueda compilada
analysis = Análisis
analysis-running = Analizando…
analysis-exact = Todos los valores están demostrados. Se cuentan las jugadas de ambos bandos.
analysis-estimate = Los puntos y «aprox.» son solo estimaciones. Las victorias (+) y derrotas (−) están demostradas.
best-line = Mejor línea: { $moves }
value-win = gana en { $plies }
value-draw = empate
value-loss = pierde en { $plies }
value-estimate = aprox. { $score }
value-unknown = sin evaluar
review = Revisar la partida
review-running = Revisando…
review-found = { $count ->
    [0] No se demostró que ninguna jugada regalara el resultado.
    [one] Una jugada regaló el resultado:
   *[other] { $count } jugadas regalaron el resultado:
}
review-mistake = { $number }. { $played } ({ $value }). Mejor: { $better } ({ $better_value })

open-game = Abrir una partida
save-game = Guardar la partida
export-psq = Exportar como .psq
not-for-psq = un archivo .psq solo sirve para gomoku, caro y juegos parecidos; guarda este como .json
name-for-psq = el nombre debe terminar en .psq
name-for-game = una partida se guarda como texto, así que su nombre debe terminar en .json
copy-moves = Copiar las jugadas
paste-moves = Pegar jugadas
file-path = Archivo
file-exists = Ese archivo ya existe.
moves-copied = Las jugadas están en el portapapeles.
saved-as = Guardado como { $path }
not-opened = No se abrió la partida: { $why }
rules-changed-since = Las reglas han cambiado desde que se guardó esta partida.
file-left-alone = No se pudo leer un archivo y se deja como está: { $why }
not-saved = No se pudo guardar. La partida sigue y se reintentará en la próxima jugada.
text-not-kept = No se pudo guardar. Tus reglas sin guardar solo están en esta ventana.
text-too-long = No se ha aceptado ese texto: el límite es de 1 MiB.
copy-text = Copiar el texto
quit-title = ¿Salir sin guardar?
quit-loses-text = Tus reglas sin guardar no se pudieron escribir en el disco, y se perderán al salir.
quit-loses-moves = Una partida sin terminar no se pudo escribir en el disco, y sus últimas jugadas se perderán al salir.
try-again = Reintentar
quit-anyway = Salir igualmente
failed = No ha funcionado: { $why }

rules-kept = El archivo tiene un error y siguen vigentes las últimas reglas válidas.
rules-not-loaded = No se pudo cargar este juego.
cpu-kept = minimax.pl tiene un error y sigue jugando el último válido.
cpu-not-loaded = minimax.pl tiene un error. Dos personas sí pueden jugar.
rule-fault = Una regla ha fallado. La partida se conserva.
rule-warnings = { $count ->
    [one] Las reglas tienen un aviso.
   *[other] Las reglas tienen { $count } avisos.
}
misfit = La jugada { $number } ya no cumple las reglas. Todas se conservan hasta que sigas jugando.
use-built-in = Usar las reglas incorporadas
fix-in-workshop = Corregir en el taller
cannot-watch = No se pueden detectar los cambios en los archivos ({ $why }). Pulsa F5 para recargarlos.

no-rules-text = El archivo de este juego no tiene un game_rules/2 que lo describa.
ways-to-win = Formas de ganar
ways-to-win-source = Se obtienen ejecutando win/2 al revés. Cada una representa sus copias desplazadas y giradas.
no-diagrams = El juego funciona, pero no se pueden enumerar sus patrones: { $why }
diagram = { $player } gana con { $cells }
copies-both = { $count ->
    [one] 1 lugar
   *[other] { $count } lugares
}
copies-apart = { $x } para X, { $o } para O
more-diagrams = Y { $count } más.
bans-legend = Una marca tachada no puede estar en esa casilla.
files-in-force = Archivos vigentes
edit-in-workshop = Editar en el taller
create-files = Crear archivos editables
open-folder = Abrir la carpeta
cannot-open-folder = No se abrió ningún gestor de archivos. La carpeta es { $path }
confined = Las reglas se ejecutan sin acceso a tus archivos, a la red ni a otros programas.
not-confined = Este sistema no puede aislar las reglas. Un archivo de reglas es un programa: abre solo los de confianza.

file = Archivo
editor = Editor de Prolog
examples = Probar un cambio
example-corners = También ganan las cuatro esquinas
example-square = También gana un cuadrado de cuatro
example-gravity = Las marcas caen al fondo
example-no-centre = No se puede abrir en el centro
copy-game = Nuevo juego a partir de este
game-name = Nombre
restore-original = Restaurar el original
backed-up = Hecho. El texto sustituido se conserva como { $path }
old-encoding-kept = El archivo no estaba en UTF-8, que es lo que escribe el taller. Se conserva tal como era en { $path }
conflict = El archivo cambió fuera mientras tenías texto sin guardar. Se hará una copia del que descartes.
keep-mine = Guardar mi texto
take-theirs = Cargar el archivo
minimax-not-playing = En este juego juega la búsqueda compilada, no este archivo.
use-minimax = Que juegue minimax.pl
pane = Panel
pane-problems = Problemas ({ $count })
pane-console = Consola
pane-output = Salida
checking = Comprobando…
no-problems = No se han encontrado problemas.
no-output = Aquí aparece lo que escriben las reglas durante la partida.
query = Consulta
run = Ejecutar
stop = Detener
query-help = Pregunta lo que quieras a las reglas guardadas. Board y Player son la posición del tablero.
query-running = Ejecutando…
query-stopped = Detenida.
more-answers = Hay más respuestas.
patterns = { $count ->
    [one] 1 patrón ganador
   *[other] { $count } patrones ganadores
}
patterns-changed = Patrones ganadores: { $count }, antes { $before }
patterns-unlisted = No se pueden enumerar los patrones ganadores
solving = Resolviendo el juego…
solving-cancelled = Se canceló la resolución.
verdict = Con juego perfecto: { $now }
verdict-same = Con juego perfecto, como antes: { $now }
verdict-changed = Antes, { $before }; ahora, { $now }
verdict-draw = empate
verdict-unsolved = sin resolver en pocos segundos
verdict-failed = sin saber, porque fallaron las reglas o move_values/3 de minimax.pl
verdict-win = { $player } gana en { $plies } jugadas
verdict-win-from = { $player } gana en { $plies } jugadas, desde { $moves }

pane-study = Estudio
study-help = Juega muchas veces con las reglas guardadas, para ver si el juego es justo, cuánto dura y si gana quien juega mejor. Un estudio rápido tarda cerca de medio minuto.
study-player = Jugador
study-random = Azar
study-level = Nivel { $level }
study-games = Partidas
study-quick = Rápido
study-count = { $games } partidas
study-progress = Jugadas { $played } de un máximo de { $planned } partidas
study-seats = Resultados por bando ({ $player }, partidas: { $games })
study-wins = Gana { $side }
study-draws = Empates
study-cut = Cortadas a las { $moves } jugadas
study-intervals = Las líneas finas y los paréntesis son intervalos del 95%.
study-varied = Cada partida empieza con una jugada al azar. Partidas repetidas: { $repeats }.
study-length = Duración: { $mean } ± { $deviation } jugadas, de { $shortest } a { $longest }
study-branching = Ramificación: { $mean } jugadas legales de media
study-ladder = ¿Gana un nivel más fuerte a uno más débil?
study-step = { $stronger } contra { $weaker }: { $answer }
study-yes = sí
study-no = no
study-unclear = dudoso
study-record = Ganadas: { $wins }, empatadas: { $draws }, perdidas: { $losses }
study-first-moves = Puntuación de { $side } según la primera jugada
study-left-out = Estas son las mejores y las peores. Omitidas entre ellas: { $count }.
study-bar = { $name }: { $share }%, probablemente entre { $low }% y { $high }%. { $detail }

settings = Ajustes
follow-system = Sistema
theme = Tema
theme-light = Claro
theme-dark = Oscuro
language = Idioma
search = Búsqueda de la CPU
search-by-size = según el tamaño
thinking-time = Tiempo de la CPU por jugada
volume = Volumen
mute = Silenciar
animate = Animaciones
alternate-sides = Cambiar de bando con la CPU tras cada partida

shortcuts = Atajos de teclado
key-arrows = Flechas, Intro
key-play = Elegir una casilla y jugarla
key-level = Nivel de la CPU; 0 es max
key-undo-redo = Deshacer, rehacer
key-pages = RePág, AvPág, Inicio, Fin
key-history = Recorrer las jugadas
key-mark = Cambiar la marca que pones
key-clipboard = Copiar, pegar las jugadas
key-files = Abrir, guardar
key-screens = Ir a una pantalla
key-focus = Siguiente control; salir del editor
key-reload = Recargar las reglas
key-quit = Salir

about-version = Versión { $version }. Software libre con licencia MIT.
about-rules-title = Las reglas están en Prolog
about-rules = Esta ventana solo dibuja. Cada jugada legal, victoria y empate sale de un breve archivo Prolog. Cámbialo en el taller o en cualquier editor, guarda, y el juego lo sigue.
about-cpu-title = La CPU juega a lo que inventes
about-cpu = En tableros pequeños es minimax.pl, que puedes leer y editar. En los grandes, Prolog enumera los patrones ganadores y una búsqueda compilada juega con ellos.
about-terminal-title = También tiene línea de órdenes
about-terminal = Ejecuta «tictaclog --help» para jugar, analizar, comprobar y consultar juegos en un terminal.
about-credits-title = Hecho con
about-credits = Rust, Scryer Prolog, egui y la tipografía Inter (SIL Open Font License).
