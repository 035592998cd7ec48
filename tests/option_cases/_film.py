"""The cases for the options of a film, which are among those of `render`."""

from option_cases import Case

FILM = {"duration": 0.5, "fps": 8}
FILM_CASES = {
    "animate": Case("wave", animate="spin", **FILM),
    "duration": Case(1, animate="spin", **FILM),
    "fps": Case(4, animate="spin", **FILM),
    "seed": Case(1, animate="drop", duration=1, fps=2),
    "collider": Case("box", animate="drop", duration=2, fps=1),
    "body": Case("word", animate="drop", duration=1, fps=2),
    "by": Case("word", animate="pop", **FILM),
    "order": Case("backward", animate="pop", **FILM),
    "stagger": Case(0.2, animate="pop", **FILM),
    "easing": Case("linear", animate="pop", **FILM),
    "hold": Case(0.1, animate="pop", **FILM),
    "out": Case("pop", animate="pop", **FILM),
    "to_variation": Case(
        {"wght": 900}, typed="wght=900", font="Montserrat", animate="spin", **FILM
    ),
}
